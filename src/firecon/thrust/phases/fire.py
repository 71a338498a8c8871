"""Phase 9: one ship declares all its shots, then rolls them (FT-SEQ-2, FT-FC)."""

from firecon.core.refusal import Refusal
from firecon.thrust.combat.damage import Attack, land
from firecon.thrust.design.sheet import System
from firecon.thrust.design.weapons import Gun
from firecon.thrust.model.fit import SPENT, WRECKED
from firecon.thrust.model.ship import Ship, system_title
from firecon.thrust.model.state import State
from firecon.thrust.orders import NONE, Fire, Shot
from firecon.thrust.phases.firers import drop_ships_without_shots
from firecon.thrust.space.arcs import arc_names, first_arc, range_text, within
from firecon.thrust.space.lines_of_fire import open_arcs, target_arcs, unprotected


def _targets(shots: list[Shot]) -> list[int]:
    targets: list[int] = []
    for shot in shots:
        if not targets or (shot.target != targets[-1] and shot.target not in targets):
            targets.append(shot.target)
    return targets


def check_fire(state: State, side: int, order: Fire) -> None:
    if order.ship == NONE:
        if order.shots:
            raise Refusal("", "shots need a ship to fire them", "FT-SEQ-2")
        return
    ship = state.own_ship(side, order.ship, "FT-SEQ-2")
    ship.require_control()
    if ship.shrouded:
        raise ship.refusal("it is shrouded", "FT-PH-5")
    if ship.jumping:
        raise ship.refusal("it is making ready to jump", "FT-END-2")
    chosen: list[int] = []
    fire_controls = 0
    for index in _targets(order.shots):
        target = state.ship(index, "FT-FC-1")
        if target.side == side:
            raise ship.refusal(f"{target.title()} is a friend", "FT-FC-1")
        fire_controls += _check_attack(state, ship, target, order.shots, chosen)
    if fire_controls > ship.fit.fire_controls:
        reason = f"these shots need {fire_controls} fire control; it has {ship.fit.fire_controls}"
        aimed = any(shot.system != NONE for shot in order.shots)
        raise ship.refusal(reason, "FT-FC-4" if aimed else "FT-FC-1")
    if ship.index not in state.ready[side]:
        raise ship.refusal("it has had its go this turn, or has no shot", "FT-SEQ-2")


def _check_attack(
    state: State, ship: Ship, target: Ship, shots: list[Shot], chosen: list[int]
) -> int:
    """Check the shots at one target, and count the fire controls that they take."""
    distance = ship.range_to(target)
    arcs = target_arcs(state.boundaries, ship, target)
    allowed = open_arcs(state.table, ship.thrusted)
    directed = 0
    aimed_at: list[int] = []
    for shot in shots:
        if shot.target != target.index:
            continue
        system = ship.ready_weapon(shot.weapon, chosen, "FT-SEQ-2")
        gun = system.gun
        if gun is None:
            raise ship.refusal(f"its {system_title(system)} cannot fire at ships", "FT-SEQ-1")
        if not within(distance, gun.reach):
            reason = f"its {system_title(system)} reaches {gun.reach:g} mu"
            raise ship.refusal(
                f"{reason}; {target.title()} is at {range_text(distance)}", system.rule
            )
        if system.arcs & arcs == 0:
            reason = f"{target.title()} is in arc {'/'.join(arc_names(arcs))}"
            raise ship.refusal(
                f"{reason}, where its {system_title(system)} does not bear", "FT-ARC-1"
            )
        # At range 0 the firer picks the arc, but one arc must serve every shot.
        arcs &= system.arcs & allowed
        if arcs == 0:
            when = " after changing velocity" if state.table.options.aft_fire else ""
            raise ship.refusal(f"it cannot fire aft{when}", "FT-ARC-2")
        if gun.bare_hulls_only and not unprotected(target):
            reason = f"its {system_title(system)} cannot hurt a ship with screens or armour"
            raise ship.refusal(reason, "FT-PD-4")
        if gun.aimed:
            _check_aim(ship, system, target, shot.system)
            if shot.system not in aimed_at:
                aimed_at.append(shot.system)
        elif shot.system != NONE:
            raise ship.refusal(f"its {system_title(system)} cannot aim at a system", "FT-NDL-1")
        elif gun.needs_fire_control:
            directed = 1
    return directed + len(aimed_at)


