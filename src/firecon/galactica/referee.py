"""The sequence of play (GAL-SEQ-1). It runs on, by standing orders, until a side is asked."""

from typing import Any, Final

from firecon.core.game import OVER, Game, Order, Outcome
from firecon.core.refusal import Refusal
from firecon.core.tally import Tally
from firecon.galactica import bays, movement, qse, turns, victory
from firecon.galactica.charts import IMPULSES
from firecon.galactica.checks import check_orders
from firecon.galactica.death_squads import dive
from firecon.galactica.deployment import deploy
from firecon.galactica.gunnery import fire
from firecon.galactica.order_text import format_orders, parse_orders
from firecon.galactica.orders import (
    BRIEF,
    CLOAK,
    DEPLOY,
    DIVE,
    ENERGY,
    FIRE,
    LAND,
    LAUNCH,
    MOVE,
    PLOT,
    REBRIEF,
    STANDING,
    Given,
    Orders,
)
from firecon.galactica.pauses import is_asked, note_contact
from firecon.galactica.saving import save_state
from firecon.galactica.setup import NONE
from firecon.galactica.state import State
from firecon.galactica.unit import DESTROYED, NEVER
from firecon.galactica.view import GalacticaView, known_board


class Referee(Game):
    """A battle or duel in progress. `GalacticaScenario` starts and resumes them."""

    def __init__(self, state: State) -> None:
        super().__init__(state.journal)
        self.state: Final = state

    def begin(self) -> None:
        self._run_on()

    def view(self, side: int) -> GalacticaView:
        return GalacticaView(self.state, side, self.decision)

    def outcome(self) -> Outcome | None:
        return victory.outcome(self.state) if self.decision == OVER else None

    def score(self) -> list[int]:
        return victory.running_score(known_board(self.state, NONE))

    def survivors(self) -> list[int]:
        units = self.state.units
        return [u.index for u in units if u.place != DESTROYED and u.spec.number == u.index]

    def tally(self) -> Tally:
        return self.state.tally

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
        check_orders(self.view(side), order)

    def _resolve(self, orders: list[Order | None]) -> None:
        given: Given = {}
        for side, order in enumerate(orders):
            if isinstance(order, Orders):
                self._take(side, order, given)
        self._perform(given)
        self._run_on()

    def _take(self, side: int, orders: Orders, given: Given) -> None:
        state = self.state
        now = state.board.now()
        if orders.pace != NONE:
            state.pace[side] = orders.pace
        if orders.wake != NONE:
            state.wake_at[side] = max(0, now) + orders.wake
        elif state.wake_at[side] <= now:
            state.wake_at[side] = NEVER
        for order in orders.instructions:
            if order.verb in STANDING:
                secrets = state.edit_secrets(order.unit)
                secrets.standing = secrets.standing.copy()
                secrets.standing[STANDING[order.verb]] = order
            else:
                given.setdefault(order.unit, []).append(order)

    def _run_on(self) -> None:
        state = self.state
        nothing: Given = {}
        while state.stage != OVER:
            if self._ask(state.stage, is_asked(state, 0), is_asked(state, 1)):
                return
            self._perform(nothing)
        if state.logging:
            victory.log_end(state)
        self._ask(OVER, False, False)

    def _perform(self, given: Given) -> None:
        """Carry out the present stage, and go on to the next."""
        state = self.state
        stage = state.stage
        if stage == MOVE:
            movement.move_group(state, given)
            self._next_group()
        elif stage in (BRIEF, REBRIEF):
            state.news = False
            state.stage = DIVE if stage == BRIEF else FIRE
        elif stage == DIVE:
            dive(state, given)
            state.stage = PLOT
        elif stage == PLOT:
            movement.move_hidden(state, given)
            qse.reveal_phased_in_sight(state)
            self._next_group()
        elif stage == CLOAK:
            qse.switch(state, given)
            state.stage = LAND
        elif stage == LAND:
            bays.land(state, given)
            state.stage = LAUNCH
        elif stage == LAUNCH:
            bays.launch(state, given)
            state.stage = REBRIEF
        elif stage == FIRE:
            fire(state, given)
            self._end_impulse()
        elif stage == ENERGY:
            turns.allocate(state, given)
            note_contact(state)
            state.news = False  # both sides have just seen how things stand
            self._begin_impulse()
        else:
            assert stage == DEPLOY
            deploy(state, given)
            self._begin_turn()

    def _next_group(self) -> None:
        state = self.state
        state.group = movement.next_group(state.board, state.group)
        state.stage = MOVE
        if state.group == NONE:
            movement.forget_separated_pairs(state.board)
            note_contact(state)
            state.stage = CLOAK

    def _begin_turn(self) -> None:
        turns.begin_turn(self.state)
        self.state.stage = ENERGY

    def _begin_impulse(self) -> None:
        state = self.state
        state.board.impulse += 1
        state.stage = BRIEF
        if state.logging:
            state.log({"kind": "impulse", "rule": "GAL-SEQ-1", "impulse": state.board.impulse})
        qse.apply_switches(state)
        bays.refit(state)

    def _end_impulse(self) -> None:
        state = self.state
        board = state.board
        if victory.decided(board):
            state.stage = OVER
        elif board.impulse < IMPULSES:
            self._begin_impulse()
        else:
            turns.keep_records(state)
            if board.turn < state.setup.turns:
                self._begin_turn()
            else:
                state.stage = OVER
