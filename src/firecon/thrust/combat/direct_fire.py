"""Rolling a ship's guns at another ship, at a known range."""

from typing import Final

from firecon.core.mechanics import Roll
from firecon.thrust.combat.damage import Attack
from firecon.thrust.combat.leeches import attach_leech
from firecon.thrust.design.sheet import System
from firecon.thrust.design.weapons import LEECH, at_least
from firecon.thrust.model.events import ShotFired
from firecon.thrust.model.groups import NONE
from firecon.thrust.model.ship import Ship
from firecon.thrust.model.state import State
from firecon.thrust.orders import Shot
from firecon.thrust.space.arcs import arc_names, first_arc

SEES_THROUGH_DUST: Final = 4  # or more, on a die


def log_attack(state: State, ship: Ship, target: Ship, distance: float, arcs: int) -> None:
    state.log(
        {
            "kind": "attack",
            "rule": "CON-SEQ-2" if ship.sheet.continuum else "FT-SEQ-2",
            "ship": ship.index,
            "target": target.index,
            "distance": distance,
            "arc": arc_names(first_arc(arcs))[0],
        }
    )


def shot_event(
    ship: Ship,
    weapon: System,
    aimed_at: int,
    load: int,
    needs: int,
    screen: int,
    roll: Roll,
    attack: Attack,
) -> ShotFired:
    armour, hull = attack.latest()
    event: ShotFired = {
        "kind": "shot",
        "rule": weapon.rule,
        "ship": ship.index,
        "system": weapon.index,
        "target": attack.target,
        "aimed_at": None if aimed_at == NONE else aimed_at,
        "needs": needs,
        "screen": screen,
        "dice": roll.waves,
        "hits": roll.hits,
        "damage_dice": roll.damage_dice.copy(),
        "damage": roll.total,
        "armour": armour,
        "hull": hull,
    }
    if load:
        event["load"] = load
    return event


def sees_through_dust(state: State, ship: Ship, target: Ship, mean: float) -> bool:
    """A failure wastes every shot at the target, whose mean damage is `mean` (FT-TER-1)."""
    die = state.dice.roll(6)
    sees = die >= SEES_THROUGH_DUST
    state.tally.damage[ship.side].add_stage(int(sees), at_least(SEES_THROUGH_DUST), mean)
    if state.logging:
        state.log(
            {
                "kind": "dust",
                "rule": "FT-TER-1",
                "ship": ship.index,
                "target": target.index,
                "die": die,
                "locked": sees,
            }
        )
    return sees


def roll_shot(
    state: State, ship: Ship, shot: Shot, distance: float, screen: int, attack: Attack
) -> None:
    """Add one checked shot to the attack."""
    weapon = ship.sheet.systems[shot.weapon]
    gun = weapon.gun
    assert gun is not None
    if shot.load:
        gun = gun.loaded(shot.load)
    band = gun.band_at(distance)
    assert band is not None
    mechanic = band.mechanics[screen]
    roll = mechanic.roll(state.dice, band.dice, screen)
    state.tally.damage[ship.side].add_roll(roll.total, mechanic, band.dice, screen)
    attack.take_shot(gun, mechanic, roll, screen)
    state.tally.add(ship.side, weapon.name, roll.total)
    if state.logging:
        aimed_at = shot.system if gun.aimed else NONE
        level = screen if gun.screened else 0
        state.log(shot_event(ship, weapon, aimed_at, shot.load, band.needs, level, roll, attack))
    if shot.load == LEECH and roll.hits:
        attach_leech(state, shot.target)
    if gun.aimed:
        for face in roll.waves[0]:
            if face in gun.knockout:
                attack.hit_system(shot.system, 0, "FT-NDL-1")
