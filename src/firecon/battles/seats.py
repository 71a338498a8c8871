"""Who gives a side's orders: a captain, or a person who may hand some over to the captain."""

from contextlib import suppress

from pydantic import BaseModel, Field

from firecon.battles.choices import GameChoices
from firecon.core.game import PASS, Game, order_lines
from firecon.core.refusal import Refusal
from firecon.core.saved import SavedCaptain


class Handover(BaseModel):
    """What a player leaves to the captain."""

    decisions: list[str] = []
    units: list[str] = []  # tags
    always_ask: list[str] = []  # decisions to put to the player even when they seem idle


class Passed(BaseModel):
    """What a player has settled ahead of time, where units go one at a time.

    `units` hold, by a `pass` that does not bind the captain's units.
    """

    turn: int
    decision: str
    units: list[str]
    goes: list[str] = []  # orders that wait for the side's next goes


class Part(BaseModel):
    """A seat's share of its team's order, kept until the decision is resolved."""

    text: str
    in_person: bool


class Seat(BaseModel):
    side: int
    person: bool = Field(default=False, exclude=True)
    captain: str  # who plays it, or who suggests and stands in for a person
    value: str | None = None  # its share of the dice's key
    ticket: int = 0  # how many orders it has given
    handover: Handover = Handover()
    passed: Passed | None = None
    memory: SavedCaptain | None = None
    # The rest are for a seat that has team-mates.
    units: list[str] = []  # the scenario's tags of those that it commands
    part: Part | None = None
    pace: str = ""  # the last that it asked for
    resigned: bool = False  # its captain plays on while any team-mate does
    handed_by: int | None = None  # the team-mate's seat that left it to its captain

    def attends(self) -> bool:
        return self.person and not self.resigned and self.handed_by is None

    def part_lines(self) -> list[str]:
        return lines_of(self.part.text) if self.part else []

    def pace_wanted(self) -> str:
        asked = [line.split()[1] for line in self.part_lines() if line_tag(line) == "pace"]
        return asked[-1] if asked else self.pace

    def uses_captain(self) -> bool:
        handed = self.handover.decisions or self.handover.units
        return not self.attends() or bool(handed) or self.passed is not None

    def left_to_captain(self, game: Game, listing: GameChoices) -> bool:
        """Whether a side's only seat owes an order that needs no person."""
        if not game.owes(self.side):
            return False
        if not self.person or game.decision in self.handover.decisions or self.next_go(game):
            return True
        unattended = {*self.handover.units, *self.passed_units(game)}
        actors = listing.actors(game.view(self.side)) if unattended else []
        return bool(actors) and set(actors) <= unattended

    def first_go(self, game: Game, listing: GameChoices, text: str) -> str:
        """An order's part for its first unit. The seat keeps any others, and gives them in turn."""
        first, *later = goes_in(game, listing, text)
        if later:
            for go in (first, *later):
                game.check_text(self.side, go)
            turn = game.view(self.side).turn
            self.passed = Passed(turn=turn, decision=game.decision, units=[], goes=later)
        return first

    def shared_order(self, game: Game, listing: GameChoices, text: str, suggestion: str) -> str:
        """The player's order, with the captain's suggestion for the units that are handed over."""
        order, handed = game.check_text(self.side, text), self.handover.units
        if game.decision in listing.one_at_a_time and game.format(order) == "pass":
            view = game.view(self.side)
            actors = listing.actors(view)
            own = [tag for tag in actors if tag not in handed]
            if own == actors:
                return text
            self.passed = Passed(turn=view.turn, decision=game.decision, units=own)
            return self.unless_passed(game, suggestion)
        for line in self.captains_lines(listing, text, suggestion):
            with suppress(Refusal):  # it clashes with the player's own order, which stands
                game.check_text(self.side, f"{text}; {line}")
                text = f"{text}; {line}"
        return text

    def captains_lines(self, listing: GameChoices, text: str, suggestion: str) -> list[str]:
        """Those for the units that are handed over, and that the player has not ordered."""
        ordered = {line_tag(line) for line in lines_of(text) if not listing.leaves_to_captain(line)}
        left = {tag.casefold() for tag in self.handover.units} - ordered
        return [line for line in lines_of(suggestion) if line_tag(line) in left]

    def hold(self, game: Game, units: list[str]) -> None:
        """These units take no go in this decision."""
        units, turn = [*self.passed_units(game), *units], game.view(self.side).turn
        self.passed = Passed(turn=turn, decision=game.decision, units=units)

    def unless_passed(self, game: Game, text: str) -> str:
        """The captain's order for one unit, unless its player has written a go or has passed."""
        if go := self.next_go(game):
            return go
        tag = line_tag(text)
        return f"{tag} hold" if tag in map(str.casefold, self.passed_units(game)) else text

    def _passed_now(self, game: Game) -> Passed | None:
        passed = self.passed
        if passed and passed.decision == game.decision and passed.turn == game.view(self.side).turn:
            return passed
        return None

    def passed_units(self, game: Game) -> list[str]:
        return passed.units if (passed := self._passed_now(game)) else []

    def next_go(self, game: Game) -> str:
        """The referee refuses those of units that have had their go."""
        for go in passed.goes if (passed := self._passed_now(game)) else ():
            with suppress(Refusal):
                game.check_text(self.side, go)
                return go
        return ""


def goes_in(game: Game, listing: GameChoices, text: str) -> list[str]:
    """An order split by unit, if several goes may be written at once. Otherwise it is whole."""
    by_unit: dict[str, list[str]] = {}
    for line in order_lines(text) if game.decision in listing.written_ahead else ():
        if line != PASS:
            by_unit.setdefault(line_tag(line), []).append(line)
    return ["; ".join(lines) for lines in by_unit.values()] or [text]


def for_a_person(text: str, listing: GameChoices) -> str:
    """A captain's order, less the lines that set how often a person is asked."""
    return (
        "; ".join(line for line in lines_of(text) if line_tag(line) not in listing.personal)
        or "pass"
    )


def lines_of(text: str) -> list[str]:
    return [line.strip() for line in text.replace(";", "\n").splitlines() if line.strip()]


def line_tag(line: str) -> str:
    return line.split()[0].removesuffix(":").casefold()
