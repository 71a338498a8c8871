"""Orders as text, a line for each instruction. See docs/reference/galactica-orders.md."""

import re
from typing import Final, TypeVar

from mypy_extensions import i64

from firecon.core.game import PASS, order_lines
from firecon.core.refusal import MalformedOrder
from firecon.galactica.hexes import DIRECTIONS, EDGES
from firecon.galactica.manoeuvres import MANOEUVRES
from firecon.galactica.orders import (
    DIRECT,
    PACES,
    STANDING,
    Allocate,
    Allocation,
    Instruction,
    Orders,
)
from firecon.galactica.setup import NONE
from firecon.galactica.unit import Unit

T = TypeVar("T")

_N: Final = "[0-9]{1,4}"
_NTHS: Final = "[1-9][0-9]{0,2}(?:, ?[1-9][0-9]{0,2})*"
_WORDS: Final = {
    "facing": list(DIRECTIONS.lower()),
    "edge": EDGES,
    "only": ["", "only"],
    "moves": MANOEUVRES,
}
_SLOTS: Final = {
    "unit": r"\w+",
    "n": _N,
    "hex": _N,
    "nth": "[1-9][0-9]?",
    "nths": _NTHS,
    "facing": "[a-f]",
    "edge": "|".join(EDGES),
    "only": "only",
    "moves": f"(?:{'|'.join(MANOEUVRES)})(?:,? (?:{'|'.join(MANOEUVRES)}))*",
}
_SLOT: Final = re.compile(r"\{(\w+)\}")
_OPTIONAL: Final = re.compile(r"\[(.*?)\]")


class Form:
    """A template. `{unit}` is the target; other slots are the values, in order."""

    def __init__(self, template: str) -> None:
        slots: list[str] = _SLOT.findall(template)
        self.template: Final = template
        self.slots: Final = slots
        self.values: Final = [slot for slot in slots if slot != "unit"]
        self.required: Final[list[str]] = _SLOT.findall(_OPTIONAL.sub("", template))
        self.listed: Final[bool] = "nths" in slots or "moves" in slots
        pattern = _OPTIONAL.sub(r"(?:\1)?", template)
        self._takes_target: Final[bool] = "unit" in slots
        self._needs_target: Final[bool] = "unit" in self.required
        self._needed: Final[i64] = len(self.required) - int(self._needs_target)  # values
        self.pattern: Final = re.compile(_SLOT.sub(lambda slot: f"({_SLOTS[slot[1]]})", pattern))

    def fits(self, order: Instruction) -> bool:
        """Whether an instruction made in code is one that this form can write."""
        if self._needs_target if order.target == NONE else not self._takes_target:
            return False
        stated: i64 = 0
        for value in order.values:
            if not (0 if self.listed or stated < self._needed else NONE) <= value <= 9999:
                return False
            stated += 1
        return self.listed or self._needed <= stated <= len(self.values)


_TEMPLATES: Final = {
    "pursue": "pursue {unit}[ at {n}]",
    "escort": "escort {unit}",
    "guard": "guard {unit}[ within {n}]",
    "avoid": "avoid {unit}",
    "go to": "go to {hex}",
    "leave by": "leave by {edge}",
    "return to": "return to {unit}",
    "fire within": "fire within {n}[ fighters {n}][ at {unit}][ {only}]",
    "dive on": "dive on {unit}[ bay {nth}]",
    "squads": "squads {n}",
    "start at": "start at {hex} facing {facing}[ fighters {n}]",
    "speed": "speed {n}",
    "dive": "dive {n} on {unit} bay {nth}",
    "move": "move {moves}",
    "land on": "land on {unit}[ bay {nth}]",
    "launch": "launch[ facing {facing}][ speed {n}]",
    "regroup": "regroup {n}[ to {unit}][ squads {n}]",
    "fire": "fire[ {nths}] at {unit}",
}
FORMS: Final = {
    verb: Form(_TEMPLATES.get(verb, verb)) for verb in [*STANDING, *DIRECT] if verb != "energy"
}

_PACE: Final = re.compile(f"(?:pace ({'|'.join(PACES)}))? ?(?:wake in ({_N}))?")
_HIDE: Final = re.compile(f"hide at ({_N})")
_ENERGY: Final = re.compile(
    f"speed (?P<speed>{_N})|capacitor (?P<capacitor>{_N}(?:\\.[05])?)|arm (?P<arm>{_NTHS})"
    f"|general (?P<general>{_N})|(?P<use>reinforce|repair) #?(?P<shield>[1-6]) by (?P<by>{_N})"
    "|no (?P<off>shields|fire control)|(?P<stray>[^ ,]+)"
)


def _indices(text: str) -> list[int]:
    return [int(number) - 1 for number in text.split(",")]


def _read_values(slot: str, text: str | None) -> list[int]:
    if text is None:
        return [] if slot == "nths" else [NONE]
    if slot in _WORDS:
        return [_WORDS[slot].index(word) for word in text.replace(",", "").split()]
    return _indices(text) if slot in ("nth", "nths") else [int(text)]


