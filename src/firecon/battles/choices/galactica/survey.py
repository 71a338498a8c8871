"""A view's units sorted by place, once, so that no unit has to look at every other."""

from collections.abc import Iterator
from functools import cached_property

from firecon.core.nearby import Nearby, cube, on_map, stacks
from firecon.galactica.board import Board
from firecon.galactica.unit import ABOARD, ON_MAP, Unit
from firecon.galactica.view import GalacticaView


class Survey:
    def __init__(self, view: GalacticaView) -> None:
        self.view = view

    @cached_property
    def _enemies(self) -> Nearby[list[Unit]]:
        view = self.view
        enemies = [u for u in view.board.units if u.side != view.side and u.place == ON_MAP]
        return on_map(stacks(enemies, lambda unit: (unit.kind, unit.phased)))

    def targets(self, unit: Unit, reach: int) -> Iterator[Unit]:
        """Nearest first. Of enemies that are alike to its guns, it takes one for each gun."""
        for stack in self._enemies.within(cube(unit), reach):
            if stack[0].phased == unit.phased:
                # Sightings, and bearings within a hex, differ from pair to pair.
                alike = not unit.phased and unit.range_to(stack[0]) > 0
                yield from stack[: len(unit.design.guns)] if alike else stack

    @cached_property
    def _carriers(self) -> dict[tuple[int, int, int], list[Unit]]:
        ships = [unit for unit in self.view.board.units if unit.bays and unit.place == ON_MAP]
        return {(s[0].side, s[0].q, s[0].r): s for s in stacks(ships, lambda ship: ship.side)}

    def carriers(self, side: int, unit: Unit) -> list[Unit]:
        """A side's ships with bays in the unit's hex."""
        return self._carriers.get((side, unit.q, unit.r), [])

    @cached_property
    def _aboard(self) -> dict[int, list[Unit]]:
        found: dict[int, list[Unit]] = {}
        for unit in self.view.board.units:
            if unit.place == ABOARD:
                found.setdefault(unit.carrier, []).append(unit)
        return found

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
