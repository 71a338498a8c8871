"""The parts of ftLibShip's ship schema that Firecon reads. Any other key is carried along."""

import difflib
import functools
from contextlib import suppress
from typing import Annotated, Any, Literal, TypeVar

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from firecon.files.errors import quoted
from firecon.files.forms import Real, Whole, as_lookup
from firecon.files.ftlibship import names
from firecon.files.thrust.rule_forms import Edition
from firecon.thrust.design.ship_design import FLEET_BOOK

_SYSTEMS = tuple(names.LIST_OF)
_MOST_KEYS = 50
_UNREAD_KEYS = ("size",)  # of its schema, and like keys that are read
_OTHER_SPELLINGS = {"armor": "armour"}


def _spelt(*words: str) -> BeforeValidator:
    """These words in any case and spacing. Any other is left for the reader to name."""
    known = {as_lookup(word): word for word in words}
    return BeforeValidator(
        lambda word: known.get(as_lookup(word), word) if isinstance(word, str) else word
    )


Arc = Annotated[
    Literal["F", "FS", "AS", "A", "AP", "FP"], BeforeValidator(lambda arc: str(arc).strip().upper())
]
Amount = Annotated[
    Real, Field(ge=0, le=100_000), AfterValidator(lambda value: value if value % 1 else int(value))
]
Text = Annotated[str, Field(max_length=2000)]
Id = Annotated[Text, BeforeValidator(lambda value: str(value) if type(value) is int else value)]
Boxes = Annotated[Whole, Field(ge=0)]


@functools.lru_cache(maxsize=1000)
def _key_meant(shape: type[BaseModel], written: str) -> str | None:
    """None for a key that Firecon has no use for. The format allows any."""
    keys = [field.alias or name for name, field in shape.model_fields.items()]
    known = {as_lookup(key): key for key in keys}
    key = _OTHER_SPELLINGS.get(as_lookup(written), as_lookup(written))
    if key not in known and key not in _UNREAD_KEYS:
        for near in difflib.get_close_matches(key, known, n=1, cutoff=0.8):
            raise ValueError(f"{quoted(written)} is not a key; did you mean {quoted(known[near])}?")
    return known.get(key)


def _values(key: str) -> BeforeValidator:
    return _spelt(*(row.keys[key] for row in names.ROWS if key in row.keys), "none")


