"""A scenario as a browser sends it, and as the front page offers it."""

from dataclasses import replace
from pathlib import PurePosixPath
from typing import Any

from pydantic import BaseModel, Field

from firecon.files.disk import toml_from
from firecon.files.errors import InputError
from firecon.files.forms import as_key, listed
from firecon.files.house_rules import HouseRules, house_rules_from, named_by_scenario
from firecon.files.scenarios import scenario_from
from firecon.files.setup import Setup
from firecon.thrust.scenario import ThrustScenario
from firecon.web.customs import require_plain


class TextFile(BaseModel):
    name: str = Field(max_length=200)
    text: str


def _stem(name: str) -> str:
    return PurePosixPath(name).name.casefold().removesuffix(".toml")


def _yielding(rules: HouseRules, options: set[str]) -> HouseRules:
    """The same rules, with no say in these options."""
    own = rules.data.get("options")
    if not isinstance(own, dict):
        return rules
    kept = {key: value for key, value in own.items() if key not in options}
    return replace(rules, data={**rules.data, "options": kept})


class ScenarioSource(BaseModel):
    """A scenario's keys as JSON, or its file. Whatever it names, the server reads no path."""

    keys: dict[str, Any] | None = None
    file: TextFile | None = None
    rules: list[TextFile] = Field(default=[], max_length=10)
    options: dict[str, bool] = Field(default={}, max_length=50)  # these outrank every file's

    def read(self) -> tuple[dict[str, Any], Setup]:
        source = self.file.name if self.file else "Scenario"
        require_plain([self.keys, self.options], source)
        written = toml_from(self.file.text, source) if self.file else self.keys or {}
        keys = dict(written)
        spelt = {as_key(key): key for key in keys}
        if "hull" in spelt and "sides" not in spelt:
            raise InputError(source, "is one ship; put it under [designs] in a scenario")
        chosen = {as_key(key): on for key, on in self.options.items()}
        options = keys.get(spelt.get("options", "options"), {})
        settled = set(chosen)
        if isinstance(options, dict):
            settled |= set(map(as_key, options))
            if chosen:
                rest = {key: on for key, on in options.items() if as_key(key) not in chosen}
                keys[spelt.get("options", "options")] = {**rest, **chosen}

        uploaded = [house_rules_from(toml_from(f.text, f.name), f.name) for f in self.rules]
        by_name = {_stem(rules.source): rules for rules in uploaded}
        names: Any = listed(keys.get(spelt.get("rules", "rules"), []))
        named: list[HouseRules] = []
        if uploaded and 0 < len(names) <= 10 and all(isinstance(name, str) for name in names):
            # An uploaded file stands for the one that would lie beside the scenario.
            del keys[spelt["rules"]]
            named = [
                by_name.get(_stem(name)) or named_by_scenario([name], source, None)[0]
                for name in names
            ]
        layers = [_yielding(rules, settled) for rules in named]
        layers += [_yielding(rules, set(chosen)) for rules in uploaded if rules not in named]
        return written, scenario_from(keys, source, None, layers)


class Force(BaseModel):
    ships: list[str]  # each one's design
    fighter_groups: int
    points: float  # with its fighters


class Offer(BaseModel):
    """A scenario that can be played."""

    name: str
    game: str
    title: str
    description: str
    sides: list[str]
    turns: int
    options: dict[str, bool]  # as they stand in it
    forces: list[Force]  # by side; Full Thrust only
    keys: dict[str, Any]


def _force(scenario: ThrustScenario, side: int) -> Force:
    sheets = [ship.sheet for ship in scenario.ships if ship.side == side]
    groups = [group.points for group in scenario.groups if group.side == side]
    return Force(
        ships=[sheet.design.name for sheet in sheets],
        fighter_groups=len(groups),
        points=sum(sheet.points for sheet in sheets) + sum(groups),
    )


def offer_of(name: str, keys: dict[str, Any], setup: Setup) -> Offer:
    scenario, stored = setup.scenario, setup.document["scenario"]
    thrust = scenario if isinstance(scenario, ThrustScenario) else None
    return Offer(
        name=name,
        game=scenario.game,
        title=scenario.name,
        description=setup.description,
        sides=scenario.sides,
        turns=stored["turns"],
        options=stored["options"],
        forces=[_force(thrust, side) for side in (0, 1)] if thrust else [],
        keys=keys,
    )
