"""Where ships will end this turn, for aiming what is placed before they move."""

import math
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

from firecon.captains.thrust.piloting.forecast import Forecast, Guess
from firecon.captains.thrust.piloting.outlook import forecasts
from firecon.captains.thrust.piloting.second_guess import second_guess
from firecon.captains.thrust.planner import plotted_end
from firecon.captains.thrust.ranking import highest
from firecon.captains.thrust.weights import Weights
from firecon.thrust.model.ship import Ship
from firecon.thrust.orders import Plot
from firecon.thrust.space.arcs import length
from firecon.thrust.view import ThrustView

# The chance of each way the enemy may move: our forecast's three, then hard to either side.
WEIGHTS: Final = vec[float]([0.35, 0.2, 0.15, 0.15, 0.15])
WAYS: Final = 5


@final
@mypyc_attr(acyclic=True)
class Track:
    """A ship's place in each of the ways the turn may go, and the mean of them."""

    def __init__(self, ship: Ship, xs: vec[float], ys: vec[float]) -> None:
        x = 0.0
        y = 0.0
        for way in range(i64(WAYS)):
            x += xs[way] * WEIGHTS[way]
            y += ys[way] * WEIGHTS[way]
        widest = 0.0
        for way in range(i64(WAYS)):
            widest = max(widest, (xs[way] - x) * (xs[way] - x) + (ys[way] - y) * (ys[way] - y))
        self.spread: Final[float] = math.sqrt(widest)  # from the mean to the farthest way
        self.ship: Final = ship
        self.xs: Final = xs
        self.ys: Final = ys
        self.x: Final = x
        self.y: Final = y

    def range_to(self, x: float, y: float) -> float:
        return length(x - self.x, y - self.y)


def _through(ship: Ship, a: Guess, b: Guess, c: Guess, d: Guess, e: Guess) -> Track:
    return Track(ship, vec[float]([a.x, b.x, c.x, d.x, e.x]), vec[float]([a.y, b.y, c.y, d.y, e.y]))


def _track_of(forecast: Forecast) -> Track:
    ship = forecast.ship
    best = forecast.best
    if forecast.certainty > 0.0:
        return _through(ship, best, best, best, best, forecast.second)
    if forecast.mission is not None:  # it cannot afford a wide turn
        return _through(ship, best, forecast.second, forecast.straight, best, best)
    port, starboard = forecast.wide()
    return _through(ship, best, forecast.second, forecast.straight, port, starboard)


@final
@mypyc_attr(acyclic=True)
class Outlook:
    """The forecasts for the enemy, which serve from the plot until some ship changes."""

    def __init__(self, view: ThrustView, weights: Weights) -> None:
        friends = view.friends()
        outlook = forecasts(view, friends, view.enemies(), weights)
        if weights.their_pilot is not None and friends:
            outlook = second_guess(view, outlook, weights.their_pilot)
        self._view: Final = view
        self._weights: Final = weights
        self.friends: Final = friends
        self.forecasts: Final = outlook
        self._tracks: list[Track] | None = None

    def serves(self, view: ThrustView, weights: Weights) -> bool:
        """Whether all that forecasts read is the same. A ship that changes is replaced."""
        old = self._view
        if view.turn != old.turn or view.side != old.side or weights is not self._weights:
            return False
        if view.table is not old.table or view.progress is not old.progress:
            return False
        return all(ship is old.ships[ship.index] for ship in view.ships)

    def tracks(self) -> list[Track]:
        if self._tracks is None:
            self._tracks = [_track_of(each) for each in self.forecasts] if self.friends else []
        return self._tracks


def nearest_tracks(tracks: list[Track], x: float, y: float, count: int) -> list[Track]:
    nearness = vec[float]([-track.range_to(x, y) for track in tracks])
    found: list[Track] = []
    for _ in range(min(count, len(tracks))):
        place = highest(nearness)
        found.append(tracks[place])
        nearness[place] = -1e18
    return found


def plotted_tracks(ships: list[Ship], plot: Plot) -> list[Track]:
    """The tracks of ships that are sure to follow this plot."""
    tracks: list[Track] = []
    for ship in ships:
        end = plotted_end(plot, ship)
        tracks.append(Track(ship, vec[float]([end.x] * WAYS), vec[float]([end.y] * WAYS)))
    return tracks
