"""Paying for fire with power and biomass, and losing generators (FT-SV-2, FT-SV-4).

`Ship.power` is public: what is left of Attack and Repair together. A side's `reserves` are
secret, and say how much of that is Repair's.
"""

from typing import Final

from firecon.thrust.design.sheet import System
from firecon.thrust.design.weapons import LEECH
from firecon.thrust.model.fit import WRECKED
from firecon.thrust.model.ship import Ship, system_title
from firecon.thrust.model.state import State
from firecon.thrust.orders import Assignment, Shot

_RULE: Final = "FT-SV-4"


def repair_pool(reserves: list[int], ship: Ship) -> int:
    return reserves[ship.index] if ship.index < len(reserves) else 0


def attack_pool(reserves: list[int], ship: Ship) -> int:
    return max(0, ship.power - repair_pool(reserves, ship))


def shot_cost(weapon: System, load: int, distance: float) -> int:
    """A shot's cost in power. A stinger with no dice is free until `with_dice` gives it some."""
    gun = weapon.gun
    return weapon.power + (0 if gun is None or load <= 0 else load * gun.power_at(distance))


def _costs(ship: Ship, shots: list[Shot], ranges: list[float]) -> tuple[int, int]:
    """The power and the biomass that shots cost. `ranges` has each shot's range."""
    power = 0
    biomass = 0
    for place, shot in enumerate(shots):
        weapon = ship.sheet.systems[shot.weapon]
        power += shot_cost(weapon, shot.load, ranges[place])
        biomass += weapon.biomass
    return power, biomass


def _check_costs(ship: Ship, pool: int, power: int, biomass: int) -> None:
    if power > pool:
        raise ship.refusal(f"this takes {power} power, and it has {pool} left for attack", _RULE)
    if biomass > ship.spare_biomass():
        reason = f"this takes {biomass} biomass, and it can spare {ship.spare_biomass()}"
        raise ship.refusal(reason, "FT-SV-5")


def check_load(ship: Ship, weapon: System, load: int) -> None:
    gun = weapon.gun
    if load == LEECH and (gun is None or gun.rule.leech == 0):
        raise ship.refusal(f"its {system_title(weapon)} fires no leeches", _RULE)
    if load != LEECH and (load < 0 or gun is None or not gun.rule.power):
        raise ship.refusal(f"its {system_title(weapon)} has no choice of dice", _RULE)


def check_fire_power(ship: Ship, pool: int, shots: list[Shot], ranges: list[float]) -> None:
    """Refuse shots that are otherwise legal, if the ship cannot pay for them."""
    power, biomass = _costs(ship, shots, ranges)
    _check_costs(ship, pool, power, biomass)


def with_dice(ship: Ship, pool: int, shots: list[Shot], ranges: list[float]) -> list[Shot]:
    """Share the spare power among stingers given no dice. One that gets none does not fire."""
    spare = pool - _costs(ship, shots, ranges)[0]
    prices: list[int] = []
    for place, shot in enumerate(shots):
        gun = ship.sheet.systems[shot.weapon].gun
        prices.append(0 if gun is None or shot.load else gun.power_at(ranges[place]))
    loads = [shot.load for shot in shots]
    while any(0 < price <= spare for price in prices):
        for place, price in enumerate(prices):
            if 0 < price <= spare:
                spare -= price
                loads[place] += 1
    return [
        Shot(shot.weapon, shot.target, shot.system, loads[place])
        for place, shot in enumerate(shots)
        if loads[place] or prices[place] == 0
    ]


def check_defence_power(state: State, side: int, assignments: list[Assignment]) -> None:
    power = [0] * len(state.ships)
    biomass = [0] * len(state.ships)
    for assignment in assignments:
        ship = state.ships[assignment.ship]
        if ship.sheet.powered:
            weapon = ship.sheet.systems[assignment.weapon]
            power[ship.index] += weapon.power
            biomass[ship.index] += weapon.biomass
            pool = attack_pool(state.reserves[side], ship)
            _check_costs(ship, pool, power[ship.index], biomass[ship.index])


def pay(state: State, index: int, power: int, biomass: int) -> None:
    if power == 0 and biomass == 0:
        return
    ship = state.edit(index)
    ship.power -= power
    ship.biomass_spent += min(biomass, ship.spare_biomass())
    if state.logging:
        state.log(
            {
                "kind": "power_spent",
                "rule": _RULE,
                "ship": index,
                "power": power,
                "biomass": biomass,
                "biomass_spent": ship.biomass_spent,
            }
        )


def pay_for_shots(state: State, ship: Ship, shots: list[Shot], ranges: list[float]) -> None:
    power, biomass = _costs(ship, shots, ranges)
    pay(state, ship.index, power, biomass)


def lose_generators(state: State, ship: Ship) -> Ship:
    """Wreck those whose rows are gone. The power that they gave this turn can still be spent."""

    lost = [s for s in ship.sheet.generators_lost(ship.hull_lost) if ship.fit.works(s)]
    state.cross_off(ship.index, lost, WRECKED, "threshold", "FT-SV-2")
    return state.ships[ship.index]
