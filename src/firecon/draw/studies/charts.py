"""The charts of a simulation, and of a question of balance."""

import math
from collections.abc import Sequence
from dataclasses import replace

from firecon.draw.studies.figures import (
    GREY,
    INK,
    SIDES,
    Axis,
    Box,
    Chart,
    Dot,
    Line,
    Mark,
    Text,
    label,
    rows,
    scale,
)
from firecon.draw.studies.summaries import as_written, captains_of
from firecon.lab.balance import Answer
from firecon.lab.handicaps import Handicap, Worth
from firecon.lab.intervals import Estimate, rate
from firecon.lab.simulation import Study
from firecon.lab.sweeps import Sweep

_MOST_BARS = 40
_PERCENT = ".0%"
_SIZES = (0.25, 0.33, 0.5, 0.67, 0.8, 1, 1.25, 1.5, 2, 3, 4)
ANSWERS = (SIDES[0], "#4fa35a")  # the answer, and its cross-check
ROW = 17  # points

Bar = tuple[str, str, Estimate]  # with its name and colour


def _whisker(estimate: Estimate, row: float, colour: str, pen: float = 1.4) -> Line:
    return Line([(estimate.low, row), (estimate.high, row)], colour, pen)


def bar_chart(title: str, bars: list[Bar], rates: bool, sides: Sequence[str] = ()) -> Chart:
    if len(bars) > _MOST_BARS:
        title += f" ({_MOST_BARS} of {len(bars)})"
        bars = [bars[place * len(bars) // _MOST_BARS] for place in range(_MOST_BARS)]
    most = max(estimate.value for _, _, estimate in bars)
    across = scale(0, 1, form=_PERCENT) if rates else scale(0, 1.15 * most)
    marks: list[Mark] = []
    for row, (_, colour, estimate) in enumerate(bars):
        value = estimate.value
        figure = Text([(value + across.end / 100, row)], f"{value:.1f}")
        marks.append(Box([(0, row - 0.35), (value, row + 0.35)], colour))
        marks.append(_whisker(estimate, row, INK, 1) if rates else figure)
    names = rows([label(name) for name, _, _ in bars])
    legend = list(zip(sides, SIDES, strict=False))
    return Chart(title, across, names, marks, ROW * max(3, len(bars)), legend)


def _lengths(study: Study) -> Chart:
    shares = {turns: count / study.battles for turns, count in study.lengths.items()}
    across = replace(scale(0.3, max(shares) + 0.7, "Turns", least=1), grid=False)
    bars = [Box([(turns - 0.4, 0), (turns + 0.4, share)], GREY) for turns, share in shares.items()]
    up = scale(0, 1.05 * max(shares.values()), form=_PERCENT, least=0.01)
    return Chart("Battle length", across, up, bars, 80)


def study_charts(study: Study) -> list[Chart]:
    sides = list(study.wins)
    colour = dict(zip(sides, SIDES, strict=True))
    wins = [(side, colour[side], share) for side, share in study.sharpened.items()]
    wins.append(("Draws", GREY, rate(study.draws, study.battles)))
    survivors = [(unit.name, colour[unit.side], unit.survival) for unit in study.units]
    damage = [
        (weapon, colour[side], Estimate(mean, mean, mean))
        for side, dealt in study.damage.items()
        for weapon, mean in dealt.items()
    ]
    charts = [
        bar_chart("Win rates, with 95% intervals", wins, True),
        _lengths(study),
        bar_chart("Survival", survivors, True, sides),
    ]
    return [*charts, bar_chart("Damage a battle", damage, False, sides)] if damage else charts


def _shares(title: str, side: str, across: Axis, marks: list[Mark], names: list[str]) -> Chart:
    even = Line([(across.start, 0.5), (across.end, 0.5)], GREY, 0.8)
    up = scale(-0.02, 1.02, f"Won by {label(side, 22)}", _PERCENT)
    return Chart(title, across, up, [even, *marks], legend=list(zip(names, ANSWERS, strict=False)))


def _curves(found: dict[str, Handicap]) -> Chart:
    side = next(iter(found.values())).sides[0]
    sizes = [trial.enlargement for each in found.values() for trial in each.trials]
    low, high = min(sizes) / 1.05, max(sizes) * 1.05
    xs = [low * (high / low) ** (step / 48) for step in range(49)]
    marks: list[Mark] = []
    for each, colour in zip(found.values(), ANSWERS, strict=False):
        even = each.sharpened_even
        curve = [(x, (1 + math.tanh(each.slope * math.log(x / even.value) / 2)) / 2) for x in xs]
        marks += [Box([(even.low, 0), (even.high, 1)], colour, 0.2), Line(curve, colour)]
        marks += [Dot([(trial.enlargement, trial.share)], colour, 2) for trial in each.trials]
    ticks = {size: f"×{size}" for size in _SIZES if low <= size <= high}
    title = f"Size of {label(side, 22)}; the band is the even size, at 95%"
    across = Axis(low, high, ticks, title, log=True)
    return _shares("What makes the fleets even", side, across, marks, list(found))


def price_chart(
    item: str, unit: str, listed: float, names: list[str], prices: Sequence[dict[float, Estimate]]
) -> Chart:
    """`prices` are by row: the answer's, and then any cross-check's."""
    ends = [listed, *(end for each in prices for e in each.values() for end in (e.low, e.high))]
    low, high = min(filter(math.isfinite, ends)), max(filter(math.isfinite, ends))
    spare = 0.08 * (high - low) or 1
    across, up = scale(low - spare, high + spare, f"Points {unit}; dashed, as listed"), rows(names)
    marks: list[Mark] = [Line([(listed, up.start), (listed, up.end)], GREY, dashed=True)]
    for number, (each, colour) in enumerate(zip(prices, ANSWERS, strict=False)):
        for row, fair in each.items():
            dot = Dot([(fair.value, row)], colour, square=number > 0)
            marks += [_whisker(fair, row, colour), dot]
    return Chart(f"{label(item)}: its worth", across, up, marks, ROW * max(3, len(names)))


def _prices(found: dict[str, Worth]) -> Chart:
    first = next(iter(found.values()))
    prices = [{float(row): each.sharpened_fair} for row, each in enumerate(found.values())]
    return price_chart(first.item, first.unit, first.listed, list(map(label, found)), prices)


def _swept(found: dict[str, Sweep]) -> Chart:
    first = next(iter(found.values()))
    marks: list[Mark] = []
    for number, (each, colour) in enumerate(zip(found.values(), ANSWERS, strict=False)):
        aside = 0.06 * (2 * number + 1 - len(found))
        shares = {place + aside: point.sharpened_share for place, point in enumerate(each.points)}
        marks.append(Line([(x, share.value) for x, share in shares.items()], colour))
        for x, share in shares.items():
            marks.append(Line([(x, share.low), (x, share.high)], colour))
            marks.append(Dot([(x, share.value)], colour, square=number > 0))
    count = len(first.points)
    values = [label(as_written(point.value), max(4, 66 // count)) for point in first.points]
    across = Axis(-0.5, count - 0.5, dict(enumerate(values)), label(first.key, 70))
    title = "The result at each value, with 95% intervals"
    return _shares(title, first.side, across, marks, list(found))


def balance_charts(answers: Sequence[Answer]) -> list[Chart]:
    found = {captains_of(answer): answer.finding for answer in answers}
    if sweeps := {name: each for name, each in found.items() if isinstance(each, Sweep)}:
        return [_swept(sweeps)]
    if worths := {name: each for name, each in found.items() if isinstance(each, Worth)}:
        return [_prices(worths), _curves({name: each.handicap for name, each in worths.items()})]
    return [_curves({name: each for name, each in found.items() if isinstance(each, Handicap)})]
