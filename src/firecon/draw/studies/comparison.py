"""Two results compared, in sentences and tables."""

from firecon.draw.studies.summaries import Section, Summary, Table, interval_cells, with_interval
from firecon.lab.comparing import Figure, ResultComparison
from firecon.lab.intervals import Estimate

_PAIRED = (
    "The two share a seed. Where it gives a more precise change, their battles are compared one by "
    "one, as counted, so a figure may differ a little from that in its own study."
)


def _form(figure: Figure) -> str:
    return ".1%" if figure.is_rate else ",.0f" if abs(figure.first.value) >= 100 else ".2f"


def _change(figure: Figure) -> tuple[Estimate, str]:
    """A change of rate is in percentage points."""
    if figure.is_rate:
        return Estimate(*(100 * end for end in figure.change)), "+.1f"
    return figure.change, f"+{_form(figure)}"


def comparison_summary(compared: ResultComparison) -> Summary:
    main, form = compared.figures[0], _form(compared.figures[0])
    moved = with_interval(*_change(main), " percentage points" * main.is_rate)
    verdict = [
        f"{main.name}: {main.first.value:{form}} in the first, and {main.second.value:{form}} in "
        f"the second. The change is {moved}.",
        "That is more than chance explains."
        if main.clear
        else "These battles do not show a real difference.",
    ]
    figures = [
        [
            figure.name,
            *(f"{each.value:{_form(figure)}}" for each in (figure.first, figure.second)),
            *interval_cells(*_change(figure)),
            "yes" * figure.clear,
        ]
        for figure in compared.figures
    ]
    made = [[each.what, each.first, each.second] for each in compared.differences]
    if not made:
        causes = ["The fleets, rules, set-up, captains and engine are the same."]
    else:
        causes = ["A change in the figures may come from any of these."] * (len(made) > 1)
    made.append(["Seed", *map(str, compared.seeds)])
    made.append(["Battles", *(f"{battles:,}" for battles in compared.battles)])
    headings = ["Figure", ">First", ">Second", ">Change", ">95% interval", "Clear"]
    return Summary(
        " compared with ".join(compared.names),
        [
            Section("", verdict, []),
            Section("How they were made", causes, [Table(["", "First", "Second"], made)]),
            Section("The figures", [], [Table(headings, figures)]),
        ],
        [
            *compared.notes,
            *[_PAIRED] * any(figure.paired for figure in compared.figures),
            "A change is clear if its interval leaves out zero. Even when nothing differs, about "
            "one figure in twenty is clear by chance.",
        ],
    )
