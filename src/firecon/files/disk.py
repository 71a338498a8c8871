"""Getting files on and off the disk."""

import io
import json
import os
import re
import secrets
import stat
import tomllib
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from firecon.files.errors import InputError, quoted
from firecon.files.toml_slips import explained

DATA = Path(__file__).parent.parent / "data"
MEGABYTE = 1_000_000
DESIGN_LIMIT = 5 * MEGABYTE

# What word processors and web pages put in the place of plain characters, and how to mend it.
_LOOKALIKES = {
    "[\u2018-\u201f\xab\xbb]": 'a curly quotation mark ({}); type a straight " in its place',
    "[\xa0\u2000-\u200a\u202f\u3000]": "a special space ({}); type a plain one in its place",
    "[\u200b-\u200f\u2060\ufeff\xad]": "an invisible character ({}); delete it",
    "[\u2010-\u2015\u2212]": "a dash ({}); type a plain - in its place",
}
_SAVE_AS_UTF8 = 'save it as UTF-8, not as UTF-16 ("Unicode") or Windows-1252 ("ANSI")'


def is_file(path: Path) -> bool:
    # Unlike Path.is_file, this is false for text that cannot be a path at all.
    return os.path.isfile(path)  # noqa: PTH113


def decoded(data: bytes, source: str) -> str:
    """The text of a user's file, whether it is read from the disk or uploaded."""
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = len(error.object[: error.end].splitlines())
        where = f"line {line} has the byte 0x{error.object[error.start]:02X}"
        raise InputError(source, f"is not UTF-8 text ({where}); {_SAVE_AS_UTF8}") from None


def read_text(path: Path, limit: int) -> str:
    try:
        if path.stat().st_size <= limit:
            with path.open("rb") as file:
                data = file.read(limit + 1)  # a pipe has no size
            if len(data) <= limit:
                return decoded(data, str(path))
    except OSError as error:
        raise InputError(str(path), f"cannot be read: {error.strerror}") from None
    raise InputError(str(path), f"is over the limit of {limit // MEGABYTE} MB")


def _cause(text: str, message: str) -> str:
    """A parser's message, and the character at fault if it is one that a reader would miss."""
    if "\0" in text:
        return f"{message}. It holds NUL characters; {_SAVE_AS_UTF8}"
    if not text.strip():
        return "it is empty"
    if text.lstrip().startswith("```"):
        return "it starts with ```, as code in a post does; delete that line and the closing one"
    if place := re.search(r"line (\d+),? column (\d+)[^a-z]*(?:char \d+\))?$", message):
        number, column = map(int, place.groups())
        line = text.split("\n")[number - 1]
        suspects = [(pattern, line[column - 1 : column]) for pattern in _LOOKALIKES]
        # A curly closing mark leaves its text open, so the parser stops further on.
        suspects += [(next(iter(_LOOKALIKES)), line)] * (line.count('"') % 2)
        for pattern, stretch in suspects:
            if found := re.search(pattern, stretch):
                name = f"U+{ord(found[0]):04X}, {unicodedata.name(found[0]).lower()}"
                return f"{message}. Line {number} has {_LOOKALIKES[pattern].format(name)}"
        return explained(message, line, column)
    return message


def _parsed(text: str, source: str, language: str, parse: Callable[[str], Any]) -> Any:
    if len(text) > DESIGN_LIMIT:
        raise InputError(source, f"is over the limit of {DESIGN_LIMIT // MEGABYTE} MB")
    text = io.StringIO(text.removeprefix("\ufeff"), newline=None).read()
    try:
        return parse(text)
    except ValueError as error:
        raise InputError(source, f"is not valid {language}: {_cause(text, str(error))}") from None
    except RecursionError:
        raise InputError(source, "is nested too deeply") from None


def toml_from(text: str, source: str) -> dict[str, Any]:
    """From a file's text as it is uploaded, or read."""
    data: dict[str, Any] = _parsed(text, source, "TOML", tomllib.loads)
    return data


def _each_key_once(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    table: dict[str, Any] = {}
    for key, value in pairs:
        if key in table:
            raise ValueError(f"{quoted(key)} is given twice")
        table[key] = value
    return table


def json_from(text: str, source: str) -> Any:
    return _parsed(text, source, "JSON", json.JSONDecoder(object_pairs_hook=_each_key_once).decode)


def read_toml(path: Path) -> dict[str, Any]:
    return toml_from(read_text(path, DESIGN_LIMIT), str(path))


def refuse_to_overwrite(outputs: Iterable[Path], inputs: Iterable[Path]) -> None:
    """Before any work, refuse outputs that replace an input or each other, or cannot be written."""
    taken = {os.path.realpath(path) for path in inputs}
    for output in outputs:
        if os.path.realpath(output) in taken:
            raise InputError(str(output), "is read or written by this command already")
        taken.add(os.path.realpath(output))
        require_writable(output)


def require_writable(path: Path) -> None:
    """Try writing a byte in the nearest folder that exists, and leave nothing behind."""
    with _writing(path) as target, _draft(next(filter(Path.exists, target.parents)), b"\n"):
        pass


def write_text(path: Path, text: str) -> None:
    write_bytes(path, text.encode())


def write_bytes(path: Path, data: bytes) -> None:
    """Write the whole file or leave it as it was."""
    with _writing(path) as target:
        target.parent.mkdir(parents=True, exist_ok=True)
        with _draft(target.parent, data) as draft:
            draft.replace(target)


@contextmanager
def _writing(path: Path) -> Iterator[Path]:
    """The file that the path leads to. Any failure becomes a message that names the path."""
    try:
        target = Path(os.path.realpath(path))
        with suppress(FileNotFoundError):
            if not stat.S_ISREG(path.stat().st_mode):
                raise InputError(str(path), "cannot be written: it is not a plain file")
        yield target
    except OSError as error:
        raise InputError(str(path), f"cannot be written: {error.strerror}") from None


@contextmanager
def _draft(folder: Path, data: bytes) -> Iterator[Path]:
    draft = folder / f".{secrets.token_hex(8)}.part"
    try:
        draft.write_bytes(data)
        yield draft
    finally:
        draft.unlink(missing_ok=True)
