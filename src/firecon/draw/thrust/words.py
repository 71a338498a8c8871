"""Numbers and small phrases of the log."""

import math
from collections.abc import Iterable, Sequence

from firecon.draw.story import Throw


def number(value: float, places: int = 1) -> str:
    return f"{round(value, places) + 0.0:.10g}"  # adding zero turns -0 into 0


def distance(value: float) -> str:
    """Rounded up: 12.01 is not in the band that ends at 12, and must not read as if it were."""
    return f"{number(math.ceil(value * 10 - 1e-8) / 10)} mu"


def point(x: float, y: float) -> str:
    return f"({number(x)}, {number(y)})"


def counted(count: int, one: str, many: str = "") -> str:
    return f"{count} {one if count == 1 else many or one + 's'}"


def listed(items: Sequence[object]) -> str:
    *most, last = map(str, items)
    return f"{', '.join(most)} and {last}" if most else last


def at_least(needs: int) -> str:
    return "6" if needs == 6 else f"{needs}+"


def harm(armour: int, hull: int) -> str:
    parts = [f"{boxes} {name}" for boxes, name in ((armour, "armour"), (hull, "hull")) if boxes]
    return ", ".join(parts) or "no damage"


def throw(faces: Iterable[int], needs: int = 0) -> Throw:
    """Dice, with those marked that reached the number needed, if there is one."""
    rolled = tuple(faces)
    return Throw(rolled, tuple(i for i, face in enumerate(rolled) if 0 < needs <= face))
