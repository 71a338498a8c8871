"""What one side of a Galactica battle may know."""

from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from firecon.core.game import View
from firecon.galactica.board import Board, partner, unpair
from firecon.galactica.scoring import running_score
from firecon.galactica.secrets import Secrets
from firecon.galactica.setup import NONE
from firecon.galactica.state import State
from firecon.galactica.unit import ON_MAP, Unit


def known_units(state: State, side: i64) -> list[Unit]:
    """The units as a side knows them, or with NONE as both sides do."""
    units = state.units.copy()
    for unit in state.units:
        if unit.hidden and unit.side != side:
            sighted = any(partner(key, unit) != NONE for key in state.board.sightings)
            units[unit.index] = state.glimpse(unit) if sighted else state.last_seen[unit.index]
    return units


def known_board(state: State, side: i64) -> Board:
    """A board built from what a side knows; with NONE for the side, from what both know."""
    real = state.board
    units = known_units(state, side)
    board = real.with_units(units)
    if real.joined:
        for key in sorted(real.joined):
            one, other = unpair(key)
            if units[one].place == ON_MAP and units[other].place == ON_MAP:
                board.joined[key] = real.joined[key]
    return board


@final
@mypyc_attr(free_list_len=1)
class GalacticaView(View):
    """An enemy that is phased is `UNSEEN`, as it last was. `secrets` are the side's own."""

    def __init__(self, state: State, side: int, decision: str) -> None:
        super().__init__(side, decision, state.board.turn)
        self.board: Final[Board] = known_board(state, side)
        own = state.side_secrets[side].copy() if side in (0, 1) else {}
        self.secrets: Final[dict[int, Secrets]] = own
        self.group: Final[int] = state.group  # of the units now moving
        self.pace: Final[list[int]] = state.pace.copy()
        self.progress: Final[list[int]] = state.board.progress  # toward each of the set-up's goals
        rescue = state.setup.rescue
        captor = rescue is not None and rescue.goal.side == 1 - side
        self.captive_at: Final[int] = state.captive_at if captor else NONE

    def friends(self) -> list[Unit]:
        return [u for u in self.board.units if u.side == self.side and u.place == ON_MAP]

    def enemies(self) -> list[Unit]:
        """The enemies that the whole fleet sees. A sighting is the sighter's alone (GAL-QSE-3)."""
        return [unit for unit in self.board.units if unit.side != self.side and unit.in_sight()]

    def score(self) -> list[int]:
        return running_score(self.board)
