"""The enemies that a ship's pilot weighs, and the fire that it would trade with each."""

import math
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

from firecon.captains.thrust.gunnery.covers import cover_of
from firecon.captains.thrust.gunnery.firepower import (
    STEP,
    STERN,
    THROUGH_DUST,
    Firepower,
    Spinal,
    arc_index,
    firepower,
)
from firecon.captains.thrust.piloting.forecast import Forecast, Guess
from firecon.captains.thrust.weights import Weights
from firecon.thrust.model.ship import Ship
from firecon.thrust.model.table import Table
from firecon.thrust.model.terrain import Terrain
from firecon.thrust.space.arcs import length


@final
@mypyc_attr(acyclic=True)
class Exchange:
    """One guess at an opponent's place, and the fire that our ship would trade with it there."""

    def __init__(
        self, guess: Guess, chance: float, ours: vec[float], theirs: vec[float], risk: float
    ) -> None:
        self.x: Final[float] = guess.x
        self.y: Final[float] = guess.y
        self.sin: Final[float] = guess.sin
        self.cos: Final[float] = guess.cos
        self.chance = chance
        self.ours: Final = ours
        self.theirs: Final = theirs
        self.our_last: Final[i64] = len(ours) - 6  # rows, which stand for every longer range
        self.their_last: Final[i64] = len(theirs) - 6
        self.risk: Final = risk  # points for each point of damage taken
        self.risk_astern = risk  # 0 if it may not fire aft (FT-ARC-2)
        self.terrain: list[Terrain] | None = None  # what may come between the two
        self.our_spinal: Spinal | None = None
        self.their_spinal: Spinal | None = None
        self.offer = 0.0  # the points that it could take from our ship, as that is now plotted
        self.cover = 0.0  # the most that it could take from a friend instead
        self.row: i64 = 0  # the range from the place that is being weighed, for `threat`

    def is_at(self, guess: Guess) -> bool:
        here = self.x == guess.x and self.y == guess.y
        return here and self.sin == guess.sin and self.cos == guess.cos

    def clear(self, x: float, y: float) -> float:
        """The share of fire that the terrain lets through, to or from our ship here."""
        share = 1.0
        if self.terrain is not None:
            run_x = self.x - x
            run_y = self.y - y
            run = run_x * run_x + run_y * run_y
            for terrain in self.terrain:
                aside = (terrain.x - x) * run_y - (terrain.y - y) * run_x
                if aside * aside > terrain.radius * terrain.radius * run * 1.001 + 0.001:
                    continue  # it is well to one side of the line
                if terrain.blocks(x, y, self.x, self.y):
                    return 0.0
                if terrain.dust and terrain.crosses(x, y, self.x, self.y):
                    share = THROUGH_DUST
        return share

    def threat(self, dx: float, dy: float, row: i64) -> float:
        """The points that its fire takes from a ship that sees the guess at this offset."""
        arc = self.arc_to(dx, dy)
        cell = min(row, self.their_last) + arc
        damage = self.theirs[cell]
        if self.their_spinal is not None:
            damage = max(0.0, damage - self.their_spinal.wide(self.sin, self.cos, -dx, -dy))
        return damage * self.risk_in(arc)

    def arc_to(self, dx: float, dy: float) -> i64:
        """The opponent's arc that holds a ship from which the guess lies at this offset."""
        return arc_index(-dx * self.sin - dy * self.cos, dy * self.sin - dx * self.cos)

    def risk_in(self, arc: i64) -> float:
        return self.risk_astern if arc == STERN else self.risk

    def harm(self, threat: float) -> float:
        """The harm that a threat adds. An opponent fires at one ship, so only the excess counts."""
        extra = threat - self.cover
        return (extra if extra > 0.0 else 0.0) * self.chance


def _between(table: Table, ship: Ship, x: float, y: float) -> list[Terrain]:
    """The terrain that could lie between a point and the end of some move of this ship's."""
    move = ship.velocity + ship.thrust()
    distance = length(x - ship.x, y - ship.y)
    found: list[Terrain] = []
    for terrain in table.terrain:
        by_way_of = length(terrain.x - ship.x, terrain.y - ship.y)
        by_way_of += length(terrain.x - x, terrain.y - y)
        if (terrain.solid or terrain.dust) and by_way_of <= distance + 2 * (move + terrain.radius):
            found.append(terrain)
    return found


