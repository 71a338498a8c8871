"""Phase 4: launching torpedoes, salvoes, plasma bolts and heavy missiles."""

from typing import Final

from firecon.core.lists import listed
from firecon.core.refusal import MalformedOrder, Refusal
from firecon.thrust.choices import Area, Choices, Option, Slot, system_slot
from firecon.thrust.combat.can_fire import open_arcs
from firecon.thrust.combat.gunsight import targeting_reach
from firecon.thrust.design.sheet import System
from firecon.thrust.design.weapons import FLIGHTS, GUIDED, Warhead
from firecon.thrust.model.events import Launched
from firecon.thrust.model.groups import Group
from firecon.thrust.model.ship import Ship, system_title
from firecon.thrust.model.state import State
from firecon.thrust.model.table import Marker, Table, warhead_of
from firecon.thrust.orders import LAUNCH, NO_EXTRAS, NONE, Launch, Placement, Plot
from firecon.thrust.phases.notation import POINT, SYSTEMS, Line, Names, grouped, only_ship
from firecon.thrust.phases.phase import NEITHER, Decision
from firecon.thrust.space.arcs import COS, SIN, arc_names, length, range_text, turned, within
from firecon.thrust.space.cinematic import STRAIGHT_ON
from firecon.thrust.view import ThrustView


def reach_of(ship: Ship, rack: System, turn: int, salvoes: list[int]) -> float:
    """How far a working rack can launch now, from this stock; negative if it cannot."""
    warhead = rack.warhead
    assert warhead is not None
    if ship.reloading and ship.reloading.get(rack.index, 0) > turn:
        return -1.0
    if rack.magazine == NONE:
        return targeting_reach(ship, warhead.reach)
    if salvoes[rack.magazine * 2 + 1] > 0:
        return targeting_reach(ship, warhead.long_reach)
    return targeting_reach(ship, warhead.reach) if salvoes[rack.magazine * 2] > 0 else -1.0


def draw_salvo(rack: System, distance: float, salvoes: list[int]) -> None:
    """Take a standard salvo from the stock if it will reach, and otherwise an ER one."""
    if rack.magazine != NONE and rack.warhead is not None:
        standard = salvoes[rack.magazine * 2] > 0 and within(distance, rack.warhead.reach)
        salvoes[rack.magazine * 2 + int(not standard)] -= 1


def _loaded(ship: Ship, rack: System, turn: int) -> bool:
    return reach_of(ship, rack, turn, ship.salvoes) >= 0.0


def loaded_racks(ship: Ship, turn: int) -> list[System]:
    return [rack for rack in ship.fit.racks if _loaded(ship, rack, turn)]


def can_launch(ship: Ship, turn: int) -> bool:
    """Whether it can launch, by the public facts. Its plot may still forbid it."""
    if not ship.fit.racks or ship.fit.fire_controls == 0:
        return False
    return ship.may_attack() and any(_loaded(ship, rack, turn) for rack in ship.fit.racks)


def holds_fire(ship: Ship, plot: Plot) -> bool:
    extras = plot.extras.get(ship.index, NO_EXTRAS)
    return extras.shroud or extras.jump or extras.busy != 0


def launch_arcs(table: Table, ship: Ship, plot: Plot) -> int:
    return open_arcs(table, plot.moves.get(ship.index, STRAIGHT_ON).uses_main_drive(), ship.base)


def _is_guided(rack: System) -> bool:
    return rack.warhead is not None and rack.warhead.flight == GUIDED


def loaded_reach(ship: Ship, rack: System, turn: int, salvoes: list[int]) -> float:
    reach = reach_of(ship, rack, turn, salvoes)
    if reach < 0.0:
        raise ship.refusal(f"its {system_title(rack)} is empty, or still recharging", rack.rule)
    return reach


def check_point(
    table: Table, ship: Ship, plot: Plot, rack: System, x: float, y: float, reach: float
) -> None:
    dx = x - ship.x
    dy = y - ship.y
    if not within(length(dx, dy), reach):
        reason = f"its {system_title(rack)} reaches {reach:g} mu, not {range_text(length(dx, dy))}"
        raise ship.refusal(reason, rack.rule)
    own = ship.fit.arcs_of(rack)
    arcs = ship.arcs_to(dx, dy) & own
    if arcs == 0:
        reason = f"its {system_title(rack)} launches through {' '.join(arc_names(own))} only"
        raise ship.refusal(reason, rack.rule if rack.turret < 0 else "CON-TUR-1")
    if arcs & launch_arcs(table, ship, plot) == 0:
        raise ship.refusal("it cannot launch aft this turn", "FT-ARC-2")
    if (body := table.blocker(ship.x, ship.y, x, y)) is not None:
        raise ship.refusal(f"{body.name} is in the way", "FT-AST-1")


