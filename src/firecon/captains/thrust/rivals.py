"""The enemies that a ship's pilot weighs, and the fire that it would trade with each."""

from typing import Final

from firecon.captains.thrust.firepower import STEP, Firepower, arc_index, box_worth
from firecon.captains.thrust.forecast import Forecast, Guess
from firecon.thrust.arcs import length
from firecon.thrust.ship import Ship

_RIVALS: Final = 3  # the enemies that each ship weighs

# Weights, found by self-play among settings that still close with the enemy.
BEST: Final = 0.48  # the chance of each guess in a forecast
SECOND: Final = 0.32
STRAIGHT: Final = 0.2
OTHER_TARGETS: Final = 0.5  # only one target gets the whole broadside


class Temper:
    """How a fleet is to fight this turn."""

    def __init__(self, caution: float, stand_off: float = 0.0) -> None:
        self.caution: Final = caution  # the weight of damage taken, against damage done
        self.stand_off: Final = stand_off  # mu beyond each ship's best range


STEADY: Final = Temper(0.22)  # each rival may well shoot at someone else


class Rival:
    """One enemy, as it bears on the choice of one of our ships."""

    def __init__(
        self, ship: Ship, power: Firepower, forecast: Forecast, favour: float, caution: float
    ) -> None:
        enemy = forecast.ship
        self.forecast: Final = forecast
        self.ours: Final[list[float]] = power.tables[enemy.screen()]
        self.theirs: Final[list[float]] = forecast.power.tables[ship.screen()]
        self.gain: Final[float] = forecast.worth * favour
        self.risk: Final[float] = box_worth(ship) * caution if enemy.in_control() else 0.0

    def in_reach(self, ship: Ship) -> bool:
        """Whether any move of ours could bring either ship under the other's guns."""
        span = max(len(self.ours), len(self.theirs)) // 6 * STEP + ship.velocity + ship.thrust()
        forecast = self.forecast
        return (
            length(forecast.best.x - ship.x, forecast.best.y - ship.y) <= span
            or length(forecast.second.x - ship.x, forecast.second.y - ship.y) <= span
            or length(forecast.straight.x - ship.x, forecast.straight.y - ship.y) <= span
        )

    def exchange(
        self, guess: Guess, x: float, y: float, sin: float, cos: float
    ) -> tuple[float, float]:
        """The mean damage that we would do from here, and take."""
        dx = guess.x - x
        dy = guess.y - y
        row = int(length(dx, dy) / STEP) * 6
        dealt = 0.0
        taken = 0.0
        if row < len(self.ours):
            dealt = self.ours[row + arc_index(dx * sin + dy * cos, dx * cos - dy * sin)]
        if row < len(self.theirs):
            ahead = -dx * guess.sin - dy * guess.cos
            taken = self.theirs[row + arc_index(ahead, dy * guess.sin - dx * guess.cos)]
        return dealt, taken


def nearest_few(x: float, y: float, outlook: list[Forecast]) -> list[Forecast]:
    few: list[Forecast] = []
    distances: list[float] = []
    for forecast in outlook:
        distance = length(forecast.best.x - x, forecast.best.y - y)
        place = len(few)
        while place > 0 and distance < distances[place - 1]:
            place -= 1
        if place < _RIVALS:
            few.insert(place, forecast)
            distances.insert(place, distance)
            if len(few) > _RIVALS:
                few.pop()
                distances.pop()
    return few


def fleet_target(friends: list[Ship], outlook: list[Forecast]) -> Forecast:
    """The enemy that the whole fleet leans toward: near its centre, and cheap to hurt."""
    x = 0.0
    y = 0.0
    for ship in friends:
        x += ship.x / len(friends)
        y += ship.y / len(friends)
    best = outlook[0]
    most = 0.0
    for forecast in outlook:
        appeal = forecast.worth / (length(forecast.best.x - x, forecast.best.y - y) + 12.0)
        if appeal > most:
            best = forecast
            most = appeal
    return best
