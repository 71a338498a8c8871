"""Getting a companion ready: its seats, and the fleet or the scenario's units that each has."""

from typing import Any

from pydantic import BaseModel

from firecon.battles.companion.companion import Companion
from firecon.battles.companion.protocol import Seat
from firecon.files.errors import InputError
from firecon.files.setup import Setup
from firecon.files.thrust.exporting import fleet_keys
from firecon.files.thrust.fleet_reading import fleet_from
from firecon.files.thrust.fleets import Fleet, FleetShipForm
from firecon.galactica.scenario import GalacticaScenario
from firecon.galactica.unit import UNUSED
from firecon.thrust.design.rules import Rules
from firecon.thrust.scenario import ThrustScenario


class PlannedSeat(BaseModel):
    side: int
    name: str
    captain: bool = False
    fleet: dict[str, Any] | None = None  # a fleet file's keys, unless there is a scenario
    points: float = 0  # the fleet's
    breaches: list[str] = []  # of the battle's club format, by the fleet
    units: dict[str, str] = {}  # titles by tag. A fleet's are numbered until the battle begins


def units_of(setup: Setup, side: int) -> dict[str, str]:
    """Titles by tag. A ship's fighter groups go with it."""
    scenario = setup.scenario
    if isinstance(scenario, ThrustScenario):
        return {ship.tag: ship.title() for ship in scenario.ships if ship.side == side}
    if isinstance(scenario, GalacticaScenario):
        own = (unit for unit in scenario.units if unit.side == side and unit.place != UNUSED)
        return {unit.tag: unit.title() for unit in own}
    return {}


def deal(setup: Setup, seats: list[PlannedSeat]) -> None:
    """Shares each side's units among its seats, one at a time."""
    for side, name in enumerate(setup.scenario.sides):
        units = list(units_of(setup, side).items())
        team = [seat for seat in seats if seat.side == side]
        if len(units) < len(team):
            raise InputError("", f"{name} has too few units for {len(team)} seats.")
        for place, seat in enumerate(team):
            seat.units = dict(units[place :: len(team)])


def give(seats: list[PlannedSeat], to: PlannedSeat, tag: str) -> None:
    """Moves one of a scenario's units to another seat of its side."""
    holder = next((s for s in seats if s.side == to.side and tag in s.units), None)
    if holder is None:
        raise InputError("", "That seat's side has no such unit.")
    to.units[tag] = holder.units.pop(tag)


def bring(seat: PlannedSeat, fleet: Fleet, rules: Rules) -> None:
    seat.fleet, seat.points = fleet_keys(fleet), fleet.total(rules)
    seat.units = {str(number): ship.name for number, ship in enumerate(fleet.ships, 1)}


def fleet_of_side(setup: Setup, side: int, rules: Rules) -> Fleet:
    """A Full Thrust scenario's side, less where its ships start."""
    stored = setup.document["scenario"]
    ships = [
        {key: value for key, value in unit.items() if key in FleetShipForm.model_fields}
        for unit in stored["sides"][side]["units"]
    ]
    keys = {"name": setup.scenario.sides[side], "designs": stored["designs"], "ships": ships}
    return fleet_from(keys, "", rules)


def require_units(seats: list[PlannedSeat]) -> None:
    if empty := [seat.name for seat in seats if not seat.units]:
        raise InputError("", f"Every seat needs a ship. There is none for {' or '.join(empty)}.")


def edition_of(seats: list[PlannedSeat]) -> str | None:
    """That of the first fleet, if any seat has one."""
    return next((seat.fleet["edition"] for seat in seats if seat.fleet), None)


def fleet_sides(sides: list[str], seats: list[PlannedSeat], rules: Rules) -> list[dict[str, Any]]:
    """A scenario's `sides`, each with its seats' fleets one after another."""
    written = []
    for side, name in enumerate(sides):
        fleets = [fleet_from(s.fleet, "", rules) for s in seats if s.side == side and s.fleet]
        ships = [ship for fleet in fleets for ship in fleet.ships]
        fleet = Fleet(name, ships).in_edition(edition_of(seats) or rules.edition, rules)
        written.append({"name": name, "fleet": fleet_keys(fleet)})
    return written


def begin(setup: Setup, seats: list[PlannedSeat], own_dice: bool) -> Companion:
    """If the seats brought fleets, `setup` is made from `fleet_sides`."""
    tags = [iter(units_of(setup, side)) for side in (0, 1)]
    playing = [
        Seat(
            side=seat.side,
            name=seat.name,
            captain=seat.captain,
            units=[next(tags[seat.side]) if seat.fleet else tag for tag in seat.units],
        )
        for seat in seats
    ]
    return Companion.start(setup, playing, own_dice)
