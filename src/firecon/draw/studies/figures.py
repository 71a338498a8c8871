"""Turning charts into SVG or PNG. The same chart always gives the same bytes."""

import io
import re
import warnings
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from firecon.files.disk import write_bytes
from firecon.files.errors import InputError

if TYPE_CHECKING:
    from matplotlib.axes import Axes

# Legible on white and on the table's dark panels.
SIDES = ("#3d8fdd", "#e08a24")
GREY = "#8a93a1"

_WIDTH = 6.0  # inches
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


@dataclass(frozen=True)
class Chart:
    title: str
    draw: Callable[["Axes"], None]
    height: float = 3.0  # inches


def label(text: str, longest: int = 32) -> str:
    """A user's text, fit for XML and short enough to leave room for the chart."""
    text = _UNPRINTABLE.sub("\N{REPLACEMENT CHARACTER}", text)
    return text if len(text) <= longest else f"{text[: longest - 1]}…"


def _style(dark: bool) -> Any:
    paper, ink, rule = (
        ("#171c24", "#d9dfe8", "#323c4b") if dark else ("white", "#20252d", "#dde1e7")
    )
    return {
        "svg.fonttype": "none",
        "svg.hashsalt": "firecon",
        "text.parse_math": False,
        "font.size": 9,
        "font.sans-serif": ["DejaVu Sans"],
        "axes.titlelocation": "left",
        "axes.titlesize": 10,
        "axes.titleweight": "bold",
        "axes.axisbelow": True,
        "legend.frameon": False,
        "xtick.major.size": 0,
        "ytick.major.size": 0,
        **dict.fromkeys(("axes.spines.top", "axes.spines.right"), False),
        **dict.fromkeys(("figure.facecolor", "axes.facecolor"), paper),
        **dict.fromkeys(("axes.edgecolor", "grid.color"), rule),
        **dict.fromkeys(("text.color", "axes.labelcolor", "xtick.color", "ytick.color"), ink),
        "lines.color": ink,
    }


def picture(charts: Sequence[Chart], kind: str = "svg", dark: bool = False) -> bytes:
    """The charts one above another, whatever the user's matplotlibrc says."""
    from matplotlib import style
    from matplotlib.figure import Figure

    output = io.BytesIO()
    with style.context(["default", _style(dark)]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not support")
        heights = [chart.height for chart in charts]
        figure = Figure((_WIDTH, sum(heights)), layout="constrained")
        column = figure.subplots(len(charts), squeeze=False, height_ratios=heights)[:, 0]
        for chart, axes in zip(charts, column, strict=True):
            axes.set_title(label(chart.title, 70))
            chart.draw(axes)
        unsigned = dict.fromkeys(("Date", "Creator", "Format", "Type") if kind == "svg" else ())
        figure.savefig(output, format=kind, dpi=150, metadata=unsigned)
    if kind != "svg":
        return output.getvalue()

    def tidy(tag: re.Match[bytes]) -> bytes:
        """A hundredth of a point is fine enough, and a tenth of the digits."""
        rounded = re.sub(rb"(\.\d\d)\d+", rb"\1", tag[0])
        return re.sub(rb"\s+", b" ", rounded)

    return re.sub(rb"\n +<", b"\n<", re.sub(rb"<[^>]*>", tidy, output.getvalue()))


def picture_kind(path: Path) -> str:
    if path.suffix.casefold() not in (".svg", ".png"):
        raise InputError(str(path), "a chart's name should end in .svg or .png")
    return path.suffix[1:].casefold()


def save_charts(charts: Sequence[Chart], path: Path) -> None:
    write_bytes(path, picture(charts, picture_kind(path)))
