"""A counter: what is printed on it, and how it stands now."""

from typing import Final

from firecon.core.refusal import Refusal
from firecon.galactica.hexes import hex_number, hex_range
from firecon.galactica.quick.events import UnitCard

CANNOT: Final = 0  # in place of the roll needed


class Counter:
    """What never changes. The card already holds the row and column that GAL-QCK-3 gives it."""

    def __init__(self, index: int, card: UnitCard) -> None:
        self.index: Final = index
        self.card: Final = card
        self.tag: Final[str] = card["tag"]
        self.side: Final[int] = card["side"]
        self.fighter: Final[bool] = card["fighter"]
        self.column: Final[str] = card["defends_as"]
        self.move: Final[int] = card["move"]
        self.range: Final[int] = card["range"]
        self.attacks: Final[int] = card["attacks"]
        self.hits: Final[int] = card["hits"]
        self.needs: Final[dict[str, int]] = card["needs"]
        self.bonus: Final[int] = card["bonus"]
        self.points: Final[int] = card["points"]
        self.qse: Final[bool] = card["qse"]

    def roll_needed(self, target: "Counter") -> int:
        return self.needs.get(target.column, CANNOT)


class Unit:
    """Views share these, so the referee changes only a fresh copy."""

    def __init__(self, counter: Counter, q: int, r: int, left: int, phased: bool) -> None:
        self.counter: Final = counter
        self.index: Final[int] = counter.index
        self.side: Final[int] = counter.side
        self.q = q
        self.r = r
        self.left = left  # the hits that it can still take; 0 once destroyed
        self.phased = phased
        self.attacks_made = 0  # in this attack phase

    def copy(self) -> "Unit":
        unit = Unit(self.counter, self.q, self.r, self.left, self.phased)
        unit.attacks_made = self.attacks_made
        return unit

    def hex(self) -> int:
        return hex_number(self.q, self.r)

    def range_to(self, other: "Unit") -> int:
        return hex_range(other.q - self.q, other.r - self.r)

    def title(self) -> str:
        return f"{self.counter.tag} {self.counter.card['name']}"

    def refusal(self, reason: str, rule: str) -> Refusal:
        return Refusal(self.title(), reason, rule)
