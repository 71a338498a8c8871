"""How `captain` runs damage control."""

from typing import Final

from librt.vecs import vec

from firecon.captains.thrust.ranking import highest
from firecon.captains.thrust.weights import Weights
from firecon.thrust.choices import needle_marks
from firecon.thrust.design.rules import (
    ADFC,
    BRIDGE,
    DRIVE,
    FIRE_CONTROL,
    GENERATOR,
    HANGAR,
    LIFE_SUPPORT,
    MAGAZINE,
    POWER_CORE,
    SCREEN,
    SCREEN_NODE,
    SHROUD,
    WOMB,
)
from firecon.thrust.design.sheet import System
from firecon.thrust.design.weapons import BURSTS, SEEKS, Warhead
from firecon.thrust.model.ship import Ship
from firecon.thrust.orders import NONE, Job, Repair, Scram
from firecon.thrust.phases.repair import MAX_PARTIES, add_jobs
from firecon.thrust.phases.scram import can_scram
from firecon.thrust.scoring import percent_lost
from firecon.thrust.space.arcs import arc_count
from firecon.thrust.view import ThrustView

_IDLE: Final = 0.05  # a system that does nothing in this battle
_FIELD: Final = 1.5  # or ECM, or a cloak
_ORDNANCE_HITS: Final = 0.4
_BY_ROLE: Final = {
    SCREEN: 2.5,
    SHROUD: 1.5,
    HANGAR: 1.0,
    ADFC: 0.6,
    SCREEN_NODE: 1.0,
    WOMB: 0.6,
    GENERATOR: 4.0,
}


def _stocked(ship: Ship, system: System) -> bool:
    if system.magazine == NONE or (system.warhead is None and system.role is not MAGAZINE):
        return True
    place = system.magazine * 2
    return ship.salvoes[place] + ship.salvoes[place + 1] > 0


def _launcher_worth(warhead: Warhead) -> float:
    dice = float(warhead.strength * (1 if warhead.flight == BURSTS else warhead.dice))
    if warhead.flight == SEEKS:
        dice /= 2  # about half of a salvo is on target
    return dice * warhead.blast.mean() * _ORDNANCE_HITS / (1 + warhead.recharge) + _IDLE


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
    if not _stocked(ship, system):
        return _IDLE
    if role == MAGAZINE:
        return 4.0
    if system.gun is not None:
        worth = system.gun.mean(9.0, 0) * (1.0 + arc_count(system.arcs) / 6)
        return worth + (0.1 if system.defence is None else 0.4)
    if system.warhead is not None:
        return _launcher_worth(system.warhead)
    return _BY_ROLE.get(role, _IDLE if system.protection is None else _FIELD)


def best_needle_mark(ship: Ship) -> int:
    """The system that a Fleet Book needle should aim at, or NONE."""
    marks = [(system_worth(ship, system), system.index) for system in needle_marks(ship)]
    return max(marks)[1] if marks else NONE


def _best_jobs(ship: Ship, parties: int) -> list[System]:
    """The systems to repair, best first, and enough of them for all its parties."""
    systems = ship.fit.repairable
    if len(systems) == 1:
        return systems
    worths = vec[float]([system_worth(ship, system) for system in systems])
    chosen: list[System] = []
    while len(chosen) < len(systems) and len(chosen) * MAX_PARTIES < parties:
        best = highest(worths)
        chosen.append(systems[best])
        worths[best] = -1.0
    return chosen


def plan_repairs(view: ThrustView) -> Repair:
    """Each party adds the same chance wherever it goes, so fill the best job first."""
    jobs: list[Job] = []
    for ship in view.ships:
        if ship.side == view.side and ship.fit.repairable and (parties := ship.parties()):
            add_jobs(jobs, ship, _best_jobs(ship, parties), parties)
    return Repair(jobs)


def plan_scram(view: ThrustView, weights: Weights) -> Scram:
    """Dump the core of a ship that already scores as a hulk would, as the battle ends.

    Any earlier, the hulk would drift off the table or be shot to pieces.
    """
    turns = view.table.turns - view.turn
    dump: list[int] = []
    for ship in view.friends() if turns <= weights.dump_within else []:
        run = ship.velocity * turns
        stays = view.table.holds(ship.x + ship.drift_x * run, ship.y + ship.drift_y * run)
        if stays and can_scram(ship) and percent_lost(view.table, ship) >= 50:
            dump.append(ship.index)
    return Scram(dump, [])
