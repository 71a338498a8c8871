"""Fighter groups and gunboat squadrons, and their types (FT-FTR-1, CON-GUN-1)."""

from dataclasses import dataclass, field
from typing import Final

from mypy_extensions import mypyc_attr

from firecon.core.lists import appended, listed
from firecon.core.mechanics import Mechanic
from firecon.core.refusal import Refusal
from firecon.thrust.design.weapons import Gun, PointDefence, Warhead
from firecon.thrust.space.arcs import length, within

NONE: Final = -1
FULL_GROUP: Final = 6
DRONE: Final = "drone"  # the key of the type that a womb grows (FT-SV-5)
CPV_EXTRA: Final = 30  # for a group (FT-BUILD-8)
CONTACT: Final = 1.0  # mu (FT-SEQ-1)
ATTACK_RANGE: Final = 6.0
SCREEN_RANGE: Final = 3.0
DASH_RANGE: Final = 12.0
GROUNDED: Final = 1000  # the turn on which a grounded group may launch

ABOARD: Final = 0
FLYING: Final = 1
LOST: Final = 2
MERGED: Final = 3
PLACE_NAMES: Final = ["aboard", "flying", "lost", "merged"]

# What a group has declared an attack on.
IDLE: Final = 0
ON_SHIP: Final = 1
ON_GROUPS: Final = 2
ON_MARKER: Final = 3

_NOTHING: Final[list[int]] = []


@dataclass(frozen=True)
class Arm:
    """A weapon of one gunboat, or the salvo of a group of missile fighters."""

    name: str
    gun: Gun | None
    defence: PointDefence | None
    warhead: Warhead | None
    one_use: bool
    boat: int = NONE


@dataclass(frozen=True)
class FighterType:
    key: str
    name: str
    cost: float
    cpv_cost: float
    move: float
    endurance: int
    protection: int  # the screen level that it counts as
    # A die for each fighter, against `ship`, `fighter` or a kind of marker. No entry, no attack.
    against: dict[str, Mechanic]
    armour: int  # how a ship's armour takes its hits
    one_strike: bool  # it attacks a ship once, until rearmed
    frenzy: bool  # FT-KV-6
    note: str  # how it differs from standard fighters, for players
    size: int  # a full group
    number: int  # the fighters that it starts with
    base: str  # the key of its type, without...
    mods: list[str]  # ...these modifications
    cannot_take: list[str]  # modifications
    halve: int  # what its half damage splits at a time
    rerolls_penetrate: bool
    advanced_strike: Mechanic | None  # its die at ships, if only advanced screens count
    defence_modifier: int  # on point defence against it
    continuum: bool = False
    dash: float = DASH_RANGE
    reach: float = ATTACK_RANGE
    strike_cost: int = 1  # in endurance, of an attack on a ship
    role: str = ""  # the word for a multi-role group's present one
    # What it is once its one-shot load is gone, or else its other roles (CON-FTR-1).
    variants: list["FighterType"] = field(default_factory=list)
    arms: list[Arm] = field(default_factory=list)
    boats: list[str] = field(default_factory=list)  # the name of each, if it is a squadron
    boat_numbers: list[int] = field(default_factory=list)  # as `Condition.boats_lost` has them
    ecm: int = 0  # mu off the range of fighters' attacks on it
    # The two entries of `against` that captains read most.
    at_ships: Mechanic | None = field(init=False, repr=False, compare=False)
    at_fighters: Mechanic | None = field(init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "at_ships", self.against.get("ship"))
        object.__setattr__(self, "at_fighters", self.against.get("fighter"))

    def column(self) -> str:
        """The column of a point defence table that is read against it (CON-PD-1)."""
        return "gunboat" if self.boats else "fighter"

    def is_robot(self) -> bool:
        return self.continuum and "robot" in self.mods

    def title(self) -> str:
        return self.name if self.number == self.size else f"{self.name} ({self.number})"

    def points(self, by_cpv: bool) -> float:
        return self.cpv_cost if by_cpv else self.cost


