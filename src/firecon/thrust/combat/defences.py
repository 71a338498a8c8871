"""What a weapon rolls against a ship's screens, stealth and fields (CON-MECH-1)."""

from dataclasses import dataclass, replace
from typing import Final

from firecon.core.mechanics import D6, Mechanic
from firecon.thrust.design.rules import Rules
from firecon.thrust.design.ship_design import Design
from firecon.thrust.design.weapons import (
    ADVANCED_MINUS,
    ADVANCED_ROW,
    HOLO_HITS,
    HOLO_MODIFIER,
    HOLO_RANGE,
    MAX_SCREEN,
    MINUS,
    ROW,
    Cloak,
    FireRule,
    Gun,
    Holofield,
    Warhead,
    at_least,
    lessened,
    modified,
)
from firecon.thrust.model.groups import FighterType
from firecon.thrust.space.arcs import band, within

TOP_SCREEN: Final = 3  # with area screens, when nothing re-rolls (CON-SCR-3)
MAX_STEALTH: Final = 2  # CON-STL-1
MAX_ECM: Final = 3  # CON-ECM-1


@dataclass(frozen=True)
class Defences:
    """All about a target that changes the dice rolled at it."""

    screen: int = 0  # levels of either kind
    advanced: int = 0  # those of them that are advanced
    area_screen: int = 0
    area_advanced: int = 0
    area: float = 0.0  # area screens count against fire from beyond this
    stealth: int = 0
    ecm: int = 0
    holofield: Holofield | None = None
    cloak: Cloak | None = None  # one that is switched on
    stealth_field: bool = False
    armour: int = 0  # boxes
    velocity: int = 0
    mass: int = 0
    dust: bool = False

    def under(self, cloak: Cloak) -> "Defences":
        """A cloak puts the ship's screens, stealth and fields out of use (CON-CLK-1)."""
        kept = Defences(ecm=self.ecm, armour=self.armour, velocity=self.velocity, mass=self.mass)
        return replace(kept, cloak=cloak, dust=self.dust)

    def level(self, distance: float, advanced: bool = False) -> int:
        """The level of its screens, or only of the advanced ones, against fire from this far."""
        level = self.advanced if advanced else self.screen
        if not within(distance, self.area):
            level += self.area_advanced if advanced else self.area_screen
        return min(TOP_SCREEN, level)

    def level_in_dust(self, distance: float) -> int:
        """FT-TER-1."""
        level = self.level(distance)
        return level + 1 if self.dust and level < MAX_SCREEN else level

    def stops(self, gun: Gun) -> bool:
        """Whether the gun cannot hurt it at all (FT-PD-4, CON-PD-4)."""
        field = self.stealth_field or self.holofield is not None or self.cloak is not None
        return gun.stopped_by(self.screen + self.area_screen + int(field), self.armour)

    def shrunk(self, distance: float) -> float:
        """A range that stealth cuts by a sixth for each level (CON-STL-1)."""
        return distance * (6 - self.stealth) / 6

    def lock_on(self, reach: float) -> float:
        """How near a missile or a fighter must come (CON-MIS-2)."""
        return max(0.0, self.shrunk(reach) - self.ecm - int(self.holofield is not None))


def defences_of(design: Design, rules: Rules) -> Defences:
    """The defences of an undamaged ship, with whatever needs an order switched off."""
    systems = rules.of(design.edition).systems
    found = Defences(stealth=design.stealth, armour=sum(design.armour), mass=design.mass)
    for fitting in design.fittings:
        kind = systems[fitting.kind]
        count = fitting.count * (fitting.size or 1)
        given = kind.protection
        if given is None:
            levels = count if kind.role.screens else 0
            found = replace(found, screen=min(MAX_SCREEN, found.screen + levels))
        elif not given.by_order:
            own = 0 if given.area else count * given.screen
            area = count * given.screen - own
            found = replace(
                found,
                screen=min(MAX_SCREEN, found.screen + own),
                advanced=min(MAX_SCREEN, found.advanced + own * int(given.advanced)),
                area_screen=min(MAX_SCREEN, found.area_screen + area),
                area_advanced=min(MAX_SCREEN, found.area_advanced + area * int(given.advanced)),
                area=max(found.area, given.area),
                stealth=min(MAX_STEALTH, found.stealth + count * given.stealth),
                stealth_field=found.stealth_field or given.stealth > 0,
                ecm=min(MAX_ECM, found.ecm + count * given.ecm),
                holofield=given.holofield or found.holofield,
            )
    return found


@dataclass(frozen=True)
class Volley:
    """One gun's dice at one target. The mechanic has the target's defences worked in."""

    dice: int
    mechanic: Mechanic
    pool: int  # if above 0, `dice` are rolled to hit, and each hit rolls this many of the mechanic
    hitting_faces: int  # of such a die
    may_aim: bool  # at a system
    level: int  # of the screens that count
    mean_hits: float
    mean: float  # damage before armour


_MOST_CACHED: Final = 4000
_volleys: Final[dict[tuple[Gun, int, int, int, int, int, int], Volley]] = {}


def _holofield(rule: FireRule, distance: float, target: Defences) -> Holofield | None:
    """The target's holofield, if it hinders this fire."""
    field = target.holofield
    if field is None or rule.holofield == "none" or within(distance, field.beyond):
        return None
    return field


def band_ends(gun: Gun, target: Defences) -> list[float]:
    """The true ranges at which the gun's dice may change, the last being its reach."""
    ends = [gun.width * (index + 1) for index in range(len(gun.bands))]
    if gun.rule.strip == 0.0:
        ends = [target.shrunk(end) for end in ends]
    if target.cloak is not None:
        ends = [end / target.cloak.range_times for end in ends]
    edges = [target.area] if target.area_screen else []
    field = target.holofield
    if field is not None and gun.rule.holofield != "none":
        edges.append(field.beyond)
        if gun.rule.holofield == HOLO_RANGE:
            near = [min(end, field.beyond) for end in ends]
            far = [end - field.added_range for end in ends]
            ends = near + [end for end in far if end > field.beyond]
    reach = max(ends)
    return sorted({*ends, *[edge for edge in edges if 0.0 < edge < reach]})


