"""The sequence of play, stage by stage (GAL-SEQ-1)."""

from collections.abc import Callable
from typing import Final

from mypy_extensions import i64

from firecon.galactica import bays, death_squads, deployment, gunnery, movement, pauses, qse, turns
from firecon.galactica.charts import IMPULSES
from firecon.galactica.goals import judge_goals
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
    QSE,
    REBRIEF,
    RUN,
    STEP,
    WATCH,
    Given,
    Instruction,
)
from firecon.galactica.rescue import search
from firecon.galactica.setup import NONE
from firecon.galactica.state import State
from firecon.galactica.unit import NEVER, Unit
from firecon.galactica.victory import decided
from firecon.galactica.view import GalacticaView


class Stage:
    def __init__(
        self,
        name: str,
        paces: list[int],
        check: Callable[[GalacticaView, Unit, list[Instruction]], None] | None = None,
    ) -> None:
        self.name: Final = name
        self.paces: Final[i64] = sum(1 << pace for pace in paces)  # at which a side may be asked
        self.check: Final = check  # of one unit's direct instructions, if the stage has any

    def asks(self, state: State, side: int) -> bool:
        """Whether to ask a side that is at one of its paces."""
        raise NotImplementedError

    def perform(self, state: State, given: Given) -> "Stage | None":
        """Carry it out, and begin the next stage. After the game's last there is none."""
        raise NotImplementedError


class _Deploy(Stage):
    def asks(self, state: State, side: int) -> bool:
        return pauses.has_secrets(state, side)

    def perform(self, state: State, given: Given) -> Stage:
        deployment.deploy(state, given)
        return _next_turn(state)


class _Energy(Stage):
    def asks(self, state: State, side: int) -> bool:
        return pauses.in_play(state, side)

    def perform(self, state: State, given: Given) -> Stage:
        turns.allocate(state, given)
        pauses.note_contact(state)
        state.news = False  # both sides have just seen how things stand
        state.alerted = [False, False]
        return _next_impulse(state)


class _Brief(Stage):
    def asks(self, state: State, side: int) -> bool:
        return pauses.woken(state, side) if self is _BRIEF else pauses.has_news(state, side)

    def perform(self, state: State, given: Given) -> Stage:
        state.news = False
        return _DIVE if self is _BRIEF else _FIRE


class _Dive(Stage):
    def asks(self, state: State, side: int) -> bool:
        return pauses.might_dive(state, side)

    def perform(self, state: State, given: Given) -> Stage:
        death_squads.dive(state, given)
        return _PLOT


class _Plot(Stage):
    def asks(self, state: State, side: int) -> bool:
        return pauses.might_plot(state, side)

    def perform(self, state: State, given: Given) -> Stage:
        movement.move_hidden(state, given)
        return _next_group(state)


class _Move(Stage):
    def asks(self, state: State, side: int) -> bool:
        return pauses.might_move(state, side)

    def perform(self, state: State, given: Given) -> Stage:
        movement.move_group(state, given)
        return _next_group(state)


class _Cloak(Stage):
    def asks(self, state: State, side: int) -> bool:
        return pauses.might_switch(state, side)

    def perform(self, state: State, given: Given) -> Stage:
        qse.switch(state, given)
        return _LAND


class _Land(Stage):
    def asks(self, state: State, side: int) -> bool:
        return pauses.might_land(state, side)

    def perform(self, state: State, given: Given) -> Stage:
        bays.land(state, given)
        return _LAUNCH


class _Launch(Stage):
    def asks(self, state: State, side: int) -> bool:
        return pauses.might_launch(state, side)

    def perform(self, state: State, given: Given) -> Stage:
        bays.launch(state, given)
        return _REBRIEF


class _Fire(Stage):
    def asks(self, state: State, side: int) -> bool:
        return pauses.might_fire(state, side)

    def perform(self, state: State, given: Given) -> Stage | None:
        gunnery.fire(state, given)
        return end_impulse(state)


def _next_turn(state: State) -> Stage:
    board = state.board
    board.turn += 1
    board.impulse = 0
    state.contact = NEVER
    state.shots_offered = []
    state.dives_offered = []
    if state.logging:
        state.log({"kind": "turn", "rule": "GAL-SEQ-1", "turn": board.turn})
    turns.arrive(state)
    state.ship_turns += len(state.roster.on_map)
    return _ENERGY


def _next_impulse(state: State) -> Stage:
    state.board.impulse += 1
    if state.logging:
        state.log({"kind": "impulse", "rule": "GAL-SEQ-1", "impulse": state.board.impulse})
    qse.apply_switches(state)
    bays.refit(state)
    return _BRIEF


def _next_group(state: State) -> Stage:
    state.group = movement.next_group(state)
    if state.group != NONE:
        return _MOVE
    if len(state.board.joined) > 0:
        movement.forget_separated_pairs(state.board)
    pauses.note_contact(state)
    return _CLOAK


def end_impulse(state: State) -> Stage | None:
    turn_ends = state.board.impulse == IMPULSES
    search(state)
    if state.roster.changed or turn_ends:  # goals that depend on movement wait for a turn's end
        state.roster.changed = False
        judge_goals(state, turn_ends)
        if decided(state.board):
            return None
    if not turn_ends:
        return _next_impulse(state)
    turns.repair_shields(state)
    return _next_turn(state) if state.board.turn < state.setup.turns else None


_ANY: Final = [STEP, WATCH, RUN, QSE]
_WATCH: Final = [STEP, WATCH]
_STEP: Final = [STEP]

_DEPLOY: Final = _Deploy(DEPLOY, _ANY, deployment.check_start)
_ENERGY: Final = _Energy(ENERGY, _ANY, turns.check_energy)
_BRIEF: Final = _Brief(BRIEF, _ANY)
_DIVE: Final = _Dive(DIVE, _WATCH, death_squads.check_dives)
_PLOT: Final = _Plot(PLOT, _STEP, movement.check_moves)
_MOVE: Final = _Move(MOVE, _STEP, movement.check_moves)
_CLOAK: Final = _Cloak(CLOAK, [STEP, QSE], qse.check_switch)
_LAND: Final = _Land(LAND, _STEP, bays.check_landing)
_LAUNCH: Final = _Launch(LAUNCH, _STEP, bays.check_launch)
_REBRIEF: Final = _Brief(REBRIEF, _WATCH)
_FIRE: Final = _Fire(FIRE, [*_WATCH, QSE], gunnery.check_fire)

_IMPULSE: Final = [_BRIEF, _DIVE, _PLOT, _MOVE, _CLOAK, _LAND, _LAUNCH, _REBRIEF, _FIRE]
STAGES: Final = {stage.name: stage for stage in [_DEPLOY, _ENERGY, *_IMPULSE]}
