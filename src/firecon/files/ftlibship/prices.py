"""What ftLibShip 5.0.0 makes of a design, and where its rules and Firecon's differ.

Its validator refuses a file that does not hold its own prices. They are Continuum's, without house
rules, but for the departures of CON-LIB-1.
"""

import math
from dataclasses import dataclass

from firecon.files.ftlibship import names
from firecon.files.ftlibship.entries import Translator
from firecon.files.ftlibship.names import OURS, Entry
from firecon.files.ftlibship.reading import read_design
from firecon.files.ftlibship.shapes import ForeignShip, Group, Item, Ours, well_formed
from firecon.files.thrust.rules import standard_rules
from firecon.thrust.design.construction import price
from firecon.thrust.design.masses import item_mass
from firecon.thrust.design.ship_design import CONTINUUM, FLEET_BOOK

LEAST_MASS = 5
_MOST_MASS = 300
_LEAST_FLAWED = 60
# By `advanced` and `area`: the share of the ship, and the cost of each mass.
_SCREENS = {
    (False, False): (0.05, 3),
    (True, False): (0.075, 4),
    (False, True): (0.2, 3.5),
    (True, True): (0.3, 3.5),
}
_NOT_LIGHT = ("heavy", "longRange", "ftl")


@dataclass(frozen=True)
class Evaluation:
    mass: float
    points: int
    cpv: int
    faults: list[str]  # by Continuum's rules
    unknown: list[str]


def _rounded(value: float) -> int:
    """As JavaScript's Math.round. Callers multiply in ftLibShip's order, to round as it does."""
    return math.floor(value + 0.5)


def _items(entries: list[object]) -> list[Entry]:
    return [item.entry() | {OURS: ""} for item in well_formed(Item, entries)]


def _share(item: Entry, ship_mass: int) -> tuple[int, int]:
    """The mass and points of a drive or a screen, which it rounds in its own way."""
    advanced = item.get("advanced", False)
    if item["name"] == "drive":
        thrust = item.get("thrust", 0)
        mass = max(1, _rounded(ship_mass * 0.05 * thrust)) if thrust else 0
        return mass, mass * (3 if advanced else 2)
    share, cost = _SCREENS[advanced, item.get("area", False)]
    mass = max(3, _rounded(ship_mass * share)) * item.get("level", 1)
    return mass, _rounded(mass * cost)


def evaluate(ship: ForeignShip) -> Evaluation:
    rules = standard_rules(CONTINUUM)
    systems, weapons, ordnance = map(_items, (ship.systems, ship.weapons, ship.ordnance))
    groups = [
        {
            "type": g.type,
            "mods": [m for m in g.mods if m not in _NOT_LIGHT or "light" not in g.type],
        }
        for g in well_formed(Group, ship.fighters)
    ]
    rest = {
        "systems": [item for item in systems if item["name"] not in ("drive", "screen")],
        "weapons": weapons,
        "ordnance": ordnance,
        "fighters": groups,
        "extras": None,
        "flawed": False,
        "firecon": Ours(),
    }
    translator = Translator(rules, tubes=False, beta=False)
    intense = [translator.read(item) for item in weapons if item.get("highIntensity")]
    form = read_design(ship.model_copy(update=rest), rules).design
    design = form.model_copy(update={"unknown": []}).build()
    bill, load = price(design, rules), form.loadout.bill(design, rules)
    more = [_share(item, ship.mass) for item in systems if item["name"] in ("drive", "screen")]
    weights = [
        item_mass(rules.systems[f.kind], f, ship.mass, []) * f.count for f in design.fittings
    ]
    turrets = [f.arcs for f in design.fittings if f.kind == "turret" for _ in range(f.count)]
    for number, arcs in enumerate(turrets, 1):
        held = sum(w for f, w in zip(design.fittings, weights, strict=True) if f.turret == number)
        saved = (math.ceil(held / 6) - math.ceil(held / 7)) * (arcs.bit_count() == 1)
        more.append((-saved, -3 * saved))
    more += [(0, -6 * f.count) for f in design.fittings if f.kind == "salvo_rack_two_stage"]
    plain = [part.fitting for part in intense if part and part.row.kind == "graser"]
    more += [(0, int(item_mass(rules.systems["graser"], each, ship.mass, []))) for each in plain]
    points = bill.npv + load.npv + sum(points for _, points in more)
    cpv = bill.cpv + load.cpv - load.gunboats + sum(points for _, points in more)
    cpv += 66 * sum(group["type"] == "multiRole" for group in groups)
    if ship.flawed and ship.mass >= _LEAST_FLAWED:
        points, cpv = points * 0.8, cpv * 0.8
    mass = bill.mass_used + sum(mass for mass, _ in more)
    unknown = [system.name for system in form.unknown]
    return Evaluation(mass, math.ceil(points), math.ceil(cpv), bill.problems, unknown)


