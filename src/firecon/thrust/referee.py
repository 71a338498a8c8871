"""The referee: one loop over the edition's phases, which runs on until a side owes an order."""

from typing import Any, Final

from firecon.core.game import OVER, Game, Order, Outcome
from firecon.core.refusal import Refusal
from firecon.thrust import victory
from firecon.thrust.editions import DECISIONS, FLEET_BOOK
from firecon.thrust.model.saving import save_state
from firecon.thrust.model.ship import DESTROYED
from firecon.thrust.model.state import State
from firecon.thrust.order_text import format_order, parse_order
from firecon.thrust.phases.phase import BATTLE_OVER, NEITHER
from firecon.thrust.view import ThrustView

# A decision's name is all that a save or a copy needs to find its place in the turn.
_PLACES: Final = {name: FLEET_BOOK.index(phase) for name, phase in DECISIONS.items()}
_NAMES: Final = {place: name for name, place in _PLACES.items()}


class Referee(Game):
    """A battle in progress. `ThrustScenario` starts and resumes them."""

    def __init__(self, state: State) -> None:
        super().__init__(state)
        self.state: Final = state

    def begin(self) -> None:
        self._run_on(-1, NEITHER)

    def view(self, side: int) -> ThrustView:
        return ThrustView(self.state, side, self.decision)

    def outcome(self) -> Outcome | None:
        return victory.outcome(self.state) if self.decision == OVER else None

    def score(self) -> list[int]:
        return victory.score(self.state, self.decision == OVER)

    def survivors(self) -> list[int]:
        return [ship.index for ship in self.state.ships if ship.fate != DESTROYED]

    def parse(self, side: int, text: str) -> Order:
        state = self.state
        return parse_order(state.ships, state.groups, state.turn, self.decision, text)

    def format(self, order: Order) -> str:
        return format_order(self.state.ships, self.state.groups, order)

    def copy(self) -> "Referee":
        referee = Referee(self.state.copy())
        referee._copy_decision(self)
        return referee

    def save(self) -> dict[str, Any]:
        return save_state(self.state, self._save_decision())

    def _check(self, side: int, order: Order) -> None:
        phase = DECISIONS[self.decision]
        if not isinstance(order, phase.order_type):
            raise Refusal("", f"a {self.decision} order is due", "FT-SEQ-1")
        phase.check(self.state, side, order)

    def _resolve(self, orders: list[Order | None]) -> None:
        self._run_on(_PLACES[self.decision], DECISIONS[self.decision].resolve(self.state, orders))

    def _run_on(self, place: int, owing: int) -> None:
        while owing == NEITHER:
            place = (place + 1) % len(FLEET_BOOK)
            owing = FLEET_BOOK[place].begin(self.state)
        if owing != BATTLE_OVER:
            self._ask(_NAMES[place], owing & 1 != 0, owing & 2 != 0)
            return
        if self.state.logging:
            victory.log_end(self.state)
        self._ask(OVER, False, False)
