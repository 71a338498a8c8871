"""A symbol for each kind of system, drawn about the centre of a square of one size."""

import functools
import math
from collections.abc import Callable, Sequence

from firecon.draw.sheets.figures import HAIRLINE, PEN, Disc, Fill, Mark, Point, Shape, Text, stroke
from firecon.draw.sheets.lettering import legend
from firecon.thrust.space.arcs import ARC_NAMES

SIDE = 24.0
MID = SIDE / 2
RIM = 11.0  # the outside of an arc ring
HUB = 7.4  # what it surrounds

Marks = list[Mark]


def _polar(radius: float, bearing: float) -> Point:
    """Clockwise from the bow, in degrees."""
    return radius * math.sin(math.radians(bearing)), -radius * math.cos(math.radians(bearing))


def _shape(*points: Point, fill: Fill = "none", pen: float = PEN) -> Shape:
    return Shape(tuple((MID + x, MID + y) for x, y in points), fill, pen)


def _line(*points: Point, pen: float = PEN) -> Shape:
    return stroke(*((MID + x, MID + y) for x, y in points), pen=pen)


def _mirrored(*points: Point, fill: Fill = "none") -> Shape:
    """From its starboard half."""
    return _shape(*points, *((-x, y) for x, y in reversed(points) if x), fill=fill, pen=0.6)


def _disc(radius: float, fill: Fill = "none", x: float = 0, y: float = 0) -> Disc:
    return Disc(MID + x, MID + y, radius, fill)


def _box(across: float, down: float, fill: Fill = "none", y: float = 0) -> Shape:
    return _mirrored((across, y - down), (across, y + down), fill=fill)._replace(pen=PEN)


def _curve(radius: float, start: float, end: float, y: float = 0) -> list[Point]:
    steps = max(2, round(abs(end - start) / 10))
    points = (_polar(radius, start + (end - start) * n / steps) for n in range(steps + 1))
    return [(across, down + y) for across, down in points]


def _star(points: int, outer: float, inner: float, fill: Fill = "none") -> Shape:
    corners = (_polar(inner if n % 2 else outer, 180 * n / points) for n in range(2 * points))
    return _shape(*corners, fill=fill, pen=0.6)


def _hexagon(radius: float) -> Shape:
    return _shape(*(_polar(radius, 30 + 60 * n) for n in range(6)))


def _word(text: str, size: float = 9, room: float = 11, y: float = 0, fill: Fill = "black") -> Text:
    return legend(MID, MID + y, text, size, room, fill)


def _bearings(arcs: Sequence[str]) -> list[int]:
    return [60 * n for n, arc in enumerate(ARC_NAMES) if arc in arcs]


def _ring(arcs: Sequence[str]) -> Marks:
    """Only the segments that it fires through, shaded so that they read at arm's length."""
    edges = [_curve(RIM, b - 30, b + 30) + _curve(HUB, b + 30, b - 30) for b in _bearings(arcs)]
    return [*(_shape(*edge, fill="grey", pen=0.5) for edge in edges), _disc(HUB)]


def _plates(arcs: Sequence[str]) -> Marks:
    corners = ((11.6, -30), (11.6, 30), (8, 30), (8, -30))
    edges = [[_polar(r, b + turn) for r, turn in corners] for b in _bearings(arcs)]
    return [*(_shape(*edge, fill="grey", pen=0.5) for edge in edges), _hexagon(8)]


def _wedge(radius: float, start: float, end: float) -> Shape:
    return _shape((0, 0), *_curve(radius, start, end), fill="black", pen=0)


def _facet(radius: float, bearing: float) -> Shape:
    corners = _polar(radius, bearing - 30), _polar(radius, bearing + 30)
    return _shape((0, 0), *corners, fill="black", pen=0)


def _arrow(fill: Fill, y: float = 0, size: float = 1) -> Shape:
    half = ((0, -5.5), (3.8, 4), (0, 1.8))
    return _mirrored(*((x * size, down * size + y) for x, down in half), fill=fill)


def _missile(fins: Fill) -> Marks:
    return [
        _mirrored((1.5, -1.5), (4.6, 4.6), (1.5, 4), fill=fins),
        _mirrored((0, -6.2), (1.6, -3.2), (1.6, 4), fill="white"),
    ]


def _graser(figure: str, fill: Fill) -> Marks:
    triangle = _shape(*(_polar(HUB, 60 + 120 * n) for n in range(3)), fill=fill, pen=0.5)
    return [triangle, _word(figure, 6.8, 6, -0.3, "white" if fill == "black" else "black")]


