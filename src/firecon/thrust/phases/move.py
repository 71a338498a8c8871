"""Phase 5: every ship moves at once, as it was plotted."""

from typing import Final

from firecon.core.lists import appended
from firecon.thrust.design.rules import FTL
from firecon.thrust.model.groups import NONE, screens_of
from firecon.thrust.model.ship import Ship
from firecon.thrust.model.state import State
from firecon.thrust.orders import NO_PLOT, Extras, Plot
from firecon.thrust.phases.fly import move_group
from firecon.thrust.space.cinematic import STRAIGHT_ON, Move
from firecon.thrust.space.departures import jump, leave_the_table
from firecon.thrust.space.hazards import run_hazards
from firecon.thrust.space.moves import Arrival, track
from firecon.thrust.space.ramming import ram

_NO_SHIPS: Final[list[Ship]] = []


def _rule_of(ship: Ship, move: Move) -> str:
    if ship.vector:
        return "FT-VEC-1"
    if ship.sheet.continuum:
        return "CON-MOVE-2" if move.back else "CON-MOVE-1"
    pivot = move.turn != 0 and ship.velocity == 0 and move.change == 0
    return "FT-MOVE-5" if pivot else "FT-MOVE-4"


def move_ship(state: State, before: Ship, move: Move) -> None:
    end = Arrival(before, move)
    ship = state.edit(before.index)
    ship.x = end.x
    ship.y = end.y
    ship.course = end.course
    ship.velocity = end.velocity
    ship.drift_x = end.drift_x
    ship.drift_y = end.drift_y
    ship.thrusted = move.uses_main_drive()
    if ship.sheet.continuum:
        ship.thrusted = move.uses_thrust()  # CON-ARC-1
        ship.turned = not ship.vector and (move.turn != 0 or move.roll)
    ship.rolled = ship.rolled != move.roll
    ship.jumping = False
    if ship.fired:
        ship.fired = []
    if state.logging:
        state.log(
            {
                "kind": "move",
                "rule": _rule_of(before, move),
                "ship": ship.index,
                "order": move.text(),
                "track": track(before, move),
                "course": ship.course,
                "velocity": ship.velocity,
                "rolled": ship.rolled,
            }
        )
    if state.table.terrain:
        run_hazards(state, before, move)
        ship = state.ships[ship.index]
        if not ship.on_table():
            return
    if not state.table.holds(ship.x, ship.y):
        leave_the_table(state, ship)
    elif state.groups:
        for screen in screens_of(state.groups, ship.index, NONE):
            move_group(state, screen.index, ship.x - before.x, ship.y - before.y, "FT-FTR-7")


def _announce(state: State, index: int, extras: Extras) -> None:
    ship = state.edit(index)
    ship.shrouded = extras.shroud
    ship.jumping = extras.jump
    if state.logging and extras.shroud:
        state.log({"kind": "shroud", "rule": "FT-PH-5", "ship": index})
    if state.logging and extras.jump:
        state.log({"kind": "warm_up", "rule": "FT-END-2", "ship": index})


def announce(state: State, plots: list[Plot]) -> None:
    """Shrouds go up, and FTL drives warm up."""
    for plot in plots:
        for index, extras in plot.extras.items():
            if state.ships[index].on_table():
                _announce(state, index, extras)


def move_terrain(state: State) -> None:
    """Drift the terrain, before ships move (FT-AST-1)."""
    table = state.table.drifted()
    if table is state.table:
        return
    state.table = table
    state.drifts += 1
    if state.logging:
        places = [[terrain.x, terrain.y] for terrain in table.terrain]
        state.log({"kind": "drift", "rule": "FT-AST-1", "places": places})


def make_moves(state: State) -> list[Ship]:
    """Move every ship but those that jump, which are returned."""
    jumpers = _NO_SHIPS
    plots = state.plots
    for index in range(len(state.ships)):
        ship = state.ships[index]
        if ship.jumping and ship.in_control() and ship.fit.has(FTL):
            jumpers = appended(jumpers, ship)
        elif ship.on_table():
            move_ship(state, ship, plots[ship.side].moves.get(index, STRAIGHT_ON))
    state.plots = [NO_PLOT, NO_PLOT]
    return jumpers


def move_ships(state: State) -> None:
    plots = state.plots
    jumpers = make_moves(state)
    if jumpers or plots[0].extras or plots[1].extras:
        _after_moves(state, plots, jumpers)


def _after_moves(state: State, plots: list[Plot], jumpers: list[Ship]) -> None:
    announce(state, plots)
    for jumper in jumpers:  # after all others (FT-END-2)
        ship = state.ships[jumper.index]
        if ship.on_table() and not jump(state, ship):
            move_ship(state, ship, STRAIGHT_ON)
    for plot in plots:
        for index, extras in plot.extras.items():
            if extras.ram != NONE:
                ram(state, state.ships[index], state.ships[extras.ram])