def _write_values(slot: str, values: list[int]) -> str:
    if slot in _WORDS:
        words = " ".join(_WORDS[slot][value] for value in values)
        return words.upper() if slot == "facing" else words
    if slot == "hex":
        return f"{values[0]:04}"
    return ",".join(str(value + int(slot != "n")) for value in values)


def tagged(tags: dict[str, T], tag: str) -> T:
    if tag not in tags:
        raise MalformedOrder("", f"no unit is tagged {tag.upper()[:20]!r}", "")
    return tags[tag]


def parse_allocation(title: str, text: str, speed: int) -> Allocation:
    """Read an allocation. Left out, speed holds, shields and fire control are on."""
    allocation = Allocation(speed)
    for part in _ENERGY.finditer(text):
        if part["stray"]:
            reason = f"{part['stray'][:20]!r} is no use of energy, such as `speed 8` or `arm 1,2`"
            raise MalformedOrder(title, reason, "GAL-NRG-1")
        if part["speed"]:
            allocation.speed = int(part["speed"])
        elif part["capacitor"]:
            allocation.capacitor += int(float(part["capacitor"]) * 2)
        elif part["arm"]:
            allocation.armed += _indices(part["arm"])
        elif part["general"]:
            allocation.general += int(part["general"])
        elif part["use"]:
            points = allocation.repair if part["use"] == "repair" else allocation.specific
            points[int(part["shield"]) - 1] += int(part["by"])
        elif part["off"] == "shields":
            allocation.shields = False
        else:
            allocation.fire_control = False
    return allocation


def format_allocation(allocation: Allocation) -> str:
    parts = [f"speed {allocation.speed}"]
    if allocation.capacitor:
        parts.append(f"capacitor {allocation.capacitor / 2:g}")
    if allocation.armed:
        parts.append(f"arm {_write_values('nths', allocation.armed)}")
    if allocation.general:
        parts.append(f"general {allocation.general}")
    for use, points in (("reinforce", allocation.specific), ("repair", allocation.repair)):
        parts.extend(f"{use} {shield + 1} by {by}" for shield, by in enumerate(points) if by)
    if not allocation.shields:
        parts.append("no shields")
    if not allocation.fire_control:
        parts.append("no fire control")
    return " ".join(parts)


def parse_instruction(tags: dict[str, Unit], line: str) -> Instruction:
    tag, _, text = line.partition(" ")
    unit = tagged(tags, tag.removesuffix(":"))
    first_word, _, rest = text.partition(" ")
    if first_word == "energy":
        return Allocate(unit.index, parse_allocation(unit.title(), rest, unit.speed))
    for verb, form in FORMS.items():
        match = form.pattern.fullmatch(text)
        if match is not None:
            target = NONE
            values: list[int] = []
            for slot, found in zip(form.slots, match.groups(), strict=True):
                if slot != "unit":
                    values += _read_values(slot, found)
                elif found is not None:
                    target = tagged(tags, found).index
            return Instruction(unit.index, verb, target, values)
    like = [form.template for verb, form in FORMS.items() if verb.split()[0] == first_word]
    hint = f"; it reads {' or '.join(like)}" if like else ""
    raise MalformedOrder(unit.title(), f"{text[:40]!r} is no instruction{hint}", "")


def parse_orders(units: list[Unit], text: str) -> Orders:
    tags = {unit.tag.lower(): unit for unit in units}
    instructions: list[Instruction] = []
    pace = NONE
    wake = NONE
    hide_at = NONE
    for line in order_lines(text):
        match = _PACE.fullmatch(line)
        if match is not None:
            pace = PACES.index(match[1]) if match[1] else pace
            wake = int(match[2]) if match[2] else wake
        elif hiding := _HIDE.fullmatch(line):
            hide_at = int(hiding[1])
        elif line != PASS:
            instructions.append(parse_instruction(tags, line))
    return Orders(instructions, pace, wake, hide_at)


def format_instruction(units: list[Unit], order: Instruction) -> str:
    tag = units[order.unit].tag
    if isinstance(order, Allocate):
        return f"{tag} energy {format_allocation(order.allocation)}"
    form = FORMS[order.verb]
    text = form.template
    place = 0
    for slot in form.slots:
        if slot == "unit":
            word = "" if order.target == NONE else units[order.target].tag
        else:
            values = order.values if form.listed else [order.value(place)]
            word = "" if values in ([], [NONE]) else _write_values(slot, values)
            place += 1
        text = text.replace("{" + slot + "}", word or "?", 1)
    return f"{tag} " + _OPTIONAL.sub(lambda part: "" if "?" in part[1] else part[1], text)


def format_orders(units: list[Unit], orders: Orders) -> str:
    lines = [format_instruction(units, order) for order in orders.instructions]
    if orders.hide_at != NONE:
        lines.append(f"hide at {orders.hide_at:04}")
    if orders.pace != NONE:
        lines.append(f"pace {PACES[orders.pace]}")
    if orders.wake != NONE:
        lines.append(f"wake in {orders.wake}")
    return "; ".join(lines) or PASS
