"""Ships and fleets coming in as files or share codes, and going out as files or paper."""

from typing import Any, Literal

from fastapi import APIRouter, Response
from pydantic import BaseModel

from firecon.draw.sheets.packs import pack_pages
from firecon.files.errors import InputError
from firecon.files.printable import ThrustSide
from firecon.files.share_codes import pack
from firecon.files.thrust.exporting import as_ftlibship, as_toml
from firecon.files.thrust.fleets import Fleet, FleetShip
from firecon.files.thrust.partial_fleets import readable_fleets
from firecon.files.thrust.stat_blocks.writing import as_text
from firecon.thrust.design.construction import price
from firecon.thrust.design.rules import Rules
from firecon.web.api.auth import MembersOnly, TheRules
from firecon.web.api.documents import Document, EditionKey, battle_problems, document_of, remarks
from firecon.web.api.downloads import PaperName, download, pdf_download
from firecon.web.api.plain_words import without_brackets
from firecon.web.api.scenarios import TextFile
from firecon.web.uploads import require_plain

router = APIRouter(prefix="/api/shipyard", tags=["shipyard"], dependencies=[MembersOnly])


class ImportRequest(TextFile):
    edition: EditionKey | None = None  # for what states none


class Imported(BaseModel):
    document: Document
    understood: list[str]  # each design, in brief
    notes: list[str]  # what the import assumed, changed or did not understand
    unread: list[str]  # those of the notes that are about what it did not understand
    left_out: list[str]  # ships that could not be read, and why
    problems: list[str]  # those too, and all that keeps the others from the table


class ConversionRequest(Document):
    edition: EditionKey


class Conversion(BaseModel):
    keys: dict[str, Any]
    changes: list[str]


class ExportRequest(Document):
    format: Literal["toml", "json", "pdf"]
    paper: PaperName = "a4"


class Post(BaseModel):
    text: str
    notes: list[str]  # what the text cannot hold


class ShareCode(BaseModel):
    code: str


def _in_brief(ship: FleetShip, rules: Rules) -> list[str]:
    design = ship.design.build()
    lines = price(design, rules).lines[1:] + ship.loadout.bill(design, rules).lines
    items = [f"{line.count} × " * (line.count > 1) + line.item for line in lines]
    armour = f", {sum(design.armour)} armour" * bool(design.armour)
    size = f"Mass {design.mass}, {design.hull} hull boxes{armour}, {ship.points(rules)[0]:g} NPV."
    return [f"{size} {', '.join(items)}."]


def _imported(fleet: Fleet, rules: Rules) -> Imported:
    notes = remarks(fleet, lambda ship: ship.notes)
    left_out = list(map(without_brackets, fleet.left_out))
    return Imported(
        document=document_of(fleet),
        understood=remarks(fleet, lambda ship: _in_brief(ship, rules)),
        notes=notes,
        unread=[note for note in notes if " was not understood" in note],
        left_out=left_out,
        problems=[f"Left out: {fault}" for fault in left_out]
        + remarks(fleet, lambda ship: battle_problems(ship, rules)),
    )


@router.post("/import")
def read(file: ImportRequest, served: TheRules) -> list[Imported]:
    """Read a post, a share code, or a file of Firecon's or ftLibShip's. Nothing is saved."""
    require_plain([file.name, file.text], "Import")
    rules = served.thrust.of(file.edition or served.thrust.edition)
    fleets = readable_fleets(file.text, file.name, rules)
    return [_imported(fleet, rules) for fleet in fleets]


@router.post("/convert")
def convert(order: ConversionRequest, served: TheRules) -> Conversion:
    """The ship or the fleet in that edition, and all that changed."""
    fleet = order.read(served.thrust).in_edition(order.edition, served.thrust)
    return Conversion(keys=document_of(fleet).keys, changes=remarks(fleet, lambda s: s.notes))


@router.post("/text")
def write_post(item: Document, served: TheRules) -> Post:
    """The ship or the fleet as a forum post, which `import` reads back."""
    text, notes = as_text([item.read(served.thrust)], served.thrust)
    return Post(text=text, notes=notes)


@router.post("/link")
def write_code(item: Document, served: TheRules) -> ShareCode:
    """For a link to /shipyard#ship=CODE. `import` reads the code or the link."""
    return ShareCode(code=pack(item.tidy_keys(served.thrust)))


@router.post("/export")
def write(order: ExportRequest, served: TheRules) -> Response:
    """The file. `Firecon-Notes` lists what its format cannot hold, as percent-encoded JSON."""
    rules = served.thrust
    fleet = order.read(rules)
    if order.format != "toml" and not fleet.ships:
        raise InputError("", "The fleet has no ships yet.")
    name = fleet.name or fleet.ships[0].name
    if order.format == "pdf":
        return pdf_download(name, pack_pages([ThrustSide(fleet, rules)], order.paper))
    content, notes = as_toml([fleet]) if order.format == "toml" else as_ftlibship([fleet], rules)
    return download(name, order.format, content, notes)
