"""How far a battle's goals are met (FT-GOAL-1)."""

from typing import Final

from firecon.core.goals import DESTROYED, DUE, HARMS, IN_PLAY, LOST, SAFE, Goal, Region
from firecon.thrust.model.ship import FIGHTING, Ship
from firecon.thrust.model.state import State
from firecon.thrust.scoring import is_crippled
from firecon.thrust.space.arcs import length, within

_PLACES: Final = [IN_PLAY, LOST, LOST, DESTROYED, SAFE, DUE, IN_PLAY, IN_PLAY]  # by fate


def is_in(region: Region, x: float, y: float) -> bool:
    return within(length(x - region.x, y - region.y), region.radius)


def counts(goal: Goal, ship: Ship, stranded: bool = False) -> bool:
    place = DUE if ship.returns_on > 0 else _PLACES[ship.fate]
    if not goal.counts(place, goal.what == "crippled" and is_crippled(ship), stranded):
        return False
    return goal.region is None or (not ship.is_hidden() and is_in(goal.region, ship.x, ship.y))


def _counted(state: State, goal: Goal, stranded: bool) -> int:
    count = 0
    for index in goal.units:
        ship = state.ships[index]
        if ship.returns_on > state.table.turns:  # it would be back too late (FT-END-1)
            count += goal.counts(LOST, is_crippled(ship), stranded)
        else:
            count += counts(goal, ship, stranded)
    return count


def _contested(ships: list[Ship], goal: Goal) -> bool:
    region = goal.region
    return region is not None and any(
        ship.side != goal.side and ship.fate == FIGHTING and is_in(region, ship.x, ship.y)
        for ship in ships
    )


def progress_now(state: State, stranded: list[bool]) -> list[int]:
    """Each goal's progress. A side is `stranded` if no more of its ships can get away."""
    return [
        state.progress[number] if goal.remembers else _counted(state, goal, stranded[1 - goal.side])
        for number, goal in enumerate(state.table.goals)
    ]


def unopposed(state: State, goal: Goal, progress: int) -> int:
    """The progress that a side would make if the turns left were played, with no enemy."""
    ships = [state.ships[index] for index in goal.units]
    able = sum(s.fate == FIGHTING or 0 < s.returns_on <= state.table.turns for s in ships)
    return goal.unopposed(progress, able, state.table.turns - state.turn)


def is_out_of_reach(state: State, number: int) -> bool:
    """Whether too few ships, or too few turns, are left for a goal ever to be met."""
    goal = state.table.goals[number]
    ships = [state.ships[index] for index in goal.units]
    if goal.what in HARMS:
        return sum(_PLACES[s.fate] != SAFE or counts(goal, s) for s in ships) < goal.count
    able = sum(_PLACES[s.fate] < LOST or s.returns_on > 0 for s in ships)
    return able < goal.count or state.progress[number] + state.table.turns - state.turn < goal.turns


def judge_goals(state: State) -> None:
    """Update each goal's progress, as a turn ends."""
    for number, goal in enumerate(state.table.goals):
        counted = _counted(state, goal, False)
        now = goal.after_turn(state.progress[number], counted, _contested(state.ships, goal))
        if now != state.progress[number]:
            state.progress = state.progress.copy()
            state.progress[number] = now
            if state.logging:
                state.log(
                    {
                        "kind": "goal",
                        "rule": "FT-GOAL-1",
                        "goal": number,
                        "progress": now,
                        "met": goal.met(now, False),
                    }
                )
