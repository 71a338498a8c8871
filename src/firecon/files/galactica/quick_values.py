"""The TOML that the quick game's house values are written in."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from firecon.files.errors import quoted, suggestion
from firecon.files.forms import FileForm, Form, Name, Whole, as_key, fill, place
from firecon.files.galactica.values import HOUSE, GalacticaRulesForm, Points, Some, house_values
from firecon.files.house_rules import GALACTICA, HouseRules, merged
from firecon.galactica.quick.unit import CANNOT


def _no_as_cannot(value: object) -> object:
    return CANNOT if isinstance(value, str) and as_key(value) == "no" else value


Distance = Annotated[Whole, Field(ge=0, le=20)]
Face = Annotated[Whole, Field(ge=1, le=6)]
Needs = Annotated[Whole, Field(ge=CANNOT, le=7), BeforeValidator(_no_as_cannot)]  # 7 takes a (+1)


class RammingForm(Form):
    fighter_needs: Face
    ship_needs: Face
    ship_hits: Some


class TypeForm(Form):
    """A row of the table."""

    fighter: bool = False
    move: Distance
    range: Distance
    attacks: Annotated[Whole, Field(ge=0, le=20)]
    hits: Some
    points: Points = 0
    needs: dict[Name, Needs]


class DesignForm(Form):
    name: Name
    type: Annotated[Name, AfterValidator(as_key)]
    move: Distance | None = None  # the type's, unless given
    qse: bool = False
    plus_one: bool = False


class TableForm(Form):
    ramming: RammingForm
    types: dict[Name, TypeForm] = Field(max_length=50)
    designs: dict[Name, DesignForm] = Field(max_length=200)

    @model_validator(mode="after")
    def _types_are_known(self) -> "TableForm":
        named = [(place("designs", key, "type"), d.type) for key, d in self.designs.items()]
        for key, row in self.types.items():
            named += [(place("types", key, "needs"), column) for column in row.needs]
        for where, name in [*named, ("types", "viper")]:
            if name not in self.types:
                hint = suggestion(name, self.types)
                raise ValueError(f"{where}: {quoted(name)} is not a type{hint}")
        return self


class QuickRulesForm(FileForm):
    file_kind = "rules"
    name: Name
    quick: TableForm


def quick_rules(house_rules: Sequence[HouseRules] = ()) -> QuickRulesForm:
    """The result is named after the last file that changed this game's values."""
    others = GalacticaRulesForm.model_fields.keys() - QuickRulesForm.model_fields.keys()
    data = house_values("galactica-quick")
    form = fill(QuickRulesForm, data, HOUSE)
    for rules in house_rules:
        rules.require_game(GALACTICA)
        changes = {key: value for key, value in rules.data.items() if key not in others}
        changes["name"] = rules.name() if changes.get("quick") else form.name
        data = merged(data, changes)
        form = fill(QuickRulesForm, data, rules.source)
    return form
