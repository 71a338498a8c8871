"""The risk from terrain, on this move and on the moves that can follow it."""

from typing import Final, final

from mypy_extensions import mypyc_attr

from firecon.captains.thrust.piloting.headings import heading
from firecon.captains.thrust.piloting.minefield import Minefield
from firecon.captains.thrust.piloting.table_edge import Bounds, arrival_risk, braking_run
from firecon.thrust.model.ship import Ship
from firecon.thrust.model.table import Table
from firecon.thrust.model.terrain import Terrain
from firecon.thrust.space.arcs import length
from firecon.thrust.space.cinematic import STRAIGHT_ON, Move, turn_limit
from firecon.thrust.space.hazards import agility, crash_chance, mean_damage, meets
from firecon.thrust.space.moves import Arrival, track
from firecon.thrust.view import ThrustView

_TURNS_AHEAD: Final = 4
_DISCOUNT: Final = 0.06  # off a risk for each turn until it comes, since a way out may turn up
_DRIVE_HIT: Final = 0.05  # the chance that a ship cannot steer next turn
_BURNS: Final = [1, 2, _TURNS_AHEAD]  # the turns of a swerve


def _by_turn(near: list[Terrain], turns: int) -> list[list[Terrain]]:
    if not any(terrain.velocity > 0.0 for terrain in near):
        return [near] * turns
    by_turn: list[list[Terrain]] = []
    for _ in range(turns):
        near = [terrain.drifted() if terrain.velocity > 0.0 else terrain for terrain in near]
        by_turn.append(near)
    return by_turn


