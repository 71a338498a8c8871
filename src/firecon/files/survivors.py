"""What a finished battle leaves of each side."""

from collections.abc import Sequence
from copy import deepcopy
from dataclasses import replace
from typing import Any

from firecon.core.dice import Dice
from firecon.core.saved import DamagedSave
from firecon.files.campaigns.plan import Respite, apply_respite
from firecon.files.errors import InputError, quoted, suggestion
from firecon.files.forms import as_lookup, fault_text
from firecon.files.galactica.scenario import UnitForm
from firecon.files.line_up import forces_of, line_up
from firecon.files.records import Record
from firecon.files.scenarios import rebuild_scenario
from firecon.files.setup import Setup
from firecon.files.thrust.fleet_reading import fleet_from
from firecon.files.thrust.fleets import Fleet, FleetShip
from firecon.files.thrust.survivors import starting_fleets
from firecon.thrust.scenario import ThrustScenario


def side_number(sides: Sequence[str], side: int | str) -> int:
    """From its name, or its number counting from 0."""
    for number, name in enumerate(sides):
        if side == number or (isinstance(side, str) and as_lookup(side) == as_lookup(name)):
            return number
    raise InputError(
        "", f"{quoted(side)} is not a side of this battle{suggestion(str(side), sides)}"
    )


def final_state(record: Record, setup: Setup) -> Any:
    """The game's own `State`. `setup` is the record's."""
    if record.result is None:
        raise InputError("", "The battle is not over, so it has no survivors yet.")
    try:
        game: Any = setup.scenario.resume(record.state, None)
    except DamagedSave as damage:
        raise InputError("record", fault_text(("state", *damage.steps), damage.cause)) from None
    return game.state


class Aftermath:
    """Both sides' units after a battle. `state` is the game's own, as the battle ended."""

    def __init__(self, setup: Setup, state: Any) -> None:
        self.setup, self._forces = setup, forces_of(setup)
        # By side, in the scenario's order, with the lost among them.
        self.rosters = [self._forces.left(side, state) for side in range(2)]
        self._squads = [self._forces.squads(side, state) for side in range(2)]
        self.repairs: list[list[str]] = [[], []]  # by side, as lines for a log

    @classmethod
    def of(cls, record: Record) -> "Aftermath":
        setup = rebuild_scenario(record.game, record.setup, "record")
        return cls(setup, final_state(record, setup))

    def repair(self, weeks: int, dice: Dice) -> None:
        """By the campaign rules. Each unit has its own dice, so more weeks only add rolls."""
        for side, roster in enumerate(self.rosters):
            respite = Respite(side=side, weeks=weeks, refits=[], reinforcements=[])
            for place, unit in enumerate(roster):
                own_dice = dice.stream(f"{side} {place}")
                (roster[place],), work = apply_respite([unit], respite, self._forces, own_dice)
                self.repairs[side] += work.log

    def ships(self, side: int) -> list[FleetShip | None]:
        """One for each unit of the side's roster, or None if it is lost."""
        scenario = self.setup.scenario
        if not isinstance(scenario, ThrustScenario):
            raise InputError("", "Only a Full Thrust battle's survivors make a fleet.")
        return [
            None if unit.lost else fleet_from(unit.keys, unit.name, scenario.rules).ships[0]
            for unit in self.rosters[side]
        ]

    def fleet(self, side: int) -> Fleet:
        """With their names, damage and spent stores. If all were lost, it has no ships."""
        ships = [ship for ship in self.ships(side) if ship]
        story = f"Survivors of {self.setup.scenario.name}."
        return replace(starting_fleets(self.setup)[side], ships=ships, description=story)

    def next_setup(self) -> Setup:
        """The same scenario again, for what is left of both sides."""
        lined_up = line_up(self.setup, self.rosters, self._squads, fresh_squads=False)
        if lined_up.setup is None:
            sides = zip(self.setup.scenario.sides, lined_up.fielded, strict=True)
            gone = " or ".join(name for name, units in sides if not units)
            raise InputError("", f"There is no next battle, with nothing left of {gone}.")
        return lined_up.setup

    def galactica_side(self, side: int) -> dict[str, Any]:
        """A scenario's side, placed as it was. It holds nothing of the other side's."""
        keys = deepcopy(self.setup.document["scenario"])
        named = [[None if unit.lost else unit for unit in roster] for roster in self.rosters]
        own = keys["sides"][side]
        own["death_squads"] = self._squads[side]
        self._forces.field(keys, named, [[], []])
        units = [
            UnitForm(**line).model_dump(mode="json", exclude_defaults=True) for line in own["units"]
        ]
        for line in (line for unit in units for line in (unit, *unit.get("aboard", []))):
            line.pop("orders", None)  # they may name units of this battle alone
        return {"name": own["name"], "death_squads": own["death_squads"], "units": units}


def survivors(record: Record, side: int | str) -> Fleet:
    number = side_number(record.sides, side)
    return Aftermath.of(record).fleet(number)


def surviving_side(record: Record, side: int | str) -> dict[str, Any]:
    number = side_number(record.sides, side)
    return Aftermath.of(record).galactica_side(number)
