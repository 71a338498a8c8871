"""What weapons and defences do, as data: direct fire, warheads, point defence and fields."""

from dataclasses import dataclass, field, replace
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

# What `half` damage splits at a time (FT-DMG-3, CON-DMG-1).
BY_ROLL: Final = 0
BY_DIE: Final = 1
BY_HIT: Final = 2
HALVINGS: Final = ["roll", "die", "hit"]

# What screens do to a weapon (CON-MECH-1). Under the `adv` ways, only advanced screens count.
ROW: Final = "row"  # their level picks the row of hits
ADVANCED_ROW: Final = "adv-row"
MINUS: Final = "minus"  # their level comes off each hit's damage
ADVANCED_MINUS: Final = "adv-minus"
SCREEN_EFFECTS: Final = [ROW, ADVANCED_ROW, MINUS, ADVANCED_MINUS, "none"]

# What a holofield does to a weapon (CON-HOLO-1).
HOLO_HITS: Final = "hits"
HOLO_RANGE: Final = "range"
HOLO_MODIFIER: Final = "modifier"
HOLOFIELD_EFFECTS: Final = [HOLO_HITS, HOLO_RANGE, HOLO_MODIFIER, "none"]

# How ordnance reaches its target.
BURSTS: Final = 0  # it may home, then hurts all that is near
SEEKS: Final = 1  # it attacks the nearest enemy in reach of its marker
GUIDED: Final = 2  # it is steered, turn after turn
AIMED: Final = 3  # it rolls to hit a ship, and then travels with it (CON-RKT-1)
FLAK: Final = 4  # it hurts the fighters and missiles that pass it (CON-WPN-8)
FLIGHTS: Final = ["bursts", "seeks", "guided", "aimed", "flak"]

EMP: Final = "emp"
NEEDLE: Final = "needle"
EFFECTS: Final = ["damage", EMP, NEEDLE]
NEEDLE_NEEDS: Final = 4  # for a missile to take out its system (FT-HM-2)

MAX_SCREEN: Final = 2  # FT-DMG-1
LEECH: Final = -1  # a shot's load, which is otherwise a stinger's dice or 0 (FT-SV-4)


def modified(row: list[int], modifier: int) -> list[int]:
    """A row by natural face, when the die is modified and held within 1 to 6 (CON-GEN-3)."""
    return [row[min(5, max(0, face + modifier))] for face in range(6)]


def lessened(values: list[int], level: int) -> list[int]:
    return [max(0, value - level) for value in values]


def at_least(needs: int) -> list[int]:
    """The row of a die that hits on this or more."""
    return [int(face >= needs) for face in D6]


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
    power: list[int]  # by band, for each die; the firer then chooses the dice (FT-SV-4)
    leech: int  # above 0, it may fire a leech that does this much as it hits
    halve: int
    rerolls_penetrate: bool  # a half weapon's k-th re-roll goes whole to depth k (CON-DMG-1)
    screens: str
    modifier: int  # on the first throw (CON-GEN-3)
    pool: list[int]  # by band: the dice of `hits` that each hit by `needs` rolls; 0 for the class
    by_velocity: list[int]  # the damage counts once for each of these that the target reaches
    by_mass: int  # it counts once for each this much of the target's mass, or part
    emp: int  # EMP hits for each hit (CON-WPN-2)
    boarders: int  # parties landed for each hit
    holofield: str
    strip: float  # its width; stealth is no help against one (CON-SPN-1)

    def needs_in(self, index: int) -> int:
        """The roll that hits in a band, before any modifier; 0 if it has no such number."""
        return self.needs[min(index, len(self.needs) - 1)] if self.needs else 0

    def damage_against(self, size: int, minus: int) -> list[int]:
        """A hit's damage. Screens lower a K-gun's chance to double, not its damage (CON-WPN-7)."""
        if self.damage:
            return lessened(self.damage, minus)
        return [size * 2 if face <= min(size - minus, 5) else size for face in D6]


