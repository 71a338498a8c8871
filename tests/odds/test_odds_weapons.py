"""Every weapon against icepool, and against the dice that the referee rolls."""

from functools import cache
from pathlib import Path

import icepool
import numpy as np
import pytest

import firecon
from firecon.core.dice import SeededDice
from firecon.files.thrust.rules import load_rules
from firecon.files.weapon_names import read_name, thrust_names, thrust_weapon
from firecon.lab.odds_questions import Question
from firecon.lab.odds_thrust import thrust_odds
from firecon.thrust.design.blasts import Blast
from firecon.thrust.design.weapons import BURSTS, EMP, SEEKS, Gun, Warhead

HOUSE = "fusion-lance"
RULES = load_rules([Path(HOUSE)])
NAMES = thrust_names(RULES)
GUARDS = ["pds", "scattergun"]
ROLLS = 1000


def odds_of(name, distance, screen):
    return thrust_odds(Question([name], distance, screen=screen, defence=GUARDS), RULES).damage


@cache
def _die(first, later, rerolls, damage):
    def throw(row, again):
        return icepool.Die([h + again if r else h for h, r in zip(row, rerolls, strict=True)])

    chain = icepool.Die([0])
    for _ in range(12 * any(rerolls)):
        chain = throw(later, chain)
    return (throw(first, chain) @ icepool.Die(damage)).simplify()


def icepool_roll(mechanic, count, protection):
    parts = mechanic.row(protection), mechanic.hits[0], mechanic.rerolls, mechanic.damage
    return count @ _die(*map(tuple, parts))


def attack(arm, distance, screen, roll, d6, then):
    """The rules of an attack, over either icepool's dice or the referee's."""
    if isinstance(arm, Gun):
        band = arm.band_at(distance)
        useless = band is None or (arm.bare_hulls_only and screen)
        return (
            roll(arm.bands[0].mechanic, 0, 0) if useless else roll(band.mechanic, band.dice, screen)
        )
    if isinstance(arm, Blast):
        return roll(arm.die, arm.dice_at(distance), screen)
    column, armour = (arm.threat, 0) if isinstance(arm, Warhead) else ("fighter", arm.protection)
    kills = sum(roll(RULES.systems[key].defence.against[column], 1, armour) for key in GUARDS)
    if not isinstance(arm, Warhead):
        return roll(arm.against["ship"], then(kills, lambda n: max(0, 6 - n)), screen)
    if arm.flight == SEEKS:
        dice = then(d6() - kills, lambda n: max(0, n) * arm.dice)
    elif arm.flight == BURSTS:
        dice = then(kills, lambda n: arm.blast_dice(max(0, arm.strength - n), distance))
    else:
        dice = then(kills, lambda n: 0 if n or arm.effect == EMP else arm.dice)
    return roll(arm.blast, dice, screen)


def situations(weapon):
    limits = weapon.limits() or [0]
    return [(limits[0], 0), (limits[len(limits) // 2], 1), (limits[-1], 2), (limits[-1] + 0.1, 0)]


def assert_like_the_rolls(chances, rolls):
    """Kolmogorov's distance, at odds of about a million to one."""
    counts = np.bincount(rolls, minlength=len(chances))
    assert all(chances[value] > 0 for value in set(rolls))
    assert np.abs(np.cumsum(counts / len(rolls) - chances)).max() < 2.7 / len(rolls) ** 0.5


@pytest.mark.parametrize("name", NAMES)
def test_against_icepool(name):
    weapon = thrust_weapon(read_name(name), RULES)
    for distance, screen in situations(weapon):
        die = attack(
            weapon.arm, distance, screen, icepool_roll, lambda: icepool.d6, icepool.Die.map
        )
        chances = odds_of(name, distance, screen)
        expected = [die.quantity(value) / die.denominator() for value in range(len(chances))]
        assert np.abs(chances - expected).max() < 1e-8
        assert chances.sum() == pytest.approx(1, abs=1e-12)


@pytest.mark.parametrize("name", NAMES)
def test_against_seeded_rolls(name):
    weapon, dice = thrust_weapon(read_name(name), RULES), SeededDice(1)

    def roll(mechanic, count, protection):
        return mechanic.roll(dice, count, protection).total

    for distance, screen in situations(weapon)[:2]:
        rolls = [
            attack(weapon.arm, distance, screen, roll, lambda: dice.roll(6), lambda n, f: f(n))
            for _ in range(ROLLS)
        ]
        assert_like_the_rolls(odds_of(name, distance, screen), rolls)


def test_house_rules_reach_the_api():
    assert firecon.exact_odds("alternate_graser-1").mean == pytest.approx(3.5 * 4 / 6)
    lance = next(name for name in NAMES if name.startswith("fusion_lance"))
    assert firecon.exact_odds(lance, rules=HOUSE).mean > 0


def test_needles_take_out_their_system():
    assert firecon.exact_odds("2xneedle_beam").knockout == pytest.approx(11 / 36)
