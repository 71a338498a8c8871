"""A spinal mount fires at everything in its strip (CON-SPN-1)."""

from typing import Final

from firecon.core.mechanics import Mechanic
from firecon.thrust.combat.damage import Attack
from firecon.thrust.combat.direct_fire import log_attack
from firecon.thrust.combat.reflex import field_against_ship, mark_volleys
from firecon.thrust.combat.volleys import roll_volley
from firecon.thrust.design.sheet import Mount
from firecon.thrust.design.weapons import Gun, modified
from firecon.thrust.model.groups import FLYING
from firecon.thrust.model.ship import Ship
from firecon.thrust.model.state import State
from firecon.thrust.orders import NONE
from firecon.thrust.phases.hangars import lose_fighters
from firecon.thrust.phases.mines import remove_mines
from firecon.thrust.phases.ordnance import remove_marker
from firecon.thrust.space.sighting import Strip

_RULE: Final = "CON-SPN-1"


def _kills(state: State, ship: Ship, gun: Gun, group: int, marker: int, strength: int) -> int:
    """Each hit kills one small craft or missile, or a level of a bolt. No damage is rolled."""
    band = gun.bands[0]
    first = modified(
        band.mechanic.row(0), 0 if group == NONE else state.groups[group].kind.defence_modifier
    )
    roll = Mechanic([first], gun.rule.rerolls, [1], band.mechanic.row(0)).roll(
        state.dice, band.dice
    )
    if state.logging:
        state.log(
            {
                "kind": "strip_hit",
                "rule": _RULE,
                "ship": ship.index,
                "group": None if group == NONE else group,
                "marker": None if marker == NONE else marker,
                "dice": roll.waves,
                "hits": roll.hits,
                "left": max(0, strength - roll.hits),
            }
        )
    return roll.hits


def fire_strip(state: State, ship: Ship, mount: Mount, x: float, y: float) -> None:
    gun = mount.gun
    strip = Strip(state.table, ship, gun, x, y)
    if state.logging:
        state.log(
            {
                "kind": "strip",
                "rule": _RULE,
                "ship": ship.index,
                "system": mount.index,
                "track": strip.track(),
                "width": gun.rule.strip,
            }
        )
    for sight in strip.sights(state.ships):
        if state.logging:
            log_attack(state, ship, sight.target, sight.distance, sight.arcs)
        attack = Attack(sight.target)
        field = field_against_ship(state, attack)
        roll_volley(state, sight, mount, gun, NONE, attack, 0, field)
        mark_volleys(state, ship.index, field, attack)
    for group in state.groups.copy():
        if group.place == FLYING and strip.holds(group.x, group.y):
            kills = _kills(state, ship, gun, group.index, NONE, group.fighters)
            lose_fighters(state, group.index, kills, "fire", _RULE)
    remove_mines(state, [mine for mine in state.mines if strip.holds(mine.x, mine.y)], "CON-MINE-2")
    for marker in state.markers:
        if strip.holds(marker.x, marker.y):
            kills = _kills(state, ship, gun, NONE, marker.number, marker.strength)
            if kills >= marker.strength:
                remove_marker(state, marker, "shot_down", _RULE)
            elif kills:
                state.edit_marker(marker.number).strength -= kills
