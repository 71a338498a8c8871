"""A counter in play: all that the enemy knows of it while it is in sight."""

from dataclasses import dataclass
from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from firecon.core.refusal import Refusal
from firecon.galactica.charts import C_ENGINE, CONTROL_BOXES, L_ENGINE, R_ENGINE
from firecon.galactica.designs import FLIGHT, SHIP, Design
from firecon.galactica.hexes import hex_range
from firecon.galactica.setup import NONE
from firecon.galactica.starting_damage import StartingDamage

ON_MAP: Final = 0
ABOARD: Final = 1
UNSEEN: Final = 2  # what the enemy has in place of a phased unit
SAFE: Final = 3
DISENGAGED: Final = 4
DESTROYED: Final = 5
UNUSED: Final = 6
DUE: Final = 7  # on a later turn (GAL-SCN-6)
PLACES: Final = ["on map", "aboard", "unseen", "safe", "disengaged", "destroyed", "unused", "due"]

NEVER: Final = 1_000_000  # when a destroyed weapon is ready
AFTER_REFIT: Final = NEVER - 1  # when a flight with no ammunition is
LONG_AGO: Final = -100


@dataclass(frozen=True)
class UnitSpec:
    """What a scenario says of a unit, beyond its design."""

    number: int  # of the unit that it was written for
    side: int
    name: str
    design: Design
    points: int  # for a flight, each fighter's
    qse: bool
    may_start_phased: bool
    dark_centurions: bool
    handicap: int
    top_speeds: list[int]  # by turn, the last holding from then on
    launches_from: int  # a turn
    arrives: int  # a turn
    damage: StartingDamage | None = None


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class Unit:
    """A snapshot that views share. The referee changes only a fresh copy (`State.edit`).

    Its lists are shared between copies too. Times count impulses from the game's start.
    """

    def __init__(self, index: i64, tag: str, spec: UnitSpec, ready: list[int]) -> None:
        design = spec.design
        self.index: Final = index
        self.tag: Final = tag
        self.spec: Final = spec
        self.side: Final[i64] = spec.side
        self.design: Final[Design] = design
        self.kind: Final[i64] = design.kind
        self.place: i64 = ON_MAP
        self.q: i64 = 0
        self.r: i64 = 0
        self.facing: i64 = 0
        self.speed: i64 = 0
        self.straight: i64 = 99  # hexes since it last turned
        self.slipped = False  # on its last move
        self.snapped = False  # this turn
        self.leaving_halt = False  # it has not moved since a turn at speed 0
        self.turbos: i64 = design.turbos
        self.ready = ready  # when each weapon may next fire
        self.phased = False
        self.hidden = False  # phased, and not yet detected on its way back
        self.switched_at: i64 = LONG_AGO
        self.fighters: i64 = 0
        self.damage_points: i64 = 0  # those left, in the whole flight
        self.fighters_lost: i64 = 0  # for a ship, those killed aboard it
        self.dives: i64 = 0
        self.attacks: i64 = 0  # since a flight last refitted, if ammunition is counted
        self.carrier: i64 = NONE
        self.bay: i64 = NONE
        self.bay_time: i64 = LONG_AGO  # when it last launched or landed
        self.boxes = design.boxes
        self.shields = design.shields
        self.armour: i64 = design.armour
        self.bays = design.bays
        self.bays_ready = _NO_BAYS

    def copy(self) -> "Unit":
        unit = Unit(self.index, self.tag, self.spec, self.ready)
        unit.place = self.place
        unit.q = self.q
        unit.r = self.r
        unit.facing = self.facing
        unit.speed = self.speed
        unit.straight = self.straight
        unit.slipped = self.slipped
        unit.snapped = self.snapped
        unit.leaving_halt = self.leaving_halt
        unit.turbos = self.turbos
        unit.phased = self.phased
        unit.hidden = self.hidden
        unit.switched_at = self.switched_at
        unit.fighters = self.fighters
        unit.damage_points = self.damage_points
        unit.fighters_lost = self.fighters_lost
        unit.dives = self.dives
        unit.attacks = self.attacks
        unit.carrier = self.carrier
        unit.bay = self.bay
        unit.bay_time = self.bay_time
        unit.boxes = self.boxes
        unit.shields = self.shields
        unit.armour = self.armour
        unit.bays = self.bays
        unit.bays_ready = self.bays_ready
        return unit

    def in_sight(self) -> bool:
        return self.place == ON_MAP and not self.hidden

    def is_aboard(self, ship: "Unit", bay: i64) -> bool:
        return self.place == ABOARD and self.carrier == ship.index and self.bay == bay

    def range_to(self, other: "Unit") -> i64:
        return hex_range(other.q - self.q, other.r - self.r)

    def shares_hex(self, other: "Unit") -> bool:
        return (self.q ^ other.q) | (self.r ^ other.r) == 0  # one branch, and an easy one

    def loaded(self, time: i64) -> bool:
        """Whether any weapon may fire by then."""
        return any(time >= self.ready[gun] for gun in range(len(self.ready)))

    def out_of_ammunition(self) -> bool:
        """GAL-FTR-7."""
        return self.attacks > 0 and self.ready[0] == AFTER_REFIT

    def damaged_as(self, other: "Unit") -> bool:
        """A quick test for equal damage, by shared lists. It may be False for equal damage."""
        inside = self.boxes is other.boxes and self.bays is other.bays and self.ready is other.ready
        return inside and self.shields is other.shields and self.armour == other.armour

    def engines(self) -> int:
        return self.boxes[L_ENGINE] + self.boxes[C_ENGINE] + self.boxes[R_ENGINE]

    def can_turn(self) -> bool:
        """GAL-DAC-2."""
        return self.kind != SHIP or any(self.boxes[box] > 0 for box in range(CONTROL_BOXES))

    def limping(self) -> bool:
        """A lone fighter on its last point, for the `crippled_fighters` option (GAL-FTR-6)."""
        return self.kind == FLIGHT and self.damage_points == 1 and self.design.damage_points > 1

    def title(self) -> str:
        return f"{self.tag} {self.spec.name}"

    def refusal(self, reason: str, rule: str) -> Refusal:
        return Refusal(self.title(), reason, rule)


_NO_BAYS: Final[list[int]] = []


def new_unit(index: int, tag: str, spec: UnitSpec, fighters: int) -> Unit:
    design = spec.design
    unit = Unit(index, tag, spec, [0] * len(design.guns))
    unit.bays_ready = [0] * len(design.bays)
    unit.fighters = fighters
    unit.damage_points = fighters * design.damage_points
    damage = spec.damage
    if damage is not None:
        unit.boxes = less(design.boxes, damage.boxes)
        unit.bays = [less(built, damage.bays[bay]) for bay, built in enumerate(design.bays)]
        unit.armour -= damage.armour
        for gun in damage.guns:
            unit.ready[gun] = NEVER
    return unit


def less(built: list[int], lost: list[int]) -> list[int]:
    return [boxes - lost[place] for place, boxes in enumerate(built)]


def changed(items: list[int], index: int, value: int) -> list[int]:
    """A copy with one item replaced."""
    items = items.copy()
    items[index] = value
    return items


def total(items: list[int]) -> int:
    """As `sum`, for which compiled code would call the interpreter."""
    found = 0
    for place in range(len(items)):
        found = found + items[place]  # unlike `+=`, it takes no reference to the item
    return found
