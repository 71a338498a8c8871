"""The defensive systems of one ship in play: what works, and what it has lost."""

from firecon.thrust.combat.defences import MAX_STEALTH
from firecon.thrust.design.weapons import MAX_SCREEN, Cloak, Holofield
from firecon.thrust.model.busy import CLOAKED
from firecon.thrust.model.fit import ACTIVE, FIELDS_OFF, JAMMING, WORKING, Fit
from firecon.thrust.model.ship import FIGHTING, Ship


class Protections:
    """The sum of a ship's working defensive systems."""

    def __init__(self, fit: Fit) -> None:
        self.advanced = 0
        self.area_screen = 0
        self.area_advanced = 0
        self.area = 0.0
        self.stealth = 0
        self.ecm = 0
        self.area_ecm = 0  # that is switched on
        self.holofield: Holofield | None = None
        self.cloak: Cloak | None = None
        for system in fit.sheet.systems:
            given = system.protection
            if given is None or fit.status[system.index] != WORKING:
                continue
            if given.area > 0.0:
                self.area_screen = min(MAX_SCREEN, self.area_screen + given.screen)
                self.area_advanced = min(MAX_SCREEN, self.area_advanced + int(given.advanced))
                self.area = max(self.area, given.area)
            elif given.advanced:
                self.advanced = min(MAX_SCREEN, self.advanced + given.screen)
            if not given.by_order:
                self.ecm += given.ecm
            elif JAMMING in fit.modes:
                self.area_ecm += given.ecm
            self.stealth += 0 if FIELDS_OFF in fit.modes else given.stealth
            self.holofield = given.holofield or self.holofield
            self.cloak = given.cloak or self.cloak


def protections(fit: Fit) -> Protections:
    found = fit.protection
    if not isinstance(found, Protections):
        found = fit.protection = Protections(fit)
    return found


def fields_work(ship: Ship) -> bool:
    return ship.fate == FIGHTING and ship.busy & CLOAKED == 0  # CON-CLK-1


def stealth_of(ship: Ship) -> int:
    """Its stealth level. A hull's goes with its rows, and going active caps it at 1 (CON-STL-1)."""
    built = ship.sheet.design.stealth
    rows = ship.sheet.rows_lost(ship.hull_lost - ship.unchecked)  # CON-SEQ-2
    hull = max(0, built - (rows + built - 1) // 2) if built else 0
    fields = protections(ship.fit).stealth if fields_work(ship) else 0
    return min(1 if ACTIVE in ship.fit.modes else MAX_STEALTH, hull + fields)
