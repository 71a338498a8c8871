"""What `captain` does with transporters, besides boarding the ships that it fires at."""

from typing import Final

from firecon.captains.thrust.gunnery.continuum import mark_worth
from firecon.thrust.combat.boarding import defenders_of
from firecon.thrust.combat.gunsight import may_be_named
from firecon.thrust.combat.parties import is_transporter, marines_of, may_help
from firecon.thrust.design.sheet import Mount
from firecon.thrust.model.ship import Ship
from firecon.thrust.orders import NONE, Shot
from firecon.thrust.phases.simultaneous_fire import fire_control_claims, loaded_mounts
from firecon.thrust.space.arcs import first_arc
from firecon.thrust.space.sighting import gunsight
from firecon.thrust.view import ThrustView

_WORTH_A_RAID: Final = 2.5  # on the scale of `mark_worth`
_WELL_HELD: Final = 4  # damage control parties, with each of marines counting three


def _raid_mark(view: ThrustView, enemy: Ship) -> int:
    """The system that marines should raid, or NONE if they would do better to board."""
    marines, parties = defenders_of(enemy, view.turn)
    if marines * 3 + parties < _WELL_HELD + enemy.troops.boarders * 3:
        return NONE
    best = NONE
    most = _WORTH_A_RAID
    for system in enemy.sheet.systems:
        if may_be_named(enemy, system) and system.index not in enemy.needled:
            worth = mark_worth(enemy, system)
            if worth >= most:
                best = system.index
                most = worth
    return best


def _relief(view: ThrustView, ship: Ship, idle: list[Mount]) -> list[Shot]:
    """Send parties to the first friend in reach that has more boarders than it can fight."""
    for friend in view.friends():
        marines, parties = defenders_of(friend, view.turn)
        overrun = friend.troops.boarders * 3 > marines * 3 + parties
        if overrun and friend.hull_left() > 0 and may_help(ship, friend):
            sight = gunsight(view.table, view.ships, view.boundaries, ship, friend)
            arc = first_arc(sight.arcs)  # one must serve every shot
            able = [m for m in idle if m.arcs & arc and sight.shot(m, m.gun) is not None]
            if able:
                return [Shot(mount.index, friend.index) for mount in able]
    return []


def with_transporters(view: ThrustView, ship: Ship, shots: list[Shot]) -> list[Shot]:
    """Marines raid a ship that is well held. A spare fire control sends help to a friend."""
    mounts = [mount for mount in loaded_mounts(ship, view.turn) if is_transporter(mount.gun)]
    if not mounts:
        return shots
    beams = [mount.index for mount in mounts]
    planned: list[Shot] = []
    for shot in shots:
        if shot.weapon not in beams:
            planned.append(shot)
        elif ship.troops.boarders == 0:  # or its parties are needed at home
            mark = _raid_mark(view, view.ships[shot.target]) if marines_of(ship) > 0 else NONE
            planned.append(Shot(shot.weapon, shot.target, mark))
    if ship.troops.boarders > 0 or len(fire_control_claims(ship, planned)) >= ship.controls_free():
        return planned
    used = [shot.weapon for shot in planned]
    idle = [mount for mount in mounts if mount.index not in used and mount.system.turret < 0]
    return planned + _relief(view, ship, idle)
