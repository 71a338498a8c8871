"""Full Thrust fleets to try captains on: drawn from the catalogue, or mirrored from a scenario."""

import functools

from firecon.files.disk import read_toml
from firecon.files.scenarios import built_in_scenarios, scenario_from
from firecon.files.thrust.catalogue import catalogue, is_reserved
from firecon.files.thrust.rules import standard_rules
from firecon.thrust.design.construction import price
from firecon.thrust.design.sheet import unplayable

FACTIONS = ["NAC", "ESU", "NSL", "FSE", "UNSC", "Kra'Vak", "Phalon"]
LEAST_POINTS = 60  # of a warship; those below are scouts and couriers


def ships_of(faction):
    """A fixed part of the catalogue, so that ratings can be compared between releases."""
    return [ship for ship in catalogue() if ship.faction == faction and is_reserved(ship)]


@functools.cache
def yard(faction, carriers):
    """The names and points of a faction's warships."""
    rules = standard_rules()
    ships = []
    for design in (ship.build() for ship in ships_of(faction)):
        hangars = any(fitting.kind == "hangar" for fitting in design.fittings)
        points = price(design, rules).npv
        if not unplayable(design, rules) and points >= LEAST_POINTS and (carriers or not hangars):
            ships.append((design.full_name(), points))
    return ships


def muster(rng, ships, budget):
    """Random ships, until no more can be paid for: their names and points."""
    fleet = []
    while fitting := [ship for ship in ships if ship[1] <= budget]:
        fleet.append(rng.choice(fitting))
        budget -= fleet[-1][1]
    return fleet


def battle_of(fleets, movement):
    sides = [
        {"name": name, "movement": movement, "units": [{"design": ship} for ship, _ in fleet]}
        for name, fleet in zip(("Blue", "Red"), fleets, strict=True)
    ]
    return scenario_from({"sides": sides}, "random fleets").scenario


def mirror(name, side):
    """A built-in scenario with that side's fleet on both sides."""
    keys = read_toml(built_in_scenarios()[name])
    twins = [{**each, "units": keys["sides"][side]["units"]} for each in keys["sides"]]
    return scenario_from({**keys, "sides": twins}, name)
