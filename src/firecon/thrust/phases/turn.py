"""The start of a turn (FT-SEQ-1)."""

from firecon.thrust.model.ship import DUE
from firecon.thrust.model.state import State
from firecon.thrust.space.arrivals import arrive
from firecon.thrust.space.departures import come_back


def begin_turn(state: State) -> None:
    state.turn += 1
    if state.logging:
        state.log({"kind": "turn", "rule": "FT-SEQ-1", "turn": state.turn})
    for ship in state.ships:
        if (ship.shrouded or ship.busy) and ship.on_table():
            freed = state.edit(ship.index)
            freed.shrouded = False
            freed.busy = 0
        if ship.returns_on == state.turn and ship.fate != DUE:
            come_back(state, ship.index)
        elif ship.returns_on == state.turn and not (ship.start.by_ftl or ship.start.cloaked_from):
            arrive(state, ship.index)
        if state.ships[ship.index].on_table():
            state.ship_turns += 1


def roll_initiative(state: State) -> None:
    dice: list[list[int]] = []
    first = second = 0
    while first == second:
        first = state.dice.roll(6)
        second = state.dice.roll(6)
        if state.logging:
            dice.append([first, second])
    winner = int(second > first)
    state.initiative = winner
    state.tally.terms.add_initiative(winner)
    if state.logging:
        state.log({"kind": "initiative", "rule": "FT-SEQ-1", "dice": dice, "winner": winner})
