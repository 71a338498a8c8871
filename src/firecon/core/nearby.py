"""Finding the units near a place without measuring to every unit: a k-d tree."""

import heapq
import itertools
import math
from collections.abc import Callable, Hashable, Iterable, Iterator
from typing import Generic, Protocol, TypeVar

T = TypeVar("T")
Place = tuple[float, ...]

_LEAF = 4
_SLACK = 1e-6  # more than the rules' tolerance, since they have the last word on a range


class _Box(Generic[T]):
    def __init__(self, placed: list[tuple[Place, T]]) -> None:
        axes = list(zip(*(place for place, _ in placed), strict=True))
        self.low, self.high = [*map(min, axes)], [*map(max, axes)]
        self.things = [placed[0][1]] if len(placed) == 1 else []
        self.parts: list[_Box[T]] = []
        if len(placed) > _LEAF:
            widest = max(range(len(axes)), key=lambda axis: self.high[axis] - self.low[axis])
            placed = sorted(placed, key=lambda each: each[0][widest])
            self.parts = [_Box(placed[: len(placed) // 2]), _Box(placed[len(placed) // 2 :])]
        elif len(placed) > 1:
            self.parts = [_Box([each]) for each in placed]

    def gaps(self, place: Place) -> list[float]:
        sides = zip(self.low, place, self.high, strict=True)
        return [max(low - at, 0, at - high) for low, at, high in sides]


class Nearby(Generic[T]):
    """Things by their places. `length` turns the gaps along each axis into a distance."""

    def __init__(self, placed: Iterable[tuple[Place, T]], length: Callable[..., float]) -> None:
        things = list(placed)
        self._roots = [_Box(things)] if things else []
        self._length = length

    def within(self, place: Place, reach: float = math.inf) -> Iterator[T]:
        """The things in reach, nearest first. Each is found only when it is asked for."""
        heap: list[tuple[float, int, _Box[T]]] = []
        newest_first = itertools.count(0, -1)
        boxes = self._roots
        while True:
            for box in reversed(boxes):
                distance = self._length(*box.gaps(place))
                if distance <= reach + _SLACK:
                    heapq.heappush(heap, (distance, next(newest_first), box))
            if not heap:
                return
            box = heapq.heappop(heap)[2]
            yield from box.things
            boxes = box.parts


class _OnTable(Protocol):
    x: float
    y: float


class _InHex(Protocol):
    q: int
    r: int


P = TypeVar("P", bound=_OnTable)
H = TypeVar("H", bound=_InHex)


def on_table(things: Iterable[P]) -> Nearby[P]:
    return Nearby((((thing.x, thing.y), thing) for thing in things), math.hypot)


def cube(unit: _InHex) -> Place:
    """A hex on three axes, so that a range in hexes is the largest gap on any of them."""
    return unit.q, unit.r, unit.q + unit.r


def stacks(units: Iterable[H], sort: Callable[[H], Hashable]) -> list[list[H]]:
    """Units that share a hex and are of one sort."""
    found: dict[Hashable, list[H]] = {}
    for unit in units:
        found.setdefault((unit.q, unit.r, sort(unit)), []).append(unit)
    return list(found.values())


def on_map(stacked: Iterable[list[H]]) -> Nearby[list[H]]:
    return Nearby(((cube(stack[0]), stack) for stack in stacked), max)
