"""How each game is told and drawn."""

from collections.abc import Callable
from dataclasses import dataclass

from firecon.core.journal import Event
from firecon.draw.galactica.briefing import credit
from firecon.draw.galactica.narrator import GalacticaNarrator
from firecon.draw.galactica.quick import QuickNarrator
from firecon.draw.story import Narrator
from firecon.draw.thrust.narrator import ThrustNarrator
from firecon.files.errors import InputError, quoted


@dataclass(frozen=True)
class GameDrawing:
    narrator: Callable[[int], Narrator]  # for an audience
    script: str  # the report's entry module; like `styles`, a path from this package
    styles: tuple[str, ...]
    credit: Callable[[Event], str]  # from the first event
    secrets: bool = False  # whether the report also offers each side's own view


_HEX_SCRIPT = "galactica/assets/report.js"
_HEX_STYLES = ("galactica/assets/map.css", "galactica/assets/sheet.css")
_GALACTICA = GameDrawing(GalacticaNarrator, _HEX_SCRIPT, _HEX_STYLES, credit, secrets=True)

GAMES = {
    "full-thrust": GameDrawing(
        lambda _: ThrustNarrator(),
        "thrust/assets/report.js",
        ("thrust/assets/thrust.css",),
        lambda _: "Full Thrust is by Jon Tuffley and belongs to him and Ground Zero Games.",
    ),
    "galactica": _GALACTICA,
    "galactica-duel": _GALACTICA,
    "galactica-quick": GameDrawing(lambda _: QuickNarrator(), _HEX_SCRIPT, _HEX_STYLES, credit),
}


def game_drawing(game: str, source: str) -> GameDrawing:
    if game not in GAMES:
        raise InputError(source, f"game: {quoted(game)} is not known")
    return GAMES[game]
