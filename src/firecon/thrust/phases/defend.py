"""Phase 7: ships' defensive fire (FT-PD, FT-AMT-3, FT-PH-3, FT-KV-4), and then phase 8."""

from itertools import chain
from typing import Final

from mypy_extensions import mypyc_attr

from firecon.core.nearby import on_table
from firecon.core.refusal import Refusal
from firecon.thrust.choices import Choices, Option, Slot, system_slot, tag_of
from firecon.thrust.combat.damage import Attack
from firecon.thrust.combat.point_defence import add_mishap, roll_defence
from firecon.thrust.combat.power import check_defence_power, pay
from firecon.thrust.design.sheet import ADVANCED_FIRE_CONTROL, System
from firecon.thrust.design.weapons import BURSTS, PointDefence
from firecon.thrust.model.busy import NO_DEFENCE
from firecon.thrust.model.groups import ON_SHIP, Group
from firecon.thrust.model.ship import Ship, system_title
from firecon.thrust.model.state import State
from firecon.thrust.model.table import Marker, Table
from firecon.thrust.orders import DEFEND, NONE, Assignment, Defend
from firecon.thrust.phases.hangars import lose_fighters
from firecon.thrust.phases.notation import SYSTEMS, TAG, Line, Names, grouped
from firecon.thrust.phases.ordnance import resolve_bursts, resolve_missiles
from firecon.thrust.phases.phase import GROUPS, MARKERS, NEITHER, Decision
from firecon.thrust.phases.power_choices import with_power
from firecon.thrust.phases.strafing import strafe_and_land
from firecon.thrust.space.arcs import A, length, within
from firecon.thrust.view import ThrustView

ADVANCED_ADFC: Final = "advanced_adfc"
_ALL_FRIENDS: Final = "friends"


@mypyc_attr(acyclic=True)
class Threat:
    """A marker or an attacking group, as point defence sees it."""

    def __init__(
        self, marker: int, group: int, column: str, unit: Marker | Group, victims: list[Ship]
    ) -> None:
        self.marker: Final = marker
        self.group: Final = group
        self.column: Final = column
        self.unit: Final = unit
        self.x: float = unit.x  # for judging its arc
        self.y: float = unit.y
        self.victims: Final = victims
        self.protection = 0
        self.ringed = False  # an AMT, which an ADFC reaches only by an option (FT-AMB-13)
        self.loose = False  # it attacks nothing, and an ADFC ship may fire at it (CON-PD-3)

    @property
    def name(self) -> str:
        return tag_of(self.unit)

    def threatens(self, ship: Ship) -> bool:
        return any(victim is ship for victim in self.victims)


def marker_threat(ships: list[Ship], marker: Marker, in_blast: list[Ship]) -> Threat:
    """Ships of either side may fire at a burst, if they are in its full blast."""
    warhead = marker.warhead
    victims = in_blast if marker.target == NONE else [ships[marker.target]]
    if marker.fused:  # CON-AMT-1
        enemies = [ship for ship in victims if ship.side != marker.side]
        return Threat(marker.number, NONE, "bolt", marker, enemies)
    threat = Threat(marker.number, NONE, warhead.threat, marker, victims)
    threat.ringed = warhead.must_be_touched()
    if warhead.locks:  # it has been moved up to its target (CON-PD-2)
        threat.x = marker.from_x
        threat.y = marker.from_y
    return threat


def _in_blast(table: Table, ships: list[Ship], marker: Marker) -> list[Ship]:
    if marker.warhead.flight != BURSTS:
        return []
    radius = marker.warhead.blast_radius(marker.warhead.strength)
    return [s for s in ships if s.on_table() and marker.sees(table, s.x, s.y, radius)]


def threats(
    table: Table, ships: list[Ship], markers: list[Marker], groups: list[Group]
) -> list[Threat]:
    found = [marker_threat(ships, m, _in_blast(table, ships, m)) for m in markers if m.strength > 0]
    for group in groups:
        if group.attack == ON_SHIP:
            threat = Threat(
                NONE, group.index, group.kind.column(), group, [ships[group.targets[0]]]
            )
            threat.protection = group.kind.protection
            found.append(threat)
    return found


