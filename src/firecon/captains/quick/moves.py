"""Choosing each unit's hex and space: what it can strike from there, less what can strike it."""

from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from firecon.captains.quick.values import Values, hit_chance
from firecon.core.goals import Goal, Region
from firecon.galactica.goal_reports import range_to_middle
from firecon.galactica.hexes import hex_number, hex_range
from firecon.galactica.quick.choices import reachable_in
from firecon.galactica.quick.orders import MOVE, SWITCH, Instruction, Orders
from firecon.galactica.quick.unit import Unit

_CAUTION: Final = 0.6  # the weight of a loss, against a gain
_PULL: Final = 0.01  # for each hex from a unit's station
_ERRAND: Final = 1.0  # for each hex from an area that a unit is sent to, and for being phased in it
_SHELTER: Final = 0.02  # for each hex between a ward and the nearest enemy
_ROUNDING: Final = 1e-6  # far more than the order of adding threats can change their sum


@final
@mypyc_attr(acyclic=True)
class Stack:
    """Enemies of one type that share a hex and a space."""

    def __init__(self, unit: Unit) -> None:
        self.first: Final = unit
        self.q: Final[i64] = unit.q
        self.r: Final[i64] = unit.r
        self.phased: Final[bool] = unit.phased
        self.qse: Final[bool] = unit.counter.qse
        self.reach: Final[i64] = unit.counter.move + unit.counter.range
        self.exposed: i64 = 0  # the friends within its reach, but for the one being placed
        # As the unit being placed sees it.
        self.distance: i64 = 0
        self.near = False
        self.chance = 0.0  # of a hit on one
        self.harm = 0.0  # from one that has no other target, with caution
        self.attack = 0.0  # the best on any of them
        self.ram = 0.0
        self.threat = 0.0  # from them all
        self.replies = False  # in the place last weighed

    def holds(self, unit: Unit) -> bool:
        here = self.q == unit.q and self.r == unit.r and self.phased == unit.phased
        ours, theirs = self.first.counter, unit.counter
        if not here or ours.qse != theirs.qse or ours.move != theirs.move:
            return False
        return ours.column == theirs.column and ours.armed_as(theirs)

    def range_to(self, q: i64, r: i64) -> i64:
        return hex_range(q - self.q, r - self.r)


@final
@mypyc_attr(acyclic=True)
class Enemy:
    def __init__(self, worth: Values, unit: Unit, stack: Stack) -> None:
        self.unit: Final = unit
        self.stack: Final = stack
        self.hit: Final[float] = worth.hit[unit.index]
        self.lure: Final[float] = 3.0 if worth.stake[unit.index] > 0 else 1.0
        self.standing = 1.0  # roughly the chance that the attacks already planned leave it alive
        self.claimed = 0.0  # the hits expected from the friends placed so far
        self.threat = 0.0  # to the unit being placed

    def attack(self) -> float:
        """The worth of one attack on it by the unit being placed."""
        return self.stack.chance * self.hit

    def claim(self, hits: float) -> None:
        self.claimed += hits
        self.standing = max(0.2, min(1.0, self.unit.left - 0.8 * self.claimed))


def _exchange(
    near: list[Stack], gun_range: i64, q: i64, r: i64, phased: bool
) -> tuple[float, float]:
    """The worth of the best attack from a hex, and the cost of the replies."""
    gain = 0.0
    loss = 0.0
    for stack in near:
        distance = stack.range_to(q, r)
        together = stack.phased == phased
        if together and distance <= gun_range:
            gain = max(gain, max(stack.attack, stack.ram if distance == 0 else 0.0))
        stack.replies = distance <= stack.reach and (together or stack.qse)
        if stack.replies:
            loss += stack.threat
    return gain, loss


def _neglect(area: Region, q: i64, r: i64, phased: bool) -> float:
    return _ERRAND * (max(0.0, range_to_middle(area, q, r) - area.radius) + int(phased))


