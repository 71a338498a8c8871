"""The keys of a scenario for the main Galactica game or the duel."""

from collections.abc import Mapping
from typing import Annotated, ClassVar

from pydantic import BeforeValidator, Field, model_validator

from firecon.files.errors import quoted
from firecon.files.forms import Form, Name, Whole, one_of
from firecon.files.galactica_values import Speed
from firecon.files.setup import MOST_TURNS, MOST_UNITS, ScenarioHead
from firecon.galactica.charts import FULL_FLIGHT
from firecon.galactica.hexes import DIRECTIONS, EDGES
from firecon.galactica.scenario import DUEL, GAME
from firecon.galactica.theatre import GOALS


def _hex_number(value: object) -> object:
    if isinstance(value, str) and not value.strip().isdecimal():
        raise ValueError(f'{quoted(value)} is not a hex number, such as "0815"')
    return value


Hex = Annotated[Whole, Field(ge=101, le=9999), BeforeValidator(_hex_number)]
Many = Annotated[Whole, Field(ge=1, le=MOST_UNITS)]
MapSize = Annotated[Whole, Field(ge=2, le=99)]


class CraftForm(Form):
    """Fighters aboard a ship, and what any unit has."""

    design: Name
    name: Name | None = None
    count: Many = 1
    fighters: Annotated[Whole, Field(ge=1, le=FULL_FLIGHT)] | None = None
    dark_centurions: bool = False
    qse: bool = False


class UnitForm(CraftForm):
    at: list[Hex] = Field(default=[], max_length=MOST_UNITS)
    facing: Annotated[str, one_of(*DIRECTIONS)] = "A"
    speed: Speed | None = None
    aboard: list[CraftForm] = Field(default=[], max_length=MOST_UNITS)
    may_start_phased: bool = False
    ambush: Annotated[Whole, Field(ge=0, le=99)] | None = None
    top_speeds: list[Speed] = Field(default=[], max_length=MOST_TURNS)
    launches_from: Annotated[Whole, Field(ge=1, le=MOST_TURNS)] = 1

    spellings: ClassVar[Mapping[str, str]] = {"hex": "at"}

    @model_validator(mode="before")
    @classmethod
    def _one_hex_or_several(cls, data: object) -> object:
        if not isinstance(data, dict):
            return data
        listed = {k: [v] for k, v in data.items() if k.casefold() in ("at", "hex")}
        return data | {
            key: value for key, value in listed.items() if not isinstance(value[0], list)
        }

    @model_validator(mode="after")
    def _placed(self) -> "UnitForm":
        if bool(self.at) == (self.ambush is not None):
            raise ValueError("takes either `at` or `ambush`")
        if len(self.at) > 1 and "count" not in self.model_fields_set:
            self.count = len(self.at)
        if len(self.at) > 1 and len(self.at) != self.count:
            raise ValueError(f"has {len(self.at)} hexes for {self.count} units")
        return self


class GoalForm(Form):
    what: Annotated[str, one_of(*GOALS)]
    of: Name
    count: Annotated[Whole, Field(ge=1, le=10_000)] = 1


class SideForm(Form):
    name: Name
    death_squads: Annotated[Whole, Field(ge=0, le=FULL_FLIGHT * MOST_UNITS)] = 0
    safe_edge: Annotated[str, one_of(*EDGES)] | None = None
    wins_by_default: bool = False
    goals: list[GoalForm] = Field(default=[], max_length=20)
    units: list[UnitForm] = Field(min_length=1, max_length=MOST_UNITS)


class OptionsForm(Form):
    cylon_handicap: bool = True
    small_scale: bool = False
    crippled_fighters: bool = False
    owner_picks_chain: bool = False
    live_column: bool = False
    d8: bool = False
    shields_stop_dives: bool = False
    preplot: bool = False


class ScenarioForm(ScenarioHead):
    game: Annotated[str, one_of(GAME, DUEL)]
    turns: Annotated[Whole, Field(ge=1, le=MOST_TURNS)] = 8
    map: tuple[MapSize, MapSize] = (42, 30)
    era: Annotated[str, one_of("classic", "armageddon")] = "armageddon"
    options: OptionsForm = Field(default_factory=OptionsForm)
    sides: list[SideForm] = Field(min_length=2, max_length=2)

    @model_validator(mode="after")
    def _distinct(self) -> "ScenarioForm":
        first, second = self.sides
        self.require_distinct(first.name, second.name)
        if first.wins_by_default and second.wins_by_default:
            raise ValueError("sides: only one can win by default")
        return self
