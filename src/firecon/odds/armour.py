"""How much of an attack gets through layered armour (FT-DMG-2, FT-DMG-3).

Damage aimed at a layer fills it and spills inward, whatever the order of the shots. So the layers
are taken one at a time, carrying the spill and the number of dice still to be re-rolled. Piercing
hits do depend on the order, and are taken first. Damage that is halved die by die or hit by hit
comes from `halves.py`.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from functools import cache, partial

import numpy as np

from firecon.core.mechanics import Mechanic
from firecon.odds.attacks import DiceAttack, damage
from firecon.odds.chances import (
    AT_ONCE,
    NEGLIGIBLE,
    NOTHING,
    Chances,
    added,
    capped,
    certain,
    convolved,
    either,
    less,
    one_die,
    one_hit,
    one_reroll,
    one_throw,
    repeated,
    repeated_by,
    trimmed,
)
from firecon.odds.deadline import check_deadline
from firecon.odds.halves import Split, split_finely
from firecon.thrust.design.weapons import BY_ROLL, DIRECT, HALF, PENETRATING, PIERCE, PLAIN

Layers = tuple[int, ...]  # outermost first
Cases = dict[tuple[int, ...], Chances]  # damage, weighted by the chance of each key


def _gather(cases: Cases, key: tuple[int, ...], chances: Chances) -> None:
    check_deadline()
    if chances.sum() > NEGLIGIBLE:
        cases[key] = either(cases[key], chances) if key in cases else chances


def _combined(first: Cases, second: Cases, most: int) -> Cases:
    """Combine two independent results, by adding their keys and their damage."""
    cases: Cases = {}
    for one, left in first.items():
        for other, right in second.items():
            key = tuple(map(sum, zip(one, other, strict=True)))
            _gather(cases, key, _at_most(convolved(left, right), most))
    return cases


def _at_most(chances: Chances, most: int) -> Chances:
    return capped(chances, most) if len(chances) > most + 1 else chances


def _each_convolved(table: Chances, chances: Chances) -> Chances:
    """Convolve every row at once, as a product with shifted copies of `chances`."""
    shifts = table.shape[1]
    if table.size * (len(chances) + shifts) > AT_ONCE:
        return np.array([convolved(row, chances) for row in table])
    copies = np.zeros((shifts, len(chances) + shifts))
    copies[:, : len(chances)] = chances
    # Read back one short, each row starts one place later than the row above.
    shifted = copies.ravel()[:-shifts].reshape(shifts, -1)
    # Not `@`: on a busy machine, BLAS's threads make products this small ten times slower.
    return np.asarray(np.einsum("ij,jk->ik", table, shifted))


class _Throws:
    """Handfuls of one kind of die, before re-rolls: a row of damage for each number earned."""

    def __init__(self, mechanic: Mechanic, row: list[int], most: int) -> None:
        self._die = one_throw(mechanic, row, one_hit(mechanic))
        self._most = most
        self._tables = {0: np.ones((1, 1))}

    def of(self, count: int) -> Chances:
        if count not in self._tables:
            start = max(known for known in self._tables if known < count)
            table = self._tables[start]
            for _ in range(count - start):
                table = self._one_more(table)
            self._tables[count] = table
        return self._tables[count]

    def _one_more(self, table: Chances) -> Chances:
        rows, width = table.shape
        after = np.zeros((rows + 1, width + max(map(len, self._die)) - 1))
        for earned, chances in enumerate(self._die):
            for points in np.flatnonzero(chances):
                check_deadline()
                after[earned : earned + rows, points : points + width] += table * chances[points]
        if after.shape[1] > self._most:
            after[:, self._most] = after[:, self._most :].sum(axis=1)
        return after[: rows + (after[rows].sum() > NEGLIGIBLE / 1000), : self._most + 1]


class _Waves:
    """Penetrating dice, a wave at a time. A key counts the re-rolls owed by each kind of die."""

    def __init__(
        self, attacks: Sequence[DiceAttack], screen: int, most: int, others: Sequence[Mechanic]
    ) -> None:
        """`others` are the dice whose first throw is made elsewhere."""
        self.most = most
        self.kinds = {self._kind(mechanic): mechanic for mechanic in others}
        self._throws: dict[tuple[str, str], _Throws] = {}
        self._waves: dict[tuple[int, ...], tuple[list[int], Chances]] = {}
        self._rows: dict[tuple[int, ...], int] = {}
        self._chains: dict[tuple[int, ...], Chances] = {}
        alike: dict[tuple[str, str], tuple[Mechanic, Chances]] = {}
        for attack in attacks:
            key = self._kind(attack.mechanic), str(attack.mechanic.row(screen))
            self.kinds.setdefault(key[0], attack.mechanic)
            alike[key] = (
                attack.mechanic,
                convolved(alike[key][1], attack.dice) if key in alike else attack.dice,
            )
        self._dice = [one_reroll(mechanic) for mechanic in self.kinds.values()]
        self.first: Cases = {(0,) * len(self.kinds): NOTHING}
        for mechanic, dice in alike.values():
            cases: Cases = {}
            for count in np.flatnonzero(dice > NEGLIGIBLE):
                for owed, chances in self._throw(
                    mechanic, mechanic.row(screen), int(count)
                ).items():
                    _gather(cases, owed, chances * dice[count])
            self.first = _combined(self.first, cases, most)

    @staticmethod
    def _kind(mechanic: Mechanic) -> str:
        return str((mechanic.reroll_hits, mechanic.rerolls, mechanic.damage, mechanic.dice_per_hit))

    def one_owed(self, mechanic: Mechanic) -> tuple[int, ...]:
        """The key of one re-roll of this die."""
        return tuple(int(kind == self._kind(mechanic)) for kind in self.kinds)

    def _throw(self, mechanic: Mechanic, row: list[int], count: int) -> Cases:
        kind = self._kind(mechanic)
        known = (kind, str(row))
        if known not in self._throws:
            self._throws[known] = _Throws(mechanic, row, self.most)
        return {
            tuple(rerolls * (each == kind) for each in self.kinds): chances
            for rerolls, chances in enumerate(self._throws[known].of(count))
            if chances.sum() > NEGLIGIBLE
        }

    def _wave(self, owed: tuple[int, ...]) -> tuple[list[int], Chances]:
        """What these re-rolls do: a row of damage for each key that they can lead to."""
        if owed not in self._waves:
            wave: Cases = {(0,) * len(owed): NOTHING}
            for mechanic, count in zip(self.kinds.values(), owed, strict=True):
                wave = _combined(
                    wave, self._throw(mechanic, mechanic.reroll_hits, count), self.most
                )
            table = np.zeros((len(wave), max(map(len, wave.values()))))
            for row, chances in zip(table, wave.values(), strict=True):
                row[: len(chances)] = chances
            self._waves[owed] = [self._rows.setdefault(key, len(self._rows)) for key in wave], table
        return self._waves[owed]

    def reroll(self, cases: Cases) -> Cases:
        waves = [
            (_at_most(chances, self.most), *self._wave(owed)) for owed, chances in cases.items()
        ]
        width = max((len(chances) + table.shape[1] for chances, _, table in waves), default=1)
        after = np.zeros((len(self._rows), width))
        for chances, rows, table in waves:
            check_deadline()
            spread = _each_convolved(table, chances)
            after[rows, : spread.shape[1]] += spread
        kept = after.sum(axis=1) > NEGLIGIBLE
        return {key: trimmed(after[row]) for key, row in self._rows.items() if kept[row]}

    def finish(self, cases: Cases) -> Chances:
        """The damage past the last layer, where every re-roll that is left hits the hull."""
        for owed in cases.keys() - self._chains.keys():
            self._chains[owed] = _at_most(added(*map(repeated, self._dice, owed)), self.most)
        return either(*(convolved(chances, self._chains[owed]) for owed, chances in cases.items()))


def _halves(attacks: Sequence[DiceAttack], screen: int, most: int) -> Cases:
    """The inner halves, by how many more points the outer halves hold: one for each odd total."""

    def split(chances: Chances) -> Cases:
        return {(odd,): chances[odd::2] for odd in (0, 1) if len(chances) > odd}

    cases: Cases = {(0,): NOTHING}
    for attack, count in Counter(attacks).items():
        own = split(_at_most(attack.damage(screen), 2 * most))
        for _ in range(count):
            cases = _combined(cases, own, most)
    return cases


def _through_the_outer_layer(cases: Cases, halves: Cases, boxes: int) -> Cases:
    """What spills from the outer layer, with the inner halves that are aimed beneath it."""
    after: Cases = {}
    # What the halves add to each amount of other damage up to the layer's boxes. More only adds on.
    size = max(2 * len(inner) + odd for (odd,), inner in halves.items())
    at_once = max(1, AT_ONCE // size)
    for start in range(0, boxes + 1, at_once):
        other = np.arange(start, min(start + at_once, boxes + 1))[:, None]
        rows = np.zeros((len(other), size))
        for (odd,), inner in halves.items():
            check_deadline()
            half = np.arange(len(inner))
            rows[other - start, np.maximum(0, other + half + odd - boxes) + half] += inner
        for key, chances in cases.items():
            check_deadline()
            some = chances[start : min(start + at_once, boxes)]
            parts = [np.einsum("i,ij->j", some, rows[: len(some)])]
            if start + at_once > boxes and len(chances) > boxes:
                parts.append(convolved(chances[boxes:], rows[-1]))
            after[key] = either(after.get(key, np.zeros(1)), *parts)
    return after


def _beneath(split: Split, spill: Callable[[int], Cases], boxes: int, most: int) -> Cases:
    """What passes the outer layer, when the other damage meets the boxes that `split` leaves."""
    tables = np.array(list(split.values()))  # by re-rolls owed, boxes struck, damage beneath
    totals: dict[tuple[int, ...], Chances] = {}
    for struck in map(int, np.flatnonzero(tables.any(axis=(0, 2)))):
        over = np.zeros(max(0, struck - boxes))
        for owed, chances in spill(max(0, boxes - struck)).items():
            check_deadline()
            rest = capped(np.concatenate((over, chances)), most)
            totals[owed] = _each_convolved(tables[:, struck], rest) + totals.get(owed, 0)
    cases: Cases = {}
    for owed, table in totals.items():
        for also, chances in zip(split, table, strict=True):
            key = tuple(map(sum, zip(owed, also, strict=True)))
            _gather(cases, key, _at_most(chances, most))
    return cases


def _pierced(attacks: Sequence[DiceAttack], screen: int, layers: Layers, most: int) -> Cases:
    """The hull damage of the piercing hits, by the layers that they leave."""
    cases: Cases = {layers: NOTHING}
    for attack in attacks:
        each = one_hit(attack.mechanic)
        hit, cases = cases, {}
        for count, chance in enumerate(
            repeated_by(one_die(attack.mechanic, screen, certain(1)), attack.dice)
        ):
            hit = _pierce_once(hit, each, most) if count else hit
            for left, chances in hit.items():
                _gather(cases, left, chances * chance)
    return cases


def _pierce_once(cases: Cases, each: Chances, most: int) -> Cases:
    after: Cases = {}
    for layers, chances in cases.items():
        check_deadline()
        standing = [depth for depth, boxes in enumerate(layers) if boxes]
        outcomes: defaultdict[Layers, Chances] = defaultdict(lambda: np.zeros(len(each)))
        for points in map(int, np.flatnonzero(each)):
            holed = standing[:points]
            left = tuple(boxes - (depth in holed) for depth, boxes in enumerate(layers))
            outcomes[left][points - len(holed)] += each[points]
        for left, hull in outcomes.items():
            _gather(after, left, _at_most(convolved(chances, hull), most))
    return after


def hull_lost(
    attacks: Sequence[DiceAttack], screen: int, armour: Sequence[int], hull: int
) -> Chances:
    """The chance of each number of boxes, from 0 to `hull`. `armour` is innermost first."""
    layers = tuple(boxes for boxes in reversed(armour) if boxes)
    most = hull + sum(layers)
    total = damage(attacks, screen)
    # Damage enough for every box kills however it falls, which spares the largest attacks the rest.
    if not layers or total[:most].sum() < NEGLIGIBLE:
        return capped(less(total, sum(layers)), hull)
    by_effect = {
        effect: [attack for attack in attacks if attack.armour == effect]
        for effect in (PLAIN, PENETRATING, HALF, PIERCE, DIRECT)
    }
    fine = [attack for attack in by_effect[HALF] if attack.halve != BY_ROLL]
    deep = [attack.mechanic for attack in fine if attack.rerolls_penetrate]
    waves = _Waves(by_effect[PENETRATING], screen, most, deep)
    plain = _at_most(damage(by_effect[PLAIN], screen), most)
    outermost = {owed: convolved(chances, plain) for owed, chances in waves.first.items()}
    halves = _halves([each for each in by_effect[HALF] if each.halve == BY_ROLL], screen, most)
    split = split_finely(fine, screen, layers[0], most, len(waves.kinds), waves.one_owed)
    spill = cache(partial(_through_the_outer_layer, outermost, halves))
    beneath = cache(lambda boxes: _beneath(split, spill, boxes, most) if fine else spill(boxes))
    results = []
    for left, pierced in _pierced(by_effect[PIERCE], screen, layers, hull).items():
        check_deadline()
        cases = beneath(left[0])
        for boxes in left[1:]:
            cases = {owed: less(chances, boxes) for owed, chances in waves.reroll(cases).items()}
        results.append(convolved(_at_most(waves.finish(cases), hull), pierced))
    return capped(convolved(either(*results), damage(by_effect[DIRECT], screen)), hull)
