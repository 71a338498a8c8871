"""What a study asks, of fleets or of a scenario, and the work that answers it."""

import json
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field, FiniteFloat

from firecon.battles.captains import DEFAULT_CAPTAINS
from firecon.files.disk import toml_from
from firecon.files.errors import InputError, quoted
from firecon.files.house_rules import HouseRules, house_rules_from
from firecon.files.library import Entry, using_library
from firecon.files.rules_by_game import RulesByGame
from firecon.files.scenarios import scenario_from
from firecon.files.setup import Setup
from firecon.files.thrust.catalogue import catalogue_ship
from firecon.files.thrust.club_formats import ClubFormat, example_format, format_from
from firecon.files.thrust.fleet_reading import fleets_in, saved_fleets
from firecon.files.thrust.fleets import Fleet, fleet_ship_of, only_ship
from firecon.files.thrust.rules import load_rules
from firecon.files.thrust.two_fleets import battle_of
from firecon.lab import gauntlet, worth
from firecon.lab.balance import Question, Unfinished, answer
from firecon.lab.optimise import question as search
from firecon.lab.optimise.search import optimise
from firecon.lab.optimise.sources import saved_ships
from firecon.lab.simulation import Progress, simulate
from firecon.lab.twins import find_item
from firecon.lab.workers import Workers
from firecon.thrust.design.rules import Rules
from firecon.web.api.scenarios import ScenarioSource, TextFile
from firecon.web.study_results import Result, Work

Captain = Annotated[str, Field(max_length=40)]
Name = Annotated[str, Field(max_length=500)]
FleetSource = Name | dict[str, Any]  # a saved or catalogue name, or a ship's or fleet's keys

USUAL_BATTLES = {
    "fleets": 1000,
    "gauntlet": gauntlet.DEFAULT_BATTLES,
    "worth": worth.DEFAULT_BATTLES,
    "optimise": search.DEFAULT_BATTLES,
}
# A browser has one core for studies, and runs the engine uncompiled.
BROWSER_BATTLES = {"fleets": 300, "gauntlet": 400, "worth": worth.LEAST_BATTLES, "optimise": 2000}


class _Question(BaseModel, extra="forbid"):
    """Whatever it names, the server reads no path."""

    battles: int | None = Field(default=None, ge=1, le=10_000_000)
    seed: int | None = Field(default=None, ge=0, le=2**53)
    captains: tuple[Captain, Captain] = DEFAULT_CAPTAINS
    rules: list[TextFile] = Field(default=[], max_length=10)  # on top of the server's


class WhichWins(_Question):
    kind: Literal["fleets"]
    fleets: tuple[FleetSource, FleetSource]


class AgainstGauntlet(_Question):
    kind: Literal["gauntlet"]
    fleet: FleetSource


class WhatWorth(_Question):
    kind: Literal["worth"]
    item: Name
    cross_check: Captain | None = None


class FindBest(_Question):
    kind: Literal["optimise"]
    against: FleetSource | None = None  # None is the gauntlet
    refit: FleetSource | None = None
    compare: FleetSource | None = None
    points: FiniteFloat | None = None
    faction: Name | None = None
    cpv: bool = False
    largest_ship: int | None = Field(default=None, ge=1, le=100_000)
    format: TextFile | Name | None = None
    own_designs: bool = True  # whether the library's are offered


FleetQuestion = Annotated[
    WhichWins | AgainstGauntlet | WhatWorth | FindBest, Field(discriminator="kind")
]


def _name(fleet: Fleet) -> str:
    return fleet.name or fleet.ships[0].name


