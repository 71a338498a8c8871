"""Flak is rolled once every group has moved, at all that has passed near it (CON-WPN-8)."""

from typing import Final

from firecon.core.lists import listed
from firecon.thrust.combat.damage import Attack, attack_on, land
from firecon.thrust.combat.small_targets import flak_die, log_graze
from firecon.thrust.design.weapons import FLAK
from firecon.thrust.model.groups import FLYING, Group
from firecon.thrust.model.ship import Ship
from firecon.thrust.model.state import State
from firecon.thrust.model.table import Marker, Table
from firecon.thrust.phases.continuum_ordnance import catch
from firecon.thrust.phases.ordnance import log_burst
from firecon.thrust.space.arcs import within
from firecon.thrust.space.lanes import gap_to_line

_RULE: Final = "CON-WPN-8"


def any_flak(table: Table, ships: list[Ship]) -> bool:
    return any(system.flak is not None for ship in ships for system in ship.sheet.systems)


def passes(flak: Marker, x: float, y: float, to_x: float, to_y: float) -> bool:
    """Whether a straight path comes within its burst."""
    return within(gap_to_line(flak.x, flak.y, x, y, to_x, to_y), flak.warhead.radius)


def note_flight(state: State, group: Group, from_x: float, from_y: float) -> None:
    for flak in state.markers:
        fresh = flak.warhead.flight == FLAK and not listed(flak.passed_by, group.index)
        if fresh and passes(flak, from_x, from_y, group.x, group.y):
            state.edit_marker(flak.number).passed_by = [*flak.passed_by, group.index]


def burst_one(state: State, marker: Marker, attacks: dict[int, Attack]) -> None:
    gunner = state.ships[marker.ship]
    flak = gunner.sheet.systems[marker.rack].flak
    assert flak is not None
    if gunner.on_table():
        state.edit(gunner.index).fired = [*gunner.fired, marker.rack]
    radius = marker.warhead.radius
    state.markers = [other for other in state.markers if other.number != marker.number]
    log_burst(state, marker, radius, _RULE)
    units: list[Group | Marker] = []
    for group in state.groups:
        near = group.place == FLYING and within(marker.range_to(group.x, group.y), radius)
        if group.fighters > 0 and (near or listed(marker.passed_by, group.index)):
            units.append(group)
    units += [m for m in state.markers if passes(marker, m.from_x, m.from_y, m.x, m.y)]
    for unit in units:
        die = flak_die(flak.against, unit)
        if die is not None:
            catch(state, marker.number, unit, die, marker.strength, _RULE)
    for ship in state.ships:
        if ship.on_table() and within(marker.range_to(ship.x, ship.y), radius):
            face = state.dice.roll(6)
            damage = int(listed(flak.mishap, face))
            attack = attack_on(attacks, ship)
            attack.strike(0, damage)
            state.tally_marker(marker, ship, damage)
            log_graze(state, marker.number, attack, face, 0, damage, _RULE)


def burst_flak(state: State) -> None:
    attacks: dict[int, Attack] = {}
    for marker in state.markers:
        if marker.warhead.flight == FLAK:
            burst_one(state, marker, attacks)
    for index in sorted(attacks):
        land(state, attacks[index])
