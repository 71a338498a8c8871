"""What the scenarios of every game share."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from firecon.core.game import Scenario
from firecon.files.errors import quoted
from firecon.files.forms import FileForm, Name, Prose, listed

MOST_TURNS = 200
MOST_UNITS = 500


RulesFiles = Annotated[list[Prose], Field(max_length=10), BeforeValidator(listed)]


class ScenarioHead(FileForm):
    file_kind = "scenario"
    name: Name
    description: Prose = ""
    rules: RulesFiles = []

    @staticmethod
    def require_distinct(first: str, second: str) -> None:
        if first.casefold() == second.casefold():
            raise ValueError(f"sides: both are named {quoted(first)}")

    def as_stored(self) -> dict[str, Any]:
        """For `Setup.document`, which holds the rules themselves."""
        return self.model_dump(mode="json", by_alias=True, serialize_as_any=True, exclude={"rules"})


@dataclass(frozen=True)
class Setup:
    """`document` is JSON data that names no file or catalogue: designs and rules are in it."""

    scenario: Scenario
    description: str
    document: dict[str, Any]
    paths: tuple[Path, ...] = ()  # the files that it was read from
