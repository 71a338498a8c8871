"""Rolling flak and blasts at fighter groups and missiles, and at a ship that is only near."""

from firecon.core.mechanics import Mechanic
from firecon.thrust.combat.damage import Attack
from firecon.thrust.combat.defences import defence_against
from firecon.thrust.model.groups import Group
from firecon.thrust.model.state import State
from firecon.thrust.model.table import Marker
from firecon.thrust.orders import NONE


def roll_kills(
    state: State, by: int, unit: Group | Marker, die: Mechanic, dice: int, rule: str
) -> int:
    """Roll at a group or a marker. `by` is a marker's number, or `NONE` for an exploding rack."""
    roll = die.roll(state.dice, dice)
    if state.logging:
        had = unit.fighters if isinstance(unit, Group) else unit.strength
        state.log(
            {
                "kind": "caught",
                "rule": rule,
                "by": None if by == NONE else by,
                "group": unit.index if isinstance(unit, Group) else None,
                "marker": unit.number if isinstance(unit, Marker) else None,
                "dice": roll.waves,
                "kills": min(had, roll.total),
                "strength": max(0, had - roll.total),
            }
        )
    return roll.total


def flak_die(against: dict[str, Mechanic], unit: Group | Marker) -> Mechanic | None:
    """Flak's die at a unit, with a group's protection worked in. None if it is immune."""
    if isinstance(unit, Marker):
        return against.get(unit.warhead.threat)
    die = against.get(unit.kind.column())
    return None if die is None else defence_against(unit.kind, die)


def log_graze(
    state: State, by: int, attack: Attack, die: int, screen: int, damage: int, rule: str
) -> None:
    if state.logging:
        armour, hull = attack.latest()
        state.log(
            {
                "kind": "grazed",
                "rule": rule,
                "by": None if by == NONE else by,
                "ship": attack.target,
                "die": die,
                "screen": screen,
                "damage": damage,
                "armour": armour,
                "hull": hull,
            }
        )
