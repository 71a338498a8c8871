"""Playing and watching one game. Its id, which cannot be guessed, is its spectator link."""

import asyncio
import hashlib
import re
from collections.abc import AsyncIterator
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Path, Query, Request
from fastapi.responses import HTMLResponse, Response
from fastapi.sse import EventSourceResponse, ServerSentEvent
from pydantic import BaseModel, Field
from pydantic_core import to_json
from starlette.requests import ClientDisconnect

from firecon.battles.choices import CHOICES
from firecon.battles.seats import Handover, Seat
from firecon.battles.teams import Team
from firecon.core.journal import EVERYONE, REFEREE, side_only
from firecon.draw.games import game_drawing
from firecon.draw.report import report_page, step_data
from firecon.files.records import MOST_SEATS, record_text
from firecon.web.api.auth import Device, EnrolledDevice, HostOnly, Member, Queued, TheGames
from firecon.web.api.changes import marks
from firecon.web.api.responses import (
    Ending,
    GameState,
    GameSummary,
    LastMove,
    SeatState,
    TeamState,
    summary_of,
)
from firecon.web.errors import Denied
from firecon.web.member_games import delete_game, require_hosts_game
from firecon.web.stored_game import StoredGame

router = APIRouter(prefix="/api/games/{id}", tags=["play"])

# A seat's number is called `side` in a URL. Seats 0 and 1 are those of the two sides.
SeatNumber = Annotated[int, Path(alias="side", ge=0, lt=MOST_SEATS)]
Viewer = Annotated[
    int | None, Query(alias="side", ge=0, lt=MOST_SEATS, description="A seat; none to spectate.")
]
_MOST_DETAILED = 12  # units, each against every target


class OrderText(BaseModel):
    text: str = Field(max_length=200_000)


class Suggestion(OrderText):
    reason: str  # empty if that captain gives none


class Submission(OrderText):
    ticket: int


class Inquiry(BaseModel):
    ticket: int
    units: list[Annotated[str, Field(max_length=12)]] = Field(max_length=5000)  # tags
    text: str = Field(default="", max_length=200_000)  # the order so far
    target: str = Field(default="", max_length=12)  # Galactica: this enemy alone


class Value(BaseModel):
    value: str = Field(pattern="^[0-9a-f]{32,128}$")


class Absence(BaseModel):
    absent: bool = True


class Invitation(BaseModel):
    token: str


class HandoverRequest(BaseModel):
    decisions: list[Annotated[str, Field(max_length=20)]] = Field(default=[], max_length=50)
    always_ask: list[Annotated[str, Field(max_length=20)]] = Field(default=[], max_length=50)
    units: list[Annotated[str, Field(max_length=12)]] = Field(default=[], max_length=5000)


def _audience(stored: StoredGame, number: int | None, device: str) -> int:
    return EVERYONE if number is None else side_only(stored.held_seat(number, device).side)


def _mark(
    stored: StoredGame, number: int | None, audience: int, summary: GameSummary, trouble: str
) -> str:
    """Made only of what the viewer is sent, so that its changing tells nothing more."""
    seen = sum(map(stored.battle.journal.audiences.count, {audience, EVERYONE}))
    seat = None if number is None else stored.seat(number)
    own = seat and (
        seat.ticket,
        seat.handover,
        stored.progress.last_move(stored.progress.number(seat)),
        [mate.part for mate in stored.progress.team(seat.side)],
    )
    return hashlib.sha256(to_json([summary, seen, own, trouble])).hexdigest()[:16]


def _team_state(stored: StoredGame, seat: Seat, team: Team) -> TeamState:
    number = stored.progress.number
    return TeamState(
        commanders={tag: number(mate) for tag, mate in team.commanders.items()},
        parts={number(mate): mate.part.text for mate in team.seats if mate.part},
        drawn=team.drawn(seat),
        in_turns=team.in_turns,
        may_change=stored.battle.has_part_waiting(seat),
    )


def _seat_state(stored: StoredGame, number: int) -> SeatState:
    seat, progress, listing = stored.seat(number), stored.progress, CHOICES[stored.info.game]
    move = progress.last_move(number)
    seen = SeatState(
        ticket=seat.ticket,
        to_play=progress.owes(number) and not stored.playing().left_to_captain(seat),
        choices=None,
        handover=seat.handover,
        last_move=LastMove(turn=move.turn, decision=move.decision) if move else None,
        taken_back="",
    )
    if not stored.battle.in_play():
        return seen
    game = stored.playing().game
    team, view = stored.battle.team(seat.side), game.view(seat.side)
    if seen.to_play:
        seen.choices = team.choices(seat) if team else listing.choices(view)
        seen.taken_back = progress.drafts.get(number, "")
    elif not team:
        seen.plan = listing.plan(view, game.sealed(seat.side))
    if team:
        seen.plan, seen.team = team.plan(), _team_state(stored, seat, team)
        if seen.team.may_change:
            seen.last_move = LastMove(turn=progress.turn, decision=progress.decision)
    return seen


