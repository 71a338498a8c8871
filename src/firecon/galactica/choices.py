"""Every instruction that a side may give now, listed from its view alone.

An order is legal if each instruction is a listed choice, no two direct ones share one of their
`bays.claims`, and a set-up hides every Death Squad and places every ambusher. A captor also
names one of its `rescue.hiding_hexes`.
"""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import Final

from firecon.core.refusal import Refusal
from firecon.galactica import bays, energy
from firecon.galactica.charts import FULL_FLIGHT, IMPULSES
from firecon.galactica.checks import check_verb
from firecon.galactica.death_squads import in_diving_position
from firecon.galactica.deployment import hiding_places, largest_flight, own_ambushes
from firecon.galactica.energy_limits import EnergyLimits
from firecon.galactica.gunnery import guns_named
from firecon.galactica.hexes import EDGES
from firecon.galactica.manoeuvres import AHEAD, course
from firecon.galactica.movement import moves_now
from firecon.galactica.order_text import FORMS
from firecon.galactica.orders import DEPLOY, DIRECT, FRIENDLY, REPEATED, STANDING, Instruction
from firecon.galactica.qse import can_switch
from firecon.galactica.setup import NONE, Ambush
from firecon.galactica.survey import Survey
from firecon.galactica.targets import drain, why_no_shot
from firecon.galactica.unit import ABOARD, ON_MAP, Unit
from firecon.galactica.view import GalacticaView

RANGES: Final = range(10_000)  # that a standing order may name
WAKES: Final = range(1, IMPULSES + 1)


class Choice:
    """An instruction's target, and what each of its values may be."""

    def __init__(self, target: int = NONE, *values: Sequence[int]) -> None:
        self.target: Final = target
        self.values: Final = list(values)


