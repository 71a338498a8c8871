"""When a side is asked. Only public facts and the sides' public pace decide it."""

from typing import Final

from firecon.galactica.bays import no_launch, open_bays, refitted
from firecon.galactica.death_squads import in_diving_position
from firecon.galactica.designs import FLIGHT, SHIP
from firecon.galactica.movement import in_group
from firecon.galactica.orders import RUN, STEP
from firecon.galactica.qse import can_switch
from firecon.galactica.state import State
from firecon.galactica.targets import has_shot
from firecon.galactica.unit import UNSEEN, UNUSED, Unit

_CONTACT_BANDS: Final = (3, 8, 15)
_ANY_RANGE: Final = 999
_CLOSE_TO_SHIPS: Final = 4
_CLOSE: Final = 1


def note_contact(state: State) -> None:
    """It is news when the sides first come within each band in a turn."""
    if state.contact == _CONTACT_BANDS[0]:
        return
    nearest = _ANY_RANGE
    for unit in state.units:
        if unit.side == 0 and unit.in_sight():
            for other in state.units:
                if other.side == 1 and other.in_sight():
                    nearest = min(nearest, unit.range_to(other))
    for band in _CONTACT_BANDS:
        if nearest <= band < state.contact:
            state.contact = band
            state.news = True


def _public_units(state: State, side: int) -> list[Unit]:
    return [state.public(unit) for unit in state.units if unit.side == side]


def always(state: State, side: int) -> bool:
    return True


def has_secrets(state: State, side: int) -> bool:
    return state.setup.squads[side] > 0 or any(
        unit.side == side and (unit.spec.may_start_phased or unit.place == UNUSED)
        for unit in state.units
    )


def has_news(state: State, side: int) -> bool:
    return state.news


def woken(state: State, side: int) -> bool:
    return state.wake_at[side] <= state.board.now() or (state.news and state.pace[side] != RUN)


def might_dive(state: State, side: int) -> bool:
    return state.setup.squads[side] > 0 and any(
        in_diving_position(state.board, flight, ship)
        for ship in state.units
        if ship.side != side and ship.bays
        for flight in state.units
    )


def might_plot(state: State, side: int) -> bool:
    return any(unit.place == UNSEEN for unit in _public_units(state, side))


def might_move(state: State, side: int) -> bool:
    return any(in_group(state.board, unit, state.group) for unit in _public_units(state, side))


def might_switch(state: State, side: int) -> bool:
    return any(u.place == UNSEEN or can_switch(state.board, u) for u in _public_units(state, side))


def might_land(state: State, side: int) -> bool:
    flights = [u for u in _public_units(state, side) if u.kind == FLIGHT and u.in_sight()]
    return any(open_bays(state.board, u, ship) for u in flights for ship in state.units)


def might_launch(state: State, side: int) -> bool:
    board = state.board
    flights = [unit for unit in _public_units(state, side) if refitted(board, unit)]
    return any(board.impulse == 1 or not no_launch(board, flight) for flight in flights)


def might_fire(state: State, side: int) -> bool:
    """A phased unit has a shot only in a sighting, which both sides know of."""
    close = _ANY_RANGE if state.pace[side] == STEP else _CLOSE
    return any(
        has_shot(state.board, u, max(close, _CLOSE_TO_SHIPS) if u.kind == SHIP else close, close)
        for u in state.units
        if u.side == side
    )