@mypyc_attr(free_list_len=1)
class Group:
    """A snapshot that views share. The referee changes only a fresh copy (`State.edit_group`)."""

    def __init__(
        self,
        index: int,
        side: int,
        tag: str,
        kind: FighterType,
        points: float,
        like: "Group | None" = None,
    ) -> None:
        """It starts fresh, or else in the state of the group that it is `like`."""
        self.index: Final = index
        self.side: Final = side
        self.tag: Final = tag
        self.built: Final = kind
        self.points: Final = points  # for a full group
        if like is None:
            self.kind = kind  # as built, or one of its variants
            self.variant = 0  # counting them from 1
            self.place = ABOARD
            self.carrier = NONE  # the ship that it is in, or last left
            self.hangar = NONE  # a system of that ship
            self.x = 0.0
            self.y = 0.0
            self.fighters = kind.number
            self.losses = 0
            self.endurance = kind.endurance
            self.armed = True
            self.ready_on = 1  # the first turn that it may launch
            self.launched_on = 0
            self.landed_on = 0
            self.fought_on = 0  # the last turn that it paid for combat, or fired a free round
            self.ward_ship = NONE  # what it screens
            self.ward_group = NONE
            self.attack = IDLE
            self.targets = _NOTHING  # a ship, a marker's number, or groups
            self.passengers = _NOTHING  # of shuttles: the roll that each party needs to land
            self.assaulted = False
            self.balked = 0  # morale rolls failed in a row
            self.quarry = NONE  # the ship that a frenzy holds it to
            self.pace = kind.move  # this turn's move
            # Only Continuum changes the rest.
            self.lost_boats = _NOTHING
            self.used = _NOTHING  # its one-use arms that are spent
            self.aim = NONE  # the system that its needles name
            self.struck = NONE  # the ship that it last attacked, or whose screen it did...
            self.struck_on = 0  # ...and on which turn
            self.pursuing = NONE  # a ship, this turn
            self.engaged_on = 0  # the last turn that it attacked or was attacked
            self.crammed = False  # it is aboard after a mass landing
            self.under_fire = _NOTHING  # a ship and then its weapon, for each shot declared at it
        else:
            self.place = like.place
            self.carrier = like.carrier
            self.hangar = like.hangar
            self.x = like.x
            self.y = like.y
            self.fighters = like.fighters
            self.losses = like.losses
            self.endurance = like.endurance
            self.armed = like.armed
            self.ready_on = like.ready_on
            self.launched_on = like.launched_on
            self.landed_on = like.landed_on
            self.fought_on = like.fought_on
            self.ward_ship = like.ward_ship
            self.ward_group = like.ward_group
            self.attack = like.attack
            self.targets = like.targets
            self.passengers = like.passengers
            self.assaulted = like.assaulted
            self.balked = like.balked
            self.quarry = like.quarry
            self.kind = like.kind
            self.variant = like.variant
            self.pace = like.pace
            self.lost_boats = like.lost_boats
            self.used = like.used
            self.aim = like.aim
            self.struck = like.struck
            self.struck_on = like.struck_on
            self.pursuing = like.pursuing
            self.engaged_on = like.engaged_on
            self.crammed = like.crammed
            self.under_fire = like.under_fire

    def copy(self) -> "Group":
        return Group(self.index, self.side, self.tag, self.built, self.points, self)

    def become(self, variant: int) -> None:
        self.variant = variant
        self.kind = self.built.variants[variant - 1] if variant else self.built

    def unload(self) -> None:
        """Use up its one-shot load, if it has one."""
        if self.kind.one_strike:
            self.armed = False
            self.become(1 if self.built.variants else 0)
        elif self.kind.arms and not self.kind.boats:
            self.armed = False
            self.used = [0]

    def loaded_arms(self) -> list[int]:
        """The numbers of its arms that are neither spent nor on a lost boat."""
        return [
            number
            for number, arm in enumerate(self.kind.arms)
            if not listed(self.used, number) and not listed(self.lost_boats, arm.boat)
        ]

    def range_to(self, x: float, y: float) -> float:
        return length(x - self.x, y - self.y)

    def fresh(self, turn: int) -> bool:
        """Whether it may attack: it has endurance, and has fired no free round (FT-FTR-4, 6)."""
        return self.endurance > 0 and self.fought_on != turn

    def is_drone(self) -> bool:
        return self.kind.key == DRONE

    def can_strike_ships(self) -> bool:
        kind = self.kind
        if not kind.continuum:
            return kind.at_ships is not None and self.armed
        if kind.boats:
            return any(kind.arms[number].gun is not None for number in self.loaded_arms())
        paid = kind.strike_cost == 1 or self.endurance >= kind.strike_cost
        return kind.at_ships is not None and paid and (self.armed or not kind.one_strike)

    def title(self) -> str:
        return f"{self.tag} {self.kind.name}"

    def refusal(self, reason: str, rule: str) -> Refusal:
        return Refusal(self.title(), reason, rule)


NO_GROUPS: Final[list[Group]] = []  # shared, so never changed


def group_letters(place: int) -> str:
    """Groups are tagged after their ship: U1a, U1b, and past z, U1aa."""
    return (chr(96 + place // 26) if place >= 26 else "") + chr(97 + place % 26)


def touches(group: Group, other: Group) -> bool:
    """Whether the other group has it in a dogfight (FT-FTR-6)."""
    hostile = other.side != group.side and other.place == FLYING
    return hostile and within(group.range_to(other.x, other.y), CONTACT)


def in_contact(groups: list[Group], group: Group) -> list[Group]:
    """The enemy groups that have it in a dogfight."""
    found = NO_GROUPS
    for other in groups:
        if touches(group, other):
            found = appended(found, other)
    return found


def screens_of(groups: list[Group], ship: int, group: int) -> list[Group]:
    """Those that screen a ship, or a group; give NONE for the other (FT-FTR-7)."""
    found = NO_GROUPS
    for other in groups:
        if other.ward_ship == ship and other.ward_group == group and other.place == FLYING:
            found = appended(found, other)
    return found
