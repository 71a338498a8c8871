"""The base class of planners, which plot for one kind of system each, and their helpers."""

from firecon.captains.thrust.weights import Weights
from firecon.thrust.design.rules import Role
from firecon.thrust.model.ship import Ship
from firecon.thrust.orders import NO_EXTRAS, NONE, Plot
from firecon.thrust.space.cinematic import STRAIGHT_ON
from firecon.thrust.space.moves import Arrival
from firecon.thrust.view import ThrustView


class Planner:
    """Adds the instructions for one kind of system to a plot whose moves are chosen."""

    def wanted(self, view: ThrustView) -> bool:
        """Asked once in a battle: whether any of the side's ships was built with the system."""
        raise NotImplementedError

    def plan(self, view: ThrustView, plot: Plot, weights: Weights) -> None:
        """Add to the plot. It may change a move too, and must leave the plot legal."""
        raise NotImplementedError


def instruct(plot: Plot, ship: int, text: str) -> None:
    plot.extras[ship] = plot.extras.get(ship, NO_EXTRAS).with_instruction(text)


def side_has(view: ThrustView, role: Role) -> bool:
    return any(ship.side == view.side and ship.sheet.has(role) for ship in view.ships)


def is_free(ship: Ship, plot: Plot) -> bool:
    """Whether its plot so far leaves it able to take on another task."""
    extras = plot.extras.get(ship.index, NO_EXTRAS)
    taken = extras.shroud or extras.jump or extras.ram != NONE or len(extras.launch) > 0
    return ship.in_control() and not (ship.jumping or ship.busy or extras.busy or taken)


def plotted_end(plot: Plot, ship: Ship) -> Arrival:
    return Arrival(ship, plot.moves.get(ship.index, STRAIGHT_ON))
