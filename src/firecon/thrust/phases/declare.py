"""Phase 6: what each group and heavy missile may attack, and declaring those attacks."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import chain
from typing import Final

from firecon.core.lists import listed
from firecon.core.nearby import on_table
from firecon.core.refusal import Refusal
from firecon.thrust.choices import Choices, Option, Slot, Unit, needle_marks, options_at, tag_of
from firecon.thrust.combat.craft_dice import at_marker, at_ship, has_needles
from firecon.thrust.combat.defences import Defences
from firecon.thrust.combat.gunsight import may_be_named
from firecon.thrust.design.weapons import BURSTS, NEEDLE
from firecon.thrust.model.busy import CLOAKED
from firecon.thrust.model.groups import (
    CONTACT,
    FLYING,
    NO_GROUPS,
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
from firecon.thrust.model.table import Marker, Table, marker_numbered
from firecon.thrust.orders import DECLARE, Declare, Dive, Strike
from firecon.thrust.phases.dogfights import reaches_group
from firecon.thrust.phases.fly import flying
from firecon.thrust.phases.notation import NUMBER, TAGS, Line, Names, aim_text
from firecon.thrust.phases.phase import GROUPS, MARKERS, Decision
from firecon.thrust.phases.shuttles import can_assault
from firecon.thrust.phases.steer import can_dive_on, in_flight, is_missile_of, own_missile
from firecon.thrust.space.arcs import within
from firecon.thrust.space.protection import defences_in_play
from firecon.thrust.view import ThrustView

_NO_DOGFIGHT: Final[list[int]] = []


def held_elsewhere(ships: list[Ship], group: Group, ship: Ship) -> bool:
    """Whether a frenzy holds the group to another ship (FT-KV-6)."""
    return group.quarry not in (NONE, ship.index) and ships[group.quarry].on_table()


def attack_range(ships: list[Ship], group: Group, ship: Ship) -> float:
    """Its range at a ship, less stealth, ECM and holofield. Negative if cloaked (CON-MIS-2)."""
    if not group.kind.continuum:
        return group.kind.reach
    return -1.0 if ship.busy & CLOAKED else defences_in_play(ships, ship).lock_on(group.kind.reach)


def defences_against(table: Table, ships: list[Ship], group: Group, ship: Ship) -> Defences:
    defences = defences_in_play(ships, ship)
    dusty = table.is_dusty(group.x, group.y, ship.x, ship.y)
    return replace(defences, dust=True) if dusty else defences


def can_attack_ship(table: Table, ships: list[Ship], group: Group, ship: Ship) -> bool:
    """Whether it may attack the ship, leaving screens and dogfights aside."""
    if ship.side == group.side or not ship.on_table() or ship.busy & CLOAKED:  # CON-CLK-1
        return False
    if group.passengers:
        return can_assault(group, ship)
    distance = group.range_to(ship.x, ship.y)
    near = within(distance, group.kind.reach)
    able = near and group.can_strike_ships() and not held_elsewhere(ships, group, ship)
    if able and group.kind.continuum:
        able = within(distance, attack_range(ships, group, ship))
    if able and group.kind.boats:
        able = len(at_ship(group, distance, defences_in_play(ships, ship))) > 0
    return able and table.is_clear(group.x, group.y, ship.x, ship.y)


def can_attack_group(table: Table, group: Group, other: Group) -> bool:
    """Whether it may attack the group. Terrain shields neither a dogfight nor a screen."""
    if other.side == group.side or other.place != FLYING:
        return False
    distance = group.range_to(other.x, other.y)
    if not within(distance, group.kind.reach):
        return False
    if group.kind.continuum and not reaches_group(group, other):
        return False
    if within(distance, CONTACT) or other.ward_ship != NONE or other.ward_group != NONE:
        return True
    return table.is_clear(group.x, group.y, other.x, other.y)


def can_attack_marker(table: Table, group: Group, marker: Marker) -> bool:
    """Whether it may attack the marker, which may be its own side's if that bursts."""
    warhead = marker.warhead
    reach = CONTACT if warhead.must_be_touched() else group.kind.reach
    hostile = marker.side != group.side or warhead.flight == BURSTS
    distance = group.range_to(marker.x, marker.y)
    able = hostile and within(distance, reach)
    if able and group.kind.boats:
        able = len(at_marker(group, warhead.threat, None, distance)) > 0
    else:
        able = able and warhead.threat in group.kind.against
    return able and table.is_clear(group.x, group.y, marker.x, marker.y)


