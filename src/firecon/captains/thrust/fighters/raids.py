"""Massing fighter groups on ships, in numbers that beat their point defence and screens."""

from typing import Final

from firecon.captains.thrust.gunnery.firepower import box_worth
from firecon.captains.thrust.values import (
    OVERKILL,
    defence_kills,
    fighter_damage,
    fighter_worth,
    turns_left,
)
from firecon.thrust.model.groups import ATTACK_RANGE, DASH_RANGE, NONE, Group, screens_of
from firecon.thrust.model.ship import FIGHTING, Ship
from firecon.thrust.phases.declare import held_elsewhere
from firecon.thrust.view import ThrustView

_PER_ENDURANCE: Final = 0.12  # of an attack's worth, while endurance is scarcer than turns
_ONE_STRIKE: Final = 0.35  # of an attack's worth, for giving up a better chance
_HULK: Final = 0.3
_FIRST_BOX: Final = 0.25  # of a ship's points (FT-END-4)
_CLOSING_TURNS: Final = 2


class RaidTarget:
    """An enemy ship, where it is or is expected to be."""

    def __init__(self, view: ThrustView, ship: Ship, fleet: list[Ship], x: float, y: float) -> None:
        self.ship: Final = ship
        self.x: Final = x
        self.y: Final = y
        self.worth: Final[float] = box_worth(view.table, ship) * (
            1.0 if ship.fate == FIGHTING else _HULK
        )
        self.flak: Final[float] = defence_kills(ship, fleet, "fighter")
        self.screens: list[Group] = screens_of(view.groups, ship.index, NONE)


class Flight:
    """A group that is free to join a raid, and what it would win by staying out."""

    def __init__(self, group: Group, move: float, may_dash: bool, otherwise: float) -> None:
        self.group: Final = group
        self.reach: Final[float] = move + ATTACK_RANGE
        self.may_dash: Final = may_dash
        self.otherwise: Final = otherwise
        self.taken = False


class Raid:
    """`escorts` engage the mark's screens, one each and in their order."""

    def __init__(self, mark: RaidTarget) -> None:
        self.mark: Final = mark
        self.strikers: Final[list[Flight]] = []
        self.escorts: Final[list[Flight]] = []
        self.gain = 0.0


def _dashes(flight: Flight, x: float, y: float) -> int:
    """The secondary moves that it needs to attack something here, or NONE if it cannot."""
    short = flight.group.range_to(x, y) - flight.reach
    return 0 if short <= 0.0 else 1 if flight.may_dash and short < DASH_RANGE - 1.0 else NONE


def _find_escorts(raid: Raid, flights: list[Flight]) -> bool:
    """Spare the groups that hit ships hardest."""
    for screen in raid.mark.screens:
        best: Flight | None = None
        least = 1e18
        for flight in flights:
            free = not flight.taken and flight not in raid.escorts
            if free and _dashes(flight, screen.x, screen.y) != NONE:
                cost = fighter_damage(flight.group, 0) * flight.group.fighters
                if cost < least:
                    best = flight
                    least = cost
        if best is None:
            return False
        raid.escorts.append(best)
    return True


def _muster(view: ThrustView, mark: RaidTarget, flights: list[Flight]) -> Raid:
    """As many groups as a kill takes. Point defence kills the same number however many come."""
    raid = Raid(mark)
    ship = mark.ship
    if not _find_escorts(raid, flights):
        return raid
    turns = turns_left(view)
    enough = ship.boxes_left() * OVERKILL
    fighters = 0
    damage = 0.0
    stake = 0.0
    costs = 0.0
    surviving = 0.0
    for flight in flights:
        group = flight.group
        dashes = _dashes(flight, mark.x, mark.y)
        if flight.taken or dashes == NONE or flight in raid.escorts:
            continue
        dealt = fighter_damage(group, ship.screen()) * group.fighters
        scarce = min(1 + dashes, max(0, turns + 1 + dashes - group.endurance), turns)
        share = _ONE_STRIKE if group.kind.one_strike and turns > 1 else _PER_ENDURANCE * scarce
        cost = flight.otherwise + dealt * mark.worth * share
        if dealt * mark.worth <= cost or held_elsewhere(view.ships, group, ship):
            continue
        raid.strikers.append(flight)
        fighters += group.fighters
        damage += dealt
        stake += fighter_worth(view, group) * group.fighters
        costs += cost
        # Kills are random, and some are surplus, so even heavy fire lets a few through.
        odds = fighters / (fighters + mark.flak)
        surviving = max(1.0 - mark.flak / fighters, odds * odds * odds)
        if damage * surviving >= enough:
            break
    damage = min(enough, damage * surviving)
    raid.gain = damage * mark.worth - stake * (1.0 - surviving) - costs
    if turns < _CLOSING_TURNS and ship.hull_lost == 0:
        raid.gain += ship.sheet.points * _FIRST_BOX * damage / (damage + ship.armour_left() + 1.0)
    return raid


def plan_raids(view: ThrustView, marks: list[RaidTarget], flights: list[Flight]) -> list[Raid]:
    """Marks take their pick of the groups, starting with the one that pays best for each."""
    ranked: list[tuple[float, int]] = []
    for place, mark in enumerate(marks):
        raid = _muster(view, mark, flights)
        if raid.gain > 0.0:
            ranked.append((-raid.gain / (len(raid.strikers) + len(raid.escorts) + 1), place))
    raids: list[Raid] = []
    for _, place in sorted(ranked):
        raid = _muster(view, marks[place], flights)
        if raid.gain > 0.0:
            raids.append(raid)
            for flight in raid.strikers + raid.escorts:
                flight.taken = True
    return raids
