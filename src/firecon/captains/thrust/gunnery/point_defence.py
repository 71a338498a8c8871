"""How `captain` assigns point defence."""

from typing import Final

from firecon.captains.thrust.base import nearest
from firecon.captains.thrust.gunnery.firepower import box_worth
from firecon.captains.thrust.savasku import affordable_defence
from firecon.captains.thrust.values import (
    IN_RESERVE,
    Quarry,
    fighter_damage,
    fighter_worth,
    level_saved,
    level_worth,
    turns_left,
)
from firecon.thrust.combat.can_fire import CAN_FIRE, why_not
from firecon.thrust.design.sheet import System
from firecon.thrust.editions import phase_of
from firecon.thrust.model.ship import Ship
from firecon.thrust.model.table import marker_numbered
from firecon.thrust.orders import NONE, Assignment, Defend
from firecon.thrust.phases.continuum_defend import can_split, split_off
from firecon.thrust.phases.defend import DefendPhase
from firecon.thrust.phases.threats import Threat, adfc_claim, choices, dice_of
from firecon.thrust.space.arcs import ALL_ARCS, first_arc, within
from firecon.thrust.view import ThrustView

_LIVES_TO_FIRE: Final = 0.8  # the chance that a weapon held back gets its shot
_WORTH_A_SPLIT: Final = 0.01  # points (CON-PD-2)
_SECOND_STAGE_HITS: Final = 0.3


def _quarry(view: ThrustView, threat: Threat) -> Quarry:
    if threat.group == NONE:
        marker = marker_numbered(view.markers, threat.marker)
        if threat.loose:
            near = nearest(marker.x, marker.y, view.friends())
            return Quarry(
                marker, level_worth(view.table, marker.warhead, near) * _SECOND_STAGE_HITS
            )
        return Quarry(marker, level_saved(view, marker))
    group = view.groups[threat.group]
    if threat.loose:
        return Quarry(group, fighter_worth(view, group))
    victim = threat.victims[0]
    harm = fighter_damage(group, victim.screen()) * box_worth(view.table, victim)
    return Quarry(group, harm + fighter_worth(view, group))


class _Incoming:
    def __init__(self, view: ThrustView, threat: Threat) -> None:
        self.threat: Final = threat
        self.quarry: Final[Quarry] = _quarry(view, threat)


def _worth_held(view: ThrustView, ship: Ship, weapon: System, enemies: list[Ship]) -> float:
    """What a weapon would win against ships instead, or by being kept."""
    best = 0.0
    gun = weapon.gun
    if gun is not None:
        for enemy in enemies:
            distance = ship.range_to(enemy)
            if not within(distance, gun.reach):
                continue
            arc = first_arc(view.firing_arcs(ship, enemy))
            if why_not(ship, weapon, enemy, distance, arc, ALL_ARCS) == CAN_FIRE:
                best = max(best, gun.mean(distance, enemy.screen()) * box_worth(view.table, enemy))
    if weapon.needs_power():  # a pod is worth firing only at a real threat
        return max(best * _LIVES_TO_FIRE, weapon.biomass * box_worth(view.table, ship))
    if weapon.one_use and turns_left(view) > 0:
        return max(best * _LIVES_TO_FIRE, IN_RESERVE * ship.hull_left() / ship.sheet.hull)
    return best * _LIVES_TO_FIRE


def _key(marker: int, group: int) -> int:
    """One number for a marker or a group. Markers count from 1, and groups from 0."""
    return marker if group == NONE else -group


def _claims_too_many(ship: Ship, claims: list[str], claim: str) -> bool:
    return len(claim) > 0 and len(claims) + int(claim not in claims) > ship.fit.adfcs


def plan_defence(view: ThrustView) -> Defend:
    """Give each weapon the threat where it saves most, allowing for those already given."""
    found: list[Threat] = []
    dangers: dict[int, _Incoming] = {}
    phase = phase_of(view)
    assert isinstance(phase, DefendPhase)
    for threat in phase.threats(view.table, view.ships, view.markers, view.groups):
        hostile = threat.loose and threat.unit.side != view.side
        if hostile or any(victim.side == view.side for victim in threat.victims):
            found.append(threat)
            dangers[_key(threat.marker, threat.group)] = _Incoming(view, threat)
    enemies = view.enemies()
    weapons = choices(view.table, view.ships, found, view.side)
    ranked: list[tuple[float, int, int]] = []
    for place, options in enumerate(weapons):
        ship = view.ships[options[0].ship]
        held = _worth_held(view, ship, ship.sheet.systems[options[0].weapon], enemies)
        ranked.append((held, len(options), place))
    claimed: dict[int, list[str]] = {}  # by ship, what its ADFCs are given to
    assignments: list[Assignment] = []
    # Those with nothing better to do go first, then those with the least choice.
    ranked.sort()
    for held, _, place in ranked:
        options = weapons[place]
        ship = view.ships[options[0].ship]
        weapon = ship.sheet.systems[options[0].weapon]
        defence = weapon.defence
        assert defence is not None
        best: Assignment | None = None
        most = held
        for option in options:
            aim = dangers[_key(option.marker, option.group)]
            danger, threat = aim.quarry, aim.threat
            gain = danger.gain(danger.kills(defence.against, dice_of(view.ships, option, threat)))
            if gain > most and (option.covering != NONE or threat.loose):
                claim = adfc_claim(view.ships, option, threat)
                if _claims_too_many(ship, claimed.get(ship.index, []), claim):
                    continue
            if gain > most and option.covering != NONE:
                gain -= len(defence.mishap) / 6 * box_worth(view.table, view.ships[option.covering])
            if gain > most:
                best = option
                most = gain
        if best is not None:
            aim = dangers[_key(best.marker, best.group)]
            danger, threat = aim.quarry, aim.threat
            dice = dice_of(view.ships, best, threat)
            if dice > 1 and can_split(ship, weapon):
                spare = most - danger.gain(danger.kills(defence.against, dice - 1))
                for option in options:
                    aim = dangers[_key(option.marker, option.group)]
                    other = aim.quarry
                    own = option.covering == NONE and not aim.threat.loose
                    kills = other.kills(defence.against, 1) if own and other is not danger else 0.0
                    if kills > 0.0 and other.gain(kills) > spare + _WORTH_A_SPLIT:
                        other.left -= kills
                        assignments.append(split_off(option))
                        dice -= 1
                        break
            danger.left -= danger.kills(defence.against, dice)
            claim = adfc_claim(view.ships, best, threat)
            if claim and claim not in claimed.setdefault(ship.index, []):
                claimed[ship.index].append(claim)
            assignments.append(best)
    return affordable_defence(view, assignments)
