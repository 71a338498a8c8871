"""One battle, recorded; and checking a record by fighting it again."""

import secrets
from collections.abc import Sequence

from firecon.battles.dice_proof import commitment_to, proven_dice
from firecon.captains.captain import BuiltInCaptain, Captain
from firecon.captains.match import play
from firecon.captains.roster import DEFAULT_CAPTAIN, ROSTER, make_captain
from firecon.core.dice import SeededDice, load_dice
from firecon.core.game import DRAW, Game, Order, View
from firecon.core.journal import Journal
from firecon.core.refusal import Refusal
from firecon.core.saved import SavedDice
from firecon.core.version import VERSION
from firecon.files.errors import InputError, quoted, suggestion
from firecon.files.records import Record, Result, Seat
from firecon.files.scenarios import rebuild_scenario
from firecon.files.setup import Setup

DEFAULT_CAPTAINS = (DEFAULT_CAPTAIN, DEFAULT_CAPTAIN)


def fresh_seed() -> int:
    return secrets.randbelow(1_000_000)


def captain_name(game: str, written: str) -> str:
    name = written.strip().casefold()
    if name not in ROSTER[game]:
        hint = suggestion(name, ROSTER[game])
        raise InputError("", f"{quoted(written)} is not a captain of this game{hint}")
    return name


def captain_names(text: str) -> list[str]:
    """One name serves both sides."""
    names = text.split(",")
    return names * 2 if len(names) == 1 else names


def require_two(captains: Sequence[object]) -> None:
    if isinstance(captains, str) or len(captains) != 2:
        raise InputError("", "name two captains, one for each side, such as captain,cadet")


def result_of(game: Game, sides: Sequence[str], resigned: int | None = None) -> Result | None:
    if resigned is not None:
        standing = dict(zip(sides, game.score(), strict=True))
        return {"winner": sides[1 - resigned], "turns": game.view(0).turn, "score": standing}
    outcome = game.outcome()
    if outcome is None:
        return None
    winner = None if outcome.winner == DRAW else sides[outcome.winner]
    score = dict(zip(sides, outcome.score, strict=True))
    return {"winner": winner, "turns": outcome.turns, "score": score}


class _UserCaptain:
    """Keeps a user's captain apart from the referee, whose views share its lists and units.

    The captain's view is of a separate copy of the game, and the referee takes a copy of its order.
    """

    def __init__(self, captain: Captain, battle: "Battle") -> None:
        self._captain = captain
        self._battle = battle
        setup = battle.setup
        self._scenario = rebuild_scenario(setup.scenario.game, setup.document, "scenario").scenario

    def decide(self, view: View) -> Order:
        game = self._battle.game
        order = self._captain.decide(self._scenario.resume(game.save()).view(view.side))
        game.check(view.side, order)  # only a legal order is sure to have a text
        return game.parse(view.side, game.format(order))


