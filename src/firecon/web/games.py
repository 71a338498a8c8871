"""Every game on the server: making them, seating players, and taking their orders."""

import asyncio
import hashlib
import secrets
import sqlite3
import threading
import weakref
from collections import OrderedDict
from collections.abc import Awaitable, Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any, TypeVar

from starlette.concurrency import run_in_threadpool

from firecon.battles.captains import captain_name
from firecon.battles.history import History
from firecon.core.refusal import Refusal
from firecon.core.version import VERSION
from firecon.files.records import Record, last_proof
from firecon.files.setup import Setup
from firecon.web.captain_jobs import CaptainJobs
from firecon.web.errors import Denied, no_such_game
from firecon.web.jobs import Dropped, Pools
from firecon.web.member_limits import LESSON_PREFIX as LESSON_PREFIX
from firecon.web.models import GameInfo, Progress, Seat, unreadable_game
from firecon.web.reviews import Reviews
from firecon.web.store import Store
from firecon.web.stored_game import StoredGame

_IN_MEMORY = 600  # games, of about 0.6 MB each; with more in play, most requests reload one
_MOST_DEVICES = 20
_REVISION = "SELECT revision FROM games WHERE id = ?"

_Found = TypeVar("_Found")


def digest(token: str) -> str:
    """The store holds this in place of a cookie or an invitation."""
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


class _NeedsSuggestion(Denied):
    """The order is for a seat that has handed some units to the captain."""


