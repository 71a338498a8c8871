"""A captain that gives any legal order, for testing and as a floor to measure from."""

from firecon.captains.captain import BuiltInCaptain
from firecon.core.game import Order, View
from firecon.galactica.hexes import hex_number, hex_range
from firecon.galactica.quick.choices import reachable
from firecon.galactica.quick.orders import ATTACK, MOVE, RAM, SWITCH, Instruction, Orders
from firecon.galactica.quick.targets import can_attack, can_ram
from firecon.galactica.quick.unit import Unit
from firecon.galactica.quick.view import QuickView


class RandomQuickCaptain(BuiltInCaptain):
    def decide(self, view: View) -> Order:
        assert isinstance(view, QuickView)
        orders: list[Instruction] = []
        units = view.friends()
        while units:
            unit = units.pop(self.pick(len(units)))
            orders += self._moves(view, unit) if view.decision == MOVE else self._blows(view, unit)
        return Orders(orders, self.pick(4) == 0)

    def _moves(self, view: QuickView, unit: Unit) -> list[Instruction]:
        orders: list[Instruction] = []
        q, r = unit.q, unit.r
        allowance = unit.counter.move
        for _ in range(self.pick(3)):
            hexes = reachable(view.setup.map, Unit(unit.counter, q, r, 1, False), allowance)
            to_q, to_r = hexes[self.pick(len(hexes))]
            allowance -= hex_range(to_q - q, to_r - r)
            q, r = to_q, to_r
            orders.append(Instruction(unit.index, MOVE, hex_number(q, r)))
        if unit.counter.qse and self.pick(3) == 0:
            orders.insert(self.pick(len(orders) + 1), Instruction(unit.index, SWITCH))
        return orders

    def _blows(self, view: QuickView, unit: Unit) -> list[Instruction]:
        rammable = [enemy for enemy in view.units if can_ram(unit, enemy)]
        if rammable and self.pick(3) == 0:
            return [Instruction(unit.index, RAM, rammable[self.pick(len(rammable))].index)]
        orders: list[Instruction] = []
        targets = [enemy for enemy in view.units if can_attack(unit, enemy)]
        for _ in range(unit.counter.attacks - unit.attacks_made if targets else 0):
            if self.pick(4) > 0:
                target = targets[self.pick(len(targets))]
                orders.append(Instruction(unit.index, ATTACK, target.index))
        return orders
