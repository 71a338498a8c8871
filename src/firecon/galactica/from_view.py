"""A battle rebuilt from one side's view, with a fresh guess at each of the enemy's secrets."""

from typing import Final

from firecon.core.dice import Dice
from firecon.core.game import Game
from firecon.galactica import energy
from firecon.galactica.board import Board
from firecon.galactica.charts import IMPULSES
from firecon.galactica.deployment import can_hide_at, enemy_ships, largest_flight
from firecon.galactica.designs import FLIGHT, SHIP
from firecon.galactica.hexes import axial, hexsides, step_q, step_r
from firecon.galactica.orders import DEPLOY
from firecon.galactica.referee import Referee
from firecon.galactica.rescue import unsearched
from firecon.galactica.secrets import Secrets, new_secrets
from firecon.galactica.setup import NONE, Ambush
from firecon.galactica.state import State
from firecon.galactica.targets import facing_struck
from firecon.galactica.unit import LONG_AGO, ON_MAP, UNSEEN, UNUSED, Unit
from firecon.galactica.view import GalacticaView

_TRIES: Final = 20  # at a hex that an ambusher could have started in
_NEAREST_UNSEEN: Final = 4  # hexes; any nearer, and a phased craft would mostly have shown itself


def _pick(dice: Dice, count: int) -> int:
    return dice.roll(count) - 1


def _guess_ambush(board: Board, ambush: Ambush, dice: Dice) -> None:
    """Share the fighters that have never been seen among the units that have not (GAL-SCN-4)."""
    left = len(ambush.units)
    blank: list[Unit] = []
    for index in ambush.units:
        unit = board.units[index]
        left -= unit.fighters + unit.fighters_lost
        if unit.place == UNSEEN and unit.fighters == 0:
            blank.append(unit)
    fewest = -(-left // largest_flight(board))
    flights = min(len(blank), max(fewest, dice.roll(left))) if left > 0 else 0
    for n, unit in enumerate(blank):
        if n < flights:
            unit.fighters = left // flights + int(n < left % flights)
            unit.damage_points = unit.fighters * unit.design.damage_points
        else:
            unit.place = UNUSED
    hex_map = board.setup.map
    ships = enemy_ships(board, ambush)
    for index in ambush.units:
        unit = board.units[index]
        if unit.place == UNSEEN and unit.switched_at == LONG_AGO:
            for _ in range(_TRIES):
                place = dice.roll(hex_map.columns) * 100 + dice.roll(hex_map.rows)
                unit.q, unit.r = axial(place)
                if can_hide_at(board, ambush, ships, place):
                    break


def _guess_place(board: Board, unit: Unit, marks: list[Unit], dice: Dice) -> None:
    """Bring a phased craft as far toward one of its enemies as it could have flown unseen."""
    unit.place = ON_MAP
    if board.now() <= 0:
        return
    if unit.kind == FLIGHT:
        unit.speed = energy.cruising_limit(board, unit)
    if not marks:
        return
    mark = marks[_pick(dice, len(marks))]
    for _ in range(unit.speed * (board.now() - max(0, unit.switched_at + 1)) // IMPULSES):
        if unit.range_to(mark) <= _NEAREST_UNSEEN:
            break
        way = hexsides(0, mark.q - unit.q, mark.r - unit.r)[0]
        if not board.setup.map.holds(unit.q + step_q(way), unit.r + step_r(way)):
            break
        unit.q += step_q(way)
        unit.r += step_r(way)
        unit.facing = way


def _guess_squads(board: Board, side: int, dice: Dice) -> list[int]:
    """Guess each unit's Squads. Even a dead Raider may have been one (GAL-DSQ-1)."""
    left = board.setup.squads[side]
    raiders: list[int] = []
    dead = len(board.units)
    for unit in board.units:
        if unit.side == side and unit.design.death_squads:
            left -= unit.dives
            raiders += [unit.index] * unit.fighters + [dead] * (unit.fighters_lost - unit.dives)
    squads = [0] * (dead + 1)
    for _ in range(min(left, len(raiders))):
        squads[raiders.pop(_pick(dice, len(raiders)))] += 1
    return squads


def _guess_secrets(board: Board, unit: Unit, squads: int, marks: list[Unit], dice: Dice) -> Secrets:
    secrets = new_secrets(unit)
    if unit.kind == FLIGHT:
        whole = unit.design.damage_points
        damage = unit.fighters * whole - unit.damage_points
        fighters: list[int] = []
        for _ in range(unit.fighters):
            taken = min(damage, whole - 1)  # GAL-FTR-5
            fighters.append(whole - taken)
            damage -= taken
        secrets.ordinary = fighters[: unit.fighters - squads]
        secrets.squads = fighters[unit.fighters - squads :]
    elif unit.place == ON_MAP and board.impulse > 0:
        # Its guns are powered, and the rest has gone on the shield toward a ship, or on them all.
        wish = energy.at_speed(secrets.wish, unit.speed)
        wish.general = 99
        wish.specific = [0] * 6
        ships = [mark for mark in marks if mark.kind == SHIP]
        if ships and dice.roll(3) > 1:
            wish.specific[facing_struck(board, unit, ships[_pick(dice, len(ships))])] = 99
        secrets.allocation = energy.nearest_legal(board, unit, secrets, wish, unit.turbos > 0)
        secrets.general = secrets.allocation.general
        secrets.specific = secrets.allocation.specific
    return secrets


def _guess_board(view: GalacticaView, dice: Dice) -> Board:
    known = view.board
    units = [unit.copy() if unit.place == UNSEEN else unit for unit in known.units]
    board = known.with_units(units)
    board.joined = known.joined
    unseen = [unit for unit in units if unit.place == UNSEEN]
    if view.decision != DEPLOY:
        for ambush in board.setup.ambushes:
            if units[ambush.units[0]].side != view.side:
                _guess_ambush(board, ambush, dice)
    marks = [unit for unit in view.friends() if not unit.hidden]
    for unit in unseen:
        unit.hidden = True
        if view.decision == DEPLOY:
            unit.place = UNUSED
        elif unit.place == UNSEEN:
            _guess_place(board, unit, marks, dice)
    return board


def game_from_view(view: GalacticaView, dice: Dice) -> Game:
    """The game with both sides owing the view's decision, so the enemy can be ordered."""
    board = _guess_board(view, dice)
    deployed = view.decision != DEPLOY
    squads = _guess_squads(board, 1 - view.side, dice) if deployed else [0] * len(board.units)
    marks = view.friends()
    all_secrets = [
        view.secrets_of(unit)
        if unit.side == view.side
        else _guess_secrets(board, unit, squads[unit.index], marks, dice)
        for unit in board.units
    ]
    state = State(board, all_secrets, dice, [dice, dice], None)
    for unit in board.units:
        if unit.hidden:
            ghost = unit.copy()
            ghost.place = UNSEEN
            ghost.hidden = False
            state.last_seen[unit.index] = ghost
    places = unsearched(board)
    guessed = deployed and view.captive_at == NONE and len(places) > 0
    state.captive_at = places[_pick(dice, len(places))] if guessed else view.captive_at
    state.stage = view.decision
    state.group = view.group
    state.pace = view.pace.copy()
    referee = Referee(state)
    referee.restore_decision({"name": view.decision, "owing": [True, True], "sealed": [None, None]})
    return referee
