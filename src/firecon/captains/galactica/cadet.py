"""`cadet`: an opponent for beginners."""

from typing import Final

from firecon.captains.galactica.captain import GalacticaCaptain
from firecon.captains.galactica.doctrine import ALWAYS, STANDARD
from firecon.core.dice import Dice
from firecon.core.game import Order, View
from firecon.galactica.orders import DEPLOY, Instruction, Orders
from firecon.galactica.unit import ABOARD
from firecon.galactica.view import GalacticaView

# A beginner's faults: firing too soon, flying straight in, and never making for an area.
_RASH: Final = STANDARD.but({"reach": 3, "flank": 0, "hit_and_run": 0, "punctual": -ALWAYS})
_HIDING: Final = ("pop in", "stay phased")


class GalacticaCadet(GalacticaCaptain):
    """A rash `captain` whose units fire only on every other turn, and never stay phased."""

    def __init__(self, dice: Dice) -> None:
        super().__init__(dice, _RASH)

    def decide(self, view: View) -> Order:
        order = super().decide(view)
        assert isinstance(view, GalacticaView) and isinstance(order, Orders)
        if view.decision == DEPLOY:
            return order
        own = [u.index for u in view.board.units if u.side == view.side and u.place <= ABOARD]
        idle = [unit for unit in own if (unit + view.turn) % 2 == 0]
        kept = [
            Instruction(given.unit, "stay normal") if given.verb in _HIDING else given
            for given in order.instructions
            if given.verb != "fire within" or given.unit not in idle
        ]
        held = [Instruction(unit, "hold fire") for unit in idle]
        return Orders(kept + held, order.pace, order.wake)
