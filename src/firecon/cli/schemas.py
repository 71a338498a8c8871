"""`schema`."""

from typing import Annotated

import typer

from firecon.cli.terminal import AsJson


def schema(
    name: Annotated[
        str, typer.Argument(metavar="FORMAT", help="ship, fleet, scenario, house-rules and others.")
    ],
    as_json: AsJson = True,
) -> None:
    """Print a file format's JSON Schema, for an editor."""
    from firecon.files.errors import InputError, quoted, suggestion
    from firecon.files.schemas import FORMS, schema_text

    if name.casefold() not in FORMS:
        raise InputError("", f"{quoted(name)} is not a format{suggestion(name, FORMS)}")
    print(schema_text(name.casefold()), end="")
