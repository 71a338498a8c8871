"""Staying on the table."""

from typing import Final

from firecon.thrust.model.ship import Ship
from firecon.thrust.model.table import Table
from firecon.thrust.space.arcs import COS, SIN, length, turned
from firecon.thrust.space.cinematic import travel, turn_limit
from firecon.thrust.space.moves import Arrival

_TURNS_AHEAD: Final = 6
_LEEWAY: Final = 0.15  # of a braking run, since a burn is along a clock point


def _braking_run(velocity: int, thrust: int, turns: int) -> float:
    braking = min(turns, velocity // thrust) if thrust > 0 else turns
    return float(braking * velocity - thrust * braking * (braking + 1) // 2)


def stops_in_time(
    table: Table, x: float, y: float, course: int, velocity: int, thrust: int, turns: int
) -> bool:
    """Whether braking straight ahead keeps a ship on the table for this many turns."""
    run = _braking_run(velocity, thrust, turns)
    return table.holds(x + SIN[course] * run, y + COS[course] * run)


def _turns_in_time(
    table: Table, x: float, y: float, course: int, velocity: int, ship: Ship, turn: int, turns: int
) -> bool:
    thrust = ship.thrust()
    for step in range(1, min(turns, _TURNS_AHEAD) + 1):
        velocity = max(0, velocity - (thrust - abs(turn)))
        dx, dy = travel(course, turn, velocity)
        x += dx
        y += dy
        course = turned(course, turn)
        if not table.holds(x, y):
            return False
        if stops_in_time(table, x, y, course, velocity, thrust, turns - step):
            return True
    return False


def edge_risk(
    table: Table, x: float, y: float, course: int, velocity: int, ship: Ship, turns: int
) -> float:
    """0 if a ship that ends its move like this can stay on; more the worse its plight."""
    if not table.holds(x, y):
        return 1000.0 - table.margin(x, y)
    thrust = ship.thrust()
    if stops_in_time(table, x, y, course, velocity, thrust, turns):
        return 0.0
    turn = min(3, turn_limit(thrust, ship.sheet.advanced))
    if turn > 0 and (
        _turns_in_time(table, x, y, course, velocity, ship, turn, turns)
        or _turns_in_time(table, x, y, course, velocity, ship, -turn, turns)
    ):
        return 0.0
    return 10.0 + min(500, velocity)


def overshoot(
    table: Table, x: float, y: float, dx: float, dy: float, thrust: int, swing: int, turns: int
) -> float:
    """How far off the table a vector ship that drifts by (dx, dy) would stop, or 0.

    `swing` is the thrust that it must first spend on turning its drive about.
    """
    speed = length(dx, dy)
    if turns == 0 or speed < 0.5:
        return 0.0
    first = max(0, int(speed + 0.5) - max(0, thrust - swing))
    run = (first + _braking_run(first, thrust, turns - 1)) * (1.0 + _LEEWAY) / speed
    return max(0.0, -table.margin(x + dx * run, y + dy * run))


def arrival_risk(table: Table, end: Arrival, ship: Ship, turns: int) -> float:
    """The same under either movement system. A vector ship spends a point to turn and brake."""
    if not ship.vector or not table.holds(end.x, end.y):
        return edge_risk(table, end.x, end.y, end.course, end.velocity, ship, turns)
    run = _braking_run(end.velocity, max(0, ship.thrust() - int(not ship.sheet.advanced)), turns)
    overshoot = -table.margin(end.x + end.drift_x * run, end.y + end.drift_y * run)
    return 10.0 + min(500.0, overshoot) if overshoot > 0.0 else 0.0
