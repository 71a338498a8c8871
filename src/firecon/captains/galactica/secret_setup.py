"""The secret set-up, which every captain has to make legal."""

from firecon.captains.captain import BuiltInCaptain
from firecon.galactica.choices import Choices
from firecon.galactica.deployment import largest_flight
from firecon.galactica.orders import Instruction
from firecon.galactica.rescue import hiding_hexes
from firecon.galactica.setup import NONE, Ambush
from firecon.galactica.view import GalacticaView


def hide_squads(captain: BuiltInCaptain, legal: Choices, favoured: int) -> list[Instruction]:
    """Scatter the Death Squads at random over `favoured` flights, or more if they are full."""
    most = {u.index: c.values[0][-1] for u in legal.units for c in legal.direct(u, "squads", [])}
    flights = list(most)
    shuffled = [flights.pop(captain.pick(len(flights))) for _ in most]
    squads = dict.fromkeys(most, 0)
    for _ in range(legal.board.setup.squads[legal.view.side]):
        room = [flight for flight in shuffled if squads[flight] < most[flight]][:favoured]
        squads[room[captain.pick(len(room))]] += 1
    return [Instruction(flight, "squads", NONE, [n]) for flight, n in squads.items() if n]


def hide_captive(captain: BuiltInCaptain, view: GalacticaView) -> int:
    places = hiding_hexes(view)
    return places[captain.pick(len(places))] if places else NONE


def form_flights(
    captain: BuiltInCaptain, view: GalacticaView, ambush: Ambush, flights: int
) -> list[tuple[int, int]]:
    """Each ambush flight's unit and strength. Random units keep the tags from telling."""
    fighters = len(ambush.units)
    flights = min(fighters, max(flights, -(-fighters // largest_flight(view.board))))
    spare = ambush.units.copy()
    return [
        (spare.pop(captain.pick(len(spare))), fighters // flights + int(n < fighters % flights))
        for n in range(flights)
    ]
