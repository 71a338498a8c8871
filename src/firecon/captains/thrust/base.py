"""What the Full Thrust captains share."""

from firecon.captains.captain import BuiltInCaptain
from firecon.core.game import Order, View
from firecon.thrust.design.sheet import System
from firecon.thrust.model.ship import Ship
from firecon.thrust.orders import (
    DASH,
    DECLARE,
    DEFEND,
    FIRE,
    FLY,
    LAUNCH,
    PLOT,
    REPAIR,
    STEER,
    Dash,
    Declare,
    Defend,
    Fire,
    Fly,
    Launch,
    Plot,
    Repair,
    Scram,
    Steer,
)
from firecon.thrust.space.arcs import length
from firecon.thrust.view import ThrustView


class BaseCaptain(BuiltInCaptain):
    """A method for each decision."""

    def decide(self, view: View) -> Order:
        assert isinstance(view, ThrustView)
        decision = view.decision
        if decision == FIRE:
            return self.fire(view)
        if decision == PLOT:
            return self.plot(view)
        if decision == REPAIR:
            return self.repair(view)
        if decision == LAUNCH:
            return self.launch(view)
        if decision == FLY:
            return self.fly(view)
        if decision == STEER:
            return self.steer(view)
        if decision == DASH:
            return self.dash(view)
        if decision == DECLARE:
            return self.declare(view)
        if decision == DEFEND:
            return self.defend(view)
        return self.scram(view)

    def plot(self, view: ThrustView) -> Plot:
        raise NotImplementedError

    def launch(self, view: ThrustView) -> Launch:
        raise NotImplementedError

    def fly(self, view: ThrustView) -> Fly:
        raise NotImplementedError

    def steer(self, view: ThrustView) -> Steer:
        raise NotImplementedError

    def dash(self, view: ThrustView) -> Dash:
        raise NotImplementedError

    def declare(self, view: ThrustView) -> Declare:
        raise NotImplementedError

    def defend(self, view: ThrustView) -> Defend:
        raise NotImplementedError

    def fire(self, view: ThrustView) -> Fire:
        raise NotImplementedError

    def repair(self, view: ThrustView) -> Repair:
        raise NotImplementedError

    def scram(self, view: ThrustView) -> Scram:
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


def needle_marks(target: Ship) -> list[System]:
    """The systems that a needle beam may name."""
    return [s for s in target.sheet.systems if not s.core and target.fit.works(s)]
