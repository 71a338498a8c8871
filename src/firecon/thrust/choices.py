"""The shape of the legal choices, which each phase lists from a view.

A unit has slots. An order fills any of them, with one instruction each, written as text.
"""

from dataclasses import dataclass, field
from typing import Final, Generic, TypeAlias, TypeVar

from firecon.thrust.design.sheet import System
from firecon.thrust.model.groups import Group
from firecon.thrust.model.ship import Ship
from firecon.thrust.model.table import Marker, Table, Zone
from firecon.thrust.space.arcs import ALL_ARCS
from firecon.thrust.space.cinematic import Move

Unit: TypeAlias = Ship | Group | Marker
UnitT = TypeVar("UnitT", bound=Unit)

SECTOR_DEGREES: Final = 60  # an arc (FT-ARC-1)
STRIP_DEGREES: Final = 30  # CON-SPN-1


def tag_of(unit: Unit) -> str:
    return f"M{unit.number}" if isinstance(unit, Marker) else unit.tag


class Option:
    """One instruction that may fill a slot. It has several targets only in a dogfight."""

    def __init__(
        self, text: str, targets: list[Unit] | None = None, claim: str = "", cost: int = 1
    ) -> None:
        self.text: Final = text
        self.targets: Final[list[Unit]] = targets or []
        self.claim = claim  # each different one counts its `cost` against the unit's `limit`
        self.cost: Final = cost
        self.aim: System | None = None
        self.load = 0  # as a `Shot` has it
        self.power = 0  # these two count against the unit's
        self.biomass = 0
        self.arcs = ALL_ARCS  # a unit's options with one target must have an arc in common
        self.turret = 0  # its number, since all its guns must have one target
        self.needs: list[str] = []  # groups that other units must attack


class Area:
    """Where a point may be placed, measured from the unit. It is written after `verb`."""

    def __init__(self, verb: str, most: float, sectors: list[int], table: Table | None) -> None:
        self.verb: Final = verb
        self.most: Final = most
        self.sectors: Final = sectors  # the courses at their middles; all round if none
        self.table: Final = table  # that it must stay on
        self.zone: Zone | None = None  # that it must be in, outside every body
        self.least = 0.0
        self.strip = False  # a spinal mount's aim, which is narrow and takes a fire control
        self.radius = 0.0  # in which what is placed there acts
        self.in_sight = False  # no body may lie between it and the unit

    def reach(self) -> float:
        """How far off a point may be. Negative if the unit has nothing left to place."""
        return self.most

    def take(self, distance: float) -> None:
        """Note a point placed this far off, which may shorten the unit's other areas."""


@dataclass
class Slot:
    key: str  # starts with the unit's tag
    options: list[Option]
    system: System | None = None
    area: Area | None = None
    bars: list[str] = field(default_factory=list)  # slots that cannot be filled along with it
    several: bool = False  # any of its options may be `joined`


def system_slot(ship: Ship, system: System, options: list[Option]) -> Slot:
    return Slot(f"{ship.tag} {system.index + 1}", options, system)


def joined(options: list[Option]) -> Option:
    targets = [option.targets[0] for option in options]
    return Option(",".join([options[0].text] + [tag_of(t) for t in targets[1:]]), targets)


class Choices(Generic[UnitT]):
    """All that one unit may be ordered to do. Its `moves` go in the slot that its tag names.

    `plot.next_moves` adds to a ship's. A missile makes one, and flies as far as `reach` or less.
    """

    def __init__(
        self, unit: UnitT, slots: list[Slot], limit: int = 0, partial: bool = False
    ) -> None:
        self.unit: Final = unit
        self.slots = slots
        self.limit: Final = limit  # fire controls, ADFCs or parties
        self.partial = partial  # from `Decision.outline`, with targets left out
        self.power = 0
        self.biomass = 0
        self.moves: list[Move] = []
        self.reach = 0.0

    def allows(self, option: Option, taken: list[Option]) -> bool:
        """Whether it can go with the unit's options that are already taken."""
        claims = {each.claim: each.cost for each in [*taken, option] if each.claim}
        for claim in list(claims):  # a needle's, such as `R1/4`, serves for `R1` too (CON-FC-1)
            if "/" in claim:
                claims.pop(claim.partition("/")[0], 0)
        arcs = option.arcs
        for other in taken:
            if other.targets == option.targets:
                arcs &= other.arcs
            elif option.turret and other.turret == option.turret:
                return False
        power = sum([each.power for each in [*taken, option]])
        biomass = sum([each.biomass for each in [*taken, option]])
        paid = power <= self.power and biomass <= self.biomass
        return arcs != 0 and sum(claims.values()) <= self.limit and paid


def needle_marks(target: Ship) -> list[System]:
    """The systems that a needle beam or missile may name (FT-NDL-1)."""
    return [s for s in target.sheet.systems if not s.core and target.fit.works(s)]


def options_at(text: str, target: Ship, needle: bool) -> list[Option]:
    """An attack, or for a needle one for each system that it may name."""
    if not needle:
        return [Option(text, [target])]
    options: list[Option] = []
    for system in needle_marks(target):
        options.append(Option(f"{text} system {system.index + 1}", [target]))
        options[-1].aim = system
    return options
