"""The parts of ftLibShip's ship schema that Firecon reads."""

import difflib
import functools
from typing import Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from firecon.files.errors import quoted
from firecon.files.forms import Real, Whole, as_lookup
from firecon.files.ftlibship import names

_SYSTEMS = (*names.PLAIN, *names.MOUNTED, *names.OTHERS)
_MOST_KEYS = 50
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
Amount = Annotated[Real, Field(ge=0, le=100_000)]
Text = Annotated[str, Field(max_length=2000)]


@functools.lru_cache(maxsize=1000)
def _key_meant(shape: type[BaseModel], written: str) -> str | None:
    """None for a key that Firecon has no use for. The format allows any."""
    keys = [field.alias or name for name, field in shape.model_fields.items()]
    known = {as_lookup(key): key for key in keys}
    key = _OTHER_SPELLINGS.get(as_lookup(written), as_lookup(written))
    if key not in known and key not in names.UNREAD_KEYS:
        for near in difflib.get_close_matches(key, known, n=1, cutoff=0.8):
            raise ValueError(f"{quoted(written)} is not a key; did you mean {quoted(known[near])}?")
    return known.get(key)


class Shape(BaseModel):
    """Keys may be in any case. One that looks misspelt is refused, or its value would be lost."""

    model_config = ConfigDict(allow_inf_nan=False, defer_build=True)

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
        return tidy


class Hull(Shape):
    points: Whole
    rows: Whole = 4
    stealth: Annotated[str, BeforeValidator(str)] = "0"
    streamlining: Annotated[
        Literal["none", "partial", "full"], _spelt("none", "partial", "full")
    ] = "none"


class Item(Shape):
    name: Annotated[Text, _spelt(*_SYSTEMS)]
    id: Text = ""
    size: Whole | None = Field(default=None, alias="class")
    left_arc: Arc = Field(default="FP", alias="leftArc")  # older saves' racks have none
    arcs: Annotated[Whole, Field(ge=1, le=6)] = Field(default=3, alias="numArcs")
    arc: Arc = "F"
    thrust: Whole = 0
    level: Annotated[Whole, Field(ge=1, le=2)] = 1
    type: Annotated[Text, _spelt(*names.BAYS)] = ""
    capacity: Amount = 2
    ratio: Amount | None = None
    towed: Amount = Field(default=0, alias="transferMass")
    modifier: Annotated[Text | None, _spelt("er", "none")] = None
    range: Annotated[
        Literal["long", "medium", "short", "undefined"] | None, _spelt(*names.PULSERS, "undefined")
    ] = None
    magazine: Text | None = None
    heavy: bool = False
    intense: bool = Field(default=False, alias="highIntensity")
    advanced: bool = False
    area: bool = False
    rack: bool = Field(default=False, alias="isRack")
    firecon: Text = ""
    arcs_assumed: bool = Field(default=False, alias="fireconArcsAssumed")


class Squadron(Shape):
    type: Annotated[Text, _spelt(*(kind for kind, _ in names.FIGHTERS))]
    mods: list[Annotated[Text, _spelt(*(mod for _, mod in names.FIGHTERS))]] = []
    hangar: Text | None = None
    number: Whole = 6
    skill: Annotated[Text, _spelt("standard")] = "standard"


class Ours(Shape):
    """What the format has no place for. The ship format checks the values."""

    design: Text = ""  # of a ship with a name of its own
    faction: Any = None
    book_hull: Any = None
    unused: Whole = 0
    source: Any = None
    erratum: Any = ""
    loadout: dict[str, Any] = {}


Items = Annotated[list[Item], Field(max_length=1000)]


class ForeignShip(Shape):
    name: Text = ""
    type: Text = Field(default="", alias="class")
    notes: str = ""
    mass: Whole
    civilian: bool = False
    flawed: bool = False
    orientation: Annotated[Literal["alpha", "beta"], _spelt("alpha", "beta")] = "alpha"
    points: Real | None = None
    hull: Hull
    armour: list[tuple[Whole, Whole]] = Field(default=[], max_length=20)
    systems: Items = []
    ordnance: Items = []
    weapons: Items = []
    fighters: list[Squadron] = Field(default=[], max_length=1000)
    gunboats: list[Any] = Field(default=[], alias="gunboatSquadrons")
    extras: Any = None
    firecon: Ours = Field(default_factory=Ours)
