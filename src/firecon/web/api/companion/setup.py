"""Setting up a companion: its battle, its seats and their fleets. Listing and deleting them."""

from dataclasses import replace
from typing import Annotated, Literal

from fastapi import APIRouter
from pydantic import BaseModel, Field

from firecon.battles.companion import seating
from firecon.battles.companion.companion import MOST_SEATS
from firecon.battles.companion.games import GAMES
from firecon.files.disk import read_toml
from firecon.files.errors import InputError
from firecon.files.forms import Name, fill
from firecon.files.scenarios import built_in_scenarios, rebuild_scenario
from firecon.files.setup import MOST_TURNS, MOST_UNITS
from firecon.files.thrust.fleet_reading import fleets_from
from firecon.files.thrust.fleets import Fleet, ships_of
from firecon.files.thrust.format_checks import breaches
from firecon.files.thrust.rule_forms import OptionsForm
from firecon.thrust.companion.play import NO_AMBUSH, NO_BOGEYS
from firecon.thrust.design.ship_design import EDITION_NAMES
from firecon.thrust.scenario import GAME, ThrustScenario
from firecon.thrust.secrets.ambush import any_ambush
from firecon.web.api.auth import Device, Member, MemberOrGuest, Queued, TheRules
from firecon.web.api.club_formats import FormatFile, read_format, with_rules
from firecon.web.api.companion.responses import (
    CompanionSummary,
    TheCompanions,
    summary_of,
)
from firecon.web.api.companion.seats import SeatName
from firecon.web.api.documents import Document, EditionKey, battle_problems, remarks
from firecon.web.api.library import TheLibrary
from firecon.web.api.lobby import Created
from firecon.web.api.scenarios import ScenarioSource, TextFile
from firecon.web.errors import Denied
from firecon.web.server_rules import ServerRules
from firecon.web.stored_companion import Holder, Plan
from firecon.web.uploads import require_plain

router = APIRouter(prefix="/api/companions", tags=["companion"])


class ScenarioSide(BaseModel):
    scenario: str = Field(max_length=100)  # a built-in one
    side: int = Field(ge=0, le=1)


FleetSource = Document | TextFile | ScenarioSide


class NewSeat(BaseModel):
    side: int = Field(ge=0, le=1)
    name: SeatName | None = None
    captain: bool = False
    fleet: FleetSource | None = None
    # Tags of a scenario's units. Those that no seat names are dealt out.
    units: list[Annotated[str, Field(max_length=20)]] = Field(default=[], max_length=5000)


class NewCompanion(BaseModel):
    """With no `scenario` it is Full Thrust, and each seat brings a fleet."""

    seats: list[NewSeat] = Field(max_length=MOST_SEATS)
    own_dice: bool = False
    scenario: ScenarioSource | None = None
    name: Name | None = None
    sides: tuple[SeatName, SeatName] = ("Blue", "Orange")
    edition: EditionKey | None = None  # a format's outranks it. With neither, the first fleet's
    format: FormatFile | str | None = None  # a club format's file, or an example's id
    movement: Literal["cinematic", "vector"] = "cinematic"
    turns: int = Field(default=MOST_TURNS, ge=1, le=MOST_TURNS)
    options: dict[Annotated[str, Field(max_length=50)], bool] = Field(default={}, max_length=50)


class UnitTag(BaseModel):
    tag: str = Field(max_length=20)


class Brought(BaseModel):
    notes: list[str]  # what reading the fleet assumed or changed


def _read_fleet(source: FleetSource, served: ServerRules) -> Fleet:
    rules = served.thrust
    if isinstance(source, Document):
        return source.read(rules)
    if isinstance(source, TextFile):
        require_plain([source.name, source.text], "The fleet")
        fleets = fleets_from(source.text, source.name, rules)
        ships = ships_of(fleets)
        return fleets[0] if len(fleets) == 1 else Fleet("", ships)
    if path := built_in_scenarios().get(source.scenario):
        _, setup = ScenarioSource(keys=read_toml(path)).read(served.house)
        if setup.scenario.game == GAME:
            return seating.fleet_of_side(setup, source.side, rules)
    raise InputError("scenario", "is not a built-in Full Thrust scenario")


