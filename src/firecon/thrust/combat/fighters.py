"""Rolling fighters' attacks on ships, groups and ordnance. Only the attacking group changes."""

from typing import Final

from firecon.core.mechanics import Mechanic, Roll
from firecon.thrust.combat.craft_dice import EXHAUSTED as EXHAUSTED
from firecon.thrust.combat.craft_dice import Handful, at_group, at_marker, at_ship, mean_of
from firecon.thrust.combat.damage import Attack
from firecon.thrust.combat.defences import Defences
from firecon.thrust.combat.reflex import Field, is_screened
from firecon.thrust.design.weapons import SEEKS
from firecon.thrust.model.events import Dogfought, Intercepted, Strafed
from firecon.thrust.model.groups import NONE, Group
from firecon.thrust.model.state import State
from firecon.thrust.model.table import Marker
from firecon.thrust.space.arcs import within

_SENT_HOME_AFTER: Final = 3  # failed morale rolls (FT-FTR-9)
MISSILE_KILLS_ON: Final = 6  # the fighter that shot it down (FT-FTR-8)


def spend_endurance(state: State, index: int, cost: int = 1) -> Group:
    """A turn of combat costs one endurance, however much of it there is."""
    group = state.edit_group(index)
    group.endurance = max(0, group.endurance - cost + int(group.fought_on == state.turn))
    group.fought_on = state.turn
    return group


def _dogfight_event(group: Group, targets: list[Group], free: bool, roll: Roll) -> Dogfought:
    rule = "CON-FTR-5" if group.kind.continuum else "FT-FTR-6"
    return {
        "kind": "dogfight",
        "rule": "CON-GUN-1" if group.kind.boats else rule,
        "group": group.index,
        "targets": [target.index for target in targets],
        "free_round": free,
        "dice": roll.waves,
        "kills": roll.total,
        "endurance": group.endurance,
    }


def _interception_event(
    group: Group, marker: Marker, roll: Roll, left: int, risks: list[int]
) -> Intercepted:
    rule = "FT-FTR-8" if marker.warhead.flight == SEEKS else "FT-PD-2"
    return {
        "kind": "interception",
        "rule": "CON-PD-1" if group.kind.continuum else rule,
        "group": group.index,
        "marker": marker.number,
        "dice": roll.waves,
        "levels": roll.total,
        "strength": left,
        "risk_dice": risks,
        "endurance": group.endurance,
    }


def _strafe_event(group: Group, screen: int, roll: Roll, attack: Attack) -> Strafed:
    rule = "CON-FTR-1" if group.kind.continuum else "FT-FTR-5"
    armour, hull = attack.latest()
    return {
        "kind": "strafe",
        "rule": "CON-GUN-3" if group.kind.boats else rule,
        "group": group.index,
        "target": attack.target,
        "screen": screen,
        "dice": roll.waves,
        "damage": roll.total,
        "armour": armour,
        "hull": hull,
        "endurance": group.endurance,
        "armed": group.armed,
    }


def dogfight_die(group: Group, turn: int) -> Mechanic:
    die = group.kind.at_fighters
    return die if die is not None and group.fresh(turn) else EXHAUSTED


def roll_dogfight(
    state: State, group: Group, targets: list[Group], ranges: list[float], free: bool
) -> list[int]:
    """The kills on each target, split evenly. The best protected sets the table."""
    if group.kind.continuum:
        return _shared(_roll_at_groups(state, group, targets, ranges, free), len(targets))
    mechanic = dogfight_die(group, state.turn)
    if mechanic is not EXHAUSTED:
        group = spend_endurance(state, group.index)
    protection = targets[0].kind.protection
    for target in targets:
        protection = max(protection, target.kind.protection)
    roll = mechanic.roll(state.dice, group.fighters, protection)
    state.tally.kills[group.side].add_roll(roll.total, mechanic, group.fighters, protection)
    if state.logging:
        state.log(_dogfight_event(group, targets, free, roll))
    return _shared(roll.total, len(targets))


