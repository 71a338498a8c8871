"""Campaigns. A campaign's id, which cannot be guessed, lets anybody read its story."""

import math
from contextlib import suppress
from typing import Annotated, Any, Self

from fastapi import APIRouter, Path
from pydantic import BaseModel, Field, model_validator

from firecon.battles.captains import captain_name
from firecon.captains.roster import DEFAULT_CAPTAIN
from firecon.files.campaigns.plan import Plan
from firecon.files.campaigns.reading import built_in_campaigns, plan_from
from firecon.files.disk import read_toml, toml_from
from firecon.files.errors import InputError, quoted, suggestion
from firecon.files.forms import as_lookup
from firecon.files.rosters import RosterUnit
from firecon.odds.deadline import TooSlowError, deadline
from firecon.web.api.auth import (
    Device,
    EnrolledDevice,
    Member,
    MemberOrGuest,
    MembersOnly,
    TheRules,
    Token,
    from_app,
)
from firecon.web.api.library import TheLibrary
from firecon.web.api.scenarios import TextFile
from firecon.web.campaigns import Campaigns
from firecon.web.errors import Denied
from firecon.web.member_limits import CAMPAIGN_SECONDS, HOST
from firecon.web.models import SeatKind
from firecon.web.server_rules import ServerRules, once_per_app
from firecon.web.stored_campaign import Player, StoredCampaign

router = APIRouter(prefix="/api", tags=["campaigns"])

TheCampaigns = Annotated[Campaigns, from_app("campaigns")]


class CampaignOffer(BaseModel):
    name: str
    description: str
    game: str
    sides: list[str]
    fewest: int  # battles
    most: int


class PlayerRequest(BaseModel):
    kind: SeatKind
    captain: str = Field(default=DEFAULT_CAPTAIN, max_length=40)


class NewCampaign(BaseModel):
    """A built-in campaign's `name`, or a `file`. Whatever that names, the server reads no path."""

    name: str = Field(default="", max_length=200)
    file: TextFile | None = None
    seats: list[PlayerRequest] = Field(min_length=2, max_length=2)

    @model_validator(mode="after")
    def _played(self) -> Self:
        if all(seat.kind != "here" for seat in self.seats):
            raise ValueError("one side must be played by a person here")
        return self


class Made(BaseModel):
    id: str


class CampaignSide(BaseModel):
    name: str
    kind: SeatKind
    captain: str | None  # if one plays it
    player: str
    awaited: bool  # its friend has not joined
    yours: bool
    may_invite: bool
    invited: bool  # if you may invite: a link has been made, and not used


class CampaignSummary(BaseModel):
    id: str
    name: str
    game: str
    sides: list[CampaignSide]
    created: float
    chapters: int  # battles that have been settled, and so the number of the next, from 0
    next: str  # its name
    ending: str  # empty until it is over
    owned: bool


class ListedUnit(BaseModel):
    name: str
    design: str
    fighters: int  # that it has left, if it is a Galactica flight
    damage: str  # in words
    lost: bool


class Told(BaseModel):
    """A battle that has been settled."""

    name: str
    story: str
    winner: str | None
    outcome: str
    losses: list[str]
    aftermath: str
    between: list[str]
    log: list[str]  # of the repairs
    game: str | None  # its id, unless it was deleted or never fought


class CampaignStory(BaseModel):
    summary: CampaignSummary
    description: str
    chapters: list[Told]
    story: str  # of the next battle
    battle: str | None  # the id of its game, once that is made
    fleets: list[list[ListedUnit]]  # your own for the next battle, and another's as last seen
    behind: list[list[ListedUnit]]  # the rest of your own, which the next battle leaves out


class InvitedSide(BaseModel):
    side: int


def listed_units(units: list[RosterUnit]) -> list[ListedUnit]:
    """The lost last."""
    facts = {"name", "fighters", "damage", "lost"}
    return [
        ListedUnit(design=unit.designs[0], **unit.model_dump(include=facts))
        for unit in sorted(units, key=lambda unit: unit.lost)
        if unit.listed
    ]


def _plan(keys: dict[str, Any], source: str, rules: ServerRules) -> Plan:
    """Under the server's house rules for its game, which is not known until it is read."""
    house = rules.house
    if house.files():
        with suppress(InputError):
            plan = plan_from(keys, source, None, house.galactica)
            if house.of_game(plan.game) is house.galactica:
                return plan
    return plan_from(keys, source, None, house.thrust)


@once_per_app
def _built_in(rules: ServerRules) -> list[Plan]:
    plans = []
    for path in built_in_campaigns().values():
        with suppress(InputError):  # house rules may forbid its ships
            plans.append(_plan(read_toml(path), path.name, rules))
    return sorted(plans, key=lambda plan: plan.game)


def _named(name: str, rules: ServerRules) -> Plan:
    plans = _built_in(rules)
    for plan in plans:
        if as_lookup(plan.name) == as_lookup(name):
            return plan
    hint = suggestion(name, [plan.name for plan in plans])
    raise InputError("", f"{quoted(name)} is not a built-in campaign{hint}")


