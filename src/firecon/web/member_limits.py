"""Members' ids, and how much of the server one member may use. The host has no such limits."""

import sqlite3

from firecon.files.disk import MEGABYTE
from firecon.web.errors import Denied

HOST = ""  # the host's id as a member
GUESTS = "guests"  # they share as one, since a guest can claim to be any number of devices
MEMBER_PREFIX = "member."  # of an id; no device's digest has a dot
LESSON_PREFIX = "lesson."  # of a game's id; no other has a dot

MOST_ENTRIES = 500  # in a library
LIBRARY_LIMIT = 2 * MEGABYTE
UPLOAD_LIMIT = 3 * MEGABYTE  # so that a full library can be restored
RECORD_LIMIT = 10 * MEGABYTE
MOST_OPEN_GAMES = 20
MOST_GAMES = 200  # with those that are over
MOST_REVIEWS = 2  # being made at once
MOST_DEVICES = 10
MOST_REQUESTS = 24  # open at once. Each may hold one of a pool of 40 threads
RESTORE_SECONDS = 20  # of processor time, since a short line can stand for 500 ships
CAMPAIGN_SECONDS = 10  # the same, to check a campaign's file
WORK_SECONDS = 60  # in any `WORK_PERIOD`
WORK_PERIOD = 300

# A lesson replaces the one before, so it is not counted. `instr` saves parsing most games.
STARTED_BY = (
    f"id NOT GLOB '{LESSON_PREFIX}*' AND instr(charter, ?1) AND "
    "CASE WHEN json_valid(charter) THEN json_extract(charter, '$.creator') END = ?1"
)
COUNT_GAMES = (
    "SELECT count(*), count(CASE WHEN json_valid(progress) THEN "
    "CASE WHEN json_extract(progress, '$.result') IS NULL THEN 1 END END) "
    f"FROM games WHERE {STARTED_BY}"
)


def is_member(id: str | None) -> bool:
    """Of a device or an owner. False for the host."""
    return id is not None and id.startswith(MEMBER_PREFIX)


def share_of(game: str, creator: str, origin: str | None) -> str:
    """Whose share of the captains' workers a game uses."""
    if is_member(creator):
        return creator
    return GUESTS if origin or game.startswith(LESSON_PREFIX) else HOST


def require_room_for_game(db: sqlite3.Connection, id: str, creator: str, over: bool) -> None:
    """In the transaction that adds it, so that two at once cannot both take the last place."""
    if not is_member(creator) or id.startswith(LESSON_PREFIX):
        return
    kept, playing = db.execute(COUNT_GAMES, (creator,)).fetchone()
    if playing >= MOST_OPEN_GAMES and not over:
        limit = f"A member may have {MOST_OPEN_GAMES} games in play."
        raise Denied(409, f"{limit} Finish or delete one first.")
    if kept >= MOST_GAMES:
        raise Denied(409, f"A member may keep {MOST_GAMES} games. Delete one first.")


def require_room_for_review(share: str, running: list[str]) -> None:
    if is_member(share) and running.count(share) >= MOST_REVIEWS:
        limit = f"{MOST_REVIEWS} of a member's games may be reviewed at once."
        raise Denied(429, f"{limit} Try again in a minute.")
