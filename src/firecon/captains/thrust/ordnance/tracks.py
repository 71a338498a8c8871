"""Where ships will end this turn, for aiming what is placed before they move."""

from typing import Final

from firecon.captains.thrust.gunnery.firepower import box_worth
from firecon.captains.thrust.piloting.outlook import forecasts
from firecon.captains.thrust.weights import Weights
from firecon.thrust.model.ship import Ship
from firecon.thrust.model.table import Table
from firecon.thrust.space.arcs import length
from firecon.thrust.space.cinematic import STRAIGHT_ON
from firecon.thrust.space.moves import Arrival
from firecon.thrust.view import ThrustView

# The chance of each way the enemy may move: our forecast's three, then hard to either side.
WEIGHTS: Final = [0.35, 0.2, 0.15, 0.15, 0.15]


class Track:
    """A ship's place in each of the ways the turn may go, and the mean of them."""

    def __init__(self, table: Table, ship: Ship, xs: list[float], ys: list[float]) -> None:
        x = 0.0
        y = 0.0
        for way, weight in enumerate(WEIGHTS):
            x += xs[way] * weight
            y += ys[way] * weight
        self.ship: Final = ship
        self.xs: Final = xs
        self.ys: Final = ys
        self.x: Final = x
        self.y: Final = y
        self.worth: Final[float] = box_worth(table, ship)

    def range_to(self, x: float, y: float) -> float:
        return length(x - self.x, y - self.y)


def enemy_tracks(view: ThrustView, weights: Weights) -> list[Track]:
    friends = view.friends()
    tracks: list[Track] = []
    for forecast in forecasts(view, friends, view.enemies(), weights) if friends else []:
        best = forecast.best
        if forecast.certainty > 0.0:
            places = [best, best, best, best, forecast.second]
        elif forecast.mission is not None:  # it cannot afford a wide turn
            places = [best, forecast.second, forecast.straight, best, best]
        else:
            places = [best, forecast.second, forecast.straight, *forecast.wide()]
        tracks.append(
            Track(view.table, forecast.ship, [p.x for p in places], [p.y for p in places])
        )
    return tracks


def own_tracks(view: ThrustView) -> list[Track]:
    tracks: list[Track] = []
    for ship in view.friends():
        end = Arrival(ship, view.plot.moves.get(ship.index, STRAIGHT_ON))
        tracks.append(Track(view.table, ship, [end.x] * len(WEIGHTS), [end.y] * len(WEIGHTS)))
    return tracks


def nearest_tracks(tracks: list[Track], x: float, y: float, count: int) -> list[Track]:
    ranked = sorted([(track.range_to(x, y), place) for place, track in enumerate(tracks)])
    return [tracks[place] for _, place in ranked[:count]]
