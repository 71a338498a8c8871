"""What dice needed and scored, read from a row of the scores of the six faces."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from firecon.core.mechanics import D6
from firecon.draw.story import Throw
from firecon.draw.words import at_least, listed, spans


@lru_cache(maxsize=256)
def needed(row: tuple[int, ...]) -> str:
    """The faces that score, such as `4+` or `1–3`. Empty if all do, or none."""
    scoring = [face for face in D6 if row[face - 1]]
    if len(scoring) in (0, 6):
        return ""
    if scoring == D6[-len(scoring) :]:
        return at_least(scoring[0])
    return " or ".join(span for span, scores in spans(map(bool, row), 1) if scores)


def scored(faces: Iterable[int], row: Sequence[int]) -> Throw:
    """Dice are marked only if they could have missed."""
    rolled = tuple(faces)
    by_face = dict(zip(D6, row, strict=True))
    scores = tuple([by_face[face] for face in rolled])
    needs = needed(tuple(row))
    marked = tuple([place for place, score in enumerate(scores) if score]) if needs else ()
    return Throw(rolled, marked, needs, scores)


def tried(faces: Iterable[int], passing: Iterable[int]) -> Throw:
    """Dice that pass or fail, where the line goes on to say which."""
    passes = set(passing)
    thrown = scored(faces, [int(face in passes) for face in D6])
    return Throw(thrown.faces, thrown.marked, thrown.needs)


def total(throws: Iterable[Throw]) -> int:
    return sum(score for thrown in throws for score in thrown.scores if isinstance(score, int))


def in_words(row: Sequence[int], verb: str = "scores") -> str:
    """Such as `4–5 scores 1 and 6 scores 2`."""
    return _in_words(tuple(row), verb)


@lru_cache(maxsize=256)
def _in_words(row: tuple[int, ...], verb: str) -> str:
    kept = sum(map(bool, row))
    if kept > 2 and list(row[:kept]) == D6[:kept]:
        return f"a die {verb} the number that it shows" + (
            f", but nothing above {kept}" if kept < 6 else ""
        )
    scoring = [f"{span} {verb} {score}" for span, score in spans(row, 1) if score]
    return f"a roll of {listed(scoring)}" if scoring else f"no roll {verb} anything"


def sentence(text: str) -> str:
    return f"{text[:1].upper()}{text[1:]}."
