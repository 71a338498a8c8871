"""Full Thrust behind the companion's protocol: who may do what, and when a phase ends."""

from collections.abc import Mapping, Sequence
from typing import Any, cast

from pydantic import TypeAdapter

from firecon.battles.companion.protocol import Done, Handful, Seat
from firecon.battles.companion.shapes import read
from firecon.battles.companion.thrust import actions as do
from firecon.battles.companion.thrust import captain, units, views
from firecon.battles.companion.thrust.choices import choices
from firecon.battles.companion.thrust.handfuls import handfuls
from firecon.battles.companion.thrust.overrides import override
from firecon.battles.companion.thrust.seats import Seats
from firecon.battles.companion.thrust.shots import shot_answer
from firecon.battles.companion.thrust.steps import own_ship, take_step
from firecon.battles.companion.thrust.wording import TITLES, layout, prompt, terms
from firecon.core.dice import Dice
from firecon.core.game import Scenario
from firecon.core.journal import Event, Journal
from firecon.thrust import victory
from firecon.thrust.companion import defence, moves, phases, repairs
from firecon.thrust.companion.play import OVER, SET_UP, Play, refusal, resume, start
from firecon.thrust.companion.saved import ShownOrder
from firecon.thrust.model.events import Ended, ThrustEvent
from firecon.thrust.model.ship import Ship
from firecon.thrust.orders import NO_PLOT
from firecon.thrust.scenario import ThrustScenario
from firecon.thrust.secrets.cloaks import has_cloak

_ACTIONS: TypeAdapter[do.ThrustAction] = TypeAdapter(do.ThrustAction)
_QUESTIONS: TypeAdapter[do.ThrustQuestion] = TypeAdapter(do.ThrustQuestion)
_SECRET = ("order", "sighting", "defend", "choose")
_SECRET_PHASES = ("orders", "fighters", "launch", "defence")
_PHASE_OF: dict[str, do.PhaseName] = {
    **dict.fromkeys(["order", "sighting"], "orders"),
    **dict.fromkeys(["screen", "pursue", "land", "break_away"], "fighters"),
    "launch": "launch",
    **dict.fromkeys(["jump", "ram"], "move"),
    **dict.fromkeys(["burst", "seek", "contact", "attack"], "attacks"),
    "defend": "defence",
    **dict.fromkeys(["fire", "strip"], "fire"),
    "repair": "repair",
    **dict.fromkeys(["dump", "abandon"], "cores"),
}


