"""The units that are on the map or aboard, so that an impulse need not look at the rest."""

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64, mypyc_attr

from firecon.galactica.designs import SHIP
from firecon.galactica.setup import NONE
from firecon.galactica.unit import ABOARD, NEVER, ON_MAP, Unit


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class Extent:
    """The smallest hexagon that holds some units: the least and most of q, r and their sum."""

    def __init__(self) -> None:
        self._low_q: i64 = NEVER
        self._low_r: i64 = NEVER
        self._low_sum: i64 = NEVER
        self._high_q: i64 = -NEVER
        self._high_r: i64 = -NEVER
        self._high_sum: i64 = -NEVER

    def add(self, unit: Unit) -> None:
        q, r = unit.q, unit.r
        self._low_q, self._high_q = min(self._low_q, q), max(self._high_q, q)
        self._low_r, self._high_r = min(self._low_r, r), max(self._high_r, r)
        self._low_sum, self._high_sum = min(self._low_sum, q + r), max(self._high_sum, q + r)

    def least_range(self, unit: Unit) -> i64:
        """A lower bound on the range from a unit to any of them."""
        q, r = unit.q, unit.r
        across = max(self._low_q - q, q - self._high_q)
        down = max(self._low_r - r, r - self._high_r)
        return max(max(across, down), max(self._low_sum - q - r, q + r - self._high_sum))


@final
class Roster:
    """The units by place, in the board's order. `State` keeps it in step with the board."""

    def __init__(self, units: list[Unit]) -> None:
        self._units: Final = units
        self._positions = vec[i64]()  # by unit: where it is in its list
        self._side_positions = vec[i64]()
        self._first = vec[Unit]()  # the first side's units on the map
        self._second = vec[Unit]()
        self.on_map = vec[Unit]()
        self.aboard = vec[Unit]()
        self.with_qse = vec[i64]()  # the indexes of those on the map that have a generator
        self.due = vec[i64]()  # see `movement`
        self.due_at: i64 = NONE  # the time for which that holds
        self.changed = True  # by more than movement, since the goals were last judged

    def sort(self) -> None:
        """Make the lists afresh, so that a loop over an old one runs on undisturbed."""
        count = len(self._units)
        self._positions = vec[i64]([0] * count)
        self._side_positions = vec[i64]([0] * count)
        first, second = vec[Unit](capacity=count), vec[Unit](capacity=count)
        on_map, aboard = vec[Unit](capacity=count), vec[Unit](capacity=count)
        with_qse = vec[i64](capacity=count)
        for unit in self._units:
            if unit.place == ON_MAP:
                self._positions[unit.index] = len(on_map)
                on_map = append(on_map, unit)
                if unit.side:
                    self._side_positions[unit.index] = len(second)
                    second = append(second, unit)
                else:
                    self._side_positions[unit.index] = len(first)
                    first = append(first, unit)
                if unit.spec.qse:
                    with_qse = append(with_qse, unit.index)
            elif unit.place == ABOARD:
                self._positions[unit.index] = len(aboard)
                aboard = append(aboard, unit)
        self._first, self._second, self.on_map, self.aboard = first, second, on_map, aboard
        self.with_qse = with_qse
        self.due_at = NONE
        self.changed = True

    def replace(self, unit: Unit) -> None:
        """Replace a unit with a copy that is in the same place."""
        self._units[unit.index] = unit
        if unit.place == ON_MAP:
            self.on_map[self._positions[unit.index]] = unit
            if unit.side:
                self._second[self._side_positions[unit.index]] = unit
            else:
                self._first[self._side_positions[unit.index]] = unit
        elif unit.place == ABOARD:
            self.aboard[self._positions[unit.index]] = unit

    def of_side(self, side: i64) -> vec[Unit]:
        """A side's units on the map."""
        return self._second if side else self._first

    def enemies(self, unit: Unit) -> vec[Unit]:
        return self.of_side(1 - unit.side)

    def extents(self, side: i64) -> tuple[Extent, Extent]:
        """The extent of a side's ships that are in sight, and that of its fighters."""
        ships, fighters = Extent(), Extent()
        for unit in self.of_side(side):
            if unit.kind == SHIP:
                ships.add(unit)
            elif not unit.hidden:
                fighters.add(unit)
        return ships, fighters
