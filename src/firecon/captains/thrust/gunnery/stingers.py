"""How `captain` spends a ship's Attack pool: each point where it scores most (FT-SV-4)."""

from typing import Final

from firecon.captains.thrust.gunnery.covers import shot_worth
from firecon.captains.thrust.gunnery.firepower import HULK_SHARE, THROUGH_DUST, box_worth, firepower
from firecon.captains.thrust.values import OVERKILL
from firecon.captains.thrust.weights import Weights
from firecon.thrust.combat.can_fire import can_fire
from firecon.thrust.combat.gunsight import Gunsight
from firecon.thrust.combat.leeches import LEECH_DAMAGE
from firecon.thrust.combat.power import attack_pool, shot_cost
from firecon.thrust.design.sheet import Mount
from firecon.thrust.design.weapons import LEECH
from firecon.thrust.model.ship import FIGHTING, Ship
from firecon.thrust.orders import FLEET, NONE, Fire, Shot
from firecon.thrust.phases.power_choices import loads_of
from firecon.thrust.phases.simultaneous_fire import fire_control_claims
from firecon.thrust.space.arcs import first_arc
from firecon.thrust.space.sighting import gunsight, paid_range
from firecon.thrust.view import ThrustView

_KILL: Final = 0.25  # of a ship's points, beyond the worth of its boxes
_LEECH_TURNS: Final = 1.0  # that one feeds, against a crew that fights it
_OWN_BOX: Final = 0.5  # a spent box brings no threshold and scores nothing
_RANKED: Final = 1000.0


class _Candidate:
    """A weapon, a target and a load, with the points that each point of power should win."""

    def __init__(self, shot: Shot, mount: Mount, power: int, damage: float, rate: float) -> None:
        self.shot: Final = shot
        self.mount: Final = mount
        self.power: Final = power
        self.damage: Final = damage
        self.rate: Final = rate


def _worth(view: ThrustView, ship: Ship, enemy: Ship, pool: int, menace: float) -> float:
    """The worth of a point of damage. It is more if the ship's power might finish the enemy."""
    worth = box_worth(view.table, enemy)
    boxes = float(max(1, enemy.boxes_left()))
    worth += menace * firepower(enemy).peak / (boxes + 2.0)
    worth += _KILL * enemy.sheet.points / boxes * min(1.0, 0.5 * pool / boxes)
    if enemy.fate != FIGHTING:
        return worth * HULK_SHARE
    if view.table.terrain and view.table.is_dusty(ship.x, ship.y, enemy.x, enemy.y):
        worth *= THROUGH_DUST
    ranked = view.targets.get(ship.index, []) + view.targets.get(FLEET, [])
    if enemy.index in ranked:
        worth *= _RANKED * (len(ranked) - ranked.index(enemy.index)) ** 4
    return worth


def _candidates(
    view: ThrustView, ship: Ship, enemy: Ship, pool: int, menace: float
) -> list[_Candidate]:
    """The powered shots that are worth firing at an enemy. A stinger's is for one die."""
    arc = first_arc(view.firing_arcs(ship, enemy))
    distance = paid_range(view.ships, ship, enemy)
    sight: Gunsight | None = None
    if ship.sheet.continuum:
        if enemy.hull_left() == 0:
            return []
        sight = gunsight(view.table, view.ships, view.boundaries, ship, enemy)
        arc = first_arc(sight.arcs)
    worth = _worth(view, ship, enemy, pool, menace)
    later = min(_LEECH_TURNS, float(view.table.turns - view.turn))
    candidates: list[_Candidate] = []
    for mount in ship.fit.mounts:
        weapon = mount.system
        if not weapon.needs_power() or mount.gun.aimed:
            continue
        if sight is None:
            if not can_fire(ship, mount, enemy, arc, distance):
                continue
        elif ship.has_fired(mount.index) or mount.arcs & arc == 0:
            continue
        for load in [1] if mount.gun.rule.power else loads_of(weapon, distance, pool):
            gun = mount.gun.loaded(load)
            if sight is None:
                damage = gun.mean(distance, enemy.screen())
            else:
                damage = shot_worth(gun, sight.shot(mount, gun))
            if load == LEECH:
                damage *= 1.0 + later * LEECH_DAMAGE / mount.gun.rule.leech
            gain = damage * worth - weapon.biomass * _OWN_BOX * box_worth(view.table, ship)
            power = shot_cost(weapon, load, distance)
            if gain > 0.0:
                shot = Shot(mount.index, enemy.index, NONE, load)
                candidates.append(_Candidate(shot, mount, power, damage, gain / max(1, power)))
    return candidates


def _rank(each: _Candidate) -> float:
    return -each.rate


def spend_attack_pool(view: ThrustView, ship: Ship, planned: list[Shot], weights: Weights) -> Fire:
    """Keep the `planned` shots that need no power, and add the best powered ones."""
    systems = ship.sheet.systems
    shots = [shot for shot in planned if not systems[shot.weapon].needs_power()]
    claims = fire_control_claims(ship, shots)
    pool = attack_pool(view.reserves, ship)
    biomass = ship.spare_biomass()
    candidates: list[_Candidate] = []
    for enemy in view.enemies():
        candidates += _candidates(view, ship, enemy, pool, weights.stinger_menace)
    candidates.sort(key=_rank)
    dealt: dict[int, float] = {}
    chosen: dict[int, Shot] = {}  # by weapon
    for sparingly in (True, False):
        for each in candidates:
            weapon = each.mount.system
            target = each.shot.target
            old = chosen.get(weapon.index)
            stinger = len(each.mount.gun.rule.power) > 0
            if old is not None and not (stinger and old.target == target):
                continue
            if weapon.turret >= 0 and any(
                systems[shot.weapon].turret == weapon.turret and shot.target != target
                for shot in shots + list(chosen.values())
            ):
                continue  # CON-TUR-1
            wanted = view.ships[target].boxes_left() * OVERKILL + 1.0 - dealt.get(target, 0.0)
            count = pool // each.power if stinger else int(each.power <= pool)
            if sparingly or weapon.biomass:
                count = min(count, int(wanted / each.damage) + 1) if wanted > 0.0 else 0
            if count == 0 or weapon.biomass > biomass:
                continue
            if (target, NONE) not in claims:
                wider = fire_control_claims(ship, [*shots, *chosen.values(), each.shot])
                if len(wider) > ship.controls_free():
                    continue
                claims = wider
            pool -= count * each.power
            biomass -= weapon.biomass
            dealt[target] = dealt.get(target, 0.0) + count * each.damage
            dice = count + (0 if old is None else old.load)
            chosen[weapon.index] = Shot(weapon.index, target, NONE, dice) if stinger else each.shot
    return Fire(ship.index, shots + [chosen[index] for index in sorted(chosen)])
