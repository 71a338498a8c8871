"""Courses, ranges and fire arcs (FT-GEN, FT-ARC)."""

import math
from typing import Final

from mypy_extensions import i64

TOLERANCE: Final = 1e-9  # FT-GEN-2
ROOT_3: Final = 1.7320508075688772
_H: Final = 0.8660254037844386

# By course, 0 to 12 (FT-GEN-3). Literals, since libm's sine differs between platforms.
SIN: Final[list[float]] = [0.0, 0.5, _H, 1.0, _H, 0.5, 0.0, -0.5, -_H, -1.0, -_H, -0.5, 0.0]
COS: Final[list[float]] = [1.0, _H, 0.5, 0.0, -0.5, -_H, -1.0, -_H, -0.5, 0.0, 0.5, _H, 1.0]


class Direction:
    """A course's sine and cosine, which compiled code reads faster here than from two lists."""

    def __init__(self, course: int) -> None:
        self.sin: Final[float] = SIN[course]
        self.cos: Final[float] = COS[course]


DIRECTIONS: Final = [Direction(course) for course in range(13)]

# A set of arcs is a bit for each, clockwise from the bow.
ARC_NAMES: Final = ["F", "FS", "AS", "A", "AP", "FP"]
F: Final = 1
FS: Final = 2
AS: Final = 4
A: Final = 8
AP: Final = 16
FP: Final = 32
ALL_ARCS: Final = 63
_COUNTS: Final[list[int]] = [arcs.bit_count() for arcs in range(64)]


def turned(course: int, points: int) -> int:
    """The course after turning to starboard, or to port for negative points."""
    hour: i64 = course + points - 1
    return hour % 12 + 1


def length(dx: float, dy: float) -> float:
    return math.sqrt(dx * dx + dy * dy)


def within(distance: float, limit: float) -> bool:
    return distance <= limit + TOLERANCE


def band(distance: float, width: float) -> int:
    """The range band, from 0. A limit belongs to the nearer band (FT-GEN-2)."""
    if distance <= width + TOLERANCE:
        return 0
    return math.ceil((distance - TOLERANCE) / width) - 1


def range_text(distance: float) -> str:
    """Rounded up: 12.01 is not in the band that ends at 12, and must not read as if it were."""
    return f"{math.ceil((distance - TOLERANCE) * 10) / 10:.10g} mu"


def arcs_toward(course: int, dx: float, dy: float) -> int:
    """The arc that holds an offset: two on a boundary, all six at range 0 (FT-ARC-1)."""
    bow = DIRECTIONS[course]
    ahead = dx * bow.sin + dy * bow.cos
    right = dx * bow.cos - dy * bow.sin
    depth = abs(ahead)
    if depth <= TOLERANCE:
        if abs(right) <= TOLERANCE:
            return ALL_ARCS
        return FS | AS if right > 0.0 else FP | AP
    if ahead > 0.0:
        end = F
        flank = FS if right > 0.0 else FP
    else:
        end = A
        flank = AS if right > 0.0 else AP
    inside = (depth - ROOT_3 * abs(right)) * 0.5
    if inside > TOLERANCE:
        return end
    return flank if inside < -TOLERANCE else end | flank


def mirrored(arcs: int) -> int:
    """Port for starboard, as on a rolled ship (FT-MOVE-6)."""
    return (
        arcs & (F | A) | (arcs & FS) << 4 | (arcs & FP) >> 4 | (arcs & AS) << 2 | (arcs & AP) >> 2
    )


def first_arc(arcs: int) -> int:
    """The first of some arcs, clockwise from the bow."""
    return arcs & -arcs


def arc_count(arcs: int) -> int:
    return _COUNTS[arcs & ALL_ARCS]


def _run_starts(arcs: int) -> list[int]:
    return [index for index in range(6) if arcs >> index & 1 and not arcs >> (index - 1) % 6 & 1]


def adjacent(arcs: int) -> bool:
    return len(_run_starts(arcs)) <= 1


def arc_names(arcs: int) -> list[str]:
    """Clockwise from the first of the run, as players write them: FP, F, FS."""
    starts = _run_starts(arcs)
    start = starts[0] if starts else 0
    indices = [(start + step) % 6 for step in range(6)]
    return [ARC_NAMES[index] for index in indices if arcs >> index & 1]


def arcs_named(names: list[str]) -> int:
    return sum(1 << ARC_NAMES.index(name) for name in set(names))


def course_toward(dx: float, dy: float) -> int:
    """The clock point nearest to a direction."""
    best = 12
    most = dy
    for course in range(1, 12):
        along = dx * SIN[course] + dy * COS[course]
        if along > most:
            best = course
            most = along
    return best
