"""Continuum's markers lock on in phase 7, and strike in phase 10 (CON-MIS, CON-AMT, CON-PBL)."""

from typing import Final

from firecon.core.mechanics import D6, Mechanic
from firecon.thrust.combat.damage import Attack, attack_on, land
from firecon.thrust.combat.small_targets import log_graze, roll_kills
from firecon.thrust.combat.warheads import continuum_blast_rule, roll_blast, roll_strike
from firecon.thrust.design.weapons import AIMED, BURSTS, FLAK, SEEKS, Warhead
from firecon.thrust.model.busy import CLOAKED
from firecon.thrust.model.groups import FLYING, Group
from firecon.thrust.model.near import Near
from firecon.thrust.model.ship import Ship
from firecon.thrust.model.state import State
from firecon.thrust.model.table import Marker, Table
from firecon.thrust.orders import NONE
from firecon.thrust.phases.continuum_launch import move_alongside
from firecon.thrust.phases.hangars import lose_fighters
from firecon.thrust.phases.mines import clear_mines
from firecon.thrust.phases.ordnance import (
    choose_nearest,
    log_burst,
    log_homing,
    near_burst,
    remove_marker,
)
from firecon.thrust.secrets.hiding import blast_hidden
from firecon.thrust.space.arcs import length, within
from firecon.thrust.space.lanes import Lane
from firecon.thrust.space.protection import defences_in_play

_FACE_VALUE: Final = Mechanic([D6], [], [1])
RACK_BLAST: Final = 1.0  # mu (CON-AMT-1)


def lock_range(ships: list[Ship], ship: Ship, warhead: Warhead) -> float:
    """How near a marker must be to a ship; negative if it cannot be locked (CON-MIS-2)."""
    if not ship.on_table() or ship.busy & CLOAKED:
        return -1.0
    return defences_in_play(ships, ship).lock_on(warhead.homing_on(ship.vector))


def _lock_on(state: State, marker: Marker) -> None:
    warhead = marker.warhead
    seen = [
        ship
        for ship in state.ships
        if ship.side != marker.side
        and marker.sees(state.table, ship.x, ship.y, warhead.homing_on(ship.vector))
        and within(marker.range_to(ship.x, ship.y), lock_range(state.ships, ship, warhead))
    ]
    if not seen:
        _find_nothing(state, marker)
        return
    target, distance, tied, die = choose_nearest(state, marker, seen)
    marker = state.edit_marker(marker.number)
    marker.target = target.index
    if warhead.flight == BURSTS:
        marker.from_x, marker.from_y = marker.x, marker.y
        marker.x, marker.y = target.x, target.y
    log_homing(state, marker, target, distance, tied, die, "CON-MIS-2")


def _find_nothing(state: State, marker: Marker) -> None:
    if marker.turns_left <= 1 or marker.warhead.flight != SEEKS:
        remove_marker(state, marker, "wasted", "CON-MIS-2")
        return
    marker = state.edit_marker(marker.number)
    marker.turns_left -= 1
    marker.coasting = True
    if state.logging:
        state.log({"kind": "coast", "rule": "CON-MIS-3", "marker": marker.number})


def _follow(state: State, marker: Marker) -> None:
    target = state.ships[marker.target]
    if not target.on_table() or target.busy & CLOAKED:
        remove_marker(state, marker, "wasted", "CON-RKT-1")
        return
    marker = state.edit_marker(marker.number)
    move_alongside(marker, target)
    log_homing(state, marker, target, 0.0, 1, 1, "CON-RKT-1")


def lock_on(state: State) -> None:
    for marker in state.markers:
        if marker.warhead.flight == AIMED:
            _follow(state, marker)
        elif marker.warhead.homing > 0.0 and not marker.fused:
            _lock_on(state, marker)


def catch(state: State, by: int, unit: Group | Marker, die: Mechanic, dice: int, rule: str) -> None:
    """Roll for a group or a missile, and take off what it loses."""
    kills = roll_kills(state, by, unit, die, dice, rule)
    if isinstance(unit, Group):
        lose_fighters(state, unit.index, kills, "blast", rule)
    elif kills >= unit.strength:
        remove_marker(state, unit, "blast", rule)
    else:
        state.edit_marker(unit.number).strength -= kills


def _is_missile(marker: Marker) -> bool:
    warhead = marker.warhead
    return marker.strength > 0 and warhead.flight != FLAK and warhead.radius == 0.0


