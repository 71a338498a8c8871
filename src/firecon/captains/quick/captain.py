"""The quick game's default captain."""

from firecon.captains.captain import BuiltInCaptain
from firecon.captains.quick.attacks import next_attacks
from firecon.captains.quick.moves import Pilot
from firecon.captains.quick.values import Values
from firecon.core.game import Order, View
from firecon.galactica.quick.orders import MOVE
from firecon.galactica.quick.view import QuickView


class QuickCaptain(BuiltInCaptain):
    """It looks one exchange ahead, and needs no memory."""

    def decide(self, view: View) -> Order:
        assert isinstance(view, QuickView)
        worth = Values(view)
        return Pilot(worth).orders() if view.decision == MOVE else next_attacks(worth)
