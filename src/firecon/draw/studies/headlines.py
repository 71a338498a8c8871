"""A result in a sentence or two, for a reader who knows no statistics."""

from firecon.draw.studies.summaries import NEITHER_STRONGER, as_written
from firecon.draw.studies.worth import verdict
from firecon.lab.balance import Answer
from firecon.lab.gauntlet import Gauntlet
from firecon.lab.handicaps import Worth
from firecon.lab.intervals import Estimate
from firecon.lab.optimise.question import Best
from firecon.lab.simulation import Study
from firecon.lab.sweeps import Sweep
from firecon.lab.worth import WorthAnswer

_ROUGH = 0.25  # an interval of a rate that is wider than this says little
_FEW = "That is a rough figure, from few battles."


def _wins(rate: Estimate) -> str:
    count = round(100 * rate.value)
    return f"about {count} battle{'s' * (count != 1)} in 100"


def _is_rough(rate: Estimate) -> bool:
    return rate.high - rate.low > _ROUGH


def _with_doubt(sentence: str, rate: Estimate) -> str:
    return f"{sentence} {_FEW}" if _is_rough(rate) else sentence


def of_study(study: Study) -> str:
    (ahead, best), (behind, worst) = sorted(study.sharpened.items(), key=lambda s: -s[1].value)
    if best.low > worst.high:
        return _with_doubt(f"{ahead} beat {behind}, winning {_wins(best)}.", best)
    if _is_rough(best):
        return "These are too few battles to tell which side is the stronger."
    rates = f"{ahead} won {_wins(best)}, and {behind} about {100 * worst.value:.0f}"
    return f"It is too close to call. {rates}."


def of_gauntlet(found: Gauntlet) -> str:
    rate = found.win_rate
    if _is_rough(rate) or (not found.complete and rate.low <= 0.5 <= rate.high):
        return f"{found.fleet} won {_wins(rate)}. {_FEW}"
    how = "beat" if rate.low > 0.5 else "lost to" if rate.high < 0.5 else "proved a match for"
    return f"On the whole, {found.fleet} {how} the book fleets, winning {_wins(rate)}."


def of_worth(answer: WorthAnswer) -> str:
    fair, listed = answer.fair, f"{answer.listed:,g} points {answer.unit}"
    if fault := verdict(fair, answer.listed):
        return f"{answer.item} is {fault} at {listed}."
    return f"{answer.item} may well be fairly priced at {listed}."


def of_search(best: Best) -> str:
    what = "refit" if best.refit else "fleet"
    sentence = f"The best {what} found wins {_wins(best.score)} against {best.against}."
    return _with_doubt(sentence, best.score)


def of_balance(answer: Answer) -> str:
    found = answer.finding
    if isinstance(found, Sweep):
        key = found.key.rpartition(".")[2]
        if all(p.sharpened_change.low <= 0 <= p.sharpened_change.high for p in found.points):
            return f"These battles do not show that {key} changes who wins."
        even = found.most_even()
        value, rate = f"{key} = {as_written(even.value)}", even.sharpened_share
        return _with_doubt(f"The most even was {value}: {found.side} won {_wins(rate)}.", rate)
    if isinstance(found, Worth):
        price = f"{found.sharpened_fair.value:,.1f} points {found.unit}"
        return f"Here {found.item} is worth about {price}. It is listed at {found.listed:,.4g}."
    if not (needed := found.to_even()):
        return NEITHER_STRONGER
    side, more = needed
    advice = f"To even the battle, add about {more.value:,.0f} points to {side}."
    return _with_doubt(advice, found.sharpened_share)
