"""When `captain` lays mines and sweeps them."""

from typing import Final

from firecon.captains.thrust.gunnery.firepower import box_worth
from firecon.captains.thrust.piloting.forecast import Forecast
from firecon.captains.thrust.piloting.outlook import fire_worth, forecasts
from firecon.captains.thrust.planner import Planner, instruct, is_free, side_has
from firecon.captains.thrust.weights import STEADY, Weights
from firecon.thrust.design.rules import MINELAYER, MINESWEEPER
from firecon.thrust.model.ship import Ship, working
from firecon.thrust.orders import Plot
from firecon.thrust.phases.mines import mines_in, mines_met, sweep_of
from firecon.thrust.space.arcs import length
from firecon.thrust.space.cinematic import STRAIGHT_ON
from firecon.thrust.space.lanes import Path, gap_to_line
from firecon.thrust.space.moves import Arrival
from firecon.thrust.view import ThrustView

_TURNS_AHEAD: Final = 3  # that an enemy is taken to hold its course
_NEAR_ENOUGH: Final = 8.0  # mu from that track
_APART: Final = 4.0  # mu between mines, so that one detour does not miss both
_MOST_PLACES: Final = 30


def _off_track(outlook: list[Forecast], x: float, y: float) -> float:
    """The distance from a point to the nearest enemy's track after this turn."""
    least = 1e9
    for forecast in outlook:
        guess = forecast.best
        run = float(guess.velocity * _TURNS_AHEAD)
        to_x = guess.x + guess.drift_x * run
        to_y = guess.y + guess.drift_y * run
        least = min(least, gap_to_line(x, y, guess.x, guess.y, to_x, to_y))
    return least


def _lay(view: ThrustView, plot: Plot, ship: Ship, outlook: list[Forecast]) -> None:
    path = Path(ship, plot.moves.get(ship.index, STRAIGHT_ON))
    listed = min(min(_MOST_PLACES, ship.velocity + ship.thrust()), int(path.run) + 1)
    laid = [(mine.x, mine.y) for mine in view.mines if mine.side == ship.side]
    for layer in working(ship, MINELAYER):
        left = len(mines_in(ship, layer))
        # With more mines than turns, there is no point in saving them.
        least = 1e9 if left >= view.table.turns - view.turn else _NEAR_ENOUGH
        best = -1
        for mu in range(listed + 1 if left else 0):
            x, y = path.point(path.run if mu == listed else float(mu))
            cost = _off_track(outlook, x, y)
            for other_x, other_y in laid:
                cost += max(0.0, _APART - length(x - other_x, y - other_y))
            if cost < least and view.table.holds(x, y):
                best = mu
                least = cost
        if best >= 0:
            laid.append(path.point(path.run if best == listed else float(best)))
            place = "end" if best == listed else str(best)
            instruct(plot, ship.index, f"lay {layer.index + 1} at {place}")


def _should_sweep(view: ThrustView, plot: Plot, ship: Ship, outlook: list[Forecast]) -> bool:
    sweep = sweep_of(ship)
    if sweep is None:
        return False
    move = plot.moves.get(ship.index, STRAIGHT_ON)
    saved = 0.0
    for mine in mines_met(view.mines, ship.side, Path(ship, move), sweep):
        saved += mine.blast.mean(0, ship.screen()) * (6 - len(sweep.sets_off)) / 6
    return saved * box_worth(view.table, ship) > fire_worth(ship, Arrival(ship, move), outlook)


class MinePlanner(Planner):
    def wanted(self, view: ThrustView) -> bool:
        return side_has(view, MINELAYER) or side_has(view, MINESWEEPER)

    def plan(self, view: ThrustView, plot: Plot, weights: Weights) -> None:
        friends = view.friends()
        outlook = forecasts(view, friends, view.enemies(), STEADY)
        for ship in friends:
            if is_free(ship, plot) and _should_sweep(view, plot, ship, outlook):
                instruct(plot, ship.index, "sweep")
            elif is_free(ship, plot) and view.turn < view.table.turns:
                _lay(view, plot, ship, outlook)
