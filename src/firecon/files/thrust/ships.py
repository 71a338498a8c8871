"""Firecon's ship format."""

from collections.abc import Mapping
from typing import Annotated, ClassVar

from pydantic import BeforeValidator, Field, ValidationInfo, field_validator, model_validator

from firecon.files.errors import quoted, suggestion
from firecon.files.forms import (
    FileForm,
    Form,
    Label,
    Name,
    Prose,
    Whole,
    as_key,
    as_lookup,
    listed,
    one_of,
)
from firecon.files.house_rules import INVENTED
from firecon.files.thrust.loadouts import LoadoutForm
from firecon.files.thrust.rule_forms import DRIVES, Arcs, Mass
from firecon.files.thrust.rules import standard_rules
from firecon.thrust.design.construction import usual_rows
from firecon.thrust.design.ship_design import Design, Fitting
from firecon.thrust.space.arcs import arcs_named

MOST_SYSTEMS = 500

_KIND_SPELLINGS = {
    "firecon": "fire_control",
    "fc": "fire_control",
    "point_defence": "pds",
    "point_defense": "pds",
    "kgun": "k_gun",
    "anti_matter_torpedo": "amt",
    "antimatter_torpedo": "amt",
    "submunition_pack": "submunition",
    "mkp_pack": "mkp",
    "vapor_shroud": "vapour_shroud",
}

Boxes = Annotated[Whole, Field(ge=0, le=5000)]


def _layers(value: object) -> object:
    """One number is one layer, or no armour."""
    return [] if value in (0, "0", [0]) else listed(value)


class FittingForm(Form):
    kind: str
    size: Annotated[Whole, Field(ge=1, le=100)] | None = Field(default=None, alias="class")
    arcs: Arcs = []
    arcs_assumed: bool = False  # the sources leave them in doubt
    mass: Mass | None = None
    carries: Annotated[Whole, Field(ge=1, le=25000)] | None = None
    count: Annotated[Whole, Field(ge=1, le=MOST_SYSTEMS)] = 1

    spellings: ClassVar[Mapping[str, str]] = {"level": "class", "arc": "arcs"}

    @field_validator("kind")
    @classmethod
    def _known_kind(cls, written: str, info: ValidationInfo) -> str:
        kinds = (info.context or {}).get("kinds") or standard_rules().systems
        kind = as_key(written)
        kind = kind if kind in kinds else _KIND_SPELLINGS.get(kind, kind)
        if kind not in kinds:
            hint = f"{suggestion(kind, kinds) or '.'} {INVENTED}"
            raise ValueError(f"{quoted(written)} is not a kind of system{hint}")
        return kind

    def build(self) -> Fitting:
        arcs = arcs_named(self.arcs)
        return Fitting(
            self.kind, self.count, self.size or 0, arcs, self.mass or 0, self.carries or 0
        )


class SourceForm(Form):
    book: Name
    page: Whole | Label = ""

    def citation(self) -> str:
        return f"{self.book}, page {self.page}" if self.page else self.book


class DesignForm(FileForm):
    """A design inside a scenario, which may leave its name to its table's."""

    file_kind = "ship"
    name: Name | None = None
    faction: Label = ""
    type: Label = ""
    mass: Mass
    thrust: Annotated[Whole, Field(ge=0, le=100)] | None = None
    drive: Annotated[str, one_of(*DRIVES)] = "standard"
    ftl: bool = False
    civilian: bool = False
    hull: Boxes
    rows: Annotated[Whole, Field(ge=1, le=100)] | None = None
    armour: Annotated[list[Boxes], Field(max_length=20), BeforeValidator(_layers)] = []
    book_hull: bool = False
    systems: list[FittingForm] = Field(default=[], max_length=MOST_SYSTEMS)
    loadout: LoadoutForm = LoadoutForm.model_construct()
    source: SourceForm | None = None
    erratum: Prose = ""
    notes: Prose = ""

    spellings: ClassVar[Mapping[str, str]] = {"armor": "armour"}

    @model_validator(mode="after")
    def _whole(self) -> "DesignForm":
        if self.thrust is None and self.drive != "node":
            raise ValueError("thrust: is missing")
        if sum(fitting.count for fitting in self.systems) > MOST_SYSTEMS:
            raise ValueError(f"systems: holds more than the limit of {MOST_SYSTEMS}")
        return self

    def build(self) -> Design:
        return Design(
            name=self.name or "",
            mass=self.mass,
            thrust=self.thrust or 0,
            hull=self.hull,
            fittings=tuple(fitting.build() for fitting in self.systems),
            rows=self.rows or usual_rows(as_lookup(self.faction)),
            armour=tuple(self.armour),
            ftl=self.ftl,
            drive=self.drive,
            civilian=self.civilian,
            book_hull=self.book_hull,
            faction=self.faction,
            type=self.type,
        )


class ShipForm(DesignForm):
    name: Name
