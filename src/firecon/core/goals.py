"""Goals, and who has won, in every game. All of it is a house rule (FT-GOAL-1, GAL-VIC-1)."""

from typing import Final

from firecon.core.game import DRAW

NO_DEFENDER: Final = -1

# A goal counts the enemy's units, or else the side's own.
HARMS: Final = ["destroyed", "crippled", "lost", "not_safe"]
DEEDS: Final = ["safe", "protected", "reached", "held", "held_out"]
IN_AN_AREA: Final = ["reached", "held"]
TIMED: Final = ["held", "held_out"]

# Where a unit stands, as far as goals care.
IN_PLAY: Final = 0
DUE: Final = 1
SAFE: Final = 2
LOST: Final = 3  # driven off, or a hulk
DESTROYED: Final = 4

GRADES: Final = ["narrow", "clear", "decisive"]
_LEADS_ON_POINTS: Final = [0.15, 0.4]  # for a clear and a decisive victory, as shares of a fleet
_LEADS_BY_A_GOAL: Final = [0.0, 0.15]


class Region:
    """A disc, in the game's own coordinates and measure."""

    def __init__(self, name: str, x: float, y: float, radius: float) -> None:
        self.name: Final = name
        self.x: Final = x
        self.y: Final = y
        self.radius: Final = radius


class Goal:
    """Met when `count` of its units stand as `what` says; if it is timed, for `turns` turns.

    That wins the battle, unless the goal is worth `points`, which are added to the score instead.
    """

    def __init__(
        self,
        side: int,
        what: str,
        units: list[int],
        count: int,
        text: str,
        points: int = 0,
        turns: int = 0,
        region: Region | None = None,
    ) -> None:
        self.side: Final = side
        self.what: Final = what
        self.units: Final = units
        self.members: Final[set[int]] = set(units)
        self.count: Final = count
        self.text: Final = text
        self.points: Final = points
        self.turns: Final = turns
        self.region: Final = region
        self.needed: Final = turns or count  # the progress that meets it
        self.remembers: Final[bool] = turns > 0 or region is not None  # it is judged as turns end

    def counts(self, place: int, crippled: bool, stranded: bool) -> bool:
        """Whether a unit counts, its region aside. If `stranded`, it is too late to get away."""
        what = self.what
        if what == "destroyed":
            return place == DESTROYED
        if what == "crippled":
            return crippled or place == DESTROYED
        if what == "lost" or (what == "not_safe" and not stranded):
            return place >= LOST
        if what == "not_safe":
            return place != SAFE
        if what == "safe":
            return place == SAFE
        if what == "protected":
            return place <= SAFE
        return place <= DUE if what == "held_out" else place == IN_PLAY

    def after_turn(self, progress: int, counted: int, contested: bool) -> int:
        """The progress as a turn ends. A region is `contested` while an enemy is in it."""
        if self.turns == 0:
            return max(progress, counted) if self.remembers else counted
        kept = counted >= self.count and not (contested and self.what == "held")
        return min(self.turns, progress + int(kept))

    def unopposed(self, progress: int, able: int, turns_left: int) -> int:
        """The progress that `able` units would make in the turns left, with no enemy."""
        if turns_left == 0:
            return progress
        if self.turns > 0:
            return min(self.turns, progress + turns_left) if able >= self.count else progress
        if self.what == "safe":
            return progress + able
        return max(progress, able) if self.what == "reached" else progress

    def met(self, progress: int, over: bool) -> bool:
        return progress >= self.needed and (over or self.what != "protected")


def is_won(goals: list[Goal], progress: list[int]) -> bool:
    """Whether a goal ends the battle now."""
    return any(goal.points == 0 and goal.met(progress[n], False) for n, goal in enumerate(goals))


def goals_met(goals: list[Goal], progress: list[int]) -> list[Goal]:
    """The goals that are met while the battle goes on."""
    return [goal for n, goal in enumerate(goals) if goal.met(progress[n], False)]


def with_goals(score: list[int], met: list[Goal]) -> list[int]:
    """The score, with the points of these goals."""
    return [score[side] + sum(g.points for g in met if g.side == side) for side in range(2)]


def verdict(
    met: list[Goal], surviving: list[bool], defender: int, score: list[int], field: str
) -> tuple[int, str, bool]:
    """The winner or DRAW; why; and whether that was on points.

    A side is `surviving` if it has a unit on the `field`, due on it, or safely off it.
    The `defender`, if there is one, wins by default.
    """
    won = [goal for goal in met if goal.points == 0]
    if won:
        winner = won[0].side if all(goal.side == won[0].side for goal in won) else DRAW
        return winner, "; ".join([goal.text for goal in won]), False
    if surviving[0] != surviving[1]:
        return surviving.index(True), f"the enemy has nothing left on the {field}", False
    if defender != NO_DEFENDER:
        if surviving[defender]:
            return defender, "the enemy met none of its goals", False
        return DRAW, f"neither side has anything left on the {field}", False
    if score[0] == score[1]:
        return DRAW, "equal scores", True
    return int(score[1] > score[0]), "the higher score", True


def grade(winner: int, on_points: bool, score: list[int], fleets: float) -> str:
    """How great the win is: the lead, as a share of one fleet. `fleets` is both fleets' points."""
    if winner == DRAW:
        return ""
    lead = score[winner] - score[1 - winner]
    steps = _LEADS_ON_POINTS if on_points else _LEADS_BY_A_GOAL
    return GRADES[sum(lead >= step * fleets / 2 for step in steps)]


def victory_terms(sides: list[str], goals: list[Goal], defender: int) -> list[str]:
    """How each side wins, a line for each way."""
    terms = [f"{sides[goal.side]}: {goal.text}" for goal in goals if goal.points == 0]
    otherwise = "the higher score" if defender == NO_DEFENDER else sides[defender]
    terms.append(f"{'Otherwise' if terms else 'Winner'}: {otherwise}")
    for goal in goals:
        if goal.points:
            points = "1 point" if goal.points == 1 else f"{goal.points} points"
            terms.append(f"{points} to {sides[goal.side]}: {goal.text}")
    return terms
