"""Cinematic movement orders: what is legal, where it leads, its notation (FT-MOVE, CON-MOVE)."""

import re
from typing import Final

from mypy_extensions import mypyc_attr

from firecon.core.refusal import MalformedOrder
from firecon.thrust.model.ship import Ship
from firecon.thrust.space.arcs import DIRECTIONS, turned

_HALF_CIRCLE: Final = 6


@mypyc_attr(acyclic=True)
class Move:
    """A turn in points, positive to starboard, and a change of velocity.

    With `back`, the ship makes all of `turn` at the start, and turns back at the midpoint.
    """

    def __init__(self, turn: int, change: int, roll: bool = False, back: int = 0) -> None:
        self.turn: Final = turn
        self.change: Final = change
        self.roll: Final = roll  # FT-MOVE-6
        self.back: Final = back  # FT-MOVE-7

    def uses_thrust(self) -> bool:
        return self.turn != 0 or self.change != 0 or self.roll or self.back != 0

    def uses_main_drive(self) -> bool:
        """Whether it changes velocity, which forbids aft fire (FT-ARC-2)."""
        return self.change != 0

    def text(self) -> str:
        turns = [
            f"{'S' if turn > 0 else 'P'}{abs(turn)}" for turn in (self.turn, self.back) if turn
        ]
        change = f"{self.change:+d}" if self.change else ""
        return (" ".join(turns) + change + " roll" * self.roll).strip() or "-"


STRAIGHT_ON: Final = Move(0, 0)


def turn_limit(thrust: int, advanced: bool) -> int:
    """The most points that a ship with this thrust may turn (FT-MOVE-2)."""
    return thrust if advanced or thrust == 1 else thrust // 2


def turn_allowance(ship: Ship) -> int:
    """The points it may turn now. Continuum's thrust 1 cannot turn twice running (CON-MOVE-1)."""
    thrust = ship.thrust()
    advanced = ship.sheet.advanced
    return 0 if ship.turned and thrust == 1 and not advanced else turn_limit(thrust, advanced)


def may_pivot(ship: Ship) -> bool:
    """Whether it is halted and may turn freely (FT-MOVE-5). Continuum drops that rule."""
    return ship.velocity == 0 and ship.thrust() > 0 and not ship.sheet.continuum


def uneven_legs(ship: Ship, velocity: int) -> bool:
    """Whether the second leg is 1 mu longer than the first (CON-MOVE-1)."""
    return ship.sheet.continuum and velocity & 1 == 1


def first_leg(course: int, turn: int) -> int:
    """The course after the smaller half of a turn (FT-MOVE-4)."""
    return turned(course, turn >> 1 if turn >= 0 else -(-turn >> 1))


def travel(course: int, turn: int, velocity: int) -> tuple[float, float]:
    """The offset from start to end of a move made at this, its new, velocity (FT-MOVE-4)."""
    first = DIRECTIONS[first_leg(course, turn)]
    last = DIRECTIONS[turned(course, turn)]
    half = velocity * 0.5
    return (first.sin + last.sin) * half, (first.cos + last.cos) * half


def _size(number: int) -> int:
    """Compiled, `abs` of an integer is slow."""
    return -number if number < 0 else number


def check_move(ship: Ship, move: Move, opposite_turns: bool = False) -> None:
    if not move.uses_thrust():
        return
    if move.back and not (opposite_turns and move.turn * move.back < 0):
        reason = "two turns must be opposite" if opposite_turns else "an order holds one turn"
        raise ship.refusal(reason, "CON-MOVE-2" if ship.sheet.continuum else "FT-MOVE-7")
    points = _size(move.turn) + _size(move.back)
    if move.back and _size(move.turn) != points // 2 and not ship.sheet.continuum:
        reason = f"{move.text()} turns {points} points, so its first turn must be {points // 2}"
        raise ship.refusal(reason, "FT-MOVE-7")
    turn = points + int(move.roll)
    ship.require_control()
    thrust = ship.thrust()
    if move.change == 0 and may_pivot(ship) and turn == _size(move.turn) <= _HALF_CIRCLE:
        return
    if ship.velocity + move.change < 0:
        reason = f"{move.text()} would take velocity {ship.velocity} below 0"
        raise ship.refusal(reason, "FT-MOVE-1")
    spent = turn + _size(move.change)
    if spent > thrust:
        raise ship.refusal(f"{move.text()} spends {spent} thrust, and it has {thrust}", "FT-MOVE-2")
    limit = turn_limit(thrust, ship.sheet.advanced)
    if turn > limit:
        reason = f"{move.text()} turns {turn} points, and thrust {thrust} allows {limit}"
        raise ship.refusal(reason, "FT-MOVE-2")
    if ship.turned and turn > turn_allowance(ship):
        raise ship.refusal("with thrust 1 it cannot turn in two turns running", "CON-MOVE-1")


