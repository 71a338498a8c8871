"""`captain`: the default player, quick enough for studies."""

from typing import Final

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
from firecon.captains.thrust.fighters.moves import (
    is_effective,
    next_flight,
    plan_flights,
    plan_robots,
)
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
from firecon.captains.thrust.ordnance.tracks import Outlook, Track
from firecon.captains.thrust.piloting.fleet import plot_against, plot_fleet
from firecon.captains.thrust.piloting.shrouds import plan_shrouds
from firecon.captains.thrust.planner import side_has
from firecon.captains.thrust.planners import PLANNERS
from firecon.captains.thrust.regrowth import with_regrowth
from firecon.captains.thrust.repairs import plan_repairs, plan_scram
from firecon.captains.thrust.weights import STEADY, Weights, weights_for
from firecon.captains.thrust.withdrawal import plan_jumps
from firecon.core.dice import Dice
from firecon.core.game import Order, View
from firecon.core.lists import listed
from firecon.core.saved import SavedCaptain
from firecon.thrust.design.rules import SHROUD
from firecon.thrust.orders import (
    DASH,
    DECLARE,
    DEFEND,
    FIRE,
    FLY,
    LAUNCH,
    PLOT,
    REPAIR,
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


class _TurnPlan:
    """A plan that is made once a turn. It is a note only when saved, since a dict is slow."""

    def __init__(self, name: str, turn_name: str) -> None:
        self._name: Final = name
        self._turn_name: Final = turn_name
        self.turn = -1
        self.steps: list[int] = []
        self._done = 0  # of the steps

    def make(self, turn: int, steps: list[int]) -> None:
        self.turn = turn
        self.steps = steps
        self._done = 0

    def first_of(self, ready: list[int]) -> int:
        """The next unit to go, if the steps are units in order."""
        while self._done < len(self.steps):
            if listed(ready, self.steps[self._done]):
                return self.steps[self._done]
            self._done += 1
        return ready[0]

    def save(self, notes: dict[str, list[int]]) -> None:
        if self.turn >= 0:
            notes[self._turn_name] = [self.turn]
            notes[self._name] = self.steps[self._done :]

    def recall(self, notes: dict[str, list[int]]) -> None:
        self.make(notes.pop(self._turn_name, [-1])[0], notes.pop(self._name, []))


class ThrustCaptain(BaseCaptain):
    """Unit-by-unit phases are planned once a turn, or time would be cubic in fleet size."""

    def __init__(self, dice: Dice, weights: Weights = STEADY) -> None:
        super().__init__(dice)
        self.weights = weights
        self._flights: Final = _TurnPlan("flights", "flights on turn")
        self._launches: Final = _TurnPlan("launches", "launches on turn")
        self._firing_order: Final = _TurnPlan("firing order", "ranked on turn")
        self._outlook: Outlook | None = None

    def save(self) -> SavedCaptain:
        saved = super().save()
        for plan in (self._flights, self._launches, self._firing_order):
            plan.save(saved["notes"])
        return saved

    def recall(self, saved: SavedCaptain) -> None:
        super().recall(saved)
        for plan in (self._flights, self._launches, self._firing_order):
            plan.recall(self.notes)

    def decide(self, view: View) -> Order:
        assert isinstance(view, ThrustView)
        if self.weights is STEADY:
            self.weights = weights_for(view)
        decision = view.decision
        if decision == FIRE:  # these are the commonest, and a call by name is slow
            return self.fire(view)
        if decision == FLY:
            return self.fly(view)
        if decision == PLOT:
            return self.guess_and_plot(view)
        if decision == REPAIR:
            return self.repair(view)
        if decision == LAUNCH:
            return self.launch(view)
        if decision == DEFEND:
            return self.defend(view)
        if decision == DASH:
            return self.dash(view)
        return self.declare(view) if decision == DECLARE else super().decide(view)

    def _outlook_from(self, view: ThrustView) -> Outlook:
        outlook = self._outlook
        if outlook is None or not outlook.serves(view, self.weights):
            outlook = self._outlook = Outlook(view, self.weights)
        return outlook

    def steer_fleet(self, view: ThrustView, coasting: list[int] | None) -> Plot:
        if self._outlook is None and not view.groups and self.weights.their_pilot is None:
            return plot_fleet(view, coasting, self.dice, self.weights)  # it has no use for tracks
        outlook = self._outlook_from(view)
        return plot_against(
            view, outlook.friends, outlook.forecasts, self.weights, coasting, self.dice
        )

    def tracks(self, view: ThrustView) -> list[Track]:
        return self._outlook_from(view).tracks()

    def deploy(self, view: ThrustView) -> Deploy:
        return plan_deployment(view, self.dice, self.weights)

    def plot(self, view: ThrustView) -> Plot:
        planners = self.notes.get("planners")
        if planners is None:
            planners = [n for n, each in enumerate(PLANNERS) if each.wanted(view)]
            self.notes["planners"] = planners
        plot = self._moves_and_decks(view)
        for number in planners:
            PLANNERS[number].plan(view, plot, self.weights)
        return plot

    def _moves_and_decks(self, view: ThrustView) -> Plot:
        shrouds = side_has(view, SHROUD)
        jumps = plan_jumps(view)
        if not view.groups and not shrouds and not jumps:
            return self.steer_fleet(view, None)
        extras = plan_hangars(view)
        if not extras and not shrouds and not jumps:
            return self.steer_fleet(view, None)
        for index in jumps:
            extras[index] = Extras(jump=True)
        plot = self.steer_fleet(view, [s.index for s in view.ships if s.index in extras])
        for index in plan_shrouds(view, plot, self.weights) if shrouds else []:
            if index not in extras:  # a shroud closes the deck
                extras[index] = Extras(shroud=True)
        return Plot(plot.moves, {i: e for i, e in extras.items() if e.shroud or e.launch or e.jump})

    def fly(self, view: ThrustView) -> Fly:
        if self._flights.turn != view.turn:
            wanted = any(is_effective(group, view.side) for group in view.groups)
            steps = plan_flights(view, self.tracks(view), self.weights) if wanted else []
            self._flights.make(view.turn, steps)
        return shuttle_flight(view, next_flight(view, self._flights.steps, self.weights))

    def launch(self, view: ThrustView) -> Launch:
        if self._launches.turn != view.turn:
            self._launches.make(view.turn, plan_launches(view, self.tracks(view), self.weights))
        order = next_launch(view, self._launches.steps)
        if not view.ships[0].sheet.continuum:
            return order
        return with_extras(view, order, self.tracks(view) if needs_tracks(view, order) else [])

    def stage(self, view: ThrustView) -> Stage:
        return plan_stages(view, self.tracks(view))

    def steer(self, view: ThrustView) -> Steer:
        return plan_steering(view, self.tracks(view))

    def release(self, view: ThrustView) -> Release:
        return plan_release(view, self.tracks(view))

    def robots(self, view: ThrustView) -> Dash:
        return plan_robots(view, self._flights.steps)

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
        return with_shuttle_hops(view, plan_dash(view, self.weights))

    def declare(self, view: ThrustView) -> Declare:
        return Declare(with_assaults(view, plan_strikes(view, self.weights)), plan_dives(view))

    def defend(self, view: ThrustView) -> Defend:
        return plan_defence(view)

    def big_guns(self, view: ThrustView) -> BigShots:
        return plan_big_shots(view)

    def fire(self, view: ThrustView) -> Fire:
        if self._firing_order.turn != view.turn:
            self._firing_order.make(view.turn, firing_order(view))
        return fire_ship(view, view.ships[self._firing_order.first_of(view.ready)], self.weights)

    def repair(self, view: ThrustView) -> Repair:
        return with_regrowth(view, plan_repairs(view))

    def scram(self, view: ThrustView) -> Scram:
        return plan_scram(view, self.weights)
