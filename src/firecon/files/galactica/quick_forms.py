"""The keys of a scenario for the quick game."""

from typing import Annotated

from pydantic import Field

from firecon.files.forms import Form, Name, one_of
from firecon.files.galactica.shared_forms import (
    Hexes,
    HexScenarioHead,
    Many,
    MapSize,
    Placed,
    Side,
    Turn,
)
from firecon.files.setup import MOST_UNITS
from firecon.galactica.quick.scenario import GAME


class UnitForm(Placed):
    at: Hexes = Field(min_length=1)
    phased: bool = False
    plus_one: bool = False


class GoalForm(Form):
    what: Annotated[str, one_of("destroyed")] = "destroyed"
    of: Name
    count: Many = 1


class SideForm(Side):
    goals: list[GoalForm] = Field(default=[], max_length=20)
    units: list[UnitForm] = Field(min_length=1, max_length=MOST_UNITS)


class OptionsForm(Form):
    scarlet_bonus: bool = Field(default=False, title="Every Scarlet has +1")


class ScenarioForm(HexScenarioHead):
    game: Annotated[str, one_of(GAME)]
    turns: Turn = 12
    map: tuple[MapSize, MapSize] = (16, 12)
    options: OptionsForm = Field(default_factory=OptionsForm)
    sides: list[SideForm] = Field(min_length=2, max_length=2)
