"""Anti-matter torpedoes: placing, homing and bursting (FT-AMT)."""

from firecon.core.refusal import Refusal
from firecon.thrust.arcs import TOLERANCE, arc_names, arcs_toward, length, within
from firecon.thrust.damage import Attack
from firecon.thrust.fit import SPENT
from firecon.thrust.helm import STRAIGHT_ON
from firecon.thrust.orders import NONE, Launch
from firecon.thrust.ship import Ship, called
from firecon.thrust.sighting import open_arcs
from firecon.thrust.state import State
from firecon.thrust.table import Marker
from firecon.thrust.weapons import PLAIN, blast_dice


def can_launch(ship: Ship) -> bool:
    return len(ship.fit.racks) > 0 and ship.fit.fire_controls > 0 and ship.in_control()


def list_launchers(state: State) -> None:
    state.ready = [[], []]
    for ship in state.ships:
        if can_launch(ship):
            state.ready[ship.side].append(ship.index)


def check_launch(state: State, side: int, order: Launch) -> None:
    if order.ship == NONE:
        if order.placements:
            raise Refusal("", "ordnance needs a ship to launch it", "FT-SEQ-1")
        return
    ship = state.own_ship(side, order.ship, "FT-SEQ-1")
    ship.require_control()
    if ship.fit.fire_controls == 0:
        raise ship.refusal("it needs a working fire control to launch", "FT-FC-2")
    thrusting = state.plots[side].get(ship.index, STRAIGHT_ON).change != 0
    chosen: list[int] = []
    for placement in order.placements:
        rack = ship.system(placement.rack, "FT-AMT-1")
        warhead = rack.warhead
        if warhead is None:
            raise ship.refusal(f"its {called(rack)} is not ordnance", "FT-AMT-1")
        if not ship.fit.works(rack):
            raise ship.refusal(f"its {called(rack)} is lost or spent", rack.rule)
        if rack.index in chosen:
            raise ship.refusal(f"its {called(rack)} launches only once", rack.rule)
        chosen.append(rack.index)
        dx = placement.x - ship.x
        dy = placement.y - ship.y
        if not within(length(dx, dy), warhead.reach):
            reason = f"its {called(rack)} reaches {warhead.reach:g} mu, not {length(dx, dy):.2f}"
            raise ship.refusal(reason, rack.rule)
        arcs = arcs_toward(ship.course, dx, dy) & rack.arcs
        if arcs == 0:
            reason = f"its {called(rack)} launches through {' '.join(arc_names(rack.arcs))} only"
            raise ship.refusal(reason, rack.rule)
        if arcs & open_arcs(state.table, thrusting) == 0:
            raise ship.refusal("it cannot launch aft this turn", "FT-ARC-2")
    if ship.index not in state.ready[side]:
        raise ship.refusal("it has had its go this turn, or has nothing to launch", "FT-SEQ-1")


def launch(state: State, side: int, order: Launch) -> None:
    if order.ship == NONE:
        state.ready[side] = []
        return
    ship = state.ships[order.ship]
    state.stand_down(ship)
    if not order.placements:
        return
    markers = state.markers.copy()
    racks = [ship.sheet.systems[placement.rack] for placement in order.placements]
    for rack, placement in zip(racks, order.placements, strict=True):
        assert rack.warhead is not None
        state.markers_placed += 1
        number = state.markers_placed
        x = placement.x
        y = placement.y
        markers.append(Marker(number, side, ship.index, rack.index, rack.warhead, x, y))
        if state.logging:
            state.log(
                {
                    "kind": "launch",
                    "rule": rack.rule,
                    "ship": ship.index,
                    "system": rack.index,
                    "marker": number,
                    "x": x,
                    "y": y,
                }
            )
    state.markers = markers
    state.refit(ship.index, ship.fit.without(racks, SPENT), racks, "spent", racks[0].rule)


def homed(x: float, y: float, homing: float, to_x: float, to_y: float) -> tuple[float, float]:
    """Where a marker bursts: it closes on its target however far off that is (FT-AMB-12)."""
    distance = length(to_x - x, to_y - y)
    if distance <= homing:
        return to_x, to_y
    share = homing / distance
    return x + (to_x - x) * share, y + (to_y - y) * share


def home_markers(state: State) -> None:
    state.markers = [_home(state, marker) for marker in state.markers]


def _home(state: State, marker: Marker) -> Marker:
    nearest: list[Ship] = []
    least = 0.0
    for ship in state.ships:
        if ship.side != marker.side and ship.on_table():
            distance = length(ship.x - marker.x, ship.y - marker.y)
            if not nearest or distance < least - TOLERANCE:
                nearest = [ship]
                least = distance
            elif within(distance, least):
                nearest.append(ship)
    if not nearest:
        return marker
    die = state.dice.roll(len(nearest)) if len(nearest) > 1 else 1
    target = nearest[die - 1]
    x, y = homed(marker.x, marker.y, marker.warhead.homing, target.x, target.y)
    if state.logging:
        state.log(
            {
                "kind": "home",
                "rule": "FT-AMB-12",
                "marker": marker.number,
                "target": target.index,
                "distance": least,
                "tied": len(nearest),
                "die": die,
                "x": x,
                "y": y,
            }
        )
    return marker.moved_to(x, y)


def attack_on(attacks: dict[int, Attack], ship: Ship) -> Attack:
    """All that strikes a ship in phase 8 is one attack (FT-THR-2)."""
    if ship.index not in attacks:
        attacks[ship.index] = Attack(ship)
    return attacks[ship.index]


def burst(state: State, marker: Marker, strength: int, attacks: dict[int, Attack]) -> None:
    """Roll for each ship in the blast, friend or enemy (FT-AMT-2, FT-AMB-17)."""
    if state.logging:
        state.log(
            {
                "kind": "burst",
                "rule": "FT-AMT-2",
                "marker": marker.number,
                "x": marker.x,
                "y": marker.y,
                "strength": strength,
            }
        )
    blast = marker.warhead.blast
    for ship in state.ships:
        distance = length(ship.x - marker.x, ship.y - marker.y)
        dice = blast_dice(strength, distance) if ship.on_table() else 0
        if dice == 0:
            continue
        attack = attack_on(attacks, ship)
        armour = attack.armour
        hull = attack.hull
        roll = blast.roll(state.dice, dice, ship.screen())
        attack.take(blast, roll, PLAIN)
        if state.logging:
            state.log(
                {
                    "kind": "blast",
                    "rule": "FT-AMT-2",
                    "marker": marker.number,
                    "target": ship.index,
                    "distance": distance,
                    "screen": ship.screen(),
                    "dice": roll.waves[0],
                    "damage": roll.total,
                    "armour": attack.armour - armour,
                    "hull": attack.hull - hull,
                }
            )
