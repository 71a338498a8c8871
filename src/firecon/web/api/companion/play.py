"""Playing and watching one companion. Its id, which cannot be guessed, is its onlookers' link."""

from collections.abc import AsyncIterator
from functools import partial
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Query, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.sse import EventSourceResponse, ServerSentEvent
from pydantic import BaseModel, Field

from firecon.battles.companion.conflicts import Seen, conflict
from firecon.web.api.auth import Device, MemberOrGuest
from firecon.web.api.changes import marks
from firecon.web.api.companion.responses import (
    CompanionState,
    CompanionSummary,
    TheCompanions,
    mark_of,
    state_of,
    summary_of,
)
from firecon.web.errors import Denied
from firecon.web.uploads import require_plain

router = APIRouter(prefix="/api/companions/{id}", tags=["companion"])

Viewer = Annotated[int | None, Query(description="A seat; none to look on.")]


class CompanionAction(BaseModel):
    id: str = Field(min_length=1, max_length=40)  # new for each action, and the same for a repeat
    action: dict[str, Any]
    seen: Seen = Seen()


@router.get("", response_model=CompanionState)
def companion_state(
    id: str,
    companions: TheCompanions,
    device: Device,
    member: MemberOrGuest,
    seat: Viewer = None,
    since: Annotated[str, Query(pattern=r"^([0-9]{1,9}-[0-9a-f]{16})?$")] = "",
) -> Response:
    """The battle as one seat sees it, or as both sides do."""
    with companions.reading(id) as stored:
        state = state_of(stored, seat, device, member, since, companions.store.trouble)
        # Written under the lock, since the log's last step goes on growing.
        return Response(state.model_dump_json(), media_type="application/json")


@router.get("/summary")
def companion_summary(
    id: str, companions: TheCompanions, device: Device, member: MemberOrGuest
) -> CompanionSummary:
    with companions.reading(id) as stored:
        return summary_of(stored, device, member)


def _mark_now(
    id: str, companions: TheCompanions, device: Device, member: MemberOrGuest, seat: Viewer = None
) -> str:
    with companions.reading(id) as stored:
        return mark_of(stored, seat, device, member, companions.store.trouble)


# The dependency refuses a stranger while a status can still be sent.
@router.get("/changes", response_class=EventSourceResponse, dependencies=[Depends(_mark_now)])
async def companion_changes(
    id: str,
    request: Request,
    companions: TheCompanions,
    device: Device,
    member: MemberOrGuest,
    seat: Viewer = None,
) -> AsyncIterator[ServerSentEvent]:
    """Server-sent events: the viewer's `mark`, at once and whenever it changes."""
    mark_now = partial(run_in_threadpool, _mark_now, id, companions, device, member, seat)
    async for mark in marks(request, id, mark_now):
        yield mark


@router.post("/seats/{seat}/actions", status_code=204)
def act(
    id: str, seat: int, body: CompanionAction, companions: TheCompanions, device: Device
) -> None:
    """It is answered once it is stored. 409 if the game has moved on, and 422 if it is illegal."""
    require_plain(body.model_dump(), "The action")
    with companions.changing(id) as stored:
        if body.id in stored.require_seat(seat, device).actions:
            return
        if reason := conflict(stored.view(seat), body.action, body.seen):
            raise Denied(409, f"{reason} Nothing was changed.")
        stored.playing().act(seat, body.action)
        stored.remember(seat, body.id)


@router.post("/seats/{seat}/questions")
def ask(
    id: str, seat: int, question: dict[str, Any], companions: TheCompanions, device: Device
) -> dict[str, Any]:
    """Such as what bears on a target. It changes nothing."""
    require_plain(question, "The question")
    with companions.reading(id) as stored:
        stored.require_seat(seat, device)
        return dict(stored.playing().answer(seat, question))
