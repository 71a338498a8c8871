"""How `captain` fires: the hardest hitter first, at what is worth most to hurt.

Targets that its player has ranked come before its own choice.
"""

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64, mypyc_attr

from firecon.captains.thrust.gunnery.continuum import volley_means, with_marks
from firecon.captains.thrust.gunnery.covers import cover_of
from firecon.captains.thrust.gunnery.firepower import (
    FIRST_BOX,
    HULK_SHARE,
    STEP,
    THROUGH_DUST,
    box_worth,
    firepower,
    look_up,
)
from firecon.captains.thrust.gunnery.stingers import spend_attack_pool
from firecon.captains.thrust.gunnery.transporters import with_transporters
from firecon.captains.thrust.piloting.places import places_of
from firecon.captains.thrust.ranking import highest
from firecon.captains.thrust.repairs import best_needle_mark
from firecon.captains.thrust.weights import Weights
from firecon.thrust.combat.can_fire import can_fire
from firecon.thrust.combat.reflex import field_shows
from firecon.thrust.design.sheet import Mount
from firecon.thrust.design.weapons import Gun
from firecon.thrust.model.ship import FIGHTING, Ship
from firecon.thrust.orders import FLEET, NONE, Fire, Shot
from firecon.thrust.phases.simultaneous_fire import loaded_mounts
from firecon.thrust.space.arcs import first_arc, within
from firecon.thrust.view import ThrustView

_CLOSING_TURNS: Final = 2
_TURNS_OF_MENACE: Final = 3
_A_LAUNCHER: Final = 1.5  # damage a turn
_ELSEWHERE: Final = 0.85  # what spare guns are worth at the next best target
_USUAL_SIGHTS: Final = 8

# How a gun is given its target.
_DIRECTED: Final = 0
_NEEDLE: Final = 1
_FREE: Final = 2


def firing_order(view: ThrustView) -> list[int]:
    """The ready ships, starting with those that have most to lose by waiting."""
    if len(view.ready) == 1:
        return view.ready.copy()
    enemies = view.enemies()
    if not enemies:  # a spinal mount is asked even so
        return view.ready.copy()
    places = places_of(enemies)
    urgency = vec[float]([0.0] * len(view.ready))
    for place, index in enumerate(view.ready):
        ship = view.ships[index]
        enemy = enemies[places.search(ship.x, ship.y)]
        table = firepower(ship).tables[cover_of(enemy)]
        dx = enemy.x - ship.x
        dy = enemy.y - ship.y
        damage = look_up(table, ship.course, dx, dy, ship.range_to(enemy))
        urgency[place] = damage / (ship.boxes_left() + 10.0)
    order = view.ready.copy()
    for place in range(len(urgency)):
        first = highest(urgency)
        urgency[first] = -1.0
        order[place] = view.ready[first]
    return order


def _menace(enemy: Ship, ship: Ship, distance: float) -> float:
    """The damage that an enemy could do next turn, a little closer."""
    guns = firepower(enemy).best[cover_of(ship)]
    step = max(0, int(distance / STEP) - 1)
    racks: int = len(enemy.fit.racks)
    return (guns[step] if step < len(guns) else 0.0) + racks * _A_LAUNCHER


def _use(gun: Gun, continuum: bool) -> i64:
    """How a gun gets its target. In Continuum a needle shares its fire control (CON-FC-1)."""
    if gun.aimed and not continuum:
        return _NEEDLE
    return _DIRECTED if gun.needs_fire_control else _FREE


def _is_threatened(view: ThrustView, side: int) -> bool:
    """Whether the enemy has anything that point defence could shoot at."""
    if any(group.side != side and group.fighters > 0 for group in view.groups):
        return True
    return any(
        ship.side != side and ship.on_table() and len(ship.fit.racks) > 0 for ship in view.ships
    )


def _better_saved(mount: Mount, distance: float, for_defence: bool) -> bool:
    if not mount.system.one_use:
        return False
    if for_defence and mount.system.defence is not None:
        return True
    return mount.gun.mean(distance, 0) < mount.gun.mean(0.0, 0) * 0.6


def _is_listed(ascending: list[int], index: int) -> bool:
    low: i64 = 0
    high: i64 = len(ascending)
    while low < high:
        middle = (low + high) >> 1
        found = ascending[middle]
        if found == index:
            return True
        if found < index:
            low = middle + 1
        else:
            high = middle
    return False


@final
@mypyc_attr(acyclic=True)
class _Sight:
    """An enemy that some gun can fire at."""

    def __init__(self, enemy: Ship, means: vec[float], worth: float, enough: float) -> None:
        self.enemy: Final = enemy
        self.means: Final = means  # by mount; 0 once that has a target
        self.worth: Final = worth
        self.enough: Final = enough
        self.ranked = False
        self.directed = False
        self.planned = 0.0