def threat_of(found: list[Threat], assignment: Assignment) -> Threat:
    for threat in found:
        if threat.marker == assignment.marker and threat.group == assignment.group:
            return threat
    raise Refusal("", "that is no marker on the table, nor a group attacking a ship", "FT-PD-1")


def defence_of(ship: Ship, weapon: System) -> PointDefence | None:
    """An advanced fire control makes an ADS of each phaser (CON-WPN-4)."""
    defence = weapon.defence
    if defence is None or defence.directed is None or ship.fit.fire_controls == 0:
        return defence
    return defence.directed if ship.fit.count(ADVANCED_FIRE_CONTROL) else defence


def adfcs_of(ship: Ship) -> int:
    return 0 if ship.adfcs_idle else ship.fit.adfcs


def adfc_claim(ships: list[Ship], each: Assignment, threat: Threat) -> str:
    """What an ADFC is given to, if one is needed. An advanced one takes all friends (CON-PD-3)."""
    if each.covering == NONE:
        return threat.name if threat.loose else ""
    ship = ships[each.ship]
    defence = ship.sheet.systems[each.weapon].defence
    if defence is None or not defence.needs_adfc:
        return ""
    return _ALL_FRIENDS if ship.fit.count(ADVANCED_ADFC) else ships[each.covering].tag


def range_of(ships: list[Ship], each: Assignment, threat: Threat) -> float:
    """A threat counts as being at the ship that it attacks."""
    ship = ships[each.ship]
    if each.covering != NONE:
        return ship.range_to(ships[each.covering])
    return length(threat.x - ship.x, threat.y - ship.y) if threat.loose else 0.0


def dice_of(ships: list[Ship], each: Assignment, threat: Threat) -> int:
    """Before any is split off (CON-PD-2)."""
    ship = ships[each.ship]
    defence = defence_of(ship, ship.sheet.systems[each.weapon])
    assert defence is not None
    return 1 if defence.dice == 1 else defence.dice_at(range_of(ships, each, threat))


def can_engage(ship: Ship, weapon: System, threat: Threat) -> bool:
    """Point defence may fire aft (FT-ARC-2), but only through its own arcs (FT-PH-2)."""
    defence = weapon.defence
    if defence is None or threat.column not in defence.against:
        return False
    if defence.any_arc and weapon.turret < 0:
        return True
    own = ship.fit.arcs_of(weapon)
    arcs = own if defence.aft else own & ~A
    return own == 0 or arcs & ship.arcs_to(threat.x - ship.x, threat.y - ship.y) != 0


def can_pick_off(table: Table, ship: Ship, weapon: System, threat: Threat) -> bool:
    """Whether a weapon may fire at a loose threat, if the ship has an ADFC free."""
    defence = defence_of(ship, weapon)
    if defence is None or not defence.needs_adfc or threat.unit.side == ship.side:
        return False
    near = within(length(threat.x - ship.x, threat.y - ship.y), defence.cover)
    able = near and adfcs_of(ship) > 0 and not ship.jumping
    return able and table.is_clear(ship.x, ship.y, threat.x, threat.y)


def can_cover(table: Table, ship: Ship, weapon: System, threat: Threat, friend: Ship) -> bool:
    """Whether a weapon may fire for a friend, if the ship has an ADFC free where it needs one."""
    defence = defence_of(ship, weapon)
    if defence is None or defence.cover == 0.0 or friend.side != ship.side or friend is ship:
        return False
    if defence.needs_adfc:
        if adfcs_of(ship) == 0 or ship.jumping:  # FT-END-2
            return False
        if threat.ringed and not table.options.adfc_covers_amt:
            return False
    near = within(ship.range_to(friend), defence.cover)
    return near and table.is_clear(ship.x, ship.y, friend.x, friend.y)


