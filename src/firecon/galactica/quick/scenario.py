"""A set-up for the quick game."""

from typing import Any, Final

from firecon.core.dice import Dice
from firecon.core.game import Scenario
from firecon.core.journal import Journal
from firecon.galactica.hexes import axial
from firecon.galactica.quick.events import UnitCard
from firecon.galactica.quick.referee import QuickReferee
from firecon.galactica.quick.state import State, load_state
from firecon.galactica.quick.theatre import Theatre
from firecon.galactica.quick.unit import Counter, Unit
from firecon.galactica.terms import victory_terms

GAME: Final = "galactica-quick"


def _new_unit(index: int, card: UnitCard) -> Unit:
    q, r = axial(card["hex"])
    return Unit(Counter(index, card), q, r, card["hits"], card["phased"])


class QuickScenario(Scenario):
    def __init__(
        self,
        name: str,
        sides: list[str],
        theatre: Theatre,
        cards: list[UnitCard],
        options: list[str],
        origin: str,
    ) -> None:
        super().__init__(GAME, name, sides)
        self.theatre: Final = theatre
        self.units: Final = [_new_unit(index, card) for index, card in enumerate(cards)]
        self.options: Final = options  # the names of those that are on
        self.origin: Final = origin  # whose values the cards hold

    def roll_call(self) -> list[tuple[int, str]]:
        return [(unit.side, unit.title()) for unit in self.units]

    def terms(self) -> list[str]:
        goals = [(goal.side, goal.text) for goal in self.theatre.goals]
        return victory_terms(self.sides, goals, self.theatre.defender)

    def start(self, dice: Dice, journal: Journal | None = None) -> QuickReferee:
        state = State(self.theatre, self.units.copy(), dice, journal)
        if state.logging:
            self._log_start(state)
        referee = QuickReferee(state)
        referee.begin()
        return referee

    def _log_start(self, state: State) -> None:
        theatre = self.theatre
        cards: list[UnitCard] = []
        for unit in self.units:
            card = unit.counter.card.copy()
            card["needs"] = card["needs"].copy()
            cards.append(card)
        state.log(
            {
                "kind": "start",
                "rule": "GAL-QCK-1",
                "name": self.name,
                "sides": self.sides.copy(),
                "columns": theatre.map.columns,
                "rows": theatre.map.rows,
                "turns": theatre.turns,
                "options": self.options.copy(),
                "origin": self.origin,
                "goals": self.terms(),
                "units": cards,
            }
        )

    def resume(self, saved: Any, journal: Journal | None = None) -> QuickReferee:
        referee = QuickReferee(load_state(self.theatre, self.units, saved, journal))
        referee.take_up(saved["decision"])
        return referee
