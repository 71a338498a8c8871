"""Every game on the server: making them, seating players, and taking their orders."""

import hashlib
import logging
import secrets
import threading
import weakref
from collections import OrderedDict
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress

from firecon.core.refusal import Refusal
from firecon.core.version import VERSION
from firecon.files.records import Record
from firecon.files.setup import Setup
from firecon.lab.battles import captain_name, verify
from firecon.web import bridge
from firecon.web.bridge import Bridge, Briefing
from firecon.web.errors import Denied
from firecon.web.handover import left_to_the_captain, shared_order
from firecon.web.ledger import Charter, Handover, Progress, Seat
from firecon.web.sitting import Sitting
from firecon.web.store import Store

_IN_MEMORY = 300  # games
_MOST_DEVICES = 20

log = logging.getLogger("firecon")


def digest(token: str) -> str:
    """The store holds this in place of a cookie or an invitation."""
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def seat_of(sitting: Sitting, side: int, device: str) -> Seat:
    seat = sitting.progress.seats[side]
    if device not in seat.devices:
        raise Denied(403, "This browser does not hold that seat.")
    return seat


class Club:
    def __init__(self, store: Store, workers: int, on_change: Callable[[str], None]) -> None:
        self.store = store
        self.bridge = Bridge(workers)
        self._on_change = on_change
        self._lock = threading.Lock()
        self._recent: OrderedDict[str, Sitting] = OrderedDict()
        self._alive: weakref.WeakValueDictionary[str, Sitting] = weakref.WeakValueDictionary()
        self._thinking: set[str] = set()
        self._stewards = ThreadPoolExecutor(4 * workers, "steward")
        self._closing = False

    def close(self) -> None:
        self._closing = True
        self._stewards.shutdown(cancel_futures=True)
        self.bridge.close()

    def listed(self) -> list[tuple[str, Charter, Progress]]:
        """Every game, the latest first. A damaged one does not hide the rest."""
        query = "SELECT id, charter, progress FROM games ORDER BY updated DESC"
        games = []
        for id, charter, progress in self.store.rows(query):
            with suppress(ValueError):
                games.append(
                    (
                        id,
                        Charter.model_validate_json(charter),
                        Progress.model_validate_json(progress),
                    )
                )
        return games

    def reopen(self) -> None:
        """Captains who were due when the server stopped go on, with nobody looking."""
        for id, _, progress in self.listed():
            for seat, owes in zip(progress.seats, progress.owing, strict=True):
                if owes and (seat.kind == "captain" or seat.handover != Handover()):
                    self._stewards.submit(self._look_in, id)

    def _look_in(self, id: str) -> None:
        with self.reading(id):
            pass

    def _find(self, id: str) -> Sitting:
        with self._lock:
            sitting = self._alive.get(id) or Sitting.load(self.store, id)
            self._alive[id] = self._recent[id] = sitting
            self._recent.move_to_end(id)
            if len(self._recent) > _IN_MEMORY:
                self._recent.popitem(last=False)
            return sitting

    @contextmanager
    def reading(self, id: str) -> Iterator[Sitting]:
        """A game as it is in the store, locked. Its captains then play if they are due."""
        while True:
            sitting = self._find(id)
            with sitting.lock:
                stored = self.store.rows("SELECT revision FROM games WHERE id = ?", id)
                if stored == [(sitting.revision,)]:
                    yield sitting
                    self._wake_the_captains(sitting)
                    return
                with self._lock:
                    if self._alive.get(id) is sitting:  # or another thread has read it afresh
                        del self._alive[id]

    @contextmanager
    def changing(self, id: str) -> Iterator[Sitting]:
        """The same, committed on the way out. After a failure it is read afresh."""
        with self.reading(id) as sitting:
            orders = len(sitting.orders)
            try:
                yield sitting
                sitting.commit(self.store)
            except BaseException as error:
                if not isinstance(error, Refusal | Denied) or len(sitting.orders) != orders:
                    sitting.revision = -1
                raise
        self._on_change(id)

    def create(self, setup: Setup, seats: list[Seat], device: str) -> str:
        scenario = setup.scenario
        charter = Charter(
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
        sitting = Sitting(secrets.token_urlsafe(16), charter, Progress(seats=seats), setup.document)
        sitting.begin_if_ready()
        sitting.commit(self.store)
        with self.reading(sitting.id):
            return sitting.id

    def admit(self, record: Record, device: str) -> str:
        """Keep a finished game from another server, which has passed `customs.cleared`."""
        if record.result is None:
            raise Denied(422, "That record is of a game that has not ended.")
        charter = Charter(
            game=record.game,
            name=record.name,
            description="",
            sides=list(record.sides),
            engine=record.engine,
            creator=device,
            key=record.proof.key if record.proof else "",
            imported=True,
            fault=self.bridge.ask(verify, record),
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
        sitting = Sitting(secrets.token_urlsafe(16), charter, progress, record.setup)
        sitting.state, sitting.orders, sitting.journal = (
            record.state,
            record.orders,
            record.journal(),
        )
        sitting.commit(self.store)
        return sitting.id

    def invite(self, id: str, side: int, device: str) -> str:
        """A token that seats one browser, once. It replaces any earlier one for that seat.

        The creator gives it for a seat that nobody has taken; after that only its player can.
        """
        token = secrets.token_urlsafe(24)
        with self.reading(id) as sitting:
            seat = sitting.progress.seats[side]
            if seat.devices or seat.kind != "link" or device != sitting.charter.creator:
                seat_of(sitting, side, device)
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
        with self.changing(id) as sitting:
            seats = sitting.progress.seats
            if not seats[side].devices and device in seats[1 - side].devices:
                raise Denied(409, "This is your opponent's invitation. Send it to them.")
            if not self.store.rows(query, digest(token)):  # another tab was quicker
                raise spent
            sitting.spent.append(digest(token))
            others = [other for other in seats[side].devices if other != device]
            seats[side].devices = [*others, device][-_MOST_DEVICES:]
        return id, side

    def suggest(self, id: str, side: int, device: str, adviser: str | None) -> tuple[str, str]:
        with self.reading(id) as sitting:
            _require_turn(sitting, side, device, None)
            briefing = Briefing.of(sitting)
        adviser = captain_name(briefing.game, adviser) if adviser else None
        return self.bridge.ask(bridge.suggest, briefing, side, adviser)

    def order(self, id: str, side: int, device: str, ticket: int, text: str) -> None:
        """Take a player's order, with the captain's for any unit that is handed over."""
        with self.reading(id) as sitting:
            handed = _require_turn(sitting, side, device, ticket).handover.units
        suggestion = self.suggest(id, side, device, None)[0] if handed else ""
        with self.changing(id) as sitting:
            _require_turn(sitting, side, device, ticket)
            sitting.submit(side, shared_order(sitting, side, text, suggestion) if handed else text)

    def delete(self, id: str) -> None:
        with self.reading(id), self.store.transaction() as db:
            db.execute("DELETE FROM games WHERE id = ?", (id,))
        self._on_change(id)

    def _captains_due(self, sitting: Sitting) -> bool:
        return sitting.in_play() and any(
            left_to_the_captain(sitting.charter.game, sitting.game(), seat, side)
            for side, seat in enumerate(sitting.progress.seats)
        )

    def _wake_the_captains(self, sitting: Sitting) -> None:
        if sitting.id not in self._thinking and not self._closing and self._captains_due(sitting):
            self._thinking.add(sitting.id)
            self._stewards.submit(self._let_them_play, sitting.id)

    def _let_them_play(self, id: str) -> None:
        """One batch. If the game changed meanwhile it is dropped, and the captains think again."""
        try:
            with self.reading(id) as sitting:
                briefing = Briefing.of(sitting) if self._captains_due(sitting) else None
                revision = sitting.revision
            orders, memories = self.bridge.ask(bridge.play_on, briefing) if briefing else ([], [])
            with self.changing(id) as sitting:
                if orders and sitting.revision == revision:
                    for side, text in orders:
                        sitting.submit(side, text)
                    for seat, memory in zip(sitting.progress.seats, memories, strict=True):
                        seat.memory = memory
                self._thinking.discard(id)
        except Exception as error:
            # The next request for the game tries again.
            self._thinking.discard(id)
            if not self._closing and not isinstance(error, Denied):  # as when it is deleted
                log.exception("A captain could not give its order")


def _require_turn(sitting: Sitting, side: int, device: str, ticket: int | None) -> Seat:
    seat = seat_of(sitting, side, device)
    if ticket not in (None, seat.ticket) or not sitting.game().owes(side):
        raise Denied(409, "That decision is no longer open. Nothing was changed.")
    return seat
