"""How `captain` plots a fleet: ship by ship, each under its own movement system."""

from typing import Final

from firecon.captains.thrust.cinematic_pilot import steer_cinematic
from firecon.captains.thrust.forecast import Forecast, after, forecasts
from firecon.captains.thrust.hazards import Lookout
from firecon.captains.thrust.rivals import Rival, fleet_target
from firecon.captains.thrust.seamanship import arrival_peril
from firecon.captains.thrust.station import Station
from firecon.captains.thrust.temper import STEADY, Temper
from firecon.captains.thrust.vector_pilot import steer_vector
from firecon.core.dice import Dice
from firecon.thrust.helm import STRAIGHT_ON, Move
from firecon.thrust.navigation import Arrival, common_moves
from firecon.thrust.orders import Plot
from firecon.thrust.ship import Ship
from firecon.thrust.view import ThrustView

_PATIENT_TURNS: Final = 4
_SKIRMISH: Final = 0.1  # of all hull boxes


def _fear(view: ThrustView) -> float:
    """It fades while little is happening, or two wary fleets would never meet."""
    if view.turn <= _PATIENT_TURNS:
        return 1.0
    lost = 0
    boxes = 0
    for ship in view.ships:
        lost += ship.hull_lost
        boxes += ship.sheet.hull
    return 1.0 if lost > boxes * _SKIRMISH else max(0.0, 2.0 - view.turn / _PATIENT_TURNS)


def _heave_to(view: ThrustView, ship: Ship) -> Move:
    """With no enemy on the table, wait for one to come back."""
    best = STRAIGHT_ON
    least = (1e18, 0)
    for move in common_moves(view.table, ship):
        end = Arrival(ship, move)
        plight = arrival_peril(view.table, end, ship, view.table.turns - view.turn)
        if plight < least[0] or (plight == least[0] and end.velocity < least[1]):
            best = move
            least = (plight, end.velocity)
    return best


def plot_fleet(
    view: ThrustView,
    coasting: list[int] | None = None,
    dice: Dice | None = None,
    temper: Temper = STEADY,
) -> Plot:
    """`coasting` ships use no thrust. With `dice`, a dodge from ordnance cannot be foreseen."""
    friends = view.friends()
    outlook = forecasts(view, friends, view.enemies())
    return plot_against(view, friends, outlook, temper, coasting, dice)


def plot_against(
    view: ThrustView,
    friends: list[Ship],
    outlook: list[Forecast],
    temper: Temper,
    coasting: list[int] | None,
    dice: Dice | None,
) -> Plot:
    lookout = Lookout(view, friends, outlook, dice)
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
    stations: list[Station] = []
    watchers: list[list[Rival]] = [[] for _ in view.ships]  # by enemy
    for ship in steered:
        station = Station(view, ship, outlook, target, temper, fear)
        stations.append(station)
        for rival in station.engaged:
            rival.expect(
                ship.x + ship.drift_x * ship.velocity, ship.y + ship.drift_y * ship.velocity
            )
            watchers[rival.forecast.ship.index].append(rival)
    for station in stations:
        ship = station.ship
        for rival in station.engaged:
            rival.confer(watchers[rival.forecast.ship.index])
        hazards = lookout.hazards(station)
        if ship.vector:
            move = steer_vector(view.table, station, hazards)
        else:
            move = steer_cinematic(view.table, station, hazards)
        moves[ship.index] = move
        end = after(ship, move)
        for rival in station.engaged:
            rival.expect(end.x, end.y)
        if lookout.their_blast > 0.0:
            lookout.plotted.append(end)
    return Plot(moves)
