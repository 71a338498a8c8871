"""What one side of a Galactica battle may know."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

from firecon.core.game import View
from firecon.galactica.board import Board, partner, unpair
from firecon.galactica.meetings import key_of
from firecon.galactica.scoring import running_score
from firecon.galactica.secrets import Secrets
from firecon.galactica.setup import NONE
from firecon.galactica.state import State
from firecon.galactica.unit import ON_MAP, Unit


def known_units(state: State, side: i64) -> list[Unit]:
    """The units as a side knows them, or with NONE as both sides do."""
    units = state.units.copy()
    for index in range(i64(len(units))):
        if units[index].hidden and units[index].side != side:
            unit = units[index]
            sighted = any(partner(key, unit) != NONE for key in state.board.sightings)
            units[index] = state.glimpse(unit) if sighted else state.ghost(index)
    return units


def _both_on_map(units: list[Unit], key: i64) -> bool:
    one, other = unpair(key)
    return units[one].place == ON_MAP and units[other].place == ON_MAP


def known_board(state: State, side: i64) -> Board:
    """A board built from what a side knows; with NONE for the side, from what both know."""
    real = state.board
    units = known_units(state, side)
    board = real.with_units(units)
    joined = board.joined = real.joined
    if not all(_both_on_map(units, key_of(met)) for met in joined):
        board.joined = vec[i64]([met for met in joined if _both_on_map(units, key_of(met))])
    return board


@final
@mypyc_attr(free_list_len=1)
class GalacticaView(View):
    """An enemy that is phased is `UNSEEN`, as it last was. `secrets` are the side's own."""

    def __init__(self, state: State, side: int, decision: str) -> None:
        super().__init__(side, decision, state.board.turn)
        self.board: Final[Board] = known_board(state, side)
        own = state.side_secrets[side].copy() if side in (0, 1) else []
        self._secrets: Final[list[Secrets | None]] = own
        self.group: Final[int] = state.group  # of the units now moving
        self.pace: Final[list[int]] = state.pace.copy()
        self.progress: Final[list[int]] = state.board.progress  # toward each of the set-up's goals
        rescue = state.setup.rescue
        captor = rescue is not None and rescue.goal.side == 1 - side
        self.captive_at: Final[int] = state.captive_at if captor else NONE

    @property
    def secrets(self) -> dict[int, Secrets]:
        """By unit. It is made afresh, so `secrets_of` is quicker."""
        return {index: own for index, own in enumerate(self._secrets) if own is not None}

    def secrets_of(self, unit: Unit) -> Secrets:
        secrets = self._secrets[unit.index]
        assert secrets is not None, "it is the enemy's"
        return secrets

    def friends(self) -> list[Unit]:
        return [u for u in self.board.units if u.side == self.side and u.place == ON_MAP]

    def enemies(self) -> list[Unit]:
        """The enemies that the whole fleet sees. A sighting is the sighter's alone (GAL-QSE-3)."""
        return [unit for unit in self.board.units if unit.side != self.side and unit.in_sight()]

    def score(self) -> list[int]:
        return running_score(self.board)