def _shared(kills: int, count: int) -> list[int]:
    return [kills // count + int(place < kills % count) for place in range(count)]


def _roll(state: State, index: int, handful: Handful) -> Roll:
    if handful.spends:
        group = state.edit_group(index)
        group.used = group.used + handful.spends
        group.armed = len(group.loaded_arms()) > 0
    return handful.die.roll(state.dice, handful.count)


def _roll_at_groups(
    state: State, group: Group, targets: list[Group], ranges: list[float], free: bool
) -> int:
    fresh = group.fresh(state.turn)
    rolls = [at_group(group, fresh, each.kind, ranges[n]) for n, each in enumerate(targets)]
    handfuls = [each for each in min(rolls, key=mean_of) if each.mean() > 0.0]
    if fresh and handfuls:
        group = spend_endurance(state, group.index)
    kills = 0
    for handful in handfuls:
        roll = _roll(state, group.index, handful)
        state.tally.kills[group.side].add_roll(roll.total, handful.die, handful.count)
        kills += roll.total
        if state.logging:
            event = _dogfight_event(group, targets, free, roll)
            event["scoring"] = handful.card()
            state.log(event)
    return kills


def dice_at_marker(
    groups: list[Group], group: Group, marker: Marker, distance: float
) -> list[Handful]:
    launcher = None if marker.group == NONE else groups[marker.group].kind
    column = "bolt" if marker.fused else marker.warhead.threat
    return at_marker(group, column, launcher, distance)


def _roll_at_marker(state: State, group: Group, marker: Marker, distance: float) -> tuple[int, int]:
    """Gunboats keep their distance, and so run no risk."""
    left = marker.strength
    losses = 0
    for handful in dice_at_marker(state.groups, group, marker, distance):
        roll = _roll(state, group.index, handful)
        state.tally.kills[group.side].add_roll(roll.total, handful.die, handful.count)
        levels = min(roll.total, left)
        left -= levels
        risky = marker.warhead.flight == SEEKS and not group.kind.boats
        risks = [state.dice.roll(6) for _ in range(levels if risky else 0)]
        losses += risks.count(MISSILE_KILLS_ON)
        if state.logging:
            event = _interception_event(group, marker, roll, left, risks)
            event["scoring"] = handful.card()
            state.log(event)
    return marker.strength - left, losses


def roll_interception(
    state: State, group: Group, marker: Marker, distance: float
) -> tuple[int, int]:
    """The strength that a marker loses, and the fighters lost in attacking it."""
    if group.kind.continuum:
        return _roll_at_marker(state, group, marker, distance)
    mechanic = group.kind.against[marker.warhead.threat]
    roll = mechanic.roll(state.dice, group.fighters)
    state.tally.kills[group.side].add_roll(roll.total, mechanic, group.fighters)
    levels = min(roll.total, marker.strength)
    risks = [state.dice.roll(6) for _ in range(levels if marker.warhead.flight == SEEKS else 0)]
    if state.logging:
        state.log(_interception_event(group, marker, roll, marker.strength - levels, risks))
    return levels, risks.count(MISSILE_KILLS_ON)


def balks(die: int, fighters: int) -> bool:
    """Whether a morale roll fails (FT-FTR-9)."""
    return die > fighters


def passes_morale(state: State, index: int) -> bool:
    """Morale, and the Kra'Vak's frenzy in its place (FT-FTR-9, FT-KV-6)."""
    group = state.groups[index]
    if not state.table.options.fighter_morale or group.fighters == group.kind.size:
        return True
    if group.kind.is_robot() or group.is_drone():
        return True
    group = state.edit_group(index)
    die = state.dice.roll(6)
    failed = balks(die, group.fighters)
    frenzy = failed and group.kind.frenzy
    group.balked = group.balked + 1 if failed and not frenzy else 0
    if frenzy:
        group.quarry = group.targets[0]
        group = spend_endurance(state, index, 2)
    elif group.balked >= _SENT_HOME_AFTER and not group.kind.continuum:
        group.endurance = 0
    if state.logging:
        state.log(
            {
                "kind": "morale",
                "rule": "FT-KV-6" if frenzy else "FT-FTR-9",
                "group": index,
                "die": die,
                "fighters": group.fighters,
                "result": "frenzy" if frenzy else "aborts" if failed else "holds",
                "endurance": group.endurance,
            }
        )
    return frenzy or not failed


def roll_strafe(
    state: State, group: Group, screen: int, attack: Attack, field: Field | None = None
) -> None:
    mechanic = group.kind.against["ship"]
    roll = mechanic.roll(state.dice, group.fighters, screen)
    if field is not None and len(mechanic.hits) > 1:
        attack = field.hold_craft(roll, mechanic.row(screen))
    state.tally.damage[group.side].add_roll(roll.total, mechanic, group.fighters, screen)
    state.tally.add(group.side, group.kind.name, roll.total)
    attack.take_strafe(group.kind, mechanic, roll, screen)
    if state.logging:
        state.log(_strafe_event(group, screen if len(mechanic.hits) > 1 else 0, roll, attack))


def roll_craft_strike(
    state: State,
    index: int,
    distance: float,
    defences: Defences,
    whole: Attack,
    field: Field | None = None,
) -> None:
    """Continuum's fighters or gunboats attack a ship, and pay for it (CON-FTR-1, CON-GUN-3)."""
    kind = state.groups[index].kind
    group = spend_endurance(state, index, kind.strike_cost)
    handfuls = at_ship(group, distance, defences)
    if kind.one_strike:
        group.unload()
    for handful in handfuls:
        die = handful.die
        roll = _roll(state, index, handful)
        state.tally.damage[group.side].add_roll(roll.total, die, handful.count)
        state.tally.add(group.side, kind.name, roll.total)
        gun = None if handful.arm is None else handful.arm.gun
        attack = whole
        if field is not None and (is_screened(kind) if gun is None else gun.screened):
            attack = field.hold_craft(roll, die.row(0))
        if gun is None:
            attack.take_strafe(kind, die, roll, 0)
        else:
            attack.take_shot(gun, die, roll, 0)
        if state.logging:
            event = _strafe_event(state.groups[index], 0, roll, attack)
            event["damage_dice"] = roll.damage_dice.copy()
            event["scoring"] = handful.card()
            state.log(event)
        if gun is not None and group.aim != NONE:
            seen = defences.holofield is None or within(distance, defences.holofield.beyond)
            if seen and any(face in gun.knockout for face in roll.waves[0]):
                attack.hit_system(group.aim, 0, "CON-WPN-5")
