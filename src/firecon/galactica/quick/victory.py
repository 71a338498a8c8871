"""The score, when a quick game ends, and who has won it (GAL-QCK-5)."""

from firecon.core.game import Outcome
from firecon.core.goals import is_won
from firecon.galactica.ending import Judgement
from firecon.galactica.quick.goals import final_progress, progress_now
from firecon.galactica.quick.state import State
from firecon.galactica.quick.unit import Unit


def score(units: list[Unit]) -> list[int]:
    points = [0, 0]
    for unit in units:
        if unit.left == 0:
            points[1 - unit.side] += unit.counter.points
    return points


def _present(units: list[Unit]) -> list[bool]:
    return [any(unit.side == side and unit.left > 0 for unit in units) for side in range(2)]


def decided(state: State) -> bool:
    """Whether the game ends before its last turn does."""
    return is_won(state.setup.goals, state.progress) or False in _present(state.units)


def _judgement(state: State) -> Judgement:
    present = _present(state.units)
    return Judgement(
        state.setup.goals,
        progress_now(state),
        final_progress(state, present),
        present,
        present,
        state.setup.defender,
        score(state.units),
        sum(unit.counter.points for unit in state.units),
    )


def outcome(state: State) -> Outcome:
    hits = sum(unit.counter.hits for unit in state.units)
    left = sum(unit.left for unit in state.units)
    return _judgement(state).outcome(state.turn, state.ship_turns, hits - left, hits)


def log_end(state: State) -> None:
    state.log(_judgement(state).event("GAL-QCK-5", state.turn))
