"""Who has won, and how one wins, in all three games (GAL-VIC-1, GAL-QCK-5)."""

from firecon.core.game import DRAW
from firecon.galactica.setup import NONE


def verdict(
    met: list[tuple[int, str]], surviving: list[bool], defender: int, score: list[int]
) -> tuple[int, str]:
    """The winner or DRAW, and why.

    `met` has the side and text of each goal that is met. A side is `surviving` if it has a unit on
    the map, or safely off it. The `defender`, if there is one, wins by default.
    """
    if met:
        sides = {side for side, _ in met}
        return (met[0][0] if len(sides) == 1 else DRAW), "; ".join([text for _, text in met])
    if surviving[0] != surviving[1]:
        return surviving.index(True), "the enemy has nothing left on the map"
    if defender != NONE:
        if surviving[defender]:
            return defender, "the enemy met none of its goals"
        return DRAW, "neither side has anything left on the map"
    if score[0] == score[1]:
        return DRAW, "equal scores"
    return int(score[1] > score[0]), "the higher score"


def victory_terms(sides: list[str], goals: list[tuple[int, str]], defender: int) -> list[str]:
    """`goals` holds each one's side and text. With no defender, the score decides."""
    terms = [f"{sides[side]}: {text}" for side, text in goals]
    otherwise = "the higher score" if defender < 0 else sides[defender]
    return [*terms, f"{'Otherwise' if terms else 'Winner'}: {otherwise}"]
