"""Ships' guns fire at attacking gunboats in phase 9, and at idle groups in phase 11."""

from typing import Final

from firecon.core.game import Order
from firecon.thrust.choices import Choices, Option, Slot, system_slot
from firecon.thrust.combat.can_fire import check_firer, open_arcs
from firecon.thrust.combat.craft_dice import Handful, gun_at_group
from firecon.thrust.combat.gunsight import is_loaded, ready_mount
from firecon.thrust.combat.volleys import spend_one_use, use_up
from firecon.thrust.design.sheet import Mount
from firecon.thrust.model.fit import mode_of
from firecon.thrust.model.groups import FLYING, ON_SHIP, Group, in_contact
from firecon.thrust.model.ship import Ship, system_title
from firecon.thrust.model.state import State
from firecon.thrust.model.table import Table
from firecon.thrust.orders import NONE, REPEL, SHOOT, Assignment
from firecon.thrust.phases.hangars import lose_fighters
from firecon.thrust.phases.notation import SYSTEMS, TAG, Line, Names, grouped
from firecon.thrust.phases.phase import GROUPS, NEITHER, Decision, owed_by
from firecon.thrust.space.arcs import within
from firecon.thrust.view import ThrustView


class Shoot(Order):
    def __init__(self, shots: list[Assignment]) -> None:
        self.shots: Final = shots


def _suits(mount: Mount) -> bool:
    """Whether it fires at small craft here. Point defence and spinal mounts have other phases."""
    gun = mount.gun
    return gun.needs_fire_control and gun.rule.strip == 0.0 and gun.rule.boarders == 0


def guns_of(ship: Ship, turn: int) -> list[Mount]:
    mounts = ship.fit.mounts if ship.may_attack() else []
    return [mount for mount in mounts if _suits(mount) and is_loaded(ship, mount.system, turn)]


def _bears(table: Table, ship: Ship, mount: Mount, group: Group) -> bool:
    if not within(group.range_to(ship.x, ship.y), mount.gun.reach):
        return False
    arcs = ship.arcs_to(group.x - ship.x, group.y - ship.y) & mount.arcs
    if arcs & open_arcs(table, ship.thrusted, ship.base) == 0:
        return False
    return table.is_clear(ship.x, ship.y, group.x, group.y)


def dice_at(table: Table, ship: Ship, mount: Mount, group: Group) -> Handful | None:
    """A gun's dice at a group; None if that is out of range, arc or sight."""
    if not _bears(table, ship, mount, group):
        return None
    return gun_at_group(mount.gun, group.kind, group.range_to(ship.x, ship.y))


def _can_kill(table: Table, ship: Ship, mount: Mount, group: Group) -> bool:
    """Whether the gun can hit at all. A heavy squadron's -1 may leave it no face that does."""
    dice = dice_at(table, ship, mount, group)
    return dice is not None and dice.mean() > 0.0


def declared_at(ships: list[Ship], group: Group) -> list[tuple[Ship, Handful]]:
    """The dice of each shot in its `under_fire`."""
    found: list[tuple[Ship, Handful]] = []
    for at in range(0, len(group.under_fire), 2):
        ship = ships[group.under_fire[at]]
        weapon = ship.sheet.systems[group.under_fire[at + 1]]
        gun = mode_of(weapon, ship.fit.modes).gun if weapon.modes else weapon.gun
        assert gun is not None
        handful = gun_at_group(gun, group.kind, group.range_to(ship.x, ship.y))
        assert handful is not None
        found.append((ship, handful))
    return found


