"""Reinforcements, by a table edge (FT-SET-3) or by FTL (FT-FTL-1, FT-FTL-2)."""

from firecon.thrust.combat.damage import Attack, land
from firecon.thrust.model.events import Arrived
from firecon.thrust.model.ship import DUE, FIGHTING, Ship
from firecon.thrust.model.state import State
from firecon.thrust.model.table import Table
from firecon.thrust.space.arcs import COS, SIN, length, within
from firecon.thrust.space.departures import JUMP_CLEARANCE, near_jump, shock_all_near, shock_ship
from firecon.thrust.space.rims import clear_spot


def arrive(state: State, index: int, direction: int = 0, distance: int = 0) -> None:
    """Place a ship where the scenario says, or as far from there as its FTL scatter dice say."""
    ship = state.edit(index)
    ship.fate = FIGHTING
    ship.returns_on = 0
    x = ship.x + SIN[direction] * distance
    y = ship.y + COS[direction] * distance
    ship.x, ship.y = clear_spot(state.table, x, y)
    if state.logging:
        unscattered = "CON-FTL-1" if ship.start.by_ftl else "FT-SET-3"
        event: Arrived = {
            "kind": "arrival",
            "rule": "FT-FTL-1" if distance else unscattered,
            "ship": index,
            "x": ship.x,
            "y": ship.y,
            "scatter": [direction, distance] if distance else [],
        }
        if ship.start.cloaked_from:
            event["course"] = ship.course
            event["velocity"] = ship.velocity
        state.log(event)


def _check_clearance(state: State, ship: Ship, attacks: dict[int, Attack]) -> None:
    near = near_jump(state, ship, ship.x, ship.y)
    body = any(
        t.solid and within(length(t.x - ship.x, t.y - ship.y), t.radius + JUMP_CLEARANCE)
        for t in state.table.terrain
    )
    if not near.ships and not body:
        return
    faces = [state.dice.roll(6)]
    if faces[0] == 6:
        faces.append(state.dice.roll(6))
    damage = 6 * faces[1] if faces[0] == 6 else faces[0]
    shock_ship(state, ship, faces, damage, "FT-FTL-2", attacks)
    shock_all_near(state, near, "FT-FTL-2", attacks)


def any_late(table: Table, ships: list[Ship]) -> bool:
    """Whether a ship may still be due when ships move."""
    return any(ship.start.by_ftl or ship.start.cloaked_from > 0 for ship in ships)


def jump_in(state: State) -> None:
    """Place the ships that arrive by FTL. Each that is too close to something then rolls.

    All that a ship suffers from them is one attack.
    """
    if not any(ship.fate == DUE for ship in state.ships):
        return
    due = [s.index for s in state.ships if s.fate == DUE and s.returns_on == state.turn]
    rough = [index for index in due if not state.ships[index].sheet.design.advanced_ftl]
    for index in due:
        if index in rough:
            arrive(state, index, state.dice.roll(12), state.dice.roll(6))
        else:
            arrive(state, index)  # CON-FTL-1
    attacks: dict[int, Attack] = {}
    for index in rough:
        _check_clearance(state, state.ships[index], attacks)
    for attack in attacks.values():
        land(state, attack)
