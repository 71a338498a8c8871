"""Numbers and small phrases of any game's log."""

from collections.abc import Iterable, Sequence

from firecon.draw.story import Throw


def number(value: float, places: int = 1) -> str:
    return f"{round(value, places) + 0.0:.10g}"  # adding zero turns -0 into 0


def counted(count: int, one: str, many: str = "") -> str:
    return f"{count} {one if count == 1 else many or one + 's'}"


def listed(items: Sequence[object]) -> str:
    *most, last = map(str, items)
    return f"{', '.join(most)} and {last}" if most else last


def at_least(needs: int) -> str:
    return "6" if needs == 6 else f"{needs}+"


def throw(faces: Iterable[int], needs: int = 0) -> Throw:
    """Dice, with those marked that reached the number needed, if there is one."""
    rolled = tuple(faces)
    return Throw(rolled, tuple(i for i, face in enumerate(rolled) if 0 < needs <= face))
