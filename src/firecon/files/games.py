"""How each game's scenarios, events and saved states are read."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from firecon.files.errors import InputError, quoted, suggestion
from firecon.files.forms import as_key
from firecon.files.setup import Setup
from firecon.files.thrust_scenario import read_thrust, rebuild_thrust
from firecon.thrust.events import ThrustEvent
from firecon.thrust.saved import SavedState


@dataclass(frozen=True)
class GameFiles:
    read: Callable[[dict[str, Any], str, Path | None], Setup]
    rebuild: Callable[[dict[str, Any], str], Setup]
    event: Any  # a union of TypedDicts, told apart by `kind`
    state: Any  # a TypedDict


GAMES = {"full-thrust": GameFiles(read_thrust, rebuild_thrust, ThrustEvent, SavedState)}


def game_files(game: object, source: str) -> GameFiles:
    name = as_key(str(game)).replace("_", "-")
    if name not in GAMES:
        raise InputError(source, f"game: {quoted(game)} is not known{suggestion(name, GAMES)}")
    return GAMES[name]
