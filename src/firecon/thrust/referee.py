"""The sequence of play (FT-SEQ-1). Each step runs on until a side owes a decision."""

from typing import Final

from firecon.core.game import OVER, Game, Order, Outcome
from firecon.core.refusal import Refusal
from firecon.core.saved import SavedDecision
from firecon.thrust import victory
from firecon.thrust.core_systems import can_scram, check_scram, roll_cores, scram
from firecon.thrust.damage import Attack, land
from firecon.thrust.gunnery import check_fire, fire
from firecon.thrust.movement import check_plot, move_ships
from firecon.thrust.notation import format_order, parse_order
from firecon.thrust.orders import (
    DEFEND,
    FIRE,
    LAUNCH,
    PLOT,
    REPAIR,
    SCRAM,
    Defend,
    Fire,
    Launch,
    Plot,
    Repair,
    Scram,
)
from firecon.thrust.ordnance import burst, check_launch, home_markers, launch, list_launchers
from firecon.thrust.point_defence import check_defend, choices, defend
from firecon.thrust.readiness import take_bearings
from firecon.thrust.repairs import can_repair, check_repair, repair
from firecon.thrust.saved import SavedState
from firecon.thrust.saving import save_state
from firecon.thrust.state import State
from firecon.thrust.view import ThrustView


class Referee(Game):
    """A battle in progress. `ThrustScenario` starts and resumes them."""

    def __init__(self, state: State) -> None:
        super().__init__(state.journal)
        self.state: Final = state

    def begin(self) -> None:
        self._begin_turn()

    def take_up(self, decision: SavedDecision) -> None:
        self._load_decision(decision)

    def view(self, side: int) -> ThrustView:
        return ThrustView(self.state, side, self.decision)

    def outcome(self) -> Outcome | None:
        return victory.outcome(self.state) if self.decision == OVER else None

    def parse(self, side: int, text: str) -> Order:
        return parse_order(self.state.ships, self.decision, text)

    def format(self, order: Order) -> str:
        return format_order(self.state.ships, order)

    def copy(self) -> "Referee":
        referee = Referee(self.state.copy())
        referee._copy_decision(self)
        return referee

    def save(self) -> SavedState:
        return save_state(self.state, self._save_decision())

    def _check(self, side: int, order: Order) -> None:
        state = self.state
        decision = self.decision
        if isinstance(order, Fire) and decision == FIRE:
            check_fire(state, side, order)
        elif isinstance(order, Plot) and decision == PLOT:
            check_plot(state, side, order)
        elif isinstance(order, Launch) and decision == LAUNCH:
            check_launch(state, side, order)
        elif isinstance(order, Defend) and decision == DEFEND:
            check_defend(state, side, order)
        elif isinstance(order, Repair) and decision == REPAIR:
            check_repair(state, side, order)
        elif isinstance(order, Scram) and decision == SCRAM:
            check_scram(state, side, order)
        else:
            raise Refusal("", f"a {decision} order is due", "FT-SEQ-1")

    def _resolve(self, orders: list[Order | None]) -> None:
        state = self.state
        decision = self.decision
        if decision == DEFEND:
            self._strike(orders)
            return
        last = 0
        for side, order in enumerate(orders):
            if isinstance(order, Fire):
                fire(state, side, order)
                last = side
            elif isinstance(order, Plot):
                state.plots[side] = order.moves.copy()
            elif isinstance(order, Launch):
                launch(state, side, order)
                last = side
            elif isinstance(order, Repair):
                repair(state, order)
            elif isinstance(order, Scram):
                scram(state, order)
        if decision == FIRE:
            self._fire(1 - last)
        elif decision == PLOT:
            self._roll_initiative()
            list_launchers(state)
            self._launch(1 - state.initiative)
        elif decision == LAUNCH:
            self._launch(1 - last)
        elif decision == REPAIR:
            self._scram()
        else:
            self._end_turn()

    def _alternate(self, decision: str, side: int) -> bool:
        """Ask this side if it has a ship ready, otherwise the other."""
        ready = self.state.ready
        if not ready[side]:
            side = 1 - side
        return len(ready[side]) > 0 and self._ask(decision, side == 0, side == 1)

    def _begin_turn(self) -> None:
        state = self.state
        state.turn += 1
        for ship in state.ships:
            if ship.on_table():
                state.ship_turns += 1
        if state.logging:
            state.log({"kind": "turn", "rule": "FT-SEQ-1", "turn": state.turn})
        self._ask(PLOT, True, True)

    def _roll_initiative(self) -> None:
        state = self.state
        dice = [[state.dice.roll(6), state.dice.roll(6)]]
        while dice[-1][0] == dice[-1][1]:
            dice.append([state.dice.roll(6), state.dice.roll(6)])
        winner = int(dice[-1][1] > dice[-1][0])
        state.initiative = winner
        if state.logging:
            state.log({"kind": "initiative", "rule": "FT-SEQ-1", "dice": dice, "winner": winner})

    def _launch(self, side: int) -> None:
        if self._alternate(LAUNCH, side):
            return
        state = self.state
        move_ships(state)
        if not state.markers:
            self._open_fire()
        else:
            home_markers(state)
            first = choices(state.table, state.ships, state.markers, 0)
            second = choices(state.table, state.ships, state.markers, 1)
            if not self._ask(DEFEND, len(first) > 0, len(second) > 0):
                self._strike([])

    def _strike(self, orders: list[Order | None]) -> None:
        """Phases 7 and 8."""
        state = self.state
        strengths = {marker.number: marker.warhead.strength for marker in state.markers}
        attacks: dict[int, Attack] = {}
        for order in orders:
            if isinstance(order, Defend):
                defend(state, order, strengths, attacks)
        for marker in state.markers:
            burst(state, marker, strengths[marker.number], attacks)
        state.markers = []
        for index in sorted(attacks):
            land(state, attacks[index])
        self._open_fire()

    def _open_fire(self) -> None:
        take_bearings(self.state)
        self._fire(self.state.initiative)

    def _fire(self, side: int) -> None:
        if self._alternate(FIRE, side):
            return
        state = self.state
        state.boundaries = {}
        if not victory.both_sides_remain(state):
            self._end_game()
            return
        owing = [False, False]
        for ship in state.ships:
            if can_repair(ship):
                owing[ship.side] = True
        if not self._ask(REPAIR, owing[0], owing[1]):
            self._scram()

    def _scram(self) -> None:
        owing = [False, False]
        for ship in self.state.ships:
            if can_scram(ship):
                owing[ship.side] = True
        if not self._ask(SCRAM, owing[0], owing[1]):
            self._end_turn()

    def _end_turn(self) -> None:
        state = self.state
        roll_cores(state)
        if state.turn < state.table.turns and victory.both_sides_remain(state):
            self._begin_turn()
        else:
            self._end_game()

    def _end_game(self) -> None:
        if self.state.logging:
            victory.log_end(self.state)
        self._ask(OVER, False, False)
