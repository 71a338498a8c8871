"""A ship's systems and load-out in one edition, from the items that name them."""

import functools
import json
import re
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from firecon.files.errors import quoted
from firecon.files.thrust.ships import MOST_SYSTEMS
from firecon.files.thrust.stat_blocks import patterns
from firecon.files.thrust.stat_blocks.items import SYSTEM, Item, Line, whole
from firecon.files.thrust.stat_blocks.notes import Notes
from firecon.thrust.design.choices import arc_choices
from firecon.thrust.design.loadout import ER_SALVO_MASS, SALVO_MASS, TWO_STAGE_SALVO_MASS
from firecon.thrust.design.masses import fitting_arcs, item_mass
from firecon.thrust.design.rules import MAGAZINE, TORPEDO_MAGAZINE, Rules, SystemKind
from firecon.thrust.design.ship_design import Fitting
from firecon.thrust.space.arcs import ALL_ARCS, ARC_NAMES, adjacent, arc_names, arcs_named

_LEVELLED = {"ecm", "area_ecm", "stealth_field"}  # one item for each level, as screens may be
_LOAD_MASS = {"magazine_er": ER_SALVO_MASS, "magazine_two_stage": TWO_STAGE_SALVO_MASS}
_CENTRES = {"port": "FP", "starboard": "FS", "stbd": "FS", "rear": "A"}
_INERT = re.compile(
    r'(?:(\d{1,3}) ?x )?(".*"|.+?)(?: \((?:mass ([\d.e-]{1,25}) each)?,? ?'
    r"(?:cost ([\d.e-]{1,25}) each)?\))?",
    re.IGNORECASE | re.ASCII,
)


@dataclass
class Fitted:
    """An entry of the design's systems, and the item that it came from."""

    keys: dict[str, Any]
    item: Item
    setting: str = ""


