"""How each game is told and drawn."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from firecon.core.journal import Event
from firecon.draw.galactica.narrator import GalacticaNarrator
from firecon.draw.galactica.opening_and_result import credit
from firecon.draw.galactica.quick import QuickNarrator
from firecon.draw.story import Narrator, Step
from firecon.draw.thrust.narrator import ThrustNarrator
from firecon.files.errors import InputError, quoted

Sheets = Callable[[Any], dict[str, Any]]  # from the first event


def _ship_sheets(start: Any) -> dict[str, Any]:
    from firecon.draw.sheets.screen import card_sheets

    return card_sheets(start["ships"])


def _unit_sheets(start: Any) -> dict[str, Any]:
    from firecon.draw.sheets.screen import unit_sheets

    return unit_sheets(start["units"])


class _NarratorWithSheets:
    """A narrator that adds the sheets to the set-up. A log of text is spared their fonts."""

    def __init__(self, teller: Narrator, sheets: Sheets) -> None:
        self._teller = teller
        self._sheets = sheets

    @property
    def steps(self) -> list[Step]:
        return self._teller.steps

    def hear(self, event: Any) -> None:
        self._teller.hear(event)
        if event["kind"] == "start":
            self.steps[-1].scene["setup"].update(self._sheets(event))


@dataclass(frozen=True)
class GameDrawing:
    teller: Callable[[int], Narrator]  # for an audience
    script: str  # the report's entry module; like `styles`, a path from this package
    styles: tuple[str, ...]
    credit: Callable[[Event], str]  # from the first event
    sheets: Sheets = lambda _: {}
    secrets: bool = False  # whether the report also offers each side's own view

    def narrator(self, audience: int) -> Narrator:
        """For a page."""
        return _NarratorWithSheets(self.teller(audience), self.sheets)


_HEX_SCRIPT = "galactica/assets/report.js"
_HEX_STYLES = ("galactica/assets/map.css", "galactica/assets/sheet.css")
_GALACTICA = GameDrawing(
    GalacticaNarrator, _HEX_SCRIPT, _HEX_STYLES, credit, _unit_sheets, secrets=True
)

GAMES = {
    "full-thrust": GameDrawing(
        lambda _: ThrustNarrator(),
        "thrust/assets/report.js",
        ("thrust/assets/thrust.css",),
        lambda _: "Full Thrust is by Jon Tuffley and belongs to him and Ground Zero Games.",
        _ship_sheets,
    ),
    "galactica": _GALACTICA,
    "galactica-duel": _GALACTICA,
    "galactica-quick": GameDrawing(lambda _: QuickNarrator(), _HEX_SCRIPT, _HEX_STYLES, credit),
}


def game_drawing(game: str, source: str) -> GameDrawing:
    if game not in GAMES:
        raise InputError(source, f"game: {quoted(game)} is not known")
    return GAMES[game]
