"""When a side is asked. Only public facts and the sides' public pace decide it."""

from typing import Final

from mypy_extensions import i64

from firecon.core.goals import is_won
from firecon.galactica.bays import open_bays, refitted, why_no_launch
from firecon.galactica.charts import DELAY
from firecon.galactica.death_squads import in_diving_position
from firecon.galactica.designs import FLIGHT, SHIP
from firecon.galactica.goals import progress_now
from firecon.galactica.movement import in_group
from firecon.galactica.orders import DIVE, FIRE, STEP, WATCH
from firecon.galactica.qse import CYCLE, can_switch
from firecon.galactica.setup import NONE
from firecon.galactica.state import State
from firecon.galactica.targets import has_shot
from firecon.galactica.unit import UNSEEN, UNUSED, Unit

_CONTACT_BANDS: Final = [3, 8, 15]
_ANY_RANGE: Final = 999
_CLOSE_TO_SHIPS: Final = 8  # these are where a unit with no orders opens fire
_CLOSE: Final = 2
_QUIET: Final = 12  # impulses after a decision, in which news waits
_LATE: Final = 28  # after this impulse, news waits for the next turn's energy


def note_contact(state: State) -> None:
    """Make it news when the sides first come within each band in a turn."""
    if state.contact == _CONTACT_BANDS[0]:
        return
    nearest: i64 = 0  # beyond the next band, the range does not matter
    for band in _CONTACT_BANDS:
        if band < state.contact:
            nearest = band + 1
    ships, fighters = state.roster.extents(1)
    for unit in state.roster.of_side(0):
        if unit.in_sight() and min(ships.least_range(unit), fighters.least_range(unit)) < nearest:
            for other in state.roster.enemies(unit):
                if other.in_sight():
                    nearest = min(nearest, unit.range_to(other))
    for band in _CONTACT_BANDS:
        if nearest <= band < state.contact:
            state.contact = band
            state.news = True
            if band < _CONTACT_BANDS[-1]:
                state.announce()


def _public_units(state: State, side: int) -> list[Unit]:
    return [state.public(unit) for unit in state.units if unit.side == side]


def in_play(state: State, side: int) -> bool:
    return any(unit.place <= UNSEEN for unit in _public_units(state, side))


def has_secrets(state: State, side: int) -> bool:
    rescue = state.setup.rescue
    if state.setup.squads[side] > 0 or (rescue is not None and rescue.goal.side != side):
        return True
    return any(
        unit.side == side and (unit.spec.may_start_phased or unit.place == UNUSED)
        for unit in state.units
    )


def woken(state: State, side: int) -> bool:
    return state.wake_at[side] <= state.board.now() or (state.news and state.pace[side] == STEP)


def has_news(state: State, side: int) -> bool:
    """Whether to stop for a side's news. If it is about to be asked to fire, that will do."""
    if state.pace[side] == STEP:
        return state.news
    board = state.board
    rested = board.now() >= state.asked_at[side] + _QUIET and board.impulse <= _LATE
    if not (rested and state.alerted[side] and in_play(state, side)):
        return False
    return not is_won(state.setup.goals, progress_now(state)) and not might_fire(state, side)


def _divers(state: State, side: int) -> list[int]:
    """Flights that could dive now, for all that the enemy knows."""
    if state.setup.squads[side] <= sum(u.dives for u in state.units if u.side == side):
        return []
    return [
        flight.index
        for ship in state.units
        if ship.side != side and ship.bays
        for flight in state.units
        if in_diving_position(state.board, flight, ship)
    ]


def might_dive(state: State, side: int) -> bool:
    stepping = state.pace[side] == STEP
    return any(stepping or flight not in state.dives_offered for flight in _divers(state, side))


def might_plot(state: State, side: int) -> bool:
    return any(unit.place == UNSEEN for unit in _public_units(state, side))


def might_move(state: State, side: int) -> bool:
    return any(in_group(state.board, unit, state.group) for unit in _public_units(state, side))


def might_switch(state: State, side: int) -> bool:
    board = state.board
    return any(
        can_switch(board, u) or (u.place == UNSEEN and board.now() >= u.switched_at + CYCLE)
        for u in _public_units(state, side)
    )


def might_land(state: State, side: int) -> bool:
    flights = [u for u in _public_units(state, side) if u.kind == FLIGHT and u.in_sight()]
    return any(open_bays(state.board, u, ship) for u in flights for ship in state.units)


def might_launch(state: State, side: int) -> bool:
    board = state.board
    flights = [unit for unit in _public_units(state, side) if refitted(board, unit)]
    return any(board.impulse == 1 or not why_no_launch(board, flight) for flight in flights)


def _fresh_shots(state: State, side: int, rested: bool) -> list[int]:
    """Units with their first close shot of the turn. Only a ship's at a ship cannot wait."""
    near = _CLOSE if rested else NONE
    return [
        u.index
        for u in state.units
        if u.side == side and not u.design.civilian and u.index not in state.shots_offered
        if has_shot(state.board, u, _CLOSE_TO_SHIPS if u.kind == SHIP else near, near)
    ]


def might_fire(state: State, side: int) -> bool:
    """Whether to ask a side for fire. A phased unit has a shot only in a public sighting."""
    pace = state.pace[side]
    if pace == WATCH:
        rested = state.board.now() >= state.fire_asked_at[side] + DELAY
        return len(_fresh_shots(state, side, rested)) > 0
    return any(
        has_shot(state.board, u, _ANY_RANGE, _ANY_RANGE)
        for u in state.units
        if u.side == side and (pace == STEP or u.spec.qse)
    )


def note_answer(state: State, side: int) -> None:
    """Note what a side was asked, before its order is obeyed, so as not to ask it again."""
    state.alerted[side] = False
    state.asked_at[side] = state.board.now()
    if state.stage == FIRE:
        state.fire_asked_at[side] = state.board.now()
        state.shots_offered = state.shots_offered + _fresh_shots(state, side, True)
    elif state.stage == DIVE:
        fresh = [flight for flight in _divers(state, side) if flight not in state.dives_offered]
        state.dives_offered = state.dives_offered + fresh