def _cover(ship: Ship) -> float:
    """How far off a friend may be for any of its weapons to cover it."""
    cover = 0.0
    for weapon in ship.fit.defences:
        defence = defence_of(ship, weapon)
        if defence is not None and (ship.fit.adfcs > 0 or not defence.needs_adfc):
            cover = max(cover, defence.cover)
    return cover


def _near(ship: Ship, found: list[Threat]) -> list[Threat]:
    """The threats to a ship, and to the friends that it may be near enough to cover."""
    cover = _cover(ship)
    return [
        threat
        for threat in found
        if threat.loose
        or any(v.side == ship.side and within(ship.range_to(v), cover) for v in threat.victims)
    ]


def assignments_of(
    table: Table, ship: Ship, weapon: System, found: list[Threat], every: bool
) -> list[Assignment]:
    """Unless `every`, it covers no friend against what it can fire at for itself."""
    options: list[Assignment] = []
    for threat in [] if ship.fired and ship.has_fired(weapon.index) else found:
        if not can_engage(ship, weapon, threat):
            continue
        if can_pick_off(table, ship, weapon, threat) if threat.loose else threat.threatens(ship):
            options.append(Assignment(ship.index, weapon.index, threat.marker, NONE, threat.group))
            if not every:
                continue
        for friend in threat.victims:
            if can_cover(table, ship, weapon, threat, friend):
                options.append(
                    Assignment(ship.index, weapon.index, threat.marker, friend.index, threat.group)
                )
    return options


def choices(
    table: Table, ships: list[Ship], found: list[Threat], side: int
) -> list[list[Assignment]]:
    """For each weapon of a side that has something to shoot at, its useful assignments."""
    weapons: list[list[Assignment]] = []
    for ship in ships:
        if ship.side == side and ship.may_defend() and (near := _near(ship, found)):
            for weapon in ship.fit.defences:
                if options := assignments_of(table, ship, weapon, near, False):
                    weapons.append(options)
    return weapons


def _can_defend(table: Table, ship: Ship, threat: Threat) -> bool:
    if threat.loose and ship.fit.adfcs > 0 and ship.may_defend():
        return any(assignments_of(table, ship, w, [threat], False) for w in ship.fit.defences)
    for victim in threat.victims:
        if victim.side == ship.side and ship.may_defend():
            for weapon in ship.fit.defences:
                guards = victim is ship or can_cover(table, ship, weapon, threat, victim)
                if guards and can_engage(ship, weapon, threat):
                    return True
    return False


def _check_victim(ship: Ship, threat: Threat) -> None:
    if not threat.threatens(ship):
        if threat.ringed:
            raise ship.refusal(f"it is not in the blast of {threat.name}", "FT-AMT-3")
        raise ship.refusal(f"it is not under attack by {threat.name}", "FT-PD-1")


