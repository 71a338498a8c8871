"""The Full Thrust ships that a battle can be built from, and what a fleet of them costs."""

from typing import Annotated, Any, Literal

from fastapi import APIRouter
from pydantic import BaseModel, Field

from firecon.files.errors import InputError, quoted
from firecon.files.forms import Name, as_lookup, fill
from firecon.files.setup import MOST_UNITS
from firecon.files.thrust.catalogue import catalogue, is_fan
from firecon.files.thrust.loadouts import LoadoutForm
from firecon.files.thrust.ships import DesignForm, ShipForm
from firecon.thrust.design.construction import Bill, price
from firecon.thrust.design.rules import HANGAR
from firecon.thrust.design.sheet import can_fight
from firecon.thrust.design.ship_design import Design
from firecon.thrust.space.arcs import arc_names
from firecon.web.api.auth import HostOnly, TheRules
from firecon.web.server_rules import ServerRules, once_per_app

router = APIRouter(prefix="/api", tags=["lobby"])


class Slots(BaseModel):
    """A ship's hangars, or its systems of one kind, each of which takes a choice."""

    kind: str  # `fighters`, or a key of a unit's `settings`
    labels: list[str]
    choices: dict[str, str]  # titles by key; the first is the default


class Listing(BaseModel):
    design: str
    faction: str
    name: str
    type: str
    mass: int
    thrust: int
    hull: int
    npv: float  # with standard fighters
    cpv: float
    fan: bool  # not from a Fleet Book
    source: str
    slots: list[Slots]


class Line(LoadoutForm):
    design: str = Field(max_length=500)
    name: Name | None = None
    count: int = Field(default=1, ge=1, le=MOST_UNITS)


class Fleets(BaseModel):
    points: Literal["npv", "cpv"] = "npv"
    sides: list[Annotated[list[Line], Field(max_length=MOST_UNITS)]] = Field(max_length=2)
    designs: dict[str, dict[str, Any]] = Field(default={}, max_length=MOST_UNITS)


class FleetPrice(BaseModel):
    lines: list[float]
    fighters: float  # their part of the total
    total: float


@once_per_app
def priced_catalogue(rules: ServerRules) -> list[tuple[ShipForm, Bill]]:
    return [(ship, price(ship.build(), rules.thrust)) for ship in catalogue()]


@once_per_app
def _playable(rules: ServerRules) -> dict[str, tuple[ShipForm, Bill]]:
    return {
        ship.build().full_name(): (ship, bill)
        for ship, bill in priced_catalogue(rules)
        if can_fight(ship.build(), bill, rules.thrust)
    }


@once_per_app
def _common_fighters(rules: ServerRules) -> list[str]:
    factions = tuple({f"{as_lookup(ship.faction)}_" for ship, _ in _playable(rules).values()})
    return [key for key in rules.thrust.fighters if not key.startswith(factions)]


def _fighter_choices(design: Design, rules: ServerRules) -> dict[str, str]:
    """A faction's own types stand in for the common ones, and are not for others."""
    types = rules.thrust.fighters
    own = as_lookup(design.faction)
    names = {key: types.get(f"{own}_{key}", types[key]).name for key in _common_fighters(rules)}
    return {**names, "none": "Empty"}


def slots_of(design: Design, rules: ServerRules) -> list[Slots]:
    found: dict[str, Slots] = {}
    for fitting in design.fittings:
        system = rules.thrust.systems[fitting.kind]
        if system.role == HANGAR:
            kind, choices = "fighters", _fighter_choices(design, rules)
        elif len(system.settings) > 1:
            kind = fitting.kind
            choices = {
                key: f"{one.name}, to {one.fire.band:g} mu" if one.fire else one.name or key
                for key, one in system.settings.items()
            }
        else:
            continue
        labels = found.setdefault(kind, Slots(kind=kind, labels=[], choices=choices)).labels
        arcs = arc_names(fitting.arcs)
        bearing = f" ({' '.join(arcs)})" if 0 < len(arcs) < 6 else ""
        for _ in range(fitting.count):
            labels.append(f"{system.name} {len(labels) + 1}{bearing}")
    return list(found.values())


@router.get("/catalogue")
@once_per_app
def ships(rules: TheRules, fan: bool = True) -> list[Listing]:
    """Every catalogue ship that can fight. With `fan=false`, only the Fleet Books' own."""
    return [
        Listing(
            design=name,
            faction=ship.faction,
            name=ship.name,
            type=ship.type,
            mass=ship.mass,
            thrust=ship.thrust or 0,
            hull=ship.hull,
            npv=bill.npv_loaded,
            cpv=bill.cpv_loaded,
            fan=is_fan(ship.source),
            source=ship.source.citation() if ship.source else "",
            slots=slots_of(ship.build(), rules),
        )
        for name, (ship, bill) in _playable(rules).items()
        if fan or not is_fan(ship.source)
    ]


def _cost(
    line: Line, own: dict[str, DesignForm], by_cpv: bool, rules: ServerRules
) -> tuple[float, float]:
    """Of the line's ships, and of their fighters."""
    if line.design in own:
        design = own[line.design].build()
        bill = price(design, rules.thrust)
    elif line.design in _playable(rules):
        ship, bill = _playable(rules)[line.design]
        design = ship.build()
    else:
        raise InputError("", f"{quoted(line.design)} is not a catalogue ship that can fight")
    try:
        groups = line.groups(design, rules.thrust)
    except ValueError as error:
        raise InputError("", str(error)) from None
    fighters = sum(group.points(by_cpv) for group in groups)
    return line.count * (bill.cpv if by_cpv else bill.npv), line.count * fighters


@router.post("/catalogue/price", dependencies=[HostOnly])
def price_fleets(fleets: Fleets, rules: TheRules) -> list[FleetPrice]:
    """Each side's points. A fleet may still be empty."""
    by_cpv = fleets.points == "cpv"
    kinds = rules.thrust.systems
    own = {key: fill(DesignForm, keys, key, kinds=kinds) for key, keys in fleets.designs.items()}
    sides = [[_cost(line, own, by_cpv, rules) for line in side] for side in fleets.sides]
    return [
        FleetPrice(
            lines=[sum(cost) for cost in costs],
            fighters=sum(fighters for _, fighters in costs),
            total=sum(map(sum, costs)),
        )
        for costs in sides
    ]
