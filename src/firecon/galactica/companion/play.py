"""The sequence of play on a real map, over the referee's own checks and stages.

A unit's hex is true only while it is phased. For a dive or a landing, the players' word that two
counters share a hex is written to the board before the referee checks it.
"""

from typing import Any, Final

from firecon.core.dice import Dice
from firecon.core.game import OVER
from firecon.core.journal import Journal
from firecon.core.refusal import Refusal
from firecon.galactica import bays, death_squads, movement, qse, rescue, victory
from firecon.galactica.board import meeting_of
from firecon.galactica.charts import IMPULSES, moves_between
from firecon.galactica.checks import check_orders
from firecon.galactica.companion import fire
from firecon.galactica.hexes import axial, step_q, step_r
from firecon.galactica.manoeuvres import check_plot, due, moves_to_plot
from firecon.galactica.order_text import format_instruction, parse_orders
from firecon.galactica.orders import (
    CLOAK,
    DEPLOY,
    DIVE,
    ENERGY,
    FIRE,
    LAND,
    LAUNCH,
    Given,
    Instruction,
    Orders,
)
from firecon.galactica.referee import Referee
from firecon.galactica.saving import load_state
from firecon.galactica.scenario import GalacticaScenario
from firecon.galactica.setup import NONE
from firecon.galactica.stages import STAGES, end_impulse
from firecon.galactica.state import State
from firecon.galactica.unit import ON_MAP, Unit
from firecon.galactica.view import GalacticaView, known_units

IMPULSE: Final = FIRE  # an impulse is one phase, which ends with its fire


def refusal(reason: str) -> Refusal:
    return Refusal("", reason, "")


def beside(unit: Unit, ship: Unit) -> Unit:
    """A copy of a unit, moved to the ship's hex."""
    unit = unit.copy()
    unit.q, unit.r = ship.q, ship.r
    return unit


