"""Hiding a captive, and searching for one (GAL-VIC-3)."""

from mypy_extensions import i64

from firecon.core.refusal import Refusal
from firecon.galactica.board import Board
from firecon.galactica.hexes import axial, hex_range
from firecon.galactica.orders import DEPLOY
from firecon.galactica.setup import NONE
from firecon.galactica.state import State
from firecon.galactica.unit import LONG_AGO, Unit
from firecon.galactica.view import GalacticaView


def unsearched(board: Board) -> list[int]:
    """The hexes where the captive may still be."""
    rescue = board.setup.rescue
    if rescue is None or board.rescuer != NONE:
        return []
    return [place for place in rescue.places if place not in board.searched]


def hiding_hexes(view: GalacticaView) -> list[int]:
    """The hexes among which the side must now hide the captive, if any."""
    rescue = view.board.setup.rescue
    if rescue is None or view.decision != DEPLOY or rescue.goal.side == view.side:
        return []
    return rescue.places


def check_hiding(view: GalacticaView, hide_at: int) -> None:
    places = hiding_hexes(view)
    if places and hide_at not in places:
        hexes = ", ".join([f"{place:04}" for place in places])
        raise Refusal("", f"say where the captive is: `hide at` one of {hexes}", "GAL-VIC-3")
    if not places and hide_at != NONE:
        raise Refusal("", "the side has nobody to hide now", "GAL-VIC-3")


def hide(state: State, side: int, place: int) -> None:
    state.captive_at = place
    if state.logging:
        state.log_for(side, {"kind": "captive_hidden", "rule": "GAL-VIC-3", "hex": place})


def range_to_hex(unit: Unit, place: i64) -> i64:
    q, r = axial(place)
    return hex_range(q - unit.q, r - unit.r)


def search(state: State) -> None:
    """Search as an impulse ends. The searcher is in normal space, so both sides see the result."""
    board = state.board
    rescue = board.setup.rescue
    if rescue is None:
        return
    for index in rescue.goal.units:
        unit = state.units[index]
        for place in unsearched(board) if unit.in_sight() and not unit.phased else []:
            if board.rescuer == NONE and range_to_hex(unit, place) <= rescue.radius:
                found = place == state.captive_at
                board.searched = [*board.searched, place]
                board.rescuer = index if found else NONE
                state.announce()
                state.asked_at = [LONG_AGO, LONG_AGO]  # this news cannot wait
                if state.logging:
                    state.log(
                        {
                            "kind": "search",
                            "rule": "GAL-VIC-3",
                            "unit": index,
                            "hex": place,
                            "found": found,
                        }
                    )
