"""The secret part of setting up: Death Squads, ambushers, and who starts phased."""

from functools import lru_cache

from mypy_extensions import i64

from firecon.core.refusal import Refusal
from firecon.galactica.board import Board
from firecon.galactica.charts import FULL_FLIGHT
from firecon.galactica.designs import SHIP
from firecon.galactica.hexes import HexMap, axial, hex_range
from firecon.galactica.orders import Given, Instruction
from firecon.galactica.setup import Ambush
from firecon.galactica.state import State
from firecon.galactica.unit import ON_MAP, Unit
from firecon.galactica.view import GalacticaView


def own_ambushes(view: GalacticaView) -> list[Ambush]:
    board = view.board
    return [a for a in board.setup.ambushes if board.units[a.units[0]].side == view.side]


def largest_flight(board: Board) -> int:
    return 1 if board.setup.options.small_scale else FULL_FLIGHT


def enemy_ships(board: Board, ambush: Ambush) -> list[Unit]:
    side = board.units[ambush.units[0]].side
    return [u for u in board.units if u.side != side and u.kind == SHIP and u.place == ON_MAP]


def _is_clear(place: i64, ships: list[Unit], distance: i64) -> bool:
    q, r = axial(place)
    return all(hex_range(ship.q - q, ship.r - r) >= distance for ship in ships)


def can_hide_at(board: Board, ambush: Ambush, ships: list[Unit], place: i64) -> bool:
    """Whether an ambush may start in a hex. `ships` are its `enemy_ships`."""
    q, r = axial(place)
    return board.setup.map.holds(q, r) and _is_clear(place, ships, ambush.distance)


@lru_cache(maxsize=8)
def _clear_hexes(hex_map: HexMap, ships: tuple[Unit, ...], distance: int) -> list[int]:
    listed = list(ships)
    return [place for place in hex_map.numbers() if _is_clear(place, listed, distance)]


def hiding_places(board: Board, ambush: Ambush) -> list[int]:
    """Every hex where an ambush may start. All of a scenario's battles share the answer."""
    return _clear_hexes(board.setup.map, tuple(enemy_ships(board, ambush)), ambush.distance).copy()


def _check_ambush(board: Board, ambush: Ambush, starts: list[Instruction]) -> None:
    ships = enemy_ships(board, ambush)
    fighters = 0
    for start in starts:
        unit = board.units[start.unit]
        if not can_hide_at(board, ambush, ships, start.value(0)):
            reason = f"it starts on the map, {ambush.distance} or more from every enemy ship"
            raise unit.refusal(reason, "GAL-SCN-4")
        if not 0 <= start.value(1) < 6 or not 1 <= start.value(2, 1) <= largest_flight(board):
            reason = f"it needs a facing, and from 1 to {largest_flight(board)} fighters"
            raise unit.refusal(reason, "GAL-FTR-1")
        fighters += start.value(2, 1)
    if fighters != len(ambush.units):
        first = board.units[ambush.units[0]]
        reason = f"the ambush has {len(ambush.units)} fighters to place, not {fighters}"
        raise first.refusal(reason, "GAL-SCN-4")


def check_start(view: GalacticaView, unit: Unit, orders: list[Instruction]) -> None:
    order = orders[0]
    if order.verb == "squads":
        if not unit.design.death_squads or not 0 <= order.value(0) <= unit.fighters:
            raise unit.refusal(f"it cannot hide {order.value(0)} Death Squads", "GAL-DSQ-1")
    elif order.verb == "start phased" and not unit.spec.may_start_phased:
        raise unit.refusal("the scenario does not let it start phased", "GAL-QSE-5")
    elif order.verb == "start at" and not any(unit.index in a.units for a in own_ambushes(view)):
        raise unit.refusal("the scenario says where it starts", "GAL-SCN-4")


def check_deployment(view: GalacticaView, orders: list[Instruction]) -> None:
    """Check that every Death Squad is hidden, and every ambusher placed."""
    wanted = view.board.setup.squads[view.side]
    squads = sum(order.value(0) for order in orders if order.verb == "squads")
    if squads != wanted:
        raise Refusal("", f"the side has {wanted} Death Squads to hide, not {squads}", "GAL-DSQ-1")
    for ambush in own_ambushes(view):
        starts = [o for o in orders if o.verb == "start at" and o.unit in ambush.units]
        _check_ambush(view.board, ambush, starts)


def _place(state: State, unit: Unit, order: Instruction) -> None:
    state.put(unit, ON_MAP)
    unit.q, unit.r = axial(order.value(0))
    unit.facing = order.value(1)
    unit.fighters = order.value(2, 1)
    unit.damage_points = unit.fighters * unit.design.damage_points
    state.edit_secrets(unit.index).ordinary = [unit.design.damage_points] * unit.fighters
    if state.logging:
        state.log_for(
            unit.side,
            {
                "kind": "placed",
                "rule": "GAL-SCN-4",
                "unit": unit.index,
                "hex": order.value(0),
                "facing": unit.facing,
                "speed": unit.speed,
                "fighters": unit.fighters,
            },
        )


def deploy(state: State, given: Given) -> None:
    for index in sorted(given):
        order = given[index][0]
        unit = state.edit(index)
        if order.verb == "start at":
            _place(state, unit, order)
        elif order.verb == "start phased":
            unit.phased = True
            state.hide(unit)
            if state.logging:
                state.log({"kind": "shift", "rule": "GAL-QSE-5", "unit": index, "phased": True})
        elif order.value(0) > 0:
            squads = order.value(0)
            secrets = state.edit_secrets(index)
            secrets.squads = secrets.ordinary[:squads]
            secrets.ordinary = secrets.ordinary[squads:]
            if state.logging:
                state.log_for(
                    unit.side,
                    {"kind": "squads", "rule": "GAL-DSQ-1", "unit": index, "squads": squads},
                )