def _require_fit(fleet: Fleet, rules: ServerRules, first: list[str]) -> None:
    """`first` is said before any ship's faults."""
    if any(system.kind == "reflex_field" for ship in fleet.ships for system in ship.design.systems):
        raise InputError("", "The companion does not play reflex fields.")
    faults = [
        f"{s.name}: {fault}" for s in fleet.ships for fault in battle_problems(s, rules.thrust)
    ]
    if faults:
        raise InputError("", *first, *dict.fromkeys(faults))


def _bring(
    plan: Plan, seat: seating.PlannedSeat, source: FleetSource, served: ServerRules
) -> Brought:
    """The editions cannot meet, so a fleet of the other is converted."""
    rules = with_rules(served, plan.format_rules)
    read = _read_fleet(source, rules)
    if not 0 < len(read.ships) <= MOST_UNITS:
        raise InputError("", f"A fleet needs from 1 to {MOST_UNITS} ships.")
    others = [each for each in plan.seats if each is not seat]
    edition = plan.terms.get("edition") or seating.edition_of(others) or read.edition
    fleet = replace(read.in_edition(edition, rules.thrust), points=plan.terms.get("points", "npv"))
    told = [f"This battle follows the {EDITION_NAMES[edition]} edition, so the fleet is converted."]
    told *= any(ship.design.edition != edition for ship in read.ships)
    _require_fit(fleet, rules, told)
    seating.bring(seat, fleet, rules.thrust)
    seat.breaches = breaches(fleet, plan.club_format, rules.thrust) if plan.club_format else []
    return Brought(notes=told + remarks(fleet, lambda ship: ship.notes))


def _seats(wanted: list[NewSeat], sides: list[str]) -> list[seating.PlannedSeat]:
    """One with no name takes its side's, and a number if the side has several."""
    of_side = [seat.side for seat in wanted]
    if set(of_side) != {0, 1}:
        raise InputError("", "Each side needs a seat.")
    seats = []
    for place, seat in enumerate(wanted):
        number = f" {of_side[: place + 1].count(seat.side)}" * (of_side.count(seat.side) > 1)
        name = seat.name or sides[seat.side][:27].strip() + number
        seats.append(seating.PlannedSeat(side=seat.side, name=name, captain=seat.captain))
    return seats


def plan_of(body: NewCompanion, rules: ServerRules) -> Plan:
    setup = body.scenario.read(rules.house)[1] if body.scenario else None
    sides = setup.scenario.sides if setup else list(body.sides)
    plan = Plan(
        game=setup.scenario.game if setup else GAME,
        name=body.name or (setup.scenario.name if setup else " v ".join(sides)),
        sides=sides,
        own_dice=body.own_dice,
        seats=_seats(body.seats, sides),
        holders=[Holder() for _ in body.seats],
    )
    if plan.game not in GAMES:
        raise InputError("", f"The companion does not play {plan.game}.")
    scenario = setup and setup.scenario
    options = scenario.table.options if isinstance(scenario, ThrustScenario) else None
    if options.bogeys if options else body.options.get("bogeys"):
        raise InputError("", f"{NO_BOGEYS.capitalize()}.")
    if isinstance(scenario, ThrustScenario) and any_ambush(scenario.table, scenario.ships):
        raise InputError("", f"{NO_AMBUSH.capitalize()}.")
    if setup:
        if any(seat.fleet for seat in body.seats):
            raise InputError("", "A scenario has its own units, so its seats take no fleets.")
        plan.setup = setup.document
        seating.deal(setup, plan.seats)
        for seat, wanted in zip(plan.seats, body.seats, strict=True):
            for tag in wanted.units:
                seating.give(plan.seats, seat, tag)
        return plan
    if sides[0].casefold() == sides[1].casefold():
        raise InputError("", "The sides need different names.")
    fill(OptionsForm, body.options, "options")
    terms = body.model_dump(include={"edition", "movement", "turns", "options"}, exclude_none=True)
    if body.format:
        format, plan.format_rules = read_format(body.format, rules)
        plan.club_format = format
        terms["points"] = format.points
        if format.edition in EDITION_NAMES:
            terms["edition"] = format.edition
    plan.terms = {"name": plan.name, "engagement": "standard", **terms}
    for seat, wanted in zip(plan.seats, body.seats, strict=True):
        if wanted.fleet:
            _bring(plan, seat, wanted.fleet, rules)
    return plan


