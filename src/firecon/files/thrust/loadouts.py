"""What a Full Thrust ship takes into one battle: fighters, salvoes and settings."""

from typing import Annotated

from pydantic import BeforeValidator, Field

from firecon.files.errors import quoted, suggestion
from firecon.files.forms import Form, Name, Whole, as_key, as_lookup
from firecon.thrust.design.rules import HANGAR, Rules
from firecon.thrust.design.sheet import magazine_masses
from firecon.thrust.design.ship_design import Design
from firecon.thrust.design.weapons import ER_SALVO_MASS, SALVO_MASS
from firecon.thrust.model.groups import FighterType


def _listed(value: object) -> object:
    return [value] if isinstance(value, str) else value


Choices = Annotated[list[Name], Field(max_length=500), BeforeValidator(_listed)]


class LoadoutForm(Form):
    """One choice serves every hangar or system of its kind. A fault is a ValueError."""

    fighters: Choices | None = None
    er_salvoes: Annotated[Whole, Field(ge=0, le=2000)] = 0
    pulsers: Choices = []
    missiles: Choices = []
    settings: dict[str, Choices] = {}

    def under(self, line: "LoadoutForm") -> "LoadoutForm":
        """A design's own load-out, with whatever a fleet's or a scenario's line changes."""
        changes = line.model_dump(include=set(LoadoutForm.model_fields), exclude_unset=True)
        return self.model_copy(update=changes)

    def check(self, design: Design, rules: Rules) -> None:
        self.groups(design, rules)
        self.salvoes(design, rules)
        self.chosen_settings(design, rules)

    def groups(self, design: Design, rules: Rules) -> list[FighterType]:
        return [kind for kind in self.by_hangar(design, rules) if kind]

    def by_hangar(self, design: Design, rules: Rules) -> list[FighterType | None]:
        """Hangars hold standard fighters unless told otherwise; a short list leaves some empty."""
        hangars = sum(f.count for f in design.fittings if rules.systems[f.kind].role == HANGAR)
        names = ["standard"] * hangars if self.fighters is None else self.fighters
        if len(names) == 1 and hangars:
            names = names * hangars
        if len(names) > hangars:
            raise ValueError(f"fighters: {design.name} has {hangars} hangars, not {len(names)}")
        groups = []
        for key in map(as_key, names):
            kind = rules.fighters.get(f"{as_lookup(design.faction)}_{key}", rules.fighters.get(key))
            if kind is None and key != "none":
                hint = suggestion(key, [*rules.fighters, "none"])
                raise ValueError(f"fighters: {quoted(key)} is not a type{hint}")
            groups.append(kind)
        return groups + [None] * (hangars - len(groups))

    def salvoes(self, design: Design, rules: Rules) -> list[int]:
        """ER salvoes fill the first magazines, and standard ones the room that is left."""
        stock = []
        wanted = self.er_salvoes
        for mass in magazine_masses(design, rules):
            extended = min(wanted, mass // ER_SALVO_MASS)
            wanted -= extended
            stock += [(mass - extended * ER_SALVO_MASS) // SALVO_MASS, extended]
        if wanted:
            raise ValueError(f"er_salvoes: {design.name} has room for {self.er_salvoes - wanted}")
        return stock

    def chosen_settings(self, design: Design, rules: Rules) -> dict[str, list[str]]:
        named = {"pulser": self.pulsers, "heavy_missile": self.missiles}
        named |= {as_key(kind): choices for kind, choices in self.settings.items()}
        chosen = {kind: list(map(as_key, choices)) for kind, choices in named.items() if choices}
        for kind, choices in chosen.items():
            fitted = sum(fitting.count for fitting in design.fittings if fitting.kind == kind)
            if not fitted or len(choices) not in (1, fitted):
                raise ValueError(
                    f"{design.name} has {fitted} of {quoted(kind)}, not {len(choices)}"
                )
            known = rules.systems[kind].settings
            for choice in choices:
                if choice not in known:
                    hint = suggestion(choice, known)
                    raise ValueError(f"{quoted(choice)} is not a setting of a {kind}{hint}")
        return chosen
