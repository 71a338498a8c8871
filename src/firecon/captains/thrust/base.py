"""What the Full Thrust captains share."""

import math

from firecon.captains.captain import BuiltInCaptain
from firecon.captains.thrust.boarding import plan_crossings, plan_stands, plan_tasks
from firecon.captains.thrust.gunnery.continuum import plan_emp
from firecon.captains.thrust.secrets import with_secrets
from firecon.core.game import Order, View
from firecon.thrust.from_view import with_guesses
from firecon.thrust.model.secrets import NOTHING_HIDDEN
from firecon.thrust.model.ship import Ship
from firecon.thrust.orders import PLOT, Dash, Deploy, Plot, Stage
from firecon.thrust.phases.board import Board
from firecon.thrust.phases.boarders import Boarders, Resist
from firecon.thrust.phases.emp import Emp
from firecon.thrust.phases.reactions import Answer
from firecon.thrust.phases.release import Release
from firecon.thrust.phases.shoot import Shoot
from firecon.thrust.view import ThrustView


class BaseCaptain(BuiltInCaptain):
    """A captain with one method for each decision, named after it."""

    def decide(self, view: View) -> Order:
        assert isinstance(view, ThrustView)
        if view.decision == PLOT:
            return self.guess_and_plot(view)
        order: Order = getattr(self, view.decision)(view)
        return order

    def guess_and_plot(self, view: ThrustView) -> Plot:
        """The side's plot, steering by guesses at any hidden enemies."""
        if view.known is NOTHING_HIDDEN:
            return self.plot(view)
        guessed = with_guesses(view, self.dice)
        return with_secrets(view, guessed, self.plot(guessed))

    def deploy(self, view: ThrustView) -> Deploy:
        return Deploy({})

    def stage(self, view: ThrustView) -> Stage:
        return Stage([])

    def board(self, view: ThrustView) -> Board:
        return plan_crossings(view)

    def boarders(self, view: ThrustView) -> Boarders:
        return plan_tasks(view)

    def resist(self, view: ThrustView) -> Resist:
        return plan_stands(view)

    def emp(self, view: ThrustView) -> Emp:
        return plan_emp(view)

    def release(self, view: ThrustView) -> Release:
        return Release([])

    def robots(self, view: ThrustView) -> Dash:
        return Dash([])

    def scramble(self, view: ThrustView) -> Answer:
        return Answer("", [])

    def dogfight(self, view: ThrustView) -> Answer:
        return Answer("", [])

    def repel(self, view: ThrustView) -> Shoot:
        return Shoot([])

    def shoot(self, view: ThrustView) -> Shoot:
        return Shoot([])

    def evade(self, view: ThrustView) -> Answer:
        return Answer("", [])

    def plot(self, view: ThrustView) -> Plot:
        """The side's plot, from a view in which nothing is hidden."""
        raise NotImplementedError


def nearest(x: float, y: float, ships: list[Ship]) -> Ship:
    """The ship nearest to a point, or the first of several that tie."""
    best = ships[0]
    least = least_squared = 1e300
    for ship in ships:
        dx = ship.x - x
        dy = ship.y - y
        squared = dx * dx + dy * dy
        if squared < least_squared:  # two squares may still have one root
            distance = math.sqrt(squared)
            if distance < least:
                best = ship
                least = distance
                least_squared = squared
    return best
