"""A unit's choices as JSON data, with the labels that it is given."""

from collections.abc import Callable
from typing import Any

from firecon.thrust.choices import SECTOR_DEGREES, Area, Choices, Option, Unit, tag_of
from firecon.thrust.design.sheet import System
from firecon.thrust.model.groups import Group
from firecon.thrust.model.ship import Ship

Data = dict[str, Any]


def point(x: float, y: float) -> list[float]:
    return [round(x, 2), round(y, 2)]


def place(unit: Unit) -> list[float]:
    return point(unit.x, unit.y)


def numbered(system: System) -> str:
    return f"{system.name} #{system.index + 1}"


def _given(**keys: object) -> Data:
    return {key: value for key, value in keys.items() if value}


def option_data(option: Option, label: str, clickable: bool = True) -> Data:
    return {"text": option.text, "label": label} | _given(
        at=clickable and option.targets and place(option.targets[0]),
        target=",".join(map(tag_of, option.targets)),
        claim=option.claim,
        cost=option.cost > 1 and option.cost,
        needs=option.needs,
    )


def _area_data(area: Area, rack: System | None) -> Data:
    warhead = rack and rack.warhead
    return {"verb": area.verb, "reach": area.reach()} | _given(
        sectors=[course * 30 for course in area.sectors],
        width=area.sectors and SECTOR_DEGREES,
        box=area.table and [area.table.width, area.table.height],
        radius=warhead and max(warhead.homing, warhead.blast_radius(warhead.strength)),
    )


def unit_data(
    choices: Choices[Any],
    label: Callable[[Option], str],
    idle: str,
    heading: str = "",
    clickable: bool = True,
) -> Data:
    """`idle` is what leaving a slot empty is called. `heading` names one that is no system's."""
    slots = []
    for slot in choices.slots:
        options = [option_data(option, label(option), clickable) for option in slot.options]
        title = numbered(slot.system) if slot.system else heading
        data: Data = {"key": slot.key, "label": title, "idle": idle, "options": options}
        if slot.area:
            # Each is offered what the others leave at their longest, so that all can go together.
            if slot.area.reach() < 0:
                continue
            data["area"] = _area_data(slot.area, slot.system)
            slot.area.take(slot.area.reach())
        slots.append(data | _given(bars=slot.bars))
    unit = choices.unit
    if isinstance(unit, Ship):
        name, ship = unit.name, unit.index
    elif isinstance(unit, Group):
        name, ship = f"{unit.fighters} × {unit.kind.name}", unit.carrier
    else:
        name, ship = "Heavy missile", unit.ship
    data = {"tag": tag_of(unit), "name": name, "ship": ship, "at": place(unit), "slots": slots}
    return data | {"partial": choices.partial} | _given(limit=choices.limit)
