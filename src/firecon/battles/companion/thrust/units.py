"""Ships, groups and markers as a seat sees them."""

from firecon.battles.companion.thrust import views
from firecon.battles.companion.thrust.seats import Seats
from firecon.battles.companion.thrust.wording import marker_instruction, ship_notes
from firecon.thrust.companion.fighters import contacts
from firecon.thrust.companion.move_steps import on_the_clock
from firecon.thrust.companion.moves import shown_order
from firecon.thrust.companion.play import Play
from firecon.thrust.design.weapons import FLIGHTS, NEEDLE
from firecon.thrust.model.fit import STATUS_NAMES
from firecon.thrust.model.groups import IDLE, NONE, ON_MARKER, ON_SHIP, PLACE_NAMES, Group
from firecon.thrust.model.ship import FATE_NAMES, Ship
from firecon.thrust.model.table import Marker


def ship_view(play: Play, seats: Seats, seat: int | None, ship: Ship) -> views.ShipView:
    plot, fate = play.state.plots[ship.side], ship.fate
    notes = ship_notes(play, ship, seat in seats.players(ship.side))
    if seat is not None and seats.seats[seat].side == ship.side:
        ship = play.state.secrets.selves.get(ship.index, ship)
    written = shown_order(play, ship, plot) if ship.index in plot.moves else None
    return {
        "tag": ship.tag,
        "name": ship.name,
        "side": ship.side,
        "seat": seats.owner(ship),
        "yours": seats.owner(ship) == seat,
        "captain": seats.is_captains(ship),
        "fate": FATE_NAMES[fate],
        "hull_lost": ship.hull_lost,
        "hull_left": ship.hull_left(),
        "armour": ship.armour,
        "status": [STATUS_NAMES[ship.fit.status_of(system)] for system in ship.sheet.systems],
        "drive_hits": ship.fit.drive_hits,
        "thrust": ship.fit.thrust,
        "salvoes": ship.salvoes,
        "course": ship.course,
        "velocity": ship.velocity,
        "drift": on_the_clock(ship.drift_x, ship.drift_y) if ship.vector else None,
        "rolled": ship.rolled,
        "jumping": ship.jumping,
        "fired": ship.fired,
        "notes": notes,
        "order": play.turn["shown"].get(ship.tag, written),
    }


def group_view(play: Play, seats: Seats, seat: int | None, group: Group) -> views.GroupView:
    ships, groups = play.state.ships, play.state.groups
    ward = ships[group.ward_ship].tag if group.ward_ship != NONE else None
    targets = [
        f"M{n}"
        if group.attack == ON_MARKER
        else (ships if group.attack == ON_SHIP else groups)[n].tag
        for n in ([] if group.attack == IDLE else group.targets)
    ]
    return {
        "tag": group.tag,
        "name": group.kind.name,
        "side": group.side,
        "seat": seats.owner(group),
        "yours": seats.owner(group) == seat,
        "captain": seats.is_captains(group),
        "place": PLACE_NAMES[group.place],
        "carrier": ships[group.carrier].tag,
        "fighters": group.fighters,
        "endurance": group.endurance,
        "armed": group.armed,
        "move": group.pace,
        "pursuing": None if group.pursuing == NONE else ships[group.pursuing].tag,
        "ward": groups[group.ward_group].tag if group.ward_group != NONE else ward,
        "contacts": [other.tag for other in contacts(play, group)],
        "targets": targets,
    }


def marker_view(play: Play, marker: Marker) -> views.MarkerView:
    ships, warhead, tag = play.state.ships, marker.warhead, f"M{marker.number}"
    near = play.turn["near"].get(tag, {})
    source = (
        ships[marker.ship].sheet.systems[marker.rack]
        if marker.group == NONE
        else play.state.groups[marker.group].built.arms[marker.rack]
    )
    return {
        "tag": tag,
        "name": source.name.removesuffix(" launcher"),
        "side": marker.side,
        "ship": ships[marker.ship].tag,
        "flight": FLIGHTS[warhead.flight],
        "needle": warhead.effect == NEEDLE,
        "strength": marker.strength,
        "radius": warhead.blast_radius(warhead.strength),
        "homing": warhead.homing,
        "instruction": marker_instruction(play, marker),
        "target": None if marker.target == NONE else ships[marker.target].tag,
        "near": [{"unit": unit, "range": distance} for unit, distance in near.items()],
    }
