"""Sending a game's captains to think in worker processes, and taking their answers."""

import logging
import sqlite3
import sys
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from contextlib import AbstractContextManager
from functools import partial
from typing import Any

from firecon.battles.replay import verify
from firecon.battles.seats import Seat
from firecon.captains.roster import SEARCHERS
from firecon.core.version import compiled
from firecon.files.records import Record
from firecon.thrust.scenario import GAME as FULL_THRUST
from firecon.web.errors import Denied
from firecon.web.jobs import Dropped, Job, Pool, Pools
from firecon.web.member_limits import share_of
from firecon.web.stored_game import StoredGame

_SLICE = 0.25  # seconds; then its orders are shown, and other games have their turn
_IN_A_BROWSER = 0.2

Changing = Callable[[str], AbstractContextManager[StoredGame]]  # see `Games.changing`

log = logging.getLogger("firecon")


def effort_at_table(game: str) -> float:
    """As many times a study's budget as the admiral can spend in a second, or a browser in five."""
    if sys.platform == "emscripten":
        return _IN_A_BROWSER
    return 2 if compiled() and game == FULL_THRUST else 1


class CaptainJobs:
    """Whoever passes it a game holds that game's lock, and has committed its changes."""

    def __init__(self, pools: Pools, changing: Changing, closing: Callable[[], bool]) -> None:
        self.closing = closing
        self._changing = changing
        self._thinking: set[str] = set()
        self._quick, self._slow = pools

    def close(self) -> None:
        self.closing = lambda: True
        self._slow.close()
        self._quick.close()

    def in_background(self, job: Job) -> Future[Any]:
        return self._slow.submit(job)

    def verify(self, record: Record, device: str) -> Future[str | None]:
        return self._slow.submit(
            Job(device, partial(verify, record), lambda: True, share=share_of("", device, None))
        )

    def suggest(
        self, stored: StoredGame, seat: Seat, adviser: str, gone: threading.Event
    ) -> Future[tuple[str, str]]:
        """A repeat is answered from the first request, since a suggestion does not vary."""
        number = stored.progress.number(seat)
        key = number, adviser
        ticket = seat.ticket
        if (asked := stored.suggestions.get(key)) and asked[0] == ticket:
            _, answer, askers = asked
            if not answer.done():
                askers[:] = [*(other for other in askers if not other.is_set()), gone]
            if not answer.done() or answer.exception() is None:
                return answer
        askers = [gone]

        def wanted() -> bool:
            awaited = not all(asker.is_set() for asker in askers.copy())
            return awaited and seat.ticket == ticket and self._goes_on(stored)

        snapshot = stored.battle.snapshot(effort_at_table(stored.info.game), saved=True)
        work = partial(snapshot.suggest, snapshot.progress.seats[number], adviser)
        answer = self._pool_for(adviser).submit(Job(stored.id, work, wanted, share=stored.share))
        stored.suggestions[key] = ticket, answer, askers
        return answer

    def wake(self, stored: StoredGame) -> None:
        """Let the captains play, if any is due."""
        if stored.id in self._thinking or not self._goes_on(stored):
            return
        if stored.playing().captains_due():
            snapshot = stored.battle.snapshot(effort_at_table(stored.info.game), saved=True)
            seats = [seat.model_copy() for seat in stored.progress.seats]
            work, rewinds = partial(snapshot.play_for, _SLICE), stored.progress.rewinds

            def wanted() -> bool:
                return stored.progress.rewinds == rewinds and self._goes_on(stored)

            job = Job(stored.id, work, wanted, urgent=any(seat.person for seat in seats))
            job.share = stored.share
            # Added before the job can end, or it would run here, in the middle of a change.
            job.answer.add_done_callback(partial(self._take_orders, stored.id, rewinds, seats))
            self._thinking.add(stored.id)
            self._pool_for(*(seat.captain for seat in seats if seat.uses_captain())).submit(job)

    def _take_orders(
        self, id: str, rewinds: int, before: Sequence[Seat], answer: Future[Any]
    ) -> None:
        """After a take-back they are for a game that is gone, and the captains think again."""
        try:
            if self.closing() or not isinstance(answer.exception(), Dropped):
                answer.result()
            with self._changing(id) as stored:
                battle = stored.playing()
                if stored.progress.rewinds == rewinds:
                    battle.adopt(before, *answer.result())
                self._thinking.discard(id)
        except Exception as error:
            self._thinking.discard(id)  # the next request for the game tries again
            if not isinstance(error, Dropped | Denied | sqlite3.Error):  # the store logs its own
                log.exception("A captain could not give its order")

    def _pool_for(self, *captains: str) -> Pool:
        return self._slow if any(name in SEARCHERS for name in captains) else self._quick

    def _goes_on(self, stored: StoredGame) -> bool:
        return stored.battle.in_play() and not stored.deleted and not self.closing()
