"""How `captain` delivers the salvoes, rockets and bolts of Continuum's small craft."""

from typing import Final

from firecon.captains.thrust.base import nearest
from firecon.captains.thrust.ordnance.placement import hundredths
from firecon.captains.thrust.ordnance.tracks import Track, nearest_tracks
from firecon.captains.thrust.planner import plotted_end
from firecon.thrust.design.craft import GUNBOAT_REACH
from firecon.thrust.design.weapons import AIMED, BURSTS, SEEKS
from firecon.thrust.model.groups import Group
from firecon.thrust.phases.release import (
    Drop,
    Release,
    can_release,
    ships_in_reach,
    stock,
    warhead_at,
)
from firecon.thrust.view import ThrustView

_AHEAD: Final = 8.0  # mu, at most, from the ship: beyond its ADFC, and within a launch
_WELL_WITHIN: Final = 0.7  # of a marker's ring


def stands_off(group: Group) -> bool:
    """Whether a group has ordnance to deliver, and no guns that are worth a raid."""
    if not group.kind.arms or (group.kind.boats and group.can_strike_ships()):
        return False
    return any(stock(group, flight) for flight in (SEEKS, AIMED, BURSTS))


def release_point(group: Group, track: Track) -> tuple[float, float]:
    """A point ahead of a ship's track, since it moves again before the ordnance strikes."""
    ship = track.ship
    ahead = min(_AHEAD, float(ship.velocity)) if stock(group, BURSTS) else _AHEAD
    return track.x + ship.drift_x * ahead, track.y + ship.drift_y * ahead


def _salvo(view: ThrustView, group: Group, track: Track, arm: int) -> list[Drop]:
    distance = track.range_to(group.x, group.y)
    if distance > GUNBOAT_REACH + warhead_at(group, arm).homing * _WELL_WITHIN:
        return []
    share = min(1.0, (GUNBOAT_REACH - 0.02) / max(0.01, distance))
    x = hundredths(group.x + (track.x - group.x) * share) / 100
    y = hundredths(group.y + (track.y - group.y) * share) / 100
    clear = view.table.is_clear(group.x, group.y, x, y)
    return [Drop(group.index, SEEKS, 0, x, y)] if clear else []


def _spares_friends(view: ThrustView, group: Group, radius: float) -> bool:
    for ship in view.friends():
        end = plotted_end(view.plot, ship)
        if group.range_to(end.x, end.y) <= radius:
            return False
    return True


def plan_release(view: ThrustView, tracks: list[Track]) -> Release:
    """Release all ordnance of a kind together, to swamp point defence."""
    drops: list[Drop] = []
    for group in view.groups if tracks else []:
        if group.side != view.side or not can_release(view.table, view.ships, view.groups, group):
            continue
        track = nearest_tracks(tracks, group.x, group.y, 1)[0]
        if salvoes := stock(group, SEEKS):
            drops += _salvo(view, group, track, salvoes[0])
        if rockets := stock(group, AIMED):
            ship = nearest(group.x, group.y, ships_in_reach(view.table, view.ships, group))
            drops.append(Drop(group.index, AIMED, len(rockets), ship=ship.index))
        if bolts := stock(group, BURSTS):
            radius = warhead_at(group, bolts[0]).radius
            near = track.range_to(group.x, group.y) <= radius * _WELL_WITHIN
            if near and _spares_friends(view, group, radius):
                drops.append(Drop(group.index, BURSTS, len(bolts)))
    return Release(drops)