_legal: Final[dict[int, list[Move]]] = {}


def legal_moves(ship: Ship) -> list[Move]:
    """Every order with no roll or second turn, port to starboard. The list is shared."""
    thrust = ship.thrust()
    braking = min(thrust, ship.velocity)
    limit = turn_allowance(ship)
    pivots = may_pivot(ship)
    key = ((thrust * 256 + braking) * 256 + limit) * 2 + int(pivots)
    moves = _legal.get(key)
    if moves is None:
        widest = max(limit, _HALF_CIRCLE) if pivots else limit
        moves = []
        for turn in range(-widest, widest + 1):
            spare = thrust - abs(turn) if abs(turn) <= limit else 0
            moves.extend(Move(turn, change) for change in range(-min(spare, braking), spare + 1))
        _legal[key] = moves
    return moves


_NUMBER: Final = "[0-9]{1,6}(?![0-9])"
_ROLL: Final = re.compile(",? ?ROLL,?")
_PART: Final = re.compile(f"([PS+-]) ?({_NUMBER})|({_NUMBER}) ?([PS])")
_NOTATION: Final = re.compile(
    f"(?P<old>{_NUMBER})?"
    f"(?P<parts>(?:[ ,]*(?:[PS+-] ?{_NUMBER}|{_NUMBER} ?[PS])){{0,4}}| ?-)"
    f"(?: ?: ?(?P<new>{_NUMBER}))?"
)


def parse_move(ship: Ship, text: str) -> Move:
    """Read `P2+4`, `+2,S1`, `1S+1`, `-` or the long form `8P2+4:12` (FT-MOVE-3)."""
    written, rolls = _ROLL.subn(" ", text.upper().replace("\N{MINUS SIGN}", "-"), count=1)
    if ship.velocity == 0:  # a pivot may be written as a rotation (FT-MOVE-5)
        written = written.replace("RP", "P").replace("RS", "S")
    match = _NOTATION.fullmatch(" ".join(written.split()))
    if match is None or (match["old"] and not match["new"] and not match["parts"]):
        reason = f"{text.strip()[:40]!r} is not a move such as P2+4, S1, -3 or 8P2+4:12"
        raise MalformedOrder(ship.title(), reason, "FT-MOVE-3")
    turns: list[int] = []
    changes: list[int] = []
    for part in _PART.finditer(match["parts"]):
        sign, digits = part[1] or part[4], part[2] or part[3]
        (turns if sign in "PS" else changes).append(-int(digits) if sign in "P-" else int(digits))
    if len(turns) > 2 or (len(turns) == 2 and turns[0] * turns[1] >= 0):
        if ship.sheet.continuum:
            raise ship.refusal("an order holds one turn, or two opposite ones", "CON-MOVE-2")
        raise ship.refusal("an order holds one turn", "FT-MOVE-7")
    if len(changes) > 1:
        raise MalformedOrder(ship.title(), "an order holds one change of velocity", "FT-MOVE-3")
    move = Move(sum(turns[:1]), sum(changes), rolls > 0, sum(turns[1:]))
    if match["old"] and int(match["old"]) != ship.velocity:
        raise ship.refusal(f"its velocity is {ship.velocity}, not {match['old']}", "FT-MOVE-3")
    if match["new"] and int(match["new"]) != ship.velocity + move.change:
        reason = f"{move.text()} gives velocity {ship.velocity + move.change}, not {match['new']}"
        raise ship.refusal(reason, "FT-MOVE-3")
    return move
