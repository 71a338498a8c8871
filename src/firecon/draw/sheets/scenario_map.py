"""A Full Thrust scenario's table, drawn to scale as it stands before the first turn."""

import math

from firecon.core.goals import Region
from firecon.draw.sheets import map_symbols as symbols
from firecon.draw.sheets.figures import (
    Disc,
    Extent,
    Figure,
    Mark,
    Point,
    Text,
    rectangle,
    single,
    stack,
    stroke,
)
from firecon.draw.sheets.fonts import width_of
from firecon.draw.sheets.map_labels import KEY, Labels, map_key, shortened
from firecon.thrust.model.ship import Ship
from firecon.thrust.model.table import Table
from firecon.thrust.model.terrain import BASE, Terrain
from firecon.thrust.scenario import ThrustScenario
from firecon.thrust.space.arcs import COS, SIN

KIND_NAMES = {
    "asteroid": "Asteroid",
    "planet": "Planet",
    "dust_cloud": "Dust cloud",
    "meteors": "Meteors",
    BASE: "Base",
}
_BORDER = 14.0  # for the grid's figures, and arrows that point off the table
_FIGURES = 5.5
_LEAST_SQUARE = 24.0
_STEPS = [1, 3, *(6 * 2**n for n in range(20))]  # mu to a square; 12 is a foot, in inches
_GRID = 0.4  # the width of its lines
_SAFE_PEN = 3.5


def deploys(table: Table, ship: Ship) -> bool:
    """Whether its player chooses where it starts (FT-SET-2)."""
    zone = table.zones[ship.side]
    return zone is not None and ship.index in zone.ships


def regions(table: Table) -> list[Region]:
    """Once each, though both sides may want the same one."""
    found = [goal.region for goal in table.goals if goal.region]
    return list({(r.name, r.x, r.y, r.radius): r for r in found}.values())


def _bounds(table: Table, ships: list[Ship]) -> Extent:
    """West, south, east and north. A floating table grows to hold everything."""
    discs: list[Terrain | Region] = [*table.terrain, *regions(table)]
    things = [(d.x, d.y, d.radius) for d in discs] + [(ship.x, ship.y, 0.0) for ship in ships]
    for zone in filter(None, table.zones):
        things += [(zone.west, zone.south, 0), (zone.east, zone.north, 0)]
    xs, ys = [0.0, table.width], [0.0, table.height]
    for x, y, radius in things if table.floating else ():
        xs += [x - radius, x + radius]
        ys += [y - radius, y + radius]
    return min(xs), min(ys), max(xs), max(ys)


