"""The fixed facts of a battlefield, and the ordnance markers on it."""

from typing import Final

from firecon.thrust.arcs import TOLERANCE
from firecon.thrust.rules import Options
from firecon.thrust.weapons import Warhead


class Table:
    """x runs east and y north from the south-west corner."""

    def __init__(self, width: float, height: float, turns: int, options: Options) -> None:
        self.width: Final = width
        self.height: Final = height
        self.turns: Final = turns
        self.options: Final = options

    def margin(self, x: float, y: float) -> float:
        """The distance to the nearest edge; negative off the table."""
        return min(min(x, self.width - x), min(y, self.height - y))

    def holds(self, x: float, y: float) -> bool:
        return self.margin(x, y) >= -TOLERANCE


class Marker:
    """Immutable. Markers are numbered from 1 through the whole game."""

    def __init__(
        self, number: int, side: int, ship: int, rack: int, warhead: Warhead, x: float, y: float
    ) -> None:
        self.number: Final = number
        self.side: Final = side
        self.ship: Final = ship
        self.rack: Final = rack
        self.warhead: Final = warhead
        self.x: Final = x
        self.y: Final = y

    def moved_to(self, x: float, y: float) -> "Marker":
        return Marker(self.number, self.side, self.ship, self.rack, self.warhead, x, y)
