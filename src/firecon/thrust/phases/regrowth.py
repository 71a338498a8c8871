"""Damage control with the Sa'Vasku in play: leeches, and repairs by power (FT-SV-4, FT-SV-5)."""

from typing import Final

from firecon.thrust.choices import Choices, Option, Slot, system_slot
from firecon.thrust.combat.leeches import fight_leech
from firecon.thrust.combat.luck import count_repair
from firecon.thrust.combat.power import repair_pool
from firecon.thrust.model.groups import Group
from firecon.thrust.model.ship import FIGHTING, Ship, system_title
from firecon.thrust.model.state import State
from firecon.thrust.orders import Job, Repair
from firecon.thrust.phases.notation import NUMBER, Line, Names
from firecon.thrust.phases.repair import MAX_PARTIES, RepairPhase, can_repair
from firecon.thrust.view import ThrustView

REGROWS_ON: Final = 4
_RULE: Final = "FT-SV-5"


def leech_job(ship: Ship, number: int, effort: int) -> Job:
    """A job against a leech, counted from 1. Its `system` is below -1."""
    return Job(ship.index, -1 - number, effort)


def _leech_of(job: Job) -> int:
    return max(0, -1 - job.system)


def _has_work(ship: Ship, power: int) -> bool:
    """Whether it has a leech to fight or a system to regrow, with this much power."""
    if ship.fate != FIGHTING:
        return False
    if not ship.sheet.node:
        return ship.leeches > 0 and ship.parties() > 0
    if ship.leeches > 0 and power > 0:
        return True
    masses = ship.sheet.masses
    return ship.spare_biomass() > 0 and any(masses[s.index] <= power for s in ship.fit.repairable)


def _is_leech_or_regrowth(state: State, job: Job) -> bool:
    return job.system < -1 or (
        0 <= job.ship < len(state.ships) and state.ships[job.ship].sheet.node
    )


def _check_ship(ship: Ship, pool: int, jobs: list[Job]) -> None:
    """Check all of one ship's jobs together, once a crew's work on systems is checked."""
    effort = 0
    biomass = 0
    for job in jobs:
        if len([other for other in jobs if other.system == job.system]) > 1:
            raise ship.refusal("each system or leech gets one roll a turn", "FT-DC-1")
        if _leech_of(job) > ship.leeches:
            raise ship.refusal(f"it has no leech {_leech_of(job)}", "FT-SV-4")
        if _leech_of(job) and not 1 <= job.parties <= MAX_PARTIES:
            raise ship.refusal(f"a leech is fought with 1 to {MAX_PARTIES}", "FT-SV-4")
        if _leech_of(job) or not ship.sheet.node:
            effort += job.parties
            continue
        system = ship.system(job.system, _RULE)
        if not any(system is damaged for damaged in ship.fit.repairable):
            raise ship.refusal(f"its {system_title(system)} needs no repair, or is past it", _RULE)
        if job.parties:
            raise ship.refusal(f"it has no parties; write 'repair {job.system + 1}'", _RULE)
        effort += ship.sheet.masses[job.system]
        biomass += 1
    if not ship.sheet.node and effort > ship.parties():
        reason = f"the order uses {effort} parties, and it has {ship.parties()}"
        raise ship.refusal(reason, "FT-DC-1")
    if ship.sheet.node and effort > pool:
        raise ship.refusal(f"this takes {effort} power, and it has {pool} for repair", _RULE)
    if biomass > ship.spare_biomass():
        reason = f"this may take {biomass} biomass, and it can spare {ship.spare_biomass()}"
        raise ship.refusal(reason, _RULE)


def _regrow(state: State, job: Job) -> None:
    ship = state.edit(job.ship)
    system = ship.sheet.systems[job.system]
    die = state.dice.roll(6)
    count_repair(state, ship, job.system, die, REGROWS_ON)
    ship.biomass_spent += int(die >= REGROWS_ON)
    if state.logging:
        state.log(
            {
                "kind": "regrowth",
                "rule": _RULE,
                "ship": job.ship,
                "system": job.system,
                "power": ship.sheet.masses[job.system],
                "needs": REGROWS_ON,
                "die": die,
                "biomass_spent": ship.biomass_spent,
            }
        )
    if die >= REGROWS_ON:
        state.refit(job.ship, ship.fit.repaired(system), [system], "repair", _RULE)


