"""When a battle ends, and who has won it (GAL-VIC-1)."""

from mypy_extensions import i64

from firecon.core.game import Outcome
from firecon.core.goals import is_won
from firecon.galactica.board import Board
from firecon.galactica.designs import FLIGHT
from firecon.galactica.ending import Judgement
from firecon.galactica.events import Award, Ended
from firecon.galactica.goals import final_progress, progress_now
from firecon.galactica.scoring import award, interior_built, interior_left, stakes
from firecon.galactica.state import State
from firecon.galactica.unit import DESTROYED, DUE, ON_MAP, SAFE, Unit


def _present(board: Board, side: i64) -> bool:
    return any(unit.side == side and unit.place in (ON_MAP, DUE) for unit in board.units)


def decided(board: Board) -> bool:
    """Whether the game ends before its last turn does."""
    if not (_present(board, 0) and _present(board, 1)):
        return True
    return is_won(board.setup.goals, board.progress)


def _final_award(state: State, unit: Unit) -> tuple[int, str]:
    return award(state.board, unit, state.secrets[unit.index].squads_lost)


def _judgement(state: State) -> Judgement:
    score = [0, 0]
    for unit in state.units:
        score[1 - unit.side] += _final_award(state, unit)[0]
    board = state.board
    present = [_present(board, side) or not board.is_set_up() for side in range(2)]
    safe = [unit.side for unit in state.units if unit.place == SAFE]
    return Judgement(
        state.setup.goals,
        progress_now(state),
        final_progress(state, present),
        present,
        [present[side] or side in safe for side in range(2)],
        state.setup.defender,
        score,
        stakes(board),
    )


def outcome(state: State) -> Outcome:
    boxes = 0
    left = 0
    for unit in state.units:
        if unit.kind == FLIGHT:
            boxes += (unit.fighters + unit.fighters_lost) * unit.design.damage_points
            left += unit.damage_points
        else:
            boxes += interior_built(unit)
            left += 0 if unit.place == DESTROYED else interior_left(unit)
    return _judgement(state).outcome(state.board.turn, state.ship_turns, boxes - left, boxes)


def log_end(state: State) -> None:
    awards: list[Award] = []
    for unit in state.units:
        points, reason = _final_award(state, unit)
        if points:
            awards.append({"unit": unit.index, "reason": reason, "points": points})
    event: Ended = {**_judgement(state).event("GAL-VIC-1", state.board.turn), "awards": awards}
    state.log(event)