def _with_others(first: Exchange, forecast: Forecast, weights: Weights) -> list[Exchange]:
    """The exchanges for all three guesses. Guesses that are the same share one."""
    chance = 1.0 - weights.likeliest - weights.coasting
    second = first
    if first.is_at(forecast.second):
        first.chance += chance
    else:
        second = Exchange(forecast.second, chance, first.ours, first.theirs, first.risk)
    if first.is_at(forecast.straight):
        first.chance += weights.coasting
    elif second.is_at(forecast.straight):
        second.chance += weights.coasting
    else:
        third = Exchange(forecast.straight, weights.coasting, first.ours, first.theirs, first.risk)
        return [first, third] if second is first else [first, second, third]
    return [first] if second is first else [first, second]


def _most_from(ceiling: vec[float], distance: float) -> float:
    step: i64 = int(max(0.0, distance - 1e-6) / STEP)
    return ceiling[step] if step < len(ceiling) else 0.0


@final
@mypyc_attr(acyclic=True)
class Opponent:
    """One enemy, as it bears on the choice of one of our ships, whose guns are `power`."""

    def __init__(
        self,
        table: Table,
        ship: Ship,
        power: Firepower,
        forecast: Forecast,
        weights: Weights,
        risk: float,
    ) -> None:
        enemy = forecast.ship
        screen = cover_of(ship)
        ours = power.against(forecast.cover, enemy, weights.surplus)
        theirs = forecast.power.tables[screen]
        ceiling = blurred = power.ceiling[forecast.cover]
        risk = risk if enemy.in_control() else 0.0
        worth = forecast.worth + weights.by_guns * (forecast.worth_by_guns - forecast.worth)
        best = forecast.best
        certainty = forecast.certainty
        if certainty > 0.0:
            guns = firepower(enemy, True).tables[screen]
            exact = firepower(ship, True)
            ceiling = exact.ceiling[forecast.cover]
            fire = exact.against(forecast.cover, enemy, weights.surplus)
            first = Exchange(best, certainty, fire, guns, risk)
            sights = [first]
            if certainty < 1.0:
                sights.append(Exchange(forecast.second, 1.0 - certainty, ours, theirs, risk))
        else:
            first = Exchange(best, weights.likeliest, ours, theirs, risk)
            sights = _with_others(first, forecast, weights)
        move = float(ship.velocity + ship.thrust())
        span = float(max(len(ours), len(theirs)) // 6 - 1) * STEP + move
        in_reach = False
        most = 0.0
        for sight in sights:
            if power.spinals:
                sight.our_spinal = power.spinals[forecast.cover]
            if forecast.power.spinals:
                sight.their_spinal = forecast.power.spinals[screen]
            sight.risk_astern = risk if table.options.aft_fire or enemy.base else 0.0
            if table.terrain:
                sight.terrain = _between(table, ship, sight.x, sight.y) or None
            distance = length(sight.x - ship.x, sight.y - ship.y)
            in_reach = in_reach or distance <= span
            damage = _most_from(ceiling if sight is first else blurred, distance - move)
            most += sight.chance * damage
        self.forecast: Final = forecast
        self.worth: Final = worth
        self.sights: Final = sights
        self.in_reach: Final = in_reach  # some move of ours may bring one under the other's guns
        self.most: Final[float] = max(0.0, most * worth)  # that our fire could take from it
        # A turn after its best guess.
        self.later_x: Final[float] = best.x + best.drift_x * best.velocity
        self.later_y: Final[float] = best.y + best.drift_y * best.velocity
        self.first: Final = first
        self.ceiling: Final = ceiling

    def most_later(self, x: float, y: float, reach: float) -> float:
        """The points that our ship could take from it next turn, within `reach` of a point."""
        dx = self.later_x - x
        dy = self.later_y - y
        return _most_from(self.ceiling, math.sqrt(dx * dx + dy * dy) - reach) * self.worth

    def expect(self, x: float, y: float) -> None:
        """Note the fire that our ship would draw if it ended here."""
        for sight in self.sights:
            dx = sight.x - x
            dy = sight.y - y
            step: i64 = int(math.sqrt(dx * dx + dy * dy) / STEP)
            threat = sight.threat(dx, dy, step * 6)
            sight.offer = threat if sight.terrain is None else threat * sight.clear(x, y)

    def note_friends(self, others: list["Opponent"]) -> None:
        """Note the best target that the same enemy has among our other ships."""
        for other in others:
            if other is not self:
                for way, sight in enumerate(self.sights):
                    sight.cover = max(sight.cover, other.sights[way].offer)
