"""The exact odds of a fire order against each of its targets."""

import sys
from contextlib import suppress

from firecon.battles.choices.thrust.dust import LineOfFire
from firecon.battles.choices.thrust.forms import Data
from firecon.odds.answers import summary
from firecon.odds.attacks import DiceAttack, direct_fire, volley_attack
from firecon.odds.deadline import TooSlowError, deadline
from firecon.odds.outcomes import AttackOutcome, Target, attack_outcome
from firecon.thrust.combat.defences import Defences
from firecon.thrust.combat.power import attack_pool, with_dice
from firecon.thrust.combat.reflex import field_shows
from firecon.thrust.design.weapons import PIERCE
from firecon.thrust.model.ship import Ship
from firecon.thrust.orders import Fire, Shot
from firecon.thrust.phases.simultaneous_fire import gun_fired, mount_of
from firecon.thrust.space.sighting import Strip, gunsight, ranges_of
from firecon.thrust.view import ThrustView

# A player is waiting for the preview. Past these, targets are left with their mean damage,
# as is one whose reflex field is known to be on.
_MOST_DICE = 300
SECONDS = 1.0 if sys.platform == "emscripten" else 0.3  # Python is slower in a browser


def _if_locked_on(found: Data, chance: float) -> Data:
    """A failed lock does nothing at all, so every figure shrinks alike."""
    rows = [row | {"chance": row["chance"] * chance} for row in found.pop("thresholds")]
    return {key: value * chance for key, value in found.items()} | {"thresholds": rows}


def _pierces_first(attacks: list[DiceAttack]) -> bool:
    """The odds take piercing hits first, and the referee takes them in the order declared."""
    piercing = [attack.armour == PIERCE for attack in attacks]
    return piercing == sorted(piercing, reverse=True)


def outcome_of(
    ship: Ship, target: Ship, shots: list[Shot], distance: float, screen: int
) -> AttackOutcome | None:
    """Of checked shots at one target, once they are locked on. None if it cannot be worked out."""
    attacks = []
    for shot in shots:
        gun = ship.sheet.systems[shot.weapon].gun
        assert gun is not None
        level = screen * (not gun.bare_hulls_only)  # dust is no screen to a PDS
        attacks.append(direct_fire(gun.loaded(shot.load), distance, Defences(level)))
    return outcome_on(attacks, target)


def outcome_on(attacks: list[DiceAttack], target: Ship) -> AttackOutcome | None:
    few = sum(attack.most_dice() for attack in attacks) <= _MOST_DICE
    if few and not field_shows(target) and (target.armour_left() == 0 or _pierces_first(attacks)):
        return attack_outcome(attacks, Target.in_play(target))
    return None


def _of_volleys(view: ThrustView, ship: Ship, order: Fire) -> Data:
    """Continuum's. A strip adds to the fire at each ship in it, and needs no lock through dust."""
    aimed: dict[Ship, list[DiceAttack]] = {}
    swept: dict[Ship, list[DiceAttack]] = {}
    strips = [(mount_of(ship, aim.rack).gun, aim.x, aim.y) for aim in order.strips]
    for shot in order.shots:
        target = view.ships[shot.target]
        gun = gun_fired(ship, shot)
        if gun.rule.strip:
            strips.append((gun, target.x, target.y))
        else:
            sight = gunsight(view.table, view.ships, view.boundaries, ship, target)
            aimed.setdefault(target, []).append(volley_attack(gun, sight.dice(gun)))
    for gun, x, y in strips:
        for sight in Strip(view.table, ship, gun, x, y).sights(view.ships):
            swept.setdefault(sight.target, []).append(volley_attack(gun, sight.dice(gun)))
    found: Data = {}
    with suppress(TooSlowError), deadline(SECONDS):
        for target in aimed | swept:
            lock_on = LineOfFire(view.table, ship, target).lock_on if target in aimed else 1.0
            attacks = aimed.get(target, []) + swept.get(target, [])
            if (lock_on == 1.0 or target not in swept) and (outcome := outcome_on(attacks, target)):
                found[target.tag] = _if_locked_on(summary(outcome), lock_on)
    return found


def of_fire(view: ThrustView, order: Fire) -> Data:
    """By the target's tag."""
    ship = view.ships[order.ship]
    ranges = ranges_of(view.ships, ship, order.shots)
    paid = with_dice(ship, attack_pool(view.reserves, ship), order.shots, ranges)
    if ship.sheet.continuum:
        return _of_volleys(view, ship, Fire(ship.index, paid, order.strips))
    volleys: dict[int, list[Shot]] = {}
    for shot in paid:
        volleys.setdefault(shot.target, []).append(shot)
    found: Data = {}
    with suppress(TooSlowError), deadline(SECONDS):
        for index, shots in volleys.items():
            target = view.ships[index]
            line = LineOfFire(view.table, ship, target)
            if outcome := outcome_of(ship, target, shots, ship.range_to(target), line.screen):
                found[target.tag] = _if_locked_on(summary(outcome), line.lock_on)
    return found
