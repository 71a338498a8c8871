"""Staying on the table."""

from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from firecon.captains.thrust.piloting.headings import heading
from firecon.thrust.model.ship import Ship
from firecon.thrust.model.table import Table
from firecon.thrust.space.arcs import TOLERANCE, length
from firecon.thrust.space.cinematic import turn_limit
from firecon.thrust.space.moves import Arrival

_TURNS_AHEAD: Final = 6
_OPEN: Final = 1e9
_LEEWAY: Final = 0.15  # of a braking run, since a burn is along a clock point


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class Bounds:
    """Where a ship may go: the table, and all that lies beyond an edge that it may leave by."""

    def __init__(self, table: Table, way_out: str = "") -> None:
        self.table: Final = table
        self.west = 0.0
        self.south = 0.0
        self.east = table.width
        self.north = table.height
        if table.floating or way_out:
            self.west = -_OPEN if table.floating or way_out == "west" else self.west
            self.south = -_OPEN if table.floating or way_out == "south" else self.south
            self.east = _OPEN if table.floating or way_out == "east" else self.east
            self.north = _OPEN if table.floating or way_out == "north" else self.north

    def margin(self, x: float, y: float) -> float:
        return min(min(x - self.west, self.east - x), min(y - self.south, self.north - y))

    def holds(self, x: float, y: float) -> bool:
        return self.margin(x, y) >= -TOLERANCE


def braking_run(velocity: i64, thrust: i64, turns: i64) -> float:
    braking = min(turns, velocity // thrust) if thrust > 0 else turns
    return float(braking * velocity - thrust * braking * (braking + 1) // 2)


def stops_in_time(
    bounds: Bounds, x: float, y: float, course: i64, velocity: i64, thrust: i64, turns: i64
) -> bool:
    """Whether braking straight ahead keeps a ship on the table for this many turns."""
    run = braking_run(velocity, thrust, turns)
    way = heading(course, 0)
    return bounds.holds(x + way.sin * run, y + way.cos * run)


def is_far_from_edges(bounds: Bounds, ship: Ship, turns: i64) -> bool:
    """Whether every cinematic move surely `stops_in_time`."""
    thrust = ship.thrust()
    fastest = ship.velocity + thrust
    return bounds.margin(ship.x, ship.y) > fastest + braking_run(fastest, thrust, turns)


def _turns_in_time(
    bounds: Bounds,
    x: float,
    y: float,
    course: int,
    velocity: int,
    ship: Ship,
    turn: int,
    turns: int,
) -> bool:
    thrust = ship.thrust()
    spare = thrust - max(turn, -turn)
    for step in range(1, min(turns, _TURNS_AHEAD) + 1):
        velocity = max(0, velocity - spare)
        way = heading(course, turn)
        x += way.unit_x * velocity
        y += way.unit_y * velocity
        course = way.course
        if not bounds.holds(x, y):
            return False
        if stops_in_time(bounds, x, y, course, velocity, thrust, turns - step):
            return True
    return False


def edge_risk(
    bounds: Bounds, x: float, y: float, course: int, velocity: int, ship: Ship, turns: int
) -> float:
    """0 if a ship that ends its move like this can stay on the table, and otherwise more."""
    if not bounds.holds(x, y):
        return 1000.0 - bounds.margin(x, y)
    thrust = ship.thrust()
    if stops_in_time(bounds, x, y, course, velocity, thrust, turns):
        return 0.0
    turn = min(3, turn_limit(thrust, ship.sheet.advanced))
    if turn > 0 and (
        _turns_in_time(bounds, x, y, course, velocity, ship, turn, turns)
        or _turns_in_time(bounds, x, y, course, velocity, ship, -turn, turns)
    ):
        return 0.0
    return 10.0 + min(500, velocity)


def overshoot(
    bounds: Bounds, x: float, y: float, dx: float, dy: float, thrust: int, swing: int, turns: int
) -> float:
    """How far off the table a vector ship that drifts by (dx, dy) would stop, or 0.

    `swing` is the thrust that it must first spend on turning its drive about.
    """
    speed = length(dx, dy)
    if turns == 0 or speed < 0.5:
        return 0.0
    first = max(0, int(speed + 0.5) - max(0, thrust - swing))
    run = (first + braking_run(first, thrust, turns - 1)) * (1.0 + _LEEWAY) / speed
    return max(0.0, -bounds.margin(x + dx * run, y + dy * run))


def arrival_risk(table: Table, end: Arrival, ship: Ship, turns: int) -> float:
    """`edge_risk` for either movement system. A vector ship spends a point to turn about."""
    bounds = Bounds(table)
    if not ship.vector or not table.holds(end.x, end.y):
        return edge_risk(bounds, end.x, end.y, end.course, end.velocity, ship, turns)
    run = braking_run(end.velocity, max(0, ship.thrust() - int(not ship.sheet.advanced)), turns)
    overshoot = -table.margin(end.x + end.drift_x * run, end.y + end.drift_y * run)
    return 10.0 + min(500.0, overshoot) if overshoot > 0.0 else 0.0
