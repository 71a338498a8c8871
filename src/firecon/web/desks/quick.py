"""The choices of the Galactica quick game."""

from typing import Any

from firecon.core.game import Order
from firecon.galactica.quick.view import QuickView

DECISIONS = {"move": "Movement", "attack": "Attacks"}


def actors(view: QuickView) -> list[str]:
    return [unit.counter.tag for unit in view.friends()]


def choices(view: QuickView) -> dict[str, Any]:
    return {"units": actors(view)}


def preview(view: QuickView, order: Order) -> dict[str, Any]:
    return {}
