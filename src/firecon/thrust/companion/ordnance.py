"""Launching markers, and saying what each one reaches."""

from typing import Final

from firecon.thrust.choices import Unit
from firecon.thrust.companion.measuring import lay_out
from firecon.thrust.companion.play import Play
from firecon.thrust.design.sheet import System
from firecon.thrust.design.weapons import BURSTS, GUIDED, SEEKS
from firecon.thrust.model.ship import Ship, system_title
from firecon.thrust.model.table import Marker
from firecon.thrust.orders import (
    BREAK_OFF,
    NONE,
    REPEL,
    SCRAMBLE,
    Declare,
    Dive,
    Launch,
    Placement,
    Plot,
    Stage,
    Steer,
)
from firecon.thrust.phases.continuum_launch import ContinuumLaunchPhase, flak_guns
from firecon.thrust.phases.declare import DeclarePhase
from firecon.thrust.phases.launch import (
    LaunchPhase,
    can_launch,
    launch_arcs,
    loaded_racks,
    reach_of,
)
from firecon.thrust.phases.ordnance import home_on, remove_marker
from firecon.thrust.phases.second_stage import SecondStagePhase, least_flight
from firecon.thrust.phases.steer import SteerPhase
from firecon.thrust.space.arcs import COS, SIN, first_arc, mirrored, range_text, turned, within

_LOCKED_ON: Final = ["attacks", SCRAMBLE, BREAK_OFF, REPEL, "defence"]
_LAUNCHING: Final = LaunchPhase()
_CONTINUUM_LAUNCHING: Final = ContinuumLaunchPhase()


def course_through(ship: Ship, arc: int) -> int:
    """The middle of an arc as it lies on the table."""
    return turned(ship.arc_course(), 2 * (arc.bit_length() - 1))


def as_seen(ship: Ship, arcs: int) -> int:
    """Arcs of its sheet as they lie on the table, or the other way about (FT-MOVE-6)."""
    return mirrored(arcs) if ship.rolled else arcs


def ready_racks(play: Play, ship: Ship) -> list[System]:
    """Ignoring the secret plot, so that the list gives nothing away."""
    turn = play.state.turn
    racks = loaded_racks(ship, turn) if can_launch(ship, turn) else []
    if ship.sheet.continuum and (ship.fired or _CONTINUUM_LAUNCHING.is_armed(play.state, ship)):
        racks += flak_guns(ship)
    return [rack for rack in racks if not ship.has_fired(rack.index)]


def launchers(play: Play) -> list[Unit]:
    return [ship for ship in play.state.ships if ready_racks(play, ship)]


def rack_arcs(play: Play, ship: Ship, rack: System, plot: Plot) -> int:
    return as_seen(ship, ship.fit.arcs_of(rack) & launch_arcs(play.state.table, ship, plot))


def launch(
    play: Play, ship: Ship, index: int, distance: float, arc: int, target: Ship | None, fused: bool
) -> None:
    """With no arc or range, it is any that the rack may use. Rockets have a `target`."""
    state = play.state
    rack = ship.system(index, "FT-AMT-1")
    if ship.has_fired(index):
        raise ship.refusal(f"its {system_title(rack)} launches only once", rack.rule)
    arc = arc or first_arc(
        rack_arcs(play, ship, rack, state.plots[ship.side]) or as_seen(ship, rack.arcs) or 1
    )
    if not ship.sheet.continuum and (target is not None or fused):
        raise ship.refusal(f"its {system_title(rack)} takes no target and no fuse", rack.rule)
    if distance == 0.0 and rack.two_stage:
        distance = least_flight(reach_of(ship, rack, state.turn, ship.salvoes))
    distance = max(distance, 0.01)  # at range 0 it would be in every arc
    course = course_through(ship, arc)
    x, y = SIN[course] * distance, COS[course] * distance
    placement = Placement(index, x, y, NONE if target is None else target.index, fused)
    if target is not None:
        lay_out(play, {target.tag: distance, ship.tag: 0.0}, course)
    phase = _CONTINUUM_LAUNCHING if ship.sheet.continuum else _LAUNCHING
    state.ready[ship.side] = [ship.index]  # ships launch in any order
    phase.check(state, ship.side, Launch(ship.index, [placement]))
    phase.apply(state, ship.side, Launch(ship.index, [placement]))
    state.ready[ship.side] = []
    state.edit(ship.index).fired = [*ship.fired, index]


def missile_owners(play: Play) -> list[Unit]:
    return [
        marker
        for marker in play.state.markers
        if marker.warhead.flight == GUIDED or marker.coasting
    ]


def fly_missiles(play: Play) -> None:
    for side in range(2):
        SteerPhase().apply(play.state, side, Steer([]))
        SecondStagePhase().apply(play.state, side, Stage([]))


def measure_burst(play: Play, marker: Marker, distances: dict[str, float]) -> None:
    if marker.warhead.flight != BURSTS:
        raise play.state.ships[marker.ship].refusal(f"its M{marker.number} does not burst", "")
    play.turn["near"][f"M{marker.number}"] = distances


def seek(play: Play, marker: Marker, target: Ship | None, distance: float, system: int) -> None:
    state = play.state
    owner = state.ships[marker.ship]
    its = f"its M{marker.number}"
    warhead = marker.warhead
    if warhead.flight == BURSTS:
        raise owner.refusal(f"{its} bursts, and picks no target", "")
    if owner.sheet.continuum:
        raise owner.refusal(f"{its} locks on by the ranges that it was given", "CON-MIS-2")
    marker = state.edit_marker(marker.number)
    marker.target = NONE
    marker.aim = NONE
    if target is None:
        return
    if warhead.flight == GUIDED:
        marker.y = -distance
        order = Declare([], [Dive(marker.number, target.index, system)])
        declaring = DeclarePhase()
        declaring.check(state, marker.side, order)
        declaring.apply(state, marker.side, order)
        return
    reach = warhead.homing_on(target.vector)
    if target.side == marker.side:
        raise owner.refusal(f"{its} does not attack a friend", "FT-SM-2")
    if not within(distance, reach):
        raise owner.refusal(f"{its} reaches {reach:g} mu, not {range_text(distance)}", "FT-SM-2")
    home_on(state, marker, target, distance, 1, 1)


def drop_lost_targets(play: Play) -> None:
    state = play.state
    for marker in state.markers:
        if marker.target == NONE or state.ships[marker.target].on_table():
            continue
        if not state.ships[marker.ship].sheet.continuum:
            seek(play, marker, None, 0.0, NONE)
        elif play.phase in _LOCKED_ON:  # until then, the referee sees to it
            remove_marker(state, marker, "wasted", "CON-MIS-2")


def waste_salvoes(play: Play) -> None:
    for marker in play.state.markers:
        if marker.warhead.flight == SEEKS and marker.target == NONE and not marker.coasting:
            remove_marker(play.state, marker, "wasted", "FT-SM-2")
