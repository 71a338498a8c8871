"""The sequence of play: each side in turn moves, then attacks (GAL-QCK-1)."""

from typing import Any, Final

from firecon.core.game import OVER, Game, Order, Outcome
from firecon.core.refusal import Refusal
from firecon.galactica.quick import victory
from firecon.galactica.quick.checks import check_orders
from firecon.galactica.quick.combat import fight, rearm
from firecon.galactica.quick.goals import judge_goals
from firecon.galactica.quick.movement import manoeuvre
from firecon.galactica.quick.order_text import format_orders, parse_orders
from firecon.galactica.quick.orders import ATTACK, MOVE, Orders
from firecon.galactica.quick.state import State
from firecon.galactica.quick.targets import can_strike
from firecon.galactica.quick.view import QuickView


class QuickReferee(Game):
    """A quick game in progress. `QuickScenario` starts and resumes them."""

    def __init__(self, state: State) -> None:
        super().__init__(state)
        self.state: Final = state

    def view(self, side: int) -> QuickView:
        return QuickView(self.state, side, self.decision)

    def outcome(self) -> Outcome | None:
        return victory.outcome(self.state) if self.decision == OVER else None

    def score(self) -> list[int]:
        outcome = self.outcome()
        return self.view(0).score() if outcome is None else outcome.score

    def survivors(self) -> list[int]:
        return [unit.index for unit in self.state.units if unit.left > 0]

    def parse(self, side: int, text: str) -> Order:
        return parse_orders(self.state.units, text)

    def format(self, order: Order) -> str:
        assert isinstance(order, Orders)
        return format_orders(self.state.units, order)

    def copy(self) -> "QuickReferee":
        referee = QuickReferee(self.state.copy())
        referee._copy_decision(self)
        return referee

    def save(self) -> dict[str, Any]:
        return self.state.save(self._save_decision())

    def _check(self, side: int, order: Order) -> None:
        if not isinstance(order, Orders):
            raise Refusal("", "that is an order for another game", "")
        check_orders(self.view(side), order)

    def _resolve(self, orders: list[Order | None]) -> None:
        state = self.state
        side = state.active
        order = orders[side]
        assert isinstance(order, Orders)
        if self.decision == MOVE:
            manoeuvre(state, order)
            if can_strike(state.units, side):
                state.log({"kind": "phase", "rule": "GAL-QCK-1", "side": side, "phase": "attack"})
                self._ask_active(ATTACK)
            else:
                self._hand_over()
            return
        fight(state, order)
        if victory.decided(state):
            self._end()
        elif not order.done and can_strike(state.units, side):
            self._ask_active(ATTACK)
        else:
            self._hand_over()

    def _ask_active(self, decision: str) -> None:
        self._ask(decision, self.state.active == 0, self.state.active == 1)

    def begin_turn(self) -> None:
        state = self.state
        state.turn += 1
        state.ship_turns += sum(unit.left > 0 for unit in state.units)
        state.log({"kind": "turn", "rule": "GAL-QCK-1", "turn": state.turn})
        self._begin_movement(0)

    def _begin_movement(self, side: int) -> None:
        self.state.active = side
        self.state.log({"kind": "phase", "rule": "GAL-QCK-1", "side": side, "phase": "move"})
        self._ask_active(MOVE)

    def _hand_over(self) -> None:
        state = self.state
        rearm(state)
        if state.active == 0:
            self._begin_movement(1)
            return
        judge_goals(state, True)
        if state.turn < state.setup.turns and not victory.decided(state):
            self.begin_turn()
        else:
            self._end()

    def _end(self) -> None:
        if self.state.logging:
            victory.log_end(self.state)
        self._ask(OVER, False, False)
