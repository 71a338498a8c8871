"""One game at the table, in memory. Callers hold its lock, and commit what they change."""

import json
import logging
import threading
import time
import traceback
from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from functools import cached_property
from typing import Any

from firecon.battles.battle import result_of
from firecon.battles.dice_proof import proof_of, proven_dice
from firecon.core.dice import load_dice
from firecon.core.game import Game, Scenario
from firecon.core.journal import Journal
from firecon.core.refusal import Refusal
from firecon.draw.games import game_drawing
from firecon.draw.log import with_resignation
from firecon.draw.story import Narrator, Step
from firecon.files import records
from firecon.files.errors import InputError
from firecon.files.records import Record
from firecon.files.scenarios import rebuild_scenario
from firecon.web.errors import Denied, no_such_game
from firecon.web.models import GameInfo, Progress
from firecon.web.store import Store

# A captain's order with its reason, and for each request an event that is set when it has gone.
Suggestion = tuple[Future[tuple[str, str]], list[threading.Event]]

log = logging.getLogger("firecon")


@contextmanager
def _stored_data() -> Iterator[None]:
    """Damage in the store shows as almost any error, whose text may quote a secret."""
    try:
        yield
    except (AttributeError, LookupError, TypeError, ValueError, InputError, Refusal) as error:
        place = traceback.extract_tb(error.__traceback__)[-1]
        log.error("A stored game cannot be read: %s in %s", type(error).__name__, place.name)
        raise Denied(409, "This game is damaged in the server's database.") from None


