"""Markers homing in phase 6, and striking in phase 8 (FT-AMT, FT-SM, FT-PH-4)."""

from typing import Final, Literal

from firecon.thrust.combat.damage import Attack, attack_on, land_system_hits
from firecon.thrust.combat.warheads import roll_blast, roll_missile, roll_salvo
from firecon.thrust.design.weapons import BURSTS, FLAK, GUIDED, SEEKS
from firecon.thrust.model.groups import FLYING, FULL_GROUP
from firecon.thrust.model.near import Near
from firecon.thrust.model.ship import Ship
from firecon.thrust.model.state import State
from firecon.thrust.model.table import Marker
from firecon.thrust.orders import NONE
from firecon.thrust.phases.hangars import lose_fighters
from firecon.thrust.secrets.hiding import blast_hidden
from firecon.thrust.space.arcs import TOLERANCE, length, within

MarkerEnd = Literal["wasted", "shot_down", "burnt_out", "blast", "jump", "missed"]
_ANY_RANGE: Final = 1e18


def burst_point(x: float, y: float, homing: float, to_x: float, to_y: float) -> tuple[float, float]:
    """Where a marker bursts: it closes on its target however far off that is (FT-AMB-12)."""
    distance = length(to_x - x, to_y - y)
    if distance <= homing:
        return to_x, to_y
    share = homing / distance
    return x + (to_x - x) * share, y + (to_y - y) * share


def remove_marker(state: State, marker: Marker, cause: MarkerEnd, rule: str) -> None:
    if marker.warhead.flight == FLAK:  # it is a gun's shot, which nothing can undo (CON-WPN-8)
        return
    state.markers = [other for other in state.markers if other.number != marker.number]
    if state.logging:
        state.log({"kind": "marker_gone", "rule": rule, "marker": marker.number, "cause": cause})


def home_markers(state: State) -> None:
    for marker in state.markers:
        if marker.warhead.flight != GUIDED and marker.warhead.homing > 0.0:
            _home(state, marker)


def choose_nearest(state: State, marker: Marker, ships: list[Ship]) -> tuple[Ship, float, int, int]:
    """The nearest ship, its range, how many were as near, and the die that chose among those."""
    nearest: list[Ship] = []
    least = 0.0
    for ship in ships:
        distance = marker.range_to(ship.x, ship.y)
        if not nearest or distance < least - TOLERANCE:
            nearest = [ship]
            least = distance
        elif within(distance, least):
            nearest.append(ship)
    die = state.dice.roll(len(nearest)) if len(nearest) > 1 else 1
    return nearest[die - 1], least, len(nearest), die


def _home(state: State, marker: Marker) -> None:
    warhead = marker.warhead
    seeks = warhead.flight == SEEKS
    seen: list[Ship] = []
    for ship in state.ships:
        if ship.side != marker.side and ship.on_table():
            reach = warhead.homing_on(ship.vector) if seeks else _ANY_RANGE
            if marker.sees(state.table, ship.x, ship.y, reach):
                seen.append(ship)
    if seen:
        target, distance, tied, die = choose_nearest(state, marker, seen)
        home_on(state, marker, target, distance, tied, die)
    elif seeks:
        remove_marker(state, marker, "wasted", "FT-SM-2")


def home_on(
    state: State, marker: Marker, target: Ship, distance: float, tied: int, die: int
) -> None:
    warhead = marker.warhead
    seeks = warhead.flight == SEEKS
    marker = state.edit_marker(marker.number)
    if seeks:
        marker.target = target.index
    else:
        homing = warhead.homing_on(target.vector)  # FT-AMB-24
        marker.x, marker.y = burst_point(marker.x, marker.y, homing, target.x, target.y)
    log_homing(state, marker, target, distance, tied, die, "FT-SM-2" if seeks else "FT-AMB-12")


def log_homing(
    state: State, marker: Marker, target: Ship, distance: float, tied: int, die: int, rule: str
) -> None:
    if state.logging:
        state.log(
            {
                "kind": "home",
                "rule": rule,
                "marker": marker.number,
                "target": target.index,
                "distance": distance,
                "tied": tied,
                "die": die,
                "x": marker.x,
                "y": marker.y,
            }
        )


def near_burst(state: State, marker: Marker) -> Near:
    near = Near()
    table = state.table
    radius = marker.warhead.blast_radius(marker.strength)
    for ship in state.ships:
        if marker.sees(table, ship.x, ship.y, radius):
            near.ships[ship.index] = marker.range_to(ship.x, ship.y)
    for group in state.groups:
        if marker.sees(table, group.x, group.y, radius):
            near.groups[group.index] = marker.range_to(group.x, group.y)
    for other in state.markers if marker.warhead.radius or marker.warhead.locks else []:
        if marker.sees(table, other.x, other.y, radius):
            near.markers[other.number] = marker.range_to(other.x, other.y)
    return near


def log_burst(state: State, marker: Marker, radius: float, rule: str) -> None:
    if state.logging:
        state.log(
            {
                "kind": "burst",
                "rule": rule,
                "marker": marker.number,
                "x": marker.x,
                "y": marker.y,
                "strength": marker.strength,
                "radius": radius,
            }
        )


def burst(state: State, marker: Marker, near: Near, attacks: dict[int, Attack]) -> None:
    """Roll for each ship in the blast, friend or enemy (FT-AMB-17)."""
    warhead = marker.warhead
    rule = warhead.blast_rule
    radius = warhead.blast_radius(marker.strength)
    log_burst(state, marker, radius, rule)
    if marker.strength == 0:
        return
    for index, distance in near.ships.items():
        ship = state.ships[index]
        if ship.on_table() and warhead.blast_dice(marker.strength, distance) > 0:
            roll_blast(state, marker, ship, distance, attack_on(attacks, ship))
    blast_hidden(state, marker)
    for index, distance in near.groups.items():
        if state.groups[index].place == FLYING and within(distance, radius):
            lose_fighters(state, index, FULL_GROUP, "blast", rule)
    for other in state.markers if warhead.radius else []:
        caught = other.number in near.markers and within(near.markers[other.number], radius)
        if caught and other.warhead.flight != BURSTS:
            remove_marker(state, other, "blast", rule)


def resolve_bursts(state: State, attacks: dict[int, Attack]) -> None:
    """Resolve bursts, first, since they can destroy missiles and fighters on their way in."""
    for marker in state.markers:
        if marker.warhead.flight == BURSTS:
            burst(state, marker, near_burst(state, marker), attacks)


def resolve_missiles(state: State, attacks: dict[int, Attack]) -> None:
    flying_on: list[Marker] = []
    for marker in state.markers:
        flight = marker.warhead.flight
        if flight == BURSTS:
            continue
        if marker.strength == 0:
            remove_marker(state, marker, "shot_down", "FT-PD-2")
        elif flight == SEEKS:
            roll_salvo(state, marker, attack_on(attacks, state.ships[marker.target]))
        elif marker.target != NONE:
            attack = attack_on(attacks, state.ships[marker.target])
            roll_missile(state, marker, attack)
            land_system_hits(state, attack)
        elif marker.turns_left == 0:
            remove_marker(state, marker, "burnt_out", "FT-HM-1")
        else:
            flying_on.append(marker)
    state.markers = flying_on
