"""Phase 7: ships' defensive fire (FT-PD, FT-AMT-3, FT-PH-3, FT-KV-4), and then phase 8."""

from itertools import chain
from typing import Final

from mypy_extensions import mypyc_attr

from firecon.core.nearby import on_table
from firecon.thrust.choices import Choices, Option, Slot, system_slot
from firecon.thrust.combat.damage import Attack
from firecon.thrust.combat.point_defence import add_mishap, roll_defence
from firecon.thrust.combat.power import check_defence_power, pay
from firecon.thrust.design.sheet import System
from firecon.thrust.model.busy import NO_DEFENCE
from firecon.thrust.model.groups import Group
from firecon.thrust.model.ship import Ship, system_title
from firecon.thrust.model.state import State
from firecon.thrust.model.table import Marker, Table
from firecon.thrust.orders import DEFEND, NONE, Assignment, Defend
from firecon.thrust.phases.hangars import lose_fighters
from firecon.thrust.phases.notation import SYSTEMS, TAG, Line, Names, grouped
from firecon.thrust.phases.ordnance import resolve_bursts, resolve_missiles
from firecon.thrust.phases.phase import GROUPS, MARKERS, NEITHER, Decision
from firecon.thrust.phases.power_choices import with_power
from firecon.thrust.phases.strafing import strafe_and_land
from firecon.thrust.phases.threats import (
    Threat,
    adfc_claim,
    adfcs_of,
    assignments_of,
    can_cover,
    can_defend,
    can_engage,
    can_pick_off,
    cover_reach,
    dice_of,
    is_claimed,
    threat_of,
    threats,
)
from firecon.thrust.view import ThrustView


def _check_victim(ship: Ship, threat: Threat) -> None:
    if not threat.threatens(ship):
        if threat.ringed:
            raise ship.refusal(f"it is not in the blast of {threat.name}", "FT-AMT-3")
        raise ship.refusal(f"it is not under attack by {threat.name}", "FT-PD-1")


def check_defence(state: State, side: int, order: Defend, found: list[Threat]) -> None:
    chosen = [0] * (len(state.ships) * 2)  # by ship: a bit for each weapon, then each die split off
    by_adfc: dict[int, list[str]] = {}
    for assignment in order.assignments:
        ship = state.own_ship(side, assignment.ship, "FT-PD-1")
        ship.require_control()
        ship.require_idle(ship.busy & NO_DEFENCE)
        if ship.shrouded:
            raise ship.refusal("it is shrouded", "FT-PH-5")
        place = ship.index * 2 + int(assignment.split)
        weapon = ship.ready_weapon(assignment.weapon, chosen[place], "FT-PD-1")
        chosen[place] = chosen[place] | weapon.bit
        threat = threat_of(found, assignment)
        if weapon.defence is None or not can_engage(ship, weapon, threat):
            reason = f"its {system_title(weapon)} cannot fire at {threat.name}"
            raise ship.refusal(reason, "FT-AMB-14" if threat.ringed else "FT-PD-2")
        if assignment.covering != NONE:
            friend = state.own_ship(side, assignment.covering, "FT-PD-1")
            _check_victim(friend, threat)
            if not can_cover(state.table, ship, weapon, threat, friend):
                _check_deck(ship, weapon)
                reason = f"its {system_title(weapon)} cannot cover {friend.title()}"
                raise ship.refusal(reason, "FT-AMB-13" if threat.ringed else "FT-PD-3")
        elif not threat.loose:
            _check_victim(ship, threat)
        elif not can_pick_off(state.table, ship, weapon, threat):
            _check_deck(ship, weapon)
            reason = f"{threat.name} attacks no ship, so it takes an ADFC and a weapon in reach"
            raise ship.refusal(reason, "CON-PD-3")
        if claim := adfc_claim(state.ships, assignment, threat):
            claims = by_adfc.setdefault(ship.index, [])
            if not is_claimed(claims, claim):
                claims.append(claim)
            if len(claims) > ship.fit.adfcs:
                if threat.loose:
                    raise ship.refusal(f"it has no ADFC free for {threat.name}", "CON-PD-3")
                raise ship.refusal("each ADFC covers one friend", "FT-PD-3")
    if state.reserves[side]:
        check_defence_power(state, side, order.assignments)


