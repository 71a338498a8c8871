"""The parts of ftLibShip's ship schema that Firecon reads. Unknown keys are allowed there."""

from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field

from firecon.files.forms import Real, Whole, as_lookup
from firecon.files.ftlibship import names

_SPELLINGS = {as_lookup(name): name for name in (*names.PLAIN, *names.MOUNTED, *names.OTHERS)}

Arc = Annotated[
    Literal["F", "FS", "AS", "A", "AP", "FP"], BeforeValidator(lambda arc: str(arc).strip().upper())
]
Amount = Annotated[Real, Field(ge=0, le=100_000)]
Text = Annotated[str, Field(max_length=2000)]


class Shape(BaseModel):
    model_config = ConfigDict(allow_inf_nan=False, defer_build=True)


class Hull(Shape):
    points: Whole
    rows: Whole = 4
    stealth: Annotated[str, BeforeValidator(str)] = "0"
    streamlining: Literal["none", "partial", "full"] = "none"


class Item(Shape):
    name: Annotated[Text, AfterValidator(lambda name: _SPELLINGS.get(as_lookup(name), name))]
    id: Text = ""
    size: Whole | None = Field(default=None, alias="class")
    left_arc: Arc = Field(default="FP", alias="leftArc")  # older saves' racks have none
    arcs: Annotated[Whole, Field(ge=1, le=6)] = Field(default=3, alias="numArcs")
    arc: Arc = "F"
    thrust: Whole = 0
    level: Annotated[Whole, Field(ge=1, le=2)] = 1
    type: Text = ""
    capacity: Amount = 2
    ratio: Amount | None = None
    towed: Amount = Field(default=0, alias="transferMass")
    modifier: Text | None = None
    range: Text | None = None
    magazine: Text | None = None
    heavy: bool = False
    intense: bool = Field(default=False, alias="highIntensity")
    advanced: bool = False
    area: bool = False
    rack: bool = Field(default=False, alias="isRack")
    firecon: Text = ""


class Squadron(Shape):
    type: Text
    mods: list[Text] = []
    number: Whole = 6
    skill: Text = "standard"


Items = Annotated[list[Item], Field(max_length=1000)]


class ForeignShip(Shape):
    name: Text = ""
    type: Text = Field(default="", alias="class")
    notes: str = ""
    mass: Whole
    civilian: bool = False
    flawed: bool = False
    orientation: Literal["alpha", "beta"] = "alpha"
    points: Real | None = None
    hull: Hull
    armour: list[tuple[Whole, Whole]] = Field(default=[], max_length=20)
    systems: Items = []
    ordnance: Items = []
    weapons: Items = []
    fighters: list[Squadron] = Field(default=[], max_length=1000)
    gunboats: list[Any] = Field(default=[], alias="gunboatSquadrons")
    extras: Any = None
    firecon: dict[str, Any] = {}
