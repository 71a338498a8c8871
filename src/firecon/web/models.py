"""What the store keeps of a game, beyond what every battle has: players, and facts for the list."""

import time
from typing import Literal

from pydantic import Field

from firecon.battles import history, seats
from firecon.core.game import SIDES

SeatKind = Literal["here", "link", "captain"]


class GameInfo(history.Info):
    description: str = ""
    creator: str  # the digest of a device
    key: str  # secret until the game ends
    created: float = Field(default_factory=time.time)
    imported: bool = False
    fault: str | None = None  # why an imported record does not verify
    origin: str | None = None  # of a guest's retry or rematch: the host's game that it stems from


class Seat(seats.Seat):
    side: int = 0  # `Progress` sets it for the first two
    kind: SeatKind
    devices: list[str] = []  # digests
    invitations: list[str] = []  # the digests of those that seated them
    player: str = ""  # a name, if one was given


class Message(history.OfSeat):
    """From one player to the others."""

    text: str
    sent: float  # seconds since 1970
    team_only: bool = False


class Progress(history.Progress):
    seats: list[Seat]
    turn: int = 0
    decision: str = ""
    owing: list[bool] = [False, False]  # by side
    asked: list[int] = []  # those seats with team-mates that owe a part, which is their secret
    score: list[int] = [0, 0]
    secret: bool = True  # whether the enemy must not watch this decision
    rematch: str | None = None  # its id, if this game was between several browsers
    messages: list[Message] = []
    messages_read: list[int] = [0, 0]  # by seat: how many of its own, from the first

    def model_post_init(self, context: object) -> None:
        """Seats 0 and 1 are those of sides 0 and 1."""
        for number, seat in enumerate(self.seats):
            seat.side, seat.person = number if number < SIDES else seat.side, seat.kind != "captain"
        self.messages_read += [0] * (len(self.seats) - len(self.messages_read))

    def team(self, side: int) -> list[Seat]:
        return [seat for seat in self.seats if seat.side == side]

    def owes(self, number: int) -> bool:
        seat = self.seats[number]
        return number in self.asked if seat.units else self.owing[seat.side]

    def messages_for(self, number: int) -> list[Message]:
        side = self.seats[number].side
        return [each for each in self.messages if each.side == side or not each.team_only]

    def unread(self, number: int) -> int:
        latest = self.messages_for(number)[self.messages_read[number] :]
        return sum(message.seat != number for message in latest)


def unreadable_game() -> tuple[GameInfo, Progress]:
    """What the list shows of a game that the store has damaged."""
    info = GameInfo(
        game="", name="A damaged game", sides=["?", "?"], engine="", creator="", key="",
        created=0, fault="it cannot be read",
    )  # fmt: skip
    return info, Progress(seats=[Seat(kind="here", captain="") for _ in range(SIDES)])