def _check_deck(ship: Ship, weapon: System) -> None:
    if ship.adfcs_idle and weapon.defence is not None and weapon.defence.needs_adfc:
        raise ship.refusal("no ADFC works while it launches or lands fighters", "CON-PD-3")


def is_split(order: Defend, each: Assignment) -> bool:
    """Whether a die of this weapon has been split off."""
    return any(
        a.split and a.ship == each.ship and a.weapon == each.weapon for a in order.assignments
    )


def defend(state: State, order: Defend, found: list[Threat], attacks: dict[int, Attack]) -> None:
    """Roll every assigned weapon, even at a threat that is already gone (FT-PD-1)."""
    ship: Ship | None = None
    for assignment in order.assignments:
        if ship is None or ship is not state.ships[assignment.ship]:
            ship = state.edit(assignment.ship)
            ship.fired = ship.fired.copy()
        if not ship.has_fired(assignment.weapon):
            ship.fired.append(assignment.weapon)
        weapon = ship.sheet.systems[assignment.weapon]
        threat = threat_of(found, assignment)
        dice = 1 if assignment.split else dice_of(state.ships, assignment, threat)
        if dice > 1 and is_split(order, assignment):
            dice -= 1
        roll = roll_defence(state, assignment, threat.column, threat.protection, dice)
        if threat.group != NONE:
            lose_fighters(state, threat.group, roll.total, "fire", "FT-PD-2")
        elif roll.total:
            marker = state.edit_marker(threat.marker)
            marker.strength = max(0, marker.strength - roll.total)
        add_mishap(state, assignment, roll, attacks)
        pay(state, ship.index, weapon.power, weapon.biomass)
        if weapon.one_use and ship.fit.works(weapon):
            state.spend(ship.index, [weapon])


def strike_home(state: State, attacks: dict[int, Attack]) -> None:
    """The rest of phase 8, once the bursts are over: all the damage lands together."""
    resolve_missiles(state, attacks)
    strafe_and_land(state, attacks)


def _target_text(ships: list[Ship], groups: list[Group], each: Assignment) -> str:
    threat = f"M{each.marker}" if each.group == NONE else groups[each.group].tag
    covering = "" if each.covering == NONE else f" covering {ships[each.covering].tag}"
    return f"{threat}{covering}{' split' if each.split else ''}"


def option_of(view: ThrustView, found: list[Threat], each: Assignment) -> Option:
    ship = view.ships[each.ship]
    threat = threat_of(found, each)
    text = f"{ship.tag} fire {each.weapon + 1} at {_target_text(view.ships, view.groups, each)}"
    option = Option(text, [threat.unit], claim=adfc_claim(view.ships, each, threat))
    option.power = ship.sheet.systems[each.weapon].power
    option.biomass = ship.sheet.systems[each.weapon].biomass
    return option


@mypyc_attr(acyclic=True)
class _Found:
    """A state's threats, which stand until one of the lists that they came from is replaced."""

    def __init__(self, state: State, threats: list[Threat]) -> None:
        self._table: Final = state.table
        self._ships: Final = state.shown_ships()
        self._groups: Final = state.shown_groups()
        self._markers: Final = state.markers
        self.threats: Final = threats

    def stands(self, state: State) -> bool:
        units = self._ships is state.shown_ships() and self._groups is state.shown_groups()
        return units and self._markers is state.markers and self._table is state.table


