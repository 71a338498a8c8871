"""The enemies that a ship's pilot weighs, and the fire that it would trade with each."""

from typing import Final

from firecon.captains.thrust.gunnery.firepower import (
    STEP,
    STERN,
    THROUGH_DUST,
    arc_index,
    firepower,
)
from firecon.captains.thrust.missions import importance
from firecon.captains.thrust.piloting.forecast import Forecast, Guess
from firecon.captains.thrust.weights import Weights
from firecon.thrust.model.ship import Ship
from firecon.thrust.model.table import Table
from firecon.thrust.model.terrain import Terrain
from firecon.thrust.space.arcs import length

_POINTS_A_DAMAGE: Final = 29.0  # what a typical warship costs, against its best broadside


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
        self.astern = 1.0  # the share of its fire that it may use aft (FT-ARC-2)
        self.terrain: list[Terrain] | None = None  # what may come between the two
        self.offer = 0.0  # the points that it could take from our ship, as that is now plotted
        self.cover = 0.0  # the most that it could take from a friend instead

    def is_at(self, guess: Guess) -> bool:
        here = self.x == guess.x and self.y == guess.y
        return here and self.sin == guess.sin and self.cos == guess.cos

    def clear(self, x: float, y: float) -> float:
        """The share of fire that the terrain lets through, to or from our ship here."""
        share = 1.0
        if self.terrain is not None:
            for terrain in self.terrain:
                if terrain.blocks(x, y, self.x, self.y):
                    return 0.0
                if terrain.dust and terrain.crosses(x, y, self.x, self.y):
                    share = THROUGH_DUST
        return share

    def threat(self, dx: float, dy: float, row: int) -> float:
        """In points, to a ship from which the guess lies at this offset."""
        if row >= len(self.theirs):
            return 0.0
        arc = arc_index(-dx * self.sin - dy * self.cos, dy * self.sin - dx * self.cos)
        return self.theirs[row + arc] * self.risk * (self.astern if arc == STERN else 1.0)

    def harm(self, threat: float) -> float:
        """An opponent fires at one ship, so only a better target than it has already adds harm."""
        extra = threat - self.cover
        return extra * self.chance if extra > 0.0 else 0.0


def _between(table: Table, ship: Ship, x: float, y: float) -> list[Terrain]:
    """The terrain that could lie between a point and the end of some move of this ship's."""
    move = ship.velocity + ship.thrust()
    distance = length(x - ship.x, y - ship.y)
    found: list[Terrain] = []
    for terrain in table.terrain:
        by_way_of = length(terrain.x - ship.x, terrain.y - ship.y)
        by_way_of += length(terrain.x - x, terrain.y - y)
        if (terrain.solid or terrain.dust) and by_way_of <= distance + 2 * (move + terrain.radius):
            found.append(terrain)
    return found


class Opponent:
    """One enemy, as it bears on the choice of one of our ships."""

    def __init__(
        self, table: Table, ship: Ship, forecast: Forecast, weights: Weights, risk: float
    ) -> None:
        enemy = forecast.ship
        power = firepower(ship)
        ours = power.tables[enemy.screen()]
        theirs = forecast.power.tables[ship.screen()]
        risk = risk if enemy.in_control() else 0.0
        self.forecast: Final = forecast
        by_guns = forecast.power.peak * _POINTS_A_DAMAGE / (enemy.boxes_left() + 2.0)
        by_guns *= importance(table, enemy)
        self.worth: Final[float] = forecast.worth + weights.by_guns * (by_guns - forecast.worth)
        self.span: Final[float] = max(len(ours), len(theirs)) // 6 * STEP
        self.sights: Final[list[Exchange]] = []
        certainty = forecast.certainty
        if certainty > 0.0:
            guns = firepower(enemy, True).tables[ship.screen()]
            power = firepower(ship, True)
            exact = power.tables[enemy.screen()]
            self.sights.append(Exchange(forecast.best, certainty, exact, guns, risk))
            if certainty < 1.0:
                self.sights.append(Exchange(forecast.second, 1.0 - certainty, ours, theirs, risk))
        else:
            # Guesses are often the same, and this is the innermost loop of a study.
            second = 1.0 - weights.likeliest - weights.coasting
            chances = [weights.likeliest, second, weights.coasting]
            guesses = [forecast.best, forecast.second, forecast.straight]
            for way, guess in enumerate(guesses):
                for sight in self.sights:
                    if sight.is_at(guess):
                        sight.chance += chances[way]
                        break
                else:
                    self.sights.append(Exchange(guess, chances[way], ours, theirs, risk))
        for sight in self.sights:
            sight.astern = 1.0 if table.options.aft_fire or enemy.base else 0.0
            if table.terrain:
                sight.terrain = _between(table, ship, sight.x, sight.y) or None
        # A turn after its best guess.
        best = forecast.best
        self.later_x: Final[float] = best.x + best.drift_x * best.velocity
        self.later_y: Final[float] = best.y + best.drift_y * best.velocity
        self.first: Final[Exchange] = self.sights[0]
        self.ours: Final[list[float]] = self.sights[0].ours
        self.ceiling: Final[list[float]] = power.ceiling[enemy.screen()]

    def most_from(self, distance: float) -> float:
        """The points that our ship could take from it at this range or more."""
        step = int(max(0.0, distance - 1e-6) / STEP)
        return self.ceiling[step] * self.worth if step < len(self.ceiling) else 0.0

    def expect(self, x: float, y: float) -> None:
        """Our ship is to end here."""
        for sight in self.sights:
            dx = sight.x - x
            dy = sight.y - y
            threat = sight.threat(dx, dy, int(length(dx, dy) / STEP) * 6)
            sight.offer = threat * sight.clear(x, y)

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
