"""Damage control, and unstable cores."""

from firecon.battles.choices.thrust.offers import Data, numbered, option, slot, slot_key, unit
from firecon.thrust.combat.core_systems import can_scram
from firecon.thrust.model.ship import Ship
from firecon.thrust.phases.repair import MAX_PARTIES, can_repair
from firecon.thrust.view import ThrustView


def _jobs(ship: Ship) -> list[Data]:
    slots = []
    for system in ship.fit.repairable:
        key = slot_key(ship.tag, system.index)
        options = [
            option(
                f"{ship.tag} repair {system.index + 1} with {parties}",
                f"{parties} {'party' if parties == 1 else 'parties'}",
                claim=key,
                cost=parties,
            )
            for parties in range(1, min(MAX_PARTIES, ship.parties()) + 1)
        ]
        slots.append(slot(key, numbered(system), "Leave", options))
    return slots


def repair(view: ThrustView) -> list[Data]:
    return [
        unit(ship, _jobs(ship), limit=ship.parties(), note=f"Parties: {ship.parties()}")
        for ship in view.friends()
        if can_repair(ship)
    ]


def scram(view: ThrustView) -> list[Data]:
    units = []
    for ship in filter(can_scram, view.friends()):
        options = [
            option(f"{ship.tag} dump core", "Dump the core"),
            option(f"{ship.tag} abandon ship", "Abandon ship"),
        ]
        units.append(unit(ship, [slot(ship.tag, "Crew", "Stay aboard", options)]))
    return units
