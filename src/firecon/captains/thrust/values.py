"""What fighters and ordnance are worth, and what they will do, in points and from their data."""

from typing import Final, final

from mypy_extensions import mypyc_attr

from firecon.captains.thrust.gunnery.firepower import box_worth
from firecon.core.mechanics import Mechanic
from firecon.thrust.combat.craft_dice import at_group, mean_of
from firecon.thrust.combat.defences import defence_against
from firecon.thrust.combat.fighters import dogfight_die
from firecon.thrust.design.weapons import (
    BURSTS,
    EMP,
    MAX_SCREEN,
    NEEDLE,
    SEEKS,
    PointDefence,
    Warhead,
)
from firecon.thrust.model.groups import ATTACK_RANGE, NONE, Group
from firecon.thrust.model.ship import Ship
from firecon.thrust.model.table import Marker, Table
from firecon.thrust.space.arcs import within
from firecon.thrust.view import ThrustView

OVERKILL: Final = 1.3  # dice are fickle, so send this much more than a kill takes
IN_RESERVE: Final = 10.0  # points that a one-use weapon may win on a later turn
_TYPICAL_BOX: Final = 10.0  # points
_TYPICAL_FIGHTER: Final = 6.0
_PER_SORTIE: Final = 0.2  # the share of a future attack that a fighter is likely to make good
_MOST_SORTIES: Final = 4
_EMP_SHARE: Final = 0.12  # of an unscreened ship's points
_NEEDLE_SHARE: Final = 0.03
_SHARED_COVER: Final = 0.7  # an escort may be busy with threats of its own
_MOST_REMOVED: Final = 0.8  # no one weapon is sure to finish a threat


def turns_left(view: ThrustView) -> int:
    """The turns after this one."""
    return view.table.turns - view.turn


def fighter_damage(group: Group, screen: int) -> float:
    """One fighter's mean damage to a ship."""
    if group.kind.boats:
        damage = 0.0
        for number in group.loaded_arms():
            gun = group.kind.arms[number].gun
            damage += 0.0 if gun is None else gun.mean(ATTACK_RANGE, screen)
        return damage / max(1, group.fighters)
    die = group.kind.at_ships
    return die.mean(screen) if die is not None and group.can_strike_ships() else 0.0


def air_kills(view: ThrustView, group: Group, other: Group) -> float:
    """The mean kills of a whole group in one round."""
    if group.fought_on == view.turn:  # its free round was its attack
        return 0.0
    if group.kind.continuum:
        return mean_of(at_group(group, group.fresh(view.turn), other.kind, 0.0))
    return group.fighters * dogfight_die(group, view.turn).mean(other.kind.protection)


def fighter_worth(view: ThrustView, group: Group, a_box: float = _TYPICAL_BOX) -> float:
    """One fighter's score, and the harm that it has yet to do."""
    sorties = min(min(group.endurance, turns_left(view)), _MOST_SORTIES)
    on_ships = fighter_damage(group, 0) * (min(1, sorties) if group.kind.one_strike else sorties)
    mechanic = group.kind.at_fighters
    in_the_air = 0.0 if mechanic is None else mechanic.mean() * sorties
    harm = max(on_ships * a_box, in_the_air * _TYPICAL_FIGHTER)
    return group.points / group.kind.size + harm * _PER_SORTIE


def group_worth(view: ThrustView, group: Group) -> float:
    return fighter_worth(view, group) * group.fighters


def defence_kills(ship: Ship, ships: list[Ship], column: str) -> float:
    """The mean kills that a ship, and those of its side that cover it, make on a threat."""
    kills = 0.0
    for other in ships:
        near = other is ship or (other.side == ship.side and other.fit.may_cover)
        if not near or not other.may_defend():
            continue
        distance = other.range_to(ship)
        last: PointDefence | None = None
        each = 0.0  # the kills of a weapon like the last
        for weapon in other.fit.defences:
            defence = weapon.defence
            assert defence is not None
            if defence is not last:
                last = defence
                able = other.fit.adfcs > 0 or not defence.needs_adfc
                fires = other is ship or (able and distance < defence.cover)
                die = defence.against.get(column) if fires else None
                mean = 0.0 if die is None else die.mean() * defence.dice_at(distance)
                each = mean * (1.0 if other is ship else _SHARED_COVER)
            kills += each
    return kills


