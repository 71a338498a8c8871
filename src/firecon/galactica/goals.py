"""How far a battle's goals are met (GAL-VIC-2). In play, that rests on public facts alone."""

from typing import Final

from mypy_extensions import i64

from firecon.core.goals import DESTROYED, DUE, IN_PLAY, LOST, SAFE, Goal, Region
from firecon.galactica import unit as places
from firecon.galactica.board import Board
from firecon.galactica.charts import IMPULSES
from firecon.galactica.designs import BAY_HULL
from firecon.galactica.goal_reports import is_in, log_progress
from firecon.galactica.scoring import crippled
from firecon.galactica.setup import NONE
from firecon.galactica.state import State
from firecon.galactica.unit import Unit

# By a unit's place. One that is aboard or unseen is in the battle, and in no region.
_PLACES: Final = [IN_PLAY, DUE, DUE, SAFE, LOST, DESTROYED, DUE, DUE]


def _in_battle(unit: Unit) -> bool:
    return _PLACES[unit.place] <= DUE


def _stands_in(region: Region, unit: Unit) -> bool:
    return unit.in_sight() and not unit.phased and is_in(region, unit.q, unit.r)


def _share(board: Board, goal: Goal, unit: Unit, stranded: bool) -> i64:
    """What one of its units adds to a goal."""
    what = goal.what
    if what == "rescued":
        return int(unit.index == board.rescuer and unit.place == places.SAFE)
    if what == "killed_aboard":
        return unit.fighters_lost
    if what == "bays_closed":
        return sum(bay[BAY_HULL] == 0 or unit.place == places.DESTROYED for bay in unit.bays)
    if not goal.counts(_PLACES[unit.place], what == "crippled" and crippled(unit), stranded):
        return 0
    return int(goal.region is None or _stands_in(goal.region, unit))


def counted(board: Board, goal: Goal, stranded: bool = False) -> int:
    """How many of a goal's units, bays or fighters count toward it now."""
    return sum(_share(board, goal, board.units[index], stranded) for index in goal.units)


def _known_count(state: State, goal: Goal) -> int:
    board = state.board
    return sum(_share(board, goal, state.public(board.units[n]), False) for n in goal.units)


def _contested(state: State, goal: Goal) -> bool:
    region = goal.region
    return region is not None and any(
        unit.side != goal.side and _stands_in(region, unit) for unit in state.units
    )


def progress_now(state: State) -> list[int]:
    return [
        state.board.progress[number] if goal.remembers else _known_count(state, goal)
        for number, goal in enumerate(state.setup.goals)
    ]


def final_progress(state: State, present: list[bool]) -> list[int]:
    """The progress at the end. A side alone on the map does all that it has time for."""
    board = state.board
    turns_left = state.setup.turns - board.turn + int(board.impulse < IMPULSES)
    final: list[int] = []
    for number, goal in enumerate(state.setup.goals):
        progress = board.progress[number]
        if not goal.remembers:
            progress = counted(board, goal, present[goal.side])
        if not present[1 - goal.side]:
            able = sum(_in_battle(state.units[index]) for index in goal.units)
            progress = goal.unopposed(progress, able, turns_left)
            if goal.what == "rescued" and turns_left > 0:
                finders = goal.units if board.rescuer == NONE else [board.rescuer]
                progress |= int(any(_in_battle(state.units[index]) for index in finders))
        final.append(progress)
    return final


def judge_goals(state: State, turn_ends: bool) -> None:
    """Update and log the goals' progress, as an impulse ends."""
    goals = state.setup.goals
    before = state.board.progress
    now = progress_now(state)
    for number, goal in enumerate(goals):
        if turn_ends and goal.remembers:
            count = _known_count(state, goal)
            now[number] = goal.after_turn(before[number], count, _contested(state, goal))
    if now != before:
        state.board.progress = now
        log_progress(state.journal, goals, before, now)
