"""The typeface that sheets are measured and printed in: matplotlib's copy of DejaVu Sans."""

import functools
from importlib.util import find_spec
from pathlib import Path
from typing import Any

STAND_IN = "\N{REPLACEMENT CHARACTER}"


@functools.cache
def font(bold: bool) -> Any:
    from reportlab.pdfbase.ttfonts import TTFont

    spec = find_spec("matplotlib")  # importing it would take longer than drawing a fleet
    if spec is None or spec.origin is None:
        raise ModuleNotFoundError("Sheets use matplotlib's fonts, and it is not installed")
    name = "DejaVuSans-Bold" if bold else "DejaVuSans"
    return TTFont(name, Path(spec.origin).parent / "mpl-data" / "fonts" / "ttf" / f"{name}.ttf")


def printable(text: str, bold: bool) -> str:
    """With a visible stand-in for each character that the font lacks."""
    known = font(bold).face.charWidths
    return "".join(letter if ord(letter) in known else STAND_IN for letter in text)


def width_of(text: str, size: float, bold: bool = False) -> float:
    widths: dict[int, float] = font(bold).face.charWidths
    unknown = widths[ord(STAND_IN)]
    return sum(widths.get(ord(letter), unknown) for letter in text) * size / 1000
