"""What each unit has given the enemy, and the score so far (GAL-VIC-1)."""

from firecon.core.goals import goals_met, with_goals
from firecon.galactica.board import Board
from firecon.galactica.charts import C_ENGINE, EXCESS, L_ENGINE, R_ENGINE
from firecon.galactica.designs import BAY_FIGHTER, FLIGHT, SHIP
from firecon.galactica.setup import NONE
from firecon.galactica.unit import DESTROYED, DISENGAGED, NEVER, Unit, new_unit, total


def _interior(boxes: list[int], bays: list[list[int]], guns: int) -> int:
    return total(boxes) - boxes[EXCESS] + guns + sum(total(bay) - bay[BAY_FIGHTER] for bay in bays)


def interior_built(ship: Unit) -> int:
    return _interior(ship.design.boxes, ship.design.bays, len(ship.ready))


def interior_left(ship: Unit) -> int:
    return _interior(ship.boxes, ship.bays, sum(ready != NEVER for ready in ship.ready))


def crippled(ship: Unit) -> bool:
    if ship.place == DESTROYED:
        return True
    if ship.kind == FLIGHT:
        return ship.fighters_lost >= max(1, ship.fighters)
    if ship.boxes is ship.design.boxes:
        return False
    built = ship.design.boxes
    engines = built[L_ENGINE] + built[C_ENGINE] + built[R_ENGINE]
    stalled = engines > 0 and ship.engines() * 10 <= engines
    return stalled or interior_left(ship) * 2 <= interior_built(ship)


def award(board: Board, unit: Unit, squads_lost: int) -> tuple[int, str]:
    """What a unit has given the enemy so far, and why."""
    points = unit.spec.points
    if unit.kind == FLIGHT:
        # Fighters that run are as good as lost. Those inside a ship that runs are not.
        fled = unit.fighters if unit.place == DISENGAGED and unit.carrier == NONE else 0
        extra = (unit.dives + squads_lost) * board.setup.values.squad_points
        return (unit.fighters_lost + fled) * points + extra, "fighters lost"
    if unit.place == DESTROYED:
        return points, "destroyed"
    if unit.kind != SHIP:
        return (points if unit.place == DISENGAGED else 0), "disengaged"
    # Starting damage scores nothing (GAL-CAMP-1).
    start = None if unit.spec.damage is None else new_unit(unit.index, unit.tag, unit.spec, 0)
    if crippled(unit) and (start is None or not crippled(start)):
        return points // 2, "crippled"
    if unit.place == DISENGAGED:
        return points // 4, "disengaged"
    design = unit.design
    whole = unit.boxes == design.boxes and unit.bays == design.bays and NEVER not in unit.ready
    if start is not None:
        whole = unit.bays == start.bays and interior_left(unit) == interior_left(start)
    return (0 if whole else points // 10), "damaged"


def running_score(board: Board) -> list[int]:
    """Each side's score. A Squad shot down counts as a Raider until the end (GAL-AMB-22)."""
    score = [0, 0]
    for unit in board.units:
        score[1 - unit.side] += award(board, unit, 0)[0]
    return with_goals(score, goals_met(board.setup.goals, board.progress))


def stakes(board: Board) -> int:
    """The points of both fleets, as they were at the start."""
    points = 0
    for unit in board.units:
        count = unit.fighters + unit.fighters_lost if unit.kind == FLIGHT else 1
        points += unit.spec.points * count
    return points
