"""Cinematic movement: each legal move is weighed, and the best few by the turn after too.

A move is weighed in stages, and only as far as it might still win. Until the last stage its worth
is an upper bound, so the choice is the same as if every move had been weighed in full.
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

# How far a move has been weighed.
_ROUGHLY: Final = 0
_BUT_FOR_TERRAIN: Final = 1
_FULLY: Final = 2


def _best_broadside(desired: DesiredPosition) -> float:
    """An upper bound on the worth of any move's fire."""
    main = 0.0
    total = 0.0
    for opponent in desired.engaged:
        total += opponent.most
        main = max(main, opponent.most)
    return main + desired.weights.other_targets * (total - main) + _ROUNDING


def _broadside(desired: DesiredPosition, x: float, y: float, way: Heading, blind: i64) -> float:
    """The points that this turn's fire wins from a place. It is a study's innermost loop.

    So it avoids branches, and calls: even those of `min` and `max` are slow when interpreted.
    """
    main = 0.0
    total = 0.0
    if desired.beta_turn:
        way = heading(way.course, desired.beta_turn)
    for opponent in desired.engaged:
        gain = 0.0
        for sight in opponent.sights:
            dx = sight.x - x
            dy = sight.y - y
            arc = arc_index(dx * way.sin + dy * way.cos, dx * way.cos - dy * way.sin)
            chance = sight.chance
            chance = 0.0 if arc == blind else chance
            step: i64 = int(math.sqrt(dx * dx + dy * dy) / STEP)
            sight.row = row = step * 6
            cell = (row if row < sight.our_last else sight.our_last) + arc
            dealt = sight.ours[cell] * chance
            if sight.our_spinal is not None:
                dealt = max(0.0, dealt - sight.our_spinal.wide(way.sin, way.cos, dx, dy) * chance)
            if sight.terrain is not None and dealt != 0.0:
                dealt *= sight.clear(x, y)
            gain += dealt
        gain *= opponent.worth
        total += gain
        main = gain if gain > main else main
    return main + desired.weights.other_targets * (total - main)


