"""Which enemy each of `captain`'s units goes for."""

from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from firecon.captains.galactica.doctrine import ALWAYS, FIGHTERS
from firecon.captains.galactica.pop_ins import AMBUSHERS_ROAM, hunted
from firecon.captains.galactica.situation import (
    FLAK_RANGE,
    Situation,
    target_kind,
    toughness,
)
from firecon.galactica.board import partner
from firecon.galactica.designs import FLIGHT, SHIP
from firecon.galactica.setup import NONE
from firecon.galactica.unit import NEVER, ON_MAP, Unit

_MEAN_HIT: Final = 1.2  # a fighter's share of its flight's damage
_MARKED: Final = 50.0  # times the appeal, for what the doctrine goes for first
_NO_SHIPS: Final[list[Unit]] = []


def _worth_a_dive(ship: Unit) -> bool:
    """Whether any bay has boxes left, since a dive harms nothing else (GAL-AMB-18)."""
    return any(boxes > 0 for bay in ship.bays for boxes in bay)


def _least_range(unit: Unit, ships: list[Unit]) -> i64:
    least: i64 = NEVER
    for ship in ships:
        least = min(least, unit.range_to(ship))
    return least


@final
@mypyc_attr(acyclic=True)
class _Target:
    """An enemy, with the part of its appeal that is the same for every fighter."""

    def __init__(self, enemy: Unit) -> None:
        self.enemy = enemy
        self.toughness = toughness(enemy)
        self.mark: Final[i64] = target_kind(enemy)
        self.worth = 0.0  # what each point of damage to it brings
        self.weight = 1.0
        self.from_wards: i64 = 0
        self.claimed = 0.0  # damage that other flights are already bringing

    def assess(self, plan: Situation, enemy: Unit) -> None:
        doctrine = plan.doctrine
        if enemy.kind == FLIGHT:
            finishing = doctrine.finish == 1 and enemy.fighters == 1
            to_kill = enemy.design.damage_points
            if finishing:
                to_kill = enemy.damage_points
            self.worth = enemy.spec.points / to_kill
        else:
            if enemy is not self.enemy and not enemy.damaged_as(self.enemy):
                self.toughness = toughness(enemy)
            self.worth = (enemy.spec.points + plan.prize(enemy)) / (self.toughness + 1)
        weight = 1.0
        for warship in plan.enemy_warships:
            if warship.range_to(enemy) <= FLAK_RANGE:
                weight *= doctrine.flak_nerve / 100
        self.from_wards = 0
        if plan.wards:
            self.from_wards = _least_range(enemy, plan.wards)
            weight *= (
                4.0 / float(self.from_wards + 2) if enemy.kind != SHIP else doctrine.strike / 100
            )
        if enemy.out_of_ammunition():
            weight *= 0.4
        if enemy.kind != SHIP and len(plan.prizes) > 0 and not plan.wards:
            weight *= 0.5
        self.enemy = enemy
        self.weight = weight
        self.claimed = 0.0


def sighted(plan: Situation, unit: Unit) -> list[Unit]:
    """The phased enemies that this unit sees. No other unit acts on them (GAL-QSE-3)."""
    seen: list[Unit] = []
    for key in plan.board.sightings:
        other = partner(key, unit)
        if other != NONE and plan.board.units[other].place == ON_MAP:
            seen.append(plan.board.units[other])
    return seen


@final
@mypyc_attr(acyclic=True)
class Targets:
    """Shares out targets, so that flights do not all go for one that a single flight can finish."""

    def __init__(self, plan: Situation) -> None:
        self.plan: Final = plan
        self._known: Final[list[_Target | None]] = []  # by unit, to save counting its boxes again
        self._sorting: i64 = NONE  # of the plan's, for which these lists were made
        self._ship_mark: i64 = NONE
        self.quarries: list[_Target] = []
        self.for_ships: list[_Target] = []

    def update(self) -> None:
        """Assess the enemies afresh, as the plan now has them."""
        plan = self.plan
        mark: i64 = plan.doctrine.ship_mark
        if plan.sortings != self._sorting or mark != self._ship_mark:
            self._sorting, self._ship_mark = plan.sortings, mark
            self.quarries = [self._target(enemy) for enemy in plan.enemies]
            marked = mark != FIGHTERS and any(quarry.mark == mark for quarry in self.quarries)
            self.for_ships = [
                quarry
                for quarry in self.quarries
                if (quarry.mark == mark if marked else quarry.mark != FIGHTERS)
            ]
        for quarry, enemy in zip(self.quarries, plan.enemies):  # noqa: B905 (`strict` is slow compiled)
            quarry.assess(plan, enemy)

    def _target(self, enemy: Unit) -> _Target:
        while len(self._known) <= enemy.index:
            self._known.append(None)
        target = self._known[enemy.index]
        if target is None or target.enemy.spec is not enemy.spec:
            target = _Target(enemy)
            self._known[enemy.index] = target
        return target

    def carriers(self) -> list[Unit]:
        return [ship for ship in self.plan.enemy_ships if _worth_a_dive(ship)]

    def _in_sight_of(self, unit: Unit) -> list[_Target]:
        if not self.plan.board.sightings:
            return self.quarries
        quarries = self.quarries.copy()
        for enemy in sighted(self.plan, unit):
            quarries.append(_Target(enemy))
            quarries[-1].assess(self.plan, enemy)
        return quarries

    def for_fighter(self, unit: Unit, origin: Unit) -> Unit | None:
        doctrine = self.plan.doctrine
        mark: i64 = doctrine.phased_mark if unit.spec.qse else doctrine.mark
        leash: i64 = doctrine.leash
        if leash != ALWAYS and (unit.spec.qse or not self.plan.homes()):
            leash = ALWAYS
        screen: i64 = doctrine.screen
        wary = hunted(self.plan, unit)
        carriers = self.carriers() if wary else _NO_SHIPS
        best: _Target | None = None
        most = 0.0
        for quarry in self._in_sight_of(unit):
            if not wary and quarry.from_wards > screen:
                continue
            enemy = quarry.enemy
            if wary and min(quarry.from_wards, _least_range(enemy, carriers)) <= AMBUSHERS_ROAM:
                continue
            distance = origin.range_to(enemy)
            appeal = quarry.worth / float(distance + 6) * quarry.weight
            if quarry.mark == mark:
                appeal *= _MARKED
            if enemy.kind == FLIGHT and quarry.claimed > float(enemy.damage_points):
                appeal *= 0.2
            if appeal > most and (distance <= leash or leash == ALWAYS):
                best = quarry
                most = appeal
        if best is None:
            return None
        best.claimed += float(unit.fighters) * _MEAN_HIT
        return best.enemy

    def for_ship(self, ship: Unit) -> Unit | None:
        best: _Target | None = None
        least: i64 = 0
        for quarry in self.for_ships:
            distance = ship.range_to(quarry.enemy)
            if best is None or distance < least:
                best = quarry
                least = distance
        if best is None:
            return None
        for quarry in self.for_ships:
            if quarry.worth > 1.3 * best.worth:
                best = quarry
        return best.enemy
