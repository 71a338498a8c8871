"""Captains at work, in processes of their own: compiled code would hold the server's lock."""

import json
import multiprocessing
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, TypeVar

from firecon.captains.captain import Officer
from firecon.captains.roster import commission
from firecon.core.dice import load_dice
from firecon.core.game import Game, Scenario
from firecon.core.saved import SavedCaptain, SavedDice
from firecon.core.version import compiled
from firecon.files.scenarios import rebuild_scenario
from firecon.lab.crews import die_with_the_parent
from firecon.web.desks import DESKS
from firecon.web.handover import left_to_the_captain, lines_of, sparing, tag_of
from firecon.web.ledger import Seat
from firecon.web.sitting import Sitting

_MOST_AT_ONCE = 200  # orders, so that a game between captains can be watched as it goes
_EFFORT = 4 if compiled() else 1  # a person will wait a second or two for a hard opponent

T = TypeVar("T")


@dataclass(frozen=True)
class Briefing:
    """All that a worker needs of a game."""

    game: str
    setup: str
    state: Any
    dice: SavedDice
    seats: list[Seat]

    @classmethod
    def of(cls, sitting: Sitting) -> "Briefing":
        progress = sitting.progress
        assert progress.dice is not None
        seats = [seat.model_copy() for seat in progress.seats]
        return cls(
            sitting.charter.game, json.dumps(sitting.setup), sitting.state, progress.dice, seats
        )


@lru_cache(maxsize=256)
def _scenario(game: str, setup: str) -> Scenario:
    return rebuild_scenario(game, json.loads(setup), "game").scenario


def _order(briefing: Briefing, game: Game, officer: Officer, side: int) -> str:
    text = game.format(officer.decide(game.view(side)))
    if briefing.seats[side].kind == "captain":
        return text
    # How often a person is asked is theirs to choose.
    personal = DESKS[briefing.game].personal
    return "; ".join(line for line in lines_of(text) if tag_of(line) not in personal) or "pass"


def suggest(briefing: Briefing, side: int, adviser: str | None = None) -> tuple[str, str]:
    """What the seat's captain, or another, would order now, and why. It does not vary."""
    game = _scenario(briefing.game, briefing.setup).resume(briefing.state)
    seat = briefing.seats[side]
    dice = load_dice(briefing.dice).stream(f"suggestion {seat.ticket}")
    officer = commission(briefing.game, adviser or seat.captain, side, dice, _EFFORT)
    return _order(briefing, game, officer, side), officer.reason


def play_on(briefing: Briefing) -> tuple[list[tuple[int, str]], list[SavedCaptain]]:
    """The captains' orders up to the next that needs a person, and their memories then."""
    game = _scenario(briefing.game, briefing.setup).resume(briefing.state)
    officers = []
    for side, seat in enumerate(briefing.seats):
        dice = load_dice(briefing.dice)
        officers.append(commission(briefing.game, seat.captain, side, dice, _EFFORT))
        if seat.memory is not None:
            officers[side].recall(seat.memory)
    orders: list[tuple[int, str]] = []
    while len(orders) < _MOST_AT_ONCE:
        seats = enumerate(briefing.seats)
        due = [side for side, seat in seats if left_to_the_captain(briefing.game, game, seat, side)]
        if not due:
            break
        side = due[0]
        text = _order(briefing, game, officers[side], side)
        text = sparing(game, briefing.seats[side], side, text)
        game.submit_text(side, text)
        orders.append((side, text))
    return orders, [officer.save() for officer in officers]


class Bridge:
    """The pool. It has more workers than cores, so that a long think leaves room for short ones."""

    def __init__(self, workers: int) -> None:
        self._workers = workers
        self._pool = self._new_pool()

    def _new_pool(self) -> ProcessPoolExecutor:
        context = multiprocessing.get_context("spawn")
        return ProcessPoolExecutor(self._workers, context, die_with_the_parent)

    def ask(self, job: Callable[..., T], *arguments: object) -> T:
        pool = self._pool
        try:
            return pool.submit(job, *arguments).result()
        except BrokenExecutor:
            if pool is self._pool:
                self._pool = self._new_pool()
            return self._pool.submit(job, *arguments).result()

    def warm_up(self) -> None:
        self._pool.submit(lines_of, "")

    def close(self) -> None:
        self._pool.shutdown(cancel_futures=True)
