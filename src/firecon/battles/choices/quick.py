"""The choices of the Galactica quick game."""

from typing import Any

from firecon.core.game import Order
from firecon.core.nearby import cube, on_map, stacks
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
        if 0 < hex_range(q, r) <= unit.counter.move and view.setup.map.holds(unit.q + q, unit.r + r)
    ]


def _strike(verb: str, target: Unit, needs: int, hits: int) -> dict[str, Any]:
    """`needs` is the least face of the die that hits."""
    chance = sum(face >= needs for face in range(1, 7)) / 6
    return {"verb": verb, "target": target.index, "needs": needs, "chance": chance, "hits": hits}


def _strikes(view: QuickView, unit: Unit) -> list[dict[str, Any]]:
    counter, setup = unit.counter, view.setup
    attacks = [
        _strike(ATTACK, enemy, max(1, counter.roll_needed(enemy.counter) - counter.bonus), 1)
        for enemy in view.enemies()
        if can_attack(unit, enemy)
    ]
    rams = [
        _strike(RAM, enemy, ram_needs(setup, enemy), ram_hits(setup, enemy))
        for enemy in view.enemies()
        if can_ram(unit, enemy)
    ]
    return attacks + rams


def _engaged(view: QuickView) -> tuple[list[Unit], list[int]]:
    """The units that can strike, and all their targets. One of a stack answers for the rest."""

    def sort(unit: Unit) -> tuple[object, ...]:
        counter = unit.counter
        arms = counter.range, counter.attacks, counter.fighter, *counter.needs.items()
        return unit.phased, unit.attacks_made, *arms

    enemies = on_map(stacks(view.enemies(), lambda unit: (unit.phased, unit.counter.column)))
    able: list[Unit] = []
    struck: dict[int, list[Unit]] = {}
    for own in stacks(view.friends(), sort):
        unit = own[0]
        near = enemies.within(cube(unit), unit.counter.range)
        found = {s[0].index: s for s in near if can_attack(unit, s[0]) or can_ram(unit, s[0])}
        able += own if found else []
        struck |= found
    targets = sorted(unit.index for stack in struck.values() for unit in stack)
    return sorted(able, key=lambda unit: unit.index), targets


def _able(view: QuickView) -> tuple[list[Unit], list[int]]:
    return (view.friends(), []) if view.decision == MOVE else _engaged(view)


def actors(view: QuickView) -> list[str]:
    return [unit.counter.tag for unit in _able(view)[0]]


def choices(view: QuickView) -> dict[str, Any]:
    moving = view.decision == MOVE
    able, targets = _able(view)
    return {
        "units": [
            {
                "unit": unit.index,
                "reach": _reach(view, unit) if moving else [],
                "switch": moving and unit.counter.qse,
                "attacks": unit.counter.attacks - unit.attacks_made,
            }
            for unit in able
        ],
        "targets": targets,
    }


def details(view: QuickView, order: Order | None, tags: set[str]) -> dict[str, Any]:
    """Whom each unit can attack or ram, or could after the move that the order gives it."""
    moved = {unit.index: unit.copy() for unit in view.friends() if unit.counter.tag in tags}
    for given in order.instructions if isinstance(order, Orders) else []:
        if unit := moved.get(given.unit):
            if given.verb == MOVE:
                unit.q, unit.r = axial(given.target)
            elif given.verb == SWITCH:
                unit.phased = not unit.phased
    return {unit.counter.tag: {"strikes": _strikes(view, unit)} for unit in moved.values()}


def preview(view: QuickView, order: Order) -> dict[str, Any]:
    assert isinstance(order, Orders)
    return {
        "instructions": [
            {"unit": given.unit, "verb": given.verb, "target": given.target}
            for given in order.instructions
        ],
        "done": order.done and bool(order.instructions),
    }
