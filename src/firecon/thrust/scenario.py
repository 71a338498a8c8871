"""A Full Thrust set-up: the table, two fleets and their briefings."""

from dataclasses import dataclass, field
from typing import Any, Final

from firecon.core.dice import Dice
from firecon.core.game import Scenario
from firecon.core.goals import victory_terms
from firecon.core.journal import Journal, side_only
from firecon.core.tags import tag_prefixes
from firecon.thrust.cards import start_event
from firecon.thrust.design.craft import Squadron, without_boats
from firecon.thrust.design.loadout_bill import GUNBOAT_FTL
from firecon.thrust.design.rules import GUNBOAT_RACK, HANGAR, Rules
from firecon.thrust.design.sheet import Sheet
from firecon.thrust.model.condition import Condition, less
from firecon.thrust.model.events import Briefed
from firecon.thrust.model.fit import undamaged
from firecon.thrust.model.groups import GROUNDED, FighterType, Group, group_letters
from firecon.thrust.model.saving import load_state
from firecon.thrust.model.ship import DUE, Ship, Start
from firecon.thrust.model.state import State
from firecon.thrust.model.table import Table
from firecon.thrust.model.troops import Troops
from firecon.thrust.phases.big_guns import has_big_guns
from firecon.thrust.phases.drones import add_empty_groups
from firecon.thrust.phases.mines import log_laid
from firecon.thrust.referee import Referee
from firecon.thrust.scoring import is_crippled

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
    condition: Condition
    arrives: int  # on this turn; 0 if it starts on the table
    by_ftl: bool
    base: bool
    squadrons: list[Squadron] = field(default_factory=list)
    cloaked: int = 0  # for this many turns, from its first


def _ship(index: int, side: int, tag: str, unit: Unit) -> Ship:
    ship = Ship(index, side, tag, unit.name, undamaged(unit.sheet), list(unit.sheet.design.armour))
    ship.place(unit.x, unit.y, unit.course, unit.velocity)
    ship.vector = unit.vector
    ship.salvoes = unit.salvoes
    ship.base = unit.base
    ship.troops = Troops()  # its own, since a bot may change what it is shown
    unit.condition.mark(ship)
    ship.start = Start(ship.hull_lost, is_crippled(ship), unit.by_ftl)
    if unit.cloaked:
        ship.start.cloaked_from = max(1, unit.arrives)
        ship.start.cloaked_until = ship.start.cloaked_from + unit.cloaked - 1
    if unit.arrives:
        ship.fate = DUE
        ship.returns_on = unit.arrives
    return ship


def _embark(groups: list[Group], ship: Ship, unit: Unit, by_cpv: bool) -> None:
    hangars = [system for system in ship.sheet.systems if system.role is HANGAR]
    full = [0 if kind is None else kind.number for kind in unit.fighters]
    first = len(groups)
    for place, fighters in enumerate(less(full, unit.condition.fighters_lost)):
        kind = unit.fighters[place]
        if kind is not None and fighters > 0 and ship.fit.works(hangars[place]):
            tag = ship.tag + group_letters(len(groups) - first)
            group = Group(len(groups), ship.side, tag, kind, kind.points(by_cpv))
            group.carrier = ship.index
            group.hangar = hangars[place].index
            group.fighters = fighters
            groups.append(group)
    racks = [system for system in ship.sheet.systems if system.role is GUNBOAT_RACK]
    for squadron in without_boats(unit.squadrons, unit.condition.boats_lost):
        ftl = squadron.levels(GUNBOAT_FTL) > 0
        rack = racks.pop(0) if racks and not ftl else None
        if not squadron.boats:
            continue
        tag = ship.tag + group_letters(len(groups) - first)
        group = Group(len(groups), ship.side, tag, squadron.as_group(), squadron.cost())
        group.carrier = ship.index
        if ftl:
            group.ready_on = GROUNDED  # it has no berth, and needs no launch
            groups.append(group)
        elif rack is not None and ship.fit.works(rack):
            group.hangar = rack.index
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
        briefings: list[str],
    ):
        super().__init__(GAME, name, sides)
        ships: list[Ship] = []
        groups: list[Group] = []
        for side, letter in enumerate(tag_prefixes(sides)):
            for number, unit in enumerate(fleets[side]):
                ships.append(_ship(len(ships), side, f"{letter}{number + 1}", unit))
                ships[-1].start.among_bogeys = table.options.bogeys
                _embark(groups, ships[-1], unit, by_cpv)
                add_empty_groups(groups, ships[-1], rules)
        table.big_guns = has_big_guns(ships)
        self.table: Final = table
        self.ships: Final = ships
        self.groups: Final = groups
        self.rules: Final = rules
        self.by_cpv: Final = by_cpv
        self.briefings: Final = briefings  # by side, which alone is shown it in play

    def terms(self) -> list[str]:
        return victory_terms(self.sides, self.table.goals, self.table.defender)

    def goal_titles(self) -> list[tuple[int, str, int]]:
        return [(goal.side, goal.text, goal.points) for goal in self.table.goals]

    def unit_titles(self) -> list[tuple[int, str]]:
        return [(ship.side, ship.title()) for ship in self.ships]

    def start(self, dice: Dice, journal: Journal | None = None) -> Referee:
        state = State(self.table, self.ships.copy(), self.groups.copy(), dice, journal)
        if journal is not None:
            state.log(start_event(self.name, self.sides, state))
            log_laid(state, self.table.mines)
            for side, text in enumerate(self.briefings):
                event: Briefed = {
                    "kind": "briefing",
                    "rule": "FT-SET-1",
                    "side": side,
                    "text": text,
                }
                if text:
                    journal.add(event, side_only(side))
        referee = Referee(state)
        referee.begin()
        return referee

    def resume(self, saved: Any, journal: Journal | None = None) -> Referee:
        referee = Referee(load_state(self.table, self.ships, self.groups, saved, journal))
        referee.restore_decision(saved["decision"])
        return referee
