"""Text that fits the room it is given."""

from firecon.draw.sheets.figures import Anchor, Figure, Fill, Text, beside, single, stack, stroke
from firecon.draw.sheets.fonts import width_of

LEADING = 1.22
SMALL = 6.0


def wrapped(text: str, width: float, size: float, bold: bool = False) -> list[str]:
    """Broken at spaces, or inside a word that is too long for a line."""
    lines: list[str] = []
    for rest in text.splitlines():
        while rest:
            end, used = 0, 0.0
            while end < len(rest) and (used := used + width_of(rest[end], size, bold)) <= width:
                end += 1
            if end < len(rest) and (space := rest.rfind(" ", 1, end + 1)) > 0:
                end = space
            lines.append(rest[: max(1, end)])
            rest = rest[max(1, end) :].lstrip(" ")
    return lines


def prose(
    text: str, width: float, size: float = SMALL, bold: bool = False, anchor: Anchor = "start"
) -> Figure:
    lines = wrapped(text, width + 0.001, size, bold)
    x = {"start": 0, "middle": width / 2, "end": width}[anchor]
    marks = [
        Text(x, size * (0.95 + LEADING * row), line, size, bold, anchor)
        for row, line in enumerate(lines)
    ]
    return single(marks, width, size * LEADING * len(lines)) if lines else Figure(width, 0)


def label(text: str, size: float = SMALL, bold: bool = False) -> Figure:
    return prose(text, width_of(text, size, bold), size, bold)


def fitted_size(text: str, width: float, size: float, bold: bool) -> float:
    return min(size, width / max(0.01, width_of(text, 1, bold)))


def headline(text: str, width: float, size: float = 9.5) -> Figure:
    """It shrinks a little to keep to one line, and then wraps."""
    return prose(text, width, max(0.75 * size, fitted_size(text, width, size, True)), bold=True)


def legend(x: float, y: float, text: str, size: float, width: float, fill: Fill = "black") -> Text:
    """A few letters, centred on a point."""
    size = fitted_size(text, width, size, True)
    return Text(x, y + 0.365 * size, text, size, True, "middle", fill)


def heading(tag: str, name: str, facts: list[str], width: float) -> Figure:
    """The top of a sheet."""
    badge = label(tag, 9.5)
    title = beside([badge, headline(name, width - badge.width - 4 * bool(tag))], 4)
    rule = single([stroke((0, 2), (width, 2), pen=0.5)], width, 2.5)
    return stack([title, *(prose(fact, width) for fact in facts), rule], 0.5)
