"""What the designer starts from, and the verdict on a design as it is typed."""

from dataclasses import replace
from typing import Any

from fastapi import APIRouter
from pydantic import BaseModel

from firecon.draw.sheets.packs import ship_sheet
from firecon.files.thrust.catalogue import is_fan, is_ours
from firecon.files.thrust.converting import CONTINUUM_KEYS
from firecon.files.thrust.exporting import ship_keys
from firecon.files.thrust.fleets import FleetShip
from firecon.files.thrust.loadouts import LoadoutForm
from firecon.thrust.design.advice import book_hull_saving, break_points, least_mass
from firecon.thrust.design.construction import Bill, Line, price
from firecon.thrust.design.rules import Rules
from firecon.thrust.design.sheet import can_fight
from firecon.thrust.design.ship_design import CONTINUUM, EDITION_NAMES, FLEET_BOOK, Design
from firecon.thrust.space.arcs import ARC_NAMES
from firecon.web.api.auth import MembersOnly, TheRules
from firecon.web.api.catalogue import priced_catalogue
from firecon.web.api.documents import Keys, unplayable_reasons
from firecon.web.api.library import Priced
from firecon.web.api.loadout_choices import LoadoutChoices, loadout_choices
from firecon.web.api.palette import Part, parts_of
from firecon.web.api.plain_words import without_keys
from firecon.web.server_rules import once_per_app

router = APIRouter(prefix="/api/shipyard", tags=["shipyard"], dependencies=[MembersOnly])

_BLANK = {"name": "New ship", "mass": 50, "thrust": 4, "ftl": True, "hull": 15, "systems": []}
_LACKS = {FLEET_BOOK: CONTINUUM_KEYS, CONTINUUM: ["book_hull"]}


class Edition(BaseModel):
    key: str
    name: str
    parts: list[Part]
    lacks: list[str]  # keys of a ship that mean nothing in it
    any_arcs: bool  # whether a weapon's arcs may have a gap


class CatalogueShip(Priced):
    design: str
    fan: bool  # not from a Fleet Book
    source: str


class DesignerStart(BaseModel):
    editions: list[Edition]  # the Fleet Book first
    parts: list[Part]  # the Fleet Book's
    arcs: list[str]  # clockwise from the bow
    rows: list[int]
    drives: list[str]
    blank: dict[str, Any]
    ships: list[CatalogueShip]


class DesignCheck(BaseModel):
    bill: Bill  # its last lines are the systems', in order
    craft: list[Line]  # its fighters and gunboats, which the bill leaves out
    rows: int  # stated or not
    cautions: list[str]
    least_mass: int | None
    break_points: list[str]
    loadout: LoadoutChoices
    sheet: dict[str, Any]


@router.get("")
@once_per_app
def designer_start(rules: TheRules, fan: bool = True) -> DesignerStart:
    """The palette of systems, and the catalogue. With `fan=false`, only the Fleet Books' ships."""
    ships = [
        CatalogueShip(
            design=ship.build().full_name(),
            npv=bill.npv_loaded,
            cpv=bill.cpv_loaded,
            playable=can_fight(ship.build(), bill, rules.thrust),
            edition=ship.edition,
            fan=is_fan(ship.source),
            source=ship.source.citation() if ship.source else "",
            keys=ship_keys(ship),
        )
        for ship, bill in priced_catalogue(rules)
        if fan or not (is_fan(ship.source) or is_ours(ship.source))
    ]
    editions = [
        Edition(
            key=key,
            name=name,
            parts=parts_of(rules.thrust.of(key)),
            lacks=_LACKS[key],
            any_arcs=key == CONTINUUM,
        )
        for key, name in EDITION_NAMES.items()
    ]
    return DesignerStart(
        editions=editions,
        parts=editions[0].parts,
        arcs=ARC_NAMES,
        rows=sorted(rules.thrust.prices.hull),
        drives=list(rules.thrust.prices.drive),
        blank=_BLANK,
        ships=sorted(ships, key=lambda ship: ship.keys["faction"] == "Civilian"),
    )


def _small_hull_hint(design: Design, rules: Rules) -> list[str]:
    saved = book_hull_saving(design, rules)
    hint = (
        "So small a hull pays the 3-row price. "
        f"Tick “Book price for a tiny hull” to pay the Fleet Book's, {saved:g} less."
    )
    return [hint] if saved > 0 else []


@router.post("/design")
def check_design(body: Keys, served: TheRules) -> DesignCheck:
    """An illegal design is priced as nearly as it can be."""
    rules = served.thrust
    ship = body.as_ship(rules)
    design = ship.build()
    bill = price(design, rules)
    loadout = ship.loadout
    try:
        loadout.check(design, rules)
    except ValueError as error:
        bill.problems.append(f"Load-out: {str(error).replace('_', ' ')}")
        loadout = LoadoutForm()
    fleet_ship = FleetShip(ship, ship.name, loadout)
    craft = loadout.bill(design, rules)
    return DesignCheck(
        bill=replace(bill, problems=list(map(without_keys, bill.problems + craft.problems))),
        craft=craft.lines,
        rows=design.rows,
        cautions=[
            *bill.notes,
            *served.skipped_by(ship.edition),
            *_small_hull_hint(design, rules),
            *unplayable_reasons(ship, rules),
        ],
        least_mass=least_mass(design, rules),
        break_points=break_points(design, rules),
        loadout=loadout_choices(design, loadout, served),
        sheet=ship_sheet(fleet_ship, rules.of(ship.edition)),
    )
