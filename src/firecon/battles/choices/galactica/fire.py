"""A unit's shots: what bears, what it may do, and what the capacitor can still pay for."""

from collections import Counter
from functools import lru_cache

from firecon.battles.choices.galactica.lines import Data, line_data
from firecon.galactica.choices import Choices
from firecon.galactica.gunnery import guns_named
from firecon.galactica.orders import GUNS_SLOT, STANDING, Instruction
from firecon.galactica.setup import NONE
from firecon.galactica.standing_fire import standing_fire
from firecon.galactica.targets import damage_dealt, damage_for, is_halved, modifiers
from firecon.galactica.unit import Unit
from firecon.galactica.view import GalacticaView

Aims = dict[int, int]  # each weapon's target


@lru_cache(maxsize=1024)
def _mean_of(dice: tuple[tuple[int, ...], ...], halve: bool) -> float:
    """Without numpy, which the site's first battle does not wait for."""
    ways = Counter({0: 1})
    for faces in dice:
        ways = sum((Counter({t + face: n for t, n in ways.items()}) for face in faces), Counter())
    dealt = sum(damage_dealt(total, halve) * count for total, count in ways.items())
    return round(dealt / ways.total(), 9)


def _mean_damage(view: GalacticaView, unit: Unit, guns: list[int], target: Unit) -> float:
    """Of these weapons together. The total is rounded, so it is not the sum of their means."""
    board, distance = view.board, unit.range_to(target)
    modifier = sum(modifiers(board, unit, target).values())
    dice = [
        tuple(
            damage_for(board, unit, unit.design.guns[n], distance, d + modifier)
            for d in range(1, 7)
        )
        for n in guns
    ]
    return _mean_of(tuple(dice), is_halved(unit, target))


def _added(legal: Choices, unit: Unit, aims: Aims, target: Unit, more: list[int]) -> list[int]:
    """Those of the guns `more` that can fire at the target as well as the guns in `aims`."""
    added: list[int] = []
    for gun in more:
        if gun in legal.guns(unit, target, [*{*aims, *added} - {gun}]):
            added.append(gun)
    return added


def _affordable(legal: Choices, unit: Unit, aims: Aims, target: Unit, guns: list[Data]) -> Data:
    best = [g["gun"] for g in sorted(guns, key=lambda g: -g["mean"]) if g["mean"]]
    elsewhere = {gun: at for gun, at in aims.items() if at != target.index}
    idle: dict[str, list[int]] = {}
    for gun in guns:
        if gun["gun"] not in aims:
            idle.setdefault(gun["name"], []).append(gun["gun"])
    return {
        "volley": _added(legal, unit, elsewhere, target, best),
        "spare": [n for alike in idle.values() for n in _added(legal, unit, aims, target, alike)],
    }


def _planned(legal: Choices, unit: Unit, orders: list[Instruction]) -> list[Instruction]:
    board = legal.view.board
    secrets = legal.view.secrets[unit.index].copy()
    for order in orders:
        if STANDING.get(order.verb) == GUNS_SLOT:
            secrets.take(order)
    order = secrets.standing[GUNS_SLOT]
    near = legal.survey.enemies_near(unit, max(order.value(0), order.value(1)))
    among = [enemy for alike in near for enemy in alike[: len(unit.design.guns)]]  # one a gun
    if order.target != NONE and board.units[order.target] not in among:
        among.append(board.units[order.target])
    return standing_fire(board, unit, secrets, among)


def _aims(unit: Unit, orders: list[Instruction], planned: list[Instruction]) -> Aims:
    shots = [order for order in orders if order.verb not in STANDING] or planned
    return {gun: s.target for s in shots if s.verb == "fire" for gun in guns_named(unit, s)}


def firing(legal: Choices, unit: Unit, orders: list[Instruction]) -> Data:
    """What it will fire. `orders` are those that it has so far in the order being written."""
    view = legal.view
    planned = _planned(legal, unit, orders)
    guns_at: dict[int, list[int]] = {}
    for gun, target in sorted(_aims(unit, orders, planned).items()):
        guns_at.setdefault(target, []).append(gun)
    volleys = [
        {"target": at, "guns": guns, "mean": _mean_damage(view, unit, guns, view.board.units[at])}
        for at, guns in guns_at.items()
    ]
    return {"planned": [line_data(view.board, shot) for shot in planned], "firing": volleys}


def shots(legal: Choices, unit: Unit, orders: list[Instruction], among: list[Unit]) -> list[Data]:
    """What it could fire at each of these, the nearest first."""
    view = legal.view
    aims = _aims(unit, orders, _planned(legal, unit, orders))
    found = []
    for target in sorted(among, key=unit.range_to):
        if bearing := legal.guns(unit, target, []):
            means = {n: _mean_damage(view, unit, [n], target) for n in bearing}
            guns = [{"gun": n, "name": unit.design.guns[n].name, "mean": means[n]} for n in bearing]
            most = _mean_damage(view, unit, bearing, target)
            shot = {"target": target.index, "range": unit.range_to(target), "guns": guns}
            found.append(shot | {"most": most} | _affordable(legal, unit, aims, target, guns))
    return found
