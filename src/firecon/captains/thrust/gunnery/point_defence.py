"""How `captain` assigns point defence."""

from typing import Final, final

from mypy_extensions import mypyc_attr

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
from firecon.thrust.phases.threats import (
    Threat,
    adfc_claim,
    assignments_of,
    dice_of,
    is_claimed,
    threat_of,
    threats_near,
)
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


@final
@mypyc_attr(acyclic=True)
class _Option:
    """A weapon's shot at one threat. It serves for each like weapon of the same ship."""

    def __init__(self, view: ThrustView, assignment: Assignment, threat: Threat) -> None:
        quarry = threat.quarry
        if not isinstance(quarry, Quarry):
            quarry = threat.quarry = _quarry(view, threat)
        defence = view.ships[assignment.ship].sheet.systems[assignment.weapon].defence
        assert defence is not None
        risk = 0.0
        if assignment.covering != NONE and defence.mishap:
            risk = len(defence.mishap) / 6 * box_worth(view.table, view.ships[assignment.covering])
        self.assignment: Final = assignment
        self.quarry: Final[Quarry] = quarry
        self.own: Final[bool] = assignment.covering == NONE and not threat.loose
        self.mean: Final[float] = quarry.mean(defence.against)
        self.dice: Final[int] = dice_of(view.ships, assignment, threat)
        self.claim: Final[str] = adfc_claim(view.ships, assignment, threat)
        self.risk: Final = risk

    def kills(self, dice: int) -> float:
        return self.quarry.share(self.mean * dice)

    def given_to(self, weapon: System) -> Assignment:
        each = self.assignment
        if each.weapon == weapon.index:
            return each
        return Assignment(each.ship, weapon.index, each.marker, each.covering, each.group)


@final
@mypyc_attr(acyclic=True)
class _Defender:
    """A weapon that has something to shoot at."""

    def __init__(
        self, ship: Ship, weapon: System, options: list[_Option], held: float, claims: list[str]
    ) -> None:
        self.ship: Final = ship
        self.weapon: Final = weapon
        self.options: Final = options
        self.held: Final = held
        self.claims: Final = claims  # what its ship's ADFCs are given to

    def goes_before(self, other: "_Defender") -> bool:
        """Those with nothing better to do go first, then those with the least choice."""
        if self.held != other.held:
            return self.held < other.held
        return len(self.options) < len(other.options)

    def has_adfc_for(self, claim: str) -> bool:
        return (
            not claim
            or len(self.claims) + int(not is_claimed(self.claims, claim)) <= self.ship.fit.adfcs
        )


def _worth_held(view: ThrustView, ship: Ship, weapon: System) -> float:
    """What a weapon would win against ships instead, or by being kept."""
    best = 0.0
    gun = weapon.gun
    if gun is not None:
        for enemy in view.ships:
            if enemy.side == ship.side or not enemy.on_table():
                continue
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


def _alike(weapon: System, other: System) -> bool:
    same = weapon.defence is other.defence and weapon.gun is other.gun and weapon.kind == other.kind
    return same and weapon.arcs == other.arcs and weapon.turret == other.turret


def _enlist(view: ThrustView, ship: Ship, near: list[Threat], ranked: list[_Defender]) -> None:
    """Put each of a ship's weapons that has a shot in its place in the ranking."""
    claims: list[str] = []
    last: _Defender | None = None
    for weapon in ship.fit.defences:
        if last is not None and _alike(weapon, last.weapon) and not ship.fired:
            last = _Defender(ship, weapon, last.options, last.held, claims)
        elif legal := assignments_of(view.table, ship, weapon, near, False):
            options = [_Option(view, each, threat_of(near, each)) for each in legal]
            last = _Defender(ship, weapon, options, _worth_held(view, ship, weapon), claims)
        else:
            continue
        low, high = 0, len(ranked)
        while low < high:
            middle = (low + high) // 2
            low, high = (low, middle) if last.goes_before(ranked[middle]) else (middle + 1, high)
        ranked.insert(low, last)


def _assign(defender: _Defender, assignments: list[Assignment]) -> None:
    """Give a weapon the threat where it saves most, allowing for those already given."""
    best: _Option | None = None
    most = defender.held
    for option in defender.options:
        gain = option.quarry.gain(option.kills(option.dice)) - option.risk
        if gain > most and defender.has_adfc_for(option.claim):
            best = option
            most = gain
    if best is None:
        return
    dice = best.dice
    if dice > 1 and can_split(defender.ship, defender.weapon):
        spare = most - best.quarry.gain(best.kills(dice - 1))
        for option in defender.options:
            kills = option.kills(1) if option.own and option.quarry is not best.quarry else 0.0
            if kills > 0.0 and option.quarry.gain(kills) > spare + _WORTH_A_SPLIT:
                option.quarry.left -= kills
                assignments.append(split_off(option.given_to(defender.weapon)))
                dice -= 1
                break
    best.quarry.left -= best.kills(dice)
    if best.claim and not is_claimed(defender.claims, best.claim):
        defender.claims.append(best.claim)
    assignments.append(best.given_to(defender.weapon))


def plan_defence(view: ThrustView) -> Defend:
    phase = phase_of(view)
    assert isinstance(phase, DefendPhase)
    found = [
        threat
        for threat in phase.threats(view.table, view.ships, view.markers, view.groups)
        if (threat.loose and threat.unit.side != view.side)
        or any(victim.side == view.side for victim in threat.victims)
    ]
    ranked: list[_Defender] = []
    for ship in view.ships:
        if ship.side == view.side and ship.may_defend() and (near := threats_near(ship, found)):
            _enlist(view, ship, near, ranked)
    assignments: list[Assignment] = []
    for defender in ranked:
        _assign(defender, assignments)
    return affordable_defence(view, assignments)
