"""What stays fixed through a quick game: the map, the ramming rolls and the goals."""

from typing import Final

from firecon.core.goals import Goal
from firecon.galactica.hexes import HexMap


class Ramming:
    """The house values of GAL-QCK-2."""

    def __init__(self, fighter_needs: int, ship_needs: int, ship_hits: int) -> None:
        self.fighter_needs: Final = fighter_needs
        self.ship_needs: Final = ship_needs
        self.ship_hits: Final = ship_hits


class QuickSetup:
    def __init__(
        self, hex_map: HexMap, turns: int, ramming: Ramming, goals: list[Goal], defender: int
    ) -> None:
        self.map: Final = hex_map
        self.turns: Final = turns
        self.ramming: Final = ramming
        self.goals: Final = goals
        self.defender: Final = defender  # the side that wins if no goal is met, or NONE
