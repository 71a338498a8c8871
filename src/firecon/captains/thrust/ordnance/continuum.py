"""How captains use what Continuum adds to a launch: rockets, flak, fuses and second stages."""

from typing import Final

from firecon.captains.thrust.base import nearest
from firecon.captains.thrust.gunnery.firepower import box_worth
from firecon.captains.thrust.ordnance.launchers import FUSE_WITHIN
from firecon.captains.thrust.ordnance.placement import hundredths, place_near
from firecon.captains.thrust.ordnance.tracks import Track, nearest_tracks
from firecon.captains.thrust.values import defence_kills, group_worth, level_worth, turns_left
from firecon.thrust.design.sheet import System
from firecon.thrust.design.ship_design import CONTINUUM
from firecon.thrust.design.weapons import Flak
from firecon.thrust.model.groups import FLYING
from firecon.thrust.model.ship import Ship, edition_of
from firecon.thrust.model.table import Marker
from firecon.thrust.orders import NONE, Boost, Launch, Placement, Stage
from firecon.thrust.phases.continuum_launch import (
    flak_guns,
    is_rocket_pod,
    may_launch,
    rocket_targets,
)
from firecon.thrust.phases.continuum_ordnance import lock_range
from firecon.thrust.phases.flak import passes
from firecon.thrust.phases.launch import draw_salvo, holds_fire, reach_of
from firecon.thrust.phases.second_stage import can_reach, coasting, least_flight
from firecon.thrust.space.arcs import COS, SIN, length, turned
from firecon.thrust.view import ThrustView

_GOOD_SHOT: Final = 3  # to hit; a whole ship with time to spare waits for this
_SHARED_DEFENCE: Final = 0.25  # of a ship's point defence, that one pod's rockets may meet
_GUN_BEARS: Final = 0.5  # the chance that a gun kept from flak has a ship in its arc


def legal_launch(view: ThrustView, order: Launch) -> Launch:
    """The launch with its rockets aimed at the nearest ship, and illegal parts left out."""
    if order.ship == NONE or edition_of(view.ships) != CONTINUUM:
        return order
    ship = view.ships[order.ship]
    salvoes = ship.salvoes.copy()
    placements: list[Placement] = []
    for each in order.placements:
        rack = ship.sheet.systems[each.rack]
        reach = reach_of(ship, rack, view.turn, salvoes)
        if is_rocket_pod(rack):
            if targets := rocket_targets(view.table, view.ships, view.plot, ship, rack):
                target = nearest(each.x, each.y, targets)
                placements.append(Placement(rack.index, ship.x, ship.y, target.index))
        elif may_launch(view.table, view.ships, view.plot, ship, each, reach):
            draw_salvo(rack, length(each.x - ship.x, each.y - ship.y), salvoes)
            placements.append(each)
    return Launch(order.ship, placements)


def _fused(view: ThrustView, ship: Ship, each: Placement, tracks: list[Track]) -> Placement:
    warhead = ship.sheet.systems[each.rack].warhead
    if warhead is None or not warhead.locks or not tracks:
        return each
    target = nearest_tracks(tracks, each.x, each.y, 1)[0]
    fuse = lock_range(view.ships, target.ship, warhead) < FUSE_WITHIN
    return Placement(each.rack, each.x, each.y, NONE, fuse)


def _rockets(view: ThrustView, ship: Ship, pod: System) -> Placement | None:
    warhead = pod.warhead
    assert warhead is not None
    patient = turns_left(view) > 1 and ship.hull_lost == 0
    best: Placement | None = None
    most = 0.0
    for target in rocket_targets(view.table, view.ships, view.plot, ship, pod):
        needs = warhead.needs_at(ship.range_to(target))
        kills = defence_kills(target, view.enemies(), warhead.threat) * _SHARED_DEFENCE
        gain = (7 - needs) / (1.0 + kills) * level_worth(view.table, warhead, target)
        if gain > most and (needs <= _GOOD_SHOT or not patient):
            best = Placement(pod.index, ship.x, ship.y, target.index)
            most = gain
    return best


def _flak_gain(view: ThrustView, burst: Marker, flak: Flak, dice: int) -> float:
    """The points that a flak burst should win. Groups count where they stand now."""
    gain = 0.0
    at_fighters = flak.against.get("fighter")
    for group in view.groups:
        caught = group.place == FLYING and passes(burst, group.x, group.y, group.x, group.y)
        if caught and at_fighters is not None:
            share = min(1.0, at_fighters.mean(group.kind.protection) * dice / group.fighters)
            gain += share * group_worth(view, group) * (-1.0 if group.side == view.side else 1.0)
    for marker in view.markers:
        die = flak.against.get(marker.warhead.threat)
        victims = view.enemies() if marker.side == view.side else view.friends()
        if die is None or not victims:
            continue
        if passes(burst, marker.from_x, marker.from_y, marker.x, marker.y):
            kills = min(float(marker.strength), die.mean() * dice)
            worth = level_worth(view.table, marker.warhead, nearest(marker.x, marker.y, victims))
            gain += kills * worth * (-1.0 if marker.side == view.side else 1.0)
    return gain


