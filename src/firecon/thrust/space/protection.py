"""The `Defences` of a ship where it stands, with what its neighbours lend."""

from typing import Final

from firecon.thrust.combat.defences import MAX_ECM, Defences
from firecon.thrust.combat.protection import fields_work, protections, stealth_of
from firecon.thrust.model.busy import CLOAKED, NO_SCREENS
from firecon.thrust.model.ship import FIGHTING, Ship
from firecon.thrust.space.arcs import within
from firecon.thrust.space.lines_of_fire import is_open_to

AREA_ECM_REACH: Final = 6.0  # CON-ECM-1
_OUT_OF_REACH: Final = 1e9
_ANY_RANGE: Final = -1.0  # as `Defences.area`, when the firer is known to be outside the circle


def _range_to(ship: Ship, lender: Ship) -> float:
    if not lender.in_reach:
        return ship.range_to(lender)
    return 0.0 if ship.index in lender.in_reach else _OUT_OF_REACH


def defences_in_play(ships: list[Ship], ship: Ship, firer: Ship | None = None) -> Defences:
    """A ship's defences, less dust. With no `firer`, an area screen is centred on the ship."""
    own = protections(ship.fit)
    powered = fields_work(ship)
    lent_ecm = 0
    levels = 0
    advanced = 0
    area = 0.0
    for other in ships:
        lends = protections(other.fit)
        if lends.area_screen + lends.area_ecm == 0 or not fields_work(other):
            continue
        distance = _range_to(ship, other)
        if other.side == ship.side and within(distance, AREA_ECM_REACH):
            lent_ecm += lends.area_ecm
        covers = other.busy & NO_SCREENS == 0 and within(distance, lends.area)
        outside = firer is None or not within(_range_to(firer, other), lends.area)
        if covers and outside and (lends.area_screen, lends.area_advanced) > (levels, advanced):
            levels = lends.area_screen  # only the best circle counts (CON-SCR-3)
            advanced = lends.area_advanced
            area = lends.area if firer is None else _ANY_RANGE
    screen = 0 if firer is not None and is_open_to(ship, firer) else ship.screen()
    found = Defences(
        screen=screen,
        advanced=min(screen, own.advanced),
        area_screen=levels,
        area_advanced=advanced,
        area=area,
        stealth=stealth_of(ship),
        ecm=min(MAX_ECM, lent_ecm + (own.ecm if ship.fate == FIGHTING else 0)),
        holofield=own.holofield if powered else None,
        stealth_field=powered and own.stealth > 0,
        armour=ship.armour_left(),
        velocity=ship.velocity,
        mass=ship.sheet.design.mass,
    )
    return found.under(own.cloak) if own.cloak is not None and ship.busy & CLOAKED else found
