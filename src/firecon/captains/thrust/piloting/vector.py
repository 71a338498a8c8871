"""Vector movement: each burn is weighed together with the best facing that it leaves open."""

from typing import Final

from firecon.captains.thrust.gunnery.firepower import STEP, STERN
from firecon.captains.thrust.piloting.burns import boosts
from firecon.captains.thrust.piloting.desired_position import DesiredPosition
from firecon.captains.thrust.piloting.hazards import Hazards
from firecon.captains.thrust.piloting.opponents import Exchange
from firecon.captains.thrust.piloting.table_edge import overshoot
from firecon.thrust.space.arcs import COS, ROOT_3, SIN, length, turned
from firecon.thrust.space.cinematic import Move

_NEXT_ARC: Final = 0.15  # the chance that a target turns up across the nearer arc boundary
# Shares of the stake, found by self-play.
_NEAR_EDGE: Final = 0.15
_ADRIFT: Final = 0.2
_DRIVE_READY: Final = 0.02  # of a mission's worth, to a ship with thrust 1 that faces its way


def _sector(dx: float, dy: float) -> int:
    """The clock point, 0 to 11, that a direction lies just clockwise of."""
    east = abs(dx)
    north = abs(dy)
    step = 0 if north > ROOT_3 * east else 1 if ROOT_3 * north > east else 2
    if dx >= 0.0:
        return step if dy >= 0.0 else 5 - step
    return 11 - step if dy >= 0.0 else 6 + step


class _Bearing:
    """A sight, taken from the end of a burn."""

    def __init__(self, sight: Exchange, worth: float, exact: bool) -> None:
        self.sight: Final = sight
        self.weight: Final[float] = sight.chance * worth
        self.spill: Final = 0.0 if exact else _NEXT_ARC
        self.row = 0
        self.sector = 0
        self.clear = 1.0

    def take(self, x: float, y: float) -> float:
        """Look from here, and give the points that its fire would cost us."""
        dx = self.sight.x - x
        dy = self.sight.y - y
        self.row = int(length(dx, dy) / STEP) * 6
        self.sector = _sector(dx, dy)
        self.clear = self.sight.clear(x, y)
        return self.sight.harm(self.sight.threat(dx, dy, self.row) * self.clear)

    def gain(self, facing: int, aft_fire: bool) -> float:
        ours = self.sight.ours
        if self.row >= len(ours):
            return 0.0
        bearing = (self.sector - facing) % 12
        arc = (bearing + 1) // 2 % 6
        beside = (arc + 5 if bearing % 2 else arc + 1) % 6
        dealt = 0.0
        if aft_fire or arc != STERN:
            dealt += ours[self.row + arc] * (1.0 - self.spill)
        if aft_fire or beside != STERN:
            dealt += ours[self.row + beside] * self.spill
        return dealt * self.weight * self.clear


def _broadside(
    opponents: list[list[_Bearing]], facing: int, aft_fire: bool, others: float
) -> float:
    main = 0.0
    total = 0.0
    for bearings in opponents:
        gain = 0.0
        for bearing in bearings:
            gain += bearing.gain(facing, aft_fire)
        total += gain
        main = max(main, gain)
    return main + others * (total - main)


def _edge_cost(desired: DesiredPosition, x: float, y: float, dx: float, dy: float) -> float:
    """For a ship that ends here with this drift."""
    bounds = desired.bounds
    if not bounds.holds(x, y):
        return 1e6 * (1000.0 - bounds.margin(x, y))
    ship = desired.ship
    thrust = ship.thrust()
    turns = desired.turns_left
    free = ship.sheet.advanced or (bounds.table.options.first_book_vector and thrust > 1)
    swing = 0 if free else 1
    cost = 1e4 * overshoot(bounds, x, y, dx, dy, thrust, swing, turns)
    if overshoot(bounds, x, y, dx, dy, thrust // 2, swing, turns) > 0.0:
        cost += desired.stake * _NEAR_EDGE  # one drive hit from trouble
    if not bounds.holds(x + dx * turns, y + dy * turns):  # a hurt ship may lose helm or drive
        cost += desired.stake * _ADRIFT * ship.hull_lost / ship.sheet.hull
    return cost


def steer_vector(desired: DesiredPosition, hazards: Hazards | None) -> Move:
    table = desired.bounds.table
    ship = desired.ship
    stake = desired.stake
    weights = desired.weights
    next_x = desired.aim_x
    next_y = desired.aim_y
    facing_weight = weights.vector_facing if desired.closes else 0.0
    opponents = [
        [
            _Bearing(sight, opponent.worth, opponent.forecast.certainty > 0.0)
            for sight in opponent.sights
        ]
        for opponent in desired.engaged
    ]

    mission = desired.mission
    ready = 0.0
    if mission is not None:
        way = length(mission.x - ship.x, mission.y - ship.y) + 1.0
        ready = mission.worth * _DRIVE_READY / (mission.thrust * way * max(stake, 1e-9))

    options = boosts(ship, table.options.first_book_vector)
    best = options[0]
    best_facing = ship.course
    most = -1e18
    for boost in options:
        along = turned(ship.course, boost.along)
        run_x = ship.drift_x * ship.velocity + SIN[along] * boost.distance
        run_y = ship.drift_y * ship.velocity + COS[along] * boost.distance
        x = ship.x + run_x
        y = ship.y + run_y
        dx = next_x - x
        dy = next_y - y
        speed = length(run_x, run_y)
        gap = abs(length(dx - run_x * desired.run_on, dy - run_y * desired.run_on) - desired.hold)
        position = weights.vector_off_range * gap + weights.vector_speed * speed
        position += weights.vector_too_fast * max(0.0, speed - desired.cruise)
        place = -stake * position - _edge_cost(desired, x, y, run_x, run_y)
        if desired.duty is not None:
            place -= desired.duty.cost(x, y, run_x / (speed + 1e-9), run_y / (speed + 1e-9), speed)
        if hazards is not None:
            place -= hazards.cost(x, y)
        for sights in opponents:
            for sight in sights:
                place -= sight.take(x, y)
        aft_fire = table.options.aft_fire and not boost.main_drive
        distance = length(dx, dy) + 1.0
        terrain = -1.0  # worked out only for a burn that would otherwise be the best
        for rotation in range(12 if boost.any_facing else 1):
            facing = turned(ship.course, boost.swing + rotation)
            sin = SIN[facing]
            cos = COS[facing]
            bearing = facing_weight * (dx * sin + dy * cos) / distance
            if (
                mission is not None and not ship.sheet.advanced
            ):  # next turn's burn needs no rotation
                bearing += ready * ((mission.x - x) * sin + (mission.y - y) * cos)
            if desired.battery is not None:
                bearing += desired.battery.bears(dx, dy, sin, cos)
            broadside = _broadside(opponents, facing, aft_fire, weights.other_targets)
            worth = place + stake * bearing + broadside
            if worth > most and terrain < 0.0:
                terrain = (
                    desired.terrain_cost(boost.order(ship, facing)) if desired.lookout else 0.0
                )
            if worth > most and worth - terrain > most:
                best = boost
                best_facing = facing
                most = worth - terrain
    return best.order(ship, best_facing)