def _flak(view: ThrustView, ship: Ship, gun: System, tracks: list[Track]) -> Placement | None:
    """The best place for flak, if it should save more than the gun's shot at a ship would win."""
    flak = gun.flak
    assert flak is not None and gun.gun is not None
    most = 0.0
    for track in tracks:
        mean = gun.gun.mean(max(0.0, track.range_to(ship.x, ship.y) - ship.velocity), 0)
        most = max(most, mean * box_worth(view.table, track.ship) * _GUN_BEARS)
    spots = [(g.x, g.y) for g in view.groups if g.side != view.side and g.place == FLYING]
    spots += [(marker.x, marker.y) for marker in view.markers if marker.side != view.side]
    reach = flak.warhead.reach
    burst = Marker(0, ship.side, ship.index, gun.index, flak.warhead)
    best: Placement | None = None
    for x, y in spots:
        if length(x - ship.x, y - ship.y) > reach + flak.warhead.radius:
            continue
        placement = place_near(view, ship, gun, x, y, reach)
        burst.x = placement.x
        burst.y = placement.y
        gain = _flak_gain(view, burst, flak, gun.size)
        if gain > most and may_launch(view.table, view.ships, view.plot, ship, placement, reach):
            best = placement
            most = gain
    return best


def _has_extras(view: ThrustView, ship: Ship) -> bool:
    armed = len(flak_guns(ship)) > 0 or any(is_rocket_pod(rack) for rack in ship.fit.racks)
    return armed and not holds_fire(ship, view.plot)


def needs_tracks(view: ThrustView, planned: Launch) -> bool:
    """Whether `with_extras` would read the enemy's tracks."""
    ships = [view.ships[i] for i in (view.ready if planned.ship == NONE else [planned.ship])]
    warheads = [rack.warhead for ship in ships for rack in ship.fit.racks]
    fuses = planned.ship != NONE and any(w is not None and w.locks for w in warheads)
    return fuses or any(flak_guns(ship) for ship in ships)


def with_extras(view: ThrustView, planned: Launch, tracks: list[Track]) -> Launch:
    """Add fuses, rockets and flak to a planned launch, or to any ready ship if none is left."""
    planned = legal_launch(view, planned)
    for index in view.ready if planned.ship == NONE else [planned.ship]:
        ship = view.ships[index]
        placements = [_fused(view, ship, each, tracks) for each in planned.placements]
        if _has_extras(view, ship):
            extras = [_rockets(view, ship, rack) for rack in ship.fit.racks if is_rocket_pod(rack)]
            extras += [_flak(view, ship, gun, tracks) for gun in flak_guns(ship)]
            placements += [each for each in extras if each is not None]
        if placements or planned.ship != NONE:
            return Launch(index, placements)
    return planned


def _stage_toward(marker: Marker, x: float, y: float) -> tuple[float, float]:
    """The point, brought within a second stage's least and greatest flight."""
    distance = max(0.01, marker.range_to(x, y))
    reach = marker.warhead.reach
    share = min(reach - 0.02, max(least_flight(reach) + 0.02, distance)) / distance
    return marker.x + (x - marker.x) * share, marker.y + (y - marker.y) * share


def plan_stages(view: ThrustView, tracks: list[Track]) -> Stage:
    """Fly each second stage as deep as it can go into some enemy's lock-on range."""
    boosts: list[Boost] = []
    for marker in coasting(view.markers, view.side):
        best: Boost | None = None
        most = -1e18
        for track in tracks:
            lock = lock_range(view.ships, track.ship, marker.warhead)
            aims = [(track.x, track.y)]
            for side in (-1, 1):  # just inside the edges of its arc
                edge = turned(marker.course, side)
                dx = SIN[edge] * 0.99 + SIN[marker.course] * 0.01
                dy = COS[edge] * 0.99 + COS[marker.course] * 0.01
                along = max(1.0, (track.x - marker.x) * dx + (track.y - marker.y) * dy)
                aims.append((marker.x + dx * along, marker.y + dy * along))
            for aim_x, aim_y in aims:
                x, y = _stage_toward(marker, aim_x, aim_y)
                x, y = hundredths(x) / 100, hundredths(y) / 100
                if lock - track.range_to(x, y) > most and can_reach(marker, x, y):
                    best = Boost(marker.number, x, y)
                    most = lock - track.range_to(x, y)
        if best is not None:
            boosts.append(best)
    return Stage(boosts)
