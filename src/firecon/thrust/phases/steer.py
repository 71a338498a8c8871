"""Heavy missiles: steering them in phase 4, and what they can then attack (FT-HM)."""

from typing import Final

from firecon.core.refusal import Refusal
from firecon.thrust.choices import Choices
from firecon.thrust.design.weapons import GUIDED
from firecon.thrust.model.groups import Group
from firecon.thrust.model.ship import Ship
from firecon.thrust.model.state import State
from firecon.thrust.model.table import Marker, Table, marker_numbered
from firecon.thrust.orders import STEER, Heading, Steer
from firecon.thrust.phases.notation import NUMBER, REAL, Line, Names
from firecon.thrust.phases.phase import MARKERS, NEITHER, Decision
from firecon.thrust.space.arcs import COS, SIN, A, arcs_toward, length, turned, within
from firecon.thrust.space.cinematic import Move
from firecon.thrust.view import ThrustView

MOST_TURN: Final = 2
_TURNS: Final = [Move(turn, 0) for turn in range(-MOST_TURN, MOST_TURN + 1)]
_RULE: Final = "FT-HM-1"


def missile_end(marker: Marker, turn: int, distance: float) -> tuple[float, float]:
    """Where a missile ends, having turned at the midpoint."""
    last = turned(marker.course, turn)
    x = marker.x + (SIN[marker.course] + SIN[last]) * distance * 0.5
    return x, marker.y + (COS[marker.course] + COS[last]) * distance * 0.5


def missile_track(marker: Marker, heading: Heading) -> list[list[float]]:
    bend = missile_end(marker, 0, heading.distance * 0.5)
    end = missile_end(marker, heading.turn, heading.distance)
    return [[marker.x, marker.y], [bend[0], bend[1]], [end[0], end[1]]]


def is_missile_of(marker: Marker, side: int) -> bool:
    return marker.side == side and marker.warhead.flight == GUIDED


def in_flight(markers: list[Marker], side: int) -> list[Marker]:
    return [marker for marker in markers if is_missile_of(marker, side)]


def own_missile(state: State, side: int, number: int, named: list[int]) -> Marker:
    marker = marker_numbered(state.markers, number)
    if not is_missile_of(marker, side):
        raise Refusal(f"M{number}", "it is not one of this side's heavy missiles", _RULE)
    if number in named:
        raise Refusal(f"M{number}", "it is given two orders", _RULE)
    named.append(number)
    return marker


def can_dive_on(table: Table, marker: Marker, ship: Ship) -> bool:
    if marker.warhead.flight != GUIDED or ship.side == marker.side or not ship.on_table():
        return False
    dx = ship.x - marker.x
    dy = ship.y - marker.y
    near = within(length(dx, dy), marker.warhead.homing) and arcs_toward(marker.course, dx, dy) != A
    return near and table.is_clear(marker.x, marker.y, ship.x, ship.y)


def headings_of(markers: list[Marker], side: int, order: Steer) -> list[tuple[Marker, Heading]]:
    """A missile with no order flies straight on, as far as it can."""
    given = {heading.marker: heading for heading in order.headings}
    return [
        (marker, given.get(marker.number) or Heading(marker.number, 0, marker.warhead.reach))
        for marker in in_flight(markers, side)
    ]


def heading_text(turn: int, distance: str) -> str:
    return f"{Move(turn, 0).text()} fly {distance}" if turn else f"fly {distance}"


class SteerPhase(Decision[Steer, Marker]):
    name = STEER
    order_type = Steer
    form = f"(?:([ps]) ?({NUMBER}) )?fly {REAL}"
    example = "P1 fly 18"
    acts_on = MARKERS

    def begin(self, state: State) -> int:
        owing = NEITHER
        for marker in state.markers:
            if marker.warhead.flight == GUIDED:
                owing |= 1 << marker.side
        return owing

    def check(self, state: State, side: int, order: Steer) -> None:
        named: list[int] = []
        for heading in order.headings:
            reach = own_missile(state, side, heading.marker, named).warhead.reach
            if abs(heading.turn) > MOST_TURN or not 0.0 <= heading.distance <= reach:
                reason = f"it flies up to {reach:g} mu, and turns up to {MOST_TURN} points"
                raise Refusal(f"M{heading.marker}", reason, _RULE)

    def apply(self, state: State, side: int, order: Steer) -> None:
        for before, heading in headings_of(state.markers, side, order):
            marker = state.edit_marker(before.number)
            marker.x, marker.y = missile_end(before, heading.turn, heading.distance)
            marker.course = turned(before.course, heading.turn)
            marker.turns_left -= 1
            if state.logging:
                state.log(
                    {
                        "kind": "missile_move",
                        "rule": _RULE,
                        "marker": marker.number,
                        "track": missile_track(before, heading),
                        "course": marker.course,
                        "turns_left": marker.turns_left,
                    }
                )

    def parse(self, names: Names, lines: list[Line]) -> Steer:
        headings: list[Heading] = []
        for line in lines:
            side, points, distance = line.parts
            turn = int(points or 0) * (-1 if side == "p" else 1)
            headings.append(Heading(names.marker(line.tag), turn, float(distance)))
        return Steer(headings)

    def format(self, ships: list[Ship], groups: list[Group], order: Steer) -> list[str]:
        return [f"M{h.marker} {heading_text(h.turn, repr(h.distance))}" for h in order.headings]

    def actors(self, view: ThrustView) -> list[Marker]:
        return in_flight(view.markers, view.side)

    def choices(self, view: ThrustView, unit: Marker) -> Choices[Marker]:
        choices = Choices(unit, [])
        choices.moves = _TURNS
        choices.reach = unit.warhead.reach
        return choices