def _ranked_first(view: ThrustView, ship: Ship, sights: vec[_Sight]) -> vec[_Sight]:
    """Sort by the ship's target list, then the fleet's. A hulk loses its rank."""
    fighting = {sight.enemy.index: sight for sight in sights if sight.enemy.fate == FIGHTING}
    first: list[_Sight] = []
    for index in view.targets.get(ship.index, []) + view.targets.get(FLEET, []):
        if index in fighting:
            first.append(fighting.pop(index))
            first[-1].ranked = True
    return vec[_Sight](first + [sight for sight in sights if not sight.ranked])


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class _Gunner:
    def __init__(self, view: ThrustView, ship: Ship, weights: Weights) -> None:
        closing = view.table.turns - view.turn < _CLOSING_TURNS
        continuum = ship.sheet.continuum
        mounts = loaded_mounts(ship, view.turn) if continuum else ship.fit.mounts
        self.view: Final = view
        self.ship: Final = ship
        self.weights: Final = weights
        self.continuum: Final = continuum
        self.mounts: Final[list[Mount]] = mounts
        self.closing: Final = closing
        self.saves_one_use: Final[bool] = not closing and ship.hull_lost * 2 < ship.sheet.hull
        self.sights = vec[_Sight](capacity=_USUAL_SIGHTS)
        self.shots: Final[list[Shot]] = []
        self.fire_controls: i64 = ship.fit.fire_controls

    def look(self) -> None:
        view = self.view
        ship = self.ship
        menace = self.weights.menace * min(1.0, (view.table.turns - view.turn) / _TURNS_OF_MENACE)
        saving = self.saves_one_use and any(
            mount.system.one_use and mount.system.defence is not None for mount in self.mounts
        )
        saving = saving and _is_threatened(view, ship.side)
        x = ship.x
        y = ship.y
        reach = ship.fit.reach
        beyond = (reach + 1.0) * (reach + 1.0)
        for enemy in view.ships:
            dx = enemy.x - x
            dy = enemy.y - y
            if dx * dx + dy * dy < beyond and enemy.side != ship.side and enemy.on_table():
                distance = ship.range_to(enemy)
                if within(distance, reach):
                    self.sight(enemy, distance, menace, saving)
        if view.targets:
            self.sights = _ranked_first(view, ship, self.sights)

    def sight(self, enemy: Ship, distance: float, menace: float, saving: bool) -> None:
        """Weigh the guns against an enemy. If `saving`, one-use guns are kept for defence."""
        view = self.view
        ship = self.ship
        if self.continuum:
            self.sight_volleys(enemy, distance, menace, saving)
            return
        arc = first_arc(view.firing_arcs(ship, enemy))
        if arc == 0:
            return
        screen = enemy.screen()
        means = vec[float]()
        gun: Gun | None = None
        mean = 0.0
        for place, mount in enumerate(self.mounts):
            able = mount.arcs & arc != 0 and can_fire(ship, mount, enemy, arc, distance)
            if able and not (self.saves_one_use and _better_saved(mount, distance, saving)):
                if gun is None:
                    means = vec[float]([0.0] * len(self.mounts))
                if mount.gun is not gun:
                    gun = mount.gun
                    mean = gun.mean(distance, screen)
                means[place] = mean
        if gun is not None:
            self.weigh(enemy, distance, menace, means)

    def sight_volleys(self, enemy: Ship, distance: float, menace: float, saving: bool) -> None:
        means = volley_means(self.view, self.ship, self.mounts, enemy)
        bears = False
        for place, mount in enumerate(self.mounts):
            if self.saves_one_use and _better_saved(mount, distance, saving):
                means[place] = 0.0
            bears = bears or means[place] > 0.0
        if bears:
            self.weigh(enemy, distance, menace, means)

    def weigh(self, enemy: Ship, distance: float, menace: float, means: vec[float]) -> None:
        view = self.view
        ship = self.ship
        weights = self.weights
        if enemy.busy and field_shows(enemy):  # it sends back as much as it lets through
            for place, mount in enumerate(self.mounts):
                means[place] = 0.0 if mount.gun.screened else means[place]
        boxes = float(enemy.boxes_left())
        worth = box_worth(view.table, enemy)
        worth *= 1.0 - weights.spreading * enemy.hull_lost / enemy.sheet.hull
        worth += menace * _menace(enemy, ship, distance) / (boxes + 2.0) if menace else 0.0
        if enemy.fate != FIGHTING:
            worth *= HULK_SHARE
        if not self.continuum and _is_listed(view.enemy_ready, enemy.index):
            worth *= weights.yet_to_fire
        if view.table.terrain and view.table.is_dusty(ship.x, ship.y, enemy.x, enemy.y):
            worth *= THROUGH_DUST
        sight = _Sight(enemy, means, worth, boxes * weights.overkill + 1.0)
        self.sights = append(self.sights, sight)

    def damage(self, use: i64, sight: _Sight) -> float:
        """The mean damage from the guns of one use that have no target yet."""
        damage = 0.0
        for place in range(i64(len(sight.means))):
            mean = sight.means[place]
            if mean > 0.0 and _use(self.mounts[place].gun, self.continuum) == use:
                damage += mean
        return damage

    def choose(self, use: i64) -> _Sight | None:
        """The best-ranked new target that these guns can hurt, or else the one that scores most."""
        best: _Sight | None = None
        most = 0.0
        for sight in self.sights:
            damage = 0.0 if sight.directed else self.damage(use, sight)
            if damage == 0.0:
                continue
            if sight.ranked:
                return sight
            gain = min(damage, sight.enough) * sight.worth
            if self.fire_controls > 1:  # guns that a kill does not need can go elsewhere
                gain += max(0.0, damage - sight.enough) * sight.worth * _ELSEWHERE
            enemy = sight.enemy
            if enemy.fate == FIGHTING:
                share = min(1.0, damage / sight.enough)
                gain += enemy.sheet.points * self.weights.kill * share * share
            if self.closing and enemy.hull_lost == 0:
                gain += (
                    enemy.sheet.points * FIRST_BOX * damage / (damage + enemy.armour_left() + 1.0)
                )
            if gain > most:
                best = sight
                most = gain
        return best

    def aim(self, use: i64, sight: _Sight, sparingly: bool, mark: int) -> None:
        """Give the target the guns of one use. Needles all fire, at the system `mark`."""
        for place in range(i64(len(sight.means))):
            mean = sight.means[place]
            if mean == 0.0:
                continue
            mount = self.mounts[place]
            if _use(mount.gun, self.continuum) != use:
                continue
            if use != _NEEDLE:
                if sight.planned >= sight.enough and (sparingly or mount.system.one_use):
                    continue
                sight.planned += mean
            self.shots.append(Shot(mount.index, sight.enemy.index, mark))
            for other in self.sights:
                other.means[place] = 0.0
            if mount.system.turret >= 0:
                self.commit_turret(mount.system.turret, sight)

    def commit_turret(self, turret: int, sight: _Sight) -> None:
        """Keep a turret's other guns from firing at any other ship (CON-TUR-1)."""
        for place, mount in enumerate(self.mounts):
            for other in self.sights:
                if mount.system.turret == turret and other is not sight:
                    other.means[place] = 0.0

    def direct(self, keep: i64) -> None:
        """Give the guns targets, a fire control for each, until only `keep` are left."""
        while self.fire_controls > keep and len(self.shots) < len(self.mounts):
            sight = self.choose(_DIRECTED)
            if sight is None:
                break
            sight.directed = True
            self.fire_controls -= 1
            self.aim(_DIRECTED, sight, True, NONE)
        for sight in self.sights:
            if sight.directed and len(self.shots) < len(self.mounts):
                self.aim(_DIRECTED, sight, False, NONE)

    def needle(self) -> None:
        for sight in self.sights:
            if self.fire_controls > 0 and self.damage(_NEEDLE, sight) > 0.0:
                mark = best_needle_mark(sight.enemy)
                if mark != NONE:
                    self.fire_controls -= 1
                    self.aim(_NEEDLE, sight, False, mark)


def fire_ship(view: ThrustView, ship: Ship, weights: Weights) -> Fire:
    if ship.busy:  # with a secret reflex field
        return Fire(ship.index, [])
    gunner = _Gunner(view, ship, weights)
    gunner.look()
    needles = not gunner.continuum and any(mount.gun.aimed for mount in gunner.mounts)
    needling = needles and ship.fit.fire_controls > 1 and gunner.choose(_NEEDLE) is not None
    gunner.direct(1 if needling else ship.controls_used)
    if needles:
        gunner.needle()
    if any(not mount.gun.needs_fire_control for mount in gunner.mounts):
        for sight in gunner.sights:
            gunner.aim(_FREE, sight, False, NONE)
    shots = gunner.shots
    if gunner.continuum:
        shots = with_transporters(view, ship, with_marks(view, ship, shots))
    if ship.sheet.powered:
        return spend_attack_pool(view, ship, shots, weights)
    return Fire(ship.index, shots)
