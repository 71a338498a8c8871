"""Where to attack a halted fleet from: within range of one ship, and beyond that of the rest."""

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64, mypyc_attr

from firecon.captains.thrust.gunnery.firepower import STEP, box_worth, firepower
from firecon.captains.thrust.piloting.forecast import Forecast
from firecon.captains.thrust.ranking import highest
from firecon.captains.thrust.weights import Weights
from firecon.thrust.model.ship import Ship
from firecon.thrust.model.table import Table
from firecon.thrust.space.arcs import DIRECTIONS, length

_RANGES: Final = [5.0, 11.0, 17.0, 23.0, 29.0, 35.0]  # just inside the usual bands
_OUTERMOST: Final = 3  # the ships to try them from
_FROM_THE_EDGE: Final = 3.0  # mu
_OVERKILL: Final = 2.0


def centre_of(ships: list[Ship]) -> tuple[float, float]:
    count: int = len(ships)
    x = 0.0
    y = 0.0
    for ship in ships:
        x += ship.x / count
        y += ship.y / count
    return x, y


def _broadside(friends: list[Ship]) -> vec[float]:
    """The whole fleet's mean damage, by range step."""
    total = vec[float]()
    for ship in friends:
        best = firepower(ship, True).best[0]
        for step in range(len(best)):
            if step == len(total):
                total = append(total, 0.0)
            total[step] += best[step]
    return total


@final
@mypyc_attr(acyclic=True)
class _Halted:
    def __init__(self, forecast: Forecast) -> None:
        self.x: Final[float] = forecast.best.x
        self.y: Final[float] = forecast.best.y
        self.worth: Final[float] = forecast.worth
        self.enough: Final[float] = forecast.ship.boxes_left() * _OVERKILL
        self.fire: Final[vec[float]] = firepower(forecast.ship, True).best[0]  # by range step


def best_flank(
    table: Table, friends: list[Ship], outlook: list[Forecast], weights: Weights
) -> tuple[float, float]:
    own_x, own_y = centre_of(friends)
    their_x, their_y = centre_of([forecast.ship for forecast in outlook])
    ours = _broadside(friends)
    enemies = [_Halted(forecast) for forecast in outlook]
    risk = 0.0
    for ship in friends:
        risk += box_worth(table, ship) / len(friends)
    by_mu = weights.flank_detour * risk * (ours[highest(ours)] if ours else 0.0)
    outer = sorted([(-length(e.x - their_x, e.y - their_y), n) for n, e in enumerate(enemies)])
    best = (own_x, own_y)
    most = -1e18
    for _, place in outer[:_OUTERMOST]:
        end = enemies[place]
        for distance in _RANGES:
            for way in DIRECTIONS[: 12 if distance < float(len(ours)) * STEP else 0]:
                x = end.x + way.sin * distance
                y = end.y + way.cos * distance
                if table.margin(x, y) < _FROM_THE_EDGE or not table.is_clear(x, y, end.x, end.y):
                    continue
                gain = 0.0
                harm = 0.0
                for enemy in enemies:
                    step: i64 = int(length(enemy.x - x, enemy.y - y) / STEP)
                    if step < len(ours):
                        gain = max(gain, min(ours[step], enemy.enough) * enemy.worth)
                    if step < len(enemy.fire):
                        harm += enemy.fire[step] * risk
                worth = gain - harm * weights.flank_caution - by_mu * length(x - own_x, y - own_y)
                if worth > most and gain > 0.0:
                    best = (x, y)
                    most = worth
    return best
