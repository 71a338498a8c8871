"""Vector movement: each burn is weighed together with the best facing that it leaves open."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

from firecon.captains.thrust.gunnery.firepower import STEP
from firecon.captains.thrust.piloting.broadsides import NEXT_ARC, Broadside, broadside
from firecon.captains.thrust.piloting.burns import Boost, boosts
from firecon.captains.thrust.piloting.desired_position import DesiredPosition
from firecon.captains.thrust.piloting.hazards import Hazards
from firecon.captains.thrust.piloting.opponents import Opponent
from firecon.captains.thrust.piloting.power import share_for_guns
from firecon.captains.thrust.piloting.sights import Sight
from firecon.captains.thrust.piloting.table_edge import overshoot
from firecon.captains.thrust.ranking import highest
from firecon.thrust.design.power import thrust_cost
from firecon.thrust.space.arcs import COS, ROOT_3, SIN, length, turned
from firecon.thrust.space.cinematic import Move

# Shares of the stake, found by self-play.
_NEAR_EDGE: Final = 0.15
_ADRIFT: Final = 0.2
_DRIVE_READY: Final = 0.02  # of a mission's worth, to a ship with thrust 1 that faces its way

_WORST: Final = -1e18
_ROUNDING: Final = 1e-6  # added to a bound for rounding errors, in points and as a share
_SIN: Final = vec[float](SIN)
_COS: Final = vec[float](COS)


def _sector(dx: float, dy: float) -> i64:
    """The clock point, 0 to 11, that a direction lies just clockwise of."""
    east = abs(dx)
    north = abs(dy)
    step: i64 = 0 if north > ROOT_3 * east else 1 if ROOT_3 * north > east else 2
    if dx >= 0.0:
        return step if dy >= 0.0 else 5 - step
    return 11 - step if dy >= 0.0 else 6 + step


@final
@mypyc_attr(acyclic=True)
class _Bearing:
    """One sight of an opponent, from the end of a burn."""

    def __init__(self, opponent: Opponent, sight: Sight, guns: Broadside, last: bool) -> None:
        self.opponent: Final = opponent
        self.sight: Final = sight
        self.weight: Final[float] = sight.chance * opponent.worth
        self.guns: Final = guns
        self.last: Final = last  # whether it is its opponent's last
        self.step: i64 = 0
        self.sector: i64 = 0  # set only for a burn whose facings are weighed
        self.clear = 1.0
        self.dx = 0.0
        self.dy = 0.0

    def take(self, x: float, y: float) -> float:
        """Look from here, and give the points that its fire would cost us."""
        sight = self.sight
        dx = sight.x - x
        dy = sight.y - y
        self.dx = dx
        self.dy = dy
        self.step = int(length(dx, dy) / STEP)
        self.clear = self.opponent.clear(sight, x, y)
        return sight.harm(self.opponent.threat(sight, dx, dy, self.step * 6) * self.clear)

    def gain(self, facing: i64) -> float:
        """The points that our fire wins at a facing. With 0, the most that any facing could win."""
        if self.step >= self.guns.steps:
            return 0.0
        if facing == 0:
            return max(0.0, self.guns.most[self.step] * self.weight * self.clear)
        bearing = self.sector - facing + (12 if self.sector < facing else 0)
        dealt = self.guns.dealt[self.step * 12 + bearing]
        spinal = self.opponent.our_spinal
        if spinal is not None:
            wide = spinal.wide(_SIN[facing], _COS[facing], self.dx, self.dy)
            dealt = max(0.0, dealt - wide * (1.0 - NEXT_ARC))
        return dealt * self.weight * self.clear


def _bearings(desired: DesiredPosition, aft_fire: bool) -> list[_Bearing]:
    found: list[_Bearing] = []
    for opponent in desired.engaged:
        screen = opponent.forecast.cover
        certain = opponent.forecast.certainty > 0.0
        guns = broadside(desired.ship, screen, certain, certain, aft_fire)
        for place, sight in enumerate(opponent.sights):
            found.append(_Bearing(opponent, sight, guns, place == len(opponent.sights) - 1))
    return found


def _edge_cost(desired: DesiredPosition, x: float, y: float, dx: float, dy: float) -> float:
    """The cost of the table's edge to a ship that ends here with this drift."""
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