def roll_declared_fire(state: State) -> None:
    for group in state.groups.copy():
        if not group.under_fire:
            continue
        rule = "CON-GUN-2" if group.kind.boats else "CON-FTR-4"
        state.edit_group(group.index).under_fire = []
        for place, (ship, handful) in enumerate(declared_at(state.ships, group)):
            roll = handful.die.roll(state.dice, handful.count)
            state.tally.kills[ship.side].add_roll(roll.total, handful.die, handful.count)
            if state.logging:
                state.log(
                    {
                        "kind": "defence",
                        "rule": rule,
                        "ship": ship.index,
                        "system": group.under_fire[place * 2 + 1],
                        "marker": None,
                        "group": group.index,
                        "covering": None,
                        "dice": [face for wave in roll.waves for face in wave],
                        "waves": roll.waves,
                        "levels": roll.total,
                        "strength": max(0, state.groups[group.index].fighters - roll.total),
                        "scoring": handful.card(),
                    }
                )
            lose_fighters(state, group.index, roll.total, "fire", rule)


def _commit(state: State, index: int, shots: list[Assignment], controls: int) -> None:
    """Mark the guns as fired, and those too that are left no turret or fire control."""
    ship = state.ships[index]
    weapons = [shot.weapon for shot in shots]
    mounts = [mount for mount in ship.fit.mounts if mount.index in weapons]
    turrets = [mount.system.turret for mount in mounts if mount.system.turret >= 0]
    blind = controls == ship.fit.fire_controls
    idle = [
        mount.index
        for mount in ship.fit.mounts
        if mount.index not in weapons
        and not ship.has_fired(mount.index)
        and mount.gun.needs_fire_control
        and (blind or mount.system.turret in turrets)
    ]
    ship = state.edit(index)
    ship.fired = ship.fired + weapons + idle
    ship.controls_used = controls
    for mount in mounts:
        use_up(state, index, mount)
    spend_one_use(state, index, mounts)


