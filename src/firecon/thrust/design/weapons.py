"""What weapons do, as data: direct fire, warheads and point defence."""

from dataclasses import dataclass
from typing import Final

from firecon.core.mechanics import D6, Mechanic
from firecon.thrust.space.arcs import band, within

# How armour takes damage (FT-DMG-2).
PLAIN: Final = 0
PENETRATING: Final = 1
HALF: Final = 2
PIERCE: Final = 3
DIRECT: Final = 4
ARMOUR_EFFECTS: Final = ["plain", "penetrating", "half", "pierce", "direct"]

# How ordnance reaches its target.
BURSTS: Final = 0  # it may home, then hurts all that is near
SEEKS: Final = 1  # it attacks the nearest enemy in reach of its marker
GUIDED: Final = 2  # it is steered, turn after turn
FLIGHTS: Final = ["bursts", "seeks", "guided"]

EMP: Final = "emp"
NEEDLE: Final = "needle"
EFFECTS: Final = ["damage", EMP, NEEDLE]

SALVO_MASS: Final = 2  # in a magazine (FT-BUILD-6)
ER_SALVO_MASS: Final = 3

MAX_SCREEN: Final = 2  # FT-DMG-1


@dataclass(frozen=True)
class FireRule:
    """The direct fire of one kind of weapon, in every class."""

    band: float
    dice: list[int]  # by band; empty for the class, less one in each further band
    hits: list[list[int]]  # by screen level, then face
    needs: list[int]  # by band, in place of `hits`: one hit on this or more
    rerolls: list[int]
    damage: list[int]  # one value, or one for each face; empty for the K-gun's (FT-KV-2)
    armour: int
    knockout: list[int]  # faces that take out a named system
    fire_control: bool
    bare_hulls_only: bool


class Band:
    """What a gun rolls within one range band."""

    def __init__(self, dice: int, needs: int, mechanic: Mechanic) -> None:
        self.dice: Final = dice
        self.needs: Final = needs  # 0 unless the number to hit depends on range
        self.mechanic: Final = mechanic
        self.means: Final = [dice * mechanic.mean(screen) for screen in range(MAX_SCREEN + 1)]


class Gun:
    """A fire rule worked out for one class."""

    def __init__(self, rule: FireRule, size: int) -> None:
        damage = rule.damage or [size * 2 if face <= min(size, 5) else size for face in D6]
        bands: list[Band] = []
        for index, dice in enumerate(rule.dice or list(range(size, 0, -1))):
            needs = rule.needs[min(index, len(rule.needs) - 1)] if rule.needs else 0
            hits = [[int(face >= needs) for face in D6]] if needs else rule.hits
            bands.append(Band(dice, needs, Mechanic(hits, rule.rerolls, damage)))
        self.bands: Final = bands
        self.width: Final = rule.band
        self.reach: Final = rule.band * len(bands)
        self.armour: Final = rule.armour
        self.knockout: Final = rule.knockout
        self.aimed: Final = len(rule.knockout) > 0
        self.needs_fire_control: Final = rule.fire_control
        self.bare_hulls_only: Final = rule.bare_hulls_only

    def band_at(self, distance: float) -> Band | None:
        index = band(distance, self.width)
        return self.bands[index] if index < len(self.bands) else None

    def mean(self, distance: float, screen: int) -> float:
        """Mean damage before armour; 0 out of range."""
        found = self.band_at(distance)
        return 0.0 if found is None else found.means[screen]


@dataclass(frozen=True)
class WarheadRule:
    """The ordnance of one kind of launcher, in every class."""

    threat: str  # the column that point defence and fighters read
    flight: int
    reach: float  # for a guided missile, each turn's
    long_reach: float  # of an ER salvo; if it is above 0 the launcher draws on a magazine
    homing: float
    vector_homing: float
    strength: int  # levels, or missiles; 0 for the class
    radius: float  # of a burst; 0 for rings, a die fewer for each mu
    dice: int  # for each missile that arrives
    hits: list[list[int]]  # a damage die, by screen level
    armour: int
    effect: str
    turns: int  # that a guided missile flies
    recharge: int  # turns between shots


class Warhead:
    """A warhead rule worked out for one class."""

    def __init__(self, rule: WarheadRule, size: int) -> None:
        self.threat: Final = rule.threat
        self.flight: Final = rule.flight
        self.reach: Final = rule.reach
        self.long_reach: Final = rule.long_reach
        self.homing: Final = rule.homing
        self.vector_homing: Final = rule.vector_homing
        self.strength: Final[int] = rule.strength or size
        self.radius: Final = rule.radius
        self.dice: Final = rule.dice
        self.blast: Final = Mechanic(rule.hits, [], [1])
        self.blast_rule: Final[str] = "FT-PH-4" if rule.radius else "FT-AMT-2"
        self.armour: Final = rule.armour
        self.effect: Final = rule.effect
        self.turns: Final = rule.turns
        self.recharge: Final = rule.recharge

    def homing_on(self, vector: bool) -> float:
        """It goes by the target's movement system (FT-VEC-6, FT-AMB-24)."""
        return self.vector_homing if vector else self.homing

    def blast_radius(self, strength: int) -> float:
        return 0.0 if self.flight != BURSTS or strength == 0 else self.radius or float(strength)

    def blast_dice(self, strength: int, distance: float) -> int:
        """FT-PH-4, or FT-AMT-2."""
        if self.radius:
            return strength if within(distance, self.radius) else 0
        return max(0, strength - band(distance, 1.0))


@dataclass(frozen=True)
class PointDefence:
    """What a weapon does to each kind of threat (FT-PD-2), and whom else it can cover."""

    against: dict[str, Mechanic]
    classes: list[int]  # those that can do it; empty for all
    cover: float  # how far off a covered friend may be; 0 for none
    needs_adfc: bool
    mishap: list[int]  # faces that cost a covered friend 1 point (FT-KV-4)