@final
@mypyc_attr(acyclic=True)
class _Pilot:
    """Weighs one burn after another: first `burn`, then `place`, and then the facings."""

    def __init__(self, desired: DesiredPosition, hazards: Hazards | None) -> None:
        ship = desired.ship
        mission = desired.mission
        ready = 0.0
        if mission is not None and not ship.sheet.advanced:
            way = length(mission.x - ship.x, mission.y - ship.y) + 1.0
            ready = mission.worth * _DRIVE_READY / (mission.thrust * way * max(desired.stake, 1e-9))
        launchers = 0.0
        if desired.battery is not None:
            for course in range(0, 12, 2):  # a target close by, in each arc
                launchers = max(
                    launchers, desired.battery.bears(SIN[course], COS[course], 0.0, 1.0)
                )
        under_way = _bearings(desired, False)
        self.desired: Final = desired
        self.hazards: Final = hazards
        self.course: Final[i64] = ship.course
        self.drift_x: Final[float] = ship.drift_x * ship.velocity
        self.drift_y: Final[float] = ship.drift_y * ship.velocity
        self.facing_weight: Final[float] = desired.weights.vector_facing if desired.closes else 0.0
        self.ready: Final = ready  # so that next turn's burn needs no rotation
        self.launchers: Final = launchers  # the most that they can be worth
        self.under_way: Final = under_way
        self.coasting: Final = (
            _bearings(desired, True) if desired.bounds.table.options.aft_fire else under_way
        )
        self.bearings = under_way
        self.for_guns = 1.0  # of its power, if it buys its thrust (FT-SV-3)
        self.run_x = 0.0
        self.run_y = 0.0
        self.x = 0.0
        self.y = 0.0

    def burn(self, boost: Boost) -> None:
        along = self.course + boost.along
        along -= 12 if along > 12 else 0
        self.run_x = self.drift_x + _SIN[along] * boost.length
        self.run_y = self.drift_y + _COS[along] * boost.length
        self.x = self.desired.ship.x + self.run_x
        self.y = self.desired.ship.y + self.run_y
        self.bearings = self.under_way if boost.main_drive else self.coasting
        ship = self.desired.ship
        if ship.sheet.node:
            cost = thrust_cost(ship.sheet.design.mass, boost.distance, ship.fit.drive_hits)
            self.for_guns = share_for_guns(ship, cost)

    def place(self, edge_cost: float) -> float:
        """The worth of ending here, however the ship faces."""
        desired = self.desired
        weights = desired.weights
        x, y, run_x, run_y = self.x, self.y, self.run_x, self.run_y
        speed = length(run_x, run_y)
        dx = desired.aim_x - x - run_x * desired.run_on
        dy = desired.aim_y - y - run_y * desired.run_on
        gap = abs(length(dx, dy) - desired.hold)
        position = weights.vector_off_range * gap + weights.vector_speed * speed
        position += weights.vector_too_fast * max(0.0, speed - desired.cruise)
        place = -desired.stake * position - edge_cost
        if desired.duty is not None:
            place -= desired.duty.cost(x, y, run_x / (speed + 1e-9), run_y / (speed + 1e-9), speed)
        if self.hazards is not None:
            place -= self.hazards.cost(x, y)
        for bearing in self.bearings:
            place -= bearing.take(x, y)
        return place

    def fire(self, facing: i64) -> float:
        main = 0.0
        total = 0.0
        gain = 0.0
        for bearing in self.bearings:
            gain += bearing.gain(facing)
            if bearing.last:
                total += gain
                main = max(main, gain)
                gain = 0.0
        return (main + self.desired.weights.other_targets * (total - main)) * self.for_guns

    def pointing(self, facing: i64) -> float:
        """What a facing is worth next turn."""
        desired = self.desired
        dx = desired.aim_x - self.x
        dy = desired.aim_y - self.y
        sin = _SIN[facing]
        cos = _COS[facing]
        share = self.facing_weight * (dx * sin + dy * cos) / (length(dx, dy) + 1.0)
        mission = desired.mission
        if mission is not None:
            share += self.ready * ((mission.x - self.x) * sin + (mission.y - self.y) * cos)
        if desired.battery is not None:
            share += desired.battery.bears(dx, dy, sin, cos)
        return desired.stake * share

    def most_for_facing(self) -> float:
        """An upper bound on `pointing` and `fire` together, over all facings."""
        desired = self.desired
        share = abs(self.facing_weight) + self.launchers
        mission = desired.mission
        if mission is not None:
            share += abs(self.ready) * length(mission.x - self.x, mission.y - self.y)
        return desired.stake * share + self.fire(0)


def steer_vector(desired: DesiredPosition, hazards: Hazards | None) -> Move:
    """The most hopeful burns are weighed, until no other could win. The first wins a tie."""
    ship = desired.ship
    pilot = _Pilot(desired, hazards)
    options = boosts(ship, desired.bounds.table.options.first_book_vector)
    bounds = vec[float]([0.0] * len(options))
    for number, boost in enumerate(options):
        pilot.burn(boost)
        bound = pilot.place(0.0) + pilot.most_for_facing()
        bounds[number] = bound + (abs(bound) + 1.0) * _ROUNDING

    best: i64 = 0
    best_facing: i64 = ship.course
    most = _WORST
    while True:
        index = highest(bounds)
        bound = bounds[index]
        if bound <= most:
            return options[best].order(ship, best_facing)
        bounds[index] = _WORST
        boost = options[index]
        pilot.burn(boost)
        edge_cost = _edge_cost(desired, pilot.x, pilot.y, pilot.run_x, pilot.run_y)
        if bound - edge_cost < most:
            continue
        place = pilot.place(edge_cost)
        for bearing in pilot.bearings:
            bearing.sector = _sector(bearing.sight.x - pilot.x, bearing.sight.y - pilot.y)
        swung: i64 = turned(ship.course, boost.swing)
        terrain = -1.0  # worked out only for a burn that would otherwise be the best
        facing = swung
        for _ in range(i64(12 if boost.any_facing else 1)):
            worth = place + pilot.pointing(facing) + pilot.fire(facing)
            if worth >= most:
                if terrain < 0.0:
                    terrain = (
                        desired.terrain_cost(boost.order(ship, swung)) if desired.terrain else 0.0
                    )
                worth -= terrain
                if worth > most or (worth == most and index < best):
                    best = index
                    best_facing = facing
                    most = worth
            facing = facing % 12 + 1
