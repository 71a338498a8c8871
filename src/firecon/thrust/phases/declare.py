"""Declaring fighter and missile attacks in phase 6, and fighters' attacks on ships in phase 8."""

from firecon.thrust.combat.damage import Attack, attack_on
from firecon.thrust.combat.fighters import presses_home, roll_strafe, spend_endurance
from firecon.thrust.design.weapons import BURSTS
from firecon.thrust.model.groups import (
    ATTACK_RANGE,
    CONTACT,
    FLYING,
    IDLE,
    NONE,
    ON_GROUPS,
    ON_MARKER,
    ON_SHIP,
    Group,
    in_contact,
    screens_of,
)
from firecon.thrust.model.ship import Ship
from firecon.thrust.model.state import State
from firecon.thrust.model.table import Marker, marker_numbered
from firecon.thrust.orders import Declare, Strike
from firecon.thrust.phases.steer import can_dive_on, check_dive
from firecon.thrust.space.arcs import within


def can_attack_ship(ships: list[Ship], group: Group, ship: Ship) -> bool:
    """Screens and dogfights aside."""
    held = group.quarry not in (NONE, ship.index) and ships[group.quarry].on_table()  # FT-KV-6
    enemy = ship.side != group.side and ship.on_table()
    near = within(group.range_to(ship.x, ship.y), ATTACK_RANGE)
    return enemy and near and group.can_strike_ships() and not held


def can_attack_group(group: Group, other: Group) -> bool:
    near = within(group.range_to(other.x, other.y), ATTACK_RANGE)
    return near and other.side != group.side and other.place == FLYING


def can_attack_marker(group: Group, marker: Marker) -> bool:
    """A torpedo has to be touched (FT-AMT-3). Either side's bursts may be fired at."""
    warhead = marker.warhead
    reach = CONTACT if warhead.flight == BURSTS and warhead.radius == 0.0 else ATTACK_RANGE
    hostile = marker.side != group.side or warhead.flight == BURSTS
    near = within(group.range_to(marker.x, marker.y), reach)
    return hostile and near and warhead.threat in group.kind.against


def has_declarations(state: State, side: int) -> bool:
    for marker in state.markers:
        if marker.side == side:
            for ship in state.ships:
                if can_dive_on(marker, ship):
                    return True
    for group in state.groups:
        if group.side == side and group.place == FLYING and group.fresh(state.turn):
            targets = [can_attack_ship(state.ships, group, ship) for ship in state.ships]
            targets += [can_attack_group(group, other) for other in state.groups]
            targets += [can_attack_marker(group, marker) for marker in state.markers]
            if True in targets:
                return True
    return False


def unengaged_screens(
    groups: list[Group], screens: list[Group], strikes: list[Strike]
) -> list[Group]:
    """The screening groups that still bar the way to their ward (FT-FTR-7)."""
    engaged = [target for s in strikes if s.attack == ON_GROUPS for target in s.targets]
    return [s for s in screens if s.index not in engaged and not in_contact(groups, s)]


def _check_screens(state: State, group: Group, screens: list[Group], order: Declare) -> None:
    for screen in unengaged_screens(state.groups, screens, order.strikes):
        raise group.refusal(f"{screen.title()} screens its target, and is not engaged", "FT-FTR-7")


def _check_strike(state: State, group: Group, strike: Strike, order: Declare) -> None:
    if group.fought_on == state.turn:
        raise group.refusal("it has fired a free round, and makes no other attack", "FT-FTR-6")
    if not group.fresh(state.turn):
        raise group.refusal("it has no endurance left", "FT-FTR-4")
    dogfight = [other.index for other in in_contact(state.groups, group)]
    targets = strike.targets
    if dogfight and (strike.attack != ON_GROUPS or not set(targets) <= set(dogfight)):
        raise group.refusal("it is in a dogfight, and must fight that", "FT-FTR-6")
    if not targets or len(set(targets)) < len(targets) or (len(targets) > 1 and not dogfight):
        raise group.refusal("it attacks one target, unless it is in a dogfight", "FT-FTR-5")
    if strike.attack == ON_SHIP:
        ship = state.ship(targets[0], "FT-FTR-5")
        if not can_attack_ship(state.ships, group, ship):
            raise group.refusal(f"it cannot attack {ship.title()}", "FT-FTR-5")
        _check_screens(state, group, screens_of(state.groups, ship.index, NONE), order)
    elif strike.attack == ON_MARKER:
        marker = marker_numbered(state.markers, targets[0])
        if not can_attack_marker(group, marker):
            raise group.refusal(f"it cannot attack M{marker.number}", "FT-FTR-8")
    elif not dogfight:
        known = strike.attack == ON_GROUPS and 0 <= targets[0] < len(state.groups)
        if not known or not can_attack_group(group, state.groups[targets[0]]):
            raise group.refusal("its target is no enemy group within 6 mu", "FT-FTR-6")
        _check_screens(state, group, screens_of(state.groups, NONE, targets[0]), order)


def check_declare(state: State, side: int, order: Declare) -> None:
    declared: list[int] = []
    for strike in order.strikes:
        group = state.own_group(side, strike.group, "FT-FTR-5")
        if group.index in declared:
            raise group.refusal("it is given two attacks", "FT-FTR-5")
        declared.append(group.index)
        _check_strike(state, group, strike, order)
    diving: list[int] = []
    for dive in order.dives:
        check_dive(state, side, dive, diving)


def declare(state: State, order: Declare) -> None:
    for strike in order.strikes:
        group = state.edit_group(strike.group)
        group.attack = strike.attack
        group.targets = strike.targets.copy()
        if state.logging and strike.attack == ON_SHIP:
            target = strike.targets[0]
            state.log(
                {"kind": "run_in", "rule": "FT-FTR-5", "group": group.index, "target": target}
            )
    for dive in order.dives:
        marker = state.edit_marker(dive.marker)
        marker.target = dive.target
        marker.aim = dive.system
        if state.logging:
            state.log(
                {"kind": "lock_on", "rule": "FT-HM-1", "marker": dive.marker, "target": dive.target}
            )


def attack_ships(state: State, attacks: dict[int, Attack]) -> None:
    for index in range(len(state.groups)):
        if state.groups[index].attack == ON_SHIP and presses_home(state, index):
            group = spend_endurance(state, index)
            group.armed = not group.kind.one_strike
            ship = state.ships[group.targets[0]]
            roll_strafe(state, group, ship, attack_on(attacks, ship))
        if state.groups[index].attack != IDLE:
            state.edit_group(index).attack = IDLE
