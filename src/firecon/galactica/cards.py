"""Units as events describe them."""

from firecon.galactica.charts import BOXES
from firecon.galactica.designs import BAY_BOXES, KIND_NAMES
from firecon.galactica.events import Condition, GunCard, UnitCard
from firecon.galactica.hexes import hex_number
from firecon.galactica.theatre import NONE
from firecon.galactica.unit import NEVER, ON_MAP, PLACES, Posting, Unit


def stated(index: int) -> int | None:
    return None if index == NONE else index


def condition(unit: Unit) -> Condition:
    built = unit.design.boxes
    return {
        "boxes": {name: unit.boxes[box] for box, name in enumerate(BOXES) if built[box]},
        "shields": unit.shields.copy(),
        "armour": unit.armour,
        "bays": [dict(zip(BAY_BOXES, bay, strict=True)) for bay in unit.bays],
        "guns_lost": [gun for gun, ready in enumerate(unit.ready) if ready == NEVER],
    }


def limits(posting: Posting) -> list[str]:
    """What the scenario forbids a unit, in words."""
    found: list[str] = []
    if posting.top_speeds:
        caps = ", then ".join(str(speed) for speed in posting.top_speeds)
        found.append(f"top speed by turn {caps}")
    if posting.launches_from > 1:
        found.append(f"no launches before turn {posting.launches_from}")
    return found


def card(unit: Unit) -> UnitCard:
    design = unit.design
    posting = unit.posting
    guns: list[GunCard] = [
        {"name": gun.name, "arc": gun.arc_name, "bay": stated(gun.bay)} for gun in design.guns
    ]
    return {
        "tag": unit.tag,
        "name": posting.name,
        "side": unit.side,
        "kind": KIND_NAMES[unit.kind],
        "design": design.name,
        "origin": design.origin,
        "civilian": design.civilian,
        "points": posting.points,
        "qse": posting.qse,
        "dark_centurions": posting.dark_centurions,
        "top_speed": design.top_speed,
        "dogfight": design.dogfight,
        "gun_modifier": design.gun_modifier,
        "limits": limits(posting),
        "guns": guns,
        "condition": condition(unit),
        "fighters": unit.fighters,
        "damage_points": design.damage_points,
        "place": PLACES[unit.place],
        "hex": hex_number(unit.q, unit.r) if unit.place == ON_MAP else 0,
        "facing": unit.facing,
        "speed": unit.speed,
        "carrier": stated(unit.carrier),
        "bay": stated(unit.bay),
    }
