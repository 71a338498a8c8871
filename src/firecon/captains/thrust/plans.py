"""The plots that `admiral` expects of the enemy, and those that it weighs against them."""

from typing import Final

from firecon.captains.thrust.cadet import Cadet
from firecon.captains.thrust.captain import ThrustCaptain
from firecon.captains.thrust.forecast import Forecast, after, forecasts
from firecon.captains.thrust.pilot import plot_against
from firecon.captains.thrust.rivals import Temper
from firecon.core.dice import Dice
from firecon.thrust.helm import STRAIGHT_ON
from firecon.thrust.orders import NO_PLOT, Plot
from firecon.thrust.rehearsal import rehearse
from firecon.thrust.view import ThrustView

_CAUTIONS: Final = (0.1, 0.3, 0.6, 1.2)
_STAND_OFFS: Final = (-12.0, 0.0, 12.0)
_SHREWD: Final = 6  # of every eight guesses


def enemy_plots(view: ThrustView, dice: Dice) -> list[Plot]:
    """Equally likely guesses: first `captain`'s, then `cadet`'s, and straight on."""
    theirs = rehearse(view, dice).view(1 - view.side)
    assert isinstance(theirs, ThrustView)
    shrewd = [ThrustCaptain(dice).plot(theirs) for _ in range(_SHREWD)]
    return [*shrewd, Cadet(dice).plot(theirs), NO_PLOT]


def _outlooks(view: ThrustView, expected: Plot) -> list[list[Forecast]]:
    """One that is sure of the enemy's plot, and one that hedges."""
    sure: list[Forecast] = []
    hedged: list[Forecast] = []
    for usual in forecasts(view, view.friends(), view.enemies()):
        end = after(usual.ship, expected.moves.get(usual.ship.index, STRAIGHT_ON))
        sure.append(Forecast(usual.ship, usual.power, end, end, end))
        hedged.append(Forecast(usual.ship, usual.power, end, usual.best, usual.straight))
    return [sure, hedged]


def own_plots(view: ThrustView, expected: Plot, dice: Dice) -> list[Plot]:
    """`captain`'s plot, and each different one that another temper or outlook gives."""
    usual = ThrustCaptain(dice).plot(view)
    coasting = [index for index, extras in usual.extras.items() if extras.launch]
    friends = view.friends()
    plots = [usual]
    for outlook in _outlooks(view, expected):
        for caution in _CAUTIONS:
            for stand_off in _STAND_OFFS:
                temper = Temper(caution, stand_off)
                moves = plot_against(view, friends, outlook, temper, coasting, dice).moves
                plots.append(Plot(moves, usual.extras))
    distinct = {";".join([move.text() for move in plot.moves.values()]): plot for plot in plots}
    return list(distinct.values())
