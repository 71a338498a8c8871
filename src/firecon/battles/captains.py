"""Choosing a battle's captains: built-in ones by name, and users' own.

Only `find_captain` takes text for a path, and only the command line and scripts call it. Everywhere
else text is a built-in name, so a page or a record cannot have a file run.
"""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import TypeAlias

from firecon.battles.bot_files import BotFile, read_bot
from firecon.battles.user_captains import Bot
from firecon.captains.roster import DEFAULT_CAPTAIN, ROSTER
from firecon.files.disk import is_file
from firecon.files.errors import InputError, quoted, suggestion

DEFAULT_CAPTAINS = (DEFAULT_CAPTAIN, DEFAULT_CAPTAIN)

Choice: TypeAlias = str | BotFile | Bot
Written: TypeAlias = str | Path | Bot  # the text may be a path


def captain_name(game: str, written: str) -> str:
    name = written.strip().casefold()
    if name not in ROSTER[game]:
        hint = suggestion(name, ROSTER[game])
        raise InputError("", f"{quoted(written)} is not a captain of this game{hint}")
    return name


def checked(game: str, choice: Choice) -> Choice:
    return captain_name(game, choice) if isinstance(choice, str) else choice


def title(choice: Choice) -> str:
    return str(choice) if isinstance(choice, str | BotFile) else type(choice).__name__


def find_captain(written: Written) -> Choice:
    """A name that ends in .py is a bot's file."""
    if isinstance(written, str):
        return read_bot(written.strip()) if written.strip().lower().endswith(".py") else written
    if isinstance(written, Path):
        return read_bot(str(written))
    if isinstance(written, type) or not hasattr(written, "decide"):
        raise InputError("", "a captain is a name, a .py file, or an object with `decide(view)`")
    return written


def _split(text: str) -> list[str]:
    """At the comma between two captains, though a path may hold commas too."""
    cuts = [[text[: comma.start()], text[comma.end() :]] for comma in re.finditer(",", text)]
    for names in ([text], *cuts):
        if all("," not in name or is_file(Path(name.strip())) for name in names):
            return names
    return text.split(",")


def find_captains(written: Written | Sequence[Written]) -> list[Choice]:
    """By side. One captain that is not in a list serves both."""
    if isinstance(written, Sequence) and not isinstance(written, str):
        return [find_captain(each) for each in written]
    names: Sequence[Written] = _split(written) if isinstance(written, str) else [written]
    found = [find_captain(name) for name in names]
    return found * 2 if len(found) == 1 else found


def bot_paths(choices: Sequence[Choice | None]) -> list[Path]:
    return [choice.path for choice in choices if isinstance(choice, BotFile)]


def require_two(captains: Sequence[object]) -> None:
    if isinstance(captains, str) or len(captains) != 2:
        raise InputError("", "name two captains, one for each side, such as captain,cadet")
