"""Decisions that the referee asks, but which are not worth a player's time.

The referee asks from public facts, and records hold its every question. So a player's `pass` is
given here instead, from what that side knows, unless `Handover.always_ask` names the decision.
"""

from firecon.thrust import editions
from firecon.thrust import orders as o
from firecon.thrust.model.groups import Group
from firecon.thrust.phases.fly import flying
from firecon.thrust.space.arcs import within
from firecon.thrust.view import ThrustView


def _near_the_fight(view: ThrustView, group: Group) -> bool:
    """Whether a secondary move could bring it into an attack, or out of one (FT-FTR-4)."""
    kind = group.kind
    reach = kind.dash + kind.reach
    for ship in view.enemies():
        guns = ship.fit.reach if kind.continuum else 0.0  # there, they may fire at groups
        if within(group.range_to(ship.x, ship.y), max(reach, guns)):
            return True
    return any(
        within(group.range_to(other.x, other.y), reach + other.kind.dash + other.kind.reach)
        for other in flying(view.groups, 1 - view.side)
    )


def is_idle(view: ThrustView) -> bool:
    if view.decision not in (o.REPAIR, o.DASH):
        return False
    phase = editions.phase_of(view)
    units = phase.actors(view)
    if view.decision == o.REPAIR:  # a Sa'Vasku ship may have plotted no power for it (FT-SV-5)
        return not any(phase.choices(view, ship).slots for ship in units)
    return not (view.markers or view.discs or any(_near_the_fight(view, g) for g in units))
