"""Phase 7: defensive fire at ordnance (FT-PD, FT-AMT-3, FT-KV-4)."""

from firecon.core.refusal import Refusal
from firecon.thrust.arcs import length, within
from firecon.thrust.damage import Attack
from firecon.thrust.fit import SPENT
from firecon.thrust.orders import NONE, Assignment, Defend
from firecon.thrust.ordnance import attack_on
from firecon.thrust.sheet import System
from firecon.thrust.ship import Ship, called
from firecon.thrust.state import State
from firecon.thrust.table import Marker, Table


def threatens(marker: Marker, ship: Ship) -> bool:
    """Whether a ship of either side is in the marker's full blast (FT-AMB-13)."""
    distance = length(ship.x - marker.x, ship.y - marker.y)
    return ship.on_table() and within(distance, float(marker.warhead.strength))


def can_engage(weapon: System, marker: Marker) -> bool:
    return weapon.defence is not None and marker.warhead.threat in weapon.defence.against


def can_cover(table: Table, ship: Ship, weapon: System, friend: Ship) -> bool:
    """Whether the weapon may fire for a friend, if the ship has an ADFC free where it needs one."""
    defence = weapon.defence
    if defence is None or friend.side != ship.side or friend.index == ship.index:
        return False
    if defence.needs_adfc and not (table.options.adfc_covers_amt and ship.fit.adfcs > 0):
        return False
    return within(ship.range_to(friend), defence.cover)


def choices(
    table: Table, ships: list[Ship], markers: list[Marker], side: int
) -> list[list[Assignment]]:
    """For each weapon of a side that has something to shoot at, all its legal assignments."""
    threatened = [[s for s in ships if s.side == side and threatens(m, s)] for m in markers]
    found: list[list[Assignment]] = []
    for ship in ships:
        if ship.side != side or not ship.in_control():
            continue
        for weapon in ship.fit.defences:
            options: list[Assignment] = []
            for marker, friends in zip(markers, threatened, strict=True):
                if not friends or not can_engage(weapon, marker):
                    continue
                if threatens(marker, ship):
                    options.append(Assignment(ship.index, weapon.index, marker.number))
                    continue
                options.extend(
                    Assignment(ship.index, weapon.index, marker.number, friend.index)
                    for friend in friends
                    if can_cover(table, ship, weapon, friend)
                )
            if options:
                found.append(options)
    return found


def marker_numbered(markers: list[Marker], number: int) -> Marker:
    index = number - markers[0].number
    if not 0 <= index < len(markers):
        raise Refusal("", f"there is no marker M{number} on the table", "FT-PD-1")
    return markers[index]


def check_defend(state: State, side: int, order: Defend) -> None:
    chosen: dict[int, list[int]] = {}
    by_adfc: dict[int, set[int]] = {}
    for assignment in order.assignments:
        ship = state.own_ship(side, assignment.ship, "FT-PD-1")
        ship.require_control()
        weapon = ship.ready_weapon(assignment.weapon, chosen.setdefault(ship.index, []), "FT-PD-1")
        marker = marker_numbered(state.markers, assignment.marker)
        if weapon.defence is None or not can_engage(weapon, marker):
            raise ship.refusal(f"its {called(weapon)} cannot fire at M{marker.number}", "FT-AMB-14")
        if assignment.covering == NONE:
            if not threatens(marker, ship):
                raise ship.refusal(f"it is not in the blast of M{marker.number}", "FT-AMT-3")
            continue
        friend = state.own_ship(side, assignment.covering, "FT-PD-1")
        if not threatens(marker, friend):
            raise friend.refusal(f"it is not in the blast of M{marker.number}", "FT-AMT-3")
        if not can_cover(state.table, ship, weapon, friend):
            reason = f"its {called(weapon)} cannot cover {friend.title()}"
            raise ship.refusal(reason, "FT-AMB-13")
        if weapon.defence.needs_adfc:
            by_adfc.setdefault(ship.index, set()).add(friend.index)
            if len(by_adfc[ship.index]) > ship.fit.adfcs:
                raise ship.refusal("each ADFC covers one friend", "FT-PD-3")


def defend(
    state: State, order: Defend, strengths: dict[int, int], attacks: dict[int, Attack]
) -> None:
    """Roll every assigned weapon, even at a marker that is already gone (FT-PD-1)."""
    for assignment in order.assignments:
        ship = state.edit(assignment.ship)
        ship.fired = [*ship.fired, assignment.weapon]
        weapon = ship.sheet.systems[assignment.weapon]
        defence = weapon.defence
        assert defence is not None
        marker = marker_numbered(state.markers, assignment.marker)
        roll = defence.against[marker.warhead.threat].roll(state.dice, 1)
        strengths[marker.number] = max(0, strengths[marker.number] - roll.total)
        covering = assignment.covering != NONE
        if state.logging:
            state.log(
                {
                    "kind": "defence",
                    "rule": "FT-PD-2",
                    "ship": ship.index,
                    "system": weapon.index,
                    "marker": marker.number,
                    "covering": assignment.covering if covering else None,
                    "dice": [face for wave in roll.waves for face in wave],
                    "levels": roll.total,
                    "strength": strengths[marker.number],
                }
            )
        if covering and roll.waves[0][0] in defence.mishap:
            _mishap(state, ship, attack_on(attacks, state.ships[assignment.covering]))
        if weapon.one_use:
            fit = ship.fit.without([weapon], SPENT)
            state.refit(ship.index, fit, [weapon], "spent", weapon.rule)


def _mishap(state: State, ship: Ship, attack: Attack) -> None:
    armour = attack.armour
    attack.strike(0, 1)
    if state.logging:
        state.log(
            {
                "kind": "mishap",
                "rule": "FT-KV-4",
                "ship": ship.index,
                "target": attack.target,
                "armour": attack.armour - armour,
                "hull": 1 - (attack.armour - armour),
            }
        )
