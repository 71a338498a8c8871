"""A unit's shots: what bears, what it may do, and what the capacitor can still pay for."""

from functools import lru_cache

from firecon.battles.choices.galactica.lines import Data, allowed, line_data
from firecon.battles.choices.galactica.survey import Survey
from firecon.galactica.gunnery import guns_named
from firecon.galactica.orders import GUNS_SLOT, STANDING, Instruction
from firecon.galactica.setup import NONE
from firecon.galactica.standing_fire import standing_fire_among
from firecon.galactica.targets import bears, damage_for, is_halved, modifiers, powered
from firecon.galactica.unit import Unit
from firecon.galactica.view import GalacticaView
from firecon.odds.chances import added, mean, of_faces
from firecon.odds.galactica import halved

Aims = dict[int, int]  # each weapon's target


@lru_cache(maxsize=1024)
def _mean_of(dice: tuple[tuple[int, ...], ...], halve: bool) -> float:
    total = added(*map(of_faces, dice))
    return round(mean(halved(total) if halve else total), 9)


def _mean_damage(view: GalacticaView, unit: Unit, guns: list[int], target: Unit) -> float:
    """Of these weapons together. The total is rounded, so their own means do not add up to it."""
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


def _can_fire(view: GalacticaView, unit: Unit, aims: Aims) -> bool:
    return allowed(view, *(Instruction(unit.index, "fire", at, [gun]) for gun, at in aims.items()))


def _added(view: GalacticaView, unit: Unit, aims: Aims, more: Aims) -> list[int]:
    """As many of `more` as can fire too, in order. One in both changes its target."""
    added = []
    for gun, target in more.items():
        if _can_fire(view, unit, aims | {gun: target}):
            aims = aims | {gun: target}
            added.append(gun)
    return added


def _affordable(view: GalacticaView, unit: Unit, aims: Aims, target: int, guns: list[Data]) -> Data:
    best = {g["gun"]: target for g in sorted(guns, key=lambda g: -g["mean"]) if g["mean"]}
    elsewhere = {gun: at for gun, at in aims.items() if at != target}
    idle: dict[str, Aims] = {}
    for gun in guns:
        if gun["gun"] not in aims:
            idle.setdefault(gun["name"], {})[gun["gun"]] = target
    return {
        "volley": _added(view, unit, elsewhere, best),
        "spare": [gun for alike in idle.values() for gun in _added(view, unit, aims, alike)],
    }


def _planned(survey: Survey, unit: Unit, orders: list[Instruction]) -> list[Instruction]:
    board = survey.view.board
    secrets = survey.view.secrets[unit.index].copy()
    secrets.standing = secrets.standing.copy()
    for order in orders:
        if STANDING.get(order.verb) == GUNS_SLOT:
            secrets.standing[GUNS_SLOT] = order
    order = secrets.standing[GUNS_SLOT]
    among = list(survey.targets(unit, max(order.value(0), order.value(1))))
    if order.target != NONE and board.units[order.target] not in among:
        among.append(board.units[order.target])
    return standing_fire_among(board, unit, secrets, among)


def _aims(unit: Unit, orders: list[Instruction], planned: list[Instruction]) -> Aims:
    direct = [order for order in orders if order.verb not in STANDING]
    firing = [order for order in direct or planned if order.verb == "fire"]
    return {gun: shot.target for shot in firing for gun in guns_named(unit, shot)}


def _ready_guns(view: GalacticaView, unit: Unit) -> list[int]:
    secrets, now = view.secrets[unit.index], view.board.now()
    loaded = [gun for gun, ready in enumerate(unit.ready) if ready <= now]
    return [gun for gun in loaded if powered(unit, secrets, gun, secrets.capacitor)]


def _bearing(view: GalacticaView, unit: Unit, guns: list[int], target: Unit) -> list[int]:
    if target.side == unit.side or not view.board.can_touch(unit, target):
        return []
    distance, bearing = unit.range_to(target), view.board.bearing(unit, target)
    return [gun for gun in guns if bears(unit.design.guns[gun], target, distance, bearing)]


def can_shoot(survey: Survey, unit: Unit) -> bool:
    guns = _ready_guns(survey.view, unit)
    reach = max((unit.design.guns[gun].reach for gun in guns), default=-1)
    return any(_bearing(survey.view, unit, guns, each) for each in survey.targets(unit, reach))


def firing(survey: Survey, unit: Unit, orders: list[Instruction]) -> Data:
    """What it will fire. `orders` are those that it has so far in the order being written."""
    view = survey.view
    planned = _planned(survey, unit, orders)
    guns_at: dict[int, list[int]] = {}
    for gun, target in sorted(_aims(unit, orders, planned).items()):
        guns_at.setdefault(target, []).append(gun)
    volleys = [
        {"target": at, "guns": guns, "mean": _mean_damage(view, unit, guns, view.board.units[at])}
        for at, guns in guns_at.items()
    ]
    return {"planned": [line_data(shot) for shot in planned], "firing": volleys}


def shots(survey: Survey, unit: Unit, orders: list[Instruction], among: list[Unit]) -> list[Data]:
    """What it could fire at each of these, the nearest first."""
    view = survey.view
    aims = _aims(unit, orders, _planned(survey, unit, orders))
    ready = _ready_guns(view, unit)
    found = []
    for target in sorted(among, key=unit.range_to):
        if bearing := _bearing(view, unit, ready, target):
            guns: list[Data] = [
                {
                    "gun": n,
                    "name": unit.design.guns[n].name,
                    "mean": _mean_damage(view, unit, [n], target),
                }
                for n in bearing
            ]
            most = _mean_damage(view, unit, bearing, target)
            shot = {"target": target.index, "range": unit.range_to(target), "guns": guns}
            found.append(shot | {"most": most} | _affordable(view, unit, aims, target.index, guns))
    return found
