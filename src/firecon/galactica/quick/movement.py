"""The movement phase, with its QSE switches (GAL-QCK-1 and 4)."""

from firecon.galactica.hexes import axial, hex_range
from firecon.galactica.quick.orders import SWITCH, Orders
from firecon.galactica.quick.state import State


def _switch(state: State, index: int) -> None:
    unit = state.edit(index)
    unit.phased = not unit.phased
    if state.logging:
        state.log({"kind": "switch", "rule": "GAL-QCK-4", "unit": index, "on": unit.phased})


def _move(state: State, index: int, number: int) -> None:
    before = state.units[index]
    q, r = axial(number)
    distance = hex_range(q - before.q, r - before.r)
    if distance == 0:
        return
    unit = state.edit(index)
    unit.q = q
    unit.r = r
    if state.logging:
        state.log(
            {
                "kind": "move",
                "rule": "GAL-QCK-1",
                "unit": index,
                "start": before.hex(),
                "hex": number,
                "distance": distance,
            }
        )


def manoeuvre(state: State, orders: Orders) -> None:
    for order in orders.instructions:
        if order.verb == SWITCH:
            _switch(state, order.unit)
        else:
            _move(state, order.unit, order.target)
