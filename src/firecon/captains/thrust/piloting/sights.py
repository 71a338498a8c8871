"""The places where a side's pilots expect an enemy, and the fire that they draw from each."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

from firecon.captains.thrust.gunnery.firepower import arc_index
from firecon.captains.thrust.piloting.forecast import Forecast, Guess
from firecon.captains.thrust.weights import Weights


@final
@mypyc_attr(acyclic=True)
class Sight:
    """One guess at an enemy's place, for one plot."""

    def __init__(self, guess: Guess, chance: float) -> None:
        self.x: Final[float] = guess.x
        self.y: Final[float] = guess.y
        self.sin: Final[float] = guess.sin
        self.cos: Final[float] = guess.cos
        self.chance = chance
        self.drawn = 0.0  # the most points that it could take from a ship that has plotted
        self.cover = 0.0  # or from any friend of the ship that is plotting

    def is_at(self, guess: Guess) -> bool:
        here = self.x == guess.x and self.y == guess.y
        return here and self.sin == guess.sin and self.cos == guess.cos

    def arc_to(self, dx: float, dy: float) -> i64:
        """The enemy's arc that holds a ship from which the guess lies at this offset."""
        return arc_index(-dx * self.sin - dy * self.cos, dy * self.sin - dx * self.cos)

    def harm(self, threat: float) -> float:
        """The harm that a threat adds. An enemy fires at one ship, so only the excess counts."""
        extra = threat - self.cover
        return (extra if extra > 0.0 else 0.0) * self.chance


def sights_of(forecast: Forecast, weights: Weights) -> vec[Sight]:
    """The likeliest is first. Guesses that are the same share one."""
    certainty = forecast.certainty
    if certainty >= 1.0:
        return vec[Sight]([Sight(forecast.best, certainty)])
    if certainty > 0.0:
        return vec[Sight](
            [Sight(forecast.best, certainty), Sight(forecast.second, 1.0 - certainty)]
        )
    first = second = Sight(forecast.best, weights.likeliest)
    chance = 1.0 - weights.likeliest - weights.coasting
    if first.is_at(forecast.second):
        first.chance += chance
    else:
        second = Sight(forecast.second, chance)
    if first.is_at(forecast.straight):
        first.chance += weights.coasting
    elif second.is_at(forecast.straight):
        second.chance += weights.coasting
    else:
        third = Sight(forecast.straight, weights.coasting)
        return vec[Sight]([first, third]) if second is first else vec[Sight]([first, second, third])
    return vec[Sight]([first]) if second is first else vec[Sight]([first, second])
