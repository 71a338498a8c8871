"""A captain that gives any legal order, for testing and as a floor to measure from."""

from firecon.captains.captain import BuiltInCaptain
from firecon.core.game import Order, View
from firecon.galactica.quick.choices import choices
from firecon.galactica.quick.orders import Instruction, Orders
from firecon.galactica.quick.view import QuickView


class RandomQuickCaptain(BuiltInCaptain):
    def decide(self, view: View) -> Order:
        assert isinstance(view, QuickView)
        orders: list[Instruction] = []
        units = view.friends()
        while units:
            unit = units.pop(self.pick(len(units)))
            given: list[Instruction] = []
            while self.pick(3) and (options := choices(view, unit, given)):
                # The verb first, or a switch would be lost among the hexes.
                verb = options[-self.pick(2)].verb
                options = [option for option in options if option.verb == verb]
                given.append(options[self.pick(len(options))])
            orders += given
        return Orders(orders, self.pick(4) == 0)
