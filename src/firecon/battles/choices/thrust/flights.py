"""Fighter groups and heavy missiles: their moves and their attacks."""

from collections.abc import Iterator
from itertools import islice

from firecon.battles.choices.thrust.offers import Data, aims, option, place, point, slot, unit
from firecon.core.nearby import on_table
from firecon.thrust.design.weapons import NEEDLE
from firecon.thrust.model.groups import (
    ATTACK_RANGE,
    CONTACT,
    DASH_RANGE,
    FLYING,
    NONE,
    ON_GROUPS,
    ON_SHIP,
    SCREEN_RANGE,
    Group,
    in_contact,
    screens_of,
)
from firecon.thrust.model.ship import Ship
from firecon.thrust.model.table import Marker
from firecon.thrust.orders import Declare, Heading, Steer
from firecon.thrust.phases.declare import (
    can_attack_group,
    can_attack_marker,
    can_attack_ship,
    unengaged_screens,
)
from firecon.thrust.phases.fly import can_dash
from firecon.thrust.phases.hangars import can_merge, deck_closed, free_hangar, may_recover
from firecon.thrust.phases.steer import MOST_TURN, can_dive_on, in_flight, missile_end
from firecon.thrust.space.arcs import turned, within
from firecon.thrust.space.cinematic import Move
from firecon.thrust.view import ThrustView


def _mover(
    view: ThrustView, group: Group, reach: float, options: list[Data], **more: object
) -> Data:
    table = view.table
    box = None if table.floating else [table.width, table.height]
    area = {"verb": f"{group.tag} fly to", "reach": reach, "box": box}
    own = slot(group.tag, "Move", "Hold", options, area=area)
    return unit(group, [own], note=f"Endurance {group.endurance}", **more)


def _duties(view: ThrustView, group: Group) -> list[Data]:
    """Screening and landing."""
    groups = view.groups
    options = []

    def offer(words: str, friend: Ship | Group) -> None:
        label = words[0].upper() + words[1:]
        options.append(option(f"{group.tag} {words}", label, at=place(friend), target=friend.tag))

    for ship in view.friends():
        distance = group.range_to(ship.x, ship.y)
        if within(distance, group.kind.move + SCREEN_RANGE):
            offer(f"screen {ship.tag}", ship)
        if within(distance, group.kind.move + CONTACT) and not deck_closed(ship, view.plot):
            if free_hangar(groups, ship, view.turn) != NONE:
                offer(f"land on {ship.tag}", ship)
            for other in groups if may_recover(groups, ship, view.turn) else []:
                if can_merge(group, other, ship):
                    offer(f"land on {ship.tag} with {other.tag}", ship)
    for other in [] if screens_of(groups, NONE, group.index) else groups:
        free = other.side == group.side and other.place == FLYING and other.ward_group == NONE
        near = within(group.range_to(other.x, other.y), group.kind.move + SCREEN_RANGE)
        if free and near and other.index != group.index:
            offer(f"screen {other.tag}", other)
    return options


def _flying(view: ThrustView, side: int) -> list[Group]:
    return [group for group in view.groups if group.side == side and group.place == FLYING]


def fly(view: ThrustView) -> list[Data]:
    due = [view.groups[index] for index in view.ready]
    return [_mover(view, group, group.kind.move, [], partial=True) for group in due]


def fly_details(view: ThrustView, tags: set[str]) -> list[Data]:
    due = [view.groups[index] for index in view.ready if view.groups[index].tag in tags]
    return [_mover(view, group, group.kind.move, _duties(view, group)) for group in due]


def dash(view: ThrustView) -> list[Data]:
    enemies = on_table(_flying(view, 1 - view.side))
    return [
        _mover(view, group, DASH_RANGE, [])
        for group in _flying(view, view.side)
        if can_dash([*islice(enemies.within((group.x, group.y), CONTACT), 1)], group)
    ]


def _helm_key(marker: Marker) -> str:
    return f"{marker.course} {marker.warhead.reach}"


def _helm(marker: Marker) -> list[list[object]]:
    """Each turn, at full speed and at every whole mu less."""
    rows: list[list[object]] = []
    for turn in range(-MOST_TURN, MOST_TURN + 1):
        for less in range(int(marker.warhead.reach) + 1):
            distance = marker.warhead.reach - less
            text = f"{Move(turn, 0).text()} " * (turn != 0) + f"fly {distance:.15g}"
            x, y = missile_end(marker, turn, distance)
            end = point(x - marker.x, y - marker.y)
            rows.append([text, *end, turned(marker.course, turn), turn, -less, False])
    return rows


def helms(view: ThrustView) -> Data:
    alike = {_helm_key(marker): marker for marker in in_flight(view.markers, view.side)}
    return {key: _helm(marker) for key, marker in alike.items()}


def steer(view: ThrustView) -> list[Data]:
    return [
        unit(m, [], helm=_helm_key(m), origin=place(m), note=f"Turns left: {m.turns_left}")
        for m in in_flight(view.markers, view.side)
    ]


