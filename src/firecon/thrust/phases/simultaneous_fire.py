"""Continuum's phase 11: ships fire in turn, and the losses wait until all have (CON-SEQ-2)."""

from dataclasses import replace

from firecon.thrust.choices import Area, Choices, Option, Slot, system_slot
from firecon.thrust.combat.damage import Attack
from firecon.thrust.combat.direct_fire import log_attack, sees_through_dust
from firecon.thrust.combat.gunsight import (
    Gunsight,
    Sensors,
    is_loaded,
    magazine_of,
    may_be_named,
    needle_of,
    ready_mount,
    rounds_left,
)
from firecon.thrust.combat.parties import deliver, is_transporter, marines_of, may_help
from firecon.thrust.combat.power import check_load
from firecon.thrust.combat.reflex import field_against_ship, mark_volleys
from firecon.thrust.combat.volleys import roll_volley, spend_one_use, use_up
from firecon.thrust.design.sheet import Mount
from firecon.thrust.design.weapons import Gun
from firecon.thrust.model.busy import REFLEX
from firecon.thrust.model.groups import FLYING, Group
from firecon.thrust.model.ship import Ship, system_title
from firecon.thrust.model.state import State
from firecon.thrust.orders import NONE, Fire, Placement, Shot
from firecon.thrust.phases.fire import FirePhase
from firecon.thrust.phases.firers import settle_boundary
from firecon.thrust.phases.hangars import resolve_fighter_losses
from firecon.thrust.phases.notation import LOAD, NUMBER, POINT, SYSTEMS, TAG, Line, Names, only_ship
from firecon.thrust.phases.power_choices import with_power
from firecon.thrust.phases.strips import fire_strip
from firecon.thrust.space.arcs import ALL_ARCS, length, within
from firecon.thrust.space.sighting import gunsight, is_afloat, is_ahead
from firecon.thrust.view import ThrustView


def mount_of(ship: Ship, index: int) -> Mount:
    """The mount of a shot that has been checked."""
    for mount in ship.fit.mounts:
        if mount.index == index:
            return mount
    raise LookupError(index)


def gun_of(ship: Ship, mount: Mount, named: bool) -> Gun:
    return (needle_of(ship, mount) if named else None) or mount.gun


def gun_fired(ship: Ship, shot: Shot) -> Gun:
    return gun_of(ship, mount_of(ship, shot.weapon), shot.system != NONE).loaded(shot.load)


def _in_reach(ships: list[Ship], ship: Ship) -> list[Ship]:
    """Enemies, and the friends that its transporters could help."""
    near = [s for s in ships if is_afloat(s) and within(ship.range_to(s), ship.fit.reach)]
    return [other for other in near if other.side != ship.side or may_help(ship, other)]


def _sight(state: State, ship: Ship, target: Ship) -> Gunsight:
    return gunsight(state.table, state.ships, state.boundaries, ship, target)


def _may_sweep(state: State, ship: Ship, mount: Mount) -> bool:
    """A spinal mount may aim at an empty point, if its strip could reach anything hostile."""
    if mount.gun.rule.strip == 0.0:
        return False
    enemies = [other for other in state.ships if other.side != ship.side]
    places = [(other.x, other.y) for other in enemies if other.on_table()]
    places += [(g.x, g.y) for g in state.groups if g.side != ship.side and g.place == FLYING]
    places += [(marker.x, marker.y) for marker in state.markers if marker.side != ship.side]
    places += [(mine.x, mine.y) for mine in state.mines if mine.side != ship.side]
    reach = mount.gun.reach + mount.gun.rule.strip
    near = any(within(length(x - ship.x, y - ship.y), reach) for x, y in places)
    return near or any(other.is_hidden() for other in enemies)


def _has_shot(state: State, ship: Ship) -> bool:
    """A PDS in range counts even if its target has armour, which may be gone by its turn."""
    mounts = [mount for mount in ship.fit.mounts if is_loaded(ship, mount.system, state.turn)]
    if any(_may_sweep(state, ship, mount) for mount in mounts):
        return True
    for enemy in _in_reach(state.ships, ship):
        sight = _sight(state, ship, enemy)
        for mount in mounts:
            gun = mount.gun
            if sight.shot(mount, gun) is not None:
                return True
            near = gun.bare_hulls_only and within(sight.distance, gun.reach) and sight.bears(mount)
            if (
                near
                and enemy.side != ship.side
                and not replace(sight.defences, armour=0).stops(gun)
            ):
                return True
    return False