class StoredGame:
    def __init__(self, id: str, info: GameInfo, progress: Progress, setup: dict[str, Any]):
        self.id = id
        self.info = info
        self.progress = progress
        self.setup = setup
        self.lock = threading.RLock()
        self.revision = 0  # it counts secret changes too, so it is never shown
        self.state: Any = None
        self.orders: list[tuple[int, str]] = []
        self.journal = Journal()
        self.spent: list[str] = []  # invitations, to go in the same commit that seats their guests
        self.suggestions: list[dict[str, Suggestion]] = [{}, {}]  # by side, then captain
        self.deleted = False
        self._game: Game | None = None
        self._stored = (0, 0)  # orders and events
        self._narrators: dict[int, tuple[Narrator, int]] = {}

    @classmethod
    def load(cls, store: Store, id: str) -> "StoredGame":
        with store.snapshot():
            query = "SELECT revision, charter, progress, setup, state FROM games WHERE id = ?"
            found = store.rows(query, id)
            orders = store.rows("SELECT side, text FROM orders WHERE game = ? ORDER BY number", id)
            query = "SELECT audience, event FROM events WHERE game = ? ORDER BY number"
            events = store.rows(query, id)
        if not found:
            raise no_such_game()
        revision, info, progress, setup, state = found[0]
        with _stored_data():
            known = GameInfo.model_validate_json(info), Progress.model_validate_json(progress)
            stored = cls(id, *known, json.loads(setup))
            stored.state = state and json.loads(state)
            for audience, event in events:
                stored.journal.add(json.loads(event), audience)
        stored.revision = revision
        stored.orders = orders
        stored._stored = (len(orders), len(events))
        return stored

    def commit(self, store: Store) -> None:
        if self._game is not None:
            self.state = self._game.save()
        progress = self.progress.model_dump_json()
        state = self.state and json.dumps(self.state)
        old_orders, old_events = self._stored
        orders = enumerate(self.orders[old_orders:], old_orders)
        events = self.journal.events
        with store.transaction() as db:
            if self.revision == 0:
                fixed = (self.id, self.info.model_dump_json(), json.dumps(self.setup))
                db.execute("INSERT INTO games VALUES (?, 0, 0, ?, '', ?, NULL)", fixed)
            changed = db.execute(
                "UPDATE games SET revision = revision + 1, updated = ?, progress = ?, state = ?"
                " WHERE id = ? AND revision = ?",
                (time.time(), progress, state, self.id, self.revision),
            )
            if changed.rowcount != 1:  # another server shares the store
                raise Denied(409, "The game has moved on. Look at it again.")
            db.executemany("DELETE FROM invitations WHERE digest = ?", [(d,) for d in self.spent])
            db.executemany(
                "INSERT INTO orders VALUES (?, ?, ?, ?)",
                [(self.id, number, side, text) for number, (side, text) in orders],
            )
            db.executemany(
                "INSERT INTO events VALUES (?, ?, ?, ?)",
                [
                    (self.id, number, self.journal.audiences[number], json.dumps(events[number]))
                    for number in range(old_events, len(events))
                ],
            )
        self.revision += 1
        self.spent = []
        self._stored = (len(self.orders), len(events))

    @cached_property
    def scenario(self) -> Scenario:
        return rebuild_scenario(self.info.game, self.setup, "game").scenario

    def in_play(self) -> bool:
        return self.progress.dice is not None and self.progress.result is None

    def game(self) -> Game:
        """The referee. A finished game needs none, so it outlives the rules that made it."""
        if not self.in_play():
            started = self.progress.dice is not None
            raise Denied(409, "The game is over." if started else "The game has not begun.")
        if self._game is None:
            with _stored_data():
                self._game = self.scenario.resume(self.state, self.journal)
        return self._game

    def begin_if_ready(self) -> None:
        """The dice depend on every seat's value, so nothing is rolled until all are in."""
        progress = self.progress
        values = [seat.value for seat in progress.seats if seat.value is not None]
        if len(values) == len(progress.seats) and progress.dice is None:
            progress.proof = proof_of(self.info.key, values)
            progress.dice = proven_dice(progress.proof).save()
            self._game = self.scenario.start(load_dice(progress.dice), self.journal)
            self._take_stock(self._game)

    def submit(self, side: int, text: str) -> None:
        """Raises `Refusal`, with nothing changed, if the order is not legal."""
        game = self.game()
        order = game.check_text(side, text)
        game.submit(side, order)
        self.orders.append((side, game.format(order)))
        self.progress.seats[side].ticket += 1
        self.suggestions[side] = {}
        self._take_stock(game)

    def _take_stock(self, game: Game) -> None:
        progress = self.progress
        progress.turn = game.view(0).turn
        progress.decision = game.decision
        progress.owing = [game.owes(0), game.owes(1)]
        progress.result = result_of(game, self.info.sides)
        progress.score = (
            list(progress.result["score"].values()) if progress.result else game.score()
        )

    def resign(self, side: int) -> None:
        progress = self.progress
        progress.result = result_of(self.game(), self.info.sides, side)
        progress.resigned = side
        progress.owing = [False, False]

    @_stored_data()
    def steps(self, audience: int) -> list[Step]:
        """The game so far, as an audience saw it. Each event is told only once."""
        # Taken out, so that one that fails half way is not used again.
        kept = self._narrators.pop(audience, None)
        narrator, heard = kept or (game_drawing(self.info.game, "game").narrator(audience), 0)
        journal = self.journal
        for event, seen in zip(journal.events[heard:], journal.audiences[heard:], strict=True):
            if seen & audience == audience:
                narrator.hear(event)
        self._narrators[audience] = narrator, len(journal.events)
        steps = narrator.steps if journal.events else []
        return with_resignation(steps, self.info.sides, self.progress.resigned)

    @_stored_data()
    def record(self) -> Record:
        info, progress = self.info, self.progress
        if progress.result is None or progress.dice is None:
            raise Denied(403, "A record holds both sides' secrets, so it waits for the game's end.")
        first, second = (
            records.Seat(
                captain=seat.captain if seat.kind == "captain" else "person", memory=seat.memory
            )
            for seat in progress.seats
        )
        return Record(
            format=1,
            engine=info.engine,
            game=info.game,
            name=info.name,
            sides=(info.sides[0], info.sides[1]),
            seed=info.seed,
            result=progress.result,
            resigned=progress.resigned,
            seats=(first, second),
            dice=progress.dice,
            proof=progress.proof,
            setup=self.setup,
            orders=self.orders,
            events=list(zip(self.journal.audiences, self.journal.events, strict=True)),
            state=self.state,
        )
