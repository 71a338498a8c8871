"""Every instruction that a side of a quick game may give now, listed from its view."""

from mypy_extensions import i64

from firecon.core.nearby import cube, on_map, stacks
from firecon.galactica.hexes import HexMap, axial, hex_number, hex_range, row_of
from firecon.galactica.quick.orders import ATTACK, MOVE, RAM, SWITCH, Instruction
from firecon.galactica.quick.targets import can_attack, can_ram
from firecon.galactica.quick.unit import Unit
from firecon.galactica.quick.view import QuickView


def reachable_in(hex_map: HexMap, unit: Unit, move: i64, q: i64) -> tuple[i64, i64]:
    """The first and the last r of a column's hexes that are on the map and within `move`."""
    if not 1 <= q <= hex_map.columns:
        return 0, -1
    dq = q - unit.q
    first = max(unit.r - move - min(0, dq), 1 - row_of(q, 0))
    return first, min(unit.r + move - max(0, dq), hex_map.rows - row_of(q, 0))


def reachable(hex_map: HexMap, unit: Unit, move: i64) -> list[tuple[int, int]]:
    """Every hex of the map within `move` of a unit's, that one included."""
    found: list[tuple[int, int]] = []
    for q in range(unit.q - move, unit.q + move + 1):
        first, last = reachable_in(hex_map, unit, move, q)
        found += [(q, r) for r in range(first, last + 1)]
    return found


def after(unit: Unit, given: list[Instruction]) -> tuple[Unit, int]:
    """A unit as its moves and switch would leave it, and the hexes that it could still move."""
    moved = unit.copy()
    left = unit.counter.move
    for order in given:
        if order.verb == SWITCH:
            moved.phased = not moved.phased
        elif order.verb == MOVE:
            q, r = axial(order.target)
            left -= hex_range(q - moved.q, r - moved.r)
            moved.q, moved.r = q, r
    return moved, left


def most_strikes(unit: Unit) -> dict[str, int]:
    """The most strikes of each verb in one order. A unit cannot mix the verbs."""
    return {ATTACK: unit.counter.attacks - unit.attacks_made, RAM: 1}


def strikes(view: QuickView, unit: Unit) -> list[Instruction]:
    enemies = view.enemies()
    attacks = [Instruction(unit.index, ATTACK, e.index) for e in enemies if can_attack(unit, e)]
    return attacks + [Instruction(unit.index, RAM, e.index) for e in enemies if can_ram(unit, e)]


def choices(view: QuickView, unit: Unit, given: list[Instruction]) -> list[Instruction]:
    """What may be added to the instructions that one of the side's units has been `given`."""
    verbs = [order.verb for order in given]
    if view.decision != MOVE:
        most = most_strikes(unit)
        return [s for s in strikes(view, unit) if most[s.verb] > verbs.count(s.verb) == len(verbs)]
    moved, left = after(unit, given)
    hexes = reachable(view.setup.map, moved, left)
    found = [Instruction(unit.index, MOVE, hex_number(q, r)) for q, r in hexes]
    if unit.counter.qse and SWITCH not in verbs:
        found.append(Instruction(unit.index, SWITCH))
    return found


def engaged(view: QuickView) -> tuple[list[Unit], list[int]]:
    """The units that can strike, and all their targets. Each stack is checked only once."""

    def sort(unit: Unit) -> tuple[object, ...]:
        counter = unit.counter
        arms = counter.range, counter.attacks, counter.fighter, *counter.needs.items()
        return unit.phased, unit.attacks_made, *arms

    enemies = on_map(stacks(view.enemies(), lambda unit: (unit.phased, unit.counter.column)))
    able: list[Unit] = []
    struck: dict[int, list[Unit]] = {}
    for own in stacks(view.friends(), sort):
        unit = own[0]
        near = enemies.within(cube(unit), float(unit.counter.range))
        found = {s[0].index: s for s in near if can_attack(unit, s[0]) or can_ram(unit, s[0])}
        able += own if found else []
        struck |= found
    targets = sorted(unit.index for stack in struck.values() for unit in stack)
    return sorted(able, key=lambda unit: unit.index), targets
