"""Numbers and small phrases of any game's log and sheets."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import TypeVar

from firecon.draw.story import Throw
from firecon.files.words import joined, plural

Value = TypeVar("Value")
counted, listed = plural, joined


def number(value: float, places: int = 1) -> str:
    return f"{round(value, places) + 0.0:.10g}"  # adding zero turns -0 into 0


def spans(values: Iterable[Value], start: int = 0) -> Iterator[tuple[str, Value]]:
    """Runs of equal values, by the places that they cover, such as `4–5`."""
    for value, run in groupby(enumerate(values, start), lambda pair: pair[1]):
        first, *rest = (place for place, _ in run)
        yield f"{first}–{rest[-1]}" if rest else f"{first}", value


def at_least(needs: int) -> str:
    return "6" if needs == 6 else f"{needs}+"


def throw(faces: Iterable[int], needs: int = 0) -> Throw:
    """Dice, with those marked that reached the number needed, if there is one."""
    rolled = tuple(faces)
    return Throw(rolled, tuple(i for i, face in enumerate(rolled) if 0 < needs <= face))
