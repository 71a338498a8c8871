"""Rolling a mine, a disc or a suicide charge at a ship (FT-MINE-2, FT-NOVA-2, CON-SUI-1)."""

from firecon.core.mechanics import Mechanic
from firecon.thrust.combat.damage import Attack
from firecon.thrust.combat.defences import Defences, at_level
from firecon.thrust.combat.reflex import field_of, through
from firecon.thrust.design.blasts import Blast
from firecon.thrust.model.state import State


def screen_against(blast: Blast, distance: float, target: Defences) -> int:
    """The screen levels that count. `distance` is from the mine, the gun or the charge."""
    return target.level(distance, blast.advanced) if len(blast.die.hits) > 1 else 0


def die_against(blast: Blast, distance: float, target: Defences) -> Mechanic:
    return at_level(blast.die, screen_against(blast, distance, target))


def roll_struck(
    state: State,
    blast: Blast,
    dice: int,
    screen: int,
    attack: Attack,
    rule: str,
    ship: int,
    system: int,
    mine: int = 0,
) -> None:
    """Roll a blast, and add it to the attack. `ship` is -1 for a mine that the scenario laid."""
    victim = state.ships[attack.target]
    mechanic = at_level(blast.die, screen)
    roll = mechanic.roll(state.dice, dice)
    state.tally.damage[1 - victim.side].add_roll(roll.total, mechanic, dice)
    field = field_of(state, attack)
    screened = len(blast.die.hits) > 1 and not blast.advanced and ship != victim.index
    attack = through(field, screened, attack)
    attack.take(mechanic, roll, blast.armour)
    side = 1 - victim.side if ship < 0 else state.ships[ship].side
    name = "Mine" if ship < 0 else state.ships[ship].sheet.systems[system].name
    state.tally.add(side, name if side != victim.side else f"{name}, on friends", roll.total)
    if state.logging:
        armour, hull = attack.latest()
        state.log(
            {
                "kind": "struck",
                "rule": rule,
                "ship": None if ship < 0 else ship,
                "system": None if ship < 0 else system,
                "mine": mine or None,
                "target": victim.index,
                "screen": screen,
                "dice": roll.waves,
                "damage": roll.total,
                "armour": armour,
                "hull": hull,
            }
        )
    if field is not None:
        field.roll()
