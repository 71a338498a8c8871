"""Finding the nearest of a fleet's places, for one ship after another."""

import math
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

from firecon.thrust.model.ship import Ship

_FAR: Final = 1e150


@final
@mypyc_attr(acyclic=True)
class Places:
    """Numbered points, of which a search finds the nearest `few`. Equals keep their order."""

    def __init__(self, count: i64, few: i64) -> None:
        few = min(few, count)
        self.points: Final = vec[float]([0.0] * (count * 2))
        self.found: Final = vec[i64]([0] * few)  # by the last search, nearest first
        self.distances: Final = vec[float]([0.0] * few)

    def put(self, number: i64, x: float, y: float) -> None:
        self.points[number * 2] = x
        self.points[number * 2 + 1] = y

    def search(self, x: float, y: float) -> i64:
        """Fill `found`, and return the number of the nearest point. There must be one."""
        points = self.points
        found = self.found
        distances = self.distances
        count = len(points) // 2
        last = len(found) - 1
        for place in range(last + 1):
            distances[place] = _FAR
        beyond = _FAR * _FAR  # the square of a distance that is surely too far
        number = found[0]  # ships in turn are mostly neighbours, so this rules out the most
        for _ in range(count):
            dx = points[number * 2] - x
            dy = points[number * 2 + 1] - y
            if dx * dx + dy * dy < beyond:
                distance = math.sqrt(dx * dx + dy * dy)
                place = last
                while place >= 0 and (
                    distance < distances[place]
                    or (distance == distances[place] and number < found[place])
                ):
                    if place < last:
                        distances[place + 1] = distances[place]
                        found[place + 1] = found[place]
                    distances[place] = distance
                    found[place] = number
                    place -= 1
                beyond = distances[last] * distances[last] * 1.001 + 0.001
            number = number + 1 if number + 1 < count else 0
        return found[0]


def places_of(ships: list[Ship]) -> Places:
    places = Places(len(ships), 1)
    for number, ship in enumerate(ships):
        places.put(number, ship.x, ship.y)
    return places
