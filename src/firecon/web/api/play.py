"""Playing and watching one game. Its id, which cannot be guessed, is its spectator link."""

import asyncio
import contextlib
import hashlib
import re
from collections.abc import AsyncIterator
from typing import Annotated, Any

from fastapi import APIRouter, Query, Request
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import HTMLResponse, Response, StreamingResponse
from pydantic import BaseModel, Field
from starlette.requests import ClientDisconnect

from firecon.core.journal import EVERYONE, REFEREE, only
from firecon.draw.games import game_drawing
from firecon.draw.report import report_page, step_data
from firecon.files.records import record_text
from firecon.web.api.callers import Device, EnrolledDevice, HostOnly, Side, TheClub
from firecon.web.api.shapes import GameState, SeatState, summary_of
from firecon.web.club import seat_of
from firecon.web.desks import DESKS
from firecon.web.errors import Denied
from firecon.web.handover import left_to_the_captain
from firecon.web.ledger import Handover
from firecon.web.sitting import Sitting

router = APIRouter(prefix="/api/games/{id}", tags=["play"])

Viewer = Annotated[int | None, Query(ge=0, le=1, description="A seat; none to spectate.")]
_HEARTBEAT = 15.0  # seconds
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


class Invitation(BaseModel):
    token: str


class HandoverRequest(BaseModel):
    decisions: list[Annotated[str, Field(max_length=20)]] = Field(default=[], max_length=20)
    units: list[Annotated[str, Field(max_length=12)]] = Field(default=[], max_length=5000)


def _audience(sitting: Sitting, side: int | None, device: str) -> int:
    if side is None:
        return EVERYONE
    seat_of(sitting, side, device)
    return only(side)


def _mark(sitting: Sitting, side: int | None, device: str, trouble: str) -> str:
    """Made only of what the viewer is sent, so that its changing tells nothing more."""
    audience = _audience(sitting, side, device)
    seen = sum(1 for heard in sitting.journal.audiences if heard & audience == audience)
    summary = summary_of(sitting.id, sitting.charter, sitting.progress, device).model_dump_json()
    seat = None if side is None else sitting.progress.seats[side]
    own = seat and (seat.ticket, seat.handover)
    return hashlib.sha256(f"{summary} {seen} {own} {trouble}".encode()).hexdigest()[:16]


def _seat_state(sitting: Sitting, side: int) -> SeatState:
    name = sitting.charter.game
    seat = sitting.progress.seats[side]
    owes = sitting.progress.owing[side]
    to_play = owes and not left_to_the_captain(name, sitting.game(), seat, side)
    choices = DESKS[name].choices(sitting.game().view(side)) if to_play else None
    return SeatState(ticket=seat.ticket, to_play=to_play, choices=choices, handover=seat.handover)


@router.get("", response_model=GameState)
def state(
    id: str,
    club: TheClub,
    device: Device,
    side: Viewer = None,
    since: Annotated[int, Query(ge=0)] = 0,
) -> Response:
    """The game as one seat sees it, or as both do, with its story from step `since`."""
    with club.reading(id) as sitting:
        game = sitting.charter.game
        steps = sitting.steps(_audience(sitting, side, device))
        events = sitting.journal.events
        seen = GameState(
            summary=summary_of(id, sitting.charter, sitting.progress, device),
            seat=None if side is None else _seat_state(sitting, side),
            decisions=DESKS[game].decisions,
            credit=game_drawing(game, "game").credit(events[0]) if events else "",
            first_step=min(since, len(steps)),
            steps=[step_data(step) for step in steps[since:]],
            trouble=club.store.trouble,
            mark=_mark(sitting, side, device, club.store.trouble),
        )
        # Written under the lock, since the last step goes on growing.
        return Response(seen.model_dump_json(by_alias=True), media_type="application/json")


@router.get("/changes", response_class=StreamingResponse)
async def changes(
    id: str, request: Request, club: TheClub, device: Device, side: Viewer = None
) -> StreamingResponse:
    """Server-sent events: the viewer's `mark`, at once and whenever it changes."""

    def mark() -> str:
        with club.reading(id) as sitting:
            return _mark(sitting, side, device, club.store.trouble)

    async def marks() -> AsyncIterator[str]:
        last = ""
        with request.app.state.bell.listening(id) as rung, contextlib.suppress(Denied):
            yield "retry: 1000\n\n"
            while not request.app.state.closing():
                rung.clear()
                trouble = club.store.trouble
                now = await run_in_threadpool(mark)
                if now != last:
                    last = now
                    yield f"data: {now}\n\n"
                for _ in range(int(_HEARTBEAT * 2)):
                    with contextlib.suppress(TimeoutError):
                        await asyncio.wait_for(rung.wait(), 0.5)
                    if (
                        rung.is_set()
                        or request.app.state.closing()
                        or club.store.trouble != trouble
                    ):
                        break
                else:
                    yield ":\n\n"

    await run_in_threadpool(mark)  # refuse now, while a status can still be sent
    return StreamingResponse(
        marks(), media_type="text/event-stream", headers={"x-accel-buffering": "no"}
    )


