"""Groups attack the ships that they declared against, and all of the phase's damage lands."""

from firecon.thrust.combat.craft_dice import at_ship
from firecon.thrust.combat.damage import Attack, attack_on, land
from firecon.thrust.combat.fighters import (
    passes_morale,
    roll_craft_strike,
    roll_strafe,
    spend_endurance,
)
from firecon.thrust.combat.reflex import field_of
from firecon.thrust.model.groups import IDLE, NONE, ON_SHIP, Group
from firecon.thrust.model.state import State
from firecon.thrust.phases.declare import defences_against
from firecon.thrust.phases.hangars import lose_fighters, note_craft
from firecon.thrust.phases.shuttles import assault
from firecon.thrust.space.lines_of_fire import screen_in_dust


def _attack_ship(state: State, group: Group, attacks: dict[int, Attack]) -> None:
    ship = state.ships[group.targets[0]]
    attack = attack_on(attacks, ship)
    field = field_of(state, attack)
    if group.kind.continuum:
        defences = defences_against(state.table, state.ships, group, ship)
        distance = group.range_to(ship.x, ship.y)
        if group.kind.boats and not at_ship(group, distance, defences):
            note_craft(state, group, "no_shot", "CON-GUN-3")
        else:
            roll_craft_strike(state, group.index, distance, defences, attack, field)
    else:
        group = spend_endurance(state, group.index)
        group.armed = not group.kind.one_strike
        dusty = state.table.is_dusty(group.x, group.y, ship.x, ship.y)
        roll_strafe(state, group, screen_in_dust(ship, dusty), attack, field)
    if field is not None:
        lose_fighters(state, group.index, field.roll(NONE, group.index), "fire", "FT-RFX-2")


def strafe_and_land(state: State, attacks: dict[int, Attack]) -> None:
    for index in range(len(state.groups)):
        group = state.groups[index]
        if group.attack == IDLE:
            continue
        if group.attack == ON_SHIP and group.passengers:
            assault(state, index, group.targets[0])
        elif group.attack == ON_SHIP and passes_morale(state, index):
            _attack_ship(state, state.groups[index], attacks)
        state.edit_group(index).attack = IDLE
    if attacks:
        for index in range(len(state.ships)):
            if index in attacks:
                land(state, attacks[index])