def _band_index(gun: Gun, distance: float, target: Defences) -> int:
    field = _holofield(gun.rule, distance, target)
    if field is not None and gun.rule.holofield == HOLO_RANGE:
        distance += field.added_range
    if target.cloak is not None:
        distance *= target.cloak.range_times
    return band(distance, gun.width if gun.rule.strip else target.shrunk(gun.width))


def _screen_level(rule: FireRule, distance: float, target: Defences) -> int:
    if rule.screens in (ADVANCED_ROW, ADVANCED_MINUS):
        return target.level(distance, advanced=True)
    counts = rule.screens == MINUS or (rule.screens == ROW and len(rule.hits) > 1)
    return target.level_in_dust(distance) if counts else 0


def volley(
    gun: Gun, distance: float, target: Defences, modifier: int = 0, sixes: bool = False
) -> Volley | None:
    """A gun's dice, or None if it cannot hurt the target. `modifier` is a DRM (CON-GEN-3).

    With `sixes` it hits only on a 6, and re-rolls as against screen 1 (CON-SEN-2).
    """
    rule = gun.rule
    index = _band_index(gun, distance, target)
    if index >= len(gun.bands) or target.stops(gun):
        return None
    level = _screen_level(rule, distance, target)
    field = _holofield(rule, distance, target)
    hidden = 0 if target.cloak is None else target.cloak.modifier
    times = -(-target.mass // rule.by_mass) if rule.by_mass else 1
    if rule.by_velocity:
        times *= sum(target.velocity >= least for least in rule.by_velocity)
    may_aim = gun.aimed and field is None and target.cloak is None
    if field is not None:  # house rules may give it any figures, so it is in no key
        return _volley(gun, index, level, field, modifier, hidden, times, sixes, may_aim)
    key = (gun, index, level, modifier, hidden, times, int(sixes) * 2 + int(may_aim))
    found = _volleys.get(key)
    if found is None:
        if len(_volleys) >= _MOST_CACHED:
            _volleys.clear()
        found = _volley(gun, index, level, None, modifier, hidden, times, sixes, may_aim)
        _volleys[key] = found
    return found


def _volley(
    gun: Gun,
    index: int,
    level: int,
    field: Holofield | None,
    modifier: int,
    hidden: int,
    times: int,
    sixes: bool,
    may_aim: bool,
) -> Volley:
    rule = gun.rule
    minus = rule.screens in (MINUS, ADVANCED_MINUS)
    to_hit = at_least(rule.needs_in(index))
    rows = rule.hits or [to_hit]
    first, again = rows[0 if minus else min(level, len(rows) - 1)], rows[0]
    if sixes and not rule.pool:
        again = rows[min(1, len(rows) - 1)]
    if field is not None and rule.holofield == HOLO_HITS:
        first = [min(first[face], field.hits[face]) for face in range(6)]
        again = [min(again[face], field.hits[face]) for face in range(6)]
    elif field is not None and rule.holofield == HOLO_MODIFIER:
        modifier += field.modifier
    modifier += rule.modifier + hidden
    if not rule.pool:  # a pool is the hit's damage, which no DRM changes
        first, again = modified(first, modifier), modified(again, hidden)
        first = [0, 0, 0, 0, 0, first[5]] if sixes else first
    damage = rule.damage_against(gun.size, min(level, MAX_SCREEN) if minus else 0)
    rerolls = [] if level == TOP_SCREEN else rule.rerolls
    faces = min(sum(modified(to_hit, modifier)), 1 if sixes else 6)
    dice = gun.bands[index].dice
    pool = gun.bands[index].pool
    thrown = dice * pool * faces / 6 if pool else float(dice)
    mechanic = Mechanic([first], rerolls, damage, again, times)
    hits = thrown * Mechanic([first], rerolls, [1], again).mean()
    return Volley(dice, mechanic, pool, faces, may_aim, level, hits, thrown * mechanic.mean())


def at_level(mechanic: Mechanic, level: int) -> Mechanic:
    """A fighter's or a warhead's die, with this level of screen worked in."""
    stopped = level == TOP_SCREEN and len(mechanic.hits) > 1
    rerolls = [] if stopped else mechanic.reroll_faces()
    return Mechanic([mechanic.row(level)], rerolls, mechanic.damage, mechanic.reroll_hits)


def strike_against(kind: FighterType, target: Defences) -> Mechanic:
    """Fighters' die at a ship. They attack from within any area screen or holofield."""
    if kind.advanced_strike is not None:
        return at_level(kind.advanced_strike, target.level(0.0, advanced=True))
    return at_level(kind.against["ship"], target.level_in_dust(0.0))


def defence_against(kind: FighterType, die: Mechanic) -> Mechanic:
    """A die at a group. A scattergun's counts kills, so a modifier may pass 6 (CON-PD-1)."""
    row, by = die.row(kind.protection), kind.defence_modifier
    row = lessened(row, -by) if row == D6 else modified(row, by)
    return Mechanic([row], die.reroll_faces(), die.damage, die.reroll_hits)


def blast_against(warhead: Warhead, distance: float, target: Defences) -> Mechanic:
    """A warhead's die at a ship `distance` from where it goes off. Dust does not count."""
    if warhead.advanced_blast is not None:
        return at_level(warhead.advanced_blast, target.level(distance, advanced=True))
    return at_level(warhead.blast, target.level(distance))
