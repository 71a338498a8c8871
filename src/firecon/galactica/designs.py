"""What never changes about a ship, a type of fighter or a duellist's craft."""

from dataclasses import dataclass, field, replace
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from firecon.galactica.charts import BOXES, Chart
from firecon.galactica.hexes import ARCS

SHIP: Final = 0
FLIGHT: Final = 1
DUELLIST: Final = 2  # a fighter with a sheet of its own (GAL-FSD-1)
KIND_NAMES: Final = ["ship", "flight", "duellist"]

PHASER: Final = 0
PULSAR: Final = 1
TURBOLASER: Final = 2
FLIGHT_GUNS: Final = 3

FLIGHT_REACH: Final = 3  # hexes (GAL-FTR-3)

MAIN_HULL: Final = -1

# A bay is a list of these.
BAY_FIGHTER: Final = 0
BAY_SHUTTLE: Final = 1
BAY_CARGO: Final = 2
BAY_HULL: Final = 3
BAY_BOXES: Final = ["fighter", "shuttle", "cargo", "hull"]


@final
class Gun:
    """A weapon. A flight has one, with no chart, for its attack (GAL-FTR-3)."""

    def __init__(
        self, name: str, kind: int, chart: Chart | None, arc: int, arc_name: str, bay: int
    ) -> None:
        reach = FLIGHT_REACH if chart is None else 8 if kind == TURBOLASER else len(chart.rows) - 1
        self.name: Final = name
        self.kind: Final[i64] = kind
        # A copy, so that a view of one scenario leads to nothing that another one uses.
        self.chart: Final[Chart | None] = None if chart is None else chart.copy()
        self.means: Final = vec[float]([] if chart is None else chart.means)  # by range
        self.arc: Final[i64] = arc
        self.arc_name: Final = arc_name
        self.bay: Final = bay
        self.reach: Final[i64] = reach  # GAL-FTR-3, GAL-FSD-3
        # In half points: drawn from the capacitor for a phaser, paid to arm any other.
        self.energy: Final[int] = 0 if chart is None else 2 if kind == TURBOLASER else chart.energy


def flight_guns() -> list[Gun]:
    """GAL-FTR-3."""
    return [Gun("Attack", FLIGHT_GUNS, None, ARCS["FA"], "FA", MAIN_HULL)]


def duellist_guns(chart: Chart, arc: str) -> list[Gun]:
    """GAL-FSD-3."""
    return [Gun(f"Turbolaser {x}", TURBOLASER, chart, ARCS[arc], arc, MAIN_HULL) for x in "AB"]


@dataclass(frozen=True)
class Design:
    key: str
    name: str
    origin: str  # whose values these are
    kind: int
    points: int  # for a flight, each fighter's
    top_speed: int
    turn_modes: list[int]
    guns: list[Gun]
    # Ships and duellists
    boxes: list[int] = field(default_factory=lambda: [0] * len(BOXES))
    shields: list[int] = field(default_factory=list)
    armour: int = 0
    bays: list[list[int]] = field(default_factory=list)
    size: int = 4
    move_cost: int = 1  # in half points
    civilian: bool = False
    # Fighters
    turbos: int = 0
    dogfight: int = 0
    damage_points: int = 0
    gun_modifier: int = 0
    qse: bool = False
    handicapped: bool = False
    death_squads: bool = False

    def in_era(self, era: str) -> "Design":
        """The Classic era has no shields and no armed civilians (GAL-SHD-1, GAL-CIV-1)."""
        if era != "classic":
            return self
        return replace(self, shields=[], guns=[] if self.civilian else self.guns)


@dataclass(frozen=True)
class Values:
    """The house values that belong to no one design."""

    origin: str
    flight_table: list[list[int]]  # by modified roll from 0, then fighters from 1
    handicap: int
    turbo_speed: int
    ammunition: int  # attacks between refits, under that option
    qse_points: int
    squad_points: int
    dark_centurion_points: int

    def flight_damage(self, fighters: i64, roll: i64) -> i64:
        table = self.flight_table
        return table[max(0, min(len(table) - 1, roll))][fighters - 1]
