"""Continuum's phase 3, which adds rockets, flak, fuses and two-stage missiles to a launch."""

from typing import Final

from firecon.core.lists import listed
from firecon.core.refusal import MalformedOrder, Refusal
from firecon.thrust.choices import Area, Choices, Option, Slot, system_slot
from firecon.thrust.combat.gunsight import PASSIVE_REACH, targeting_reach
from firecon.thrust.combat.warheads import roll_rockets
from firecon.thrust.design.sheet import System
from firecon.thrust.design.weapons import AIMED, BURSTS, FLAK
from firecon.thrust.model.busy import CLOAKED
from firecon.thrust.model.events import Launched
from firecon.thrust.model.groups import FLYING, Group
from firecon.thrust.model.ship import Ship, system_title
from firecon.thrust.model.state import State
from firecon.thrust.model.table import Marker, Table, warhead_of
from firecon.thrust.orders import NO_PLOT, NONE, Launch, Placement, Plot
from firecon.thrust.phases.launch import (
    LaunchPhase,
    check_point,
    draw_salvo,
    holds_fire,
    launch_event,
    loaded_racks,
    loaded_reach,
    new_marker,
    open_sectors,
    reach_of,
)
from firecon.thrust.phases.notation import POINT, SYSTEMS, TAG, Line, Names, grouped, only_ship
from firecon.thrust.phases.ordnance import remove_marker
from firecon.thrust.phases.second_stage import least_flight
from firecon.thrust.space.arcs import (
    COS,
    SIN,
    arcs_toward,
    course_toward,
    first_arc,
    length,
    turned,
    within,
)
from firecon.thrust.view import ThrustView

_ALONGSIDE: Final = 1.0  # mu from its target at which a rockets' marker stands


def is_rocket_pod(rack: System) -> bool:
    return rack.warhead is not None and rack.warhead.flight == AIMED


def flak_guns(ship: Ship) -> list[System]:
    return [mount.system for mount in ship.fit.mounts if mount.system.flak is not None]


def check_launch(
    table: Table,
    ships: list[Ship],
    plot: Plot,
    ship: Ship,
    placement: Placement,
    reach: float,
) -> None:
    """Refuse an illegal placement by a loaded launcher, or a flak gun, with this reach."""
    rack = ship.sheet.systems[placement.rack]
    its = f"its {system_title(rack)}"
    if is_rocket_pod(rack) != (placement.target != NONE):
        wanted = "a ship" if is_rocket_pod(rack) else "a point, such as 30,24.5"
        raise ship.refusal(f"{its} is launched at {wanted}", rack.rule)
    if placement.fused and not can_fuse(rack):
        raise ship.refusal(f"{its} has no fuse to set", "CON-AMT-1")
    x, y = placement.x, placement.y
    if placement.target != NONE:
        target = ships[placement.target]
        if target.side == ship.side or not target.on_table() or target.busy & CLOAKED:
            raise ship.refusal(f"{target.title()} is no enemy that it can aim at", rack.rule)
        x, y = target.x, target.y
    distance = length(x - ship.x, y - ship.y)
    if not within(distance, targeting_reach(ship, distance)):
        reason = f"at stealth 2 it targets only within {PASSIVE_REACH:g} mu unless active"
        raise ship.refusal(reason, "CON-STL-1")
    check_point(table, ship, plot, rack, x, y, reach)
    if rack.two_stage and not within(least_flight(reach), distance):
        raise ship.refusal(f"{its} must fly {least_flight(reach):g} mu or more", "CON-MIS-3")


def may_launch(
    table: Table, ships: list[Ship], plot: Plot, ship: Ship, placement: Placement, reach: float
) -> bool:
    try:
        check_launch(table, ships, plot, ship, placement, reach)
    except Refusal:
        return False
    return True


def can_fuse(rack: System) -> bool:
    return rack.warhead is not None and rack.warhead.locks


def rocket_targets(
    table: Table, ships: list[Ship], plot: Plot, ship: Ship, pod: System
) -> list[Ship]:
    assert pod.warhead is not None
    reach = pod.warhead.reach
    near = [s for s in ships if s.side != ship.side and within(ship.range_to(s), reach)]
    return [
        target
        for target in near
        if may_launch(table, ships, plot, ship, Placement(pod.index, 0.0, 0.0, target.index), reach)
    ]


