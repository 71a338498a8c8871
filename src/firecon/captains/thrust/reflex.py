"""When `captain` turns on a reflex field (FT-RFX-1)."""

from typing import Final

from firecon.captains.thrust.cloaks import Prospects, moved
from firecon.captains.thrust.planner import Planner, instruct, side_has
from firecon.captains.thrust.weights import Weights
from firecon.thrust.design.rules import REFLEX_FIELD
from firecon.thrust.model.groups import FLYING
from firecon.thrust.model.ship import Ship
from firecon.thrust.orders import NO_EXTRAS, Plot
from firecon.thrust.secrets.cloaks import revealing_order
from firecon.thrust.space.cinematic import STRAIGHT_ON
from firecon.thrust.view import ThrustView

_GAIN: Final = 1.0  # the least gain in mean damage for which a ship gives up its fire
_A_LAUNCHER: Final = 3.0  # the damage that one of either side's might do


def _needs_its_deck(view: ThrustView, ship: Ship) -> bool:
    return any(
        group.carrier == ship.index and group.place == FLYING and group.endurance == 0
        for group in view.groups
    )


def _ordnance(ship: Ship, enemies: list[Ship]) -> float:
    """The damage that it gives up by launching nothing and shooting nothing down."""
    racks: int = len(ship.fit.racks)
    for enemy in enemies if ship.fit.defences else []:
        racks += min(1, len(enemy.fit.racks))
    return racks * _A_LAUNCHER


class ReflexPlanner(Planner):
    """Turns a field on if the fire that it would meet outweighs the ship's own."""

    def wanted(self, view: ThrustView) -> bool:
        return side_has(view, REFLEX_FIELD)

    def plan(self, view: ThrustView, plot: Plot, weights: Weights) -> None:
        for ship in view.friends():
            extras = plot.extras.get(ship.index, NO_EXTRAS)
            able = ship.fit.has(REFLEX_FIELD) and ship.in_control() and not ship.jumping
            if not able or ship.busy or extras.busy or revealing_order(extras):
                continue
            prospects = Prospects(view, ship)
            end = moved(ship, plot.moves.get(ship.index, STRAIGHT_ON))
            cost = prospects.dealt(end, 1) + _ordnance(ship, prospects.by_move[0]) + _GAIN
            if prospects.taken(end, 1, True) > cost and not _needs_its_deck(view, ship):
                instruct(plot, ship.index, "reflex")
