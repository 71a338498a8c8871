"""Flights on their way home by standing orders, and what keeps them from landing (GAL-BAY-2)."""

from mypy_extensions import i64

from firecon.galactica.board import Board
from firecon.galactica.designs import BAY_FIGHTER, BAY_HULL
from firecon.galactica.state import State
from firecon.galactica.unit import DUE, ON_MAP, Unit


def has_room(board: Board, flight: Unit, ship: Unit, bay: i64) -> bool:
    return board.fighters_in(ship, bay) + flight.fighters <= ship.bays[bay][BAY_FIGHTER]


def hindrance(board: Board, flight: Unit, ship: Unit) -> str:
    """Why reaching a ship would not be enough to land on it; empty if it would."""
    if ship.place != ON_MAP:
        return "it has not arrived yet" if ship.place == DUE else "it is out of the battle"
    if not any(bay[BAY_HULL] > 0 for bay in ship.bays):
        return "its bays are closed"
    if not any(
        boxes[BAY_HULL] > 0 and has_room(board, flight, ship, bay)
        for bay, boxes in enumerate(ship.bays)
    ):
        return f"no open bay has {flight.fighters} empty boxes"
    if ship.speed > flight.speed:
        return f"it is at speed {ship.speed}, and the flight at only {flight.speed}"
    return ""


def nearest_home(board: Board, flight: Unit) -> Unit | None:
    """The nearest ship that could take a flight, or failing that the nearest with bays."""
    best: Unit | None = None
    least = 0
    for ship in board.units:
        if ship.side == flight.side and ship.bays and ship.place == ON_MAP:
            cost = flight.range_to(ship) + (1000 if hindrance(board, flight, ship) else 0)
            if best is None or cost < least:
                best = ship
                least = cost
    return best


def bound_for(state: State, flight: Unit) -> Unit | None:
    """The ship that a flight's standing orders now take it home to."""
    secrets = state.secrets[flight.index]
    if secrets.helm_order.verb == "return to":
        return state.units[secrets.helm_order.target]
    if flight.out_of_ammunition() and secrets.bay_order.verb == "launch and rearm":
        return nearest_home(state.board, flight)
    return None


def note_hindrance(state: State, flight: Unit, ship: Unit | None) -> None:
    """Tell a flight's owner of each new reason why it cannot land."""
    reason = ""
    if ship is not None:
        reason = hindrance(state.board, flight, ship)
        if not reason and state.secrets[ship.index].adrift:
            reason = "it is adrift"
        qse = state.secrets[flight.index].qse_order.verb
        if not reason and flight.hidden and qse in ("stay phased", "stay as you are"):
            reason = "the flight is staying phased"
    if reason != state.secrets[flight.index].waved_off:
        state.edit_secrets(flight.index).waved_off = reason
        if ship is not None and reason and state.logging:
            state.log_for(
                flight.side,
                {
                    "kind": "waved_off",
                    "rule": "GAL-BAY-2",
                    "unit": flight.index,
                    "carrier": ship.index,
                    "reason": reason,
                },
            )
