"""Phase 3: missile fighters and gunboats launch salvoes, rockets and bolts (CON-FTR-6)."""

from typing import Final

from firecon.core.game import Order
from firecon.core.refusal import Refusal
from firecon.thrust.choices import Area, Choices, Option, Slot
from firecon.thrust.design.craft import GUNBOAT_REACH
from firecon.thrust.design.weapons import AIMED, BURSTS, SEEKS, Warhead
from firecon.thrust.model.busy import CLOAKED
from firecon.thrust.model.groups import FLYING, NONE, Group, in_contact
from firecon.thrust.model.ship import Ship
from firecon.thrust.model.state import State
from firecon.thrust.model.table import Marker, Table
from firecon.thrust.orders import RELEASE
from firecon.thrust.phases.continuum_launch import aim_rockets, with_rockets
from firecon.thrust.phases.launch import launch_event
from firecon.thrust.phases.notation import NUMBER, POINT, TAG, Line, Names
from firecon.thrust.phases.ordnance import remove_marker
from firecon.thrust.phases.phase import GROUPS, Decision, owed_by
from firecon.thrust.space.arcs import range_text, within
from firecon.thrust.view import ThrustView

_RULE: Final = "CON-FTR-6"
_NOUNS: Final = {SEEKS: "salvoes", AIMED: "rockets", BURSTS: "bolts"}
_ALL_ROUND: Final = [2, 4, 6, 8, 10, 12]


class Drop:
    """This many of a group's salvoes at a point, rockets at a ship, or bolts where it is."""

    def __init__(
        self, group: int, flight: int, count: int, x: float = 0.0, y: float = 0.0, ship: int = NONE
    ) -> None:
        self.group: Final = group
        self.flight: Final = flight
        self.count: Final = count  # of salvoes, 0 for all that it has
        self.x: Final = x
        self.y: Final = y
        self.ship: Final = ship


class Release(Order):
    def __init__(self, drops: list[Drop]) -> None:
        self.drops: Final = drops


def warhead_at(group: Group, arm: int) -> Warhead:
    warhead = group.kind.arms[arm].warhead
    assert warhead is not None
    return warhead


def salvo_strength(group: Group, warhead: Warhead) -> int:
    """Each fighter that a group has lost takes one off the missiles on target."""
    return warhead.strength - (0 if group.kind.boats else group.kind.size - group.fighters)


def stock(group: Group, flight: int) -> list[int]:
    """The numbers of its loaded arms whose ordnance flies this way."""
    found: list[int] = []
    for number in group.loaded_arms():
        warhead = group.kind.arms[number].warhead
        if warhead is not None and warhead.flight == flight and salvo_strength(group, warhead) > 0:
            found.append(number)
    return found


def ships_in_reach(table: Table, ships: list[Ship], group: Group) -> list[Ship]:
    return [
        ship
        for ship in ships
        if ship.side != group.side
        and ship.on_table()
        and ship.busy & CLOAKED == 0
        and within(group.range_to(ship.x, ship.y), GUNBOAT_REACH)
        and table.is_clear(group.x, group.y, ship.x, ship.y)
    ]


def can_release(table: Table, ships: list[Ship], groups: list[Group], group: Group) -> bool:
    if not group.kind.arms or group.place != FLYING or group.endurance == 0:
        return False
    if not any(stock(group, flight) for flight in _NOUNS) or in_contact(groups, group):
        return False
    return len(ships_in_reach(table, ships, group)) > 0


def _check_drop(state: State, group: Group, drop: Drop) -> None:
    if drop.flight == AIMED:
        ship = state.ship(drop.ship, _RULE)
        if ship not in ships_in_reach(state.table, state.ships, group):
            reason = f"{ship.title()} is no enemy in sight within {GUNBOAT_REACH:g} mu"
            raise group.refusal(reason, _RULE)
    elif drop.flight == SEEKS:
        distance = group.range_to(drop.x, drop.y)
        if not within(distance, GUNBOAT_REACH):
            reason = f"its salvo reaches {GUNBOAT_REACH:g} mu, not {range_text(distance)}"
            raise group.refusal(reason, _RULE)
        if (body := state.table.blocker(group.x, group.y, drop.x, drop.y)) is not None:
            raise group.refusal(f"{body.name} is in the way", "FT-AST-1")


def _launch(state: State, index: int, arms: list[int], drop: Drop) -> None:
    """Launch one marker. Only rockets put several arms into it."""
    group = state.edit_group(index)
    group.used = group.used + arms
    group.armed = len(group.loaded_arms()) > 0
    warhead = warhead_at(group, arms[0])
    state.markers_placed += 1
    marker = Marker(state.markers_placed, group.side, group.carrier, arms[0], warhead, index)
    marker.from_x, marker.from_y = group.x, group.y
    marker.x, marker.y = (drop.x, drop.y) if drop.flight == SEEKS else (group.x, group.y)
    marker.strength = salvo_strength(group, warhead) * len(arms)
    state.markers = [*state.markers, marker]
    needs, dice = (
        aim_rockets(state, marker, state.ships[drop.ship]) if drop.ship != NONE else (0, [])
    )
    if state.logging:
        rule = "CON-GUN-3" if group.kind.boats else _RULE
        event = launch_event(state.ships[group.carrier], marker, rule)
        event["group"] = index
        event["origin"] = [group.x, group.y]
        event["endurance"] = group.endurance
        event["armed"] = group.armed
        state.log(event if drop.ship == NONE else with_rockets(event, marker, needs, dice))
    if marker.strength == 0:
        remove_marker(state, marker, "missed", "CON-RKT-1")