@final
class Pilot:
    """Plans one movement phase. Ships go first, so that fighters can form on them."""

    def __init__(self, worth: Values) -> None:
        view = worth.view
        self.worth: Final = worth
        self.planned: Final[list[Unit]] = worth.friends.copy()
        self.stacks: Final[list[Stack]] = []
        self.enemies: Final[list[Enemy]] = []
        self.defending: Final[bool] = view.setup.defender == view.side
        # The side that has to win grows bolder as its time runs out.
        patience = 0.4 if self.defending else 0.5 * worth.turns_left / view.setup.turns
        self.caution: Final[float] = _CAUTION * patience
        self.errands: Final[dict[int, Region]] = {}  # by unit
        for goal in worth.areas:
            self._send(goal)
        for enemy in worth.enemies:
            self.enemies.append(Enemy(worth, enemy, self._stack_of(enemy)))

    def _stack_of(self, enemy: Unit) -> Stack:
        for stack in self.stacks:
            if stack.holds(enemy):
                return stack
        self.stacks.append(Stack(enemy))
        return self.stacks[-1]

    def _send(self, goal: Goal) -> None:
        """Send the nearest free units to a goal's area."""
        area = goal.region
        assert area is not None
        free = [
            (range_to_middle(area, unit.q, unit.r), unit.index)
            for unit in self.worth.friends
            if unit.index in goal.members and unit.index not in self.errands
        ]
        for _, index in sorted(free)[: goal.count]:
            self.errands[index] = area

    def orders(self) -> Orders:
        orders: list[Instruction] = []
        for friend in self.worth.friends:
            self._expose(friend, 1)
        for fighters in (False, True):
            for place, unit in enumerate(self.worth.friends):
                if unit.counter.fighter == fighters:
                    self._expose(unit, -1)
                    moved = self._best_place(unit)
                    self._expose(moved, 1)
                    self.planned[place] = moved
                    self._claim(moved)
                    if moved.range_to(unit) > 0:
                        orders.append(Instruction(unit.index, MOVE, hex_number(moved.q, moved.r)))
                    if moved.phased != unit.phased:
                        orders.append(Instruction(unit.index, SWITCH))
        return Orders(orders)

    def _expose(self, unit: Unit, change: i64) -> None:
        if not unit.phased:
            for stack in self.stacks:
                if stack.range_to(unit.q, unit.r) <= stack.reach:
                    stack.exposed += change

    def _claim(self, unit: Unit) -> None:
        best: Enemy | None = None
        most = 0.0
        for enemy in self.enemies:
            gain = enemy.attack() * enemy.standing
            together = enemy.stack.phased == unit.phased
            if gain > most and together and unit.range_to(enemy.unit) <= unit.counter.range:
                best = enemy
                most = gain
        if best is not None:
            best.claim(float(unit.counter.attacks) * best.stack.chance)

    def _desired(self, unit: Unit) -> Unit | None:
        """The unit to move toward: a defender's most threatened ward, or else the best prize."""
        worth = self.worth
        best: Unit | None = None
        most = 0.0
        if self.defending:
            for ward in self.planned:
                stake = worth.stake[ward.index]
                if stake > most and ward.index != unit.index:
                    urgency = stake / float(1 + self._clearance(ward.q, ward.r))
                    if urgency > most:
                        best = ward
                        most = urgency
            if best is not None:
                return best
        for enemy in self.enemies:
            if unit.counter.qse or not enemy.stack.phased:
                prize = enemy.attack() * enemy.lure / float(6 + enemy.stack.distance)
                if prize > most:
                    best = enemy.unit
                    most = prize
        return best

    def _clearance(self, q: i64, r: i64) -> i64:
        nearest: i64 = 99
        for stack in self.stacks:
            nearest = min(nearest, stack.range_to(q, r))
        return nearest

    def _weigh_enemies(self, unit: Unit) -> list[Stack]:
        """Weigh each stack for this unit, and return those that are near enough to matter."""
        worth = self.worth
        counter = unit.counter
        for stack in self.stacks:
            stack.distance = stack.range_to(unit.q, unit.r)
            stack.near = stack.distance <= counter.move + max(stack.reach, counter.range)
            stack.chance = hit_chance(unit, stack.first)
            stack.attack = stack.ram = stack.threat = 0.0
            stack.replies = False
            if stack.near:
                loss = float(stack.first.counter.attacks) * worth.attack(stack.first, unit)
                stack.harm = self.caution * loss
        for enemy in self.enemies:
            stack = enemy.stack
            if stack.near:
                attack = float(counter.attacks) * enemy.attack() * enemy.standing
                stack.attack = max(stack.attack, attack)
                if counter.fighter and stack.distance <= counter.move:
                    stack.ram = max(stack.ram, worth.ram(unit, enemy.unit) * enemy.standing)
                enemy.threat = stack.harm * enemy.standing / float(1 + stack.exposed)
                stack.threat += enemy.threat
        return [stack for stack in self.stacks if stack.near]

    def _loss(self) -> float:
        """The loss at the last place weighed. It is summed by enemy, so stacking alters no tie."""
        loss = 0.0
        for enemy in self.enemies:
            if enemy.stack.replies:
                loss += enemy.threat
        return loss

    def _best_place(self, unit: Unit) -> Unit:
        counter = unit.counter
        hex_map = self.worth.view.setup.map
        near = self._weigh_enemies(unit)
        best_gain = 0.0
        for stack in near:
            best_gain = max(best_gain, max(stack.attack, stack.ram))
        desired = self._desired(unit)
        area = self.errands.get(unit.index)
        ward = self.worth.stake[unit.index] > 0 and counter.range <= 1
        # An attacker closes to its range even under fire; a screen stays within a hex.
        pull = _PULL if self.defending else _PULL * 2 * float(max(1, counter.attacks))
        slack: i64 = 1 if self.defending else counter.range
        spaces: i64 = 2 if counter.qse else 1
        best = unit.copy()
        most = -1e9
        for q in range(unit.q - counter.move, unit.q + counter.move + 1):
            first, last = reachable_in(hex_map, unit, counter.move, q)
            for r in range(first, last + 1):
                position = -0.001 * float(hex_range(q - unit.q, r - unit.r))
                if ward:
                    position += _SHELTER * float(self._clearance(q, r))
                if desired is not None:
                    astray = hex_range(desired.q - q, desired.r - r) - slack
                    position -= pull * float(max(0, astray))
                if position + best_gain <= most:
                    continue
                for space in range(spaces):
                    # Phased first: with nothing to choose between them, it hides.
                    phased = counter.qse and space == 0
                    gain, loss = _exchange(near, counter.range, q, r, phased)
                    neglect = 0.0 if area is None else _neglect(area, q, r, phased)
                    if position + gain - loss - neglect + _ROUNDING < most:
                        continue
                    value = position + (gain - (self._loss() if loss else 0.0)) - neglect
                    if value > most:
                        most = value
                        best.q = q
                        best.r = r
                        best.phased = phased
        return best
