"""A question about exact odds, and the limits that both games set on one."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from firecon.files import weapon_names as names
from firecon.files.errors import InputError, quoted
from firecon.files.thrust.fleets import FleetShip
from firecon.files.thrust.rules import edition_named
from firecon.galactica.charts import FULL_FLIGHT
from firecon.lab import odds_ships as ships
from firecon.odds.answers import Step
from firecon.odds.deadline import TooSlowError, deadline
from firecon.thrust.design.ship_design import CONTINUUM, Design

FARTHEST = 100_000
MOST_SECONDS = 5  # of processor time
_MOST_STEPS = 200
CONTINUUM_ONLY = ("advanced_screen", "stealth", "ecm", "holofield", "cloaked")


@dataclass(frozen=True)
class Question:
    weapons: Sequence[str] = ()
    range: float = 0
    curve: bool = False
    # Full Thrust
    screen: int | None = None  # in place of the target's own
    # These two fire at each marker or group. With neither, the target's own point defence fires.
    pds: int | None = None
    defence: Sequence[str] = ()
    target: Design | None = None
    ship: FleetShip | Design | None = None  # its guns that bear join the weapons
    bearing: str = "F"  # of the target from that ship: an arc, or degrees from the bow
    compare: bool = False  # whether to work out the hull that each weapon takes alone
    # Galactica
    modifier: int = 0
    squads: int = 0  # in the flight that is attacked
    flight: int = FULL_FLIGHT
    fighter: str = "raider"
    dust: bool = False  # Full Thrust: the line of fire touches a cloud
    edition: str = ""  # by default the rules' own, or Continuum if either ship follows it
    velocity: int | None = None  # the target's, for gravitic guns and cloaks
    mass: int | None = None  # in place of the target's own, for a singularity
    # Continuum, which also takes `modifier`, and a `screen` of 3. Each replaces the target's own.
    advanced_screen: int | None = None  # 0 to 3
    stealth: int | None = None  # 0 to 2
    ecm: int | None = None  # 0 to 3
    holofield: bool | None = None
    cloaked: bool = False  # by a cloaking device

    def ships(self) -> list[Design]:
        return [ships.design_in(each) for each in (self.ship, self.target) if each is not None]

    def followed_edition(self, otherwise: str) -> str:
        if any(design.edition == CONTINUUM for design in self.ships()):
            return CONTINUUM
        return edition_named(self.edition) if self.edition else otherwise

    def is_galactica(self) -> bool:
        """Continuum has phasers too."""
        asked = [names.read_name(text) for text in self.weapons]
        shared = ["phaser"] * (self.followed_edition("") == CONTINUUM)
        games = {names.is_galactica(named) and named.kind not in shared for named in asked}
        if len(games) > 1:
            phasers = not shared and any(named.kind == "phaser" for named in asked)
            hint = ". For Continuum's phasers, add --edition continuum" * phasers
            cause = "these weapons belong to two games; ask about one at a time"
            raise InputError("", cause + hint)
        return True in games


def require_between(name: str, value: float, least: int, most: int) -> None:
    if not least <= value <= most:
        raise InputError("", f"{name} should be from {least} to {most:,}, not {quoted(value)}")


def refuse_unused(game: str, question: Question, *keys: str) -> None:
    if unused := [key for key in keys if getattr(question, key)]:
        raise InputError("", f"{game} has no use for {' or '.join(unused)}")


@contextmanager
def in_time(cause: Callable[[], str]) -> Iterator[None]:
    try:
        with deadline(MOST_SECONDS):
            yield
    except TooSlowError as error:
        raise InputError("", f"these odds {error}: {cause()}") from None


def range_curve(limits: Iterable[float], step: Callable[[float], Step]) -> list[Step]:
    ends = sorted(set(limits))
    if len(ends) > _MOST_STEPS:
        raise InputError("", f"the curve is over the limit of {_MOST_STEPS} range bands")
    return [step(end) for end in ends]
