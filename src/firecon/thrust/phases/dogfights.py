"""Phase 7: fighters against fighters and against ordnance (FT-FTR-6, FT-FTR-8, FT-AMB-16)."""

from typing import Final

from firecon.core.mechanics import Mechanic
from firecon.thrust.design.weapons import SEEKS
from firecon.thrust.model.groups import FLYING, IDLE, NONE, ON_GROUPS, ON_MARKER, Group, in_contact
from firecon.thrust.model.state import State
from firecon.thrust.phases.hangars import lose_fighters

_EXHAUSTED: Final = Mechanic([[0, 0, 0, 0, 0, 1]], [], [1])  # FT-FTR-4


def spend_endurance(state: State, index: int, cost: int = 1) -> Group:
    """A turn of combat costs one endurance, however much of it there is."""
    group = state.edit_group(index)
    group.endurance = max(0, group.endurance - cost + int(group.fought_on == state.turn))
    group.fought_on = state.turn
    return group


def _fire_on_groups(state: State, group: Group, targets: list[Group], free: bool) -> list[int]:
    """The kills on each target, split evenly. The best protected sets the table."""
    mechanic = group.kind.against.get("fighter")
    if mechanic is None or not group.fresh(state.turn):
        mechanic = _EXHAUSTED
    else:
        group = spend_endurance(state, group.index)
    protection = max([target.kind.protection for target in targets])
    roll = mechanic.roll(state.dice, group.fighters, protection)
    if state.logging:
        state.log(
            {
                "kind": "dogfight",
                "rule": "FT-FTR-6",
                "group": group.index,
                "targets": [target.index for target in targets],
                "free_round": free,
                "dice": roll.waves,
                "kills": roll.total,
                "endurance": group.endurance,
            }
        )
    count = len(targets)
    return [roll.total // count + int(place < roll.total % count) for place in range(count)]


def free_rounds(state: State, group: Group) -> None:
    """A group that breaks away is fired on by each enemy in contact that is as fast.

    That is the enemy's one attack of the turn.
    """
    for enemy in in_contact(state.groups, group):
        able = enemy.kind.move >= group.kind.move and enemy.fought_on != state.turn
        if able and state.groups[group.index].place == FLYING:
            kills = _fire_on_groups(state, enemy, [group], True)[0]
            state.edit_group(enemy.index).fought_on = state.turn  # even if it had nothing to pay
            lose_fighters(state, group.index, kills, "fire", "FT-FTR-6")


def _opponents(groups: list[Group], group: Group) -> list[Group]:
    if group.attack == ON_GROUPS:
        return [groups[index] for index in group.targets]
    if group.attack != IDLE:
        return []
    opponents = in_contact(groups, group)
    if not opponents and (group.ward_ship != NONE or group.ward_group != NONE):
        # A screen that is engaged fights back (FT-FTR-7).
        opponents = [g for g in groups if g.attack == ON_GROUPS and group.index in g.targets]
    return opponents


def resolve_dogfights(state: State) -> None:
    """All groups fire at once. The survivors then fire at ordnance."""
    before = state.groups.copy()
    kills = [0] * len(before)
    for group in before:
        able = group.place == FLYING and group.fought_on != state.turn
        opponents = _opponents(before, group) if able else []
        if opponents:
            for place, count in enumerate(_fire_on_groups(state, group, opponents, False)):
                kills[opponents[place].index] += count
    for index, count in enumerate(kills):
        lose_fighters(state, index, count, "fire", "FT-FTR-6")
    for index in range(len(before)):
        if state.groups[index].attack == ON_MARKER:
            _intercept(state, spend_endurance(state, index))


def _intercept(state: State, group: Group) -> None:
    marker = state.edit_marker(group.targets[0])
    roll = group.kind.against[marker.warhead.threat].roll(state.dice, group.fighters)
    levels = min(roll.total, marker.strength)
    marker.strength -= levels
    risks = [state.dice.roll(6) for _ in range(levels if marker.warhead.flight == SEEKS else 0)]
    if state.logging:
        state.log(
            {
                "kind": "interception",
                "rule": "FT-FTR-8" if marker.warhead.flight == SEEKS else "FT-PD-2",
                "group": group.index,
                "marker": marker.number,
                "dice": roll.waves,
                "levels": roll.total,
                "strength": marker.strength,
                "risk_dice": risks,
                "endurance": group.endurance,
            }
        )
    lose_fighters(state, group.index, risks.count(6), "missile", "FT-FTR-8")
