"""What a ship's guns are worth at each range and bearing, worked out once for each armament."""

from typing import Final

from firecon.captains.thrust.missions import importance
from firecon.thrust.design.sheet import Sheet
from firecon.thrust.design.weapons import BURSTS, MAX_SCREEN, SEEKS, Warhead
from firecon.thrust.model.ship import Ship
from firecon.thrust.model.table import Table
from firecon.thrust.space.arcs import COS, ROOT_3, SIN, mirrored

STEP: Final = 2.0  # mu between the rows of a table
_BLUR: Final = [-2.5, -0.8, 0.8, 2.5]  # ranges are guesses, so band edges are soft
_ONE_USE: Final = 0.5
_FARTHEST: Final = 150.0
_KEPT: Final = 4000
STERN: Final = 3  # as `arc_index` gives it
THROUGH_DUST: Final = 0.4  # of the damage: half the locks fail, and it screens (FT-TER-1)


class Firepower:
    """Mean damage by the target's screen, then by range step and arc.

    It is `exact` for a target whose place is known.
    """

    def __init__(self, ship: Ship, exact: bool) -> None:
        blur = [0.0] if exact else _BLUR
        steps = int((min(ship.fit.reach, _FARTHEST) + 3) / STEP) + 1
        tables = [[0.0] * (steps * 6) for _ in range(MAX_SCREEN + 1)]
        for mount in ship.fit.mounts:
            if mount.gun.bare_hulls_only:
                continue
            arcs = mirrored(mount.arcs) if ship.rolled else mount.arcs
            weight = (_ONE_USE if mount.system.one_use else 1.0) / len(blur)
            for screen, table in enumerate(tables):
                for step in range(steps):
                    mean = 0.0
                    for offset in blur:
                        mean += mount.gun.mean((step + 0.5) * STEP + offset, screen) * weight
                    for arc in range(6):
                        if arcs >> arc & 1:
                            table[step * 6 + arc] += mean
        self.tables: Final = tables
        # By screen, then range step: the best arc but the stern.
        self.best: Final = [
            [max(table[step * 6 + arc] for arc in (0, 1, 2, 4, 5)) for step in range(steps)]
            for table in tables
        ]
        # The same, at that range or more.
        self.ceiling: Final = [[max(best[step:]) for step in range(steps)] for best in self.best]
        self.peak: Final[float] = max(self.best[0])


_known: Final[dict[tuple[Sheet, int], Firepower]] = {}


def firepower(ship: Ship, exact: bool = False) -> Firepower:
    key = (ship.sheet, ship.fit.armament * 4 + int(ship.rolled) * 2 + int(exact))
    found = _known.get(key)
    if found is None:
        if len(_known) >= _KEPT:
            _known.clear()
        found = _known[key] = Firepower(ship, exact)
    return found


def arc_index(ahead: float, right: float) -> int:
    """0 for the bow to 5 for fore port. Unlike the referee, it ignores boundaries."""
    if abs(ahead) > ROOT_3 * abs(right):
        return 0 if ahead > 0.0 else 3
    if right > 0.0:
        return 1 if ahead > 0.0 else 2
    return 5 if ahead > 0.0 else 4


def look_up(table: list[float], course: int, dx: float, dy: float, distance: float) -> float:
    row = int(distance / STEP) * 6
    if row >= len(table):
        return 0.0
    sin = SIN[course]
    cos = COS[course]
    return table[row + arc_index(dx * sin + dy * cos, dx * cos - dy * sin)]


def warhead_damage(warhead: Warhead, screen: int) -> float:
    """The mean of a direct hit, before point defence. A house rule may make it 0."""
    if warhead.flight == BURSTS:
        dice = float(warhead.blast_dice(warhead.strength, 0.0))
    elif warhead.flight == SEEKS:
        dice = warhead.dice * (warhead.strength + 1) * 0.5  # FT-SM-3
    else:
        dice = float(warhead.dice)
    return dice * warhead.blast.mean(screen)


def box_worth(table: Table, ship: Ship) -> float:
    """Points for each point of damage. A hurt ship is nearer its thresholds and its end."""
    sheet = ship.sheet
    boxes = sheet.hull + ship.armour_left()
    worth = sheet.points / boxes * (1.0 + ship.hull_lost / sheet.hull)
    return worth * importance(table, ship) if table.goals else worth