@final
@mypyc_attr(acyclic=True)
class TerrainRisk:
    """The terrain that one ship could meet soon. A risk is the share of the ship that it loses."""

    def __init__(
        self,
        ship: Ship,
        near: list[Terrain],
        bounds: Bounds,
        turns_left: int,
        field: Minefield | None,
    ) -> None:
        self.field: Final = field
        self.ship: Final = ship
        self.bounds: Final = bounds
        self.thrust: Final[int] = ship.thrust()
        self.agility: Final[int] = agility(ship)
        self.swing: Final[int] = 0 if ship.sheet.advanced else 1  # to turn a vector drive about
        self.turns_left: Final = turns_left
        self.by_turn: Final = _by_turn(near, min(_TURNS_AHEAD, turns_left) + 1)  # from this one

    def _leg(
        self,
        turn: int,
        x: float,
        y: float,
        bend_x: float,
        bend_y: float,
        end_x: float,
        end_y: float,
        speed: int,
    ) -> float:
        risk = 0.0
        boxes = max(1, self.ship.boxes_left())  # a doomed ship stays until fire ends (CON-SEQ-2)
        run = abs(bend_x - x) + abs(bend_y - y) + abs(end_x - bend_x) + abs(end_y - bend_y)
        for terrain in self.by_turn[turn]:
            reach = run + terrain.radius + terrain.velocity
            near = abs(terrain.x - x) <= reach and abs(terrain.y - y) <= reach
            if near and meets(terrain, x, y, bend_x, bend_y, end_x, end_y):
                risk += crash_chance(terrain, speed, self.agility)
                risk += mean_damage(terrain, self.ship, speed) / boxes
        if self.field is not None:
            damage = self.field.damage(turn, x, y, bend_x, bend_y, end_x, end_y)
            risk += damage / boxes
        return risk * (1.0 - _DISCOUNT * turn) if risk > 0.0 else 0.0

    def _turning(self, end: Arrival, turn: int, once: bool, enough: float) -> float:
        """The later risk to a cinematic ship that turns, and brakes with the rest of its thrust.

        It stops counting at `enough`.
        """
        x, y, course, speed = end.x, end.y, end.course, end.velocity
        risk = 0.0
        for step in range(1, len(self.by_turn)):
            speed = max(0, speed - self.thrust + max(turn, -turn))
            half = speed * 0.5
            way = heading(course, turn)
            course = way.course
            bend_x = x + way.first_sin * half
            bend_y = y + way.first_cos * half
            end_x = bend_x + way.sin * half
            end_y = bend_y + way.cos * half
            risk += self._leg(step, x, y, bend_x, bend_y, end_x, end_y, speed)
            if not self.bounds.holds(end_x, end_y):
                return risk + 1.0
            if risk >= enough:
                break
            x, y = end_x, end_y
            turn = 0 if once else turn
        return risk

    def _braking(self, end: Arrival) -> float:
        """The later risk to a vector ship that brakes to a halt."""
        speed = max(0, end.velocity - self.thrust + self.swing)
        run = speed + braking_run(speed, self.thrust, self.turns_left - 1)
        x = end.x + end.drift_x * run
        y = end.y + end.drift_y * run
        return self._leg(1, end.x, end.y, end.x, end.y, x, y, speed)

    def _swerving(self, end: Arrival, side: int, burns: int) -> float:
        """The later risk to a vector ship that burns across its drift for so many turns."""
        x, y = end.x, end.y
        ahead = float(end.velocity)
        across = 0.0
        risk = 0.0
        for step in range(1, len(self.by_turn)):
            if step <= burns:
                across += side * max(0, self.thrust - (self.swing if step == 1 else 0))
            end_x = x + end.drift_x * ahead + end.drift_y * across
            end_y = y + end.drift_y * ahead - end.drift_x * across
            risk += self._leg(step, x, y, x, y, end_x, end_y, int(length(ahead, across) + 0.5))
            if not self.bounds.holds(end_x, end_y):
                return risk + 1.0
            x, y = end_x, end_y
        return risk

    def _least_later(self, end: Arrival) -> float:
        """The risk of the safest way to go on after this move, at most 1."""
        ship = self.ship
        if ship.vector:
            least = min(1.0, self._braking(end))
            for burns in _BURNS:
                if least > 0.0:
                    least = min(least, self._swerving(end, 1, burns))
                if least > 0.0:
                    least = min(least, self._swerving(end, -1, burns))
            return least
        least = min(1.0, self._turning(end, 0, True, 1.0))
        widest = min(3, turn_limit(self.thrust, ship.sheet.advanced))
        for turn in range(-widest, widest + 1):
            if least > 0.0 and turn != 0:
                least = min(least, self._turning(end, turn, True, least))
            if least > 0.0 and turn != 0:
                least = min(least, self._turning(end, turn, False, least))
        return least

    def risk(self, move: Move) -> float:
        ship = self.ship
        end = Arrival(ship, move)
        bend_x, bend_y = ship.x, ship.y
        if not ship.vector:
            bend_x, bend_y = track(ship, move)[1]
        risk = self._leg(0, ship.x, ship.y, bend_x, bend_y, end.x, end.y, end.velocity)
        if len(self.by_turn) == 1 or not self.bounds.table.holds(end.x, end.y):
            return risk
        on_x = end.x + end.drift_x * end.velocity
        on_y = end.y + end.drift_y * end.velocity
        adrift = self._leg(1, end.x, end.y, end.x, end.y, on_x, on_y, end.velocity)
        return risk + adrift * _DRIVE_HIT + self._least_later(end) * (1.0 - _DRIVE_HIT)


def terrain_risk_for(
    bounds: Bounds, ship: Ship, turns_left: int, field: Minefield | None = None
) -> TerrainRisk | None:
    """A ship's `TerrainRisk`, or None if nothing is near enough to matter."""
    table = bounds.table
    if not table.terrain and field is None:
        return None
    turns = min(_TURNS_AHEAD, turns_left)
    near: list[Terrain] = []
    for terrain in table.terrain:
        reach = (ship.velocity + ship.thrust() + terrain.velocity) * (turns + 1) + terrain.radius
        if length(terrain.x - ship.x, terrain.y - ship.y) <= reach:
            near.append(terrain)
    return TerrainRisk(ship, near, bounds, turns_left, field) if near or field is not None else None


def move_risk(table: Table, ship: Ship, move: Move, turns_left: int) -> float:
    """The risk of one move, for callers that weigh only a few."""
    risks = terrain_risk_for(Bounds(table), ship, turns_left) if table.terrain else None
    return 0.0 if risks is None else risks.risk(move)


def may_coast(view: ThrustView, ship: Ship) -> bool:
    table = view.table
    turns_left = table.turns - view.turn
    if ship.thrust() == 0:
        return True
    edge = arrival_risk(table, Arrival(ship, STRAIGHT_ON), ship, turns_left)
    return edge == 0.0 and move_risk(table, ship, STRAIGHT_ON, turns_left) <= _DRIVE_HIT