class Games:
    """`in_thread` runs the commonest requests: orders, and the reading of a game."""

    def __init__(
        self,
        store: Store,
        pools: Pools,
        on_change: Callable[[str], None],
        closing: Callable[[], bool],
        in_thread: Callable[[Callable[[], Any]], Awaitable[Any]] = run_in_threadpool,
    ) -> None:
        self.store = store
        self._in_thread = in_thread
        self._on_change = on_change
        self.before_deleting: Callable[[str], None] = lambda id: None
        self._lock = threading.Lock()
        self._recent: OrderedDict[str, StoredGame] = OrderedDict()
        self._alive: weakref.WeakValueDictionary[str, StoredGame] = weakref.WeakValueDictionary()
        self._jobs = CaptainJobs(pools, self.changing, closing)
        self.reviews = Reviews(store, self._jobs.in_background)

    def close(self) -> None:
        self._jobs.close()

    def listed(self, naming: str = "") -> list[tuple[str, GameInfo, Progress]]:
        """Every game, the latest first. A damaged one is listed too, so that it can be deleted."""
        where = "id NOT GLOB ?1 AND (instr(charter, ?2) OR instr(progress, ?2))"
        query = f"SELECT id, charter, progress FROM games WHERE {where} ORDER BY updated DESC"
        games = []
        for id, info, progress in self.store.rows(query, f"{LESSON_PREFIX}*", naming):
            try:
                known = GameInfo.model_validate_json(info), Progress.model_validate_json(progress)
            except ValueError:
                known = unreadable_game()
            games.append((id, *known))
        return games

    def reopen(self) -> None:
        """Captains who were due when the server stopped go on, with nobody looking."""
        for id, _, progress in self.listed():
            if any(progress.owing[seat.side] and seat.uses_captain() for seat in progress.seats):
                with suppress(Denied, sqlite3.Error), self.reading(id):
                    pass

    def _find(self, id: str) -> StoredGame:
        stored = self._alive.get(id) or StoredGame.load(self.store, id)  # no other game waits
        with self._lock:
            self._recent[id] = stored = self._alive.setdefault(id, stored)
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
                if self.store.rows(_REVISION, id) == [(stored.revision,)]:
                    yield stored
                    self._jobs.wake(stored)
                    return
                with self._lock:
                    if self._alive.get(id) is stored:  # or another thread has read it afresh
                        del self._alive[id]

    async def read(self, id: str, reader: Callable[[StoredGame], _Found]) -> _Found:
        def work() -> _Found:
            with self.reading(id) as stored:
                return reader(stored)

        found: _Found = await self._in_thread(work)
        return found

    async def read_briefly(self, id: str, reader: Callable[[StoredGame], _Found]) -> _Found:
        """For work that costs less than passing it to a thread. One is used only for waiting."""
        if (stored := self._alive.get(id)) and stored.lock.acquire(blocking=False):
            try:
                if self.store.rows_at_once(_REVISION, id) == [(stored.revision,)]:
                    found = reader(stored)
                    self._jobs.wake(stored)
                    return found
            finally:
                stored.lock.release()
        return await self.read(id, reader)

    @contextmanager
    def changing(self, id: str) -> Iterator[StoredGame]:
        """The same, committed on the way out. After a failure it is read afresh."""
        with self.reading(id) as stored:
            orders = len(stored.battle.orders)
            try:
                yield stored
                stored.commit(self.store)
            except BaseException as error:
                if not isinstance(error, Refusal | Denied) or len(stored.battle.orders) != orders:
                    stored.revision = -1
                raise
        self._on_change(id)

    def create(
        self,
        setup: Setup,
        seats: list[Seat],
        device: str,
        prefix: str = "",
        *,
        past: History | None = None,
        origin: str | None = None,
    ) -> str:
        """`prefix` starts the id. `past` is for a retry. For `origin`, see `GameInfo`."""
        scenario = setup.scenario
        info = GameInfo(
            game=scenario.game,
            name=scenario.name,
            description=setup.description,
            sides=scenario.sides,
            engine=VERSION,
            creator=device,
            key=secrets.token_hex(32),
            seed=past.info.seed if past else None,
            origin=origin,
        )
        for seat in seats:
            seat.devices = seat.devices or ([device] if seat.kind == "here" else [])
            seat.value = secrets.token_hex(16) if seat.kind == "captain" else None
        progress = Progress(**dict(past.progress if past else {}, seats=seats))
        rest = (past.state, past.orders, past.journal) if past else ()
        id = prefix + secrets.token_urlsafe(16)
        stored = StoredGame(id, info, progress, setup.document, *rest)
        stored.battle.begin_if_ready(info.key)
        stored.commit(self.store)
        with self.reading(stored.id):
            return stored.id

    async def admit(self, record: Record, device: str) -> str:
        """Keep a finished game from another server, which has passed `uploads.checked_record`."""
        if record.result is None:
            raise Denied(422, "That record is of a game that has not ended.")
        fault = await asyncio.wrap_future(self._jobs.verify(record, device))
        return await run_in_threadpool(self._keep, record, device, fault)

    def _keep(self, record: Record, device: str, fault: str | None) -> str:
        assert record.result is not None
        proof = last_proof(record.proof, record.retries)
        info = GameInfo(
            **dict(record),
            creator=device,
            key=proof.key if proof else "",
            imported=True,
            fault=fault,
        )
        progress = Progress(
            **dict(record, seats=[Seat(kind="captain", **keys) for keys in record.seat_keys()]),
            turn=record.result["turns"],
            score=[record.result["score"].get(side, 0) for side in record.sides],
        )
        rest = record.setup, record.state, record.orders, record.journal()
        stored = StoredGame(secrets.token_urlsafe(16), info, progress, *rest)
        stored.commit(self.store)
        return stored.id

    def invite(self, id: str, number: int, device: str) -> str:
        """A token that seats one browser, once. It replaces any earlier one for that seat.

        The creator gives it for a seat that nobody has taken; after that only its player can.
        """
        token = secrets.token_urlsafe(24)
        with self.reading(id) as stored:
            seat = stored.seat(number)
            if seat.devices or seat.kind != "link" or device != stored.info.creator:
                stored.held_seat(number, device)
            with self.store.transaction() as db:
                db.execute("DELETE FROM invitations WHERE game = ? AND side = ?", (id, number))
                db.execute("INSERT INTO invitations VALUES (?, ?, ?)", (digest(token), id, number))
        return token

    def invited(self, token: str) -> tuple[str, int]:
        """The game and seat that an unspent invitation is to."""
        query = "SELECT game, side FROM invitations WHERE digest = ?"  # `side` holds a seat
        for id, number in self.store.rows(query, digest(token)):
            return id, number
        raise Denied(404, "This invitation has been used, or replaced by a newer one.")

    def join(self, token: str, device: str) -> tuple[str, int]:
        id, number = self.invited(token)
        with self.changing(id) as stored:
            seat = stored.seat(number)
            held = [other for other in stored.progress.seats if device in other.devices]
            if held and not seat.devices:
                whose = "team-mate" if held[0].side == seat.side else "opponent"
                raise Denied(409, f"This is your {whose}'s invitation. Send it to them.")
            self.invited(token)  # another tab may have been quicker
            stored.spent.append(digest(token))
            seat.invitations = [*seat.invitations, digest(token)][-_MOST_DEVICES:]
            others = [other for other in seat.devices if other != device]
            seat.devices = [*others, device][-_MOST_DEVICES:]
        return id, number

    async def suggest(self, id: str, number: int, device: str, name: str | None) -> tuple[str, str]:
        """An order and its reason. The work is dropped once everybody has stopped waiting."""
        gone = threading.Event()

        def ask(stored: StoredGame) -> Future[tuple[str, str]]:
            seat = stored.seat_to_play(number, device, None)
            adviser = captain_name(stored.info.game, name) if name else seat.captain
            return self._jobs.suggest(stored, seat, adviser, gone)

        try:
            while not self._jobs.closing():
                answer = await self.read_briefly(id, ask)
                with suppress(Dropped):  # perhaps just as this request came, so ask again
                    return await asyncio.wrap_future(answer)
        finally:
            gone.set()
        raise Denied(503, "The server is stopping.")

    async def order(self, id: str, number: int, device: str, ticket: int, text: str) -> None:
        """Take a player's order, with the captain's for any unit that is handed over."""

        def take(suggestion: str) -> None:
            with self.changing(id) as stored:
                seat = stored.seat_to_play(number, device, ticket)
                if seat.handover.units and not suggestion:
                    raise _NeedsSuggestion(409, "The captain gave no order for its units.")
                stored.battle.submit(seat, text, suggestion)

        try:
            await self._in_thread(partial(take, ""))
        except _NeedsSuggestion:
            suggestion, _ = await self.suggest(id, number, device, None)
            await self._in_thread(partial(take, suggestion))

    def delete(self, id: str) -> None:
        """The game is not read first, since it may be damaged."""
        self.before_deleting(id)
        with self.store.transaction() as db:
            if not db.execute("DELETE FROM games WHERE id = ?", (id,)).rowcount:
                raise no_such_game()
        with self._lock:
            self._recent.pop(id, None)
            if stored := self._alive.pop(id, None):
                stored.deleted = True
        self._on_change(id)