def move_alongside(marker: Marker, target: Ship) -> None:
    """Rockets keep to the arc that they came from (CON-RKT-1)."""
    course = turned(target.course, marker.course)
    marker.x = target.x + SIN[course] * _ALONGSIDE
    marker.y = target.y + COS[course] * _ALONGSIDE


def aim_rockets(state: State, marker: Marker, target: Ship) -> tuple[int, list[int]]:
    """Roll rockets at a ship from where the marker is. Returns what they need, and their dice."""
    needs = marker.warhead.needs_at(marker.range_to(target.x, target.y))
    dice = roll_rockets(state, marker, needs)
    arc = first_arc(arcs_toward(target.course, marker.x - target.x, marker.y - target.y))
    marker.course = turned(12, 2 * (arc.bit_length() - 1))
    marker.target = target.index
    move_alongside(marker, target)
    return needs, dice


def with_rockets(event: Launched, marker: Marker, needs: int, dice: list[int]) -> Launched:
    event["target"] = marker.target
    event["needs"] = needs
    event["dice"] = dice
    return event


def _may_find_target(state: State, ship: Ship, rack: System) -> bool:
    """Whether an enemy could come near a point that it reaches. If not, it is not asked."""
    warhead = rack.warhead
    assert warhead is not None
    if rack.two_stage or warhead.turns > 1:
        return True
    reach = reach_of(ship, rack, state.turn, ship.salvoes)
    reach += max(warhead.homing, warhead.blast_radius(warhead.strength))
    for other in state.ships:
        if other.side == ship.side:
            continue
        if other.is_hidden() or other.returns_on == state.turn:
            return True
        # Under vector movement, a push adds to a full burn.
        travel = other.velocity + 1 + other.sheet.thrust * (2 if other.vector else 1)
        if other.on_table() and within(ship.range_to(other), reach + travel):
            return True
    if warhead.flight != BURSTS:
        return False
    for group in state.groups:
        near = within(group.range_to(ship.x, ship.y), reach + group.pace + group.kind.dash)
        if near and group.side != ship.side and group.place == FLYING:
            return True
    if any(mine.side != ship.side for mine in state.mines):
        return True
    return any(marker.side != ship.side for marker in state.markers)


def _flak_may_find_target(state: State, ship: Ship) -> bool:
    """Whether the enemy has anything that flak could stop. If not, flak earns no go."""
    if any(group.side != ship.side and group.place == FLYING for group in state.groups):
        return True
    if any(marker.side != ship.side for marker in state.markers):
        return True
    enemies = [other for other in state.ships if other.side != ship.side and other.on_table()]
    return any(loaded_racks(enemy, state.turn) for enemy in enemies)


def _flak_slot(view: ThrustView, ship: Ship, gun: System) -> Slot:
    assert gun.flak is not None
    verb = f"{ship.tag} launch {gun.index + 1} at"
    area = Area(
        verb, targeting_reach(ship, gun.flak.warhead.reach), open_sectors(view, ship, gun), None
    )
    area.in_sight = True
    area.radius = gun.flak.warhead.radius
    return Slot(f"{ship.tag} {gun.index + 1}", [], gun, area)


