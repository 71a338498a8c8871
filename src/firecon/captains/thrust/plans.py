"""The plots that `admiral` weighs."""

from typing import Final

from firecon.captains.thrust.characters import (
    BOLDLY,
    CHARACTERS,
    STEADILY,
    WARILY,
    Character,
    tempered,
)
from firecon.captains.thrust.forecast import Forecast, after, forecasts
from firecon.captains.thrust.pilot import plot_against
from firecon.core.dice import Dice
from firecon.thrust.helm import STRAIGHT_ON, Move
from firecon.thrust.orders import Plot
from firecon.thrust.view import ThrustView

_CAUTIONS: Final = (0.25, 0.6, 1.0, 2.5)
_STAND_OFFS: Final = (-12.0, 0.0, 12.0)
_HASTES: Final = (0.0, 4.0)


class Plan:
    """This turn's plot, and who is to follow it up."""

    def __init__(self, plot: Plot, character: Character) -> None:
        self.plot: Final = plot
        self.character: Final = character


def _outlook(view: ThrustView, expected: Plot, hedged: bool) -> list[Forecast]:
    outlook: list[Forecast] = []
    for usual in forecasts(view, view.friends(), view.enemies()):
        end = after(usual.ship, expected.moves.get(usual.ship.index, STRAIGHT_ON))
        second, third = (usual.best, usual.straight) if hedged else (end, end)
        outlook.append(Forecast(usual.ship, usual.power, end, second, third))
    return outlook


def _key(moves: dict[int, Move]) -> str:
    return ";".join([move.text() for move in moves.values()])


def draw_up(view: ThrustView, expected: Plot, dice: Dice) -> list[Plan]:
    """`captain`'s first; then each character's, and answers of every temper to the likely plot."""
    plans = [Plan(character.commission(dice).plot(view), character) for character in CHARACTERS]
    extras = plans[0].plot.extras
    coasting = [index for index, extra in extras.items() if extra.launch]
    friends = view.friends()
    seen = {_key(plan.plot.moves) for plan in plans}
    for haste in _HASTES:
        outlook = _outlook(view, expected, haste > 0.0)
        for caution in _CAUTIONS:
            for stand_off in _STAND_OFFS:
                temper = tempered(caution, stand_off, haste)
                moves = plot_against(view, friends, outlook, temper, coasting, dice).moves
                if _key(moves) not in seen:
                    seen.add(_key(moves))
                    style = WARILY if stand_off > 0.0 else BOLDLY if stand_off < 0.0 else STEADILY
                    plans.append(Plan(Plot(moves, extras), style))
    return plans
