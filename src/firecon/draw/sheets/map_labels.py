"""A map's labels, placed so that none overprints another or a ship, and its key."""

import math
from collections.abc import Iterator, Mapping, Sequence

from firecon.draw.sheets.figures import (
    HAIRLINE,
    Extent,
    Figure,
    Mark,
    Point,
    Text,
    beside,
    flow,
    rectangle,
    single,
    stroke,
)
from firecon.draw.sheets.fonts import width_of
from firecon.draw.sheets.lettering import label

KEY = 14.0  # the side of a symbol in the key
SIZE = 6.0
_HEIGHT = 7.5
_CELL = 2.0
_LONGEST = 28  # letters
_GAPS = (2.5, 10, 18)  # from what is labelled; beyond the first, a line leads to it
_WAYS = ((0, 1), (0, -1), (1, 0), (-1, 0), (1, 1), (-1, 1), (1, -1), (-1, -1))


def shortened(name: str) -> str:
    name = " ".join(name.split())
    return name if len(name) <= _LONGEST else f"{name[: _LONGEST - 1].rstrip()}…"


def map_key(entries: Mapping[str, list[Mark]], width: float) -> Figure:
    """Each symbol beside its name. An entry with no marks is a note."""
    named = [
        beside([single(marks, KEY * bool(marks), KEY), label(text)], 2 * bool(marks), centred=True)
        for text, marks in entries.items()
    ]
    return flow(named, width, (9, 1), centred=True)


def _cells(extent: Extent) -> Iterator[tuple[int, int]]:
    left, top, right, bottom = (int(n // _CELL) for n in extent)
    return ((x, y) for x in range(left, right + 1) for y in range(top, bottom + 1))


class Labels:
    """First come, first placed. One that finds no room is left to the tables."""

    def __init__(self, view: Extent) -> None:
        self.view = view
        self.taken: set[tuple[int, int]] = set()
        self.lines: list[Mark] = []
        self.words: list[Mark] = []

    def keep_clear(self, x: float, y: float, radius: float) -> None:
        self.taken.update(_cells((x - radius, y - radius, x + radius, y + radius)))

    def _put(self, text: str, x: float, y: float, width: float, bold: bool) -> bool:
        """Centred on the point, if there is room."""
        box = x - width / 2, y - _HEIGHT / 2, x + width / 2, y + _HEIGHT / 2
        left, top, right, bottom = self.view
        margin = min(box[0] - left, box[1] - top, right - box[2], bottom - box[3])
        if margin < 1 or not self.taken.isdisjoint(_cells(box)):
            return False
        self.taken.update(_cells(box))
        self.words.append(rectangle(box[0], box[1], width, _HEIGHT, "white", 0))
        self.words.append(Text(x, y + 0.3 * SIZE, text, SIZE, bold, "middle"))
        return True

    def add(
        self, texts: Sequence[str], at: Point, radius: float, *, within: bool, bold: bool = False
    ) -> None:
        """The first of the texts that fits by a disc; or `within` a large one, or on a point."""
        x, y = at
        for text in texts:
            width = width_of(text, SIZE, bold) + 2
            roomy = radius == 0 or radius > 0.7 * width
            if within and roomy and self._put(text, x, y, width, bold):
                return
            for gap in _GAPS:
                for across, down in _WAYS:
                    dx, dy = (n / math.hypot(across, down) for n in (across, down))
                    near = x + dx * (radius + gap), y + dy * (radius + gap)
                    middle = near[0] + across * width / 2, near[1] + down * _HEIGHT / 2
                    if self._put(text, *middle, width, bold):
                        if gap > _GAPS[0]:
                            self._lead((x + dx * radius, y + dy * radius), near)
                        return
            if within and self._put(text, x, y, width, bold):
                return

    def _lead(self, start: Point, end: Point) -> None:
        left, top, right, bottom = self.view
        start = min(right, max(left, start[0])), min(bottom, max(top, start[1]))
        self.lines.append(stroke(start, end, pen=HAIRLINE))

    def marks(self) -> list[Mark]:
        return self.lines + self.words
