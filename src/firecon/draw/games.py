"""How each game is told and drawn."""

from collections.abc import Callable
from dataclasses import dataclass

from firecon.draw.story import Narrator
from firecon.draw.thrust.narrator import ThrustNarrator
from firecon.files.errors import InputError, quoted


@dataclass(frozen=True)
class GameDrawing:
    narrator: Callable[[], Narrator]
    script: str  # the report's entry module; like `styles`, a path from this package
    styles: str
    credit: str
    secrets: bool = False  # whether the report also offers each side's own view


GAMES = {
    "full-thrust": GameDrawing(
        ThrustNarrator,
        "thrust/assets/report.js",
        "thrust/assets/thrust.css",
        "Full Thrust is by Jon Tuffley and belongs to him and Ground Zero Games.",
    ),
}


def game_drawing(game: str, source: str) -> GameDrawing:
    if game not in GAMES:
        raise InputError(source, f"game: {quoted(game)} is not known")
    return GAMES[game]