def check_defence(state: State, side: int, order: Defend, found: list[Threat]) -> None:
    chosen = [0] * len(state.ships)
    split = [0] * len(state.ships)
    by_adfc: dict[int, set[str]] = {}
    for assignment in order.assignments:
        ship = state.own_ship(side, assignment.ship, "FT-PD-1")
        ship.require_control()
        ship.require_idle(ship.busy & NO_DEFENCE)
        if ship.shrouded:
            raise ship.refusal("it is shrouded", "FT-PH-5")
        used = split if assignment.split else chosen
        weapon = ship.ready_weapon(assignment.weapon, used[ship.index], "FT-PD-1")
        used[ship.index] |= 1 << weapon.index
        threat = threat_of(found, assignment)
        if weapon.defence is None or not can_engage(ship, weapon, threat):
            reason = f"its {system_title(weapon)} cannot fire at {threat.name}"
            raise ship.refusal(reason, "FT-AMB-14" if threat.ringed else "FT-PD-2")
        if assignment.covering != NONE:
            friend = state.own_ship(side, assignment.covering, "FT-PD-1")
            _check_victim(friend, threat)
            if not can_cover(state.table, ship, weapon, threat, friend):
                _check_deck(ship, weapon)
                reason = f"its {system_title(weapon)} cannot cover {friend.title()}"
                raise ship.refusal(reason, "FT-AMB-13" if threat.ringed else "FT-PD-3")
        elif not threat.loose:
            _check_victim(ship, threat)
        elif not can_pick_off(state.table, ship, weapon, threat):
            _check_deck(ship, weapon)
            reason = f"{threat.name} attacks no ship, so it takes an ADFC and a weapon in reach"
            raise ship.refusal(reason, "CON-PD-3")
        if claim := adfc_claim(state.ships, assignment, threat):
            by_adfc.setdefault(ship.index, set()).add(claim)
            if len(by_adfc[ship.index]) > ship.fit.adfcs:
                if threat.loose:
                    raise ship.refusal(f"it has no ADFC free for {threat.name}", "CON-PD-3")
                raise ship.refusal("each ADFC covers one friend", "FT-PD-3")
    if state.reserves[side]:
        check_defence_power(state, side, order.assignments)


def _check_deck(ship: Ship, weapon: System) -> None:
    if ship.adfcs_idle and weapon.defence is not None and weapon.defence.needs_adfc:
        raise ship.refusal("no ADFC works while it launches or lands fighters", "CON-PD-3")


def is_split(order: Defend, each: Assignment) -> bool:
    """Whether a die of this weapon has been split off."""
    return any(
        a.split and a.ship == each.ship and a.weapon == each.weapon for a in order.assignments
    )


def defend(state: State, order: Defend, found: list[Threat], attacks: dict[int, Attack]) -> None:
    """Roll every assigned weapon, even at a threat that is already gone (FT-PD-1)."""
    for assignment in order.assignments:
        ship = state.edit(assignment.ship)
        if not ship.has_fired(assignment.weapon):
            ship.fired = [*ship.fired, assignment.weapon]
        weapon = ship.sheet.systems[assignment.weapon]
        threat = threat_of(found, assignment)
        dice = 1 if assignment.split else dice_of(state.ships, assignment, threat)
        if dice > 1 and is_split(order, assignment):
            dice -= 1
        roll = roll_defence(state, assignment, threat.column, threat.protection, dice)
        if threat.group == NONE:
            marker = state.edit_marker(threat.marker)
            marker.strength = max(0, marker.strength - roll.total)
        else:
            lose_fighters(state, threat.group, roll.total, "fire", "FT-PD-2")
        add_mishap(state, assignment, roll, attacks)
        pay(state, ship.index, weapon.power, weapon.biomass)
        if weapon.one_use and ship.fit.works(weapon):
            state.spend(ship.index, [weapon])


def strike_home(state: State, attacks: dict[int, Attack]) -> None:
    """The rest of phase 8, once the bursts are over: all the damage lands together."""
    resolve_missiles(state, attacks)
    strafe_and_land(state, attacks)


def _target_text(ships: list[Ship], groups: list[Group], each: Assignment) -> str:
    threat = f"M{each.marker}" if each.group == NONE else groups[each.group].tag
    covering = "" if each.covering == NONE else f" covering {ships[each.covering].tag}"
    return f"{threat}{covering}{' split' if each.split else ''}"


def option_of(view: ThrustView, found: list[Threat], each: Assignment) -> Option:
    ship = view.ships[each.ship]
    threat = threat_of(found, each)
    text = f"{ship.tag} fire {each.weapon + 1} at {_target_text(view.ships, view.groups, each)}"
    option = Option(text, [threat.unit], claim=adfc_claim(view.ships, each, threat))
    option.power = ship.sheet.systems[each.weapon].power
    option.biomass = ship.sheet.systems[each.weapon].biomass
    return option


