"""How `captain` steers heavy missiles, and chooses what they dive on."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from firecon.captains.thrust.gunnery.firepower import box_worth
from firecon.captains.thrust.ordnance.tracks import WAYS, WEIGHTS, Track, nearest_tracks
from firecon.captains.thrust.repairs import best_needle_mark
from firecon.captains.thrust.values import OVERKILL, level_worth, turns_left
from firecon.thrust.design.weapons import NEEDLE
from firecon.thrust.model.table import Marker
from firecon.thrust.orders import NONE, Dive, Heading, Steer
from firecon.thrust.phases.steer import MOST_TURN, can_dive_on, in_flight, missile_end
from firecon.thrust.space.arcs import COS, SIN, A, arcs_toward, length, turned
from firecon.thrust.view import ThrustView

_TARGETS: Final = 3  # the nearest enemies that a missile weighs
_THROTTLES: Final = 6  # steps between standing still and full speed
_NEXT_TURN: Final = 0.7  # the chance of a hit for a missile well placed to try again
_IDEAL_GAP: Final = 0.5  # of a turn's flight
_WASTED: Final = 0.05  # what a hit is worth on a ship that is doomed already


def _chance(view: ThrustView, marker: Marker, track: Track, turn: int, distance: float) -> float:
    """The chance that a missile hits after this move, now or on a later turn."""
    warhead = marker.warhead
    x, y = missile_end(marker, turn, distance)
    course = turned(marker.course, turn)
    now = 0.0
    for way in range(i64(WAYS)):
        dx = track.xs[way] - x
        dy = track.ys[way] - y
        if length(dx, dy) <= warhead.homing and arcs_toward(course, dx, dy) != A:
            now += WEIGHTS[way]
    moves = min(marker.turns_left - 1, turns_left(view))
    if moves <= 0:
        return now
    # Suppose that the target makes the same move again.
    dx = track.x * 2 - track.ship.x - x
    dy = track.y * 2 - track.ship.y - y
    gap = length(dx, dy)
    facing = (1.0 + (dx * SIN[course] + dy * COS[course]) / max(1.0, gap)) / 2
    slack = max(0.0, gap - warhead.reach * _IDEAL_GAP) / max(1.0, warhead.reach * moves)
    return now + (1.0 - now) * _NEXT_TURN * facing * facing * max(0.0, 1.0 - slack * slack)


def _best_heading(view: ThrustView, marker: Marker, track: Track) -> tuple[float, Heading]:
    reach = marker.warhead.reach
    distances = vec[float](
        [min(reach, round(reach * step * 100 / _THROTTLES) / 100) for step in range(_THROTTLES + 1)]
    )
    best_turn = 0
    best_distance = reach
    most = 0.0
    for turn in range(-MOST_TURN, MOST_TURN + 1):
        for distance in distances:
            chance = _chance(view, marker, track, turn, distance)
            if chance > most:
                best_turn = turn
                best_distance = distance
                most = chance
    return most, Heading(marker.number, best_turn, best_distance)


def reach_chance(view: ThrustView, marker: Marker, track: Track) -> float:
    """A missile's chance of reaching a ship before it burns out."""
    return _best_heading(view, marker, track)[0]


def plan_steering(view: ThrustView, tracks: list[Track]) -> Steer:
    headings: list[Heading] = []
    for marker in in_flight(view.markers, view.side):
        best: Heading | None = None
        most = 0.0
        for track in nearest_tracks(tracks, marker.x, marker.y, _TARGETS):
            chance, heading = _best_heading(view, marker, track)
            gain = chance * level_worth(view.table, marker.warhead, track.ship)
            if gain > most:
                best = heading
                most = gain
        if best is not None:
            headings.append(best)
    return Steer(headings)


def plan_dives(view: ThrustView) -> list[Dive]:
    dives: list[Dive] = []
    planned = vec[float]([0.0] * len(view.ships))
    for marker in in_flight(view.markers, view.side):
        best: Dive | None = None
        most = 0.0
        for ship in view.ships:
            if not can_dive_on(view.table, marker, ship):
                continue
            mark = NONE
            if marker.warhead.effect == NEEDLE:
                mark = best_needle_mark(ship)
                if mark == NONE:
                    continue
            room = ship.boxes_left() * OVERKILL * box_worth(view.table, ship) - planned[ship.index]
            worth = level_worth(view.table, marker.warhead, ship)
            gain = max(worth * _WASTED, min(worth, room))
            if gain > most:
                best = Dive(marker.number, ship.index, mark)
                most = gain
        if best is not None:
            planned[best.target] += most
            dives.append(best)
    return dives