class DefendPhase(Decision[Defend, Ship]):
    name = DEFEND
    order_type = Defend
    form = f"fire {SYSTEMS} at {TAG}(?: covering {TAG})?"
    example = "fire 4,5 at M1"
    acts_on = GROUPS | MARKERS

    def threats(
        self, table: Table, ships: list[Ship], markers: list[Marker], groups: list[Group]
    ) -> list[Threat]:
        return threats(table, ships, markers, groups)

    def _threats_in(self, state: State) -> list[Threat]:
        found = state.threats
        if isinstance(found, _Found) and found.stands(state):
            return found.threats
        return self.threats(state.table, state.ships, state.markers, state.groups)

    def strike(self, state: State, attacks: dict[int, Attack]) -> None:
        resolve_bursts(state, attacks)
        strike_home(state, attacks)

    def begin(self, state: State) -> int:
        owing = NEITHER
        found = self.threats(state.table, state.ships, state.markers, state.groups)
        for threat in found:
            for ship in state.ships:
                if owing >> ship.side & 1 == 0 and can_defend(state.table, ship, threat):
                    owing |= 1 << ship.side
        if owing == NEITHER:
            return self.resolve(state, [])
        state.threats = _Found(state, found)
        return owing

    def check(self, state: State, side: int, order: Defend) -> None:
        check_defence(state, side, order, self._threats_in(state))

    def resolve(self, state: State, orders: list[Defend | None]) -> int:
        """Phase 8 is here too, since a mishap's damage lands with the rest (FT-KV-4)."""
        found = self._threats_in(state) if orders else []
        state.threats = None
        attacks: dict[int, Attack] = {}
        for order in orders:
            if order is not None:
                defend(state, order, found, attacks)
        self.strike(state, attacks)
        return NEITHER

    def parse(self, names: Names, lines: list[Line]) -> Defend:
        assignments: list[Assignment] = []
        for line in lines:
            ship = names.ship(line.tag).index
            threat = line.parts[1]
            group = names.group(threat) if threat in names.groups else NONE
            marker = names.marker(threat) if group == NONE else NONE
            covering = names.ship_index(line.parts[2])
            split = line.parts[-1] == " split"
            for weapon in line.systems():
                assignments.append(Assignment(ship, weapon, marker, covering, group, split))
        return Defend(assignments)

    def format(self, ships: list[Ship], groups: list[Group], order: Defend) -> list[str]:
        given = order.assignments
        return grouped(
            [(f"{ships[a.ship].tag} fire", a.weapon, _target_text(ships, groups, a)) for a in given]
        )

    def actors(self, view: ThrustView) -> list[Ship]:
        facing: dict[int, list[Threat]] = {}
        loose: list[Threat] = []
        for threat in self.threats(view.table, view.ships, view.markers, view.groups):
            if threat.loose:
                loose.append(threat)
            for victim in threat.victims:
                facing.setdefault(victim.index, []).append(threat)
        victims = on_table([ship for ship in view.friends() if ship.index in facing])
        found: list[Ship] = []
        for ship in view.friends():
            if any(can_defend(view.table, ship, threat) for threat in loose):
                found.append(ship)
                continue
            cover = cover_reach(ship)
            for friend in chain([ship], victims.within((ship.x, ship.y), cover) if cover else []):
                if any(can_defend(view.table, ship, t) for t in facing.get(friend.index, [])):
                    found.append(ship)
                    break
        return found

    def choices(self, view: ThrustView, unit: Ship) -> Choices[Ship]:
        found = self.threats(view.table, view.ships, view.markers, view.groups)
        slots: list[Slot] = []
        for weapon in unit.fit.defences:
            legal = assignments_of(view.table, unit, weapon, found, True)
            if legal:
                slots.append(system_slot(unit, weapon, [option_of(view, found, a) for a in legal]))
        return with_power(view, Choices(unit, slots, adfcs_of(unit)))

    def outline(self, view: ThrustView) -> list[Choices[Ship]]:
        return [Choices(ship, [], partial=True) for ship in self.actors(view)]

    def taken(self, view: ThrustView, order: Defend) -> list[Option]:
        found = self.threats(view.table, view.ships, view.markers, view.groups)
        return [option_of(view, found, each) for each in order.assignments]
