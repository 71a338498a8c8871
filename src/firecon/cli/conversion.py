"""`convert`."""

from pathlib import Path
from typing import Annotated

import typer

from firecon.cli.options import Rules
from firecon.cli.terminal import AsJson, print_json, say


def convert(
    ship: Annotated[str, typer.Argument(metavar="FILE", help="A ship or fleet, as `check` takes.")],
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="FILE", help=".toml, or ftLibShip's .json.")
    ],
    rules: Rules = None,
    as_json: AsJson = False,
) -> None:
    """Write a ship or a fleet in Firecon's format or in ftLibShip's."""
    from firecon.files.disk import refuse_to_overwrite, write_text
    from firecon.files.errors import InputError
    from firecon.files.house_rules import files_of
    from firecon.files.thrust.exporting import as_ftlibship, as_toml
    from firecon.files.thrust.fleets import find_fleets
    from firecon.files.thrust.rules import load_rules

    suffix = output.suffix.casefold()
    if suffix not in (".toml", ".json"):
        raise InputError(str(output), "should end in .toml for Firecon, or .json for ftLibShip")
    in_force = load_rules(rules or [])
    fleets = find_fleets(ship, in_force)
    refuse_to_overwrite(
        [output], [*(path for fleet in fleets for path in fleet.paths), *files_of(rules or [])]
    )
    text, remarks = as_toml(fleets) if suffix == ".toml" else as_ftlibship(fleets, in_force)
    write_text(output, text)
    fleet_ships = [fleet_ship for fleet in fleets for fleet_ship in fleet.ships]
    notes = list(
        dict.fromkeys([*(f"{b.name}: {note}" for b in fleet_ships for note in b.notes), *remarks])
    )
    if as_json:
        print_json({"file": str(output), "ships": len(fleet_ships), "notes": notes})
        return
    for note in notes:
        say(note, "yellow")
    say(f"Wrote {len(fleet_ships)} ship{'s' * (len(fleet_ships) != 1)} to {output}")
