"""Ten typical sets of defences ("covers"), against which the captains keep tables of fire."""

from typing import Final

from firecon.thrust.combat.defences import Defences, Volley, volley
from firecon.thrust.combat.protection import protections, stealth_of
from firecon.thrust.design.weapons import MAX_SCREEN, Gun, Holofield
from firecon.thrust.model.ship import Ship

_EMP_HIT: Final = 0.9  # in points of damage
_BOARDER: Final = 1.0
_VELOCITY: Final = 12  # of a typical target
_MASS: Final = 80
_HOLOFIELD: Final = Holofield(6.0, [0, 0, 0, 0, 1, 1], 12.0, -1)  # near enough to a house rule's


def _typical(screen: int, advanced: int, stealth: int, field: Holofield | None) -> Defences:
    return Defences(
        screen, advanced, stealth=stealth, holofield=field, velocity=_VELOCITY, mass=_MASS
    )


# The first three are the Fleet Book's, by level of screen.
COVERS: Final = [
    _typical(0, 0, 0, None),
    _typical(1, 0, 0, None),
    _typical(2, 0, 0, None),
    _typical(1, 1, 0, None),
    _typical(2, 2, 0, None),
    _typical(0, 0, 1, None),
    _typical(1, 0, 1, None),
    _typical(0, 0, 2, None),
    _typical(1, 0, 2, None),
    _typical(0, 0, 0, _HOLOFIELD),
]
COVER_COUNT: Final = 10


def cover_of(ship: Ship) -> int:
    """The index in `COVERS` of the defences that are most like a ship's."""
    screen = ship.screen()
    if not ship.sheet.continuum:
        return screen
    own = protections(ship.fit)
    if own.holofield is not None:
        return COVER_COUNT - 1
    screen = min(MAX_SCREEN, screen + own.area_screen)
    stealth = stealth_of(ship)
    if stealth > 0:
        return 3 + 2 * stealth + min(1, screen)
    return 2 + screen if screen > 0 and own.advanced + own.area_advanced > 0 else screen


def shot_worth(gun: Gun, found: Volley | None) -> float:
    """A shot's mean damage, with EMP hits and boarders counted as damage too."""
    each = gun.rule.emp * _EMP_HIT + gun.rule.boarders * _BOARDER
    return 0.0 if found is None else found.mean + found.mean_hits * each


def worth_against(gun: Gun, distance: float, cover: int) -> float:
    return shot_worth(gun, volley(gun, distance, COVERS[cover]))