def _can_attack(table: Table, ships: list[Ship], attacker: Group | Marker, target: Unit) -> bool:
    if isinstance(attacker, Marker):
        return isinstance(target, Ship) and can_dive_on(table, attacker, target)
    if isinstance(target, Ship):
        return can_attack_ship(table, ships, attacker, target)
    if isinstance(target, Group):
        return can_attack_group(table, attacker, target)
    return can_attack_marker(table, attacker, target)


def _may_attack(group: Group, turn: int, side: int) -> bool:
    return group.side == side and group.place == FLYING and group.fresh(turn)


def _attackers(
    groups: list[Group], markers: list[Marker], turn: int, side: int
) -> list[Group | Marker]:
    """Those that may attack, if they have a target."""
    return [*[g for g in groups if _may_attack(g, turn, side)], *in_flight(markers, side)]


def _has_target(state: State, group: Group) -> bool:
    table = state.table
    return (
        any(can_attack_ship(table, state.ships, group, ship) for ship in state.ships)
        or any(can_attack_group(table, group, other) for other in state.groups)
        or any(can_attack_marker(table, group, marker) for marker in state.markers)
    )


def _has_attack(state: State, side: int) -> bool:
    if any(_may_attack(g, state.turn, side) and _has_target(state, g) for g in state.groups):
        return True
    for marker in state.markers:
        missile = is_missile_of(marker, side)
        if missile and any(can_dive_on(state.table, marker, ship) for ship in state.ships):
            return True
    return False


def bars_the_way(groups: list[Group], screen: Group, strikes: list[Strike]) -> bool:
    """Whether a screening group is unengaged, and so still guards its ward (FT-FTR-7)."""
    if any(s.attack == ON_GROUPS and listed(s.targets, screen.index) for s in strikes):
        return False
    return not in_contact(groups, screen)


def unengaged_screens(
    groups: list[Group], screens: list[Group], strikes: list[Strike]
) -> list[Group]:
    return [s for s in screens if bars_the_way(groups, s, strikes)] if screens else NO_GROUPS


def check_screens(group: Group, unengaged: list[Group]) -> None:
    for screen in unengaged:
        raise group.refusal(f"{screen.title()} screens its target, and is not engaged", "FT-FTR-7")


def _no_attack(state: State, group: Group, ship: Ship) -> Refusal:
    reach = attack_range(state.ships, group, ship)
    cannot = f"it cannot attack {ship.title()}"
    if reach < 0.0:
        return group.refusal(f"{cannot}, which is cloaked", "CON-CLK-1")
    if reach < group.kind.reach and not within(group.range_to(ship.x, ship.y), reach):
        return group.refusal(f"{cannot} from beyond {reach:.3g} mu", "CON-MIS-2")
    if group.endurance < group.kind.strike_cost:
        return group.refusal(f"{cannot} without {group.kind.strike_cost} endurance", "CON-FTR-1")
    return group.refusal(cannot, "FT-FTR-5")


def check_strike(state: State, group: Group, strike: Strike, dogfight: list[int]) -> list[Group]:
    """`dogfight` is the groups in contact with it. Returns the screens that must be engaged."""
    if group.fought_on == state.turn:
        raise group.refusal("it has fired a free round, and makes no other attack", "FT-FTR-6")
    if not group.fresh(state.turn):
        raise group.refusal("it has no endurance left", "FT-FTR-4")
    targets = strike.targets
    if dogfight and (strike.attack != ON_GROUPS or not all(listed(dogfight, t) for t in targets)):
        raise group.refusal("it is in a dogfight, and must fight that", "FT-FTR-6")
    if not targets or (len(targets) > 1 and (not dogfight or len(set(targets)) < len(targets))):
        raise group.refusal("it attacks one target, unless it is in a dogfight", "FT-FTR-5")
    if strike.system != NONE and (strike.attack != ON_SHIP or not has_needles(group)):
        raise group.refusal("only needle boats can aim at a ship's system", "FT-FTR-5")
    if strike.attack == ON_SHIP:
        ship = state.ship(targets[0], "FT-FTR-5")
        if not can_attack_ship(state.table, state.ships, group, ship):
            raise _no_attack(state, group, ship)
        if strike.system != NONE and not may_be_named(
            ship, ship.system(strike.system, "CON-WPN-5")
        ):
            raise group.refusal("it must name a working system that is not a core one", "CON-WPN-5")
        return screens_of(state.groups, ship.index, NONE)
    if strike.attack == ON_MARKER:
        marker = marker_numbered(state.markers, targets[0])
        if not can_attack_marker(state.table, group, marker):
            raise group.refusal(f"it cannot attack M{marker.number}", "FT-FTR-8")
    elif not dogfight:
        known = strike.attack == ON_GROUPS and 0 <= targets[0] < len(state.groups)
        if not known or not can_attack_group(state.table, group, state.groups[targets[0]]):
            reason = f"its target is no enemy group in sight within {group.kind.reach:g} mu"
            raise group.refusal(reason, "FT-FTR-6")
        return screens_of(state.groups, NONE, targets[0])
    return NO_GROUPS


