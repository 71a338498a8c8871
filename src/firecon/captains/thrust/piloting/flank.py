"""Where to attack a halted fleet from: within range of one ship, and beyond that of the rest."""

from typing import Final

from firecon.captains.thrust.gunnery.firepower import STEP, box_worth, firepower
from firecon.captains.thrust.piloting.forecast import Forecast
from firecon.captains.thrust.weights import Weights
from firecon.thrust.model.ship import Ship
from firecon.thrust.model.table import Table
from firecon.thrust.space.arcs import COS, SIN, length

_RANGES: Final = [5.0, 11.0, 17.0, 23.0, 29.0, 35.0]  # just inside the usual bands
_OUTERMOST: Final = 3  # the ships to try them from
_FROM_THE_EDGE: Final = 3.0  # mu
_OVERKILL: Final = 2.0


def centre_of(ships: list[Ship]) -> tuple[float, float]:
    x = 0.0
    y = 0.0
    for ship in ships:
        x += ship.x / len(ships)
        y += ship.y / len(ships)
    return x, y


def _broadside(friends: list[Ship]) -> list[float]:
    """The whole fleet's mean damage, by range step."""
    total: list[float] = []
    for ship in friends:
        best = firepower(ship, True).best[0]
        for step in range(len(best)):
            if step == len(total):
                total.append(0.0)
            total[step] += best[step]
    return total


def best_flank(
    table: Table, friends: list[Ship], outlook: list[Forecast], weights: Weights
) -> tuple[float, float]:
    own_x, own_y = centre_of(friends)
    their_x, their_y = centre_of([forecast.ship for forecast in outlook])
    ours = _broadside(friends)
    theirs = [firepower(forecast.ship, True).best[0] for forecast in outlook]
    risk = 0.0
    for ship in friends:
        risk += box_worth(table, ship) / len(friends)
    by_mu = weights.flank_detour * risk * (max([0.0, *ours]))
    outer = sorted(
        [(-length(f.best.x - their_x, f.best.y - their_y), n) for n, f in enumerate(outlook)]
    )
    best = (own_x, own_y)
    most = -1e18
    for _, place in outer[:_OUTERMOST]:
        end = outlook[place].best
        for distance in _RANGES:
            for course in range(12 if distance < len(ours) * STEP else 0):
                x = end.x + SIN[course] * distance
                y = end.y + COS[course] * distance
                if table.margin(x, y) < _FROM_THE_EDGE or not table.is_clear(x, y, end.x, end.y):
                    continue
                gain = 0.0
                harm = 0.0
                for number, enemy in enumerate(outlook):
                    step = int(length(enemy.best.x - x, enemy.best.y - y) / STEP)
                    if step < len(ours):
                        damage = min(ours[step], enemy.ship.boxes_left() * _OVERKILL)
                        gain = max(gain, damage * enemy.worth)
                    if step < len(theirs[number]):
                        harm += theirs[number][step] * risk
                worth = gain - harm * weights.flank_caution - by_mu * length(x - own_x, y - own_y)
                if worth > most and gain > 0.0:
                    best = (x, y)
                    most = worth
    return best
