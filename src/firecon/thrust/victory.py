"""When a battle ends, and who has won it (FT-END-4, FT-GOAL-1)."""

import math
from typing import Final

from firecon.core.game import DRAW, Outcome
from firecon.core.goals import NO_DEFENDER, Goal, grade, is_won, verdict
from firecon.thrust.goals import is_out_of_reach, judge_goals, progress_now, unopposed
from firecon.thrust.model.events import Award, Ended
from firecon.thrust.model.ship import DESTROYED, FIGHTING, SAFE
from firecon.thrust.model.state import State
from firecon.thrust.scoring import fighter_points_lost, percent_lost, points_lost

_NEITHER: Final = [False, False]
_NO_GOALS: Final[tuple[list[int], list[Goal]]] = [], []


def withdrawing(state: State) -> list[int]:
    """With the `withdrawal` option, the sides that have lost half their mass."""
    if not state.table.options.withdrawal:
        return []
    balance = [0, 0]
    for ship in state.ships:
        kept = ship.fate in (FIGHTING, SAFE) or ship.returns_on > 0 or ship.is_hidden()
        if not ship.is_dummy():
            balance[ship.side] += ship.sheet.design.mass * (1 if kept else -1)
    return [side for side in range(2) if balance[side] <= 0]


def _sides_present(state: State) -> int:
    """A bit for each side with a ship on the table, or due before the end (FT-END-1)."""
    present = 0
    for ship in state.ships:
        if (
            ship.on_table()
            or 0 < ship.returns_on <= state.table.turns
            or (ship.is_hidden() and not ship.is_dummy())
        ):
            present |= 1 << ship.side
    return present


def one_side_gone(state: State) -> bool:
    return _sides_present(state) != 3


def judge_if_over(state: State) -> None:
    """A turn that gunfire cuts short still counts toward the goals."""
    if state.table.goals and one_side_gone(state):
        judge_goals(state)


def _left_alone(state: State) -> int:
    """The side whose enemy has nothing left on the table, or has withdrawn; otherwise -1."""
    present = _sides_present(state)
    for side in withdrawing(state):
        present &= ~(1 << side)
    return present - 1 if present in (1, 2) else -1


def _met(state: State, progress: list[int], over: bool) -> list[Goal]:
    return [goal for n, goal in enumerate(state.table.goals) if goal.met(progress[n], over)]


def _wins(met: list[Goal]) -> bool:
    return any(goal.points == 0 for goal in met)


def _won_by_default(state: State) -> bool:
    """Whether the side that wins by default can no longer lose.

    Until it has a ship safely through, it could still be wiped out.
    """
    table = state.table
    if table.defender == NO_DEFENDER or table.options.withdrawal:
        return False
    if not any(ship.side == table.defender and ship.fate == SAFE for ship in state.ships):
        return False
    threats = [n for n, g in enumerate(table.goals) if g.side != table.defender and g.points == 0]
    return len(threats) > 0 and all(is_out_of_reach(state, number) for number in threats)


def last_turn_played(state: State) -> bool:
    goals = state.table.goals
    if goals and (is_won(goals, state.progress) or _won_by_default(state)):
        return True
    return state.turn >= state.table.turns or one_side_gone(state) or len(withdrawing(state)) > 0


def _goals_now(state: State, over: bool) -> tuple[list[int], list[Goal]]:
    """Each goal's progress, and those that are met.

    A goal that has won the battle outranks those that only its end would meet.
    """
    if not state.table.goals:
        return _NO_GOALS
    progress = progress_now(state, _NEITHER)
    met = _met(state, progress, False)
    if not over:
        return progress, met
    if _wins(met):
        return progress, met + [g for g in _met(state, progress, True) if g.points and g not in met]
    # With no enemy left to stop them, ships are as good as through.
    alone = _left_alone(state)
    progress = progress_now(state, [alone != 0, alone != 1])
    for number, goal in enumerate(state.table.goals):
        if goal.side == alone:
            progress[number] = unopposed(state, goal, progress[number])
    return progress, _met(state, progress, True)


def score(state: State, over: bool) -> list[int]:
    table = state.table
    points = [0, 0]
    for ship in state.ships:
        points[1 - ship.side] += points_lost(table, ship, over)
    for group in state.groups:
        points[1 - group.side] += fighter_points_lost(table, state.ships, group)
    for goal in _goals_now(state, over)[1]:
        points[goal.side] += goal.points
    return points


def _verdict(state: State, points: list[int]) -> tuple[int, str, bool]:
    table = state.table
    met = _goals_now(state, True)[1]
    withdrew = withdrawing(state)
    won_in_play = _wins(_goals_now(state, False)[1])
    if len(withdrew) == 1 and not won_in_play:
        return 1 - withdrew[0], "the enemy lost half its mass, and withdrew", False
    surviving = [True, True]  # where only points are at stake, even a lost fleet may have more
    if table.defender != NO_DEFENDER or _wins(table.goals):
        safe = [ship.side for ship in state.ships if ship.fate == SAFE]
        surviving = [side in safe or _sides_present(state) >> side & 1 == 1 for side in range(2)]
    winner, reason, on_points = verdict(met, surviving, table.defender, points, "table")
    if _wins(met) and not won_in_play and winner != DRAW and winner == _left_alone(state):
        reason = "the enemy has nothing left on the table"
    return winner, reason, on_points


def _fleets(state: State) -> float:
    """The points of both fleets together."""
    return math.fsum([s.sheet.points for s in state.ships] + [g.points for g in state.groups])


def outcome(state: State) -> Outcome:
    points = score(state, True)
    boxes = 0
    lost = 0
    for ship in state.ships:
        boxes += ship.sheet.hull - ship.start.hull_lost
        lost += ship.sheet.hull if ship.fate == DESTROYED else ship.hull_lost
        lost -= ship.start.hull_lost
    winner, reason, on_points = _verdict(state, points)
    fleets = _fleets(state)
    graded = grade(winner, on_points, points, fleets)
    goals_met = _goals_now(state, True)[1]
    met = [goal in goals_met for goal in state.table.goals]
    return Outcome(winner, state.turn, points, state.ship_turns, lost, boxes, graded, reason, met)


def log_end(state: State) -> None:
    table = state.table
    awards: list[Award] = [
        {"ship": ship.index, "percent": percent, "points": points_lost(table, ship, True)}
        for ship in state.ships
        if (percent := percent_lost(table, ship, True)) > 0
    ]
    points = score(state, True)
    winner, reason, on_points = _verdict(state, points)
    event: Ended = {
        "kind": "end",
        "rule": "FT-END-4" if on_points or not table.goals else "FT-GOAL-1",
        "turn": state.turn,
        "winner": None if winner == DRAW else winner,
        "score": points,
        "awards": awards,
        "fighter_points": [fighter_points_lost(table, state.ships, g) for g in state.groups],
        "withdrew": withdrawing(state),
        "grade": outcome(state).grade,
        "reason": reason,
    }
    if table.goals:
        progress, met = _goals_now(state, True)
        event["progress"] = progress
        event["met"] = [goal in met for goal in table.goals]
    state.log(event)
