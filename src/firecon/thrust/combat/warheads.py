"""Rolling for ordnance that has reached a ship (FT-AMT-2, FT-PH-4, FT-SM-3, FT-HM-2)."""

from firecon.thrust.combat.damage import Attack
from firecon.thrust.design.weapons import EMP, NEEDLE
from firecon.thrust.model.ship import Ship
from firecon.thrust.model.state import State
from firecon.thrust.model.table import Marker
from firecon.thrust.orders import NONE


def roll_blast(state: State, marker: Marker, ship: Ship, distance: float, attack: Attack) -> None:
    """A burst, for a ship at this distance from its centre."""
    warhead = marker.warhead
    dice = warhead.blast_dice(marker.strength, distance)
    roll = warhead.blast.roll(state.dice, dice, ship.screen())
    attack.take(warhead.blast, roll, warhead.armour)
    state.tally_marker(marker, ship, roll.total)
    if state.logging:
        armour, hull = attack.latest()
        state.log(
            {
                "kind": "blast",
                "rule": warhead.blast_rule,
                "marker": marker.number,
                "target": ship.index,
                "distance": distance,
                "screen": ship.screen(),
                "dice": roll.waves[0],
                "damage": roll.total,
                "armour": armour,
                "hull": hull,
            }
        )


def roll_salvo(state: State, marker: Marker, attack: Attack) -> None:
    """FT-SM-3."""
    warhead = marker.warhead
    ship = state.ships[marker.target]
    die = state.dice.roll(warhead.strength)
    arriving = max(0, die - (warhead.strength - marker.strength))
    roll = warhead.blast.roll(state.dice, arriving * warhead.dice, ship.screen())
    attack.take(warhead.blast, roll, warhead.armour)
    state.tally_marker(marker, ship, roll.total)
    if state.logging:
        armour, hull = attack.latest()
        state.log(
            {
                "kind": "impact",
                "rule": "FT-SM-3",
                "marker": marker.number,
                "target": ship.index,
                "effect": "salvo",
                "die": die,
                "screen": ship.screen() if len(warhead.blast.hits) > 1 else 0,
                "missiles": arriving,
                "aimed_at": None,
                "dice": [face for wave in roll.waves for face in wave],
                "damage": roll.total,
                "armour": armour,
                "hull": hull,
            }
        )


def roll_missile(state: State, marker: Marker, attack: Attack) -> None:
    warhead = marker.warhead
    ship = state.ships[marker.target]
    roll = warhead.blast.roll(
        state.dice, 0 if warhead.effect == EMP else warhead.dice, ship.screen()
    )
    attack.take(warhead.blast, roll, warhead.armour)
    state.tally_marker(marker, ship, roll.total)
    die = state.dice.roll(6) if warhead.effect in (EMP, NEEDLE) else 0
    pulse = die - ship.screen()
    fails_on = 0 if warhead.effect != EMP or pulse < 3 else 5 if pulse < 5 else 4  # FT-HM-2
    if state.logging:
        armour, hull = attack.latest()
        state.log(
            {
                "kind": "impact",
                "rule": "FT-HM-2" if die else "FT-HM-1",
                "marker": marker.number,
                "target": ship.index,
                "effect": warhead.effect,
                "die": die,
                "screen": ship.screen() if warhead.effect == EMP else 0,
                "missiles": 1,
                "aimed_at": None if marker.aim == NONE else marker.aim,
                "dice": [face for wave in roll.waves for face in wave],
                "damage": roll.total,
                "armour": armour,
                "hull": hull,
            }
        )
    if fails_on:
        attack.hit_system(NONE, fails_on, "FT-HM-2")
    elif warhead.effect == NEEDLE and die >= 4:
        attack.hit_system(marker.aim, 0, "FT-HM-2")
