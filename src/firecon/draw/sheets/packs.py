"""What the command and the pages call: a file of sheets, pages, a PDF, or one ship's sheet."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from firecon.draw.sheets.figures import Figure
from firecon.draw.sheets.galactica_pack import galactica_pack, lone_sheet
from firecon.draw.sheets.hex_scenario_pages import hex_scenario_pages
from firecon.draw.sheets.pages import PAPERS, Paper
from firecon.draw.sheets.pdf import as_pdf, font_notes
from firecon.draw.sheets.quick_pack import quick_pack
from firecon.draw.sheets.scenario_pages import scenario_pages
from firecon.draw.sheets.ship_sheet import ShipSheet
from firecon.draw.sheets.svg import as_svg, primitives
from firecon.draw.sheets.thrust_pack import thrust_pack
from firecon.files.disk import refuse_to_overwrite, write_bytes, write_text
from firecon.files.errors import InputError, quoted
from firecon.files.house_rules import RulesSource
from firecon.files.printable import GalacticaSide, Side, ThrustSide, find_sides, scenario_sides
from firecon.files.setup import Setup
from firecon.files.thrust.fleets import Fleet, FleetShip, left_out_notes
from firecon.galactica.designs import FLIGHT
from firecon.thrust.design.construction import price
from firecon.thrust.design.rules import Rules


def _shared_pages(side: Side, paper: Paper) -> list[Figure]:
    """What both players of a scenario may read. They go with its first side."""
    if side.scenario is None or side.number:
        return []
    if isinstance(side, ThrustSide):
        return scenario_pages(side.scenario, side.story, paper)
    return hex_scenario_pages(side.scenario, side.story, paper)


def _own_pages(side: Side, paper: Paper) -> list[Figure]:
    if isinstance(side, ThrustSide):
        return thrust_pack(side, paper)
    if isinstance(side, GalacticaSide):
        return galactica_pack(side, paper)
    return quick_pack(side, paper)


def pack_pages(sides: Sequence[Side], paper: str = "a4") -> list[Figure]:
    """Each side starts a page, since each player takes their own. A scenario's come first."""
    size = Paper(paper)
    return [page for side in sides for page in _shared_pages(side, size) + _own_pages(side, size)]


def scenario_pack(setup: Setup, readers: Sequence[int], paper: str) -> list[Figure]:
    """The pages for both players, and those of these sides alone."""
    sides, size = scenario_sides(setup), Paper(paper)
    own = [page for number in readers for page in _own_pages(sides[number], size)]
    return _shared_pages(sides[0], size) + own


def pack_pdf(fleets: Sequence[Fleet], rules: Rules, paper: str = "a4") -> bytes:
    pages = pack_pages([ThrustSide(fleet, rules) for fleet in fleets], paper)
    return as_pdf(pages, ", ".join(fleet.name for fleet in fleets if fleet.name) or "Ship sheets")


def _bordered(figure: Figure) -> Figure:
    """With room for the frame's own line."""
    whole = Figure(figure.width + 2, figure.height + 2)
    whole.put(figure, 1, 1)
    return whole


def ship_figure(fleet_ship: FleetShip, rules: Rules) -> Figure:
    sheet = ShipSheet(fleet_ship, rules)
    paper = Paper("a4")
    piece = paper.sheet(max(sheet.least_width(), paper.across(4)), sheet.draw)
    return _bordered(piece.draw(paper.across(piece.span)))


def ship_sheet(fleet_ship: FleetShip, rules: Rules) -> dict[str, Any]:
    """A whole sheet, with its heading and any problems, as primitives for assets/sheet.js."""
    return primitives(ship_figure(fleet_ship, rules))


def _lone_figure(sides: Sequence[Side]) -> Figure | None:
    """The bare sheet, if one ship is all there is to draw."""
    side = sides[0]
    if sides[1:]:
        return None
    if isinstance(side, ThrustSide) and len(side.fleet.ships) == 1 and not side.fleet.name:
        return ship_figure(side.fleet.ships[0], side.rules)
    if isinstance(side, GalacticaSide) and len(side.units) == 1:
        unit = side.units[0]
        return None if unit.design.kind == FLIGHT else _bordered(lone_sheet(unit))
    return None


def _notes(side: ThrustSide) -> list[str]:
    notes = left_out_notes([side.fleet])
    for ship in side.fleet.ships:
        design = ship.design.build()
        bill, craft = price(design, side.rules), ship.loadout.bill(design, side.rules)
        told = (*ship.notes, *bill.notes, *bill.problems, *craft.problems)
        notes += [f"{ship.name}: {note}" for note in told]
    return notes


def write_sheets(
    ships: Sequence[str],
    output: Path,
    paper: str,
    rules: Sequence[RulesSource],
    edition: str | None = None,
) -> tuple[int, list[str]]:
    """The number of pages, and notes of what is illegal, changed on import or not in the font."""
    suffix, paper = output.suffix.casefold(), paper.casefold()
    if suffix not in (".pdf", ".svg"):
        raise InputError(str(output), "should end in .pdf or .svg")
    if paper not in PAPERS:
        raise InputError("--paper", f"{quoted(paper)} is neither a4 nor letter")
    sides, paths = find_sides(ships, rules, edition)
    refuse_to_overwrite([output], paths)
    notes = [note for side in sides if isinstance(side, ThrustSide) for note in _notes(side)]
    lone = _lone_figure(sides) if suffix == ".svg" else None
    pages = [lone] if lone else pack_pages(sides, paper)
    if suffix == ".svg":
        write_text(output, as_svg(pages, output.stem))
    else:
        write_bytes(output, as_pdf(pages, output.stem))
        notes += font_notes(pages)
    return len(pages), list(dict.fromkeys(notes))