class Play:
    def __init__(self, state: State, saved: dict[str, Any]) -> None:
        self.state: Final = state
        self.deployments: list[str] = list(saved.get("deployments", ["", ""]))  # by side
        self.energy: dict[str, str] = dict(saved.get("energy", {}))  # instructions, by tag
        self.shots: list[fire.Shot] = [fire.load_shot(row) for row in saved.get("shots", [])]
        # Hexes by tag, for counters in sight, since play last stopped.
        self.moves: dict[str, int] = dict(saved.get("moves", {}))
        # By tag: the `move` events of a phased craft, until the impulse after it appears.
        self.flown: dict[str, list[dict[str, Any]]] = dict(saved.get("flown", {}))

    def save(self) -> dict[str, Any]:
        return {
            "state": Referee(self.state).save(),
            "deployments": self.deployments,
            "energy": self.energy,
            "shots": [shot.save() for shot in self.shots],
            "moves": self.moves,
            "flown": self.flown,
        }

    def _check(self, decision: str, order: Instruction) -> None:
        side = self.state.units[order.unit].side
        check_orders(GalacticaView(self.state, side, decision), Orders([order]))

    def _alone(self, decision: str, order: Instruction) -> Given:
        """Check an order, and have every other unit wait whatever its standing orders."""
        self._check(decision, order)
        given = {unit.index: [Instruction(unit.index, "wait")] for unit in self.state.units}
        given[order.unit] = [order]
        return given

    def deploy(self, side: int, text: str) -> None:
        view = GalacticaView(self.state, side, DEPLOY)
        check_orders(view, parse_orders(view.board.units, text))
        self.deployments[side] = text

    def allocate(self, order: Instruction) -> None:
        self._check(ENERGY, order)
        units = self.state.units
        self.energy[units[order.unit].tag] = format_instruction(units, order)

    def reveal_orders(self) -> None:
        """End the set-up or the energy phase."""
        state = self.state
        given: Given = {}
        texts = self.deployments if state.stage == DEPLOY else list(self.energy.values())
        for side, text in enumerate(texts):
            orders = parse_orders(state.units, text or "pass")
            if orders.hide_at != NONE:
                rescue.hide(state, side, orders.hide_at)
            for order in orders.instructions:
                if order.slot == NONE and self._stands(order):
                    given[order.unit] = [order]
        STAGES[state.stage].perform(state, given)
        self.deployments, self.energy = ["", ""], {}
        if state.stage == DEPLOY:
            state.stage = ENERGY
        else:
            state.stage = IMPULSE
            self.moves = {}
            self._move()

    def _stands(self, order: Instruction) -> bool:
        """Whether an order is still legal, since an override may have spoilt an allocation."""
        try:
            if self.state.stage == ENERGY:
                self._check(ENERGY, order)
        except Refusal:
            return False
        return True

    def _move(self) -> None:
        state = self.state
        journal = state.journal
        assert journal is not None
        given: Given = {}
        for unit in state.roster.on_map:
            if unit.hidden:
                plot = state.secrets[unit.index].plot
                given[unit.index] = [Instruction(unit.index, "move", NONE, plot)]
            elif due(unit, state.board.impulse):
                self.moves[unit.tag] = self.moves.get(unit.tag, 0) + int(unit.speed > 0)
        hidden = [unit.tag for unit in state.units if unit.hidden]
        self.flown = {tag: steps for tag, steps in self.flown.items() if tag in hidden}
        first = len(journal.events)
        movement.move_hidden(state, given)
        for event in journal.events[first:]:
            step: dict[str, Any] = dict(event)
            if step["kind"] == "move":
                tag = state.units[step["unit"]].tag
                step["impulse"] = state.board.impulse
                self.flown[tag] = [*self.flown.get(tag, []), step]

    def next_stop(self) -> int:
        """The next impulse on which anything is due, by the public facts. 33 ends the turn."""
        board = self.state.board
        units = known_units(self.state, NONE)
        for impulse in range(board.impulse + 1, IMPULSES + 1):
            time = board.now() + impulse - board.impulse
            plotting = board.setup.options.preplot and impulse % 8 == 0
            for unit in units:
                moving = not unit.hidden and due(unit, impulse)
                if moving or unit.switched_at + 1 == time or (plotting and unit.phased):
                    return impulse
        return IMPULSES + 1

    def go_to(self, impulse: int) -> None:
        """Resolve the fire, and play on. It stops early for phased enemies that see each other."""
        state = self.state
        if impulse <= state.board.impulse:
            raise refusal(f"it is impulse {state.board.impulse} already")
        if impulse > IMPULSES > state.board.impulse and self.next_stop() <= IMPULSES:
            impulse = IMPULSES  # its counters have yet to move
        fire.resolve(state, self.shots)
        self.shots, self.moves = [], {}
        while state.board.impulse < impulse:
            stage = end_impulse(state)
            if stage is None:
                self.end()
                return
            if stage.name == ENERGY:
                state.stage = ENERGY
                return
            self._move()
            if state.board.sightings:
                return

    def end(self) -> None:
        self.state.stage = OVER
        victory.log_end(self.state)

    def declare(self, shot: fire.Shot) -> None:
        """Replace the unit's shot at that target. A shot with no weapons withdraws it."""
        state = self.state
        unit = state.units[shot.unit]
        self.shots = self.besides(shot)
        if shot.guns:
            board = GalacticaView(state, unit.side, FIRE).board
            shot.guns = fire.able(board, state.secrets[shot.unit], shot, self.shots)
            if not shot.guns:
                raise unit.refusal("it has no weapon that can take that shot", "GAL-WPN-1")
            self.shots.append(shot)

    def besides(self, shot: fire.Shot) -> list[fire.Shot]:
        return [s for s in self.shots if s.unit != shot.unit or s.target != shot.target]

    def _join(self, flight: Unit, ship: Unit) -> None:
        if flight.in_sight() and ship.in_sight():
            self.state.roster.replace(beside(flight, ship))

    def dive(self, flight: Unit, ship: Unit, squads: int, bay: int, shield: int) -> None:
        """Resolve a dive. `shield` is the one that the flight came in by (GAL-MAP-3)."""
        state = self.state
        self._join(flight, ship)
        way = (ship.facing + shield) % 6
        state.board.join([meeting_of(ship, flight, step_q(way), step_r(way))])
        order = Instruction(flight.index, "dive", ship.index, [squads, bay])
        death_squads.dive(state, self._alone(DIVE, order))

    def land(self, flight: Unit, ship: Unit, bay: int) -> None:
        self._join(flight, ship)
        order = Instruction(flight.index, "land on", ship.index, [bay])
        bays.land(self.state, self._alone(LAND, order))

    def launch(self, flight: Unit, facing: int, speed: int) -> None:
        order = Instruction(flight.index, "launch", NONE, [facing, speed])
        bays.launch(self.state, self._alone(LAUNCH, order))

    def place(self, unit: Unit, number: int, facing: int) -> None:
        """Put a unit where the players say that it is, free to turn or slip."""
        q, r = axial(number)
        if not self.state.setup.map.holds(q, r):
            raise unit.refusal(f"hex {number:04} is not on the map", "GAL-MAP-1")
        unit = self.state.edit(unit.index)
        unit.q, unit.r, unit.facing = q, r, facing
        unit.straight = 99
        unit.slipped = unit.leaving_halt = False

    def switch(self, unit: Unit) -> None:
        qse.switch(self.state, self._alone(CLOAK, Instruction(unit.index, "switch")))

    def moves_to_write(self, unit: Unit) -> int:
        """How long a plot may be written now, for the impulses after this one (GAL-QSE-4)."""
        board = self.state.board
        phasing = not unit.phased and unit.switched_at == board.now()
        if unit.place != ON_MAP or not (unit.hidden or phasing) or board.impulse == IMPULSES:
            return 0
        if not board.setup.options.preplot:
            return moves_between(unit.speed, board.impulse, IMPULSES) if unit.speed else 1
        writing = phasing or board.impulse == 1 or board.impulse % 8 == 0
        return moves_to_plot(unit, board.impulse + 1) if writing else 0

    def plot(self, unit: Unit, moves: list[int]) -> None:
        """Write a phased craft's moves. Where they run out, it flies straight on."""
        most = self.moves_to_write(unit)
        if most == 0 or len(moves) > most:
            raise unit.refusal(f"it has {most} moves to plot now", "GAL-QSE-4")
        check_plot(unit, moves)
        self.state.edit_secrets(unit.index).plot = moves


def start(scenario: GalacticaScenario, dice: Dice, journal: Journal) -> Play:
    return Play(scenario.start(dice, journal).state, {})


def resume(
    scenario: GalacticaScenario, saved: dict[str, Any], dice: Dice, journal: Journal
) -> Play:
    return Play(load_state(scenario.setup, scenario.units, saved["state"], journal, dice), saved)
