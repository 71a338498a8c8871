"""`export` and `import`, which carry everything to or from a browser or another computer."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from firecon.cli.options import Rules, argument
from firecon.cli.terminal import AsJson, print_json, say
from firecon.files.errors import InputError

if TYPE_CHECKING:
    from firecon.web.transfer.exporting import Belongings


@contextmanager
def _the_hosts() -> Iterator["Belongings"]:
    import sqlite3

    from firecon.web.errors import Denied
    from firecon.web.store import Store, explain, store_path
    from firecon.web.transfer.exporting import Belongings

    try:
        with closing(Store(store_path())) as store:
            yield Belongings(store)
    except sqlite3.Error as error:
        raise InputError(str(store_path()), explain(error)) from None
    except Denied as error:
        raise InputError("", str(error)) from None


def export_everything(
    file: Annotated[Path, argument("FILE", "A .json file.")], as_json: AsJson = False
) -> None:
    """Save your games and ships for another Firecon.

    It writes your games, campaigns, library and studies to one file.
    """
    from firecon.files.disk import write_text
    from firecon.files.stored_library import store_path
    from firecon.web.transfer.exporting import export

    if file.suffix.casefold() != ".json":  # which also spares the store itself
        raise InputError(str(file), "should end in .json")
    with _the_hosts() as own:
        exported = export(own, [])
    if not exported.holds:  # or a wrong FIRECON_HOME would empty an earlier export
        cause = "holds nothing to export, so nothing was written"
        raise InputError(str(store_path()), cause, *exported.left_out)
    write_text(file, exported.text)
    if as_json:
        print_json({"file": str(file), "holds": exported.holds, "left_out": exported.left_out})
        return
    for line in exported.left_out:
        say(line, "yellow")
    say(f"Wrote {', '.join(exported.holds)} to {file}")


def import_everything(
    file: Annotated[
        Path, argument("FILE", "A file from `firecon export`, or from the front page's export.")
    ],
    rules: Rules = None,
    as_json: AsJson = False,
) -> None:
    """Add an exported file's games and ships to yours.

    It adds the campaigns and studies too. Nothing of yours is deleted, and this is safe while the
    server runs.
    """
    from firecon.files.disk import read_text
    from firecon.files.thrust.rules import load_rules
    from firecon.web.api.library import tidy_keys
    from firecon.web.transfer.forms import FILE_LIMIT
    from firecon.web.transfer.importing import import_file

    text, tidy = read_text(file, FILE_LIMIT), partial(tidy_keys, rules=load_rules(rules or []))
    with _the_hosts() as own:
        report = import_file(own, text, str(file), tidy)
    if as_json:
        print_json(asdict(report))
        return
    for line in report.notes:
        say(line, "yellow")
    say(f"Added: {', '.join(report.added) or 'nothing'}.")
    if report.updated:
        say(f"Brought up to date: {', '.join(report.updated)}.")
    if report.already:
        say(f"Here already: {', '.join(report.already)}.")
    if report.lessons:
        say("To bring over the lessons that you passed, import the file on the front page too.")
