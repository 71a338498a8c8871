"""A battle rebuilt from one side's view, for that side to play forward with dice of its own."""

from typing import Final

from firecon.core.dice import Dice
from firecon.core.game import Game
from firecon.thrust.model.busy import CLOAKED
from firecon.thrust.model.secrets import BOGEY_NUMBER, size_group
from firecon.thrust.model.ship import BOGEY, DESTROYED, FIGHTING, Ship
from firecon.thrust.model.state import State
from firecon.thrust.orders import PLOT
from firecon.thrust.referee import Referee
from firecon.thrust.secrets.hiding import hide
from firecon.thrust.space.rims import clear_spot
from firecon.thrust.view import ThrustView

_CLEAR_OF_EDGE: Final = 4.0


def _guess_cloaked(view: ThrustView, marker: Ship) -> Ship:
    """Guess that a cloaked ship went straight on from its marker, and stopped short of the edge."""
    ship = marker.copy()
    ship.fate = FIGHTING
    for _ in range(view.turn - view.known.vanished[ship.index]):
        x = ship.x + ship.drift_x * ship.velocity
        y = ship.y + ship.drift_y * ship.velocity
        if view.table.margin(x, y) < _CLEAR_OF_EDGE:
            ship.velocity = 0
        else:
            ship.x = x
            ship.y = y
    ship.x, ship.y = clear_spot(view.table, ship.x, ship.y)
    return ship


def _guess_bogeys(view: ThrustView, ships: list[Ship]) -> dict[int, int]:
    """Stand each of the enemy's unidentified ships on a bogey of its size. Gives their numbers."""
    left = [ship for ship in ships if ship.fate == BOGEY]
    bogeys = [bogey for bogey in view.known.bogeys if bogey.side != view.side]
    numbers: dict[int, int] = {}
    for bogey in bogeys:
        alike = [ship for ship in left if size_group(ship) == bogey.size] or left
        left.remove(alike[0])
        ship = ships[alike[0].index] = alike[0].copy()
        ship.fate = FIGHTING
        ship.place(bogey.x, bogey.y, bogey.course, bogey.velocity)
        ship.drift_x = bogey.drift_x
        ship.drift_y = bogey.drift_y
        numbers[ship.index] = bogey.number
    return numbers


def _state_of(view: ThrustView, ships: list[Ship], dice: Dice) -> State:
    assert view.decision == PLOT
    state = State(view.table, ships, view.groups.copy(), dice, None)
    state.turn = view.turn
    state.initiative = view.initiative
    state.progress = view.progress
    state.markers = view.markers
    for marker in view.markers:
        state.markers_placed = max(state.markers_placed, marker.number)
    state.mines = view.mines
    state.discs = view.discs
    for mine in view.mines:
        state.mines_laid = max(state.mines_laid, mine.number)
    return state


def _with_cloaks_guessed(view: ThrustView) -> list[Ship]:
    return [
        _guess_cloaked(view, s) if s.index in view.known.vanished and s.side != view.side else s
        for s in view.ships
    ]


def with_guesses(view: ThrustView, dice: Dice) -> ThrustView:
    """A plot's view, with hidden enemies on the table where they may well be, and no dummies."""
    ships = _with_cloaks_guessed(view)
    _guess_bogeys(view, ships)
    state = _state_of(view, ships, dice)
    for ship in ships:
        if ship.is_dummy():
            state.edit(ship.index).fate = DESTROYED
    state.targets[view.side] = view.targets
    return ThrustView(state, view.side, PLOT)


def enemys_view(view: ThrustView) -> ThrustView:
    """The ships that this side sees, as its enemy would have them to plot for.

    It leaves out groups and markers, so it is the same from the plot until some ship changes.
    """
    state = State(view.table, view.ships.copy(), [], Dice(), None)
    state.turn = view.turn
    state.progress = view.progress
    return ThrustView(state, 1 - view.side, PLOT)


def game_from_view(view: ThrustView, dice: Dice) -> Game:
    """A game at the start of the view's turn, in which neither side has plotted yet.

    Which bogey is which is a guess. So is a cloaked enemy's place, and every cloak has run out.
    """
    ships = _with_cloaks_guessed(view)
    numbers = _guess_bogeys(view, ships)
    state = _state_of(view, ships, dice)
    for ship in ships:
        number = numbers.get(ship.index, view.known.own.fact(ship.index, BOGEY_NUMBER))
        if number:
            hide(state, ship, BOGEY)
            state.secrets = state.secrets.with_fact(ship.index, BOGEY_NUMBER, number)
        elif ship.busy & CLOAKED:
            state.edit(ship.index).busy &= ~CLOAKED
    referee = Referee(state)
    referee.restore_decision({"name": PLOT, "owing": [True, True], "sealed": [None, None]})
    return referee
