"""The `firecon` command."""

import gc
import io
import os
import sys
from typing import Annotated

import typer

from firecon.cli import (
    battles,
    campaigns,
    gauntlet,
    library,
    odds,
    optimise,
    results,
    review,
    serve,
    shipyard,
    studies,
    transfer,
)
from firecon.cli.options import flag
from firecon.cli.terminal import checked_output, say
from firecon.core.version import VERSION, compiled
from firecon.files.errors import InputError

app = typer.Typer(
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for command in (
    serve.serve,
    serve.backup,
    shipyard.ships,
    shipyard.check,
    shipyard.sheet,
    shipyard.convert,
    shipyard.schema,
    odds.odds,
    battles.scenarios,
    battles.battle,
    battles.replay,
    campaigns.campaign,
    review.review,
    studies.simulate,
    studies.balance,
    gauntlet.gauntlet,
    optimise.optimise,
    results.watch,
    results.compare,
):
    app.command()(command)
app.command("export")(transfer.export_everything)
app.command("import")(transfer.import_everything)
app.add_typer(library.commands)


@app.callback(invoke_without_command=True)
def firecon(
    context: typer.Context,
    version: Annotated[
        bool, flag("--version", "Print the version, and whether the engine is compiled.")
    ] = False,
) -> None:
    """A referee, shipyard and laboratory for tabletop starship battles.

    With no command, it starts the server and opens Firecon in your browser.
    """
    if version:
        say(f"firecon {VERSION} ({'compiled' if compiled() else 'interpreted'} engine)")
        raise typer.Exit
    if context.invoked_subcommand is None:
        serve.serve(browse=True)
    elif context.invoked_subcommand != "serve":  # the server shows its library to the host alone
        from firecon.files.stored_library import own_library

        context.with_resource(own_library())


def main(arguments: list[str] | None = None) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    # Charts go only to files, and matplotlib will not load if this names a backend that it lacks,
    # as Jupyter's does for a command in another environment.
    os.environ.pop("MPLBACKEND", None)
    gc.set_threshold(20_000)  # imports make many objects and little garbage
    try:
        with checked_output():
            app(arguments, prog_name="firecon")
    except InputError as error:
        say(error, "red", errors=True)
        sys.exit(2)