class DefendPhase(Decision[Defend, Ship]):
    name = DEFEND
    order_type = Defend
    form = f"fire {SYSTEMS} at {TAG}(?: covering {TAG})?"
    example = "fire 4,5 at M1"
    acts_on = GROUPS | MARKERS

    def threats(
        self, table: Table, ships: list[Ship], markers: list[Marker], groups: list[Group]
    ) -> list[Threat]:
        return threats(table, ships, markers, groups)

    def strike(self, state: State, attacks: dict[int, Attack]) -> None:
        resolve_bursts(state, attacks)
        strike_home(state, attacks)

    def begin(self, state: State) -> int:
        owing = NEITHER
        for threat in self.threats(state.table, state.ships, state.markers, state.groups):
            for ship in state.ships:
                if owing >> ship.side & 1 == 0 and _can_defend(state.table, ship, threat):
                    owing |= 1 << ship.side
        return self.resolve(state, []) if owing == NEITHER else owing

    def check(self, state: State, side: int, order: Defend) -> None:
        found = self.threats(state.table, state.ships, state.markers, state.groups)
        check_defence(state, side, order, found)

    def resolve(self, state: State, orders: list[Defend | None]) -> int:
        """Phase 8 is here too, since a mishap's damage lands with the rest (FT-KV-4)."""
        found = (
            self.threats(state.table, state.ships, state.markers, state.groups) if orders else []
        )
        attacks: dict[int, Attack] = {}
        for order in orders:
            if order is not None:
                defend(state, order, found, attacks)
        self.strike(state, attacks)
        return NEITHER

    def parse(self, names: Names, lines: list[Line]) -> Defend:
        assignments: list[Assignment] = []
        for line in lines:
            ship = names.ship(line.tag).index
            threat = line.parts[1]
            group = names.group(threat) if threat in names.groups else NONE
            marker = names.marker(threat) if group == NONE else NONE
            covering = names.ship_index(line.parts[2])
            split = line.parts[-1] == " split"
            for weapon in line.systems():
                assignments.append(Assignment(ship, weapon, marker, covering, group, split))
        return Defend(assignments)

    def format(self, ships: list[Ship], groups: list[Group], order: Defend) -> list[str]:
        given = order.assignments
        return grouped(
            [(f"{ships[a.ship].tag} fire", a.weapon, _target_text(ships, groups, a)) for a in given]
        )

    def actors(self, view: ThrustView) -> list[Ship]:
        facing: dict[int, list[Threat]] = {}
        loose: list[Threat] = []
        for threat in self.threats(view.table, view.ships, view.markers, view.groups):
            if threat.loose:
                loose.append(threat)
            for victim in threat.victims:
                facing.setdefault(victim.index, []).append(threat)
        victims = on_table([ship for ship in view.friends() if ship.index in facing])
        found: list[Ship] = []
        for ship in view.friends():
            if any(_can_defend(view.table, ship, threat) for threat in loose):
                found.append(ship)
                continue
            cover = _cover(ship)
            for friend in chain([ship], victims.within((ship.x, ship.y), cover) if cover else []):
                if any(_can_defend(view.table, ship, t) for t in facing.get(friend.index, [])):
                    found.append(ship)
                    break
        return found

    def choices(self, view: ThrustView, unit: Ship) -> Choices[Ship]:
        found = self.threats(view.table, view.ships, view.markers, view.groups)
        slots: list[Slot] = []
        for weapon in unit.fit.defences:
            legal = assignments_of(view.table, unit, weapon, found, True)
            if legal:
                slots.append(system_slot(unit, weapon, [option_of(view, found, a) for a in legal]))
        return with_power(view, Choices(unit, slots, adfcs_of(unit)))

    def outline(self, view: ThrustView) -> list[Choices[Ship]]:
        return [Choices(ship, [], partial=True) for ship in self.actors(view)]

    def taken(self, view: ThrustView, order: Defend) -> list[Option]:
        found = self.threats(view.table, view.ships, view.markers, view.groups)
        return [option_of(view, found, each) for each in order.assignments]