def _ending(stored: StoredGame) -> Ending:
    events = stored.battle.journal.events if stored.progress.result else []
    end: Any = next((event for event in reversed(events) if event["kind"] == "end"), {})
    return Ending(grade=str(end.get("grade", "")), reason=str(end.get("reason", "")))


@router.get("", response_model=GameState)
async def state(
    id: str,
    games: TheGames,
    device: Device,
    number: Viewer = None,
    since: Annotated[int, Query(ge=0)] = 0,
    story: Annotated[bool, Query(description="False for no steps, which is quicker.")] = True,
) -> Response:
    """The game as one seat sees it, or as both do, with its story from step `since`."""

    def answer(stored: StoredGame) -> Response:
        game = stored.info.game
        audience = _audience(stored, number, device)
        steps = stored.steps(audience) if story else []
        events = stored.battle.journal.events
        summary = summary_of(id, stored.info, stored.progress, device)
        seen = GameState(
            summary=summary,
            ending=_ending(stored),
            seat=None if number is None else _seat_state(stored, number),
            decisions=CHOICES[game].decisions_in(stored.battle.setup.scenario),
            credit=game_drawing(game, "game").credit(events[0]) if events else "",
            first_step=min(since, len(steps)),
            steps=[step_data(step) for step in steps[since:]],
            trouble=games.store.trouble,
            mark=_mark(stored, number, audience, summary, games.store.trouble),
        )
        # Written under the lock, since the last step goes on growing.
        return Response(seen.model_dump_json(by_alias=True), media_type="application/json")

    return await games.read(id, answer)


async def _mark_now(id: str, games: TheGames, device: Device, number: Viewer = None) -> str:
    def mark(stored: StoredGame) -> str:
        summary = summary_of(id, stored.info, stored.progress, device)
        audience = _audience(stored, number, device)
        return _mark(stored, number, audience, summary, games.store.trouble)

    return await games.read_briefly(id, mark)


# The dependency refuses a stranger while a status can still be sent.
@router.get("/changes", response_class=EventSourceResponse, dependencies=[Depends(_mark_now)])
async def changes(
    id: str, request: Request, games: TheGames, device: Device, number: Viewer = None
) -> AsyncIterator[ServerSentEvent]:
    """Server-sent events: the viewer's `mark`, at once and whenever it changes."""
    with request.app.state.notifier.watching(id, number):
        async for mark in marks(request, id, lambda: _mark_now(id, games, device, number)):
            yield mark


@router.post("/seats/{side}/ready", status_code=204)
def ready(id: str, number: SeatNumber, body: Value, games: TheGames, device: Device) -> None:
    """Give the seat's random share of the dice's key, having seen `commitment`. The first holds."""
    with games.changing(id) as stored:
        seat = stored.held_seat(number, device)
        seat.value = seat.value or body.value
        stored.battle.begin_if_ready(stored.info.key)


@router.post("/seats/{side}/orders", status_code=204)
async def order(
    id: str, number: SeatNumber, body: Submission, games: TheGames, device: Device
) -> None:
    """It is answered once it is stored. A spent `ticket` gives 409, and an illegal order 422."""
    await games.order(id, number, device, body.ticket, body.text)


@router.post("/seats/{side}/preview")
def preview(
    id: str, number: SeatNumber, body: OrderText, games: TheGames, device: Device
) -> dict[str, Any]:
    """Check an order without giving it, and say what it would do."""
    with games.reading(id) as stored:
        seat, battle = stored.held_seat(number, device), stored.playing()
        listing, view = CHOICES[stored.info.game], battle.game.view(seat.side)
        checked, *later = battle.read(seat, body.text)
        read = listing.preview(view, checked)
        if team := battle.team(seat.side):
            read = team.own_ghosts(seat, read)
        for go in later:
            read["order"] |= listing.preview(view, go)["order"]
    return read | listing.odds(view, checked)


@router.post("/seats/{side}/choices")
def choices(
    id: str, number: SeatNumber, body: Inquiry, games: TheGames, device: Device
) -> dict[str, Any]:
    """By tag, what these units can do to each target. A spent `ticket` gives 409."""
    with games.reading(id) as stored:
        seat = stored.held_seat(number, device)
        game, listing = stored.playing().game, CHOICES[stored.info.game]
        side = seat.side
        if body.ticket != seat.ticket or not game.owes(side):
            raise Denied(409, "The game has moved on. Look at it again.")
        order = stored.battle.read(seat, body.text)[0] if body.text else None
        if body.target and listing.at_target:
            return listing.at_target(game.view(side), order, set(body.units), body.target)
        if len(body.units) > _MOST_DETAILED:
            raise Denied(422, f"Ask about at most {_MOST_DETAILED} units at a time.")
        return listing.details(game.view(side), order, set(body.units))


