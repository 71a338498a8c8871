"""What ftLibShip 5.0.0 makes of a design, and where its rules and Firecon's differ.

Its validator refuses a file that does not hold its own prices. These sums cover what Firecon
writes, and owe nothing to the rules in force, which house rules may change.
"""

import math
from dataclasses import dataclass

from firecon.files.ftlibship import names
from firecon.files.ftlibship.shapes import ForeignShip, Item, Squadron

LEAST_MASS = 5
_MOST_MASS = 300
_HULL_BOX = {3: 3, 4: 2, 5: 1.5, 6: 1}
_STREAMLINING = {"partial": 0.05, "full": 0.1}
_FIGHTERS = {"standard": 18, "interceptor": 18, "attack": 24, "torpedo": 36}
_MODS = {"fast": (6, 6), "longRange": (6, 18), "heavy": (18, 18)}  # points and CPV

# Mass and points.
_FIXED = {
    "adfc": (2, 8),
    "amt": (2, 10),
    "fireControl": (1, 4),
    "hangar": (9, 27),
    "mineSweeper": (5, 15),
    "missile": (2, 6),
    "mkp": (1, 4),
    "needle": (2, 6),
    "ortillery": (3, 9),
    "pds": (1, 3),
    "salvoLauncher": (3, 9),
    "scatterGun": (1, 5),
    "spinalNova": (20, 60),
    "spinalWave": (12, 36),
    "submunition": (1, 3),
}


@dataclass(frozen=True)
class Evaluation:
    mass: int
    points: int
    cpv: int
    objections: list[str]  # why its validator would refuse the design


def _rounded(value: float, least: int = 1) -> int:
    """As JavaScript's Math.round. Callers multiply in ftLibShip's order, to round as it does."""
    return max(least, math.floor(value + 0.5))


def _mass_and_rate(item: Item, ship_mass: int) -> tuple[int, int]:
    """Of an item that costs so much for each mass."""
    size, arcs = item.size or 1, item.arcs
    match item.name:
        case "beam":
            return {1: 1, 2: 2 if arcs == 3 else 3, 3: 3 + arcs}.get(size, 6 + 2 * arcs), 3
        case "graser":
            mass = {1: 2 + math.ceil((arcs - 1) / 4), 2: 6 + 3 * arcs}.get(size, 18 + 6 * arcs)
            return mass, 4 if item.intense else 3
        case "kgun":
            return {1: 2, 2: 2 + min(arcs, 2)}.get(size, 3 * size - 4), 4
        case "pbl":
            return size * (2 + min(arcs, 3)), 3
        case "pulser":
            return {1: 2, 2: 3, 3: 3}.get(arcs, 4), 5
        case "torpedoPulse":
            return 3 + min(arcs, 3), 3
        case "salvo":
            return 5 if item.modifier else 4, 3
        case "magazine":
            return int(item.capacity) * (3 if item.modifier else 2), 3
        case "bay":
            return math.ceil(item.capacity * (item.ratio or names.BAYS[item.type][1])), 0
        case "drive":
            mass = _rounded(ship_mass * 0.05 * item.thrust) if item.thrust else 0
            return mass, 3 if item.advanced else 2
        case "ftl":
            return max(1, _rounded(ship_mass * 0.1, 0) + int(item.towed) // 5), 2
        case "screen":
            return _rounded(ship_mass * 0.05, 3), 3
        case "shroud":
            return _rounded(ship_mass * 0.05), 3
        case "reflex":
            return _rounded(ship_mass * 0.1), 6
    raise KeyError(item.name)


def _mass_and_points(item: Item, ship_mass: int) -> tuple[int, int]:
    if item.name in _FIXED:
        return _FIXED[item.name]
    if item.name == "cloakField":
        return 1, ship_mass
    if item.name == "mineLayer":
        return 2 + int(item.capacity), 6 + 2 * int(item.capacity)
    mass, rate = _mass_and_rate(item, ship_mass)
    return mass, mass * rate


def _group_price(group: Squadron, by_cpv: bool) -> int:
    return _FIGHTERS[group.type] + 30 * by_cpv + sum(_MODS[mod][by_cpv] for mod in group.mods)


def evaluate(ship: ForeignShip) -> Evaluation:
    hull = ship.hull
    items = ship.systems + ship.ordnance + ship.weapons
    priced = [(item.name, *_mass_and_points(item, ship.mass)) for item in items]

    def mass_of(*wanted: str) -> int:
        return sum(mass for name, mass, _ in priced if name in wanted)

    used = hull.points + sum(boxes for boxes, _ in ship.armour) + sum(m for _, m, _ in priced)
    if hull.streamlining in _STREAMLINING:
        used += _rounded(ship.mass * _STREAMLINING[hull.streamlining])
    parts = _rounded(hull.points * _HULL_BOX[hull.rows]) + sum(points for _, _, points in priced)
    parts += sum(2 * layer * boxes for layer, (boxes, _) in enumerate(ship.armour, 1))
    points = ship.mass + parts + sum(_group_price(group, False) for group in ship.fighters)
    cpv = _rounded((ship.mass - mass_of("bay", "hangar")) ** 2 / 100) + parts
    cpv += sum(_group_price(group, True) for group in ship.fighters) - 2 * mass_of("hangar")
    fifties = math.ceil(ship.mass / 50)
    objections = {
        f"it allows no mass above {_MOST_MASS}": ship.mass > _MOST_MASS,
        f"its parts weigh {used} there, in a ship of {ship.mass}": used > ship.mass,
        "it wants a tenth of the mass in hull boxes, unrounded": hull.points < ship.mass * 0.1,
        "it allows one plasma bolt launcher for each 50 mass": (
            sum(item.name == "pbl" for item in items) > fifties
        ),
        "it allows 16 mass of nova cannon and wave guns for each 50": (
            mass_of("spinalNova", "spinalWave") > 16 * fifties
        ),
    }
    return Evaluation(used, points, cpv, [why for why, applies in objections.items() if applies])


def price_notes(ship: ForeignShip) -> list[str]:
    hull = ship.hull
    fitted = {item.name for item in ship.systems + ship.ordnance}
    boats = any(item.name == "bay" and item.type in ("boat", "tender") for item in ship.systems)
    generators = sum(item.level for item in ship.systems if item.name == "screen")
    heavy = any("heavy" in group.mods for group in ship.fighters)
    streamlined = hull.streamlining != "none"
    differences = {
        "its price includes fighters, where the books price a carrier empty": bool(ship.fighters),
        "an AMT costs 10 there, and 8 by the UNSC rules": "amt" in fitted,
        "a boat bay is free there, and costs 3 a mass in the books": boats,
        "a level-2 screen is two rounded 5% shares there, not one of 10%": generators > 1,
        "heavy fighters cost 36 there, and 30 in the books": heavy,
        "streamlining is free there, and half the books' mass": streamlined,
        "a cloak weighs 1 there, and 10% of the ship in the books": "cloakField" in fitted,
        "a reflex field has no least mass there": "reflex" in fitted and ship.mass < 95,
        "a 5-row hull's half point is rounded up there": hull.rows == 5 and hull.points % 2 == 1,
        "3 boxes or fewer pay 3 each by the UNSC rules": hull.points <= 3 and hull.rows > 4,
    }
    return [
        f"ftLibShip's price may differ: {why}." for why, applies in differences.items() if applies
    ]
