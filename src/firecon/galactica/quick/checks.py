"""Whether an order is legal as a whole, judged before any of it is carried out."""

from firecon.core.refusal import Refusal
from firecon.galactica.hexes import axial
from firecon.galactica.quick.choices import after, most_strikes
from firecon.galactica.quick.orders import ATTACK, MOVE, RAM, SWITCH, Instruction, Orders
from firecon.galactica.quick.targets import OTHER_SPACE, RAMS_ALONE, why_no_attack, why_no_ram
from firecon.galactica.quick.unit import Unit
from firecon.galactica.quick.view import QuickView


def _unit(view: QuickView, index: int) -> Unit:
    if not 0 <= index < len(view.units):
        raise Refusal("", f"there is no unit {index}", "")
    return view.units[index]


def _check_movement(view: QuickView, unit: Unit, orders: list[Instruction]) -> None:
    for order in orders:
        if order.verb not in (MOVE, SWITCH):
            raise unit.refusal(f"it cannot {order.verb} in its movement phase", "GAL-QCK-1")
        q, r = axial(order.target)
        if order.verb == MOVE and not view.setup.map.holds(q, r):
            raise unit.refusal(f"{order.target:04} is off the map", "GAL-QCK-1")
    switches = sum(order.verb == SWITCH for order in orders)
    if switches and not unit.counter.qse:
        raise unit.refusal("it has no QSE generator", "GAL-QCK-4")
    if switches > 1:
        raise unit.refusal("a QSE is switched only once a turn", "GAL-QCK-4")
    spent = unit.counter.move - after(unit, orders)[1]
    if spent > unit.counter.move:
        reason = f"that is {spent} hexes, and it moves {unit.counter.move}"
        raise unit.refusal(reason, "GAL-QCK-1")


def _check_strike(unit: Unit, target: Unit, ramming: bool) -> None:
    if reason := why_no_ram(unit, target) if ramming else why_no_attack(unit, target):
        rule = "GAL-QCK-4" if reason == OTHER_SPACE else "GAL-QCK-2" if ramming else "GAL-QCK-1"
        space = "phased" if target.phased else "in normal space"
        gaps = {"space": space, "distance": unit.range_to(target), "range": unit.counter.range}
        raise unit.refusal(reason.format_map(gaps | {"target": target.title()}), rule)


def _check_combat(view: QuickView, unit: Unit, orders: list[Instruction]) -> None:
    for order in orders:
        if order.verb not in (ATTACK, RAM):
            rule = "GAL-QCK-4" if order.verb == SWITCH else "GAL-QCK-1"
            raise unit.refusal(f"it cannot {order.verb} in its attack phase", rule)
        _check_strike(unit, _unit(view, order.target), order.verb == RAM)
        if order.verb == RAM and len(orders) > 1:
            raise unit.refusal(RAMS_ALONE, "GAL-QCK-2")
    attacks = sum(order.verb == ATTACK for order in orders)
    spare = most_strikes(unit)[ATTACK]
    if attacks > spare:
        raise unit.refusal(f"attacks left this turn: {spare}, not {attacks}", "GAL-QCK-1")


def check_orders(view: QuickView, orders: Orders) -> None:
    by_unit: dict[int, list[Instruction]] = {}
    for order in orders.instructions:
        by_unit.setdefault(order.unit, []).append(order)
    for index, given in by_unit.items():
        unit = _unit(view, index)
        if unit.side != view.side:
            raise unit.refusal("it is the enemy's", "GAL-QCK-1")
        if unit.left == 0:
            raise unit.refusal("it is destroyed", "GAL-QCK-1")
        if view.decision == MOVE:
            _check_movement(view, unit, given)
        else:
            _check_combat(view, unit, given)
