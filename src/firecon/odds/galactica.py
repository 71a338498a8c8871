"""The odds of an attack on a Galactica flight."""

from functools import cache

import numpy as np

from firecon.galactica.charts import squad_needs
from firecon.galactica.targets import damage_dealt
from firecon.odds.chances import NOTHING, Chances, either


def halved(damage: Chances) -> Chances:
    """A ship's total against fighters, rounded up (GAL-WPN-4)."""
    dealt = [damage_dealt(total, True) for total in range(len(damage))]
    return np.asarray(np.bincount(dealt, damage), dtype=np.float64)


def squads_killed(damage: Chances, fighters: int, squads: int, each: int) -> Chances:
    """In one attack on an undamaged flight whose fighters take `each` points (GAL-DSQ-5)."""
    on_a_squad = squad_needs(squads, fighters) / 6

    @cache
    def killed(kills: int, ordinary: int, left: int) -> Chances:
        if kills == 0 or left == 0:
            return NOTHING
        chance = on_a_squad if ordinary else 1.0
        hit = np.concatenate(([0.0], killed(kills - 1, ordinary, left - 1))) * chance
        if chance == 1:
            return hit
        return either(hit, killed(kills - 1, ordinary - 1, left) * (1 - chance))

    return either(
        *(
            killed(min(fighters, points // each), fighters - squads, squads) * chance
            for points, chance in enumerate(damage)
        )
    )
