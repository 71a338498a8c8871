"""The keys of a scenario for the quick game."""

from collections.abc import Mapping
from typing import Annotated, ClassVar

from pydantic import BeforeValidator, Field, model_validator

from firecon.files.forms import Form, Name, Whole, one_of
from firecon.files.galactica_forms import Hex, Many, MapSize
from firecon.files.setup import MOST_TURNS, MOST_UNITS, ScenarioHead
from firecon.galactica.quick.scenario import GAME


def _one_or_several(value: object) -> object:
    return value if isinstance(value, list) else [value]


class UnitForm(Form):
    design: Name
    name: Name | None = None
    count: Many = 1
    at: Annotated[
        list[Hex], Field(min_length=1, max_length=MOST_UNITS), BeforeValidator(_one_or_several)
    ]
    dark_centurions: bool = False
    qse: bool = False
    phased: bool = False
    plus_one: bool = False

    spellings: ClassVar[Mapping[str, str]] = {"hex": "at"}

    @model_validator(mode="after")
    def _counted(self) -> "UnitForm":
        if "count" not in self.model_fields_set:
            self.count = len(self.at)
        if len(self.at) not in (1, self.count):
            raise ValueError(f"has {len(self.at)} hexes for {self.count} units")
        return self


class GoalForm(Form):
    what: Annotated[str, one_of("destroyed")] = "destroyed"
    of: Name
    count: Many = 1


class SideForm(Form):
    name: Name
    wins_by_default: bool = False
    goals: list[GoalForm] = Field(default=[], max_length=20)
    units: list[UnitForm] = Field(min_length=1, max_length=MOST_UNITS)


class OptionsForm(Form):
    scarlet_bonus: bool = False


class ScenarioForm(ScenarioHead):
    game: Annotated[str, one_of(GAME)]
    turns: Annotated[Whole, Field(ge=1, le=MOST_TURNS)] = 12
    map: tuple[MapSize, MapSize] = (16, 12)
    options: OptionsForm = Field(default_factory=OptionsForm)
    sides: list[SideForm] = Field(min_length=2, max_length=2)

    @model_validator(mode="after")
    def _distinct(self) -> "ScenarioForm":
        first, second = self.sides
        self.require_distinct(first.name, second.name)
        if first.wins_by_default and second.wins_by_default:
            raise ValueError("sides: only one can win by default")
        return self
