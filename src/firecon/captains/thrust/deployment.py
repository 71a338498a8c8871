"""Where `captain` starts its fleet (FT-SET-2): together, on a lane that the dice help to pick."""

from typing import Final

from firecon.captains.thrust.missions import PRIZE, Mission, importance, missions_of
from firecon.captains.thrust.piloting.flank import centre_of
from firecon.captains.thrust.piloting.table_edge import arrival_risk
from firecon.captains.thrust.piloting.terrain import move_risk
from firecon.captains.thrust.weights import Weights
from firecon.core.dice import Dice
from firecon.thrust.model.secrets import shuffled
from firecon.thrust.model.ship import FIGHTING, Ship
from firecon.thrust.model.table import Zone
from firecon.thrust.orders import Deploy, Station
from firecon.thrust.space.arcs import COS, SIN, course_toward, length
from firecon.thrust.space.cinematic import STRAIGHT_ON
from firecon.thrust.space.deployment import SPACING, abreast
from firecon.thrust.space.moves import Arrival
from firecon.thrust.view import ThrustView

_LANES: Final = 6  # tried
_STEPS: Final = 20  # across a zone
_SMALL: Final = 8.0  # boxes: a ship with so few starts half as far back as the smallest
_OFF_CENTRE: Final = 0.002  # against a risk of 1, for each mu that the lane adds


def _objective(view: ThrustView, missions: list[Mission], ship: Ship) -> tuple[float, float]:
    """The point that the fleet makes for from this ship's place: its goal, or the enemy."""
    if missions:
        mission = missions[0]
        if not mission.edge:
            return mission.region.x, mission.region.y
        if mission.edge in ("west", "east"):
            return mission.region.x, ship.y
        return ship.x, mission.region.y
    enemies = view.enemies() or [ship for ship in view.ships if ship.side != view.side]
    prizes = [enemy for enemy in enemies if importance(view.table, enemy) >= PRIZE] or enemies
    return centre_of(prizes)


def _formation(
    zone: Zone, ships: list[Ship], leader: Ship, course: int, velocity: int, weights: Weights
) -> Deploy:
    """A line abreast on the leader's place, with the first ship in the middle."""
    widest = max(zone.east - zone.west, zone.north - zone.south) / len(ships) / 2
    spacing = min(SPACING + weights.room, widest)
    stations: dict[int, Station] = {}
    for place, ship in enumerate(ships):
        back = weights.sheltered * _SMALL / (_SMALL + ship.boxes_left())
        x = leader.x - SIN[course] * back
        y = leader.y - COS[course] * back
        at_x, at_y = abreast(x, y, course, (place + 1) // 2 * spacing * (1 if place % 2 else -1))
        at_x = max(zone.west, min(zone.east, round(at_x * 2) / 2))
        at_y = max(zone.south, min(zone.north, round(at_y * 2) / 2))
        stations[ship.index] = Station(at_x, at_y, course, velocity)
    return Deploy(stations)


def _danger(view: ThrustView, order: Deploy) -> float:
    table = view.table
    danger = 0.0
    for index, station in order.stations.items():
        if table.body_at(station.x, station.y) is not None:
            return 1e18
        ship = view.ships[index].copy()
        ship.fate = FIGHTING  # even if it arrives later
        ship.place(station.x, station.y, station.course, station.velocity)
        danger += arrival_risk(table, Arrival(ship, STRAIGHT_ON), ship, table.turns)
        danger += move_risk(table, ship, STRAIGHT_ON, table.turns) * importance(table, ship)
    return danger


def plan_deployment(view: ThrustView, dice: Dice, weights: Weights) -> Deploy:
    """Cloaked ships take a lane of their own, or the line would show where they are (FT-CLK-2)."""
    zone = view.table.zones[view.side]
    if zone is None:
        return Deploy({})
    cloaked = [n for n in zone.ships if view.ships[n].start.cloaked_from]
    seen = _on_a_lane(view, zone, [n for n in zone.ships if n not in cloaked], dice, weights)
    return Deploy(seen.stations | _on_a_lane(view, zone, cloaked, dice, weights).stations)


def _on_a_lane(
    view: ThrustView, zone: Zone, indexes: list[int], dice: Dice, weights: Weights
) -> Deploy:
    table = view.table
    if not indexes:
        return Deploy({})
    ranked = sorted(
        [(-importance(table, view.ships[n]), -view.ships[n].sheet.points, n) for n in indexes]
    )
    ships = [view.ships[index] for _, _, index in ranked]
    missions = list(missions_of(view, view.side).values())
    width = zone.east - zone.west
    height = zone.north - zone.south
    frontage = SPACING * (len(ships) + 2)
    best = Deploy({})
    least = 1e17
    for lane in range(_LANES):
        leader = ships[0].copy()
        leader.x = zone.west + width / 2
        leader.y = zone.south + height / 2
        to_x, to_y = _objective(view, missions, leader)
        direct = length(to_x - leader.x, to_y - leader.y)
        across = (dice.roll(_STEPS + 1) - 1) / _STEPS - 0.5
        if abs(to_x - leader.x) > abs(to_y - leader.y):
            leader.x += width / 2 * (weights.forward if to_x > leader.x else -weights.forward)
            leader.y += max(0.0, height - frontage) * across
        else:
            leader.x += max(0.0, width - frontage) * across
            leader.y += height / 2 * (weights.forward if to_y > leader.y else -weights.forward)
        to_x, to_y = _objective(view, missions, leader)
        distance = length(to_x - leader.x, to_y - leader.y)
        wanted = zone.fastest if missions else int(distance / weights.approach)
        if lane * 3 >= _LANES * 2 and least > 1.0:  # the lanes so far are unsafe at that speed
            wanted = zone.slowest
        velocity = max(zone.slowest, min(zone.fastest, wanted))
        course = course_toward(to_x - leader.x, to_y - leader.y)
        order = _formation(zone, ships, leader, course, velocity, weights)
        cost = _danger(view, order) + _OFF_CENTRE * (distance - direct)
        if cost < least - _OFF_CENTRE * SPACING:
            best = order
            least = cost
    if table.options.bogeys and best.stations:  # or the formation would tell which ship is which
        taken = shuffled([view.ships[index] for index in indexes], dice)
        return Deploy({index: best.stations[other.index] for index, other in taken.items()})
    return best
