"""The units that are on the map or aboard, so that an impulse need not look at the rest."""

from typing import Final, final

from mypy_extensions import i64

from firecon.galactica.unit import ABOARD, NEVER, ON_MAP, Unit

Extent = tuple[i64, i64, i64, i64, i64, i64]  # the least and the most of q, of r and of their sum


@final
class Roster:
    """The units by place, in the board's order. `State` keeps it in step with the board."""

    def __init__(self, units: list[Unit]) -> None:
        self._units: Final = units
        self._positions: list[int] = []  # by unit: where it is in its list
        self._side_positions: list[int] = []
        self.on_map: list[Unit] = []
        self.by_side: list[list[Unit]] = []  # those on the map
        self.aboard: list[Unit] = []
        self.changed = True  # by more than movement, since the goals were last judged

    def sort(self) -> None:
        """Make the lists afresh, so that a loop over an old one runs on undisturbed."""
        self._positions = []
        self._side_positions = []
        self.on_map = []
        self.by_side = [[], []]
        self.aboard = []
        self.changed = True
        for unit in self._units:
            listed = self.on_map if unit.place == ON_MAP else self.aboard
            self._positions.append(len(listed))
            self._side_positions.append(len(self.by_side[unit.side]))
            if unit.place <= ABOARD:
                listed.append(unit)
            if unit.place == ON_MAP:
                self.by_side[unit.side].append(unit)

    def replace(self, unit: Unit) -> None:
        """Replace a unit with a copy that is in the same place."""
        self._units[unit.index] = unit
        if unit.place == ON_MAP:
            self.on_map[self._positions[unit.index]] = unit
            self.by_side[unit.side][self._side_positions[unit.index]] = unit
        elif unit.place == ABOARD:
            self.aboard[self._positions[unit.index]] = unit

    def enemies(self, unit: Unit) -> list[Unit]:
        return self.by_side[1 - unit.side]

    def extent(self, side: i64) -> Extent:
        """The smallest hexagon that holds a side's units on the map."""
        low_q: i64 = NEVER
        high_q: i64 = -NEVER
        low_r, high_r, low_sum, high_sum = low_q, high_q, low_q, high_q
        for unit in self.by_side[side]:
            q, r = unit.q, unit.r
            low_q, high_q = min(low_q, q), max(high_q, q)
            low_r, high_r = min(low_r, r), max(high_r, r)
            low_sum, high_sum = min(low_sum, q + r), max(high_sum, q + r)
        return low_q, high_q, low_r, high_r, low_sum, high_sum


def least_range(unit: Unit, extent: Extent) -> i64:
    """A lower bound on the range from a unit to anything in the extent."""
    low_q, high_q, low_r, high_r, low_sum, high_sum = extent
    q, r = unit.q, unit.r
    least = max(max(low_q - q, q - high_q), max(low_r - r, r - high_r))
    return max(least, max(low_sum - q - r, q + r - high_sum))