def _screen(fill: Fill) -> Marks:
    return [_disc(3.2, fill, y=3), _line(*_curve(8.5, -75, 75, 3), pen=1.4)]


def _hold(letter: str, figure: str) -> Marks:
    return [_box(7, 10), _word(letter, 8, 11, -4.5), _word(figure, 6.5, 12, 4.5)]


def _wave(across: float, height: float) -> Shape:
    points = ((across * n / 8, height * math.sin(math.pi * n / 8)) for n in range(-8, 9))
    return _line(*points, pen=1.1)


def _pulser(figure: str, arcs: Sequence[str]) -> Marks:
    corners = ((6.6, -30), (11.4, 0), (6.6, 30))
    points: Marks = [
        _shape(*(_polar(r, 60 * n + t) for r, t in corners), fill="none" if a in arcs else "black")
        for n, a in enumerate(ARC_NAMES)
    ]
    return [*points, _word(figure, 7, 8)]


def _orbit(tilt: float) -> Shape:
    cos, sin = math.cos(math.radians(tilt)), math.sin(math.radians(tilt))
    oval = [(x, y * 0.38) for x, y in _curve(6.6, 0, 360)[:-1:2]]
    return _shape(*((x * cos - y * sin, x * sin + y * cos) for x, y in oval), pen=0.5)


def _core(*marks: Mark) -> Marks:
    return [_box(9, 9), _box(7.8, 7.8)._replace(pen=HAIRLINE), *marks]


def _dots(count: int, radius: float, size: float) -> Marks:
    return [_disc(size, "black", *_polar(radius, 360 * n / count)) for n in range(count)]


# What stands inside an arc ring, given the class or setting.
_RINGED: dict[str, Callable[[str], Marks]] = {
    "beam": lambda figure: [_word(figure)],
    "graser": lambda figure: _graser(figure, "grey"),
    "alternate_graser": lambda figure: _graser(figure, "black"),
    "pulse_torpedo": lambda _: [_box(1.8, 5.2), _box(1.8, 2.6, "black", -2.6)],
    "needle_beam": lambda _: [_disc(6, "black"), _box(0.9, 5, "white")],
    "submunition": lambda _: [_disc(5), _wedge(5, -40, 40)],
    "amt": lambda _: _missile("black"),
    "salvo_launcher": lambda _: [_arrow("black")],
    "salvo_rack": lambda _: [_arrow("none")],
    "salvo_rack_er": lambda _: [_arrow("none", -2.4, 0.7), _word("ER", 4.4, 8, 3.4)],
    "plasma_bolt_launcher": lambda figure: [_star(10, 7, 4.8), _word(figure, 6.5, 6)],
    "stinger": lambda _: [_mirrored((0, -6.4), (1.2, 0), (3.4, 3.4), (0, 5.4), fill="black")],
    "pod_launcher": lambda _: [_disc(3, "black", y=-1.5), _line(*_curve(4.8, 80, 280))],
}
_CROSS = ((-7, -7), (7, -7), (-7, 7), (7, 7))

