"""The secret set-up, which every captain has to make legal."""

from firecon.captains.captain import BuiltInCaptain
from firecon.galactica.deployment import clear_of_the_enemy, largest_flight
from firecon.galactica.hexes import axial
from firecon.galactica.orders import Instruction
from firecon.galactica.setup import NONE, Ambush
from firecon.galactica.view import GalacticaView


def hide_squads(captain: BuiltInCaptain, view: GalacticaView, favoured: int) -> list[Instruction]:
    """Scatter the Death Squads at random over the first `favoured` flights that have room."""
    flights = [u for u in view.board.units if u.side == view.side and u.design.death_squads]
    squads = [0] * len(flights)
    for _ in range(view.board.setup.squads[view.side]):
        room = [n for n, flight in enumerate(flights) if squads[n] < flight.fighters][:favoured]
        squads[room[captain.pick(len(room))]] += 1
    return [
        Instruction(flight.index, "squads", NONE, [squads[n]])
        for n, flight in enumerate(flights)
        if squads[n]
    ]


def own_ambushes(view: GalacticaView) -> list[Ambush]:
    board = view.board
    return [a for a in board.setup.ambushes if board.units[a.units[0]].side == view.side]


def hiding_places(view: GalacticaView, ambush: Ambush) -> list[int]:
    hex_map = view.board.setup.map
    places: list[int] = []
    for column in range(1, hex_map.columns + 1):
        for row in range(1, hex_map.rows + 1):
            q, r = axial(column * 100 + row)
            if clear_of_the_enemy(view.board, ambush, q, r):
                places.append(column * 100 + row)
    return places


def form_flights(
    captain: BuiltInCaptain, view: GalacticaView, ambush: Ambush, flights: int
) -> list[tuple[int, int]]:
    """Units and their strengths. The units are drawn, so that tags do not count the flights."""
    fighters = len(ambush.units)
    flights = min(fighters, max(flights, -(-fighters // largest_flight(view.board))))
    spare = ambush.units.copy()
    return [
        (spare.pop(captain.pick(len(spare))), fighters // flights + int(n < fighters % flights))
        for n in range(flights)
    ]
