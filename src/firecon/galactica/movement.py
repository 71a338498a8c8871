"""Segment 6A: hidden moves, then the visible ones group by group (GAL-MOV-1, GAL-QSE-4)."""

from typing import Final

from librt.vecs import append, vec
from mypy_extensions import i64

from firecon.galactica.board import Board, meeting_of, pair, unpair
from firecon.galactica.designs import SHIP
from firecon.galactica.hexes import hex_number, step_q, step_r
from firecon.galactica.manoeuvres import (
    AHEAD,
    MANOEUVRES,
    check_plot,
    due,
    heading,
    moves_to_plot,
    perform,
    why_forbidden,
)
from firecon.galactica.meetings import key_of
from firecon.galactica.orders import PLOT, Given, Instruction, is_given
from firecon.galactica.qse import reveal_phased_in_sight
from firecon.galactica.returning import bound_for
from firecon.galactica.setup import NONE
from firecon.galactica.standing_moves import on_guard, steer
from firecon.galactica.state import State
from firecon.galactica.unit import DISENGAGED, NEVER, ON_MAP, SAFE, Unit
from firecon.galactica.view import GalacticaView

_FIGHTERS: Final = 100
# Lists of movers hold a unit's index in these low bits, and its group or manoeuvre above them.
_BITS: Final = 12
_INDEX: Final = (1 << _BITS) - 1
_NO_PLOT: Final[list[int]] = []


def group_of(unit: Unit) -> i64:
    """A unit's movement group. Ships move before fighters, and the slow before the fast."""
    return unit.speed if unit.kind == SHIP else _FIGHTERS + unit.speed


def _due_now(state: State) -> vec[i64]:
    """The units in sight that move on this impulse, each with its group."""
    roster, board = state.roster, state.board
    if roster.due_at != board.now():
        found = vec[i64](capacity=len(roster.on_map))
        for unit in roster.on_map:
            if not unit.hidden and due(unit, board.impulse):
                found = append(found, group_of(unit) << _BITS | unit.index)
        roster.due, roster.due_at = found, board.now()
    return roster.due


def next_group(state: State) -> i64:
    group: i64 = NEVER
    for mover in _due_now(state):
        if mover >> _BITS > state.group:
            group = min(group, mover >> _BITS)
    if group == NEVER:
        return NONE
    return group


def in_group(board: Board, unit: Unit, group: i64) -> bool:
    return not unit.hidden and group_of(unit) == group and due(unit, board.impulse)


def moves_wanted(board: Board, unit: Unit) -> i64:
    """How many manoeuvres a hidden unit's side writes for it on this impulse."""
    if not unit.hidden or unit.place != ON_MAP:
        return 0
    if not board.setup.options.preplot:
        return int(due(unit, board.impulse))
    writing = board.impulse % 8 == 1 or unit.switched_at + 1 == board.now()
    return moves_to_plot(unit, board.impulse) if writing else 0


def moves_now(view: GalacticaView, unit: Unit) -> int:
    """How many manoeuvres a `move` instruction holds at this decision."""
    if view.decision == PLOT:
        return moves_wanted(view.board, unit)
    return int(in_group(view.board, unit, view.group))


def check_moves(view: GalacticaView, unit: Unit, orders: list[Instruction]) -> None:
    manoeuvres = orders[0].values
    wanted = moves_now(view, unit)
    if view.secrets_of(unit).adrift:
        raise unit.refusal("with no life support it drifts", "GAL-NRG-1")
    if wanted == 0:
        raise unit.refusal("it does not move now", "GAL-MOV-1")
    if len(manoeuvres) != wanted:
        rule = "GAL-MOV-1" if wanted == 1 else "GAL-QSE-4"
        raise unit.refusal(f"it has {wanted} to move now, not {len(manoeuvres)}", rule)
    check_plot(unit, manoeuvres)


def _known_target(state: State, unit: Unit, order: Instruction) -> Unit | None:
    """An order's target as this unit knows it. A hidden one is known only in a sighting."""
    if order.target == NONE:
        return None
    target = state.units[order.target]
    if not target.hidden:
        return target
    return state.glimpse(target) if pair(unit, target) in state.board.sightings else None


def _by_standing_order(state: State, unit: Unit) -> i64:
    if state.secrets[unit.index].adrift:
        return AHEAD
    order = state.secrets[unit.index].helm_order
    home = bound_for(state, unit) if unit.out_of_ammunition() else None
    if home is not None:
        order = Instruction(unit.index, "return to", home.index)
    elif order.verb == "guard":
        order = on_guard(state.board, unit, order)
    return steer(state.board, unit, order, _known_target(state, unit, order))


def _write_plot(state: State, unit: Unit, moves: i64) -> list[int]:
    plot: list[int] = [_by_standing_order(state, unit)]
    for _ in range(moves - 1):
        unit = unit.copy()
        perform(unit, plot[-1])
        plot.append(_by_standing_order(state, unit))
    return plot


