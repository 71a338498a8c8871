"""Massing fighter groups on ships, in numbers that beat their point defence and screens."""

from typing import Final, final

from mypy_extensions import mypyc_attr

from firecon.captains.thrust.fighters.wing import Wing
from firecon.captains.thrust.gunnery.firepower import HULK_SHARE, box_worth
from firecon.captains.thrust.values import OVERKILL, defence_kills, turns_left
from firecon.thrust.model.groups import NONE, Group
from firecon.thrust.model.ship import FIGHTING, Ship
from firecon.thrust.phases.declare import held_elsewhere
from firecon.thrust.view import ThrustView

_PER_ENDURANCE: Final = 0.12  # of an attack's worth, while endurance is scarcer than turns
_ONE_STRIKE: Final = 0.35  # of an attack's worth, for giving up a better chance
_FIRST_BOX: Final = 0.25  # of a ship's points (FT-END-4)
_CLOSING_TURNS: Final = 2
_BOAT_TOUGHNESS: Final = 3.0  # in fighters, against point defence and guns together
_NO_SCREENS: Final[list[Group]] = []


@final
@mypyc_attr(acyclic=True)
class RaidTarget:
    """An enemy ship, where it is or is expected to be."""

    def __init__(self, ship: Ship, x: float, y: float) -> None:
        self.ship: Final = ship
        self.x: Final = x
        self.y: Final = y
        self.screens = _NO_SCREENS
        self.flak = -1.0  # worked out once some group would attack it


@final
@mypyc_attr(acyclic=True)
class FreeGroup:
    """A group that is free to join a raid, and what it would win by staying out."""

    def __init__(self, wing: Wing, move: float, may_dash: bool, otherwise: float) -> None:
        self.wing: Final = wing
        self.group: Final[Group] = wing.group
        self.reach: Final[float] = move + wing.group.kind.reach
        self.may_dash: Final[bool] = may_dash and not wing.group.kind.is_robot()
        self.dash: Final[float] = wing.group.kind.dash
        self.otherwise: Final = otherwise
        self.taken = False


@final
@mypyc_attr(acyclic=True)
class Raid:
    """An attack on one ship. `escorts` engage its screens, one each and in order."""

    def __init__(self, mark: RaidTarget) -> None:
        self.mark: Final = mark
        self.strikers: Final[list[FreeGroup]] = []
        self.escorts: Final[list[FreeGroup]] = []
        self.gain = 0.0

    def has(self, escort: FreeGroup) -> bool:
        return any(flight is escort for flight in self.escorts)

    def lost_a_flight(self) -> bool:
        return any(f.taken for f in self.strikers) or any(f.taken for f in self.escorts)


def _dashes(flight: FreeGroup, x: float, y: float) -> int:
    """The secondary moves that it needs to attack something here, or NONE if it cannot."""
    short = flight.group.range_to(x, y) - flight.reach
    return 0 if short <= 0.0 else 1 if flight.may_dash and short < flight.dash - 1.0 else NONE


def in_reach(flights: list[FreeGroup], x: float, y: float) -> bool:
    return any(_dashes(flight, x, y) != NONE for flight in flights)


def _find_escorts(raid: Raid, flights: list[FreeGroup]) -> bool:
    """Give each screen the weakest group that can reach it. False if one has none."""
    for screen in raid.mark.screens:
        best: FreeGroup | None = None
        least = 1e18
        for flight in flights:
            cost = flight.wing.punch
            cheaper = cost < least and not flight.taken
            if cheaper and _dashes(flight, screen.x, screen.y) != NONE and not raid.has(flight):
                best = flight
                least = cost
        if best is None:
            return False
        raid.escorts.append(best)
    return True


def _raid_on(
    view: ThrustView, mark: RaidTarget, flights: list[FreeGroup], fleet: list[Ship]
) -> Raid:
    """A raid with as many groups as a kill takes. Defence kills as many however many come."""
    raid = Raid(mark)
    ship = mark.ship
    if not _find_escorts(raid, flights):
        return raid
    turns = turns_left(view)
    enough = ship.boxes_left() * OVERKILL
    worth = box_worth(view.table, ship) * (1.0 if ship.fate == FIGHTING else HULK_SHARE)
    screen = ship.screen()
    fighters = 0.0
    damage = 0.0
    stake = 0.0
    costs = 0.0
    surviving = 0.0
    for flight in flights:
        group = flight.group
        dashes = NONE if flight.taken else _dashes(flight, mark.x, mark.y)
        if dashes == NONE or raid.has(flight):
            continue
        dealt = flight.wing.punch_through(screen)
        scarce = min(min(1 + dashes, turns), max(0, turns + 1 + dashes - group.endurance))
        share = _ONE_STRIKE if group.kind.one_strike and turns > 1 else _PER_ENDURANCE * scarce
        cost = flight.otherwise + dealt * worth * share
        if dealt * worth <= cost or held_elsewhere(view.ships, group, ship):
            continue
        raid.strikers.append(flight)
        if mark.flak < 0.0:
            mark.flak = defence_kills(ship, fleet, "fighter")
        fighters += flight.wing.fighters * (_BOAT_TOUGHNESS if group.kind.boats else 1.0)
        damage += dealt
        stake += flight.wing.worth * flight.wing.fighters
        costs += cost
        # Kills are random, and some are surplus, so even heavy fire lets a few through.
        odds = fighters / (fighters + mark.flak)
        surviving = max(1.0 - mark.flak / fighters, odds * odds * odds)
        if damage * surviving >= enough:
            break
    damage = min(enough, damage * surviving)
    raid.gain = damage * worth - stake * (1.0 - surviving) - costs
    if turns < _CLOSING_TURNS and ship.hull_lost == 0:
        raid.gain += ship.sheet.points * _FIRST_BOX * damage / (damage + ship.armour_left() + 1.0)
    return raid


def plan_raids(view: ThrustView, marks: list[RaidTarget], flights: list[FreeGroup]) -> list[Raid]:
    """Share the groups among the targets, starting with the best gain for each group."""
    fleet = view.enemies()
    first: list[Raid] = []
    ranked: list[tuple[float, int]] = []
    for mark in marks:
        raid = _raid_on(view, mark, flights, fleet)
        if raid.gain > 0.0:
            ranked.append((-raid.gain / (len(raid.strikers) + len(raid.escorts) + 1), len(first)))
            first.append(raid)
    ranked.sort()
    raids: list[Raid] = []
    for _, place in ranked:
        raid = first[place]
        if raid.lost_a_flight():
            raid = _raid_on(view, raid.mark, flights, fleet)
        if raid.gain > 0.0:
            raids.append(raid)
            for flight in raid.strikers + raid.escorts:
                flight.taken = True
    return raids
