"""A ship's name, mass, hull, armour and drives, from the facts that its lines state."""

import re
from itertools import zip_longest
from typing import Any

from firecon.files.errors import InputError, quoted
from firecon.files.forms import as_lookup
from firecon.files.thrust.stat_blocks import patterns
from firecon.files.thrust.stat_blocks.items import FACT, Item, Line, amount, is_plain_title
from firecon.files.thrust.stat_blocks.lines import LONGEST_LINE
from firecon.files.thrust.stat_blocks.notes import Notes
from firecon.thrust.design.construction import split, usual_rows
from firecon.thrust.design.masses import percent

_TONNES = 100  # in one mass
_FACTIONS = {
    as_lookup(name): name
    for name in ("NAC", "ESU", "FSE", "NSL", "UNSC", "Kra'Vak", "Phalon", "Sa'Vasku")
}
# These may be stated many times, and are read line by line.
_REPEATED = {
    *("weapons", "layer", "boxes", "named", "inert", "fighters", "gunboats", "settings", "notes"),
    *("hull_row", "armour_row", "basic_hull", "total"),
}
# Their wording may differ without contradiction.
_FLAGS = {"advanced", "continuum", "fleet_book", "civilian", "advanced_ftl"}
_LONGEST_PROSE = 2000


class Facts:
    """The first statement of each fact. One that contradicts it is reported."""

    def __init__(self, block: list[Line], notes: Notes) -> None:
        self.block = block
        self.stated: dict[str, str] = {}
        self.places: dict[str, tuple[Line, Item]] = {}
        self._repeated: dict[str, list[tuple[Line, Item]]] = {}
        for line in block:
            for item in line.items:
                for key, text in item.facts.items() if item.what == FACT else ():
                    self.places.setdefault(key, (line, item))
                    first = self.stated.setdefault(key, text)
                    if key in _REPEATED:
                        self._repeated.setdefault(key, []).append((line, item))
                    elif first.casefold() != text.casefold() and key not in _FLAGS:
                        earlier = self.places[key][0].number
                        notes.about(line, item, f"was left out, as it differs from line {earlier}.")

    def __contains__(self, key: str) -> bool:
        return key in self.stated

    def each(self, key: str) -> list[tuple[Line, Item]]:
        return self._repeated.get(key, [])

    def number(self, key: str) -> int | None:
        return int(self.stated[key]) if key in self else None

    def amount(self, key: str) -> float | None:
        return amount(self.stated[key]) if key in self else None

    def numbers(self, key: str) -> list[int]:
        return [int(number) for number in re.findall(r"\d+", self.stated.get(key, ""))]

    def column(self, key: str, column: str = "mass") -> float | None:
        """A figure from the row of a table that has nothing else, such as `Hull 15 30`."""
        if key not in self:
            return None
        line, item = self.places[key]
        return (line.stated if len(line.items) == 1 and line.stated else item.stated).get(column)


def headings(block: list[Line]) -> list[Line]:
    """The line that names the ship, if any does, and then one that gives only its type."""
    above: list[Line] = []
    for line in block:
        above += [line] if line.title else []
        if line.has_systems() or {"mass", "hull", "thrust"} & line.facts().keys():
            break
    plain = [line for line in above if is_plain_title(line.title)]
    if (
        len(above) > 1
        and plain[-1:] == above[-1:]
        and patterns.BARE_TYPE.fullmatch(plain[-1].title)
    ):
        return above[-2:]
    return (plain or above or [line for line in block if is_plain_title(line.title)][:1])[-1:]


