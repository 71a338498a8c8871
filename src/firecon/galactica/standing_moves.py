"""Steering by a standing order. It is given a target only as the unit's own side knows it."""

from typing import Final

from mypy_extensions import i64

from firecon.galactica.board import Board
from firecon.galactica.charts import IMPULSES, moves_between
from firecon.galactica.designs import SHIP
from firecon.galactica.hexes import HexMap, axial, hex_range, row_of, step_q, step_r, turns_toward
from firecon.galactica.manoeuvres import (
    AHEAD,
    ALL_MANOEUVRES,
    LEFT,
    RIGHT,
    SLIP_LEFT,
    SLIP_RIGHT,
    SNAP,
    facing_after,
    heading,
    turn_mode,
    why_forbidden,
)
from firecon.galactica.orders import Instruction
from firecon.galactica.setup import NONE
from firecon.galactica.unit import ON_MAP, Unit

# Costs, against 4 for each hex from where the unit should be.
_PER_HEX: Final = 4
_PER_TURN_AWAY: Final = 3
_SNAP: Final = 5  # it comes once a turn
_TRAPPED: Final = 10_000
_OFF_THE_MAP: Final = 20_000

_FAR: Final = 12  # hexes ahead, for an order with no destination
GUARD_RANGE: Final = 6  # hexes, for an order that names none


def _can_come_about(hex_map: HexMap, q: i64, r: i64, facing: i64, wait: i64, mode: i64) -> bool:
    """Whether the tightest circle, one way or the other, stays on the map."""
    if hex_map.margin(q, r) > 2 * mode + wait:
        return True
    for side in range(2):
        way: i64 = 5 if side else 1
        at_q = q + step_q(facing) * wait
        at_r = r + step_r(facing) * wait
        direction = facing
        legs: i64 = 0
        while legs < 6 and hex_map.holds(at_q, at_r):
            direction = (direction + way) % 6
            at_q += step_q(direction) * mode
            at_r += step_r(direction) * mode
            legs += 1
        if legs == 6:
            return True
    return False


def _lead(board: Board, unit: Unit, target: Unit) -> i64:
    """How many hexes ahead of a target to aim."""
    distance = unit.range_to(target)
    if distance > 2 or unit.speed == 0:
        closing = unit.speed + target.speed
        return min(4, distance * target.speed // max(1, closing))
    # Close in, be where it is as our next move comes: that is when a dive starts (GAL-DSQ-2).
    impulse = board.impulse
    last = impulse
    while last < IMPULSES and moves_between(unit.speed, impulse, last + 1) == 0:
        last += 1
    return moves_between(target.speed, impulse, last)


def _beyond_edge(hex_map: HexMap, unit: Unit, edge: i64) -> tuple[i64, i64]:
    row = row_of(unit.q, unit.r)
    column = unit.q
    if edge % 2:
        column = hex_map.columns + _FAR if edge == 1 else -_FAR
    else:
        row = hex_map.rows + _FAR if edge == 2 else -_FAR
    return column, row - (column + 1) // 2


def on_guard(board: Board, unit: Unit, order: Instruction) -> Instruction:
    """Pursue the nearest enemy that is close to the friend, or else escort the friend.

    Fighters leave ships alone, and ships go for nothing else.
    """
    friend = board.units[order.target]
    reach = order.value(0, GUARD_RANGE) if friend.in_sight() else NONE
    prey: Unit | None = None
    for enemy in board.units:
        if enemy.side == unit.side or not enemy.in_sight() or enemy.range_to(friend) > reach:
            continue
        nearer = prey is None or unit.range_to(enemy) < unit.range_to(prey)
        if nearer and (enemy.kind == SHIP) == (unit.kind == SHIP):
            prey = enemy
    if prey is None:
        return Instruction(unit.index, "escort", order.target)
    return Instruction(unit.index, "pursue", prey.index)


def steer(board: Board, unit: Unit, order: Instruction, target: Unit | None) -> i64:
    """The best legal manoeuvre. Only `leave by` takes a unit off the map, if it can help it."""
    hex_map = board.setup.map
    verb = order.verb
    exit_edge: i64 = NONE
    hold: i64 = 0
    to_q: i64
    to_r: i64
    if target is not None and target.place == ON_MAP:
        lead = _lead(board, unit, target)
        to_q = target.q + step_q(target.facing) * lead
        to_r = target.r + step_r(target.facing) * lead
        if verb == "avoid":
            # Away from the target, but drawn to the middle so as not to be cornered.
            middle_q, middle_r = axial(hex_map.columns // 2 * 100 + hex_map.rows // 2)
            distance = max(1, unit.range_to(target))
            to_q = unit.q + (unit.q - target.q) * _FAR // distance + (middle_q - unit.q) // 2
            to_r = unit.r + (unit.r - target.r) * _FAR // distance + (middle_r - unit.r) // 2
        else:
            hold = 1 if verb == "escort" else max(0, order.first)
    elif verb == "go to":
        to_q, to_r = axial(order.first)
    elif verb == "leave by":
        exit_edge = order.first
        to_q, to_r = _beyond_edge(hex_map, unit, exit_edge)
    else:
        to_q = unit.q + step_q(unit.facing) * _FAR
        to_r = unit.r + step_r(unit.facing) * _FAR
    return _best_manoeuvre(hex_map, unit, to_q, to_r, hold, exit_edge)


def _cost_of(manoeuvre: i64) -> i64:
    return _SNAP if manoeuvre >= SNAP else 1 if manoeuvre in (LEFT, RIGHT) else 0


def _best_manoeuvre(
    hex_map: HexMap, unit: Unit, to_q: i64, to_r: i64, hold: i64, exit_edge: i64
) -> i64:
    """The manoeuvre that best brings a unit `hold` hexes from a place, facing it."""
    moving: i64 = 1 if unit.speed > 0 else 0
    mode = turn_mode(unit)
    astray = hex_range(to_q - unit.q, to_r - unit.r) - hold
    ideal = _PER_HEX * max(0, max(astray, -astray) - moving)  # no manoeuvre costs less
    count: i64 = SNAP if unit.kind == SHIP or unit.snapped else ALL_MANOEUVRES
    best: i64 = AHEAD
    least: i64 = 1 << 30
    for manoeuvre in range(count):
        cost = _cost_of(manoeuvre)
        if ideal + cost >= least:
            if manoeuvre >= SLIP_LEFT:
                break  # none of the rest is cheaper
            continue
        direction = heading(unit.facing, manoeuvre)
        facing = facing_after(unit.facing, manoeuvre)
        q = unit.q + step_q(direction) * moving
        r = unit.r + step_r(direction) * moving
        astray = hex_range(to_q - q, to_r - r) - hold
        cost += _PER_HEX * max(astray, -astray)
        cost += _PER_TURN_AWAY * turns_toward(facing, to_q - q, to_r - r)
        if cost >= least or why_forbidden(unit, manoeuvre):
            continue
        if not hex_map.holds(q, r):
            if hex_map.edge_crossed(q, r) != exit_edge:
                cost += _OFF_THE_MAP
        elif moving and (exit_edge == NONE or hex_map.to_edge(q, r, exit_edge) > 3 * mode):
            straight: i64 = 1
            if manoeuvre in (AHEAD, SLIP_LEFT, SLIP_RIGHT):
                straight += unit.straight
            if not _can_come_about(hex_map, q, r, facing, max(0, mode - straight), mode):
                cost += _TRAPPED - 100 * hex_map.margin(q + step_q(facing), r + step_r(facing))
        if cost < least:
            best = manoeuvre
            least = cost
    return best
