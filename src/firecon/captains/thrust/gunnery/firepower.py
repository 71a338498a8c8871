"""What a ship's guns are worth at each range and bearing, worked out once for each armament."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

from firecon.captains.thrust.gunnery.covers import COVER_COUNT, worth_against
from firecon.captains.thrust.missions import importance
from firecon.thrust.design.rules import TURRET
from firecon.thrust.design.sheet import Mount, Sheet
from firecon.thrust.design.weapons import BURSTS, MAX_SCREEN, SEEKS, Gun, Warhead
from firecon.thrust.model.fit import facing_of
from firecon.thrust.model.ship import Ship
from firecon.thrust.model.table import Table
from firecon.thrust.space.arcs import COS, ROOT_3, SIN, length, mirrored

STEP: Final = 2.0  # mu between the rows of a table
_BLUR: Final = [-2.5, -0.8, 0.8, 2.5]  # ranges are guesses, so band edges are soft
_ONE_USE: Final = 0.5
_SPINAL: Final = 0.8  # a shot costs the next turn's, and its thrust (CON-SPN-1)
_SURELY_AHEAD: Final = 0.15  # the tangent of a guessed bearing; that of 15 degrees is 0.27
_SURELY_WIDE: Final = 0.39
_TURRET: Final = 0.8  # it is faced before the enemy moves (CON-TUR-1)
_FOR_ATTACK: Final = 0.8  # of a Sa'Vasku ship's power, on a usual turn
_FARTHEST: Final = 150.0
_KEPT: Final = 4000
STERN: Final = 3  # as `arc_index` gives it
# A hexadecimal digit for each answer to `arc_index`'s three questions, from the right.
_ARCS: Final[i64] = 0x03031254
FIRST_BOX: Final = 0.25  # of a ship's points, which its first hull box scores (FT-END-4)
HULK_SHARE: Final = 0.3  # what damage to a hulk is worth, against damage to a fighting ship
GETS_THROUGH: Final = 0.4  # of a warhead's damage, after misses and point defence
THROUGH_DUST: Final = 0.4  # of the damage: half the locks fail, and it screens (FT-TER-1)


_by_gun: Final[dict[tuple[Gun, bool, bool], list[vec[float]]]] = {}


def _gun_means(gun: Gun, one_use: bool, exact: bool, covers: int) -> list[vec[float]]:
    """A gun's mean damage, by the target's cover and then by range step."""
    key = (gun, one_use, exact)
    found = _by_gun.get(key)
    if found is None:
        if len(_by_gun) >= _KEPT:
            _by_gun.clear()
        blur = [0.0] if exact else _BLUR
        weight = (_ONE_USE if one_use else 1.0) / len(blur)
        weight *= _SPINAL if gun.rule.strip else 1.0
        found = []
        for screen in range(covers):
            means = vec[float]([0.0] * _steps(gun.reach))
            for step in range(len(means)):
                for offset in blur:
                    distance = (float(step) + 0.5) * STEP + offset
                    if covers == COVER_COUNT:
                        means[step] += worth_against(gun, distance, screen) * weight
                    else:
                        means[step] += gun.mean(distance, screen) * weight
            found.append(means)
        _by_gun[key] = found
    return found


def _steps(reach: float) -> int:
    return int((min(reach, _FARTHEST) + 3) / STEP) + 1


def _as_built(ship: Ship) -> list[Mount]:
    """Its working guns in their first modes, each with all the arcs that its turret can face."""
    systems = ship.sheet.systems
    mounts: list[Mount] = []
    for system in systems:
        gun = system.modes[0].gun if system.modes else system.gun
        if gun is not None and ship.fit.armament >> system.index & 1:
            arcs = 0
            if system.turret >= 0:
                turret = systems[system.turret]
                arcs = turret.arcs if ship.fit.works(turret) else ship.fit.arcs_of(system)
            mounts.append(Mount(system, gun, arcs))
    return mounts


@final
@mypyc_attr(acyclic=True)
class Spinal:
    """The spinal mounts' part of a table's bow arc, whose sides they miss (CON-SPN-1)."""

    def __init__(self, steps: i64) -> None:
        self.means: Final = vec[float]([0.0] * steps)

    def add(self, means: vec[float]) -> None:
        total = self.means
        for step in range(min(len(total), len(means))):
            total[step] += means[step]

    def wide(self, sin: float, cos: float, dx: float, dy: float) -> float:
        """The damage that the table overstates, for a target at this offset from the bow."""
        ahead = dx * sin + dy * cos
        aside = abs(dx * cos - dy * sin)
        step: i64 = int(length(dx, dy) / STEP)
        if ahead <= ROOT_3 * aside or step >= len(self.means):
            return 0.0
        share = (aside / ahead - _SURELY_AHEAD) / (_SURELY_WIDE - _SURELY_AHEAD)
        return self.means[step] * min(1.0, max(0.0, share))


@final
@mypyc_attr(acyclic=True)
class Firepower:
    """Mean damage by the target's `cover_of`, then by range step and arc.

    The last row of a table is all 0, and stands for every longer range. It is `exact` for a target
    whose place is known.
    """

    def __init__(self, ship: Ship, exact: bool) -> None:
        covers = COVER_COUNT if ship.sheet.continuum else MAX_SCREEN + 1
        mounts = ship.fit.mounts
        reach = ship.fit.reach
        if ship.sheet.adjustable:  # ships that share a table may be set otherwise
            mounts = _as_built(ship)
            reach = max([-1.0] + [mount.gun.reach for mount in mounts])
        steps: i64 = _steps(reach)
        tables = _by_screen((steps + 1) * 6, covers)
        spinals: list[Spinal] = []
        for mount in mounts:
            spinal = mount.gun.rule.strip > 0.0
            if mount.gun.bare_hulls_only or mount.system.needs_power() or (spinal and ship.braced):
                continue
            if spinal and not spinals:
                spinals = [Spinal(steps) for _ in range(covers)]
            arcs: i64 = mirrored(mount.arcs) if ship.rolled else mount.arcs
            share = _TURRET if mount.system.turret >= 0 else 1.0
            by_cover = _gun_means(mount.gun, mount.system.one_use, exact, covers)
            for screen, means in enumerate(by_cover):
                if spinal:
                    spinals[screen].add(means)
                table = tables[screen]
                for arc in range(i64(6)):
                    if arcs >> arc & 1:
                        for step in range(min(steps, len(means))):
                            table[step * 6 + arc] += means[step] * share
        if ship.sheet.powered:
            _add_attack_pool(tables, ship, exact)
        best = _by_screen(steps, covers)
        ceiling = _by_screen(steps, covers)
        peak = 0.0
        for screen in range(covers):
            table = tables[screen]
            beyond = 0.0
            for step in range(steps - 1, -1, -1):
                most = 0.0
                for arc in range(i64(6)):
                    if arc != STERN:
                        most = max(most, table[step * 6 + arc])
                best[screen][step] = most
                ceiling[screen][step] = beyond = max(beyond, max(most, table[step * 6 + STERN]))
                if screen == 0:
                    peak = max(peak, most)
        self.tables: Final = tables
        self.spinals: Final = spinals  # by screen, or empty
        self.best: Final = best  # by screen, then range step: the best arc but the stern
        self.ceiling: Final = ceiling  # the best of any arc, at that range or more
        self.peak: Final = peak
        self.exact: Firepower | None = None  # of the same guns, once it is needed

    def against(self, cover: int, target: Ship, surplus: float) -> vec[float]:
        """A table that counts only this share of the damage beyond the target's boxes."""
        table = self.tables[cover]
        if surplus >= 1.0 or self.peak <= target.boxes_left():
            return table
        boxes = float(target.boxes_left())
        capped = vec[float]([0.0] * len(table))
        for cell in range(len(table)):
            capped[cell] = table[cell] - max(0.0, table[cell] - boxes) * (1.0 - surplus)
        return capped


