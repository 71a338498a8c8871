"""Phase 9: one ship declares all its shots, then rolls them (FT-SEQ-2, FT-FC)."""

from collections.abc import Iterable

from firecon.core.lists import listed
from firecon.core.nearby import on_table
from firecon.core.refusal import Refusal
from firecon.thrust.choices import Choices, Option, options_at, system_slot
from firecon.thrust.combat.can_fire import (
    can_fire,
    check_fire_controls,
    check_firer,
    check_shots,
    open_arcs,
)
from firecon.thrust.combat.damage import Attack, land, land_system_hits
from firecon.thrust.combat.direct_fire import log_attack, roll_shot, sees_through_dust
from firecon.thrust.combat.power import attack_pool, check_fire_power, pay_for_shots, with_dice
from firecon.thrust.combat.reflex import field_against_ship, sent_back, through
from firecon.thrust.model.groups import Group
from firecon.thrust.model.ship import Ship
from firecon.thrust.model.state import State
from firecon.thrust.orders import FIRE, NONE, Fire, Placement, Shot
from firecon.thrust.phases.firers import drop_ships_without_shots, list_firers
from firecon.thrust.phases.hangars import resolve_fighter_losses
from firecon.thrust.phases.notation import (
    LOAD,
    NUMBER,
    SYSTEMS,
    TAG,
    Line,
    Names,
    aim_text,
    grouped,
    load_text,
    only_ship,
)
from firecon.thrust.phases.phase import NEITHER, Decision
from firecon.thrust.phases.power_choices import with_power
from firecon.thrust.space.lines_of_fire import screen_facing, target_arcs
from firecon.thrust.space.sighting import ranges_of
from firecon.thrust.view import ThrustView


def _first_at_its_target(shot: Shot, shots: list[Shot]) -> bool:
    for other in shots:
        if other.target == shot.target:
            return other is shot
    return False


def _attack(state: State, ship: Ship, target: Ship, shots: list[Shot]) -> int:
    arcs = target_arcs(state.table, state.boundaries, ship, target) if state.logging else 0
    dusty = state.table.is_dusty(ship.x, ship.y, target.x, target.y)
    return fire_at(state, ship, target, shots, ship.range_to(target), arcs, dusty)


def fire_at(
    state: State,
    ship: Ship,
    target: Ship,
    shots: list[Shot],
    distance: float,
    arcs: int,
    dusty: bool,
) -> int:
    """Roll and land the checked shots at one target, and give the damage that it sends back.

    `arcs` is only for the log.
    """
    if state.logging:
        arcs &= open_arcs(state.table, ship.thrusted, ship.base)
        for shot in shots:
            if shot.target == target.index:
                arcs &= ship.sheet.systems[shot.weapon].arcs
        log_attack(state, ship, target, distance, arcs)
    screen = screen_facing(target, ship, dusty)
    attack = Attack(target)
    field = field_against_ship(state, attack)
    if dusty:
        mean = 0.0
        for shot in shots:
            gun = ship.sheet.systems[shot.weapon].gun
            if gun is not None and shot.target == target.index:
                mean += gun.loaded(shot.load).mean(distance, screen)
        if not sees_through_dust(state, ship, target, mean):
            return 0
    for shot in shots:
        if shot.target == target.index:
            gun = None if field is None else ship.sheet.systems[shot.weapon].gun
            into = through(field, gun is not None and gun.screened, attack)
            roll_shot(state, ship, shot, distance, screen, into)
            if attack.system_hits:
                land_system_hits(state, attack)
    back = 0 if field is None else field.roll(ship.index)
    land(state, attack)
    return back


def spend(state: State, ship: Ship, shots: list[Shot]) -> None:
    state.spend(ship.index, [ship.sheet.systems[shot.weapon] for shot in shots])


def _battery(view: ThrustView, ship: Ship, enemies: Iterable[Ship], partial: bool) -> Choices[Ship]:
    """A ship's shots at these enemies, or if `partial` at the first that it can fire at."""
    shots: dict[int, list[Option]] = {}
    for enemy in enemies:
        arcs = view.firing_arcs(ship, enemy)
        distance = ship.range_to(enemy)
        for mount in ship.fit.mounts:
            gun = mount.gun
            directed = gun.aimed or gun.needs_fire_control
            able = ship.fit.fire_controls > 0 or not directed
            if able and can_fire(ship, mount, enemy, arcs, distance):
                verb = f"{ship.tag} fire {mount.index + 1} at "
                for option in options_at(verb + enemy.tag, enemy, gun.aimed):
                    option.claim = option.text.removeprefix(verb) if directed else ""
                    option.arcs = arcs & mount.arcs
                    shots.setdefault(mount.index, []).append(option)
        if partial and shots:
            break
    slots = [system_slot(ship, ship.sheet.systems[index], shots[index]) for index in sorted(shots)]
    return with_power(view, Choices(ship, slots, ship.fit.fire_controls, partial=partial))


