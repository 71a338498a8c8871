"""Damage by weapon, for studies, which make no events to count. It is no part of a saved game."""

from typing import Final


class Tally:
    def __init__(self) -> None:
        self.dealt: Final[list[dict[str, int]]] = [{}, {}]  # by side, then weapon; before armour

    def add(self, side: int, weapon: str, damage: int) -> None:
        if damage > 0:
            dealt = self.dealt[side]
            dealt[weapon] = dealt.get(weapon, 0) + damage
