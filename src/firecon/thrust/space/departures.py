"""Leaving the battle by the table's edge or by FTL, and coming back (FT-END-1, FT-END-2)."""

from typing import Final

from firecon.thrust.combat.damage import Attack, land
from firecon.thrust.model.ship import DESTROYED, FIGHTING, FLED, Ship
from firecon.thrust.model.state import State
from firecon.thrust.phases.ordnance import destroy_fighters_within, remove_marker
from firecon.thrust.space.arcs import COS, SIN, length, within
from firecon.thrust.space.deployment import INWARD

JUMP_CLEARANCE: Final = 6.0
_RULE: Final = "FT-END-2"


def leave_the_table(state: State, ship: Ship) -> None:
    may_return = state.table.options.return_to_table and ship.thrust() > 0
    ship = state.set_fate(ship.index, FLED, "edge", "FT-END-1")
    if may_return:
        die = state.dice.roll(6)
        ship.returns_on = state.turn + die + 1 if die >= 4 else 0
        if state.logging:
            turn = ship.returns_on or None
            state.log(
                {"kind": "away", "rule": "FT-END-1", "ship": ship.index, "die": die, "turn": turn}
            )


def come_back(state: State, index: int) -> None:
    """As a turn starts, at the nearest point of the edge, facing in, no faster than its thrust."""
    table = state.table
    ship = state.edit(index)
    edge = (
        "west"
        if ship.x < 0
        else "east"
        if ship.x > table.width
        else "south"
        if ship.y < 0
        else "north"
    )
    ship.fate = FIGHTING
    ship.returns_on = 0
    ship.x = max(0.0, min(table.width, ship.x))
    ship.y = max(0.0, min(table.height, ship.y))
    ship.course = INWARD[edge]
    ship.drift_x = SIN[ship.course]
    ship.drift_y = COS[ship.course]
    ship.velocity = min(ship.velocity, ship.fit.thrust)
    if ship.air_until:  # its crew went on failing to mend it while it was away
        ship.air_until = max(ship.air_until, state.turn)
    if state.logging:
        state.log(
            {
                "kind": "return",
                "rule": "FT-END-1",
                "ship": index,
                "x": ship.x,
                "y": ship.y,
                "course": ship.course,
                "velocity": ship.velocity,
            }
        )


def _shake(state: State, ship: Ship, dice: int) -> None:
    faces = [state.dice.roll(6) for _ in range(dice)]
    attack = Attack(ship)
    attack.hull += sum(faces)
    if state.logging:
        state.log({"kind": "shock", "rule": _RULE, "ship": ship.index, "dice": faces})
    land(state, attack)


def jump(state: State, ship: Ship) -> bool:
    """False if the jump fails, and the ship has still to make its move."""
    x = ship.x + ship.drift_x * ship.velocity * 0.5
    y = ship.y + ship.drift_y * ship.velocity * 0.5
    near = [
        other.index
        for other in state.ships
        if other is not ship
        and other.on_table()
        and within(length(other.x - x, other.y - y), JUMP_CLEARANCE)
    ]
    die = state.dice.roll(6) if near else 0
    if state.logging:
        state.log({"kind": "jump", "rule": _RULE, "ship": ship.index, "x": x, "y": y, "die": die})
    if die == 1:
        return False
    ship = state.edit(ship.index)
    ship.x = x
    ship.y = y
    ship.jumping = False
    if die >= 5:
        state.set_fate(ship.index, DESTROYED, "jump", _RULE)
        for index in near:
            _shake(state, state.ships[index], 2)
        destroy_fighters_within(state, x, y, JUMP_CLEARANCE, "jump", _RULE)
        for marker in state.markers:
            if within(length(marker.x - x, marker.y - y), JUMP_CLEARANCE):
                remove_marker(state, marker, "jump", _RULE)
        return True
    if die:
        _shake(state, ship, 1)
    if state.ships[ship.index].on_table():
        state.set_fate(ship.index, FLED, "jump", _RULE)
    return True
