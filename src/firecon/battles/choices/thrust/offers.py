"""The parts that every decision's choices are made of."""

from typing import Any

from firecon.thrust.design.sheet import System
from firecon.thrust.model.groups import Group
from firecon.thrust.model.ship import Ship
from firecon.thrust.model.table import Marker

Data = dict[str, Any]


def point(x: float, y: float) -> list[float]:
    return [round(x, 2), round(y, 2)]


def place(thing: Ship | Group | Marker) -> list[float]:
    return point(thing.x, thing.y)


def numbered(system: System) -> str:
    return f"{system.name} #{system.index + 1}"


def slot_key(tag: str, system: int) -> str:
    return f"{tag} {system + 1}"


def option(text: str, label: str, **more: object) -> Data:
    return {"text": text, "label": label, **more}


def slot(key: str, label: str, idle: str, options: list[Data], **more: object) -> Data:
    return {"key": key, "label": label, "idle": idle, "options": options, **more}


def unit(thing: Ship | Group | Marker, slots: list[Data], **more: object) -> Data:
    if isinstance(thing, Ship):
        tag, name, ship = thing.tag, thing.name, thing.index
    elif isinstance(thing, Group):
        tag, name, ship = thing.tag, f"{thing.fighters} × {thing.kind.name}", thing.carrier
    else:
        tag, name, ship = f"M{thing.number}", "Heavy missile", thing.ship
    return {"tag": tag, "name": name, "ship": ship, "at": place(thing), "slots": slots, **more}


def aims(target: Ship, needle: bool) -> list[tuple[str, str]]:
    """What follows the target's tag in an order, and in a label."""
    if not needle:
        return [("", f" {target.name}")]
    marks = [s for s in target.sheet.systems if not s.core and target.fit.works(s)]
    return [(f" system {mark.index + 1}", f"'s {numbered(mark)}") for mark in marks]