def new_marker(
    state: State, ship: Ship, rack: System, warhead: Warhead, x: float, y: float
) -> Marker:
    """A marker that has used up the launcher's salvo or charge. The caller adds it to the table."""
    state.markers_placed += 1
    marker = Marker(state.markers_placed, ship.side, ship.index, rack.index, warhead)
    marker.x = x
    marker.y = y
    marker.course = ship.course
    draw_salvo(rack, length(x - ship.x, y - ship.y), ship.salvoes)
    if warhead.recharge:
        ship.reloading[rack.index] = state.turn + warhead.recharge + 1  # FT-PH-3
    return marker


def launch_event(ship: Ship, marker: Marker, rule: str) -> Launched:
    warhead = marker.warhead
    return {
        "kind": "launch",
        "rule": rule,
        "ship": ship.index,
        "system": marker.rack,
        "marker": marker.number,
        "x": marker.x,
        "y": marker.y,
        "threat": warhead.threat,
        "flight": FLIGHTS[warhead.flight],
        "strength": marker.strength,
        "homing": warhead.homing,
        "radius": warhead.blast_radius(warhead.strength),
        "salvoes": ship.salvoes.copy(),
    }


def open_sectors(view: ThrustView, ship: Ship, rack: System) -> list[int]:
    """The courses at the middles of the arcs that it may launch through."""
    arcs = ship.fit.arcs_of(rack) & launch_arcs(view.table, ship, view.plot)
    courses = [turned(ship.arc_course(), points) for points in range(0, 12, 2)]
    return [course for course in courses if ship.arcs_to(SIN[course], COS[course]) & arcs]


class _RackArea(Area):
    """A ship's racks draw on one copy of its `salvoes`."""

    def __init__(
        self, ship: Ship, rack: System, sectors: list[int], turn: int, salvoes: list[int]
    ) -> None:
        super().__init__(f"{ship.tag} launch {rack.index + 1} at", 0.0, sectors, None)
        self.ship: Final = ship
        self.rack: Final = rack
        self.turn: Final = turn
        self.salvoes: Final = salvoes
        self.in_sight = True
        warhead = rack.warhead
        assert warhead is not None
        self.radius = max(warhead.homing, warhead.blast_radius(warhead.strength))

    def reach(self) -> float:
        return reach_of(self.ship, self.rack, self.turn, self.salvoes)

    def take(self, distance: float) -> None:
        draw_salvo(self.rack, distance, self.salvoes)


