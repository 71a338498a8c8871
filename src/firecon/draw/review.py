"""A review in words, for the terminal and the page alike."""

from collections.abc import Sequence
from itertools import pairwise

from pydantic import BaseModel

from firecon.captains.thrust.search.rollouts import TURNS_AHEAD
from firecon.core.journal import side_only
from firecon.draw.log import audience_of
from firecon.draw.words import counted, listed, number
from firecon.lab.intervals import Estimate
from firecon.lab.review.results import CostlyPlot, Review, Rolls, Turn

_FEWEST_EXPECTED = 5  # points; with less, a bell curve is no guide to luck
_GAMES = (1000, 100, 50, 20, 10, 5, 4, 3)


class Table(BaseModel):
    headings: list[str]  # one that starts with `>` is set to the right
    rows: list[list[str]]


class PlotWords(BaseModel):
    title: str
    gain: str
    orders: Table  # of the ships whose orders differ


class ReviewWords(BaseModel):
    result: str
    swing: str
    turns: Table
    turns_method: str
    points: dict[str, str]  # each side's luck, as a figure
    luck: dict[str, str]  # by side
    kills: dict[str, str]  # for each side that fired at fighters or ordnance
    luck_method: str
    verdicts: dict[str, str]  # for each side whose plots were judged
    plots: list[PlotWords]
    plots_method: str


def side_named(name: str | None, sides: Sequence[str]) -> int | None:
    return None if name is None else int(audience_of(name, sides) == side_only(1))


def signed(value: float, places: int = 1) -> str:
    return f"{'+' * (round(value, places) > 0)}{number(value, places)}"


def _result(review: Review) -> str:
    when = f"on turn {review.last_turn}" if review.last_turn else "before turn 1"
    if review.resigned is not None:
        return f"{review.resigned} resigned {when}."
    return f"A draw {when}." if review.winner is None else f"{review.winner} won {when}."


def _swing(review: Review) -> str:
    """Only where the intervals part, or the largest step might be the play-outs' own noise."""
    if not review.turns:
        return "The game ended before there was a turn to judge."
    shares = {turn.turn: turn.share for turn in review.turns}
    if review.resigned is None:
        won = 0.5 if review.winner is None else float(review.winner == review.sides[0])
        shares[review.last_turn + 1] = Estimate(won, won, won)
    swings = [
        (abs(late.value - early.value), first, after - 1, early.value, late.value)
        for (first, early), (after, late) in pairwise(shares.items())
        if early.high < late.low or late.high < early.low
    ]
    if not swings:
        return "The play-outs show no clear swing from one turn to the next."
    _, first, last, was, became = max(swings)
    side = int(became < was)
    when = f"turn {last}" if first == last else f"turns {first} to {last}"
    rise = f"from {abs(side - was):.0%} to {abs(side - became):.0%}"
    winning = review.sides[side]
    return f"The biggest swing was in {when}, when the chances for {winning} rose {rise}."


def _turn_row(turn: Turn) -> list[str]:
    share = turn.share
    return [
        str(turn.turn),
        f"{share.value:.0%}",
        f"{100 * share.low:.0f}–{share.high:.0%}",
        str(turn.playouts),
        " : ".join(map(str, turn.score.values())),
        " : ".join(signed(luck, 0) for luck in turn.luck.values()),
    ]


def _scale(rolls: Rolls) -> str:
    if rolls.percentile is None or rolls.expected < _FEWEST_EXPECTED:
        return "Too few dice to say how rare that is."
    beaten = max(rolls.percentile, 1 - rolls.percentile)
    for games in _GAMES:
        if beaten >= (games - 1) / games:
            word = "Luckier" if rolls.percentile > 0.5 else "Unluckier"
            return f"{word} than {games - 1} games in {games}."
    return "About average."


def _rolled(rolls: Rolls, what: str) -> str:
    if not rolls.rolled and rolls.percentile is None:
        return f"Rolled no dice for {what}."
    return f"Rolled {rolls.rolled} {what}, and expected {number(rolls.expected)}. {_scale(rolls)}"


def _verdict(review: Review, side: str) -> str:
    judged = review.judged[side]
    if not judged:
        return f"{side}: there was no plot to judge."
    clear = sum(plot.clear for plot in review.plots if plot.side == side)
    found = counted(clear, "plot") if clear else "no plot"
    verdict = f"{side}: {found} {'were' if clear > 1 else 'was'} clearly worse than the admiral's."
    if len(judged) < review.last_turn:
        verdict += f" Judged: {'turns' if judged[1:] else 'turn'} {listed(judged)}."
    return verdict


def _plot(plot: CostlyPlot) -> PlotWords:
    gain = plot.gain
    places = int(abs(gain.low) < 1)
    value, low, high = (number(figure, places) for figure in gain)
    measured = f"{value} points ({low} to {high}) over {plot.trials} trials"
    rows = [
        [f"{ship.tag} {ship.name}", *(course.order or "straight on" for course in (own, better))]
        for ship in plot.map.ships
        if (own := ship.played) and (better := ship.admiral) and own.order != better.order
    ]
    return PlotWords(
        title=f"{plot.side}, turn {plot.turn}",
        gain=f"The admiral's plot {'gains' if plot.clear else 'shows no clear gain:'} {measured}.",
        orders=Table(headings=["Ship", "Played", "Admiral"], rows=rows),
    )


def review_words(review: Review) -> ReviewWords:
    first = review.sides[0]
    headings = ["Turn", f">{first}", ">Interval", ">Play-outs", ">Score", ">Luck"]
    return ReviewWords(
        result=_result(review),
        swing=_swing(review),
        turns=Table(headings=headings, rows=[_turn_row(turn) for turn in review.turns]),
        turns_method=(
            "From the start of each turn, the computer played both sides to the end many times, "
            f"with new dice. This is the share of those play-outs that {first} won, with its 95% "
            "interval. A draw counts half."
        ),
        # From the rounded mean, so that the figures shown add up.
        points={side: signed(r.rolled - round(r.expected, 1)) for side, r in review.damage.items()},
        luck={side: _rolled(rolls, "damage") for side, rolls in review.damage.items()},
        kills={
            side: _rolled(rolls, "hits on fighters and ordnance")
            for side, rolls in review.kills.items()
            if rolls.percentile is not None
        },
        luck_method=(
            "Luck is the damage rolled, minus the average for the same attacks, before armour or "
            "shields. "
            "Which systems the damage knocks out is not counted."
        ),
        verdicts={side: _verdict(review, side) for side in review.judged},
        plots=[_plot(plot) for plot in review.plots],
        plots_method=(
            "The admiral searched for a better plot from what that side could see, guessing at "
            "the enemy's plot. It then tested its three best ideas against the plots played. "
            f"A gain is how many points better off the side is {TURNS_AHEAD} turns later, with "
            "its 95% interval. "
            "Goals and a win count as points too."
        ),
    )
