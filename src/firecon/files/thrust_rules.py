"""The TOML that Full Thrust's prices and weapons are written in."""

import functools
import re
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field, model_validator

from firecon.core.mechanics import D6, Mechanic
from firecon.files.disk import DATA, read_toml
from firecon.files.errors import quoted, suggestion
from firecon.files.forms import Form, Format, Label, Name, Real, Whole, as_key, fill, one_of
from firecon.files.house_rules import merged
from firecon.thrust.arcs import ARC_NAMES, arcs_named
from firecon.thrust.rules import DRIVE, ROLE_NAMES, Options, Prices, Rules, Sizing, SystemKind
from firecon.thrust.weapons import ARMOUR_EFFECTS, FireRule, PointDefence, Warhead

_ARC_WORDS = {
    "fore": "F",
    "fore_starboard": "FS",
    "aft_starboard": "AS",
    "aft": "A",
    "aft_port": "AP",
    "fore_port": "FP",
} | {name.casefold(): name for name in ARC_NAMES}


def _arcs(value: object) -> list[str]:
    """A list of arcs, or one text such as "FP F FS" or "all"."""
    words = re.findall(r"[^\s,/;]+", value) if isinstance(value, str) else value
    if not isinstance(words, list) or len(words) > 6:
        raise ValueError('should list up to six arcs, such as ["FP", "F", "FS"]')
    if [as_key(str(word)) for word in words] == ["all"]:
        return list(ARC_NAMES)
    arcs: list[str] = []
    for word in map(str, words):
        arc = _ARC_WORDS.get(as_key(word))
        if arc is None:
            raise ValueError(f"{quoted(word)} is not an arc{suggestion('', ARC_NAMES)}")
        if arc in arcs:
            raise ValueError(f"{arc} is given twice")
        arcs.append(arc)
    return arcs


Arcs = Annotated[list[str], BeforeValidator(_arcs)]
Face = Annotated[Whole, Field(ge=1, le=6)]
Count = Annotated[Whole, Field(ge=0, le=100)]
Mass = Annotated[Whole, Field(ge=1, le=5000)]
Cost = Annotated[Real, Field(ge=0, le=1000)]
Distance = Annotated[Real, Field(ge=0.1, le=1000)]
Faces = Annotated[list[Count], Field(min_length=6, max_length=6)]
Rerolls = Annotated[list[Face], Field(max_length=5)]


class FireForm(Form):
    band: Distance
    dice: Literal["class"] | Annotated[list[Count], Field(min_length=1, max_length=50)]
    hits: list[Faces] = Field(default=[], max_length=3)
    needs: list[Face] = Field(default=[], max_length=50)
    rerolls: Rerolls = []
    damage: Literal["d6", "class-or-double"] | Count = 1
    armour: Annotated[str, one_of(*ARMOUR_EFFECTS)] = "plain"
    knockout: list[Face] = []
    fire_control: bool = True
    bare_hulls_only: bool = False

    @model_validator(mode="after")
    def _one_way_to_hit(self) -> "FireForm":
        if bool(self.hits) == bool(self.needs):
            raise ValueError("takes either `hits` or `needs`")
        return self

    def build(self) -> FireRule:
        named: dict[str, list[int]] = {"d6": D6, "class-or-double": []}
        return FireRule(
            self.band,
            [] if self.dice == "class" else self.dice,
            self.hits,
            self.needs,
            self.rerolls,
            named[self.damage] if isinstance(self.damage, str) else [self.damage],
            ARMOUR_EFFECTS.index(self.armour),
            self.knockout,
            self.fire_control,
            self.bare_hulls_only,
        )


class WarheadForm(Form):
    threat: Name
    reach: Distance
    homing: Distance
    strength: Annotated[Whole, Field(ge=1, le=100)]
    hits: list[Faces] = Field(min_length=1, max_length=3)

    def build(self) -> Warhead:
        blast = Mechanic(self.hits, [], [1])
        return Warhead(self.threat, self.reach, self.homing, self.strength, blast)


class DefenceDieForm(Form):
    hits: Faces
    rerolls: Rerolls = []


class DefenceForm(Form):
    against: dict[str, DefenceDieForm]
    cover: Distance
    needs_adfc: bool = False
    mishap: list[Face] = []

    def build(self) -> PointDefence:
        against = {key: Mechanic([d.hits], d.rerolls, [1]) for key, d in self.against.items()}
        return PointDefence(against, self.cover, self.needs_adfc, self.mishap)


class LargerForm(Form):
    times: Annotated[Whole, Field(ge=1, le=10)] = 1
    plus: Count = 0


class SystemKindForm(Form):
    name: Name
    rule: Label = "FT-BUILD-6"
    role: Annotated[str, one_of(*ROLE_NAMES[:DRIVE])] = "weapon"
    cost: Cost
    cpv_cost: Cost | None = None
    mass: Annotated[Whole, Field(ge=0, le=5000)] = 0
    mounts: list[Annotated[dict[Face, Mass], Field(min_length=1)]] = []
    larger: LargerForm = LargerForm.model_construct()
    percent: list[Count] = []
    least: list[Mass] = []
    sized: bool = False
    percent_carried: Annotated[Whole, Field(ge=0, le=1000)] = 0
    default_arcs: Arcs = []
    needs: Label = ""
    playable: bool = True
    one_use: bool = False
    fire: FireForm | None = None
    warhead: WarheadForm | None = None
    defence: DefenceForm | None = None

    def build(self, key: str) -> SystemKind:
        sizing = Sizing(
            self.mass,
            self.mounts,
            self.larger.times,
            self.larger.plus,
            self.percent,
            self.least + [1] * (len(self.percent) - len(self.least)),
            self.sized,
            self.percent_carried,
        )
        return SystemKind(
            key,
            self.name,
            self.rule,
            ROLE_NAMES.index(self.role),
            sizing,
            self.cost,
            self.cost if self.cpv_cost is None else self.cpv_cost,
            arcs_named(self.default_arcs),
            self.needs,
            self.playable,
            self.one_use,
            self.fire.build() if self.fire else None,
            self.warhead.build() if self.warhead else None,
            self.defence.build() if self.defence else None,
        )


class PricesForm(Form):
    hull: dict[Whole, Cost]
    small_hull: Count
    drive: dict[str, Cost]
    ftl: Cost
    armour: Cost
    fighter_group: Cost
    fighter_group_cpv: Cost


class OptionsForm(Form):
    """The defaults are those of FT-SET-1, FT-ARC-2 and FT-AMB-13."""

    core_systems: bool = True
    aft_fire: bool = True
    adfc_covers_amt: bool = False


class RulesForm(Form):
    format: Format = 1
    prices: PricesForm
    systems: dict[str, SystemKindForm]

    def build(self, options: OptionsForm | None = None) -> Rules:
        return Rules(
            {key: form.build(key) for key, form in self.systems.items()},
            Prices(**dict(self.prices)),
            Options(**dict(options or OptionsForm())),
        )


@functools.cache
def standard_form() -> RulesForm:
    path = DATA / "rules" / "full-thrust.toml"
    data = read_toml(path)
    systems = data["systems"]
    for key, system in systems.items():
        if "like" in system:
            systems[key] = merged(systems[system.pop("like")], system)
    return fill(RulesForm, data, str(path))


@functools.cache
def standard_rules() -> Rules:
    return standard_form().build()
