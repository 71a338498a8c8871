"""Battles in which Red has something to hide."""

import random
import re

from firecon.core.journal import Journal
from firecon.files.scenarios import scenario_from
from firecon.files.thrust.catalogue import catalogue_ship
from firecon.files.thrust.exporting import ship_keys
from firecon.files.thrust.rules import standard_rules
from firecon.files.thrust.ships import ShipForm
from firecon.thrust.design.construction import price
from support import continuum_play
from support.tabletop import BEAM, FC, Battle, disc, ship, system
from support.thrust_play import odd_design, playable_names


def _keys(edition, blue, red, **keys):
    small = {"edition": edition, "mass": 40, "hull": 12, "thrust": 4}
    large = small | {"mass": 200, "hull": 100, "thrust": 2, "ftl": True}
    designs = {
        "Guard": small
        | {"systems": [system("beam", 2, arcs=["FP", "F", "FS"]), FC, system("superior_sensors")]},
        "Carrier": small | {"systems": [system("hangar"), BEAM, FC, system("ecm")]},
        "Raider": large | {"systems": [system("cloak"), BEAM, BEAM, FC]},
    }
    sides = [{"name": "Blue", "edge": "west"} | blue, {"name": "Red"} | red]
    return {"edition": edition, "turns": 8, "designs": designs, "sides": sides} | keys


def raid(edition):
    """R1 can cloak, among meteors that hurt it more or less as it moves. R2 fights in the open."""
    blue = [{"design": "Guard", "at": [40, 50]}, {"design": "Carrier", "at": [40, 56]}]
    red = [{"design": "Raider", "at": [60, 50], "velocity": 7}, {"design": "Guard", "at": [70, 56]}]
    terrain = [disc("meteors", (54, 46), 5)]
    return _keys(edition, {"units": blue}, {"units": red}, table=[120, 100], terrain=terrain)


def ambush(edition, **unit):
    """As `raid`, but R1 starts cloaked, anywhere in the east of the table."""
    keys = raid(edition)
    red = keys["sides"][1]
    red["deploy"] = {"zone": [[50, 10], [110, 90]]}
    red["units"][0] = {"design": "Raider", "cloaked": 3} | unit
    return keys


def convoy(edition):
    """Red has four bogeys that look like escorts, too far off to identify for three turns."""
    units = [{"design": "Guard"}, {"design": "Carrier"}]
    red = {"units": units, "dummies": 2}
    return _keys(edition, {"units": units}, red, table=[300, 100], options={"bogeys": True})


def continuum(*systems, turns=6, **blue):
    """B1 has these, and R1 has a beam 2 ten mu ahead of it."""
    designs = {
        "A": {"mass": 100, "hull": 20, "thrust": 4, "systems": [*systems, BEAM, FC]},
        "B": {
            "mass": 100,
            "hull": 20,
            "thrust": 0,
            "systems": [system("beam", 2, arcs=["FP", "F", "FS"]), FC],
        },
    }
    units = [
        {"design": "A", "at": [100, 100], "course": 12, "velocity": 0} | blue,
        {"design": "B", "at": [100, 110], "course": 6, "velocity": 0},
    ]
    keys = {
        "edition": "continuum",
        "table": [200, 200],
        "turns": turns,
        "options": {"core_systems": False},
        "designs": {name: design | {"edition": "continuum"} for name, design in designs.items()},
        "sides": [{"name": "Blue", "units": units[:1]}, {"name": "Red", "units": units[1:]}],
    }
    battle = Battle(ship(), ship())
    battle.journal = Journal()
    battle.game = scenario_from(keys, "test").scenario.start(battle.dice, battle.journal)
    return battle


def deployment(places):
    """For the convoy."""
    return "; ".join(f"R{n} at 295,{30 + 10 * place}" for n, place in enumerate(places, 1))


def _continuum_design(rng, wanted, extra):
    kind = wanted or rng.choice(continuum_play.KINDS)
    design = continuum_play.odd_design(rng, kind)
    design["systems"] = design["systems"] + [system(key) for key in extra]
    design["mass"] += 80
    return design if continuum_play.is_ready(ShipForm(**design)) else None


def _fleet_book_design(rng, wanted, extra):
    living = [name for name in playable_names() if name.startswith("Sa'Vasku")]
    design = (
        ship_keys(catalogue_ship(rng.choice(living))) if rng.random() < 0.3 else odd_design(rng)
    )
    design["systems"] = [*design["systems"], *map(system, extra)]
    design["mass"] += 40 * len(extra)
    return None if price(ShipForm(**design).build(), standard_rules()).problems else design


def carrying(rng, edition, *extra, wanted=None):
    """A random capital ship with these systems too, and no other way to hide."""
    make = _continuum_design if edition == "continuum" else _fleet_book_design
    for tries in range(1000):
        design = make(rng, wanted if tries < 20 else None, extra)
        kinds = [each["kind"] for each in design["systems"]] if design else []
        hiding = [kind for kind in kinds if re.search("cloak|weasel|reflex", kind)]
        if design and design["mass"] > 90 and hiding == list(extra):
            return design
    raise AssertionError(f"no legal design was found with {extra}")


def armoury(edition, seed, *extra, gap, **keys):
    """Three random ships a side, `gap` mu apart. R1 has the extra systems.

    In Continuum, each kind of system takes its turn on B1 and R1.
    """
    rng = random.Random(f"armoury {seed}")
    wanted = continuum_play.KINDS[seed % len(continuum_play.KINDS)]
    designs = {
        f"{side}{n}": carrying(
            rng, edition, *extra * (f"{side}{n}" == "R1"), wanted=wanted if n == 1 else None
        )
        for side in "BR"
        for n in (1, 2, 3)
    }

    def units(side, x, course):
        place = {"course": course, "velocity": 2}
        return [
            {"design": f"{side}{n}"} | ({"at": [x, 146 + n * 2], **place} if gap else {})
            for n in (1, 2, 3)
        ]

    sides = [
        {"name": "Blue", "edge": "west", "units": units("B", 150 - gap, 3)},
        {"name": "Red", "units": units("R", 150, 9)},
    ]
    return {"edition": edition, "table": [300, 300], "designs": designs, "sides": sides} | keys
