"""The arguments that several commands take."""

from pathlib import Path
from typing import Annotated

import typer

SCENARIO = typer.Argument(metavar="SCENARIO", help="A scenario file, or a built-in name.")
DEFAULT_SCENARIO = "siege-of-sol"

Scenario = Annotated[str, SCENARIO]
Seed = Annotated[int | None, typer.Option(metavar="N", help="The same seed gives the same result.")]
CAPTAINS = typer.Option(metavar="A,B", help="By side: random, cadet, captain, admiral or a trick.")
Captains = Annotated[str, CAPTAINS]
Rules = Annotated[
    list[Path] | None,
    typer.Option("--rules", metavar="FILE", help="House rules or an example; may be repeated."),
]
Report = Annotated[
    Path | None, typer.Option(metavar="FILE.html", help="Write a page that replays the battle.")
]