class FleetRequest(BaseModel):
    """A study as it was begun, so that other house rules or an edited library change nothing."""

    format: Literal[1] = 1
    asked: FleetQuestion
    seed: int
    battles: int
    house_rules: list[tuple[str, dict[str, Any]]]  # the server's: each file's name and keys
    library: list[Entry]

    @cached_property
    def _files(self) -> Sequence[HouseRules]:
        sent = [(file.name, toml_from(file.text, file.name)) for file in self.asked.rules]
        return [house_rules_from(keys, name) for name, keys in (*self.house_rules, *sent)]

    @cached_property
    def _rules(self) -> Rules:
        return load_rules(self._files)

    def _fleet(self, source: FleetSource) -> Fleet:
        if isinstance(source, dict):
            fleets = fleets_in(source, "Fleet", self._rules, None)
        elif ship := catalogue_ship(source):
            fleets = [Fleet("", [fleet_ship_of(ship, self._rules)])]
        elif not (fleets := saved_fleets(source, self._rules)):
            raise InputError("", f"{quoted(source)} is in neither the library nor the catalogue")
        if len(fleets) != 1:
            raise InputError("Fleet", f"holds {len(fleets)} fleets, and one is wanted")
        if not fleets[0].ships:
            raise InputError("", f"{fleets[0].name} has no ships yet.")
        return fleets[0]

    def _format(self, source: TextFile | str) -> ClubFormat:
        if isinstance(source, str):
            return example_format(source, self._rules)
        keys = toml_from(source.text, source.name)
        return format_from(keys, source.name, self._rules, self._files)

    def _worth(self, asked: WhatWorth) -> worth.WorthQuestion:
        item, check = asked.item.strip(), asked.cross_check
        return worth.WorthQuestion(item, self.seed, self.battles, asked.captains, check)

    def _search(self, asked: FindBest) -> search.Question:
        against, refit, compare = (
            None if source is None else self._fleet(source)
            for source in (asked.against, asked.refit, asked.compare)
        )
        return search.Question(
            self.seed,
            against=against,
            points=asked.points,
            battles=self.battles,
            factions=[asked.faction] if asked.faction else [],
            cpv=asked.cpv,
            largest_ship=asked.largest_ship,
            format=self._format(asked.format) if asked.format else None,
            library=saved_ships(self.library, self._rules) if self.offers_library() else [],
            refit=only_ship([refit], _name(refit)) if refit else None,
            compare=compare,
            captains=asked.captains,
            rules=self._files,
        )

    def offers_library(self) -> bool:
        asked = self.asked
        return isinstance(asked, FindBest) and asked.own_designs and asked.refit is None

    def listing(self) -> tuple[str, str, int]:
        """Its subject, its question and its most battles. It reads the library that is in use."""
        match self.asked:
            case WhichWins(fleets=sources):
                names = (_name(self._fleet(source)) for source in sources)
                return " v ".join(names), "Win rates", self.battles
            case AgainstGauntlet(fleet=source):
                return _name(self._fleet(source)), "Against the gauntlet", self.battles
            case WhatWorth() as asked:
                question = self._worth(asked)
                name = find_item(question.item, self._files).name
                return name, "Worth in points", question.most_battles()
            case FindBest() as asked:
                wanted = self._search(asked)
                enemy = _name(wanted.against) if isinstance(wanted.against, Fleet) else None
                what = f"refit of {wanted.refit.design.name}" if wanted.refit else "fleet"
                return f"Against {enemy or 'the gauntlet'}", f"Best {what}", self.battles

    def work(self, workers: Workers, progress: Progress, folder: Path | None) -> Result:
        seed, battles, captains, files = self.seed, self.battles, self.asked.captains, self._files
        with using_library(lambda: self.library):
            match self.asked:
                case WhichWins(fleets=sources):
                    fleets = [self._fleet(source) for source in sources]
                    setup = battle_of(fleets, lambda keys: scenario_from(keys, "", None, files))
                    how = workers, progress, None, folder
                    return simulate(setup, battles, seed, captains, *how, both_seats=True)
                case AgainstGauntlet(fleet=source):
                    fleet = self._fleet(source)
                    test = gauntlet.GauntletQuestion(fleet, seed, battles, captains, rules=files)
                    return gauntlet.run_gauntlet(test, workers, progress, folder)
                case WhatWorth() as asked:
                    return worth.find_worth(self._worth(asked), files, workers, progress, folder)
                case FindBest() as asked:
                    return optimise(self._search(asked), workers, progress, folder)


class NewStudy(BaseModel):
    scenario: ScenarioSource
    kind: Literal["simulate", "handicap", "worth", "sweep"] = "simulate"
    subject: str = Field(default="", max_length=500)  # a worth's item, or a sweep's KEY=A,B,C
    battles: int = Field(default=1000, ge=1, le=10_000_000)
    seed: int | None = Field(default=None, ge=0, le=2**53)
    captains: tuple[Captain, Captain] = DEFAULT_CAPTAINS
    cross_check: Captain | None = None


class ScenarioRequest(BaseModel):
    """A study as it was begun, so that other house rules or an edited library change nothing."""

    study: NewStudy
    seed: int
    house_rules: list[tuple[str, dict[str, Any]]]  # each file's name and keys
    library: list[Entry] = []  # those that it names

    def read(self, on_top: Sequence[HouseRules] = ()) -> Setup:
        by_game = RulesByGame.read(
            [house_rules_from(keys, name) for name, keys in self.house_rules]
        )
        with using_library(lambda: self.library):
            return self.study.scenario.read(by_game, on_top)[1]

    def question(self) -> Question:
        study = self.study
        worth, sweep = (
            study.subject if study.kind == kind else None for kind in ("worth", "sweep")
        )
        return Question(self.seed, study.battles, study.captains, worth, sweep, study.cross_check)

    def work(self, workers: Workers, progress: Progress, folder: Path | None) -> Result:
        study = self.study
        if study.kind == "simulate":
            setup = self.read()
            return simulate(
                setup, study.battles, self.seed, study.captains, workers, progress, None, folder
            )
        try:
            return answer(self.read, self.question(), workers, progress, folder)
        except Unfinished as unfinished:
            return unfinished.answers


def stored_work(stored: str) -> Work:
    form = FleetRequest if "asked" in json.loads(stored) else ScenarioRequest
    return form.model_validate_json(stored).work
