"""A posted ship's fighters, gunboats, salvoes and settings."""

import re
from typing import Any

from firecon.files.errors import InputError
from firecon.files.forms import as_key, fill
from firecon.files.thrust.loadouts import LoadoutForm
from firecon.files.thrust.ships import MOST_SYSTEMS
from firecon.files.thrust.stat_blocks.frame import Facts
from firecon.files.thrust.stat_blocks.items import FIGHTERS, Item, Line
from firecon.files.thrust.stat_blocks.notes import Notes
from firecon.files.thrust.stat_blocks.systems import Fitted, Systems
from firecon.files.words import plural
from firecon.thrust.design.loadout import NO_FIGHTERS
from firecon.thrust.design.rules import HANGAR, Rules
from firecon.thrust.design.ship_design import Design
from firecon.thrust.model.groups import FULL_GROUP

_OWN_KEYS = {"pulser": "pulsers", "heavy_missile": "missiles"}
_GROUPS = re.compile(
    r"(?:(\d{1,3}) ?(x ?)?)?((?:(?:groups?|squadrons?) of )?.*?) ?(groups?|squadrons?|wings?)?",
    re.IGNORECASE | re.ASCII,
)


def _parts(text: str) -> list[str]:
    """One more than a load-out can hold is enough to refuse it."""
    return [part.strip() for part in re.split("[,;]", text) if part.strip()][: MOST_SYSTEMS + 1]


def _groups(line: Line, item: Item, notes: Notes) -> list[str]:
    """A type for each group, or "" where the post gives none."""
    if item.what == FIGHTERS:
        variants = ["long range" if word == "long" else word for word in item.variants]
        kind = " ".join([*variants, item.facts["type"], item.facts.get("role", "")])
        grouped = "group" in item.facts or bool(re.search(r"\dx|\bx|group|squad", item.text, re.I))
        count = item.number if item.count is None else item.count
        entries = [(count, grouped, kind)]
    else:
        found = filter(None, map(_GROUPS.fullmatch, _parts(item.facts["fighters"])))
        entries = [
            (int(each[1]) if each[1] else None, bool(each[2] or each[4]), each[3]) for each in found
        ]
    groups: list[str] = []
    for count, grouped, kind in entries:
        if count and not grouped:
            count = count // FULL_GROUP if count % FULL_GROUP == 0 else count
            notes.about(line, item, f"is taken as {plural(count, 'group')}.")
        kind = re.sub(r"\b(?:(?:groups?|squadrons?) of|fighters?)\b", "", kind.casefold())
        kind = " ".join(kind.replace("bomber", "" if "torpedo" in kind else "torpedo").split())
        groups += [kind] * min(1 if count is None else count, MOST_SYSTEMS)
    return groups[: MOST_SYSTEMS + 1]


def _fighters(facts: Facts, systems: Systems) -> tuple[list[str] | None, Line | None]:
    """Adds hangars for fighters that have none."""
    notes = systems.notes
    named = [(line, item) for line in facts.block for item in line.items if item.what == FIGHTERS]
    named += facts.each("fighters")
    groups = [group for line, item in named for group in _groups(line, item, notes)]
    kinds = systems.rules.systems
    hangars = sum(f.keys["count"] for f in systems.fitted if kinds[f.keys["kind"]].role is HANGAR)
    if not groups or (not hangars and set(groups) == {NO_FIGHTERS}):
        return ([NO_FIGHTERS] if named and hangars else None), None
    line, item = named[0]
    counted = any(re.search(r"\d", item.text) for _, item in named)
    if not hangars:
        hangars = len(groups)
        systems.fitted.append(Fitted({"kind": "hangar", "count": hangars}, item))
        notes.add(
            line, f"no hangar is listed, so {hangars} {'is' if hangars == 1 else 'are'} added."
        )
    elif counted and len(groups) < hangars:
        notes.add(line, f"these fighters fill {len(groups)} of {hangars} hangars.")
        groups += [NO_FIGHTERS] * (hangars - len(groups))
    if not any(groups) and len(groups) <= hangars:
        notes.add(line, "no type of fighter is stated; assumed standard.")
        return None, line
    return [group or "standard" for group in groups], line


def listed_fighters(line: Line, notes: Notes) -> list[tuple[Line | None, dict[str, Any]]]:
    """As `choices`, for a catalogue ship in a fleet list."""
    items = [item for item in line.items if item.what == FIGHTERS]
    groups = [group or "standard" for item in items for group in _groups(line, item, notes)]
    return [(line, {"fighters": groups})] if groups else []


def _squadron(text: str) -> dict[str, Any]:
    """As in `4 beam, 2 gatling (heavy, ECM 1)`."""
    boats, _, more = text.removesuffix(")").partition("(")
    levels = [re.fullmatch(r"ecm[ -]?([0-9])", part, re.IGNORECASE) for part in _parts(more)]
    mods = [part for part, level in zip(_parts(more), levels, strict=True) if not level]
    return {"boats": _parts(boats), "mods": mods, "ecm": sum(int(n[1]) for n in levels if n)}


def _setting_keys(kind: str, choices: list[str]) -> dict[str, Any]:
    return {_OWN_KEYS[kind]: choices} if kind in _OWN_KEYS else {"settings": {kind: choices}}


def choices(facts: Facts, systems: Systems) -> list[tuple[Line | None, dict[str, Any]]]:
    """Each part of the load-out as the keys of its form, after the line that states it."""
    fighters, line = _fighters(facts, systems)
    parts: list[tuple[Line | None, dict[str, Any]]] = [(line, {"fighters": fighters})]
    squadrons = [_squadron(item.facts["gunboats"]) for _, item in facts.each("gunboats")]
    if squadrons:
        parts.append((facts.places["gunboats"][0], {"gunboats": squadrons}))
    if salvoes := facts.number("er_salvoes") or systems.er_salvoes:
        parts.append((None, {"er_salvoes": salvoes}))
    for kind in dict.fromkeys(each.keys["kind"] for each in systems.fitted if each.setting):
        usual = next(iter(systems.rules.systems[kind].settings))
        alike = [each for each in systems.fitted if each.keys["kind"] == kind]
        chosen = [
            each.setting or usual
            for each in alike
            for _ in range(min(each.keys["count"], MOST_SYSTEMS))
        ]
        if len(systems.rules.systems[kind].settings) > 1 or set(chosen) != {usual}:
            parts.append((None, _setting_keys(kind, chosen)))
    for line, item in facts.each("settings"):
        kind, _, listed = item.facts["settings"].partition(" - ")
        parts.append((line, _setting_keys(as_key(kind), _parts(listed) or [""])))
    return parts


def checked(
    parts: list[tuple[Line | None, dict[str, Any]]], design: Design, rules: Rules, notes: Notes
) -> LoadoutForm:
    """A part that the ship cannot take is reported, and the rest are kept."""
    keys: dict[str, Any] = {}
    for line, part in parts:
        try:
            fill(LoadoutForm, part, "").check(design, rules)
        except (InputError, ValueError) as error:
            text = f"this part of the load-out was left out ({str(error).splitlines()[0]})."
            notes.add(line, text) if line else notes.of_ship.append(text[0].upper() + text[1:])
        else:
            settings = keys.get("settings", {}) | part.get("settings", {})
            keys |= part | {"settings": settings}
    return fill(LoadoutForm, {key: value for key, value in keys.items() if value}, "")
