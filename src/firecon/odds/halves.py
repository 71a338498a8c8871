"""Half damage that is split die by die or hit by hit, as it meets the outer layer (CON-DMG-1)."""

from collections import defaultdict
from collections.abc import Callable, Sequence

import numpy as np

from firecon.core.mechanics import Mechanic
from firecon.odds.attacks import DiceAttack
from firecon.odds.chances import NEGLIGIBLE, Chances, one_hit, repeated
from firecon.odds.deadline import check_deadline
from firecon.thrust.design.weapons import BY_DIE

Owed = tuple[int, ...]  # the penetrating re-rolls that each kind of die has earned
# A table for each: its rows are the outer boxes struck, and its columns the damage beneath them.
Split = dict[Owed, Chances]
Halves = dict[tuple[int, int], float]  # the chance of each outer and inner half


def _halved(chances: Chances) -> Halves:
    return {((n + 1) // 2, n // 2): chances[n] for n in map(int, np.flatnonzero(chances))}


def _both(first: Halves, second: Halves) -> Halves:
    both: Halves = defaultdict(float)
    for (outer, inner), chance in first.items():
        check_deadline()
        for (more, deeper), also in second.items():
            both[outer + more, inner + deeper] += chance * also
    return both


def _one_throw(attack: DiceAttack, row: list[int]) -> tuple[Halves, Halves]:
    """What a die does if it stops there, and if it earns a re-roll."""
    hit = one_hit(attack.mechanic)
    thrown: tuple[Halves, Halves] = defaultdict(float), defaultdict(float)
    for hits, again in zip(row, attack.mechanic.rerolls, strict=True):
        face: Halves = {(0, 0): 1.0}
        for part in [repeated(hit, hits)] if attack.halve == BY_DIE else [hit] * hits:
            face = _both(face, _halved(part))
        for halves, chance in face.items():
            thrown[again][halves] += chance / 6
    return thrown


def _struck(table: Chances, halves: Halves) -> Chances:
    """Apply a throw to a table. Spill goes beneath, and the last column holds all past it."""
    rows, columns = table.shape
    over = max((outer for outer, _ in halves), default=0)
    wide = np.zeros((rows + over, columns + over + max((inner for _, inner in halves), default=0)))
    for (outer, inner), chance in halves.items():
        check_deadline()
        wide[outer : outer + rows, inner : inner + columns] += table * chance
    for spill in range(1, over + 1):
        wide[rows - 1, spill:] += wide[rows - 1 + spill, :-spill]
    wide[:rows, columns - 1] += wide[:rows, columns:].sum(axis=1)
    return wide[:rows, :columns]


def _add(split: Split, owed: Owed, table: Chances) -> None:
    if table.sum() > NEGLIGIBLE:
        split[owed] = table + split.get(owed, 0)


def _after_attack(split: Split, attack: DiceAttack, screen: int, earns: Owed | None) -> Split:
    """Add an attack. `earns` is one re-roll's key, or None if re-rolls are halved too."""
    stops, goes_on = _one_throw(attack, attack.mechanic.row(screen))
    later_stops, later_goes_on = _one_throw(attack, attack.mechanic.reroll_hits)
    total: Split = {}
    for count, chance in enumerate(attack.dice):
        if count:
            before, split = split, {}
            for owed, table in before.items():
                _add(split, owed, _struck(table, stops))
                rolling = _struck(table, goes_on)
                if earns is not None:
                    _add(split, tuple(map(sum, zip(owed, earns, strict=True))), rolling)
                while earns is None and rolling.sum() > NEGLIGIBLE:
                    _add(split, owed, _struck(rolling, later_stops))
                    rolling = _struck(rolling, later_goes_on)
        for owed, table in split.items() if chance else ():
            _add(total, owed, table * chance)
    return total


def split_finely(
    attacks: Sequence[DiceAttack],
    screen: int,
    boxes: int,
    most: int,
    kinds: int,
    one_owed: Callable[[Mechanic], Owed],
) -> Split:
    """All these attacks on an outer layer of `boxes`. Damage beneath it is counted up to `most`."""
    untouched = np.zeros((boxes + 1, most + 1) if attacks else (1, 1))
    untouched[0, 0] = 1
    split = {(0,) * kinds: untouched}
    for attack in attacks:
        earns = one_owed(attack.mechanic) if attack.rerolls_penetrate else None
        split = _after_attack(split, attack, screen, earns)
    return split
