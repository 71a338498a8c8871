"""Measures and damage, as the Full Thrust log gives them."""

import math

from firecon.draw.words import number


def distance(value: float) -> str:
    """Rounded up: 12.01 is not in the band that ends at 12, and must not read as if it were."""
    return f"{number(math.ceil(value * 10 - 1e-8) / 10)} mu"


def point(x: float, y: float) -> str:
    return f"({number(x)}, {number(y)})"


def harm(armour: int, hull: int) -> str:
    parts = [f"{boxes} {name}" for boxes, name in ((armour, "armour"), (hull, "hull")) if boxes]
    return ", ".join(parts) or "no damage"
