"""Segment 6A: hidden moves, then the visible ones group by group (GAL-MOV-1, GAL-QSE-4)."""

from typing import Final

from mypy_extensions import i64

from firecon.galactica.board import Board, pair, unpair
from firecon.galactica.designs import SHIP
from firecon.galactica.hexes import hex_number
from firecon.galactica.manoeuvres import (
    AHEAD,
    MANOEUVRES,
    check_plot,
    due,
    moves_to_plot,
    perform,
    why_forbidden,
)
from firecon.galactica.orders import HELM_SLOT, PLOT, Given, Instruction, is_given
from firecon.galactica.qse import reveal_phased_in_sight
from firecon.galactica.returning import bound_for
from firecon.galactica.setup import NONE
from firecon.galactica.standing_moves import on_guard, steer
from firecon.galactica.state import State
from firecon.galactica.unit import DISENGAGED, ON_MAP, SAFE, Unit
from firecon.galactica.view import GalacticaView

_FIGHTERS: Final = 100
_NO_PLOT: Final[list[int]] = []


def group_of(unit: Unit) -> i64:
    """A unit's movement group. Ships move before fighters, and the slow before the fast."""
    return unit.speed if unit.kind == SHIP else _FIGHTERS + unit.speed


def next_group(state: State) -> i64:
    impulse = state.board.impulse
    group: i64 = NONE
    for unit in state.roster.on_map:
        own = group_of(unit)
        sooner = own > state.group and (group == NONE or own < group)
        if sooner and not unit.hidden and due(unit, impulse):
            group = own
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
    if view.secrets[unit.index].adrift:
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
    secrets = state.secrets[unit.index]
    if secrets.adrift:
        return AHEAD
    order = secrets.standing[HELM_SLOT]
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


def move_hidden(state: State, given: Given) -> None:
    movers: list[Unit] = []
    manoeuvres: list[int] = []
    for unit in state.roster.on_map:
        if not unit.hidden:
            continue
        plot = before = state.secrets[unit.index].plot
        wanted = moves_wanted(state.board, unit)
        if is_given(given, unit.index):
            plot = given[unit.index][0].values
        elif wanted:
            plot = _write_plot(state, unit, wanted)
        if due(unit, state.board.impulse):
            # Damage can slow a unit in mid-turn, onto impulses that its plot did not foresee.
            manoeuvre = plot[0] if plot else AHEAD
            movers.append(unit)
            manoeuvres.append(AHEAD if why_forbidden(unit, manoeuvre) else manoeuvre)
            plot = plot[1:] if len(plot) > 1 else _NO_PLOT
        if plot is not before and (plot or before):
            state.edit_secrets(unit.index).plot = plot
    _move_together(state, movers, manoeuvres)
    reveal_phased_in_sight(state)


def move_group(state: State, given: Given) -> None:
    """Move the current group. All its units choose before any of them moves."""
    movers: list[Unit] = []
    manoeuvres: list[int] = []
    for unit in state.roster.on_map:
        if in_group(state.board, unit, state.group):
            movers.append(unit)
            direct = is_given(given, unit.index)
            manoeuvres.append(
                given[unit.index][0].values[0] if direct else _by_standing_order(state, unit)
            )
    _move_together(state, movers, manoeuvres)


def _move_together(state: State, movers: list[Unit], manoeuvres: list[int]) -> None:
    for mover, manoeuvre in zip(movers, manoeuvres):  # noqa: B905 (`strict` is slow compiled)
        if mover.speed > 0 or manoeuvre != AHEAD:
            _move(state, state.edit_course(mover), manoeuvre)
    before: list[Unit] | None = None
    for mover in movers:
        unit = state.units[mover.index]
        for other in state.roster.enemies(unit):
            if unit.range_to(other) == 0:
                if before is None:
                    before = _before(state, movers)
                first = before[min(unit.index, other.index)]
                second = before[max(unit.index, other.index)]
                if first.q != second.q or first.r != second.r:
                    state.board.joined[pair(unit, other)] = (second.q - first.q, second.r - first.r)


def _before(state: State, movers: list[Unit]) -> list[Unit]:
    units = state.units.copy()
    for mover in movers:
        units[mover.index] = mover
    return units


def forget_separated_pairs(board: Board) -> None:
    for key in list(board.joined):
        first, second = unpair(key)
        one = board.units[first]
        other = board.units[second]
        if one.range_to(other) > 0 or one.place != ON_MAP or other.place != ON_MAP:
            del board.joined[key]


def _move(state: State, unit: Unit, manoeuvre: i64) -> None:
    perform(unit, manoeuvre)
    hex_map = state.setup.map
    on_map = hex_map.holds(unit.q, unit.r)
    number: i64 = hex_number(unit.q, unit.r) if on_map else 0
    if unit.hidden and unit.speed > 0:
        secrets = state.edit_secrets(unit.index)
        secrets.trail = [*secrets.trail, number]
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
