"""The choices of the main Galactica game and the duel."""

from typing import Any

from firecon.core.game import Order
from firecon.galactica.view import GalacticaView

DECISIONS = {
    "deploy": "Secret set-up",
    "energy": "Energy and speeds",
    "brief": "Orders",
    "dive": "Death Squads",
    "plot": "Phased movement",
    "move": "Movement",
    "cloak": "QSE",
    "land": "Landing",
    "launch": "Launching",
    "rebrief": "Orders before fire",
    "fire": "Fire",
}


def actors(view: GalacticaView) -> list[str]:
    return [unit.tag for unit in view.friends()]


def choices(view: GalacticaView) -> dict[str, Any]:
    return {"units": actors(view)}


def preview(view: GalacticaView, order: Order) -> dict[str, Any]:
    return {}
