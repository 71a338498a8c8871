"""What the Full Thrust captains share."""

from firecon.captains.captain import BuiltInCaptain
from firecon.core.game import Order, View
from firecon.thrust.model.ship import Ship
from firecon.thrust.orders import Deploy, Plot
from firecon.thrust.space.arcs import length
from firecon.thrust.view import ThrustView


class BaseCaptain(BuiltInCaptain):
    """It has a method for each decision, of the same name."""

    def decide(self, view: View) -> Order:
        order: Order = getattr(self, view.decision)(view)
        return order

    def deploy(self, view: ThrustView) -> Deploy:
        return Deploy({})

    def plot(self, view: ThrustView) -> Plot:
        """The admiral asks other captains for theirs."""
        raise NotImplementedError


def nearest(x: float, y: float, ships: list[Ship]) -> Ship:
    best = ships[0]
    least = length(best.x - x, best.y - y)
    for ship in ships:
        distance = length(ship.x - x, ship.y - y)
        if distance < least:
            best = ship
            least = distance
    return best
