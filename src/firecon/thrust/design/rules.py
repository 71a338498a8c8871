"""The values that a battle is priced and played by. `files` reads them from TOML."""

from dataclasses import dataclass
from typing import Final

from firecon.thrust.design.weapons import FireRule, PointDefence, WarheadRule
from firecon.thrust.model.groups import FighterType

# The part that a system plays in the rules.
WEAPON: Final = 0
FIRE_CONTROL: Final = 1
ADFC: Final = 2
SCREEN: Final = 3
SPARE_SCREEN: Final = 4
HOLD: Final = 5
HANGAR: Final = 6
BAY: Final = 7
OTHER: Final = 8
EMPTY: Final = 9
MAGAZINE: Final = 10
SHROUD: Final = 11
DRIVE: Final = 12
FTL: Final = 13
BRIDGE: Final = 14
LIFE_SUPPORT: Final = 15
POWER_CORE: Final = 16
ROLE_NAMES: Final = [
    "weapon",
    "fire_control",
    "adfc",
    "screen",
    "spare_screen",
    "hold",
    "hangar",
    "bay",
    "other",
    "empty",
    "magazine",
    "shroud",
    "drive",
    "ftl",
    "bridge",
    "life_support",
    "power_core",
]


@dataclass(frozen=True)
class Sizing:
    """How much a kind of system weighs. It uses one of these ways (FT-BUILD-6)."""

    mass: int  # always the same
    mounts: list[dict[int, int]]  # by class, then number of arcs
    times: int  # each class past the last mount multiplies it...
    plus: int  # ...then adds this; (1, 0) means there are no larger classes
    percent: list[int]  # of the ship's mass, by class...
    least: list[int]  # ...but no less than this
    sized: bool  # the designer says
    percent_carried: int  # ...or says what it carries

    def open_ended(self) -> bool:
        return self.times > 1 or self.plus > 0

    def classes(self) -> int:
        return max(1, len(self.mounts), len(self.percent))

    def has_classes(self) -> bool:
        return self.classes() > 1 or self.open_ended()

    def mounts_of(self, size: int) -> dict[int, int]:
        """Mass by number of arcs; empty if there is no such mount."""
        if not self.mounts or (size > len(self.mounts) and not self.open_ended()):
            return {}
        mounts = self.mounts[min(size, len(self.mounts)) - 1]
        for _ in range(size - len(self.mounts)):
            mounts = {arcs: mass * self.times + self.plus for arcs, mass in mounts.items()}
        return mounts


@dataclass(frozen=True)
class Setting:
    """What a system does. Some kinds have several, and one is chosen before the battle."""

    name: str
    fire: FireRule | None
    warhead: WarheadRule | None


@dataclass(frozen=True)
class SystemKind:
    key: str
    name: str
    rule: str
    role: int
    sizing: Sizing
    cost: float  # points for each mass
    cpv_cost: float
    default_arcs: int
    needs: str  # a kind that the ship must carry too
    playable: bool
    one_use: bool
    settings: dict[str, Setting]  # the first is the default
    defence: PointDefence | None


@dataclass(frozen=True)
class Prices:
    """Points for each mass or box of what every ship has."""

    hull: dict[int, float]  # by number of rows
    small_hull: int  # this many boxes or fewer pay the 3-row price
    drive: dict[str, float]
    ftl: float
    armour: float  # times the layer, counted from the inside


@dataclass(frozen=True)
class Options:
    """The optional rules."""

    core_systems: bool  # FT-CORE-1
    aft_fire: bool  # FT-ARC-2
    adfc_covers_amt: bool  # FT-AMB-13
    opposite_turns: bool  # FT-MOVE-7
    first_book_vector: bool  # FT-VEC-3
    fighter_morale: bool  # FT-FTR-9, FT-KV-6
    floating_table: bool
    return_to_table: bool  # FT-END-1
    ramming: bool  # FT-END-3
    withdrawal: bool  # FT-END-4


@dataclass(frozen=True)
class Rules:
    systems: dict[str, SystemKind]
    fighters: dict[str, FighterType]
    prices: Prices
    options: Options
