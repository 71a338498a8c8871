"""Phase 7: fighters against fighters and against ordnance (FT-FTR-6, FT-FTR-8, FT-AMB-16)."""

from librt.vecs import vec
from mypy_extensions import i64

from firecon.core.lists import appended, listed
from firecon.thrust.combat.craft_dice import at_group
from firecon.thrust.combat.fighters import roll_dogfight, roll_interception, spend_endurance
from firecon.thrust.model.groups import (
    CONTACT,
    FLYING,
    IDLE,
    NO_GROUPS,
    NONE,
    ON_GROUPS,
    ON_MARKER,
    Group,
    in_contact,
)
from firecon.thrust.model.state import State
from firecon.thrust.phases.hangars import lose_fighters
from firecon.thrust.space.arcs import within


def _dogfight(state: State, group: Group, targets: list[Group], free: bool) -> list[int]:
    ranges = [group.range_to(target.x, target.y) for target in targets]
    return roll_dogfight(state, group, targets, ranges, free)


def free_rounds(state: State, group: Group, contacts: list[Group]) -> None:
    """A group that breaks away is fired on by each enemy in contact that is as fast.

    That is the enemy's one attack of the turn.
    """
    for enemy in contacts:
        able = enemy.kind.move >= group.kind.move and enemy.fought_on != state.turn
        if able and state.groups[group.index].place == FLYING:
            kills = _dogfight(state, enemy, [group], True)[0]
            state.edit_group(enemy.index).fought_on = state.turn  # even if it had nothing to pay
            lose_fighters(state, group.index, kills, "fire", "FT-FTR-6")


def reaches_group(group: Group, other: Group) -> bool:
    """Whether it can fire at the group. A squadron's ECM shortens the range (CON-GUN-3)."""
    distance = group.range_to(other.x, other.y)
    if not within(distance, max(CONTACT, group.kind.reach - other.kind.ecm)):
        return False
    return not group.kind.boats or len(at_group(group, True, other.kind, distance)) > 0


def _attackers_of(groups: list[Group], group: Group) -> list[Group]:
    found = NO_GROUPS
    for other in groups:
        if other.attack == ON_GROUPS and listed(other.targets, group.index):
            found = appended(found, other)
    return found


def attackers_in_reach(groups: list[Group], group: Group) -> list[Group]:
    return [other for other in _attackers_of(groups, group) if reaches_group(group, other)]


def note_engagements(state: State) -> None:
    """Ships cannot fire at a group that attacks or is attacked this turn (CON-FTR-4)."""
    for group in state.groups:
        if group.attack != IDLE:
            for index in [group.index, *(group.targets if group.attack == ON_GROUPS else [])]:
                state.edit_group(index).engaged_on = state.turn


def _opponents(
    groups: list[Group], group: Group, touching: dict[int, list[int]] | None
) -> list[Group]:
    if group.attack == ON_GROUPS:
        return [groups[index] for index in group.targets]
    if group.attack != IDLE:
        return NO_GROUPS
    if touching is None:
        opponents = in_contact(groups, group)
    else:
        opponents = [groups[index] for index in touching[group.index]]
    if group.kind.continuum:  # any attack on a group is a dogfight (CON-FTR-5)
        opponents = opponents or attackers_in_reach(groups, group)
        return [other for other in opponents if not other.kind.boats] or opponents
    if not opponents and (group.ward_ship != NONE or group.ward_group != NONE):
        # A screen that is engaged fights back (FT-FTR-7).
        opponents = _attackers_of(groups, group)
    return opponents


def resolve_dogfights(state: State) -> None:
    fight(state, None)


def fight(state: State, touching: dict[int, list[int]] | None) -> None:
    """All groups fire at once. The survivors then fire at ordnance.

    `touching` gives the enemies in contact with each group, unless they are to be measured.
    """
    before = state.groups.copy()
    kills = vec[i64]([0] * len(before))
    for group in before:
        if group.place != FLYING or group.fought_on == state.turn:
            continue
        opponents = _opponents(before, group, touching)
        if opponents:
            for place, count in enumerate(_dogfight(state, group, opponents, False)):
                kills[opponents[place].index] += count
    for group in before:
        if kills[group.index]:
            lose_fighters(state, group.index, kills[group.index], "fire", "FT-FTR-6")
    for index in range(len(before)):
        if state.groups[index].attack == ON_MARKER:
            _intercept(state, spend_endurance(state, index))


def _intercept(state: State, group: Group) -> None:
    marker = state.edit_marker(group.targets[0])
    levels, losses = roll_interception(state, group, marker, group.range_to(marker.x, marker.y))
    marker.strength -= levels
    lose_fighters(state, group.index, losses, "missile", "FT-FTR-8")
