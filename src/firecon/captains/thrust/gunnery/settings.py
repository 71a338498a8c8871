"""How `captain` faces its turrets, sets its weapons' modes, goes active and uses area ECM."""

from typing import Final

from firecon.captains.thrust.gunnery.covers import cover_of, worth_against
from firecon.captains.thrust.gunnery.firepower import GETS_THROUGH, box_worth, warhead_damage
from firecon.captains.thrust.planner import Planner, instruct
from firecon.captains.thrust.weights import Weights
from firecon.thrust.combat.defences import MAX_STEALTH
from firecon.thrust.combat.gunsight import PASSIVE_REACH
from firecon.thrust.combat.protection import stealth_of
from firecon.thrust.design.rules import TURRET
from firecon.thrust.design.sheet import FLARE, OVERLOAD, System
from firecon.thrust.design.weapons import Gun
from firecon.thrust.model.fit import JAMMING, facing_of, is_area_ecm, mode_of
from firecon.thrust.model.ship import Ship
from firecon.thrust.orders import Plot
from firecon.thrust.phases.gun_orders import FaceTurret, GoActive, SetMode, SwitchEcm, modes_open
from firecon.thrust.space.arcs import A, arc_names, length
from firecon.thrust.space.cinematic import STRAIGHT_ON, Move
from firecon.thrust.space.moves import Arrival
from firecon.thrust.view import ThrustView

_SWERVES: Final = [0, 0, -2, 2]  # the turns that an enemy is supposed to make, equally likely
_OVERLOAD_GAIN: Final = 1.15  # it must beat a standard shot by this, since it risks the tube
_SHAPED_WITHIN: Final = 12.0  # mu; any further, and a burst is the better use
_OTHER_TARGETS: Final = 0.2  # an arc's worth is its best target's, and this much of the rest
_OUT_OF_REACH: Final = 6.0  # mu to spare, if the guns are to be given up for a turn


class _Place:
    """Where an enemy may end its move, as seen from where our ship will."""

    def __init__(self, ship: Ship, enemy: Ship, end: Arrival, worth: float) -> None:
        self.distance: Final[float] = length(end.x - ship.x, end.y - ship.y)
        self.arcs: Final[int] = ship.arcs_to(end.x - ship.x, end.y - ship.y)
        self.cover: Final[int] = cover_of(enemy)
        self.worth: Final = worth


class _Outlook:
    def __init__(self, view: ThrustView, ship: Ship, move: Move) -> None:
        end = Arrival(ship, move)
        moved = ship.copy()
        moved.place(end.x, end.y, end.course, end.velocity)
        moved.rolled = ship.rolled != move.roll
        self.by_enemy: Final[list[list[_Place]]] = []
        self.nearest = 1e9
        for enemy in view.enemies():
            worth = box_worth(view.table, enemy)
            most = 0 if enemy.vector else enemy.thrust() // 2
            ends = [Arrival(enemy, Move(max(-most, min(most, turn)), 0)) for turn in _SWERVES]
            self.by_enemy.append([_Place(moved, enemy, each, worth) for each in ends])
            self.nearest = min(self.nearest, self.by_enemy[-1][0].distance)

    def worth(self, gun: Gun, arcs: int) -> float:
        best = 0.0
        total = 0.0
        for places in self.by_enemy:
            points = 0.0
            for place in places:
                if place.arcs & arcs & ~A:
                    points += worth_against(gun, place.distance, place.cover) * place.worth
            best = max(best, points)
            total += points
        return best + (total - best) * _OTHER_TARGETS

    def launch_worth(self, rack: System, arc: int) -> float:
        """The worth of a launch through this arc next turn, which is before turrets turn."""
        assert rack.warhead is not None
        damage = warhead_damage(rack.warhead, 0) * GETS_THROUGH
        best = 0.0
        for places in self.by_enemy:
            points = 0.0
            for place in places:
                if place.arcs & arc & ~A:
                    reach = min(1.0, rack.warhead.reach / (place.distance + 1.0))
                    points += damage * reach * place.worth
            best = max(best, points)
        return best


