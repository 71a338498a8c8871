"""Plotting a reflex field, and keeping it secret until its ship is attacked (FT-RFX-1)."""

from firecon.thrust.combat.reflex import show_field
from firecon.thrust.design.rules import REFLEX_FIELD
from firecon.thrust.model.busy import REFLEX
from firecon.thrust.model.groups import ON_SHIP
from firecon.thrust.model.secrets import REFLEX_ON
from firecon.thrust.model.ship import Ship, built_with
from firecon.thrust.model.state import State
from firecon.thrust.model.table import Table
from firecon.thrust.orders import NONE
from firecon.thrust.phases.hangars import launch_slots
from firecon.thrust.phases.sole_task import SoleTask
from firecon.thrust.view import ThrustView


class Reflex(SoleTask):
    word = "reflex"
    rule = "FT-RFX-1"
    role = REFLEX_FIELD
    why_unable = "it has no working reflex field"

    def bars(self, view: ThrustView, ship: Ship) -> list[str]:
        launches = [slot.key for slot in launch_slots(ship, view.groups, view.turn)]
        return super().bars(view, ship) + launches

    def obey(self, state: State, index: int, text: str) -> None:
        state.secrets = state.secrets.with_fact(index, REFLEX_ON, 1)
        if state.logging:
            side = state.ships[index].side
            state.tell(side, {"kind": "reflex_on", "rule": self.rule, "ship": index})

    def label(self, ship: Ship, text: str) -> str:
        return "Reflex field on"

    def in_words(self, ship: Ship, text: str) -> str:
        return "turns on its reflex field, and uses no weapons"


def any_fields(table: Table, ships: list[Ship]) -> bool:
    return any(built_with(ship, REFLEX_FIELD) for ship in ships)


def may_hide_a_field(ship: Ship) -> bool:
    """Whether it could have a secret reflex field on, for all that its enemy knows."""
    return ship.busy == 0 and len(built_with(ship, REFLEX_FIELD)) > 0


def show_attacked(state: State) -> None:
    """Reveal the fields of ships under attack, which then cannot use point defence."""
    for group in state.groups:
        if group.attack == ON_SHIP:
            show_field(state, group.targets[0])
    for marker in state.markers:
        if marker.target != NONE:
            show_field(state, marker.target)


def end_fields(state: State) -> None:
    """Switch off last turn's reflex fields, as a turn starts."""
    for ship in state.ships:
        if state.secrets.fact(ship.index, REFLEX_ON):
            state.secrets = state.secrets.with_fact(ship.index, REFLEX_ON, 0)
        if ship.busy & REFLEX and ship.returns_on:
            state.edit(ship.index).busy = 0


def as_known_to(state: State, side: int) -> State | None:
    """A copy in which the side's secret fields make their ships busy. None if it has none."""
    known = state.secrets.with_fields(state.ships, side)
    if known is state.ships:
        return None
    copy = state.copy()
    for ship in known:
        copy.put(ship)
    return copy