class LaunchPhase(Decision[Launch, Ship]):
    name = LAUNCH
    order_type = Launch
    form = f"hold|launch {SYSTEMS}(?: at {POINT})?"
    example = "launch 3 at 30,24.5"
    one_at_a_time = True

    def is_armed(self, state: State, ship: Ship) -> bool:
        return can_launch(ship, state.turn)

    def check_placement(
        self, state: State, ship: Ship, rack: System, placement: Placement, salvoes: list[int]
    ) -> None:
        reach = loaded_reach(ship, rack, state.turn, salvoes)
        if not _is_guided(rack):
            x, y = placement.x, placement.y
            check_point(state.table, ship, state.plots[ship.side], rack, x, y, reach)
            draw_salvo(rack, length(x - ship.x, y - ship.y), salvoes)

    def place(self, state: State, ship: Ship, rack: System, placement: Placement) -> None:
        warhead = rack.warhead
        assert warhead is not None
        at = ship if warhead.flight == GUIDED else placement  # a missile is then steered
        marker = new_marker(state, ship, rack, warhead, at.x, at.y)
        state.markers.append(marker)
        if state.logging:
            state.log(launch_event(ship, marker, rack.rule))

    def begin(self, state: State) -> int:
        if not any(can_launch(ship, state.turn) for ship in state.ships):
            return NEITHER
        return self.line_up(state)

    def line_up(self, state: State) -> int:
        state.ready = [[], []]
        for ship in state.ships:
            if self.is_armed(state, ship):
                state.ready[ship.side].append(ship.index)
        return self.next_go(state, 1 - state.initiative)

    def check(self, state: State, side: int, order: Launch) -> None:
        if order.ship == NONE:
            if order.placements:
                raise Refusal("", "ordnance needs a ship to launch it", "FT-SEQ-1")
            return
        ship = state.own_ship(side, order.ship, "FT-SEQ-1")
        ship.require_control()
        if ship.fit.fire_controls == 0:
            raise ship.refusal("it needs a working fire control to launch", "FT-FC-2")
        if order.placements and holds_fire(ship, state.plots[side]):
            ship.require_idle(state.plots[side].extras[ship.index].busy)
            shrouded = state.plots[side].extras[ship.index].shroud
            reason = "it is shrouded" if shrouded else "it is making ready to jump"
            raise ship.refusal(reason, "FT-PH-5" if shrouded else "FT-END-2")
        chosen = 0  # a bit for each rack
        salvoes = ship.salvoes.copy()
        for placement in order.placements:
            rack = ship.system(placement.rack, "FT-AMT-1")
            if warhead_of(rack) is None:
                raise ship.refusal(f"its {system_title(rack)} is not ordnance", "FT-AMT-1")
            if not ship.fit.works(rack):
                raise ship.refusal(f"its {system_title(rack)} is lost or spent", rack.rule)
            if chosen & rack.bit:
                raise ship.refusal(f"its {system_title(rack)} launches only once", rack.rule)
            chosen |= rack.bit
            self.check_placement(state, ship, rack, placement, salvoes)
        if not listed(state.ready[side], ship.index):
            raise ship.refusal("it has had its go this turn, or has nothing to launch", "FT-SEQ-1")

    def apply(self, state: State, side: int, order: Launch) -> None:
        if order.ship == NONE:
            state.ready[side] = []
            return
        state.end_go(side, order.ship)
        if not order.placements:
            return
        ship = state.edit(order.ship)
        ship.salvoes = ship.salvoes.copy()
        ship.reloading = ship.reloading.copy()
        state.markers = state.markers.copy()
        racks = [ship.sheet.systems[placement.rack] for placement in order.placements]
        for number, placement in enumerate(order.placements):
            self.place(state, ship, racks[number], placement)
        state.spend(ship.index, racks)

    def parse(self, names: Names, lines: list[Line]) -> Launch:
        placements: list[Placement] = []
        for line in lines:
            ship = names.ship(line.tag)
            for rack in line.systems():
                if line.parts[1]:
                    placements.append(Placement(rack, float(line.parts[1]), float(line.parts[2])))
                elif _is_guided(ship.system(rack, "FT-SEQ-1")):
                    placements.append(Placement(rack, ship.x, ship.y))
                else:
                    reason = "only a heavy missile is launched with no `at x,y`"
                    raise MalformedOrder(ship.title(), reason, "FT-SEQ-1")
        return Launch(only_ship(names, lines), placements)

    def format(self, ships: list[Ship], groups: list[Group], order: Launch) -> list[str]:
        if order.ship == NONE:
            return []
        tag = ships[order.ship].tag
        items = [(f"{tag} launch", p.rack, f"{p.x!r},{p.y!r}") for p in order.placements]
        return grouped(items) or [f"{tag} hold"]

    def actors(self, view: ThrustView) -> list[Ship]:
        return [view.ships[index] for index in view.ready]

    def choices(self, view: ThrustView, unit: Ship) -> Choices[Ship]:
        slots: list[Slot] = []
        salvoes = unit.salvoes.copy()
        for rack in [] if holds_fire(unit, view.plot) else loaded_racks(unit, view.turn):
            sectors = open_sectors(view, unit, rack)
            if _is_guided(rack):
                launch = Option(f"{unit.tag} launch {rack.index + 1}")
                slots.append(system_slot(unit, rack, [launch]))
            elif sectors:
                slots.append(system_slot(unit, rack, []))
                slots[-1].area = _RackArea(unit, rack, sectors, view.turn, salvoes)
        return Choices(unit, slots)

    def split(self, view: ThrustView, order: Launch) -> dict[str, str]:
        """A heavy missile's option names no point."""
        slots = super().split(view, order)
        for slot in self.choices(view, view.ships[order.ship]).slots if order.placements else []:
            if slot.options and slot.key in slots:
                slots[slot.key] = slot.options[0].text
        return slots
