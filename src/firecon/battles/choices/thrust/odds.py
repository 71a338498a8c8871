"""The exact odds of a fire order against each of its targets."""

from contextlib import suppress
from dataclasses import replace

from firecon.battles.choices.thrust.forms import Data
from firecon.odds.answers import summary
from firecon.odds.attacks import DiceAttack, direct_fire
from firecon.odds.deadline import TooSlowError, deadline
from firecon.odds.outcomes import Target, attack_outcome
from firecon.thrust.combat.direct_fire import SEES_THROUGH_DUST
from firecon.thrust.design.weapons import PIERCE
from firecon.thrust.model.groups import Group
from firecon.thrust.model.ship import Ship
from firecon.thrust.model.table import Table
from firecon.thrust.orders import Fire
from firecon.thrust.space.lines_of_fire import screen_in_dust
from firecon.thrust.view import ThrustView

# A player is waiting for the preview. Past these, targets are left with their mean damage.
_MOST_DICE = 300
_SECONDS = 0.3


class LineOfFire:
    """What dust does to an attack (FT-TER-1). Fighters need no lock."""

    def __init__(self, table: Table, firer: Ship | Group, target: Ship) -> None:
        self.dusty = table.is_dusty(firer.x, firer.y, target.x, target.y)
        self.screen = screen_in_dust(target, self.dusty)
        rolls = self.dusty and isinstance(firer, Ship)
        self.lock_on = (7 - SEES_THROUGH_DUST) / 6 if rolls else 1.0

    def note(self) -> str:
        lock = f"{self.lock_on:.0%} to lock on, " * (self.lock_on < 1)
        return f", through dust ({lock}screen {self.screen})" * self.dusty


def _if_locked_on(found: Data, chance: float) -> Data:
    """A failed lock does nothing at all, so every figure shrinks alike."""
    rows = [row | {"chance": row["chance"] * chance} for row in found.pop("thresholds")]
    return {key: value * chance for key, value in found.items()} | {"thresholds": rows}


def _pierces_first(attacks: list[DiceAttack]) -> bool:
    """The odds take piercing hits first, and the referee takes them in the order declared."""
    piercing = [attack.armour == PIERCE for attack in attacks]
    return piercing == sorted(piercing, reverse=True)


def of_fire(view: ThrustView, order: Fire) -> Data:
    """By the target's tag."""
    ship = view.ships[order.ship]
    volleys: dict[int, list[DiceAttack]] = {}
    for shot in order.shots:
        gun = ship.sheet.systems[shot.weapon].gun
        assert gun is not None
        attack = direct_fire(gun, ship.range_to(view.ships[shot.target]))
        volleys.setdefault(shot.target, []).append(attack)
    found: Data = {}
    with suppress(TooSlowError), deadline(_SECONDS):
        for index, attacks in volleys.items():
            target = view.ships[index]
            few = sum(attack.most_dice() for attack in attacks) <= _MOST_DICE
            if few and (target.armour_left() == 0 or _pierces_first(attacks)):
                line = LineOfFire(view.table, ship, target)
                struck = replace(Target.in_play(target), screen=line.screen)
                outcome = summary(attack_outcome(attacks, struck))
                found[target.tag] = _if_locked_on(outcome, line.lock_on)
    return found
