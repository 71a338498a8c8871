"""The referee: one loop over the edition's phases, which runs on until a side owes an order."""

from typing import Any, Final

from firecon.core.game import OVER, Game, Order, Outcome
from firecon.core.refusal import Refusal
from firecon.thrust import victory
from firecon.thrust.editions import PHASES
from firecon.thrust.model.busy import CLOAKED
from firecon.thrust.model.saving import save_state
from firecon.thrust.model.ship import DESTROYED, Ship, edition_of
from firecon.thrust.model.state import State
from firecon.thrust.order_text import format_order, parse_order
from firecon.thrust.orders import Fire
from firecon.thrust.phases.phase import BATTLE_OVER, NEITHER, SHIPS, Decision, Phase, in_battle
from firecon.thrust.secrets.reflex import as_known_to, may_hide_a_field
from firecon.thrust.secrets.steps import show_everything
from firecon.thrust.view import ThrustView


class _Place:
    """A place in the turn. The last leads on to the first."""

    def __init__(self, phase: Phase) -> None:
        self.phase: Final = phase
        self.acts_on: Final[int] = phase.acts_on
        self.decision: Final[Decision[Any, Any] | None] = (
            phase if isinstance(phase, Decision) else None
        )
        self.following: _Place = self


class _Sequence:
    """The phases that a battle has a use for, in a ring."""

    def __init__(self, state: State) -> None:
        phases = PHASES[edition_of(state.ships)]
        places = [_Place(phase) for phase in phases if phase.in_play(state.table, state.ships)]
        for number, place in enumerate(places):
            places[number - 1].following = place
        self.last: Final = places[-1]
        # A decision's name is all that a save needs to find its place in the turn.
        self.places: Final = {p.decision.name: p for p in places if p.decision is not None}


def _sequence_of(state: State) -> _Sequence:
    sequence = state.table.sequence
    if not isinstance(sequence, _Sequence):
        sequence = state.table.sequence = _Sequence(state)
    return sequence


def _holds_fire(order: Order) -> bool:
    return isinstance(order, Fire) and not order.shots and not order.strips


def _keeps_a_secret(ship: Ship) -> bool:
    """It is cloaked, may have a reflex field on, or has Sa'Vasku power pools (FT-SV-2)."""
    return ship.busy & CLOAKED != 0 or ship.sheet.powered or may_hide_a_field(ship)


class Referee(Game):
    """A battle in progress. `ThrustScenario` starts and resumes them."""

    def __init__(self, state: State) -> None:
        super().__init__(state)
        self.state: Final = state
        self._place: _Place | None = None  # of the decision; a copy or a save has only its name

    def begin(self) -> None:
        self._run_on(_sequence_of(self.state).last, NEITHER)

    def view(self, side: int) -> ThrustView:
        return ThrustView(self.state, side, self.decision)

    def outcome(self) -> Outcome | None:
        return victory.outcome(self.state) if self.decision == OVER else None

    def score(self) -> list[int]:
        return victory.score(self.state, self.decision == OVER)

    def survivors(self) -> list[int]:
        return [ship.index for ship in self.state.ships if ship.fate != DESTROYED]

    def has_hidden_units(self) -> bool:
        ships = self.state.ships if self.decision != OVER else []
        hidden = self.state.secrets.selves
        return any(s.index in hidden or (s.on_table() and _keeps_a_secret(s)) for s in ships)

    def parse(self, side: int, text: str) -> Order:
        state = self.state
        ships = state.ships_known_to(side)
        return parse_order(ships, state.groups, state.turn, self.decision, text)

    def format(self, order: Order) -> str:
        return format_order(self.state.ships, self.state.groups, order)

    def copy(self) -> "Referee":
        referee = Referee(self.state.copy())
        referee._copy_decision(self)
        return referee

    def save(self) -> dict[str, Any]:
        return save_state(self.state, self._save_decision())

    def _due(self) -> tuple[_Place, Decision[Any, Any]]:
        place = self._place or _sequence_of(self.state).places[self.decision]
        assert place.decision is not None
        return place, place.decision

    def _check(self, side: int, order: Order) -> None:
        _, phase = self._due()
        if not isinstance(order, phase.order_type):
            raise Refusal("", f"a {self.decision} order is due", "FT-SEQ-1")
        phase.check(self.state, side, order)
        if self.state.secrets.exist and not _holds_fire(order):
            known = as_known_to(self.state, side)
            if known is not None:
                phase.check(known, side, order)

    def _resolve(self, orders: list[Order | None]) -> None:
        place, phase = self._due()
        self._run_on(place, phase.resolve(self.state, orders))

    def _run_on(self, place: _Place, owing: int) -> None:
        state = self.state
        while owing == NEITHER:
            place = place.following
            if place.acts_on == SHIPS or place.acts_on & in_battle(state):
                owing = place.phase.begin(state)
        if place.decision is not None:
            self._place = place
            self._ask(place.decision.name, owing & 1 != 0, owing & 2 != 0)
            return
        assert owing == BATTLE_OVER
        if state.secrets.exist:
            show_everything(state)
        if state.logging:
            victory.log_end(state)
        self._ask(OVER, False, False)
