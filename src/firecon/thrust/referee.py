"""The sequence of play (FT-SEQ-1). Each step runs on until a side owes a decision."""

from typing import Any, Final

from firecon.core.game import OVER, Game, Order, Outcome
from firecon.core.refusal import Refusal
from firecon.core.tally import Tally
from firecon.thrust import orders as o
from firecon.thrust import victory
from firecon.thrust.combat.core_systems import can_scram, check_scram, roll_cores, scram
from firecon.thrust.combat.damage import Attack, land
from firecon.thrust.model.saving import save_state
from firecon.thrust.model.ship import DESTROYED
from firecon.thrust.model.state import State
from firecon.thrust.order_parsing import parse_order
from firecon.thrust.order_text import format_order
from firecon.thrust.phases.declare import attack_ships, check_declare, declare, has_declarations
from firecon.thrust.phases.defend import check_defend, choices, defend, threats
from firecon.thrust.phases.dogfights import resolve_dogfights
from firecon.thrust.phases.fire import check_fire, fire
from firecon.thrust.phases.firers import list_firers
from firecon.thrust.phases.fly import can_dash, check_dash, check_fly, dash, fly, list_fliers
from firecon.thrust.phases.hangars import resolve_fighter_losses, take_off
from firecon.thrust.phases.launch import check_launch, launch, list_launchers
from firecon.thrust.phases.ordnance import home_markers, resolve_markers
from firecon.thrust.phases.plot import check_plot, move_ships
from firecon.thrust.phases.repair import can_repair, check_repair, repair
from firecon.thrust.phases.steer import check_steer, in_flight, steer
from firecon.thrust.space.departures import come_back
from firecon.thrust.view import ThrustView


