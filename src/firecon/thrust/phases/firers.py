"""Who has a shot in phase 9. Only they are asked to fire."""

from firecon.thrust.combat.can_fire import CAN_FIRE, open_arcs, why_not
from firecon.thrust.model.ship import Ship
from firecon.thrust.model.state import State
from firecon.thrust.space.arcs import ALL_ARCS, arc_names, arcs_named, first_arc, within
from firecon.thrust.space.lines_of_fire import pair, target_arcs


def list_firers(state: State) -> None:
    """Roll for targets on arc boundaries (FT-ARC-1), then list the ships that have a shot."""
    fleets: list[list[Ship]] = [[], []]
    for ship in state.ships:
        if ship.on_table():
            fleets[ship.side].append(ship)
    state.boundaries = {}
    state.ready = [[], []]
    for side in range(2):
        enemies = fleets[1 - side]
        for ship in fleets[side]:
            in_reach = ship.may_attack() and _roll_boundaries(state, ship, enemies)
            if in_reach and _has_shot(state, ship, enemies):
                state.ready[side].append(ship.index)


def drop_ships_without_shots(state: State, target: Ship) -> None:
    """After an attack, stand down the ships that it left with no shot."""
    if not target.on_table():
        ships = state.ships
        side = 1 - target.side
        state.ready[side] = [i for i in state.ready[side] if _has_shot(state, ships[i], ships)]
    if target.index in state.ready[target.side] and not _has_shot(state, target, state.ships):
        state.end_go(target)


def _has_shot(state: State, ship: Ship, others: list[Ship]) -> bool:
    """A PDS in range counts even if its target has armour, which may be gone by its turn."""
    if not ship.may_attack():
        return False
    allowed = open_arcs(state.table, ship.thrusted, ship.base)
    for other in others:
        if other.side == ship.side or not other.on_table():
            continue
        distance = ship.range_to(other)
        if within(distance, ship.fit.reach):
            arcs = target_arcs(state.table, state.boundaries, ship, other)
            for mount in ship.fit.mounts:
                if why_not(ship, mount.system, None, distance, arcs, allowed) == CAN_FIRE:
                    return True
    return False


def _roll_boundaries(state: State, ship: Ship, enemies: list[Ship]) -> bool:
    """False if no enemy is within the ship's reach."""
    any_in_reach = False
    for enemy in enemies:
        distance = ship.range_to(enemy)
        if within(distance, ship.fit.reach):
            any_in_reach = True
            arcs = target_arcs(state.table, state.boundaries, ship, enemy)
            if arcs & (arcs - 1) and arcs != ALL_ARCS and _matters(state, ship, arcs, distance):
                _roll_boundary(state, ship, enemy, arcs)
    return any_in_reach


def _matters(state: State, ship: Ship, arcs: int, distance: float) -> bool:
    allowed = open_arcs(state.table, ship.thrusted, ship.base)
    one = first_arc(arcs)
    for mount in ship.fit.mounts:
        bears = mount.arcs & allowed if within(distance, mount.gun.reach) else 0
        if (bears & one == 0) != (bears & arcs & ~one == 0):
            return True
    return False


def _roll_boundary(state: State, ship: Ship, enemy: Ship, arcs: int) -> None:
    names = arc_names(arcs)
    die = state.dice.roll(6)
    arc = names[1 - die % 2]
    state.boundaries[pair(ship, enemy)] = arcs_named([arc])
    if state.logging:
        state.log(
            {
                "kind": "boundary",
                "rule": "FT-ARC-1",
                "ship": ship.index,
                "target": enemy.index,
                "arcs": names,
                "die": die,
                "arc": arc,
            }
        )
