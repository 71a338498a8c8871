"""`library`, which lists, exports and restores the ships and fleets saved in the shipyard."""

from contextlib import closing
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from firecon.cli.options import Rules, argument
from firecon.cli.terminal import AsJson, number, print_json, print_table, say
from firecon.files.errors import InputError

if TYPE_CHECKING:
    from firecon.files.library import Saved
    from firecon.files.thrust.fleets import Fleet
    from firecon.files.thrust.ships import ShipForm
    from firecon.thrust.design.rules import Rules as RulesInForce

commands = typer.Typer(name="library", rich_markup_mode=None)


def _read(saved: "Saved", rules: "RulesInForce") -> "Fleet":
    from firecon.files.thrust.fleet_reading import fleets_in

    return saved.read(partial(fleets_in, rules=rules, folder=None))[0]


def _facts(name: str, saved: "Saved", rules: "RulesInForce") -> dict[str, Any]:
    facts = {"name": name, "reference": saved.reference(), "kind": saved.kind}
    try:
        fleet = _read(saved, rules)
    except InputError as error:
        return facts | dict.fromkeys(("edition", "ships", "npv", "cpv")) | {"fault": error.problems}
    npv, cpv = (number(sum(ship.points(rules)[n] for ship in fleet.ships)) for n in (0, 1))
    ships = len(fleet.ships)
    return facts | {"edition": fleet.edition, "ships": ships, "npv": npv, "cpv": cpv, "fault": []}


def _print(listed: list[dict[str, Any]]) -> None:
    from firecon.thrust.design.ship_design import EDITION_NAMES

    def row(facts: dict[str, Any]) -> list[object]:
        head = [facts["name"], facts["kind"]]
        if facts["fault"]:
            return [*head, "", "", "", "", f"cannot be read: {facts['fault'][0]}"]
        return [*head, EDITION_NAMES[facts["edition"]], facts["ships"], facts["npv"], facts["cpv"]]

    print_table(["Saved", "Kind", "Edition", ">Ships", ">NPV", ">CPV", "Note"], map(row, listed))


class SavedShips:
    """The library's part of `firecon ships`. A store that cannot be read is only a warning."""

    def __init__(self, rules: "RulesInForce") -> None:
        from firecon.files.library import held_by, named, whole
        from firecon.files.stored_library import stored_entries

        try:
            entries = stored_entries()
        except InputError as error:
            say(error, "yellow", errors=True)
            entries = []
        self.designs: list[tuple[str, ShipForm]] = []  # with those that its fleets hold
        self._others: list[dict[str, Any]] = []
        for name, saved in named([s for e in entries for s in (whole(e), *held_by(e))]):
            facts = _facts(name, saved, rules)
            if saved.kind == "design" and not facts["fault"]:
                self.designs.append((name, _read(saved, rules).ships[0].design))
            elif not saved.part:
                self._others.append(facts)

    def print_others(self, words: list[str]) -> None:
        """The fleets, and what these rules cannot read."""
        from firecon.files.forms import as_lookup

        found = [
            facts
            for facts in self._others
            if all(as_lookup(word) in as_lookup(facts["name"]) for word in words)
        ]
        if found:
            say()
            _print(found)


@commands.callback(invoke_without_command=True)
def library(context: typer.Context, rules: Rules = None, as_json: AsJson = False) -> None:
    """List, export or restore your saved ships and fleets."""
    if context.invoked_subcommand:
        return
    from firecon.files.library import named, whole
    from firecon.files.stored_library import stored_entries
    from firecon.files.thrust.rules import load_rules

    in_force = load_rules(rules or [])
    listed = [_facts(*each, in_force) for each in named([*map(whole, stored_entries())])]
    if as_json:
        print_json(listed)
    elif listed:
        _print(listed)
    else:
        say("The library is empty. Save a design or a fleet in the shipyard of `firecon serve`.")


@commands.command()
def export(
    file: Annotated[Path, argument("FILE", "A .json file.")], as_json: AsJson = False
) -> None:
    """Write the whole library to one file. This is safe while the server runs."""
    from firecon.files.disk import write_text
    from firecon.files.library_file import library_text
    from firecon.files.stored_library import store_path, stored_entries

    if file.suffix.casefold() != ".json":  # which also spares the store itself
        raise InputError(str(file), "should end in .json")
    entries = stored_entries()
    if not entries:  # or a wrong FIRECON_HOME would empty an earlier export
        raise InputError(str(store_path()), "holds no saved ship or fleet, so nothing was written")
    write_text(file, library_text(entries))
    if as_json:
        print_json({"file": str(file), "entries": len(entries)})
    else:
        say(f"Wrote {len(entries)} saved ships and fleets to {file}")


@commands.command()
def restore(
    file: Annotated[Path, argument("FILE", "From `library export`, or the shipyard.")],
    rules: Rules = None,
    as_json: AsJson = False,
) -> None:
    """Add a library file's ships and fleets to yours. Your existing entries are not changed."""
    import sqlite3

    from firecon.files.disk import read_text
    from firecon.files.library_file import FILE_LIMIT, listed_entries
    from firecon.files.thrust.rules import load_rules
    from firecon.web.api.library import tidy_keys
    from firecon.web.library import Library
    from firecon.web.store import Store, explain, store_path

    tidy = partial(tidy_keys, rules=load_rules(rules or []))
    listed = listed_entries(read_text(file, FILE_LIMIT), str(file))
    try:
        with closing(Store(store_path())) as store:
            report = Library(store).restore(listed, tidy)
    except sqlite3.Error as error:
        raise InputError(str(store_path()), explain(error)) from None
    if as_json:
        print_json(asdict(report))
    else:
        for line in report.notes + report.problems:
            say(line, "yellow")
        say(f"Added {len(report.added)} to the library, which had {report.already} already.")
    if report.problems:
        raise typer.Exit(1)
