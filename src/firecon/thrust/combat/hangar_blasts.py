"""A hangar that may explode, once it has failed its check (CON-THR-5)."""

from typing import Final

from firecon.thrust.design.sheet import System
from firecon.thrust.model.groups import ABOARD, Group
from firecon.thrust.model.ship import DESTROYED
from firecon.thrust.model.state import State

_EXPLODES_ON: Final = 2  # or less
_RULE: Final = "CON-THR-5"


def _has_warheads(group: Group) -> bool:
    """Whether the group is armed with missiles or torpedoes."""
    kind = group.kind
    return group.armed and (len(kind.arms) > 0 or kind.base == "torpedo")


def explode_hangars(state: State, index: int, failed: list[System], further_rows: int) -> None:
    """Roll for each failed hangar. Its damage is direct, and causes no check of its own."""
    aboard = [g for g in state.groups if g.place == ABOARD and g.carrier == index]
    needs = _EXPLODES_ON + further_rows + int(any(group.crammed for group in aboard))
    total = 0
    for hangar in failed:
        dice = [state.dice.roll(6)]
        damage = 0
        if dice[0] <= needs:
            dice.append(state.dice.roll(6))
            loaded = any(g.hangar == hangar.index and _has_warheads(g) for g in aboard)
            damage = (dice[1] + 1) // 2 * (2 if loaded else 1)
        total += damage
        if state.logging:
            state.log(
                {
                    "kind": "hangar_blast",
                    "rule": _RULE,
                    "ship": index,
                    "system": hangar.index,
                    "needs": min(6, needs),
                    "dice": dice,
                    "damage": damage,
                }
            )
    if total == 0:
        return
    ship = state.edit(index)
    total = min(total, ship.hull_left())
    ship.hull_lost += total
    if state.logging:
        state.log_damage(ship, 0, total, _RULE)
    if ship.hull_left() == 0:
        state.set_fate(index, DESTROYED, "hull", _RULE)
