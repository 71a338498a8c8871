"""`captain`: the default player, quick enough for studies."""

from firecon.captains.thrust.cadet import Cadet
from firecon.captains.thrust.defender import plan_defence
from firecon.captains.thrust.engineer import plan_repairs, plan_scram
from firecon.captains.thrust.gunner import fire_ship, firing_order
from firecon.captains.thrust.pilot import plot_fleet
from firecon.captains.thrust.torpedoes import plan_launch
from firecon.thrust.orders import Defend, Fire, Launch, Plot, Repair, Scram
from firecon.thrust.view import ThrustView


class ThrustCaptain(Cadet):
    def plot(self, view: ThrustView) -> Plot:
        return plot_fleet(view)

    def launch(self, view: ThrustView) -> Launch:
        return plan_launch(view)

    def defend(self, view: ThrustView) -> Defend:
        return plan_defence(view)

    def fire(self, view: ThrustView) -> Fire:
        # Ranking the fleet at every decision would be cubic in its size.
        ranked = self.notes.get("ranked on turn")
        if ranked is None or ranked[0] != view.turn:
            self.notes["ranked on turn"] = [view.turn]
            self.notes["firing order"] = firing_order(view)
        queue = self.notes["firing order"]
        while queue and queue[0] not in view.ready:
            queue.pop(0)
        return fire_ship(view, view.ships[queue[0] if queue else view.ready[0]])

    def repair(self, view: ThrustView) -> Repair:
        return plan_repairs(view)

    def scram(self, view: ThrustView) -> Scram:
        return plan_scram(view)