def _follow_plot(state: State, unit: Unit, given: Given) -> i64:
    """Write a hidden unit's plot if it is time to, and take from it the move now due, or NONE."""
    plot = before = state.secrets[unit.index].plot
    board = state.board
    wanted = moves_wanted(board, unit)
    if is_given(given, unit.index):
        plot = given[unit.index][0].values
    elif wanted == 1 and not plot and due(unit, board.impulse):
        return _by_standing_order(state, unit)  # a plot that is used up at once
    elif wanted:
        plot = _write_plot(state, unit, wanted)
    manoeuvre: i64 = NONE
    if due(unit, board.impulse):
        # Damage can slow a unit in mid-turn, onto impulses that its plot did not foresee.
        manoeuvre = plot[0] if plot and not why_forbidden(unit, plot[0]) else AHEAD
        plot = plot[1:] if len(plot) > 1 else _NO_PLOT
    if plot is not before and (plot or before):
        state.edit_secrets(unit.index).plot = plot
    return manoeuvre


def move_hidden(state: State, given: Given) -> None:
    with_qse = state.roster.with_qse
    if len(with_qse) == 0 and not state.board.sightings:
        return
    moves = vec[i64](capacity=len(with_qse))
    for index in with_qse:
        if state.units[index].hidden:
            manoeuvre = _follow_plot(state, state.units[index], given)
            if manoeuvre != NONE:
                moves = append(moves, manoeuvre << _BITS | index)
    _move_together(state, moves)
    reveal_phased_in_sight(state)


def move_group(state: State, given: Given) -> None:
    """Move the current group. All its units choose before any of them moves."""
    movers = _due_now(state)
    moves = vec[i64](capacity=len(movers))
    for mover in movers:
        if mover >> _BITS == state.group:
            index = mover & _INDEX
            if is_given(given, index):
                manoeuvre: i64 = given[index][0].values[0]
            else:
                manoeuvre = _by_standing_order(state, state.units[index])
            moves = append(moves, manoeuvre << _BITS | index)
    _move_together(state, moves)


def _move_together(state: State, moves: vec[i64]) -> None:
    units, roster = state.units, state.roster
    for move in moves:
        if units[move & _INDEX].speed > 0 or move >> _BITS != AHEAD:
            _move(state, state.edit_course(units[move & _INDEX]), move >> _BITS)
    for place in range(len(moves)):
        unit = units[moves[place] & _INDEX]
        if any(unit.shares_hex(other) for other in roster.enemies(unit)):
            _note_meetings(state, moves, place)
            return


def _last_step(unit: Unit, manoeuvre: i64) -> tuple[i64, i64]:
    """The offset that a unit has just moved by. With NONE, it was not among those that moved."""
    if manoeuvre == NONE or unit.speed == 0:
        return 0, 0
    way = heading(unit.facing, manoeuvre) if unit.slipped else unit.facing
    return step_q(way), step_r(way)


def _note_meetings(state: State, moves: vec[i64], first: i64) -> None:
    """Note how enemies lay before they met (GAL-MAP-3). No mover before the `first` met any."""
    count: i64 = len(state.units)
    manoeuvres = vec[i64]([NONE] * count)
    for move in moves:
        manoeuvres[move & _INDEX] = move >> _BITS
    met: list[int] = []
    for place in range(first, len(moves)):
        move = moves[place]
        unit = state.units[move & _INDEX]
        for other in state.roster.enemies(unit):
            if unit.shares_hex(other):
                own_q, own_r = _last_step(unit, move >> _BITS)
                their_q, their_r = _last_step(other, manoeuvres[other.index])
                dq, dr = own_q - their_q, own_r - their_r
                if dq or dr:
                    met.append(meeting_of(unit, other, dq, dr))
    if met:
        state.board.join(met)


def _separated(board: Board, key: i64) -> bool:
    first, second = unpair(key)
    one, other = board.units[first], board.units[second]
    return not one.shares_hex(other) or one.place != ON_MAP or other.place != ON_MAP


def forget_separated_pairs(board: Board) -> None:
    if any(_separated(board, key_of(met)) for met in board.joined):
        board.joined = vec[i64]([met for met in board.joined if not _separated(board, key_of(met))])


def _move(state: State, unit: Unit, manoeuvre: i64) -> None:
    perform(unit, manoeuvre)
    hex_map = state.setup.map
    on_map = hex_map.holds(unit.q, unit.r)
    number: i64 = 0
    if on_map:
        number = hex_number(unit.q, unit.r)
    if unit.hidden and unit.speed > 0:
        state.trails.setdefault(unit.index, []).append(number)
    if state.logging:
        state.log_if_seen(
            unit,
            {
                "kind": "move",
                "rule": "GAL-QSE-4" if unit.hidden else "GAL-MOV-2",
                "unit": unit.index,
                "manoeuvre": MANOEUVRES[manoeuvre],
                "hex": number,
                "facing": unit.facing,
            },
        )
    if not on_map:
        leave_map(state, unit, hex_map.edge_crossed(unit.q, unit.r))


def leave_map(state: State, unit: Unit, edge: int) -> None:
    safe = edge == state.setup.safe_edges[unit.side]
    state.remove(unit, SAFE if safe else DISENGAGED, "GAL-MAP-1", edge)
