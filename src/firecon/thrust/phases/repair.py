"""Damage control (FT-DC-1, CON-DC-1)."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from firecon.thrust.choices import Choices, Option, Slot, system_slot
from firecon.thrust.combat.core_systems import restore_core
from firecon.thrust.combat.luck import count_repair
from firecon.thrust.design.rules import DRIVE
from firecon.thrust.design.sheet import System
from firecon.thrust.model.ship import Ship, system_title
from firecon.thrust.model.state import State
from firecon.thrust.orders import REPAIR, Job, Repair
from firecon.thrust.phases.phase import NEITHER, Decision
from firecon.thrust.view import ThrustView

MAX_PARTIES: Final = 3


def can_repair(ship: Ship) -> bool:
    return len(ship.fit.repairable) > 0 and ship.parties() > 0


def add_jobs(jobs: list[Job], ship: Ship, systems: list[System], idle: int) -> None:
    """As many parties as may go to each system in turn, until none is idle."""
    for system in systems:
        if idle > 0:
            jobs.append(Job(ship.index, system.index, min(idle, MAX_PARTIES)))
        idle -= MAX_PARTIES


def jobs_in_order(ship: Ship, systems: list[System]) -> list[Job]:
    jobs: list[Job] = []
    add_jobs(jobs, ship, systems, ship.parties())
    return jobs


class RepairPhase(Decision[Repair, Ship]):
    """Repairs by a crew's parties. The editions list its subclasses, in `regrowth.py`."""

    name = REPAIR
    order_type = Repair
    example = "repair 4 with 2"
    rule = "FT-DC-1"

    def as_high_roll(self, die: int) -> int:
        """The die, turned over if low rolls are good, so that higher is always better."""
        return die

    def begin(self, state: State) -> int:
        owing = NEITHER
        for ship in state.ships:
            if owing >> ship.side & 1 == 0 and can_repair(ship):
                owing |= 1 << ship.side
        return owing

    def check(self, state: State, side: int, order: Repair) -> None:
        busy = vec[i64]([0] * len(state.ships))
        manned = [0] * len(state.ships)  # a bit for each system
        for job in order.jobs:
            ship = state.own_ship(side, job.ship, self.rule)
            system = ship.system(job.system, self.rule)
            if not any(system is damaged for damaged in ship.fit.repairable):
                whole = ship.fit.drive_hits == 0 if system.role is DRIVE else ship.fit.works(system)
                reason = "is not damaged" if whole else "cannot be repaired"
                raise ship.refusal(f"its {system_title(system)} {reason}", self.rule)
            if manned[job.ship] & system.bit:
                raise ship.refusal(f"its {system_title(system)} gets one roll a turn", self.rule)
            manned[job.ship] = manned[job.ship] | system.bit
            if not 1 <= job.parties <= MAX_PARTIES:
                raise ship.refusal(f"a repair takes 1 to {MAX_PARTIES} parties", self.rule)
            busy[job.ship] += job.parties
            if busy[job.ship] > ship.parties():
                reason = f"the order uses {busy[job.ship]} parties, and it has {ship.parties()}"
                raise ship.refusal(reason, self.rule)

    def apply(self, state: State, side: int, order: Repair) -> None:
        for job in order.jobs:
            needs = 7 - job.parties
            die = state.dice.roll(6)
            count_repair(state, state.ships[job.ship], job.system, self.as_high_roll(die), needs)
            if state.logging:
                state.log(
                    {
                        "kind": "repair",
                        "rule": self.rule,
                        "ship": job.ship,
                        "system": job.system,
                        "parties": job.parties,
                        "needs": self.as_high_roll(needs),
                        "die": die,
                    }
                )
            if self.as_high_roll(die) >= needs:
                ship = state.ships[job.ship]
                system = ship.sheet.systems[job.system]
                ship = state.refit(
                    job.ship, ship.fit.repaired(system), [system], "repair", self.rule
                )
                restore_core(ship, system.role)

    def choices(self, view: ThrustView, unit: Ship) -> Choices[Ship]:
        slots: list[Slot] = []
        sizes = range(1, min(MAX_PARTIES, unit.parties()) + 1)
        for system in unit.fit.repairable:
            job = f"{unit.tag} repair {system.index + 1}"
            options = [Option(f"{job} with {size}", claim=job, cost=size) for size in sizes]
            slots.append(system_slot(unit, system, options))
        return Choices(unit, slots, unit.parties())
