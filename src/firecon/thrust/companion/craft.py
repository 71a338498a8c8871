"""Setting groups out for Continuum's decisions about small craft, and ships' fire at them."""

from firecon.thrust.combat.craft_dice import gun_at_group
from firecon.thrust.companion.fighters import attack_key, contacts, touch
from firecon.thrust.companion.measuring import Measurement, lay_out, take
from firecon.thrust.companion.play import FAR, Play
from firecon.thrust.design.weapons import AIMED
from firecon.thrust.model.fit import mode_of
from firecon.thrust.model.groups import FLYING, ON_GROUPS, Group
from firecon.thrust.orders import BREAK_OFF, RELEASE, SHOOT
from firecon.thrust.phases.release import stock
from firecon.thrust.phases.shoot import roll_declared_fire


def _figure(play: Play, key: str) -> float:
    """The last distance that was given under this key, or 0."""
    near = play.turn["near"]
    return float(list(near[key].values())[-1]) if near.get(key) else 0.0


def _stand_off(play: Play, group: Group, seen: list[int]) -> float:
    """Its distance from the origin: the range to its target, plus that target's own distance."""
    if group.index in seen:
        return 0.0
    own = _figure(play, attack_key(group))
    if group.attack != ON_GROUPS:
        return own
    target = play.state.groups[group.targets[0]]
    if target.attack == ON_GROUPS and group.index in target.targets:  # they attack each other
        return own if group.index > target.index else 0.0
    return own + _stand_off(play, target, [*seen, group.index])


def set_out_attacks(play: Play) -> None:
    """Each group at the range that it gave from its target."""
    for group in play.state.groups:
        play.state.edit_group(group.index).y = _stand_off(play, group, [])


def set_out(play: Play, side: int) -> None:
    """For a side's decision. At the origin, every group would be in a dogfight."""
    state = play.state
    if play.phase == BREAK_OFF:
        set_out_attacks(play)
    for index in range(len(state.groups) if play.phase in (RELEASE, SHOOT) else 0):
        group = state.edit_group(index)
        if play.phase == RELEASE:
            group.y = _figure(play, f"rockets {group.tag}") if group.side == side else FAR
        else:
            group.y = FAR if group.side == side or contacts(play, group) else 0.0


def rocket_ranges(play: Play) -> list[Measurement]:
    state = play.state
    return [
        Measurement(
            f"rockets {group.tag}",
            f"{group.tag}'s rockets",
            "If it fires them, give the range to their target.",
            [group],
            [ship.tag for ship in state.ships if ship.side != group.side and ship.on_table()],
            True,
        )
        for group in state.groups
        if group.place == FLYING and group.endurance > 0 and stock(group, AIMED)
    ]


def meet_raiders(play: Play) -> None:
    """A group that scrambles in time is put in contact with the one that it attacks."""
    groups = play.state.groups
    for group in groups:
        if group.attack == ON_GROUPS and attack_key(group) not in play.turn["near"]:
            touch(play, group, [groups[index] for index in group.targets])


def gun_ranges(play: Play) -> list[Measurement]:
    """A gun rolls one die at fighters, whatever the range."""
    ships = play.state.ships
    return [
        Measurement(
            f"guns {group.tag}",
            f"{group.tag}, under fire",
            "Give the range to each ship that fires at it.",
            [ships[index] for index in group.under_fire[::2]],
            list(dict.fromkeys([ships[index].tag for index in group.under_fire[::2]])),
            True,
        )
        for group in play.state.groups
        if group.kind.boats and group.under_fire
    ]


def roll_at_craft(play: Play) -> None:
    """A group at a time. A gun that proves to be out of range has wasted its shot."""
    state = play.state
    targets = [group for group in state.groups if group.under_fire]
    for group in targets:
        state.edit_group(group.index).under_fire = []
    for group in targets:
        ranges = {ship.tag: _figure(play, attack_key(group)) for ship in state.ships}
        ranges.update(take(play, f"guns {group.tag}"))
        lay_out(play, ranges | {group.tag: 0.0})
        shots: list[int] = []
        for at in range(0, len(group.under_fire), 2):
            ship = state.ships[group.under_fire[at]]
            weapon = ship.sheet.systems[group.under_fire[at + 1]]
            gun = mode_of(weapon, ship.fit.modes).gun if weapon.modes else weapon.gun
            if gun is not None and gun_at_group(gun, group.kind, ranges[ship.tag]) is not None:
                shots += [ship.index, weapon.index]
        state.edit_group(group.index).under_fire = shots
        roll_declared_fire(state)
