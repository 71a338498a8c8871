"""How `captain` fires ships' guns at Continuum's small craft, and how its own groups answer."""

from typing import Final

from firecon.captains.thrust.gunnery.firepower import box_worth
from firecon.captains.thrust.values import (
    IN_RESERVE,
    Quarry,
    air_kills,
    fighter_damage,
    fighter_worth,
    group_worth,
    turns_left,
)
from firecon.thrust.design.sheet import Mount
from firecon.thrust.editions import phase_of
from firecon.thrust.model.groups import ON_SHIP, Group
from firecon.thrust.model.ship import Ship
from firecon.thrust.orders import NONE, Assignment
from firecon.thrust.phases.dogfights import attackers_in_reach
from firecon.thrust.phases.reactions import Answer, AnswerPhase
from firecon.thrust.phases.shoot import Shoot, ShootPhase, declared_at, dice_at, guns_of
from firecon.thrust.space.arcs import within
from firecon.thrust.space.sighting import gunsight
from firecon.thrust.view import ThrustView

_ENDURANCE: Final = 0.08  # what a point costs, as a share of the group's worth


def _worth_at_ships(view: ThrustView, ship: Ship, mounts: list[Mount]) -> list[float]:
    worths = [IN_RESERVE if mount.system.one_use else 0.0 for mount in mounts]
    for enemy in view.enemies():
        if within(ship.range_to(enemy), ship.fit.reach):
            sight = gunsight(view.table, view.ships, view.boundaries, ship, enemy)
            for place, mount in enumerate(mounts):
                shot = sight.shot(mount, mount.gun)
                if shot is not None:
                    worths[place] = max(worths[place], shot.mean * box_worth(view.table, enemy))
    return worths


def _quarry(view: ThrustView, group: Group) -> Quarry:
    worth = fighter_worth(view, group)
    if group.attack == ON_SHIP:
        victim = view.ships[group.targets[0]]
        worth += fighter_damage(group, victim.screen()) * box_worth(view.table, victim)
    return Quarry(group, worth)


def _shoot(view: ThrustView, ship: Ship, quarries: list[Quarry], kept: bool) -> list[Assignment]:
    """A ship's shots at the group that pays best. `kept` means they tie up a fire control."""
    mounts = guns_of(ship, view.turn)
    held = _worth_at_ships(view, ship, mounts)
    last = kept and ship.fit.fire_controls == 1
    best: list[Assignment] = []
    chosen: Quarry | None = None
    most = 0.0
    killed = 0.0
    for quarry in quarries:
        group = quarry.group
        assert group is not None
        shots: list[Assignment] = []
        gain = 0.0
        kills = 0.0
        forgone = 0.0
        for place, mount in enumerate(mounts):
            dice = dice_at(view.table, ship, mount, group)
            more = 0.0 if dice is None else min(quarry.left - kills, quarry.share(dice.mean()))
            if more * quarry.worth > held[place]:
                shots.append(Assignment(ship.index, mount.index, NONE, NONE, group.index))
                gain += more * quarry.worth - held[place]
                kills += more
            elif last or mount.system.turret >= 0:
                forgone += held[place]
        if gain - forgone > most:
            best, chosen, most, killed = shots, quarry, gain - forgone, kills
    if chosen is not None:
        chosen.left -= killed
    return best


def plan_shots(view: ThrustView) -> Shoot:
    phase = phase_of(view)
    assert isinstance(phase, ShootPhase)
    exposed = phase.exposed(view.groups, view.side, view.turn)
    quarries = {group.index: _quarry(view, group) for group in exposed}
    shots: list[Assignment] = []
    for ship in phase.actors(view):
        own = [quarries[group.index] for group in phase.targets(exposed, ship)]
        shots += _shoot(view, ship, own, phase.keeps_controls)
    return Shoot(shots)


def _asked(view: ThrustView) -> tuple[str, list[Group]]:
    phase = phase_of(view)
    assert isinstance(phase, AnswerPhase)
    return phase.form, phase.actors(view)


def plan_evasion(view: ThrustView) -> Answer:
    """A group evades if that saves more than the endurance is worth."""
    verb, groups = _asked(view)
    evading: list[int] = []
    for group in groups:
        kills = 0.0
        for _, dice in declared_at(view.ships, group):
            kills += dice.mean()
        scarce = group.endurance <= turns_left(view) and group.armed
        cost = group_worth(view, group) * max(_ENDURANCE, 0.5 / group.endurance) if scarce else 0.0
        if kills * fighter_worth(view, group) > cost:
            evading.append(group.index)
    return Answer(verb, evading)


def plan_break_offs(view: ThrustView) -> Answer:
    """A group turns if that wins more than its attack on the ship would."""
    verb, groups = _asked(view)
    turning: list[int] = []
    for group in groups:
        ship = view.ships[group.targets[0]]
        attackers = attackers_in_reach(view.groups, group)
        left = float(group.fighters)
        for other in attackers:
            left -= air_kills(view, other, group)
        strike = max(0.0, left) * fighter_damage(group, ship.screen()) * box_worth(view.table, ship)
        if air_kills(view, group, attackers[0]) * fighter_worth(view, attackers[0]) > strike:
            turning.append(group.index)
    return Answer(verb, turning)


def plan_scramble(view: ThrustView) -> Answer:
    """Scramble every ready group. A launch is three times as likely as a wrecked hangar."""
    verb, groups = _asked(view)
    return Answer(verb, [group.index for group in groups if group.ready_on <= view.turn])
