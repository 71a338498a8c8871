"""Continuum's point defence in phase 9 (CON-PD-1 to 3), and then phase 10."""

from firecon.core.lists import listed
from firecon.thrust.choices import Choices, Slot
from firecon.thrust.combat.damage import Attack
from firecon.thrust.design.sheet import System
from firecon.thrust.model.groups import FLYING, IDLE, ON_GROUPS, Group, in_contact
from firecon.thrust.model.ship import Ship, system_title
from firecon.thrust.model.state import State
from firecon.thrust.model.table import Marker, Table
from firecon.thrust.orders import NONE, Assignment, Defend
from firecon.thrust.phases.continuum_ordnance import strike
from firecon.thrust.phases.defend import DefendPhase, is_split, option_of
from firecon.thrust.phases.notation import SYSTEMS, TAG
from firecon.thrust.phases.strafing import strafe_and_land
from firecon.thrust.phases.threats import (
    Threat,
    assignments_of,
    defence_of,
    dice_of,
    group_threat,
    threat_of,
    threats,
)
from firecon.thrust.view import ThrustView


def unengaged(groups: list[Group]) -> list[Group]:
    """Those in flight that neither attack nor are attacked."""
    attacked = [index for group in groups if group.attack == ON_GROUPS for index in group.targets]
    idle = [group for group in groups if group.place == FLYING and group.attack == IDLE]
    return [g for g in idle if not listed(attacked, g.index) and not in_contact(groups, g)]


def can_split(ship: Ship, weapon: System) -> bool:
    defence = defence_of(ship, weapon)
    return defence is not None and defence.dice > 1 and defence.close > 0.0


def split_off(each: Assignment) -> Assignment:
    return Assignment(each.ship, each.weapon, each.marker, each.covering, each.group, True)


def idle_adfcs(state: State) -> None:
    turn = state.turn
    busy = [
        g.carrier for g in state.groups if turn in (g.launched_on, g.landed_on) and g.hangar != NONE
    ]
    for index in range(len(state.ships)):
        ship = state.ships[index]
        if ship.fit.adfcs > 0 and ship.on_table() and ship.adfcs_idle != listed(busy, index):
            state.edit(index).adfcs_idle = listed(busy, index)


class ContinuumDefendPhase(DefendPhase):
    form = f"fire {SYSTEMS} at {TAG}(?: covering {TAG})?( split)?"

    def threats(
        self, table: Table, ships: list[Ship], markers: list[Marker], groups: list[Group]
    ) -> list[Threat]:
        found = threats(table, ships, markers, groups)
        for threat in found:
            unit = threat.unit
            threat.loose = isinstance(unit, Marker) and unit.coasting  # CON-MIS-3
        for group in unengaged(groups):
            threat = group_threat(group, [])
            threat.loose = True
            found.append(threat)
        return found

    def strike(self, state: State, attacks: dict[int, Attack]) -> None:
        strike(state, attacks)
        strafe_and_land(state, attacks)

    def begin(self, state: State) -> int:
        idle_adfcs(state)
        return super().begin(state)

    def check(self, state: State, side: int, order: Defend) -> None:
        super().check(state, side, order)
        found = self.threats(state.table, state.ships, state.markers, state.groups)
        for each in order.assignments:
            if not is_split(order, each):
                continue
            ship = state.ships[each.ship]
            weapon = ship.sheet.systems[each.weapon]
            its = f"its {system_title(weapon)}"
            if not can_split(ship, weapon):
                raise ship.refusal(f"{its} cannot split its fire", "CON-PD-2")
            if dice_of(state.ships, each, threat_of(found, each)) == 1:
                raise ship.refusal(
                    f"{its} has one die at that range, and none to split", "CON-PD-2"
                )

    def choices(self, view: ThrustView, unit: Ship) -> Choices[Ship]:
        """A weapon is offered a split only if it has all its dice at each of its targets."""
        choices = super().choices(view, unit)
        found = self.threats(view.table, view.ships, view.markers, view.groups)
        slots: list[Slot] = []
        for slot in choices.slots:
            slots.append(slot)
            weapon = slot.system
            if weapon is None or not can_split(unit, weapon):
                continue
            legal = assignments_of(view.table, unit, weapon, found, True)
            if all(dice_of(view.ships, each, threat_of(found, each)) > 1 for each in legal):
                options = [option_of(view, found, split_off(each)) for each in legal]
                slots.append(Slot(f"{slot.key} split", options, weapon))
        choices.slots = slots
        return choices

    def split(self, view: ThrustView, order: Defend) -> dict[str, str]:
        whole = Defend([each for each in order.assignments if not each.split])
        halves = Defend([each for each in order.assignments if each.split])
        slots = super().split(view, whole)
        for key, line in super().split(view, halves).items():
            slots[f"{key} split"] = line
        return slots
