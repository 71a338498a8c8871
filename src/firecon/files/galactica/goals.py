"""Goals as the scenarios of the three Galactica games write them."""

from collections.abc import Collection, Mapping, Sequence
from typing import Annotated

from pydantic import Field

from firecon.core.goals import Goal
from firecon.files import goals
from firecon.files.forms import Whole, as_lookup
from firecon.files.galactica.shared_scenario import Hex
from firecon.galactica.hexes import HexMap, axial

Names = Mapping[int, Sequence[str]]  # by unit: its own name, its design's, and any others


class HexGoalForm(goals.GoalForm):
    at: Hex | None = None
    radius: Annotated[Whole, Field(ge=0, le=99)] | None = None

    def on_map(
        self, side: int, names: Names, ships: Collection[int], turns: int, hex_map: HexMap
    ) -> Goal:
        """`names` holds all the owner's units. Fighters count only if the goal names them."""
        fleet = {index: known for index, known in names.items() if index in ships}
        ship_names = {as_lookup(name) for known in fleet.values() for name in known}
        if fleet and all(as_lookup(wanted) in ship_names for wanted in self.of):
            names, noun = fleet, "ship"
        else:
            noun = "unit"
        if self.at is None:
            return self.build(side, names, turns, "map", None, noun)
        if not hex_map.holds(*axial(self.at)):
            raise ValueError(f"is at {self.at:04}, off the map")
        # Its words say where it is, for logs and printed sheets.
        reach = "a hex" if self.radius == 1 else f"{self.radius} hexes"
        where = f"within {reach} of {self.at:04}" if self.radius else f"hex {self.at:04}"
        name = f"{self.name} ({where})" if self.name else "the area " * bool(self.radius) + where
        placed = self.model_copy(update={"name": name})
        return placed.build(side, names, turns, "map", axial(self.at), noun)
