"""Fighter groups and heavy missiles: their moves and their attacks."""

from firecon.thrust.arcs import turned, within
from firecon.thrust.groups import (
    CONTACT,
    DASH_RANGE,
    FLYING,
    NONE,
    SCREEN_RANGE,
    Group,
    in_contact,
    screens_of,
)
from firecon.thrust.hangars import can_merge, deck_closed, free_hangar, may_recover
from firecon.thrust.helm import Move
from firecon.thrust.missiles import MOST_TURN, can_dive_on, flown, in_flight
from firecon.thrust.orders import Heading, Steer
from firecon.thrust.ship import Ship
from firecon.thrust.sorties import can_dash
from firecon.thrust.strikes import can_attack_group, can_attack_marker, can_attack_ship, unengaged
from firecon.thrust.table import Marker
from firecon.thrust.view import ThrustView
from firecon.thrust.weapons import NEEDLE
from firecon.web.desks.thrust.offers import Data, aims, option, place, point, slot, unit


def _mover(view: ThrustView, group: Group, reach: float, options: list[Data]) -> Data:
    table = view.table
    box = None if table.floating else [table.width, table.height]
    area = {"verb": f"{group.tag} fly to", "reach": reach, "box": box}
    own = slot(group.tag, "Move", "Hold", options, area=area)
    return unit(group, [own], note=f"Endurance {group.endurance}")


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


def fly(view: ThrustView) -> list[Data]:
    due = [view.groups[index] for index in view.ready]
    return [_mover(view, group, group.kind.move, _duties(view, group)) for group in due]


def dash(view: ThrustView) -> list[Data]:
    able = [g for g in view.groups if g.side == view.side and can_dash(view.groups, g)]
    return [_mover(view, group, DASH_RANGE, []) for group in able]


def _helm_key(marker: Marker) -> str:
    return f"{marker.course} {marker.warhead.reach}"


def _helm(marker: Marker) -> list[list[object]]:
    """Each turn, at full speed and at every whole mu less."""
    rows: list[list[object]] = []
    for turn in range(-MOST_TURN, MOST_TURN + 1):
        for less in range(int(marker.warhead.reach) + 1):
            distance = marker.warhead.reach - less
            text = f"{Move(turn, 0).text()} " * (turn != 0) + f"fly {distance:.15g}"
            x, y = flown(marker, turn, distance)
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
        bend = flown(marker, 0, heading.distance / 2)
        end = flown(marker, heading.turn, heading.distance)
        tracks.append(
            {
                "tag": f"M{marker.number}",
                "track": [place(marker), point(*bend), point(*end)],
                "course": turned(marker.course, heading.turn),
                "radius": marker.warhead.homing,
            }
        )
    return tracks


def _strikes(view: ThrustView, group: Group) -> list[Data]:
    groups = view.groups

    def attack(tag: str, label: str, at: list[float], screens: list[Group]) -> Data:
        needs = [screen.tag for screen in unengaged(groups, screens, [])]
        return option(f"{group.tag} attack {tag}", label, at=at, target=tag, needs=needs)

    if dogfight := in_contact(groups, group):
        options = [attack(g.tag, f"Dogfight {g.tag}", place(g), []) for g in dogfight]
        if len(dogfight) > 1:
            every = ",".join(other.tag for other in dogfight)
            options.append(attack(every, f"Dogfight {every}", place(group), []))
        return options
    ships = [ship for ship in view.ships if can_attack_ship(view.ships, group, ship)]
    others = [other for other in groups if can_attack_group(group, other)]
    markers = [marker for marker in view.markers if can_attack_marker(group, marker)]
    return [
        *(attack(s.tag, s.title(), place(s), screens_of(groups, s.index, NONE)) for s in ships),
        *(attack(g.tag, g.tag, place(g), screens_of(groups, NONE, g.index)) for g in others),
        *(attack(f"M{m.number}", f"M{m.number}", place(m), []) for m in markers),
    ]


def _dives(view: ThrustView, marker: Marker) -> list[Data]:
    verb = f"M{marker.number} attack"
    return [
        option(f"{verb} {ship.tag}{aim}", ship.tag + words, at=place(ship), target=ship.tag)
        for ship in view.enemies()
        if can_dive_on(marker, ship)
        for aim, words in aims(ship, marker.warhead.effect == NEEDLE)
    ]


def declare(view: ThrustView) -> list[Data]:
    units = []
    for group in view.groups:
        able = group.side == view.side and group.place == FLYING and group.fresh(view.turn)
        if able and (options := _strikes(view, group)):
            idle = "Fight its dogfight" if in_contact(view.groups, group) else "Nothing"
            units.append(unit(group, [slot(group.tag, "Attack", idle, options)]))
    for marker in in_flight(view.markers, view.side):
        if options := _dives(view, marker):
            units.append(unit(marker, [slot(f"M{marker.number}", "Attack", "Nothing", options)]))
    return units
