"""A battle whose models hold the positions.

Every unit stays at the origin of an endless, empty table. There all is in reach and in every arc,
so the referee's checks refuse only what needs no measuring. The rest is given the players' figures.
"""

from copy import deepcopy
from dataclasses import replace
from typing import Any, Final

from firecon.core.dice import Dice
from firecon.core.journal import Journal
from firecon.core.refusal import Refusal
from firecon.thrust.cards import start_event
from firecon.thrust.choices import Unit
from firecon.thrust.companion.saved import SavedTurn
from firecon.thrust.design.rules import REFLEX_FIELD
from firecon.thrust.model.groups import FLYING, Group
from firecon.thrust.model.mines import Mine
from firecon.thrust.model.near import Near
from firecon.thrust.model.saving import load_state, save_state
from firecon.thrust.model.ship import Ship
from firecon.thrust.model.state import State
from firecon.thrust.model.table import Marker, Table, marker_numbered
from firecon.thrust.phases.notation import Names
from firecon.thrust.scenario import ThrustScenario
from firecon.thrust.secrets.ambush import any_ambush
from firecon.thrust.view import ThrustView

SET_UP: Final = "set_up"
OVER: Final = "over"
NO_BOGEYS: Final = "the companion does not play the `bogeys` option"
NO_AMBUSH: Final = "the companion cannot start a ship `cloaked`, but it can cloak on turn 1"
FAR: Final = 1e6  # where mines are kept, and all else that a measurement leaves out


def mine_tag(mine: Mine) -> str:
    return f"Mine {mine.number}"


def moved_mine(mine: Mine, x: float, y: float) -> Mine:
    return Mine(mine.number, mine.side, mine.ship, mine.system, mine.blast, x, y, mine.laid_on)


def new_turn() -> SavedTurn:
    return {
        "shown": {},
        "jumpers": [],
        "rams": {},
        "near": {},
        "contacts": [],
        "dashed": [],
        "defences": {},
        "fire_controls": {},
        "targets": {},
        "repaired": [],
        "far": {},
        "claims": {},
        "sensors": {},
        "hidden": {},
        "unseen": [],
        "owing": 0,
        "chosen": {},
    }


class Play:
    def __init__(self, state: State, phase: str, turn: SavedTurn) -> None:
        self.state: Final = state
        self.phase = phase
        self.turn = turn
        self.again = False  # the phase that is ending has led to more of the same

    def save(self) -> dict[str, Any]:
        battle = save_state(
            self.state, {"name": "", "owing": [False, False], "sealed": [None, None]}
        )
        return {"battle": battle, "phase": self.phase, "turn": deepcopy(self.turn)}

    def view(self, side: int) -> ThrustView:
        return ThrustView(self.state, side, self.phase)

    def _names(self) -> Names:
        return Names(self.state.ships, self.state.groups, self.state.turn)

    def any_ship(self, tag: str) -> Ship:
        return self._names().ship(tag.strip().lower())

    def ship(self, tag: str) -> Ship:
        """One that is on the table."""
        return self.state.ship(self.any_ship(tag).index, "")

    def plotted_ship(self, tag: str) -> Ship:
        """One that is on the table, or the true self of one that has vanished."""
        ship = self.any_ship(tag)
        return self.state.plotted_ship(ship.side, ship.index, "")

    def any_group(self, tag: str) -> Group:
        return self.state.groups[self._names().group(tag.strip().lower())]

    def group(self, tag: str) -> Group:
        """One that is in flight."""
        group = self.any_group(tag)
        return self.state.own_group(group.side, group.index, "")

    def marker(self, tag: str) -> Marker:
        return marker_numbered(self.state.markers, self._names().marker(tag.strip().lower()))

    def unit(self, tag: str) -> Unit:
        names = self._names()
        key = tag.strip().lower()
        if key in names.groups:
            return self.group(tag)
        return self.marker(tag) if key not in names.ships and key[:1] == "m" else self.ship(tag)

    def enemy_groups(self, group: Group, tags: list[str]) -> list[Group]:
        found = [self.group(tag) for tag in tags]
        for other in found:
            if other.side == group.side:
                raise group.refusal(f"{other.title()} is a friend", "FT-FTR-6")
        return [other for other in self.state.groups if other in found]

    def near(self, distances: dict[str, float]) -> Near:
        """In the order that the referee takes them, less any that have left the table."""
        near = Near()
        for ship in self.state.ships:
            if ship.tag in distances and ship.on_table():
                near.ships[ship.index] = float(distances[ship.tag])
        for group in self.state.groups:
            if group.tag in distances and group.place == FLYING:
                near.groups[group.index] = float(distances[group.tag])
        for marker in self.state.markers:
            if f"M{marker.number}" in distances:
                near.markers[marker.number] = float(distances[f"M{marker.number}"])
        return near

    def forget_positions(self) -> None:
        state = self.state
        for ship in state.ships:
            if ship.x != 0.0 or ship.y != 0.0:
                moved = state.edit(ship.index)
                moved.x = 0.0
                moved.y = 0.0
        for group in state.groups:
            if group.x != 0.0 or group.y != 0.0:
                flown = state.edit_group(group.index)
                flown.x = 0.0
                flown.y = 0.0
        for marker in state.markers:
            placed = state.edit_marker(marker.number)
            placed.x = 0.0
            placed.y = 0.0
            placed.course = 12
            placed.from_x = 0.0
            placed.from_y = 0.0
            placed.passed_by = []
        for ship in state.secrets.hidden():  # nobody can measure to it
            unseen = ship.copy()
            unseen.x = -FAR
            unseen.y = -FAR
            state.secrets = state.secrets.with_self(unseen)
        state.mines = [moved_mine(mine, FAR, FAR) for mine in state.mines]


def refusal(reason: str) -> Refusal:
    return Refusal("", reason, "")


def _table(scenario: ThrustScenario) -> Table:
    """Terrain is left to the players."""
    own = scenario.table
    table = Table(own.width, own.height, own.turns, replace(own.options, floating_table=True))
    table.safe_edges = own.safe_edges
    table.mines = [moved_mine(mine, FAR, FAR) for mine in own.mines]
    table.big_guns = own.big_guns
    table.goals = own.goals
    table.defender = own.defender
    return table


def _start_circles(state: State) -> None:
    """An area system reaches nobody until the players say so."""
    for index in range(len(state.ships)):
        if not state.ships[index].in_reach:
            state.edit(index).in_reach = [index]


def start(scenario: ThrustScenario, dice: Dice, journal: Journal) -> Play:
    if scenario.table.options.bogeys:
        raise refusal(NO_BOGEYS)
    if any_ambush(scenario.table, scenario.ships):
        raise refusal(NO_AMBUSH)
    if any(system.role is REFLEX_FIELD for s in scenario.ships for system in s.sheet.systems):
        raise refusal("the companion does not play reflex fields")
    state = State(_table(scenario), scenario.ships.copy(), scenario.groups.copy(), dice, journal)
    play = Play(state, SET_UP, new_turn())
    play.forget_positions()
    _start_circles(state)
    event = start_event(scenario.name, scenario.sides, state)
    event["models"] = True
    state.log(event)
    return play


def resume(scenario: ThrustScenario, saved: dict[str, Any], dice: Dice, journal: Journal) -> Play:
    table = _table(scenario)
    state = load_state(table, scenario.ships, scenario.groups, saved["battle"], journal, dice)
    _start_circles(state)
    turn = new_turn()
    turn.update(deepcopy(saved["turn"]))
    return Play(state, saved["phase"], turn)
