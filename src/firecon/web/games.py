"""Every game on the server: making them, seating players, and taking their orders."""

import asyncio
import hashlib
import logging
import secrets
import sqlite3
import threading
import weakref
from collections import OrderedDict
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any

from starlette.concurrency import run_in_threadpool

from firecon.battles.battle import captain_name, verify
from firecon.captains.roster import SEARCHERS
from firecon.core.refusal import Refusal
from firecon.core.version import VERSION
from firecon.files.records import Record
from firecon.files.setup import Setup
from firecon.web import captain_jobs
from firecon.web.captain_jobs import GameSnapshot
from firecon.web.captain_pool import CaptainPool, Dropped, Job
from firecon.web.errors import Denied, no_such_game
from firecon.web.handover import left_to_the_captain, shared_order
from firecon.web.models import GameInfo, Handover, Progress, Seat, unreadable_game
from firecon.web.store import Store
from firecon.web.stored_game import StoredGame

_IN_MEMORY = 300  # games
_MOST_DEVICES = 20

log = logging.getLogger("firecon")


def digest(token: str) -> str:
    """The store holds this in place of a cookie or an invitation."""
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def seat_of(stored: StoredGame, side: int, device: str) -> Seat:
    seat = stored.progress.seats[side]
    if device not in seat.devices:
        raise Denied(403, "This browser does not hold that seat.")
    return seat