def _add_attack_pool(tables: vec[vec[float]], ship: Ship, exact: bool) -> None:
    """Add each arc's best powered weapon, since one can take all the power (FT-SV-4)."""
    pool = max(1, int(ship.fit.power * _FOR_ATTACK))
    best = _by_screen(len(tables[0]), len(tables))
    pooled: dict[Gun, Gun] = {}
    for mount in ship.fit.mounts:
        gun = mount.gun
        if gun.bare_hulls_only or not mount.system.needs_power():
            continue
        if gun.rule.power:
            gun = pooled.get(gun) or gun.with_pool(pool)
            pooled[mount.gun] = gun
        arcs = mirrored(mount.arcs) if ship.rolled else mount.arcs
        for screen, means in enumerate(_gun_means(gun, False, exact, len(tables))):
            for cell in range(min(len(tables[0]) - 6, len(means) * 6)):
                if arcs >> cell % 6 & 1:
                    best[screen][cell] = max(best[screen][cell], means[cell // 6])
    for screen in range(len(tables)):
        for cell in range(len(tables[0])):
            tables[screen][cell] += best[screen][cell]


def _by_screen(size: i64, covers: int) -> vec[vec[float]]:
    return vec[vec[float]]([vec[float]([0.0] * size) for _ in range(covers)])


_by_armament: Final[dict[tuple[Sheet, int], Firepower]] = {}


def armament_key(ship: Ship) -> int:
    """A key that ships of one sheet share if their guns and stuck turrets are alike."""
    if not ship.sheet.adjustable and not ship.braced:
        return ship.fit.armament
    stuck = 0
    for system in ship.sheet.systems:
        if system.role is TURRET:
            stuck = stuck * 64 + (
                0 if ship.fit.works(system) else facing_of(system, ship.fit.modes)
            )
    return (stuck * 2 + int(ship.braced)) << len(ship.sheet.systems) | ship.fit.armament


def _shared(ship: Ship, exact: bool) -> Firepower:
    key = (ship.sheet, armament_key(ship) * 4 + int(ship.rolled) * 2 + int(exact))
    found = _by_armament.get(key)
    if found is None:
        if len(_by_armament) >= _KEPT:
            _by_armament.clear()
        found = _by_armament[key] = Firepower(ship, exact)
    return found


def firepower(ship: Ship, exact: bool = False) -> Firepower:
    if ship.rolled or ship.braced:
        return _shared(ship, exact)
    kept = ship.fit.firepower
    if not isinstance(kept, Firepower):
        kept = ship.fit.firepower = _shared(ship, False)
    if not exact:
        return kept
    if kept.exact is None:
        kept.exact = _shared(ship, True)
    return kept.exact


def beta_turn(ship: Ship) -> int:
    """The points by which the arcs that it steers by lie to starboard of the usual ones.

    A spinal mount stays on the centre line (CON-ARC-2), and outweighs the other guns.
    """
    if not ship.sheet.beta_arcs or firepower(ship).spinals:
        return 0
    return -1 if ship.rolled else 1


def arc_index(ahead: float, right: float) -> i64:
    """0 for the bow to 5 for fore port. Unlike the referee, it ignores boundaries.

    It has no branches, which a processor would guess wrongly in a study's innermost loop.
    """
    end_on: i64 = abs(ahead) > ROOT_3 * abs(right)
    starboard: i64 = right > 0.0
    fore: i64 = ahead > 0.0
    return _ARCS >> (end_on * 16 + starboard * 8 + fore * 4) & 7


def look_up(table: vec[float], course: int, dx: float, dy: float, distance: float) -> float:
    return look_along(table, SIN[course], COS[course], dx, dy, distance)


def look_along(
    table: vec[float], sin: float, cos: float, dx: float, dy: float, distance: float
) -> float:
    step: i64 = int(distance / STEP)
    row = min(step * 6, len(table) - 6)
    return table[row + arc_index(dx * sin + dy * cos, dx * cos - dy * sin)]


def warhead_damage(warhead: Warhead, screen: int) -> float:
    """The mean damage of a direct hit, before point defence. A house rule may make it 0."""
    if warhead.flight == BURSTS:
        dice = float(warhead.blast_dice(warhead.strength, 0.0))
    elif warhead.flight == SEEKS:
        dice = warhead.dice * (warhead.strength + 1) * 0.5  # FT-SM-3
    else:
        dice = float(warhead.dice)
    return dice * warhead.blast.mean(screen)


def box_worth(table: Table, ship: Ship) -> float:
    """The points that a point of damage to a ship is worth. It is more for a hurt ship."""
    sheet = ship.sheet
    boxes = sheet.hull + ship.armour_left()
    worth = sheet.points / boxes * (1.0 + ship.hull_lost / sheet.hull)
    return worth * importance(table, ship) if table.goals else worth
