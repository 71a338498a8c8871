"""`review`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from firecon.cli.options import argument, option
from firecon.cli.terminal import AsJson, console, print_json, print_table, say

if TYPE_CHECKING:
    from firecon.lab.review.results import Review

_BAR = 20  # characters


def _bar(share: float) -> str:
    filled = round(share * _BAR)
    return "#" * filled + "." * (_BAR - filled)


def _print(found: "Review") -> None:
    from firecon.draw.review import review_words

    words = review_words(found)
    say(f"{found.scenario}: {words.result}", "bold")
    say()
    say("Who was winning", "bold")
    say(words.swing)
    if found.turns:
        rows = zip(words.turns.rows, found.turns, strict=True)
        barred = [[*row, _bar(turn.share.value)] for row, turn in rows]
        print_table([*words.turns.headings, ""], barred)
        say(words.turns_method, "dim")
    say()
    say("Luck", "bold")
    for side, points in words.points.items():
        say(f"{side}: {points}. {words.luck[side]}")
        if side in words.kills:
            say(f"  {words.kills[side]}")
    say(words.luck_method, "dim")
    for side, verdict in words.verdicts.items():
        say()
        say(verdict, "bold")
        for plot, told in zip(found.plots, words.plots, strict=True):
            if plot.side == side:
                say()
                say(f"Turn {plot.turn}. {told.gain}")
                if plot.clear:
                    say(f"Its reason: {plot.reason}")
                    print_table(told.orders.headings, told.orders.rows)
    if words.verdicts:
        say()
        say(words.plots_method, "dim")


def review(
    record: Annotated[Path, argument("RECORD", "The record of a finished game.")],
    side: Annotated[
        str | None,
        option("NAME", "The side whose plots to judge. Default: each side that a person played."),
    ] = None,
    seed: Annotated[int, option("N", "The seed for the review's trial battles.")] = 1,
    effort: Annotated[
        float | None, option("X", "How much work to do: 2 is twice the usual, and 0.5 is half.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Review a finished game. Show who was winning, the luck, and the plots that cost most."""
    from rich.progress import Progress

    from firecon.draw.review import side_named
    from firecon.files.records import read_record
    from firecon.lab.review.reviewer import Reviewer

    stored = read_record(record)
    reviewer = Reviewer(side_named(side, stored.sides), seed, effort, str(record))
    errors = console(errors=True)
    with Progress(console=errors, transient=True, disable=not errors.is_terminal) as bar:
        task = bar.add_task("Reviewing", total=1)
        found = reviewer.finish(stored, lambda share: bar.update(task, completed=share))
    if as_json:
        print_json(found.model_dump(mode="json"))
    else:
        _print(found)
