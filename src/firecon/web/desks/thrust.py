"""The choices of Full Thrust."""

from typing import Any

from firecon.core.game import Order
from firecon.thrust.view import ThrustView

DECISIONS = {
    "plot": "Plot moves",
    "fly": "Move fighters",
    "launch": "Launch ordnance",
    "steer": "Steer missiles",
    "dash": "Secondary fighter moves",
    "declare": "Declare attacks",
    "defend": "Point defence",
    "fire": "Fire",
    "repair": "Damage control",
    "scram": "Unstable cores",
}


def actors(view: ThrustView) -> list[str]:
    return [unit.tag for unit in view.friends()]


def choices(view: ThrustView) -> dict[str, Any]:
    return {"units": actors(view)}


def preview(view: ThrustView, order: Order) -> dict[str, Any]:
    return {}
