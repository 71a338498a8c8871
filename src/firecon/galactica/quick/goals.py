"""How far a quick game's goals are met (GAL-VIC-2)."""

from firecon.core.goals import DESTROYED, IN_PLAY, Goal, Region
from firecon.galactica.goal_reports import is_in, log_progress
from firecon.galactica.quick.state import State
from firecon.galactica.quick.unit import Unit


def _stands_in(region: Region, unit: Unit) -> bool:
    return unit.left > 0 and not unit.phased and is_in(region, unit.q, unit.r)


def _counts(goal: Goal, unit: Unit) -> bool:
    place = IN_PLAY if unit.left > 0 else DESTROYED
    if not goal.counts(place, unit.left * 2 <= unit.counter.hits, False):
        return False
    return goal.region is None or _stands_in(goal.region, unit)


def _counted(units: list[Unit], goal: Goal) -> int:
    return sum(_counts(goal, units[index]) for index in goal.units)


def _contested(units: list[Unit], goal: Goal) -> bool:
    region = goal.region
    return region is not None and any(
        unit.side != goal.side and _stands_in(region, unit) for unit in units
    )


def progress_now(state: State) -> list[int]:
    return [
        state.progress[number] if goal.remembers else _counted(state.units, goal)
        for number, goal in enumerate(state.setup.goals)
    ]


def final_progress(state: State, present: list[bool]) -> list[int]:
    """The progress at the end. A side alone on the map does all that it has time for."""
    turns_left = state.setup.turns - state.turn + 1
    final = progress_now(state)
    for number, goal in enumerate(state.setup.goals):
        if not present[1 - goal.side]:
            able = sum(state.units[index].left > 0 for index in goal.units)
            final[number] = goal.unopposed(final[number], able, turns_left)
    return final


def judge_goals(state: State, turn_ends: bool) -> None:
    """Update and log the goals' progress, after each attack or ram and as a turn ends."""
    goals = state.setup.goals
    before = state.progress
    now = progress_now(state)
    for number, goal in enumerate(goals):
        if turn_ends and goal.remembers:
            counted = _counted(state.units, goal)
            now[number] = goal.after_turn(before[number], counted, _contested(state.units, goal))
    if now != before:
        state.progress = now
        log_progress(state.journal, goals, before, now)
