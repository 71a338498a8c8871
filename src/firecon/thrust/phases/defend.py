"""Phase 7: ships' defensive fire (FT-PD, FT-AMT-3, FT-PH-3, FT-KV-4)."""

from typing import Final

from firecon.core.refusal import Refusal
from firecon.thrust.combat.damage import Attack
from firecon.thrust.combat.point_defence import add_mishap, roll_defence
from firecon.thrust.design.sheet import System
from firecon.thrust.design.weapons import BURSTS
from firecon.thrust.model.fit import SPENT
from firecon.thrust.model.groups import ON_SHIP, Group
from firecon.thrust.model.ship import Ship, system_title
from firecon.thrust.model.state import State
from firecon.thrust.model.table import Marker, Table
from firecon.thrust.orders import NONE, Assignment, Defend
from firecon.thrust.phases.hangars import lose_fighters
from firecon.thrust.space.arcs import length, within


class Threat:
    """A marker or an attacking group, as point defence sees it."""

    def __init__(self, marker: int, group: int, column: str, x: float, y: float) -> None:
        self.marker: Final = marker
        self.group: Final = group
        self.column: Final = column
        self.x: Final = x
        self.y: Final = y
        self.name = f"M{marker}"
        self.protection = 0
        self.ringed = False  # an AMT, which an ADFC reaches only by an option (FT-AMB-13)
        self.victims: list[Ship] = []


def _marker_threat(ships: list[Ship], marker: Marker) -> Threat:
    warhead = marker.warhead
    threat = Threat(marker.number, NONE, warhead.threat, marker.x, marker.y)
    if warhead.flight == BURSTS:
        # Ships of either side in the full blast may fire.
        radius = warhead.blast_radius(warhead.strength)
        threat.ringed = warhead.radius == 0.0
        threat.victims = [
            s
            for s in ships
            if s.on_table() and within(length(s.x - marker.x, s.y - marker.y), radius)
        ]
    elif marker.target != NONE:
        threat.victims = [ships[marker.target]]
    return threat


def threats(ships: list[Ship], markers: list[Marker], groups: list[Group]) -> list[Threat]:
    found = [_marker_threat(ships, marker) for marker in markers if marker.strength > 0]
    for group in groups:
        if group.attack == ON_SHIP:
            threat = Threat(NONE, group.index, "fighter", group.x, group.y)
            threat.name = group.tag
            threat.protection = group.kind.protection
            threat.victims = [ships[group.targets[0]]]
            found.append(threat)
    return found


def threat_of(found: list[Threat], assignment: Assignment) -> Threat:
    for threat in found:
        if threat.marker == assignment.marker and threat.group == assignment.group:
            return threat
    raise Refusal("", "that is no marker on the table, nor a group attacking a ship", "FT-PD-1")


def can_engage(ship: Ship, weapon: System, threat: Threat) -> bool:
    """Point defence may fire aft (FT-ARC-2), but only through its own arcs (FT-PH-2)."""
    if weapon.defence is None or threat.column not in weapon.defence.against:
        return False
    return weapon.arcs == 0 or weapon.arcs & ship.arcs_to(threat.x - ship.x, threat.y - ship.y) != 0


def can_cover(table: Table, ship: Ship, weapon: System, threat: Threat, friend: Ship) -> bool:
    """Whether a weapon may fire for a friend, if the ship has an ADFC free where it needs one."""
    defence = weapon.defence
    if defence is None or defence.cover == 0.0 or friend.side != ship.side or friend is ship:
        return False
    if defence.needs_adfc:
        if ship.fit.adfcs == 0 or ship.jumping:  # FT-END-2
            return False
        if threat.ringed and not table.options.adfc_covers_amt:
            return False
    return within(ship.range_to(friend), defence.cover)


def choices(
    table: Table, ships: list[Ship], found: list[Threat], side: int
) -> list[list[Assignment]]:
    """For each weapon of a side that has something to shoot at, all its legal assignments."""
    weapons: list[list[Assignment]] = []
    for ship in ships:
        if ship.side != side or not ship.may_defend():
            continue
        for weapon in ship.fit.defences:
            options: list[Assignment] = []
            for threat in found:
                if not threat.victims or not can_engage(ship, weapon, threat):
                    continue
                covered = [NONE]
                if ship not in threat.victims:
                    covered = [
                        f.index for f in threat.victims if can_cover(table, ship, weapon, threat, f)
                    ]
                for friend in covered:
                    options.append(
                        Assignment(ship.index, weapon.index, threat.marker, friend, threat.group)
                    )
            if options:
                weapons.append(options)
    return weapons


def _check_victim(ship: Ship, threat: Threat) -> None:
    if ship not in threat.victims:
        if threat.ringed:
            raise ship.refusal(f"it is not in the blast of {threat.name}", "FT-AMT-3")
        raise ship.refusal(f"it is not under attack by {threat.name}", "FT-PD-1")


def check_defend(state: State, side: int, order: Defend) -> None:
    found = threats(state.ships, state.markers, state.groups)
    chosen: dict[int, list[int]] = {}
    by_adfc: dict[int, set[int]] = {}
    for assignment in order.assignments:
        ship = state.own_ship(side, assignment.ship, "FT-PD-1")
        ship.require_control()
        if ship.shrouded:
            raise ship.refusal("it is shrouded", "FT-PH-5")
        weapon = ship.ready_weapon(assignment.weapon, chosen.setdefault(ship.index, []), "FT-PD-1")
        threat = threat_of(found, assignment)
        if weapon.defence is None or not can_engage(ship, weapon, threat):
            reason = f"its {system_title(weapon)} cannot fire at {threat.name}"
            raise ship.refusal(reason, "FT-AMB-14" if threat.ringed else "FT-PD-2")
        if assignment.covering == NONE:
            _check_victim(ship, threat)
            continue
        friend = state.own_ship(side, assignment.covering, "FT-PD-1")
        _check_victim(friend, threat)
        if not can_cover(state.table, ship, weapon, threat, friend):
            reason = f"its {system_title(weapon)} cannot cover {friend.title()}"
            raise ship.refusal(reason, "FT-AMB-13" if threat.ringed else "FT-PD-3")
        if weapon.defence.needs_adfc:
            by_adfc.setdefault(ship.index, set()).add(friend.index)
            if len(by_adfc[ship.index]) > ship.fit.adfcs:
                raise ship.refusal("each ADFC covers one friend", "FT-PD-3")


def defend(state: State, order: Defend, found: list[Threat], attacks: dict[int, Attack]) -> None:
    """Roll every assigned weapon, even at a threat that is already gone (FT-PD-1)."""
    for assignment in order.assignments:
        ship = state.edit(assignment.ship)
        ship.fired = [*ship.fired, assignment.weapon]
        weapon = ship.sheet.systems[assignment.weapon]
        threat = threat_of(found, assignment)
        roll = roll_defence(state, assignment, threat.column, threat.protection)
        if threat.group == NONE:
            marker = state.edit_marker(threat.marker)
            marker.strength = max(0, marker.strength - roll.total)
        else:
            lose_fighters(state, threat.group, roll.total, "fire", "FT-PD-2")
        add_mishap(state, assignment, roll, attacks)
        if weapon.one_use:
            fit = ship.fit.without([weapon], SPENT)
            state.refit(ship.index, fit, [weapon], "spent", weapon.rule)
