"""What twin fleets say an item is worth, in sentences, a table and a chart."""

from dataclasses import replace

from firecon.draw.studies.charts import ANSWERS, price_chart
from firecon.draw.studies.figures import GREY, Chart, Line, label
from firecon.draw.studies.provenance import provenance_notes
from firecon.draw.studies.summaries import Section, Summary, Table
from firecon.lab.intervals import Estimate
from firecon.lab.simulation import CAVEAT
from firecon.lab.twins import A_SHIP
from firecon.lab.worth import Contrast, Valuation, WorthAnswer

_PLACES = {
    "standard": "in a standard engagement",
    "small table": "on a small table",
    "vector": "in vector movement",
}


def _figure(answer: WorthAnswer, value: float) -> str:
    return f"{value:z,.0f}" if answer.unit == A_SHIP else f"{value:z,.2f}"


def _told(answer: WorthAnswer, fair: Estimate | None, unit: str = "") -> str:
    if fair is None:
        return "no even fight"
    value, low, high = (_figure(answer, each) for each in fair)
    return f"{value}{unit} ({low} to {high})"


def _captains(valuation: Valuation) -> str:
    return " against ".join(dict.fromkeys(valuation.captains))


def verdict(fair: Estimate, listed: float) -> str:
    """Empty if the listed price lies within the interval."""
    return "too cheap" if fair.low > listed else "too dear" if fair.high < listed else ""


def _against_its_price(answer: WorthAnswer) -> str:
    fair, listed = answer.fair, f"It is listed at {answer.listed:,g}"
    if fair.high < 0:
        return f"{listed}. Even free of charge, it would not earn its room on these ships."
    if fault := verdict(fair, answer.listed):
        return f"{listed}, which is {fault}."
    return f"{listed}, and these battles do not show that to be wrong."


def _when(answer: WorthAnswer, contrast: Contrast, more: bool) -> str:
    name, value = (contrast.more, contrast.high) if more else (contrast.less, contrast.low)
    words = {"twins": f"on {name}", "enemy": f"against the {name}", "set_up": _PLACES.get(name)}
    return f"{words[contrast.factor]} ({_figure(answer, value)})"


def when_sentence(answer: WorthAnswer) -> str:
    contrasts = answer.valuations[0].contrasts
    if not contrasts:
        sizes = "" if answer.unit == A_SHIP else "size of ship, "
        return f"These battles do not show that the {sizes}enemy or set-up changes that."
    more, less = (
        " and ".join(_when(answer, contrast, end) for contrast in contrasts[:2])
        for end in (True, False)
    )
    return f"It is worth more {more}, and less {less}."


def _cross_check(answer: WorthAnswer, check: Valuation) -> str:
    fair, opening = check.fair, f"The cross-check with {_captains(check)}"
    if fair is None:
        return f"{opening} found too few even fights to give a price."
    agrees = fair.low <= answer.fair.high and answer.fair.low <= fair.high
    remark = "The intervals overlap." if agrees else "So its worth depends on how it is flown."
    return f"{opening} gives {_told(answer, fair)}. {remark}"


def worth_summary(answer: WorthAnswer) -> Summary:
    first, *checks = answer.valuations
    values = [case.fair.value for case in first.cases if case.fair]
    worth = _told(answer, answer.fair, f" points {answer.unit}")
    sentences = [
        f"{answer.item} is worth {worth}. {_against_its_price(answer)}",
        when_sentence(answer),
        *(_cross_check(answer, check) for check in checks),
    ]
    if lacking := len(first.cases) - len(values):
        sentences.append(f"The figure leaves out the cases that had no even fight: {lacking}.")
    rows = [
        [cases[0].twins, cases[0].enemy, cases[0].set_up, *(_told(answer, c.fair) for c in cases)]
        for cases in zip(*(each.cases for each in answer.valuations), strict=True)
    ]
    headings = ["Measured by" if answer.unit == A_SHIP else "Ships", "Enemy", "Set-up"]
    table = Table([*headings, *(f">With {_captains(each)}" for each in answer.valuations)], rows)
    least, most = _figure(answer, min(values)), _figure(answer, max(values))
    return Summary(
        f"{answer.item}: its worth, {answer.battles:,} battles, seed {answer.seed}",
        [Section("", sentences, []), Section(f"The cases, from {least} to {most}", [], [table])],
        [
            f"It is measured by {answer.measure}, taken to be fairly priced. The figure is the "
            f"mean of the cases with {_captains(first)}.",
            "Intervals are 95%. A case's interval covers only the luck of the dice. The overall "
            "interval also covers the differences between the cases.",
            CAVEAT,
            *provenance_notes(answer.provenance),
        ],
    )


def worth_charts(answer: WorthAnswer) -> list[Chart]:
    names = [label(f"{c.twins}, {c.enemy}, {c.set_up}", 44) for c in answer.valuations[0].cases]
    prices = []
    for number, valuation in enumerate(answer.valuations):
        fair = [valuation.fair, *(case.fair for case in valuation.cases)]
        aside = 0.15 * (2 * number + 1 - len(answer.valuations))
        prices.append({row + aside: each for row, each in enumerate(fair) if each})
    chart = price_chart(answer.item, answer.unit, answer.listed, ["All cases", *names], prices)
    rule = Line([(chart.x.start, 0.5), (chart.x.end, 0.5)], GREY, 0.8)
    legend = list(zip(map(_captains, answer.valuations), ANSWERS, strict=False))
    return [replace(chart, marks=[rule, *chart.marks], legend=legend)]