class Band:
    """What a gun rolls within one range band."""

    def __init__(self, dice: int, needs: int, pool: int, mechanics: list[Mechanic]) -> None:
        self.dice: Final = dice
        self.needs: Final = needs  # the least face that hits; 0 unless that depends on range
        self.pool: Final = pool  # if above 0, each hit rolls this many dice of the mechanic
        self.mechanics: Final = mechanics  # by screen level; they differ only in damage
        self.mechanic: Final = mechanics[0]
        thrown = dice * pool * (7 - needs) / 6 if pool else float(dice)
        self.means: Final = [thrown * each.mean(screen) for screen, each in enumerate(mechanics)]


def _mechanics(rule: FireRule, size: int, needs: int) -> list[Mechanic]:
    """The gun's mechanic against each level of standard screen."""
    rows = rule.hits or [at_least(needs)]
    modifier = 0 if rule.pool else rule.modifier
    hits = [modified(row, modifier) for row in (rows if rule.screens == ROW else rows[:1])]
    levels = range(MAX_SCREEN + 1 if rule.screens == MINUS else 1)
    made = [Mechanic(hits, rule.rerolls, rule.damage_against(size, n), rows[0]) for n in levels]
    return made if rule.screens == MINUS else made * (MAX_SCREEN + 1)


