"""The keys that the scenarios of the three Galactica games share."""

from collections.abc import Mapping
from typing import Annotated, Any, ClassVar, Self

from pydantic import BeforeValidator, Field, model_validator

from firecon.files.errors import quoted
from firecon.files.forms import Form, Name, Whole, listed
from firecon.files.setup import MOST_TURNS, MOST_UNITS, ScenarioHead


def _hex_number(value: object) -> object:
    if isinstance(value, str) and not value.strip().isdecimal():
        raise ValueError(f'{quoted(value)} is not a hex number, such as "0815"')
    return value


Hex = Annotated[Whole, Field(ge=101, le=9999), BeforeValidator(_hex_number)]
Hexes = Annotated[list[Hex], Field(max_length=MOST_UNITS), BeforeValidator(listed)]
Many = Annotated[Whole, Field(ge=1, le=MOST_UNITS)]
MapSize = Annotated[Whole, Field(ge=2, le=99)]
Turn = Annotated[Whole, Field(ge=1, le=MOST_TURNS)]


class Craft(Form):
    design: Name
    name: Name | None = None
    count: Many = 1
    dark_centurions: bool = False
    qse: bool = False


class Placed(Craft):
    at: Hexes

    spellings: ClassVar[Mapping[str, str]] = {"hex": "at"}

    @model_validator(mode="after")
    def _counted(self) -> Self:
        if len(self.at) > 1 and "count" not in self.model_fields_set:
            self.count = len(self.at)
        if len(self.at) not in (0, 1, self.count):
            raise ValueError(f"has {len(self.at)} hexes for {self.count} units")
        return self

    def hexes(self) -> list[int]:
        """One for each unit."""
        return self.at if len(self.at) > 1 else self.at * self.count


class Side(Form):
    """Each game gives the form of its goals and units."""

    name: Name
    wins_by_default: bool = False
    goals: list[Any]
    units: list[Any]


class HexScenarioHead(ScenarioHead):
    sides: list[Any]

    @model_validator(mode="after")
    def _distinct(self) -> Self:
        first, second = self.sides
        self.require_distinct(first.name, second.name)
        if first.wins_by_default and second.wins_by_default:
            raise ValueError("sides: only one can win by default")
        return self

    def side_names(self) -> list[str]:
        return [side.name for side in self.sides]

    def defender(self) -> int:
        """The side that wins by default, or -1."""
        return next((n for n, side in enumerate(self.sides) if side.wins_by_default), -1)