def objections(ship: ForeignShip, theirs: Evaluation) -> list[str]:
    """Why its validator would refuse a design that is legal here."""

    def breaks(limit: str) -> bool:
        return any(fault.startswith(limit) for fault in theirs.faults)

    found = {
        f"it allows no mass above {_MOST_MASS}": ship.mass > _MOST_MASS,
        f"its parts weigh {theirs.mass:g} there, in a ship of {ship.mass}": theirs.mass > ship.mass,
        "it wants a tenth of the mass in hull boxes, unrounded": ship.hull.points < ship.mass * 0.1,
        "it allows one plasma bolt launcher for each 50 mass": breaks("Plasma bolt launchers"),
        "it allows 16 mass of nova cannon and spinal mounts for each 50": breaks("Spinal mounts"),
        f"it does not know {', '.join(dict.fromkeys(theirs.unknown))}": bool(theirs.unknown),
    }
    return [why for why, applies in found.items() if applies]


def differences(ship: ForeignShip, edition: str) -> list[str]:
    """Why its price may not be that edition's."""
    hull = ship.hull
    items = [item for where in names.LISTS for item in _items(getattr(ship, where))]
    groups = well_formed(Group, ship.fighters)

    def has(name: str, **keys: object) -> bool:
        return any(item.items() >= (keys | {"name": name}).items() for item in items)

    screens = [item for item in items if item["name"] == "screen"]
    if edition == FLEET_BOOK:
        found = {
            "an AMT costs 10 there, and 8 by the UNSC rules": has("amt"),
            "a boat bay is free there, and costs 3 a mass in the books": has("bay", type="boat"),
            "a tender bay counts towards CPV there": has("bay", type="tender"),
            "a level-2 screen is two rounded 5% shares there, not one of 10%": (
                sum(screen.get("level", 1) for screen in screens) > 1
            ),
            "heavy fighters cost 36 there, and 30 in the books": any(
                "heavy" in g.mods for g in groups
            ),
            "streamlining is free there, and half the books' mass": hull.streamlining != "none",
            "a cloak weighs 1 there, and 10% of the ship in the books": has("cloakField"),
            "sensors and ECM have other masses and prices there": has("sensors") or has("ecm"),
            "a reflex field has no least mass there": has("reflex") and ship.mass < 95,
            "a 5-row hull's half point is rounded up there": hull.rows == 5
            and hull.points % 2 == 1,
            "a hull of up to 3 boxes costs 3 a box by the UNSC rules": hull.points <= 3
            and hull.rows > 4,
        }
    else:
        kinds = standard_rules(CONTINUUM)
        ours = read_design(ship.model_copy(update={"extras": None}), kinds).design.build()
        by_book = [
            line.npv
            for fitting, line in zip(
                ours.fittings[::-1], price(ours, kinds).lines[::-1], strict=False
            )
            if kinds.systems[fitting.kind].role.screens
        ]
        found = {
            "screens have a different minimum mass there, and are rounded differently": (
                sum(by_book) != sum(_share(screen, ship.mass)[1] for screen in screens)
            ),
            "it rounds this drive's half mass down": any(
                (ship.mass * item.get("thrust", 0) + 10) // 20 > _share(item, ship.mass)[0]
                for item in items
                if item["name"] == "drive"
            ),
            "a two-stage salvo rack costs 18 there, and 24 in the book": (
                has("salvo", modifier="twostage")
            ),
            "multi-role fighters have 66 more CPV there": any(
                g.type == "multiRole" for g in groups
            ),
            "light fighters cannot have FTL there": any(
                "light" in g.type and "ftl" in g.mods for g in groups
            ),
            "it charges for high intensity on a plain graser, which the book does not offer": any(
                item.get("highIntensity") and not item.get("heavy") for item in items
            ),
            "a flawed ship's craft are cheaper too there": (
                ship.flawed and bool(groups or ship.gunboats)
            ),
            "its CPV leaves out gunboats": bool(ship.gunboats),
        }
    return [why for why, applies in found.items() if applies]


def price_notes(ship: ForeignShip, edition: str) -> list[str]:
    carrier = ["its price includes fighters, where the books price a carrier empty"]
    causes = carrier * bool(ship.fighters and edition == FLEET_BOOK) + differences(ship, edition)
    return [f"ftLibShip's price may differ: {why}." for why in causes]
