"""A set-up for the main Galactica game or the fighter duel."""

from typing import Any, Final

from firecon.core.dice import Dice
from firecon.core.game import Scenario
from firecon.core.journal import Journal
from firecon.galactica.board import Board
from firecon.galactica.cards import card
from firecon.galactica.dossier import new_dossier
from firecon.galactica.hexes import EDGES
from firecon.galactica.referee import Referee
from firecon.galactica.saving import load_state
from firecon.galactica.state import State
from firecon.galactica.terms import victory_terms
from firecon.galactica.theatre import NONE, Theatre
from firecon.galactica.unit import UNSEEN, UNUSED, Unit

GAME: Final = "galactica"
DUEL: Final = "galactica-duel"


class GalacticaScenario(Scenario):
    """The units that an ambush sets aside are `UNUSED` until their side places them."""

    def __init__(
        self,
        game: str,
        name: str,
        sides: list[str],
        theatre: Theatre,
        units: list[Unit],
        options: list[str],
    ) -> None:
        super().__init__(game, name, sides)
        self.theatre: Final = theatre
        self.units: Final = units
        self.options: Final = options  # the names of those that are on
        self._dossiers: Final = [new_dossier(unit) for unit in units]

    def roll_call(self) -> list[tuple[int, str]]:
        return [(unit.side, "" if unit.place == UNUSED else unit.title()) for unit in self.units]

    def terms(self) -> list[str]:
        goals = [(goal.side, goal.text) for goal in self.theatre.goals]
        return victory_terms(self.sides, goals, self.theatre.defender)

    def start(self, dice: Dice, journal: Journal | None = None) -> Referee:
        hidden_dice = [dice.stream(f"hidden {side}") for side in range(2)]
        board = Board(self.theatre, self.units.copy(), 0, 0)
        state = State(board, self._dossiers.copy(), dice, hidden_dice, journal)
        for unit in self.units:
            if unit.place == UNUSED:
                ambusher = state.edit(unit.index)
                ambusher.phased = True
                state.hide(ambusher)
        if state.logging:
            self._log_start(state)
        referee = Referee(state)
        referee.begin()
        return referee

    def _log_start(self, state: State) -> None:
        theatre = self.theatre
        public = [state.public(unit) for unit in state.units]
        state.log(
            {
                "kind": "start",
                "rule": "GAL-SEQ-1",
                "name": self.name,
                "sides": self.sides.copy(),
                "columns": theatre.map.columns,
                "rows": theatre.map.rows,
                "turns": theatre.turns,
                "era": theatre.era,
                "options": self.options.copy(),
                "origin": theatre.values.origin,
                "squads": theatre.squads.copy(),
                "ambushers": [
                    sum(unit.side == side and unit.place == UNSEEN for unit in public)
                    for side in range(2)
                ],
                "safe_edges": [None if e == NONE else EDGES[e] for e in theatre.safe_edges],
                "goals": self.terms(),
                "units": [card(unit) for unit in public],
            }
        )

    def resume(self, saved: Any, journal: Journal | None = None) -> Referee:
        referee = Referee(load_state(self.theatre, self.units, saved, journal))
        referee.take_up(saved["decision"])
        return referee
