"""How Continuum's groups get into flight, and what is plotted for them (CON-FTR-1, CON-FTR-2)."""

from typing import Final

from firecon.thrust.choices import Option, Slot
from firecon.thrust.design.craft import STANDARD
from firecon.thrust.design.rules import HANGAR
from firecon.thrust.model.groups import ABOARD, NONE, Group
from firecon.thrust.model.ship import Ship
from firecon.thrust.model.state import State
from firecon.thrust.orders import NO_EXTRAS, Plot
from firecon.thrust.phases.hangars import lose_fighters, note_craft, put_in_flight, take_off
from firecon.thrust.phases.instruction import Instruction
from firecon.thrust.space.arcs import COS, SIN, length, turned, within
from firecon.thrust.space.departures import JUMP_CLEARANCE
from firecon.thrust.space.rims import clear_spot
from firecon.thrust.view import ThrustView

_FTL_START: Final = 6.0  # mu from its carrier
_FTL_AIM: Final = 12.0  # mu from the ship that lists the squadron
_FROM_AHEAD: Final = [0, 1, -1, 2, -2, 3, -3, 4, -4, 5, -5, 6]  # clock points


def _aboard(groups: list[Group], ship: Ship) -> list[Group]:
    return [group for group in groups if group.place == ABOARD and group.carrier == ship.index]


def _named(groups: list[Group], text: str) -> Group:
    """The group that a checked instruction names."""
    return next(group for group in groups if group.tag.lower() == text.split()[1])


def _tag(text: str) -> str:
    """The group's tag in an instruction, as the page writes it: `B1a`."""
    word = text.split()[1]
    digit = max(place for place, letter in enumerate(word) if letter.isdigit())
    return word[:digit].upper() + word[digit:]


def roles_of(group: Group) -> list[str]:
    """A multi-role group's roles, in the order of its variants. Empty for any other."""
    others = [variant.role for variant in group.built.variants if variant.role]
    return [STANDARD, *others] if others else []


def may_start_out(group: Group, turn: int) -> bool:
    return turn == 1 and group.place == ABOARD and not group.kind.boats and "ftl" in group.kind.mods


class _ForGroups(Instruction):
    """Its second word is the tag of a group that is aboard."""

    rule = "CON-FTR-1"
    per_system = True

    def suits(self, ship: Ship) -> bool:
        return ship.sheet.continuum and any(s.role is HANGAR for s in ship.sheet.systems)


class ArmGroup(_ForGroups):
    word = "arm"

    def slots(self, view: ThrustView, ship: Ship) -> list[Slot]:
        slots: list[Slot] = []
        for group in _aboard(view.groups, ship):
            key = f"{ship.tag} arm {group.tag.lower()}"
            roles = [role for n, role in enumerate(roles_of(group)) if n != group.variant]
            slots += [Slot(key, [Option(f"{key} {role}") for role in roles])] if roles else []
        return slots

    def label(self, ship: Ship, text: str) -> str:
        return f"As {text.split()[2]}"

    def title(self, ship: Ship, key: str) -> str:
        return f"Rearm {_tag(key)}"

    def in_words(self, ship: Ship, text: str) -> str:
        return f"arms {_tag(text)} for the {text.split()[2]} role"


class StartOutside(_ForGroups):
    word = "start"

    def slots(self, view: ThrustView, ship: Ship) -> list[Slot]:
        slots: list[Slot] = []
        for group in _aboard(view.groups, ship):
            key = f"{ship.tag} start {group.tag.lower()}"
            if may_start_out(group, view.turn):
                slots.append(Slot(key, [Option(key)], bars=[f"{ship.tag} launch {group.tag}"]))
        return slots

    def check(self, state: State, ship: Ship, text: str, plot: Plot) -> None:
        super().check(state, ship, text, plot)
        group = _named(state.groups, text)
        if group.index in plot.extras.get(ship.index, NO_EXTRAS).launch:
            raise group.refusal("it either launches or starts outside, not both", self.rule)

    def label(self, ship: Ship, text: str) -> str:
        return f"Start {_tag(text)} outside"

    def in_words(self, ship: Ship, text: str) -> str:
        return f"has {_tag(text)} start outside, by its own FTL"


def _start_outside(state: State, index: int, ship: Ship) -> None:
    """The 6 mu that it may start from its carrier are added to its first move."""
    state.edit_group(index).endurance -= 1
    group = put_in_flight(state, index, ship.x, ship.y, "CON-FTR-1")
    group.launched_on = 0
    group.pace = group.kind.move + _FTL_START


def _room(state: State, x: float, y: float) -> float:
    """The distance from a point to the nearest ship or body."""
    gaps = [length(ship.x - x, ship.y - y) for ship in state.ships if ship.on_table()]
    gaps += [length(t.x - x, t.y - y) - t.radius for t in state.table.terrain if t.solid]
    return min(gaps)


def _aim(state: State, ship: Ship) -> tuple[float, float]:
    """The arrival point with most room, and of equals the nearest to dead ahead."""
    best = ship.x, ship.y
    most = 0.0
    for points in _FROM_AHEAD:
        course = turned(ship.course, points)
        x, y = ship.x + SIN[course] * _FTL_AIM, ship.y + COS[course] * _FTL_AIM
        x, y = clear_spot(state.table, x, y)
        room = _room(state, x, y)
        if not within(room, most):
            best, most = (x, y), room
    return best


def _jump_in(state: State, index: int, ship: Ship) -> None:
    """Bring in an FTL squadron. It scatters like a ship, and is lost if too close (CON-GUN-3)."""
    rule = "CON-GUN-3"
    x, y = _aim(state, ship)
    dice = [state.dice.roll(12), state.dice.roll(6)]
    x, y = clear_spot(state.table, x + SIN[dice[0]] * dice[1], y + COS[dice[0]] * dice[1])
    group = put_in_flight(state, index, x, y, rule, dice)
    if within(_room(state, x, y), JUMP_CLEARANCE):
        lose_fighters(state, index, group.fighters, "jump", rule)


def launch_craft(state: State) -> None:
    """Phase 3. An FTL squadron has no berth, and jumps in near the ship that it came with."""
    for plot in state.plots:
        for extras in plot.extras.values():
            for text in extras.given("arm"):
                group = state.edit_group(_named(state.groups, text).index)
                group.become(roles_of(group).index(text.split()[2]))
                note_craft(state, group, "arms", "CON-FTR-1")
    take_off(state)
    for group in state.groups:
        ship = state.ships[group.carrier]
        if group.place == ABOARD and group.hangar == NONE and ship.on_table():
            _jump_in(state, group.index, ship)
            group = state.groups[group.index]
        pace = group.kind.move / 2 if group.launched_on == state.turn else group.kind.move
        if pace != group.pace:
            state.edit_group(group.index).pace = pace
    for plot in state.plots:
        for index, extras in plot.extras.items():
            for text in extras.given("start"):
                _start_outside(state, _named(state.groups, text).index, state.ships[index])
