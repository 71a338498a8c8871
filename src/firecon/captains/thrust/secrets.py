"""How captains hide their ships and look for the enemy's, from their own view alone."""

from typing import Final

from firecon.captains.thrust.cloaks import Prospects
from firecon.captains.thrust.missions import missions_of
from firecon.captains.thrust.piloting.terrain import move_risk
from firecon.captains.thrust.planner import instruct, plotted_end
from firecon.thrust.model.busy import CLOAKED
from firecon.thrust.model.secrets import UNCLOAKS_ON
from firecon.thrust.model.ship import Ship
from firecon.thrust.orders import NO_EXTRAS, Extras, Plot
from firecon.thrust.phases.plot import is_legal
from firecon.thrust.secrets.bogeys import SIGHT, scan_reach
from firecon.thrust.secrets.cloaks import is_revealing, revealing_order
from firecon.thrust.space.arcs import length
from firecon.thrust.space.cinematic import STRAIGHT_ON
from firecon.thrust.view import ThrustView

_RISKY: Final = 0.1  # the most of a ship that it will risk losing to terrain
_ORDNANCE_RANGE: Final = 48.0  # as the turn starts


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
    """Order a ship to scan. A bogey scans or reveals itself only to use long-range weapons."""
    end = plotted_end(plot, ship)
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


def _steer_cloaked(view: ThrustView, guessed: ThrustView, plot: Plot) -> None:
    """Steer cloaked ships that will not appear this turn for a good place to appear."""
    missions = missions_of(view, view.side)
    for index in view.known.vanished:
        moves = view.known.own.fact(index, UNCLOAKS_ON) - view.turn + 1
        if moves > 1 and index in plot.moves and index not in missions:
            plot.moves[index] = Prospects(guessed, view.ships[index]).best(
                plot.moves[index], moves
            )[0]


def with_secrets(view: ThrustView, guessed: ThrustView, plot: Plot) -> Plot:
    """Adapt a plot that was made for the `guessed` view to the true one."""
    plot = Plot(plot.moves.copy(), plot.extras.copy(), plot.targets)
    _lead_decoys(view, plot)
    _steer_cloaked(view, guessed, plot)
    for ship in view.friends():
        extras = plot.extras.get(ship.index, NO_EXTRAS)
        if (ship.busy | extras.busy) & CLOAKED:
            if revealing_order(extras):
                quiet = [text for text in extras.instructions if not is_revealing(text)]
                plot.extras[ship.index] = Extras(instructions=quiet)
        elif view.known.bogeys and ship.in_control() and not ship.jumping and not extras.busy:
            _scan(view, plot, ship)
    return plot
