"""The map at one moment. The referee's holds the truth; a view's holds what one side knows."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

from firecon.galactica.charts import IMPULSES
from firecon.galactica.hexes import bearing, step_q, step_r
from firecon.galactica.meetings import find, meeting, merged, offset_of
from firecon.galactica.setup import NONE, BattleSetup
from firecon.galactica.unit import ON_MAP, Unit

PAIRS: Final = 4096
_NOTHING: Final[list[int]] = []


def pair(one: Unit, other: Unit) -> i64:
    return min(one.index, other.index) * PAIRS + max(one.index, other.index)


def unpair(key: i64) -> tuple[i64, i64]:
    return key // PAIRS, key % PAIRS


def meeting_of(unit: Unit, other: Unit, dq: i64, dr: i64) -> i64:
    """The meeting of two enemies, given the offset from the first just before it."""
    if unit.index < other.index:
        return meeting(pair(unit, other), dq, dr)
    return meeting(pair(unit, other), -dq, -dr)


def partner(key: i64, unit: Unit) -> i64:
    """The other unit of a pair, or NONE if this unit is not in it."""
    one, other = unpair(key)
    if unit.index not in (one, other):
        return NONE
    return one + other - unit.index


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class Board:
    def __init__(
        self,
        setup: BattleSetup,
        units: list[Unit],
        turn: i64,
        impulse: i64,
        progress: list[int] | None = None,
    ) -> None:
        self.setup: Final = setup
        self.units: Final = units
        self.turn = turn
        self.impulse = impulse  # 0 until energy is allocated
        self.joined = vec[i64]()  # the `meetings` of enemies that share a hex
        # These lists are replaced, and never changed.
        self.sightings = _NOTHING  # pairs of phased enemies that see each other
        self.progress = [0] * len(setup.goals) if progress is None else progress  # toward each
        self.searched = _NOTHING  # hexes where the captive was looked for
        self.rescuer = NONE  # the unit that found the captive

    def with_units(self, units: list[Unit]) -> "Board":
        """A copy of all that is public. Who shares a hex is left to the caller."""
        board = Board(self.setup, units, self.turn, self.impulse, self.progress)
        board.sightings = self.sightings
        board.searched = self.searched
        board.rescuer = self.rescuer
        return board

    def is_set_up(self) -> bool:
        """Until it is, ambushers are not on the map and no flight holds a Death Squad."""
        return self.turn > 0

    def now(self) -> i64:
        return (self.turn - 1) * IMPULSES + self.impulse

    def join(self, met: list[int]) -> None:
        self.joined = merged(self.joined, met)

    def offset(self, unit: Unit, other: Unit) -> tuple[i64, i64]:
        """The offset that bearings are taken along, never 0 (GAL-MAP-3)."""
        if unit.q != other.q or unit.r != other.r:
            return other.q - unit.q, other.r - unit.r
        lower = unit if unit.index < other.index else other
        # Units that began in one hex never met, and are taken to be in line ahead.
        met = find(self.joined, pair(unit, other))
        dq, dr = step_q(lower.facing), step_r(lower.facing)
        if met != NONE:
            dq, dr = offset_of(met)
        if lower is unit:
            return dq, dr
        return -dq, -dr

    def bearing(self, unit: Unit, other: Unit) -> i64:
        dq, dr = self.offset(unit, other)
        return bearing(unit.facing, dq, dr)

    def can_touch(self, unit: Unit, other: Unit) -> bool:
        """Whether two enemies are in one space, normal or phased, and aware of it (GAL-QSE-3)."""
        if unit.place != ON_MAP or other.place != ON_MAP or unit.phased != other.phased:
            return False
        return not unit.phased or pair(unit, other) in self.sightings

    def aboard(self, ship: Unit, bay: i64) -> list[Unit]:
        return [unit for unit in self.units if unit.is_aboard(ship, bay)]

    def fighters_in(self, ship: Unit, bay: int) -> int:
        return sum(unit.fighters for unit in self.units if unit.is_aboard(ship, bay))