class Gun:
    """A fire rule worked out for one class."""

    def __init__(self, rule: FireRule, size: int) -> None:
        bands: list[Band] = []
        for index, dice in enumerate(rule.dice or list(range(size, 0, -1))):
            asked = rule.needs_in(index)
            needs = 7 - sum(modified(at_least(asked), rule.modifier)) if asked else 0
            pool = (rule.pool[min(index, len(rule.pool) - 1)] or size) if rule.pool else 0
            alike = len(bands) > 0 and rule.needs_in(index - 1) == asked
            mechanics = bands[-1].mechanics if alike else _mechanics(rule, size, asked)
            bands.append(Band(dice, needs, pool, mechanics))
        self.rule: Final = rule
        self.size: Final = size
        self.halve: Final = rule.halve
        self.screened: Final[bool] = rule.screens == MINUS or len(bands[0].mechanic.hits) > 1
        self.bands: Final = bands
        self.width: Final = rule.band
        self.reach: Final = rule.band * len(bands)
        self.armour: Final = rule.armour
        self.knockout: Final = rule.knockout
        self.aimed: Final = len(rule.knockout) > 0
        self.needs_fire_control: Final = rule.fire_control
        self.bare_hulls_only: Final = rule.bare_hulls_only
        self._loaded: Final[dict[int, Gun]] = {}

    def power_at(self, distance: float) -> int:
        """The power that each die costs at this range; 0 unless the firer chooses the dice."""
        power = self.rule.power
        return power[min(band(distance, self.width), len(power) - 1)] if power else 0

    def loaded(self, load: int) -> "Gun":
        """The gun as it fires with a shot's load."""
        if load and load not in self._loaded:
            rule = self.rule
            leech = replace(rule, damage=[rule.leech], armour=PLAIN)
            rule = leech if load == LEECH else replace(rule, dice=[load] * len(self.bands))
            self._loaded[load] = Gun(rule, self.size)
        return self._loaded[load] if load else self

    def with_pool(self, power: int) -> "Gun":
        """A stinger that is given all this power, at any range."""
        dice = [power // price for price in self.rule.power]
        return Gun(replace(self.rule, dice=dice, power=[]), self.size)

    def band_at(self, distance: float) -> Band | None:
        index = band(distance, self.width)
        return self.bands[index] if index < len(self.bands) else None

    def stopped_by(self, screen: int, armour: int) -> bool:
        """FT-PD-4."""
        return self.bare_hulls_only and screen + armour > 0

    def mean(self, distance: float, screen: int) -> float:
        """Mean damage before armour; 0 out of range."""
        found = self.band_at(distance)
        return 0.0 if found is None else found.means[screen]


@dataclass(frozen=True)
class Warhead:
    """The ordnance of one kind of launcher, or of one class of it."""

    threat: str  # the column that point defence and fighters read
    flight: int
    reach: float  # for a guided missile, each turn's
    long_reach: float  # of an ER salvo; if it is above 0 the launcher draws on a magazine
    homing: float
    vector_homing: float
    strength: int  # levels, or missiles; 0 for the class, until `of_class`
    radius: float  # of a burst; 0 for rings, a die fewer for each mu
    dice: int  # for each missile that arrives
    blast: Mechanic  # a damage die
    armour: int
    effect: str
    turns: int  # that a guided missile flies; one that seeks has a stage for each
    recharge: int  # turns between shots
    halve: int = BY_ROLL
    advanced_blast: Mechanic | None = None  # by the level of advanced screens, if only they count
    needs: list[int] = field(default_factory=list)  # to hit, in equal bands of its reach
    locks: bool = False  # a burst that must lock on to a ship, unless it is fused (CON-AMT-1)
    unstable: bool = False  # its rack explodes if it fails a threshold check
    capped: bool = False  # a short salvo, which still rolls 1D6 (CON-GUN-3)

    def sides(self) -> int:
        """The sides of the die for a salvo's missiles on target."""
        return 6 if self.capped else self.strength

    def of_class(self, size: int) -> "Warhead":
        return self if self.strength else replace(self, strength=size)

    @property
    def blast_rule(self) -> str:
        return "FT-PH-4" if self.radius else "FT-AMT-2"

    def must_be_touched(self) -> bool:
        """Whether fighters must be in contact to fire at it (FT-AMT-3)."""
        return self.flight == BURSTS and self.radius == 0.0 and not self.locks

    def band_ends(self) -> list[float]:
        return [self.reach * (index + 1) / len(self.needs) for index in range(len(self.needs))]

    def needs_at(self, distance: float) -> int:
        """The roll that an aimed warhead needs to hit, within its reach."""
        return self.needs[min(band(distance, self.reach / len(self.needs)), len(self.needs) - 1)]

    def arriving(self, die: int, strength: int) -> int:
        """A salvo's missiles on target, less those shot down (FT-SM-3)."""
        return max(0, min(die, self.strength) - (self.strength - strength))

    def impact_dice(self, missiles: int) -> int:
        return 0 if self.effect == EMP else missiles * self.dice  # FT-HM-2

    def homing_on(self, vector: bool) -> float:
        """Its homing range, which depends on the target's movement system (FT-VEC-6, FT-AMB-24)."""
        return self.vector_homing if vector else self.homing

    def blast_radius(self, strength: int) -> float:
        return 0.0 if self.flight != BURSTS or strength == 0 else self.radius or float(strength)

    def blast_dice(self, strength: int, distance: float) -> int:
        """The dice of a plasma bolt (FT-PH-4) or an AMT (FT-AMT-2) at this range."""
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
    any_arc: bool
    mishap: list[int]  # faces that cost a covered friend 1 point (FT-KV-4)
    dice: int
    close: float = 0.0  # if above 0, it has one die beyond this, and within it may split its dice
    aft: bool = True
    directed: "PointDefence | None" = None  # what an advanced fire control makes of it (CON-WPN-4)

    def dice_at(self, distance: float) -> int:
        return self.dice if self.close == 0.0 or within(distance, self.close) else 1

    def in_class(self, size: int) -> bool:
        return not self.classes or size in self.classes


@dataclass(frozen=True)
class Flak:
    """A gun's burst, which rolls a die for each of its classes (CON-WPN-8)."""

    warhead: Warhead  # its marker's, with its reach and radius
    against: dict[str, Mechanic]
    mishap: list[int]  # faces that cost a ship in the burst 1 point


@dataclass(frozen=True)
class Holofield:
    """CON-HOLO-1. A weapon's `holofield` says which of these it suffers."""

    beyond: float  # it does nothing against nearer fire
    hits: list[int]  # the most that each face scores, on re-rolls too
    added_range: float
    modifier: int


@dataclass(frozen=True)
class Cloak:
    """A cloak under which the ship stays on the table (CON-CLK-1)."""

    range_times: float
    modifier: int  # on re-rolls too
    top_velocity: int


@dataclass(frozen=True)
class Protection:
    """What one of a defensive system does to attacks on its ship."""

    screen: int  # levels
    advanced: bool
    area: float  # above 0, its screen adds to the ship's own against fire from beyond this
    stealth: int  # levels
    ecm: int  # levels
    holofield: Holofield | None
    cloak: Cloak | None
    by_order: bool  # it is off unless ordered