def title_parts(title: str, has_faction: bool) -> dict[str, str]:
    """As in `2 x NAC Heron class destroyer`."""
    parts = {}
    if copies := re.match(r"([0-9]{1,3}) ?x (?=.)", title, re.IGNORECASE):
        parts["copies"], title = copies[1], title[copies.end() :]
    first, _, rest = re.sub(r"^([^ /]+)/", r"\1 ", title).partition(" ")
    if rest and not has_faction and as_lookup(first) in _FACTIONS:
        parts["faction"], title = _FACTIONS[as_lookup(first)], rest
    if classed := patterns.CLASS_TITLE.fullmatch(title):
        title = classed[1]
        parts |= {"type": classed[2]} if classed[2] else {}
    return parts | {"name": re.sub(r'^"([^"]+)"$', r"\1", title.strip())}


def _name_in_remarks(block: list[Line], notes: Notes) -> str:
    for line in block:
        if line.remark and (found := re.search(r"\b([A-Z][\w']{1,40})[ -][Cc]lass\b", line.text)):
            notes.add(line, f'the name "{found[1]}" is taken from here.')
            return found[1]
    notes.of_ship.append("No name was found.")
    return "Unnamed ship"


def names(facts: Facts, notes: Notes) -> dict[str, Any]:
    """The name, type and faction, with the source and the designer's notes."""
    stated = facts.stated
    used = headings(facts.block)
    if used and "name" in facts and as_lookup(used[0].title) != as_lookup(stated["name"]):
        used = []
    for line in facts.block:
        if line.title and not any(line is each for each in used):
            notes.unread(line, line.title)
    title = stated.get("name") or (used[0].title if used else stated.get("class_", ""))
    keys: dict[str, Any] = title_parts(title[:LONGEST_LINE], "faction" in facts)
    if "name" in facts and facts.places["name"][1].exact:
        keys = {"name": title}
    if "copies" in keys:
        stated.setdefault("copies", keys.pop("copies"))
    keys["name"] = keys["name"] or _name_in_remarks(facts.block, notes)
    types = [stated.get("type"), keys.get("type"), *(line.title for line in used[1:])]
    types += [stated.get("class_")] if used or "name" in facts else []
    keys["type"] = next(filter(None, types), "")
    for other in filter(None, types):
        if as_lookup(other) != as_lookup(keys["type"]):
            notes.of_ship.append(f"A ship can have only one type, so {quoted(other)} was left out.")
    keys |= {key: stated[key] for key in ("faction", "erratum") if key in facts}
    if "source" in facts:
        page = stated.get("page", "")
        number = re.fullmatch(r"[0-9]{1,6}", page)
        keys["source"] = {"book": stated["source"], "page": int(page) if number else page}
    elif "page" in facts:
        notes.unread(facts.places["page"][0], facts.places["page"][1].text)
    prose = ""
    for line, item in facts.each("notes"):
        longer = f"{prose} {item.facts['notes']}".strip()
        if len(longer) > _LONGEST_PROSE:
            notes.about(line, item, f"was left out: notes hold {_LONGEST_PROSE} characters.")
        else:
            prose = longer
    return keys | {"notes": prose}


def ship_mass(facts: Facts, notes: Notes) -> int:
    tonnes = facts.amount("tonnes")
    base = facts.column("basic_hull") or facts.column("basic_hull", "cost")
    mass = facts.amount("mass") or base or facts.amount("total_mass")
    if mass is None and (mass := facts.column("total")):
        notes.of_ship.append(f"No mass is stated, so the table's total of {mass:g} is taken.")
    elif mass is None and tonnes:
        mass = round(tonnes / _TONNES)
        notes.about(*facts.places["tonnes"], f"is taken as mass {mass}.")
    if not mass:
        raise InputError("", 'it states no mass; add a line such as "Mass: 30"')
    if tonnes is not None and round(tonnes / _TONNES) != mass:
        notes.about(*facts.places["tonnes"], f"does not match mass {mass:g}, which is used.")
    if mass % 1:
        raise InputError("", f"its mass of {mass:g} should be a whole number")
    return int(mass)