def _check_dive(state: State, side: int, dive: Dive, named: list[int]) -> None:
    marker = own_missile(state, side, dive.marker, named)
    ship = state.ship(dive.target, "FT-HM-1")
    unit = f"M{dive.marker}"
    if not can_dive_on(state.table, marker, ship):
        reason = f"{ship.title()} is no enemy in sight, in reach and outside its aft arc"
        raise Refusal(unit, reason, "FT-HM-1")
    if (marker.warhead.effect == NEEDLE) != (dive.system != NONE):
        raise Refusal(unit, "a needle missile names a system, and no other does", "FT-HM-2")
    if dive.system != NONE and ship.system(dive.system, "FT-HM-2") not in needle_marks(ship):
        raise Refusal(unit, "it must name a working system that is not a core one", "FT-HM-2")


def _note_target(state: State, group: Group, strike: Strike) -> None:
    """Note the ship that it attacks, or whose screen it does, which it may pursue (CON-FTR-5)."""
    target = strike.targets[0]
    group.aim = strike.system
    if strike.attack != ON_MARKER:
        group.struck = target if strike.attack == ON_SHIP else state.groups[target].ward_ship
        group.struck_on = state.turn


def _strike(
    groups: list[Group], group: Group, targets: list[Unit], dogfight: bool, aim: int = NONE
) -> Option:
    target = targets[0]
    screens: list[Group] = []
    if isinstance(target, Ship):
        screens = screens_of(groups, target.index, NONE)
    elif isinstance(target, Group) and not dogfight:
        screens = screens_of(groups, NONE, target.index)
    tags = ",".join([tag_of(each) for each in targets])
    option = Option(f"{group.tag} attack {tags}{aim_text(aim)}", targets)
    if isinstance(target, Ship) and aim != NONE:
        option.aim = target.sheet.systems[aim]
    option.needs = [screen.tag for screen in unengaged_screens(groups, screens, [])]
    return option