class Referee(Game):
    """A battle in progress. `ThrustScenario` starts and resumes them."""

    def __init__(self, state: State) -> None:
        super().__init__(state.journal)
        self.state: Final = state

    def begin(self) -> None:
        self._begin_turn()

    def view(self, side: int) -> ThrustView:
        return ThrustView(self.state, side, self.decision)

    def outcome(self) -> Outcome | None:
        return victory.outcome(self.state) if self.decision == OVER else None

    def score(self) -> list[int]:
        return victory.outcome(self.state).score

    def survivors(self) -> list[int]:
        return [ship.index for ship in self.state.ships if ship.fate != DESTROYED]

    def tally(self) -> Tally:
        return self.state.tally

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
        state = self.state
        decision = self.decision
        if isinstance(order, o.Fire) and decision == o.FIRE:
            check_fire(state, side, order)
        elif isinstance(order, o.Plot) and decision == o.PLOT:
            check_plot(state, side, order)
        elif isinstance(order, o.Repair) and decision == o.REPAIR:
            check_repair(state, side, order)
        elif isinstance(order, o.Fly) and decision == o.FLY:
            check_fly(state, side, order)
        elif isinstance(order, o.Launch) and decision == o.LAUNCH:
            check_launch(state, side, order)
        elif isinstance(order, o.Steer) and decision == o.STEER:
            check_steer(state, side, order)
        elif isinstance(order, o.Dash) and decision == o.DASH:
            check_dash(state, side, order)
        elif isinstance(order, o.Declare) and decision == o.DECLARE:
            check_declare(state, side, order)
        elif isinstance(order, o.Defend) and decision == o.DEFEND:
            check_defend(state, side, order)
        elif isinstance(order, o.Scram) and decision == o.SCRAM:
            check_scram(state, side, order)
        else:
            raise Refusal("", f"a {decision} order is due", "FT-SEQ-1")

    def _carry_out(self, side: int, order: Order) -> None:
        state = self.state
        if isinstance(order, o.Fire):
            fire(state, side, order)
        elif isinstance(order, o.Plot):
            state.plots[side] = order
        elif isinstance(order, o.Repair):
            repair(state, order)
        elif isinstance(order, o.Fly):
            fly(state, side, order)
        elif isinstance(order, o.Launch):
            launch(state, side, order)
        elif isinstance(order, o.Steer):
            steer(state, side, order)
        elif isinstance(order, o.Dash):
            dash(state, order)
        elif isinstance(order, o.Declare):
            declare(state, order)
        elif isinstance(order, o.Scram):
            scram(state, order)

    def _resolve(self, orders: list[Order | None]) -> None:
        decision = self.decision
        following = 0
        for side, order in enumerate(orders):
            if order is not None:
                self._carry_out(side, order)
                following = 1 - side
        if decision == o.FIRE:
            self._fire(following)
        elif decision == o.PLOT:
            self._roll_initiative()
            self._begin_flying()
        elif decision == o.REPAIR:
            self._scram()
        elif decision == o.FLY:
            self._fly(following)
        elif decision == o.LAUNCH:
            self._launch(following)
        elif decision == o.STEER:
            self._move()
        elif decision == o.DASH:
            self._declare()
        elif decision == o.DECLARE:
            self._defend()
        elif decision == o.DEFEND:
            self._strike(orders)
        else:
            self._end_turn()

    def _alternate(self, decision: str, side: int) -> bool:
        """Ask this side if it has a unit ready, otherwise the other."""
        ready = self.state.ready
        if not ready[side]:
            side = 1 - side
        return len(ready[side]) > 0 and self._ask(decision, side == 0, side == 1)

    def _begin_turn(self) -> None:
        state = self.state
        state.turn += 1
        if state.logging:
            state.log({"kind": "turn", "rule": "FT-SEQ-1", "turn": state.turn})
        for ship in state.ships:
            if ship.shrouded and ship.on_table():
                state.edit(ship.index).shrouded = False
            if ship.returns_on == state.turn:
                come_back(state, ship.index)
            if state.ships[ship.index].on_table():
                state.ship_turns += 1
        self._ask(o.PLOT, True, True)

    def _roll_initiative(self) -> None:
        state = self.state
        dice = [[state.dice.roll(6), state.dice.roll(6)]]
        while dice[-1][0] == dice[-1][1]:
            dice.append([state.dice.roll(6), state.dice.roll(6)])
        winner = int(dice[-1][1] > dice[-1][0])
        state.initiative = winner
        if state.logging:
            state.log({"kind": "initiative", "rule": "FT-SEQ-1", "dice": dice, "winner": winner})

    def _begin_flying(self) -> None:
        state = self.state
        take_off(state)
        state.launching = True
        list_fliers(state, True)
        self._fly(1 - state.initiative)

    def _fly(self, side: int) -> None:
        """Phase 3."""
        state = self.state
        if self._alternate(o.FLY, side):
            return
        if state.launching:
            state.launching = False
            list_fliers(state, False)
            self._fly(1 - state.initiative)
        else:
            list_launchers(state)
            self._launch(1 - state.initiative)

    def _launch(self, side: int) -> None:
        """Phase 4."""
        if self._alternate(o.LAUNCH, side):
            return
        markers = self.state.markers
        if not self._ask(o.STEER, len(in_flight(markers, 0)) > 0, len(in_flight(markers, 1)) > 0):
            self._move()

    def _move(self) -> None:
        """Phase 5, and phase 6 up to the secondary moves."""
        state = self.state
        move_ships(state)
        if not state.markers and not state.groups:
            self._open_fire()
            return
        resolve_fighter_losses(state)
        home_markers(state)
        sides = [group.side for group in state.groups if can_dash(state.groups, group)]
        if not self._ask(o.DASH, 0 in sides, 1 in sides):
            self._declare()

    def _declare(self) -> None:
        state = self.state
        if not self._ask(o.DECLARE, has_declarations(state, 0), has_declarations(state, 1)):
            self._defend()

    def _defend(self) -> None:
        """Phase 7."""
        state = self.state
        resolve_dogfights(state)
        found = threats(state.ships, state.markers, state.groups)
        first = choices(state.table, state.ships, found, 0) if found else []
        second = choices(state.table, state.ships, found, 1) if found else []
        if not self._ask(o.DEFEND, len(first) > 0, len(second) > 0):
            self._strike([])

    def _strike(self, orders: list[Order | None]) -> None:
        """Point defence, then phase 8."""
        state = self.state
        found = threats(state.ships, state.markers, state.groups) if orders else []
        attacks: dict[int, Attack] = {}
        for order in orders:
            if isinstance(order, o.Defend):
                defend(state, order, found, attacks)
        resolve_markers(state, attacks)
        attack_ships(state, attacks)
        for index in sorted(attacks):
            land(state, attacks[index])
        self._open_fire()

    def _open_fire(self) -> None:
        list_firers(self.state)
        self._fire(self.state.initiative)

    def _fire(self, side: int) -> None:
        """Phase 9."""
        state = self.state
        resolve_fighter_losses(state)
        if self._alternate(o.FIRE, side):
            return
        state.boundaries = {}
        if not victory.both_sides_remain(state):
            self._end_game()
            return
        owing = [False, False]
        for ship in state.ships:
            if can_repair(ship):
                owing[ship.side] = True
        if not self._ask(o.REPAIR, owing[0], owing[1]):
            self._scram()

    def _scram(self) -> None:
        owing = [False, False]
        for ship in self.state.ships:
            if can_scram(ship):
                owing[ship.side] = True
        if not self._ask(o.SCRAM, owing[0], owing[1]):
            self._end_turn()

    def _end_turn(self) -> None:
        state = self.state
        roll_cores(state)
        resolve_fighter_losses(state)
        fighting_on = victory.both_sides_remain(state) and not victory.withdrawing(state)
        if state.turn < state.table.turns and fighting_on:
            self._begin_turn()
        else:
            self._end_game()

    def _end_game(self) -> None:
        if self.state.logging:
            victory.log_end(self.state)
        self._ask(OVER, False, False)