@router.get("")
def list_companions(
    companions: TheCompanions, device: Device, member: MemberOrGuest
) -> list[CompanionSummary]:
    """Those that the asker set up or plays in, the newest first. The host gets them all."""
    return [summary_of(stored, device, member) for stored in companions.listed(device, member)]


@router.post("", status_code=201)
def create_companion(
    body: NewCompanion,
    rules: TheRules,
    library: TheLibrary,
    companions: TheCompanions,
    member: Member,
) -> Created:
    """Its seats are free, and it waits for `begin`."""
    with library.in_use():
        plan = plan_of(body, rules)
    return Created(id=companions.create(member, plan))


@router.delete("/{id}", status_code=204)
def delete_companion(id: str, companions: TheCompanions, member: Member) -> None:
    companions.delete(id, member)


@router.put("/{id}/seats/{seat}/fleet", dependencies=[Queued])
def bring_fleet(
    id: str,
    seat: int,
    source: FleetSource,
    rules: TheRules,
    companions: TheCompanions,
    device: Device,
    member: MemberOrGuest,
) -> Brought:
    """From its player or the owner: keys, a file, a post, a share code or a scenario's side."""
    with companions.changing(id) as stored:
        planned, own = stored.seat(seat), seat in stored.held_by(device)
        if not own:
            stored.require_owner(member)
        stored.require_unbegun()
        if stored.plan.setup is not None:
            raise Denied(409, "This battle is fought with its scenario's units.")
        brought = _bring(stored.plan, planned, source, rules)
        stored.plan.holders[seat].own_fleet = own
    return brought


@router.post("/{id}/seats/{seat}/units", status_code=204)
def give_unit(
    id: str,
    seat: int,
    body: UnitTag,
    companions: TheCompanions,
    device: Device,
    member: MemberOrGuest,
) -> None:
    """For its side's players or the owner: move one of a scenario's units to this seat."""
    with companions.changing(id) as stored:
        if stored.seat(seat).side not in stored.sides_of(device):
            stored.require_owner(member)
        stored.require_unbegun()
        if stored.plan.setup is None:
            raise Denied(409, "Each seat commands the fleet that it brought.")
        seating.give(stored.plan.seats, stored.seat(seat), body.tag)


@router.post("/{id}/begin", status_code=204)
def begin(id: str, rules: TheRules, companions: TheCompanions, member: MemberOrGuest) -> None:
    """For the owner, once every seat has a ship. Players can still join afterwards."""
    with companions.changing(id) as stored:
        stored.require_owner(member)
        if stored.companion:
            return
        plan = stored.plan
        seating.require_units(plan.seats)
        if plan.setup is None:
            rules = with_rules(rules, plan.format_rules)
            sides = seating.fleet_sides(plan.sides, plan.seats, rules.thrust)
            _, setup = ScenarioSource(keys=plan.terms | {"sides": sides}).read(rules.house)
        else:
            setup = rebuild_scenario(plan.game, plan.setup, plan.name)
        stored.companion = seating.begin(setup, plan.seats, plan.own_dice)
