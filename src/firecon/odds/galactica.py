"""Odds in the Galactica games, from the charts that the referee reads."""

from functools import cache

import numpy as np

from firecon.galactica.charts import DIVE_DAMAGE, SQUAD_HIT, Chart
from firecon.galactica.designs import Values
from firecon.galactica.targets import damage_dealt
from firecon.odds.chances import NOTHING, Chances, either, of_faces


def gun(chart: Chart, distance: int, modifier: int = 0) -> Chances:
    """A phaser, pulsar or turbolaser (GAL-WPN-2, GAL-WPN-3, GAL-FSD-3)."""
    if distance >= len(chart.rows):
        return NOTHING
    return of_faces(chart.damage(distance, die + modifier) for die in range(1, 7))


def halved(damage: Chances) -> Chances:
    """A ship's total against fighters, rounded up (GAL-WPN-4)."""
    dealt = [damage_dealt(total, True) for total in range(len(damage))]
    return np.asarray(np.bincount(dealt, damage), dtype=np.float64)


def _one_more(chances: Chances) -> Chances:
    return np.concatenate(([0.0], chances))


def flight_attack(values: Values, fighters: int, modifier: int) -> Chances:
    """`modifier` is the sum of all that GAL-FTR-3 adds to the die."""
    return of_faces(values.flight_damage(fighters, die + modifier) for die in range(1, 7))


def dive() -> Chances:
    """GAL-DSQ-3."""
    return of_faces(DIVE_DAMAGE)


def squads_killed(
    damage: Chances, fighters: int, squads: int, each: int, d8: bool = False, live: bool = False
) -> Chances:
    """In one attack on an undamaged flight whose fighters take `each` points (GAL-DSQ-5 to 7)."""

    @cache
    def killed(kills: int, ordinary: int, left: int) -> Chances:
        if kills == 0 or left == 0:
            return NOTHING
        column = ordinary + left if live else fighters
        chance = (
            1.0 if ordinary == 0 else squads / 8 if d8 else SQUAD_HIT[squads - 1][column - 1] / 6
        )
        hit = _one_more(killed(kills - 1, ordinary, left - 1)) * chance
        return (
            hit
            if chance == 1
            else either(hit, killed(kills - 1, ordinary - 1, left) * (1 - chance))
        )

    return either(
        *(
            killed(min(fighters, points // each), fighters - squads, squads) * chance
            for points, chance in enumerate(damage)
        )
    )
