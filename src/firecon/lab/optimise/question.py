"""What a search is asked, and what it finds."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from firecon.battles.captains import DEFAULT_CAPTAINS, Choice
from firecon.files.house_rules import HouseRules
from firecon.files.setup import Setup
from firecon.files.thrust.club_formats import ClubFormat
from firecon.files.thrust.fleets import Fleet, FleetShip
from firecon.lab.counted import CountedBattles
from firecon.lab.intervals import Estimate
from firecon.lab.provenance import Provenance

DEFAULT_BATTLES = 40_000
MOST_BATTLES = 10_000_000
GAUNTLET_POINTS = 1500  # if nothing else says
MOST_POINTS = 50_000
MOST_SHIPS = 100
UNCHANGED = "As it is"  # the name of a fleet of the design before its refit


@dataclass(frozen=True)
class ScenarioSide:
    """The enemy is this side's fleet, and the other side's is the one to improve on."""

    setup: Setup
    side: int
    in_scenario: bool = False  # or else in a standard engagement


@dataclass(frozen=True)
class Question:
    """It names no file. `sources.py` makes one from what a user types."""

    seed: int
    against: Fleet | ScenarioSide | None = None  # None is the gauntlet
    points: float | None = None  # by default the format's limit, or the enemy's points
    battles: int = DEFAULT_BATTLES  # at most, with those that score the result
    factions: Sequence[str] = ()  # of the ships, or of a refit's systems
    mixed: bool = False  # whether one fleet may hold several factions
    cpv: bool = False
    largest_ship: int | None = None  # in mass; `limits.largest_ship` gives the default
    most_ships: int | None = None
    format: ClubFormat | None = None
    designs: Sequence[FleetShip] = ()  # offered whatever their faction
    library: Sequence[FleetShip] = ()  # offered as the catalogue's are
    designs_only: bool = False
    refit: FleetShip | None = None
    compare: Fleet | None = None  # scored beside the winner
    captains: Sequence[Choice] = DEFAULT_CAPTAINS  # the new fleet's, then the enemy's
    rules: Sequence[HouseRules] = ()


@dataclass(frozen=True)
class Line:
    design: str
    count: int
    mass: int
    points: float  # of one, with its fighters
    loadout: str  # empty if it states none


@dataclass(frozen=True)
class Scored:
    """A fleet's share of wins, on seeds that the search never saw."""

    name: str
    ships: list[Line]
    npv: float
    cpv: float
    systems: list[str]  # a refit's, with its armour
    changes: list[str]  # what a refit adds and takes out
    score: Estimate
    behind: Estimate  # the winner's score less this one, seed by seed
    by_enemy: dict[str, Estimate]
    fleet: dict[str, Any]  # the keys of a fleet file


@dataclass(frozen=True)
class Best:
    against: str
    seed: int
    setup: str  # the scenario's name, or that of the standard engagement
    limit: float
    points: str  # npv or cpv
    terms: list[str]  # all that a fleet had to keep to
    refit: str | None
    choices: int  # designs, or for a refit kinds of system
    tried: int  # fleets
    battles: int
    scoring_battles: int  # behind each score
    score: Estimate  # the winner's
    winner: Scored
    runners_up: list[Scored]
    compared: Scored | None  # the user's, the scenario's own, or the ship before its refit
    notes: list[str]
    provenance: Provenance
    counted: CountedBattles  # those behind the winner's score
