"""Where ships start (FT-SET-1)."""

from typing import Final

from firecon.thrust.model.table import Table, Zone
from firecon.thrust.space.arcs import COS, SIN

SPACING: Final = 4.0
FTL_SPACING: Final = 14.0  # so that two ships seldom scatter too close (FT-FTL-2)
STARTING_VELOCITY: Final = 6
_DEPTH: Final = 4.0  # from the edge, within the 6 mu allowed
_ZONE_DEPTH: Final = 8.0

# The course that faces in from each edge.
INWARD: Final = {"south": 12, "west": 3, "north": 6, "east": 9}
_OPPOSITE: Final = {"south": "north", "north": "south", "west": "east", "east": "west"}


def edges(table: Table, first: str | None, second: str | None) -> list[str]:
    """Each side's edge: opposite the other's, and the long ones if neither says."""
    if first is None:
        long_edge = "south" if table.width >= table.height else "west"
        first = long_edge if second is None else _OPPOSITE[second]
    return [first, second or _OPPOSITE[first]]


def abreast(x: float, y: float, course: int, offset: float) -> tuple[float, float]:
    """The point this far to starboard."""
    return x + COS[course] * offset, y - SIN[course] * offset


def _line(
    x: float, y: float, course: int, span: float, masses: list[int]
) -> list[tuple[float, float]]:
    """Abreast, with the heaviest at the centre."""
    count = len(masses)
    spacing = min(SPACING, span / (count + 1))
    line: list[int] = []
    for rank, (_, index) in enumerate(sorted((-mass, i) for i, mass in enumerate(masses))):
        line.insert(len(line) if rank % 2 else 0, index)
    return [
        abreast(x, y, course, (line.index(index) - (count - 1) / 2) * spacing)
        for index in range(count)
    ]


def along_edge(table: Table, edge: str, masses: list[int]) -> list[tuple[float, float]]:
    """A line on the middle of the edge, the same from every edge."""
    course = INWARD[edge]
    span = table.width if course % 6 == 0 else table.height
    across = table.height if course % 6 == 0 else table.width
    back = across / 2 - min(_DEPTH, across / 4)
    x = table.width / 2 - SIN[course] * back
    y = table.height / 2 - COS[course] * back
    return _line(x, y, course, span, masses)


def across_zone(zone: Zone, edge: str, masses: list[int]) -> list[tuple[float, float]]:
    """A line through the middle of the zone, parallel to the edge."""
    course = INWARD[edge]
    span = zone.east - zone.west if course % 6 == 0 else zone.north - zone.south
    return _line((zone.west + zone.east) / 2, (zone.south + zone.north) / 2, course, span, masses)


def strip_along(table: Table, edge: str) -> list[float]:
    """Two opposite corners of the usual deployment zone (FT-SET-2)."""
    width, height = table.width, table.height
    if edge in ("west", "east"):
        depth = min(_ZONE_DEPTH, width / 4)
        return [0.0, 0.0, depth, height] if edge == "west" else [width - depth, 0.0, width, height]
    depth = min(_ZONE_DEPTH, height / 4)
    return [0.0, 0.0, width, depth] if edge == "south" else [0.0, height - depth, width, height]
