"""Measures and damage, as the Full Thrust log gives them."""

from firecon.draw.story import Part
from firecon.draw.words import counted, number, throw


def point(x: float, y: float) -> str:
    return f"({number(x)}, {number(y)})"


def damage_text(armour: int, hull: int) -> str:
    parts = [f"{boxes} {name}" for boxes, name in ((armour, "armour"), (hull, "hull")) if boxes]
    return ", ".join(parts) or "no damage"


def screened(level: int) -> str:
    return f", screen {level}" if level else ""


def waves(dice: list[list[int]], needs: int = 0) -> list[Part]:
    """A throw and its re-rolls."""
    parts: list[Part] = []
    for faces in dice:
        parts += [", re-roll " if parts else " ", throw(faces, needs)]
    return parts


def salvoes_text(salvoes: list[int]) -> str:
    """What all the magazines hold together."""
    standard, extended = sum(salvoes[::2]), sum(salvoes[1::2])
    kinds = [counted(standard, "salvo", "salvoes")] if standard else []
    kinds += [counted(extended, "ER salvo", "ER salvoes")] if extended else []
    return " and ".join(kinds) or "no salvoes"
