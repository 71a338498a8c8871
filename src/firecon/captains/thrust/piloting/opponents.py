"""The enemies that a ship's pilot weighs, and the fire that it would trade with each."""

from typing import Final

from firecon.captains.thrust.gunnery.firepower import STEP, Firepower, arc_index, box_worth
from firecon.captains.thrust.piloting.forecast import Forecast, Guess
from firecon.captains.thrust.weights import Weights
from firecon.thrust.model.ship import Ship
from firecon.thrust.space.arcs import length


class Exchange:
    """One guess at an opponent's place, and the fire that our ship would trade with it there."""

    def __init__(
        self, guess: Guess, chance: float, ours: list[float], theirs: list[float], risk: float
    ) -> None:
        self.x: Final[float] = guess.x
        self.y: Final[float] = guess.y
        self.sin: Final[float] = guess.sin
        self.cos: Final[float] = guess.cos
        self.chance = chance
        self.ours: Final = ours
        self.theirs: Final = theirs
        self.risk: Final = risk  # points for each point of damage taken
        self.offer = 0.0  # the points that it could take from our ship, as that is now plotted
        self.cover = 0.0  # the most that it could take from a friend instead

    def is_at(self, guess: Guess) -> bool:
        here = self.x == guess.x and self.y == guess.y
        return here and self.sin == guess.sin and self.cos == guess.cos

    def threat(self, dx: float, dy: float, row: int) -> float:
        """In points, to a ship from which the guess lies at this offset."""
        if row >= len(self.theirs):
            return 0.0
        arc = arc_index(-dx * self.sin - dy * self.cos, dy * self.sin - dx * self.cos)
        return self.theirs[row + arc] * self.risk

    def harm(self, dx: float, dy: float, row: int) -> float:
        """An opponent fires at one ship, so only a better target than it has already adds harm."""
        extra = self.threat(dx, dy, row) - self.cover
        return extra * self.chance if extra > 0.0 else 0.0


class Opponent:
    """One enemy, as it bears on the choice of one of our ships."""

    def __init__(
        self, ship: Ship, power: Firepower, forecast: Forecast, weights: Weights, fear: float
    ) -> None:
        enemy = forecast.ship
        ours = power.tables[enemy.screen()]
        theirs = forecast.power.tables[ship.screen()]
        risk = box_worth(ship) * weights.caution * fear if enemy.in_control() else 0.0
        second = 1.0 - weights.likeliest - weights.coasting
        self.forecast: Final = forecast
        self.span: Final[float] = max(len(ours), len(theirs)) // 6 * STEP
        # Guesses are often the same, and this is the innermost loop of a study.
        chances = [weights.likeliest, second, weights.coasting]
        guesses = [forecast.best, forecast.second, forecast.straight]
        self.sights: Final[list[Exchange]] = []
        for way, guess in enumerate(guesses):
            for sight in self.sights:
                if sight.is_at(guess):
                    sight.chance += chances[way]
                    break
            else:
                self.sights.append(Exchange(guess, chances[way], ours, theirs, risk))

    def expect(self, x: float, y: float) -> None:
        """Our ship is to end here."""
        for sight in self.sights:
            dx = sight.x - x
            dy = sight.y - y
            sight.offer = sight.threat(dx, dy, int(length(dx, dy) / STEP) * 6)

    def confer(self, others: list["Opponent"]) -> None:
        """Take account of how the same enemy bears on our other ships."""
        for other in others:
            if other is not self:
                for way, sight in enumerate(self.sights):
                    sight.cover = max(sight.cover, other.sights[way].offer)

    def in_reach(self, ship: Ship) -> bool:
        """Whether any move of ours could bring either ship under the other's guns."""
        span = self.span + ship.velocity + ship.thrust()
        return any(length(sight.x - ship.x, sight.y - ship.y) <= span for sight in self.sights)


def nearest_few(x: float, y: float, outlook: list[Forecast], count: int) -> list[Forecast]:
    few: list[Forecast] = []
    distances: list[float] = []
    for forecast in outlook:
        distance = length(forecast.best.x - x, forecast.best.y - y)
        place = len(few)
        while place > 0 and distance < distances[place - 1]:
            place -= 1
        if place < count:
            few.insert(place, forecast)
            distances.insert(place, distance)
            if len(few) > count:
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