_PLAIN: dict[str, Callable[[str], Marks]] = {
    "pds": lambda _: [_disc(6.5), _wedge(6.5, -45, 45), _wedge(6.5, 135, 225)],
    "scattergun": lambda _: [_hexagon(7.5), *(_facet(7.5, 120 * n) for n in range(3))],
    "heavy_missile": lambda figure: [_disc(9), *_missile("none"), *_warhead(figure)],
    "fire_control": lambda _: [_box(7, 7), _disc(3.2, "black")],
    "adfc": lambda _: [_box(7, 7), _shape(*_CROSS, fill="black", pen=0)],
    "screen": lambda _: _screen("black"),
    "spare_screen": lambda _: _screen("none"),
    "hangar": lambda _: [
        _mirrored((0, -11), (9, 10)),
        _mirrored((3.4, 1.5), (0, 8), fill="black"),
    ],
    "magazine": lambda _: [_box(7, 10), _arrow("none", -4.2, 0.7), _arrow("none", 4.6, 0.7)],
    "vapour_shroud": lambda _: [_disc(4.6, "black"), *_dots(10, 8.4, 0.7)],
    "cargo": lambda figure: _hold("H", figure),
    "passengers": lambda figure: _hold("P", figure),
    "troops": lambda figure: _hold("T", figure),
    "labs": lambda figure: _hold("L", figure),
    "boat_bay": lambda _: [_box(7, 10), _mirrored((0, -7), (3.6, -2), (3.6, 6.5))],
    "ortillery": lambda _: [
        _disc(9),
        _line(*_curve(9, -42, 42, 13)),
        _mirrored((3, -6), (0, 2.5), fill="black"),
    ],
    "partial_streamlining": lambda _: [_mirrored((0, -9), (3, -2), (8, 7), (0, 4))],
    "full_streamlining": lambda _: [_mirrored((0, -9), (3, -2), (8, 7), (0, 4), fill="black")],
    "tug_drive": lambda _: [_box(9, 9), _wave(6, 4), _box(5, 0.6, "black", 6.5)],
    "unused": lambda _: [_box(7, 10)._replace(pen=HAIRLINE), _line((-7, 10), (7, -10))],
    "nova_cannon": lambda _: [_disc(10), _star(8, 9, 3.2, "black")],
    "wave_gun": lambda _: [_disc(10), *(_line(*_curve(r, -45, 45, 7)) for r in (5, 8.5, 12))],
    "minelayer": lambda _: [_box(8, 8), _star(8, 6, 3.4, "black")],
    "mine": lambda _: [_star(8, 6, 3.4, "black")],
    "minesweeper": lambda _: [_box(8, 8), _star(8, 6, 3.4), _line((-8, 8), (8, -8))],
    "reflex_field": lambda _: [_star(12, 10, 8), _disc(3.2, "black")],
    "cloak": lambda _: [_disc(8), _wedge(8, 0, 180)],
    "power_generators": lambda _: [
        _disc(9),
        _shape((2, -7), (-4, 1), (0, 1), (-2, 7), (4, -1), (0, -1), fill="black", pen=0),
    ],
    "spicule": lambda _: [_star(3, 8.5, 2.2, "black")],
    "cortex": lambda _: [_disc(7.5), *_dots(3, 3.4, 1.6)],
    "drone_womb": lambda _: [_disc(9), _mirrored((4.4, -3), (0, 5.5), fill="black")],
    "screen_node": lambda _: [*_screen("black"), _line(*_curve(5.8, 110, 250, 3))],
    "drive": lambda figure: [
        _mirrored((0, -10.5), (10, -3), (10, 9)),
        _word(figure, 10, 15, 1.5),
    ],
    "advanced_drive": lambda figure: [_hexagon(11), _word(figure, 10, 14)],
    "drive_node": lambda _: [_mirrored((0, -10.5), (10, -3), (10, 9)), _disc(4, "black", y=1.5)],
    "ftl": lambda _: [_box(9, 9), _wave(6.5, 4.5)],
    "bridge": lambda _: _core(_mirrored((2.6, -4), (5.6, 3.5), fill="black")),
    "life_support": lambda _: _core(
        _disc(1.5, "black", y=-4.2), _mirrored((3, -1.5), (1.3, 6), fill="black")
    ),
    "power_core": lambda _: _core(_disc(0.9, "black"), *(_orbit(60 * n) for n in range(3))),
}


def _warhead(figure: str) -> Marks:
    return [legend(MID + 4.9, MID - 1.6, figure, 5, 4)] if figure else []


_ARMED: dict[str, Callable[[str, Sequence[str]], Marks]] = {
    "k_gun": lambda figure, arcs: [*_plates(arcs), _word(figure)],
    "mkp": lambda _, arcs: [*_plates(arcs), _facet(8, 0)],
    "pulser": _pulser,
}


def _figure(kind: str, name: str) -> str:
    """The class, capacity or setting that ends a system's name."""
    *rest, last = name.split() or [""]
    if kind == "heavy_missile":
        return "" if last == "missile" else last[:1].upper()
    return last if rest and (last.isdigit() or len(last) == 1) else ""


@functools.lru_cache(maxsize=1024)
def symbol(kind: str, name: str, role: str, arcs: tuple[str, ...]) -> tuple[Mark, ...]:
    """A kind from house rules shows its initials: in a ring if it is a weapon, or else a box."""
    figure = _figure(kind, name)
    if kind in _ARMED:
        return tuple(_ARMED[kind](figure, arcs))
    if kind in _RINGED:
        return (*_ring(arcs), *_RINGED[kind](figure))
    if kind in _PLAIN and len(arcs) in (0, 6):
        return tuple(_PLAIN[kind](figure))
    words = name.removesuffix(figure).split()
    initials = "".join(word[0] for word in words[:3]).upper() if words[1:] else "".join(words)[:2]
    outline = _ring(arcs) if role == "weapon" or arcs else [_box(8, 8)]
    if not figure:
        return (*outline, _word(initials, 7))
    return (*outline, _word(initials, 5, 9, -3), _word(figure, 6, 8, 2.9))
