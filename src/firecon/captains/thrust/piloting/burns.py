"""The burns worth weighing under vector movement, and the facings that each leaves open."""

from typing import Final, final

from firecon.thrust.model.ship import Ship
from firecon.thrust.space.arcs import turned
from firecon.thrust.space.cinematic import STRAIGHT_ON, Move
from firecon.thrust.space.vector import MAIN_DRIVE, PUSH, ROTATE, Burn, VectorMove

_MOST_LENGTHS: Final = 8  # a mighty drive is tried in coarser steps
_THRUSTERS: Final = [3, 6, 9]

# How a boost is made.
_DRIVE: Final = 0  # rotating first, unless it is dead ahead
_ADVANCED: Final = 1
_PUSH: Final = 2


def _rotate(burns: list[Burn], start: int, end: int) -> None:
    points = (end - start + 5) % 12 - 5
    if points:
        burns.append(Burn(ROTATE, points))


@final
class Boost:
    """One change to a ship's drift, `along` so many points clockwise from its bow."""

    def __init__(self, way: int, along: int, distance: int, any_facing: bool) -> None:
        self.way: Final = way
        self.along: Final = along
        self.distance: Final = distance
        self.length: Final = float(distance)
        self.any_facing: Final = any_facing  # it leaves the thrust for a last rotation
        self.swing: Final[int] = along if way == _DRIVE else 0  # its facing without one
        self.main_drive: Final[bool] = way != _PUSH and distance > 0

    def order(self, ship: Ship, facing: int) -> Move:
        swung = turned(ship.course, self.swing)
        burns: list[Burn] = []
        _rotate(burns, ship.course, swung)
        if self.main_drive:
            course = turned(ship.course, self.along) if self.way == _ADVANCED else 0
            burns.append(Burn(MAIN_DRIVE, course, self.distance))
        elif self.distance > 0:
            burns.append(Burn(PUSH, self.along, self.distance))
        _rotate(burns, swung, facing)
        return VectorMove(burns) if burns else STRAIGHT_ON


def _list_boosts(thrust: int, advanced: bool, first_book: bool) -> list[Boost]:
    """Every boost that this thrust allows (FT-VEC-3 to FT-VEC-5)."""
    thrusters = thrust // 2 if first_book else thrust
    found = [Boost(_DRIVE, 0, 0, thrusters > 0)]
    for distance in range(1, (thrusters if first_book else min(1, thrust)) + 1):
        for side in _THRUSTERS:
            found.append(Boost(_PUSH, side, distance, distance < thrusters))
    stride = thrust // _MOST_LENGTHS + 1
    for distance in range(1, thrust + 1):
        if distance % stride and distance < thrust - 2:
            continue
        rotations = min(1, thrusters) if first_book else thrust - distance
        found.append(Boost(_DRIVE, 0, distance, rotations > 0))
        for along in range(1, 12):
            if advanced:
                found.append(Boost(_ADVANCED, along, distance, rotations > 0))
            elif rotations > 0:
                found.append(Boost(_DRIVE, along, distance, rotations > 1))
    return found


_known: Final[dict[int, list[Boost]]] = {}


def boosts(ship: Ship, first_book: bool) -> list[Boost]:
    """A ship's boosts, with coasting first. The list is shared."""
    return boosts_within(ship.thrust(), ship.sheet.advanced, first_book)


def boosts_within(thrust: int, advanced: bool, first_book: bool) -> list[Boost]:
    key = thrust * 4 + int(first_book) * 2 + int(advanced)
    found = _known.get(key)
    if found is None:
        found = _known[key] = _list_boosts(thrust, advanced, first_book)
    return found
