"""What Firecon has no use for, and keeps with a design in order to export it again.

It is kept as JSON text, since TOML cannot hold every JSON value.
"""

import itertools
import json
import re
import unicodedata
from typing import Any

from firecon.files.errors import InputError
from firecon.files.forms import as_lookup
from firecon.files.ftlibship.names import Entry
from firecon.files.thrust.ships import UnknownForm

CRAFT = {"fighters": "fighters", "gunboatSquadrons": "gunboats"}  # and the noun for each list
LISTS = ("systems", "ordnance", "weapons", *CRAFT, "extras")
OWN_ID = re.compile(r"fc\d+")

_LONGEST = {"name": 120, "class": 120, "notes": 2000}  # in the ship format
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def json_text(data: object, indent: int | None = None) -> str:
    try:
        text = json.dumps(data, indent=indent, ensure_ascii=False, default=str)
    except RecursionError:
        raise InputError("", "is nested too deeply") from None
    return text.encode(errors="backslashreplace").decode()  # JSON can hold half a character


def json_value(text: object) -> Any:
    """A user may have edited the text."""
    try:
        return json.loads(str(text), parse_constant=lambda _: None)
    except (ValueError, RecursionError):
        raise InputError("", "the data kept from its ftLibShip file is not valid JSON") from None


def fitted(text: str, key: str) -> str:
    """As much of a name or of notes as the ship format holds."""
    text = " ".join(_UNPRINTABLE.sub(" ", unicodedata.normalize("NFC", text)).split())
    return text if len(text) <= _LONGEST[key] else f"{text[: _LONGEST[key] - 1]}…"


def give_ids(entries: list[Entry], taken: set[str]) -> None:
    """To each entry that lacks one of its own."""
    stated = taken | {entry.get("id") for entry in entries}
    fresh = (new for n in itertools.count(1) if (new := f"fc{n:03}") not in stated)
    seen: set[str] = set()
    for entry in entries:
        if not entry.get("id") or entry["id"] in seen:
            entry["id"] = next(fresh)
        seen.add(entry["id"])


def _stated(entry: Entry, keys: tuple[str, ...], most: float) -> float | None:
    values = (value for key in keys for name, value in entry.items() if name.casefold() == key)
    numbers = (value for value in map(str, values) if re.fullmatch(r"\s*\d+(\.\d+)?\s*", value))
    return next((float(number) for number in numbers if float(number) <= most), None)


def name_in(entry: object) -> str:
    """The name of a ship or an entry that has not been checked yet."""
    keys = entry.items() if isinstance(entry, dict) else []
    return str(next((value for key, value in keys if as_lookup(key) == "name"), "") or "")


def _called(entry: Entry, where: str) -> str:
    if where not in CRAFT:
        return name_in(entry)
    boats = entry.get("boats")
    kinds = (
        [each.get("type") for each in boats if isinstance(each, dict)]
        if type(boats) is list
        else []
    )
    mods = entry["mods"] if isinstance(entry.get("mods"), list) else []
    words = map(str, filter(None, [*mods, *kinds, entry.get("type")]))
    return " ".join([*dict.fromkeys(words), CRAFT[where]])


def inert(original: object, where: str) -> UnknownForm:
    """An entry of the list `where` that Firecon cannot use."""
    entry = original if isinstance(original, dict) else {"name": original}
    return UnknownForm(
        name=fitted(_called(entry, where), "name") or "Unnamed system",
        count=max(1, int(_stated(entry, ("count",), 500) or 1)),
        mass=_stated(entry, ("mass",), 5000),
        cost=_stated(entry, ("points", "cost"), 100_000),
        original={where: json_text(original)},
    )


def restored(system: UnknownForm) -> tuple[str, Any]:
    """Its list and its entry: as it came, but for any figure that was changed here."""
    where = next((key for key in LISTS if isinstance(system.original.get(key), str)), "")
    original = json_value(system.original[where]) if where else {"name": system.name}
    before = inert(original, where)
    changed = {
        key: int(now) if now is not None and now % 1 == 0 else now
        for key, then, now in [
            ("count", before.count, system.count),
            ("mass", before.mass, system.mass),
            ("points", before.cost, system.cost),
        ]
        if now != then
    }
    if changed:
        original = (original if isinstance(original, dict) else {"name": original}) | changed
    return where or "extras", original


def extras_in(extras: object) -> list[Any]:
    """The schema gives `extras` no shape: it may be a list, one entry, or entries by name."""
    if isinstance(extras, dict) and "name" not in extras:
        return [
            {"name": name, **(value if isinstance(value, dict) else {"value": value})}
            for name, value in extras.items()
        ]
    return extras if isinstance(extras, list) else [extras] if extras else []