@router.get("/seats/{side}/suggestion")
async def suggestion(
    id: str,
    number: SeatNumber,
    request: Request,
    games: TheGames,
    device: Device,
    captain: str | None = None,
) -> Suggestion:
    """What the seat's captain would order, or the one named. `admiral` also says why."""

    async def hanging_up() -> None:
        while (await request.receive())["type"] != "http.disconnect":
            pass

    thinking = asyncio.create_task(games.suggest(id, number, device, captain))
    listening = asyncio.create_task(hanging_up())
    try:
        await asyncio.wait([thinking, listening], return_when=asyncio.FIRST_COMPLETED)
    finally:
        listening.cancel()
        abandoned = thinking.cancel()
    if abandoned:
        raise ClientDisconnect
    text, reason = thinking.result()
    return Suggestion(text=text, reason=reason)


@router.put("/seats/{side}/handover", status_code=204)
def hand_over(
    id: str, number: SeatNumber, body: HandoverRequest, games: TheGames, device: Device
) -> None:
    """Leave these decisions, and these units, to the captain from now on."""
    with games.changing(id) as stored:
        stored.battle.hand_over(stored.held_seat(number, device), Handover(**dict(body)))


@router.put("/seats/{side}/absence", status_code=204)
def mark_absent(
    id: str, number: SeatNumber, body: Absence, games: TheGames, device: Device
) -> None:
    """Hand a team-mate's seat to its captain. Anybody in the team can give it back."""
    with games.changing(id) as stored:
        seat, progress = stored.seat(number), stored.progress
        held = [mate for mate in progress.team(seat.side) if device in mate.devices]
        if not held:
            raise Denied(403, "Only that seat's own team can do that.")
        battle, present = stored.playing(), [m for m in held if m.attends() and m is not seat]
        if not body.absent:
            battle.mark_absent(seat, None)
        elif not present:
            raise Denied(409, "Only a team-mate who is still playing can hand that seat over.")
        elif seat.attends():
            battle.mark_absent(seat, progress.number(present[0]))


@router.post("/seats/{side}/resignation", status_code=204)
def resign(id: str, number: SeatNumber, games: TheGames, device: Device) -> None:
    """A side resigns with the last of its people. Until then, captains play for those who have."""
    with games.changing(id) as stored:
        seat, battle = stored.held_seat(number, device), stored.playing()
        for mate in stored.progress.team(seat.side):
            if device in mate.devices and battle.in_play():
                battle.resign(mate)


@router.post("/seats/{side}/invitation", status_code=201)
def invite(id: str, number: SeatNumber, games: TheGames, device: Device) -> Invitation:
    """For an empty seat, from the game's creator; or for another device, from the seat's player."""
    return Invitation(token=games.invite(id, number, device))


@router.post("/reclaim", status_code=204, dependencies=[HostOnly])
def reclaim(id: str, games: TheGames, device: EnrolledDevice) -> None:
    """Seat the host again in a new browser, in a game that no guest plays."""
    with games.changing(id) as stored:
        require_hosts_game(stored.info)
        seats = stored.progress.seats
        if any(seat.kind == "link" for seat in seats):
            raise Denied(403, "A guest plays in this game, so its seats cannot be taken back.")
        for seat in seats:
            if seat.kind == "here" and device not in seat.devices:
                seat.devices.append(device)


@router.delete("", status_code=204)
def delete(id: str, games: TheGames, member: Member) -> None:
    delete_game(games, id, member)


@router.get("/record", response_class=Response)
def record(id: str, games: TheGames) -> Response:
    """Once the game is over."""
    with games.reading(id) as stored:
        finished = stored.record()
    name = re.sub("[^a-z0-9]+", "-", finished.name.casefold()).strip("-") or "battle"
    headers = {"content-disposition": f'attachment; filename="{name}.json"'}
    return Response(record_text(finished), media_type="application/json", headers=headers)


@router.get("/report", dependencies=[Queued], response_class=HTMLResponse)
def report(id: str, games: TheGames) -> HTMLResponse:
    """The replay, once the game is over. The page's own policy names its script by hash."""
    with games.reading(id) as stored:
        finished = stored.record()
    headers = {"content-security-policy": "frame-ancestors 'none'"}
    return HTMLResponse(report_page(finished, REFEREE), headers=headers)
