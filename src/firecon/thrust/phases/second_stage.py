"""Two-stage missiles that locked nothing last turn fly on, in phase 3 (CON-MIS-3)."""

from typing import Final

from firecon.core.lists import listed
from firecon.core.refusal import Refusal
from firecon.thrust.choices import Area, Choices, Slot
from firecon.thrust.model.groups import Group
from firecon.thrust.model.ship import Ship
from firecon.thrust.model.state import State
from firecon.thrust.model.table import Marker, Table, marker_numbered
from firecon.thrust.orders import STAGE, Boost, Stage
from firecon.thrust.phases.notation import POINT, Line, Names
from firecon.thrust.phases.phase import MARKERS, Decision, owed_by
from firecon.thrust.space.arcs import COS, SIN, F, arcs_toward, course_toward, within
from firecon.thrust.view import ThrustView

_RULE: Final = "CON-MIS-3"


def least_flight(reach: float) -> float:
    """The least that either stage flies: 16 mu, for the usual reach of 24."""
    return reach * 2 / 3


def can_reach(marker: Marker, x: float, y: float) -> bool:
    distance = marker.range_to(x, y)
    reach = marker.warhead.reach
    ahead = arcs_toward(marker.course, x - marker.x, y - marker.y) & F != 0
    return ahead and within(least_flight(reach), distance) and within(distance, reach)


def coasting(markers: list[Marker], side: int) -> list[Marker]:
    return [marker for marker in markers if marker.coasting and marker.side == side]


def _fly(state: State, before: Marker, x: float, y: float) -> None:
    marker = state.edit_marker(before.number)
    marker.from_x = before.x
    marker.from_y = before.y
    marker.x = x
    marker.y = y
    marker.course = course_toward(x - before.x, y - before.y)
    marker.coasting = False
    if state.logging:
        middle = [(before.x + x) / 2, (before.y + y) / 2]
        state.log(
            {
                "kind": "missile_move",
                "rule": _RULE,
                "marker": marker.number,
                "track": [[before.x, before.y], middle, [x, y]],
                "course": marker.course,
                "turns_left": marker.turns_left - 1,
            }
        )


class SecondStagePhase(Decision[Stage, Marker]):
    name = STAGE
    order_type = Stage
    form = f"fly to {POINT}"
    example = "fly to 30,24.5"
    acts_on = MARKERS

    def in_play(self, table: Table, ships: list[Ship]) -> bool:
        return any(system.two_stage for ship in ships for system in ship.sheet.systems)

    def begin(self, state: State) -> int:
        return owed_by([marker.side for marker in state.markers if marker.coasting])

    def check(self, state: State, side: int, order: Stage) -> None:
        named: list[int] = []
        for boost in order.boosts:
            marker = marker_numbered(state.markers, boost.marker)
            tag = f"M{marker.number}"
            if marker.side != side or not marker.coasting:
                raise Refusal(tag, "it is not one of this side's second stages", _RULE)
            if listed(named, marker.number):
                raise Refusal(tag, "it is given two orders", _RULE)
            named.append(marker.number)
            if not can_reach(marker, boost.x, boost.y):
                reach = marker.warhead.reach
                span = f"{least_flight(reach):g} to {reach:g} mu"
                reason = f"it flies {span}, within a point of course {marker.course}"
                raise Refusal(tag, reason, _RULE)

    def apply(self, state: State, side: int, order: Stage) -> None:
        for boost in order.boosts:
            _fly(state, marker_numbered(state.markers, boost.marker), boost.x, boost.y)
        for marker in coasting(state.markers, side):
            reach = marker.warhead.reach
            x = marker.x + SIN[marker.course] * reach
            _fly(state, marker, x, marker.y + COS[marker.course] * reach)

    def parse(self, names: Names, lines: list[Line]) -> Stage:
        return Stage(
            [Boost(names.marker(ln.tag), float(ln.parts[0]), float(ln.parts[1])) for ln in lines]
        )

    def format(self, ships: list[Ship], groups: list[Group], order: Stage) -> list[str]:
        return [f"M{boost.marker} fly to {boost.x!r},{boost.y!r}" for boost in order.boosts]

    def actors(self, view: ThrustView) -> list[Marker]:
        return coasting(view.markers, view.side)

    def choices(self, view: ThrustView, unit: Marker) -> Choices[Marker]:
        area = Area(f"M{unit.number} fly to", unit.warhead.reach, [unit.course], None)
        area.least = least_flight(unit.warhead.reach)
        area.radius = unit.warhead.homing
        return Choices(unit, [Slot(f"M{unit.number}", [], None, area)])
