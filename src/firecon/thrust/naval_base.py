"""A week at a naval base, between a campaign's battles (FT-CAMP-2, FT-CAMP-3)."""

from dataclasses import dataclass
from typing import Final

from firecon.core.dice import Dice
from firecon.thrust.design.rules import DRIVE, HANGAR, MAGAZINE, TORPEDO_MAGAZINE, WEAPON
from firecon.thrust.design.sheet import System
from firecon.thrust.model.condition import Condition

REPAIRS_A_WEEK: Final = 3
REPAIRED_ON: Final = 3  # or more


@dataclass(frozen=True)
class Week:
    """What was done for one ship, and the condition that it left in."""

    condition: Condition
    die: int  # for its boxes; 0 if it had lost none
    hull: int  # with biomass
    armour: int
    rolls: list[tuple[int, int]]  # a system, and its die
    one_shots: int  # replaced, as are the rest
    salvoes: int
    fighters: int
    boats: int
    torpedoes: int


def _urgency(system: System) -> int:
    """The yard's order of work, lowest first."""
    role = system.role
    if role is DRIVE or role.fire_control:
        return 0 if role is DRIVE else 1
    if role is HANGAR or role is MAGAZINE or role.screens:
        return 2
    return 3 if role is WEAPON and (system.size > 1 or system.defence is None) else 4


def _restore_armour(lost: list[int], boxes: int) -> list[int]:
    """The boxes that each layer still lacks once these are restored, innermost first."""
    after: list[int] = []
    for layer in lost:
        after.append(max(0, layer - boxes))
        boxes = max(0, boxes - layer)
    return after


def _still_empty(lost: list[int], holders: list[System], out: list[int], each: int) -> list[int]:
    """The stores not replaced, since their holder is `out`. A holder has `each` items of `lost`."""
    return [n if holders[place // each].index in out else 0 for place, n in enumerate(lost)]


def week_at_base(condition: Condition, systems: list[System], dice: Dice) -> Week:
    """A die for boxes if any are lost, and then one for each system that is worked on."""
    worn = condition.hull_lost + condition.biomass_spent + sum(condition.armour_lost)
    die = dice.roll(6) if worn else 0
    hull = min(die, condition.hull_lost)
    biomass = min(die - hull, condition.biomass_spent)
    armour_lost = _restore_armour(condition.armour_lost, die - hull - biomass)
    lost = [index for index in condition.lost if not systems[index].one_use]
    wrecked = [index for index in condition.wrecked if not systems[index].one_use]
    listed = len(condition.lost) + len(condition.wrecked) + len(condition.spent)
    one_shots = listed - len(lost) - len(wrecked)
    rolls: list[tuple[int, int]] = []
    for index in sorted(lost + wrecked, key=lambda n: _urgency(systems[n]))[:REPAIRS_A_WEEK]:
        face = dice.roll(6)
        rolls.append((index, face))
        if face >= REPAIRED_ON:
            (wrecked if index in wrecked else lost).remove(index)
    magazines = [system for system in systems if system.role is MAGAZINE]
    hangars = [system for system in systems if system.role is HANGAR]
    salvoes = _still_empty(condition.salvoes_spent, magazines, lost + wrecked, 2)
    fighters = _still_empty(condition.fighters_lost, hangars, lost + wrecked, 1)
    tubes = [system for system in systems if system.role is TORPEDO_MAGAZINE]
    torpedoes = _still_empty(condition.torpedoes_spent, tubes, lost + wrecked, 1)
    return Week(
        Condition(
            condition.hull_lost - hull,
            armour_lost,
            lost,
            wrecked,
            [],
            salvoes,
            fighters,
            [],
            torpedoes,
            condition.biomass_spent - biomass,
        ),
        die,
        hull + biomass,
        sum(condition.armour_lost) - sum(armour_lost),
        rolls,
        one_shots,
        sum(condition.salvoes_spent) - sum(salvoes),
        sum(condition.fighters_lost) - sum(fighters),
        len(condition.boats_lost),
        sum(condition.torpedoes_spent) - sum(torpedoes),
    )
