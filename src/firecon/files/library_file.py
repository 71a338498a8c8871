"""A whole library as one file, and what restoring it adds to another."""

import json
import re
import secrets
import time
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, field, replace
from typing import Annotated, Any

from pydantic import BaseModel, Field, ValidationError

from firecon.files.disk import MEGABYTE
from firecon.files.errors import InputError, quoted
from firecon.files.forms import Name, as_lookup, problems
from firecon.files.library import Entry, Kind, whole

FORMAT = 1
MOST_ENTRIES = 20_000
FILE_LIMIT = 200 * MEGABYTE  # on the command line; an upload has the server's limit

_RESTORED = re.compile(r" \(restored( \d+)?\)$")
_LONGEST_STEM = 100  # of a name that is to take that ending


class _Keys(BaseModel):
    """All that a list of entries needs. The rest may be for rules that are not in force."""

    name: Name


class _EntryForm(BaseModel):
    id: str = ""
    kind: Kind
    revision: Annotated[int, Field(ge=1, le=2**31)] = 1
    updated: Annotated[float, Field(ge=0, le=1e11, default_factory=time.time)]
    keys: _Keys


@dataclass
class Restored:
    added: list[str] = field(default_factory=list)  # their names
    already: int = 0  # entries that the library had
    notes: list[str] = field(default_factory=list)  # on those that were added
    problems: list[str] = field(default_factory=list)  # entries that were left out


def library_text(entries: Sequence[Entry]) -> str:
    """JSON, with a line for each entry."""
    lines = ",\n".join(json.dumps(asdict(entry), ensure_ascii=False) for entry in entries)
    return f'{{"firecon": "library", "format": {FORMAT}, "entries": [\n{lines}\n]}}\n'


def listed_entries(text: str, source: str) -> list[Any]:
    """Each is checked when it is restored."""
    try:
        data = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(source, f"is not a downloaded library: it is not JSON ({error})") from None
    if not isinstance(data, dict) or data.get("firecon") != "library":
        raise InputError(source, "is not a downloaded library. For a ship or a fleet, use Import")
    if data.get("format") != FORMAT:
        cause = f"is {quoted(data.get('format'))}, and this Firecon reads format {FORMAT}"
        raise InputError(source, f"format: {cause}; upgrade Firecon")
    entries = data.get("entries")
    if not isinstance(entries, list) or len(entries) > MOST_ENTRIES:
        raise InputError(source, f"entries: should be a list of at most {MOST_ENTRIES:,}")
    return entries


def _entry(data: Any) -> Entry:
    try:
        json.dumps(data, ensure_ascii=False, allow_nan=False).encode()
        form = _EntryForm.model_validate(data)
    except ValidationError as error:
        raise InputError("", *problems(error)) from None
    except (ValueError, RecursionError):
        raise InputError("", "holds a broken character or number") from None
    return Entry(form.id, form.kind, form.revision, form.updated, data["keys"])


def _stem(entry: Entry) -> str:
    return _RESTORED.sub("", entry.name())[:_LONGEST_STEM].strip()


def _content(entry: Entry) -> str:
    """The same for an entry and for its copy that a restore renamed."""
    return json.dumps([entry.kind, whole(entry).keys | {"name": _stem(entry)}], sort_keys=True)


def _unused_name(entry: Entry, taken: set[str]) -> str:
    name, copy = f"{_stem(entry)} (restored)", 1
    while as_lookup(name) in taken:
        copy += 1
        name = f"{_stem(entry)} (restored {copy})"
    return name


def to_restore(
    listed: list[Any], present: Sequence[Entry], tidy: Callable[[Entry], dict[str, Any]]
) -> tuple[list[Entry], Restored]:
    """The file's entries that `present` lacks, with ids and names that it does not use.

    `tidy` gives an entry's keys as they are saved, or raises `InputError`.
    """
    report, new = Restored(), []
    unmatched = Counter(map(_content, present))
    ids = {entry.id for entry in present}
    in_use = {(entry.kind, as_lookup(entry.name())) for entry in present}
    names = {name for _, name in in_use}
    for number, data in enumerate(listed, 1):
        try:
            entry = _entry(data)
        except InputError as error:
            report.problems.append(f"Entry {number} is left out: {'; '.join(error.problems)}.")
            continue
        content, unread = _content(entry), ""
        if not unmatched[content]:
            try:
                entry = replace(entry, keys=tidy(entry))
                content = _content(entry)
            except InputError as error:
                unread = error.problems[0].rstrip(".")
        if unmatched[content]:
            unmatched[content] -= 1
            report.already += 1
            continue
        if (entry.kind, as_lookup(entry.name())) in in_use:
            name = _unused_name(entry, names)
            report.notes.append(
                f"The library has a different {quoted(entry.name())}, so this is {quoted(name)}."
            )
            entry = replace(entry, keys=entry.keys | {"name": name})
        if unread:
            report.notes.append(
                f"{quoted(entry.name())} is kept, though these rules cannot read it: {unread}."
            )
        if entry.id in ids or not re.fullmatch(r"[0-9a-f]{16}", entry.id):
            entry = replace(entry, id=secrets.token_hex(8))
        ids.add(entry.id)
        names.add(as_lookup(entry.name()))
        report.added.append(entry.name())
        new.append(entry)
    return new, report
