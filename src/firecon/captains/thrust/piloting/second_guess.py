"""A better forecast, at the cost of a second plot: a pilot steers the enemy's fleet for it."""

from firecon.captains.thrust.piloting.fleet import plot_fleet
from firecon.captains.thrust.piloting.forecast import Forecast, after
from firecon.captains.thrust.weights import Weights
from firecon.thrust.from_view import enemys_view
from firecon.thrust.view import ThrustView


def _is_in_doubt(forecast: Forecast) -> bool:
    return forecast.certainty == 0.0 and not forecast.flees and forecast.mission is None


def second_guess(view: ThrustView, outlook: list[Forecast], pilot: Weights) -> list[Forecast]:
    """The pilot's moves become the best guesses, and the usual ones the second."""
    if not any(_is_in_doubt(each) for each in outlook):
        return outlook
    moves = plot_fleet(enemys_view(view), None, None, pilot).moves
    found: list[Forecast] = []
    for forecast in outlook:
        ship = forecast.ship
        if _is_in_doubt(forecast):
            end = after(ship, moves[ship.index])
            found.append(Forecast(view.table, ship, end, forecast.best, forecast.straight))
        else:
            found.append(forecast)
    return found
