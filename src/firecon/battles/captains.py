"""Choosing a battle's captains: built-in ones by name, and users' own."""

from collections.abc import Callable, Sequence

from firecon.captains.captain import Captain
from firecon.captains.roster import DEFAULT_CAPTAIN, ROSTER
from firecon.core.game import Game, Order, View
from firecon.files.errors import InputError, quoted, suggestion
from firecon.files.scenarios import rebuild_scenario
from firecon.files.setup import Setup

DEFAULT_CAPTAINS = (DEFAULT_CAPTAIN, DEFAULT_CAPTAIN)


def captain_name(game: str, written: str) -> str:
    name = written.strip().casefold()
    if name not in ROSTER[game]:
        hint = suggestion(name, ROSTER[game])
        raise InputError("", f"{quoted(written)} is not a captain of this game{hint}")
    return name


def captain_names(text: str) -> list[str]:
    """One name serves both sides."""
    names = text.split(",")
    return names * 2 if len(names) == 1 else names


def require_two(captains: Sequence[object]) -> None:
    if isinstance(captains, str) or len(captains) != 2:
        raise InputError("", "name two captains, one for each side, such as captain,cadet")


class UserCaptain:
    """Keeps a user's captain apart from the referee, whose views share its lists and units.

    The captain's view is of a separate copy of the game, and the referee takes a copy of its order.
    """

    def __init__(self, captain: Captain, setup: Setup, game: Callable[[], Game]) -> None:
        self._captain = captain
        self._game = game
        self._scenario = rebuild_scenario(setup.scenario.game, setup.document, "scenario").scenario

    def decide(self, view: View) -> Order:
        game = self._game()
        order = self._captain.decide(self._scenario.resume(game.save()).view(view.side))
        game.check(view.side, order)  # only a legal order is sure to have a text
        return game.parse(view.side, game.format(order))
