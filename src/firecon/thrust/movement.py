"""Phases 1 and 5: plotting, then moving every ship at once."""

from firecon.thrust.arcs import turned
from firecon.thrust.helm import STRAIGHT_ON, Move, check_move, first_leg, travel
from firecon.thrust.orders import Plot
from firecon.thrust.ship import FLED, Ship
from firecon.thrust.state import State


def check_plot(state: State, side: int, plot: Plot) -> None:
    for index, move in plot.moves.items():
        check_move(state.own_ship(side, index, "FT-SEQ-1"), move)


def move_ships(state: State) -> None:
    for index in range(len(state.ships)):
        before = state.ships[index]
        if not before.on_table():
            continue
        move = state.plots[before.side].get(index, STRAIGHT_ON)
        ship = state.edit(index)
        ship.velocity += move.change
        dx, dy = travel(ship.course, move.turn, ship.velocity)
        ship.x += dx
        ship.y += dy
        ship.course = turned(ship.course, move.turn)
        ship.thrusted = move.change != 0
        if ship.fired:
            ship.fired = []
        if state.logging:
            _log_move(state, before, move, ship)
        if not state.table.holds(ship.x, ship.y):
            state.seal_fate(index, FLED, "edge", "FT-END-1")
    state.plots = [{}, {}]


def _log_move(state: State, before: Ship, move: Move, after: Ship) -> None:
    dx, dy = travel(first_leg(before.course, move.turn), 0, after.velocity)
    midpoint = [before.x + dx / 2, before.y + dy / 2]
    state.log(
        {
            "kind": "move",
            "rule": "FT-MOVE-5"
            if move.turn and after.velocity == move.change == 0
            else "FT-MOVE-4",
            "ship": after.index,
            "order": move.text(),
            "track": [[before.x, before.y], midpoint, [after.x, after.y]],
            "course": after.course,
            "velocity": after.velocity,
        }
    )
