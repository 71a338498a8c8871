"""A side that a player shares with the captain: who is asked, and whose order stands."""

from contextlib import suppress

from firecon.battles.choices import CHOICES
from firecon.core.game import Game
from firecon.core.refusal import Refusal
from firecon.web.models import Passed, Seat
from firecon.web.stored_game import StoredGame


def _resting(game: Game, seat: Seat, side: int) -> list[str]:
    """The units whose player has passed for the rest of this decision."""
    passed = seat.passed
    if passed and passed.decision == game.decision and passed.turn == game.view(side).turn:
        return passed.units
    return []


def left_to_the_captain(name: str, game: Game, seat: Seat, side: int) -> bool:
    """Whether a side owes an order that needs no person."""
    if not game.owes(side):
        return False
    if seat.kind == "captain" or game.decision in seat.handover.decisions:
        return True
    unattended = {*seat.handover.units, *_resting(game, seat, side)}
    actors = CHOICES[name].actors(game.view(side)) if unattended else []
    return bool(actors) and set(actors) <= unattended


def sparing(game: Game, seat: Seat, side: int, text: str) -> str:
    """The captain's order for one unit, unless its player has passed for that unit."""
    tag = tag_of(text)
    return f"{tag} hold" if tag in map(str.casefold, _resting(game, seat, side)) else text


def lines_of(text: str) -> list[str]:
    return [line.strip() for line in text.replace("\n", ";").split(";") if line.strip()]


def tag_of(line: str) -> str:
    return line.split()[0].removesuffix(":").casefold()


def shared_order(stored: StoredGame, side: int, text: str, suggestion: str) -> str:
    """The player's order, with the captain's suggestion for the units that are handed over."""
    game, seat = stored.game(), stored.progress.seats[side]
    listing, handed = CHOICES[stored.info.game], seat.handover.units
    order = game.check_text(side, text)
    if game.decision in listing.one_at_a_time and game.format(order) == "pass":
        view = game.view(side)
        actors = listing.actors(view)
        own = [tag for tag in actors if tag not in handed]
        if own == actors:
            return text
        seat.passed = Passed(turn=view.turn, decision=game.decision, units=own)
        return sparing(game, seat, side, suggestion)
    left = {tag.casefold() for tag in handed} - {tag_of(line) for line in lines_of(text)}
    for line in lines_of(suggestion):
        if tag_of(line) in left:
            with suppress(Refusal):  # it clashes with the player's own order, which stands
                game.check_text(side, f"{text}; {line}")
                text = f"{text}; {line}"
    return text
