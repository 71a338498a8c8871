"""When `captain` sets off suicide charges."""

from firecon.captains.thrust.gunnery.firepower import box_worth
from firecon.captains.thrust.piloting.outlook import forecasts
from firecon.captains.thrust.planner import Planner, instruct, is_free, plotted_end, side_has
from firecon.captains.thrust.weights import STEADY, Weights
from firecon.thrust.design.rules import SUICIDE_CHARGE
from firecon.thrust.model.ship import Ship
from firecon.thrust.orders import Plot
from firecon.thrust.phases.charges import live_charges
from firecon.thrust.space.arcs import length
from firecon.thrust.space.moves import Arrival
from firecon.thrust.view import ThrustView


def _blast_worth(ship: Ship, end: Arrival, other: Ship, x: float, y: float) -> float:
    """The boxes that a ship's charges would take from another ship at this point."""
    damage = 0.0
    for charge in live_charges(ship):
        assert charge.blast is not None
        dice = charge.blast.dice_at(length(x - end.x, y - end.y))
        damage += dice * charge.blast.die.mean(0 if other is ship else other.screen())
    return min(damage, float(other.boxes_left()))


class ChargePlanner(Planner):
    """A ship blows itself up if that should cost the enemy more than its own side."""

    def wanted(self, view: ThrustView) -> bool:
        return side_has(view, SUICIDE_CHARGE)

    def plan(self, view: ThrustView, plot: Plot, weights: Weights) -> None:
        friends = view.friends()
        outlook = forecasts(view, friends, view.enemies(), STEADY)
        for ship in friends:
            if not is_free(ship, plot) or not live_charges(ship):
                continue
            end = plotted_end(plot, ship)
            gain = 0.0
            for forecast in outlook:
                for guess, chance in forecast.chances():
                    boxes = _blast_worth(ship, end, forecast.ship, guess.x, guess.y)
                    gain += boxes * chance * forecast.worth
            for friend in friends:
                at = plotted_end(plot, friend)
                gain -= _blast_worth(ship, end, friend, at.x, at.y) * box_worth(view.table, friend)
            if gain > 0.0:
                instruct(plot, ship.index, "detonate")
