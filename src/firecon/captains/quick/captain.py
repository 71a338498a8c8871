"""The quick game's default captain."""

from firecon.captains.captain import Officer
from firecon.captains.quick.appraisal import Appraisal
from firecon.captains.quick.gunner import next_blows
from firecon.captains.quick.pilot import Pilot
from firecon.core.game import Order, View
from firecon.galactica.quick.orders import MOVE
from firecon.galactica.quick.view import QuickView


class QuickCaptain(Officer):
    """It looks one exchange ahead, and needs no memory."""

    def decide(self, view: View) -> Order:
        assert isinstance(view, QuickView)
        worth = Appraisal(view)
        return Pilot(worth).orders() if view.decision == MOVE else next_blows(worth)