def _face(ship: Ship, turret: System, outlook: _Outlook) -> int:
    """The arc that a turret should face. It stays as it is unless another is better."""
    guns = [mount.gun for mount in ship.fit.mounts if mount.system.turret == turret.index]
    racks = [rack for rack in ship.fit.racks if rack.turret == turret.index]
    now = facing_of(turret, ship.fit.modes)
    best = now
    most = 0.0
    for arc in [now] + [1 << bit for bit in range(6) if turret.arcs >> bit & 1]:
        worth = 0.0
        for gun in guns:
            worth += outlook.worth(gun, arc)
        for rack in racks:
            worth += outlook.launch_worth(rack, arc)
        if worth > most:
            best = arc
            most = worth
    return best


def _mode(view: ThrustView, ship: Ship, weapon: System, outlook: _Outlook) -> str:
    """The mode to set, or empty to leave it. A fusion array's two modes have the same mean."""
    keys = modes_open(ship, weapon, view.turn)
    if not keys or weapon.mode_number(FLARE) >= 0:
        return ""
    now = mode_of(weapon, ship.fit.modes).gun
    if now is None:
        return keys[0] if outlook.nearest < _SHAPED_WITHIN else ""
    arcs = weapon.arcs if weapon.turret < 0 else ship.sheet.systems[weapon.turret].arcs
    best = ""
    most = outlook.worth(now, arcs)
    for mode in weapon.modes:
        if mode.key in keys and mode.gun is not None:
            worth = outlook.worth(mode.gun, arcs) / (
                _OVERLOAD_GAIN if mode.key == OVERLOAD else 1.0
            )
            if worth > most:
                best = mode.key
                most = worth
    return best


def _wants_to_jam(view: ThrustView, ship: Ship, outlook: _Outlook) -> bool:
    """Whether to use area ECM: while its own weapons are idle, and there is a threat."""
    if not any(is_area_ecm(system) and ship.fit.works(system) for system in ship.sheet.systems):
        return False
    reach = 0.0
    for mount in ship.sheet.mounts:
        if mount.gun.needs_fire_control and ship.fit.works(mount.system):
            reach = max(reach, mount.gun.reach + _OUT_OF_REACH)
    fighters = any(group.side != ship.side and group.fighters > 0 for group in view.groups)
    seekers = fighters or any(len(enemy.fit.racks) > 0 for enemy in view.enemies())
    return seekers and not ship.fit.racks and outlook.nearest >= reach


def _is_suited(ship: Ship) -> bool:
    return ship.sheet.continuum and (
        FaceTurret().suits(ship)
        or SetMode().suits(ship)
        or GoActive().suits(ship)
        or SwitchEcm().suits(ship)
    )


class GunPlanner(Planner):
    def wanted(self, view: ThrustView) -> bool:
        return any(ship.side == view.side and _is_suited(ship) for ship in view.ships)

    def plan(self, view: ThrustView, plot: Plot, weights: Weights) -> None:
        margin = weights.active_margin
        for ship in view.friends():
            if not ship.in_control() or ship.jumping or not _is_suited(ship):
                continue
            outlook = _Outlook(view, ship, plot.moves.get(ship.index, STRAIGHT_ON))
            for system in ship.sheet.systems:
                if system.role is TURRET and ship.fit.works(system):
                    arc = _face(ship, system, outlook)
                    if arc != facing_of(system, ship.fit.modes):
                        name = arc_names(arc)[0].lower()
                        instruct(plot, ship.index, f"turret {system.index + 1} {name}")
                elif system.modes and (key := _mode(view, ship, system, outlook)):
                    instruct(plot, ship.index, f"mode {system.index + 1} {key}")
            passive = stealth_of(ship) == MAX_STEALTH
            racks = [
                max(r.warhead.reach, r.warhead.long_reach) for r in ship.fit.racks if r.warhead
            ]
            reach = max([ship.fit.reach, *racks])
            far = PASSIVE_REACH - margin < outlook.nearest < reach + margin
            if passive and far and reach > PASSIVE_REACH:
                instruct(plot, ship.index, "active")
            jams = _wants_to_jam(view, ship, outlook)
            if jams != (JAMMING in ship.fit.modes):
                instruct(plot, ship.index, "ecm on" if jams else "ecm off")
