"""Finding a legal place for a marker or a fighter group."""

from typing import Final

from firecon.thrust.design.sheet import System
from firecon.thrust.model.groups import Group
from firecon.thrust.model.ship import Ship
from firecon.thrust.model.table import Table
from firecon.thrust.orders import Placement
from firecon.thrust.phases.launch import launch_arcs
from firecon.thrust.phases.second_stage import least_flight
from firecon.thrust.space.arcs import COS, SIN, arcs_toward, length, mirrored, turned
from firecon.thrust.view import ThrustView

_SHORTENINGS: Final = 6  # of a line that a body blocks
_NO_FRACTION: Final = 6755399441055744.0  # halfway from 2 ** 52 to 2 ** 53


def _nearest_whole(exact: float) -> float:
    """As `round`, for which compiled code would call Python. A float this large has no fraction."""
    return exact + _NO_FRACTION - _NO_FRACTION


def hundredths(mu: float) -> int:
    return int(_nearest_whole(mu * 100.0))


def rounded(mu: float) -> float:
    """To a hundredth."""
    return _nearest_whole(mu * 100.0) / 100.0


def is_buried(table: Table, ship: Ship) -> bool:
    """Whether an asteroid has drifted over a base, blocking its every line (FT-AST-1)."""
    return not table.is_clear(ship.x, ship.y, ship.x, ship.y)


def place_near(
    view: ThrustView, ship: Ship, rack: System, x: float, y: float, reach: float
) -> Placement:
    """The rack's nearest legal point to (x, y), to a hundredth of a mu."""
    arcs = ship.fit.arcs_of(rack)
    arcs = mirrored(arcs) if ship.rolled else arcs
    arcs &= launch_arcs(view.table, ship, view.plot)
    if arcs == 0:  # a heavy missile, or a rack that cannot bear
        return Placement(rack.index, ship.x, ship.y)
    dx = x - ship.x
    dy = y - ship.y
    if arcs_toward(ship.arc_course(), dx, dy) & arcs == 0:
        dx, dy = _onto_an_edge(ship.arc_course(), arcs, dx, dy)
    distance = length(dx, dy)
    if rack.two_stage and 0.0 < distance < least_flight(reach) + 0.02:
        stretch = (least_flight(reach) + 0.02) / distance
        dx *= stretch
        dy *= stretch
    reach -= 0.01  # room for the rounding
    if distance > reach:
        dx *= reach / distance
        dy *= reach / distance
    for _ in range(_SHORTENINGS):
        if view.table.is_clear(ship.x, ship.y, ship.x + dx, ship.y + dy):
            break
        dx *= 0.7
        dy *= 0.7
    else:
        dx = dy = 0.0
    tidy_x = rounded(ship.x + dx)
    tidy_y = rounded(ship.y + dy)
    bears = arcs_toward(ship.arc_course(), tidy_x - ship.x, tidy_y - ship.y) & arcs != 0
    if bears and view.table.is_clear(ship.x, ship.y, tidy_x, tidy_y):
        return Placement(rack.index, tidy_x, tidy_y)
    return Placement(rack.index, ship.x + dx, ship.y + dy)


def toward(table: Table, group: Group, x: float, y: float, reach: float) -> tuple[float, float]:
    """The nearest point to (x, y) within a group's reach, and on the table if the group is."""
    if not table.floating:
        x = max(0.0, min(table.width, x))
        y = max(0.0, min(table.height, y))
    share = min(1.0, (reach - 0.01) / max(0.01, group.range_to(x, y)))
    x = group.x + (x - group.x) * share
    y = group.y + (y - group.y) * share
    return rounded(x), rounded(y)


def _onto_an_edge(course: int, arcs: int, dx: float, dy: float) -> tuple[float, float]:
    best = 0.0
    line = course
    for arc in range(6):
        if arcs >> arc & 1:
            for side in range(-1, 2, 2):
                edge = turned(course, arc * 2 + side)
                along = dx * SIN[edge] + dy * COS[edge]
                if along > best:
                    best = along
                    line = edge
    return SIN[line] * best, COS[line] * best
