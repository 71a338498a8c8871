"""How `captain` plots a fleet: ship by ship, each under its own movement system."""

from firecon.captains.thrust.piloting.cinematic import steer_cinematic
from firecon.captains.thrust.piloting.desired_position import DesiredPosition
from firecon.captains.thrust.piloting.duties import Flank
from firecon.captains.thrust.piloting.forecast import Forecast, Guess, after
from firecon.captains.thrust.piloting.hazards import OrdnanceWatch
from firecon.captains.thrust.piloting.opponents import Opponent
from firecon.captains.thrust.piloting.outlook import forecasts
from firecon.captains.thrust.piloting.siege import besiege, may_besiege
from firecon.captains.thrust.piloting.situation import Situation
from firecon.captains.thrust.piloting.vector import steer_vector
from firecon.captains.thrust.weights import STEADY, Weights
from firecon.core.dice import Dice
from firecon.thrust.model.ship import Ship
from firecon.thrust.orders import Plot
from firecon.thrust.space.cinematic import STRAIGHT_ON, Move
from firecon.thrust.space.moves import Arrival
from firecon.thrust.view import ThrustView


def plot_fleet(
    view: ThrustView,
    coasting: list[int] | None = None,
    dice: Dice | None = None,
    weights: Weights = STEADY,
) -> Plot:
    """Plot every move. `coasting` ships use no thrust, and `dice` vary dodges from ordnance."""
    friends = view.friends()
    outlook = forecasts(view, friends, view.enemies(), weights)
    return plot_against(view, friends, outlook, weights, coasting, dice)


def plot_against(
    view: ThrustView,
    friends: list[Ship],
    outlook: list[Forecast],
    weights: Weights,
    coasting: list[int] | None,
    dice: Dice | None,
    draft: Plot | None = None,
) -> Plot:
    """Plot against a forecast. Ships yet to plot are taken to follow `draft`, or to coast."""
    watch = OrdnanceWatch(view, friends, outlook, dice)
    moves: dict[int, Move] = {}
    steered: list[Ship] = []
    for ship in friends:
        moves[ship.index] = STRAIGHT_ON
        if ship.thrust() > 0 and (coasting is None or ship.index not in coasting):
            steered.append(ship)
        elif watch.their_blast > 0.0:
            watch.plotted.append(after(ship, STRAIGHT_ON))
    if watch.jumps:  # they are gone before anyone fires
        outlook = [forecast for forecast in outlook if not forecast.ship.jumping]
    situation = Situation(view, friends, outlook, weights)
    desired_positions: list[DesiredPosition] = []
    watchers: list[list[Opponent]] = [[] for _ in view.ships]  # by enemy
    for ship in steered:
        desired = DesiredPosition(situation, ship)
        desired_positions.append(desired)
        x = ship.x + ship.drift_x * ship.velocity
        y = ship.y + ship.drift_y * ship.velocity
        if isinstance(desired.duty, Flank):  # or each ship would follow the others in, head on
            x = desired.duty.x
            y = desired.duty.y
        if draft is not None:
            drafted = after(ship, draft.moves[ship.index])
            x = drafted.x
            y = drafted.y
        for opponent in desired.engaged:
            opponent.expect(x, y)
            watchers[opponent.forecast.ship.index].append(opponent)
    if situation.flank is not None:
        besiegers = [d for d in desired_positions if may_besiege(d) and watch.hazards(d) is None]
        if besiegers:
            besiege(situation, besiegers, [ship for ship in friends if ship not in steered], moves)
            desired_positions = [each for each in desired_positions if each not in besiegers]
    for desired in desired_positions:
        ship = desired.ship
        for opponent in desired.engaged:
            opponent.note_friends(watchers[opponent.forecast.ship.index])
        hazards = watch.hazards(desired)
        move = steer_vector(desired, hazards) if ship.vector else steer_cinematic(desired, hazards)
        moves[ship.index] = move
        end = Arrival(ship, move)
        for opponent in desired.engaged:
            opponent.expect(end.x, end.y)
        if watch.their_blast > 0.0:
            watch.plotted.append(Guess(ship, 0, 0, end))
    return Plot(moves)
