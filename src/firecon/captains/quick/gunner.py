"""Choosing the next attack or ram."""

from firecon.captains.quick.appraisal import Appraisal
from firecon.galactica.quick.orders import ATTACK, RAM, Instruction, Orders
from firecon.galactica.quick.targets import can_attack, can_ram
from firecon.galactica.quick.unit import Unit


def _best_blow(worth: Appraisal, unit: Unit) -> tuple[Instruction | None, int]:
    """With the number of blows that were worth making."""
    best: Instruction | None = None
    most = 0.0
    choices = 0
    for enemy in worth.enemies:
        attack = worth.attack(unit, enemy) if can_attack(unit, enemy) else 0.0
        ram = worth.ram(unit, enemy) if can_ram(unit, enemy) else 0.0
        gain = max(attack, ram)
        choices += int(gain > 0)
        if gain > most:
            most = gain
            best = Instruction(unit.index, RAM if ram > attack else ATTACK, enemy.index)
    return best, choices


def next_blows(worth: Appraisal) -> Orders:
    """Units with the fewest targets shoot first, so that the rest can choose on the results.

    Rams come last: a shot may make one needless.
    """
    blows: list[Instruction] = []
    lowest = 0
    for unit in worth.friends:
        blow, choices = _best_blow(worth, unit)
        if blow is not None:
            rank = choices + (len(worth.enemies) if blow.verb == RAM else 0)
            if not blows or rank < lowest:
                blows = [blow]
                lowest = rank
            elif rank == lowest:
                blows.append(blow)
    return Orders(blows)
