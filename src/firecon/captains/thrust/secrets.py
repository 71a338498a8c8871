"""How captains hide their ships and look for the enemy's, from their own view alone."""

from typing import Final

from firecon.captains.thrust.ambush import Ambush
from firecon.captains.thrust.missions import missions_of
from firecon.captains.thrust.piloting.lookout import move_risk
from firecon.captains.thrust.planner import instruct
from firecon.core.dice import Dice
from firecon.thrust.model.busy import CLOAKED
from firecon.thrust.model.secrets import UNCLOAKS_ON, size_group
from firecon.thrust.model.ship import Ship
from firecon.thrust.orders import NO_EXTRAS, Deploy, Extras, Plot, Station
from firecon.thrust.phases.plot import is_legal
from firecon.thrust.secrets.bogeys import SIGHT, scan_reach
from firecon.thrust.secrets.cloaks import (
    is_revealing,
    revealing_order,
)
from firecon.thrust.space.arcs import length
from firecon.thrust.space.cinematic import STRAIGHT_ON
from firecon.thrust.space.moves import Arrival
from firecon.thrust.view import ThrustView

_RISKY: Final = 0.1  # of a ship, to lose to terrain
_ORDNANCE_RANGE: Final = 48.0  # as the turn starts


def shuffled(view: ThrustView, order: Deploy, dice: Dice) -> Deploy:
    """Bogeys of a size change places, so that a formation does not tell which is which."""
    stations: dict[int, Station] = {}
    zone = view.table.zones[view.side]
    ships = [] if zone is None else [view.ships[index] for index in zone.ships]
    for ship in ships:
        alike = [other for other in ships if size_group(other) == size_group(ship)]
        usual = Station(ship.x, ship.y, ship.course, ship.velocity)
        free = [other.index for other in alike if other.index not in stations]
        stations[free[dice.roll(len(free)) - 1]] = order.stations.get(ship.index, usual)
    return Deploy(stations)


def _lead_decoys(view: ThrustView, plot: Plot) -> None:
    """A dummy copies the nearest true ship, and a merchant's bogey copies one with a mission."""
    table = view.table
    fleet = [ship for ship in view.friends() if not ship.is_dummy()]
    missions = missions_of(view, view.side)
    runners = [ship for ship in fleet if ship.index in missions]
    for ship in view.friends():
        spare = ship.sheet.design.civilian and ship.index not in missions
        leaders = fleet if ship.is_dummy() else runners if spare else []
        if leaders and ship.index in view.known.unidentified and ship.index not in plot.extras:
            move = plot.moves.get(min(leaders, key=ship.range_to).index, STRAIGHT_ON)
            if is_legal(table, ship, move) and move_risk(table, ship, move, 1) < _RISKY:
                plot.moves[ship.index] = move


def _scan(view: ThrustView, plot: Plot, ship: Ship) -> None:
    """It costs nothing once a ship is known. A bogey scans only to use its ordnance."""
    end = Arrival(ship, plot.moves.get(ship.index, STRAIGHT_ON))
    bogeys = [bogey for bogey in view.known.bogeys if bogey.side != view.side]
    gaps = [length(bogey.x - end.x, bogey.y - end.y) - bogey.velocity for bogey in bogeys]
    scans = ship.fit.fire_controls > 0 and not ship.sheet.design.civilian
    scans = scans and any(gap <= scan_reach(ship) for gap in gaps)
    if ship.index in view.known.unidentified:
        near = any(ship.range_to(enemy) <= _ORDNANCE_RANGE for enemy in view.enemies())
        far_guns = ship.fit.reach > SIGHT
        if (ship.fit.racks or far_guns) and (near or (scans and far_guns)):
            instruct(plot, ship.index, "scan" if scans else "reveal")
    elif scans:
        instruct(plot, ship.index, "scan")


def _stalk(view: ThrustView, guessed: ThrustView, plot: Plot) -> None:
    """The pilot has steered for a ship's last hidden move. Before that, nothing can hit it."""
    missions = missions_of(view, view.side)
    for index in view.known.vanished:
        moves = view.known.own.fact(index, UNCLOAKS_ON) - view.turn + 1
        if moves > 1 and index in plot.moves and index not in missions:
            plot.moves[index] = Ambush(guessed, view.ships[index]).best(plot.moves[index], moves)[0]


def with_secrets(view: ThrustView, guessed: ThrustView, plot: Plot) -> Plot:
    """A plot that was made for the `guessed` view, fitted to the true one."""
    plot = Plot(plot.moves.copy(), plot.extras.copy(), plot.targets)
    _lead_decoys(view, plot)
    _stalk(view, guessed, plot)
    for ship in view.friends():
        extras = plot.extras.get(ship.index, NO_EXTRAS)
        if (ship.busy | extras.busy) & CLOAKED:
            if revealing_order(extras):
                quiet = [text for text in extras.instructions if not is_revealing(text)]
                plot.extras[ship.index] = Extras(instructions=quiet)
        elif view.known.bogeys and ship.in_control() and not ship.jumping and not extras.busy:
            _scan(view, plot, ship)
    return plot
