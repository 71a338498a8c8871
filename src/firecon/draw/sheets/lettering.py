"""Text that fits the room it is given."""

import re
from collections.abc import Iterable, Iterator

from firecon.draw.sheets.figures import Anchor, Figure, Fill, Text, beside, single, stack, stroke
from firecon.draw.sheets.fonts import clusters, width_of
from firecon.draw.words import spans

LEADING = 1.22
SMALL = 6.0


def _fitting(pieces: list[str], width: float, size: float, bold: bool) -> Iterator[str]:
    """Lines of as many pieces as fit, and at least one."""
    line, used = "", 0.0
    for piece in pieces:
        full = used + width_of(piece.rstrip(" "), size, bold) > width
        if line and (full or not line.endswith(" ")):  # the rest of a broken word starts a line
            yield line.rstrip(" ")
            line, used = "", 0.0
        line += piece
        used += width_of(piece, size, bold)
    yield line


def _broken(word: str, width: float, size: float, bold: bool) -> list[str]:
    pieces = [""]
    for letter in clusters(word):
        if pieces[-1] and letter != " " and width_of(pieces[-1] + letter, size, bold) > width:
            pieces.append("")
        pieces[-1] += letter
    return pieces


def wrapped(text: str, width: float, size: float, bold: bool = False) -> list[str]:
    """Broken at spaces, or inside a word that is too long for a line."""
    lines: list[str] = []
    for paragraph in filter(None, text.splitlines()):
        if width_of(paragraph, size, bold) <= width:
            lines.append(paragraph)
            continue
        words: list[str] = []
        # Whole words are measured, since a letter's shape may depend on its neighbours.
        for word in re.findall(r" *[^ ]+ *", paragraph):
            fits = width_of(word.rstrip(" "), size, bold) <= width
            words += [word] if fits else _broken(word, width, size, bold)
        lines += _fitting(words, width, size, bold)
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


def number_runs(numbers: Iterable[int], prefix: str = "") -> str:
    """Such as `1–3, 7`."""
    wanted = set(numbers)
    runs = spans(n in wanted for n in range(max(wanted) + 1))
    return ", ".join(prefix + span for span, within in runs if within)


def heading(tag: str, name: str, facts: list[str], width: float) -> Figure:
    """The top of a sheet."""
    badge = label(tag, 9.5)
    title = beside([badge, headline(name, width - badge.width - 4 * bool(tag))], 4)
    rule = single([stroke((0, 2), (width, 2), pen=0.5)], width, 2.5)
    return stack([title, *(prose(fact, width) for fact in facts), rule], 0.5)
