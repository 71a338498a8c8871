"""The keys that give a ship damage before its battle."""

from collections import Counter
from functools import lru_cache
from typing import Annotated

from pydantic import BeforeValidator, Field

from firecon.files.errors import quoted, suggestion
from firecon.files.forms import Form, Name, Whole, as_lookup, listed
from firecon.thrust.design.rules import DRIVE
from firecon.thrust.design.sheet import Sheet, System
from firecon.thrust.model.condition import Condition


def _as_text(value: object) -> object:
    return str(value) if type(value) is int else value


Boxes = Annotated[Whole, Field(ge=0, le=100_000)]
Systems = Annotated[
    list[Annotated[Name, BeforeValidator(_as_text)]], Field(max_length=500), BeforeValidator(listed)
]


@lru_cache(maxsize=64)
def _by_name(sheet: Sheet) -> dict[str, list[System]]:
    found: dict[str, list[System]] = {}
    for system in sheet.systems:
        for name in set(map(as_lookup, (str(system.index + 1), system.kind, system.name))):
            found.setdefault(name, []).append(system)
    return found


def _take(sheet: Sheet, wanted: str, taken: Counter[int]) -> int:
    """The first system of that number, kind or name that is not yet out."""
    found = _by_name(sheet).get(as_lookup(wanted))
    if not found:
        hint = suggestion(wanted, [system.kind for system in sheet.systems])
        raise ValueError(f"{quoted(wanted)} is not a system of this ship{hint}")
    if found[0].core:
        raise ValueError(f"{quoted(wanted)} is a core system, which cannot be out at the start")
    for system in found:
        if taken[system.index] < (min(2, sheet.thrust) if system.role is DRIVE else 1):  # FT-THR-4
            taken[system.index] += 1
            return system.index
    raise ValueError(f"{quoted(wanted)} is named more often than the ship has it")


class ConditionForm(Form):
    hull_lost: Boxes = 0
    armour_lost: Boxes = 0
    systems_lost: Systems = []
    systems_wrecked: Systems = []  # beyond repair

    def condition(self, sheet: Sheet) -> Condition:
        """A fault is a ValueError."""
        if self.hull_lost >= sheet.hull:
            raise ValueError(f"hull_lost is {self.hull_lost}, and the ship has {sheet.hull} boxes")
        if self.armour_lost > (armour := sum(sheet.design.armour)):
            raise ValueError(f"armour_lost is {self.armour_lost}, and the ship has {armour} boxes")
        taken: Counter[int] = Counter()
        lost = [_take(sheet, wanted, taken) for wanted in self.systems_lost]
        wrecked = [_take(sheet, wanted, taken) for wanted in self.systems_wrecked]
        return Condition(self.hull_lost, self.armour_lost, lost, wrecked)
