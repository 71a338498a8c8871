"""Rolling a ship's defensive fire (FT-PD-2, FT-KV-4)."""

from firecon.core.mechanics import Mechanic, Roll
from firecon.thrust.combat.craft_dice import at_missiles
from firecon.thrust.combat.damage import Attack, attack_on
from firecon.thrust.combat.defences import defence_against
from firecon.thrust.design.ship_design import CONTINUUM
from firecon.thrust.design.weapons import PointDefence
from firecon.thrust.model.events import Defended
from firecon.thrust.model.groups import FighterType
from firecon.thrust.model.state import State
from firecon.thrust.model.table import marker_numbered
from firecon.thrust.orders import NONE, Assignment


def _defence(state: State, assignment: Assignment) -> PointDefence:
    defence = state.ships[assignment.ship].sheet.systems[assignment.weapon].defence
    assert defence is not None
    return defence


def against_group(die: Mechanic, kind: FighterType) -> Mechanic:
    """A die with the type's modifier. The caller rolls it against its `protection` (CON-FTR-1)."""
    return defence_against(kind, die) if kind.defence_modifier else die


def roll_defence(
    state: State, assignment: Assignment, column: str, protection: int, dice: int = 1
) -> Roll:
    """The roll's total is the strength, or the fighters, that the threat is to lose."""
    mechanic = _defence(state, assignment).against[column]
    if assignment.group != NONE:
        mechanic = against_group(mechanic, state.groups[assignment.group].kind)
    elif (launcher := marker_numbered(state.markers, assignment.marker).group) != NONE:
        mechanic = at_missiles(mechanic, state.groups[launcher].kind)
    roll = mechanic.roll(state.dice, dice, protection)
    ship = state.ships[assignment.ship]
    state.tally.kills[ship.side].add_roll(roll.total, mechanic, dice, protection)
    if state.logging:
        if assignment.group == NONE:
            strength = marker_numbered(state.markers, assignment.marker).strength
        else:
            strength = state.groups[assignment.group].fighters
        event: Defended = {
            "kind": "defence",
            "rule": "CON-PD-1" if ship.sheet.design.edition == CONTINUUM else "FT-PD-2",
            "ship": assignment.ship,
            "system": assignment.weapon,
            "marker": None if assignment.marker == NONE else assignment.marker,
            "group": None if assignment.group == NONE else assignment.group,
            "covering": None if assignment.covering == NONE else assignment.covering,
            "dice": [face for wave in roll.waves for face in wave],
            "levels": roll.total,
            "strength": max(0, strength - roll.total),
        }
        if dice > 1:
            event["waves"] = roll.waves
        if assignment.split:
            event["split"] = True
        state.log(event)
    return roll


def add_mishap(
    state: State, assignment: Assignment, roll: Roll, attacks: dict[int, Attack]
) -> None:
    """Add a hit on the friend that the weapon covered, if the roll shows such a face."""
    mishap = _defence(state, assignment).mishap
    if assignment.covering == NONE or not mishap or roll.first_face() not in mishap:
        return
    attack = attack_on(attacks, state.ships[assignment.covering])
    attack.strike(0, 1)
    if state.logging:
        armour, hull = attack.latest()
        state.log(
            {
                "kind": "mishap",
                "rule": "FT-KV-4",
                "ship": assignment.ship,
                "target": attack.target,
                "armour": armour,
                "hull": hull,
            }
        )
