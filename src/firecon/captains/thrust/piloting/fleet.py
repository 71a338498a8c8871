"""How `captain` plots a fleet: ship by ship, each under its own movement system."""

from typing import Final

from librt.vecs import append, pop, vec

from firecon.captains.thrust.piloting.cinematic import steer_cinematic
from firecon.captains.thrust.piloting.desired_position import DesiredPosition
from firecon.captains.thrust.piloting.duties import Flank
from firecon.captains.thrust.piloting.forecast import Forecast, Guess, after
from firecon.captains.thrust.piloting.hazards import OrdnanceWatch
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

_USUAL_SIGHTS: Final = 9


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


def _expected(desired: DesiredPosition, draft: Plot | None) -> tuple[float, float]:
    """Where a ship that has yet to plot is taken to end."""
    ship = desired.ship
    if draft is not None:
        drafted = after(ship, draft.moves[ship.index])
        return drafted.x, drafted.y
    if isinstance(desired.duty, Flank):  # or each ship would follow the others in, head on
        return desired.duty.x, desired.duty.y
    return ship.x + ship.drift_x * ship.velocity, ship.y + ship.drift_y * ship.velocity


def _draw_fire(desired: DesiredPosition, x: float, y: float) -> None:
    for opponent in desired.engaged:
        for sight in opponent.sights:
            sight.drawn = max(sight.drawn, opponent.offer(sight, x, y))


def _drawn_by_later_ships(fleet: list[DesiredPosition], draft: Plot | None) -> vec[float]:
    """For each ship and each of its sights, last first: the most that a later ship would draw."""
    covers = vec[float](capacity=len(fleet) * _USUAL_SIGHTS)
    for desired in reversed(fleet):
        x, y = _expected(desired, draft)
        first = desired is fleet[0]  # no ship plots before it
        for number in range(len(desired.engaged) - 1, -1, -1):
            opponent = desired.engaged[number]
            sights = opponent.sights
            for place in range(len(sights) - 1, -1, -1):
                sight = sights[place]
                covers = append(covers, sight.cover)
                if not first:
                    sight.cover = max(sight.cover, opponent.offer(sight, x, y))
    return covers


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
    fleet = [DesiredPosition(situation, ship) for ship in steered]
    if situation.flank is not None:
        besiegers = [d for d in fleet if may_besiege(d) and watch.hazards(d) is None]
        if besiegers:
            besiege(situation, besiegers, [ship for ship in friends if ship not in steered], moves)
            fleet = [each for each in fleet if each not in besiegers]
            for desired in besiegers:
                _draw_fire(desired, *_expected(desired, draft))
    # An enemy fires at one ship, so each pilot needs the most that any friend would draw.
    covers = _drawn_by_later_ships(fleet, draft)
    for desired in fleet:
        ship = desired.ship
        for opponent in desired.engaged:
            for sight in opponent.sights:
                covers, cover = pop(covers)
                sight.cover = max(sight.drawn, cover)
        hazards = watch.hazards(desired)
        move = steer_vector(desired, hazards) if ship.vector else steer_cinematic(desired, hazards)
        moves[ship.index] = move
        if desired is fleet[-1]:
            break
        end = Arrival(ship, move)
        _draw_fire(desired, end.x, end.y)
        if watch.their_blast > 0.0:
            watch.plotted.append(Guess(ship, 0, 0, end))
    return Plot(moves)
