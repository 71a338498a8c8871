"""The referee runs through the stages, by standing orders, until a side is asked."""

from typing import Any, Final, final

from mypy_extensions import i64

from firecon.core.game import OVER, Game, Order, Outcome
from firecon.core.refusal import Refusal
from firecon.galactica import pauses, rescue, victory
from firecon.galactica.checks import check_instructions, check_orders
from firecon.galactica.order_text import format_orders, parse_orders
from firecon.galactica.orders import DEPLOY, Given, Orders
from firecon.galactica.saving import save_state
from firecon.galactica.scoring import running_score
from firecon.galactica.secrets import Secrets
from firecon.galactica.setup import NONE
from firecon.galactica.stages import STAGES, Stage
from firecon.galactica.state import State
from firecon.galactica.unit import DESTROYED, NEVER
from firecon.galactica.view import GalacticaView, known_board, known_units

_NOTHING: Final[Given] = {}


@final
class Referee(Game):
    """A battle or duel in progress. `GalacticaScenario` starts and resumes them."""

    def __init__(self, state: State) -> None:
        super().__init__(state)
        self.state: Final = state

    def view(self, side: int) -> GalacticaView:
        return GalacticaView(self.state, side, self.decision)

    def outcome(self) -> Outcome | None:
        return victory.outcome(self.state) if self.decision == OVER else None

    def score(self) -> list[int]:
        return running_score(known_board(self.state, NONE))

    def survivors(self) -> list[int]:
        units = self.state.units
        return [u.index for u in units if u.place != DESTROYED and u.spec.number == u.index]

    def parse(self, side: int, text: str) -> Order:
        return parse_orders(self.view(side).board.units, text)

    def format(self, order: Order) -> str:
        assert isinstance(order, Orders)
        return format_orders(self.state.units, order)

    def copy(self) -> "Referee":
        referee = Referee(self.state.copy())
        referee._copy_decision(self)
        return referee

    def save(self) -> dict[str, Any]:
        return save_state(self.state, self._save_decision())

    def _check(self, side: int, order: Order) -> None:
        if not isinstance(order, Orders):
            raise Refusal("", "that is an order for another game", "")
        standing = all(instruction.slot != NONE for instruction in order.instructions)
        if standing and self.decision != DEPLOY and order.hide_at == NONE:
            known = self.state.board.with_units(known_units(self.state, side))
            check_instructions(known, side, self.decision, order)  # quicker than a view
        else:
            check_orders(self.view(side), order)

    def _resolve(self, orders: list[Order | None]) -> None:
        given: Given = {}
        for side, order in enumerate(orders):
            if isinstance(order, Orders):
                self._take(side, order, given)
        self._run_from(STAGES[self.state.stage].perform(self.state, given))

    def _take(self, side: int, orders: Orders, given: Given) -> None:
        state = self.state
        now = state.board.now()
        pauses.note_answer(state, side)
        if orders.hide_at != NONE:
            rescue.hide(state, side, orders.hide_at)
        if orders.pace != NONE:
            state.pace[side] = orders.pace
        if orders.wake != NONE:
            state.wake_at[side] = max(0, now) + orders.wake
        elif state.wake_at[side] <= now:
            state.wake_at[side] = NEVER
        edited: Secrets | None = None
        last = NONE
        for order in orders.instructions:
            if order.slot == NONE:
                given.setdefault(order.unit, []).append(order)
                continue
            if edited is None or order.unit != last:
                edited = state.edit_secrets(order.unit)
                last = order.unit
            edited.take(order)

    def run_on(self) -> None:
        self._run_from(STAGES[self.state.stage])

    def _run_from(self, stage: Stage | None) -> None:
        state = self.state
        first_pace: i64 = 1 << state.pace[0]
        second_pace: i64 = 1 << state.pace[1]
        while stage is not None:
            if stage.paces & (first_pace | second_pace):
                first = stage.paces & first_pace != 0 and stage.asks(state, 0)
                second = stage.paces & second_pace != 0 and stage.asks(state, 1)
                if self._ask(stage.name, first, second):
                    state.stage = stage.name
                    return
            stage = stage.perform(state, _NOTHING)
        state.stage = OVER
        if state.logging:
            victory.log_end(state)
        self._ask(OVER, False, False)
