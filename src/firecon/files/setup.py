"""What the scenarios of every game share."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import BeforeValidator, Field, WrapValidator, model_validator

from firecon.core.game import Scenario
from firecon.core.goals import NO_DEFENDER
from firecon.files.errors import quoted
from firecon.files.forms import FileForm, Name, Prose, listed

MOST_TURNS = 200
MOST_UNITS = 500


def _in_paragraphs(text: Any, tidy: Callable[[Any], str]) -> str:
    """A blank line divides them. Each break counts as one character towards the limit."""
    if not tidy(text):
        return ""
    return "\n\n".join(filter(None, map(tidy, re.split(r"\n[^\S\n]*\n", text))))


Briefing = Annotated[Prose, WrapValidator(_in_paragraphs)]
RulesFiles = Annotated[list[Prose], Field(max_length=10), BeforeValidator(listed)]


class ScenarioHead(FileForm):
    file_kind = "scenario"
    name: Name
    description: Prose = ""
    rules: RulesFiles = []
    sides: list[Any]  # each game's own form, with a `name` and `wins_by_default`

    @model_validator(mode="after")
    def _two_sides(self) -> Self:
        first, second = self.sides
        if first.name.casefold() == second.name.casefold():
            raise ValueError(f"sides: both are named {quoted(first.name)}")
        if first.wins_by_default and second.wins_by_default:
            raise ValueError("sides: only one can win by default")
        return self

    def side_names(self) -> list[str]:
        return [side.name for side in self.sides]

    def defender(self) -> int:
        """The side that wins by default."""
        return next((n for n, side in enumerate(self.sides) if side.wins_by_default), NO_DEFENDER)

    def as_stored(self) -> dict[str, Any]:
        """For `Setup.document`, which holds the rules themselves."""
        return self.model_dump(mode="json", by_alias=True, serialize_as_any=True, exclude={"rules"})


@dataclass(frozen=True)
class Basis:
    """What a battle's results rest on, for whoever reads them."""

    edition: str | None = None  # of Full Thrust
    house_rules: tuple[str, ...] = ()  # their names
    notes: tuple[str, ...] = ()  # inert systems, and fleets over their own limit


@dataclass(frozen=True)
class Setup:
    """`document` is JSON data that names no file or catalogue: designs and rules are in it."""

    scenario: Scenario
    description: str
    document: dict[str, Any]
    paths: tuple[Path, ...] = ()  # the files that it was read from
    basis: Basis = field(default_factory=Basis)