def _harm(desired: DesiredPosition, x: float, y: float) -> float:
    """The points lost to enemy fire at the place that `_broadside` last weighed."""
    harm = 0.0
    for opponent in desired.engaged:
        for sight in opponent.sights:
            arc = sight.arc_to(sight.x - x, sight.y - y)
            cell = (sight.row if sight.row < sight.their_last else sight.their_last) + arc
            threat = sight.theirs[cell] * sight.risk_in(arc)
            if sight.their_spinal is not None:
                threat = sight.threat(sight.x - x, sight.y - y, sight.row)
            if sight.terrain is not None and threat > sight.cover:
                threat *= sight.clear(x, y)
            harm += sight.harm(threat)
    return harm


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class _Ranking:
    """A ship's legal moves, to be taken best first."""

    def __init__(self, desired: DesiredPosition, hazards: Hazards | None) -> None:
        moves = legal_moves(desired.ship)
        count = len(moves)
        self.desired: Final = desired
        self.hazards: Final = hazards
        self.moves: Final = moves
        self.positions: Final = vec[float]([0.0] * count)  # in points
        self.worths: Final = vec[float]([0.0] * count)
        self.stages: Final = vec[i64]([_ROUGHLY] * count)

    def _weigh_positions(self) -> i64:
        """Weigh every move roughly, and return the number of the most promising."""
        desired = self.desired
        ship = desired.ship
        weights = desired.weights
        positions = self.positions
        worths = self.worths
        facing_weight = weights.facing if desired.closes else 0.0
        broadside = _best_broadside(desired)
        continuum = ship.sheet.continuum
        turn = 0
        way = heading(ship.course, turn)
        best: i64 = 0
        most = _NONE
        for number, move in enumerate(self.moves):
            if move.turn != turn:
                turn = move.turn
                way = heading(ship.course, turn)
            speed = float(ship.velocity + move.change)
            x = ship.x + way.unit_x * speed
            y = ship.y + way.unit_y * speed
            if continuum and uneven_legs(ship, ship.velocity + move.change):
                x += way.odd_x
                y += way.odd_y
            dx = desired.aim_x - x
            dy = desired.aim_y - y
            facing = (dx * way.sin + dy * way.cos) / (math.sqrt(dx * dx + dy * dy) + 1.0)
            later_x = dx - way.sin * speed * desired.run_on
            later_y = dy - way.cos * speed * desired.run_on
            gap = math.sqrt(later_x * later_x + later_y * later_y) - desired.hold
            position = facing_weight * facing
            position -= (weights.too_far if gap > 0.0 else -weights.too_near) * gap
            position -= weights.too_fast * max(0.0, speed - desired.cruise)
            if desired.battery is not None:
                position += desired.battery.bears(dx, dy, way.sin, way.cos)
            position *= desired.stake
            positions[number] = position
            worth = broadside + position
            if desired.duty is not None:
                worth -= desired.duty.cost(x, y, way.sin, way.cos, speed)
            worths[number] = worth
            if worth > most:
                best = number
                most = worth
        return best

    def _weigh(self, number: i64, least: float) -> float:
        """Weigh a move in all but terrain. Once it is below `least`, return an upper bound."""
        desired = self.desired
        ship = desired.ship
        move = self.moves[number]
        way = heading(ship.course, move.turn)
        velocity = ship.velocity + move.change
        speed = float(velocity)
        x = ship.x + way.unit_x * speed
        y = ship.y + way.unit_y * speed
        aft_fire = desired.bounds.table.options.aft_fire
        if ship.sheet.continuum:
            aft_fire = aft_fire and move.turn == 0  # CON-ARC-1
            if uneven_legs(ship, velocity):
                x += way.odd_x
                y += way.odd_y
        blind: i64 = -1 if aft_fire and move.change == 0 else STERN  # FT-ARC-2
        broadside = _broadside(desired, x, y, way, blind)
        if ship.sheet.node:  # thrust takes power from its stingers (FT-SV-3)
            broadside *= share_for_guns(ship, move_cost(ship, move, False))
        position = self.positions[number]
        duty = 0.0 if desired.duty is None else desired.duty.cost(x, y, way.sin, way.cos, speed)
        worth = broadside + position - duty
        if worth >= least:
            worth = broadside - _harm(desired, x, y) + position - duty
        if worth >= least and self.hazards is not None:
            worth -= self.hazards.cost(x, y)
        if worth < least:
            return worth
        bounds = desired.bounds
        turns = desired.turns_left
        roomy = stops_in_time(bounds, x, y, way.course, velocity, desired.thrust // 2, turns)
        if not roomy:
            worth -= desired.stake * desired.weights.near_edge  # one drive hit from trouble
        if not roomy or not bounds.holds(x, y):
            worth -= 1e6 * edge_risk(bounds, x, y, way.course, velocity, ship, turns)
        self.stages[number] = _FULLY if desired.terrain is None else _BUT_FOR_TERRAIN
        return worth

    def weigh_close(self, margin: float) -> None:
        """Weigh the moves within a margin of the best, outward from the most promising."""
        worths = self.worths
        first = self._weigh_positions()
        least = _NONE
        for place in range(len(worths)):
            number = first - place if place <= first else place
            if worths[number] >= least:
                worths[number] = worth = self._weigh(number, least)
                least = max(least, worth - margin)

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
            if self.stages[best] == _ROUGHLY:
                worths[best] = self._weigh(best, _NONE)
            else:
                worths[best] = most - self.desired.terrain_cost(self.moves[best])
                self.stages[best] = _FULLY


def steer_cinematic(desired: DesiredPosition, hazards: Hazards | None) -> Move:
    ship = desired.ship
    ranking = _Ranking(desired, hazards)
    share = desired.weights.next_turn
    if share <= 0.0 or desired.turns_left <= 0 or not desired.engaged:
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