def _regrowth_choices(ship: Ship, pool: int) -> Choices[Ship]:
    choices = Choices(ship, [], pool)
    choices.biomass = ship.spare_biomass()
    for system in ship.fit.repairable if choices.biomass else []:
        text = f"{ship.tag} repair {system.index + 1}"
        option = Option(text, claim=text, cost=ship.sheet.masses[system.index])
        option.biomass = 1
        if option.cost <= pool:
            choices.slots.append(system_slot(ship, system, [option]))
    return choices


def _job_text(job: Job) -> str:
    what = f"leech {_leech_of(job)}" if _leech_of(job) else str(job.system + 1)
    return f"repair {what} with {job.parties}" if job.parties else f"repair {what}"


class RegrowthPhase(RepairPhase):
    form = f"repair (?:({NUMBER})|leech ([1-9][0-9]{{0,5}}))(?: with ({NUMBER}))?"

    def begin(self, state: State) -> int:
        """A ship with power unspent is asked, since only its side knows what that was for."""
        owing = super().begin(state)
        for ship in state.ships:
            if (ship.power or ship.leeches) and _has_work(ship, ship.power):
                owing |= 1 << ship.side
        return owing

    def check(self, state: State, side: int, order: Repair) -> None:
        if not any(_is_leech_or_regrowth(state, job) for job in order.jobs):
            super().check(state, side, order)
            return
        super().check(
            state, side, Repair([j for j in order.jobs if not _is_leech_or_regrowth(state, j)])
        )
        by_ship: dict[int, list[Job]] = {}
        for job in order.jobs:
            by_ship.setdefault(job.ship, []).append(job)
        for index, jobs in by_ship.items():
            ship = state.own_ship(side, index, _RULE)
            _check_ship(ship, repair_pool(state.reserves[side], ship), jobs)

    def apply(self, state: State, side: int, order: Repair) -> None:
        if not any(_is_leech_or_regrowth(state, job) for job in order.jobs):
            super().apply(state, side, order)
            return
        for job in order.jobs:
            if _leech_of(job):
                fight_leech(state, job.ship, job.parties)
            elif _is_leech_or_regrowth(state, job):
                _regrow(state, job)
            else:
                super().apply(state, side, Repair([job]))

    def parse(self, names: Names, lines: list[Line]) -> Repair:
        jobs: list[Job] = []
        for line in lines:
            ship = names.ship(line.tag)
            system, leech, parties = line.parts
            effort = int(parties or "0")
            job = Job(ship.index, int(system or "0") - 1, effort)
            jobs.append(leech_job(ship, int(leech), effort) if leech else job)
        return Repair(jobs)

    def format(self, ships: list[Ship], groups: list[Group], order: Repair) -> list[str]:
        return [f"{ships[job.ship].tag} {_job_text(job)}" for job in order.jobs]

    def actors(self, view: ThrustView) -> list[Ship]:
        return [s for s in view.friends() if can_repair(s) or _has_work(s, s.power)]

    def choices(self, view: ThrustView, unit: Ship) -> Choices[Ship]:
        if unit.sheet.node:
            choices = _regrowth_choices(unit, repair_pool(view.reserves, unit))
        else:
            choices = super().choices(view, unit)
        efforts = range(1, min(MAX_PARTIES, choices.limit) + 1)
        for number in range(1, unit.leeches + 1 if choices.limit else 0):
            job = f"{unit.tag} repair leech {number}"
            options = [Option(f"{job} with {each}", claim=job, cost=each) for each in efforts]
            choices.slots.append(Slot(f"{unit.tag} leech {number}", options))
        return choices

    def split(self, view: ThrustView, order: Repair) -> dict[str, str]:
        slots: dict[str, str] = {}
        for job in order.jobs:
            tag = view.ships[job.ship].tag
            key = f"leech {_leech_of(job)}" if _leech_of(job) else str(job.system + 1)
            slots[f"{tag} {key}"] = f"{tag} {_job_text(job)}"
        return slots


class ContinuumRepairPhase(RegrowthPhase):
    """Continuum's: a repair succeeds on a roll no higher than the number of parties."""

    rule = "CON-DC-1"

    def as_high_roll(self, die: int) -> int:
        return 7 - die
