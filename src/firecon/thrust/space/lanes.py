"""The path of a move, and the lanes that a disc sweeps (FT-MINE-2, FT-NOVA-2, FT-WAVE-2)."""

from math import sqrt
from typing import Final

from firecon.thrust.model.mines import Disc
from firecon.thrust.model.ship import Ship
from firecon.thrust.model.table import Table
from firecon.thrust.space.arcs import COS, SIN, TOLERANCE, length, within
from firecon.thrust.space.cinematic import Move
from firecon.thrust.space.moves import track

NEVER: Final = -1.0


class Lane:
    """All that is within `half` of a line."""

    def __init__(self, x: float, y: float, to_x: float, to_y: float, half: float = 0.0) -> None:
        self.x: Final = x
        self.y: Final = y
        self.to_x: Final = to_x
        self.to_y: Final = to_y
        self.half: Final = half
        self.run: Final[float] = length(to_x - x, to_y - y)

    def gap(self, x: float, y: float) -> float:
        """The distance from a point to the line."""
        return gap_to_line(x, y, self.x, self.y, self.to_x, self.to_y)

    def touches(self, x: float, y: float) -> bool:
        return within(self.gap(x, y), self.half)

    def entry(self, x: float, y: float, radius: float) -> float:
        """How far along the line it first comes this near a point, or `NEVER`."""
        if not within(self.gap(x, y), radius):
            return NEVER
        dx = x - self.x
        dy = y - self.y
        if within(length(dx, dy), radius):
            return 0.0
        along = (dx * (self.to_x - self.x) + dy * (self.to_y - self.y)) / self.run
        aside = dx * dx + dy * dy - along * along
        return max(0.0, along - sqrt(max(0.0, radius * radius - aside)))

    def figures(self) -> list[float]:
        return [self.x, self.y, self.to_x, self.to_y, self.half * 2]


def gap_to_line(
    x: float, y: float, from_x: float, from_y: float, to_x: float, to_y: float
) -> float:
    run_x = to_x - from_x
    run_y = to_y - from_y
    dx = x - from_x
    dy = y - from_y
    along = dx * run_x + dy * run_y
    if along <= 0.0:
        return length(dx, dy)
    share = min(1.0, along / (run_x * run_x + run_y * run_y))
    return length(dx - run_x * share, dy - run_y * share)


class Path:
    """The two legs of a move. A vector ship goes straight to its end."""

    def __init__(self, ship: Ship, move: Move) -> None:
        start, bend, end = track(ship, move)
        if ship.vector:
            bend = start
        self.first: Final = Lane(start[0], start[1], bend[0], bend[1])
        self.second: Final = Lane(bend[0], bend[1], end[0], end[1])
        self.run: Final[float] = self.first.run + self.second.run

    def meets(self, x: float, y: float, radius: float) -> float:
        """The share of the move after which it is first this near a point, or `NEVER`."""
        along = self.first.entry(x, y, radius)
        if along == NEVER:
            along = self.second.entry(x, y, radius)
            if along == NEVER:
                return NEVER
            along += self.first.run
        return along / self.run if along > 0.0 else 0.0

    def point(self, distance: float) -> tuple[float, float]:
        """The point this far along it, or its end if it is shorter."""
        leg = self.first
        if distance >= leg.run:
            distance -= leg.run
            leg = self.second
        if distance >= leg.run:
            return leg.to_x, leg.to_y
        share = distance / leg.run
        return leg.x + (leg.to_x - leg.x) * share, leg.y + (leg.to_y - leg.y) * share


def _stretch(disc: Disc, near: float, far: float, half: float) -> Lane:
    sin = SIN[disc.course]
    cos = COS[disc.course]
    x = disc.x
    y = disc.y
    return Lane(x + sin * near, y + cos * near, x + sin * far, y + cos * far, half)


class Flight:
    """The lanes that a disc has yet to sweep, a band each, as far as an asteroid or a planet."""

    def __init__(self, table: Table, disc: Disc) -> None:
        blast = disc.blast
        near = blast.near_end(disc.band) if disc.band else 0.0
        line = _stretch(disc, near, blast.reach(), 0.0)
        end = blast.reach()
        stopped_by = -1
        for terrain in table.terrain:
            if terrain.ship < 0 and terrain.blocks(line.x, line.y, line.to_x, line.to_y):
                rim = near + line.entry(terrain.x, terrain.y, terrain.radius)
                if rim < end:
                    end = rim
                    stopped_by = terrain.number
        lanes: list[Lane] = []
        for band in range(disc.band, len(blast.to)):
            if blast.near_end(band) < end - TOLERANCE:
                far = min(end, blast.to[band])
                lanes.append(_stretch(disc, blast.near_end(band), far, blast.across[band] / 2))
        self.disc: Final = disc
        self.lanes: Final = lanes
        self.stopped_by: Final = stopped_by  # the terrain's number, or -1

    def band_touching(self, x: float, y: float, at_once: bool) -> int:
        """The band that touches a point this turn, or -1. A wave sweeps all its bands `at_once`."""
        disc = self.disc
        if not self.lanes:
            return -1
        if not at_once:
            return disc.band if self.lanes[0].touches(x, y) else -1
        band = min(disc.blast.band_at(length(x - disc.x, y - disc.y)), len(self.lanes) - 1)
        first = self.lanes[0]
        last = self.lanes[-1]
        gap = gap_to_line(x, y, first.x, first.y, last.to_x, last.to_y)
        return band if within(gap, self.lanes[band].half) else -1
