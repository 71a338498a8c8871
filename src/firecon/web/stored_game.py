"""A battle in the store, and in memory. Callers hold its lock, and commit what they change."""

import json
import logging
import threading
import time
import traceback
from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from typing import Any

from pydantic_core import to_json

from firecon.battles.battle import Battle
from firecon.battles.choices import CHOICES
from firecon.battles.history import History
from firecon.core.game import SIDES, Game
from firecon.core.refusal import Refusal
from firecon.draw.games import game_drawing
from firecon.draw.log import Telling
from firecon.draw.story import Step
from firecon.files.errors import InputError
from firecon.files.records import Record
from firecon.web.errors import Denied, no_such_game
from firecon.web.member_limits import require_room_for_game, share_of
from firecon.web.models import GameInfo, Progress, Seat
from firecon.web.store import Store

# The ticket that it is for; a captain's order with its reason; and for each request, an event that
# is set when it has gone.
Suggestion = tuple[int, Future[tuple[str, str]], list[threading.Event]]

# Each takes a game's id, the first row's number, and the rows as JSON pairs.
_ROWS = (
    "SELECT ?, ? + key, json_extract(value, '$[0]'), json_extract(value, '$[1]') FROM json_each(?)"
)
_ADD_ORDERS, _ADD_EVENTS = f"INSERT INTO orders {_ROWS}", f"INSERT INTO events {_ROWS}"

log = logging.getLogger("firecon")


def _json(data: object) -> str:
    """Several times quicker than `json.dumps`."""
    return to_json(data).decode()


@contextmanager
def _stored_data() -> Iterator[None]:
    """Damage in the store shows as almost any error, whose text may quote a secret."""
    try:
        yield
    except (AttributeError, LookupError, TypeError, ValueError, InputError, Refusal) as error:
        place = traceback.extract_tb(error.__traceback__)[-1]
        log.error("A stored game cannot be read: %s in %s", type(error).__name__, place.name)
        raise Denied(409, "This game is damaged in Firecon's database.") from None


