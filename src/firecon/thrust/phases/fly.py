"""Phase 3: fighter groups move, screen and land (FT-FTR-4, FT-FTR-7)."""

from firecon.core.lists import listed
from firecon.core.refusal import Refusal
from firecon.thrust.choices import Area, Choices, Option, Slot
from firecon.thrust.model.groups import (
    CONTACT,
    FLYING,
    NONE,
    SCREEN_RANGE,
    Group,
    in_contact,
    screens_of,
)
from firecon.thrust.model.ship import Ship
from firecon.thrust.model.state import State
from firecon.thrust.orders import CRAM, FLY, HOLD, LAND, MOVE, PURSUE, SCREEN, Fly
from firecon.thrust.phases.dogfights import free_rounds
from firecon.thrust.phases.flak import note_flight
from firecon.thrust.phases.hangars import (
    can_cram,
    can_merge,
    cram,
    deck_closed,
    free_hangar,
    may_recover,
    note_craft,
    recover,
)
from firecon.thrust.phases.notation import POINT, TAG, Line, Names
from firecon.thrust.phases.phase import GROUPS, NEITHER, Decision
from firecon.thrust.space.arcs import range_text, within
from firecon.thrust.view import ThrustView


def flying(groups: list[Group], side: int) -> list[Group]:
    return [group for group in groups if group.side == side and group.place == FLYING]


def _check_reach(group: Group, x: float, y: float, reach: float, rule: str) -> None:
    if not within(group.range_to(x, y), reach):
        reason = f"it reaches {reach:g} mu, not {range_text(group.range_to(x, y))}"
        raise group.refusal(reason, rule)


def check_spot(state: State, group: Group, x: float, y: float, reach: float) -> None:
    _check_reach(group, x, y, reach, "FT-FTR-4")
    if not state.table.holds(x, y):
        raise group.refusal("fighters stay on the table", "FT-FTR-4")


def _check_landing(state: State, group: Group, order: Fly) -> None:
    ship = state.own_ship(group.side, order.ship, "FT-FTR-2")
    _check_reach(group, ship.x, ship.y, group.pace + CONTACT, "FT-FTR-2")
    reason = deck_closed(ship, state.plots[group.side])
    if reason:
        raise group.refusal(reason, "FT-FTR-2")
    if order.action == CRAM:
        if not can_cram(state.groups, ship, state.turn, group):
            reason = "a mass landing needs an empty hangar, on a ship that can land no more groups"
            raise group.refusal(reason, "CON-FTR-3")
    elif order.other == NONE:
        if free_hangar(state.groups, ship, state.turn, group) == NONE:
            if group.kind.boats:
                raise group.refusal(
                    "gunboats land only in an empty boat bay of mass 24", "CON-GUN-1"
                )
            raise group.refusal(f"{ship.title()} can take no more groups this turn", "FT-FTR-2")
    elif not 0 <= order.other < len(state.groups):
        raise group.refusal("there is no such group", "FT-FTR-3")
    elif not can_merge(group, state.groups[order.other], ship):
        raise group.refusal("it can join only its own type, aboard, up to a full group", "FT-FTR-3")
    elif not may_recover(state.groups, ship, state.turn):
        raise group.refusal(f"{ship.title()} can take no more groups this turn", "FT-FTR-2")


def _check_screen(state: State, group: Group, order: Fly) -> None:
    reach = group.pace + SCREEN_RANGE
    if order.other == NONE:
        ship = state.own_ship(group.side, order.ship, "FT-FTR-7")
        _check_reach(group, ship.x, ship.y, reach, "FT-FTR-7")
        return
    ward = state.own_group(group.side, order.other, "FT-FTR-7")
    chained = ward.ward_group != NONE or len(screens_of(state.groups, NONE, group.index)) > 0
    if ward is group or chained:
        raise group.refusal("a group's screen cannot have a screen of its own", "FT-FTR-7")
    _check_reach(group, ward.x, ward.y, reach, "FT-FTR-7")


def may_pursue(ships: list[Ship], group: Group, turn: int) -> bool:
    """The ship that it attacked last turn, or whose screen it did (CON-FTR-5)."""
    return group.struck != NONE and group.struck_on == turn - 1 and ships[group.struck].on_table()


