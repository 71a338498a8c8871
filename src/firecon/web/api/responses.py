"""What the API says of a game. Each shape is built from what its reader may know."""

from typing import Any

from pydantic import BaseModel

from firecon.battles.dice_proof import commitment_to
from firecon.battles.history import TakeBackRequest
from firecon.battles.seats import Handover
from firecon.files.records import Proof, Result, last_proof
from firecon.web.member_limits import is_member
from firecon.web.models import GameInfo, Progress, SeatKind


class SeatSummary(BaseModel):
    side: str
    side_number: int
    units: list[str]  # the tags that it starts with, if it has team-mates
    kind: SeatKind
    captain: str | None  # if one plays it
    player: str  # a person's name, if one was given
    taken: bool
    ready: bool
    value_hash: str | None  # of its share of the dice's key, once it is ready
    owes: bool  # to all but its own side, whether its side does
    resigned: bool  # from its team, which plays on; false to all but its own side
    handed_by: int | None  # the team-mate who left it to the captain; only its own side is told
    yours: bool
    move: int | None  # if it is yours: the ticket of a decision that you have not handed over
    unread: int  # if it is yours: messages


class GameSummary(BaseModel):
    id: str
    game: str
    name: str
    description: str
    seats: list[SeatSummary]
    created: float  # seconds since 1970
    created_here: bool  # by this browser, which may then invite to an empty seat
    by_member: bool  # a member started it, and not the host
    begun: bool
    turn: int
    decision: str
    secret: bool  # whether the enemy must not watch this decision
    score: list[int]
    result: Result | None
    resigned: int | None
    commitment: str  # the hash of the dice's key
    proof: Proof | None  # once the game is over
    imported: bool
    fault: str | None  # why an imported record does not verify
    take_backs: int
    request: TakeBackRequest | None  # to take a move back
    retried_from: int | None  # a turn, if this game is a retry
    rematch: str | None  # its id, for this game's players
    messages: int  # 0 for all but its players


class LastMove(BaseModel):
    turn: int
    decision: str


class TeamState(BaseModel):
    """For a seat that has team-mates."""

    commanders: dict[str, int]  # by the tag of each of the side's units, its seat
    parts: dict[int, str]  # by seat, those given for this decision
    drawn: list[dict[str, Any]]  # team-mates' orders, for a hex map
    in_turns: bool  # the first seat to answer takes the side's next go
    may_change: bool  # the seat's own part waits, and a take-back opens it again


class SeatState(BaseModel):
    """For the seat's own player alone."""

    ticket: int  # an order must carry it
    to_play: bool  # false while the captain has the decision
    choices: dict[str, Any] | None
    plan: dict[str, Any] | None = None  # what it has ordered in secret, while it waits
    handover: Handover
    last_move: LastMove | None  # that the player could take back
    taken_back: str  # the order that it gave for this decision before a take-back
    team: TeamState | None = None


class Ending(BaseModel):
    """Both are empty in play, and after a resignation."""

    grade: str  # of a Full Thrust victory
    reason: str


class GameState(BaseModel):
    summary: GameSummary
    ending: Ending
    seat: SeatState | None
    decisions: dict[str, str]  # titles
    credit: str
    first_step: int
    steps: list[dict[str, Any]]  # from `first_step`; the last that a page holds may have grown
    trouble: str  # why the server cannot save, if it cannot
    mark: str  # it changes when anything here does


def _seat_summary(number: int, info: GameInfo, progress: Progress, device: str) -> SeatSummary:
    seat = progress.seats[number]
    yours = device in seat.devices
    ally = any(device in mate.devices for mate in progress.team(seat.side))
    owes = progress.owes(number) if ally else progress.owing[seat.side]
    kept = seat.attends() and progress.decision not in seat.handover.decisions
    return SeatSummary(
        side=info.sides[seat.side],
        side_number=seat.side,
        units=seat.units,
        kind=seat.kind,
        captain=seat.captain if seat.kind == "captain" else None,
        player=seat.player,
        taken=seat.kind == "captain" or bool(seat.devices),
        ready=seat.value is not None,
        value_hash=seat.value and commitment_to(seat.value),
        owes=owes,
        resigned=ally and seat.resigned,
        handed_by=seat.handed_by if ally else None,
        yours=yours,
        move=seat.ticket if yours and owes and kept else None,
        unread=progress.unread(number) if yours else 0,
    )


def summary_of(id: str, info: GameInfo, progress: Progress, device: str) -> GameSummary:
    seats = [_seat_summary(n, info, progress, device) for n in range(len(progress.seats))]
    held = [number for number, seat in enumerate(seats) if seat.yours]
    return GameSummary(
        id=id,
        game=info.game,
        name=info.name,
        description=info.description,
        seats=seats,
        created=info.created,
        created_here=device == info.creator,
        by_member=is_member(info.creator),
        begun=progress.dice is not None,
        turn=progress.turn,
        decision=progress.decision,
        secret=progress.secret,
        score=progress.score,
        result=progress.result,
        resigned=progress.resigned,
        commitment=commitment_to(info.key) if info.key else "",
        proof=last_proof(progress.proof, progress.retries) if progress.result else None,
        imported=info.imported,
        fault=info.fault,
        take_backs=len(progress.take_backs),
        request=progress.request,
        retried_from=progress.retries[-1].turn if progress.retries else None,
        rematch=progress.rematch if held else None,
        messages=max((len(progress.messages_for(number)) for number in held), default=0),
    )
