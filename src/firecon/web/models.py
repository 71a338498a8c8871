"""What the store keeps of a game, besides its set-up, state, orders and events."""

from typing import Literal

from pydantic import BaseModel

from firecon.core.saved import SavedCaptain, SavedDice
from firecon.files.records import Proof, Result

SeatKind = Literal["here", "link", "captain"]


class GameInfo(BaseModel):
    game: str
    name: str
    description: str
    sides: list[str]
    engine: str
    creator: str  # the digest of a device
    key: str  # secret until the game ends
    imported: bool = False
    fault: str | None = None  # why an imported record does not verify
    seed: int | None = None


class Handover(BaseModel):
    """What a player leaves to the captain."""

    decisions: list[str] = []
    units: list[str] = []  # tags


class Passed(BaseModel):
    """A player's `pass` where units go one at a time. It does not bind the captain's units."""

    turn: int
    decision: str
    units: list[str]


class Seat(BaseModel):
    kind: SeatKind
    captain: str  # who plays it, or who suggests and stands in for a person
    devices: list[str] = []  # digests
    value: str | None = None  # its share of the dice's key
    ticket: int = 0  # how many orders it has given
    handover: Handover = Handover()
    passed: Passed | None = None
    memory: SavedCaptain | None = None


class Progress(BaseModel):
    seats: list[Seat]
    dice: SavedDice | None = None  # before the first roll; none until every seat is ready
    proof: Proof | None = None
    turn: int = 0
    decision: str = ""
    owing: list[bool] = [False, False]
    score: list[int] = [0, 0]
    result: Result | None = None
    resigned: int | None = None


def unreadable_game() -> tuple[GameInfo, Progress]:
    """What the list shows of a game that the store has damaged."""
    info = GameInfo(
        game="", name="A damaged game", description="", sides=["?", "?"], engine="", creator="",
        key="", fault="it cannot be read",
    )  # fmt: skip
    return info, Progress(seats=[Seat(kind="here", captain="")] * 2)
