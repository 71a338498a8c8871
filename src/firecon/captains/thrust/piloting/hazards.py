"""Where it is dangerous to end a move: under markers, beside a friend, or before a missile."""

from typing import Final, final

from mypy_extensions import mypyc_attr

from firecon.captains.thrust.gunnery.firepower import box_worth, warhead_damage
from firecon.captains.thrust.piloting.desired_position import DesiredPosition
from firecon.captains.thrust.piloting.forecast import Forecast, Guess, forecast_of
from firecon.core.dice import Dice
from firecon.core.lists import appended
from firecon.thrust.design.weapons import BURSTS, GUIDED
from firecon.thrust.model.ship import Ship
from firecon.thrust.model.table import Marker
from firecon.thrust.phases.launch import can_launch, reach_of
from firecon.thrust.phases.steer import MOST_TURN, in_flight, missile_end
from firecon.thrust.space.arcs import COS, SIN, length
from firecon.thrust.space.departures import JUMP_CLEARANCE
from firecon.thrust.view import ThrustView

_BLAST_MARGIN: Final = 0.5  # mu beyond a blast
_FADE: Final = 2.0  # mu over which a danger ends, since its centre is a guess
_RIM: Final = 0.7  # the danger at the edge of a marker's reach, as a share of that at its centre
_MISSILE_HITS: Final = 0.4
_RINGS: Final = 0.5  # the share of a blast that counts, where it weakens with each mu
_FEINT: Final = 1.5  # mu by which the dice shift the places that we shun
_BESIDE_A_JUMP: Final = 0.1  # of a ship's stake
_NO_SHIPS: Final[list[Ship]] = []


def _exposure(distance: float, radius: float) -> float:
    if distance < radius:
        return 1.0 - (1.0 - _RIM) * distance / radius
    return _RIM * max(0.0, 1.0 - (distance - radius) / _FADE)


@final
@mypyc_attr(acyclic=True)
class _Zone:
    def __init__(self, x: float, y: float, radius: float, cost: float, soft: bool) -> None:
        self.x: Final = x
        self.y: Final = y
        self.radius: Final = radius
        self.cost = cost
        self.soft: Final = soft
        reach = radius + (_FADE if soft else 0.0)
        self.beyond: Final[float] = reach * reach + 1.0  # the square of a distance that is safe


@final
@mypyc_attr(acyclic=True)
class _Lane:
    """All that a heavy missile can reach on its next flight."""

    def __init__(self, marker: Marker, ship: Ship, worth: float) -> None:
        warhead = marker.warhead
        self.marker: Final = marker
        self.ends: Final = [
            missile_end(marker, t, warhead.reach) for t in (-MOST_TURN, 0, MOST_TURN)
        ]
        self.radius: Final[float] = warhead.homing_on(ship.vector)
        damage = warhead_damage(warhead, ship.screen())
        self.cost: Final[float] = damage * worth * _MISSILE_HITS

    def distance(self, x: float, y: float) -> float:
        dx = x - self.marker.x
        dy = y - self.marker.y
        least = length(dx, dy)
        for end_x, end_y in self.ends:
            run_x = end_x - self.marker.x
            run_y = end_y - self.marker.y
            along = dx * run_x + dy * run_y
            if along > 0.0:
                share = min(1.0, along / (run_x * run_x + run_y * run_y))
                least = min(least, length(dx - run_x * share, dy - run_y * share))
        return least


@final
@mypyc_attr(acyclic=True)
class Hazards:
    """The dangers to one ship, in points."""

    def __init__(self) -> None:
        self.zones: Final[list[_Zone]] = []
        self.lanes: Final[list[_Lane]] = []

    def add(self, x: float, y: float, radius: float, cost: float, soft: bool = False) -> None:
        for zone in self.zones:
            if zone.x == x and zone.y == y and zone.radius == radius and zone.soft == soft:
                zone.cost += cost
                return
        self.zones.append(_Zone(x, y, radius, cost, soft))

    def cost(self, x: float, y: float) -> float:
        cost = 0.0
        for zone in self.zones:
            dx = zone.x - x
            dy = zone.y - y
            if dx * dx + dy * dy > zone.beyond:
                continue
            distance = length(dx, dy)
            if zone.soft:
                cost += zone.cost * _exposure(distance, zone.radius)
            elif distance < zone.radius:
                cost += zone.cost
        for lane in self.lanes:
            cost += lane.cost * _exposure(lane.distance(x, y), lane.radius)
        return cost


def _launchers(ships: list[Ship], turn: int) -> list[Ship]:
    found = _NO_SHIPS
    for ship in ships:
        if can_launch(ship, turn):
            found = appended(found, ship)
    return found


def _widest_blast(launchers: list[Ship], turn: int) -> float:
    widest = 0.0
    for ship in launchers:
        for rack in ship.fit.racks:
            warhead = rack.warhead
            if warhead is not None and reach_of(ship, rack, turn, ship.salvoes) >= 0.0:
                widest = max(widest, warhead.blast_radius(warhead.strength))
    return widest


