"""Starting games and finding them again."""

from functools import cache
from typing import Annotated

from fastapi import APIRouter, Request, Response
from fastapi.concurrency import run_in_threadpool
from pydantic import BaseModel, Field

from firecon.captains.roster import DEFAULT_CAPTAIN, ROSTER
from firecon.core.version import VERSION, compiled
from firecon.lab.battles import captain_name
from firecon.web.api.callers import Device, EnrolledDevice, HostOnly, TheClub, ThePolicy, set_cookie
from firecon.web.api.shapes import GameSummary, summary_of
from firecon.web.api.sources import Offer, ScenarioSource, built_in_offers, offer_of
from firecon.web.customs import cleared
from firecon.web.errors import Denied
from firecon.web.house import club_rules
from firecon.web.ledger import Seat, SeatKind

router = APIRouter(prefix="/api", tags=["lobby"])

Token = Annotated[str, Field(max_length=200)]


class SeatRequest(BaseModel):
    kind: SeatKind
    captain: str = Field(default=DEFAULT_CAPTAIN, max_length=40)


class NewGame(BaseModel):
    scenario: ScenarioSource
    seats: tuple[SeatRequest, SeatRequest]


class Created(BaseModel):
    id: str


class Seated(BaseModel):
    id: str
    side: int


class TokenBody(BaseModel):
    token: Token


class About(BaseModel):
    version: str
    compiled: bool
    host: bool  # whether this browser may start games
    open: bool  # to a network, or behind a proxy
    public_url: str | None
    captains: dict[str, list[str]]


@router.get("/about")
def about(request: Request, policy: ThePolicy, device: EnrolledDevice) -> About:
    return About(
        version=VERSION,
        compiled=compiled(),
        host=policy.is_host(request),
        open=policy.is_open(),
        public_url=policy.public_url,
        captains={game: list(captains) for game, captains in ROSTER.items()},
    )


@router.post("/host", status_code=204)
def sign_in(body: TokenBody, request: Request, response: Response, policy: ThePolicy) -> None:
    """Trade the host's token for a cookie."""
    if not policy.admits(body.token):
        raise Denied(403, "That is not this server's host link.")
    set_cookie(request, response, policy.host_cookie, policy.host_token)


@router.get("/scenarios")
@cache
def scenarios() -> list[Offer]:
    """The built-in scenarios. Send one's `keys` back to start it."""
    return built_in_offers()


@router.get("/house-rules")
def house_rules() -> list[str]:
    """The names of those that the server was started with."""
    return [rules.name() for rules in club_rules().files()]


@router.post("/scenarios/check", dependencies=[HostOnly])
def check_scenario(source: ScenarioSource) -> Offer:
    """Read a scenario without starting it."""
    keys, setup = source.read()
    return offer_of(setup.scenario.name, keys, setup)


@router.get("/games", dependencies=[HostOnly])
def games(club: TheClub, device: Device) -> list[GameSummary]:
    """Every game on the server, the latest first."""
    return [summary_of(id, charter, progress, device) for id, charter, progress in club.listed()]


@router.post("/games", status_code=201, dependencies=[HostOnly])
def create_game(body: NewGame, club: TheClub, device: EnrolledDevice) -> Created:
    """It begins once every person's seat is taken and ready."""
    _, setup = body.scenario.read()
    game = setup.scenario.game
    seats = [Seat(kind=seat.kind, captain=captain_name(game, seat.captain)) for seat in body.seats]
    return Created(id=club.create(setup, seats, device))


@router.post("/join")
def join(body: TokenBody, club: TheClub, device: EnrolledDevice) -> Seated:
    """Spend an invitation: this browser now holds its seat."""
    id, side = club.join(body.token, device)
    return Seated(id=id, side=side)


@router.post("/records", status_code=201, dependencies=[HostOnly])
async def open_record(request: Request, club: TheClub, device: EnrolledDevice) -> Created:
    """The body is a finished game's record. It is verified, and kept for replay."""
    try:
        text = (await request.body()).decode("utf-8-sig")
    except UnicodeDecodeError:
        raise Denied(422, "That is not a record: it is not UTF-8 text.") from None
    record = await run_in_threadpool(cleared, text)
    return Created(id=await run_in_threadpool(club.admit, record, device))
