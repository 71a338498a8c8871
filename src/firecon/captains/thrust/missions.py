"""What a scenario's goals ask of each ship: how much it matters, and where it must go."""

import math
from typing import Final

from firecon.core.goals import HARMS, NO_DEFENDER, Goal, Region
from firecon.thrust.model.ship import FIGHTING, Ship
from firecon.thrust.model.table import Table
from firecon.thrust.model.terrain import Terrain
from firecon.thrust.scoring import points_lost
from firecon.thrust.space.arcs import COS, SIN, length
from firecon.thrust.space.cinematic import turn_limit
from firecon.thrust.space.deployment import INWARD
from firecon.thrust.view import ThrustView

DECISIVE: Final = 5.0  # the importance of a ship on which the battle turns
PRIZE: Final = 1.4  # the importance at which a ship is hunted, and escorted
_FAR: Final = 1000.0  # an edge is the rim of a disc this large
_CLEARANCE: Final = 2.0  # mu to keep from a rim
_OPTIONAL: Final = 0.3  # the hurry of a mission that is worth only points
_HOPELESS: Final = 2.0  # turns late
_TURNING: Final = 0.7  # the share of a turn's way that is lost while a ship comes round
_CROSSES_AT: Final = 1.5  # radii a turn: any faster, and a move may end either side of a region
_STAYS_AT: Final = 0.5
_IN_TIME: Final = 1.5  # times the speed that would get there on the last turn
_EARLY: Final = 2.5


def lead(view: ThrustView) -> int:
    """The side's lead on points, counting ships alone."""
    points = 0
    for ship in view.ships:
        if ship.hull_lost > 0 or not ship.on_table():
            lost = points_lost(view.table, ship)
            points += -lost if ship.side == view.side else lost
    return points


def is_won_on_points(view: ThrustView) -> bool:
    table = view.table
    return table.defender == NO_DEFENDER and all(goal.points for goal in table.goals)


def importance(table: Table, ship: Ship) -> float:
    """What a ship is worth to both sides, as a multiple of its points."""
    most = 1.0
    for goal in table.goals:
        if ship.index in goal.members:
            # It matters less, the more ships must be lost to decide the goal.
            losses = goal.count if goal.what in HARMS else len(goal.units) - goal.count + 1
            share = 1.0 / (losses * losses)
            if goal.points:
                most = max(most, 1.0 + share * goal.points / max(1, ship.sheet.points))
            else:
                most = max(most, 1.0 + (DECISIVE - 1.0) * min(1.0, share * 4))
    return most


def way_round(table: Table, ship: Ship, x: float, y: float, short: float) -> tuple[float, float]:
    """A point as far off as this one, past the nearest body or meteors on the way to it.

    The way ends `short` of the point.
    """
    distance = length(x - ship.x, y - ship.y)
    if distance <= short:
        return x, y
    ahead_x = (x - ship.x) / distance
    ahead_y = (y - ship.y) / distance
    end_x = x - ahead_x * short
    end_y = y - ahead_y * short
    first: Terrain | None = None
    least = 1e18
    for terrain in table.terrain:
        apart = length(terrain.x - ship.x, terrain.y - ship.y)
        in_the_way = not terrain.dust and terrain.crosses(ship.x, ship.y, end_x, end_y)
        if in_the_way and terrain.radius <= apart < least and not terrain.covers(x, y):
            first = terrain
            least = apart
    if first is None:
        return x, y
    to_x = (first.x - ship.x) / least
    to_y = (first.y - ship.y) / least
    sin = min(1.0, (first.radius + _CLEARANCE) / least)
    cos = math.sqrt(1.0 - sin * sin)
    if to_x * (ahead_y + ship.drift_y) < to_y * (ahead_x + ship.drift_x):
        sin = -sin
    way_x = to_x * cos - to_y * sin
    way_y = to_x * sin + to_y * cos
    return ship.x + way_x * distance, ship.y + way_y * distance


