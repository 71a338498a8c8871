"""Which enemy each of `captain`'s units goes for."""

from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from firecon.captains.galactica.doctrine import ALWAYS, ANY, FIGHTERS
from firecon.captains.galactica.pop_ins import AMBUSHERS_ROAM, hunted
from firecon.captains.galactica.situation import (
    FLAK_RANGE,
    Situation,
    nearest,
    target_kind,
    toughness,
)
from firecon.galactica.board import partner
from firecon.galactica.designs import FLIGHT, SHIP
from firecon.galactica.setup import NONE
from firecon.galactica.unit import ON_MAP, Unit

_MEAN_HIT: Final = 1.2  # a fighter's share of its flight's damage
_MARKED: Final = 50.0  # times the appeal, for what the doctrine goes for first


def _worth_a_dive(ship: Unit) -> bool:
    """Whether any bay has boxes left, since a dive harms nothing else (GAL-AMB-18)."""
    return any(boxes > 0 for bay in ship.bays for boxes in bay)


def _near(unit: Unit, ships: list[Unit]) -> bool:
    return any(unit.range_to(ship) <= AMBUSHERS_ROAM for ship in ships)


@final
@mypyc_attr(acyclic=True)
class _Target:
    """An enemy, with the part of its appeal that is the same for every fighter."""

    def __init__(self, enemy: Unit) -> None:
        self.enemy = enemy
        self.toughness = toughness(enemy)
        self.mark: i64 = ANY
        self.worth = 0.0  # what each point of damage to it brings
        self.weight = 1.0
        self.from_wards: i64 = 0
        self.claimed = 0.0  # damage that other flights are already bringing

    def assess(self, plan: Situation, enemy: Unit) -> None:
        doctrine = plan.doctrine
        if enemy.kind == FLIGHT:
            finishing = doctrine.finish == 1 and enemy.fighters == 1
            to_kill: int = enemy.damage_points if finishing else enemy.design.damage_points
            self.worth = enemy.spec.points / to_kill
        else:
            if not enemy.damaged_as(self.enemy):
                self.toughness = toughness(enemy)
            self.worth = (enemy.spec.points + plan.prize(enemy)) / (self.toughness + 1)
        weight = 1.0
        for warship in plan.enemy_warships:
            if warship.range_to(enemy) <= FLAK_RANGE:
                weight *= doctrine.flak_nerve / 100
        ward = nearest(enemy, plan.wards)
        self.from_wards = 0 if ward is None else enemy.range_to(ward)
        if ward is not None:
            weight *= (
                4.0 / float(self.from_wards + 2) if enemy.kind != SHIP else doctrine.strike / 100
            )
        if enemy.out_of_ammunition():
            weight *= 0.4
        if enemy.kind != SHIP and plan.prizes and not plan.wards:
            weight *= 0.5
        self.enemy = enemy
        self.weight = weight
        self.mark = target_kind(enemy)
        self.claimed = 0.0


@final
class KnownTargets:
    """The targets that a captain keeps between decisions, to save counting their boxes."""

    def __init__(self) -> None:
        self._by_unit: Final[list[_Target | None]] = []

    def assessed(self, plan: Situation, enemy: Unit) -> _Target:
        while len(self._by_unit) <= enemy.index:
            self._by_unit.append(None)
        target = self._by_unit[enemy.index]
        if target is None:
            target = _Target(enemy)
            self._by_unit[enemy.index] = target
        target.assess(plan, enemy)
        return target


def sighted(plan: Situation, unit: Unit) -> list[Unit]:
    """The phased enemies that this unit sees. No other unit acts on them (GAL-QSE-3)."""
    seen: list[Unit] = []
    for key in plan.board.sightings:
        other = partner(key, unit)
        if other != NONE and plan.board.units[other].place == ON_MAP:
            seen.append(plan.board.units[other])
    return seen


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class Targets:
    """Shares out targets, so that flights do not all go for one that a single flight can finish."""

    def __init__(self, plan: Situation, known: KnownTargets) -> None:
        doctrine = plan.doctrine
        quarries = [known.assessed(plan, enemy) for enemy in plan.enemies]
        mark: i64 = doctrine.ship_mark
        marked = mark != FIGHTERS and any(quarry.mark == mark for quarry in quarries)
        self.plan: Final = plan
        self.doctrine: Final = doctrine
        self.quarries: Final = quarries
        self.for_ships: Final = [
            quarry
            for quarry in quarries
            if (quarry.mark == mark if marked else quarry.mark != FIGHTERS)
        ]
        self.carriers: Final = [ship for ship in plan.enemy_ships if _worth_a_dive(ship)]

    def _in_sight_of(self, unit: Unit) -> list[_Target]:
        if not self.plan.board.sightings:
            return self.quarries
        quarries = self.quarries.copy()
        for enemy in sighted(self.plan, unit):
            quarries.append(_Target(enemy))
            quarries[-1].assess(self.plan, enemy)
        return quarries

    def for_fighter(self, unit: Unit, origin: Unit) -> Unit | None:
        doctrine = self.doctrine
        mark: i64 = doctrine.phased_mark if unit.spec.qse else doctrine.mark
        leash: i64 = doctrine.leash
        if leash != ALWAYS and (unit.spec.qse or not self.plan.homes()):
            leash = ALWAYS
        screen: i64 = doctrine.screen
        wary = hunted(self.plan, unit)
        best: _Target | None = None
        most = 0.0
        for quarry in self._in_sight_of(unit):
            enemy = quarry.enemy
            if not wary and quarry.from_wards > screen:
                continue
            if wary and (quarry.from_wards <= AMBUSHERS_ROAM or _near(enemy, self.carriers)):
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
