"""Where a target lies for a Continuum ship's guns, and what lies in a spinal mount's strip."""

from dataclasses import replace
from typing import Final

from firecon.thrust.combat.can_fire import open_arcs
from firecon.thrust.combat.gunsight import Gunsight
from firecon.thrust.design.weapons import Gun
from firecon.thrust.model.ship import Ship
from firecon.thrust.model.table import Table
from firecon.thrust.orders import Shot
from firecon.thrust.space.arcs import COS, SIN, TOLERANCE, A, arcs_toward, length, within
from firecon.thrust.space.lines_of_fire import target_arcs
from firecon.thrust.space.protection import defences_in_play

_COS_15: Final = 0.9659258262890683  # CON-SPN-1


def is_ahead(ship: Ship, x: float, y: float) -> bool:
    """Within 15 degrees of the bow."""
    dx = x - ship.x
    dy = y - ship.y
    return within(length(dx, dy) * _COS_15, dx * SIN[ship.course] + dy * COS[ship.course])


def gunsight(
    table: Table, ships: list[Ship], boundaries: dict[int, int], ship: Ship, target: Ship
) -> Gunsight:
    arcs = target_arcs(table, boundaries, ship, target)
    astern = False
    if open_arcs(table, ship.thrusted, ship.base) & A == 0:
        if ship.sheet.beta_arcs:  # the blind arc stays on the centre line (CON-ARC-2)
            astern = arcs_toward(ship.course, target.x - ship.x, target.y - ship.y) == A
        else:
            astern = arcs == A
            arcs = arcs if astern else arcs & ~A
    defences = defences_in_play(ships, target, ship)
    if table.is_dusty(ship.x, ship.y, target.x, target.y):
        defences = replace(defences, dust=True)
    ahead = is_ahead(ship, target.x, target.y)
    return Gunsight(ship, target, defences, ship.range_to(target), arcs, astern, ahead)


def is_afloat(ship: Ship) -> bool:
    """A ship with no hull left stays on the table until every ship has fired (CON-SEQ-2)."""
    return ship.on_table() and ship.hull_left() > 0


class Strip:
    """A spinal mount's line of fire: toward a point, or ahead if that is the ship's own."""

    def __init__(self, table: Table, ship: Ship, gun: Gun, x: float, y: float) -> None:
        distance = length(x - ship.x, y - ship.y)
        apart = distance > TOLERANCE
        self.table: Final = table
        self.ship: Final = ship
        self.gun: Final = gun
        self.sin: Final[float] = (x - ship.x) / distance if apart else SIN[ship.course]
        self.cos: Final[float] = (y - ship.y) / distance if apart else COS[ship.course]

    def holds(self, x: float, y: float) -> bool:
        ship = self.ship
        dx = x - ship.x
        dy = y - ship.y
        if dx * self.sin + dy * self.cos < -TOLERANCE or not within(length(dx, dy), self.gun.reach):
            return False
        inside = within(abs(dx * self.cos - dy * self.sin), self.gun.rule.strip / 2)
        return inside and self.table.is_clear(ship.x, ship.y, x, y)

    def sights(self, ships: list[Ship]) -> list[Gunsight]:
        """Its aim at each ship that it can hurt, friends too, nearest first."""
        ship = self.ship
        caught = [
            s for s in ships if s.index != ship.index and is_afloat(s) and self.holds(s.x, s.y)
        ]
        sights = [
            gunsight(self.table, ships, {}, ship, s) for s in sorted(caught, key=ship.range_to)
        ]
        return [sight for sight in sights if sight.dice(self.gun) is not None]

    def track(self) -> list[list[float]]:
        x = self.ship.x
        y = self.ship.y
        return [[x, y], [x + self.sin * self.gun.reach, y + self.cos * self.gun.reach]]


def paid_range(ships: list[Ship], ship: Ship, target: Ship) -> float:
    """The range that sets a die's cost. Stealth and cloaks shrink a stinger's bands too."""
    distance = ship.range_to(target)
    if not ship.sheet.continuum:
        return distance
    defences = defences_in_play(ships, target, ship)
    times = 1.0 if defences.cloak is None else defences.cloak.range_times
    return distance * times / defences.shrunk(1.0)


def ranges_of(ships: list[Ship], ship: Ship, shots: list[Shot]) -> list[float]:
    return [paid_range(ships, ship, ships[shot.target]) for shot in shots]
