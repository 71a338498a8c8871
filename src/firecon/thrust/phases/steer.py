"""Heavy missiles: steering, choosing a target, and the three warheads (FT-HM)."""

from typing import Final

from firecon.core.refusal import Refusal
from firecon.thrust.design.weapons import GUIDED, NEEDLE
from firecon.thrust.model.ship import Ship
from firecon.thrust.model.state import State
from firecon.thrust.model.table import Marker, marker_numbered
from firecon.thrust.orders import NONE, Dive, Heading, Steer
from firecon.thrust.space.arcs import COS, SIN, A, arcs_toward, length, turned, within

MOST_TURN: Final = 2
_RULE: Final = "FT-HM-1"


def missile_end(marker: Marker, turn: int, distance: float) -> tuple[float, float]:
    """Where a missile ends, having turned at the midpoint."""
    last = turned(marker.course, turn)
    x = marker.x + (SIN[marker.course] + SIN[last]) * distance * 0.5
    return x, marker.y + (COS[marker.course] + COS[last]) * distance * 0.5


def in_flight(markers: list[Marker], side: int) -> list[Marker]:
    return [m for m in markers if m.side == side and m.warhead.flight == GUIDED]


def _own_missile(state: State, side: int, number: int, named: list[int]) -> Marker:
    marker = marker_numbered(state.markers, number)
    if marker.side != side or marker.warhead.flight != GUIDED:
        raise Refusal(f"M{number}", "it is not one of this side's heavy missiles", _RULE)
    if number in named:
        raise Refusal(f"M{number}", "it is given two orders", _RULE)
    named.append(number)
    return marker


def check_steer(state: State, side: int, order: Steer) -> None:
    named: list[int] = []
    for heading in order.headings:
        reach = _own_missile(state, side, heading.marker, named).warhead.reach
        if abs(heading.turn) > MOST_TURN or not 0.0 <= heading.distance <= reach:
            reason = f"it flies up to {reach:g} mu, and turns up to {MOST_TURN} points"
            raise Refusal(f"M{heading.marker}", reason, _RULE)


def steer(state: State, side: int, order: Steer) -> None:
    """A missile with no order flies straight on, as far as it can."""
    headings = {heading.marker: heading for heading in order.headings}
    for before in in_flight(state.markers, side):
        heading = headings.get(before.number) or Heading(before.number, 0, before.warhead.reach)
        marker = state.edit_marker(before.number)
        marker.x, marker.y = missile_end(before, heading.turn, heading.distance)
        marker.course = turned(before.course, heading.turn)
        marker.turns_left -= 1
        if state.logging:
            x, y = missile_end(before, 0, heading.distance * 0.5)
            state.log(
                {
                    "kind": "missile_move",
                    "rule": _RULE,
                    "marker": marker.number,
                    "track": [[before.x, before.y], [x, y], [marker.x, marker.y]],
                    "course": marker.course,
                    "turns_left": marker.turns_left,
                }
            )


def can_dive_on(marker: Marker, ship: Ship) -> bool:
    if marker.warhead.flight != GUIDED or ship.side == marker.side or not ship.on_table():
        return False
    dx = ship.x - marker.x
    dy = ship.y - marker.y
    return within(length(dx, dy), marker.warhead.homing) and arcs_toward(marker.course, dx, dy) != A


def check_dive(state: State, side: int, dive: Dive, named: list[int]) -> None:
    marker = _own_missile(state, side, dive.marker, named)
    ship = state.ship(dive.target, _RULE)
    unit = f"M{dive.marker}"
    if not can_dive_on(marker, ship):
        raise Refusal(unit, f"{ship.title()} is no enemy in reach and outside its aft arc", _RULE)
    if (marker.warhead.effect == NEEDLE) != (dive.system != NONE):
        raise Refusal(unit, "a needle missile names a system, and no other does", "FT-HM-2")
    if dive.system != NONE:
        system = ship.system(dive.system, "FT-HM-2")
        if system.core or not ship.fit.works(system):
            raise Refusal(unit, "it must name a working system that is not a core one", "FT-HM-2")
