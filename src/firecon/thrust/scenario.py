"""A Full Thrust set-up: the table and two fleets."""

from dataclasses import dataclass
from typing import Any, Final

from firecon.core.dice import Dice
from firecon.core.game import Scenario
from firecon.core.journal import Journal
from firecon.core.tags import tag_prefixes
from firecon.thrust.design.rules import HANGAR, Rules
from firecon.thrust.design.sheet import Sheet, System
from firecon.thrust.model.events import GroupCard, ShipCard, SystemCard
from firecon.thrust.model.fit import undamaged
from firecon.thrust.model.groups import FighterType, Group, group_letters
from firecon.thrust.model.saving import load_state
from firecon.thrust.model.ship import Ship
from firecon.thrust.model.state import State
from firecon.thrust.model.table import Table
from firecon.thrust.referee import Referee
from firecon.thrust.space.arcs import COS, SIN, arc_names

GAME: Final = "full-thrust"


@dataclass(frozen=True)
class Unit:
    sheet: Sheet
    name: str
    x: float
    y: float
    course: int
    velocity: int
    vector: bool
    salvoes: list[int]
    fighters: list[FighterType | None]  # for each of its hangars


def system_card(system: System) -> SystemCard:
    role, arcs = system.role.name, arc_names(system.arcs)
    return {"name": system.name, "kind": system.kind, "role": role, "arcs": arcs}


def _card(ship: Ship) -> ShipCard:
    sheet = ship.sheet
    return {
        "tag": ship.tag,
        "name": ship.name,
        "side": ship.side,
        "design": sheet.design.full_name(),
        "type": sheet.design.type,
        "mass": sheet.design.mass,
        "points": sheet.points,
        "thrust": sheet.thrust,
        "advanced": sheet.advanced,
        "rows": sheet.rows.copy(),
        "crew_boxes": sheet.crew_boxes.copy(),
        "armour": ship.armour.copy(),
        "systems": [system_card(system) for system in sheet.systems],
        "x": ship.x,
        "y": ship.y,
        "course": ship.course,
        "velocity": ship.velocity,
        "vector": ship.vector,
        "salvoes": ship.salvoes.copy(),
    }


def _group_card(group: Group) -> GroupCard:
    return {
        "tag": group.tag,
        "side": group.side,
        "type": group.kind.key,
        "name": group.kind.name,
        "points": group.points,
        "ship": group.carrier,
        "hangar": group.hangar,
        "fighters": group.fighters,
        "endurance": group.endurance,
        "move": group.kind.move,
    }


def _embark(
    groups: list[Group], ship: Ship, fighters: list[FighterType | None], by_cpv: bool
) -> None:
    hangars = [system for system in ship.sheet.systems if system.role is HANGAR]
    filled = [(hangars[number], kind) for number, kind in enumerate(fighters) if kind is not None]
    for place, (hangar, kind) in enumerate(filled):
        tag = ship.tag + group_letters(place)
        group = Group(len(groups), ship.side, tag, kind, kind.points(by_cpv))
        group.carrier = ship.index
        group.hangar = hangar.index
        groups.append(group)


class ThrustScenario(Scenario):
    def __init__(
        self,
        name: str,
        sides: list[str],
        table: Table,
        fleets: list[list[Unit]],
        by_cpv: bool,
        rules: Rules,
    ):
        super().__init__(GAME, name, sides)
        ships: list[Ship] = []
        groups: list[Group] = []
        for side, letter in enumerate(tag_prefixes(sides)):
            for number, unit in enumerate(fleets[side]):
                tag = f"{letter}{number + 1}"
                armour = list(unit.sheet.design.armour)
                ship = Ship(len(ships), side, tag, unit.name, undamaged(unit.sheet), armour)
                ship.x = unit.x
                ship.y = unit.y
                ship.course = unit.course
                ship.velocity = unit.velocity
                ship.vector = unit.vector
                ship.drift_x = SIN[unit.course]
                ship.drift_y = COS[unit.course]
                ship.salvoes = unit.salvoes
                ships.append(ship)
                _embark(groups, ship, unit.fighters, by_cpv)
        self.table: Final = table
        self.ships: Final = ships
        self.groups: Final = groups
        self.rules: Final = rules
        self.by_cpv: Final = by_cpv

    def unit_titles(self) -> list[tuple[int, str]]:
        return [(ship.side, ship.title()) for ship in self.ships]

    def start(self, dice: Dice, journal: Journal | None = None) -> Referee:
        state = State(self.table, self.ships.copy(), self.groups.copy(), dice, journal)
        if state.logging:
            state.log(
                {
                    "kind": "start",
                    "rule": "FT-SET-1",
                    "name": self.name,
                    "sides": self.sides.copy(),
                    "width": self.table.width,
                    "height": self.table.height,
                    "turns": self.table.turns,
                    "ships": [_card(ship) for ship in self.ships],
                    "groups": [_group_card(group) for group in self.groups],
                    "floating": self.table.floating,
                }
            )
        referee = Referee(state)
        referee.begin()
        return referee

    def resume(self, saved: Any, journal: Journal | None = None) -> Referee:
        referee = Referee(load_state(self.table, self.ships, self.groups, saved, journal))
        referee.restore_decision(saved["decision"])
        return referee
