"""What a captain can choose with no positions. A player's defaults spend nothing."""

from firecon.captains.thrust.captain import ThrustCaptain
from firecon.captains.thrust.regrowth import with_regrowth
from firecon.captains.thrust.repairs import plan_repairs
from firecon.core.dice import SeededDice
from firecon.core.refusal import Refusal
from firecon.thrust.combat.power import check_defence_power
from firecon.thrust.companion import decisions
from firecon.thrust.companion.moves import shown_order
from firecon.thrust.companion.play import Play
from firecon.thrust.design.sheet import System
from firecon.thrust.model.groups import ABOARD, LOST, Group
from firecon.thrust.model.secrets import NO_SECRETS
from firecon.thrust.model.ship import DUE, Ship
from firecon.thrust.orders import NO_PLOT, PLOT, Assignment, Job, Repair
from firecon.thrust.phases.threats import Threat, assignments_of, threat_of
from firecon.thrust.space.arcs import ALL_ARCS, COS, SIN, turned
from firecon.thrust.view import ThrustView


def order_for(play: Play, ship: Ship, enemy: Ship, distance: float, bearing: int) -> str:
    """As `captain` would plot it, were these two alone on a table with no edges."""
    state = play.state.copy()
    state.plots, state.markers, state.mines = [NO_PLOT, NO_PLOT], [], []
    state.discs, state.secrets = [], NO_SECRETS
    for other in state.ships:
        if other.index not in (ship.index, enemy.index):
            absent = state.edit(other.index)
            absent.fate, absent.returns_on = DUE, 0
    for group in state.groups:
        if group.place != ABOARD or group.carrier != ship.index:
            state.edit_group(group.index).place = LOST
    placed, course = state.edit(enemy.index), turned(ship.course, bearing)
    placed.x, placed.y = SIN[course] * distance, COS[course] * distance
    dice = SeededDice(play.state.dice.stream("captain").roll(1_000_000))
    plot = ThrustCaptain(dice).plot(ThrustView(state, ship.side, PLOT))
    lines = shown_order(play, ship, plot)["text"].split("; ")
    return "; ".join(line for line in lines if not line.startswith("cloak"))  # it must be measured


def defence_of(play: Play, ship: Ship, found: list[Threat], spends: bool) -> list[Assignment]:
    """Each all-round weapon fires at the enemy threat to its own ship that has most left.

    One that has another use fires only if `spends`, and until the threats are likely to be stopped.
    """
    left = {
        threat: float(
            threat.unit.fighters if isinstance(threat.unit, Group) else threat.unit.strength
        )
        for threat in found
        if threat.threatens(ship) and threat.unit.side != ship.side
    }
    chosen = []
    for weapon in sorted(ship.fit.defences if ship.may_defend() else [], key=_has_another_use):
        options = assignments_of(play.state.table, ship, weapon, list(left), False)
        if not options or weapon.arcs not in (0, ALL_ARCS):
            continue
        best = max(options, key=lambda option: left[threat_of(found, option)])
        threat = threat_of(found, best)
        if (spends and left[threat] > 0) or not _has_another_use(weapon):
            assert weapon.defence is not None
            left[threat] -= weapon.defence.against[threat.column].mean(threat.protection)
            chosen.append(best)
    while chosen and not can_pay(play, ship, chosen):
        chosen.pop()
    return chosen


def can_pay(play: Play, ship: Ship, chosen: list[Assignment]) -> bool:
    try:
        check_defence_power(play.state, ship.side, chosen)
    except Refusal:
        return False
    return True


def cost_of(weapon: System) -> str:
    """What it gives up to fire as point defence."""
    if weapon.one_use:
        return "It has one shot."
    if weapon.power:
        return f"It takes {weapon.power} power{' and biomass' * (weapon.biomass > 0)}."
    is_gun = weapon.gun is not None and not weapon.gun.bare_hulls_only
    return "It cannot then fire at a ship this turn." if is_gun else ""


def _has_another_use(weapon: System) -> bool:
    return bool(cost_of(weapon))


def jobs_of(play: Play, ship: Ship) -> list[Job]:
    """Those that its player has chosen, or else the captain's."""
    view = play.view(ship.side)
    if ship.tag in play.turn["chosen"]:
        order = decisions.chosen(play, [ship], ship.side)
        assert isinstance(order, Repair)
        return order.jobs
    return [job for job in with_regrowth(view, plan_repairs(view)).jobs if job.ship == ship.index]
