"""What mines, nova cannon, wave guns, suicide charges and minesweepers do, as data."""

from dataclasses import dataclass

from firecon.core.mechanics import Mechanic
from firecon.thrust.space.arcs import within


@dataclass(frozen=True)
class Blast:
    """Dice at whatever it catches, with no roll to hit. Its lists go by band."""

    start: float  # it is harmless nearer than this
    to: list[float]
    dice: list[int]
    across: list[float]  # a disc's diameter; empty for what spreads all round
    die: Mechanic  # by the level of screens
    advanced: bool  # only advanced screens count
    armour: int
    charge: int  # the total that a wave gun needs
    goes_off_on: int  # or more, for a damaged suicide charge

    def reach(self) -> float:
        return self.to[-1]

    def band_at(self, distance: float) -> int:
        """The band of a range. Any longer range counts as the last band."""
        for band, end in enumerate(self.to):
            if within(distance, end):
                return band
        return len(self.to) - 1

    def dice_at(self, distance: float) -> int:
        reached = within(self.start, distance) and within(distance, self.reach())
        return self.dice[self.band_at(distance)] if reached else 0

    def near_end(self, band: int) -> float:
        return self.to[band - 1] if band else self.start

    def mean(self, band: int, screen: int) -> float:
        """The mean damage against standard screens."""
        return self.dice[band] * self.die.mean(0 if self.advanced else screen)


@dataclass(frozen=True)
class Sweep:
    """FT-MINE-3. Any other face leaves the mine alone."""

    reach: float
    sets_off: list[int]
    removes: list[int]
