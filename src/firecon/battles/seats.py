"""Who gives a side's orders: a captain, or a person who may hand some over to the captain."""

from contextlib import suppress

from pydantic import BaseModel, Field

from firecon.battles.choices import GameChoices
from firecon.core.game import Game
from firecon.core.refusal import Refusal
from firecon.core.saved import SavedCaptain


class Handover(BaseModel):
    """What a player leaves to the captain."""

    decisions: list[str] = []
    units: list[str] = []  # tags


class Passed(BaseModel):
    """A player's `pass` where units go one at a time. It does not bind the captain's units."""

    turn: int
    decision: str
    units: list[str]


class Seat(BaseModel):
    side: int = Field(exclude=True)  # records and the store list seats by side
    person: bool = Field(default=False, exclude=True)
    captain: str  # who plays it, or who suggests and stands in for a person
    value: str | None = None  # its share of the dice's key
    ticket: int = 0  # how many orders it has given
    handover: Handover = Handover()
    passed: Passed | None = None
    memory: SavedCaptain | None = None

    def uses_captain(self) -> bool:
        return not self.person or self.handover != Handover()

    def left_to_captain(self, game: Game, listing: GameChoices) -> bool:
        """Whether it owes an order that needs no person."""
        if not game.owes(self.side):
            return False
        if not self.person or game.decision in self.handover.decisions:
            return True
        unattended = {*self.handover.units, *self._passed_units(game)}
        actors = listing.actors(game.view(self.side)) if unattended else []
        return bool(actors) and set(actors) <= unattended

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
        left = {tag.casefold() for tag in handed} - {_tag(line) for line in _lines(text)}
        for line in _lines(suggestion):
            if _tag(line) in left:
                with suppress(Refusal):  # it clashes with the player's own order, which stands
                    game.check_text(self.side, f"{text}; {line}")
                    text = f"{text}; {line}"
        return text

    def unless_passed(self, game: Game, text: str) -> str:
        """The captain's order for one unit, or `hold` if its player has passed for that unit."""
        tag = _tag(text)
        return f"{tag} hold" if tag in map(str.casefold, self._passed_units(game)) else text

    def _passed_units(self, game: Game) -> list[str]:
        passed = self.passed
        if passed and passed.decision == game.decision and passed.turn == game.view(self.side).turn:
            return passed.units
        return []


def for_a_person(text: str, listing: GameChoices) -> str:
    """A captain's order, less the lines that set how often a person is asked."""
    return "; ".join(line for line in _lines(text) if _tag(line) not in listing.personal) or "pass"


def _lines(text: str) -> list[str]:
    return [line.strip() for line in text.replace("\n", ";").split(";") if line.strip()]


def _tag(line: str) -> str:
    return line.split()[0].removesuffix(":").casefold()
