"""How `captain` plots a fleet: ship by ship, each under its own movement system."""

from typing import Final

from firecon.captains.thrust.piloting.cinematic import steer_cinematic
from firecon.captains.thrust.piloting.desired_position import DesiredPosition
from firecon.captains.thrust.piloting.forecast import Forecast, after, forecasts
from firecon.captains.thrust.piloting.hazards import OrdnanceWatch
from firecon.captains.thrust.piloting.opponents import Opponent, fleet_target
from firecon.captains.thrust.piloting.table_edge import arrival_risk
from firecon.captains.thrust.piloting.vector import steer_vector
from firecon.captains.thrust.weights import STEADY, Weights
from firecon.core.dice import Dice
from firecon.thrust.model.ship import Ship
from firecon.thrust.orders import Plot
from firecon.thrust.space.cinematic import STRAIGHT_ON, Move
from firecon.thrust.space.moves import Arrival, common_moves
from firecon.thrust.view import ThrustView

_PATIENT_TURNS: Final = 4
_SKIRMISH: Final = 0.1  # of all hull boxes


def _fear(view: ThrustView) -> float:
    """It fades while little is happening, or two wary fleets would never meet."""
    if view.turn <= _PATIENT_TURNS:
        return 1.0
    lost = sum(ship.hull_lost for ship in view.ships)
    boxes = sum(ship.sheet.hull for ship in view.ships)
    return 1.0 if lost > boxes * _SKIRMISH else max(0.0, 2.0 - view.turn / _PATIENT_TURNS)


def _heave_to(view: ThrustView, ship: Ship) -> Move:
    """With no enemy on the table, wait for one to come back."""
    best = STRAIGHT_ON
    least = (1e18, 0)
    for move in common_moves(view.table, ship):
        end = Arrival(ship, move)
        plight = arrival_risk(view.table, end, ship, view.table.turns - view.turn)
        if plight < least[0] or (plight == least[0] and end.velocity < least[1]):
            best = move
            least = (plight, end.velocity)
    return best


def plot_fleet(
    view: ThrustView,
    coasting: list[int] | None = None,
    dice: Dice | None = None,
    weights: Weights = STEADY,
) -> Plot:
    """`coasting` ships use no thrust. With `dice`, a dodge from ordnance cannot be foreseen."""
    friends = view.friends()
    outlook = forecasts(view, friends, view.enemies())
    return plot_against(view, friends, outlook, weights, coasting, dice)


def plot_against(
    view: ThrustView,
    friends: list[Ship],
    outlook: list[Forecast],
    weights: Weights,
    coasting: list[int] | None,
    dice: Dice | None,
) -> Plot:
    lookout = OrdnanceWatch(view, friends, outlook, dice)
    moves: dict[int, Move] = {}
    steered: list[Ship] = []
    for ship in friends:
        moves[ship.index] = STRAIGHT_ON
        if ship.thrust() > 0 and (coasting is None or ship.index not in coasting):
            steered.append(ship)
        elif lookout.their_blast > 0.0:
            lookout.plotted.append(after(ship, STRAIGHT_ON))
    if lookout.jumps:  # they are gone before anyone fires
        outlook = [forecast for forecast in outlook if not forecast.ship.jumping]
    if not outlook:
        for ship in steered:
            moves[ship.index] = _heave_to(view, ship)
        return Plot(moves)
    target = fleet_target(friends, outlook)
    fear = _fear(view)
    desired_positions: list[DesiredPosition] = []
    watchers: list[list[Opponent]] = [[] for _ in view.ships]  # by enemy
    for ship in steered:
        desired = DesiredPosition(view, ship, outlook, target, weights, fear)
        desired_positions.append(desired)
        for opponent in desired.engaged:
            opponent.expect(
                ship.x + ship.drift_x * ship.velocity, ship.y + ship.drift_y * ship.velocity
            )
            watchers[opponent.forecast.ship.index].append(opponent)
    for desired in desired_positions:
        ship = desired.ship
        for opponent in desired.engaged:
            opponent.confer(watchers[opponent.forecast.ship.index])
        hazards = lookout.hazards(desired)
        if ship.vector:
            move = steer_vector(view.table, desired, hazards)
        else:
            move = steer_cinematic(view.table, desired, hazards)
        moves[ship.index] = move
        end = after(ship, move)
        for opponent in desired.engaged:
            opponent.expect(end.x, end.y)
        if lookout.their_blast > 0.0:
            lookout.plotted.append(end)
    return Plot(moves)
