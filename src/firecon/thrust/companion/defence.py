"""Point defence, which is all assigned and then all rolled, and the attacks that get through."""

from typing import Final

from firecon.core.refusal import Refusal
from firecon.thrust.choices import Unit
from firecon.thrust.combat.damage import Attack
from firecon.thrust.companion.craft import set_out_attacks
from firecon.thrust.companion.fighters import contacts
from firecon.thrust.companion.measuring import lay_out_mines
from firecon.thrust.companion.ordnance import waste_salvoes
from firecon.thrust.companion.play import FAR, Play
from firecon.thrust.design.ship_design import CONTINUUM
from firecon.thrust.design.weapons import BURSTS
from firecon.thrust.editions import decisions_of
from firecon.thrust.model.near import Near
from firecon.thrust.model.ship import Ship, edition_of
from firecon.thrust.model.table import Marker
from firecon.thrust.order_text import format_order, parse_order
from firecon.thrust.orders import DEFEND, NONE, Assignment, Defend
from firecon.thrust.phases import continuum_ordnance
from firecon.thrust.phases.continuum_defend import can_split
from firecon.thrust.phases.defend import DefendPhase, check_defence, defend, strike_home
from firecon.thrust.phases.ordnance import burst
from firecon.thrust.phases.threats import Threat, choices, defence_of, marker_threat
from firecon.thrust.space.arcs import within

_NO_DISTANCES: Final[dict[str, float]] = {}


def _near(play: Play, marker: Marker) -> Near:
    return play.near(play.turn["near"].get(f"M{marker.number}", _NO_DISTANCES))


def _in_blast(play: Play, marker: Marker) -> list[Ship]:
    radius = marker.warhead.blast_radius(marker.warhead.strength)
    ships = play.state.ships
    return [
        ships[i] for i, distance in _near(play, marker).ships.items() if within(distance, radius)
    ]


def _phase(play: Play) -> DefendPhase:
    phase = decisions_of(play.state.ships)[DEFEND]
    assert isinstance(phase, DefendPhase)
    return phase


def threats_now(play: Play) -> list[Threat]:
    state = play.state
    found: list[Threat] = []
    for marker in state.markers:
        if marker.strength:
            found.append(marker_threat(state.ships, marker, _in_blast(play, marker)))
            found[-1].loose = marker.coasting  # CON-MIS-3
    groups = [group.copy() for group in state.groups]
    for group in groups:  # so that only those in a dogfight touch
        group.y = 0.0 if contacts(play, group) else FAR * (group.side + 1)
    for threat in _phase(play).threats(state.table, state.ships, [], groups):
        threat.y = 0.0
        found.append(threat)
    return found


def close_range(ship: Ship, each: Assignment, threat: Threat) -> float:
    """Beyond which the weapon has fewer dice; 0 if the range cannot matter (CON-PD-2)."""
    weapon = ship.sheet.systems[each.weapon]
    defence = defence_of(ship, weapon)
    apart = each.covering != NONE or threat.loose
    return defence.close if defence is not None and apart and can_split(ship, weapon) else 0.0


def defenders(play: Play) -> list[Unit]:
    state = play.state
    found = threats_now(play)
    able = [w[0].ship for side in range(2) for w in choices(state.table, state.ships, found, side)]
    return [ship for ship in state.ships if ship.index in able]


def assign(play: Play, ship: Ship, assignments: list[Assignment], far: list[int]) -> None:
    """`far` lists the weapons that fire beyond their close range."""
    state = play.state
    order = Defend(assignments)
    check_defence(state, ship.side, order, threats_now(play))
    for each in assignments:
        if each.split and not can_split(ship, ship.sheet.systems[each.weapon]):
            raise ship.refusal("that weapon cannot split its fire", "CON-PD-2")
        if each.split and each.weapon in far:
            raise ship.refusal("it has one die at that range, and none to split", "CON-PD-2")
    play.turn["defences"][ship.tag] = format_order(state.ships, state.groups, order)
    play.turn["far"][ship.tag] = far


def assigned(play: Play, ship: Ship, found: list[Threat]) -> list[Assignment] | None:
    """None if it has been given none, or an override has spoilt them."""
    state = play.state
    if ship.tag not in play.turn["defences"]:
        return None
    text = play.turn["defences"][ship.tag]
    order = parse_order(state.ships, state.groups, state.turn, DEFEND, text)
    assert isinstance(order, Defend)
    try:
        check_defence(state, ship.side, order, found)
    except Refusal:
        return None
    return order.assignments


def _defend(play: Play, found: list[Threat], attacks: dict[int, Attack]) -> None:
    """A weapon at a time, with its ship set back if it fires beyond its close range."""
    state = play.state
    weapons: dict[tuple[int, int], list[Assignment]] = {}
    for ship in state.ships:
        for each in assigned(play, ship, found) or []:
            weapons.setdefault((each.ship, each.weapon), []).append(each)
    for shots in weapons.values():
        first = shots[0]
        ship = state.edit(first.ship)
        if first.weapon in play.turn["far"].get(ship.tag, []):
            ship.y = -FAR
        defend(state, Defend(shots), found, attacks)
        state.edit(first.ship).y = 0.0


def resolve_attacks(play: Play) -> None:
    state = play.state
    waste_salvoes(play)
    attacks: dict[int, Attack] = {}
    _defend(play, threats_now(play), attacks)
    set_out_attacks(play)
    bursts = [marker for marker in state.markers if marker.warhead.flight == BURSTS]
    if edition_of(state.ships) != CONTINUUM:
        for marker in bursts:
            burst(state, marker, _near(play, marker), attacks)
        strike_home(state, attacks)
        return
    bolts = [marker.number for marker in bursts if marker.warhead.radius > 0.0]
    for number in bolts + [marker.number for marker in bursts if marker.number not in bolts]:
        for marker in [each for each in state.markers if each.number == number]:
            lay_out_mines(play, play.turn["near"].get(f"M{number}", _NO_DISTANCES))
            continuum_ordnance.burst(state, marker, _near(play, marker), attacks)
    _phase(play).strike(state, attacks)