class Choices:
    def __init__(self, view: GalacticaView) -> None:
        self.view: Final = view
        self.board: Final = view.board
        self.survey: Final = Survey(view)
        own = [unit for unit in view.board.units if unit.side == view.side]
        self.units: Final = [u for u in own if u.place <= ABOARD or view.decision == DEPLOY]
        self._verbs: Final = [verb for verb in DIRECT if view.decision in DIRECT[verb]]
        self._targets: Final[dict[str, list[int]]] = {}
        self._places: Final[dict[int, list[int]]] = {}

    def direct_verbs(self, unit: Unit) -> list[str]:
        return [verb for verb in self._verbs if any(self.direct(unit, verb, []))]

    def standing_verbs(self, unit: Unit) -> list[str]:
        verbs: list[str] = []
        for verb, slot in STANDING.items():
            try:
                check_verb(unit, verb, slot)
            except Refusal:
                continue
            if any(target != unit.index for target in self.targets(verb)):
                verbs.append(verb)
        return verbs

    def targets(self, verb: str) -> list[int]:
        """What a standing order may name, or NONE for nothing. No unit names itself."""
        if verb not in self._targets:
            side = self.view.side if verb in FRIENDLY else 1 - self.view.side
            carriers = verb in ("return to", "dive on")
            found = [] if "unit" in FORMS[verb].required else [NONE]
            if "unit" in FORMS[verb].slots:
                units = self.board.units
                found += [u.index for u in units if u.side == side and (u.bays or not carriers)]
            self._targets[verb] = found
        return self._targets[verb]

    def standing(self, verb: str, target: int) -> Choice:
        """The choice for one of a unit's `standing_verbs`, and one of that verb's `targets`."""
        if verb == "fire within":
            return Choice(target, RANGES, RANGES, [0] if target == NONE else [0, 1])
        if verb == "dive on":
            return Choice(target, range(NONE, len(self.board.units[target].bays)))
        if verb == "go to":
            return Choice(target, self.board.setup.map.numbers())
        if verb == "leave by":
            return Choice(target, range(len(EDGES)))
        return Choice(target, RANGES) if verb in ("pursue", "guard") else Choice(target)

    def direct(self, unit: Unit, verb: str, given: list[Instruction]) -> Iterator[Choice]:
        """What may be added to the direct instructions that a unit has been `given` so far.

        A plot is listed as if it went straight on, and `course` has the steps of any other.
        `EnergyLimits` has those of an allocation. A shot is listed one weapon at a time.
        """
        view = self.view
        board = self.board
        secrets = view.secrets_of(unit)
        if verb not in self._verbs or (given and (verb != given[0].verb or verb not in REPEATED)):
            return
        if verb == "wait":
            yield Choice()
        elif view.decision == DEPLOY:
            yield from self._starts(unit, verb)
        elif unit.place != ON_MAP:
            if verb == "regroup":
                yield from self._regroupings(unit)
            elif verb == "launch" and self._passes(unit, Instruction(unit.index, verb)):
                yield Choice(NONE, range(NONE, 6), range(energy.cruising_limit(board, unit) + 1))
        elif verb == "speed":
            yield Choice(NONE, range(energy.fastest(board, unit, secrets) + 1))
        elif verb == "energy" and EnergyLimits(view, unit).allows("speed", 0):
            yield Choice()
        elif verb == "move" and moves_now(view, unit) and not secrets.adrift:
            yield Choice(NONE, *course(unit, [AHEAD] * moves_now(view, unit)))
        elif verb == "switch" and can_switch(board, unit):
            yield Choice()
        elif verb == "dive":
            squads = len(secrets.squads) - sum(dive.value(0) for dive in given)
            for ship in self.survey.carriers(1 - unit.side, unit):
                if squads and in_diving_position(board, unit, ship):
                    yield Choice(ship.index, range(1, squads + 1), range(len(ship.bays)))
        elif verb == "land on":
            for ship in self.survey.carriers(unit.side, unit):
                free = bays.open_bays(self.survey.deck(ship.index), unit, ship)
                if free and not view.secrets_of(ship).adrift:
                    yield Choice(ship.index, free)
        elif verb == "fire":
            yield from self._shots(unit, [gun for shot in given for gun in guns_named(unit, shot)])

    def instructions(self, unit: Unit, verb: str) -> list[Instruction]:
        """Every direct instruction of a verb. Use it only for verbs that have few values."""
        return [
            Instruction(unit.index, verb, choice.target, list(values))
            for choice in self.direct(unit, verb, [])
            for values in product(*choice.values)
        ]

    def hiding_places(self, ambush: Ambush) -> list[int]:
        if ambush.distance not in self._places:
            self._places[ambush.distance] = hiding_places(self.board, ambush)
        return self._places[ambush.distance]

    def _starts(self, unit: Unit, verb: str) -> Iterator[Choice]:
        if verb == "squads" and unit.design.death_squads:
            most = min(unit.fighters, self.board.setup.squads[unit.side])
            yield Choice(NONE, range(most + 1))
        elif verb == "start phased" and unit.spec.may_start_phased:
            yield Choice()
        for ambush in own_ambushes(self.view) if verb == "start at" else []:
            if unit.index in ambush.units:
                most = min(len(ambush.units), largest_flight(self.board))
                yield Choice(NONE, self.hiding_places(ambush), range(6), range(1, most + 1))

    def _passes(self, flight: Unit, order: Instruction) -> bool:
        try:
            bays.check_launch(self.view, flight, [order])
        except Refusal:
            return False
        return True

    def _regroupings(self, flight: Unit) -> Iterator[Choice]:
        held = len(self.view.secrets_of(flight).squads)
        for mate in [NONE, *[other.index for other in self.survey.deck(flight.carrier).units]]:
            for fighters in range(1, min(FULL_FLIGHT, flight.fighters) + 1):
                for squads in range(min(fighters, held) + 1):
                    order = Instruction(flight.index, "regroup", mate, [fighters, squads])
                    if self._passes(flight, order):
                        yield Choice(mate, [fighters], [squads])

    def _shots(self, unit: Unit, used: list[int]) -> Iterator[Choice]:
        now = self.board.now()
        reaches = [gun.reach for n, gun in enumerate(unit.design.guns) if unit.ready[n] <= now]
        for alike in self.survey.enemies_near(unit, max(reaches, default=NONE)):
            guns = self.guns(unit, alike[0], used)
            for target in alike if guns else []:
                yield Choice(target.index, guns)

    def guns(self, unit: Unit, target: Unit, used: list[int]) -> list[int]:
        """Each weapon that could fire at a target as well as those `used`."""
        board = self.board
        if target.side == unit.side or not board.can_touch(unit, target):
            return []
        secrets = self.view.secrets_of(unit)
        spent = sum(drain(unit.design.guns[gun]) for gun in used)
        idle = [gun for gun in range(len(unit.ready)) if gun not in used]
        return [gun for gun in idle if not why_no_shot(board, unit, gun, target, secrets, spent)]
