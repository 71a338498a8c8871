"""How the battle stands for one side, as its pilots need to know it."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import mypyc_attr

from firecon.captains.thrust.missions import (
    PRIZE,
    Mission,
    importance,
    is_won_on_points,
    lead,
    missions_of,
)
from firecon.captains.thrust.piloting.flank import best_flank, centre_of
from firecon.captains.thrust.piloting.forecast import Forecast, likeliest_places
from firecon.captains.thrust.piloting.sights import Sight, sights_of
from firecon.captains.thrust.piloting.table_edge import Bounds
from firecon.captains.thrust.weights import Weights
from firecon.core.goals import Goal, Region
from firecon.thrust.goals import is_in
from firecon.thrust.model.ship import FOR_GOOD, Ship
from firecon.thrust.model.table import Table
from firecon.thrust.space.arcs import length
from firecon.thrust.view import ThrustView

_OPPONENTS: Final = 3  # the enemies that each ship weighs
_KNOWN_OPPONENTS: Final = 6  # if it knows where they will be, each mu may put one out of range
_CRAWLING: Final = 2  # a velocity
_PATIENT_TURNS: Final = 4
_SKIRMISH: Final = 0.1  # of all hull boxes


def _fear(view: ThrustView) -> float:
    """How much to fear enemy fire. It fades in a quiet battle, or wary fleets would never meet."""
    if view.turn <= _PATIENT_TURNS:
        return 1.0
    lost = sum(ship.hull_lost for ship in view.ships)
    boxes = sum(ship.sheet.hull for ship in view.ships)
    return 1.0 if lost > boxes * _SKIRMISH else max(0.0, 2.0 - view.turn / _PATIENT_TURNS)


def _fleet_target(friends: list[Ship], outlook: list[Forecast], flimsy: float) -> Forecast | None:
    """The enemy that the whole fleet leans toward: near its centre, and cheap to hurt."""
    x, y = centre_of(friends)
    best: Forecast | None = None
    most = -1.0
    for forecast in outlook:
        appeal = forecast.worth / (length(forecast.best.x - x, forecast.best.y - y) + 12.0)
        if flimsy > 0.0:
            appeal *= forecast.ship.boxes_left() / (forecast.ship.boxes_left() + flimsy)
        if appeal > most:
            best = forecast
            most = appeal
    return best


def _last_to_arrive(outlook: list[Forecast]) -> int:
    """The turns after this one until the enemy's decisive runs are over, and the battle too."""
    missions = [each.mission for each in outlook if each.mission is not None]
    runs = [run.turns_now() for run in missions if run.decisive and not run.stays]
    return int(max(runs) + 0.5) if runs else FOR_GOOD


def _contest(view: ThrustView, outlook: list[Forecast]) -> Goal | None:
    """A goal whose region must be fought for: the enemy's, or ours while they are in it."""
    for number, goal in enumerate(view.table.goals):
        region = goal.region
        if region is None or goal.what != "held" or goal.met(view.progress[number], False):
            continue
        if goal.side != view.side and goal.points == 0:
            return goal
        if goal.side == view.side and any(is_in(region, e.best.x, e.best.y) for e in outlook):
            return goal
    return None


def _stranded(view: ThrustView, outlook: list[Forecast]) -> bool:
    """Whether so many ships that must get away have halted, too far from safety, that we win."""
    late = [
        each.ship.index
        for each in outlook
        if each.ship.velocity < _CRAWLING
        and (each.mission is None or each.mission.turns_now() > each.mission.turns_left + 1)
    ]
    for number, goal in enumerate(view.table.goals):
        if goal.side == view.side and goal.what == "not_safe" and goal.points == 0:
            stopped = view.progress[number] + sum(index in goal.members for index in late)
            if stopped >= goal.count:
                return True
    return False


def _standing(view: ThrustView) -> int:
    """Positive if waiting would win on points, and negative if it would lose in any way."""
    if view.table.defender == 1 - view.side:
        return -1
    return lead(view) if is_won_on_points(view) else 0


@final
@mypyc_attr(acyclic=True)
class Situation:
    def __init__(
        self, view: ThrustView, friends: list[Ship], outlook: list[Forecast], weights: Weights
    ) -> None:
        table = view.table
        missions: dict[int, Mission] = {}
        prizes: list[Forecast] = []
        wards: list[Ship] = []
        post: Region | None = None
        turns_left = table.turns - view.turn
        standing = _standing(view)
        if table.goals:
            missions = missions_of(view, view.side)
            turns_left = min(turns_left, _last_to_arrive(outlook))
            contest = _contest(view, outlook)
            if _stranded(view, outlook):
                standing = 1
            elif contest is None:
                prizes = [each for each in outlook if importance(table, each.ship) >= PRIZE]
                wards = [ship for ship in friends if importance(table, ship) >= PRIZE]
            else:
                post = contest.region
                if contest.side == view.side:  # being there gains nothing yet
                    missions = {n: run for n, run in missions.items() if run.region is not post}
            if wards and prizes and importance(table, wards[0]) > importance(table, prizes[0].ship):
                prizes = []
        late = view.turn / table.turns
        target = _fleet_target(friends, prizes or outlook, weights.flimsy)
        flanking = target is not None and target.halted and not prizes and is_won_on_points(view)
        flanking = flanking and weights.flanks
        few = _KNOWN_OPPONENTS if target is not None and target.certainty else _OPPONENTS
        self.view: Final = view
        self.table: Final[Table] = table.drifted()  # as it will be when ships fire
        self.outlook: Final = outlook
        self.sights: Final = vec[vec[Sight]]([sights_of(each, weights) for each in outlook])
        self.bounds: Final = Bounds(table)
        self.places: Final = likeliest_places(outlook, few)
        self.weights: Final = weights
        self.fear: Final[float] = _fear(view)
        self.turns_left: Final = turns_left
        self.missions: Final = missions
        self.hunting: Final[bool] = len(prizes) > 0
        self.wards: Final[list[Ship]] = [] if prizes else wards  # for the other ships to escort
        self.post: Final = post  # a region to fight for
        self.target: Final = target
        # Only a battle on points leaves the time to pick a halted fleet apart.
        self.flank: Final = best_flank(table, friends, outlook, weights) if flanking else None
        # From 0 to 1, as time runs out.
        self.behind: Final[float] = late if standing < 0 else 0.0
        self.ahead: Final[float] = late if standing > 0 else 0.0
