"""The log of a battle, told from its events."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from firecon.core.journal import REFEREE, Journal, side_only
from firecon.draw.games import game_drawing
from firecon.draw.story import Line, Narrator, Step, line
from firecon.draw.words import counted
from firecon.files.errors import InputError, quoted, suggestion
from firecon.files.forms import as_lookup
from firecon.files.records import Record, Retry, TakeBack


class Telling:
    """A battle as one audience saw it. Each event is told once, however often this is asked."""

    def __init__(self, narrator: Narrator, audience: int, take_backs: Sequence[TakeBack]) -> None:
        self.told = 0  # events
        self._narrator, self._audience = narrator, audience
        self._read = 0  # events, seen or not
        # By how many events stand before them. One that a later one went back past goes with it.
        self._take_backs: dict[int, Counter[int]] = {}
        earliest = None
        for each in reversed(take_backs):
            earliest = each.events if earliest is None else min(earliest, each.events)
            self._take_backs.setdefault(earliest, Counter())[each.side] += 1
        self._places: list[tuple[int, int, Counter[int]]] = []  # a step and a line in it

    def hear(self, journal: Journal) -> None:
        while self._read < len(journal.events):
            if journal.audiences[self._read] & self._audience == self._audience:
                self.told += 1
                self._narrator.hear(journal.events[self._read])
            self._read += 1
            if self._read in self._take_backs and self.told:
                steps = self._narrator.steps
                self._places.append(
                    (len(steps) - 1, len(steps[-1].lines), self._take_backs[self._read])
                )

    def steps(
        self, sides: Sequence[str], retries: Sequence[Retry], resigned: int | None
    ) -> list[Step]:
        """With the take-backs, retries and resignation, of which the referee makes no events."""
        if not self.told:
            return []
        steps = self._narrator.steps.copy()

        def add(n: int, place: int, side: int | None, words: str) -> None:
            lines, told = steps[n].lines, line(1, "grave", side, "", words)
            steps[n] = replace(steps[n], lines=[*lines[:place], told, *lines[place:]])

        for n, place, counts in reversed(self._places):
            for side, count in counts.items():
                moves = "a move" if count == 1 else f"{count} moves"
                add(n, place, side, f"{sides[side]} took back {moves}: the dice are new.")
        for retry in retries:
            for n in [n for n, step in enumerate(steps) if step.turn == retry.turn][:1]:
                add(n, 1, None, f"A retry from turn {retry.turn}: the dice are new.")
        if resigned is not None:
            words = f"{sides[resigned]} resigned. {sides[1 - resigned]} won."
            add(-1, len(steps[-1].lines), resigned, words)
        return steps


def take_backs_told(record: Record) -> str:
    """To follow a verdict."""
    count = len(record.take_backs)
    return f", after {counted(count, 'take-back')}" if count else ""


def audience_of(side: str | None, sides: Sequence[str]) -> int:
    """For a side's name, however it is typed. With none, the referee, who sees everything."""
    if side is None:
        return REFEREE
    if side in sides:
        return side_only(sides.index(side))
    for index, name in enumerate(sides):
        if as_lookup(name) == as_lookup(side):
            return side_only(index)
    raise InputError("side", f"{quoted(side)} is not in this battle{suggestion(side, sides)}")


def battle_steps(record: Record, audience: int, source: str = "record") -> list[Step]:
    """The battle as the audience saw it. `source` names the record in errors."""
    narrator = game_drawing(record.game, source).narrator(audience, record.setup)
    return _told(narrator, record, audience, source)


def _told(narrator: Narrator, record: Record, audience: int, source: str) -> list[Step]:
    telling = Telling(narrator, audience, record.take_backs)
    try:
        telling.hear(record.journal())
    except (LookupError, ValueError, OverflowError) as error:
        # Reading a record checks the shape of its events, but not what they refer to.
        reason = "refers to something that is not in this battle, or has an impossible value"
        kind = record.seen_by(audience)[telling.told - 1]["kind"]
        raise InputError(source, f"events: number {telling.told} ({kind}) {reason}") from error
    steps = telling.steps(record.sides, record.retries, record.resigned)
    if not steps:
        raise InputError(source, "events: there are none to tell")
    if record.result is None:
        steps[-1].lines.append(line(1, "quiet", None, "", "The battle is not over."))
    return steps


def battle_log(record: Record, audience: int, source: str = "record") -> list[Line]:
    """Every line of the log, in order. `REFEREE` as the audience hides nothing."""
    teller = game_drawing(record.game, source).teller(audience)
    return [told for step in _told(teller, record, audience, source) for told in step.lines]
