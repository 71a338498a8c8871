"""Choosing the next attack or ram."""

from firecon.captains.quick.values import Values
from firecon.galactica.quick.orders import ATTACK, RAM, Instruction, Orders
from firecon.galactica.quick.targets import can_attack, can_ram
from firecon.galactica.quick.unit import Unit


def _best_attack(worth: Values, unit: Unit) -> tuple[Instruction | None, int]:
    """With the number of attacks that were worth making."""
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


def next_attacks(worth: Values) -> Orders:
    """Units with the fewest targets shoot first, so that the rest can choose on the results.

    Rams come last: a shot may make one needless.
    """
    attacks: list[Instruction] = []
    lowest = 0
    for unit in worth.friends:
        attack, choices = _best_attack(worth, unit)
        if attack is not None:
            rank = choices + (len(worth.enemies) if attack.verb == RAM else 0)
            if not attacks or rank < lowest:
                attacks = [attack]
                lowest = rank
            elif rank == lowest:
                attacks.append(attack)
    return Orders(attacks)