def salvo_hits(warhead: Warhead, kills: float) -> float:
    """The mean number of missiles that arrive (FT-SM-3)."""
    left = max(0.0, warhead.strength - kills)
    return left * (left + 1.0) / (2 * warhead.strength)


def level_worth(table: Table, warhead: Warhead, ship: Ship) -> float:
    """The points that one missile, or one die of a blast, takes from a ship."""
    if warhead.effect == EMP:
        return ship.sheet.points * _EMP_SHARE * (1.0 - ship.screen() / (MAX_SCREEN + 1))
    dice = 1 if warhead.flight == BURSTS else warhead.dice
    worth = dice * warhead.blast.mean(ship.screen()) * box_worth(table, ship)
    return worth + (ship.sheet.points * _NEEDLE_SHARE if warhead.effect == NEEDLE else 0.0)


def in_any_blast(markers: list[Marker], x: float, y: float) -> bool:
    for marker in markers:
        radius = marker.warhead.blast_radius(marker.strength)
        if radius > 0.0 and within(marker.range_to(x, y), radius):
            return True
    return False


def level_saved(view: ThrustView, marker: Marker) -> float:
    """The points that we save by shooting a level off a marker. It may be negative."""
    warhead = marker.warhead
    if warhead.flight != BURSTS:
        if marker.side == view.side or marker.target == NONE:
            return 0.0
        return level_worth(view.table, warhead, view.ships[marker.target])
    worth = 0.0
    for ship in view.ships:
        dice = warhead.blast_dice(marker.strength, marker.range_to(ship.x, ship.y))
        if dice and ship.on_table():
            loss = dice * level_worth(view.table, warhead, ship)
            worth += loss if ship.side == view.side else -loss
    return worth / max(1, marker.strength)


@final
@mypyc_attr(acyclic=True)
class Quarry:
    """An enemy group or a marker, and how much of it the fire assigned so far should leave."""

    def __init__(self, unit: Group | Marker, worth: float) -> None:
        self.x: Final[float] = unit.x
        self.y: Final[float] = unit.y
        self.group: Final = unit if isinstance(unit, Group) else None
        self.marker: Final = unit if isinstance(unit, Marker) else None
        whole = float(unit.fighters if isinstance(unit, Group) else unit.strength)
        self.whole: Final = whole
        self.left = whole
        self.column: Final[str] = (
            unit.kind.column() if isinstance(unit, Group) else unit.warhead.threat
        )
        self.worth: Final = worth  # of each kill

    def mean(self, against: dict[str, Mechanic]) -> float:
        """The mean kills of one die, however little is left."""
        mechanic = against.get(self.column)
        if mechanic is None:
            return 0.0
        if self.group is not None and self.group.kind.defence_modifier:
            mechanic = defence_against(self.group.kind, mechanic)
        return mechanic.mean(0 if self.group is None else self.group.kind.protection)

    def kills(self, against: dict[str, Mechanic], dice: int) -> float:
        """The mean kills of these dice, allowing for `left` being only a mean."""
        return self.share(self.mean(against) * dice)

    def share(self, mean: float) -> float:
        """The part of so many kills that is not surplus."""
        return min(self.left * _MOST_REMOVED, mean * min(1.0, self.left))

    def gain(self, kills: float) -> float:
        if self.marker is None or self.marker.warhead.flight != SEEKS:
            return kills * self.worth
        # A salvo's last missiles may never have been on target.
        counts = (self.left - kills / 2 + 0.5) / self.marker.warhead.strength
        return kills * self.worth * min(1.0, counts)

    def bursts(self) -> bool:
        return self.marker is not None and self.marker.warhead.flight == BURSTS
