"""Goals and the score (GAL-QCK-5)."""

from firecon.core.game import DRAW, Outcome
from firecon.core.goals import Goal, verdict
from firecon.galactica.quick.state import State
from firecon.galactica.quick.unit import Unit


def score(units: list[Unit]) -> list[int]:
    points = [0, 0]
    for unit in units:
        if unit.left == 0:
            points[1 - unit.side] += unit.counter.points
    return points


def _met(units: list[Unit], goal: Goal) -> bool:
    return sum(units[index].left == 0 for index in goal.units) >= goal.count


def _present(units: list[Unit]) -> list[bool]:
    return [any(unit.side == side and unit.left > 0 for unit in units) for side in range(2)]


def decided(state: State) -> bool:
    """Whether the game ends before its last turn does."""
    units = state.units
    return any(_met(units, goal) for goal in state.setup.goals) or False in _present(units)


def _verdict(state: State) -> tuple[int, str]:
    units = state.units
    met = [goal for goal in state.setup.goals if _met(units, goal)]
    return verdict(met, _present(units), state.setup.defender, score(units), "map")[:2]


def outcome(state: State) -> Outcome:
    hits = sum(unit.counter.hits for unit in state.units)
    left = sum(unit.left for unit in state.units)
    winner = _verdict(state)[0]
    return Outcome(winner, state.turn, score(state.units), state.ship_turns, hits - left, hits)


def log_end(state: State) -> None:
    winner, reason = _verdict(state)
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
