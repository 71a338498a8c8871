"""`sheet`."""

from pathlib import Path
from typing import Annotated

import typer

from firecon.cli.options import Rules
from firecon.cli.terminal import AsJson, print_json, say


def sheet(
    ships: Annotated[
        list[str],
        typer.Argument(
            metavar="SHIP...", help="Ships, fleets, scenarios, or such as Galactica/Battlestar."
        ),
    ],
    output: Annotated[Path, typer.Option("--output", "-o", metavar="FILE", help=".pdf or .svg.")],
    paper: Annotated[str, typer.Option(metavar="SIZE", help="a4 or letter.")] = "a4",
    rules: Rules = None,
    as_json: AsJson = False,
) -> None:
    """Draw ship sheets, or the whole pack for a fleet or a scenario."""
    from firecon.draw.sheets.packs import lone_figure, pack_pages
    from firecon.draw.sheets.pages import PAPERS
    from firecon.draw.sheets.pdf import as_pdf, unprintable
    from firecon.draw.sheets.svg import as_svg
    from firecon.files.disk import refuse_to_overwrite, write_bytes, write_text
    from firecon.files.errors import InputError, quoted
    from firecon.files.printing import ThrustSide, find_sides
    from firecon.thrust.construction import price

    suffix, paper = output.suffix.casefold(), paper.casefold()
    if suffix not in (".pdf", ".svg"):
        raise InputError(str(output), "should end in .pdf or .svg")
    if paper not in PAPERS:
        raise InputError("--paper", f"{quoted(paper)} is neither a4 nor letter")
    sides, paths = find_sides(ships, rules or [])
    refuse_to_overwrite([output], paths)
    notes = [
        f"{berth.name}: {note}"
        for side in sides
        if isinstance(side, ThrustSide)
        for berth in side.fleet.berths
        for note in (*berth.notes, *price(berth.design.build(), side.rules).problems)
    ]
    lone = lone_figure(sides) if suffix == ".svg" else None
    pages = [lone] if lone else pack_pages(sides, paper)
    if suffix == ".svg":
        write_text(output, as_svg(pages, output.stem))
    else:
        write_bytes(output, as_pdf(pages, output.stem))
        notes += [
            f"{text}: the PDF's font lacks some of these characters, and marks their places. "
            "An SVG keeps them."
            for text in unprintable(pages)
        ]
    notes = list(dict.fromkeys(notes))
    if as_json:
        print_json({"file": str(output), "pages": len(pages), "paper": paper, "notes": notes})
        return
    for note in notes:
        say(note, "yellow")
    say(f"Wrote {len(pages)} page{'s' * (len(pages) != 1)} to {output}")
