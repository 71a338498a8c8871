"""Leech pods, which feed on a ship until it is rid of them (FT-SV-4)."""

from typing import Final

from firecon.thrust.combat.damage import Attack, land
from firecon.thrust.model.ship import Ship
from firecon.thrust.model.state import State
from firecon.thrust.model.table import Table

LEECH_DAMAGE: Final = 2  # on each later turn
_RULE: Final = "FT-SV-4"


def any_leech_pods(table: Table, ships: list[Ship]) -> bool:
    return any(mount.gun.rule.leech > 0 for ship in ships for mount in ship.sheet.mounts)


def attach_leech(state: State, index: int) -> None:
    ship = state.edit(index)
    ship.leeches += 1
    if state.logging:
        state.log({"kind": "leech", "rule": _RULE, "ship": index, "leeches": ship.leeches})


def feed_leeches(state: State) -> None:
    """All the leeches on a ship make one attack, after ships move."""
    for index in range(len(state.ships)):
        ship = state.ships[index]
        if ship.leeches and ship.on_table():
            attack = Attack(ship)
            attack.strike(0, LEECH_DAMAGE * ship.leeches)
            state.tally.add(1 - ship.side, "Leeches", LEECH_DAMAGE * ship.leeches)
            if state.logging:
                state.log(
                    {
                        "kind": "leeches_feed",
                        "rule": _RULE,
                        "ship": index,
                        "leeches": ship.leeches,
                        "armour": attack.armour,
                        "hull": attack.hull,
                    }
                )
            land(state, attack)


def fight_leech(state: State, index: int, effort: int) -> None:
    """Roll to remove a leech, with parties or power, at the odds of a repair (FT-DC-1)."""
    die = state.dice.roll(6)
    ship = state.edit(index)
    ship.leeches -= int(die >= 7 - effort)
    if state.logging:
        state.log(
            {
                "kind": "leech_fought",
                "rule": _RULE,
                "ship": index,
                "effort": effort,
                "needs": 7 - effort,
                "die": die,
                "leeches": ship.leeches,
            }
        )
