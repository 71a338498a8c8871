"""Moving fighter groups: phase 3, and the secondary moves of phase 6 (FT-FTR-4, FT-FTR-7)."""

from firecon.core.refusal import Refusal
from firecon.thrust.model.groups import (
    CONTACT,
    DASH_RANGE,
    FLYING,
    NONE,
    SCREEN_RANGE,
    Group,
    in_contact,
    screens_of,
)
from firecon.thrust.model.state import State
from firecon.thrust.orders import HOLD, LAND, MOVE, Dash, Fly
from firecon.thrust.phases.dogfights import free_rounds
from firecon.thrust.phases.hangars import can_merge, deck_closed, free_hangar, may_recover, recover
from firecon.thrust.space.arcs import range_text, within


def list_fliers(state: State, launched_now: bool) -> None:
    """Groups that have just launched move before all others (FT-SEQ-1)."""
    state.ready = [[], []]
    for group in state.groups:
        if group.place == FLYING and (group.launched_on == state.turn) == launched_now:
            state.ready[group.side].append(group.index)


def _check_reach(group: Group, x: float, y: float, reach: float, rule: str) -> None:
    if not within(group.range_to(x, y), reach):
        reason = f"it reaches {reach:g} mu, not {range_text(group.range_to(x, y))}"
        raise group.refusal(reason, rule)


def _check_spot(state: State, group: Group, x: float, y: float, reach: float) -> None:
    _check_reach(group, x, y, reach, "FT-FTR-4")
    if not state.table.holds(x, y):
        raise group.refusal("fighters stay on the table", "FT-FTR-4")


def _check_landing(state: State, group: Group, order: Fly) -> None:
    ship = state.own_ship(group.side, order.ship, "FT-FTR-2")
    _check_reach(group, ship.x, ship.y, group.kind.move + CONTACT, "FT-FTR-2")
    reason = deck_closed(ship, state.plots[group.side])
    if reason:
        raise group.refusal(reason, "FT-FTR-2")
    if order.other == NONE:
        if free_hangar(state.groups, ship, state.turn) == NONE:
            raise group.refusal(f"{ship.title()} can take no more groups this turn", "FT-FTR-2")
    elif not 0 <= order.other < len(state.groups):
        raise group.refusal("there is no such group", "FT-FTR-3")
    elif not can_merge(group, state.groups[order.other], ship):
        raise group.refusal("it can join only its own type, aboard, up to six", "FT-FTR-3")
    elif not may_recover(state.groups, ship, state.turn):
        raise group.refusal(f"{ship.title()} can take no more groups this turn", "FT-FTR-2")


def _check_screen(state: State, group: Group, order: Fly) -> None:
    reach = group.kind.move + SCREEN_RANGE
    if order.other == NONE:
        ship = state.own_ship(group.side, order.ship, "FT-FTR-7")
        _check_reach(group, ship.x, ship.y, reach, "FT-FTR-7")
        return
    ward = state.own_group(group.side, order.other, "FT-FTR-7")
    chained = ward.ward_group != NONE or len(screens_of(state.groups, NONE, group.index)) > 0
    if ward is group or chained:
        raise group.refusal("a group's screen cannot have a screen of its own", "FT-FTR-7")
    _check_reach(group, ward.x, ward.y, reach, "FT-FTR-7")


def check_fly(state: State, side: int, order: Fly) -> None:
    if order.group == NONE:
        return
    group = state.own_group(side, order.group, "FT-FTR-4")
    if group.index not in state.ready[side]:
        raise group.refusal("it has moved, or waits for the groups just launched", "FT-SEQ-1")
    if order.action == MOVE:
        _check_spot(state, group, order.x, order.y, group.kind.move)
    elif order.action == LAND:
        _check_landing(state, group, order)
    elif order.action != HOLD:
        _check_screen(state, group, order)


def move_group(state: State, index: int, dx: float, dy: float, rule: str) -> None:
    """Move a group, and those that screen it with it."""
    group = state.edit_group(index)
    start = [group.x, group.y]
    group.x += dx
    group.y += dy
    if not state.table.holds(group.x, group.y):  # a screen stops at the edge
        group.x = max(0.0, min(state.table.width, group.x))
        group.y = max(0.0, min(state.table.height, group.y))
    if state.logging:
        state.log(
            {
                "kind": "fly",
                "rule": rule,
                "group": index,
                "track": [start, [group.x, group.y]],
                "ward_ship": None if group.ward_ship == NONE else group.ward_ship,
                "ward_group": None if group.ward_group == NONE else group.ward_group,
                "endurance": group.endurance,
            }
        )
    for screen in screens_of(state.groups, NONE, index):
        move_group(state, screen.index, dx, dy, "FT-FTR-7")


def _set_ward(state: State, index: int, ship: int, group: int) -> Group:
    screen = state.edit_group(index)
    screen.ward_ship = ship
    screen.ward_group = group
    return screen


def fly(state: State, side: int, order: Fly) -> None:
    if order.group == NONE:
        state.ready[side] = []
        return
    state.ready[side] = [index for index in state.ready[side] if index != order.group]
    if order.action != HOLD:
        free_rounds(state, state.groups[order.group])
    group = state.groups[order.group]
    if order.action == HOLD or group.place != FLYING:
        return
    if order.action == LAND:
        recover(state, group.index, state.ships[order.ship], order.other)
        return
    # Its screens go with it, and that is their move.
    carried = [screen.index for screen in screens_of(state.groups, NONE, group.index)]
    state.ready[side] = [index for index in state.ready[side] if index not in carried]
    if order.action == MOVE:
        _set_ward(state, group.index, NONE, NONE)
        move_group(state, group.index, order.x - group.x, order.y - group.y, "FT-FTR-4")
    else:
        ship = order.ship if order.other == NONE else NONE
        x = state.groups[order.other].x if ship == NONE else state.ships[ship].x
        y = state.groups[order.other].y if ship == NONE else state.ships[ship].y
        distance = group.range_to(x, y)
        # It closes to 2 mu if it can, to keep its own place beside its ward.
        share = min(group.kind.move, distance - 2.0) / distance if distance > 2.0 else 0.0
        _set_ward(state, group.index, ship, order.other)
        move_group(state, group.index, (x - group.x) * share, (y - group.y) * share, "FT-FTR-7")


def can_dash(groups: list[Group], group: Group) -> bool:
    return group.place == FLYING and group.endurance > 0 and not in_contact(groups, group)


def check_dash(state: State, side: int, order: Dash) -> None:
    moved: list[int] = []
    for hop in order.hops:
        group = state.own_group(side, hop.group, "FT-FTR-4")
        if not can_dash(state.groups, group):
            raise group.refusal("it is in a dogfight, or has no endurance left", "FT-FTR-4")
        if group.index in moved:
            raise Refusal(group.title(), "it is given two moves", "FT-FTR-4")
        moved.append(group.index)
        _check_spot(state, group, hop.x, hop.y, DASH_RANGE)


def dash(state: State, order: Dash) -> None:
    for hop in order.hops:
        _set_ward(state, hop.group, NONE, NONE).endurance -= 1
    for hop in order.hops:
        group = state.groups[hop.group]
        move_group(state, hop.group, hop.x - group.x, hop.y - group.y, "FT-FTR-4")