@final
@mypyc_attr(acyclic=True)
class OrdnanceWatch:
    """Watches the ordnance of both fleets for one turn's plot."""

    def __init__(
        self, view: ThrustView, friends: list[Ship], outlook: list[Forecast], dice: Dice | None
    ) -> None:
        enemies = [forecast.ship for forecast in outlook]
        launchers = _launchers(enemies, view.turn)
        ours = _launchers(friends, view.turn)
        self.view: Final = view
        self.dice: Final = dice
        self.friends: Final = friends
        self.enemies: Final = enemies
        self.launchers: Final = launchers
        self.our_blast: Final[float] = _widest_blast(ours, view.turn)
        self.their_blast: Final[float] = _widest_blast(launchers, view.turn + 1)
        self.missiles: Final[list[Marker]] = in_flight(view.markers, 1 - view.side)
        self.jumps: Final = [forecast.straight for forecast in outlook if forecast.ship.jumping]
        self.plotted: Final[list[Guess]] = []  # where our ships will be

    def hazards(self, desired: DesiredPosition) -> Hazards | None:
        if not (self.launchers or self.missiles or self.jumps or self.our_blast > 0.0):
            return None
        hazards = Hazards()
        stake = desired.stake
        weights = desired.weights
        if self.our_blast > 0.0:
            for opponent in desired.opponents:
                mark = opponent.forecast.best
                hazards.add(
                    mark.x, mark.y, self.our_blast + _BLAST_MARGIN, stake * weights.in_a_blast
                )
        if self.their_blast > 0.0:
            cost = stake * weights.beside_a_friend
            cost += self._shared_blast(desired.ship) * weights.aimed_beside
            for other in self.plotted:
                hazards.add(other.x, other.y, self.their_blast + _BLAST_MARGIN, cost)
        for jump in self.jumps:
            hazards.add(jump.x, jump.y, JUMP_CLEARANCE, stake * _BESIDE_A_JUMP)
        for marker in self.missiles:
            if marker.turns_left > 0:
                hazards.lanes.append(_Lane(marker, desired.ship, desired.worth))
        if self.launchers:
            self._add_markers(hazards, desired)
        return hazards

    def _shared_blast(self, ship: Ship) -> float:
        """What a ship stands to lose by the worst burst aimed at a neighbour, now or soon."""
        worst = 0.0
        for enemy in self.launchers:
            gap = enemy.range_to(ship) - (ship.velocity + enemy.velocity) * 2 - self.their_blast
            for rack in enemy.fit.racks:
                warhead = rack.warhead
                if warhead is not None and warhead.flight == BURSTS and gap <= warhead.reach:
                    worst = max(worst, warhead_damage(warhead, ship.screen()))
        return worst * box_worth(self.view.table, ship)

    def _add_markers(self, hazards: Hazards, desired: DesiredPosition) -> None:
        """Add the places where the enemy's forecast of this ship would put its markers."""
        ship = desired.ship
        weights = desired.weights
        obvious: list[Guess] = []
        shift = 0
        feint = 0.0
        for enemy in self.launchers:
            for rack in enemy.fit.racks:
                warhead = rack.warhead
                reach = reach_of(enemy, rack, self.view.turn, enemy.salvoes)
                if warhead is None or warhead.flight == GUIDED or reach < 0.0:
                    continue
                blast = warhead.blast_radius(warhead.strength)
                blast *= 1.0 if warhead.radius else _RINGS
                radius = warhead.homing_on(ship.vector) + blast
                span = reach + radius
                if enemy.range_to(ship) > span + ship.velocity + ship.thrust():
                    continue
                if not obvious:
                    seen = forecast_of(self.view, ship, self.enemies, desired.mission)
                    obvious = [seen.best, seen.straight]
                    if self.dice is not None:
                        shift = self.dice.roll(12)
                        feint = _FEINT
                cost = warhead_damage(warhead, ship.screen()) * box_worth(self.view.table, ship)
                cost *= desired.fear / self._targets(enemy, span)
                if warhead.radius:  # aimed at any of them, it may catch them all
                    cost *= weights.wide_blast
                for place in obvious:
                    dx = place.x - enemy.x
                    dy = place.y - enemy.y
                    if length(dx, dy) <= span and enemy.arcs_to(dx, dy) & enemy.fit.arcs_of(rack):
                        short = (
                            max(0.0, 1.0 - reach / (length(dx, dy) + 1e-9)) * weights.falls_short
                        )
                        x = place.x - dx * short + SIN[shift] * feint
                        y = place.y - dy * short + COS[shift] * feint
                        hazards.add(x, y, radius, cost * weights.aimed_ahead, True)
                if enemy.range_to(ship) <= span:
                    hazards.add(ship.x, ship.y, radius, cost * weights.aimed_here, True)

    def _targets(self, enemy: Ship, span: float) -> int:
        """How many of our ships share the risk from a launcher."""
        return max(1, sum(enemy.range_to(ship) <= span + ship.velocity for ship in self.friends))
