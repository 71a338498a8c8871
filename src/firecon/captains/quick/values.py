"""What units, hits and attacks are worth to the side that is deciding. A Viper is about 1."""

from typing import Final, final

from mypy_extensions import i64

from firecon.core.goals import DEEDS, Goal
from firecon.galactica.quick.targets import ram_hits, ram_needs
from firecon.galactica.quick.unit import CANNOT, Unit
from firecon.galactica.quick.view import QuickView
from firecon.galactica.unit import total

_GAME: Final = 14.0  # winning outright
_SWEEP: Final = 6.0  # shared among all the hits that the enemy can take
_POINT: Final = 0.1
_GUN: Final = 0.75  # of the best chance that a unit has, for each of its attacks
_CLOSING_TURNS: Final = 4  # over which a gun's worth fades to nothing


def _chance(needs: i64) -> float:
    return float(min(6, max(0, 7 - needs))) / 6


def hit_chance(unit: Unit, target: Unit) -> float:
    needs = unit.counter.roll_needed(target.counter)
    return 0.0 if needs == CANNOT else _chance(needs - unit.counter.bonus)


def _hits_to_settle(units: list[Unit], goal: Goal) -> int:
    """The hits that meet a goal of harm, or that put any other out of reach."""
    left = sorted([units[index].left for index in goal.units])
    return total(left[: len(left) - goal.count + 1 if goal.what in DEEDS else goal.count])


@final
class Values:
    def __init__(self, view: QuickView) -> None:
        self.view: Final = view
        self.friends: Final = view.friends()
        self.enemies: Final = view.enemies()
        self.turns_left: Final[int] = view.setup.turns - view.turn
        # By unit, for one hit on it: the part that wins the game, and the whole.
        self.stake: Final[list[float]] = [0.0] * len(view.units)
        self.areas: Final[list[Goal]] = []  # its own goals that are still to reach or hold
        for number, goal in enumerate(view.setup.goals):
            if goal.met(view.progress[number], False):
                continue
            if goal.region is not None and goal.side == view.side:
                self.areas.append(goal)
                continue
            share = (_POINT * goal.points or _GAME) / max(1, _hits_to_settle(view.units, goal))
            for index in goal.units:
                self.stake[index] += share
        self.hit: Final[list[float]] = self.stake.copy()
        fading = min(1.0, (self.turns_left + 0.5) / _CLOSING_TURNS)
        for unit in view.units:
            if unit.left > 0:
                self.hit[unit.index] += self._fighting_worth(unit, fading) / unit.left
        # Clearing the map wins too, and for a defender it is the one way to win early.
        if view.setup.defender == view.side:
            share = _SWEEP / sum(enemy.left for enemy in self.enemies)
            for enemy in self.enemies:
                self.hit[enemy.index] += fading * share

    def _fighting_worth(self, unit: Unit, fading: float) -> float:
        counter = unit.counter
        guns = _GUN * float(counter.attacks) * _chance(counter.least_needed - counter.bonus)
        # A fighter can bring its gun to bear where it likes, and can ram.
        return fading * (_POINT * counter.points + guns + (0.3 if counter.fighter else 0.0))

    def attack(self, unit: Unit, target: Unit) -> float:
        return hit_chance(unit, target) * self.hit[target.index]

    def ram(self, unit: Unit, target: Unit) -> float:
        """The worth of a ram, less that of the rammer."""
        setup = self.view.setup
        hits = _chance(ram_needs(setup, target)) * ram_hits(setup, target)
        return hits * self.hit[target.index] - unit.left * self.hit[unit.index]
