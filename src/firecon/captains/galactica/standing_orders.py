"""Writing down `captain`'s standing orders, and those that a goal calls for."""

from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from firecon.captains.galactica.doctrine import AWAY
from firecon.captains.galactica.rescues import next_place, post_guards
from firecon.captains.galactica.situation import (
    Situation,
)
from firecon.core.goals import Goal
from firecon.galactica.designs import SHIP
from firecon.galactica.goal_reports import middle_hex
from firecon.galactica.hexes import row_of
from firecon.galactica.orders import (
    Instruction,
)
from firecon.galactica.setup import NONE
from firecon.galactica.unit import DUE, Unit

_SWERVE: Final = 8  # hexes, ahead and aside


def _toward(edge: i64, way: i64) -> i64:
    """1 if the way leads to an edge, and -1 if to the opposite one."""
    return 1 if way == edge else -1 if way == (edge + 2) % 4 else 0


def _stated(first: int, second: int, third: int) -> list[int]:
    """An instruction's values, less any at the end that are left out."""
    if third != NONE:
        return [first, second, third]
    if second != NONE:
        return [first, second]
    return [] if first == NONE else [first]


def _menace(plan: Situation) -> Unit | None:
    """The enemy to swerve from: a ship on the map, or else a unit of the next wave."""
    if plan.enemy_ships:
        return plan.enemy_ships[0]
    due = [u for u in plan.board.units if u.side != plan.view.side and u.place == DUE]
    menaces = [unit for unit in due if unit.kind == SHIP] or due
    return menaces[0] if menaces else None


def _swerve(plan: Situation) -> i64:
    """The way that leaving ships bear: -1 for left, 1 for right, or 0."""
    if plan.doctrine.swerve != AWAY:
        return plan.doctrine.swerve
    menace = _menace(plan) if plan.convoy else None
    if menace is None:
        return 0
    hex_map = plan.board.setup.map
    right = (plan.exit + 1) % 4
    theirs = hex_map.to_edge(menace.q, menace.r, right)
    return 1 if theirs > hex_map.to_edge(plan.convoy[0].q, plan.convoy[0].r, right) else -1


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class StandingOrders:
    def __init__(self, plan: Situation, given: list[Instruction]) -> None:
        self.plan: Final = plan
        self.board: Final = plan.board
        self.given: Final = given
        self._posts: Final = post_guards(plan)
        self._swerve: Final[i64] = _swerve(plan)

    def give(
        self,
        old: Instruction,
        verb: str,
        target: i64 = NONE,
        first: i64 = NONE,
        second: i64 = NONE,
        third: i64 = NONE,
    ) -> None:
        """Give a standing order in place of an old one, unless they are the same."""
        same = old.first == first and old.second == second and old.third == third
        if not same or old.target != target or old.verb != verb:
            self.given.append(Instruction(old.unit, verb, target, _stated(first, second, third)))

    def post(self, unit: Unit) -> int:
        """The hex that it guards, or NONE."""
        return self._posts.get(unit.index, NONE) if self._posts else NONE

    def steer(self, helm: Instruction, verb: str, target: Unit | None) -> None:
        if target is None:
            self.give(helm, "hold course")
        else:
            self.give(helm, verb, target.index)

    def leave(self, helm: Instruction, ship: Unit) -> None:
        """Order a ship off by the safe edge, on a slant if the doctrine and the room allow."""
        edge = self.plan.exit
        hex_map = self.board.setup.map
        aside = (edge + self._swerve) % 4
        room = min(hex_map.to_edge(ship.q, ship.r, edge), hex_map.to_edge(ship.q, ship.r, aside))
        if aside == edge or room <= _SWERVE:
            self.give(helm, "leave by", NONE, edge)
            return
        across = _toward(1, edge) + _toward(1, aside)
        down = _toward(2, edge) + _toward(2, aside)
        column = ship.q + _SWERVE * across
        row = row_of(ship.q, ship.r) + _SWERVE * down
        self.give(helm, "go to", NONE, column * 100 + row)

    def errand(self, helm: Instruction, unit: Unit, goal: Goal) -> None:
        if goal.region is not None:
            self.give(helm, "go to", NONE, middle_hex(goal.region))
        elif goal.what == "rescued" and self.board.rescuer == NONE:
            self.give(helm, "go to", NONE, next_place(self.plan, unit))
        else:
            self.leave(helm, unit)
