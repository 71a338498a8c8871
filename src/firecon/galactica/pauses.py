"""When a side is asked. Only public facts and the sides' public pace decide it."""

from typing import Final

from firecon.galactica.bays import no_launch, open_bay, refitted
from firecon.galactica.death_squads import might_dive
from firecon.galactica.deployment import has_secrets
from firecon.galactica.designs import FLIGHT, SHIP
from firecon.galactica.movement import in_group
from firecon.galactica.orders import (
    BRIEF,
    CLOAK,
    DEPLOY,
    DIVE,
    ENERGY,
    FIRE,
    LAND,
    LAUNCH,
    MOVE,
    PLOT,
    REBRIEF,
    RUN,
    STEP,
)
from firecon.galactica.qse import can_switch
from firecon.galactica.setup import NONE
from firecon.galactica.state import State
from firecon.galactica.targets import has_shot
from firecon.galactica.unit import UNSEEN, Unit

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


def _might_act(state: State, unit: Unit, stepping: bool) -> bool:
    board = state.board
    stage = state.stage
    if stage == FIRE:
        # A phased unit has a shot only in a sighting, which both sides know of.
        if stepping:
            return has_shot(board, unit, _ANY_RANGE, _ANY_RANGE)
        return has_shot(board, unit, _CLOSE_TO_SHIPS if unit.kind == SHIP else _CLOSE, _CLOSE)
    unit = state.public(unit)
    if stage == PLOT:
        return unit.place == UNSEEN
    if stage == MOVE:
        return in_group(board, unit, state.group)
    if stage == CLOAK:
        return unit.place == UNSEEN or can_switch(board, unit)
    if stage == LAUNCH:
        return refitted(board, unit) and (not no_launch(board, unit) or board.impulse == 1)
    if stage == LAND and unit.kind == FLIGHT and unit.in_sight():
        for ship in board.units:
            if open_bay(board, unit, ship) != NONE:
                return True
    return False


def is_asked(state: State, side: int) -> bool:
    stage = state.stage
    pace = state.pace[side]
    if stage == BRIEF and state.wake_at[side] <= state.board.now():
        return True
    if stage == ENERGY:
        return True
    if stage == DEPLOY:
        return has_secrets(state.board, side)
    if pace == RUN:
        return False
    if stage in (BRIEF, REBRIEF):
        return state.news
    if stage == DIVE:
        return might_dive(state.board, side)
    if pace == STEP or stage == FIRE:
        for unit in state.units:
            if unit.side == side and _might_act(state, unit, pace == STEP):
                return True
    return False