class FirePhase(Decision[Fire, Ship]):
    name = FIRE
    order_type = Fire
    form = f"hold|fire {SYSTEMS} at {TAG}(?: system ({NUMBER}))?{LOAD}"
    example = "fire 1,2 at R3"
    one_at_a_time = True

    def begin(self, state: State) -> int:
        list_firers(state)
        resolve_fighter_losses(state)
        return self.next_go(state, state.initiative)

    def next_go(self, state: State, side: int) -> int:
        owing = super().next_go(state, side)
        if owing == NEITHER and state.boundaries:
            state.boundaries = {}
        return owing

    def check(self, state: State, side: int, order: Fire) -> None:
        if order.ship == NONE:
            if order.shots or order.strips:
                raise Refusal("", "shots need a ship to fire them", "FT-SEQ-2")
            return
        ship = state.own_ship(side, order.ship, "FT-SEQ-2")
        check_firer(ship)
        shots = order.shots
        self.check_aim(state, ship, order)
        if ship.sheet.powered:
            pool = attack_pool(state.reserves[side], ship)
            check_fire_power(ship, pool, shots, ranges_of(state.ships, ship, shots))
        if not listed(state.ready[side], ship.index):
            raise ship.refusal("it has had its go this turn, or has no shot", "FT-SEQ-2")

    def check_aim(self, state: State, ship: Ship, order: Fire) -> None:
        shots = order.shots
        chosen = 0
        fire_controls = 0
        for shot in shots:
            if _first_at_its_target(shot, shots):
                target = state.ship(shot.target, "FT-FC-1")
                arcs = target_arcs(state.table, state.boundaries, ship, target)
                distance = ship.range_to(target)
                used, chosen = check_shots(state.table, ship, target, shots, chosen, distance, arcs)
                fire_controls += used
        check_fire_controls(ship, order.shots, fire_controls)

    def apply(self, state: State, side: int, order: Fire) -> None:
        if order.ship == NONE:
            state.ready[side] = []
            return
        ship = state.ships[order.ship]
        state.end_go(side, ship.index)
        shots = order.shots
        if ship.sheet.powered:
            pool = attack_pool(state.reserves[side], ship)
            shots = with_dice(ship, pool, shots, ranges_of(state.ships, ship, shots))
        self.roll(state, ship, shots, order.strips)

    def pay(self, state: State, ship: Ship, shots: list[Shot]) -> None:
        if ship.sheet.powered:
            pay_for_shots(state, ship, shots, ranges_of(state.ships, ship, shots))

    def roll(self, state: State, ship: Ship, shots: list[Shot], points: list[Placement]) -> None:
        """Target by target, in the order declared."""
        systems = ship.sheet.systems
        losses = False
        spends = False
        back = 0
        for shot in shots:
            spends = spends or systems[shot.weapon].one_use
            if _first_at_its_target(shot, shots):
                before = state.ships[shot.target]
                back += _attack(state, ship, before, shots)
                after = state.ships[shot.target]
                if after.fit is not before.fit or not after.on_table():
                    drop_ships_without_shots(state, after)
                    losses = True
        self.pay(state, ship, shots)
        if spends:
            spend(state, ship, shots)
        if back:  # once all its declared shots are rolled (FT-RFX-2)
            land(state, sent_back(state, ship.index, back))
            drop_ships_without_shots(state, state.ships[ship.index])
        if losses or spends or back:
            resolve_fighter_losses(state)

    def parse(self, names: Names, lines: list[Line]) -> Fire:
        shots: list[Shot] = []
        for line in lines:
            target = names.ship_index(line.parts[1])
            shots += [
                Shot(weapon, target, line.aim(names, 2), line.load(3)) for weapon in line.systems()
            ]
        return Fire(only_ship(names, lines), shots)

    def format(self, ships: list[Ship], groups: list[Group], order: Fire) -> list[str]:
        if order.ship == NONE:
            return []
        tag = ships[order.ship].tag
        items = [
            (f"{tag} fire", s.weapon, ships[s.target].tag + aim_text(s.system) + load_text(s.load))
            for s in order.shots
        ]
        return grouped(items) or [f"{tag} hold"]

    def actors(self, view: ThrustView) -> list[Ship]:
        return [view.ships[index] for index in view.ready]

    def choices(self, view: ThrustView, unit: Ship) -> Choices[Ship]:
        return _battery(view, unit, sorted(view.enemies(), key=unit.range_to), False)

    def outline(self, view: ThrustView) -> list[Choices[Ship]]:
        near = on_table(view.enemies())
        due = self.actors(view)
        return [_battery(view, s, near.within((s.x, s.y), s.fit.reach), True) for s in due]
