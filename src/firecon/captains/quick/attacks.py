"""Choosing the next attack or ram."""

from typing import Final, final

from mypy_extensions import mypyc_attr

from firecon.captains.quick.values import Values
from firecon.galactica.quick.orders import ATTACK, RAM, Instruction, Orders
from firecon.galactica.quick.targets import can_attack, can_ram, is_ready
from firecon.galactica.quick.unit import Unit


@final
@mypyc_attr(acyclic=True)
class _BestStrike:
    """A unit's best attack or ram, and the number of targets that were worth one."""

    def __init__(self, worth: Values, unit: Unit) -> None:
        self.unit: Final = unit
        self.verb = ATTACK
        self.target = 0
        self.choices = 0
        most = 0.0
        for enemy in worth.enemies:
            if unit.range_to(enemy) > unit.counter.range:
                continue
            attack = worth.attack(unit, enemy) if can_attack(unit, enemy) else 0.0
            ram = worth.ram(unit, enemy) if can_ram(unit, enemy) else 0.0
            gain = max(attack, ram)
            self.choices += int(gain > 0)
            if gain > most:
                most = gain
                self.verb = RAM if ram > attack else ATTACK
                self.target = enemy.index


def _best_strike(worth: Values, unit: Unit, known: list[_BestStrike]) -> _BestStrike:
    """A unit's best strike, reused from a like unit in the same hex if there is one."""
    for strike in known:
        other = strike.unit
        if other.q == unit.q and other.r == unit.r and other.phased == unit.phased:
            alike = other.attacks_made == unit.attacks_made and other.left == unit.left
            alike = alike and worth.hit[other.index] == worth.hit[unit.index]
            if alike and other.counter.armed_as(unit.counter):
                return strike
    known.append(_BestStrike(worth, unit))
    return known[-1]


def next_attacks(worth: Values) -> Orders:
    """Units with the fewest targets shoot first, so that the rest can choose on the results.

    Rams come last: a shot may make one needless.
    """
    attacks: list[Instruction] = []
    known: list[_BestStrike] = []
    lowest = 0
    for unit in worth.friends:
        if not is_ready(unit):
            continue
        strike = _best_strike(worth, unit, known)
        rank = strike.choices + (len(worth.enemies) if strike.verb == RAM else 0)
        if strike.choices and (not attacks or rank <= lowest):
            if rank < lowest:
                attacks = []
            attacks.append(Instruction(unit.index, strike.verb, strike.target))
            lowest = rank
    return Orders(attacks)