def burst(state: State, marker: Marker, near: Near, attacks: dict[int, Attack]) -> None:
    """Burst on every unit in reach, friend or enemy. Antimatter missiles spare each other."""
    warhead = marker.warhead
    rule = continuum_blast_rule(warhead)
    state.markers = [other for other in state.markers if other.number != marker.number]
    log_burst(state, marker, warhead.blast_radius(marker.strength), rule)
    for index, distance in near.ships.items():
        ship = state.ships[index]
        if ship.on_table() and warhead.blast_dice(marker.strength, distance) > 0:
            defences = defences_in_play(state.ships, ship)
            roll_blast(state, marker, ship, distance, attack_on(attacks, ship), defences)
    blast_hidden(state, marker)
    for index, distance in near.groups.items():
        dice = warhead.blast_dice(marker.strength, distance)
        group = state.groups[index]
        if group.place == FLYING and dice > 0 and warhead.radius and group.kind.boats:
            lose_fighters(state, index, group.fighters, "blast", rule)
        elif group.place == FLYING and dice > 0:
            catch(state, marker.number, group, _FACE_VALUE, dice, rule)
    for other in state.markers:
        if other.number not in near.markers or not _is_missile(other):
            continue
        dice = warhead.blast_dice(marker.strength, near.markers[other.number])
        if dice > 0 and warhead.radius:
            remove_marker(state, other, "blast", rule)
        elif dice > 0 and other.warhead.flight != BURSTS:
            catch(state, marker.number, other, _FACE_VALUE, dice, rule)
    if state.mines and marker.strength > 0 and not warhead.radius:  # antimatter, and not a bolt
        reach = warhead.blast_radius(marker.strength)
        clear_mines(state, Lane(marker.x, marker.y, marker.x, marker.y, reach), "CON-MINE-2")


def strike(state: State, attacks: dict[int, Attack]) -> None:
    """Resolve every marker. Bolts and then antimatter go first, since they kill missiles."""
    for bolts in (True, False):
        for marker in state.markers:
            if marker.warhead.flight == BURSTS and (marker.warhead.radius > 0.0) == bolts:
                burst(state, marker, near_burst(state, marker), attacks)
    for marker in state.markers:
        if marker.strength == 0:
            remove_marker(state, marker, "shot_down", "CON-PD-1")
        elif marker.target != NONE:
            target = state.ships[marker.target]
            defences = defences_in_play(state.ships, target)
            roll_strike(state, marker, attack_on(attacks, target), defences)
    state.markers = [marker for marker in state.markers if marker.coasting]


def any_unstable(table: Table, ships: list[Ship]) -> bool:
    warheads = [system.warhead for ship in ships for system in ship.sheet.systems]
    return any(warhead is not None and warhead.unstable for warhead in warheads)


def explode_rack(state: State, carrier: Ship, rack: int, attacks: dict[int, Attack]) -> None:
    rule = "CON-AMT-1"
    warhead = carrier.sheet.systems[rack].warhead
    assert warhead is not None
    if state.logging:
        state.log({"kind": "rack_explodes", "rule": rule, "ship": carrier.index, "system": rack})
    for ship in state.ships:
        distance = carrier.range_to(ship)
        if ship.on_table() and within(distance, RACK_BLAST):
            attack = attack_on(attacks, ship)
            own = ship.index == carrier.index
            screen = 0 if own else defences_in_play(state.ships, ship).level(distance)
            die = state.dice.roll(6)
            damage = warhead.blast.row(screen)[die - 1]
            attack.strike(len(attack.layers) if own else 0, damage)
            log_graze(state, NONE, attack, die, screen, damage, rule)
    units: list[Group | Marker] = [group for group in state.groups if group.place == FLYING]
    units += [marker for marker in state.markers if _is_missile(marker)]
    for unit in units:
        if within(length(unit.x - carrier.x, unit.y - carrier.y), RACK_BLAST):
            catch(state, NONE, unit, _FACE_VALUE, 1, rule)


def explode_racks(state: State) -> None:
    """Blow up the racks that have just failed a check. That may bring on more checks."""
    while any(ship.exploding for ship in state.ships):
        attacks: dict[int, Attack] = {}
        for index in range(len(state.ships)):
            ship = state.ships[index]
            if ship.exploding:
                state.edit(index).exploding = []
                for rack in ship.exploding if ship.on_table() else []:
                    explode_rack(state, ship, rack, attacks)
        for index in sorted(attacks):
            land(state, attacks[index])
