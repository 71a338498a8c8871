"""The values that a battle is priced and played by. `files` reads them from TOML."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Final, final

from firecon.thrust.design.blasts import Blast, Sweep
from firecon.thrust.design.craft import Gunboat, Modification
from firecon.thrust.design.weapons import FireRule, Flak, PointDefence, Protection, Warhead
from firecon.thrust.model.groups import FighterType

ROLES: Final[dict[str, "Role"]] = {}  # by the name that files and events use


@final
class Role:
    """The part that a system plays in the rules, as the effects that it has."""

    def __init__(
        self,
        name: str,
        *,
        built_in: bool = False,
        rolled_for: bool = True,
        core: bool = False,
        repairable: bool = True,
        non_combat: bool = False,
        fire_control: bool = False,
        area_defence: bool = False,
        screens: bool = False,
    ) -> None:
        self.name: Final = name
        self.built_in: Final = built_in  # it comes with the hull, and is in no rules file
        self.rolled_for: Final = rolled_for  # it has a symbol on the sheet (FT-THR-3)
        self.core: Final = core  # FT-CORE-1
        self.repairable: Final = repairable  # FT-DC-1
        self.non_combat: Final = non_combat  # its mass is left out of the hull's CPV
        self.fire_control: Final = fire_control  # FT-FC-1
        self.area_defence: Final = area_defence  # FT-PD-3
        self.screens: Final = screens  # each level is a generator (FT-DMG-1)
        self.number: Final[int] = len(ROLES)
        ROLES[name] = self


WEAPON: Final = Role("weapon")
FIRE_CONTROL: Final = Role("fire_control", fire_control=True)
ADFC: Final = Role("adfc", area_defence=True)
SCREEN: Final = Role("screen", screens=True)
SPARE_SCREEN: Final = Role("spare_screen", screens=True)
HOLD: Final = Role("hold", non_combat=True)
HANGAR: Final = Role("hangar", non_combat=True)
BAY: Final = Role("bay", non_combat=True)
OTHER: Final = Role("other")
EMPTY: Final = Role("empty", rolled_for=False)
MAGAZINE: Final = Role("magazine")
SHROUD: Final = Role("shroud")
NOVA_CANNON: Final = Role("nova_cannon")
WAVE_GUN: Final = Role("wave_gun")
MINELAYER: Final = Role("minelayer")
MINE: Final = Role("mine")
MINESWEEPER: Final = Role("minesweeper")
SUICIDE_CHARGE: Final = Role("suicide_charge")
GENERATOR: Final = Role("generator", repairable=False)
SCREEN_NODE: Final = Role("screen_node")
WOMB: Final = Role("womb")
CLOAK: Final = Role("cloak")
CLOAKING_DEVICE: Final = Role("cloaking_device")
CLOAKING_FIELD: Final = Role("cloaking_field")
REFLEX_FIELD: Final = Role("reflex_field")
TURRET: Final = Role("turret")
LAUNCH_TUBE: Final = Role("launch_tube", non_combat=True)
GUNBOAT_RACK: Final = Role("gunboat_rack")
TORPEDO_MAGAZINE: Final = Role("torpedo_magazine")
PARTY: Final = Role("party", repairable=False)
DRIVE: Final = Role("drive", built_in=True)
FTL: Final = Role("ftl", built_in=True)
BRIDGE: Final = Role("bridge", built_in=True, core=True)
LIFE_SUPPORT: Final = Role("life_support", built_in=True, core=True)
POWER_CORE: Final = Role("power_core", built_in=True, core=True)


@dataclass(frozen=True)
class Sizing:
    """How much a kind of system weighs. It uses one of these ways (FT-BUILD-6)."""

    mass: int  # always the same
    mounts: list[dict[int, float]]  # by class, then number of arcs
    times: int  # each class past the last mount multiplies it...
    plus: int  # ...then adds this; (1, 0) means there are no larger classes
    percent: list[float]  # of the ship's mass, by class...
    least: list[int]  # ...but no less than this
    sized: bool  # the designer says
    percent_carried: int  # ...or says what it carries
    holds: dict[int, int]  # a turret's mass of weapons for each of its own, by number of arcs

    def open_ended(self) -> bool:
        return self.times > 1 or self.plus > 0

    def classes(self) -> int:
        return max(1, len(self.mounts), len(self.percent))

    def has_classes(self) -> bool:
        return self.classes() > 1 or self.open_ended()

    def mounts_of(self, size: int) -> dict[int, float]:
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
    warhead: Warhead | None


@dataclass(frozen=True)
class SystemKind:
    key: str
    name: str
    rule: str
    role: Role
    sizing: Sizing
    cost: float  # points for each mass
    cpv_cost: float
    extra_cost: float  # for each item
    ship_cost: float  # for each mass of the ship
    cost_beside: dict[str, float]  # all its cost for each mass, on a ship with such a kind
    family: str  # what Continuum's limits count it as (CON-BUILD-7)
    broadsides: list[int]  # the classes whose two-arc mount is one (CON-ARC-1)
    default_arcs: int
    needs: str  # a kind that the ship must carry too
    playable: bool
    one_use: bool
    power: int  # for each use (FT-SV-4)
    biomass: int
    settings: dict[str, Setting]  # the first is the default
    blast: Blast | None
    sweep: Sweep | None
    defence: PointDefence | None
    flak: Flak | None
    protection: Protection | None


@dataclass(frozen=True)
class Prices:
    """Points for each mass or box of what every ship has."""

    hull: dict[int, float]  # by number of rows
    small_hull: int  # this many boxes or fewer pay the 3-row price
    drive: dict[str, float]
    ftl: float
    armour: float  # times the layer, counted from the inside
    regenerative: float  # more for each box
    stealth: float  # for each level and each box of hull or armour
    advanced_ftl: float
    flaw_percent: float  # off the whole price
    whole_points: bool  # each item's price is rounded, halves up

    def is_small(self, hull: int) -> bool:
        return hull <= self.small_hull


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
    boarding: bool  # FT-BRD-1
    withdrawal: bool  # FT-END-4
    retreat_at_half: bool  # FT-GOAL-3
    bogeys: bool  # FT-SEN-1


@dataclass(frozen=True)
class Rules:
    systems: dict[str, SystemKind]
    fighters: dict[str, FighterType]
    fighter_mods: dict[str, Modification]
    gunboats: dict[str, Gunboat]
    gunboat_mods: dict[str, Modification]
    prices: Prices
    options: Options
    edition: str
    editions: Callable[[str], "Rules"]  # reads one when it is first wanted

    def of(self, edition: str) -> "Rules":
        """An edition's rules, with its share of the house rules that these were given."""
        return self if edition == self.edition else self.editions(edition)