class Mission:
    """One ship's run for its safe edge, or for a region."""

    def __init__(
        self, view: ThrustView, ship: Ship, goal: Goal, region: Region | None, stays: bool
    ) -> None:
        table = view.table
        edge = table.safe_edges[ship.side] if region is None else ""
        if region is None:
            back = _FAR - table.past(edge, ship.x, ship.y)
            course = INWARD[edge]
            region = Region("", ship.x - SIN[course] * back, ship.y - COS[course] * back, _FAR)
        x, y = way_round(table, ship, region.x, region.y, region.radius)
        self.ship: Final = ship
        self.edge: Final = edge
        self.region: Final = region
        self.x: Final = x
        self.y: Final = y
        self.anywhere: Final[bool] = edge != "" and (x, y) == (region.x, region.y)  # along the edge
        self.stays: Final = stays
        self.decisive: Final[bool] = goal.points == 0
        self.worth: Final[float] = goal.points / goal.count or ship.sheet.points * DECISIVE
        self.turns_left: Final[int] = table.turns - view.turn
        self.thrust: Final[float] = max(0.1, float(ship.fit.thrust))
        self.helm: Final[float] = max(0.1, float(turn_limit(ship.fit.thrust, ship.sheet.advanced)))

    def turns(self, x: float, y: float, along_x: float, along_y: float, speed: float) -> float:
        """About how many more turns it needs from a place, moving along a unit vector."""
        region = self.region
        arrival = region.radius * (_STAYS_AT if self.stays else _CROSSES_AT)
        if length(region.x - x, region.y - y) < region.radius:
            return max(0.0, speed - arrival) / self.thrust if self.stays else 0.0
        distance = length(self.x - x, self.y - y) + 1e-9
        gap = max(0.5, distance - region.radius)
        cos = max(-1.0, min(1.0, ((self.x - x) * along_x + (self.y - y) * along_y) / distance))
        if self.ship.vector:
            closing = speed * cos
            aside = 0.0 if self.anywhere else speed * math.sqrt(1.0 - cos * cos)
            turning = aside / self.thrust
        else:
            closing = speed * (1.0 + cos) * 0.5
            points = math.sqrt(2.0 - 2.0 * cos) * (2.4 - 0.55 * cos)  # near enough, without libm
            turning = points / self.helm * (1.0 if self.edge else 1.0 + speed / distance)
        pull = self.thrust * 0.7  # some goes on steering
        run = (math.sqrt(closing * closing + 2.0 * pull * gap) - closing) / pull
        too_fast = max(0.0, speed - math.sqrt(arrival * arrival + pull * gap)) / self.thrust
        return run + _TURNING * turning + too_fast

    def turns_now(self) -> float:
        ship = self.ship
        return self.turns(ship.x, ship.y, ship.drift_x, ship.drift_y, float(ship.velocity))

    def pace(self) -> float:
        """A speed that gets it there in good time."""
        gap = length(self.x - self.ship.x, self.y - self.ship.y) - self.region.radius
        return gap * (_EARLY if self.stays else _IN_TIME) / (self.turns_left + 1)

    def cost(self, turns: float, hurry: float) -> float:
        """The cost in points of needing so many more turns. Each costs `hurry` of its worth."""
        late = min(turns, max(0.0, turns + 1.0 - self.turns_left))
        unfinished = 0.5 if turns > 0.0 else 0.0
        return self.worth * (
            (turns + unfinished) * hurry * (1.0 if self.decisive else _OPTIONAL) + late
        )


def _sent_for(view: ThrustView, goal: Goal, side: int) -> list[Mission]:
    """The missions that one goal, of either side, gives a side."""
    own = goal.side == side
    if goal.what == "held" and not own:  # one ship inside is enough to contest it
        ships = [ship for ship in view.ships if ship.side == side]
    elif own == (goal.what in HARMS):
        return []
    else:
        ships = [view.ships[index] for index in goal.units]
    region = goal.region
    escapes = view.table.safe_edges[side] != "" and not view.table.floating
    if region is None and (goal.what == "held_out" or not escapes):
        return []
    ranked: list[tuple[float, int]] = []
    missions: list[Mission] = []
    for ship in ships:
        if ship.fate == FIGHTING and not ship.base:
            mission = Mission(view, ship, goal, region, goal.what == "held")
            turns = mission.turns_now()
            if turns <= mission.turns_left + 1 + _HOPELESS * (2 if mission.decisive else 1):
                ranked.append((turns, len(missions)))
                missions.append(mission)
    if region is None or (own and goal.points == 0):
        return missions
    return [missions[place] for _, place in sorted(ranked)[: goal.count if own else 1]]


def missions_of(view: ThrustView, side: int) -> dict[int, Mission]:
    """A side's missions, by ship. Goals are public, so this serves for the enemy too."""
    missions: dict[int, Mission] = {}
    for number, goal in enumerate(view.table.goals):
        if goal.met(view.progress[number], False):
            continue
        for mission in _sent_for(view, goal, side):
            other = missions.get(mission.ship.index)
            if other is None or mission.worth > other.worth:
                missions[mission.ship.index] = mission
    return missions
