"""Getting files on and off the disk."""

import io
import os
import secrets
import stat
import tomllib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from firecon.files.errors import InputError

DATA = Path(__file__).parent.parent / "data"
MEGABYTE = 1_000_000
DESIGN_LIMIT = 5 * MEGABYTE


def is_file(path: Path) -> bool:
    # Unlike Path.is_file, this is false for text that cannot be a path at all.
    return os.path.isfile(path)  # noqa: PTH113


def read_text(path: Path, limit: int) -> str:
    try:
        if path.stat().st_size <= limit:
            with path.open(encoding="utf-8-sig") as file:
                text = file.read(limit + 1)  # a pipe has no size
            if len(text) <= limit:
                return text
    except OSError as error:
        raise InputError(str(path), f"cannot be read: {error.strerror}") from None
    except UnicodeDecodeError:
        raise InputError(str(path), "is not UTF-8 text; save it with that encoding") from None
    raise InputError(str(path), f"is over the limit of {limit // MEGABYTE} MB")


def toml_from(text: str, source: str) -> dict[str, Any]:
    """From a file's text as it is uploaded, or read."""
    if len(text) > DESIGN_LIMIT:
        raise InputError(source, f"is over the limit of {DESIGN_LIMIT // MEGABYTE} MB")
    try:
        return tomllib.loads(io.StringIO(text.removeprefix("\ufeff"), newline=None).read())
    except ValueError as error:
        raise InputError(source, f"is not valid TOML: {error}") from None
    except RecursionError:
        raise InputError(source, "is nested too deeply") from None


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
