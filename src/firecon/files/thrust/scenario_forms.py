"""The keys of a Full Thrust scenario."""

from collections.abc import Callable, Mapping
from typing import Annotated, Any, ClassVar, Self

from pydantic import BeforeValidator, Field, ValidationError, WrapValidator, model_validator

from firecon.files import goals
from firecon.files.forms import Form, Name, Real, Whole, listed, one_of
from firecon.files.setup import MOST_TURNS, MOST_UNITS, Briefing, ScenarioHead
from firecon.files.thrust.fleets import FleetShipForm
from firecon.files.thrust.rule_forms import Edition, OptionsForm
from firecon.files.thrust.ships import DesignForm
from firecon.thrust.design.ship_design import FLEET_BOOK
from firecon.thrust.model.terrain import KINDS
from firecon.thrust.scenario import GAME
from firecon.thrust.secrets.cloaks import MOST_TURNS as LONGEST_CLOAK
from firecon.thrust.space.deployment import INWARD

MOST_TERRAIN = 100
MOST_MINES = 200  # a side


def _two_numbers(example: str) -> BeforeValidator:
    def check(value: Any) -> Any:
        if not isinstance(value, list | tuple) or len(value) != 2:
            raise ValueError(f"should be two numbers, as in {example}")
        return value

    return BeforeValidator(check)


def _clock_face(value: Any, read: Callable[[Any], int]) -> int:
    try:
        return read(value)
    except ValidationError:
        raise ValueError("should be 1 to 12, as on a clock: 12 is north and 3 is east") from None


def _turns_cloaked(value: Any) -> Any:
    if isinstance(value, bool):
        raise ValueError("should be a number of turns, as in `cloaked = 3`")
    return value


_A_POINT = _two_numbers("[36, 24]")
Span = Annotated[Real, Field(ge=1, le=10000)]
Coordinate = Annotated[Real, Field(ge=-100_000, le=100_000)]
Point = Annotated[tuple[Coordinate, Coordinate], _A_POINT]
Movement = Annotated[str, one_of("cinematic", "vector")]
Edge = Annotated[str, one_of(*INWARD)]
Course = Annotated[Whole, Field(ge=1, le=12), WrapValidator(_clock_face)]
Velocity = Annotated[Whole, Field(ge=0, le=1000)]
Turn = Annotated[Whole, Field(ge=1, le=MOST_TURNS)]
CloakTurns = Annotated[int, Field(ge=0, le=LONGEST_CLOAK), BeforeValidator(_turns_cloaked)]

# What `engagement = "standard"` gives a scenario that does not say otherwise (FT-SET-5).
_STANDARD_TABLE = (84.0, 56.0)
_STANDARD_TURNS = 10
_STANDARD_OPTIONS = {"aft_fire": False, "retreat_at_half": True}
_STANDARD_VELOCITIES = (8, 12)

_OPTIONS = dict.fromkeys(OptionsForm.model_fields, "it goes under [options]")


class TerrainForm(Form):
    kind: Annotated[str, one_of(*KINDS)]
    name: Name | None = None
    at: Point
    radius: Annotated[Real, Field(ge=0.1, le=10000)]
    course: Course | None = None
    velocity: Annotated[Real, Field(ge=0, le=1000)] = 0.0

    @model_validator(mode="after")
    def _a_way_to_drift(self) -> Self:
        if self.velocity and self.course is None:
            raise ValueError("needs a `course` to drift on")
        return self


class GoalForm(goals.GoalForm):
    at: Point | None = None


def _two_corners(value: Any) -> Any:
    if isinstance(value, list) and not all(isinstance(corner, list | tuple) for corner in value):
        raise ValueError("should be two opposite corners, as in [[0, 10], [8, 30]]")
    return value


class DeployForm(Form):
    """With no `zone`, it is a strip along the side's edge."""

    zone: Annotated[tuple[Point, Point], BeforeValidator(_two_corners)] | None = None
    velocity: Annotated[list[Velocity], Field(max_length=2), BeforeValidator(listed)] = []


