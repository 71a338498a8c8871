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
    from firecon.draw.sheets.output import write_sheets

    paper = paper.casefold()
    pages, notes = write_sheets(ships, output, paper, rules or [])
    if as_json:
        print_json({"file": str(output), "pages": pages, "paper": paper, "notes": notes})
        return
    for note in notes:
        say(note, "yellow")
    say(f"Wrote {pages} page{'s' * (pages != 1)} to {output}")
