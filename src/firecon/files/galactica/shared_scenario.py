"""The keys that the scenarios of the three Galactica games share, and the steps of reading one."""

from collections.abc import Callable, Mapping, Sequence, Sized
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated, Any, ClassVar, Generic, Self, TypeVar

from pydantic import BeforeValidator, Field, model_validator

from firecon.core.game import Scenario
from firecon.core.tags import tag_prefixes
from firecon.files.errors import Faults, quoted, suggestion
from firecon.files.forms import Form, Name, Whole, as_lookup, fill, listed, place
from firecon.files.house_rules import HouseRules, named_by_scenario
from firecon.files.setup import MOST_TURNS, MOST_UNITS, Briefing, ScenarioHead, Setup
from firecon.galactica.hexes import HexMap, axial


def _hex_number(value: object) -> object:
    if isinstance(value, str) and not value.strip().isdecimal():
        raise ValueError(f'{quoted(value)} is not a hex number, such as "0815"')
    return value


Hex = Annotated[Whole, Field(ge=101, le=9999), BeforeValidator(_hex_number)]
Hexes = Annotated[list[Hex], Field(max_length=MOST_UNITS), BeforeValidator(listed)]
Many = Annotated[Whole, Field(ge=1, le=MOST_UNITS)]
MapSize = Annotated[Whole, Field(ge=2, le=99)]
# The points that the builder holds each side to. The battle itself has no use for it.
Limit = Annotated[Whole | None, Field(ge=1, le=1_000_000, exclude=True)]
Turn = Annotated[Whole, Field(ge=1, le=MOST_TURNS)]


class Craft(Form):
    design: Name
    name: Annotated[list[Name], Field(max_length=MOST_UNITS), BeforeValidator(listed)] | None = None
    count: Many = 1
    dark_centurions: bool = False
    qse: bool = False

    def one_for_each(self, items: Sized, noun: str) -> None:
        """Check a list's length against `count`. With no `count`, the list sets it."""
        if len(items) > 1 and "count" not in self.model_fields_set:
            self.count = len(items)
        if len(items) not in (0, 1, self.count):
            raise ValueError(f"has {len(items)} {noun} for {self.count} units")

    @model_validator(mode="after")
    def _counted(self) -> Self:
        self.one_for_each(getattr(self, "at", []), "hexes")
        self.one_for_each(self.name or [], "names")
        return self

    def name_of(self, nth: int, design: str) -> str:
        return self.name[nth % len(self.name)] if self.name else design


class Placed(Craft):
    at: Hexes

    spellings: ClassVar[Mapping[str, str]] = {"hex": "at"}

    def hexes(self) -> list[int]:
        """One for each unit."""
        return self.at if len(self.at) > 1 else self.at * self.count


class Side(Form):
    """Each game gives the form of its goals and units."""

    name: Name
    briefing: Briefing = ""
    wins_by_default: bool = False
    goals: list[Any]
    units: list[Any]


Keys = TypeVar("Keys", bound=ScenarioHead)
Rules = TypeVar("Rules", bound=Form)
Made = TypeVar("Made")


@dataclass(frozen=True)
class HexGame(Generic[Keys, Rules]):
    keys: type[Keys]
    rules: type[Rules]
    lay_over: Callable[[Sequence[HouseRules]], Rules]
    build: Callable[[Keys, Rules, str], Scenario]

    def read(
        self, data: dict[str, Any], source: str, folder: Path | None, given: Sequence[HouseRules]
    ) -> Setup:
        form = fill(self.keys, data, source)
        house_rules = [*named_by_scenario(form.rules, source, folder), *given]
        paths = tuple(rules.path for rules in house_rules if rules.path)
        return replace(self._set_up(form, self.lay_over(house_rules), source), paths=paths)

    def rebuild(self, document: dict[str, Any], source: str) -> Setup:
        rules = fill(self.rules, document.get("rules"), source)
        return self._set_up(fill(self.keys, document.get("scenario"), source), rules, source)

    def _set_up(self, form: Keys, rules: Rules, source: str) -> Setup:
        document = {"scenario": form.as_stored(), "rules": rules.model_dump(mode="json")}
        return Setup(self.build(form, rules, source), form.description, document)


def each_line(
    form: ScenarioHead, key: str, make: Callable[[int, Any], Made], source: str
) -> list[Made]:
    """Make something of both sides' `units` or `goals`. A fault in a line is a ValueError."""
    made, faults = [], Faults()
    for side, keys in enumerate(form.sides):
        for number, line in enumerate(getattr(keys, key)):
            try:
                made.append(make(side, line))
            except ValueError as error:
                faults.append(f"{place('sides', side, key, number)}: {error}")
    faults.raise_if_any(source)
    return made


class Tags:
    """Numbers each side's units, up to the limit."""

    def __init__(self, form: ScenarioHead) -> None:
        self._prefixes = tag_prefixes(form.side_names())
        self._counts = [0, 0]

    def next(self, side: int) -> str:
        if self._counts[side] == MOST_UNITS:
            raise ValueError(f"takes its side over the limit of {MOST_UNITS} units")
        self._counts[side] += 1
        return f"{self._prefixes[side]}{self._counts[side]}"


def starting_hex(hex_map: HexMap, number: int) -> tuple[int, int]:
    q, r = axial(number)
    if not hex_map.holds(q, r):
        raise ValueError(f"starts at {number:04}, off the map")
    return q, r


def design_key(wanted: str, names: Mapping[str, str]) -> str:
    """`names` holds each design's name, by its key. Either finds it."""
    for key, name in names.items():
        if as_lookup(wanted) in (as_lookup(key), as_lookup(name)):
            return key
    raise ValueError(f"{quoted(wanted)} is not a design{suggestion(wanted, names)}")
