"""The threats that point defence faces, and which weapons can fire at each (FT-PD, CON-PD)."""

from typing import Final

from mypy_extensions import mypyc_attr

from firecon.core.lists import appended
from firecon.core.refusal import Refusal
from firecon.thrust.choices import tag_of
from firecon.thrust.design.sheet import ADVANCED_FIRE_CONTROL, System
from firecon.thrust.design.weapons import BURSTS, PointDefence
from firecon.thrust.model.groups import ON_SHIP, Group
from firecon.thrust.model.ship import Ship
from firecon.thrust.model.table import Marker, Table
from firecon.thrust.orders import NONE, Assignment
from firecon.thrust.space.arcs import A, length, within

_ALL_FRIENDS: Final = "friends"
_NO_SHIPS: Final[list[Ship]] = []
_NO_OPTIONS: Final[list[Assignment]] = []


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
        self.quarry: object = None  # a captain keeps its worth here

    @property
    def name(self) -> str:
        return tag_of(self.unit)

    def threatens(self, ship: Ship) -> bool:
        return any(victim is ship for victim in self.victims)


_NO_THREATS: Final[list[Threat]] = []


def marker_threat(ships: list[Ship], marker: Marker, in_blast: list[Ship]) -> Threat:
    """A marker as a threat. Ships of either side in a burst's full blast may fire at it."""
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


def group_threat(group: Group, victims: list[Ship]) -> Threat:
    threat = Threat(NONE, group.index, group.kind.column(), group, victims)
    threat.protection = group.kind.protection
    return threat


def _in_blast(table: Table, ships: list[Ship], marker: Marker) -> list[Ship]:
    if marker.warhead.flight != BURSTS:
        return _NO_SHIPS
    radius = marker.warhead.blast_radius(marker.warhead.strength)
    return [s for s in ships if s.on_table() and marker.sees(table, s.x, s.y, radius)]


def threats(
    table: Table, ships: list[Ship], markers: list[Marker], groups: list[Group]
) -> list[Threat]:
    found = [marker_threat(ships, m, _in_blast(table, ships, m)) for m in markers if m.strength > 0]
    for group in groups:
        if group.attack == ON_SHIP:
            found.append(group_threat(group, [ships[group.targets[0]]]))
    return found


def threat_of(found: list[Threat], assignment: Assignment) -> Threat:
    for threat in found:
        if threat.marker == assignment.marker and threat.group == assignment.group:
            return threat
    raise Refusal("", "that is no marker on the table, nor a group attacking a ship", "FT-PD-1")


def defence_of(ship: Ship, weapon: System) -> PointDefence | None:
    """A weapon's point defence. An advanced fire control makes a phaser an ADS (CON-WPN-4)."""
    defence = weapon.defence
    if defence is None or defence.directed is None or ship.fit.fire_controls == 0:
        return defence
    return defence.directed if ship.fit.count(ADVANCED_FIRE_CONTROL) else defence


def adfcs_of(ship: Ship) -> int:
    return 0 if ship.adfcs_idle else ship.fit.adfcs


def adfc_claim(ships: list[Ship], each: Assignment, threat: Threat) -> str:
    """What the shot takes an ADFC for, if any. An advanced one serves all friends (CON-PD-3)."""
    if each.covering == NONE:
        return threat.name if threat.loose else ""
    ship = ships[each.ship]
    defence = ship.sheet.systems[each.weapon].defence
    if defence is None or not defence.needs_adfc:
        return ""
    advanced = ship.fit.working & ship.sheet.advanced_adfc_bits
    return _ALL_FRIENDS if advanced else ships[each.covering].tag


def is_claimed(claims: list[str], claim: str) -> bool:
    return any(each == claim for each in claims)


def range_of(ships: list[Ship], each: Assignment, threat: Threat) -> float:
    """A shot's range. A threat counts as being at the ship that it attacks."""
    ship = ships[each.ship]
    if each.covering != NONE:
        return ship.range_to(ships[each.covering])
    return length(threat.x - ship.x, threat.y - ship.y) if threat.loose else 0.0


def dice_of(ships: list[Ship], each: Assignment, threat: Threat) -> int:
    """The weapon's dice at the threat, before any is split off (CON-PD-2)."""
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


def cover_reach(ship: Ship) -> float:
    """How far off a friend may be for any of its weapons to cover it."""
    cover = 0.0
    if not ship.fit.may_cover:
        return cover
    for weapon in ship.fit.defences:
        defence = defence_of(ship, weapon)
        if defence is not None and (ship.fit.adfcs > 0 or not defence.needs_adfc):
            cover = max(cover, defence.cover)
    return cover


def threats_near(ship: Ship, found: list[Threat]) -> list[Threat]:
    """The threats to a ship, and to the friends that it may be near enough to cover."""
    cover = cover_reach(ship)
    near = _NO_THREATS
    for threat in found:
        if threat.loose or any(
            v.side == ship.side and within(ship.range_to(v), cover) for v in threat.victims
        ):
            near = appended(near, threat)
    return near


def assignments_of(
    table: Table, ship: Ship, weapon: System, found: list[Threat], every: bool
) -> list[Assignment]:
    """What a weapon may fire at. Unless `every`, covering is left out where it need not cover."""
    options = _NO_OPTIONS
    for threat in _NO_THREATS if ship.fired and ship.has_fired(weapon.index) else found:
        if not can_engage(ship, weapon, threat):
            continue
        if can_pick_off(table, ship, weapon, threat) if threat.loose else threat.threatens(ship):
            own = Assignment(ship.index, weapon.index, threat.marker, NONE, threat.group)
            options = appended(options, own)
            if not every:
                continue
        for friend in threat.victims:
            if can_cover(table, ship, weapon, threat, friend):
                cover = Assignment(
                    ship.index, weapon.index, threat.marker, friend.index, threat.group
                )
                options = appended(options, cover)
    return options


def choices(
    table: Table, ships: list[Ship], found: list[Threat], side: int
) -> list[list[Assignment]]:
    """For each weapon of a side that has something to shoot at, its useful assignments."""
    weapons: list[list[Assignment]] = []
    for ship in ships:
        if ship.side == side and ship.may_defend() and (near := threats_near(ship, found)):
            for weapon in ship.fit.defences:
                if options := assignments_of(table, ship, weapon, near, False):
                    weapons.append(options)
    return weapons


def can_defend(table: Table, ship: Ship, threat: Threat) -> bool:
    if threat.loose and ship.fit.adfcs > 0 and ship.may_defend():
        return any(assignments_of(table, ship, w, [threat], False) for w in ship.fit.defences)
    for victim in threat.victims:
        able = victim is ship or (victim.side == ship.side and ship.fit.may_cover)
        if able and ship.may_defend():
            for weapon in ship.fit.defences:
                guards = victim is ship or can_cover(table, ship, weapon, threat, victim)
                if guards and can_engage(ship, weapon, threat):
                    return True
    return False