class StoredGame:
    def __init__(self, id: str, info: GameInfo, progress: Progress, *history: Any) -> None:
        """`history` is the rest of a `History`."""
        self.id = id
        self.info = info
        self.progress = progress
        self.battle = Battle.resumed(History(info, progress, *history), "game")
        self.lock = threading.RLock()
        self.revision = 0  # it counts secret changes too, so it is never shown
        self.spent: list[str] = []  # invitations, to go in the same commit that seats their guests
        self.suggestions: dict[tuple[int, str], Suggestion] = {}  # by seat and captain
        self.deleted = False
        self.share = share_of(id, info.creator, info.origin)  # of the captains' workers
        self._stored = (0, 0)  # orders and events
        self._taken_back = False  # so the store has more than those
        self._tellings: dict[int, Telling] = {}  # by audience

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
            stored = cls(id, *known, json.loads(setup), state and json.loads(state), orders)
            told = json.loads(f"[{','.join(event for _, event in events)}]")  # sharing their keys
            for (audience, _), event in zip(events, told, strict=True):
                stored.battle.journal.add(event, audience)
        stored.revision = revision
        stored._stored = (len(orders), len(events))
        return stored

    def commit(self, store: Store) -> None:
        if game := self.battle.save():
            self._summarise(game)
        history, journal = self.battle.history, self.battle.journal
        progress = self.progress.model_dump_json()
        state = self.battle.take_state()
        old_orders, old_events = self._stored
        new_orders = _json(history.orders[old_orders:])
        events = journal.events
        told = zip(journal.audiences[old_events:], events[old_events:], strict=True)
        new_events = _json([(audience, _json(event)) for audience, event in told])
        # Every other game's order waits for this block, and it gives up the interpreter's lock at
        # each statement. So it holds only the writing, in as few steps as it can.
        with store.transaction() as db:
            if self.revision == 0:
                require_room_for_game(db, self.id, self.info.creator, bool(self.progress.result))
                fixed = (self.id, self.info.model_dump_json(), json.dumps(history.setup))
                db.execute("INSERT INTO games VALUES (?, 0, 0, ?, '', ?, NULL)", fixed)
            changed = db.execute(
                "UPDATE games SET revision = revision + 1, updated = ?, progress = ?, state = ?"
                " WHERE id = ? AND revision = ?",
                (time.time(), progress, state, self.id, self.revision),
            )
            if changed.rowcount != 1:  # another server shares the store
                raise Denied(409, "The game has moved on. Look at it again.")
            for spent in self.spent:
                db.execute("DELETE FROM invitations WHERE digest = ?", (spent,))
            if self._taken_back:
                db.execute(
                    "DELETE FROM orders WHERE game = ? AND number >= ?", (self.id, old_orders)
                )
                db.execute(
                    "DELETE FROM events WHERE game = ? AND number >= ?", (self.id, old_events)
                )
            if len(history.orders) > old_orders:
                db.execute(_ADD_ORDERS, (self.id, old_orders, new_orders))
            if len(events) > old_events:
                db.execute(_ADD_EVENTS, (self.id, old_events, new_events))
        self.revision += 1
        self.spent, self._taken_back = [], False
        self._stored = (len(history.orders), len(events))

    def _summarise(self, game: Game) -> None:
        """For the list of games, which reads no state."""
        progress, result = self.progress, self.progress.result
        progress.turn, progress.decision = game.view(0).turn, game.decision
        public = game.decision in CHOICES[self.info.game].public
        progress.secret = not public or game.has_hidden_units()
        progress.owing = [self.battle.in_play() and game.owes(side) for side in range(SIDES)]
        teams = (self.battle.team(side) for side in range(SIDES) if progress.owing[side])
        progress.asked = [progress.number(seat) for team in teams if team for seat in team.asked()]
        progress.score = list(result["score"].values()) if result else game.score()

    def seat(self, number: int) -> Seat:
        if number >= len(self.progress.seats):
            raise Denied(422, f"This game has no seat {number}.")
        return self.progress.seats[number]

    def held_seat(self, number: int, device: str) -> Seat:
        if device not in self.seat(number).devices:
            raise Denied(403, "This browser does not hold that seat.")
        return self.seat(number)

    def seat_to_play(self, number: int, device: str, ticket: int | None) -> Seat:
        seat, battle = self.held_seat(number, device), self.battle
        current = ticket in (None, seat.ticket)
        if not (current and (self.playing().asks(seat) or battle.has_part_waiting(seat))):
            raise Denied(409, "That decision is no longer open. Nothing was changed.")
        return seat

    def playing(self) -> Battle:
        """The battle, with its referee ready."""
        if not self.battle.in_play():
            started = self.progress.dice is not None
            raise Denied(409, "The game is over." if started else "The game has not begun.")
        with _stored_data():
            _ = self.battle.game
        return self.battle

    def take_back(self, seat: Seat) -> None:
        battle = self.playing()
        battle.take_back(seat)
        self._stored = (len(battle.orders), len(battle.journal.events))
        self._taken_back = True
        self._tellings.clear()

    @_stored_data()
    def steps(self, audience: int) -> list[Step]:
        """The game so far, as an audience saw it. Each event is told only once."""
        # Taken out, so that one that fails half way is not used again.
        telling = self._tellings.pop(audience, None) or Telling(
            game_drawing(self.info.game, "game").narrator(audience, self.battle.history.setup),
            audience,
            self.progress.take_backs,
        )
        telling.hear(self.battle.journal)
        self._tellings[audience] = telling
        return telling.steps(self.info.sides, self.progress.retries, self.progress.resigned)

    @_stored_data()
    def record(self) -> Record:
        if self.progress.result is None:
            raise Denied(403, "A record holds both sides' secrets, so it waits for the game's end.")
        return self.battle.record()