class ThrustCompanion:
    def __init__(
        self,
        scenario: Scenario,
        seats: Sequence[Seat],
        saved: dict[str, Any] | None,
        dice: Dice,
        journal: Journal,
    ) -> None:
        assert isinstance(scenario, ThrustScenario)
        self.scenario, self.seats, self._journal = scenario, Seats(scenario, seats), journal
        if saved is None:
            self.play = start(scenario, dice, journal)
        else:
            self.play = resume(scenario, saved["play"], dice, journal)
        self._done: list[int] = list(saved["done"]) if saved else []
        self._result: Ended | None = saved["result"] if saved else None

    def save(self) -> dict[str, Any]:
        return {"play": self.play.save(), "done": self._done, "result": self._result}

    @property
    def phase(self) -> do.PhaseName:
        return cast(do.PhaseName, self.play.phase.partition(" ")[0])

    def over(self) -> bool:
        return self.phase == OVER

    def when(self) -> str:
        title = TITLES[self.phase]
        return title if self.phase in (SET_UP, OVER) else f"Turn {self.play.state.turn}: {title}"

    def handfuls(self, event: Event) -> list[Handful]:
        return list(handfuls(self.play.state, self.scenario.sides, cast(ThrustEvent, event)))

    def awaited(self) -> list[int]:
        return sorted(self.seats.answerable(phases.actors(self.play)) - set(self._done))

    def act(self, seat: int, action: Mapping[str, Any]) -> Done:
        done = self._act(seat, read(_ACTIONS, action))
        for event in self._journal.events:
            if event["kind"] == "end":
                self._result = cast(Ended, event)
        return done

    def _act(self, seat: int, taken: do.ThrustAction) -> Done:
        if isinstance(taken, do.Override):
            done = Done(override(self.play, taken), noted=True)
            phases.settle(self.play)
            if self.over():
                phases.end_battle(self.play)  # it is scored again
            return done
        if self.over():
            raise refusal("the battle is over")
        if (phase := _PHASE_OF.get(taken.do, self.phase)) != self.phase:
            raise refusal(f"that is for the {TITLES[phase]} phase, and this is {self.when()}")
        if isinstance(taken, do.End):
            phases.end_battle(self.play)
            return Done("ends the battle", noted=True)
        done = (
            self._finish(seat, taken)
            if isinstance(taken, do.Finish)
            else take_step(self.play, self.seats, seat, taken)
        )
        phases.settle(self.play)
        # A secret step never ends a phase, so the other side can always undo the one that did.
        while not self.over() and not self.awaited() and taken.do not in _SECRET:
            self._end_phase()
        return done

    def _finish(self, seat: int, action: do.Finish) -> Done:
        title = TITLES[self.phase]
        if action.phase not in (None, self.phase):
            raise refusal(f"the game has moved on to {self.when()}")
        if action.do != "next":
            self._done = sorted(
                {*self._done, seat} if action.do == "done" else {*self._done} - {seat}
            )
            return Done(f"is {'done' if action.do == 'done' else 'not done'} with {title}")
        seats = self.seats.seats
        skipped = [other for other in self.awaited() if other != seat]
        writing = [seats[other].name for other in skipped if seats[other].side != seats[seat].side]
        if self.phase == "orders" and writing:
            raise refusal(f"{writing[0]} is still writing orders")
        self._end_phase()
        without = f" without {', '.join(seats[other].name for other in skipped)}" * bool(skipped)
        return Done(f"moves on from {title}{without}", noted=bool(skipped))

    def _end_phase(self) -> None:
        """A ship that was given no defence or repairs takes the defaults."""
        play = self.play
        for ship in phases.actors(play) if self.phase in ("defence", "repair") else []:
            assert isinstance(ship, Ship)
            if self.phase == "repair":
                repairs.repair(play, ship, captain.jobs_of(play, ship))
            elif defence.assigned(play, ship, found := defence.threats_now(play)) is None:
                spends = self.seats.is_captains(ship)
                defence.assign(play, ship, captain.defence_of(play, ship, found, spends), [])
        if self.phase == "repair":
            play.turn["chosen"] = {}
        phases.end_phase(play)
        self._done = []

    def answer(self, seat: int, question: Mapping[str, Any]) -> views.ShotAnswer | ShownOrder:
        asked = read(_QUESTIONS, question)
        if isinstance(asked, do.AskShot):
            play = self._known_to(seat)
            return shot_answer(play, asked, self.seats.is_captains(play.ship(asked.ship)))
        ship = own_ship(self.play, self.seats, seat, asked.ship)
        return moves.shown_order(self.play, ship, moves.read_order(self.play, ship, asked.text))

    def _known_to(self, seat: int | None) -> Play:
        """The battle without the other side's orders, nor its pools unless the seat acts for it."""
        state, seats = self.play.state.copy(), self.seats
        side = None if seat is None else seats.seats[seat].side
        state.reserves = [state.reserves[n] if seat in seats.players(n) else [] for n in range(2)]
        state.plots = [state.plots[each] if each == side else NO_PLOT for each in range(2)]
        return Play(state, self.play.phase, self.play.turn)

    def view(self, seat: int | None) -> views.ThrustView:
        seats = self.seats
        side = None if seat is None else seats.seats[seat].side
        play = self._known_to(seat)
        state = play.state
        own = [unit for unit in phases.actors(play) if seat in seats.players(unit.side)]
        own = list(dict.fromkeys(own))
        own.sort(key=lambda unit: seats.owner(unit) != seat)
        written = {index for plot in self.play.state.plots for index in plot.moves}
        rolled = self.phase not in (SET_UP, "orders", OVER)
        return {
            "turn": state.turn,
            "turns": state.table.turns,
            "phase": self.phase,
            "phases": [{"name": name, "title": TITLES[name]} for name in self._needed()],
            "prompt": prompt(play, self.phase, self.scenario.sides),
            "initiative": state.initiative if rolled else None,
            "awaited": self.awaited(),
            "done": seat in self._done,
            "secret": self._is_secret(),
            "ships": [units.ship_view(play, seats, seat, ship) for ship in state.ships],
            "groups": [units.group_view(play, seats, seat, group) for group in state.groups],
            "markers": [units.marker_view(play, marker) for marker in state.markers],
            "choices": choices(play, own, [*filter(seats.is_captains, own)], written),
            "safe_edges": state.table.safe_edges,
            "terms": terms(self.scenario, state.table),
            "layout": layout(self.scenario, side),
            "briefing": "" if side is None else self.scenario.briefings[side],
            "score": victory.score(state, self.over()),
            "result": self._result,
        }

    def _is_secret(self) -> bool:
        powered = any(ship.sheet.powered for ship in self.scenario.ships)
        pools = powered and self.phase in ("fire", "repair")
        cloaks = any(map(has_cloak, self.scenario.ships))  # a side's log tells of its own
        return cloaks or pools or self.phase in _SECRET_PHASES or self.play.turn["owing"] != 0

    def _needed(self) -> list[do.PhaseName]:
        systems = [system for ship in self.scenario.ships for system in ship.sheet.systems]
        groups, racks = bool(self.scenario.groups), any(system.warhead for system in systems)
        needed = {"fighters": groups, "launch": racks}
        needed["areas"] = any(goal.region for goal in self.scenario.table.goals)
        needed |= dict.fromkeys(["attacks", "defence"], groups or racks)
        needed |= dict.fromkeys(["orders", "move", "fire", "repair"], True)
        names = [p.name for p in phases.turn_of(self.play)]
        shown = [name for name in names if needed.get(name) or name == self.play.phase]
        return [cast(do.PhaseName, name.partition(" ")[0]) for name in shown]
