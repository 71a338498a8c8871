"""`captain`: it commands by standing orders, which it looks over every few impulses."""

from typing import Final

from firecon.captains.captain import BuiltInCaptain
from firecon.captains.galactica.doctrine import STANDARD, Doctrine, Doctrines
from firecon.captains.galactica.energy import allocate
from firecon.captains.galactica.fighter_orders import order_fighter
from firecon.captains.galactica.prey import Targets
from firecon.captains.galactica.secret_setup import form_flights, hide_captive, hide_squads
from firecon.captains.galactica.ship_orders import order_ship
from firecon.captains.galactica.situation import Situation
from firecon.captains.galactica.standing_orders import StandingOrders
from firecon.core.dice import Dice
from firecon.core.game import Order, View
from firecon.galactica.choices import Choices
from firecon.galactica.deployment import own_ambushes
from firecon.galactica.designs import SHIP
from firecon.galactica.hexes import axial, hex_range, hexsides
from firecon.galactica.orders import DEPLOY, ENERGY, RUN, Instruction, Orders
from firecon.galactica.setup import NONE
from firecon.galactica.unit import ABOARD
from firecon.galactica.view import GalacticaView

# Fixed, since the enemy sees when a side is asked.
_REVIEW_EVERY: Final = 2
_HIDING_PLACES_TRIED: Final = 12


class GalacticaCaptain(BuiltInCaptain):
    def __init__(self, dice: Dice, doctrine: Doctrine = STANDARD) -> None:
        super().__init__(dice)
        self.doctrine = doctrine
        self._doctrines = Doctrines(doctrine)
        self._targets: Targets | None = None

    def decide(self, view: View) -> Order:
        assert isinstance(view, GalacticaView)
        if view.decision == DEPLOY:
            return Orders(self._deploy(view), RUN, NONE, hide_captive(self, view))
        if self._doctrines.usual is not self.doctrine:
            self._doctrines = Doctrines(self.doctrine)
        targets = self._targets
        if targets is None:
            targets = self._targets = Targets(Situation(view, self._doctrines))
        else:
            targets.plan.update(view, self._doctrines)
        targets.update()
        plan = targets.plan
        orders = allocate(plan, self.pick(5) - 2) if view.decision == ENERGY else []
        standing = StandingOrders(plan, orders)
        for unit in view.board.units:
            if unit.side == view.side and unit.place <= ABOARD:
                if unit.kind == SHIP:
                    order_ship(standing, targets, unit)
                else:
                    order_fighter(standing, targets, unit)
        return Orders(orders, RUN, _REVIEW_EVERY)

    def _deploy(self, view: GalacticaView) -> list[Instruction]:
        legal = Choices(view)
        orders = hide_squads(self, legal, self.doctrine.squad_flights)
        enemies = view.enemies()
        mark = enemies[self.pick(len(enemies))] if enemies else view.board.units[0]
        for ambush in own_ambushes(view):
            places = legal.hiding_places(ambush)
            for unit, fighters in form_flights(self, view, ambush, self.doctrine.ambush_flights):
                tried = [places[self.pick(len(places))] for _ in range(_HIDING_PLACES_TRIED)]
                _, place = min(
                    (hex_range(axial(p)[0] - mark.q, axial(p)[1] - mark.r), p) for p in tried
                )
                q, r = axial(place)
                facing = hexsides(0, mark.q - q, mark.r - r)[0]
                orders.append(Instruction(unit, "start at", NONE, [place, facing, fighters]))
        taken = [order.unit for order in orders]
        for friend in view.friends():
            if friend.index not in taken and any(legal.direct(friend, "start phased", [])):
                orders.append(Instruction(friend.index, "start phased"))
        return orders
