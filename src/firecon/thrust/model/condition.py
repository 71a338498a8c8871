"""What a ship has lost and spent: before a battle (FT-SET-4), or when one is over (FT-CAMP-6)."""

from dataclasses import dataclass, field

from firecon.thrust.design.rules import DRIVE, MAGAZINE, TORPEDO_MAGAZINE
from firecon.thrust.model.fit import LOST, SPENT, WRECKED
from firecon.thrust.model.ship import Ship


def less(full: list[int], gone: list[int]) -> list[int]:
    """Subtract one list from another, item by item. `gone` may be the shorter."""
    return [n - (gone[place] if place < len(gone) else 0) for place, n in enumerate(full)]


def _torpedo_magazines(ship: Ship) -> list[int]:
    return [system.index for system in ship.sheet.systems if system.role is TORPEDO_MAGAZINE]


@dataclass(frozen=True)
class Condition:
    """Systems go by index, and a drive is listed once for each hit. A list may stop short."""

    hull_lost: int = 0
    armour_lost: list[int] = field(default_factory=list)  # by layer, innermost first
    lost: list[int] = field(default_factory=list)
    wrecked: list[int] = field(default_factory=list)  # beyond repair
    spent: list[int] = field(default_factory=list)
    salvoes_spent: list[int] = field(default_factory=list)  # as `Ship.salvoes`
    fighters_lost: list[int] = field(default_factory=list)  # by hangar
    boats_lost: list[int] = field(default_factory=list)  # numbered through all its squadrons
    torpedoes_spent: list[int] = field(default_factory=list)  # by boarding torpedo magazine
    biomass_spent: int = 0

    def is_out(self, system: int) -> bool:
        return system in self.lost or system in self.wrecked or system in self.spent

    def mark(self, ship: Ship) -> None:
        """Give a fresh ship this damage. No threshold is rolled."""
        systems = ship.sheet.systems
        ship.hull_lost = self.hull_lost
        ship.biomass_spent = self.biomass_spent
        for magazine, spent in zip(_torpedo_magazines(ship), self.torpedoes_spent, strict=False):
            ship.torpedoes_fired = ship.torpedoes_fired + [magazine] * spent
        ship.armour = less(ship.armour, self.armour_lost)
        for indexes, status in ((self.lost, LOST), (self.wrecked, WRECKED), (self.spent, SPENT)):
            if indexes:
                ship.fit = ship.fit.without([systems[index] for index in indexes], status)
        if ship.sheet.powered:
            ship.fit = ship.fit.without(ship.sheet.generators_lost(self.hull_lost), WRECKED)
        empty = [s.magazine for s in systems if s.role is MAGAZINE and not ship.fit.works(s)]
        salvoes = less(ship.salvoes, self.salvoes_spent)
        ship.salvoes = [0 if place // 2 in empty else n for place, n in enumerate(salvoes)]


def condition_of(ship: Ship, full_salvoes: list[int], fighters_lost: list[int]) -> Condition:
    """A ship's condition after a battle. Core systems are left out, since its crew mends them."""
    fit = ship.fit
    by_status: list[list[int]] = [[], [], [], []]
    for system in ship.sheet.systems:
        if system.role is DRIVE:
            hits = min(fit.drive_hits, 2, ship.sheet.thrust)  # FT-THR-4
            wrecked = min(fit.drive_wrecked, hits)
            by_status[WRECKED] += [system.index] * wrecked
            by_status[LOST] += [system.index] * (hits - wrecked)
        elif not system.core:
            by_status[fit.status[system.index]].append(system.index)
    return Condition(
        ship.hull_lost,
        less(list(ship.sheet.design.armour), ship.armour),
        by_status[LOST],
        by_status[WRECKED],
        by_status[SPENT],
        less(full_salvoes, ship.salvoes),
        fighters_lost,
        [],
        [ship.torpedoes_fired.count(magazine) for magazine in _torpedo_magazines(ship)],
        ship.biomass_spent,
    )