class Games:
    def __init__(
        self,
        store: Store,
        cores: int,
        on_change: Callable[[str], None],
        closing: Callable[[], bool],
    ) -> None:
        self.store = store
        self._on_change = on_change
        self._lock = threading.Lock()
        self._recent: OrderedDict[str, StoredGame] = OrderedDict()
        self._alive: weakref.WeakValueDictionary[str, StoredGame] = weakref.WeakValueDictionary()
        self._thinking: set[str] = set()
        self._closing = closing
        # Searches have workers of their own, so that no quick job waits behind one.
        self._quick = CaptainPool(min(8, cores + 1), low_priority=False)
        self._slow = CaptainPool(min(8, max(2, cores)), low_priority=True)

    def close(self) -> None:
        self._closing = lambda: True
        self._slow.close()
        self._quick.close()

    def listed(self) -> list[tuple[str, GameInfo, Progress]]:
        """Every game, the latest first. A damaged one is listed too, so that it can be deleted."""
        query = "SELECT id, charter, progress FROM games ORDER BY updated DESC"
        games = []
        for id, info, progress in self.store.rows(query):
            try:
                known = GameInfo.model_validate_json(info), Progress.model_validate_json(progress)
            except ValueError:
                known = unreadable_game()
            games.append((id, *known))
        return games

    def reopen(self) -> None:
        """Captains who were due when the server stopped go on, with nobody looking."""
        for id, _, progress in self.listed():
            due = [seat for seat, owes in zip(progress.seats, progress.owing, strict=True) if owes]
            if any(seat.kind == "captain" or seat.handover != Handover() for seat in due):
                with suppress(Denied, sqlite3.Error), self.reading(id):
                    pass

    def _find(self, id: str) -> StoredGame:
        with self._lock:
            stored = self._alive.get(id) or StoredGame.load(self.store, id)
            self._alive[id] = self._recent[id] = stored
            self._recent.move_to_end(id)
            if len(self._recent) > _IN_MEMORY:
                self._recent.popitem(last=False)
            return stored

    @contextmanager
    def reading(self, id: str) -> Iterator[StoredGame]:
        """A game as it is in the store, locked. Its captains then play if they are due."""
        while True:
            stored = self._find(id)
            with stored.lock:
                found = self.store.rows("SELECT revision FROM games WHERE id = ?", id)
                if found == [(stored.revision,)]:
                    yield stored
                    self._wake_the_captains(stored)
                    return
                with self._lock:
                    if self._alive.get(id) is stored:  # or another thread has read it afresh
                        del self._alive[id]

    @contextmanager
    def changing(self, id: str) -> Iterator[StoredGame]:
        """The same, committed on the way out. After a failure it is read afresh."""
        with self.reading(id) as stored:
            orders = len(stored.orders)
            try:
                yield stored
                stored.commit(self.store)
            except BaseException as error:
                if not isinstance(error, Refusal | Denied) or len(stored.orders) != orders:
                    stored.revision = -1
                raise
        self._on_change(id)

    def create(self, setup: Setup, seats: list[Seat], device: str) -> str:
        scenario = setup.scenario
        info = GameInfo(
            game=scenario.game,
            name=scenario.name,
            description=setup.description,
            sides=scenario.sides,
            engine=VERSION,
            creator=device,
            key=secrets.token_hex(32),
        )
        for seat in seats:
            seat.devices = [device] if seat.kind == "here" else []
            seat.value = secrets.token_hex(16) if seat.kind == "captain" else None
        stored = StoredGame(secrets.token_urlsafe(16), info, Progress(seats=seats), setup.document)
        stored.begin_if_ready()
        stored.commit(self.store)
        with self.reading(stored.id):
            return stored.id

    def admit(self, record: Record, device: str) -> str:
        """Keep a finished game from another server, which has passed `uploads.checked_record`."""
        if record.result is None:
            raise Denied(422, "That record is of a game that has not ended.")
        info = GameInfo(
            game=record.game,
            name=record.name,
            description="",
            sides=list(record.sides),
            engine=record.engine,
            creator=device,
            key=record.proof.key if record.proof else "",
            imported=True,
            fault=self._slow.submit(Job("", partial(verify, record), lambda: True)).result(),
            seed=record.seed,
        )
        progress = Progress(
            seats=[Seat(kind="captain", captain=s.captain, memory=s.memory) for s in record.seats],
            dice=record.dice,
            proof=record.proof,
            turn=record.result["turns"],
            score=[record.result["score"].get(side, 0) for side in record.sides],
            result=record.result,
            resigned=record.resigned,
        )
        stored = StoredGame(secrets.token_urlsafe(16), info, progress, record.setup)
        stored.state, stored.orders, stored.journal = (
            record.state,
            record.orders,
            record.journal(),
        )
        stored.commit(self.store)
        return stored.id

    def invite(self, id: str, side: int, device: str) -> str:
        """A token that seats one browser, once. It replaces any earlier one for that seat.

        The creator gives it for a seat that nobody has taken; after that only its player can.
        """
        token = secrets.token_urlsafe(24)
        with self.reading(id) as stored:
            seat = stored.progress.seats[side]
            if seat.devices or seat.kind != "link" or device != stored.info.creator:
                seat_of(stored, side, device)
            with self.store.transaction() as db:
                db.execute("DELETE FROM invitations WHERE game = ? AND side = ?", (id, side))
                db.execute("INSERT INTO invitations VALUES (?, ?, ?)", (digest(token), id, side))
        return token

    def join(self, token: str, device: str) -> tuple[str, int]:
        query = "SELECT game, side FROM invitations WHERE digest = ?"
        spent = Denied(404, "This invitation has been used, or replaced by a newer one.")
        found = self.store.rows(query, digest(token))
        if not found:
            raise spent
        id, side = found[0]
        with self.changing(id) as stored:
            seats = stored.progress.seats
            if not seats[side].devices and device in seats[1 - side].devices:
                raise Denied(409, "This is your opponent's invitation. Send it to them.")
            if not self.store.rows(query, digest(token)):  # another tab was quicker
                raise spent
            stored.spent.append(digest(token))
            others = [other for other in seats[side].devices if other != device]
            seats[side].devices = [*others, device][-_MOST_DEVICES:]
        return id, side

    async def suggest(self, id: str, side: int, device: str, name: str | None) -> tuple[str, str]:
        """An order and its reason. The work is dropped once everybody has stopped waiting."""
        gone = threading.Event()
        try:
            while not self._closing():
                answer = await run_in_threadpool(self._ask, id, side, device, name, gone)
                with suppress(Dropped):  # perhaps just as this request came, so ask again
                    return await asyncio.wrap_future(answer)
        finally:
            gone.set()
        raise Denied(503, "The server is stopping.")

    def _ask(
        self, id: str, side: int, device: str, name: str | None, gone: threading.Event
    ) -> Future[tuple[str, str]]:
        """A repeat is answered from the first request, since a suggestion does not vary."""
        with self.reading(id) as stored:
            seat = _require_turn(stored, side, device, None)
            adviser = captain_name(stored.info.game, name) if name else seat.captain
            asked, ticket = stored.suggestions[side], seat.ticket
            if adviser in asked:
                answer, askers = asked[adviser]
                if not answer.done():
                    askers[:] = [*(other for other in askers if not other.is_set()), gone]
                if not answer.done() or answer.exception() is None:
                    return answer
            askers = [gone]

            def wanted() -> bool:
                awaited = not all(asker.is_set() for asker in askers.copy())
                return awaited and seat.ticket == ticket and self._goes_on(stored)

            work = partial(captain_jobs.suggest, GameSnapshot.of(stored), side, adviser)
            answer = self._pool_for(adviser).submit(Job(id, work, wanted))
            asked[adviser] = answer, askers
            return answer

    async def order(self, id: str, side: int, device: str, ticket: int, text: str) -> None:
        """Take a player's order, with the captain's for any unit that is handed over."""

        def take(suggestion: str | None) -> bool:
            with self.reading(id) as stored:
                handed = _require_turn(stored, side, device, ticket).handover.units
            if handed and suggestion is None:
                return False
            with self.changing(id) as stored:
                _require_turn(stored, side, device, ticket)
                whole = shared_order(stored, side, text, suggestion) if suggestion else text
                stored.submit(side, whole)
            return True

        if not await run_in_threadpool(take, None):
            suggestion, _ = await self.suggest(id, side, device, None)
            await run_in_threadpool(take, suggestion)

    def delete(self, id: str) -> None:
        """The game is not read first, since it may be damaged."""
        with self.store.transaction() as db:
            if not db.execute("DELETE FROM games WHERE id = ?", (id,)).rowcount:
                raise no_such_game()
        with self._lock:
            self._recent.pop(id, None)
            if stored := self._alive.pop(id, None):
                stored.deleted = True
        self._on_change(id)

    def _pool_for(self, *captains: str) -> CaptainPool:
        return self._slow if any(name in SEARCHERS for name in captains) else self._quick

    def _goes_on(self, stored: StoredGame) -> bool:
        return stored.in_play() and not stored.deleted and not self._closing()

    def _wake_the_captains(self, stored: StoredGame) -> None:
        if stored.id in self._thinking or not self._goes_on(stored):
            return
        seats, name = stored.progress.seats, stored.info.game
        if any(left_to_the_captain(name, stored.game(), s, n) for n, s in enumerate(seats)):
            snapshot = GameSnapshot.of(stored)
            work, wanted = partial(captain_jobs.play_on, snapshot), partial(self._goes_on, stored)
            job = Job(stored.id, work, wanted, urgent=any(s.kind != "captain" for s in seats))
            # Added before the job can end, or it would run here, in the middle of a change.
            job.answer.add_done_callback(partial(self._take_orders, stored.id, snapshot.seats))
            playing = [s.captain for s in seats if s.kind == "captain" or s.handover != Handover()]
            self._thinking.add(stored.id)
            self._pool_for(*playing).submit(job)

    def _take_orders(self, id: str, before: list[Seat], answer: Future[Any]) -> None:
        """They stand if their own seats are unchanged: an enemy's sealed order spoils nothing."""
        try:
            orders, memories = answer.result()
            with self.changing(id) as stored:
                seats, sides = stored.progress.seats, {side for side, _ in orders}
                if stored.in_play() and all(seats[side] == before[side] for side in sides):
                    for side, text in orders:
                        stored.submit(side, text)
                    for side in sides:
                        seats[side].memory = memories[side]
                self._thinking.discard(id)
        except Exception as error:
            self._thinking.discard(id)  # the next request for the game tries again
            if not isinstance(error, Dropped | Denied | sqlite3.Error):  # the store logs its own
                log.exception("A captain could not give its order")


def _require_turn(stored: StoredGame, side: int, device: str, ticket: int | None) -> Seat:
    seat = seat_of(stored, side, device)
    if ticket not in (None, seat.ticket) or not stored.game().owes(side):
        raise Denied(409, "That decision is no longer open. Nothing was changed.")
    return seat
