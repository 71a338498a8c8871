"""Damage control (FT-DC-1)."""

from typing import Final

from firecon.thrust.combat.core_systems import restore_core
from firecon.thrust.design.rules import DRIVE
from firecon.thrust.model.ship import Ship, system_title
from firecon.thrust.model.state import State
from firecon.thrust.orders import Repair

MAX_PARTIES: Final = 3
_RULE: Final = "FT-DC-1"


def can_repair(ship: Ship) -> bool:
    return len(ship.fit.repairable) > 0 and ship.parties() > 0


def check_repair(state: State, side: int, order: Repair) -> None:
    busy: dict[int, int] = {}
    manned: set[tuple[int, int]] = set()
    for job in order.jobs:
        ship = state.own_ship(side, job.ship, _RULE)
        system = ship.system(job.system, _RULE)
        if system not in ship.fit.repairable:
            whole = ship.fit.drive_hits == 0 if system.role is DRIVE else ship.fit.works(system)
            reason = "is not damaged" if whole else "cannot be repaired"
            raise ship.refusal(f"its {system_title(system)} {reason}", _RULE)
        if (job.ship, job.system) in manned:
            raise ship.refusal(f"its {system_title(system)} gets one roll a turn", _RULE)
        manned.add((job.ship, job.system))
        if not 1 <= job.parties <= MAX_PARTIES:
            raise ship.refusal(f"a repair takes 1 to {MAX_PARTIES} parties", _RULE)
        busy[job.ship] = busy.get(job.ship, 0) + job.parties
        if busy[job.ship] > ship.parties():
            reason = f"the order uses {busy[job.ship]} parties, and it has {ship.parties()}"
            raise ship.refusal(reason, _RULE)


def repair(state: State, order: Repair) -> None:
    for job in order.jobs:
        needs = 7 - job.parties
        die = state.dice.roll(6)
        if state.logging:
            state.log(
                {
                    "kind": "repair",
                    "rule": _RULE,
                    "ship": job.ship,
                    "system": job.system,
                    "parties": job.parties,
                    "needs": needs,
                    "die": die,
                }
            )
        if die >= needs:
            ship = state.ships[job.ship]
            system = ship.sheet.systems[job.system]
            ship = state.refit(job.ship, ship.fit.repaired(system), [system], "repair", _RULE)
            restore_core(ship, system.role)
