"""The hex map, in axial coordinates: q is the column, and r runs down a slanted row (GAL-MAP)."""

from typing import Final, final

from mypy_extensions import i64

# Directions A to F, clockwise from up.
DIRECTIONS: Final = "ABCDEF"

EDGES: Final = ["north", "east", "south", "west"]

# A bearing or an arc has a bit for each sector, clockwise from the bow (GAL-MAP-2).
RF: Final = 1
R: Final = 2
RR: Final = 4
LR: Final = 8
L: Final = 16
LF: Final = 32
DEAD_AHEAD: Final = 64  # the row in front of the bow (GAL-FSD-2)
ARCS: Final = {
    "RF": RF,
    "R": R,
    "RR": RR,
    "LR": LR,
    "L": L,
    "LF": LF,
    "FA": LF | RF,
    "RA": LR | RR,
    "FX": L | LF | RF | R,
    "RX": L | LR | RR | R,
    "LS": LF | L | LR,
    "RS": RF | R | RR,
    "360": 63,
    "ahead": DEAD_AHEAD,
}

# How q and r change with a step in each direction, plus 1: a digit each, with A's on the right.
_Q_STEPS: Final[i64] = 0x001221
_R_STEPS: Final[i64] = 0x122100


def step_q(direction: i64) -> i64:
    """How q changes with one step in a direction."""
    return (_Q_STEPS >> 4 * direction & 3) - 1


def step_r(direction: i64) -> i64:
    return (_R_STEPS >> 4 * direction & 3) - 1


def axial(number: i64) -> tuple[int, int]:
    """q and r of the hex numbered CCRR."""
    column = number // 100
    return column, number % 100 - (column + 1) // 2


def row_of(q: i64, r: i64) -> i64:
    return r + (q + 1 >> 1)


def hex_number(q: i64, r: i64) -> i64:
    return q * 100 + row_of(q, r)


def hex_range(dq: i64, dr: i64) -> i64:
    """The length of an offset. It avoids `abs`, for which compiled code calls Python."""
    across = dq if dq > 0 else -dq
    down = dr if dr > 0 else -dr
    slant = dq + dr if dq + dr > 0 else -dq - dr
    return (across + down + slant) >> 1


def _split(dq: i64, dr: i64) -> tuple[i64, i64, i64]:
    """(k, a, b): the offset is a > 0 steps in direction k, then b >= 0 in direction k + 1."""
    ds = -dq - dr
    if ds > 0 and dq >= 0:
        return 0, ds, dq
    if dr < 0 and ds <= 0:
        return 1, -dr, -ds
    if dq > 0 and dr >= 0:
        return 2, dq, dr
    if ds < 0 and dq <= 0:
        return 3, -ds, -dq
    if dr > 0 and ds >= 0:
        return 4, dr, ds
    return 5, -dq, -dr


def bearing(facing: i64, dq: i64, dr: i64) -> i64:
    """The sectors that hold an offset other than 0. Neighbours share their boundary row."""
    direction, _, off_row = _split(dq, dr)
    sector = (direction - facing) % 6
    if off_row:
        return 1 << sector
    if sector == 0:
        return LF | RF | DEAD_AHEAD
    return 1 << sector | 1 << sector - 1


def hexsides(facing: i64, dq: i64, dr: i64) -> tuple[i64, i64]:
    """The two hexsides toward an offset, from 0 ahead. They differ only at a corner."""
    direction, first, second = _split(dq, dr)
    one = (direction - facing) % 6
    other = (one + 1) % 6
    return (one if first >= second else other), (other if second >= first else one)


def turns_toward(facing: i64, dq: i64, dr: i64) -> i64:
    """How many 60-degree turns would point the bow at an offset, 0 to 3."""
    q, r = step_q(facing), step_r(facing)
    ahead = q * (2 * dq + dr) + r * (2 * dr + dq)
    aside = 3 * (q * dr - r * dq)  # so scaled, the two are equal 30 degrees off the bow
    aside = max(aside, -aside)
    return i64(aside > ahead) + i64(ahead < 0) + i64(aside < -ahead)


@final
class HexMap:
    def __init__(self, columns: int, rows: int) -> None:
        self.columns: Final = columns
        self.rows: Final = rows
        self._columns: Final[i64] = columns  # native, for the arithmetic of every move
        self._rows: Final[i64] = rows
        self._numbers: Final = [
            c * 100 + r for c in range(1, columns + 1) for r in range(1, rows + 1)
        ]

    def numbers(self) -> list[int]:
        return self._numbers.copy()

    def to_edge(self, q: i64, r: i64, edge: i64) -> i64:
        """The hexes between here and an edge; negative beyond it."""
        if edge == 1:
            return self._columns - q
        if edge == 3:
            return q - 1
        return row_of(q, r) - 1 if edge == 0 else self._rows - row_of(q, r)

    def margin(self, q: i64, r: i64) -> i64:
        row = row_of(q, r)
        return min(min(q - 1, self._columns - q), min(row - 1, self._rows - row))

    def holds(self, q: i64, r: i64) -> bool:
        return self.margin(q, r) >= 0

    def edge_crossed(self, q: i64, r: i64) -> i64:
        """The edge that a hex off the map lies beyond; east or west at a corner."""
        if q < 1 or q > self._columns:
            return 3 if q < 1 else 1
        return 0 if row_of(q, r) < 1 else 2
