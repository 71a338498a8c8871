"""A view's units sorted by place, once, so that no unit has to look at every other."""

from collections.abc import Iterator
from typing import Final

from firecon.core.nearby import Nearby, cube, on_map, stacks
from firecon.galactica.board import Board
from firecon.galactica.unit import ABOARD, ON_MAP, Unit
from firecon.galactica.view import GalacticaView


class Survey:
    def __init__(self, view: GalacticaView) -> None:
        self.view: Final = view
        self._enemies: Nearby[list[Unit]] | None = None
        self._carriers: Final[dict[tuple[int, int, int], list[Unit]]] = {}
        self._aboard: Final[dict[int, list[Unit]]] = {}
        for unit in view.board.units:
            if unit.place == ABOARD:
                self._aboard.setdefault(unit.carrier, []).append(unit)
            elif unit.place == ON_MAP and unit.bays:
                self._carriers.setdefault((unit.side, unit.q, unit.r), []).append(unit)

    def enemies_near(self, unit: Unit, reach: int) -> Iterator[list[Unit]]:
        """The enemies in reach, nearest first, in lists of those that are alike as targets."""
        if self._enemies is None:
            view = self.view
            enemies = [u for u in view.board.units if u.side != view.side and u.place == ON_MAP]
            self._enemies = on_map(stacks(enemies, lambda enemy: (enemy.kind, enemy.phased)))
        for stack in self._enemies.within(cube(unit), reach):
            if stack[0].phased == unit.phased:
                # Sightings, and bearings within a hex, differ from pair to pair.
                alike = not unit.phased and unit.range_to(stack[0]) > 0
                yield from [stack] if alike else ([enemy] for enemy in stack)

    def carriers(self, side: int, unit: Unit) -> list[Unit]:
        """A side's ships with bays in the unit's hex."""
        return self._carriers.get((side, unit.q, unit.r), [])

    def deck(self, ship: int) -> Board:
        """A board of the flights aboard a ship alone, for the rules that count them."""
        board = self.view.board
        return Board(board.setup, self._aboard.get(ship, []), board.turn, board.impulse)

    def nearest(self) -> int | None:
        """The least range between the sides."""
        enemies = on_map(stacks(self.view.enemies(), lambda _: None))
        ranges = [
            own.range_to(stack[0])
            for own, *_ in stacks(self.view.friends(), lambda _: None)
            if (stack := next(enemies.within(cube(own)), None))
        ]
        return min(ranges, default=None)
