"""The units of a battle as one audience knows them, and the scenes that record each change."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from firecon.draw.story import Line, Part, Style, line
from firecon.galactica.charts import IMPULSES
from firecon.galactica.scenario import GalacticaScenario

ON_MAP = "on map"
UNSEEN = "unseen"
DUE = "due"

_SETUP = ("sides", "columns", "rows", "turns")
_LARGEST_MAP = 99  # hexes each way, as CCRR allows


@lru_cache(maxsize=4096)  # every move names one
def hex_name(number: int) -> str:
    return f"{number:04d}"


def facing_name(facing: int) -> str:
    return dict(enumerate("ABCDEF"))[facing]


def _terms(sides: list[str], terms: list[str]) -> dict[str, Any]:
    """The start gives the goals only as the lines of `victory_terms`."""
    aims = [
        {"side": side, "points": int(found[1] or 0), "text": found[2]}
        for term in terms
        for side, name in enumerate(sides)
        if (found := re.fullmatch(rf"(?:(\d{{1,9}}) points? to )?{re.escape(name)}: (.*)", term))
    ]
    defenders = [
        n for n, name in enumerate(sides) if {f"Otherwise: {name}", f"Winner: {name}"} & {*terms}
    ]
    return {"aims": aims, "defender": defenders[0] if defenders else None}


class Forces:
    """Looks up by dict, since a list would take a negative index without complaint.

    A scene holds only what changed in its step. `assets/units.js` gives its fields.
    """

    def __init__(self, scenario: GalacticaScenario | None = None) -> None:
        self.scenario = scenario  # for its tables alone, since it holds both sides' secrets
        self.sides: dict[int, str] = {}
        self.cards: dict[int, Mapping[str, Any]] = {}
        self.states: dict[int, dict[str, Any]] = {}
        self.scene: dict[str, Any] = {}
        self.captive = "the captive"
        self.briefings: list[list[str]] = [[], []]  # paragraphs by side, which the set-up shares

    def start_with(self, start: Mapping[str, Any]) -> None:
        if self.sides or len(start["sides"]) != 2:
            raise ValueError("a battle starts once, with two sides")
        if not all(0 < start[way] <= _LARGEST_MAP for way in ("columns", "rows")):
            raise ValueError("no such map")
        self.sides = dict(enumerate(start["sides"]))
        self.scene["setup"] = {key: start[key] for key in _SETUP}
        self.scene["setup"]["safe_edges"] = start.get("safe_edges", [])
        self.scene["setup"]["areas"] = start.get("areas", [])
        self.scene["setup"]["impulses"] = IMPULSES
        self.scene["setup"] |= _terms(start["sides"], start["goals"])
        self.scene["setup"]["briefings"] = self.briefings
        if captive := start.get("captive"):
            self.captive = captive["name"]
            self.scene["setup"]["captive"] = captive

    def add_unit(self, card: Mapping[str, Any], **state: Any) -> None:
        if card["side"] not in self.sides:
            raise LookupError("no such side")
        unit = len(self.cards)
        self.cards[unit] = card
        self.states[unit] = {}
        self.scene.setdefault("cards", []).append(card)
        self.change(unit, **state)

    def change(self, unit: int, **fields: Any) -> None:
        state = self.states[unit]
        for key, new in fields.items():
            if key not in state or state[key] != new:
                state[key] = new
                self.scene.setdefault("units", {}).setdefault(unit, {})[key] = new

    def mark(self, kind: str, unit: int, **fields: Any) -> None:
        """Something to draw on the map for this step alone."""
        self.scene.setdefault("marks", []).append({"kind": kind, "unit": unit, **fields})

    def side(self, unit: int) -> int:
        return int(self.cards[unit]["side"])

    def tag(self, unit: int) -> str:
        return str(self.cards[unit]["tag"])

    def title(self, unit: int) -> str:
        """With the kind of craft, where the name does not give it."""
        name, design = self.cards[unit]["name"], self.cards[unit]["design"]
        kind = "" if design.casefold() in name.casefold() else f" ({design})"
        return f"{self.tag(unit)} {name}{kind}"

    def about(self, unit: int, style: Style, rule: str, text: str, *more: Part) -> Line:
        """A line that starts with the unit's title."""
        return line(2, style, self.side(unit), rule, self.title(unit) + text, *more)
