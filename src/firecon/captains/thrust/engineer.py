"""How `captain` runs damage control."""

from firecon.thrust.arcs import arc_count
from firecon.thrust.core_systems import can_scram
from firecon.thrust.orders import Job, Repair, Scram
from firecon.thrust.repairs import MAX_PARTIES, can_repair
from firecon.thrust.rules import BRIDGE, DRIVE, FIRE_CONTROL, LIFE_SUPPORT, POWER_CORE, SCREEN
from firecon.thrust.sheet import System
from firecon.thrust.ship import Ship
from firecon.thrust.victory import percent_lost
from firecon.thrust.view import ThrustView


def system_worth(ship: Ship, system: System) -> float:
    """What a system matters to its ship, on the scale of a gun's mean damage."""
    role = system.role
    if role == POWER_CORE:
        return 100.0
    if role == BRIDGE:
        return 60.0
    if role == FIRE_CONTROL:
        others = ship.fit.fire_controls - int(ship.fit.works(system))
        return 50.0 if others == 0 else 0.7
    if role == LIFE_SUPPORT:
        return 30.0
    if role == DRIVE:
        return 20.0 if ship.fit.thrust == 0 else 3.0
    if role == SCREEN:
        return 2.5
    if system.gun is not None:
        return system.gun.mean(9.0, 0) * (1.0 + arc_count(system.arcs) / 6) + 0.1
    return 3.0 if system.warhead is not None else 0.05


def plan_repairs(view: ThrustView) -> Repair:
    """Each party adds the same chance wherever it goes, so fill the best job first."""
    jobs: list[Job] = []
    for ship in view.ships:
        if ship.side != view.side or not can_repair(ship):
            continue
        idle = ship.parties()
        waiting = ship.fit.repairable.copy()
        while idle > 0 and waiting:
            best = waiting[0]
            for system in waiting:
                if system_worth(ship, system) > system_worth(ship, best):
                    best = system
            waiting.remove(best)
            jobs.append(Job(ship.index, best.index, min(idle, MAX_PARTIES)))
            idle -= MAX_PARTIES
    return Repair(jobs)


def plan_scram(view: ThrustView) -> Scram:
    """Dump the core of a ship that already scores as a hulk would, on the last turn.

    Any earlier, the hulk would drift off the table or be shot to pieces.
    """
    last_turn = view.turn == view.table.turns
    dump = [s.index for s in view.friends() if last_turn and can_scram(s) and percent_lost(s) >= 50]
    return Scram(dump, [])
