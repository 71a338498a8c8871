"""What a worker process does for a game: suggest an order, or play the captains' seats."""

import json
import time
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from firecon.captains.captain import Officer
from firecon.captains.roster import commission
from firecon.core.dice import load_dice
from firecon.core.game import Game, Scenario
from firecon.core.saved import SavedCaptain, SavedDice
from firecon.core.version import compiled
from firecon.files.scenarios import rebuild_scenario
from firecon.web.desks import DESKS
from firecon.web.handover import left_to_the_captain, lines_of, sparing, tag_of
from firecon.web.ledger import Seat
from firecon.web.sitting import Sitting

_SLICE = 0.25  # seconds; then its orders are shown, and other games have their turn
_EFFORT = 4 if compiled() else 1  # a person will wait a second or two for a hard opponent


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


@lru_cache(maxsize=32)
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
    """The captains' next orders, none of which needs a person, and their memories then."""
    game = _scenario(briefing.game, briefing.setup).resume(briefing.state)
    officers = []
    for side, seat in enumerate(briefing.seats):
        dice = load_dice(briefing.dice)
        officers.append(commission(briefing.game, seat.captain, side, dice, _EFFORT))
        if seat.memory is not None:
            officers[side].recall(seat.memory)
    orders: list[tuple[int, str]] = []
    until = time.monotonic() + _SLICE
    while not orders or time.monotonic() < until:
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
