"""The enemies that a ship's pilot weighs, and the fire that it would trade with each."""

import math
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

from firecon.captains.thrust.gunnery.firepower import (
    FIRST_BOX,
    STEP,
    STERN,
    THROUGH_DUST,
    Firepower,
    Spinal,
    firepower,
)
from firecon.captains.thrust.piloting.forecast import Forecast
from firecon.captains.thrust.piloting.sights import Sight
from firecon.captains.thrust.weights import Weights
from firecon.thrust.model.ship import Ship
from firecon.thrust.model.table import Table
from firecon.thrust.model.terrain import Terrain
from firecon.thrust.space.arcs import length

_USUAL_FIRE: Final = 0.3  # of a ship's peak


def _may_hide(terrain: Terrain, ship: Ship, sight: Sight) -> bool:
    """Whether terrain could lie between a sight and the end of some move of this ship's."""
    by_way_of = length(terrain.x - ship.x, terrain.y - ship.y)
    by_way_of += length(terrain.x - sight.x, terrain.y - sight.y)
    leeway = 2 * (ship.velocity + ship.thrust() + terrain.radius)
    return by_way_of <= length(sight.x - ship.x, sight.y - ship.y) + leeway


def _between(table: Table, ship: Ship, sights: vec[Sight]) -> list[Terrain] | None:
    found = [
        terrain
        for terrain in table.terrain
        if (terrain.solid or terrain.dust)
        and any(_may_hide(terrain, ship, sight) for sight in sights)
    ]
    return found or None


def _step(distance: float) -> i64:
    return int(max(0.0, distance - 1e-6) / STEP)


def _most_from(ceiling: vec[float], step: i64) -> float:
    return ceiling[step] if step < len(ceiling) else 0.0


@final
@mypyc_attr(acyclic=True)
class Opponent:
    """One enemy, as it bears on the choice of one of our ships, which has `power` and `cover`."""

    def __init__(
        self,
        table: Table,
        ship: Ship,
        power: Firepower,
        cover: i64,
        forecast: Forecast,
        sights: vec[Sight],
        weights: Weights,
        risk: float,
    ) -> None:
        enemy = forecast.ship
        guns = forecast.power
        if forecast.certainty > 0.0:
            power = firepower(ship, True)
            guns = firepower(enemy, True)
        ours = power.against(forecast.cover, enemy, weights.surplus)
        theirs = guns.tables[cover]
        ceiling = power.ceiling[forecast.cover]
        risk = risk if enemy.in_control() else 0.0
        worth = forecast.worth + weights.by_guns * (forecast.worth_by_guns - forecast.worth)
        if weights.hurt_worth:
            worth *= 1.0 - weights.hurt_worth * enemy.hull_lost / enemy.sheet.hull
        if weights.first_box and enemy.hull_lost == 0:
            needed = enemy.armour_left() + 1.0 + power.peak * _USUAL_FIRE
            worth += weights.first_box * enemy.sheet.points * FIRST_BOX / needed
        nearest = 1e300
        for sight in sights:
            dx = sight.x - ship.x
            dy = sight.y - ship.y
            nearest = min(nearest, dx * dx + dy * dy)
        nearest = math.sqrt(nearest) - float(ship.velocity + ship.thrust())
        step = _step(nearest)
        best = forecast.best
        speed = float(best.velocity)
        terrain = _between(table, ship, sights) if table.terrain else None
        self.forecast: Final = forecast
        self.worth: Final = worth
        self.sights: Final = sights
        self.ours: Final = ours
        self.theirs: Final = theirs
        self.our_last: Final[i64] = len(ours) - 6  # rows, which stand for every longer range
        self.their_last: Final[i64] = len(theirs) - 6
        self.ceiling: Final = ceiling
        self.risk: Final = risk  # points for each point of damage taken
        self.risk_astern: Final = risk if table.options.aft_fire or enemy.base else 0.0  # FT-ARC-2
        self.terrain: Final = terrain  # what may come between the two
        self.our_spinal: Final[Spinal | None] = (
            power.spinals[forecast.cover] if power.spinals else None
        )
        self.their_spinal: Final[Spinal | None] = guns.spinals[cover] if guns.spinals else None
        # Whether the tables alone give the fire.
        self.plain: Final[bool] = terrain is None and not power.spinals and not guns.spinals
        # Whether some move of ours may bring one under the other's guns.
        self.in_reach: Final[bool] = nearest <= float(max(len(ours), len(theirs)) // 6 - 1) * STEP
        # The most points that each could take from the other.
        self.most: Final[float] = max(0.0, _most_from(ceiling, step) * worth)
        self.worst: Final[float] = _most_from(guns.ceiling[cover], step) * risk
        # A turn after its best guess.
        self.later_x: Final[float] = best.x + best.drift_x * speed
        self.later_y: Final[float] = best.y + best.drift_y * speed
        self.first: Final[Sight] = sights[0]

    def our_damage(self, row: i64, arc: i64) -> float:
        cell = (row if row < self.our_last else self.our_last) + arc
        return self.ours[cell]

    def their_fire(self, row: i64, arc: i64) -> float:
        """In points, from the table alone."""
        risk = self.risk
        astern = self.risk_astern
        cell = (row if row < self.their_last else self.their_last) + arc
        return self.theirs[cell] * (astern if arc == STERN else risk)

    def threat(self, sight: Sight, dx: float, dy: float, row: i64) -> float:
        """The points that its fire takes from a ship that sees it at this offset, in the open."""
        fire = self.their_fire(row, sight.arc_to(dx, dy))
        if self.their_spinal is None:
            return fire
        return max(0.0, fire - self.their_spinal.wide(sight.sin, sight.cos, -dx, -dy) * self.risk)

    def clear(self, sight: Sight, x: float, y: float) -> float:
        """The share of fire that the terrain lets through, to or from our ship here."""
        share = 1.0
        if self.terrain is not None:
            run_x = sight.x - x
            run_y = sight.y - y
            run = run_x * run_x + run_y * run_y
            for terrain in self.terrain:
                aside = (terrain.x - x) * run_y - (terrain.y - y) * run_x
                if aside * aside > terrain.radius * terrain.radius * run * 1.001 + 0.001:
                    continue  # it is well to one side of the line
                if terrain.blocks(x, y, sight.x, sight.y):
                    return 0.0
                if terrain.dust and terrain.crosses(x, y, sight.x, sight.y):
                    share = THROUGH_DUST
        return share

    def offer(self, sight: Sight, x: float, y: float) -> float:
        """The points that it could take from our ship, if that ended here."""
        dx = sight.x - x
        dy = sight.y - y
        step: i64 = int(math.sqrt(dx * dx + dy * dy) / STEP)
        threat = self.threat(sight, dx, dy, step * 6)
        return threat if self.terrain is None else threat * self.clear(sight, x, y)

    def most_later(self, x: float, y: float, reach: float) -> float:
        """The points that our ship could take from it next turn, within `reach` of a point."""
        dx = self.later_x - x
        dy = self.later_y - y
        return _most_from(self.ceiling, _step(math.sqrt(dx * dx + dy * dy) - reach)) * self.worth
