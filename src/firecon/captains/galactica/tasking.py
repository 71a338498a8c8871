"""The standing orders that `captain` gives each unit."""

from typing import Final

from firecon.captains.galactica.plan import Plan, nearest
from firecon.galactica.board import unpair
from firecon.galactica.charts import IMPULSES
from firecon.galactica.designs import DUELLIST, FLIGHT, SHIP
from firecon.galactica.orders import Instruction
from firecon.galactica.theatre import NONE
from firecon.galactica.unit import ABOARD, ON_MAP, Unit

_SCREEN_RANGE: Final = 9  # escorts go for what comes this near their wards
_LAST_CHANCE: Final = 4  # impulses left in a turn, when any shot is better than none
_WARSHIP_RANGE: Final = 3
_FLAK_RANGE: Final = 2  # so near a warship, its guns kill fighters
_DIVE_LAUNCH: Final = 4  # Squads wait aboard until the run in is this short
_MEAN_HIT: Final = 1.2  # a fighter's share of its flight's damage


class Tasking:
    """Shares out targets, so that flights do not all go for one that a single flight can finish."""

    def __init__(self, plan: Plan) -> None:
        self.plan: Final = plan
        self.board: Final = plan.view.board
        self.claimed: Final[dict[int, float]] = {}
        self.closing: Final[bool] = self.board.impulse > IMPULSES - _LAST_CHANCE

    def _sighted_by(self, unit: Unit) -> list[Unit]:
        """Only the unit that sees a phased enemy acts on it (GAL-QSE-3)."""
        seen: list[Unit] = []
        for key in self.board.sightings:
            one, other = unpair(key)
            if (
                unit.index in (one, other)
                and self.board.units[one + other - unit.index].place == ON_MAP
            ):
                seen.append(self.board.units[one + other - unit.index])
        return seen

    def _prey(self, unit: Unit, origin: Unit) -> Unit | None:
        plan = self.plan
        best: Unit | None = None
        most = 0.0
        for enemy in plan.enemies + self._sighted_by(unit):
            appeal = plan.worth(enemy) / (origin.range_to(enemy) + 6)
            for warship in plan.enemy_ships:
                if not warship.design.civilian and warship.range_to(enemy) <= _FLAK_RANGE:
                    appeal *= 0.5
            ward = nearest(enemy, plan.wards)
            if ward is not None:
                if enemy.range_to(ward) > _SCREEN_RANGE:
                    continue
                appeal *= 4.0 / (enemy.range_to(ward) + 2) if enemy.kind != SHIP else 0.1
            if enemy.kind != SHIP and plan.prizes and not plan.wards:
                appeal *= 0.5
            if enemy.kind == FLIGHT:
                spoken_for = self.claimed.get(enemy.index, 0.0) / enemy.damage_points
                appeal *= 0.2 if spoken_for > 1.0 else 1.0
            if appeal > most:
                best = enemy
                most = appeal
        if best is not None:
            self.claimed[best.index] = self.claimed.get(best.index, 0.0) + unit.fighters * _MEAN_HIT
        return best

    def _ship(self, ship: Unit) -> list[Instruction]:
        plan = self.plan
        index = ship.index
        enemy = nearest(ship, plan.enemy_ships)
        for other in plan.enemy_ships:
            if enemy is not None and plan.worth(other) > 1.3 * plan.worth(enemy):
                enemy = other
        fighter = nearest(ship, plan.enemy_fighters)
        if plan.exit != NONE and (ship.design.civilian or not plan.convoy):
            helm = Instruction(index, "leave by", NONE, [plan.exit])
        elif plan.convoy and not plan.menaced():
            helm = Instruction(index, "escort", plan.convoy[0].index)
        elif enemy is not None:
            helm = Instruction(index, "pursue", enemy.index, [_WARSHIP_RANGE])
        elif fighter is not None:
            helm = Instruction(index, "avoid" if ship in plan.wards else "pursue", fighter.index)
        else:
            helm = Instruction(index, "hold course")
        ranges = [22, 5] if self.closing else [5, 2]
        target = NONE if enemy is None else enemy.index
        return [helm, Instruction(index, "fire within", target, ranges)]

    def _fighter(self, unit: Unit) -> list[Instruction]:
        plan = self.plan
        index = unit.index
        origin = self.board.units[unit.carrier] if unit.place == ABOARD else unit
        reach = 3 if self.closing else 2 if unit.kind == DUELLIST or unit.posting.qse else 1
        orders = [Instruction(index, "pop in")] if unit.posting.qse else []
        carriers = [ship for ship in plan.enemy_ships if ship.bays]
        prizes = [ship for ship in carriers if ship.index in plan.prizes]
        carrier = nearest(origin, prizes or carriers)
        diving = carrier is not None and len(plan.view.dossiers[index].squads) > 0
        if unit.place == ABOARD:
            early = diving and carrier is not None and origin.range_to(carrier) > _DIVE_LAUNCH
            orders.append(Instruction(index, "stay aboard" if early else "launch when ready"))
        if diving and carrier is not None:
            orders.append(Instruction(index, "dive on", carrier.index))
            prey: Unit | None = carrier
        elif plan.raided and unit.design.death_squads:
            prey = nearest(origin, plan.raided)  # a decoy, to draw the guns from the Squads
        else:
            prey = self._prey(unit, origin)
        ward = nearest(origin, plan.convoy or plan.wards or [f for f in plan.friends if f.bays])
        if prey is not None:
            orders.append(Instruction(index, "pursue", prey.index))
        elif ward is not None:
            orders.append(Instruction(index, "escort", ward.index))
        else:
            orders.append(Instruction(index, "hold course"))
        target = NONE if prey is None else prey.index
        orders.append(Instruction(index, "fire within", target, [reach, reach]))
        return orders

    def orders(self) -> list[Instruction]:
        view = self.plan.view
        orders: list[Instruction] = []
        for unit in self.board.units:
            if unit.side == view.side and unit.place <= ABOARD:
                standing = view.dossiers[unit.index].standing
                for order in self._ship(unit) if unit.kind == SHIP else self._fighter(unit):
                    if not _already(standing, order):
                        orders.append(order)
        return orders


def _already(standing: list[Instruction], order: Instruction) -> bool:
    for old in standing:
        if old.verb == order.verb and old.target == order.target:
            for place in range(max(len(old.values), len(order.values))):
                if old.value(place) != order.value(place):
                    return False
            return True
    return False
