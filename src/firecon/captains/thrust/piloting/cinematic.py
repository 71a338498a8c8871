"""Cinematic movement: each legal move is weighed, and the best few by the turn after too.

A move is weighed in stages, and only as far as it might still win. Until the last stage its worth
is an upper bound, so the choice is the same as if every move had been weighed in full. A `quick`
search is the exception: it looks no turn ahead, and judges a move's fire by that of the next speed.
"""

import math
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

from firecon.captains.thrust.gunnery.firepower import STEP, STERN, arc_index
from firecon.captains.thrust.piloting.desired_position import DesiredPosition
from firecon.captains.thrust.piloting.hazards import Hazards
from firecon.captains.thrust.piloting.headings import Heading, heading
from firecon.captains.thrust.piloting.next_turn import next_ceiling, next_exchange
from firecon.captains.thrust.piloting.power import share_for_guns
from firecon.captains.thrust.piloting.table_edge import edge_risk, stops_in_time
from firecon.thrust.phases.power import move_cost
from firecon.thrust.space.cinematic import Move, legal_moves, uneven_legs

_SHORTLIST: Final = 5
_ROUNDING: Final = 0.001  # points
_NONE: Final = -1e18
_CLOSE: Final = 0.5  # of the most that the next turn could add; this changes only the speed
# In a quick search, the most that a mu of speed should change a move's fire. It is a share of the
# most that could be dealt and taken.
_SLOPE: Final = 0.04
_KNOWN_SLOPE: Final = 0.15  # if an enemy's place is known, range bands have hard edges

# How far a move has been weighed.
_ROUGHLY: Final = 0
_FOR_FIRE: Final = 1
_BUT_FOR_TERRAIN: Final = 2
_FULLY: Final = 3


