"""Who has won any of the three games, how well and why (GAL-VIC-2)."""

from typing import Final

from firecon.core.game import DRAW, Outcome
from firecon.core.goals import Goal, grade, is_won, verdict, with_goals
from firecon.galactica.events import Ending
from firecon.galactica.goal_reports import goal_standing


class Judgement:
    """`progress` is what play made toward each goal, and `final` what the battle's end makes.

    `present` is by side, for units on the map. `surviving` counts those safely off it too.
    """

    def __init__(
        self,
        goals: list[Goal],
        progress: list[int],
        final: list[int],
        present: list[bool],
        surviving: list[bool],
        defender: int,
        score: list[int],
        fleets: int,
    ) -> None:
        # A goal that has won the battle outranks those that only its end would meet.
        won = is_won(goals, progress)
        self.goals: Final = goals
        self.progress: Final[list[int]] = []
        self.met: Final[list[bool]] = []
        for number, goal in enumerate(goals):
            outranked = won and goal.points == 0
            self.progress.append(progress[number] if outranked else final[number])
            self.met.append(goal.met(self.progress[number], not outranked))
        met = [goal for number, goal in enumerate(goals) if self.met[number]]
        self.score: Final[list[int]] = with_goals(score, met)
        winner, reason, on_points = verdict(met, surviving, defender, self.score, "map")
        if not won and winner != DRAW and not present[1 - winner] and is_won(goals, final):
            reason = "the enemy has nothing left on the map"
        self.winner: Final[int] = winner
        self.reason: Final[str] = reason
        self.grade: Final[str] = grade(winner, on_points, self.score, fleets)

    def outcome(self, turn: int, ship_turns: int, lost: int, boxes: int) -> Outcome:
        winner, score, met = self.winner, self.score, self.met
        return Outcome(winner, turn, score, ship_turns, lost, boxes, self.grade, self.reason, met)

    def event(self, rule: str, turn: int) -> Ending:
        goals = [goal_standing(g, self.progress[n], self.met[n]) for n, g in enumerate(self.goals)]
        return {
            "kind": "end",
            "rule": rule,
            "turn": turn,
            "winner": None if self.winner == DRAW else self.winner,
            "reason": self.reason,
            "score": self.score,
            "grade": self.grade,
            "goals": goals,
        }
