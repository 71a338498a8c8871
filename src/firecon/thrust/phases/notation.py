"""What the text of every order shares: tags, numbers and lines. See docs/reference/orders.md."""

import re
from typing import Final

from firecon.core.refusal import MalformedOrder, Refusal
from firecon.thrust.design.weapons import LEECH
from firecon.thrust.model.groups import NONE, Group
from firecon.thrust.model.ship import Ship
from firecon.thrust.orders import PLOT

# Parts of the pattern of an instruction.
NUMBER: Final = "[0-9]{1,6}"
SYSTEMS: Final = f"({NUMBER}(?: ?, ?{NUMBER})*)"
REAL: Final = r"(-?[0-9]{1,9}(?:\.[0-9]{1,30})?(?:e-[0-9]{1,3})?)"
LOAD: Final = "(?: with (?:a )?(leech|lance|[1-9][0-9]{0,5})(?: dice| die)?)?"
POINT: Final = f"{REAL} ?[, ] ?{REAL}"
TAG: Final = r"(\w+)"
TAGS: Final = r"(\w+(?: ?, ?\w+)*)"
FLEET_TAG: Final = "fleet"  # in a plot, for the targets of every ship
_MARKER: Final = re.compile(f"m({NUMBER})")


class Names:
    def __init__(self, ships: list[Ship], groups: list[Group], turn: int) -> None:
        self.ships: Final = {ship.tag.lower(): ship for ship in ships}
        self.groups: Final = {group.tag.lower(): group for group in groups}
        self.turn: Final = turn

    def ship(self, tag: str) -> Ship:
        if tag not in self.ships:
            raise MalformedOrder("", f"no ship is tagged {tag.upper()[:20]!r}", "")
        return self.ships[tag]

    def ship_index(self, tag: str) -> int:
        return self.ship(tag).index if tag else NONE

    def group(self, tag: str) -> int:
        if tag not in self.groups:
            raise MalformedOrder("", f"no fighter group is tagged {tag.capitalize()[:20]!r}", "")
        return self.groups[tag].index

    def marker(self, tag: str) -> int:
        match = _MARKER.fullmatch(tag)
        if match is None:
            raise MalformedOrder("", f"{tag.upper()[:20]!r} is no marker, such as M1", "")
        return int(match[1])

    def title(self, tag: str) -> str:
        return self.ships[tag].title() if tag in self.ships else tag.capitalize()[:20]


class Line:
    """A tag, and the parts of the instruction that follows it."""

    def __init__(self, names: Names, text: str, decision: str, form: str, example: str) -> None:
        tag, _, rest = text.partition(" ")
        self.tag: Final[str] = tag.removesuffix(":")
        fleet = self.tag == FLEET_TAG and decision == PLOT
        if not fleet and self.tag not in names.groups and not _MARKER.fullmatch(self.tag):
            names.ship(self.tag)
        match = re.fullmatch(form, rest)
        if match is None:
            reason = f"{rest[:40]!r} is no {decision} order; one reads {example!r}"
            raise MalformedOrder(names.title(self.tag), reason, "")
        self.parts: Final[list[str]] = [part or "" for part in match.groups()]

    def systems(self) -> list[int]:
        return [int(number) - 1 for number in self.parts[0].split(",") if number]

    def tags(self, part: int) -> list[str]:
        return [tag.strip() for tag in self.parts[part].split(",")]

    def load(self, part: int) -> int:
        word = self.parts[part]
        return LEECH if word == "leech" else int(word) if word.isdigit() else 0

    def aim(self, names: Names, part: int) -> int:
        if self.parts[part] and int(self.parts[part]) == 0:
            raise Refusal(names.title(self.tag), "systems are numbered from 1", "FT-NDL-1")
        return int(self.parts[part]) - 1 if self.parts[part] else NONE


def only_ship(names: Names, lines: list[Line]) -> int:
    for line in lines:
        if line.tag != lines[0].tag:
            raise names.ship(line.tag).refusal("ships take their goes one at a time", "FT-SEQ-1")
    return names.ship(lines[0].tag).index if lines else NONE


def aim_text(system: int) -> str:
    return "" if system == NONE else f" system {system + 1}"


def load_text(load: int) -> str:
    if load == LEECH:
        return " with leech"
    return "" if load == 0 else " with 1 die" if load == 1 else f" with {load} dice"


def grouped(items: list[tuple[str, int, str]]) -> list[str]:
    """Join neighbouring systems that do the same: `U1 fire 1,2,3 at K2`."""
    lines: list[str] = []
    numbers: list[str] = []
    for place, (head, system, tail) in enumerate(items):
        numbers.append(str(system + 1))
        if place + 1 == len(items) or (items[place + 1][0], items[place + 1][2]) != (head, tail):
            lines.append(f"{head} {','.join(numbers)} at {tail}")
            numbers = []
    return lines