@dataclass
class Systems:
    rules: Rules
    ship_mass: int
    notes: Notes
    stated_continuum: bool
    fitted: list[Fitted] = field(default_factory=list)
    unknown: list[dict[str, Any]] = field(default_factory=list)
    er_salvoes: int = 0
    misfits: int = 0  # items that another edition may know better

    def add(self, line: Line, item: Item) -> None:
        stated = item.stated or (line.stated if _is_alone(line, item) else {})
        kind = item.kinds.get(self.rules.edition)
        if item.count == 0:
            return
        if any(k.key == "damage_control" for k in item.kinds.values()) and self._is_crew(item):
            self.notes.about(line, item, 'is taken as its crew; write "extra DCP" for more.')
            return
        if kind is None:
            self.misfits += item.what == SYSTEM
            self._add_unknown(line, item, stated)
            return
        if "loose" in item.facts or "unnamed" in item.facts:
            self.notes.about(line, item, f"is taken to mean {quoted(kind.name)}.")
        self._add_known(line, item, kind, stated)

    def _is_crew(self, item: Item) -> bool:
        """Every ship has damage control parties, and only Continuum sells more."""
        return not self.stated_continuum and not re.search("extra|additional", item.text, re.I)

    def add_inert(self, line: Line, item: Item) -> None:
        """From the writer's own `Inert:` line."""
        found = _INERT.fullmatch(item.facts["inert"])
        if found is None:
            self.notes.unread(line, item.text)
            return
        count, name, mass, cost = found.groups()
        with suppress(ValueError):
            name = json.loads(name) if name.startswith('"') else name
        self.unknown.append({"name": name, "count": count or 1, "mass": mass, "cost": cost})

    def _add_unknown(self, line: Line, item: Item, stated: dict[str, float]) -> None:
        count, name = item.count or 1, item.name
        name += "" if item.number is None else f" {item.number}"
        share = 1 if "each" in stated else count
        figures = {key: n / share for key, n in stated.items() if key in ("mass", "cost")}
        self.unknown.append({"name": name[:120], "count": count, **figures})
        taken = [f"{key} {figure * count:g}" for key, figure in figures.items()]
        self.notes.about(
            line,
            item,
            "was not understood, and is kept as an inert system"
            + (f" of {' and '.join(taken)}" + " in all" * (count > 1) if taken else "")
            + ".",
        )

    def _add_known(
        self, line: Line, item: Item, kind: SystemKind, stated: dict[str, float]
    ) -> None:
        def say(text: str) -> None:
            self.notes.about(line, item, text)

        sizing, facts = kind.sizing, item.facts
        count, size, number = item.count, item.size, item.number
        keys: dict[str, Any] = {"kind": kind.key}
        doubtful = "counted_last" in facts
        levelled = kind.role.screens or kind.key in _LEVELLED
        if sizing.has_classes() and size is None:
            size, number = number, None
            if size and not levelled and re.search(r"(?:s|:) \d", item.text, re.IGNORECASE):
                say(f"is taken as class {size}.")
        elif sizing.sized and not {"salvoes", "carries"} & facts.keys() and "mass" not in stated:
            if number is None and "x" not in item.text[:5].casefold():
                number, count = count, None
            if number is not None:
                say(f"is taken as mass {number}.")
            keys["mass"], number = number, None
        if number is not None and count is None:
            count, number = number, None
            if any(other.sizing.has_classes() for other in item.kinds.values()) and not levelled:
                self.misfits += "-" in item.text
                doubtful = True
        if doubtful:
            say(f"is taken as {count or 1} of them.")
        if levelled and not sizing.has_classes() and (size or number):
            count, size, number = (count or 1) * (size or number or 1), None, None
        elif levelled and sizing.has_classes() and size is None:
            count, size = 1, count or 1
            say(f"is taken as level {size}.")
        if not sizing.has_classes() and (number or size or 1) > 1:
            self.misfits += 1
            say(f"has no class {number or size} in these rules, so that number was left out.")
            size = None
        if count == 0 or (size == 0 and levelled):
            return
        keys |= {key: int(facts[key]) for key in ("carries", "turret", "magazine") if key in facts}
        keys["class"] = size
        self._weigh(line, item, kind, keys, stated, count or 1)
        groups = self._arc_groups(line, item, count)
        for many, arcs in groups:
            own = keys | {"count": many, "arcs": arcs, "arcs_assumed": "assumed" in facts}
            each = stated.get("mass") if len(groups) == 1 else None
            self._complete(line, item, kind, own, each, "each" in stated)
            self.fitted.append(Fitted(own, item, facts.get("setting", "")))
        if "salvoes" in facts and kind.role not in (MAGAZINE, TORPEDO_MAGAZINE):
            self._add_magazine(line, item, kind)

    def _salvo_mass(self, item: Item, kind: SystemKind) -> int:
        salvoes = int(item.facts["salvoes"])
        if "er" in item.facts and kind.key not in _LOAD_MASS:
            self.er_salvoes += salvoes
            return salvoes * ER_SALVO_MASS
        return salvoes * (
            1 if kind.role is TORPEDO_MAGAZINE else _LOAD_MASS.get(kind.key, SALVO_MASS)
        )

    def _add_magazine(self, line: Line, item: Item, launcher: SystemKind) -> None:
        magazine = self.rules.systems.get(launcher.needs)
        if magazine is None or magazine.role not in (MAGAZINE, TORPEDO_MAGAZINE):
            self.notes.about(line, item, "has no magazine, so its salvoes were left out.")
            return
        mass = self._salvo_mass(item, magazine)
        self.fitted.append(Fitted({"kind": magazine.key, "mass": mass, "count": 1}, item))
        self.notes.about(line, item, f"is given one magazine, of mass {mass}.")

    def _weigh(
        self,
        line: Line,
        item: Item,
        kind: SystemKind,
        keys: dict[str, Any],
        stated: dict[str, float],
        count: int,
    ) -> None:
        """The mass of a hold, a magazine or anything else that its designer sizes."""
        if not kind.sizing.sized or keys.get("mass") or "carries" in keys:
            return
        if "salvoes" in item.facts and kind.role in (MAGAZINE, TORPEDO_MAGAZINE):
            keys["mass"] = self._salvo_mass(item, kind)
        elif "mass" in stated:
            keys["mass"] = int(stated["mass"] / (1 if "each" in stated else count)) or None
            if count > 1 and "each" not in stated:
                self.notes.about(line, item, f"is taken as mass {keys['mass']} each.")
        else:
            self.notes.about(line, item, "states no mass, so it weighs and costs nothing.")

    def _arc_groups(
        self, line: Line, item: Item, count: int | None
    ) -> list[tuple[int | None, list[str]]]:
        """How many bear on which arcs, as in `2 x Beam 2 (AP/FP/F, F/FS/AS)`."""
        groups = [(many, self._arcs(line, text)) for many, text in item.arcs]
        if len(groups) == 1 and groups[0][0] is None and groups[0][1]:
            arcs = groups[0][1]
            apart = "," in item.arcs[0][1] and not adjacent(arcs_named(arcs))
            if not (apart and len(arcs) == count):
                return [(count, arcs)]
            groups = [(None, [arc]) for arc in arcs]
        total = sum(many or 1 for many, _ in groups)
        if groups and count in (None, total):
            return [(many or 1, arcs) for many, arcs in groups]
        if groups:
            self.notes.about(line, item, f"has arcs for {total}, so all {count} take the first.")
        return [(count, groups[0][1] if groups else [])]

    def _arcs(self, line: Line, text: str) -> list[str]:
        if text == "all":
            return list(ARC_NAMES)
        words = [word.casefold() for word in patterns.ONE_ARC.findall(text)]
        short = [re.sub(r"fore|forward|aft|[ -]|ort|tarboard", _initial, word) for word in words]
        arcs = list(dict.fromkeys(word.upper() for word in short))
        if len(arcs) == 2 and re.fullmatch(r"\w\w? ?- ?\w\w?", text):
            first, last = map(ARC_NAMES.index, arcs)
            run = [ARC_NAMES[(first + step) % 6] for step in range((last - first) % 6 + 1)]
            if not adjacent(arcs_named(arcs)):
                self.notes.add(line, f"{quoted(text)} is taken as {'/'.join(run)}.")
                return run
        return arcs

    def _complete(
        self,
        line: Line,
        item: Item,
        kind: SystemKind,
        keys: dict[str, Any],
        mass: float | None,
        each: bool,
    ) -> None:
        """Choose the class, arcs and count that the item lacks, to suit any mass that it states."""
        facts, sizing = item.facts, kind.sizing
        wanted = whole(facts["arc_count"]) if "arc_count" in facts else 0
        wanted = wanted or int(facts.get("degrees", 0)) // 60 or 2 * ("broadside" in facts)
        if keys["arcs"] and wanted not in (0, len(keys["arcs"])):
            self.notes.about(line, item, f"names {len(keys['arcs'])} arcs, not {wanted}.")
        no_class = sizing.has_classes() and not keys["class"]
        options = [
            (size, arcs)
            for size in (range(1, 7 if mass else 2) if no_class else [keys["class"]])
            for arcs in self._mounts(kind, min(size or 1, 100), keys["arcs"], wanted, facts)
        ]
        size, arcs, count = *options[0], keys["count"] or 1
        for size_, arcs_ in options if mass else []:
            fitting = Fitting(
                kind.key, 1, min(size_ or 0, 100), arcs_named(arcs_), keys.get("mass") or 0
            )
            weight = item_mass(kind, fitting, self.ship_mass, [])
            if mass and weight * (1 if each else count) == mass:
                size, arcs = size_, arcs_
                break
        else:
            plain = Fitting(kind.key, 1, min(size or 0, 100), arcs_named(arcs))
            weight = item_mass(kind, plain, self.ship_mass, [])
            if mass and weight and not (keys["count"] or each or mass % weight):
                count = min(int(mass / weight), MOST_SYSTEMS)
                self.notes.about(line, item, f"is taken as {count} of them, by its mass.")
        if no_class:
            self.notes.about(line, item, f"states no class; assumed {size}.")
        goes_unsaid = fitting_arcs(kind, Fitting(kind.key, size=min(size or 0, 100)))
        if arcs != keys["arcs"] and wanted != 6:
            keys["arcs_assumed"] = True
            self.notes.about(line, item, f"names no arcs; assumed {_shown(arcs)}.")
        elif not arcs and goes_unsaid not in (0, ALL_ARCS) and "by_default" not in facts:
            self.notes.about(
                line, item, f"names no arcs; assumed {_shown(arc_names(goes_unsaid))}."
            )
        if "by_default" in facts and arcs_named(arcs) == goes_unsaid:
            arcs = []
        if arcs and not sizing.mounts and len(arcs) < 6:
            self.misfits += 1
            self.notes.about(line, item, "has no arcs in these rules, so they were left out.")
            arcs = []
        keys |= {"class": size, "arcs": arcs, "count": count}

    def _mounts(
        self, kind: SystemKind, size: int, arcs: list[str], wanted: int, facts: dict[str, str]
    ) -> list[list[str]]:
        """The arcs that it may have, the likeliest first."""
        offered = sorted(kind.sizing.mounts_of(size))
        if size in kind.broadsides:
            offered.sort(key=lambda number: number == 2)
        centre = _CENTRES.get(facts.get("side", "").casefold(), "F")
        unsaid = fitting_arcs(kind, Fitting(kind.key, size=size))
        if arcs or not (wanted or (offered and (not unsaid or "side" in facts))):
            return [arcs]
        runs = []
        for number in [wanted] if wanted else offered:
            if number == 2 and size in kind.broadsides:
                runs.append(["FS", "AS"] if centre == "FS" else ["AP", "FP"])
            else:
                runs.append(list(_run(number, centre)))
        return runs


@functools.cache
def _run(number: int, centre: str) -> tuple[str, ...]:
    runs = arc_choices(number)
    return tuple(next((run for run in runs if run[(number - 1) // 2] == centre), runs[0]))


def _initial(found: re.Match[str]) -> str:
    return {"fore": "f", "forward": "f", "aft": "a"}.get(found[0], "")


def _shown(arcs: list[str]) -> str:
    return "all six" if len(arcs) == 6 else "/".join(arcs)


def _is_alone(line: Line, item: Item) -> bool:
    return all(other is item or "weapons" in other.facts for other in line.items)
