"""Choosing what to keep of an imported ship, so that an export gives it back."""

from dataclasses import dataclass, field, replace

from firecon.files.ftlibship import kept, names
from firecon.files.ftlibship.entries import Part, Translator
from firecon.files.ftlibship.names import ARCS_ASSUMED, OURS, Entry
from firecon.files.ftlibship.shapes import ForeignShip, Group, Squadron
from firecon.thrust.design.ship_design import FLEET_BOOK
from firecon.thrust.model.groups import FULL_GROUP

_LINKS = ("magazine", "weapons")
_DRIVE_KEYS = {"name", "id", "thrust", "advanced", "transferMass"}


@dataclass
class Contents:
    """A ship's entries, as they were understood. Craft have their names or keys in a load-out."""

    drives: dict[str, Entry] = field(default_factory=dict)  # "drive" and "ftl"
    parts: list[Part] = field(default_factory=list)
    groups: list[tuple[str, Group]] = field(default_factory=list)
    squadrons: list[tuple[Entry, Squadron]] = field(default_factory=list)
    inert_links: set[str] = field(default_factory=set)  # the ids and hangars of inert entries


def _is_plain(part: Part, translator: Translator) -> bool:
    """Whether an export would write the same entry unaided."""
    written = translator.write(replace(part.fitting, count=1), part.row.setting)
    ignored = {"id", ARCS_ASSUMED, *_LINKS}
    ignored |= {"leftArc"} if part.entry.get("numArcs") == 6 else set()
    ignored |= {"capacity"} if part.row.name == "mineLayer" else set()
    ignored |= {OURS} if part.row.kind in names.MAGAZINE_OF else set()
    ours, theirs = (
        {key: value for key, value in entry.items() if value and key not in ignored}
        for entry in (written.entry if written else {}, part.entry)
    )
    return ours == theirs


def _unlinked(entry: Entry, inert: set[str]) -> Entry:
    """The design holds the links, except those to inert entries."""
    links = {
        "magazine": entry["magazine"] if entry.get("magazine") in inert else "",
        "weapons": [weapon for weapon in entry.get("weapons", []) if weapon in inert],
    }
    rest = {key: value for key, value in entry.items() if key not in (*_LINKS, ARCS_ASSUMED)}
    return rest | {key: value for key, value in links.items() if value}


def _says_more(contents: Contents, translator: Translator) -> bool:
    """Than the design does, apart from ids."""
    parts = [part for part in contents.parts if part.row.name]
    craft = [each for _, squadron in contents.squadrons for each in (squadron, *squadron.boats)]
    return bool(
        any(each.model_extra for each in craft)
        or any(group.model_extra for _, group in contents.groups)
        or any(not 0 < group.number <= FULL_GROUP for _, group in contents.groups)
        or any({*drive} - _DRIVE_KEYS for drive in contents.drives.values())
        or sum(part.row.name == "mineLayer" for part in parts) > 1
        or not all(_is_plain(part, translator) for part in parts)
    )


def foreign_keys(ship: ForeignShip, contents: Contents, translator: Translator) -> dict[str, str]:
    """A design's `foreign`."""
    texts = {"name": ship.name, "class": ship.class_, "notes": ship.notes}
    top: Entry = {
        key: text for key, text in texts.items() if kept.fitted(text, key) != text.strip()
    }
    top |= ship.model_extra or {}
    top |= {"extras": ship.extras} if ship.extras and not isinstance(ship.extras, list) else {}
    systems = [
        _unlinked(part.entry, contents.inert_links)
        for part in contents.parts
        if part.row.name not in ("", "ftl") and part.fitting.size <= max(1, part.row.classes)
    ]
    systems.sort(key=lambda entry: names.LIST_OF[entry["name"]])
    systems += [dict(contents.drives[name]) for name in sorted(contents.drives)]
    # A Fleet Book ship keeps its ids only if something else that is kept may refer to them.
    named = any(not kept.OWN_ID.fullmatch(entry["id"]) for entry in systems if "id" in entry)
    named &= translator.rules.edition != FLEET_BOOK
    if not (top or contents.inert_links or named or _says_more(contents, translator)):
        return {}
    kept.give_ids(systems, contents.inert_links)
    lists = {
        "systems": [{"name": entry["name"]} | dict(sorted(entry.items())) for entry in systems],
        "fighters": [
            {"name": "fighters", "mods": [], "type": group.type}
            | {key: value for key, value in group.entry().items() if key != "hangar"}
            for _, group in contents.groups
        ],
        "gunboatSquadrons": [
            squadron.entry() | {"boats": [boat.entry() for boat in squadron.boats]}
            for _, squadron in contents.squadrons
        ],
    }
    return {"json": kept.json_text(top | {key: items for key, items in lists.items() if items})}
