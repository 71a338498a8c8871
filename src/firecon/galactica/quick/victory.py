"""Goals and the score (GAL-QCK-5)."""

from firecon.core.game import DRAW, Outcome
from firecon.galactica.quick.state import State
from firecon.galactica.quick.theatre import NOBODY, Goal
from firecon.galactica.quick.unit import Unit


def score(units: list[Unit]) -> list[int]:
    points = [0, 0]
    for unit in units:
        if unit.left == 0:
            points[1 - unit.side] += unit.counter.points
    return points


def _met(units: list[Unit], goal: Goal) -> bool:
    destroyed = 0
    for index in goal.units:
        destroyed += int(units[index].left == 0)
    return destroyed >= goal.count


def _present(units: list[Unit]) -> list[bool]:
    present = [False, False]
    for unit in units:
        if unit.left > 0:
            present[unit.side] = True
    return present


def decided(state: State) -> bool:
    """Whether the game ends before its last turn does."""
    for goal in state.theatre.goals:
        if _met(state.units, goal):
            return True
    return False in _present(state.units)


def verdict(state: State) -> tuple[int, str]:
    theatre = state.theatre
    met = [goal for goal in theatre.goals if _met(state.units, goal)]
    if met:
        # A ram can meet a goal of each side at once.
        sides = {goal.side for goal in met}
        return (met[0].side if len(sides) == 1 else DRAW), "; ".join([goal.text for goal in met])
    present = _present(state.units)
    if present[0] != present[1]:
        return present.index(True), "the enemy has nothing left on the map"
    if theatre.defender != NOBODY:
        return theatre.defender, "the enemy met none of its goals"
    points = score(state.units)
    if points[0] == points[1]:
        return DRAW, "equal scores"
    return int(points[1] > points[0]), "the higher score"


def outcome(state: State) -> Outcome:
    hits = 0
    left = 0
    for unit in state.units:
        hits += unit.counter.hits
        left += unit.left
    winner = verdict(state)[0]
    return Outcome(winner, state.turn, score(state.units), state.ship_turns, hits - left, hits)


def log_end(state: State) -> None:
    winner, reason = verdict(state)
    state.log(
        {
            "kind": "end",
            "rule": "GAL-QCK-5",
            "turn": state.turn,
            "winner": None if winner == DRAW else winner,
            "reason": reason,
            "score": score(state.units),
        }
    )
