"""The nearest place for a ship that would otherwise rest inside a body (FT-AST-2)."""

from math import sqrt
from typing import TypeAlias

from firecon.thrust.model.table import Table, Zone
from firecon.thrust.model.terrain import Terrain
from firecon.thrust.space.arcs import TOLERANCE, length

Point: TypeAlias = tuple[float, float]


def _where_rims_cross(one: Terrain, other: Terrain) -> list[Point]:
    apart = length(other.x - one.x, other.y - one.y)
    if apart <= TOLERANCE:
        return []
    along = (apart + (one.radius - other.radius) * (one.radius + other.radius) / apart) / 2
    dx = (other.x - one.x) / apart
    dy = (other.y - one.y) / apart
    x = one.x + dx * along
    y = one.y + dy * along
    return [(x - dy * aside, y + dx * aside) for aside in _chord(one, along)]


def _chord(body: Terrain, offset: float) -> list[float]:
    """Where a line this far from the centre meets the rim, measured from the chord's middle."""
    square = body.radius * body.radius - offset * offset
    return [sqrt(square), -sqrt(square)] if square >= 0.0 else []


def _where_edges_cross(body: Terrain, zone: Zone) -> list[Point]:
    points: list[Point] = []
    for x in (zone.west, zone.east):
        points += [(x, body.y + aside) for aside in _chord(body, x - body.x)]
    for y in (zone.south, zone.north):
        points += [(body.x + aside, y) for aside in _chord(body, y - body.y)]
    return points


def clear_spot(table: Table, x: float, y: float, zone: Zone | None = None) -> Point:
    """The nearest point of the table, or of a zone, that is in no body, if there is one."""
    if zone is None and not table.floating:
        zone = Zone([0.0, 0.0, table.width, table.height], 0, 0)
    if zone is not None:
        x = max(zone.west, min(zone.east, x))
        y = max(zone.south, min(zone.north, y))
    # Bodies may overlap, so each that covers the best point so far adds its rim to the search.
    met: list[Terrain] = []
    points: list[Point] = []
    best = x, y
    while (body := table.body_at(best[0], best[1])) is not None:
        fresh = [body.rim(x, y)]
        for other in met:
            fresh += _where_rims_cross(body, other)
        if zone is not None:
            fresh = [p for p in fresh + _where_edges_cross(body, zone) if zone.holds(p[0], p[1])]
        points = [p for p in points if not body.covers(p[0], p[1])]
        met.append(body)
        points += [p for p in fresh if not any(each.covers(p[0], p[1]) for each in met)]
        if not points:
            return x, y
        distances = [length(p[0] - x, p[1] - y) for p in points]
        best = points[distances.index(min(distances))]
    return best
