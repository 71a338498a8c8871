"""The fixed facts of a battlefield, and the ordnance markers on it."""

from typing import Final

from mypy_extensions import mypyc_attr

from firecon.core.goals import NO_DEFENDER, Goal
from firecon.core.refusal import Refusal
from firecon.thrust.design.rules import Options
from firecon.thrust.design.sheet import System
from firecon.thrust.design.weapons import Warhead
from firecon.thrust.model.mines import Mine
from firecon.thrust.model.terrain import Terrain
from firecon.thrust.space.arcs import TOLERANCE, length, within

_ENDLESS: Final = 1e9
_NOTHING: Final[list[int]] = []


class Zone:
    """Where a side may deploy these ships, and at what velocities (FT-SET-2)."""

    def __init__(
        self, corners: list[float], slowest: int, fastest: int, ships: list[int] | None = None
    ) -> None:
        self.west: Final[float] = min(corners[0], corners[2])
        self.south: Final[float] = min(corners[1], corners[3])
        self.east: Final[float] = max(corners[0], corners[2])
        self.north: Final[float] = max(corners[1], corners[3])
        self.slowest: Final = slowest
        self.fastest: Final = fastest
        self.ships: Final[list[int]] = ships or []

    def holds(self, x: float, y: float) -> bool:
        across = self.west - TOLERANCE <= x <= self.east + TOLERANCE
        return across and self.south - TOLERANCE <= y <= self.north + TOLERANCE


class Table:
    """x runs east and y north from the south-west corner. A floating table has no edges.

    The set-up fills in the terrain, zones and goals. Nobody changes a table that is in play.
    """

    def __init__(self, width: float, height: float, turns: int, options: Options) -> None:
        self.width: Final = width
        self.height: Final = height
        self.turns: Final = turns
        self.options: Final = options
        self.floating: Final[bool] = options.floating_table
        self.terrain: list[Terrain] = []
        self.mines: list[Mine] = []  # laid before the battle
        self.big_guns = False  # a ship has a nova cannon or a wave gun
        self.zones: list[Zone | None] = [None, None]  # by side
        self.safe_edges = ["", ""]
        self.goals: list[Goal] = []
        self.defender = NO_DEFENDER  # the side that wins by default
        self.fights_again = [False, False]  # by side: its survivors have a battle to come
        self.sequence: object = None  # the referee keeps the battle's phases here

    def drifted(self) -> "Table":
        """The table once its terrain has made a turn's move (FT-AST-1)."""
        if not any(terrain.velocity > 0.0 for terrain in self.terrain):
            return self
        table = Table(self.width, self.height, self.turns, self.options)
        table.terrain = [terrain.drifted() for terrain in self.terrain]
        table.mines = self.mines
        table.big_guns = self.big_guns
        table.zones = self.zones
        table.safe_edges = self.safe_edges
        table.goals = self.goals
        table.defender = self.defender
        table.fights_again = self.fights_again
        table.sequence = self.sequence
        return table

    def blocker(self, x: float, y: float, to_x: float, to_y: float) -> Terrain | None:
        """A body that lies across a line (FT-AST-1)."""
        for terrain in self.terrain:
            if terrain.blocks(x, y, to_x, to_y):
                return terrain
        return None

    def is_clear(self, x: float, y: float, to_x: float, to_y: float) -> bool:
        return not self.terrain or self.blocker(x, y, to_x, to_y) is None

    def is_dusty(self, x: float, y: float, to_x: float, to_y: float) -> bool:
        """Whether a line starts in a dust cloud, ends in one or crosses one (FT-TER-1)."""
        return any(terrain.dust and terrain.crosses(x, y, to_x, to_y) for terrain in self.terrain)

    def body_at(self, x: float, y: float) -> Terrain | None:
        for terrain in self.terrain:
            if terrain.solid and terrain.covers(x, y):
                return terrain
        return None

    def past(self, edge: str, x: float, y: float) -> float:
        """How far beyond an edge a point is; negative on this side of it."""
        if edge in ("west", "east"):
            return -x if edge == "west" else x - self.width
        return -y if edge == "south" else y - self.height

    def is_safe(self, side: int, x: float, y: float) -> bool:
        """Whether a point is off the table by the side's safe edge (FT-GOAL-2)."""
        edge = self.safe_edges[side]
        return len(edge) > 0 and not self.floating and self.past(edge, x, y) > TOLERANCE

    def margin(self, x: float, y: float) -> float:
        """The distance to the nearest edge; negative off the table."""
        if self.floating:
            return _ENDLESS
        return min(min(x, self.width - x), min(y, self.height - y))

    def holds(self, x: float, y: float) -> bool:
        return self.margin(x, y) >= -TOLERANCE


@mypyc_attr(free_list_len=1)
class Marker:
    """A snapshot, changed only by way of `State.edit_marker`. They are numbered from 1."""

    def __init__(
        self, number: int, side: int, ship: int, rack: int, warhead: Warhead, group: int = -1
    ) -> None:
        self.number: Final = number
        self.side: Final = side
        self.ship: Final = ship
        self.rack: Final = rack
        self.warhead: Final = warhead
        self.group: Final = group  # that launched it, if any; `rack` is then among its arms
        self.x = 0.0
        self.y = 0.0
        self.strength = warhead.strength  # what defensive fire has left of it
        self.target = -1  # the ship that a salvo or a heavy missile is attacking
        self.aim = -1  # the system that a needle missile names
        self.course = 12  # a missile's; for rockets, their bearing from their target's bow
        self.turns_left = warhead.turns
        self.from_x = 0.0  # where it last moved from; only Continuum asks
        self.from_y = 0.0
        self.fused = False  # to burst where it is (CON-AMT-1)
        self.coasting = False  # between its two stages (CON-MIS-3)
        self.passed_by = _NOTHING  # the groups that have flown through flak (CON-WPN-8)

    def copy(self) -> "Marker":
        marker = Marker(self.number, self.side, self.ship, self.rack, self.warhead, self.group)
        marker.x = self.x
        marker.y = self.y
        marker.strength = self.strength
        marker.target = self.target
        marker.aim = self.aim
        marker.course = self.course
        marker.turns_left = self.turns_left
        marker.from_x = self.from_x
        marker.from_y = self.from_y
        marker.fused = self.fused
        marker.coasting = self.coasting
        marker.passed_by = self.passed_by
        return marker

    def range_to(self, x: float, y: float) -> float:
        return length(x - self.x, y - self.y)

    def sees(self, table: Table, x: float, y: float, radius: float) -> bool:
        """Whether a point is this near, with no body in between (FT-AST-1)."""
        return within(self.range_to(x, y), radius) and table.is_clear(self.x, self.y, x, y)


def warhead_of(system: System) -> Warhead | None:
    """The warhead of the markers that a system places, if it places any."""
    return system.warhead if system.flak is None else system.flak.warhead


def marker_place(markers: list[Marker], number: int) -> int:
    for place, marker in enumerate(markers):
        if marker.number == number:
            return place
    raise Refusal("", f"there is no marker M{number} on the table", "FT-PD-1")


def marker_numbered(markers: list[Marker], number: int) -> Marker:
    return markers[marker_place(markers, number)]