class DeclarePhase(Decision[Declare, Group | Marker]):
    name = DECLARE
    order_type = Declare
    form = f"attack {TAGS}(?: system ({NUMBER}))?"
    example = "attack R3"
    acts_on = GROUPS | MARKERS

    def begin(self, state: State) -> int:
        return sum(1 << side for side in range(2) if _has_attack(state, side))

    def check(self, state: State, side: int, order: Declare) -> None:
        declared: list[int] = []
        for strike in order.strikes:
            group = state.own_group(side, strike.group, "FT-FTR-5")
            if listed(declared, group.index):
                raise group.refusal("it is given two attacks", "FT-FTR-5")
            declared.append(group.index)
            contacts = in_contact(state.groups, group)
            dogfight = [other.index for other in contacts] if contacts else _NO_DOGFIGHT
            screens = check_strike(state, group, strike, dogfight)
            check_screens(group, unengaged_screens(state.groups, screens, order.strikes))
        diving: list[int] = []
        for dive in order.dives:
            _check_dive(state, side, dive, diving)

    def apply(self, state: State, side: int, order: Declare) -> None:
        for strike in order.strikes:
            group = state.edit_group(strike.group)
            group.attack = strike.attack
            group.targets = strike.targets.copy()
            if group.kind.continuum:
                _note_target(state, group, strike)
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
                    {
                        "kind": "lock_on",
                        "rule": "FT-HM-1",
                        "marker": dive.marker,
                        "target": dive.target,
                    }
                )

    def parse(self, names: Names, lines: list[Line]) -> Declare:
        strikes: list[Strike] = []
        dives: list[Dive] = []
        for line in lines:
            if line.tag not in names.groups:
                target = names.ship_index(line.parts[0])
                dives.append(Dive(names.marker(line.tag), target, line.aim(names, 1)))
                continue
            if line.parts[1] and not names.groups[line.tag].kind.boats:
                raise Refusal(names.title(line.tag), "fighters cannot aim at a system", "FT-FTR-5")
            group = names.group(line.tag)
            aim = line.aim(names, 1)
            tags = line.tags(0)
            if tags[0] in names.groups:
                strikes.append(Strike(group, ON_GROUPS, [names.group(tag) for tag in tags], aim))
            elif tags[0] in names.ships:
                strikes.append(Strike(group, ON_SHIP, [names.ship(tag).index for tag in tags], aim))
            else:
                strikes.append(Strike(group, ON_MARKER, [names.marker(tag) for tag in tags], aim))
        return Declare(strikes, dives)

    def format(self, ships: list[Ship], groups: list[Group], order: Declare) -> list[str]:
        lines: list[str] = []
        for strike in order.strikes:
            on = strike.attack
            tags = [
                ships[t].tag if on == ON_SHIP else groups[t].tag if on == ON_GROUPS else f"M{t}"
                for t in strike.targets
            ]
            lines.append(
                f"{groups[strike.group].tag} attack {','.join(tags)}{aim_text(strike.system)}"
            )
        for dive in order.dives:
            lines.append(f"M{dive.marker} attack {ships[dive.target].tag}{aim_text(dive.system)}")
        return lines

    def actors(self, view: ThrustView) -> list[Group | Marker]:
        ships = on_table(view.enemies())
        groups = on_table(flying(view.groups, 1 - view.side))
        markers = on_table(view.markers)
        found: list[Group | Marker] = []
        last: list[Unit] = []  # neighbours mostly share a target, which saves a search
        for unit in _attackers(view.groups, view.markers, view.turn, view.side):
            at = unit.x, unit.y
            near: list[Iterable[Unit]] = [last]
            if isinstance(unit, Marker):
                near.append(ships.within(at, unit.warhead.homing))
            else:
                reach = unit.kind.reach
                near.append(
                    ships.within(at, reach) if unit.can_strike_ships() or unit.passengers else []
                )
                near += [groups.within(at, reach), markers.within(at, reach)]
            for target in chain(*near):
                if _can_attack(view.table, view.ships, unit, target):
                    found.append(unit)
                    last = [target]
                    break
        return found

    def choices(self, view: ThrustView, unit: Group | Marker) -> Choices[Group | Marker]:
        options: list[Option] = []
        if isinstance(unit, Marker):
            for ship in view.enemies():
                if can_dive_on(view.table, unit, ship):
                    text = f"M{unit.number} attack {ship.tag}"
                    options += options_at(text, ship, unit.warhead.effect == NEEDLE)
            return Choices(unit, [Slot(tag_of(unit), options)])
        opponents = in_contact(view.groups, unit)
        dogfight = len(opponents) > 0
        targets: list[Unit] = [*view.ships, *view.groups, *view.markers]
        for target in targets:
            if (
                target in opponents
                if dogfight
                else _can_attack(view.table, view.ships, unit, target)
            ):
                options.append(_strike(view.groups, unit, [target], dogfight))
                if isinstance(target, Ship) and has_needles(unit):
                    aims = [s.index for s in target.sheet.systems if may_be_named(target, s)]
                    options += [_strike(view.groups, unit, [target], False, aim) for aim in aims]
        return Choices(unit, [Slot(unit.tag, options, several=dogfight)])

    def outline(self, view: ThrustView) -> list[Choices[Group | Marker]]:
        return [Choices(unit, [], partial=True) for unit in self.actors(view)]

    def taken(self, view: ThrustView, order: Declare) -> list[Option]:
        units: list[Unit] = [*view.ships, *view.groups, *view.markers]
        tagged = {tag_of(unit): unit for unit in units}
        options: list[Option] = []
        for line in self.format(view.ships, view.groups, order):
            words = line.split()
            unit = tagged[words[0]]
            targets = [tagged[tag] for tag in words[2].split(",")]
            if isinstance(unit, Group):
                dogfight = len(in_contact([t for t in targets if isinstance(t, Group)], unit)) > 0
                aim = int(words[4]) - 1 if words[3:] else NONE
                options.append(_strike(view.groups, unit, targets, dogfight, aim))
            else:
                options.append(Option(line, targets))
        return options
