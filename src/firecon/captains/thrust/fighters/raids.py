"""Massing fighter groups on ships, in numbers that beat their point defence and screens."""

from typing import Final, final

from mypy_extensions import mypyc_attr

from firecon.captains.thrust.fighters.wing import Wing
from firecon.captains.thrust.gunnery.firepower import FIRST_BOX, HULK_SHARE, box_worth
from firecon.captains.thrust.values import OVERKILL, defence_kills, turns_left
from firecon.captains.thrust.weights import Weights
from firecon.core.lists import appended
from firecon.thrust.model.groups import NO_GROUPS, NONE, Group
from firecon.thrust.model.ship import FIGHTING, Ship
from firecon.thrust.phases.declare import held_elsewhere
from firecon.thrust.view import ThrustView

_PER_ENDURANCE: Final = 0.12  # of an attack's worth, while endurance is scarcer than turns
_CLOSING_TURNS: Final = 2
_BOAT_TOUGHNESS: Final = 3.0  # in fighters, against point defence and guns together


@final
@mypyc_attr(acyclic=True)
class RaidTarget:
    """An enemy ship, where it is or is expected to be."""

    def __init__(self, ship: Ship, x: float, y: float) -> None:
        self.ship: Final = ship
        self.x: Final = x
        self.y: Final = y
        self.screens = NO_GROUPS
        self.flak = -1.0  # worked out once some group would attack it


@final
@mypyc_attr(acyclic=True)
class FreeGroup(Wing):
    """A group that is free to join a raid."""

    def __init__(
        self, view: ThrustView, group: Group, move: float, may_dash: bool, weights: Weights
    ) -> None:
        super().__init__(view, group, weights)
        self.reach: Final[float] = move + group.kind.reach
        self.may_dash: Final[bool] = may_dash and not group.kind.is_robot()
        self.dash: Final[float] = group.kind.dash
        self.otherwise = 0.0  # what it would win by staying out
        self.taken = False


_NO_FLIGHTS: Final[list[FreeGroup]] = []


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class Raid:
    """An attack on one ship. `escorts` engage its screens, one each and in order."""

    def __init__(self, mark: RaidTarget) -> None:
        self.mark: Final = mark
        self.strikers = _NO_FLIGHTS
        self.escorts = _NO_FLIGHTS
        self.gain = 0.0

    def gain_each(self) -> float:
        size: int = len(self.strikers) + len(self.escorts) + 1
        return self.gain / size

    def has(self, escort: FreeGroup) -> bool:
        return any(flight is escort for flight in self.escorts)

    def lost_a_flight(self) -> bool:
        return any(f.taken for f in self.strikers) or any(f.taken for f in self.escorts)


NO_RAIDS: Final[list[Raid]] = []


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
            cost = flight.punch
            cheaper = cost < least and not flight.taken
            if cheaper and _dashes(flight, screen.x, screen.y) != NONE and not raid.has(flight):
                best = flight
                least = cost
        if best is None:
            return False
        raid.escorts = appended(raid.escorts, best)
    return True


def _raid_on(view: ThrustView, mark: RaidTarget, flights: list[FreeGroup]) -> Raid:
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
        dealt = flight.punch_through(screen)
        scarce = min(min(1 + dashes, turns), max(0, turns + 1 + dashes - group.endurance))
        once = group.kind.one_strike and turns > 1
        share = flight.weights.one_strike if once else _PER_ENDURANCE * scarce
        cost = flight.otherwise + dealt * worth * share
        if dealt * worth <= cost or held_elsewhere(view.ships, group, ship):
            continue
        raid.strikers = appended(raid.strikers, flight)
        if mark.flak < 0.0:
            mark.flak = defence_kills(ship, view.ships, "fighter")
        fighters += flight.fighters * (_BOAT_TOUGHNESS if group.kind.boats else 1.0)
        damage += dealt
        stake += flight.worth * flight.fighters
        costs += cost
        # Kills are random, and some are surplus, so even heavy fire lets a few through.
        odds = fighters / (fighters + mark.flak)
        surviving = max(1.0 - mark.flak / fighters, odds * odds * odds)
        if damage * surviving >= enough:
            break
    damage = min(enough, damage * surviving)
    raid.gain = damage * worth - stake * (1.0 - surviving) - costs
    if turns < _CLOSING_TURNS and ship.hull_lost == 0:
        raid.gain += ship.sheet.points * FIRST_BOX * damage / (damage + ship.armour_left() + 1.0)
    return raid


def plan_raids(view: ThrustView, marks: list[RaidTarget], flights: list[FreeGroup]) -> list[Raid]:
    """Share the groups among the targets, starting with the best gain for each group."""
    ranked: list[Raid] = []
    for mark in marks:
        raid = _raid_on(view, mark, flights)
        if raid.gain > 0.0:
            place = len(ranked)
            while place > 0 and raid.gain_each() > ranked[place - 1].gain_each():
                place -= 1
            ranked.insert(place, raid)
    raids = NO_RAIDS
    free = len(flights)
    for raid in ranked:
        if free == 0:
            break
        if raid.lost_a_flight():
            raid = _raid_on(view, raid.mark, flights)
        if raid.gain > 0.0:
            raids = appended(raids, raid)
            free -= len(raid.strikers) + len(raid.escorts)
            for flight in raid.strikers:
                flight.taken = True
            for flight in raid.escorts:
                flight.taken = True
    return raids