def _check_aim(ship: Ship, weapon: System, target: Ship, index: int) -> None:
    if index == NONE:
        raise ship.refusal(f"its {system_title(weapon)} must name a system", "FT-NDL-1")
    system = target.system(index, "FT-NDL-1")
    if system.core:
        raise ship.refusal("core systems cannot be aimed at", "FT-NDL-1")
    if not target.fit.works(system):
        reason = f"the {system_title(system)} of {target.title()} is already out"
        raise ship.refusal(reason, "FT-NDL-1")


def fire(state: State, side: int, order: Fire) -> None:
    """Roll the shots target by target, in the order declared."""
    if order.ship == NONE:
        state.ready[side] = []
        return
    ship = state.ships[order.ship]
    state.end_go(ship)
    for index in _targets(order.shots):
        before = state.ships[index]
        _attack(state, ship, before, order.shots)
        after = state.ships[index]
        if after.fit is not before.fit or not after.on_table():
            drop_ships_without_shots(state, after)
    systems = ship.sheet.systems
    spent = [systems[shot.weapon] for shot in order.shots if systems[shot.weapon].one_use]
    if spent:
        state.refit(ship.index, ship.fit.without(spent, SPENT), spent, "spent", spent[0].rule)


def _attack(state: State, ship: Ship, target: Ship, shots: list[Shot]) -> None:
    distance = ship.range_to(target)
    if state.logging:
        _log_attack(state, ship, target, shots)
    attack = Attack(target)
    for shot in shots:
        if shot.target == target.index:
            system = ship.sheet.systems[shot.weapon]
            gun = system.gun
            assert gun is not None
            _shoot(state, ship, gun, shot, distance, target.screen(), attack)
    land(state, attack)


def _shoot(
    state: State, ship: Ship, gun: Gun, shot: Shot, distance: float, screen: int, attack: Attack
) -> None:
    band = gun.band_at(distance)
    assert band is not None
    armour = attack.armour
    hull = attack.hull
    roll = band.mechanic.roll(state.dice, band.dice, screen)
    attack.take(band.mechanic, roll, gun.armour)
    state.tally.add(ship.side, ship.sheet.systems[shot.weapon].name, roll.total)
    if state.logging:
        state.log(
            {
                "kind": "shot",
                "rule": ship.sheet.systems[shot.weapon].rule,
                "ship": ship.index,
                "system": shot.weapon,
                "target": shot.target,
                "aimed_at": shot.system if gun.aimed else None,
                "needs": band.needs,
                "screen": screen if len(band.mechanic.hits) > 1 else 0,
                "dice": roll.waves,
                "hits": sum(roll.hits),
                "damage_dice": roll.damage_dice,
                "damage": roll.total,
                "armour": attack.armour - armour,
                "hull": attack.hull - hull,
            }
        )
    if gun.aimed:
        for face in roll.waves[0]:
            if face in gun.knockout:
                _knock_out(state, state.ships[shot.target], shot.system)


def _knock_out(state: State, target: Ship, index: int) -> None:
    system = target.sheet.systems[index]
    if target.fit.works(system):
        fit = target.fit.without([system], WRECKED)
        state.refit(target.index, fit, [system], "needle", "FT-NDL-1")


def _log_attack(state: State, ship: Ship, target: Ship, shots: list[Shot]) -> None:
    arcs = target_arcs(state.boundaries, ship, target) & open_arcs(state.table, ship.thrusted)
    for shot in shots:
        if shot.target == target.index:
            arcs &= ship.sheet.systems[shot.weapon].arcs
    state.log(
        {
            "kind": "attack",
            "rule": "FT-SEQ-2",
            "ship": ship.index,
            "target": target.index,
            "distance": ship.range_to(target),
            "arc": arc_names(first_arc(arcs))[0],
        }
    )
