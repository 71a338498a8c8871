"""Printing. Users' text is never read as markup, nor sent as control codes."""

import json
import os
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, redirect_stdout
from typing import Annotated, Any, TextIO, cast

import typer
from rich import box
from rich.console import Console
from rich.segment import Segments
from rich.table import Table
from rich.text import Text

from firecon.files.errors import InputError

AsJson = Annotated[bool, typer.Option("--json", help="Print the result as JSON.")]

_CONTROL = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_PIPED_WIDTH = 400  # a file has no edge to fold at


class _Output:
    """A stream whose failures are messages, whether rich, typer or `print` is writing to it."""

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)

    def write(self, text: str) -> int:
        if text == "":  # typer tries a stream with this, and would swallow the failure
            return 0
        try:
            return self._stream.write(text)
        except OSError as error:
            raise self._give_up(error) from None

    def flush(self) -> None:
        try:
            self._stream.flush()
        except OSError as error:
            raise self._give_up(error) from None

    def _give_up(self, error: OSError) -> InputError | SystemExit:
        # Or Python would fail again on what is still buffered, as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), self._stream.fileno())
        if isinstance(error, BrokenPipeError):  # its reader, such as `head`, has all that it wants
            return SystemExit(2)
        return InputError("Standard output", f"cannot be written: {error.strerror}")


@contextmanager
def checked_output() -> Iterator[None]:
    """A full device raises `InputError`, and a closed pipe exits, by the time the block ends."""
    if sys.stdout is None:
        yield
        return
    with redirect_stdout(cast(TextIO, _Output(sys.stdout))) as output:
        try:
            yield
        finally:
            output.flush()


def console(errors: bool = False) -> Console:
    found = Console(stderr=errors, markup=False, highlight=False, emoji=False)
    if not found.is_terminal:
        found.width = _PIPED_WIDTH
    return found


def plain(text: object, style: str = "") -> Text:
    return Text(_CONTROL.sub("\N{REPLACEMENT CHARACTER}", str(text)), style)


def say(text: object = "", style: str = "", errors: bool = False) -> None:
    console(errors).print(plain(text, style), soft_wrap=True)


def print_lines(lines: Iterable[Text]) -> None:
    """As `say` would, but with no layout, which is most of the work in a long log."""
    out = console()
    out.print(Segments(Text("\n").join(lines).render(out, "\n")), crop=False)


def print_json(value: object) -> None:
    print(json.dumps(value, indent=2))


def print_table(
    headings: Sequence[str], rows: Iterable[Sequence[object]], totals: Sequence[object] = ()
) -> None:
    """A heading that starts with `>` is set to the right, with its column."""
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for heading in headings:
        side = "right" if heading.startswith(">") else "left"
        table.add_column(plain(heading.lstrip(">")), justify=side, overflow="fold")  # type: ignore[arg-type]
    for row in rows:
        table.add_row(*map(plain, row))
    if totals:
        table.add_row(*map(plain, totals), style="bold")
    console().print(table)


def print_list(entries: Iterable[tuple[str, str]], width: int) -> None:
    """Names in a column this wide, each beside a paragraph. A blank line parts those that fold."""
    out = console()
    table = Table(box=None, show_header=False, padding=(0, 0, int(out.is_terminal), 2))
    table.add_column(style="cyan", width=width)
    table.add_column(overflow="fold")
    for entry in entries:
        table.add_row(*map(plain, entry))
    out.print(table)


def number(value: float) -> int | float:
    """Whole prices print whole; a 5-row hull keeps its half (FT-AMB-20)."""
    return int(value) if value == int(value) else value
