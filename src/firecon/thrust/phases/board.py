"""Boarding from alongside, once ships have fired (FT-BRD-1, CON-BRD-1)."""

from typing import Final

from firecon.core.game import Order
from firecon.thrust.choices import Choices, Option, Slot
from firecon.thrust.combat.boarding import factors_of, storm
from firecon.thrust.combat.can_fire import check_firer
from firecon.thrust.combat.parties import marines_of, parties_to_send, send
from firecon.thrust.model.busy import CLOAKED
from firecon.thrust.model.groups import Group
from firecon.thrust.model.ship import Ship
from firecon.thrust.model.state import State
from firecon.thrust.model.table import Table
from firecon.thrust.model.troops import MARINES
from firecon.thrust.orders import BOARD
from firecon.thrust.phases.hangars import resolve_fighter_losses
from firecon.thrust.phases.notation import NUMBER, TAG, Line, Names
from firecon.thrust.phases.phase import NEITHER, Decision, owed_by
from firecon.thrust.space.arcs import COS, SIN, range_text, within
from firecon.thrust.view import ThrustView

REACH: Final = 6.0
_RULE: Final = "FT-BRD-1"


class Crossing:
    def __init__(self, ship: int, target: int, parties: int = 0) -> None:
        self.ship: Final = ship
        self.target: Final = target
        self.parties: Final = parties  # in Continuum; otherwise all its factors go


class Board(Order):
    def __init__(self, crossings: list[Crossing]) -> None:
        self.crossings: Final = crossings


def _heading(ship: Ship) -> tuple[float, float]:
    return (ship.drift_x, ship.drift_y) if ship.vector else (SIN[ship.course], COS[ship.course])


def _why_apart(ship: Ship, target: Ship) -> str:
    """Why the target cannot be boarded from here; empty if it is alongside."""
    if target.busy & CLOAKED:
        return "is cloaked"
    if not within(ship.range_to(target), REACH):
        return f"is at {range_text(ship.range_to(target))}, and must be within {REACH:g} mu"
    if abs(ship.velocity - target.velocity) > 1:
        return "must be within 1 of its velocity"
    x, y = _heading(ship)
    other_x, other_y = _heading(target)
    parallel = x * other_x + y * other_y > COS[1] - 1e-6
    return "" if parallel else "must be within 1 point of its course"


def strength(table: Table, ship: Ship, turn: int) -> int:
    """The factors, or in Continuum the parties, that it can send."""
    if not ship.may_attack():
        return 0
    if ship.sheet.continuum:
        return marines_of(ship) + (parties_to_send(ship) if table.options.boarding else 0)
    return 0 if ship.sheet.design.civilian else factors_of(ship, turn)


def alongside(table: Table, ships: list[Ship], ship: Ship, turn: int) -> list[Ship]:
    """The enemies that it can board."""
    if strength(table, ship, turn) == 0:
        return []
    near = [s for s in ships if s.side != ship.side and within(ship.range_to(s), REACH)]
    return [enemy for enemy in near if enemy.on_table() and not _why_apart(ship, enemy)]


def _text(ships: list[Ship], crossing: Crossing) -> str:
    parties = f" with {crossing.parties}" if crossing.parties else ""
    return f"{ships[crossing.ship].tag} board {ships[crossing.target].tag}{parties}"


class BoardPhase(Decision[Board, Ship]):
    name = BOARD
    order_type = Board
    form = f"board {TAG}(?: with ({NUMBER}))?"
    example = "board R3"

    def in_play(self, table: Table, ships: list[Ship]) -> bool:
        marines = any(system.kind == MARINES for ship in ships for system in ship.sheet.systems)
        return table.options.boarding or marines

    def begin(self, state: State) -> int:
        ships = state.ships
        return owed_by([s.side for s in ships if alongside(state.table, ships, s, state.turn)])

    def check(self, state: State, side: int, order: Board) -> None:
        named: set[int] = set()
        for crossing in order.crossings:
            ship = state.own_ship(side, crossing.ship, _RULE)
            check_firer(ship)
            if ship.index in named:
                raise ship.refusal("it boards one ship a turn", _RULE)
            named.add(ship.index)
            target = state.ship(crossing.target, _RULE)
            why = "is a friend" if target.side == side else _why_apart(ship, target)
            if why:
                raise ship.refusal(f"{target.title()} {why}", _RULE)
            most = strength(state.table, ship, state.turn)
            if not ship.sheet.continuum:
                if most == 0:
                    raise ship.refusal("it has no factor to send", "FT-BRD-2")
                if crossing.parties:
                    raise ship.refusal("it boards with all its factors", "FT-BRD-2")
            elif most == 0:
                raise ship.refusal("it has no party that can cross", "CON-BRD-1")
            elif not 1 <= crossing.parties <= most:
                reason = f"say how many parties cross, from `with 1` to `with {most}`"
                raise ship.refusal(reason, "CON-BRD-1")

    def resolve(self, state: State, orders: list[Board | None]) -> int:
        """The winner of the initiative goes first."""
        for side in (state.initiative, 1 - state.initiative):
            order = orders[side]
            if order is not None:
                self.apply(state, side, order)
        resolve_fighter_losses(state)
        return NEITHER

    def apply(self, state: State, side: int, order: Board) -> None:
        pooled: dict[int, list[int]] = {}
        for crossing in order.crossings:
            ship = state.ships[crossing.ship]
            if ship.sheet.continuum:
                send(state, ship.index, crossing.target, crossing.parties, "alongside")
            elif strength(state.table, ship, state.turn) > 0:  # it may just have been boarded
                pooled.setdefault(crossing.target, []).append(ship.index)
        for target, ships in pooled.items():
            storm(state, ships, target)

    def parse(self, names: Names, lines: list[Line]) -> Board:
        crossings: list[Crossing] = []
        for line in lines:
            target = names.ship_index(line.parts[0])
            crossings.append(Crossing(names.ship(line.tag).index, target, int(line.parts[1] or 0)))
        return Board(crossings)

    def format(self, ships: list[Ship], groups: list[Group], order: Board) -> list[str]:
        return [_text(ships, crossing) for crossing in order.crossings]

    def actors(self, view: ThrustView) -> list[Ship]:
        return [s for s in view.friends() if alongside(view.table, view.ships, s, view.turn)]

    def choices(self, view: ThrustView, unit: Ship) -> Choices[Ship]:
        most = strength(view.table, unit, view.turn)
        sizes = list(range(1, most + 1)) if unit.sheet.continuum else [0]
        options: list[Option] = []
        for enemy in alongside(view.table, view.ships, unit, view.turn):
            for size in sizes:
                text = _text(view.ships, Crossing(unit.index, enemy.index, size))
                options.append(Option(text, [enemy], cost=size))
        return Choices(unit, [Slot(unit.tag, options)])