def pursue(state: State) -> None:
    """Once ships have moved, each pursuer closes to 2 mu of its ship, however far that is."""
    for index in range(len(state.groups)):
        if state.groups[index].pursuing == NONE:
            continue
        group = state.edit_group(index)
        ship = state.ships[group.pursuing]
        group.pursuing = NONE
        distance = group.range_to(ship.x, ship.y)
        if group.place == FLYING and ship.on_table() and distance > 2.0:
            share = (distance - 2.0) / distance
            dx, dy = (ship.x - group.x) * share, (ship.y - group.y) * share
            move_group(state, index, dx, dy, "CON-FTR-5")


def move_group(state: State, index: int, dx: float, dy: float, rule: str) -> None:
    """Move a group, and those that screen it with it."""
    _move(state, state.edit_group(index), dx, dy, rule)


def _move(state: State, group: Group, dx: float, dy: float, rule: str) -> None:
    """The group is a fresh copy."""
    index = group.index
    x = group.x
    y = group.y
    group.x += dx
    group.y += dy
    if not state.table.holds(group.x, group.y):  # a screen stops at the edge
        group.x = max(0.0, min(state.table.width, group.x))
        group.y = max(0.0, min(state.table.height, group.y))
    if state.markers:
        note_flight(state, group, x, y)
    if state.logging:
        state.log(
            {
                "kind": "fly",
                "rule": rule,
                "group": index,
                "track": [[x, y], [group.x, group.y]],
                "ward_ship": None if group.ward_ship == NONE else group.ward_ship,
                "ward_group": None if group.ward_group == NONE else group.ward_group,
                "endurance": group.endurance,
            }
        )
    for screen in screens_of(state.groups, NONE, index):
        move_group(state, screen.index, dx, dy, "FT-FTR-7")


def set_ward(state: State, index: int, ship: int, group: int) -> Group:
    screen = state.edit_group(index)
    screen.ward_ship = ship
    screen.ward_group = group
    return screen


def fly(state: State, side: int, order: Fly) -> None:
    group = state.groups[order.group]
    if group.place != FLYING:
        return
    if order.action == LAND:
        recover(state, group.index, state.ships[order.ship], order.other)
        return
    if order.action == CRAM:
        cram(state, group.index, state.ships[order.ship])
        return
    # Its screens go with it, and that is their move.
    for screen in screens_of(state.groups, NONE, group.index):
        state.end_go(side, screen.index)
    if order.action == MOVE:
        group = set_ward(state, group.index, NONE, NONE)
        _move(state, group, order.x - group.x, order.y - group.y, "FT-FTR-4")
    elif order.action == PURSUE:
        group = set_ward(state, group.index, NONE, NONE)
        group.pursuing = order.ship
        note_craft(state, group, "pursues", "CON-FTR-5", order.ship)
    else:
        ship = order.ship if order.other == NONE else NONE
        x = state.groups[order.other].x if ship == NONE else state.ships[ship].x
        y = state.groups[order.other].y if ship == NONE else state.ships[ship].y
        distance = group.range_to(x, y)
        # It closes to 2 mu if it can, to keep its own place beside its ward.
        share = min(group.pace, distance - 2.0) / distance if distance > 2.0 else 0.0
        group = set_ward(state, group.index, ship, order.other)
        _move(state, group, (x - group.x) * share, (y - group.y) * share, "FT-FTR-7")


def move_slot(view: ThrustView, group: Group, reach: float, options: list[Option]) -> Slot:
    table = None if view.table.floating else view.table
    return Slot(group.tag, options, area=Area(f"{group.tag} fly to", reach, [], table))


def _duties(view: ThrustView, group: Group) -> list[Option]:
    """Pursuing, screening and landing."""
    groups = view.groups
    options: list[Option] = []
    if may_pursue(view.ships, group, view.turn):
        quarry = view.ships[group.struck]
        options.append(Option(f"{group.tag} pursue {quarry.tag}", [quarry]))
    for ship in view.friends():
        distance = group.range_to(ship.x, ship.y)
        if within(distance, group.pace + SCREEN_RANGE):
            options.append(Option(f"{group.tag} screen {ship.tag}", [ship]))
        if within(distance, group.pace + CONTACT) and not deck_closed(ship, view.plot):
            land = f"{group.tag} land on {ship.tag}"
            if free_hangar(groups, ship, view.turn, group) != NONE:
                options.append(Option(land, [ship]))
            elif can_cram(groups, ship, view.turn, group):
                options.append(Option(f"{land} for good", [ship]))
            for other in groups if may_recover(groups, ship, view.turn) else []:
                if can_merge(group, other, ship):
                    options.append(Option(f"{land} with {other.tag}", [ship]))
    for other in [] if screens_of(groups, NONE, group.index) else flying(groups, group.side):
        near = within(group.range_to(other.x, other.y), group.pace + SCREEN_RANGE)
        if near and other.ward_group == NONE and other is not group:
            options.append(Option(f"{group.tag} screen {other.tag}", [other]))
    return options


