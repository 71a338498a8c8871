"""Full Thrust fleets to try captains on, drawn at random from the catalogue."""

import functools
import random

from firecon.captains.match import play, start_without_events
from firecon.files.scenarios import scenario_from
from firecon.files.thrust.catalogue import catalogue, is_reserved
from firecon.files.thrust.rules import standard_rules
from firecon.lab.intervals import rate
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


def battle_of(fleets, movement, standard=False):
    """On the default table, or in the standard engagement."""
    sides = [
        {"name": name, "movement": movement, "units": [{"design": ship} for ship, _ in fleet]}
        for name, fleet in zip(("Blue", "Red"), fleets, strict=True)
    ]
    keys = {"sides": sides} | ({"engagement": "standard"} if standard else {})
    return scenario_from(keys, "random fleets").scenario


def mirror_score(job):
    """The first player's score. Each fleet is fought twice, with the sides swapped."""
    players, faction, movement, standard, seed = job
    rng = random.Random(f"mirror {faction} {seed // 2}")
    fleet = muster(rng, yard(faction, rng.random() < 0.1), rng.randint(550, 1300))
    battle = battle_of([fleet, fleet], movement, standard)
    seated = list(players[:: -1 if seed % 2 else 1])
    winner = play(*start_without_events(battle, seated, seed), None).winner
    return 0.5 if winner < 0 else float(winner == seed % 2)


def in_words(scores):
    return "{:.0%} ({:.0%}-{:.0%})".format(*rate(sum(scores), len(scores)))
