"""Playing a whole game between two captains."""

import gc
from typing import Final

from firecon.captains.captain import BuiltInCaptain, Captain
from firecon.captains.roster import make_captain
from firecon.core.dice import SeededDice
from firecon.core.game import Game, Outcome, Scenario

_YOUNG_OBJECTS: Final = 50_000


def _built_in(captain: Captain) -> BuiltInCaptain | None:
    """The captain if it is built in, so that compiled code can call it directly."""
    return captain if isinstance(captain, BuiltInCaptain) else None


def play(game: Game, captains: list[Captain], orders: list[tuple[int, str]] | None) -> Outcome:
    """Play to the end, adding each side and its order's text to `orders` if that is a list."""
    young = gc.get_threshold()[0]
    if not 0 < young < _YOUNG_OBJECTS:
        return _play(game, captains, orders)
    # A large battle keeps so many objects for a turn that Python would keep looking for cycles.
    gc.set_threshold(_YOUNG_OBJECTS)
    try:
        return _play(game, captains, orders)
    finally:
        gc.set_threshold(young)


def _play(game: Game, captains: list[Captain], orders: list[tuple[int, str]] | None) -> Outcome:
    first = _built_in(captains[0])
    second = _built_in(captains[1])
    side = game.next_side()
    while side >= 0:
        view = game.view(side)
        built_in = second if side else first
        order = captains[side].decide(view) if built_in is None else built_in.decide(view)
        game.submit(side, order)
        if orders is not None:
            orders.append((side, game.format(order)))
        side = game.next_side()
    outcome = game.outcome()
    assert outcome is not None
    return outcome


def start_without_events(
    scenario: Scenario, names: list[str], seed: int
) -> tuple[Game, list[Captain]]:
    """Start the battle that this seed gives, with its captains and no journal."""
    dice = SeededDice(seed)
    captains: list[Captain] = [
        make_captain(scenario.game, name, side, dice) for side, name in enumerate(names)
    ]
    return scenario.start(dice), captains
