"""What weapons do, as data: direct fire, warheads and point defence."""

from dataclasses import dataclass
from typing import Final

from firecon.core.mechanics import D6, Mechanic
from firecon.thrust.arcs import band

# How armour takes damage (FT-DMG-2).
PLAIN: Final = 0
PENETRATING: Final = 1
HALF: Final = 2
PIERCE: Final = 3
DIRECT: Final = 4
ARMOUR_EFFECTS: Final = ["plain", "penetrating", "half", "pierce", "direct"]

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


class Warhead:
    """A placed marker that homes and bursts (FT-AMT-1, FT-AMT-2)."""

    def __init__(
        self, threat: str, reach: float, homing: float, strength: int, blast: Mechanic
    ) -> None:
        self.threat: Final = threat  # the column that point defence reads
        self.reach: Final = reach
        self.homing: Final = homing
        self.strength: Final = strength
        self.blast: Final = blast


def blast_dice(strength: int, distance: float) -> int:
    """One die fewer for each mu from the burst (FT-AMT-2)."""
    return max(0, strength - band(distance, 1.0))


@dataclass(frozen=True)
class PointDefence:
    """What a weapon does to each kind of threat (FT-PD-2), and whom else it can cover."""

    against: dict[str, Mechanic]
    cover: float  # how far off a covered friend may be
    needs_adfc: bool
    mishap: list[int]  # faces that cost a covered friend 1 point (FT-KV-4)
