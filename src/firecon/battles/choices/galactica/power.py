"""The energy form of one unit: how it stands, and how far each entry may go."""

from collections.abc import Callable
from functools import partial
from typing import Any

from firecon.battles.choices.galactica.lines import Data, allocation_data
from firecon.core.refusal import Refusal
from firecon.galactica import energy
from firecon.galactica.designs import FLIGHT, PHASER, SHIP
from firecon.galactica.orders import Allocate, Allocation, Instruction
from firecon.galactica.unit import NEVER, Unit
from firecon.galactica.view import GalacticaView


def _granted(view: GalacticaView, unit: Unit, order: Instruction | None) -> Allocation:
    if isinstance(order, Allocate):
        return order.allocation
    secrets = view.secrets[unit.index]
    wish = secrets.wish if order is None else energy.at_speed(secrets.wish, order.value(0))
    turbo = order is not None and energy.needs_turbo(view.board, unit, wish)
    return energy.nearest_legal(view.board, unit, secrets, wish, turbo)


def _most(start: int, fits: Callable[[int], bool]) -> int:
    while fits(start + 1):
        start += 1
    return start


class _Trials:
    """Asks the rules about an allocation with one entry changed."""

    def __init__(self, view: GalacticaView, unit: Unit, allocation: Allocation) -> None:
        self.view, self.unit, self.allocation = view, unit, allocation

    def fits(self, entry: str, value: Any) -> bool:
        trial = energy.at_speed(self.allocation, self.allocation.speed)
        trial.capacitor = self.allocation.capacitor
        setattr(trial, entry, value)
        secrets = self.view.secrets[self.unit.index]
        try:
            energy.check_allocation(self.view.board, self.unit, secrets, trial)
        except Refusal:
            return False
        return True

    def most(self, entry: str) -> int:
        return _most(getattr(self.allocation, entry), partial(self.fits, entry))

    def most_by_shield(self, entry: str) -> list[int]:
        points = getattr(self.allocation, entry)

        def fits(shield: int, value: int) -> bool:
            return self.fits(entry, [*points[:shield], value, *points[shield + 1 :]])

        return [_most(points[shield], partial(fits, shield)) for shield in range(6)]


def power_form(view: GalacticaView, unit: Unit, order: Instruction | None = None) -> Data:
    """With no `order`, what the unit does when left alone. Energy is in half points."""
    board = view.board
    cruising = energy.cruising_limit(board, unit)
    if unit.kind == FLIGHT:
        speed = min(unit.speed, cruising) if order is None else order.value(0)
        top = energy.speed_limit(board, unit)
        return {"speed": speed, "top": top, "turbo": speed > cruising, "turbos": unit.turbos}
    secrets = view.secrets[unit.index]
    allocation = _granted(view, unit, order)
    trials = _Trials(view, unit, allocation)
    whole = isinstance(order, Allocate)
    armed = allocation.armed
    sheet = {
        "allocation": allocation_data(allocation),
        "uses": {use: cost for use, cost in energy.uses(unit, allocation).items() if cost},
        "spent": energy.cost(unit, allocation),
        "output": energy.output(unit),
        "battery": energy.stored(unit, secrets),
        "capacitor": trials.most("capacitor"),
        "general": trials.most("general"),
        "specific": trials.most_by_shield("specific"),
        "repair": trials.most_by_shield("repair"),
        "switches": {
            entry: trials.fits(entry, not getattr(allocation, entry))
            for entry in (("shields", "fire_control") if unit.kind == SHIP else ())
        },
        "guns": [
            {"gun": n, "name": gun.name, "free": n in armed or trials.fits("armed", [*armed, n])}
            for n, gun in enumerate(unit.design.guns)
            if gun.kind != PHASER and unit.ready[n] != NEVER
        ],
    }
    return {
        "speed": allocation.speed,
        "top": trials.most("speed") if whole else energy.fastest(board, unit, secrets),
        "turbo": energy.needs_turbo(board, unit, allocation),
        "turbos": unit.turbos,
        # A ship that cannot pay for life support has no legal allocation to edit.
        "sheet": sheet if trials.fits("speed", allocation.speed) else None,
    }
