"""The points of a fleet as it is built, and what each of its ships may take into battle."""

from typing import Any

from fastapi import APIRouter
from pydantic import BaseModel

from firecon.files.forms import as_key
from firecon.files.thrust.exporting import ship_keys
from firecon.files.thrust.fleets import FleetShip
from firecon.thrust.design.loadout import most_er_salvoes
from firecon.web.api.auth import HostOnly, TheRules
from firecon.web.api.catalogue import Slots, slots_of
from firecon.web.api.documents import Document, Keys, battle_problems
from firecon.web.api.library import TheLibrary, entries
from firecon.web.server_rules import ServerRules

router = APIRouter(prefix="/api/shipyard", tags=["shipyard"], dependencies=[HostOnly])


class FilledSlots(Slots):
    chosen: list[str]


class PricedLine(BaseModel):
    design: str
    type: str
    points: float  # with its fighters
    slots: list[FilledSlots]
    er_salvoes: int
    most_er_salvoes: int
    problems: list[str]


class FleetPrice(BaseModel):
    ships: list[PricedLine]
    total: float


class LibraryShip(BaseModel):
    design: str  # a key for a scenario's `designs`, where `keys` go
    keys: dict[str, Any]
    name: str
    slots: list[FilledSlots]
    er_salvoes: int


class LibraryFleet(BaseModel):
    """A fleet of the library, or a lone design."""

    name: str
    type: str
    npv: float
    cpv: float
    ships: list[LibraryShip]


def _filled(fleet_ship: FleetShip, slots: Slots, rules: ServerRules) -> FilledSlots:
    if slots.kind == "fighters":
        stated = fleet_ship.loadout.fighters
    else:
        settings = fleet_ship.loadout.chosen_settings(fleet_ship.design.build(), rules.thrust)
        stated = settings.get(slots.kind)
    chosen = list(slots.choices)[:1] if stated is None else list(map(as_key, stated))
    room = len(slots.labels)
    chosen = chosen * room if len(chosen) == 1 else chosen + ["none"] * (room - len(chosen))
    choices = slots.choices | {key: key for key in chosen if key not in slots.choices}
    return FilledSlots(kind=slots.kind, labels=slots.labels, choices=choices, chosen=chosen)


def _priced_line(fleet_ship: FleetShip, by_cpv: bool, rules: ServerRules) -> PricedLine:
    design = fleet_ship.design.build()
    return PricedLine(
        design=design.name,
        type=f"{design.faction} {design.type}".strip(),
        points=fleet_ship.points(rules.thrust)[by_cpv],
        slots=[_filled(fleet_ship, slots, rules) for slots in slots_of(design, rules)],
        er_salvoes=fleet_ship.loadout.er_salvoes,
        most_er_salvoes=most_er_salvoes(design, rules.thrust),
        problems=battle_problems(fleet_ship, rules.thrust),
    )


@router.post("/fleet")
def price_fleet(body: Keys, rules: TheRules) -> FleetPrice:
    """A fleet may be empty, or over its limit."""
    fleet = body.as_fleet(rules.thrust)
    ships = [_priced_line(fleet_ship, fleet.points == "cpv", rules) for fleet_ship in fleet.ships]
    return FleetPrice(ships=ships, total=sum(ship.points for ship in ships))


def _recruit(fleet_ship: FleetShip, key: str, rules: ServerRules) -> LibraryShip:
    slots = [
        _filled(fleet_ship, slots, rules) for slots in slots_of(fleet_ship.design.build(), rules)
    ]
    keys = {
        name: value for name, value in ship_keys(fleet_ship.design).items() if name != "loadout"
    }
    return LibraryShip(
        design=key,
        name=fleet_ship.name,
        slots=slots,
        er_salvoes=fleet_ship.loadout.er_salvoes,
        keys=keys,
    )


@router.get("/recruits")
def library_fleets(library: TheLibrary, rules: TheRules) -> list[LibraryFleet]:
    """Whatever in the library can fight, for the front page's builder."""
    companies = []
    for entry in entries(library, rules):
        if entry.playable:
            fleet_ships = Document(kind=entry.kind, keys=entry.keys).read(rules.thrust).ships
            ships = [
                _recruit(fleet_ship, f"{entry.id}/{n}", rules)
                for n, fleet_ship in enumerate(fleet_ships)
            ]
            name = entry.keys["name"]
            companies.append(
                LibraryFleet(name=name, type=entry.kind, npv=entry.npv, cpv=entry.cpv, ships=ships)
            )
    return companies
