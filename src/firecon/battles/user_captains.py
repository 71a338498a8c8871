"""Keeping a user's captain apart from the referee, whose views share its lists and units."""

import gc
import json
import reprlib
from collections.abc import Callable
from functools import lru_cache
from types import FunctionType, ModuleType
from typing import Protocol

from firecon.battles.bot_files import RunningBot
from firecon.captains.captain import Captain
from firecon.core.game import Game, Order, View
from firecon.core.refusal import MalformedOrder, Refusal
from firecon.files.errors import quoted
from firecon.files.scenarios import rebuild_scenario

_FIXED = (int, float, str, type, ModuleType, FunctionType)


class Bot(Protocol):
    def decide(self, view: View) -> Order | str | None:
        """An order, an order as text, or None to leave the decision to `captain`."""


def _parts(root: object) -> list[object]:
    found: dict[int, object] = {}
    waiting = [root]
    while waiting:
        item = waiting.pop()
        if not isinstance(item, _FIXED) and id(item) not in found:
            found[id(item)] = item
            waiting += gc.get_referents(item)
    return list(found.values())


class _SpareScenario:
    """The source of bots' views, which shares nothing with the referee's scenario.

    Building one can take longer than a battle, so it is kept until a bot changes some part of it.
    """

    def __init__(self, game: str, document: str) -> None:
        self._game, self._document = game, document
        self._build()

    def _build(self) -> None:
        self._scenario = rebuild_scenario(self._game, json.loads(self._document), "").scenario
        self._parts = _parts(self._scenario)
        self._contents = gc.get_referents(*self._parts)

    def view(self, game: Game, side: int) -> View:
        if gc.get_referents(*self._parts) != self._contents:
            self._build()
        return self._scenario.resume(game.save()).view(side)


_spare_scenario = lru_cache(maxsize=32)(_SpareScenario)


def _own_copy(game: Game, side: int, answer: object) -> Order:
    """The order that a bot's answer gives, or a `Refusal`."""
    if isinstance(answer, Order):
        try:
            game.check(side, answer)  # only a legal order is sure to have a text
            answer = game.format(answer)
        except (TypeError, ValueError, LookupError, AttributeError, ArithmeticError) as error:
            raise MalformedOrder("", f"it holds a value of the wrong kind: {error}", "") from error
    if not isinstance(answer, str):
        reason = f"`decide` should return an order, text or None, not {reprlib.repr(answer)}"
        raise MalformedOrder("", reason, "")
    return game.check_text(side, answer)


class UserCaptain:
    """The bot's view is of a separate copy of the game, and the referee takes a copy of its order.

    `document` is `Setup.document` as JSON. `stand_in` takes the decisions that the bot leaves.
    """

    def __init__(
        self, bot: Bot, stand_in: Captain, kind: str, document: str, game: Callable[[], Game]
    ) -> None:
        self._bot, self._stand_in, self._game = bot, stand_in, game
        self._spare = _spare_scenario(kind, document)

    def decide(self, view: View) -> Order:
        game = self._game()
        answer = self._bot.decide(self._spare.view(game, view.side))
        if answer is None:
            return self._stand_in.decide(view)
        try:
            return _own_copy(game, view.side, answer)
        except Refusal as refusal:
            if not isinstance(self._bot, RunningBot):
                raise
            cause = str(refusal)
            if isinstance(answer, str | Order):
                shown = quoted(answer) if isinstance(answer, str) else type(answer).__name__
                cause = f"its order {shown} is refused: {cause}"
            raise self._bot.fault(cause, (view.turn, view.decision)) from refusal
