"""Random Continuum battles to test with. `thrust_play` has their invariants.

They draw on the ships of one more file if FIRECON_TEST_SHIPS names it: JSON whose `ships` each
have an ftLibShip `ship`.
"""

import functools
import json
import os
import random
from pathlib import Path

from firecon.files.scenarios import scenario_from
from firecon.files.thrust.catalogue import every_ship
from firecon.files.thrust.exporting import ship_keys
from firecon.files.thrust.fleet_reading import fleets_in
from firecon.files.thrust.rule_forms import OptionsForm
from firecon.files.thrust.rules import standard_rules
from firecon.files.thrust.ships import ShipForm
from firecon.thrust.design.construction import price
from firecon.thrust.design.rules import WEAPON
from firecon.thrust.design.sheet import can_fight
from firecon.thrust.space.arcs import ARC_NAMES
from support.thrust_missions import add_mission

RULES = standard_rules("continuum")
KINDS = [kind for kind in RULES.systems.values() if kind.playable]


def is_ready(form):
    design = form.build()
    legal = not form.loadout.bill(design, RULES).problems
    return legal and can_fight(design, price(design, RULES), RULES)


@functools.cache
def listed_ships():
    """Those of FIRECON_TEST_SHIPS, whether or not they can fight."""
    path = os.environ.get("FIRECON_TEST_SHIPS")
    entries = json.loads(Path(path).read_text(encoding="utf-8"))["ships"] if path else []
    return [fleets_in(entry["ship"], "", RULES, None)[0].ships[0].design for entry in entries]


@functools.cache
def stock():
    """The keys of the catalogue's Continuum ships, and of the listed ships that can fight."""
    own = [ship for ship in every_ship() if ship.edition == "continuum"]
    return [ship_keys(ship) for ship in own + listed_ships() if is_ready(ship)]


def _fittings(rng, kind):
    """One system, with whatever it cannot be built without."""
    system = {"kind": kind.key}
    size = rng.randint(1, min(3, kind.sizing.classes())) if kind.sizing.has_classes() else 0
    if size:
        system["class"] = size
    if kind.sizing.mounts and kind.family != "spinal":
        first, count = rng.randrange(6), rng.choice(list(kind.sizing.mounts_of(size or 1)))
        system["arcs"] = [ARC_NAMES[(first + step) % 6] for step in range(count)]
    if kind.sizing.sized:
        system["mass"] = rng.randint(2, 9)
    if kind.sizing.holds:
        system["arcs"] = ARC_NAMES[: rng.choice(list(kind.sizing.holds))]
    if kind.family == "minelayer":
        return [system, {"kind": "mine", "count": rng.randint(2, 4)}]
    if kind.role.name != "generator" and kind.rule.startswith("FT-SV"):
        return [system, {"kind": "power_generators", "mass": rng.randint(6, 16)}]
    needs = "launch_tube" if kind.family == "tube_hangar" else kind.needs
    return [system, *(_fittings(rng, RULES.systems[needs]) if needs else [])]


def _loadout(rng, systems):
    kinds = [RULES.systems[system["kind"]] for system in systems]
    settings = {k.key: [rng.choice(list(k.settings))] for k in kinds if len(k.settings) > 1}
    racks = sum(kind.role.name == "gunboat_rack" for kind in kinds)
    loadout = {"settings": settings}
    loadout["gunboats"] = [{"boats": rng.choices(list(RULES.gunboats), k=4)} for _ in range(racks)]
    if any(kind.role.name == "hangar" for kind in kinds):
        robot = "robot " * any(kind.family == "fighter_rack" for kind in kinds)
        loadout["fighters"] = [robot + rng.choice(list(RULES.fighters))]
    return loadout


def odd_design(rng, wanted):
    """A legal ship with this kind of system, and up to seven others."""
    for _ in range(1000):
        systems = [{"kind": "fire_control", "count": rng.randint(1, 3)}]
        for kind in [wanted, *rng.choices(KINDS, k=rng.randint(3, 7))]:
            systems += _fittings(rng, kind)
        if any(system["kind"] == "turret" for system in systems):
            systems.append({"kind": "beam", "class": 2, "arcs": ARC_NAMES[:3], "turret": 1})
        armour = [rng.randint(1, 4) for _ in range(rng.randint(0, 3))]
        ftl = rng.choice(["ftl", "advanced_ftl", None])
        design = {
            "name": "Odd",
            "edition": "continuum",
            "mass": rng.randint(60, 160),
            "thrust": rng.randint(0, 6),
            "drive": rng.choice(["standard", "advanced"]),
            "ftl": ftl is not None,
            "advanced_ftl": ftl == "advanced_ftl",
            "hull": rng.randint(10, 24),
            "rows": rng.randint(3, 6),
            "armour": armour,
            "regenerative": [rng.randint(0, boxes) for boxes in armour],
            "stealth": rng.choice([0, 0, 0, 1, 2]),
            "beta_arcs": rng.random() < 0.1,
            "flawed": rng.random() < 0.1,
            "systems": systems,
            "loadout": _loadout(rng, systems),
        }
        if is_ready(ShipForm(**design)):
            return design
    raise AssertionError(f"no legal design was found with a {wanted.name}")


def warship(rng):
    """One that can seek a battle and hurt a ship."""
    while True:
        design = rng.choice(stock()) if rng.random() < 0.7 else odd_design(rng, rng.choice(KINDS))
        kinds = [RULES.systems[system["kind"]] for system in design["systems"]]
        fire = [s.fire for k in kinds if k.role is WEAPON for s in k.settings.values() if s.fire]
        if design["thrust"] >= 2 and any(rule.fire_control for rule in fire):
            return design


def random_keys(seed):
    """Fleets that start close. Each kind of system and each stock ship takes its turn.

    Every other battle has terrain, goals and the like.
    """
    rng = random.Random(f"continuum {seed}")
    size, designs = rng.choice([30, 60, 200]), {}

    def unit(design):
        designs[key := f"Design {len(designs) + 1}"] = design
        return {
            "design": key,
            "at": [size / 2 + rng.randint(-4, 4) * rng.choice([0, 1, 2.5]) for _ in "xy"],
            "course": rng.randint(1, 12),
            "velocity": rng.choice([0, 0, 1, 2, 4, 9]),
        }

    def side(name, flagship):
        others = [
            rng.choice(stock()) if rng.random() < 0.5 else odd_design(rng, rng.choice(KINDS))
            for _ in range(rng.randint(0, 3))
        ]
        movement = rng.choice(["cinematic", "cinematic", "vector"])
        return {"name": name, "movement": movement, "units": list(map(unit, [flagship, *others]))}

    flagships = [stock()[seed % len(stock())], odd_design(rng, KINDS[seed % len(KINDS)])]
    rng.shuffle(flagships)
    keys = {
        "edition": "continuum",
        "table": [size, size],
        "turns": rng.randint(3, 12),
        "options": {
            name: rng.random() < 0.6 for name in OptionsForm.model_fields if name != "boarding"
        },
        "sides": [side("Blue", flagships[0]), side("Red", flagships[1])],
        "designs": designs,
    }
    keys["options"]["boarding"] = seed % 3 == 2
    keys["options"]["withdrawal"] &= rng.random() < 0.2
    if rng.random() < 0.5:
        add_mission(rng, keys, lambda name: ShipForm(**designs[name]))
    return keys


def random_setup(seed):
    return scenario_from(random_keys(seed), f"random Continuum {seed}")
