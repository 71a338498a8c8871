"""The Galactica quick game's choices, laid out as games/quick/draft.js says."""

from typing import Any

from firecon.core.game import Order
from firecon.galactica.quick import choices as legal
from firecon.galactica.quick.orders import ATTACK, MOVE, SWITCH, Instruction, Orders
from firecon.galactica.quick.targets import attack_needs, ram_hits, ram_needs
from firecon.galactica.quick.unit import Unit
from firecon.galactica.quick.view import QuickView

DECISIONS = {MOVE: "Movement", ATTACK: "Attacks"}


def _line(given: Instruction) -> dict[str, Any]:
    return {"unit": given.unit, "verb": given.verb, "target": given.target}


def _strike(view: QuickView, unit: Unit, strike: Instruction) -> dict[str, Any]:
    target, attack = view.units[strike.target], strike.verb == ATTACK
    needs = attack_needs(unit, target) if attack else ram_needs(view.setup, target)
    hits = 1 if attack else ram_hits(view.setup, target)
    chance = sum(face >= needs for face in range(1, 7)) / 6
    return _line(strike) | {"needs": needs, "chance": chance, "hits": hits}


def _able(view: QuickView) -> tuple[list[Unit], list[int]]:
    return (view.friends(), []) if view.decision == MOVE else legal.engaged(view)


def actors(view: QuickView) -> list[str]:
    return [unit.counter.tag for unit in _able(view)[0]]


def _offer(view: QuickView, unit: Unit) -> dict[str, Any]:
    moves = legal.choices(view, unit, []) if view.decision == MOVE else []
    return {
        "unit": unit.index,
        "reach": [m.target for m in moves if m.verb == MOVE and m.target != unit.hex()],
        "switch": any(move.verb == SWITCH for move in moves),
        "attacks": legal.most_strikes(unit)[ATTACK],
        "most": legal.most_strikes(unit),
    }


def choices(view: QuickView) -> dict[str, Any]:
    able, targets = _able(view)
    return {"units": [_offer(view, unit) for unit in able], "targets": targets}


def details(view: QuickView, order: Order | None, tags: set[str]) -> dict[str, Any]:
    """Whom each unit can attack or ram, or could after the move that the order gives it."""
    given = order.instructions if isinstance(order, Orders) else []
    asked = [unit for unit in view.friends() if unit.counter.tag in tags]
    moved = [legal.after(u, [one for one in given if one.unit == u.index])[0] for u in asked]
    return {
        unit.counter.tag: {"strikes": [_strike(view, unit, s) for s in legal.strikes(view, unit)]}
        for unit in moved
    }


def preview(view: QuickView, order: Order) -> dict[str, Any]:
    assert isinstance(order, Orders)
    lines = [_line(given) for given in order.instructions]
    return {"instructions": lines, "done": order.done and bool(lines)}
