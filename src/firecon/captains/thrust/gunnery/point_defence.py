"""How `captain` assigns point defence."""

from typing import Final

from firecon.captains.thrust.gunnery.firepower import box_worth
from firecon.captains.thrust.values import (
    Quarry,
    fighter_damage,
    fighter_worth,
    level_saved,
    turns_left,
)
from firecon.thrust.combat.can_fire import CAN_FIRE, why_not
from firecon.thrust.design.sheet import System
from firecon.thrust.model.ship import Ship
from firecon.thrust.model.table import marker_numbered
from firecon.thrust.orders import NONE, Assignment, Defend
from firecon.thrust.phases.defend import Threat, choices, threats
from firecon.thrust.space.arcs import ALL_ARCS, first_arc, within
from firecon.thrust.view import ThrustView

_LIVES_TO_FIRE: Final = 0.8  # the chance that a weapon held back gets its shot
_IN_RESERVE: Final = 10.0  # points that a healthy ship's one-use weapon may save on a later turn


def _danger(view: ThrustView, threat: Threat) -> Quarry:
    if threat.group == NONE:
        marker = marker_numbered(view.markers, threat.marker)
        return Quarry(marker, level_saved(view, marker))
    group = view.groups[threat.group]
    victim = threat.victims[0]
    harm = fighter_damage(group, victim.screen()) * box_worth(view.table, victim)
    return Quarry(group, harm + fighter_worth(view, group))


def _worth_held(view: ThrustView, ship: Ship, weapon: System, enemies: list[Ship]) -> float:
    """What a weapon would win against ships instead, or by being kept."""
    best = 0.0
    gun = weapon.gun
    if gun is not None:
        for enemy in enemies:
            distance = ship.range_to(enemy)
            arc = first_arc(view.firing_arcs(ship, enemy)) if within(distance, gun.reach) else 0
            if why_not(ship, weapon, enemy, distance, arc, ALL_ARCS) == CAN_FIRE:
                best = max(best, gun.mean(distance, enemy.screen()) * box_worth(view.table, enemy))
    if weapon.one_use and turns_left(view) > 0:
        return max(best * _LIVES_TO_FIRE, _IN_RESERVE * ship.hull_left() / ship.sheet.hull)
    return best * _LIVES_TO_FIRE


def plan_defence(view: ThrustView) -> Defend:
    """Each weapon goes where it saves most, counting on those already assigned."""
    found = threats(view.table, view.ships, view.markers, view.groups)
    dangers = {(threat.marker, threat.group): _danger(view, threat) for threat in found}
    enemies = view.enemies()
    weapons = choices(view.table, view.ships, found, view.side)
    ranked: list[tuple[float, int, int]] = []
    for place, options in enumerate(weapons):
        ship = view.ships[options[0].ship]
        held = _worth_held(view, ship, ship.sheet.systems[options[0].weapon], enemies)
        ranked.append((held, len(options), place))
    covered: dict[int, set[int]] = {}
    assignments: list[Assignment] = []
    # Those with nothing better to do go first, then those with the least choice.
    for held, _, place in sorted(ranked):
        options = weapons[place]
        ship = view.ships[options[0].ship]
        weapon = ship.sheet.systems[options[0].weapon]
        defence = weapon.defence
        assert defence is not None
        friends = covered.setdefault(ship.index, set())
        best: Assignment | None = None
        most = held
        for option in options:
            danger = dangers[option.marker, option.group]
            gain = danger.gain(danger.kills(defence.against, 1))
            if option.covering != NONE:
                if defence.needs_adfc and len(friends | {option.covering}) > ship.fit.adfcs:
                    continue
                gain -= len(defence.mishap) / 6 * box_worth(view.table, view.ships[option.covering])
            if gain > most:
                best = option
                most = gain
        if best is not None:
            danger = dangers[best.marker, best.group]
            danger.left -= danger.kills(defence.against, 1)
            if defence.needs_adfc and best.covering != NONE:
                friends.add(best.covering)
            assignments.append(best)
    return Defend(assignments)