@router.post("/seats/{side}/ready", status_code=204)
def ready(id: str, side: Side, body: Value, club: TheClub, device: Device) -> None:
    """Give the seat's random share of the dice's key, having seen `commitment`. The first holds."""
    with club.changing(id) as sitting:
        seat = seat_of(sitting, side, device)
        seat.value = seat.value or body.value
        sitting.begin_if_ready()


@router.post("/seats/{side}/orders", status_code=204)
async def order(id: str, side: Side, body: Submission, club: TheClub, device: Device) -> None:
    """It is answered once it is stored. A spent `ticket` gives 409, and an illegal order 422."""
    await club.order(id, side, device, body.ticket, body.text)


@router.post("/seats/{side}/preview")
def preview(id: str, side: Side, body: OrderText, club: TheClub, device: Device) -> dict[str, Any]:
    """Check an order without giving it, and say what it would do."""
    with club.reading(id) as sitting:
        seat_of(sitting, side, device)
        game = sitting.game()
        checked = game.check_text(side, body.text)
        desk, view = DESKS[sitting.charter.game], game.view(side)
        read = desk.preview(view, checked)
    return read | desk.odds(view, checked)


@router.post("/seats/{side}/choices")
def choices(id: str, side: Side, body: Inquiry, club: TheClub, device: Device) -> dict[str, Any]:
    """By tag, what these units can do to each target. A spent `ticket` gives 409."""
    with club.reading(id) as sitting:
        seat = seat_of(sitting, side, device)
        game, desk = sitting.game(), DESKS[sitting.charter.game]
        if body.ticket != seat.ticket or not game.owes(side):
            raise Denied(409, "The game has moved on. Look at it again.")
        order = game.check_text(side, body.text) if body.text else None
        if body.target and desk.at_target:
            return desk.at_target(game.view(side), order, set(body.units), body.target)
        if len(body.units) > _MOST_DETAILED:
            raise Denied(422, f"Ask about at most {_MOST_DETAILED} units at a time.")
        return desk.details(game.view(side), order, set(body.units))


@router.get("/seats/{side}/suggestion")
async def suggestion(
    id: str, side: Side, request: Request, club: TheClub, device: Device, captain: str | None = None
) -> Suggestion:
    """What the seat's captain would order, or the one named. `admiral` also says why."""

    async def hanging_up() -> None:
        while (await request.receive())["type"] != "http.disconnect":
            pass

    thinking = asyncio.create_task(club.suggest(id, side, device, captain))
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
def hand_over(id: str, side: Side, body: HandoverRequest, club: TheClub, device: Device) -> None:
    """Leave these decisions, and these units, to the captain from now on."""
    with club.changing(id) as sitting:
        seat_of(sitting, side, device).handover = Handover(**dict(body))


@router.post("/seats/{side}/resignation", status_code=204)
def resign(id: str, side: Side, club: TheClub, device: Device) -> None:
    with club.changing(id) as sitting:
        seat_of(sitting, side, device)
        sitting.resign(side)


@router.post("/seats/{side}/invitation", status_code=201)
def invite(id: str, side: Side, club: TheClub, device: Device) -> Invitation:
    """For an empty seat, from the game's creator; or for another device, from the seat's player."""
    return Invitation(token=club.invite(id, side, device))


@router.post("/reclaim", status_code=204, dependencies=[HostOnly])
def reclaim(id: str, club: TheClub, device: EnrolledDevice) -> None:
    """Seat the host again in a new browser, in a game that no guest plays."""
    with club.changing(id) as sitting:
        seats = sitting.progress.seats
        if any(seat.kind == "link" for seat in seats):
            raise Denied(403, "A guest plays in this game, so its seats cannot be taken back.")
        for seat in seats:
            if seat.kind == "here" and device not in seat.devices:
                seat.devices.append(device)


@router.delete("", status_code=204, dependencies=[HostOnly])
def delete(id: str, club: TheClub) -> None:
    club.delete(id)


@router.get("/record", response_class=Response)
def record(id: str, club: TheClub) -> Response:
    """Once the game is over."""
    with club.reading(id) as sitting:
        finished = sitting.record()
    name = re.sub("[^a-z0-9]+", "-", finished.name.casefold()).strip("-") or "battle"
    headers = {"content-disposition": f'attachment; filename="{name}.json"'}
    return Response(record_text(finished), media_type="application/json", headers=headers)


@router.get("/report", response_class=HTMLResponse)
def report(id: str, club: TheClub) -> HTMLResponse:
    """The replay, once the game is over. The page's own policy names its script by hash."""
    with club.reading(id) as sitting:
        finished = sitting.record()
    headers = {"content-security-policy": "frame-ancestors 'none'"}
    return HTMLResponse(report_page(finished, REFEREE), headers=headers)
