"""The choices of the Galactica quick game."""

from typing import Any

from firecon.core.game import Order
from firecon.galactica.hexes import axial, hex_number, hex_range
from firecon.galactica.quick.orders import ATTACK, MOVE, RAM, SWITCH, Orders
from firecon.galactica.quick.targets import can_attack, can_ram, ram_hits, ram_needs
from firecon.galactica.quick.unit import Unit
from firecon.galactica.quick.view import QuickView

DECISIONS = {MOVE: "Movement", ATTACK: "Attacks"}


def _reach(view: QuickView, unit: Unit) -> list[int]:
    steps = range(-unit.counter.move, unit.counter.move + 1)
    return [
        hex_number(unit.q + q, unit.r + r)
        for q in steps
        for r in steps
        if 0 < hex_range(q, r) <= unit.counter.move
        and view.theatre.map.holds(unit.q + q, unit.r + r)
    ]


def _strike(verb: str, target: Unit, needs: int, hits: int) -> dict[str, Any]:
    """`needs` is the least face of the die that hits."""
    chance = sum(face >= needs for face in range(1, 7)) / 6
    return {"verb": verb, "target": target.index, "needs": needs, "chance": chance, "hits": hits}


def _strikes(view: QuickView, unit: Unit) -> list[dict[str, Any]]:
    counter, theatre = unit.counter, view.theatre
    attacks = [
        _strike(ATTACK, enemy, max(1, counter.roll_needed(enemy.counter) - counter.bonus), 1)
        for enemy in view.enemies()
        if can_attack(unit, enemy)
    ]
    rams = [
        _strike(RAM, enemy, ram_needs(theatre, enemy), ram_hits(theatre, enemy))
        for enemy in view.enemies()
        if can_ram(unit, enemy)
    ]
    return attacks + rams


def _able(view: QuickView) -> list[Unit]:
    return [unit for unit in view.friends() if view.decision == MOVE or _strikes(view, unit)]


def actors(view: QuickView) -> list[str]:
    return [unit.counter.tag for unit in _able(view)]


def choices(view: QuickView) -> dict[str, Any]:
    moving = view.decision == MOVE
    return {
        "units": [
            {
                "unit": unit.index,
                "reach": _reach(view, unit) if moving else [],
                "switch": moving and unit.counter.qse,
                "attacks": unit.counter.attacks - unit.attacks_made,
                "strikes": [] if moving else _strikes(view, unit),
            }
            for unit in _able(view)
        ]
    }


def preview(view: QuickView, order: Order) -> dict[str, Any]:
    """The instructions, and whom each unit that moves could then attack or ram."""
    assert isinstance(order, Orders)
    moved: dict[int, Unit] = {}
    for given in order.instructions:
        if given.verb in (MOVE, SWITCH):
            unit = moved.setdefault(given.unit, view.units[given.unit].copy())
            if given.verb == MOVE:
                unit.q, unit.r = axial(given.target)
            else:
                unit.phased = not unit.phased
    return {
        "instructions": [
            {"unit": given.unit, "verb": given.verb, "target": given.target}
            for given in order.instructions
        ],
        "done": order.done and bool(order.instructions),
        "prospects": {index: _strikes(view, unit) for index, unit in moved.items()},
    }
