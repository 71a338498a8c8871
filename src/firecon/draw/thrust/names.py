"""Who is in a battle, and how the log words them, their measures and their damage."""

from collections.abc import Mapping
from typing import Any

from firecon.draw.story import Line, Part, Style, line
from firecon.draw.words import counted, number, throw
from firecon.thrust.model import events as ev

# A card's name ends in the mode that its weapon starts in. A shot tells the mode that it used.
_MODES = {
    "fusion_array": ("flare", "torpedo"),
    "variable_pulse_torpedo": ("long", "short"),
    "plasma_bolt_launcher": ("shaped",),
}


class Names:
    """Looks up by dict, since a list would take a negative index without complaint."""

    def __init__(self) -> None:
        self.models = False
        self.sides: dict[int, str] = {}
        self.ships: dict[int, ev.ShipCard] = {}
        self.groups: dict[int, ev.GroupCard] = {}
        self.terrain: dict[int, ev.TerrainCard] = {}
        self.goals: dict[int, ev.GoalCard] = {}
        self.markers: dict[int, ev.Launched] = {}
        self.strengths: dict[int, int] = {}  # by marker, after any defensive fire
        self.ranges: dict[tuple[int, int], float] = {}  # of the last attack, by firer and target
        # As last told, so that the log gives these only when they change.
        self.salvoes: dict[int, list[int]] = {}
        self.endurance: dict[int, int] = {}
        self.wards: dict[int, str] = {}
        self.checking = False  # Continuum's phase 13, whose checks follow no line of damage
        self.goals_met: set[int] = set()
        self.fates: dict[int, str] = {}  # by ship: fled, captured, forfeit and so on
        self.own_bogeys: set[int] = set()  # those whose ships the viewer knows

    def start_with(self, event: ev.Started) -> None:
        if self.sides or len(event["sides"]) != 2:
            raise ValueError("a battle starts once, with two sides")
        self.models = event.get("models", False)
        self.sides = dict(enumerate(event["sides"]))
        self.ships = dict(enumerate(event["ships"]))
        self.groups = dict(enumerate(event["groups"]))
        owners = [ship["side"] for ship in event["ships"]]
        if mission := event.get("mission"):
            self.terrain = dict(enumerate(mission["terrain"]))
            self.goals = dict(enumerate(mission["goals"]))
            owners += [goal["side"] for goal in mission["goals"]]
            owners += [zone["side"] for zone in mission["zones"]]
            named = [ship for goal in mission["goals"] for ship in goal["ships"]]
            named += [piece["ship"] for piece in mission["terrain"] if piece["ship"] is not None]
            owners += map(self.side, named)
        if any(side not in self.sides for side in owners):
            raise LookupError("no such side")
        for group in event["groups"]:
            if not group.get("boats"):
                self.system(group["ship"], group["hangar"])
            if group["side"] != self.side(group["ship"]):
                raise ValueError("a group starts aboard a ship of its own side")
        self.salvoes = {index: card["salvoes"] for index, card in self.ships.items()}
        self.endurance = {index: card["endurance"] for index, card in self.groups.items()}

    def note(self, event: ev.ThrustEvent) -> None:
        """Once an event has been told."""
        if event["kind"] in ("launch", "take_off", "craft") and "endurance" in event:
            told: Mapping[str, Any] = event
            self.endurance[told["group"]] = told["endurance"]
        match event["kind"]:
            case "launch" | "defence" | "interception" | "burst" | "caught" if (
                event["marker"] is not None
            ):
                self.strengths[event["marker"]] = event["strength"]
        match event["kind"]:
            case "fire_over" | "turn":
                self.checking = event["kind"] == "fire_over"
            case "attack":
                self.ranges[event["ship"], event["target"]] = event["distance"]
            case "launch":
                self.markers[event["marker"]] = event
                self.salvoes[event["ship"]] = event["salvoes"]
            case "salvoes_lost":
                self.salvoes[event["ship"]] = event["salvoes"]
            case "fate" | "appear":
                special = event["cause"] in ("captured", "forfeit")
                self.fates[event["ship"]] = event["cause"] if special else event["fate"]
            case "return":
                self.fates.pop(event["ship"], None)
            case "goal" if event["met"]:
                self.goals_met.add(event["goal"])
            case "fly":
                self.wards[event["group"]] = self.ward(event)
                self.endurance[event["group"]] = event["endurance"]
            case "absorbed":
                self.wards.pop(event["group"], None)
            case "recovery":
                self.wards.pop(event["group"], None)
                aboard = event["group"] if event["joining"] is None else event["joining"]
                self.endurance[aboard] = event["endurance"]
            case "dogfight" | "interception" | "morale" | "strafe" | "grown":
                self.endurance[event["group"]] = event["endurance"]

    def ward(self, event: ev.Flew) -> str:
        """What a group screens; empty if nothing."""
        if event["ward_ship"] is not None:
            return self.title(event["ward_ship"])
        return "" if event["ward_group"] is None else self.groups[event["ward_group"]]["tag"]

    def shot_down(self, marker: int, kills: int, strength: int) -> str:
        """What defensive fire did to a marker, which has this strength left."""
        if kills and self.markers[marker]["flight"] == "bursts":
            return f"strength cut to {strength}"
        return kills_text(kills, strength)

    def place(self, words: str, x: float, y: float) -> str:
        """A point after the words that lead to it; nothing, if models hold the positions."""
        return "" if self.models else f"{words} {point(x, y)}"

    def side(self, ship: int) -> int:
        return self.ships[ship]["side"]

    def title(self, ship: int) -> str:
        card = self.ships[ship]
        return f"{card['tag']} {card['name']}"

    def about(self, rule: str, ship: int, style: Style, *parts: Part, depth: int = 2) -> Line:
        """A line that starts with the ship's title."""
        return line(depth, style, self.side(ship), rule, self.title(ship), *parts)

    def system(self, ship: int, system: int) -> ev.SystemCard:
        if system < 0:
            raise LookupError("no such system")
        return self.ships[ship]["systems"][system]

    def called(self, ship: int, system: int) -> str:
        """With the number that orders use."""
        card = self.system(ship, system)
        name, _, last = card["name"].rpartition(" ")
        return f"{name if last in _MODES.get(card['kind'], ()) else card['name']} #{system + 1}"


def point(x: float, y: float) -> str:
    return f"({number(x)}, {number(y)})"


def damage_text(event: Mapping[str, Any]) -> str:
    parts = [f"{event[boxes]} {boxes}" for boxes in ("armour", "hull") if event[boxes]]
    held = event.get("damage", 0)  # by a reflex field, if it struck no box
    return ", ".join(parts) or (f"{held} damage to the reflex field" if held else "no damage")


def kills_text(kills: int, left: int) -> str:
    return f"{counted(kills, 'kill')}, {left or 'none'} left" if kills else "miss"


def screened(level: int) -> str:
    return f", screen {level}" if level else ""


def waves(dice: list[list[int]], needs: int = 0) -> list[Part]:
    """A throw and its re-rolls."""
    parts: list[Part] = []
    for faces in dice:
        parts += [", re-roll " if parts else " ", throw(faces, needs)]
    return parts


def salvoes_text(salvoes: list[int]) -> str:
    """What all the magazines hold together."""
    standard, extended = sum(salvoes[::2]), sum(salvoes[1::2])
    kinds = [counted(standard, "salvo", "salvoes")] if standard else []
    kinds += [counted(extended, "ER salvo", "ER salvoes")] if extended else []
    return " and ".join(kinds) or "no salvoes"
