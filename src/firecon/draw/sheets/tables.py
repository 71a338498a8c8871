"""Ruled tables: rosters, forms and references."""

from collections.abc import Sequence

from firecon.draw.sheets.figures import HAIRLINE, Anchor, Figure, rectangle, single, stack, stroke
from firecon.draw.sheets.lettering import headline, prose

Cell = str | Figure
Column = tuple[str, float]  # a heading, after `>` or `^` to set it right or centre; and a share

TALLEST = 700.0  # a longer table is continued in another, so that any paper holds it
PAD = 2.0
SIZE = 6.3
_ANCHORS: dict[str, Anchor] = {">": "end", "^": "middle"}


def _row(
    cells: Sequence[Cell], columns: Sequence[Column], width: float, least: float, bold: bool
) -> Figure:
    unit = width / sum(share for _, share in columns)
    figures = [
        prose(cell, share * unit - 2 * PAD, SIZE, bold, _ANCHORS.get(title[:1], "start"))
        if isinstance(cell, str)
        else cell.scaled(min(1, (share * unit - 2 * PAD) / max(1, cell.width)))
        for cell, (title, share) in zip(cells, columns, strict=True)
    ]
    row = Figure(width, max(least, *(figure.height + 2.4 for figure in figures)))
    x = 0.0
    for figure, (_, share) in zip(figures, columns, strict=True):
        row.put(figure, x + PAD, (row.height - figure.height) / 2)
        x += share * unit
    return row


def _ruled(rows: list[Figure], columns: Sequence[Column], grid: bool) -> Figure:
    width, height = rows[0].width, sum(row.height for row in rows)
    body = Figure(width, height)
    lines = [rectangle(0, 0, width, height)]
    y = 0.0
    for row in rows:
        body.put(row, 0, y)
        lines += [stroke((0, y), (width, y), pen=HAIRLINE)] * (y > 0)
        y += row.height
    x = 0.0
    for _, share in columns[:-1] if grid else ():
        x += share * width / sum(share for _, share in columns)
        lines.append(stroke((x, 0), (x, height), pen=HAIRLINE))
    body.put(single(lines, width, height, "frame"), 0, 0)
    return body


def table(
    title: str,
    columns: Sequence[Column],
    rows: Sequence[Sequence[Cell]],
    width: float,
    *,
    totals: Sequence[Cell] = (),
    note: str = "",
    least: float = 0,
    grid: bool = False,
    tallest: float = TALLEST,
) -> list[Figure]:
    """As many figures as it takes. `least` is a row's height, for a form to write in."""
    names = [name.lstrip(">^") for name, _ in columns]
    head = [_row(names, columns, width, 0, True)] if any(names) else []
    body = [_row(row, columns, width, least, False) for row in rows]
    body += [_row(totals, columns, width, 0, True)] if totals else []
    runs: list[list[Figure]] = [[]]
    for row in body:
        if runs[-1] and sum(each.height for each in runs[-1]) + row.height > tallest - 40:
            runs.append([])
        runs[-1].append(row)
    figures = []
    for number, run in enumerate(runs if head or body else []):
        caption = headline(f"{title}, continued" if number else title, width, 8)
        foot = prose(note if run is runs[-1] else "", width)
        figures.append(stack([caption, _ruled(head + run, columns, grid), foot], 1.5))
    return figures