class FlyPhase(Decision[Fly, Group]):
    name = FLY
    order_type = Fly
    form = (
        f"hold|fly to {POINT}|screen {TAG}|land on {TAG}(?: with {TAG}|( for good))?|pursue {TAG}"
    )
    example = "fly to 30,24.5"
    one_at_a_time = True
    acts_on = GROUPS

    def begin(self, state: State) -> int:
        launched = any(group.launched_on == state.turn for group in state.groups)
        return self._begin_round(state, launched)

    def _begin_round(self, state: State, launching: bool) -> int:
        """Groups that have just launched move before all others (FT-SEQ-1)."""
        state.launching = launching
        state.ready = [[], []]
        for group in state.groups:
            if group.place == FLYING and (group.launched_on == state.turn) == launching:
                state.ready[group.side].append(group.index)
        return self.next_go(state, 1 - state.initiative)

    def next_go(self, state: State, side: int) -> int:
        owing = super().next_go(state, side)
        return self._begin_round(state, False) if owing == NEITHER and state.launching else owing

    def check(self, state: State, side: int, order: Fly) -> None:
        if order.group == NONE:
            return
        group = state.own_group(side, order.group, "FT-FTR-4")
        if not listed(state.ready[side], group.index):
            raise group.refusal("it has moved, or waits for the groups just launched", "FT-SEQ-1")
        if order.action == MOVE:
            check_spot(state, group, order.x, order.y, group.pace)
        elif order.action in (LAND, CRAM):
            _check_landing(state, group, order)
        elif order.action == PURSUE:
            if not may_pursue(state.ships, group, state.turn) or order.ship != group.struck:
                reason = (
                    "only Continuum's groups pursue, and only a ship that they attacked last turn"
                )
                raise group.refusal(reason, "CON-FTR-5")
        elif order.action != HOLD:
            _check_screen(state, group, order)

    def apply(self, state: State, side: int, order: Fly) -> None:
        if order.group == NONE:
            state.ready[side] = []
            return
        state.end_go(side, order.group)
        if order.action != HOLD:
            group = state.groups[order.group]
            free_rounds(state, group, in_contact(state.groups, group))
            fly(state, side, order)

    def parse(self, names: Names, lines: list[Line]) -> Fly:
        if not lines:
            return Fly(NONE, HOLD)
        if len(lines) > 1:
            raise Refusal("", "groups take their goes one at a time", "FT-SEQ-1")
        group = names.group(lines[0].tag)
        x, y, ward, carrier, joining, for_good, quarry = lines[0].parts
        if quarry:
            return Fly(group, PURSUE, ship=names.ship_index(quarry))
        if x:
            return Fly(group, MOVE, float(x), float(y))
        if carrier:
            other = names.group(joining) if joining else NONE
            return Fly(
                group, CRAM if for_good else LAND, ship=names.ship_index(carrier), other=other
            )
        if ward in names.groups:
            return Fly(group, SCREEN, other=names.group(ward))
        return Fly(group, SCREEN, ship=names.ship_index(ward)) if ward else Fly(group, HOLD)

    def format(self, ships: list[Ship], groups: list[Group], order: Fly) -> list[str]:
        if order.group == NONE:
            return []
        tag = groups[order.group].tag
        if order.action == MOVE:
            return [f"{tag} fly to {order.x!r},{order.y!r}"]
        if order.action == HOLD:
            return [f"{tag} hold"]
        if order.action == PURSUE:
            return [f"{tag} pursue {ships[order.ship].tag}"]
        if order.action == CRAM:
            return [f"{tag} land on {ships[order.ship].tag} for good"]
        other = "" if order.other == NONE else groups[order.other].tag
        if order.action == LAND:
            return [f"{tag} land on {ships[order.ship].tag}{other and ' with '}{other}"]
        return [f"{tag} screen {other or ships[order.ship].tag}"]

    def actors(self, view: ThrustView) -> list[Group]:
        return [view.groups[index] for index in view.ready]

    def choices(self, view: ThrustView, unit: Group) -> Choices[Group]:
        return Choices(unit, [move_slot(view, unit, unit.pace, _duties(view, unit))])

    def outline(self, view: ThrustView) -> list[Choices[Group]]:
        due = self.actors(view)
        return [Choices(g, [move_slot(view, g, g.pace, [])], partial=True) for g in due]