def _uploaded(file: TextFile, rules: ServerRules, library: TheLibrary, member: str) -> Plan:
    try:
        with library.in_use(), deadline(math.inf if member == HOST else CAMPAIGN_SECONDS):
            return _plan(toml_from(file.text, file.name), file.name, rules)
    except TooSlowError:
        limit = f"A member's campaign may take {CAMPAIGN_SECONDS} seconds to check."
        raise Denied(413, f"{limit} Give it fewer battles, links or units.") from None


def _offer(plan: Plan) -> CampaignOffer:
    fewest, most = plan.lengths()
    facts = plan.model_dump(include={"name", "description", "game", "sides"})
    return CampaignOffer(**facts, fewest=fewest, most=most)


def _summary(stored: StoredCampaign, device: str, member: str | None) -> CampaignSummary:
    outline, held = stored.outline, stored.sides_of(device, member)
    sides = [
        CampaignSide(
            name=outline.sides[side],
            kind=player.kind,
            captain=player.captain if player.kind == "captain" else None,
            player=player.name,
            awaited=player.is_awaited(),
            yours=side in held,
            may_invite=(may := stored.may_invite(side, device, member)),
            invited=may and player.invitation is not None,
        )
        for side, player in enumerate(outline.players)
    ]
    facts = outline.model_dump(include={"name", "game", "created", "chapters", "next", "ending"})
    return CampaignSummary(**facts, id=stored.id, sides=sides, owned=stored.is_run_by(member))


@router.get("/campaign-offers", dependencies=[MembersOnly])
def offers(rules: TheRules) -> list[CampaignOffer]:
    """The built-in campaigns."""
    return list(map(_offer, _built_in(rules)))


@router.post("/campaign-offers")
def check(file: TextFile, rules: TheRules, library: TheLibrary, member: Member) -> CampaignOffer:
    """Read a campaign's file without starting it."""
    return _offer(_uploaded(file, rules, library, member))


@router.get("/campaigns")
def listed(campaigns: TheCampaigns, device: Device, member: MemberOrGuest) -> list[CampaignSummary]:
    """Those that the caller started or plays in, the newest first. The host is shown all."""
    return [_summary(stored, device, member) for stored in campaigns.listed(device, member)]


@router.post("/campaigns", status_code=201)
def create(
    body: NewCampaign,
    campaigns: TheCampaigns,
    rules: TheRules,
    library: TheLibrary,
    member: Member,
    device: EnrolledDevice,
) -> Made:
    plan = _uploaded(body.file, rules, library, member) if body.file else _named(body.name, rules)
    players = [Player(kind=s.kind, captain=captain_name(plan.game, s.captain)) for s in body.seats]
    return Made(id=campaigns.create(member, device, plan, players))


@router.get("/campaigns/{id}")
def story(id: str, campaigns: TheCampaigns, device: Device, member: MemberOrGuest) -> CampaignStory:
    """The story so far. It holds no briefing, no Death Squad and nothing of later battles."""
    with campaigns.reading(id) as stored:
        campaign, games = stored.campaign(), campaigns.games_of(id)
        state, held = campaign.state, stored.sides_of(device, member)
        behind = [campaign.staying_behind(n) if n in held else [] for n in range(2)]
        fleets = [campaign.forces()[n] if n in held else state.rosters[n] for n in range(2)]
        for side in range(2):
            for unit in behind[side]:
                fleets[side].remove(unit)  # one at a time, since two units may be alike
        chapters = [
            Told(**chapter.model_dump(), winner=chapter.result["winner"], game=games.get(number))
            for number, chapter in enumerate(state.chapters)
        ]
        return CampaignStory(
            summary=_summary(stored, device, member),
            description=campaign.plan.description,
            chapters=chapters,
            story="" if campaign.is_over() else campaign.next_battle().story,
            battle=games.get(len(chapters)),
            fleets=list(map(listed_units, fleets)),
            behind=list(map(listed_units, behind)),
        )


@router.post("/campaigns/{id}/battles/{number}")
def battle(
    id: str, number: int, campaigns: TheCampaigns, device: EnrolledDevice, member: MemberOrGuest
) -> Made:
    """The next battle's game. `number` is the summary's `chapters`. A repeat gets the same game."""
    return Made(id=campaigns.battle(id, number, device, member))


@router.post("/campaigns/{id}/seats/{side}/invitation", status_code=201)
def invite(
    id: str,
    side: Annotated[int, Path(ge=0, le=1)],
    campaigns: TheCampaigns,
    device: Device,
    member: MemberOrGuest,
) -> Token:
    """It seats one browser for the whole campaign, and replaces any earlier one for that side."""
    with campaigns.changing(id) as stored:
        return Token(token=stored.invite(side, device, member))


@router.post("/campaigns/{id}/invitation")
def invitation(id: str, body: Token, campaigns: TheCampaigns, device: Device) -> InvitedSide:
    """The side that an invitation gives, without spending it."""
    with campaigns.reading(id) as stored:
        return InvitedSide(side=stored.invited(body.token, device))


@router.post("/campaigns/{id}/join", status_code=204)
def join(id: str, body: Token, campaigns: TheCampaigns, device: EnrolledDevice) -> None:
    """Spend an invitation. A repeat does nothing."""
    with campaigns.changing(id) as stored:
        stored.join(body.token, device)


@router.delete("/campaigns/{id}", status_code=204)
def delete(id: str, campaigns: TheCampaigns, member: Member) -> None:
    """For its owner or the host. Its games stay."""
    campaigns.delete(id, member)