class ReleasePhase(Decision[Release, Group]):
    name = RELEASE
    order_type = Release
    form = f"(?:({NUMBER}) )?salvo(?:es)? at {POINT}|({NUMBER}) rockets? at {TAG}|({NUMBER}) bolts?"
    example = "salvo at 30,24.5"
    acts_on = GROUPS

    def begin(self, state: State) -> int:
        groups = state.groups
        return owed_by([g.side for g in groups if can_release(state.table, state.ships, groups, g)])

    def check(self, state: State, side: int, order: Release) -> None:
        drawn: dict[tuple[int, int], int] = {}
        for drop in order.drops:
            group = state.own_group(side, drop.group, _RULE)
            noun = _NOUNS.get(drop.flight, "such ordnance")
            held = len(stock(group, drop.flight))
            before = drawn.get((drop.group, drop.flight), 0)
            drawn[drop.group, drop.flight] = before + (drop.count or held)
            if held == 0 or drop.count < 0 or before + (drop.count or held) > held:
                raise group.refusal(f"it has too few {noun}: {held or 'none'}", _RULE)
            if before and drop.flight == AIMED:
                raise group.refusal("its rockets have one target a turn", "CON-GUN-3")
            if not can_release(state.table, state.ships, state.groups, group):
                reason = "it needs endurance, no dogfight, and an enemy ship in sight within 12 mu"
                raise group.refusal(reason, _RULE)
            _check_drop(state, group, drop)

    def apply(self, state: State, side: int, order: Release) -> None:
        for index in dict.fromkeys([drop.group for drop in order.drops]):
            state.edit_group(index).endurance -= 1
        for drop in order.drops:
            arms = stock(state.groups[drop.group], drop.flight)
            arms = arms[: drop.count or len(arms)]
            for each in [arms] if drop.flight == AIMED else [[arm] for arm in arms]:
                _launch(state, drop.group, each, drop)

    def parse(self, names: Names, lines: list[Line]) -> Release:
        drops: list[Drop] = []
        for line in lines:
            group = names.group(line.tag)
            salvoes, x, y, rockets, ship, bolts = line.parts
            count = salvoes or rockets or bolts
            if count and int(count) == 0:
                raise Refusal(names.title(line.tag), "it launches one or more", _RULE)
            if x:
                drops.append(Drop(group, SEEKS, int(count or 0), float(x), float(y)))
            else:
                flight = AIMED if rockets else BURSTS
                drops.append(Drop(group, flight, int(count), ship=names.ship_index(ship)))
        return Release(drops)

    def format(self, ships: list[Ship], groups: list[Group], order: Release) -> list[str]:
        return [_text(ships, groups[drop.group], drop) for drop in order.drops]

    def actors(self, view: ThrustView) -> list[Group]:
        own = [group for group in view.groups if group.side == view.side]
        return [group for group in own if can_release(view.table, view.ships, view.groups, group)]

    def choices(self, view: ThrustView, unit: Group) -> Choices[Group]:
        """A squadron's salvoes are offered together. A typed order may part them."""
        slots: list[Slot] = []
        if salvoes := stock(unit, SEEKS):
            area = Area(f"{unit.tag} salvo at", GUNBOAT_REACH, _ALL_ROUND, None)
            area.in_sight = True
            area.radius = warhead_at(unit, salvoes[0]).homing
            slots.append(Slot(f"{unit.tag} salvoes", [], area=area))
        rockets: list[Option] = []
        for ship in ships_in_reach(view.table, view.ships, unit):
            for count in range(len(stock(unit, AIMED)), 0, -1):
                drop = Drop(unit.index, AIMED, count, ship=ship.index)
                rockets.append(Option(_text(view.ships, unit, drop), [ship]))
        counts = range(len(stock(unit, BURSTS)), 0, -1)
        bolts = [Option(_text(view.ships, unit, Drop(unit.index, BURSTS, n))) for n in counts]
        slots += [Slot(f"{unit.tag} rockets", rockets)] if rockets else []
        slots += [Slot(f"{unit.tag} bolts", bolts)] if bolts else []
        return Choices(unit, slots)

    def split(self, view: ThrustView, order: Release) -> dict[str, str]:
        slots: dict[str, str] = {}
        for drop in order.drops:
            group = view.groups[drop.group]
            key = f"{group.tag} {_NOUNS[drop.flight]}"
            text = _text(view.ships, group, drop)
            slots[key] = f"{slots[key]}; {text}" if key in slots else text
        return slots


def _text(ships: list[Ship], group: Group, drop: Drop) -> str:
    if drop.flight == SEEKS:
        many = "salvo" if drop.count == 0 else f"{drop.count} salvo{'es' * (drop.count > 1)}"
        return f"{group.tag} {many} at {drop.x!r},{drop.y!r}"
    noun = _NOUNS[drop.flight] if drop.count > 1 else _NOUNS[drop.flight][:-1]
    at = f" at {ships[drop.ship].tag}" if drop.flight == AIMED else ""
    return f"{group.tag} {drop.count} {noun}{at}"
