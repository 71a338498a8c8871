"""The arguments that several commands take, and a short way to declare one."""

from pathlib import Path
from typing import Annotated, Any

import typer


def argument(metavar: str, text: str) -> Any:
    return typer.Argument(metavar=metavar, help=text)


def option(metavar: str, text: str, *names: str) -> Any:
    return typer.Option(*names, metavar=metavar, help=text)


def flag(name: str, text: str, *others: str) -> Any:
    return typer.Option(name, *others, help=text)


DEFAULT_SCENARIO = "siege-of-sol"
SCENARIO_HELP = "A scenario file, or a built-in name. `firecon scenarios` lists the names."
SCENARIO = argument("SCENARIO", f"{SCENARIO_HELP} Default: {DEFAULT_SCENARIO}.")

Seed = Annotated[int | None, option("N", "The same seed gives the same result.")]
CAPTAINS = option(
    "A,B",
    "The computer player for each side, as in captain,cadet: random, cadet, captain, admiral, "
    "sitter, kiter, flanker, raider, or a bot's .py file.",
)
Captains = Annotated[str, CAPTAINS]
Rules = Annotated[
    list[Path] | None,
    option(
        "FILE",
        "A house-rules file, or a built-in example such as fusion-lance. May be repeated.",
        "--rules",
    ),
]
Edition = Annotated[
    str | None,
    option(
        "NAME",
        "The edition to use: fleet-book or continuum. Ships of the other edition are converted.",
    ),
]
Jobs = Annotated[int | None, option("N", "How many processes to use. Default: one for each core.")]
RecordFile = Annotated[
    Path | None,
    option("FILE", "Where to save the record. Default: a new file in Firecon's data folder."),
]
Report = Annotated[Path | None, option("FILE.html", "Write a page that replays the battle.")]
