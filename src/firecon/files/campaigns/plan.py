"""A campaign as plain data that names no file or catalogue, and what its links do to a roster."""

import json
from typing import Any

from pydantic import BaseModel

from firecon.core.dice import Dice
from firecon.files.rosters import Forces, RosterUnit
from firecon.files.scenarios import cached_setup
from firecon.files.setup import Setup
from firecon.odds.deadline import check_deadline

DRAWN = -1  # in place of a side


class Refit(BaseModel):
    of: str
    to: RosterUnit


class Respite(BaseModel):
    """What one side gets between two battles."""

    side: int
    weeks: int
    refits: list[Refit]
    reinforcements: list[RosterUnit]


class Link(BaseModel):
    if_winner: int | None
    if_lost: list[str]
    to: int | None  # the number of a battle, from 0
    victor: int | None
    story: str
    between: list[Respite]  # its own and its battle's `before`, as one for each side

    def holds(self, winner: int, units: list[RosterUnit]) -> bool:
        """Whether the link is taken. A name in `if_lost` needs all its units to be lost."""
        named = [[unit for unit in units if unit.answers_to(name)] for name in self.if_lost]
        lost = all(same and all(unit.lost for unit in same) for same in named)
        return lost and self.if_winner in (None, winner)


class PlannedBattle(BaseModel):
    name: str
    story: str
    setup: dict[str, Any]  # `Setup.document`, with every unit as its author wrote it
    named_only: bool
    leaving: list[str]
    next: list[Link]

    def is_last(self) -> bool:
        return all(link.to is None for link in self.next)

    def staying(self, units: list[RosterUnit]) -> list[RosterUnit]:
        """A lost unit that was leaving is kept, for a later `if_lost`, but no longer listed."""
        return [
            unit.model_copy(update={"listed": False}) if leaves else unit
            for unit in units
            if not (leaves := any(map(unit.answers_to, self.leaving))) or unit.lost
        ]


class Plan(BaseModel):
    """A whole campaign. Play starts at `battles[0]`."""

    name: str
    description: str
    game: str
    sides: list[str]
    called: list[str]  # what the story calls each side
    battles: list[PlannedBattle]

    def written(self, battle: int) -> Setup:
        return cached_setup(self.game, json.dumps(self.battles[battle].setup), self.name)

    def lengths(self) -> tuple[int, int]:
        """The fewest battles that it can take, and the most."""
        ends, reached, count = [], {0}, 0
        while reached:
            count += 1
            following = {link.to for battle in reached for link in self.battles[battle].next}
            ends += [count] * (None in following)
            reached = {battle for battle in following if battle is not None}
        return ends[0], ends[-1]


class RespiteReport(BaseModel):
    """What a respite did for a side."""

    side: int
    weeks: int
    refitted: list[tuple[str, str]] = []  # a unit's name, and its new design
    joined: list[RosterUnit] = []
    log: list[str] = []


def apply_respite(
    roster: list[RosterUnit], respite: Respite, forces: Forces, dice: Dice
) -> tuple[list[RosterUnit], RespiteReport]:
    """The roster after its weeks at a base, its refits and its reinforcements."""
    report = RespiteReport(side=respite.side, weeks=respite.weeks, joined=respite.reinforcements)
    after = []
    for unit in roster:
        check_deadline()
        for week in range(respite.weeks):
            if unit.damage and not unit.lost:
                unit, done = forces.week(unit, dice)
                report.log += [f"Week {week + 1}: {unit.name} {done}"] * bool(done)
        refit = next((refit for refit in respite.refits if unit.answers_to(refit.of)), None)
        if refit and not unit.lost and unit.designs != refit.to.designs:
            unit = forces.refitted(unit, refit.to)
            report.refitted.append((unit.name, unit.designs[0]))
        after.append(unit)
    return after + respite.reinforcements, report