class ContinuumLaunchPhase(LaunchPhase):
    form = f"hold|launch {SYSTEMS}(?: at (?:{POINT}|{TAG}))?|fuse {SYSTEMS}"

    def in_play(self, table: Table, ships: list[Ship]) -> bool:
        return any(warhead_of(s) is not None for ship in ships for s in ship.sheet.systems)

    def begin(self, state: State) -> int:
        return self.line_up(state)

    def is_armed(self, state: State, ship: Ship) -> bool:
        if ship.fit.fire_controls == 0 or not ship.may_attack():
            return False
        for rack in loaded_racks(ship, state.turn):
            if is_rocket_pod(rack):
                if rocket_targets(state.table, state.ships, NO_PLOT, ship, rack):
                    return True
            elif _may_find_target(state, ship, rack):
                return True
        return len(flak_guns(ship)) > 0 and _flak_may_find_target(state, ship)

    def check_placement(
        self, state: State, ship: Ship, rack: System, placement: Placement, salvoes: list[int]
    ) -> None:
        if placement.target != NONE:
            state.ship(placement.target, "CON-RKT-1")
        if rack.flak is not None:
            reach = rack.flak.warhead.reach
        else:
            reach = loaded_reach(ship, rack, state.turn, salvoes)
        check_launch(state.table, state.ships, state.plots[ship.side], ship, placement, reach)
        draw_salvo(rack, length(placement.x - ship.x, placement.y - ship.y), salvoes)

    def place(self, state: State, ship: Ship, rack: System, placement: Placement) -> None:
        warhead = warhead_of(rack)
        assert warhead is not None
        at = ship if warhead.flight == AIMED else placement
        marker = new_marker(state, ship, rack, warhead, at.x, at.y)
        marker.from_x = ship.x
        marker.from_y = ship.y
        marker.fused = placement.fused
        state.markers.append(marker)
        if warhead.flight == AIMED:
            needs, dice = aim_rockets(state, marker, state.ships[placement.target])
            if state.logging:
                state.log(with_rockets(launch_event(ship, marker, rack.rule), marker, needs, dice))
            if marker.strength == 0:
                remove_marker(state, marker, "missed", "CON-RKT-1")
            return
        if warhead.flight == FLAK:
            marker.strength = rack.size
        if rack.two_stage:
            marker.turns_left = max(2, warhead.turns)
            marker.course = course_toward(marker.x - ship.x, marker.y - ship.y)
        if state.logging:
            event = launch_event(ship, marker, rack.rule)
            if warhead.flight == FLAK:
                event["radius"] = warhead.radius
            if rack.two_stage:
                event["course"] = marker.course
            if marker.fused:
                event["fused"] = True
                event["homing"] = 0.0
            state.log(event)

    def parse(self, names: Names, lines: list[Line]) -> Launch:
        """A fuse does nothing to a missile that is not launched."""
        fused = [int(n) - 1 for line in lines for n in line.parts[4].split(",") if n]
        placements: list[Placement] = []
        for line in lines:
            ship = names.ship(line.tag)
            for rack in line.systems():
                if line.parts[1]:
                    x, y, target = float(line.parts[1]), float(line.parts[2]), NONE
                elif line.parts[3]:
                    x, y, target = ship.x, ship.y, names.ship(line.parts[3]).index
                else:
                    reason = "say where with `at x,y`, or for rockets `at` a ship"
                    raise MalformedOrder(ship.title(), reason, "CON-MIS-1")
                placements.append(Placement(rack, x, y, target, listed(fused, rack)))
        for line in lines:
            ship = names.ship(line.tag)
            for rack in fused if line.parts[4] else []:
                if not can_fuse(ship.system(rack, "CON-AMT-1")):
                    raise ship.refusal("only an antimatter missile can be fused", "CON-AMT-1")
        return Launch(only_ship(names, lines), placements)

    def format(self, ships: list[Ship], groups: list[Group], order: Launch) -> list[str]:
        if order.ship == NONE:
            return []
        tag = ships[order.ship].tag
        items: list[tuple[str, int, str]] = []
        for each in order.placements:
            at = f"{each.x!r},{each.y!r}" if each.target == NONE else ships[each.target].tag
            items.append((f"{tag} launch", each.rack, at))
        fuses = [f"{tag} fuse {each.rack + 1}" for each in order.placements if each.fused]
        return grouped(items) + fuses or [f"{tag} hold"]

    def choices(self, view: ThrustView, unit: Ship) -> Choices[Ship]:
        slots: list[Slot] = []
        for slot in super().choices(view, unit).slots:
            rack = slot.system
            assert rack is not None
            if is_rocket_pod(rack):
                verb = f"{unit.tag} launch {rack.index + 1} at"
                targets = rocket_targets(view.table, view.ships, view.plot, unit, rack)
                options = [Option(f"{verb} {target.tag}", [target]) for target in targets]
                slots += [system_slot(unit, rack, options)] if options else []
                continue
            slots.append(slot)
            if rack.two_stage and slot.area is not None:
                slot.area.least = least_flight(slot.area.reach())
            if can_fuse(rack):
                fuse = f"{unit.tag} fuse {rack.index + 1}"
                slots.append(Slot(fuse, [Option(fuse)], rack))
        for gun in [] if holds_fire(unit, view.plot) else flak_guns(unit):
            if open_sectors(view, unit, gun):
                slots.append(_flak_slot(view, unit, gun))
        return Choices(unit, slots)

    def split(self, view: ThrustView, order: Launch) -> dict[str, str]:
        slots: dict[str, str] = {}
        for each in order.placements:
            lines = self.format(view.ships, view.groups, Launch(order.ship, [each]))
            slots[f"{view.ships[order.ship].tag} {each.rack + 1}"] = lines[0]
            for fuse in lines[1:]:
                slots[fuse] = fuse
        return slots or super().split(view, order)