class ShootPhase(Decision[Shoot, Ship]):
    """It opens phase 11. The groups then choose whether to evade (CON-FTR-4)."""

    name = SHOOT
    order_type = Shoot
    form = f"fire {SYSTEMS} at {TAG}"
    example = "fire 1,2 at R1a"
    acts_on = GROUPS
    rule = "CON-FTR-4"
    keeps_controls = True  # those that it uses cannot serve its fire at ships
    wanted = "an enemy group that has neither attacked nor been attacked this turn"

    def exposed(self, groups: list[Group], side: int, turn: int) -> list[Group]:
        """The enemy groups that some ship of this side may fire at."""
        enemies = [group for group in groups if group.side != side and group.place == FLYING]
        idle = [group for group in enemies if group.engaged_on != turn and group.fought_on != turn]
        return [group for group in idle if not in_contact(groups, group)]

    def targets(self, exposed: list[Group], ship: Ship) -> list[Group]:
        return exposed

    def _firers(
        self, table: Table, ships: list[Ship], groups: list[Group], side: int, turn: int
    ) -> list[Ship]:
        exposed = self.exposed(groups, side, turn)
        found: list[Ship] = []
        for ship in ships if exposed else []:
            mounts = guns_of(ship, turn) if ship.side == side else []
            targets = self.targets(exposed, ship) if mounts else []
            if any(_can_kill(table, ship, mount, group) for group in targets for mount in mounts):
                found.append(ship)
        return found

    def begin(self, state: State) -> int:
        for ship in state.ships:
            if ship.controls_used and ship.on_table():
                state.edit(ship.index).controls_used = 0
        table, ships, groups = state.table, state.ships, state.groups
        return owed_by([n for n in range(2) if self._firers(table, ships, groups, n, state.turn)])

    def check(self, state: State, side: int, order: Shoot) -> None:
        exposed = self.exposed(state.groups, side, state.turn)
        for index, shots in _by_ship(order).items():
            ship = state.own_ship(side, index, self.rule)
            check_firer(ship)
            targets = {group.index: group for group in self.targets(exposed, ship)}
            turrets: dict[int, int] = {}
            chosen = 0
            for shot in shots:
                mount = ready_mount(ship, shot.weapon, chosen, state.turn)
                chosen |= 1 << shot.weapon
                its = f"its {system_title(mount.system)}"
                if not _suits(mount):
                    raise ship.refusal(f"{its} cannot fire at small craft in this phase", self.rule)
                if shot.group not in targets:
                    raise ship.refusal(f"its target must be {self.wanted}", self.rule)
                group = targets[shot.group]
                if not _bears(state.table, ship, mount, group):
                    raise ship.refusal(
                        f"{group.tag} is out of range, arc or sight of {its}", self.rule
                    )
                turret = mount.system.turret
                if turret >= 0 and turrets.setdefault(turret, shot.group) != shot.group:
                    raise ship.refusal("the weapons in a turret fire at one target", "CON-TUR-1")
            if len({shot.group for shot in shots}) > ship.fit.fire_controls:
                raise ship.refusal("it needs a fire control for each group", "CON-FC-1")

    def apply(self, state: State, side: int, order: Shoot) -> None:
        for index, shots in _by_ship(order).items():
            for shot in shots:
                group = state.edit_group(shot.group)
                group.under_fire = [*group.under_fire, index, shot.weapon]
            _commit(state, index, shots, len({s.group for s in shots}) * self.keeps_controls)

    def parse(self, names: Names, lines: list[Line]) -> Shoot:
        shots: list[Assignment] = []
        for line in lines:
            ship = names.ship(line.tag).index
            group = names.group(line.parts[1])
            shots += [Assignment(ship, weapon, NONE, NONE, group) for weapon in line.systems()]
        return Shoot(shots)

    def format(self, ships: list[Ship], groups: list[Group], order: Shoot) -> list[str]:
        shots = order.shots
        return grouped(
            [(f"{ships[s.ship].tag} fire", s.weapon, groups[s.group].tag) for s in shots]
        )

    def actors(self, view: ThrustView) -> list[Ship]:
        return self._firers(view.table, view.ships, view.groups, view.side, view.turn)

    def choices(self, view: ThrustView, unit: Ship) -> Choices[Ship]:
        targets = self.targets(self.exposed(view.groups, view.side, view.turn), unit)
        slots: list[Slot] = []
        for mount in guns_of(unit, view.turn):
            near = [group for group in targets if _can_kill(view.table, unit, mount, group)]
            if near:
                options = [_option(unit, mount.index, group) for group in near]
                slots.append(system_slot(unit, mount.system, options))
        return Choices(unit, slots, unit.fit.fire_controls)

    def outline(self, view: ThrustView) -> list[Choices[Ship]]:
        return [Choices(ship, [], partial=True) for ship in self.actors(view)]

    def taken(self, view: ThrustView, order: Shoot) -> list[Option]:
        return [_option(view.ships[s.ship], s.weapon, view.groups[s.group]) for s in order.shots]


def _option(ship: Ship, weapon: int, group: Group) -> Option:
    option = Option(f"{ship.tag} fire {weapon + 1} at {group.tag}", [group], group.tag)
    option.turret = ship.sheet.systems[weapon].turret + 1
    return option


def _by_ship(order: Shoot) -> dict[int, list[Assignment]]:
    shots: dict[int, list[Assignment]] = {}
    for shot in order.shots:
        shots.setdefault(shot.ship, []).append(shot)
    return shots


class RepelPhase(ShootPhase):
    """It opens phase 9. Gunboats that are attacking cannot evade (CON-GUN-2)."""

    name = REPEL
    rule = "CON-GUN-2"
    keeps_controls = False  # they are counted afresh in each phase (CON-FC-1)
    wanted = "gunboats that are attacking it"

    def exposed(self, groups: list[Group], side: int, turn: int) -> list[Group]:
        return [g for g in groups if g.attack == ON_SHIP and g.side != side and g.kind.boats]

    def targets(self, exposed: list[Group], ship: Ship) -> list[Group]:
        return [group for group in exposed if group.targets[0] == ship.index]

    def resolve(self, state: State, orders: list[Shoot | None]) -> int:
        super().resolve(state, orders)
        roll_declared_fire(state)
        return NEITHER
