"""Whether an order is legal as a whole, judged before any of it is carried out."""

from firecon.core.refusal import Refusal
from firecon.galactica.hexes import axial, hex_range
from firecon.galactica.quick.orders import ATTACK, MOVE, RAM, SWITCH, Instruction, Orders
from firecon.galactica.quick.unit import CANNOT, Unit
from firecon.galactica.quick.view import QuickView


def _unit(view: QuickView, index: int) -> Unit:
    if not 0 <= index < len(view.units):
        raise Refusal("", f"there is no unit {index}", "")
    return view.units[index]


def _check_movement(view: QuickView, unit: Unit, orders: list[Instruction]) -> None:
    q, r = unit.q, unit.r
    spent = 0
    switched = False
    for order in orders:
        if order.verb == SWITCH:
            if not unit.counter.qse:
                raise unit.refusal("it has no QSE generator", "GAL-QCK-4")
            if switched:
                raise unit.refusal("a QSE is switched only once a turn", "GAL-QCK-4")
            switched = True
        elif order.verb == MOVE:
            to_q, to_r = axial(order.target)
            if not view.setup.map.holds(to_q, to_r):
                raise unit.refusal(f"{order.target:04} is off the map", "GAL-QCK-1")
            spent += hex_range(to_q - q, to_r - r)
            q, r = to_q, to_r
        else:
            raise unit.refusal(f"it cannot {order.verb} in its movement phase", "GAL-QCK-1")
    if spent > unit.counter.move:
        reason = f"that is {spent} hexes, and it moves {unit.counter.move}"
        raise unit.refusal(reason, "GAL-QCK-1")


def _check_target(unit: Unit, target: Unit, rule: str) -> None:
    if target.side == unit.side:
        raise unit.refusal(f"{target.title()} is on its own side", rule)
    if target.left == 0:
        raise unit.refusal(f"{target.title()} is destroyed", rule)
    if target.phased != unit.phased:
        space = "phased" if target.phased else "in normal space"
        raise unit.refusal(f"{target.title()} is {space}, and it is not", "GAL-QCK-4")


def _check_attack(unit: Unit, target: Unit) -> None:
    counter = unit.counter
    _check_target(unit, target, "GAL-QCK-1")
    if counter.roll_needed(target.counter) == CANNOT:
        raise unit.refusal(f"it cannot harm {target.title()}", "GAL-QCK-1")
    distance = unit.range_to(target)
    if distance > counter.range:
        reason = f"{target.title()} is {distance} hexes off, and its range is {counter.range}"
        raise unit.refusal(reason, "GAL-QCK-1")


def _check_ram(unit: Unit, target: Unit, alone: bool) -> None:
    if not unit.counter.fighter:
        raise unit.refusal("only a fighter can ram", "GAL-QCK-2")
    if unit.attacks_made > 0 or not alone:
        raise unit.refusal("it rams once, and instead of attacking", "GAL-QCK-2")
    _check_target(unit, target, "GAL-QCK-2")
    if unit.range_to(target) > 0:
        raise unit.refusal(f"{target.title()} is not in its hex", "GAL-QCK-2")


def _check_combat(view: QuickView, unit: Unit, orders: list[Instruction]) -> None:
    attacks = 0
    for order in orders:
        if order.verb == ATTACK:
            _check_attack(unit, _unit(view, order.target))
            attacks += 1
        elif order.verb == RAM:
            _check_ram(unit, _unit(view, order.target), len(orders) == 1)
        else:
            rule = "GAL-QCK-4" if order.verb == SWITCH else "GAL-QCK-1"
            raise unit.refusal(f"it cannot {order.verb} in its attack phase", rule)
    spare = unit.counter.attacks - unit.attacks_made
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
