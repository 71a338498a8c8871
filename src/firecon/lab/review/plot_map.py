"""Two plots as tracks on the table, with what their side could see as it plotted."""

from firecon.lab.review.results import Course, Disc, MapShip, PlotMap, Point
from firecon.thrust.editions import decisions_of
from firecon.thrust.model.ship import Ship
from firecon.thrust.orders import PLOT, Plot
from firecon.thrust.space.cinematic import STRAIGHT_ON
from firecon.thrust.space.moves import Arrival, track
from firecon.thrust.view import ThrustView


def _point(x: float, y: float) -> Point:
    return round(x, 2), round(y, 2)


def order_for(view: ThrustView, ship: Ship, plot: Plot) -> str:
    """One ship's part of a plot, without its tag. It is empty for straight on."""
    moves = {ship.index: plot.moves[ship.index]} if ship.index in plot.moves else {}
    extras = {ship.index: plot.extras[ship.index]} if ship.index in plot.extras else {}
    lines = decisions_of(view.ships)[PLOT].format(view.ships, view.groups, Plot(moves, extras))
    words = [line.removeprefix(f"{ship.tag} ") for line in lines]
    return ", ".join(word for word in words if word != STRAIGHT_ON.text())


def _course(view: ThrustView, ship: Ship, plot: Plot) -> Course:
    move = plot.moves.get(ship.index, STRAIGHT_ON)
    return Course(
        order=order_for(view, ship, plot),
        track=[_point(x, y) for x, y in track(ship, move)],
        heading=Arrival(ship, move).course,
    )


def plot_map(view: ThrustView, enemies: list[Ship], played: Plot, admiral: Plot) -> PlotMap:
    """`enemies` include the guesses at those that are hidden, which get a question mark."""
    ships = []
    for ship in [*view.friends(), *enemies]:
        end, own = Arrival(ship, STRAIGHT_ON), ship.side == view.side
        ships.append(
            MapShip(
                tag=ship.tag if view.ships[ship.index].on_table() else f"{ship.tag}?",
                name=ship.name,
                at=_point(ship.x, ship.y),
                heading=ship.course,
                drift=_point(end.x, end.y),
                played=_course(view, ship, played) if own else None,
                admiral=_course(view, ship, admiral) if own else None,
            )
        )
    table = view.table
    regions = [goal.region for goal in table.goals if goal.region is not None]
    return PlotMap(
        table=None if table.floating else (table.width, table.height),
        terrain=[Disc(kind=t.kind, at=_point(t.x, t.y), radius=t.radius) for t in table.terrain],
        areas=[Disc(kind=r.name, at=_point(r.x, r.y), radius=r.radius) for r in regions],
        ships=ships,
    )