def hull(facts: Facts, mass: int, faction: str, notes: Notes) -> dict[str, Any]:
    rows_stated = facts.numbers("split")
    word = re.sub("^av.*", "average", facts.stated.get("strength", "").casefold())
    share = facts.number("hull_share") or patterns.HULL_SHARES.get(word)
    boxes = facts.number("hull")
    if boxes is None:
        columns = filter(None, map(facts.column, ("hull_row", "strength", "hull_share")))
        boxes = sum(rows_stated) or int(next(columns, 0)) or None
    if boxes is None:
        boxes = percent(mass, share or patterns.HULL_SHARES["average"])
        notes.of_ship.append(
            f"The hull is taken as {share}% of the mass, which is {boxes} boxes."
            if share
            else f"No hull is stated; assumed an average one of {boxes} boxes."
        )
    elif share and boxes != percent(mass, share):
        notes.of_ship.append(
            f"A hull of {share}% would have {percent(mass, share)} boxes; "
            f"the stated {boxes} are used."
        )
    rows = facts.number("rows")
    if rows is None and rows_stated:
        rows = facts.stated["split"].count("/") + 1 if "/" in facts.stated["split"] else 0
        rows = rows or len(rows_stated)
    if rows is None:
        rows = usual_rows(as_lookup(faction))
        notes.of_ship.append(f"No hull rows are stated; assumed {rows}.")
    laid = split(boxes, rows) if 0 < rows <= 100 else []
    if rows_stated and list(filter(None, rows_stated)) != list(filter(None, laid)):
        shown = "/".join(map(str, laid))
        notes.add(facts.places["split"][0], f"the rules lay {boxes} boxes out as {shown}.")
    return {"hull": boxes, "rows": rows, "book_hull": "book_hull" in facts}


def armour(facts: Facts, notes: Notes) -> dict[str, Any]:
    layers = facts.numbers("armour")
    if not layers and (boxes := facts.column("armour_row")):
        layers = [int(boxes)]
    for line, item in facts.each("layer"):
        if int(item.facts["layer"]) == len(layers) + 1:
            layers.append(int(item.facts["boxes"]))
        else:
            notes.unread(line, item.text)
    regenerative = layers[:] if "all_regenerative" in facts else facts.numbers("regenerative")
    if more := facts.numbers("regenerating"):
        layers = [sum(pair) for pair in zip_longest(layers, more, fillvalue=0)]
        regenerative = [sum(pair) for pair in zip_longest(regenerative, more, fillvalue=0)]
    if "outer_first" in facts:
        regenerative += [0] * (len(layers) - len(regenerative)) * bool(regenerative)
        layers, regenerative = layers[::-1], regenerative[::-1]
    elif len(layers) > 1 and "inner_first" not in facts:
        notes.of_ship.append(
            f"The armour's first layer, of {layers[0]}, is taken as the innermost."
        )
    if layers and "unarmoured" in facts:
        notes.about(*facts.places["unarmoured"], "was left out, as armour is stated too.")
    return {"armour": layers, "regenerative": regenerative}


def drives(facts: Facts, faction: str, notes: Notes) -> dict[str, Any]:
    """If the post is silent on FTL, so are these keys."""
    keys: dict[str, Any] = {"thrust": facts.number("thrust")}
    if "node" in facts:
        keys["drive"] = "node"
    elif "advanced" in facts or "suffix_a" in facts:
        keys["drive"] = "advanced"
    elif as_lookup(faction) == "kravak" and "standard" not in facts:
        keys["drive"] = "advanced"
        notes.of_ship.append("The drive is assumed to be advanced, as the Kra'Vak's are.")
    if keys["thrust"] is None and "node" not in facts:
        keys["thrust"] = 0
        notes.of_ship += [] if "adrift" in facts else ["No thrust is stated; assumed 0."]
    if "ftl" in facts or "no_ftl" in facts:
        keys["ftl"] = "no_ftl" not in facts
        keys["advanced_ftl"] = keys["ftl"] and "advanced_ftl" in facts
    if "ftl" in facts and "no_ftl" in facts:
        notes.about(*facts.places["ftl"], "was left out, as the ship is also said to have none.")
    return keys