class Battle:
    """A game with its captains and the orders so far. It can be recorded at any decision."""

    def __init__(
        self,
        setup: Setup,
        seed: int | None = None,
        captains: Sequence[str | Captain] = DEFAULT_CAPTAINS,
    ) -> None:
        require_two(captains)
        scenario = setup.scenario
        self.setup = setup
        self.seed: int | None = fresh_seed() if seed is None else seed
        dice = SeededDice(self.seed)
        self.first_dice: SavedDice = dice.save()
        self.names: list[str] = []
        self.captains: list[Captain] = []
        for side, captain in enumerate(captains):
            if isinstance(captain, str):
                self.names.append(captain_name(scenario.game, captain))
                self.captains.append(make_captain(scenario.game, self.names[side], side, dice))
            else:
                self.names.append(type(captain).__name__)
                self.captains.append(_UserCaptain(captain, self))
        self.orders: list[tuple[int, str]] = []
        self.game = scenario.start(dice, Journal())

    @classmethod
    def resumed(cls, record: Record) -> "Battle":
        """Take up a record of built-in captains where it was saved."""
        setup = rebuild_scenario(record.game, record.setup, "record")
        battle = cls(setup, record.seed, [seat.captain for seat in record.seats])
        battle.seed = record.seed
        battle.first_dice = record.dice
        battle.orders = list(record.orders)
        battle.game = setup.scenario.resume(record.state, record.journal())
        for captain, seat in zip(battle.captains, record.seats, strict=True):
            if isinstance(captain, BuiltInCaptain) and seat.memory is not None:
                captain.recall(seat.memory)
        return battle

    def step(self) -> bool:
        """Take one order from a captain; false if the game is over."""
        side = self.game.next_side()
        if side >= 0:
            order = self.captains[side].decide(self.game.view(side))
            self.game.submit(side, order)
            self.orders.append((side, self.game.format(order)))
        return side >= 0

    def finish(self) -> Record:
        play(self.game, self.captains, self.orders)
        return self.record()

    def record(self) -> Record:
        scenario = self.setup.scenario
        journal = self.game.journal
        assert journal is not None
        first, second = (
            Seat(
                captain=name, memory=captain.save() if isinstance(captain, BuiltInCaptain) else None
            )
            for name, captain in zip(self.names, self.captains, strict=True)
        )
        return Record(
            format=1,
            engine=VERSION,
            game=scenario.game,
            name=scenario.name,
            sides=(scenario.sides[0], scenario.sides[1]),
            seed=self.seed,
            result=result_of(self.game, scenario.sides),
            seats=(first, second),
            dice=self.first_dice,
            setup=self.setup.document,
            orders=self.orders,
            events=list(zip(journal.audiences, journal.events, strict=True)),
            state=self.game.save(),
        )


def _first_fault(record: Record, source: str) -> str | None:
    scenario = rebuild_scenario(record.game, record.setup, source).scenario
    if record.dice["kind"] == "scripted":
        return "its dice were scripted, which proves nothing"
    if record.seed is not None and record.dice != SeededDice(record.seed).save():
        return f"its dice are not those of seed {record.seed}"
    if record.proof is not None:
        if commitment_to(record.proof.key) != record.proof.commitment:
            return "its key is not the one whose hash the players were shown"
        if proven_dice(record.proof).save() != record.dice:
            return "its dice do not come from its key and the players' values"
    elif record.seed is None:
        return "it has neither a seed nor a key that its dice came from"
    try:
        dice = load_dice(record.dice)
    except (ValueError, IndexError):
        return "its dice are damaged"
    journal = Journal()
    game = scenario.start(dice, journal)
    for number, (side, text) in enumerate(record.orders, 1):
        try:
            game.submit_text(side, text)
        except Refusal as refusal:
            return f"order {number}, {quoted(text)}, is refused: {refusal}"
    replayed = list(zip(journal.audiences, journal.events, strict=True))
    for number, (stored, again) in enumerate(zip(record.events, replayed, strict=False), 1):
        if stored != again:
            return f"event {number} ({stored[1]['kind']}) is not what the orders and dice give"
    if len(replayed) != len(record.events):
        return f"it holds {len(record.events)} events, and its orders give {len(replayed)}"
    if not record.has_state_of(game):
        return "its state is not what the orders and dice give"
    if record.resigned is not None and game.outcome() is not None:
        return "it was over before the resignation"
    named = (record.name, list(record.sides)) == (scenario.name, scenario.sides)
    if not named or result_of(game, scenario.sides, record.resigned) != record.result:
        return "its result is not what the orders and dice give"
    return None


def verify(record: Record, source: str = "record") -> str | None:
    """Re-run the orders with the record's dice. Returns the first difference, if any."""
    fault = _first_fault(record, source)
    if fault and record.engine != VERSION:
        fault += f". Firecon {record.engine} made it, and {VERSION} may play differently"
    return fault
