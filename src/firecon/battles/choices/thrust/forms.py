"""A unit's choices as JSON data, with the labels that it is given."""

from collections.abc import Callable
from typing import Any

from firecon.thrust.choices import (
    SECTOR_DEGREES,
    STRIP_DEGREES,
    Area,
    Choices,
    Option,
    Unit,
    tag_of,
)
from firecon.thrust.design.sheet import System
from firecon.thrust.model.groups import Group
from firecon.thrust.model.ship import Ship
from firecon.thrust.model.table import Table

Data = dict[str, Any]

_LONGER = {"jump": "jump away", "dump core": "dump the core"}


def point(x: float, y: float) -> list[float]:
    return [round(x, 2), round(y, 2)]


def place(unit: Unit) -> list[float]:
    return point(unit.x, unit.y)


def bare_name(system: System) -> str:
    """Without the mode that it starts in, since that can change."""
    return system.name.removesuffix(f" {system.modes[0].key}") if system.modes else system.name


def numbered(system: System) -> str:
    return f"{bare_name(system)} #{system.index + 1}"


def parties(count: int) -> str:
    return "1 party" if count == 1 else f"{count} parties"


def as_ordered(option: Option) -> str:
    """A label made of the option's own words, less its unit's tag."""
    words = option.text.partition(" ")[2]
    return words[0].upper() + _LONGER.get(words, words)[1:]


def with_kind(unit: Unit) -> str:
    """Its tag and what it is, short enough for a phone's menu."""
    if isinstance(unit, Ship):
        return unit.title()
    if isinstance(unit, Group):
        return f"{unit.tag} {unit.kind.name.removesuffix(' fighters')}"
    kind = "rockets" if unit.warhead.needs else unit.warhead.threat.replace("amt", "AMT")
    return f"{tag_of(unit)} {kind}"


def option_data(option: Option, label: str, keys: str) -> Data:
    """With only the `keys` that its form uses, since a reply holds many options."""
    data = {
        "at": option.targets and place(option.targets[0]),
        "target": ",".join(map(tag_of, option.targets)),
        "claim": option.claim,
        "cost": option.cost,
        "needs": option.needs,
    }
    costs = {"power": option.power, "biomass": option.biomass}
    shown = {key: data[key] for key in keys.split()} | {k: n for k, n in costs.items() if n}
    return {"text": option.text, "label": label} | shown


def _area_data(area: Area) -> Data:
    data: Data = {"verb": area.verb, "reach": area.reach()}
    if zone := area.zone:
        return data | {"zone": [[zone.west, zone.south], [zone.east, zone.north]]}
    if area.in_sight:
        data["inSight"] = True
    if area.least:
        data["least"] = area.least
    if not area.sectors:
        return data | {"box": area.table and [area.table.width, area.table.height]}
    sectors = [course * 30 for course in area.sectors]
    data |= {"sectors": sectors, "width": SECTOR_DEGREES, "radius": area.radius}
    return data | {"strip": True, "width": STRIP_DEGREES} if area.strip else data


def bodies(table: Table) -> list[Data]:
    """Those that an area's `zone` and `inSight` speak of."""
    solid = [terrain for terrain in table.terrain if terrain.solid]
    return [{"at": [t.x, t.y], "radius": t.radius, "base": t.ship >= 0} for t in solid]


def unit_data(
    choices: Choices[Any], label: Callable[[Option], str], keys: str, idle: str, heading: str = ""
) -> Data:
    """`idle` is what leaving a slot empty is called. `heading` names one that is no system's."""
    slots = []
    for slot in choices.slots:
        options = [option_data(option, label(option), keys) for option in slot.options]
        title = numbered(slot.system) if slot.system else heading
        data: Data = {"key": slot.key, "label": title, "idle": idle, "options": options}
        if slot.area:
            # Each is offered what the others leave at their longest, so that all can go together.
            if slot.area.reach() < 0:
                continue
            data["area"] = _area_data(slot.area)
            slot.area.take(slot.area.reach())
        slots.append(data)
    unit = choices.unit
    if isinstance(unit, Ship):
        name, ship = unit.name, unit.index
    elif isinstance(unit, Group):
        name, ship = f"{unit.fighters} × {unit.kind.name}", unit.carrier
    else:
        name, ship = "Salvo" if unit.warhead.threat == "salvo" else "Heavy missile", unit.ship
    data = {"tag": tag_of(unit), "name": name, "ship": ship, "at": place(unit), "slots": slots}
    return data | {"partial": choices.partial, "limit": choices.limit}
