"""A Full Thrust set-up: the table and two fleets."""

from dataclasses import dataclass
from typing import Any, Final

from firecon.core.dice import Dice
from firecon.core.game import Scenario
from firecon.core.journal import Journal
from firecon.core.tags import tag_prefixes
from firecon.thrust.arcs import arc_names
from firecon.thrust.events import ShipCard, SystemCard
from firecon.thrust.fit import undamaged
from firecon.thrust.referee import Referee
from firecon.thrust.rules import ROLE_NAMES
from firecon.thrust.saving import load_state
from firecon.thrust.sheet import Sheet
from firecon.thrust.ship import Ship
from firecon.thrust.state import State
from firecon.thrust.table import Table

GAME: Final = "full-thrust"


@dataclass(frozen=True)
class Unit:
    sheet: Sheet
    name: str
    x: float
    y: float
    course: int
    velocity: int


def _card(ship: Ship) -> ShipCard:
    sheet = ship.sheet
    systems: list[SystemCard] = [
        {"name": s.name, "kind": s.kind, "role": ROLE_NAMES[s.role], "arcs": arc_names(s.arcs)}
        for s in sheet.systems
    ]
    return {
        "tag": ship.tag,
        "name": ship.name,
        "side": ship.side,
        "design": sheet.design.full_name(),
        "type": sheet.design.type,
        "mass": sheet.design.mass,
        "points": sheet.points,
        "thrust": sheet.thrust,
        "rows": sheet.rows.copy(),
        "crew_boxes": sheet.crew_boxes.copy(),
        "armour": ship.armour.copy(),
        "systems": systems,
        "x": ship.x,
        "y": ship.y,
        "course": ship.course,
        "velocity": ship.velocity,
    }


class ThrustScenario(Scenario):
    def __init__(self, name: str, sides: list[str], table: Table, fleets: list[list[Unit]]):
        super().__init__(GAME, name, sides)
        ships: list[Ship] = []
        for side, letter in enumerate(tag_prefixes(sides)):
            for number, unit in enumerate(fleets[side]):
                tag = f"{letter}{number + 1}"
                armour = list(unit.sheet.design.armour)
                ship = Ship(len(ships), side, tag, unit.name, undamaged(unit.sheet), armour)
                ship.x = unit.x
                ship.y = unit.y
                ship.course = unit.course
                ship.velocity = unit.velocity
                ships.append(ship)
        self.table: Final = table
        self.ships: Final = ships

    def start(self, dice: Dice, journal: Journal | None = None) -> Referee:
        state = State(self.table, self.ships.copy(), dice, journal)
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
                }
            )
        referee = Referee(state)
        referee.begin()
        return referee

    def resume(self, saved: Any, journal: Journal | None = None) -> Referee:
        referee = Referee(load_state(self.table, self.ships, saved, journal))
        referee.take_up(saved["decision"])
        return referee
