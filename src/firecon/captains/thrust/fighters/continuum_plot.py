"""What `captain` plots for Continuum's groups once its moves are chosen."""

from firecon.captains.thrust.planner import Planner, instruct
from firecon.captains.thrust.weights import Weights
from firecon.thrust.design.craft import STANDARD
from firecon.thrust.model.groups import ABOARD, FLYING
from firecon.thrust.orders import NO_EXTRAS, Extras, Plot
from firecon.thrust.phases.decks import is_catapulted
from firecon.thrust.phases.hangars import deck_closed, ready_groups
from firecon.thrust.phases.sorties import may_start_out, roles_of
from firecon.thrust.view import ThrustView


def _role_wanted(view: ThrustView) -> str:
    """The role for multi-role fighters, by which side has more fighters."""
    counts = [0, 0]
    for group in view.groups:
        if group.place in (ABOARD, FLYING) and not group.kind.boats:
            counts[int(group.side != view.side)] += group.fighters
    if counts[1] * 3 <= counts[0]:
        return "attack"
    return "interceptor" if counts[1] > counts[0] else STANDARD


class SortiePlanner(Planner):
    """Catapults launch whatever the ship's move. FTL groups that cannot launch start outside."""

    def wanted(self, view: ThrustView) -> bool:
        return any(group.side == view.side and group.kind.continuum for group in view.groups)

    def plan(self, view: ThrustView, plot: Plot, weights: Weights) -> None:
        for ship in view.friends():
            aboard = [g for g in view.groups if g.place == ABOARD and g.carrier == ship.index]
            if not aboard or deck_closed(ship, plot, True):
                continue
            old = plot.extras.get(ship.index, NO_EXTRAS)
            ready = ready_groups(aboard, ship, view.turn)
            launch = old.launch + [group.index for group in ready if is_catapulted(ship, group)]
            if launch != old.launch:
                plot.extras[ship.index] = Extras(
                    old.shroud, old.jump, old.ram, launch, old.instructions
                )
            for group in aboard:
                starts = group.index not in launch and may_start_out(group, view.turn)
                if starts:
                    instruct(plot, ship.index, f"start {group.tag.lower()}")
                roles = roles_of(group) if starts or group.index in launch else []
                role = _role_wanted(view) if roles else ""
                if role in roles and roles.index(role) != group.variant:
                    instruct(plot, ship.index, f"arm {group.tag.lower()} {role}")
