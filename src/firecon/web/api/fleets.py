"""The points of a fleet as it is built, and what each of its ships may take into battle."""

from functools import lru_cache
from typing import Annotated, Any, Literal

from fastapi import APIRouter
from pydantic import BaseModel, Field

from firecon.files.errors import InputError, quoted
from firecon.files.forms import fill
from firecon.files.library import Entry, whole
from firecon.files.setup import MOST_UNITS
from firecon.files.thrust.battle_notes import inert_notes
from firecon.files.thrust.exporting import ship_keys
from firecon.files.thrust.fleet_reading import DesignFinder
from firecon.files.thrust.fleets import FleetShip, FleetShipForm, fleet_ship_of
from firecon.files.thrust.forces import damage_in_brief
from firecon.files.thrust.ships import DesignForm
from firecon.thrust.design.choices import FIGHTERS
from firecon.thrust.design.loadout import fill_hangars, most_er_salvoes
from firecon.thrust.design.sheet import setting_key
from firecon.web.api.auth import MembersOnly, TheRules
from firecon.web.api.catalogue import Slots, playable_catalogue, slots_of
from firecon.web.api.documents import Keys, battle_problems
from firecon.web.api.library import MOST_REMEMBERED, TheLibrary, read_saved, saved_entry
from firecon.web.server_rules import ServerRules

router = APIRouter(prefix="/api", tags=["shipyard"], dependencies=[MembersOnly])


class FilledSlots(Slots):
    chosen: list[str]


class PricedShip(BaseModel):
    name: str
    design: str
    type: str
    edition: str
    points: float  # with its fighters
    fighter_points: float
    fighter_groups: int
    slots: list[FilledSlots]
    er_salvoes: int
    most_er_salvoes: int
    problems: list[str]
    notes: list[str]  # on its inert systems, and on house rules that do not apply to it
    damage: str  # in words


class FleetPrice(BaseModel):
    ships: list[PricedShip]
    total: float


class Sides(BaseModel):
    points: Literal["npv", "cpv"] = "npv"
    sides: list[Annotated[list[FleetShipForm], Field(max_length=MOST_UNITS)]] = Field(max_length=2)
    designs: dict[str, dict[str, Any]] = Field(default={}, max_length=MOST_UNITS)


class SidePrice(BaseModel):
    lines: list[float]
    fighters: float  # their part of the total
    total: float


class LibraryShip(BaseModel):
    design: str  # a key for a scenario's `designs`, where `keys` go
    keys: dict[str, Any]
    name: str
    slots: list[FilledSlots]
    er_salvoes: int
    gunboats: list[dict[str, Any]]
    damage: dict[str, Any]  # keys for its line


class LibraryFleet(BaseModel):
    """A fleet of the library, or a lone design."""

    name: str
    type: str
    edition: str
    npv: float
    cpv: float
    notes: list[str]
    ships: list[LibraryShip]


def _filled(fleet_ship: FleetShip, rules: ServerRules) -> list[FilledSlots]:
    design, loadout = fleet_ship.design.build(), fleet_ship.loadout
    stated = loadout.chosen_settings(design, rules.thrust)
    systems = rules.thrust.of(design.edition).systems
    filled = []
    for slots in slots_of(design, rules):
        if slots.kind == FIGHTERS:
            chosen = fill_hangars(design, rules.thrust, loadout.fighter_keys())
            groups = zip(chosen, loadout.by_hangar(design, rules.thrust), strict=True)
            slots.choices |= {k: kind.name for k, kind in groups if kind and k not in slots.choices}
        else:
            chosen = [setting_key(systems[slots.kind], stated, n) for n in range(len(slots.labels))]
        slots.choices |= {key: key for key in chosen if key not in slots.choices}
        filled.append(FilledSlots(**vars(slots), chosen=chosen))
    return filled


def _priced_ship(fleet_ship: FleetShip, by_cpv: bool, rules: ServerRules) -> PricedShip:
    design = fleet_ship.design.build()
    groups = fleet_ship.loadout.groups(design, rules.thrust)
    skipped = rules.skipped_by(design.edition)
    return PricedShip(
        name=fleet_ship.name,
        design=design.name,
        type=f"{design.faction} {design.type}".strip(),
        edition=design.edition,
        points=fleet_ship.points(rules.thrust)[by_cpv],
        fighter_points=sum(group.points(by_cpv) for group in groups),
        fighter_groups=len(groups),
        slots=_filled(fleet_ship, rules),
        er_salvoes=fleet_ship.loadout.er_salvoes,
        most_er_salvoes=most_er_salvoes(design, rules.thrust),
        problems=battle_problems(fleet_ship, rules.thrust),
        notes=inert_notes([fleet_ship.design]) + skipped,
        damage=damage_in_brief(fleet_ship, rules.thrust),
    )


@router.post("/shipyard/fleet")
def price_fleet(body: Keys, rules: TheRules) -> FleetPrice:
    """A line with a `count` gives that many ships. A fleet may be empty, or over its limit."""
    fleet = body.as_fleet(rules.thrust)
    ships = [_priced_ship(fleet_ship, fleet.points == "cpv", rules) for fleet_ship in fleet.ships]
    return FleetPrice(ships=ships, total=sum(ship.points for ship in ships))


def _side_price(
    lines: list[FleetShipForm], finder: DesignFinder, by_cpv: bool, rules: ServerRules
) -> SidePrice:
    costs, fighters = [], 0.0
    for line in lines:
        if line.design not in finder.own and line.design not in playable_catalogue(rules):
            raise InputError("", f"{quoted(line.design)} is not a catalogue ship that can fight")
        ship = _priced_ship(
            fleet_ship_of(finder.design(line.design), finder.rules, line), by_cpv, rules
        )
        costs.append(line.ships() * ship.points)
        fighters += line.ships() * ship.fighter_points
    return SidePrice(lines=costs, fighters=fighters, total=sum(costs))


@router.post("/catalogue/price")
def price_sides(body: Sides, rules: TheRules) -> list[SidePrice]:
    """Each side's points, from a scenario's `units` and `designs`. A side may still be empty."""
    own = {
        key: fill(DesignForm, keys, key, rules=rules.thrust) for key, keys in body.designs.items()
    }
    finder = DesignFinder(own, rules.thrust, None)
    return [_side_price(lines, finder, body.points == "cpv", rules) for lines in body.sides]


@lru_cache(maxsize=MOST_REMEMBERED)
def _recruits(entry: Entry, rules: ServerRules) -> LibraryFleet | None:
    saved = saved_entry(entry, rules)
    if not saved.playable:
        return None
    fleet = read_saved(whole(entry), rules.thrust)
    ships = [
        LibraryShip(
            design=f"{entry.id}/{n}",
            keys={k: v for k, v in ship_keys(ship.design).items() if k != "loadout"},
            name=ship.name,
            slots=_filled(ship, rules),
            er_salvoes=ship.loadout.er_salvoes,
            gunboats=[each.model_dump(exclude_defaults=True) for each in ship.loadout.gunboats],
            damage=ship.damage.damage_keys(),
        )
        for n, ship in enumerate(fleet.ships)
    ]
    facts = saved.model_dump(include={"edition", "npv", "cpv", "notes"})
    return LibraryFleet(name=entry.name(), type=entry.kind, ships=ships, **facts)


@router.get("/shipyard/recruits")
def library_fleets(library: TheLibrary, rules: TheRules) -> list[LibraryFleet]:
    """Whatever in the library can fight, for the front page's builder."""
    return [fleet for entry in library.entries() if (fleet := _recruits(entry, rules))]
