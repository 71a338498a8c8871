"""What the command and the pages call: pages, a PDF, or one ship's sheet."""

from collections.abc import Sequence
from typing import Any

from firecon.draw.sheets.figures import Figure
from firecon.draw.sheets.galactica_pack import box_sheet, galactica_pack
from firecon.draw.sheets.pages import Paper
from firecon.draw.sheets.pdf import as_pdf
from firecon.draw.sheets.quick_pack import quick_pack
from firecon.draw.sheets.ship_sheet import ShipSheet
from firecon.draw.sheets.svg import primitives
from firecon.draw.sheets.thrust_pack import thrust_pack
from firecon.files.printable import GalacticaSide, Side, ThrustSide
from firecon.files.thrust.fleets import Fleet, FleetShip
from firecon.galactica.designs import FLIGHT
from firecon.thrust.design.rules import Rules


def pack_pages(sides: Sequence[Side], paper: str = "a4") -> list[Figure]:
    """Each side starts a page, since each player takes their own."""
    pages = []
    for side in sides:
        if isinstance(side, ThrustSide):
            pages += thrust_pack(side, Paper(paper))
        elif isinstance(side, GalacticaSide):
            pages += galactica_pack(side, Paper(paper))
        else:
            pages += quick_pack(side, Paper(paper))
    return pages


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


def lone_figure(sides: Sequence[Side]) -> Figure | None:
    """The bare sheet, if one ship is all there is to draw."""
    side = sides[0]
    if sides[1:]:
        return None
    if isinstance(side, ThrustSide) and len(side.fleet.ships) == 1 and not side.fleet.name:
        return ship_figure(side.fleet.ships[0], side.rules)
    if isinstance(side, GalacticaSide) and len(side.units) == 1:
        unit = side.units[0]
        return None if unit.design.kind == FLIGHT else _bordered(box_sheet(unit, 266))
    return None
