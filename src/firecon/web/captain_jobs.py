"""What a worker process does for a game: suggest an order, or play the captains' seats."""

import json
import time
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from firecon.battles.choices import CHOICES
from firecon.captains.captain import BuiltInCaptain
from firecon.captains.roster import make_captain
from firecon.core.dice import load_dice
from firecon.core.game import Game, Scenario
from firecon.core.saved import SavedCaptain, SavedDice
from firecon.core.version import compiled
from firecon.files.scenarios import rebuild_scenario
from firecon.web.handover import left_to_the_captain, lines_of, sparing, tag_of
from firecon.web.models import Seat
from firecon.web.stored_game import StoredGame

_SLICE = 0.25  # seconds; then its orders are shown, and other games have their turn
_EFFORT = 4 if compiled() else 1  # a person will wait a second or two for a hard opponent


@dataclass(frozen=True)
class GameSnapshot:
    """All that a worker needs of a game."""

    game: str
    setup: str
    state: Any
    dice: SavedDice
    seats: list[Seat]

    @classmethod
    def of(cls, stored: StoredGame) -> "GameSnapshot":
        progress = stored.progress
        assert progress.dice is not None
        seats = [seat.model_copy() for seat in progress.seats]
        return cls(stored.info.game, json.dumps(stored.setup), stored.state, progress.dice, seats)


@lru_cache(maxsize=32)
def _scenario(game: str, setup: str) -> Scenario:
    return rebuild_scenario(game, json.loads(setup), "game").scenario


def _order(snapshot: GameSnapshot, game: Game, captain: BuiltInCaptain, side: int) -> str:
    text = game.format(captain.decide(game.view(side)))
    if snapshot.seats[side].kind == "captain":
        return text
    # How often a person is asked is theirs to choose.
    personal = CHOICES[snapshot.game].personal
    return "; ".join(line for line in lines_of(text) if tag_of(line) not in personal) or "pass"


def suggest(snapshot: GameSnapshot, side: int, adviser: str | None = None) -> tuple[str, str]:
    """What the seat's captain, or another, would order now, and why. It does not vary."""
    game = _scenario(snapshot.game, snapshot.setup).resume(snapshot.state)
    seat = snapshot.seats[side]
    dice = load_dice(snapshot.dice).stream(f"suggestion {seat.ticket}")
    captain = make_captain(snapshot.game, adviser or seat.captain, side, dice, _EFFORT)
    return _order(snapshot, game, captain, side), captain.reason


def play_on(snapshot: GameSnapshot) -> tuple[list[tuple[int, str]], list[SavedCaptain]]:
    """The captains' next orders, none of which needs a person, and their memories then."""
    game = _scenario(snapshot.game, snapshot.setup).resume(snapshot.state)
    captains = []
    for side, seat in enumerate(snapshot.seats):
        dice = load_dice(snapshot.dice)
        captains.append(make_captain(snapshot.game, seat.captain, side, dice, _EFFORT))
        if seat.memory is not None:
            captains[side].recall(seat.memory)
    orders: list[tuple[int, str]] = []
    until = time.monotonic() + _SLICE
    while not orders or time.monotonic() < until:
        seats = enumerate(snapshot.seats)
        due = [side for side, seat in seats if left_to_the_captain(snapshot.game, game, seat, side)]
        if not due:
            break
        side = due[0]
        text = _order(snapshot, game, captains[side], side)
        text = sparing(game, snapshot.seats[side], side, text)
        game.submit_text(side, text)
        orders.append((side, text))
    return orders, [captain.save() for captain in captains]