def _check_named(ship: Ship, mount: Mount, target: Ship, index: int) -> None:
    if is_transporter(mount.gun):
        if marines_of(ship) == 0 or target.side == ship.side:
            raise ship.refusal("a raid needs marines to send, and an enemy", "CON-BRD-4")
    elif needle_of(ship, mount) is None:
        lacks = " without an advanced fire control" if mount.system.modes else ""
        reason = f"its {system_title(mount.system)} cannot aim at a system{lacks}"
        raise ship.refusal(reason, "CON-WPN-5")
    system = target.system(index, "CON-WPN-5")
    if not may_be_named(target, system):
        why = "cannot be aimed at" if target.fit.works(system) else "is already out"
        raise ship.refusal(f"the {system_title(system)} of {target.title()} {why}", "CON-WPN-5")


def fire_control_claims(ship: Ship, shots: list[Shot]) -> list[tuple[int, int]]:
    """A target, and a named system or NONE, for each fire control that legal shots take.

    In Continuum a needle's fire control serves the other guns at its target too (CON-FC-1).
    """
    claims: list[tuple[int, int]] = []
    for shot in shots:
        gun = gun_of(ship, mount_of(ship, shot.weapon), shot.system != NONE)
        claim = shot.target, NONE if is_transporter(gun) else shot.system
        directed = gun.needs_fire_control or (gun.aimed and not ship.sheet.continuum)
        if directed and claim not in claims:
            claims.append(claim)
    shared = [target for target, system in claims if system != NONE and ship.sheet.continuum]
    return [claim for claim in claims if claim[1] != NONE or claim[0] not in shared]


def _check_shots(state: State, ship: Ship, order: Fire) -> None:
    chosen = 0
    arcs: dict[int, int] = {}  # at range 0 the firer picks one arc to serve every shot
    turrets: dict[int, int] = {}
    drawn: list[int] = []
    sights: dict[int, Gunsight] = {}
    for shot in order.shots:
        target = state.ship(shot.target, "CON-FC-1")
        beams = any(m.index == shot.weapon and is_transporter(m.gun) for m in ship.fit.mounts)
        if target.side == ship.side and not beams:
            raise ship.refusal(f"{target.title()} is a friend", "CON-FC-1")
        if target.side == ship.side and not may_help(ship, target):
            raise ship.refusal(f"{target.title()} has no use for its parties", "CON-BRD-1")
        if not is_afloat(target):
            raise ship.refusal(f"{target.title()} has no hull left", "CON-SEQ-2")
        mount = ready_mount(ship, shot.weapon, chosen, state.turn)
        chosen |= 1 << shot.weapon
        if shot.load:
            check_load(ship, mount.system, shot.load)
        if shot.system != NONE:
            _check_named(ship, mount, target, shot.system)
        gun = gun_of(ship, mount, shot.system != NONE)
        if target.index not in sights:
            sights[target.index] = _sight(state, ship, target)
        sight = sights[target.index]
        if sight.shot(mount, gun) is None:
            raise sight.refusal(mount, gun)
        if gun.rule.strip == 0.0:
            arcs[target.index] = arcs.get(target.index, sight.arcs) & mount.arcs
            if arcs[target.index] == 0:
                raise ship.refusal(f"its shots at {target.title()} must share an arc", "FT-ARC-1")
        turret = mount.system.turret
        if turret >= 0 and turrets.setdefault(turret, target.index) != target.index:
            raise ship.refusal("the weapons in a turret fire at one target", "CON-TUR-1")
        magazine = magazine_of(ship, mount.system)
        if magazine is not None:
            drawn.append(magazine.index)
            if drawn.count(magazine.index) > rounds_left(ship, magazine):
                raise ship.refusal(f"its {system_title(magazine)} holds too few", "CON-WPN-9")
    for aim in order.strips:
        mount = ready_mount(ship, aim.rack, chosen, state.turn)
        chosen |= 1 << aim.rack
        its = f"its {system_title(mount.system)}"
        if mount.gun.rule.strip == 0.0:
            raise ship.refusal(f"{its} must aim at a ship, and not a point", "CON-SPN-1")
        if not is_ahead(ship, aim.x, aim.y):
            raise ship.refusal(f"{its} aims only within 15 degrees of the bow", "CON-SPN-1")
    needed = len(fire_control_claims(ship, order.shots))
    needed += len({(aim.x, aim.y) for aim in order.strips})
    if needed > ship.controls_free():
        reason = f"these shots need {needed} fire control; it has {ship.controls_free()}"
        raise ship.refusal(reason, "CON-FC-1")


