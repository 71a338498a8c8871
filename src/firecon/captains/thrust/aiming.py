"""Finding a legal place for a marker."""

from firecon.thrust.arcs import COS, SIN, arcs_toward, length, turned
from firecon.thrust.helm import STRAIGHT_ON
from firecon.thrust.orders import Placement
from firecon.thrust.sheet import System
from firecon.thrust.ship import Ship
from firecon.thrust.sighting import open_arcs
from firecon.thrust.view import ThrustView


def place_near(view: ThrustView, ship: Ship, rack: System, x: float, y: float) -> Placement:
    """The rack's nearest legal point to (x, y), to a hundredth of a mu."""
    assert rack.warhead is not None
    thrusting = view.plots.get(ship.index, STRAIGHT_ON).change != 0
    arcs = rack.arcs & open_arcs(view.table, thrusting)
    dx = x - ship.x
    dy = y - ship.y
    if arcs_toward(ship.course, dx, dy) & arcs == 0:
        dx, dy = _onto_an_edge(ship.course, arcs, dx, dy)
    distance = length(dx, dy)
    reach = rack.warhead.reach - 0.01  # room for the rounding
    if distance > reach:
        dx *= reach / distance
        dy *= reach / distance
    tidy_x = round((ship.x + dx) * 100) / 100
    tidy_y = round((ship.y + dy) * 100) / 100
    if arcs_toward(ship.course, tidy_x - ship.x, tidy_y - ship.y) & arcs:
        return Placement(rack.index, tidy_x, tidy_y)
    return Placement(rack.index, ship.x + dx, ship.y + dy)


def _onto_an_edge(course: int, arcs: int, dx: float, dy: float) -> tuple[float, float]:
    best = 0.0
    line = course
    for arc in range(6):
        if arcs >> arc & 1:
            for side in (-1, 1):
                edge = turned(course, arc * 2 + side)
                along = dx * SIN[edge] + dy * COS[edge]
                if along > best:
                    best = along
                    line = edge
    return SIN[line] * best, COS[line] * best
