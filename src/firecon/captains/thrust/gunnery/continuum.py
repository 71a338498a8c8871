"""How `captain` uses Continuum's spinal mounts, needles and EMP tests."""

from typing import Final

from librt.vecs import vec

from firecon.captains.thrust.gunnery.covers import shot_worth
from firecon.captains.thrust.gunnery.firepower import box_worth
from firecon.captains.thrust.piloting.terrain import may_coast
from firecon.captains.thrust.repairs import system_worth
from firecon.thrust.combat.gunsight import may_be_named, needle_of
from firecon.thrust.design.rules import TURRET
from firecon.thrust.design.sheet import Mount, System
from firecon.thrust.design.weapons import Gun
from firecon.thrust.model.ship import Ship
from firecon.thrust.orders import Shot
from firecon.thrust.phases.emp import Emp, EmpTest, emp_marks, fails_on, hits_of
from firecon.thrust.phases.simultaneous_fire import mount_of
from firecon.thrust.space.arcs import first_arc
from firecon.thrust.space.sighting import Strip, gunsight
from firecon.thrust.view import ThrustView

_FRIEND: Final = 2.0  # a friend's loss outweighs an enemy's by this much
_BLINDED: Final = 0.6  # the share of a ship's worth that lies in its last fire control
_FIELD: Final = 2.5  # on the scale of `system_worth`
_LAST_FIRE_CONTROLS: Final = 12.0  # shared among those that a ship has


def _strip_worth(view: ThrustView, ship: Ship, gun: Gun, enemy: Ship) -> float:
    """A spinal shot's worth, as damage to this enemy. 0 if the ship cannot then coast."""
    if view.turn < view.table.turns and not may_coast(view, ship):
        return 0.0
    points = 0.0
    for sight in Strip(view.table, ship, gun, enemy.x, enemy.y).sights(view.ships):
        victim = sight.target
        damage = min(shot_worth(gun, sight.dice(gun)), float(victim.boxes_left()))
        weight = -_FRIEND if victim.side == ship.side else 1.0
        points += damage * weight * box_worth(view.table, victim)
    each = box_worth(view.table, enemy)
    return max(0.0, points / each) if each > 0.0 else 0.0


def volley_means(view: ThrustView, ship: Ship, mounts: list[Mount], enemy: Ship) -> vec[float]:
    """Each mount's mean damage to an enemy, or 0 if it cannot or should not fire."""
    means = vec[float]([0.0] * len(mounts))
    if enemy.hull_left() == 0:
        return means
    sight = gunsight(view.table, view.ships, view.boundaries, ship, enemy)
    arc = first_arc(sight.arcs)  # at range 0 one must serve every shot
    for place, mount in enumerate(mounts):
        gun = mount.gun
        found = sight.shot(mount, gun)
        if found is not None and gun.rule.strip > 0.0:
            means[place] = _strip_worth(view, ship, gun, enemy)
        elif mount.arcs & arc:
            means[place] = shot_worth(gun, found)
    return means


def mark_worth(ship: Ship, system: System) -> float:
    """What it is worth to take a system from an enemy."""
    if system.role.fire_control:
        return _LAST_FIRE_CONTROLS / max(1, ship.fit.fire_controls * ship.fit.fire_controls)
    if system.protection is not None:
        return _FIELD
    return _FIELD / 2 if system.role is TURRET else system_worth(ship, system)


def _needles_pay(view: ThrustView, ship: Ship, shots: list[Shot], enemy: Ship) -> bool:
    """Whether its phasers do better at the enemy's last fire control than at its hull."""
    if enemy.fit.fire_controls != 1 or view.turn == view.table.turns:
        return False
    sight = gunsight(view.table, view.ships, view.boundaries, ship, enemy)
    given_up = 0.0
    misses = 1.0
    for shot in shots:
        mount = mount_of(ship, shot.weapon)
        needle = needle_of(ship, mount)
        if shot.target == enemy.index and needle is not None and sight.may_name(mount):
            found = sight.dice(needle)
            assert found is not None
            given_up += shot_worth(mount.gun, sight.dice(mount.gun)) - found.mean
            misses *= (5 / 6) ** found.dice
    return (1.0 - misses) * enemy.boxes_left() * _BLINDED > given_up


def with_marks(view: ThrustView, ship: Ship, shots: list[Shot]) -> list[Shot]:
    """Have all the needles at one ship name its best system, so they share a fire control."""
    named: list[Shot] = []
    for shot in shots:
        mount = mount_of(ship, shot.weapon)
        enemy = view.ships[shot.target]
        marks: list[tuple[float, int]] = []
        if mount.gun.aimed or (
            mount.gun.needs_fire_control and _needles_pay(view, ship, shots, enemy)
        ):
            sight = gunsight(view.table, view.ships, view.boundaries, ship, enemy)
            for system in enemy.sheet.systems if sight.may_name(mount) else []:
                if may_be_named(enemy, system) and system.index not in enemy.needled:
                    marks.append((mark_worth(enemy, system), system.index))
        named.append(Shot(shot.weapon, shot.target, max(marks)[1]) if marks else shot)
    return named


def plan_emp(view: ThrustView) -> Emp:
    """Give each EMP test to the system with most at stake, allowing for earlier tests."""
    tests: list[EmpTest] = []
    stakes: dict[int, list[float]] = {}
    for ship in view.ships:
        if ship.side != view.side:
            continue
        for hit, target in enumerate(hits_of(view.ships, ship)):
            marks = emp_marks(target)
            if target.index not in stakes:
                stakes[target.index] = [mark_worth(target, system) for system in marks]
            left = stakes[target.index]
            best = left.index(max(left))
            left[best] *= (fails_on(target) - 1) / 6
            tests.append(EmpTest(ship.index, hit, target.index, marks[best].index))
    return Emp(tests)
