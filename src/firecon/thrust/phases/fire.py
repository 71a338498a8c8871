"""Phase 9: one ship declares all its shots, then rolls them (FT-SEQ-2, FT-FC)."""

from firecon.core.refusal import Refusal
from firecon.thrust.combat.can_fire import check_fire_controls, check_firer, check_shots
from firecon.thrust.combat.damage import Attack, land, land_system_hits
from firecon.thrust.combat.direct_fire import log_attack, roll_shot
from firecon.thrust.model.fit import SPENT
from firecon.thrust.model.ship import Ship
from firecon.thrust.model.state import State
from firecon.thrust.orders import NONE, Fire, Shot
from firecon.thrust.phases.firers import drop_ships_without_shots
from firecon.thrust.space.lines_of_fire import target_arcs


def _targets(shots: list[Shot]) -> list[int]:
    targets: list[int] = []
    for shot in shots:
        if not targets or (shot.target != targets[-1] and shot.target not in targets):
            targets.append(shot.target)
    return targets


def check_fire(state: State, side: int, order: Fire) -> None:
    if order.ship == NONE:
        if order.shots:
            raise Refusal("", "shots need a ship to fire them", "FT-SEQ-2")
        return
    ship = state.own_ship(side, order.ship, "FT-SEQ-2")
    check_firer(ship)
    chosen: list[int] = []
    fire_controls = 0
    for index in _targets(order.shots):
        target = state.ship(index, "FT-FC-1")
        arcs = target_arcs(state.boundaries, ship, target)
        distance = ship.range_to(target)
        fire_controls += check_shots(state.table, ship, target, order.shots, chosen, distance, arcs)
    check_fire_controls(ship, order.shots, fire_controls)
    if ship.index not in state.ready[side]:
        raise ship.refusal("it has had its go this turn, or has no shot", "FT-SEQ-2")


def fire(state: State, side: int, order: Fire) -> None:
    """Roll the shots target by target, in the order declared."""
    if order.ship == NONE:
        state.ready[side] = []
        return
    ship = state.ships[order.ship]
    state.end_go(ship)
    for index in _targets(order.shots):
        before = state.ships[index]
        _attack(state, ship, before, order.shots)
        after = state.ships[index]
        if after.fit is not before.fit or not after.on_table():
            drop_ships_without_shots(state, after)
    systems = ship.sheet.systems
    spent = [systems[shot.weapon] for shot in order.shots if systems[shot.weapon].one_use]
    if spent:
        state.refit(ship.index, ship.fit.without(spent, SPENT), spent, "spent", spent[0].rule)


def _attack(state: State, ship: Ship, target: Ship, shots: list[Shot]) -> None:
    distance = ship.range_to(target)
    if state.logging:
        log_attack(
            state, ship, target, shots, distance, target_arcs(state.boundaries, ship, target)
        )
    attack = Attack(target)
    for shot in shots:
        if shot.target == target.index:
            roll_shot(state, ship, shot, distance, target.screen(), attack)
            land_system_hits(state, attack)
    land(state, attack)
