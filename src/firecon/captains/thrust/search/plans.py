"""The plots that `admiral` weighs."""

from typing import Final

from firecon.captains.thrust.captain import ThrustCaptain
from firecon.captains.thrust.piloting.fleet import plot_against
from firecon.captains.thrust.piloting.forecast import Forecast, after
from firecon.captains.thrust.piloting.outlook import forecasts
from firecon.captains.thrust.search.styles import (
    BOLDLY,
    STEADILY,
    STYLES,
    WARILY,
    Style,
    adjusted,
    admirals_weights,
)
from firecon.captains.thrust.weights import STEADY, Weights
from firecon.core.dice import Dice
from firecon.thrust.orders import Plot
from firecon.thrust.space.cinematic import STRAIGHT_ON, Move
from firecon.thrust.view import ThrustView

_CAUTIONS: Final = (0.3, 0.7, 1.1, 2.5)
_STAND_OFFS: Final = (-12.0, 0.0, 12.0)
_HASTES: Final = (0.0, 4.0)
_HEDGED: Final = 0.7  # the trust in a guess at the enemy, for some of the plans


class Plan:
    """This turn's plot, and the style that plays the turns after it."""

    def __init__(self, plot: Plot, style: Style) -> None:
        self.plot: Final = plot
        self.style: Final = style


def _outlook(view: ThrustView, expected: Plot, hedged: bool) -> list[Forecast]:
    outlook: list[Forecast] = []
    for usual in forecasts(view, view.friends(), view.enemies(), STEADY):
        end = after(usual.ship, expected.moves.get(usual.ship.index, STRAIGHT_ON))
        forecast = Forecast(view.table, usual.ship, end, usual.best, usual.straight)
        forecast.mission = usual.mission
        forecast.certainty = _HEDGED if hedged else 1.0
        outlook.append(forecast)
    return outlook


class _Answering(ThrustCaptain):
    """Steers against a guess at the enemy's plot, and then plans its systems to suit the moves."""

    def __init__(self, dice: Dice, weights: Weights, outlook: list[Forecast]) -> None:
        super().__init__(dice, weights)
        self.expected: Final = outlook

    def steer_fleet(self, view: ThrustView, coasting: list[int] | None) -> Plot:
        friends = view.friends()
        draft = plot_against(view, friends, self.expected, self.weights, coasting, self.dice)
        return plot_against(view, friends, self.expected, self.weights, coasting, self.dice, draft)


def _key(moves: dict[int, Move]) -> str:
    return ";".join([move.text() for move in moves.values()])


def candidate_plans(view: ThrustView, expected: Plot, dice: Dice) -> list[Plan]:
    """`captain`'s plan, each other style's, and several answers to the likely plot."""
    plans = [Plan(style.make_captain(view, dice).plot(view), style) for style in STYLES]
    seen = {_key(plan.plot.moves) for plan in plans}
    for haste in _HASTES:
        outlook = _outlook(view, expected, haste > 0.0)
        for caution in _CAUTIONS:
            for stand_off in _STAND_OFFS:
                weights = adjusted(admirals_weights(view), caution, stand_off, haste)
                plot = _Answering(dice, weights, outlook).plot(view)
                if _key(plot.moves) not in seen:
                    seen.add(_key(plot.moves))
                    style = WARILY if stand_off > 0.0 else BOLDLY if stand_off < 0.0 else STEADILY
                    plans.append(Plan(plot, style))
    return plans
