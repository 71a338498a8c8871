"""Mines and nova discs on the table. Neither is ever changed, so views share them."""

from typing import Final

from firecon.thrust.design.blasts import Blast


class Mine:
    """Mines are numbered from 1. One that the scenario laid has -1 for `ship` and `system`."""

    def __init__(
        self,
        number: int,
        side: int,
        ship: int,
        system: int,
        blast: Blast,
        x: float,
        y: float,
        laid_on: int,
    ) -> None:
        self.number: Final = number
        self.side: Final = side
        self.ship: Final = ship
        self.system: Final = system
        self.blast: Final = blast
        self.x: Final = x
        self.y: Final = y
        self.laid_on: Final = laid_on  # it is live from the next turn (FT-MINE-1)


class Disc:
    """A shot from a nova cannon or a wave gun, by where it was fired. It sweeps `band` next."""

    def __init__(
        self, ship: int, system: int, blast: Blast, x: float, y: float, course: int, band: int
    ) -> None:
        self.ship: Final = ship
        self.system: Final = system
        self.blast: Final = blast
        self.x: Final = x
        self.y: Final = y
        self.course: Final = course
        self.band: Final = band

    def moved_on(self) -> "Disc":
        return Disc(self.ship, self.system, self.blast, self.x, self.y, self.course, self.band + 1)


NO_DISCS: Final[list[Disc]] = []
