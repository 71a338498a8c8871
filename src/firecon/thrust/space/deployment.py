"""Where ships start (FT-SET-1)."""

from typing import Final

from firecon.thrust.model.table import Table
from firecon.thrust.space.arcs import COS, SIN

SPACING: Final = 4.0
STARTING_VELOCITY: Final = 6
_DEPTH: Final = 4.0  # from the edge, within the 6 mu allowed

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


def along_edge(table: Table, edge: str, masses: list[int]) -> list[tuple[float, float]]:
    """A line on the middle of the edge, heaviest at its centre, the same from every edge."""
    course = INWARD[edge]
    span = table.width if course % 6 == 0 else table.height
    across = table.height if course % 6 == 0 else table.width
    back = across / 2 - min(_DEPTH, across / 4)
    x = table.width / 2 - SIN[course] * back
    y = table.height / 2 - COS[course] * back
    count = len(masses)
    spacing = min(SPACING, span / (count + 1))
    line: list[int] = []
    for rank, (_, index) in enumerate(sorted((-mass, i) for i, mass in enumerate(masses))):
        line.insert(len(line) if rank % 2 else 0, index)
    return [
        abreast(x, y, course, (line.index(index) - (count - 1) / 2) * spacing)
        for index in range(count)
    ]
