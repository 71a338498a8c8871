"""The built-in captains of each game, by name."""

from collections.abc import Callable
from typing import Final

from firecon.captains.captain import Officer
from firecon.captains.galactica.admiral import GalacticaAdmiral
from firecon.captains.galactica.captain import GalacticaCaptain
from firecon.captains.galactica.randomiser import GalacticaRandomiser
from firecon.captains.quick.captain import QuickCaptain
from firecon.captains.quick.randomiser import QuickRandomiser
from firecon.captains.thrust.admiral import Admiral
from firecon.captains.thrust.cadet import Cadet
from firecon.captains.thrust.captain import ThrustCaptain
from firecon.captains.thrust.randomiser import Randomiser
from firecon.captains.thrust.tricks import Flanker, Kiter, Raider, Sitter
from firecon.core.dice import Dice

DEFAULT_CAPTAIN: Final = "captain"
SEARCHERS: Final = ("admiral",)  # they may think for seconds

# The tricks, then the rest from weakest to strongest.
ROSTER: Final[dict[str, dict[str, Callable[[Dice], Officer]]]] = {
    "full-thrust": {
        "sitter": Sitter,
        "kiter": Kiter,
        "flanker": Flanker,
        "raider": Raider,
        "random": Randomiser,
        "cadet": Cadet,
        "captain": ThrustCaptain,
        "admiral": Admiral,
    },
    "galactica": {
        "random": GalacticaRandomiser,
        "captain": GalacticaCaptain,
        "admiral": GalacticaAdmiral,
    },
    "galactica-duel": {
        "random": GalacticaRandomiser,
        "captain": GalacticaCaptain,
        "admiral": GalacticaAdmiral,
    },
    "galactica-quick": {"random": QuickRandomiser, "captain": QuickCaptain},
}


def commission(game: str, name: str, side: int, dice: Dice, effort: int = 1) -> Officer:
    """A captain with a stream of its own, split from the battle's dice."""
    officer = ROSTER[game][name](dice.stream(f"captain {side}"))
    officer.effort = effort
    return officer