def _exchange(
    desired: DesiredPosition, x: float, y: float, way: Heading, blind: i64
) -> tuple[float, float]:
    """The points that this turn's fire wins and loses at a place: a study's innermost loop.

    So it avoids branches, and calls: even those of `min` and `max` are slow when interpreted.
    """
    main = 0.0
    total = 0.0
    harm = 0.0
    if desired.beta_turn:
        way = heading(way.course, desired.beta_turn)
    sin = way.sin
    cos = way.cos
    for opponent in desired.engaged:
        ours, our_last = opponent.ours, opponent.our_last
        theirs, their_last = opponent.theirs, opponent.their_last
        risk, risk_astern = opponent.risk, opponent.risk_astern
        gain = 0.0
        for sight in opponent.sights:
            dx = sight.x - x
            dy = sight.y - y
            step: i64 = int(math.sqrt(dx * dx + dy * dy) / STEP)
            row = step * 6
            arc = arc_index(dx * sin + dy * cos, dx * cos - dy * sin)
            dealt = ours[(row if row < our_last else our_last) + arc]
            back = sight.arc_to(dx, dy)
            threat = theirs[(row if row < their_last else their_last) + back]
            threat *= risk_astern if back == STERN else risk
            if not opponent.plain and dealt + threat > 0.0:
                if opponent.our_spinal is not None:
                    dealt = max(0.0, dealt - opponent.our_spinal.wide(sin, cos, dx, dy))
                clear = opponent.clear(sight, x, y)
                dealt *= clear
                threat = opponent.threat(sight, dx, dy, row) * clear
            chance = sight.chance
            gain += dealt * (0.0 if arc == blind else chance)
            harm += sight.harm(threat)
        gain *= opponent.worth
        total += gain
        main = gain if gain > main else main
    return main + desired.weights.other_targets * (total - main), harm


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class _Ranking:
    """A ship's legal moves, to be taken best first."""

    def __init__(self, desired: DesiredPosition, hazards: Hazards | None) -> None:
        moves = legal_moves(desired.ship)
        count = len(moves)
        main = 0.0
        total = 0.0
        worst = 0.0
        slope = _SLOPE
        for opponent in desired.engaged:
            total += opponent.most
            main = max(main, opponent.most)
            worst = max(worst, opponent.worst)
            slope = _KNOWN_SLOPE if opponent.forecast.certainty > 0.0 else slope
        broadside = main + desired.weights.other_targets * (total - main) + _ROUNDING
        self.desired: Final = desired
        self.hazards: Final = hazards
        self.moves: Final = moves
        self.broadside: Final = broadside  # the most that any move's fire could win
        self.slope: Final[float] = (broadside + worst) * slope if desired.quick else -_NONE
        self.positions: Final = vec[float]([0.0] * count)  # in points
        self.fires: Final = vec[float]([0.0] * count)
        self.worths: Final = vec[float]([0.0] * count)
        self.stages: Final = vec[i64]([_ROUGHLY] * count)

    def _weigh_each_turn(self, margin: float) -> float:
        """Weigh every move's position, and each turn at the speed that is best for that.

        Return the worth below which a move is not within `margin` of the best.
        """
        desired = self.desired
        ship = desired.ship
        weights = desired.weights
        positions = self.positions
        facing_weight = weights.quick_facing if desired.quick else weights.facing
        facing_weight = facing_weight if desired.closes else 0.0
        continuum = ship.sheet.continuum
        velocity: i64 = ship.velocity
        turn: i64 = self.moves[0].turn
        way = heading(ship.course, turn)
        best: i64 = 0
        most = least = _NONE
        for number, move in enumerate(self.moves):
            if move.turn != turn:
                least = max(least, self._weigh(best, least) - margin)
                most = _NONE
                turn = move.turn
                way = heading(ship.course, turn)
            change: i64 = move.change
            speed = float(velocity + change)
            x = ship.x + way.unit_x * speed
            y = ship.y + way.unit_y * speed
            if continuum and uneven_legs(ship, velocity + change):
                x += way.odd_x
                y += way.odd_y
            dx = desired.aim_x - x
            dy = desired.aim_y - y
            facing = (dx * way.sin + dy * way.cos) / (math.sqrt(dx * dx + dy * dy) + 1.0)
            later_x = dx - way.sin * speed * desired.run_on
            later_y = dy - way.cos * speed * desired.run_on
            gap = math.sqrt(later_x * later_x + later_y * later_y) - desired.hold
            position = facing_weight * facing
            position -= max(weights.too_far * gap, -weights.too_near * gap)
            position -= weights.too_fast * max(0.0, speed - desired.cruise)
            if desired.battery is not None:
                position += desired.battery.bears(dx, dy, way.sin, way.cos)
            position *= desired.stake
            if desired.duty is not None:
                position -= desired.duty.cost(x, y, way.sin, way.cos, speed)
            positions[number] = position
            if position > most:
                best = number
                most = position
        return max(least, self._weigh(best, least) - margin)

    def weigh_close(self, margin: float) -> None:
        """Weigh the moves within a margin of the best, outward from one speed for each turn."""
        least = self._weigh_each_turn(margin)
        moves = self.moves
        stages = self.stages
        count: i64 = len(moves)
        first: i64 = 0
        while first < count:
            if stages[first] == _ROUGHLY:
                first += 1
                continue
            turn = moves[first].turn
            step: i64 = -1
            while step <= 1:
                fire = self.fires[first]
                number = first + step
                while 0 <= number < count and moves[number].turn == turn:
                    fire += self.slope
                    self.worths[number] = hope = self.positions[number] + min(fire, self.broadside)
                    if hope >= least:
                        least = max(least, self._weigh(number, least) - margin)
                        fire = self.fires[number]
                    number += step
                step += 2
            first = number

    def _weigh(self, number: i64, least: float) -> float:
        """Weigh a move in all but terrain, or only as far as it takes to fall below `least`."""
        desired = self.desired
        ship = desired.ship
        move = self.moves[number]
        way = heading(ship.course, move.turn)
        velocity: i64 = ship.velocity + move.change
        speed = float(velocity)
        x = ship.x + way.unit_x * speed
        y = ship.y + way.unit_y * speed
        bounds = desired.bounds
        aft_fire = bounds.table.options.aft_fire
        if ship.sheet.continuum:
            aft_fire = aft_fire and move.turn == 0  # CON-ARC-1
            if uneven_legs(ship, velocity):
                x += way.odd_x
                y += way.odd_y
        if self.stages[number] == _ROUGHLY:
            blind: i64 = -1 if aft_fire and move.change == 0 else STERN  # FT-ARC-2
            broadside, harm = _exchange(desired, x, y, way, blind)
            if ship.sheet.node:  # thrust takes power from its stingers (FT-SV-3)
                broadside *= share_for_guns(ship, move_cost(ship, move, False))
            self.fires[number] = broadside - harm
            self.stages[number] = _FOR_FIRE
        worth = self.positions[number] + self.fires[number]
        if worth >= least:
            if self.hazards is not None:
                worth -= self.hazards.cost(x, y)
            turns = desired.turns_left
            roomy = stops_in_time(bounds, x, y, way.course, velocity, desired.thrust // 2, turns)
            if not roomy:
                worth -= desired.stake * desired.weights.near_edge  # one drive hit from trouble
            if not roomy or not bounds.holds(x, y):
                worth -= 1e6 * edge_risk(bounds, x, y, way.course, velocity, ship, turns)
            self.stages[number] = _FULLY if desired.terrain is None else _BUT_FOR_TERRAIN
        self.worths[number] = worth
        return worth

    def take_best(self, least: float) -> tuple[i64, float]:
        """The number and worth of the first best move left, or -1 if none beats `least`."""
        worths = self.worths
        while True:
            best: i64 = -1
            most = least
            for number in range(len(worths)):
                if worths[number] > most:
                    best = number
                    most = worths[number]
            if best < 0:
                return best, most
            if self.stages[best] == _FULLY:
                worths[best] = _NONE
                return best, most
            if self.stages[best] < _BUT_FOR_TERRAIN:
                self._weigh(best, _NONE)
            else:
                worths[best] = most - self.desired.terrain_cost(self.moves[best])
                self.stages[best] = _FULLY


def steer_cinematic(desired: DesiredPosition, hazards: Hazards | None) -> Move:
    ship = desired.ship
    ranking = _Ranking(desired, hazards)
    share = desired.weights.next_turn
    if desired.quick or share <= 0.0 or desired.turns_left <= 0 or len(desired.engaged) == 0:
        ranking.weigh_close(0.0)
        return ranking.moves[ranking.take_best(_NONE)[0]]
    two_moves = float(2 * ship.velocity + 3 * desired.thrust)
    most_added = share * next_ceiling(desired, ship.x, ship.y, two_moves) + _ROUNDING
    ranking.weigh_close(most_added * _CLOSE)
    best: i64 = 0
    most = _NONE
    for _ in range(_SHORTLIST):
        number, worth = ranking.take_best(most - most_added)
        if number < 0:
            break
        floor = (most - worth) / share - _ROUNDING
        worth += share * next_exchange(desired, ranking.moves[number], floor)
        if worth > most:
            best = number
            most = worth
    return ranking.moves[best]