def _sees_through_dust(state: State, sight: Gunsight, shots: list[Shot]) -> bool:
    mean = 0.0
    for shot in shots:
        found = sight.dice(gun_fired(sight.ship, shot))
        mean += 0.0 if found is None else found.mean
    return sees_through_dust(state, sight.ship, sight.target, mean)


def fire_volleys(state: State, sight: Gunsight, shots: list[Shot], sensors: Sensors) -> None:
    """Roll and mark the checked shots at one target, other than spinal mounts'."""
    ship = sight.ship
    if state.logging:
        arcs = sight.arcs
        for shot in shots:
            arcs &= mount_of(ship, shot.weapon).arcs
        log_attack(state, ship, sight.target, sight.distance, arcs)
    locked = not sight.defences.dust or _sees_through_dust(state, sight, shots)
    attack = Attack(sight.target)
    field = field_against_ship(state, attack)
    seen: dict[int, bool] = {NONE: False}  # by the system that is named
    for shot in shots:
        mount = mount_of(ship, shot.weapon)
        use_up(state, ship.index, mount)
        if not locked:
            continue
        if mount.gun.rule.boarders:
            hits = roll_volley(state, sight, mount, mount.gun, NONE, attack).hits
            deliver(state, ship.index, mount.gun, attack.target, shot.system, hits)
            continue
        if shot.system not in seen:
            seen[shot.system] = sight.may_name(mount) and sensors.take(sight.distance)
        named = shot.system if seen[shot.system] else NONE
        roll_volley(state, sight, mount, gun_fired(ship, shot), named, attack, shot.load, field)
    mark_volleys(state, ship.index, field, attack)


def _options(sight: Gunsight, mount: Mount) -> list[Option]:
    """A mount's shots at a target. A needle beam lists its named ones first, a phaser last."""
    target = sight.target
    if sight.shot(mount, mount.gun) is None:
        return []
    text = f"{sight.ship.tag} fire {mount.index + 1} at {target.tag}"
    options: list[Option] = []
    raids = is_transporter(mount.gun) and target.side != sight.ship.side and marines_of(sight.ship)
    for system in target.sheet.systems if raids or sight.may_name(mount) else []:
        if may_be_named(target, system):
            number = system.index + 1
            claim = target.tag if raids else f"{target.tag}/{number}"
            options.append(Option(f"{text} system {number}", [target], claim))
            options[-1].aim = system
    plain = Option(text, [target], target.tag if mount.gun.needs_fire_control else "")
    options.insert(len(options) if mount.gun.aimed else 0, plain)
    for option in options:
        option.arcs = sight.arcs & (ALL_ARCS if mount.gun.rule.strip > 0.0 else mount.arcs)
        option.turret = mount.system.turret + 1
    return options


def loaded_mounts(ship: Ship, turn: int) -> list[Mount]:
    """The mounts that can fire together. A magazine's last torpedoes go to its first launchers."""
    mounts: list[Mount] = []
    drawn: list[int] = []
    for mount in ship.fit.mounts:
        if ship.busy & REFLEX == 0 and is_loaded(ship, mount.system, turn):
            magazine = magazine_of(ship, mount.system)
            if magazine is not None:
                drawn.append(magazine.index)
            if magazine is None or drawn.count(magazine.index) <= rounds_left(ship, magazine):
                mounts.append(mount)
    return mounts


def _slot(ship: Ship, mount: Mount) -> Slot:
    slot = system_slot(ship, mount.system, [])
    if mount.gun.rule.strip > 0.0:
        area = Area(f"{ship.tag} fire {mount.index + 1} at", mount.gun.reach, [ship.course], None)
        area.strip = True
        area.radius = mount.gun.rule.strip / 2
        slot.area = area
    return slot


