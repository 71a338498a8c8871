"""`captain`: the default player, quick enough for studies."""

from firecon.captains.thrust.base import BaseCaptain
from firecon.captains.thrust.big_guns import plan_big_shots
from firecon.captains.thrust.deployment import plan_deployment
from firecon.captains.thrust.fighters.attacks import plan_dash, plan_strikes
from firecon.captains.thrust.fighters.continuum_combat import (
    plan_break_offs,
    plan_evasion,
    plan_scramble,
    plan_shots,
)
from firecon.captains.thrust.fighters.hangars import plan_hangars
from firecon.captains.thrust.fighters.moves import next_flight, plan_flights, plan_robots
from firecon.captains.thrust.fighters.ordnance import plan_release
from firecon.captains.thrust.fighters.shuttles import (
    shuttle_flight,
    with_assaults,
    with_shuttle_hops,
)
from firecon.captains.thrust.gunnery.fire import fire_ship, firing_order
from firecon.captains.thrust.gunnery.point_defence import plan_defence
from firecon.captains.thrust.ordnance.continuum import needs_tracks, plan_stages, with_extras
from firecon.captains.thrust.ordnance.launchers import next_launch, plan_launches
from firecon.captains.thrust.ordnance.missiles import plan_dives, plan_steering
from firecon.captains.thrust.ordnance.tracks import Track, enemy_tracks
from firecon.captains.thrust.piloting.fleet import plot_fleet
from firecon.captains.thrust.piloting.shrouds import plan_shrouds
from firecon.captains.thrust.planner import side_has
from firecon.captains.thrust.planners import PLANNERS
from firecon.captains.thrust.regrowth import with_regrowth
from firecon.captains.thrust.repairs import plan_repairs, plan_scram
from firecon.captains.thrust.weights import STEADY, STEADY_IN_CONTINUUM, Weights
from firecon.captains.thrust.withdrawal import plan_jumps
from firecon.core.dice import Dice
from firecon.core.game import Order, View
from firecon.core.lists import listed
from firecon.thrust.design.rules import SHROUD
from firecon.thrust.design.ship_design import CONTINUUM
from firecon.thrust.model.ship import edition_of
from firecon.thrust.orders import (
    FIRE,
    FLY,
    Dash,
    Declare,
    Defend,
    Deploy,
    Extras,
    Fire,
    Fly,
    Launch,
    Plot,
    Repair,
    Scram,
    Stage,
    Steer,
)
from firecon.thrust.phases.big_guns import BigShots
from firecon.thrust.phases.reactions import Answer
from firecon.thrust.phases.release import Release
from firecon.thrust.phases.shoot import Shoot
from firecon.thrust.view import ThrustView


class ThrustCaptain(BaseCaptain):
    """Unit-by-unit phases are planned once a turn, or time would be cubic in fleet size."""

    def __init__(self, dice: Dice, weights: Weights = STEADY) -> None:
        super().__init__(dice)
        self.weights = weights

    def decide(self, view: View) -> Order:
        assert isinstance(view, ThrustView)
        if self.weights is STEADY and edition_of(view.ships) == CONTINUUM:
            self.weights = STEADY_IN_CONTINUUM
        if view.decision == FIRE:  # these come once a unit, and a call by name is slow
            return self.fire(view)
        if view.decision == FLY:
            return self.fly(view)
        return super().decide(view)

    def steer_fleet(self, view: ThrustView, coasting: list[int] | None) -> Plot:
        return plot_fleet(view, coasting, self.dice, self.weights)

    def tracks(self, view: ThrustView) -> list[Track]:
        return enemy_tracks(view, self.weights)

    def _first_time(self, view: ThrustView, note: str) -> bool:
        """Whether this is the turn's first call with this note."""
        last = self.notes.get(note)
        if last is not None and last[0] == view.turn:
            return False
        self.notes[note] = [view.turn]
        return True

    def deploy(self, view: ThrustView) -> Deploy:
        return plan_deployment(view, self.dice)

    def plot(self, view: ThrustView) -> Plot:
        if "planners" not in self.notes:
            self.notes["planners"] = [n for n, each in enumerate(PLANNERS) if each.wanted(view)]
        plot = self._moves_and_decks(view)
        for number in self.notes["planners"]:
            PLANNERS[number].plan(view, plot)
        return plot

    def _moves_and_decks(self, view: ThrustView) -> Plot:
        if "has shrouds" not in self.notes:
            self.notes["has shrouds"] = [int(side_has(view, SHROUD))]
        shrouds = self.notes["has shrouds"][0] > 0
        jumps = plan_jumps(view)
        if not view.groups and not shrouds and not jumps:
            return self.steer_fleet(view, None)
        extras = plan_hangars(view)
        for index in jumps:
            extras[index] = Extras(jump=True)
        plot = self.steer_fleet(view, sorted(extras))
        for index in plan_shrouds(view, plot, self.weights) if shrouds else []:
            if index not in extras:  # a shroud closes the deck
                extras[index] = Extras(shroud=True)
        return Plot(plot.moves, {i: e for i, e in extras.items() if e.shroud or e.launch or e.jump})

    def fly(self, view: ThrustView) -> Fly:
        if self._first_time(view, "flights on turn"):
            self.notes["flights"] = plan_flights(view, self.tracks(view))
        return shuttle_flight(view, next_flight(view, self.notes["flights"]))

    def launch(self, view: ThrustView) -> Launch:
        if self._first_time(view, "launches on turn"):
            self.notes["launches"] = plan_launches(view, self.tracks(view), self.weights)
        order = next_launch(view, self.notes["launches"])
        if edition_of(view.ships) != CONTINUUM:
            return order
        return with_extras(view, order, self.tracks(view) if needs_tracks(view, order) else [])

    def stage(self, view: ThrustView) -> Stage:
        return plan_stages(view, self.tracks(view))

    def steer(self, view: ThrustView) -> Steer:
        return plan_steering(view, self.tracks(view))

    def release(self, view: ThrustView) -> Release:
        return plan_release(view, self.tracks(view))

    def robots(self, view: ThrustView) -> Dash:
        return plan_robots(view, self.notes.get("flights", []))

    def scramble(self, view: ThrustView) -> Answer:
        return plan_scramble(view)

    def dogfight(self, view: ThrustView) -> Answer:
        return plan_break_offs(view)

    def repel(self, view: ThrustView) -> Shoot:
        return plan_shots(view)

    def shoot(self, view: ThrustView) -> Shoot:
        return plan_shots(view)

    def evade(self, view: ThrustView) -> Answer:
        return plan_evasion(view)

    def dash(self, view: ThrustView) -> Dash:
        return with_shuttle_hops(view, plan_dash(view))

    def declare(self, view: ThrustView) -> Declare:
        return Declare(with_assaults(view, plan_strikes(view)), plan_dives(view))

    def defend(self, view: ThrustView) -> Defend:
        return plan_defence(view)

    def big_guns(self, view: ThrustView) -> BigShots:
        return plan_big_shots(view)

    def fire(self, view: ThrustView) -> Fire:
        if self._first_time(view, "ranked on turn"):
            self.notes["firing order"] = firing_order(view)
        queue = self.notes["firing order"]
        while queue and not listed(view.ready, queue[0]):
            queue.pop(0)
        return fire_ship(view, view.ships[queue[0] if queue else view.ready[0]], self.weights)

    def repair(self, view: ThrustView) -> Repair:
        return with_regrowth(view, plan_repairs(view))

    def scram(self, view: ThrustView) -> Scram:
        return plan_scram(view)
