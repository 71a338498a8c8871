"""The keys that give a Galactica ship damage before its battle."""

from typing import Annotated

from pydantic import BeforeValidator, Field

from firecon.files.forms import Form, Whole, listed, one_of
from firecon.galactica.charts import BOXES
from firecon.galactica.designs import BAY_BOXES, FLIGHT, Design
from firecon.galactica.starting_damage import StartingDamage

Lost = Annotated[Whole, Field(ge=0, le=10_000)]
Number = Annotated[Whole, Field(ge=1, le=10_000)]


def _named(names: list[str], lost: list[int]) -> dict[str, int]:
    return {name: count for name, count in zip(names, lost, strict=True) if count}


def _counts(where: str, lost: dict[str, int], names: list[str], built: list[int]) -> list[int]:
    for name, has in zip(names, built, strict=True):
        if lost.get(name, 0) > has:
            raise ValueError(f"damage: {where}{name} is {lost[name]}, and the design has {has}")
    return [lost.get(name, 0) for name in names]


class DamageForm(Form):
    """Each figure is of boxes lost."""

    armour: Lost = 0
    boxes: dict[Annotated[str, one_of(*BOXES)], Lost] = {}
    bays: list[dict[Annotated[str, one_of(*BAY_BOXES)], Lost]] = Field(default=[], max_length=100)
    guns: Annotated[list[Number], Field(max_length=500), BeforeValidator(listed)] = []

    def build(self, design: Design) -> StartingDamage:
        """A fault is a ValueError."""
        if design.kind == FLIGHT:
            raise ValueError("is a flight, which takes `fighters_lost` and no `damage`")
        if len(self.bays) > len(design.bays):
            raise ValueError(f"damage: the design has {len(design.bays)} bays")
        if max(self.guns, default=0) > len(design.guns):
            raise ValueError(f"damage: the design has {len(design.guns)} guns")
        bays = self.bays + [{}] * (len(design.bays) - len(self.bays))
        return StartingDamage(
            _counts("", self.boxes, BOXES, design.boxes),
            [
                _counts(f"bay {n + 1} ", bays[n], BAY_BOXES, bay)
                for n, bay in enumerate(design.bays)
            ],
            sorted({number - 1 for number in self.guns}),
            _counts("", {"armour": self.armour}, ["armour"], [design.armour])[0],
        )

    def within(self, design: Design) -> "DamageForm":
        """The damage, less any to boxes or guns that the design lacks."""

        def capped(lost: dict[str, int], names: list[str], built: list[int]) -> dict[str, int]:
            return _named(
                names, [min(lost.get(n, 0), b) for n, b in zip(names, built, strict=True)]
            )

        return DamageForm(
            armour=min(self.armour, design.armour),
            boxes=capped(self.boxes, BOXES, design.boxes),
            bays=[capped(a, BAY_BOXES, b) for a, b in zip(self.bays, design.bays, strict=False)],
            guns=[number for number in self.guns if number <= len(design.guns)],
        )

    @staticmethod
    def of(damage: StartingDamage) -> "DamageForm | None":
        bays = [_named(BAY_BOXES, bay) for bay in damage.bays]
        form = DamageForm(
            armour=damage.armour,
            boxes=_named(BOXES, damage.boxes),
            bays=bays if any(bays) else [],
            guns=[gun + 1 for gun in damage.guns],
        )
        return form if damage.total() else None
