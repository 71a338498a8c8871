"""Writing the sheets of named ships, fleets and scenarios to a file."""

from collections.abc import Sequence
from pathlib import Path

from firecon.draw.sheets.packs import lone_figure, pack_pages
from firecon.draw.sheets.pages import PAPERS
from firecon.draw.sheets.pdf import as_pdf, unprintable
from firecon.draw.sheets.svg import as_svg
from firecon.files.disk import refuse_to_overwrite, write_bytes, write_text
from firecon.files.errors import InputError, quoted
from firecon.files.house_rules import RulesSource
from firecon.files.printable import ThrustSide, find_sides
from firecon.thrust.design.construction import price


def write_sheets(
    ships: Sequence[str], output: Path, paper: str, rules: Sequence[RulesSource]
) -> tuple[int, list[str]]:
    """The number of pages, and notes of what is illegal, changed on import or not in the font."""
    suffix, paper = output.suffix.casefold(), paper.casefold()
    if suffix not in (".pdf", ".svg"):
        raise InputError(str(output), "should end in .pdf or .svg")
    if paper not in PAPERS:
        raise InputError("--paper", f"{quoted(paper)} is neither a4 nor letter")
    sides, paths = find_sides(ships, rules)
    refuse_to_overwrite([output], paths)
    notes = [
        f"{fleet_ship.name}: {note}"
        for side in sides
        if isinstance(side, ThrustSide)
        for fleet_ship in side.fleet.ships
        for note in (*fleet_ship.notes, *price(fleet_ship.design.build(), side.rules).problems)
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
    return len(pages), list(dict.fromkeys(notes))