class Shape(BaseModel):
    """Keys may be in any case. One that looks misspelt is refused, or its value would be lost."""

    model_config = ConfigDict(extra="allow", allow_inf_nan=False, defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _tidy_keys(cls, data: object) -> object:
        if not isinstance(data, dict):
            return data
        if len(data) > _MOST_KEYS:
            raise ValueError(f"has more than the limit of {_MOST_KEYS} keys")
        tidy = {}
        for written, value in data.items():
            key = _key_meant(cls, written[:100])
            if key in tidy:
                raise ValueError(f"{quoted(key)} is given twice")
            if key:
                tidy[key] = value
            elif isinstance(value, list) and any(
                isinstance(item, dict) and item.get("name") in _SYSTEMS for item in value
            ):
                raise ValueError(
                    f"{quoted(written)} is not a key; "
                    'what it lists belongs in "systems", "weapons" or "ordnance"'
                )
            else:
                tidy[written] = value
        return tidy

    def entry(self) -> names.Entry:
        """The keys that were given, in the schema's spelling."""
        given = {
            field.alias or name: getattr(self, name)
            for name, field in type(self).model_fields.items()
            if name in self.model_fields_set
        }
        return {k: v for k, v in given.items() if v is not None} | (self.model_extra or {})


ShapeT = TypeVar("ShapeT", bound=Shape)


def well_formed(shape: type[ShapeT], entries: list[Any]) -> list[ShapeT]:
    """Any other entry is skipped."""
    found = []
    for raw in entries:
        with suppress(ValueError):
            found.append(shape.model_validate(raw))
    return found


class Hull(Shape):
    points: Whole
    rows: Whole = 4
    stealth: Annotated[Literal["0", "1", "2"], BeforeValidator(lambda n: str(n).strip())] = "0"
    streamlining: Annotated[
        Literal["none", "partial", "full"], _spelt("none", "partial", "full")
    ] = "none"


class Item(Shape):
    name: Annotated[Text, _spelt(*_SYSTEMS)]
    id: Id | None = None
    class_: Annotated[Whole, Field(ge=1, le=100)] | None = Field(default=None, alias="class")
    left_arc: Arc | None = Field(default=None, alias="leftArc")
    num_arcs: Annotated[Whole, Field(ge=1, le=6)] | None = Field(default=None, alias="numArcs")
    arc: Arc | None = None
    facing_arc: Arc | None = Field(default=None, alias="facingArc")
    thrust: Annotated[Whole, Field(ge=0, le=100)] | None = None
    level: Annotated[Whole, Field(ge=1, le=2)] | None = None
    type: Annotated[Text | None, _values("type")] = None
    modifier: Annotated[Text | None, _values("modifier")] = None
    range: Annotated[Text | None, _values("range")] = None
    mode: Annotated[Text | None, _values("mode")] = None
    capacity: Amount | None = None
    ratio: Amount | None = None
    transfer_mass: Amount | None = Field(default=None, alias="transferMass")
    magazine: Id | None = None
    weapons: Annotated[list[Id], Field(max_length=1000)] | None = None
    heavy: bool | None = None
    high_intensity: bool | None = Field(default=None, alias="highIntensity")
    advanced: bool | None = None
    area: bool | None = None
    catapult: bool | None = None
    is_rack: bool | None = Field(default=None, alias="isRack")
    crit_rules: bool | None = Field(default=None, alias="critRules")
    firecon: Text | None = None
    arcs_assumed: bool | None = Field(default=None, alias="fireconArcsAssumed")


class Group(Shape):
    name: Any = None
    id: Any = None
    type: Annotated[Text, _spelt(*names.FIGHTERS)] = "standard"
    mods: list[Annotated[Text, _spelt(*names.FIGHTER_MODS)]] = Field(default=[], max_length=20)
    hangar: Id | None = None
    number: Boxes = 6
    skill: Annotated[Text, _spelt("standard", *names.SKILLS)] = "standard"
    firecon: Text = ""


class Boat(Shape):
    type: Annotated[Text, _spelt(*names.GUNBOATS)]


class Squadron(Shape):
    boats: list[Boat] = Field(min_length=1, max_length=100)
    rack: Id | None = None
    mods: list[Annotated[Literal["ftl"], _spelt("ftl")]] = []
    protection: Annotated[Literal["heavy", "screened"] | None, _spelt(*names.PROTECTIONS)] = None
    ecm: Whole = 0


class Ours(Shape):
    """What the format has no place for. The ship format checks the values."""

    edition: Edition = FLEET_BOOK
    design: Text = ""  # of a ship with a name of its own
    faction: Any = None
    book_hull: Any = None
    unused: Whole = 0
    source: Any = None
    erratum: Any = ""
    loadout: dict[str, Any] = {}


# Each entry is checked by itself, so that a bad one does not take its ship with it.
Entries = Annotated[list[Any], Field(max_length=1000), BeforeValidator(lambda items: items or [])]
Words = Annotated[str, BeforeValidator(lambda text: "" if text is None else str(text))]
# An older save has one number for a layer.
Layer = Annotated[
    tuple[Boxes, Boxes], BeforeValidator(lambda n: n if isinstance(n, list) else [n, 0])
]


class ForeignShip(Shape):
    name: Words = ""
    class_: Words = Field(default="", alias="class")
    notes: Words = ""
    mass: Whole
    civilian: bool = False
    flawed: bool = False
    orientation: Annotated[Literal["alpha", "beta"], _spelt("alpha", "beta")] = "alpha"
    points: Any = None  # only a claim
    cpv: Any = None
    hull: Hull
    armour: list[Layer] = Field(default=[], max_length=20)
    systems: Entries = []
    ordnance: Entries = []
    weapons: Entries = []
    fighters: Entries = []
    gunboats: Entries = Field(default=[], alias="gunboatSquadrons")
    extras: Any = None
    firecon: Ours = Field(default_factory=Ours)
