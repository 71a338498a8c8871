"""Finding the nearest of a fleet's places, for one ship after another."""

import math
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

from firecon.thrust.model.ship import Ship

_FAR: Final = 1e150
_RUN: Final = 16  # points that share a box


@final
@mypyc_attr(acyclic=True)
class Places:
    """Numbered points, of which a search finds the nearest `few`. Equals keep their order.

    Ships in turn are mostly neighbours, so a box around each run of them rules out most runs.
    """

    def __init__(self, count: i64, few: i64) -> None:
        few = min(few, count)
        self.points: Final = vec[float]([0.0] * (count * 2))
        # By whole run: the least x and y, then the least -x and -y.
        self.boxes: Final = vec[float]([_FAR] * (count // _RUN * 4))
        self.found: Final = vec[i64]([0] * few)  # by the last search, nearest first
        self.distances: Final = vec[float]([0.0] * few)

    def put(self, number: i64, x: float, y: float) -> None:
        self.points[number * 2] = x
        self.points[number * 2 + 1] = y
        boxes = self.boxes
        box = number // _RUN * 4
        if box < len(boxes):
            boxes[box] = min(boxes[box], x)
            boxes[box + 1] = min(boxes[box + 1], y)
            boxes[box + 2] = min(boxes[box + 2], -x)
            boxes[box + 3] = min(boxes[box + 3], -y)

    def search(self, x: float, y: float) -> i64:
        """Fill `found`, and return the number of the nearest point. There must be one."""
        points = self.points
        boxes = self.boxes
        found = self.found
        distances = self.distances
        count = len(points) // 2
        last = len(found) - 1
        for place in range(last + 1):
            distances[place] = _FAR
        beyond = _FAR * _FAR  # the square of a distance that is surely too far
        number = found[0]  # the last answer rules out the most
        left = count
        while left > 0:
            if number + _RUN <= count and number % _RUN == 0:
                box = number // _RUN * 4
                dx = max(0.0, max(boxes[box] - x, boxes[box + 2] + x))
                dy = max(0.0, max(boxes[box + 1] - y, boxes[box + 3] + y))
                if dx * dx + dy * dy >= beyond:
                    left -= _RUN
                    number = (number + _RUN) % count
                    continue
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
            left -= 1
            number += 1
            if number == count:
                number = 0
        return found[0]


def places_of(ships: list[Ship]) -> Places:
    places = Places(len(ships), 1)
    for number, ship in enumerate(ships):
        places.put(number, ship.x, ship.y)
    return places
