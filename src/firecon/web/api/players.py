"""The people in a game: their names, their messages, their invitations and their own games."""

import re
import time
import unicodedata

from fastapi import APIRouter
from pydantic import BaseModel, Field

from firecon.draw.small_map import SmallMap, small_map
from firecon.web.api.auth import Device, TheGames, Token
from firecon.web.api.play import SeatNumber
from firecon.web.api.responses import GameSummary, summary_of
from firecon.web.errors import Denied
from firecon.web.member_games import seat_taken_with, seated_games
from firecon.web.models import Message

router = APIRouter(prefix="/api", tags=["players"])

_SEAT = "/games/{id}/seats/{side}"
_LONGEST_NAME = 30
_LONGEST_MESSAGE = 300
_MOST_MESSAGES = 100  # from each player
_LONGEST_TYPED = 2000  # before it is tidied
# Control characters, and those that turn the text around them back to front.
_UNPRINTABLE = re.compile(r"[\x00-\x08\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


class Name(BaseModel):
    name: str = Field(max_length=_LONGEST_TYPED)


class NewMessage(BaseModel):
    text: str = Field(max_length=_LONGEST_TYPED)
    team_only: bool = False


class Messages(BaseModel):
    messages: list[Message]
    unread: int
    left: int  # that this seat may still send


class Read(BaseModel):
    count: int = Field(ge=0)  # from the first


class Outstanding(BaseModel):
    outstanding: bool


class Invited(BaseModel):
    name: str  # the battle's
    side: str
    opponent: str  # its players' names, if any were given
    units: list[str]  # the tags that the seat commands, if it has team-mates
    id: str | None  # the game's, if this browser holds the seat already


def _tidy(text: str, between_lines: str, what: str, longest: int) -> str:
    lines = unicodedata.normalize("NFC", _UNPRINTABLE.sub("", text)).splitlines()
    tidy = between_lines.join(" ".join(line.split()) for line in lines if line.strip())
    if len(tidy) > longest:
        raise Denied(422, f"A {what} may have {longest} characters, and that has {len(tidy)}.")
    return tidy


def _left(messages: list[Message], number: int) -> int:
    return _MOST_MESSAGES - sum(message.seat == number for message in messages)


@router.get("/my-games")
def my_games(games: TheGames, device: Device) -> list[GameSummary]:
    """The games in which this browser holds a seat, the newest first."""
    return [summary_of(*game, device) for game in seated_games(games, device)]


@router.put(f"{_SEAT}/name", status_code=204)
def set_name(id: str, number: SeatNumber, body: Name, games: TheGames, device: Device) -> None:
    """Spectators see it too. An empty name removes it."""
    name = _tidy(body.name, " ", "name", _LONGEST_NAME)
    with games.changing(id) as stored:
        stored.held_seat(number, device).player = name


@router.get(f"{_SEAT}/messages")
def messages(id: str, number: SeatNumber, games: TheGames, device: Device) -> Messages:
    """Every message that the seat may read, the oldest first."""
    with games.reading(id) as stored:
        stored.held_seat(number, device)
        sent, unread = stored.progress.messages_for(number), stored.progress.unread(number)
        return Messages(messages=sent, unread=unread, left=_left(sent, number))


@router.post(f"{_SEAT}/messages", status_code=204)
def send_message(
    id: str, number: SeatNumber, body: NewMessage, games: TheGames, device: Device
) -> None:
    text = _tidy(body.text, "\n", "message", _LONGEST_MESSAGE)
    if not text:
        raise Denied(422, "The message is empty.")
    with games.changing(id) as stored:
        seat, progress = stored.held_seat(number, device), stored.progress
        readers = progress.team(seat.side) if body.team_only else progress.seats
        if not any(reader.person and reader is not seat for reader in readers):
            raise Denied(409, "The computer reads no messages.")
        if _left(progress.messages, number) <= 0:
            raise Denied(409, f"A player may send {_MOST_MESSAGES} messages in a game.")
        message = Message(
            side=seat.side, seat=number, text=text, sent=time.time(), team_only=body.team_only
        )
        progress.messages.append(message)


@router.put(f"{_SEAT}/messages/read", status_code=204)
def mark_read(id: str, number: SeatNumber, body: Read, games: TheGames, device: Device) -> None:
    """The other players are not told."""
    with games.changing(id) as stored:
        stored.held_seat(number, device)
        read, sent = stored.progress.messages_read, stored.progress.messages_for(number)
        read[number] = max(read[number], min(body.count, len(sent)))


@router.get(f"{_SEAT}/invitation")
def outstanding(id: str, number: SeatNumber, games: TheGames, device: Device) -> Outstanding:
    """Whether the seat has an unspent invitation, which a new one would cancel."""
    with games.reading(id) as stored:
        if stored.seat(number).devices or device != stored.info.creator:
            stored.held_seat(number, device)
    query = "SELECT 1 FROM invitations WHERE game = ? AND side = ?"
    return Outstanding(outstanding=bool(games.store.rows(query, id, number)))


@router.post("/invitation")
def read_invitation(body: Token, games: TheGames, device: Device) -> Invited:
    """What an invitation is to, without spending it."""
    id, number = seat_taken_with(games, body.token, device) or games.invited(body.token)
    with games.reading(id) as stored:
        seat = stored.seat(number)
        enemies = [enemy.player for enemy in stored.progress.team(1 - seat.side) if enemy.player]
        return Invited(
            name=stored.info.name,
            side=stored.info.sides[seat.side],
            opponent=" and ".join(enemies),
            units=seat.units,
            id=id if device in seat.devices else None,
        )


@router.get("/games/{id}/map")
def opening_map(id: str, games: TheGames) -> SmallMap:
    """The table as both sides will first see it, for those who wait for the game to begin."""
    with games.reading(id) as stored:
        scenario = stored.battle.setup.scenario
    return small_map(scenario)
