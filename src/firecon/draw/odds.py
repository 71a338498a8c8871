"""Exact odds as a spreadsheet or a chart."""

import csv
import io
import textwrap
import warnings
from typing import TYPE_CHECKING, Literal

from firecon.odds.answers import Odds, likely, percent
from firecon.odds.chances import Chances, mean

if TYPE_CHECKING:
    from matplotlib.axes import Axes

Table = Literal["chances", "curve", "weapons"]
_BLUE, _ORANGE = "#2f6fb0", "#c8641b"


def _cell(value: object) -> object:
    """A spreadsheet runs text that starts like a formula, unless an apostrophe comes first."""
    risky = isinstance(value, str) and value.lstrip()[:1] in tuple("=+-@")
    return f"'{value}" if risky else value


def as_csv(odds: Odds, table: Table = "chances") -> str:
    rows: list[list[object]]
    if table == "chances":
        found = {"damage": odds.damage, "hull": odds.hull, "squads": odds.squads}
        columns = {name: column.tolist() for name, column in found.items() if column is not None}
        rows = [["points", *columns]]
        for at in range(max(map(len, columns.values()))):
            rows.append([at, *(each[at] if at < len(each) else 0 for each in columns.values())])
    else:
        records = [vars(each) for each in (odds.curve if table == "curve" else odds.weapons)]
        rows = [list(record) for record in records[:1]] + [list(r.values()) for r in records]
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows([*map(_cell, row)] for row in rows)
    return text.getvalue()


def _histogram(axes: "Axes", chances: Chances, label: str, colour: str) -> None:
    shown = likely(chances)
    axes.bar(shown, 100 * chances[shown.start : shown.stop], 0.85, color=colour)
    axes.axvline(mean(chances), color="black", linestyle="--", linewidth=1)
    axes.set(xlabel=f"{label} (dashed: the mean, {mean(chances):.2f})", ylabel="Chance, %")
    axes.locator_params(axis="x", integer=True)


def _over_range(axes: "Axes", odds: Odds) -> None:
    edges = [0.0, *(step.to for step in odds.curve)]
    axes.stairs([step.mean for step in odds.curve], edges, color=_BLUE, lw=2, label="Damage")
    if odds.prospect:
        hull = [step.hull_mean or 0 for step in odds.curve]
        axes.stairs(hull, edges, color=_ORANGE, lw=2, linestyle="--", label="Hull lost")
        axes.legend(frameon=False)
    axes.set(xlabel=f"Range, {odds.unit}", ylabel="Mean points")


def _compared(axes: "Axes", odds: Odds, key: str) -> None:
    shown = odds.weapons[:20]
    bars = axes.barh(range(len(shown)), [getattr(w, key) or 0 for w in shown], color=_BLUE)
    axes.set_yticks(range(len(shown)), [textwrap.shorten(w.weapon, 40) for w in shown])
    axes.bar_label(bars, fmt="%.3f", padding=3)
    axes.invert_yaxis()
    axes.set_xlabel(f"Mean damage {key.replace('_', ' ')}".removesuffix(" mean"))


def chart(odds: Odds, image: Literal["svg", "png"], compare: bool = False) -> bytes:
    from matplotlib import rc_context
    from matplotlib.figure import Figure

    keys = [] if not compare else ["per_mass", "per_point"] if odds.unit == "mu" else ["mean"]
    count = 1 + (odds.prospect is not None) + bool(odds.curve) + len(keys)
    settings = {
        "text.parse_math": False,
        "text.usetex": False,
        "svg.fonttype": "none",
        "axes.spines.top": False,
        "axes.spines.right": False,
    }
    with rc_context(settings), warnings.catch_warnings():  # type: ignore[arg-type]
        warnings.filterwarnings("ignore", "Glyph .* missing")
        figure = Figure((8, 0.8 + 2.6 * count), layout="constrained")
        panels = iter(figure.subplots(count, squeeze=False)[:, 0])
        title = "".join(letter if letter.isprintable() else " " for letter in odds.title)
        figure.suptitle(textwrap.fill(title, 80, max_lines=3))
        _histogram(next(panels), odds.damage, "Damage before armour", _BLUE)
        if odds.prospect:
            label = f"Hull boxes lost; a kill {percent(odds.prospect.kill)}"
            _histogram(next(panels), odds.prospect.hull, label, _ORANGE)
        if odds.curve:
            _over_range(next(panels), odds)
        for key in keys:
            _compared(next(panels), odds, key)
        figure.supxlabel(" ".join(odds.notes), fontsize="x-small", wrap=True)
        output = io.BytesIO()
        figure.savefig(output, format=image, dpi=130)
    return output.getvalue()
