"""Suicide charges (CON-SUI-1), and all else that goes off or is lost once damage has landed."""

from dataclasses import replace
from typing import Final

from firecon.thrust.choices import Option, Slot
from firecon.thrust.combat.blasts import roll_struck, screen_against
from firecon.thrust.combat.damage import Attack, attack_on, land
from firecon.thrust.design.blasts import Blast
from firecon.thrust.design.rules import MINELAYER, SUICIDE_CHARGE, WAVE_GUN
from firecon.thrust.design.sheet import System
from firecon.thrust.design.weapons import DIRECT
from firecon.thrust.model.fit import LOST, SPENT
from firecon.thrust.model.groups import FLYING, NONE
from firecon.thrust.model.ship import DESTROYED, Ship, built_with
from firecon.thrust.model.state import State
from firecon.thrust.model.table import Table
from firecon.thrust.phases.big_guns import backlash
from firecon.thrust.phases.continuum_ordnance import any_unstable, catch, explode_racks
from firecon.thrust.phases.hangars import resolve_fighter_losses
from firecon.thrust.phases.instruction import Instruction
from firecon.thrust.phases.mines import clear_mines, lose_mines
from firecon.thrust.phases.ordnance import remove_marker
from firecon.thrust.secrets.hiding import strike_hidden
from firecon.thrust.space.arcs import length
from firecon.thrust.space.lanes import Lane
from firecon.thrust.space.protection import defences_in_play
from firecon.thrust.view import ThrustView

_RULE: Final = "CON-SUI-1"


def live_charges(ship: Ship) -> list[System]:
    """The charges that can still go off, which includes damaged ones."""
    return [c for c in built_with(ship, SUICIDE_CHARGE) if ship.fit.status[c.index] <= LOST]


class Detonate(Instruction):
    word = "detonate"
    rule = _RULE
    role = SUICIDE_CHARGE

    def slots(self, view: ThrustView, ship: Ship) -> list[Slot]:
        text = f"{ship.tag} detonate"
        return [Slot(text, [Option(text)])] if live_charges(ship) else []

    def obey(self, state: State, index: int, text: str) -> None:
        state.fuses = [*state.fuses, index]

    def label(self, ship: Ship, text: str) -> str:
        return "Detonate suicide charges"

    def in_words(self, ship: Ship, text: str) -> str:
        return "sets off its suicide charges after ships fire"


def _dice(state: State, blast: Blast, ship: Ship, x: float, y: float) -> int:
    clear = state.table.is_clear(ship.x, ship.y, x, y)
    return blast.dice_at(length(x - ship.x, y - ship.y)) if clear else 0


def _burst(state: State, ship: Ship, charge: System, attacks: dict[int, Attack]) -> None:
    blast = charge.blast
    assert blast is not None
    for other in state.ships:
        dice = _dice(state, blast, ship, other.x, other.y)
        if dice and other.on_table():
            attack = attack_on(attacks, other)
            if other.index == ship.index:
                inside = replace(blast, armour=DIRECT)
                roll_struck(state, inside, dice, 0, attack, _RULE, ship.index, charge.index)
            else:
                defences = defences_in_play(state.ships, other)
                screen = screen_against(blast, ship.range_to(other), defences)
                roll_struck(state, blast, dice, screen, attack, _RULE, ship.index, charge.index)
    for other in state.secrets.hidden():
        dice, distance = _dice(state, blast, ship, other.x, other.y), ship.range_to(other)
        strike_hidden(state, other, blast, dice, distance, _RULE, ship.index, charge.index)
    for group in state.groups:
        dice = _dice(state, blast, ship, group.x, group.y)
        if dice and group.place == FLYING:
            catch(state, NONE, group, blast.die, dice, _RULE)
    for marker in state.markers:
        if _dice(state, blast, ship, marker.x, marker.y):
            remove_marker(state, marker, "blast", _RULE)
    clear_mines(state, Lane(ship.x, ship.y, ship.x, ship.y, blast.reach()), _RULE)


def _explode(state: State, index: int, charges: list[System]) -> None:
    ship = state.ships[index]
    if state.logging:
        state.log(
            {
                "kind": "detonation",
                "rule": _RULE,
                "ship": index,
                "systems": [charge.index for charge in charges],
                "x": ship.x,
                "y": ship.y,
                "radius": max([c.blast.reach() for c in charges if c.blast is not None]),
            }
        )
    state.cross_off(index, charges, SPENT, "spent", _RULE)
    attacks: dict[int, Attack] = {}
    for charge in charges:
        _burst(state, ship, charge, attacks)
    for attack in attacks.values():
        land(state, attack)


def set_off_next(state: State, living: bool) -> bool:
    """Blow up the next ship that plotted to, if any. Unless `living`, only a dead one does."""
    for index in state.fuses:
        ship = state.ships[index]
        if ship.fate == DESTROYED or (living and ship.on_table()):
            state.fuses = [other for other in state.fuses if other != index]
            if live_charges(ship):
                _explode(state, index, live_charges(ship))
            return True
    return False


def has_aftermath(table: Table, ships: list[Ship]) -> bool:
    roles = [MINELAYER, WAVE_GUN, SUICIDE_CHARGE]
    fitted = any(system.role in roles for ship in ships for system in ship.sheet.systems)
    return fitted or any_unstable(table, ships)


def aftermath(state: State) -> None:
    """Set off racks, charges and wave guns after a phase's damage. One may lead to another."""
    more = True
    while more:
        explode_racks(state)
        more = set_off_next(state, False)
        for index in range(len(state.ships)):
            if state.ships[index].on_table():
                lose_mines(state, index)
                more = backlash(state, index) or more
    if state.groups:
        resolve_fighter_losses(state)


def detonate(state: State) -> None:
    """Set off the suicide charges that were plotted, once ships have fired."""
    while set_off_next(state, True):
        pass
    state.fuses = []
    aftermath(state)


def roll_damaged_charges(state: State) -> None:
    """Roll for each damaged suicide charge, as the turn ends."""
    for index in range(len(state.ships)):
        roll_charges_of(state, index)
    aftermath(state)


def roll_charges_of(state: State, index: int) -> None:
    for charge in built_with(state.ships[index], SUICIDE_CHARGE):
        ship = state.ships[index]
        if ship.on_table() and ship.fit.status[charge.index] == LOST:
            assert charge.blast is not None
            needs = charge.blast.goes_off_on
            die = state.dice.roll(6)
            if state.logging:
                state.log(
                    {
                        "kind": "charge_rolled",
                        "rule": _RULE,
                        "ship": index,
                        "system": charge.index,
                        "needs": needs,
                        "die": die,
                    }
                )
            if die >= needs:
                _explode(state, index, [charge])
