"""Starting games and finding them again, and the optional rules to start them with."""

from dataclasses import asdict, dataclass
from typing import Annotated, Self

from fastapi import APIRouter, Query, Request
from fastapi.concurrency import run_in_threadpool
from pydantic import BaseModel, Field, model_validator

from firecon.battles.captains import captain_name
from firecon.battles.choices.teams import Share
from firecon.battles.shares import deal, share_out, shares_of
from firecon.captains.roster import DEFAULT_CAPTAIN
from firecon.core.game import SIDES
from firecon.files.disk import decoded
from firecon.files.games import GAMES
from firecon.files.records import MOST_SEATS
from firecon.files.thrust.scenario_forms import ScenarioForm, SideForm
from firecon.web.api.auth import (
    Device,
    EnrolledDevice,
    Member,
    MembersOnly,
    TheGames,
    TheRules,
    Token,
)
from firecon.web.api.library import TheLibrary
from firecon.web.api.responses import GameSummary, summary_of
from firecon.web.api.scenarios import (
    NOT_IN_CONTINUUM,
    ScenarioSource,
    ScenarioSummary,
    built_in_summaries,
    scenario_summary,
)
from firecon.web.member_games import games_of, seat_taken_with
from firecon.web.models import Seat, SeatKind
from firecon.web.server_rules import once_per_app
from firecon.web.uploads import checked_record

router = APIRouter(prefix="/api", tags=["lobby"])

TeamSize = Annotated[int, Field(ge=1, lt=MOST_SEATS)]


class SeatRequest(BaseModel):
    kind: SeatKind
    captain: str = Field(default=DEFAULT_CAPTAIN, max_length=40)
    side: int | None = Field(default=None, ge=0, le=1)  # seats 0 and 1 need not say
    units: list[Annotated[str, Field(max_length=12)]] = Field(default=[], max_length=5000)  # tags


class NewGame(BaseModel):
    scenario: ScenarioSource
    seats: list[SeatRequest] = Field(min_length=SIDES, max_length=MOST_SEATS)

    @model_validator(mode="after")
    def _sided(self) -> Self:
        first, second, *others = (seat.side for seat in self.seats)
        if first == 1 or second == 0 or None in others:
            raise ValueError("seats 0 and 1 play sides 0 and 1, and each later seat needs a `side`")
        return self


@dataclass(frozen=True, kw_only=True)
class DealtShare(Share):
    player: int | None  # in its side's team, from 0. None if it goes with its carrier


class Created(BaseModel):
    id: str


class Seated(BaseModel):
    id: str
    side: int  # the seat's number


@router.get("/scenarios")
@once_per_app
def scenarios(rules: TheRules) -> list[ScenarioSummary]:
    """The built-in scenarios. Send one's `keys` back to start it."""
    return built_in_summaries(rules.house)


@router.get("/house-rules")
def house_rules(rules: TheRules) -> list[str]:
    """The names of those that the server was started with."""
    return [file.name() for file in rules.house.files()]


@router.post("/scenarios/check", dependencies=[MembersOnly])
def check_scenario(source: ScenarioSource, rules: TheRules, library: TheLibrary) -> ScenarioSummary:
    """Read a scenario without starting it."""
    with library.in_use():
        keys, setup = source.read(rules.house)
    return scenario_summary(setup.scenario.name, keys, setup)


@router.post("/scenarios/units", dependencies=[MembersOnly])
def scenario_units(
    source: ScenarioSource,
    rules: TheRules,
    library: TheLibrary,
    players: Annotated[tuple[TeamSize, TeamSize], Query(description="On each side.")] = (1, 1),
) -> list[DealtShare]:
    """What there is to share among a side's seats, and how it is dealt if they name no units."""
    with library.in_use():
        shares = shares_of(source.read(rules.house)[1].scenario)
    dealt = [deal([s for s in shares if s.side == n], range(players[n])) for n in range(SIDES)]
    return [DealtShare(**asdict(s), player=dealt[s.side].get(s.tags[0])) for s in shares]


@router.get("/games")
def games(games: TheGames, device: Device, member: Member) -> list[GameSummary]:
    """Those that the asker started or plays in, the latest first."""
    return [summary_of(*game, device) for game in games_of(games, member, device)]


@router.post("/games", status_code=201, dependencies=[MembersOnly])
def create_game(
    body: NewGame, rules: TheRules, library: TheLibrary, games: TheGames, device: EnrolledDevice
) -> Created:
    """It begins once every person's seat is taken and ready."""
    with library.in_use():
        _, setup = body.scenario.read(rules.house)
    game = setup.scenario.game
    wishes = [(n if s.side is None else s.side, s.units) for n, s in enumerate(body.seats)]
    seats = [
        Seat(kind=seat.kind, captain=captain_name(game, seat.captain), side=side, units=units)
        for seat, (side, _), units in zip(
            body.seats, wishes, share_out(setup.scenario, wishes), strict=True
        )
    ]
    return Created(id=games.create(setup, seats, device))


@router.post("/join")
def join(body: Token, games: TheGames, device: EnrolledDevice) -> Seated:
    """Spend an invitation: this browser now holds its seat. A repeat gets the same answer."""
    id, side = seat_taken_with(games, body.token, device) or games.join(body.token, device)
    return Seated(id=id, side=side)


@router.post("/records", status_code=201, dependencies=[MembersOnly])
async def open_record(request: Request, games: TheGames, device: EnrolledDevice) -> Created:
    """The body is a finished game's record. It is verified, and kept for replay."""
    text = decoded(await request.body(), "The file")
    record = await run_in_threadpool(checked_record, text)
    return Created(id=await games.admit(record, device))


class Option(BaseModel):
    key: str
    title: str
    default: bool


@router.get("/options")
@once_per_app
def options(rules: TheRules) -> dict[str, list[Option]]:
    """The optional rules, by game."""
    house = {"full-thrust": rules.thrust.options}
    return {
        game: [
            Option(key=key, title=f.title or key, default=getattr(house.get(game), key, f.default))
            for key, f in files.options.model_fields.items()
        ]
        for game, files in GAMES.items()
    }


class Engagement(BaseModel):
    turns: int
    table: tuple[float, float]
    options: dict[str, bool]
    not_in_continuum: list[str]  # options


@router.get("/engagement")
@once_per_app
def engagement(rules: TheRules) -> Engagement:
    """What `engagement = "standard"` sets, less the options that house rules have settled."""
    sides = [SideForm(name=name, fleet={}) for name in "AB"]
    form = ScenarioForm(name="Sample", engagement="standard", sides=sides)
    settled = {key for file in rules.house.thrust for key in file.data.get("options", {})}
    chosen = form.options.model_dump(exclude_unset=True, exclude=settled)
    return Engagement(
        turns=form.turns, table=form.table, options=chosen, not_in_continuum=list(NOT_IN_CONTINUUM)
    )
