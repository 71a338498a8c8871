"""A unit's shots: what bears, what it may do, and what the capacitor can still pay for."""

from firecon.galactica.designs import FLIGHT, SHIP
from firecon.galactica.gunner import standing_fire
from firecon.galactica.gunnery import guns_named
from firecon.galactica.orders import GUNS_SLOT, STANDING, Instruction
from firecon.galactica.sighting import damage_for, modifiers
from firecon.galactica.unit import Unit
from firecon.galactica.view import GalacticaView
from firecon.web.desks.galactica.lines import Data, allowed, line_data

Aims = dict[int, int]  # each weapon's target


def _mean_damage(view: GalacticaView, unit: Unit, gun: int, target: Unit) -> float:
    modifier = sum(modifiers(view.board, unit, target).values())
    weapon, distance = unit.design.guns[gun], unit.range_to(target)
    total = sum(damage_for(view.board, unit, weapon, distance, d + modifier) for d in range(1, 7))
    return total / (12 if unit.kind == SHIP and target.kind == FLIGHT else 6)  # GAL-WPN-4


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


def _planned(view: GalacticaView, unit: Unit, orders: list[Instruction]) -> list[Instruction]:
    dossier = view.dossiers[unit.index].copy()
    dossier.standing = dossier.standing.copy()
    for order in orders:
        if STANDING.get(order.verb) == GUNS_SLOT:
            dossier.standing[GUNS_SLOT] = order
    return standing_fire(view.board, unit, dossier)


def shots(view: GalacticaView, unit: Unit, orders: list[Instruction] | None = None) -> Data:
    """`orders` are those that the unit has so far in the order being written."""
    board = view.board
    planned = _planned(view, unit, orders or [])
    direct = [order for order in orders or [] if order.verb not in STANDING]
    firing = [order for order in direct or planned if order.verb == "fire"]
    aims = {gun: shot.target for shot in firing for gun in guns_named(unit, shot)}
    targets = []
    enemies = [u for u in board.units if u.side != unit.side and board.can_touch(unit, u)]
    for target in sorted(enemies, key=unit.range_to):
        guns: list[Data] = [
            {"gun": n, "name": gun.name, "mean": round(_mean_damage(view, unit, n, target), 2)}
            for n, gun in enumerate(unit.design.guns)
            if _can_fire(view, unit, {n: target.index})
        ]
        if guns:
            shot = {"target": target.index, "range": unit.range_to(target), "guns": guns}
            targets.append(shot | _affordable(view, unit, aims, target.index, guns))
    return {"shots": targets, "planned": [line_data(shot) for shot in planned]} if targets else {}
