"""A side's ships as a fleet: as its scenario lists them, or as a battle has left them."""

from dataclasses import replace

from firecon.files.forms import fill
from firecon.files.setup import Setup
from firecon.files.thrust.fleet_reading import DesignFinder
from firecon.files.thrust.fleets import Fleet, FleetShip, fleet_ship_of
from firecon.files.thrust.scenario_forms import ScenarioForm
from firecon.thrust.design.loadout import NO_FIGHTERS
from firecon.thrust.design.rules import Rules
from firecon.thrust.model.condition import condition_of
from firecon.thrust.model.groups import FighterType, Group
from firecon.thrust.model.ship import Ship
from firecon.thrust.scenario import ThrustScenario
from firecon.thrust.survivors import Hangar, boats_left, land_fighters, survives


def _rules(setup: Setup) -> Rules:
    assert isinstance(setup.scenario, ThrustScenario)
    return setup.scenario.rules


def starting_fleets(setup: Setup) -> list[Fleet]:
    """By side, each with the side's name. Their ships are in the scenario's order."""
    rules = _rules(setup)
    form = fill(ScenarioForm, setup.document["scenario"], "", rules=rules)
    finder = DesignFinder(form.designs, rules, None)
    fleets = []
    for side in form.sides:
        fleet_ships = [
            fleet_ship_of(finder.design(unit.design), rules, unit, n)
            for unit in side.units
            for n in range(unit.ships())
        ]
        fleets.append(Fleet(side.name, fleet_ships, form.points))
    return fleets


def _fighters_key(kind: FighterType) -> str:
    return kind.key if kind.number == kind.size else f"{kind.number} {kind.key}"


def _as_it_stands(
    before: FleetShip, ship: Ship, hangars: list[Hangar], boats: list[int], rules: Rules
) -> FleetShip:
    kinds = [hangar.kind for hangar in hangars]
    if kinds != before.loadout.by_hangar(ship.sheet.design, rules):
        keys = [_fighters_key(kind) if kind else NO_FIGHTERS for kind in kinds]
        before = replace(before, loadout=before.loadout.model_copy(update={"fighters": keys}))
    lost = [hangar.kind.number - hangar.fighters if hangar.kind else 0 for hangar in hangars]
    full = before.loadout.salvoes(ship.sheet.design, rules)
    sunk = [boat for boat in range(before.fresh(rules).boats) if boat not in boats]
    return before.in_condition(replace(condition_of(ship, full, lost), boats_lost=sunk), rules)


def surviving_ships(
    fleet: Fleet, rules: Rules, side: int, ships: list[Ship], groups: list[Group], turn: int
) -> list[FleetShip | None]:
    """For each ship of the side's starting fleet in turn. One that is lost is None."""
    own = [ship for ship in ships if ship.side == side]
    pairs = list(zip(fleet.ships, own, strict=True))
    left = [(before, ship) for before, ship in pairs if survives(ship, turn)]
    kinds = [before.loadout.by_hangar(ship.sheet.design, rules) for before, ship in left]
    flown = [group for group in groups if group.side == side]
    hangars = land_fighters([ship for _, ship in left], kinds, flown)
    home = [ship.index for _, ship in left]
    after = {
        ship.index: _as_it_stands(before, ship, its, boats_left(ship, home, flown), rules)
        for (before, ship), its in zip(left, hangars, strict=True)
    }
    return [after.get(ship.index) for ship in own]