def _battery(view: ThrustView, ship: Ship, partial: bool) -> Choices[Ship]:
    """A ship's shots, or if `partial` those at the nearest enemy that it can fire at."""
    mounts = loaded_mounts(ship, view.turn)
    slots: list[Slot] = [_slot(ship, mount) for mount in mounts]
    for enemy in sorted(_in_reach(view.ships, ship), key=ship.range_to):
        sight = gunsight(view.table, view.ships, view.boundaries, ship, enemy)
        for place, mount in enumerate(mounts):
            slots[place].options += _options(sight, mount)
        if partial and enemy.side != ship.side and any(slot.options for slot in slots):
            break
    slots = [slot for slot in slots if slot.options or slot.area is not None]
    return with_power(view, Choices(ship, slots, ship.controls_free(), partial=partial))


class SimultaneousFirePhase(FirePhase):
    form = f"hold|fire {SYSTEMS} at (?:{POINT}|{TAG}(?: system ({NUMBER}))?{LOAD})"

    def begin(self, state: State) -> int:
        resolve_fighter_losses(state)
        state.boundaries = {}
        ready: list[list[int]] = [[], []]
        for ship in state.ships:
            if ship.braced and (ship.on_table() or ship.returns_on):
                state.edit(ship.index).braced = False
            if ship.may_attack():
                for enemy in _in_reach(state.ships, ship):
                    settle_boundary(state, ship, enemy)
                if _has_shot(state, ship):
                    ready[ship.side].append(ship.index)
        state.ready = ready
        return self.next_go(state, state.initiative)

    def check_aim(self, state: State, ship: Ship, order: Fire) -> None:
        _check_shots(state, ship, order)

    def roll(self, state: State, ship: Ship, shots: list[Shot], points: list[Placement]) -> None:
        """Target by target, in the order declared, and then the spinal mounts."""
        afloat = sum(is_afloat(other) for other in state.ships)
        by_target: dict[int, list[Shot]] = {}
        strips = points.copy()
        for shot in shots:
            if mount_of(ship, shot.weapon).gun.rule.strip > 0.0:
                target = state.ships[shot.target]
                strips.append(Placement(shot.weapon, target.x, target.y))
            else:
                by_target.setdefault(shot.target, []).append(shot)
        sensors = Sensors(ship)
        for index, volleys in by_target.items():
            fire_volleys(state, _sight(state, ship, state.ships[index]), volleys, sensors)
        for aim in strips:
            mount = mount_of(ship, aim.rack)
            use_up(state, ship.index, mount)
            fire_strip(state, ship, mount, aim.x, aim.y)
        self.pay(state, ship, shots)
        spend_one_use(state, ship.index, [mount_of(ship, shot.weapon) for shot in shots])
        if sum(is_afloat(other) for other in state.ships) < afloat:
            for index in state.ready[0] + state.ready[1]:
                if not _has_shot(state, state.ships[index]):
                    state.end_go(state.ships[index].side, index)

    def parse(self, names: Names, lines: list[Line]) -> Fire:
        shots: list[Shot] = []
        strips: list[Placement] = []
        for line in lines:
            x, y, tag = line.parts[1:4]
            if x:
                strips += [Placement(weapon, float(x), float(y)) for weapon in line.systems()]
            else:
                target = names.ship_index(tag)
                shots += [
                    Shot(weapon, target, line.aim(names, 4), line.load(5))
                    for weapon in line.systems()
                ]
        return Fire(only_ship(names, lines), shots, strips)

    def format(self, ships: list[Ship], groups: list[Group], order: Fire) -> list[str]:
        lines = super().format(ships, groups, order) if order.shots or not order.strips else []
        for aim in order.strips:
            lines.append(f"{ships[order.ship].tag} fire {aim.rack + 1} at {aim.x!r},{aim.y!r}")
        return lines

    def choices(self, view: ThrustView, unit: Ship) -> Choices[Ship]:
        return _battery(view, unit, False)

    def outline(self, view: ThrustView) -> list[Choices[Ship]]:
        return [_battery(view, ship, True) for ship in self.actors(view)]
