"""How each game's scenarios and events are read."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from firecon.files.errors import InputError, quoted, suggestion
from firecon.files.forms import Form, as_key
from firecon.files.galactica import quick_scenario, scenario
from firecon.files.galactica.quick_scenario import QUICK_GAME
from firecon.files.galactica.scenario import MAIN_GAME
from firecon.files.house_rules import HouseRules
from firecon.files.setup import Setup
from firecon.files.thrust import rule_forms
from firecon.files.thrust.scenario import read_thrust, rebuild_thrust
from firecon.galactica.events import GalacticaEvent
from firecon.galactica.quick.events import QuickEvent
from firecon.thrust.model.events import ThrustEvent


@dataclass(frozen=True)
class GameFiles:
    read: Callable[[dict[str, Any], str, Path | None, Sequence[HouseRules]], Setup]
    rebuild: Callable[[dict[str, Any], str], Setup]
    event: Any  # a union of TypedDicts, told apart by `kind`
    options: type[Form]  # its optional rules, each with a title


_GALACTICA = GameFiles(MAIN_GAME.read, MAIN_GAME.rebuild, GalacticaEvent, scenario.OptionsForm)
GAMES = {
    "full-thrust": GameFiles(read_thrust, rebuild_thrust, ThrustEvent, rule_forms.OptionsForm),
    "galactica": _GALACTICA,
    "galactica-duel": _GALACTICA,
    "galactica-quick": GameFiles(
        QUICK_GAME.read, QUICK_GAME.rebuild, QuickEvent, quick_scenario.OptionsForm
    ),
}


def game_files(game: object, source: str) -> GameFiles:
    name = as_key(str(game)).replace("_", "-")
    if name not in GAMES:
        raise InputError(source, f"game: {quoted(game)} is not known{suggestion(name, GAMES)}")
    return GAMES[name]
