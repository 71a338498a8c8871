"""The exact odds of a fire order against each of its targets."""

from contextlib import suppress

from firecon.odds.answers import summary
from firecon.odds.blows import Blow, direct_fire
from firecon.odds.outcomes import Target, prospect
from firecon.odds.patience import TooSlowError, patience
from firecon.thrust.orders import Fire
from firecon.thrust.view import ThrustView
from firecon.thrust.weapons import PIERCE
from firecon.web.desks.thrust.offers import Data

# A player is waiting for the preview. Past these, targets are left with their mean damage.
_MOST_DICE = 300
_SECONDS = 0.3


def _pierces_first(blows: list[Blow]) -> bool:
    """The odds take piercing hits first, and the referee takes them in the order declared."""
    piercing = [blow.armour == PIERCE for blow in blows]
    return piercing == sorted(piercing, reverse=True)


def of_fire(view: ThrustView, order: Fire) -> Data:
    """By the target's tag."""
    ship = view.ships[order.ship]
    volleys: dict[int, list[Blow]] = {}
    for shot in order.shots:
        gun = ship.sheet.systems[shot.weapon].gun
        assert gun is not None
        blow = direct_fire(gun, ship.range_to(view.ships[shot.target]))
        volleys.setdefault(shot.target, []).append(blow)
    found: Data = {}
    with suppress(TooSlowError), patience(_SECONDS):
        for index, blows in volleys.items():
            target = view.ships[index]
            few = sum(blow.most_dice() for blow in blows) <= _MOST_DICE
            if few and (target.armour_left() == 0 or _pierces_first(blows)):
                found[target.tag] = summary(prospect(blows, Target.in_play(target)))
    return found
