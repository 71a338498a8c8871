"""How `captain` fights leeches, and spends a Sa'Vasku ship's Repair pool (FT-SV-4, FT-SV-5)."""

from typing import Final

from firecon.captains.thrust.repairs import system_worth
from firecon.thrust.combat.power import repair_pool
from firecon.thrust.model.ship import FIGHTING, Ship
from firecon.thrust.orders import Job, Repair
from firecon.thrust.phases.regrowth import leech_job
from firecon.thrust.phases.repair import MAX_PARTIES
from firecon.thrust.view import ThrustView

_LEECH: Final = 5.0  # on the scale of `system_worth`
_WORTH_A_BOX: Final = 0.5


def _jobs(ship: Ship, effort: int) -> list[Job]:
    """A ship's repairs, best first. `effort` is its parties, or a Sa'Vasku ship's power."""
    ranked = [(-system_worth(ship, system), system.index) for system in ship.fit.repairable]
    ranked += [(-_LEECH, -number) for number in range(1, ship.leeches + 1)]
    ranked.sort()
    biomass = ship.spare_biomass()
    jobs: list[Job] = []
    for cost, index in ranked:
        parties = min(effort, MAX_PARTIES)
        if index >= 0 and ship.sheet.node:
            if ship.sheet.masses[index] <= effort and biomass > 0 and -cost >= _WORTH_A_BOX:
                effort -= ship.sheet.masses[index]
                biomass -= 1
                jobs.append(Job(ship.index, index, 0))
        elif parties > 0:
            effort -= parties
            jobs.append(
                Job(ship.index, index, parties) if index >= 0 else leech_job(ship, -index, parties)
            )
    return jobs


def with_regrowth(view: ThrustView, order: Repair) -> Repair:
    """The order, with new jobs for the ships that have leeches or no crew."""
    for ship in view.ships:
        if (ship.leeches or ship.sheet.node) and ship.side == view.side and ship.fate == FIGHTING:
            effort = repair_pool(view.reserves, ship) if ship.sheet.node else ship.parties()
            order = Repair([j for j in order.jobs if j.ship != ship.index] + _jobs(ship, effort))
    return order
