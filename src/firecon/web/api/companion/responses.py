"""What the API says of a companion. Each shape is built from what its reader may know."""

import hashlib
from typing import Annotated, Any

from pydantic import BaseModel
from pydantic_core import to_json

from firecon.battles.companion.seating import edition_of
from firecon.battles.companion.shapes import CompanionView
from firecon.files.thrust.club_formats import terms
from firecon.thrust.design.ship_design import EDITION_NAMES
from firecon.web.api.auth import from_app
from firecon.web.companions import Companions
from firecon.web.stored_companion import StoredCompanion

TheCompanions = Annotated[Companions, from_app("companions")]


class CompanionSeat(BaseModel):
    side: int
    name: str
    captain: bool
    taken: bool
    yours: bool
    shared: bool  # a browser here also holds a seat of the other side
    may_give: bool  # this browser may take it, or invite another to it
    fleet: str  # its name, like `units` only if this browser may see it
    units: dict[str, str]  # titles by tag, until the battle begins
    count: int  # of its units
    points: float  # of its fleet
    keeps_format: bool  # its fleet breaks no club format
    breaches: list[str]  # how it does, if this browser may see the fleet


class CompanionSummary(BaseModel):
    id: str
    game: str
    name: str
    sides: list[str]
    seats: list[CompanionSeat]
    created: float  # seconds since 1970
    owned: bool  # the asker set it up, or is the host
    scenario: bool  # otherwise each seat brings a fleet
    edition: str  # its name, once the seats' fleets have one
    format: str  # the name of the club format that they are checked against, if any
    format_terms: list[str]
    when: str  # empty until it begins
    over: bool


class CompanionState(BaseModel):
    summary: CompanionSummary
    view: CompanionView | None  # once it has begun
    first_step: int
    log: list[dict[str, Any]]  # from `first_step`, in a game's steps
    since: str  # for the next request, which then gets only what is new in the log
    trouble: str  # why the server cannot save, if it cannot
    mark: str  # it changes when anything here does


def summary_of(stored: StoredCompanion, device: str, member: str | None) -> CompanionSummary:
    plan, seats = stored.plan, []
    for number, (seat, holder) in enumerate(zip(plan.seats, plan.holders, strict=True)):
        shown = stored.may_see_fleet(number, device, member)
        seats.append(
            CompanionSeat(
                side=seat.side,
                name=seat.name,
                captain=seat.captain,
                taken=bool(holder.devices),
                yours=device in holder.devices,
                shared=any(len(stored.sides_of(each)) > 1 for each in holder.devices),
                may_give=stored.may_give(number, device, member),
                fleet=seat.fleet["name"] if shown and seat.fleet else "",
                units=seat.units if shown and not plan.when else {},
                count=len(seat.units) if shown or seat.fleet else 0,
                points=seat.points,
                keeps_format=not seat.breaches,
                breaches=seat.breaches if shown else [],
            )
        )
    facts = plan.model_dump(include={"game", "name", "sides", "created", "when", "over"})
    edition, format = plan.terms.get("edition") or edition_of(plan.seats), plan.club_format
    return CompanionSummary(
        id=stored.id,
        seats=seats,
        owned=stored.is_run_by(member),
        scenario=plan.setup is not None,
        edition=EDITION_NAMES.get(edition or "", ""),
        format=format.name if format else "",
        format_terms=terms(format) if format else [],
        **facts,
    )


def _hash(data: object) -> str:
    return hashlib.sha256(to_json(data)).hexdigest()[:16]


def mark_of(
    stored: StoredCompanion, seat: int | None, device: str, member: str | None, trouble: str
) -> str:
    """Made only of what the viewer is sent, so that its changing tells nothing more."""
    if seat is not None:
        stored.require_seat(seat, device)
    played = stored.companion and (stored.view(seat), stored.companion.events(seat))
    return _hash([summary_of(stored, device, member), played, trouble])


def state_of(
    stored: StoredCompanion,
    seat: int | None,
    device: str,
    member: str | None,
    since: str,
    trouble: str,
) -> CompanionState:
    mark = mark_of(stored, seat, device, member, trouble)
    log = stored.log(seat) if stored.companion else []

    def place(steps: int) -> str:
        """With a hash of the steps before it, since an undo may change them."""
        return f"{steps}-{_hash(log[:steps])}"

    held = int(since.partition("-")[0] or 0)
    first = held if held <= len(log) and since == place(held) else 0
    return CompanionState(
        summary=summary_of(stored, device, member),
        view=stored.view(seat) if stored.companion else None,
        first_step=first,
        log=log[first:],
        since=place(max(0, len(log) - 1)),  # the last step may yet grow
        trouble=trouble,
        mark=mark,
    )
