"""The Quantum Shift Effect (GAL-QSE)."""

from typing import Final

from librt.vecs import append, vec
from mypy_extensions import i64

from firecon.galactica.board import Board, pair, unpair
from firecon.galactica.events import Glimpse
from firecon.galactica.hexes import hex_number, turns_toward
from firecon.galactica.orders import Given, Instruction, is_given
from firecon.galactica.rescue import range_to_hex, unsearched
from firecon.galactica.returning import bound_for
from firecon.galactica.setup import NONE
from firecon.galactica.standing_fire import prey_of
from firecon.galactica.state import State
from firecon.galactica.unit import ON_MAP, Unit
from firecon.galactica.view import GalacticaView

CYCLE: Final = 3  # the switch, the change, and one impulse of lag (GAL-QSE-2)
SIGHT: Final = 3  # hexes, between phased enemies (GAL-QSE-3)

_POP_IN_RANGE: Final = 2
_LINGER_RANGE: Final = 3


def can_switch(board: Board, unit: Unit) -> bool:
    return unit.spec.qse and unit.place == ON_MAP and board.now() >= unit.switched_at + CYCLE


def check_switch(view: GalacticaView, unit: Unit, orders: list[Instruction]) -> None:
    if not unit.spec.qse:
        raise unit.refusal("it has no QSE generator", "GAL-QSE-1")
    if not can_switch(view.board, unit):
        wait = unit.switched_at + CYCLE - view.board.now()
        raise unit.refusal(f"its generator needs {wait} more before it can switch", "GAL-QSE-2")


def apply_switches(state: State) -> None:
    """At the very start of an impulse, the last one's switches take effect."""
    switched_at = state.board.now() - 1
    for index in state.roster.with_qse:
        switched = state.units[index]
        if switched.switched_at == switched_at and switched.in_sight():
            unit = state.edit(index)
            unit.phased = not unit.phased
            if unit.phased:
                state.hide(unit)
            if state.logging:
                phased = unit.phased
                state.log({"kind": "shift", "rule": "GAL-QSE-2", "unit": index, "phased": phased})


def _is_ahead(unit: Unit, other: Unit, reach: i64) -> bool:
    if unit.range_to(other) > reach or not other.in_sight() or other.phased:
        return False
    return turns_toward(unit.facing, other.q - unit.q, other.r - unit.r) <= int(not unit.phased)


def _prey_ahead(state: State, unit: Unit, reach: i64) -> bool:
    """Whether an enemy in normal space, the one it is after if any, is close and in front."""
    wanted = prey_of(state.board, state.secrets[unit.index])
    if wanted != NONE:
        return _is_ahead(unit, state.units[wanted], reach)
    return any(_is_ahead(unit, other, reach) for other in state.roster.enemies(unit))


def _needs_normal_space(state: State, unit: Unit) -> bool:
    """Whether it is about to land or to search, which it can do only in normal space."""
    home = bound_for(state, unit)
    if home is not None:
        return home.place == ON_MAP and unit.range_to(home) <= _LINGER_RANGE
    rescue = state.setup.rescue
    helm = state.secrets[unit.index].helm_order
    if rescue is None or helm.verb != "go to" or unit.index not in rescue.goal.members:
        return False
    place = helm.value(0)
    return place in unsearched(state.board) and range_to_hex(unit, place) <= rescue.radius + 1


def _wants_to_switch(state: State, unit: Unit) -> bool:
    verb = state.secrets[unit.index].qse_order.verb
    if verb != "pop in":
        return verb == ("stay normal" if unit.phased else "stay phased")
    if _needs_normal_space(state, unit):
        return unit.phased
    loaded = unit.loaded(state.board.now() + 1)
    if unit.phased:
        return loaded and _prey_ahead(state, unit, _POP_IN_RANGE)
    return not (loaded and _prey_ahead(state, unit, _LINGER_RANGE))


def switch(state: State, given: Given) -> None:
    """The cloak stage. All choose before any switch shows."""
    switching = vec[i64]()
    for index in state.roster.with_qse:
        unit = state.units[index]
        if can_switch(state.board, unit) and (
            given[index][0].verb == "switch"
            if is_given(given, index)
            else _wants_to_switch(state, unit)
        ):
            switching = append(switching, index)
    for index in switching:
        unit = state.edit(index)
        unit.switched_at = state.board.now()
        state.news = True
        if unit.phased:
            state.announce(1 - unit.side)
        if state.logging:
            state.log({"kind": "switch", "rule": "GAL-QSE-1", "unit": index, "on": not unit.phased})
        if unit.phased:
            _reveal(state, unit)


def _reveal(state: State, unit: Unit) -> None:
    state.unhide(unit)
    trail = state.trails.pop(unit.index, [])
    if state.logging:
        state.log(
            {
                "kind": "reveal",
                "rule": "GAL-QSE-4",
                "unit": unit.index,
                "hex": hex_number(unit.q, unit.r),
                "facing": unit.facing,
                "speed": unit.speed,
                "fighters": unit.fighters,
                "damage_points": unit.damage_points,
                "trail": trail,
            }
        )
    if state.secrets[unit.index].plot:
        state.edit_secrets(unit.index).plot = []


def _sees(phased: Unit, other: Unit) -> bool:
    return other.phased and other.side != phased.side and phased.range_to(other) <= SIGHT


def reveal_phased_in_sight(state: State) -> None:
    """Once they have moved, phased enemies within sight are shown to each other's side."""
    board = state.board
    for key in board.sightings:
        for index in unpair(key):
            if state.units[index].hidden:
                state.remember_damage(state.units[index])
    sightings: list[int] = []
    for index in state.roster.with_qse:
        unit = state.units[index]
        if unit.phased:
            for later in state.roster.with_qse:
                if index < later and _sees(unit, state.units[later]):
                    sightings.append(pair(unit, state.units[later]))
                    if sightings[-1] not in board.sightings:
                        state.announce()
    board.sightings = sightings
    if sightings and state.logging:
        sighted = {index for key in sightings for index in unpair(key)}
        glimpses: list[Glimpse] = [
            {
                "unit": u.index,
                "hex": hex_number(u.q, u.r),
                "facing": u.facing,
                "fighters": u.fighters,
            }
            for u in state.units
            if u.index in sighted
        ]
        state.log({"kind": "sighting", "rule": "GAL-QSE-3", "units": glimpses})
