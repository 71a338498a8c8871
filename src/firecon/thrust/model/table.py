"""The fixed facts of a battlefield, and the ordnance markers on it."""

from typing import Final

from firecon.core.refusal import Refusal
from firecon.thrust.design.rules import Options
from firecon.thrust.design.weapons import Warhead
from firecon.thrust.space.arcs import TOLERANCE, length

_ENDLESS: Final = 1e9


class Table:
    """x runs east and y north from the south-west corner. A floating table has no edges."""

    def __init__(self, width: float, height: float, turns: int, options: Options) -> None:
        self.width: Final = width
        self.height: Final = height
        self.turns: Final = turns
        self.options: Final = options
        self.floating: Final[bool] = options.floating_table

    def margin(self, x: float, y: float) -> float:
        """The distance to the nearest edge; negative off the table."""
        if self.floating:
            return _ENDLESS
        return min(min(x, self.width - x), min(y, self.height - y))

    def holds(self, x: float, y: float) -> bool:
        return self.margin(x, y) >= -TOLERANCE


class Marker:
    """A snapshot, changed only by way of `State.edit_marker`. They are numbered from 1."""

    def __init__(self, number: int, side: int, ship: int, rack: int, warhead: Warhead) -> None:
        self.number: Final = number
        self.side: Final = side
        self.ship: Final = ship
        self.rack: Final = rack
        self.warhead: Final = warhead
        self.x = 0.0
        self.y = 0.0
        self.strength = warhead.strength  # what defensive fire has left of it
        self.target = -1  # the ship that a salvo or a heavy missile is attacking
        self.aim = -1  # the system that a needle missile names
        self.course = 12  # a heavy missile's
        self.turns_left = warhead.turns

    def copy(self) -> "Marker":
        marker = Marker(self.number, self.side, self.ship, self.rack, self.warhead)
        marker.x = self.x
        marker.y = self.y
        marker.strength = self.strength
        marker.target = self.target
        marker.aim = self.aim
        marker.course = self.course
        marker.turns_left = self.turns_left
        return marker

    def range_to(self, x: float, y: float) -> float:
        return length(x - self.x, y - self.y)


def marker_numbered(markers: list[Marker], number: int) -> Marker:
    for marker in markers:
        if marker.number == number:
            return marker
    raise Refusal("", f"there is no marker M{number} on the table", "FT-PD-1")
