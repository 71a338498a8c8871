"""Phase 13: each ship gives its EMP hits to systems of their targets (CON-WPN-2)."""

from typing import Final

from firecon.core.game import Order
from firecon.thrust.choices import Choices, Option, Slot
from firecon.thrust.combat.luck import count_threshold
from firecon.thrust.combat.thresholds import emp_test_fails_on
from firecon.thrust.design.rules import DRIVE, FTL, TURRET
from firecon.thrust.design.sheet import System
from firecon.thrust.model.fit import LOST
from firecon.thrust.model.groups import Group
from firecon.thrust.model.ship import Ship, system_title
from firecon.thrust.model.state import State
from firecon.thrust.model.table import Table
from firecon.thrust.orders import EMP
from firecon.thrust.phases.held_checks import rows_unchecked
from firecon.thrust.phases.notation import NUMBER, SYSTEMS, TAG, Line, Names, aim_text, grouped
from firecon.thrust.phases.phase import Decision, owed_by
from firecon.thrust.view import ThrustView

_RULE: Final = "CON-WPN-2"


class EmpTest:
    """`hit` counts the ship's own from 0, as `hits_of` lists them."""

    def __init__(self, ship: int, hit: int, target: int, system: int) -> None:
        self.ship: Final = ship
        self.hit: Final = hit
        self.target: Final = target
        self.system: Final = system


class Emp(Order):
    """Hits that are left out go round the target's systems in the order of its sheet."""

    def __init__(self, tests: list[EmpTest]) -> None:
        self.tests: Final = tests


def emp_marks(target: Ship) -> list[System]:
    """Its working drives, fire controls, screens, turrets, ECM, fields and cloaks."""
    return [
        system
        for system in target.sheet.systems
        if target.fit.works(system)
        and (
            system.role in (DRIVE, FTL, TURRET)
            or system.role.fire_control
            or system.role.screens
            or system.protection is not None
        )
    ]


def hits_of(ships: list[Ship], ship: Ship) -> list[Ship]:
    """The target of each of its hits that has something to test."""
    hits: list[Ship] = []
    for target in ships:
        if target.emp_hits and target.side != ship.side and target.on_table() and emp_marks(target):
            hits += [target] * target.emp_hits.count(ship.index)
    return hits


def fails_on(target: Ship) -> int:
    return max(1, emp_test_fails_on(len(target.emp_hits)) - rows_unchecked(target))


def roll_tests(state: State, target: Ship, systems: list[System]) -> None:
    """Roll EMP tests on these systems. One that has failed takes no more of them."""
    needs = fails_on(target)
    fit = target.fit
    tested: list[int] = []
    dice: list[int] = []
    failed: list[System] = []
    for system in systems:
        if fit.works(system):
            die = state.dice.roll(6)
            count_threshold(state, target, system, die, needs)
            tested.append(system.index)
            dice.append(die)
            if die >= needs:
                fit = fit.without([system], LOST)
                failed += [] if system in failed else [system]
    if state.logging:
        state.log(
            {
                "kind": "emp",
                "rule": _RULE,
                "ship": target.index,
                "hits": len(target.emp_hits),
                "rows": rows_unchecked(target),
                "needs": needs,
                "systems": tested,
                "dice": dice,
            }
        )
    if failed:
        state.refit(target.index, fit, failed, "threshold", _RULE)


def _scorers(ships: list[Ship]) -> list[Ship]:
    """The ships with EMP hits to give out, even those that have since died."""
    if not any(ship.emp_hits for ship in ships):
        return []
    return [ship for ship in ships if hits_of(ships, ship)]


class EmpPhase(Decision[Emp, Ship]):
    name = EMP
    order_type = Emp
    form = f"emp {SYSTEMS} at {TAG} system ({NUMBER})"
    example = "emp 1,2 at R3 system 5"

    def in_play(self, table: Table, ships: list[Ship]) -> bool:
        return any(mount.gun.rule.emp > 0 for ship in ships for mount in ship.sheet.mounts)

    def begin(self, state: State) -> int:
        return owed_by([ship.side for ship in _scorers(state.ships)])

    def check(self, state: State, side: int, order: Emp) -> None:
        given: set[tuple[int, int]] = set()
        for test in order.tests:
            ship = state.own_ship_anywhere(side, test.ship, _RULE)
            hits = hits_of(state.ships, ship)
            number = test.hit + 1
            if not 0 <= test.hit < len(hits):
                raise ship.refusal(f"it has no EMP hit {number}; it has {len(hits)} in all", _RULE)
            target = hits[test.hit]
            if target.index != test.target:
                raise ship.refusal(f"its EMP hit {number} was on {target.title()}", _RULE)
            if (test.ship, test.hit) in given:
                raise ship.refusal(f"its EMP hit {number} is given two systems", _RULE)
            given.add((test.ship, test.hit))
            system = target.system(test.system, _RULE)
            if system not in emp_marks(target):
                reason = f"EMP cannot test the {system_title(system)} of {target.title()}"
                raise ship.refusal(reason, _RULE)

    def apply(self, state: State, side: int, order: Emp) -> None:
        for target in state.ships:
            struck = target.side != side and target.on_table()
            hits = sum(state.ships[index].side == side for index in target.emp_hits)
            marks = emp_marks(target) if struck and hits else []
            if marks:
                named = [test.system for test in order.tests if test.target == target.index]
                named += [marks[n % len(marks)].index for n in range(hits - len(named))]
                roll_tests(state, target, [target.sheet.systems[n] for n in sorted(named)])

    def parse(self, names: Names, lines: list[Line]) -> Emp:
        tests: list[EmpTest] = []
        for line in lines:
            ship = names.ship(line.tag).index
            target = names.ship_index(line.parts[1])
            tests += [EmpTest(ship, hit, target, line.aim(names, 2)) for hit in line.systems()]
        return Emp(tests)

    def format(self, ships: list[Ship], groups: list[Group], order: Emp) -> list[str]:
        return grouped(
            [
                (f"{ships[t.ship].tag} emp", t.hit, ships[t.target].tag + aim_text(t.system))
                for t in order.tests
            ]
        )

    def actors(self, view: ThrustView) -> list[Ship]:
        return [ship for ship in _scorers(view.ships) if ship.side == view.side]

    def choices(self, view: ThrustView, unit: Ship) -> Choices[Ship]:
        slots: list[Slot] = []
        for hit, target in enumerate(hits_of(view.ships, unit)):
            options: list[Option] = []
            for system in emp_marks(target):
                text = f"{unit.tag} emp {hit + 1} at {target.tag}{aim_text(system.index)}"
                options.append(Option(text, [target]))
                options[-1].aim = system
            slots.append(Slot(f"{unit.tag} {hit + 1}", options))
        return Choices(unit, slots)