def missile_tracks(view: ThrustView, order: Steer) -> list[Data]:
    headings = {heading.marker: heading for heading in order.headings}
    tracks = []
    for marker in in_flight(view.markers, view.side):
        heading = headings.get(marker.number) or Heading(marker.number, 0, marker.warhead.reach)
        bend = missile_end(marker, 0, heading.distance / 2)
        end = missile_end(marker, heading.turn, heading.distance)
        tracks.append(
            {
                "tag": f"M{marker.number}",
                "track": [place(marker), point(*bend), point(*end)],
                "course": turned(marker.course, heading.turn),
                "radius": marker.warhead.homing,
            }
        )
    return tracks


def _attack(view: ThrustView, group: Group, target: Ship | Group | Marker) -> Data:
    if isinstance(target, Ship):
        tag, label, screens = (
            target.tag,
            target.title(),
            screens_of(view.groups, target.index, NONE),
        )
    elif isinstance(target, Group):
        tag, label, screens = target.tag, target.tag, screens_of(view.groups, NONE, target.index)
    else:
        tag, label, screens = f"M{target.number}", f"M{target.number}", []
    needs = [screen.tag for screen in unengaged_screens(view.groups, screens, [])]
    return option(f"{group.tag} attack {tag}", label, at=place(target), target=tag, needs=needs)


def _dogfight(group: Group, others: list[Group]) -> Data:
    tags = ",".join(other.tag for other in others)
    at = place(others[0] if len(others) == 1 else group)
    return option(f"{group.tag} attack {tags}", f"Dogfight {tags}", at=at, target=tags)


def _strikes(view: ThrustView, group: Group) -> list[Data]:
    if dogfight := in_contact(view.groups, group):
        every = [_dogfight(group, dogfight)] if len(dogfight) > 1 else []
        return [_dogfight(group, [other]) for other in dogfight] + every
    targets: list[Ship | Group | Marker] = [
        *(ship for ship in view.ships if can_attack_ship(view.ships, group, ship)),
        *(other for other in view.groups if can_attack_group(group, other)),
        *(marker for marker in view.markers if can_attack_marker(group, marker)),
    ]
    return [_attack(view, group, target) for target in targets]


def _dive(marker: Marker, ship: Ship, aim: str, words: str) -> Data:
    text = f"M{marker.number} attack {ship.tag}{aim}"
    return option(text, ship.tag + words, at=place(ship), target=ship.tag)


def _dives(view: ThrustView, marker: Marker) -> list[Data]:
    return [
        _dive(marker, ship, aim, words)
        for ship in view.enemies()
        if can_dive_on(marker, ship)
        for aim, words in aims(ship, marker.warhead.effect == NEEDLE)
    ]


def _attackers(view: ThrustView) -> Iterator[Group | Marker]:
    ships, groups = on_table(view.enemies()), on_table(_flying(view, 1 - view.side))
    markers = on_table(view.markers)
    for group in _flying(view, view.side):
        near = (group.x, group.y), ATTACK_RANGE
        prey = ships.within(*near) if group.can_strike_ships() else iter(())
        if group.fresh(view.turn) and (
            any(can_attack_group(group, other) for other in groups.within(*near))
            or any(can_attack_ship(view.ships, group, ship) for ship in prey)
            or any(can_attack_marker(group, marker) for marker in markers.within(*near))
        ):
            yield group
    for marker in in_flight(view.markers, view.side):
        prey = ships.within((marker.x, marker.y), marker.warhead.homing)
        if any(can_dive_on(marker, ship) for ship in prey):
            yield marker


def declare(view: ThrustView) -> list[Data]:
    return [unit(attacker, [], partial=True) for attacker in _attackers(view)]


def declare_details(view: ThrustView, tags: set[str]) -> list[Data]:
    units = []
    for each in _attackers(view):
        if isinstance(each, Group) and each.tag in tags:
            idle = "Fight its dogfight" if in_contact(view.groups, each) else "Nothing"
            units.append(unit(each, [slot(each.tag, "DiceAttack", idle, _strikes(view, each))]))
        elif isinstance(each, Marker) and (tag := f"M{each.number}") in tags:
            units.append(unit(each, [slot(tag, "DiceAttack", "Nothing", _dives(view, each))]))
    return units


def declared(view: ThrustView, order: Declare) -> list[Data]:
    """The options that an order takes."""
    markers = {marker.number: marker for marker in view.markers}
    options = []
    for strike in order.strikes:
        group, first = view.groups[strike.group], strike.targets[0]
        if strike.attack != ON_GROUPS:
            target = view.ships[first] if strike.attack == ON_SHIP else markers[first]
            options.append(_attack(view, group, target))
        elif in_contact(others := [view.groups[index] for index in strike.targets], group):
            options.append(_dogfight(group, others))
        else:
            options.append(_attack(view, group, others[0]))
    for dive in order.dives:
        aim = "" if dive.system == NONE else f" system {dive.system + 1}"
        options.append(_dive(markers[dive.marker], view.ships[dive.target], aim, ""))
    return options
