"""What every game is: a state machine that waits on one decision at a time."""

from collections.abc import Mapping
from typing import Any, Final

from mypy_extensions import mypyc_attr

from firecon.core.dice import Dice
from firecon.core.journal import Journal
from firecon.core.luck import Luck, LuckTerms
from firecon.core.refusal import Refusal
from firecon.core.saved import DamagedSave, SavedDecision

SIDES: Final = 2
DRAW: Final = -1
OVER: Final = "over"
PASS: Final = "pass"


def order_lines(text: str) -> list[str]:
    """An order's instructions, in lower case and singly spaced. `;` ends one as a line does."""
    lines = text.lower().replace(";", "\n").splitlines()
    return [" ".join(line.split()) for line in lines if line.strip()]


class Order:
    """One side's whole answer to a decision. Nobody changes it once it is submitted."""


class View:
    """What one side may know. It is built from that, never by deleting from the state."""

    def __init__(self, side: int, decision: str, turn: int) -> None:
        self.side: Final = side
        self.decision: Final = decision
        self.turn: Final = turn


class Outcome:
    """How a game ended, with the counts that studies add up."""

    def __init__(
        self,
        winner: int,
        turns: int,
        score: list[int],
        ship_turns: int,
        lost: int,
        boxes: int,
        grade: str,
        reason: str,
        met: list[bool],
    ) -> None:
        self.winner: Final = winner  # a side, or DRAW
        self.turns: Final = turns
        self.score: Final = score
        self.ship_turns: Final = ship_turns
        self.boxes_lost: Final = lost
        self.boxes: Final = boxes
        self.grade: Final = grade  # empty for a draw
        self.reason: Final = reason
        self.met: Final = met  # by goal


@mypyc_attr(acyclic=True)
class _Dealt:
    """A side's damage with one weapon. A short chain of these is quicker to add to than a dict."""

    def __init__(self, side: int, weapon: str, damage: int) -> None:
        self.side: Final = side
        self.weapon: Final = weapon
        self.damage = damage
        self.following: _Dealt | None = None


class Tally:
    """Damage and luck, counted for studies, which make no events. It is never saved."""

    def __init__(self) -> None:
        self._dealt: Final = _Dealt(-1, "", 0)  # only the head of the chain
        self.terms: Final = LuckTerms()
        # By side: in the damage that its enemy takes.
        self.damage: Final = [Luck(self.terms, 0), Luck(self.terms, 1)]
        self.kills: Final = [Luck(), Luck()]  # in Full Thrust's fire at fighters and ordnance

    def add(self, side: int, weapon: str, damage: int) -> None:
        if damage <= 0:
            return
        each = self._dealt
        while each.following is not None:
            each = each.following
            if each.side == side and each.weapon == weapon:
                each.damage += damage
                return
        each.following = _Dealt(side, weapon, damage)

    def add_to(self, totals: list[dict[str, int]]) -> None:
        """Add the damage before armour to totals by side, then weapon."""
        each = self._dealt.following
        while each is not None:
            total = totals[each.side]
            total[each.weapon] = total.get(each.weapon, 0) + each.damage
            each = each.following


class BaseState:
    """What the state of every game holds."""

    def __init__(self, dice: Dice, journal: Journal | None) -> None:
        self.dice: Final = dice
        self.journal: Final = journal
        self.logging: Final[bool] = journal is not None
        self.ship_turns = 0
        self.tally: Final = Tally()