class UnitForm(FleetShipForm):
    at: Annotated[tuple[Real, Real], _A_POINT] | None = None
    course: Course | None = None
    velocity: Velocity | None = None
    arrives: Turn | None = None
    by: Annotated[str, one_of("ftl", *INWARD)] | None = None
    cloaked: CloakTurns = Field(default=0, exclude_if=lambda turns: not turns)
    base: bool = False
    radius: Annotated[Real, Field(ge=0, le=100)] = 0.0

    advice: ClassVar[Mapping[str, str]] = {
        **dict.fromkeys(
            ("cloak", "hidden"), "to start it cloaked for 3 turns, write `cloaked = 3`"
        ),
        "systems": "to change what a ship carries, write a design of its own under [designs]",
    }

    def deploys(self) -> bool:
        """Whether its player places it, if its side has a zone."""
        return self.at is None and (self.cloaked > 0 or not self.arrives)

    @model_validator(mode="after")
    def _keys_that_suit(self) -> Self:
        if self.cloaked and (self.at or self.by):
            raise ValueError(
                "is `cloaked`, so it takes no `at` or `by`, which the enemy could read. "
                "Its player places it in secret, in its side's `deploy` zone"
            )
        if self.by and not self.arrives:
            raise ValueError("takes `by` only with `arrives`, the turn that it comes")
        if self.by == "ftl" and self.at is None:
            raise ValueError("needs `at`, the point that it jumps to")
        if self.radius and not self.base:
            raise ValueError("takes `radius` only with `base = true`")
        if self.base and (self.at is None or self.arrives or self.velocity or self.ships() > 1):
            raise ValueError(
                "is a base: it needs `at`, and takes no `arrives`, `velocity` or `count`"
            )
        return self


class SideForm(Form):
    name: Name
    briefing: Briefing = ""
    edge: Edge | None = None
    safe_edge: Edge | None = None
    movement: Movement | None = None
    velocity: Velocity | None = None
    deploy: DeployForm | None = None
    dummies: Annotated[Whole, Field(ge=0)] = Field(default=0, exclude_if=lambda given: not given)
    wins_by_default: bool = False
    fights_again: bool = Field(default=False, exclude_if=lambda given: not given)
    goals: list[GoalForm] = Field(default=[], max_length=20)
    mines: list[Point] = Field(default=[], max_length=MOST_MINES, exclude_if=lambda at: not at)
    fleet: Any = None  # a file beside the scenario, or a fleet's keys
    units: list[UnitForm] = Field(default=[], max_length=MOST_UNITS)

    advice: ClassVar[Mapping[str, str]] = _OPTIONS

    @model_validator(mode="after")
    def _within_the_limit(self) -> Self:
        if not self.units and self.fleet is None:
            raise ValueError("needs `units` or a `fleet`")
        if sum(unit.ships() for unit in self.units) > MOST_UNITS:
            raise ValueError(f"has more than the limit of {MOST_UNITS} units a side")
        return self


class ScenarioForm(ScenarioHead):
    game: Annotated[str, one_of(GAME)] = GAME
    edition: Edition = FLEET_BOOK  # unless it is stated, that of the ships
    engagement: Annotated[str, one_of("standard")] | None = None
    turns: Turn = 12
    table: Annotated[tuple[Span, Span], _two_numbers("[72, 48]")] = (72.0, 48.0)
    movement: Movement = "cinematic"
    points: Annotated[str, one_of("npv", "cpv")] = "npv"
    options: OptionsForm = Field(default_factory=OptionsForm)
    terrain: list[TerrainForm] = Field(default=[], max_length=MOST_TERRAIN)
    designs: dict[str, DesignForm] = Field(default={}, max_length=2 * MOST_UNITS)
    sides: list[SideForm] = Field(min_length=2, max_length=2)

    advice: ClassVar[Mapping[str, str]] = _OPTIONS

    @model_validator(mode="after")
    def _distinct(self) -> Self:
        first, second = self.sides
        if first.edge and first.edge == second.edge:
            raise ValueError(f"sides: both start on the {first.edge} edge")
        return self

    @model_validator(mode="after")
    def _engage(self) -> Self:
        """Write out the standard engagement, so that a stored battle never depends on it."""
        if self.engagement is None:
            return self
        self.engagement = None
        if "table" not in self.model_fields_set:
            self.table = _STANDARD_TABLE
        if "turns" not in self.model_fields_set:
            self.turns = _STANDARD_TURNS
        self.options = OptionsForm(
            **_STANDARD_OPTIONS | self.options.model_dump(exclude_unset=True)
        )
        if not any(side.edge for side in self.sides):
            self.sides[0].edge = "west"
        for side in self.sides:
            if side.deploy is None and side.velocity is None:
                side.deploy = DeployForm(velocity=list(_STANDARD_VELOCITIES))
        return self
