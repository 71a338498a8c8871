"""The damage that a ship brings to a battle (FT-SET-4)."""

from typing import Final

from firecon.thrust.design.rules import MAGAZINE
from firecon.thrust.model.fit import LOST, WRECKED
from firecon.thrust.model.ship import Ship


class Condition:
    """Boxes gone, and systems by index. A drive is listed once for each hit."""

    def __init__(
        self, hull_lost: int, armour_lost: int, lost: list[int], wrecked: list[int]
    ) -> None:
        self.hull_lost: Final = hull_lost
        self.armour_lost: Final = armour_lost
        self.lost: Final = lost
        self.wrecked: Final = wrecked  # beyond repair

    def mark(self, ship: Ship) -> None:
        """On a fresh ship. Armour goes from the outside in, and no threshold is rolled."""
        systems = ship.sheet.systems
        ship.hull_lost = self.hull_lost
        boxes = self.armour_lost
        ship.armour = ship.armour.copy()
        for layer in reversed(range(len(ship.armour))):
            taken = min(boxes, ship.armour[layer])
            ship.armour[layer] -= taken
            boxes -= taken
        ship.fit = ship.fit.without([systems[index] for index in self.lost], LOST)
        ship.fit = ship.fit.without([systems[index] for index in self.wrecked], WRECKED)
        empty = [s.magazine for s in systems if s.role is MAGAZINE and not ship.fit.works(s)]
        ship.salvoes = [0 if place // 2 in empty else n for place, n in enumerate(ship.salvoes)]
