"""Leaving the battle by the table's edge or by FTL, and coming back (FT-END-1, FT-END-2)."""

from typing import Final

from firecon.thrust.combat.damage import Attack, attack_on, land
from firecon.thrust.model.events import Shocked
from firecon.thrust.model.groups import FLYING
from firecon.thrust.model.near import Near
from firecon.thrust.model.ship import DESTROYED, FIGHTING, FLED, SAFE, Ship
from firecon.thrust.model.state import State
from firecon.thrust.phases.hangars import lose_fighters
from firecon.thrust.phases.ordnance import remove_marker
from firecon.thrust.space.arcs import length, within
from firecon.thrust.space.deployment import INWARD
from firecon.thrust.space.hazards import meets
from firecon.thrust.space.rims import clear_spot

JUMP_CLEARANCE: Final = 6.0
JUMP_FAILS_ON: Final = 1
JUMP_DESTROYS_ON: Final = 5  # or more
RETURNS_ON: Final = 4  # or more
_RULE: Final = "FT-END-2"


def leave_the_table(state: State, ship: Ship) -> None:
    leave_by_an_edge(state, ship, state.table.is_safe(ship.side, ship.x, ship.y))


def leave_by_an_edge(state: State, ship: Ship, safe: bool) -> None:
    if ship.fate == FIGHTING and safe:
        state.set_fate(ship.index, SAFE, "edge", "FT-GOAL-2")
        return
    may_return = state.table.options.return_to_table and ship.thrust() > 0
    ship = state.set_fate(ship.index, FLED, "edge", "FT-END-1")
    if may_return:
        die = state.dice.roll(6)
        ship.returns_on = state.turn + die + 1 if die >= RETURNS_ON else 0
        if state.logging:
            turn = ship.returns_on or None
            state.log(
                {"kind": "away", "rule": "FT-END-1", "ship": ship.index, "die": die, "turn": turn}
            )


def come_back(state: State, index: int) -> None:
    """Return a ship to the nearest point of the edge, facing in, no faster than its thrust."""
    table = state.table
    ship = state.ships[index]
    edge = next(e for e in ("west", "east", "south", "north") if table.past(e, ship.x, ship.y) > 0)
    x, y = clear_spot(table, ship.x, ship.y)
    come_back_at(state, index, x, y, INWARD[edge])


def come_back_at(state: State, index: int, x: float, y: float, course: int) -> None:
    ship = state.edit(index)
    ship.fate = FIGHTING
    ship.returns_on = 0
    ship.place(x, y, course, min(ship.velocity, ship.fit.thrust))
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


def near_jump(state: State, ship: Ship, x: float, y: float) -> Near:
    """All that is too close to its jump."""
    near = Near()
    for other in state.ships:
        distance = length(other.x - x, other.y - y)
        if other is not ship and other.on_table() and within(distance, JUMP_CLEARANCE):
            near.ships[other.index] = distance
    for group in state.groups:
        if group.place == FLYING and within(group.range_to(x, y), JUMP_CLEARANCE):
            near.groups[group.index] = group.range_to(x, y)
    for marker in state.markers:
        if within(marker.range_to(x, y), JUMP_CLEARANCE):
            near.markers[marker.number] = marker.range_to(x, y)
    return near


def shock_ship(
    state: State,
    ship: Ship,
    faces: list[int],
    damage: int,
    rule: str,
    attacks: dict[int, Attack] | None = None,
) -> None:
    """Damage a ship by a jump's shock. It lands at once, unless it is to join `attacks`."""
    attack = Attack(ship) if attacks is None else attack_on(attacks, ship)
    attack.hull += damage
    if state.logging:
        shock: Shocked = {"kind": "shock", "rule": rule, "ship": ship.index, "dice": faces}
        if damage != sum(faces):
            shock["damage"] = damage
        state.log(shock)
    if attacks is None:
        land(state, attack)


def shock_all_near(
    state: State, near: Near, rule: str, attacks: dict[int, Attack] | None = None
) -> None:
    """What a jump that goes wrong does to all around it."""
    for index in near.ships:
        faces = [state.dice.roll(6), state.dice.roll(6)]
        shock_ship(state, state.ships[index], faces, sum(faces), rule, attacks)
    for index in near.groups:
        lose_fighters(state, index, state.groups[index].fighters, "jump", rule)
    for marker in state.markers:
        if marker.number in near.markers:
            remove_marker(state, marker, "jump", rule)


def jump(state: State, ship: Ship) -> bool:
    """Make a ship's FTL exit. False if that fails, and the ship has still to make its move."""
    x = ship.x + ship.drift_x * ship.velocity * 0.5
    y = ship.y + ship.drift_y * ship.velocity * 0.5
    if any(t.solid and meets(t, ship.x, ship.y, x, y, x, y) for t in state.table.terrain):
        return False  # nothing jumps through a body (FT-AST-2)
    return jump_at(state, ship, x, y, near_jump(state, ship, x, y))


def jump_at(state: State, ship: Ship, x: float, y: float, near: Near) -> bool:
    advanced = ship.sheet.design.advanced_ftl
    die = state.dice.roll(6) if near.ships and not advanced else 0
    if state.logging:
        rule = "CON-FTL-1" if advanced else _RULE
        state.log({"kind": "jump", "rule": rule, "ship": ship.index, "x": x, "y": y, "die": die})
    if die == JUMP_FAILS_ON:
        return False
    ship = state.edit(ship.index)
    ship.x = x
    ship.y = y
    ship.jumping = False
    if die >= JUMP_DESTROYS_ON:
        state.set_fate(ship.index, DESTROYED, "jump", _RULE)
        shock_all_near(state, near, _RULE)
        return True
    if die:
        face = state.dice.roll(6)
        shock_ship(state, ship, [face], face, _RULE)
    if state.ships[ship.index].on_table():
        state.set_fate(ship.index, FLED, "jump", _RULE)
    return True