class _Map:
    def __init__(self, scenario: ThrustScenario, width: float, height: float) -> None:
        self.table = table = scenario.table
        self.sides = [shortened(name) for name in scenario.sides]
        self.ships = [ship for ship in scenario.ships if not deploys(table, ship)]
        self.bounds = west, south, east, north = _bounds(table, self.ships)
        left = max(_BORDER, *(5 + width_of(f"{n:.0f}", _FIGURES) for n in self.bounds))
        room = width - 2 * left, height - 2 * _BORDER
        self.scale = min(room[0] / (east - west), room[1] / (north - south))
        right, bottom = left + (east - west) * self.scale, _BORDER + (north - south) * self.scale
        self.view = left, _BORDER, right, bottom
        self.size = right + left, bottom + _BORDER
        self.step = next(step for step in _STEPS if step * self.scale >= _LEAST_SQUARE)
        self.labels = Labels(self.view)

    def at(self, x: float, y: float) -> Point:
        west, _, _, north = self.bounds
        return self.view[0] + (x - west) * self.scale, self.view[1] + (north - y) * self.scale

    def disc(self, thing: Terrain | Region) -> Disc:
        return Disc(*self.at(thing.x, thing.y), max(1.5, thing.radius * self.scale))

    def shows(self, x: float, y: float) -> bool:
        left, top, right, bottom = self.view
        return left <= x <= right and top <= y <= bottom

    def grid(self) -> list[Mark]:
        west, south, east, north = self.bounds
        left, top, right, bottom = self.view
        marks: list[Mark] = []
        for n in range(math.ceil(west / self.step), math.floor(east / self.step) + 1):
            x = self.at(n * self.step, 0)[0]
            marks.append(rectangle(x - _GRID / 2, top, _GRID, bottom - top, "grey", 0))
            marks.append(Text(x, bottom + 11, f"{n * self.step}", _FIGURES, anchor="middle"))
        for n in range(math.ceil(south / self.step), math.floor(north / self.step) + 1):
            y = self.at(0, n * self.step)[1]
            marks.append(rectangle(left, y - _GRID / 2, right - left, _GRID, "grey", 0))
            marks.append(Text(left - 4, y + 2, f"{n * self.step}", _FIGURES, anchor="end"))
        return marks

    def terrain(self) -> list[Mark]:
        discs = [(terrain.kind, self.disc(terrain)) for terrain in self.table.terrain]
        marks = symbols.terrain_marks(discs, self.view)
        for terrain, (_, disc) in zip(self.table.terrain, discs, strict=True):
            if self.shows(disc.x, disc.y) and disc.radius < 20:  # a label could hide it
                self.labels.keep_clear(disc.x, disc.y, 0.8 * disc.radius)
            sin, cos = SIN[terrain.course], COS[terrain.course]
            tails = [(disc.x + sin * disc.radius, disc.y - cos * disc.radius), (disc.x, disc.y)]
            for x, y in [tail for tail in tails if terrain.velocity and self.shows(*tail)][:1]:
                marks += symbols.arrow(x, y, terrain.course)
                self.labels.keep_clear(x + sin * 7, y - cos * 7, 5)
        return marks

    def starts(self) -> list[Mark]:
        marks: list[Mark] = []
        for ship in self.ships:
            x, y = self.at(ship.x, ship.y)
            due = ship.returns_on > 0
            marks += symbols.ship_marks(x, y, ship.course, ship.side, ship.base, due)
            self.labels.keep_clear(x, y, symbols.SHIP_RADIUS - 1)
        return marks

    def name_ships(self) -> None:
        radii = {terrain.ship: self.disc(terrain).radius for terrain in self.table.terrain}
        for ship in sorted(self.ships, key=lambda ship: not (ship.returns_on or ship.base)):
            texts = [ship.tag]
            if ship.returns_on:
                texts.insert(
                    0, f"{ship.tag}{' by FTL' * ship.start.by_ftl}, turn {ship.returns_on}"
                )
            elif ship.base:
                texts.insert(0, f"{ship.tag} {shortened(ship.name)}")
            radius = max(symbols.SHIP_RADIUS, radii.get(ship.index, 0))
            self.labels.add(texts, self.at(ship.x, ship.y), radius, within=False)

    def name_disc(self, thing: Terrain | Region, *texts: str) -> None:
        disc = self.disc(thing)
        if outline := symbols.rim(disc, self.view):
            xs, ys = zip(*outline, strict=True)
            middle = (min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2
            radius = min(disc.radius, max(max(xs) - middle[0], max(ys) - middle[1]))
            region = isinstance(thing, Region)
            self.labels.add(texts, middle, radius, within=not region or radius > 80, bold=region)

    def zones(self) -> list[Mark]:
        marks: list[Mark] = []
        for name, zone in zip(self.sides, self.table.zones, strict=True):
            if zone:
                left, top = self.at(zone.west, zone.north)
                right, bottom = self.at(zone.east, zone.south)
                marks += symbols.zone_marks(left, top, right, bottom)
                self.name_place(f"{name} zone", ((left + right) / 2, (top + bottom) / 2))
        return marks

    def name_place(self, text: str, at: Point) -> None:
        self.labels.add([text], at, 0, within=True, bold=True)

    def safe_edges(self) -> list[Mark]:
        left, top, right, bottom = self.view
        corners = [(left, top), (right, top), (right, bottom), (left, bottom), (left, top)]
        marks: list[Mark] = []
        for name, edge in zip(self.sides, self.table.safe_edges, strict=True):
            if edge:
                first = ["north", "east", "south", "west"].index(edge)
                (x, y), (to_x, to_y) = corners[first : first + 2]
                marks.append(stroke((x, y), (to_x, to_y), pen=_SAFE_PEN))
                self.name_place(f"{name} safe edge", (x + (to_x - x) / 4, y + (to_y - y) / 4))
        return marks

    def figure(self) -> Figure:
        left, top, right, bottom = self.view
        marks = self.grid() + self.terrain()
        for mine in self.table.mines:
            marks += symbols.mine_marks(*self.at(mine.x, mine.y), mine.side)
        ships = self.starts()
        marks += self.zones() + self.safe_edges()
        marks += [rectangle(left, top, right - left, bottom - top)] * (not self.table.floating)
        for region in regions(self.table):
            marks += symbols.region_marks(self.disc(region), self.view)
            self.name_disc(region, shortened(region.name))
        self.name_ships()
        for terrain in self.table.terrain:
            if terrain.kind != BASE:
                self.name_disc(terrain, shortened(terrain.name), f"#{terrain.number + 1}")
        return single(marks + self.labels.marks() + ships, *self.size, "map")

    def key(self) -> dict[str, list[Mark]]:
        table, middle = self.table, KEY / 2
        disc, view = Disc(middle, middle, 6), (0.0, 0.0, KEY, KEY)
        entries: dict[str, list[Mark]] = {}
        for ship in self.ships:
            due = ship.returns_on > 0
            what = "base" if ship.base else "arrival" if due else "ship"
            marks = symbols.ship_marks(middle, middle, 12, ship.side, ship.base, due)
            entries[f"{self.sides[ship.side]} {what}"] = marks
        for mine in table.mines:
            entries[f"{self.sides[mine.side]} mine"] = symbols.mine_marks(middle, middle, mine.side)
        for kind in dict.fromkeys(t.kind for t in table.terrain if t.kind != BASE):
            entries[KIND_NAMES[kind]] = symbols.terrain_marks([(kind, disc)], view)
        if any(terrain.velocity for terrain in table.terrain):
            entries["Drift"] = symbols.arrow(1, middle, 3)
        if any(table.zones):
            entries["Deployment zone"] = symbols.zone_marks(1, 2, KEY - 1, KEY - 2)
        if regions(table):
            entries["Goal area"] = symbols.region_marks(disc, view)
        return entries | {f"Squares are {self.step} mu. North, course 12, is up.": []}


def scenario_map(scenario: ThrustScenario, width: float, height: float) -> Figure:
    """A map of at most this size, and its key below. Ships that deploy show as their zone."""
    drawn = _Map(scenario, width, height)
    return stack([drawn.figure(), map_key(drawn.key(), width)], 1, centred=True)
