"""Posting to the host's webhook when a game needs a player who is away, or has ended."""

import asyncio
import logging
import sqlite3
import unicodedata
from collections.abc import Callable
from contextlib import suppress
from urllib.parse import urlsplit

import httpx
from starlette.concurrency import run_in_threadpool

from firecon.battles.choices.teams import TEAM_RULES
from firecon.files.errors import InputError
from firecon.web.errors import Denied
from firecon.web.games import Games
from firecon.web.models import Progress, Seat
from firecon.web.notifier import Notifier
from firecon.web.stored_game import StoredGame

_GRACE = 3  # seconds after a game's last change, in which a page that is loading can connect
_TIMEOUT = 10
_YOUR_MOVE = "Your move"

log = logging.getLogger("firecon")


def checked_url(text: str) -> str:
    """Empty for none. The error does not quote it, since a webhook's address is its password."""
    text = text.strip()
    with suppress(ValueError):
        url = urlsplit(text)
        if not text or (url.scheme in ("http", "https") and url.hostname and url.port != 0):
            return text
    raise InputError("--webhook or FIRECON_WEBHOOK", "is not an http:// or https:// address")


def _plain(text: str) -> str:
    """Without the signs that a chat program reads as a mention, a link or markup."""
    kept = (c if unicodedata.category(c)[0] in "LMN" or c in "'-" else " " for c in text[:80])
    return " ".join("".join(kept).split())


def _sentence(stored: StoredGame, seat: Seat, news: str) -> str:
    def called(seats: list[Seat]) -> str:
        players = " and ".join(filter(None, (_plain(each.player) for each in seats)))
        name = _plain(stored.info.sides[seats[0].side])
        return f"{players} ({name})" if players else name

    progress = stored.progress
    turn = f", turn {progress.turn}" if progress.turn else ""
    # The enemy may read it, and which of a team's units can act is sometimes a secret.
    own = called(progress.team(seat.side) if TEAM_RULES[stored.info.game].secret else [seat])
    enemy = called(progress.team(1 - seat.side))
    return f"{news}, {own}: {_plain(stored.info.name)} against {enemy}{turn}."


def _news(progress: Progress, number: int) -> dict[str, int]:
    """What there is to tell a seat. Each has a ticket, which tells it from the last of its kind."""
    if progress.result:
        return {"The battle is over": 0}
    news = {_YOUR_MOVE: progress.seats[number].ticket} if progress.owes(number) else {}
    asked = progress.request
    if asked and asked.declined and number == asked.seat:
        news["Your take-back was declined"] = asked.ticket
    elif asked and not asked.declined and number in asked.awaited:
        news["A take-back needs your answer"] = asked.ticket
    return news


def _to_tell(games: Games, id: str) -> list[tuple[int, str, int, str]]:
    """The seat, news, ticket and sentence, for each person who plays with one elsewhere."""
    with suppress(Denied, sqlite3.Error), games.reading(id) as stored:
        seats = stored.progress.seats
        return [
            (number, news, ticket, _sentence(stored, seat, news))
            for number, seat in enumerate(seats)
            if seat.person
            if any(other.person and set(other.devices).isdisjoint(seat.devices) for other in seats)
            for news, ticket in _news(stored.progress, number).items()
            if news != _YOUR_MOVE or not stored.playing().left_to_captain(seat)
        ]
    return []


class Webhook:
    """`site` gives the address by which players reach the server."""

    def __init__(self, url: str, site: Callable[[], str]) -> None:
        self._url, self._site = url, site
        self._known: dict[tuple[str, int, str], int] = {}  # by game, seat and news: its last ticket
        self._timers: dict[str, asyncio.TimerHandle] = {}
        self._tasks: set[asyncio.Task[None]] = set()  # the loop holds them only weakly
        self._tls = httpx.create_ssl_context()  # slow to make, and the loop must not wait for it

    def watch(self, games: Games, notifier: Notifier) -> None:
        """Call it in the event loop. What has happened already is not posted."""
        for id, _, progress in games.listed():
            for seat in range(len(progress.seats)):
                for news, ticket in _news(progress, seat).items():
                    self._known[id, seat, news] = ticket

        def changed(id: str) -> None:
            if id in self._timers:
                self._timers[id].cancel()
            self._timers[id] = asyncio.get_running_loop().call_later(_GRACE, settled, id)

        def settled(id: str) -> None:
            del self._timers[id]
            task = asyncio.create_task(self._announce(games, notifier, id))
            self._tasks.add(task)
            task.add_done_callback(self._tasks.discard)

        notifier.listeners.append(changed)

    async def _announce(self, games: Games, notifier: Notifier, id: str) -> None:
        sentences = []
        for seat, news, ticket, sentence in await run_in_threadpool(_to_tell, games, id):
            if self._known.get((id, seat, news)) != ticket and (id, seat) not in notifier.watchers:
                sentences.append(sentence)
            self._known[id, seat, news] = ticket
        link = f"{self._site()}/game/{id}"
        posts = dict.fromkeys(f"{sentence} {link}" for sentence in sentences)
        await asyncio.gather(*(self._post(text, link) for text in posts))

    async def _post(self, text: str, link: str) -> None:
        # Slack and its like read `text`, and Discord the next two.
        body = {"text": text, "content": text, "allowed_mentions": {"parse": []}, "link": link}
        try:
            async with (
                asyncio.timeout(_TIMEOUT),
                httpx.AsyncClient(verify=self._tls, timeout=None, follow_redirects=False) as client,
                client.stream("POST", self._url, json=body) as answer,
            ):
                if not answer.is_success:
                    log.warning("The webhook failed: it answered %d", answer.status_code)
        except Exception as error:  # its text may quote the address
            log.warning("The webhook failed: %s", type(error).__name__)
