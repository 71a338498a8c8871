"""The keys of a scenario for the main Galactica game or the duel."""

from typing import Annotated

from pydantic import Field, model_validator

from firecon.files.forms import Form, Name, Whole, one_of
from firecon.files.galactica.shared_scenario import (
    Craft,
    Hexes,
    HexScenarioHead,
    MapSize,
    Placed,
    Side,
    Turn,
)
from firecon.files.galactica.values import Speed
from firecon.files.setup import MOST_TURNS, MOST_UNITS
from firecon.galactica.charts import FULL_FLIGHT
from firecon.galactica.hexes import DIRECTIONS, EDGES
from firecon.galactica.scenario import DUEL, GAME
from firecon.galactica.setup import GOALS


class CraftForm(Craft):
    """Fighters aboard a ship, and what any unit has."""

    fighters: Annotated[Whole, Field(ge=1, le=FULL_FLIGHT)] | None = None


class UnitForm(CraftForm, Placed):
    at: Hexes = Field(default=[])
    facing: Annotated[str, one_of(*DIRECTIONS)] = "A"
    speed: Speed | None = None
    aboard: list[CraftForm] = Field(default=[], max_length=MOST_UNITS)
    may_start_phased: bool = False
    ambush: Annotated[Whole, Field(ge=0, le=99)] | None = None
    top_speeds: list[Speed] = Field(default=[], max_length=MOST_TURNS)
    launches_from: Turn = 1

    @model_validator(mode="after")
    def _placed(self) -> "UnitForm":
        if bool(self.at) == (self.ambush is not None):
            raise ValueError("takes either `at` or `ambush`")
        return self


class GoalForm(Form):
    what: Annotated[str, one_of(*GOALS)]
    of: Name
    count: Annotated[Whole, Field(ge=1, le=10_000)] = 1


class SideForm(Side):
    death_squads: Annotated[Whole, Field(ge=0, le=FULL_FLIGHT * MOST_UNITS)] = 0
    safe_edge: Annotated[str, one_of(*EDGES)] | None = None
    goals: list[GoalForm] = Field(default=[], max_length=20)
    units: list[UnitForm] = Field(min_length=1, max_length=MOST_UNITS)


class OptionsForm(Form):
    cylon_handicap: bool = Field(default=True, title="Ordinary Cylon pilots shoot worse")
    small_scale: bool = Field(default=False, title="Every fighter has its own counter")
    crippled_fighters: bool = Field(
        default=False, title="A lone fighter on its last point is crippled"
    )
    owner_picks_chain: bool = Field(
        default=False, title="Chain reactions take harmless boxes first"
    )
    live_column: bool = Field(
        default=False, title="Death Squads weaken with losses during an attack"
    )
    d8: bool = Field(default=False, title="Death Squads roll a d8 in place of their table")
    shields_stop_dives: bool = Field(default=False, title="Shields absorb a dive first")
    preplot: bool = Field(default=False, title="Phased craft write their moves ahead")


class ScenarioForm(HexScenarioHead):
    game: Annotated[str, one_of(GAME, DUEL)]
    turns: Turn = 8
    map: tuple[MapSize, MapSize] = (42, 30)
    era: Annotated[str, one_of("classic", "armageddon")] = "armageddon"
    options: OptionsForm = Field(default_factory=OptionsForm)
    sides: list[SideForm] = Field(min_length=2, max_length=2)