class Game:
    """A game in progress. One side or both owe the current decision.

    When both do, the first order stays sealed until the second is in.
    """

    def __init__(self, state: BaseState) -> None:
        self.journal: Final[Journal | None] = state.journal
        self._tally: Final[Tally] = state.tally
        self.decision = OVER
        self._owing = 0  # a bit for each side
        self._sealed: list[Order | None] = [None, None]

    def owes(self, side: int) -> bool:
        return 0 <= side < SIDES and self._owing >> side & 1 == 1

    def sealed(self, side: int) -> Order | None:
        """The side's order, while it waits for the other's. Only that side may see it."""
        return self._sealed[side]

    def next_side(self) -> int:
        """A side that owes the decision, or -1 when the game is over."""
        return -1 if self._owing == 0 else 1 - (self._owing & 1)

    def submit(self, side: int, order: Order) -> None:
        """Take an order whole, or raise `Refusal` and change nothing."""
        self.check(side, order)
        self._sealed[side] = order
        self._owing &= ~(1 << side)
        if self._owing == 0:
            self._resolve(self._sealed)
            self._sealed[0] = self._sealed[1] = None

    def check(self, side: int, order: Order) -> None:
        """Raise `Refusal` if `submit` would. Nothing changes."""
        self._expect(side)
        self._check(side, order)

    def check_text(self, side: int, text: str) -> Order:
        """The order that some text gives, if `submit` would take it. Nothing changes."""
        self._expect(side)
        order = self.parse(side, text)
        self._check(side, order)
        return order

    def submit_text(self, side: int, text: str) -> None:
        self._expect(side)
        self.submit(side, self.parse(side, text))

    def _expect(self, side: int) -> None:
        if not self.owes(side):
            reason = "the game is over" if self._owing == 0 else "this side owes no order now"
            raise Refusal("", reason, "")

    def _ask(self, decision: str, first: bool, second: bool) -> bool:
        """Wait for these sides' orders, and say whether any is due. Use public facts only."""
        self.decision = decision
        self._owing = int(first) | int(second) << 1
        return self._owing != 0

    def _save_decision(self) -> SavedDecision:
        return {
            "name": self.decision,
            "owing": [self.owes(side) for side in range(SIDES)],
            "sealed": [None if order is None else self.format(order) for order in self._sealed],
        }

    def restore_decision(self, saved: SavedDecision) -> None:
        """Load the decision. A sealed order is not checked again, in case the rules changed."""
        self._ask(saved["name"], saved["owing"][0], saved["owing"][1])
        for side, text in enumerate(saved["sealed"]):
            try:
                self._sealed[side] = None if text is None else self.parse(side, text)
            except Refusal as refusal:
                cause = f"cannot be read: {refusal}"
                raise DamagedSave(("decision", "sealed", side), cause) from None

    def _copy_decision(self, other: "Game") -> None:
        self.decision = other.decision
        self._owing = other._owing
        self._sealed = other._sealed.copy()

    def view(self, side: int) -> View:
        raise NotImplementedError

    def outcome(self) -> Outcome | None:
        """The result, once the game is over."""
        raise NotImplementedError

    def score(self) -> list[int]:
        """Each side's score, from what both sides know."""
        raise NotImplementedError

    def survivors(self) -> list[int]:
        """The indexes in `Scenario.unit_titles` of the units that have not been destroyed."""
        raise NotImplementedError

    def has_hidden_units(self) -> bool:
        """Whether a side has a secret now besides its orders. The answer itself is public."""
        return False

    def tally(self) -> Tally:
        return self._tally

    def parse(self, side: int, text: str) -> Order:
        """Read a side's order for the current decision, or raise `MalformedOrder`."""
        raise NotImplementedError

    def format(self, order: Order) -> str:
        """The text that `parse` reads back."""
        raise NotImplementedError

    def copy(self) -> "Game":
        """An independent game at the same point, with events off."""
        raise NotImplementedError

    def save(self) -> Mapping[str, Any]:
        """Everything that has changed since the scenario's start, secrets too, as JSON data."""
        raise NotImplementedError

    def _check(self, side: int, order: Order) -> None:
        raise NotImplementedError

    def _resolve(self, orders: list[Order | None]) -> None:
        """Apply each side's order, and run on to the next decision. Do not keep the list."""
        raise NotImplementedError


class Scenario:
    """A fixed set-up from which any number of games start."""

    def __init__(self, game: str, name: str, sides: list[str]) -> None:
        self.game: Final = game
        self.name: Final = name
        self.sides: Final = sides

    def terms(self) -> list[str]:
        """How it is won, a line for each way."""
        raise NotImplementedError

    def unit_titles(self) -> list[tuple[int, str]]:
        """Each unit's side and title. The title is empty for one that may never be in play."""
        raise NotImplementedError

    def goal_titles(self) -> list[tuple[int, str, int]]:
        """Each goal's side, its words and its points."""
        raise NotImplementedError

    def start(self, dice: Dice, journal: Journal | None = None) -> Game:
        """A new game. Without a journal it makes no events, and plays out the same."""
        raise NotImplementedError

    def resume(self, saved: Any, journal: Journal | None = None) -> Game:
        """The game that `Game.save` described. Raises `DamagedSave` for anything else."""
        raise NotImplementedError
