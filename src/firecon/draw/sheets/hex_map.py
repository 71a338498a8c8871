"""A Galactica scenario's map: as it stands before the first turn, or bare, to play on."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from firecon.draw.sheets import map_symbols as symbols
from firecon.draw.sheets.briefings import tag_runs
from firecon.draw.sheets.figures import (
    HAIRLINE,
    Figure,
    Fill,
    Mark,
    Point,
    Shape,
    Text,
    single,
    stack,
    stroke,
)
from firecon.draw.sheets.map_labels import KEY, Labels, map_key, shortened
from firecon.galactica.hexes import HexMap, axial, hex_range

_PITCH = math.sqrt(3)  # hex radii from one centre to the next
_CORNERS = [(math.cos(n * math.pi / 3), math.sin(n * math.pi / 3)) for n in range(6)]
_BORDER = 14.0  # for the numbers of the columns and rows
_LEAST_RADIUS = 12.0  # a smaller hex would hold no counter
_LARGEST_RADIUS = 36.0


class Start(NamedTuple):
    """Where a unit starts or arrives. The quick game's have no facing."""

    tag: str
    side: int
    hex: int
    facing: int | None = None
    turn: int = 1


class Area(NamedTuple):
    name: str
    hex: int
    radius: int
    searched: bool = False  # or else it is to be reached or held

    def kind(self) -> str:
        return "Place to search" if self.searched else "Goal area"

    def fill(self) -> Fill:
        return "grey" if self.searched else "pale"

    def holds(self, number: int) -> bool:
        (q, r), (to_q, to_r) = axial(self.hex), axial(number)
        return hex_range(to_q - q, to_r - r) <= self.radius


def _hexagon(x: float, y: float, radius: float, fill: Fill, pen: float = HAIRLINE) -> Shape:
    return Shape(tuple((x + dx * radius, y + dy * radius) for dx, dy in _CORNERS), fill, pen)


def _unit_marks(x: float, y: float, start: Start) -> list[Mark]:
    course = 2 * (start.facing or 0) or 12
    return symbols.ship_marks(x, y, course, start.side, start.facing is None, start.turn > 1)


class _Grid:
    def __init__(self, size: HexMap, width: float, height: float) -> None:
        self.size = size
        across, down = size.columns * 1.5 + 0.5, (size.rows + 0.5) * _PITCH
        room = width - 2 * _BORDER, height - 2 * _BORDER
        self.radius = min(_LARGEST_RADIUS, room[0] / across, room[1] / down)
        self.right, self.bottom = _BORDER + across * self.radius, _BORDER + down * self.radius

    def at(self, number: int) -> Point:
        column, row = divmod(number, 100)
        x, y = column * 1.5 - 0.5, (row - column % 2 / 2) * _PITCH
        return _BORDER + x * self.radius, _BORDER + y * self.radius

    def hexes(self, areas: Sequence[Area], pen: float) -> list[Mark]:
        def fill(number: int) -> Fill:
            return next((area.fill() for area in reversed(areas) if area.holds(number)), "none")

        return [_hexagon(*self.at(n), self.radius, fill(n), pen) for n in self.size.numbers()]

    def numbers(self) -> list[Mark]:
        step = math.ceil(6 / self.radius)
        marks: list[Mark] = []
        for column in range(1, self.size.columns + 1, step):
            x = self.at(column * 100)[0]
            marks.append(Text(x, _BORDER - 5, f"{column:02}", 5.5, anchor="middle"))
        for row in range(1, self.size.rows + 1, step):
            marks.append(
                Text(_BORDER - 5, self.at(100 + row)[1] + 2, f"{row:02}", 5.5, anchor="end")
            )
        return marks

    def edge(self, number: int) -> tuple[Point, Point]:
        """North, east, south or west."""
        near, right, bottom = _BORDER - 1.5, self.right + 1.5, self.bottom + 1.5
        corners = [(near, near), (right, near), (right, bottom), (near, bottom), (near, near)]
        return corners[number], corners[number + 1]

    def figure(self, marks: list[Mark]) -> Figure:
        return single(marks, self.right + _BORDER, self.bottom + _BORDER, "map")


def playing_map(size: HexMap, areas: Sequence[Area], width: float, height: float) -> list[Figure]:
    """Every hex has its number. There is none if its hexes would be too small."""
    grid = _Grid(size, width, height)
    if grid.radius < _LEAST_RADIUS:
        return []
    marks = grid.hexes(areas, HAIRLINE)
    for number in size.numbers():
        x, y = grid.at(number)
        marks.append(
            Text(x, y - grid.radius * _PITCH / 2 + 5, f"{number:04}", 4.5, anchor="middle")
        )
    return [grid.figure(marks)]


def _key(
    sides: Sequence[str], starts: Sequence[Start], areas: Sequence[Area]
) -> dict[str, list[Mark]]:
    middle = KEY / 2
    entries: dict[str, list[Mark]] = {}
    for start in starts:
        upright = start._replace(facing=start.facing and 0)
        what = "arrival" if start.turn > 1 else "unit"
        entries[f"{shortened(sides[start.side])} {what}"] = _unit_marks(middle, middle, upright)
    for area in areas:
        entries[area.kind()] = [_hexagon(middle, middle, 6, area.fill())]
    north = "North" if starts and starts[0].facing is None else "North, facing A,"
    return entries | {f"A hex's number is its column, then its row. {north} is up.": []}


def set_up_map(
    size: HexMap,
    sides: Sequence[str],
    starts: Sequence[Start],
    areas: Sequence[Area],
    safe_edges: Sequence[int],
    room: Point,
) -> Figure:
    """With its key below. A side with no safe edge has a negative one."""
    grid = _Grid(size, *room)
    labels = Labels((_BORDER, _BORDER, grid.right, grid.bottom))
    marks = grid.hexes(areas, 0.15) + grid.numbers()
    stacks: dict[tuple[int, int, int], list[Start]] = {}
    for start in starts:
        stacks.setdefault((start.hex, start.side, start.turn), []).append(start)
        labels.keep_clear(*grid.at(start.hex), symbols.SHIP_RADIUS - 1)
    for (number, _, turn), together in stacks.items():
        tags = shortened(tag_runs(start.tag for start in together))
        texts = [f"{tags}, turn {turn}"] * (turn > 1) + [tags]
        labels.add(texts, grid.at(number), symbols.SHIP_RADIUS, within=False)
    for area in areas:
        reach = (area.radius + 0.5) * _PITCH * grid.radius
        texts = [shortened(area.name), f"{area.hex:04}"]
        labels.add(texts, grid.at(area.hex), reach, within=reach > 40, bold=True)
    for name, edge in zip(sides, safe_edges, strict=True):
        if edge >= 0:
            (x, y), (to_x, to_y) = grid.edge(edge)
            marks.append(stroke((x, y), (to_x, to_y), pen=3))
            at = x + (to_x - x) / 4, y + (to_y - y) / 4
            labels.add([f"{shortened(name)} safe edge"], at, 2, within=False, bold=True)
    units = [m for first, *_ in stacks.values() for m in _unit_marks(*grid.at(first.hex), first)]
    drawn = grid.figure(marks + labels.marks() + units)
    return stack([drawn, map_key(_key(sides, starts, areas), room[0])], centred=True)
