"""Goals and the score (GAL-VIC-1)."""

from firecon.core.game import DRAW, Outcome
from firecon.core.goals import Goal, verdict
from firecon.galactica.board import Board
from firecon.galactica.charts import C_ENGINE, EXCESS, L_ENGINE, R_ENGINE
from firecon.galactica.designs import BAY_FIGHTER, BAY_HULL, FLIGHT, SHIP
from firecon.galactica.events import Award
from firecon.galactica.setup import NONE
from firecon.galactica.state import State
from firecon.galactica.unit import DESTROYED, DISENGAGED, NEVER, ON_MAP, SAFE, Unit, total


def _interior(boxes: list[int], bays: list[list[int]], guns: int) -> int:
    return total(boxes) - boxes[EXCESS] + guns + sum(total(bay) - bay[BAY_FIGHTER] for bay in bays)


def interior_built(ship: Unit) -> int:
    return _interior(ship.design.boxes, ship.design.bays, len(ship.ready))


def interior_left(ship: Unit) -> int:
    return _interior(ship.boxes, ship.bays, sum(ready != NEVER for ready in ship.ready))


def crippled(ship: Unit) -> bool:
    if ship.place == DESTROYED:
        return True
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
    if crippled(unit):
        return points // 2, "crippled"
    if unit.place == DISENGAGED:
        return points // 4, "disengaged"
    design = unit.design
    whole = unit.boxes == design.boxes and unit.bays == design.bays and NEVER not in unit.ready
    return (0 if whole else points // 10), "damaged"


def running_score(board: Board) -> list[int]:
    """By side. A Squad shot down before its dive counts as a Raider until the end (GAL-AMB-22)."""
    score = [0, 0]
    for unit in board.units:
        score[1 - unit.side] += award(board, unit, 0)[0]
    return score


def progress(board: Board, goal: Goal, stranded: bool = False) -> int:
    """How much of a goal is met. With `stranded`, ships still on the map are not safe."""
    count = 0
    what = goal.what
    for index in goal.units:
        ship = board.units[index]
        if what == "destroyed":
            count += int(ship.place == DESTROYED)
        elif what == "crippled":
            count += int(crippled(ship))
        elif what == "killed_aboard":
            count += ship.fighters_lost
        elif what == "bays_closed":
            for bay in ship.bays:
                count += int(bay[BAY_HULL] == 0 or ship.place == DESTROYED)
        elif ship.place == ON_MAP:
            count += int(stranded and what == "not_safe")
        else:
            count += int(ship.place != SAFE)
    return count


def _present(board: Board, side: int) -> bool:
    return any(unit.side == side and unit.place == ON_MAP for unit in board.units)


def decided(board: Board) -> bool:
    """Whether the game ends before its last turn does."""
    if not (_present(board, 0) and _present(board, 1)):
        return True
    return any(progress(board, goal) >= goal.count for goal in board.setup.goals)


def _verdict(board: Board, score: list[int]) -> tuple[int, str]:
    setup = board.setup
    met = [goal for goal in setup.goals if progress(board, goal) >= goal.count]
    if not met:
        met = [g for g in setup.goals if progress(board, g, _present(board, g.side)) >= g.count]
    sides = [unit.side for unit in board.units if unit.place in (ON_MAP, SAFE)]
    surviving = [0 in sides, 1 in sides]
    return verdict(met, surviving, setup.defender, score, "map")[:2]


def _final_award(state: State, unit: Unit) -> tuple[int, str]:
    return award(state.board, unit, state.secrets[unit.index].squads_lost)


def outcome(state: State) -> Outcome:
    score = [0, 0]
    boxes = 0
    left = 0
    for unit in state.units:
        score[1 - unit.side] += _final_award(state, unit)[0]
        if unit.kind == FLIGHT:
            boxes += (unit.fighters + unit.fighters_lost) * unit.design.damage_points
            left += unit.damage_points
        else:
            boxes += interior_built(unit)
            left += 0 if unit.place == DESTROYED else interior_left(unit)
    winner = _verdict(state.board, score)[0]
    return Outcome(winner, state.board.turn, score, state.ship_turns, boxes - left, boxes)


def log_end(state: State) -> None:
    result = outcome(state)
    awards: list[Award] = []
    for unit in state.units:
        points, reason = _final_award(state, unit)
        if points:
            awards.append({"unit": unit.index, "reason": reason, "points": points})
    state.log(
        {
            "kind": "end",
            "rule": "GAL-VIC-1",
            "turn": result.turns,
            "winner": None if result.winner == DRAW else result.winner,
            "reason": _verdict(state.board, result.score)[1],
            "score": result.score,
            "awards": awards,
        }
    )
