"""A side's goals as a scenario of any game writes them, and in words."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Self

from pydantic import BeforeValidator, Field, model_validator

from firecon.core.goals import DEEDS, HARMS, IN_AN_AREA, TIMED, Goal, Region
from firecon.files.errors import quoted, suggestion
from firecon.files.forms import Form, Name, Real, Whole, as_lookup, listed, one_of
from firecon.files.setup import MOST_TURNS

_WORDS = {
    "destroyed": "{units} destroyed",
    "crippled": "{units} crippled",
    "lost": "{units} destroyed or driven off the {field}",
    "not_safe": "{units} stopped from getting through",
    "safe": "{units} safely through",
    "protected": "{units} kept safe to the end",
    "reached": "{region} reached by {units}",
    "held": "{region} held for {turns} by {units}",
    "held_out": "{units} still fighting after {turns}",
}


class GoalForm(Form):
    """Each game adds `at`, the centre of the goal's region."""

    what: Annotated[str, one_of(*HARMS, *DEEDS)]
    of: Annotated[list[Name], Field(max_length=50), BeforeValidator(listed)] = []
    count: Annotated[Whole, Field(ge=1, le=10_000)] = 1
    points: Annotated[Whole, Field(ge=0, le=1_000_000)] = 0
    turns: Annotated[Whole, Field(ge=1, le=MOST_TURNS)] | None = None
    radius: Annotated[Real, Field(ge=0, le=10_000)] | None = None
    name: Name | None = None  # of the region

    @model_validator(mode="after")
    def _checked(self) -> Self:
        self.check_keys()
        return self

    def check_keys(self) -> None:
        given = [getattr(self, "at", None) is not None, self.radius is not None]
        if self.what in IN_AN_AREA and not all(given):
            raise ValueError(f"needs `at` and `radius`, for the area to be {self.what}")
        if self.what not in IN_AN_AREA and (any(given) or self.name):
            raise ValueError("takes `at`, `radius` and `name` only if it is reached or held")
        if self.what not in TIMED and self.turns:
            raise ValueError("takes `turns` only if it is held or held_out")

    def owner(self, side: int) -> int:
        """The side whose units a goal of `side` counts."""
        return side if self.what in DEEDS else 1 - side

    def units(self, names: Mapping[int, Sequence[str]], noun: str) -> list[int]:
        """`names` holds each of the owner's units: its own name, its design's, and any others."""
        found: set[int] = set()
        for wanted in self.of:
            called = {n for n, known in names.items() if as_lookup(wanted) in map(as_lookup, known)}
            if not called:
                hint = suggestion(wanted, [name for known in names.values() for name in known[:2]])
                whose = f"a {noun} of this side" if self.owner(0) == 0 else f"an enemy {noun}"
                raise ValueError(f"{quoted(wanted)} is not {whose}{hint}")
            found |= called
        return sorted(found) if self.of else list(names)

    def build(
        self,
        side: int,
        names: Mapping[int, Sequence[str]],
        last_turn: int,
        field: str,
        centre: tuple[float, float] | None = None,
        noun: str = "ship",
    ) -> Goal:
        """`field` is the game's word for where it is played. A fault is a ValueError."""
        units = self.units(names, noun)
        if self.count > len(units):
            raise ValueError(
                f"has count {self.count}, and {len(units)} is the most that can be met"
            )
        turns = self.turns or {"held": 1, "held_out": last_turn}.get(self.what, 0)
        if turns > last_turn:
            raise ValueError(f"has turns {turns}, and the battle lasts {last_turn}")
        region = None
        if centre is not None:
            region = Region(self.name or "the marked area", *centre, self.radius or 0.0)
        text = _WORDS[self.what].format(
            units=self._in_words([names[unit] for unit in units], noun),
            field=field,
            region=region and region.name,
            turns="a turn" if turns == 1 else f"{turns} turns",
        )
        text = " ".join(text.split())
        return Goal(side, self.what, units, self.count, text, self.points, turns, region)

    def _in_words(self, units: list[Sequence[str]], noun: str) -> str:
        """Such as "2 of the 3 Freighter ships". It must read as both an aim and a result."""
        total, count = len(units), self.count
        if total == 1:
            return units[0][0]
        if len(self.of) == total:  # each by its own name
            most, last = ", ".join(self.of[:-1]), self.of[-1]
            share = "" if count == total else f"{count if count > 1 else 'at least one'} of "
            return f"{share}{most} and {last}"
        kind = " or ".join(self.of) if self.of else "" if self.what in DEEDS else "enemy"
        if count == 1:
            return f"at least one {kind}" + f" {noun}" * (not self.of)
        share = (
            f"{count} of the {total}" if count < total else "both" if total == 2 else f"all {total}"
        )
        return f"{share} {kind} {noun}s"
