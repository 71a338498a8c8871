"""Continuum's groups answer an attack: by scrambling, turning to fight, or evading."""

from typing import Final

from firecon.core.game import Order
from firecon.core.refusal import Refusal
from firecon.thrust.choices import Choices, Option, Slot
from firecon.thrust.model.fit import LOST
from firecon.thrust.model.groups import ABOARD, GROUNDED, IDLE, ON_GROUPS, ON_SHIP, Group
from firecon.thrust.model.ship import Ship
from firecon.thrust.model.state import State
from firecon.thrust.orders import BREAK_OFF, EVADE, NO_PLOT, SCRAMBLE
from firecon.thrust.phases.decks import needs_tube, within_tubes, working_tubes
from firecon.thrust.phases.dogfights import attackers_in_reach
from firecon.thrust.phases.hangars import deck_closed, lose_fighters, note_craft, put_in_flight
from firecon.thrust.phases.notation import Line, Names
from firecon.thrust.phases.phase import GROUPS, NEITHER, Decision, owed_by
from firecon.thrust.phases.shoot import roll_declared_fire
from firecon.thrust.view import ThrustView

_LAUNCHES_ON: Final = 4  # or more (CON-FTR-3)
_IN_TIME_ON: Final = 5


class Answer(Order):
    """The groups that do what the decision offers."""

    def __init__(self, verb: str, groups: list[int]) -> None:
        self.verb: Final = verb
        self.groups: Final = groups


class AnswerPhase(Decision[Answer, Group]):
    """A yes or no for each group. Its `form` is the one word that means yes."""

    order_type = Answer
    acts_on = GROUPS
    rule: str
    why_unable: str  # the refusal, for a group that is not `able`

    def able(self, ships: list[Ship], groups: list[Group], group: Group) -> bool:
        raise NotImplementedError

    def begin(self, state: State) -> int:
        owing = owed_by([g.side for g in state.groups if self.able(state.ships, state.groups, g)])
        return self.resolve(state, []) if owing == NEITHER else owing

    def check(self, state: State, side: int, order: Answer) -> None:
        if order.groups and order.verb != self.form:
            raise Refusal("", f"a {self.name} order is due", "FT-SEQ-1")
        for index in order.groups:
            group = state.own_group_anywhere(side, index, self.rule)
            if not self.able(state.ships, state.groups, group):
                raise group.refusal(self.why_unable, self.rule)
            if order.groups.count(index) > 1:
                raise group.refusal("it is named twice", self.rule)

    def parse(self, names: Names, lines: list[Line]) -> Answer:
        return Answer(self.form, [names.group(line.tag) for line in lines])

    def format(self, ships: list[Ship], groups: list[Group], order: Answer) -> list[str]:
        return [f"{groups[index].tag} {order.verb}" for index in order.groups]

    def actors(self, view: ThrustView) -> list[Group]:
        own = [group for group in view.groups if group.side == view.side]
        return [g for g in own if self.able(view.ships, view.groups, g)]

    def choices(self, view: ThrustView, unit: Group) -> Choices[Group]:
        return Choices(unit, [Slot(unit.tag, [Option(f"{unit.tag} {self.form}")])])


def raiders_of(groups: list[Group], ship: int) -> list[Group]:
    return [group for group in groups if group.attack == ON_SHIP and group.targets[0] == ship]


def _scramble(state: State, ship: Ship, named: list[Group]) -> None:
    """One roll for the ship. It is for the first group named, and on a 6 the second too."""
    rule = "CON-FTR-3"
    die = state.dice.roll(6)
    if state.logging:
        state.log({"kind": "scramble", "rule": rule, "ship": ship.index, "die": die})
    if die == 1:
        state.cross_off(ship.index, [ship.sheet.systems[named[0].hangar]], LOST, "threshold", rule)
        lose_fighters(state, named[0].index, named[0].fighters, "hangar", rule)
    if die < _LAUNCHES_ON:
        return
    raiders = raiders_of(state.groups, ship.index)
    for place, each in enumerate(within_tubes(ship, named)[: 2 if die == 6 else 1]):
        if each.ready_on > state.turn:  # it is caught rearming
            caught = state.edit_group(each.index)
            caught.endurance //= 2
            caught.unload()
        if die < _IN_TIME_ON:
            put_in_flight(state, each.index, ship.x, ship.y, rule).fought_on = state.turn
            continue
        raider = raiders[place % len(raiders)]
        group = put_in_flight(state, each.index, raider.x, raider.y, rule)
        group.attack = ON_GROUPS
        group.targets = [raider.index]


class ScramblePhase(AnswerPhase):
    name = SCRAMBLE
    form = "scramble"
    example = "scramble"
    rule = "CON-FTR-3"
    why_unable = (
        "it is not fit to fly, aboard a carrier that is under attack and has used no thrust"
    )

    def able(self, ships: list[Ship], groups: list[Group], group: Group) -> bool:
        if group.place != ABOARD or group.ready_on == GROUNDED or group.kind.boats:
            return False
        ship = ships[group.carrier]
        # Ships have moved and their plots are gone, so the ship itself says what it did.
        closed = ship.thrusted or ship.shrouded or deck_closed(ship, NO_PLOT) != ""
        if closed or not raiders_of(groups, ship.index):
            return False
        return not needs_tube(ship, group) or working_tubes(ship) > 0

    def apply(self, state: State, side: int, order: Answer) -> None:
        by_ship: dict[int, list[Group]] = {}
        for index in order.groups:
            by_ship.setdefault(state.groups[index].carrier, []).append(state.groups[index])
        for index, named in by_ship.items():
            _scramble(state, state.ships[index], named)


class BreakOffPhase(AnswerPhase):
    """A group that does not turn takes the fire unanswered, and carries on."""

    name = BREAK_OFF
    form = "dogfight"
    example = "dogfight"
    rule = "CON-FTR-5"
    why_unable = "it is not under attack, from within its own reach, as it runs in on a ship"

    def able(self, ships: list[Ship], groups: list[Group], group: Group) -> bool:
        return group.attack == ON_SHIP and len(attackers_in_reach(groups, group)) > 0

    def apply(self, state: State, side: int, order: Answer) -> None:
        for index in order.groups:
            group = state.edit_group(index)
            group.attack = IDLE
            note_craft(state, group, "turns", self.rule)


class EvadePhase(AnswerPhase):
    """Groups may evade ships' fire. The fire at those that do not is then rolled."""

    name = EVADE
    form = "evade"
    example = "evade"
    rule = "CON-FTR-4"
    why_unable = "no ship is firing at it, or it has no endurance left"

    def able(self, ships: list[Ship], groups: list[Group], group: Group) -> bool:
        return len(group.under_fire) > 0 and group.endurance > 0

    def apply(self, state: State, side: int, order: Answer) -> None:
        for index in order.groups:
            group = state.edit_group(index)
            group.endurance -= 1
            group.under_fire = []
            note_craft(state, group, "evades", self.rule)

    def resolve(self, state: State, orders: list[Answer | None]) -> int:
        super().resolve(state, orders)
        roll_declared_fire(state)
        return NEITHER
