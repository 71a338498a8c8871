"""How the captains spend a Sa'Vasku ship's power and biomass, and get rid of leeches."""

from typing import Final

from firecon.captains.thrust.base import nearest
from firecon.captains.thrust.planner import Planner, instruct
from firecon.captains.thrust.weights import Weights
from firecon.thrust.combat.power import attack_pool, with_dice
from firecon.thrust.model.ship import Ship
from firecon.thrust.orders import NO_EXTRAS, Assignment, Defend, Fire, Plot, Shot
from firecon.thrust.phases.drones import GROWTH_COST, fertile_wombs
from firecon.thrust.phases.power import GROW, split_of
from firecon.thrust.space.sighting import ranges_of
from firecon.thrust.view import ThrustView

_TURNS_TO_PAY: Final = 3  # after this one, for drones to be worth their biomass
_BUSY: Final = 18.0  # mu: with an enemy this near, stingers make better use of the power


class WombPlanner(Planner):
    """Grows drones. The rest of the power is left to the referee's usual split."""

    def wanted(self, view: ThrustView) -> bool:
        return any(group.side == view.side and group.is_drone() for group in view.groups)

    def plan(self, view: ThrustView, plot: Plot, weights: Weights) -> None:
        enemies = view.enemies()
        if not enemies or view.table.turns - view.turn < _TURNS_TO_PAY:
            return
        for ship in view.friends():
            if not ship.may_attack() or plot.extras.get(ship.index, NO_EXTRAS).jump:
                continue
            wombs = fertile_wombs(view.groups, ship)
            if wombs and ship.range_to(nearest(ship.x, ship.y, enemies)) > _BUSY:
                split = split_of(view.ships, ship, plot)
                spare = ship.hull_left() - int(ship.sheet.hull * weights.biomass_kept)
                count = max(0, min(spare, split.attack + split.defence)) // GROWTH_COST
                for womb in wombs[:count]:
                    instruct(plot, ship.index, f"{GROW} {womb.index + 1}")


def affordable_fire(view: ThrustView, ship: Ship, shots: list[Shot]) -> Fire:
    """Keep the pods and spicules that a ship can pay for. Stingers get what is left."""
    if not ship.sheet.powered:
        return Fire(ship.index, shots)
    pool = attack_pool(view.reserves, ship)
    power = pool
    biomass = ship.spare_biomass()
    kept: list[Shot] = []
    for shot in shots:
        weapon = ship.sheet.systems[shot.weapon]
        if weapon.power <= power and weapon.biomass <= biomass:
            power -= weapon.power
            biomass -= weapon.biomass
            kept.append(shot)
    return Fire(ship.index, with_dice(ship, pool, kept, ranges_of(view.ships, ship, kept)))


def affordable_defence(view: ThrustView, assignments: list[Assignment]) -> Defend:
    """Keep each ship's assignments, in order, for as long as it can pay for them."""
    if not view.reserves:
        return Defend(assignments)
    power = [attack_pool(view.reserves, ship) for ship in view.ships]
    biomass = [ship.spare_biomass() for ship in view.ships]
    kept: list[Assignment] = []
    for each in assignments:
        weapon = view.ships[each.ship].sheet.systems[each.weapon]
        if weapon.power <= power[each.ship] and weapon.biomass <= biomass[each.ship]:
            power[each.ship] -= weapon.power
            biomass[each.ship] -= weapon.biomass
            kept.append(each)
    return Defend(kept)
