"""Starting games and finding them again."""

from functools import cache

from fastapi import APIRouter, Request
from fastapi.concurrency import run_in_threadpool
from pydantic import BaseModel, Field

from firecon.captains.roster import DEFAULT_CAPTAIN
from firecon.files.disk import decoded
from firecon.lab.battles import captain_name
from firecon.web.api.callers import Device, EnrolledDevice, HostOnly, TheClub, Token
from firecon.web.api.shapes import GameSummary, summary_of
from firecon.web.api.sources import Offer, ScenarioSource, built_in_offers, offer_of
from firecon.web.customs import cleared
from firecon.web.house import club_rules
from firecon.web.ledger import Seat, SeatKind

router = APIRouter(prefix="/api", tags=["lobby"])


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
def join(body: Token, club: TheClub, device: EnrolledDevice) -> Seated:
    """Spend an invitation: this browser now holds its seat."""
    id, side = club.join(body.token, device)
    return Seated(id=id, side=side)


@router.post("/records", status_code=201, dependencies=[HostOnly])
async def open_record(request: Request, club: TheClub, device: EnrolledDevice) -> Created:
    """The body is a finished game's record. It is verified, and kept for replay."""
    text = decoded(await request.body(), "The file")
    record = await run_in_threadpool(cleared, text)
    return Created(id=await run_in_threadpool(club.admit, record, device))
