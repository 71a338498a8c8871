"""A game on a real table: its seats, its dice, its log, and the steps that can be undone."""

import json
import secrets
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import islice
from typing import Any

from pydantic import TypeAdapter, ValidationError

from firecon.battles.companion import own_dice
from firecon.battles.companion.games import GAMES
from firecon.battles.companion.protocol import CompanionGame, Seat
from firecon.battles.companion.saved import (
    Heard,
    SavedCompanion,
    SavedStep,
    Waiting,
    changed,
    changes,
)
from firecon.battles.companion.shapes import (
    COMMON_ACTIONS,
    Cancel,
    ChooseDice,
    CommonAction,
    CompanionView,
    EnterDice,
    Noted,
    RollTheRest,
    Undo,
    read,
)
from firecon.core.dice import Dice, KeyedDice, ScriptedDice
from firecon.core.journal import EVERYONE, Event, Journal, side_only
from firecon.core.refusal import Refusal
from firecon.core.table_dice import TableDice
from firecon.files.errors import InputError
from firecon.files.forms import problems
from firecon.files.scenarios import cached_setup
from firecon.files.setup import Setup

MOST_SEATS = 12
MOST_STEPS = 20_000
_COMMON: TypeAdapter[CommonAction] = TypeAdapter(CommonAction)


def _refusal(reason: str) -> Refusal:
    return Refusal("", reason, "")


def _heard(journal: Journal) -> list[Heard]:
    return [(a, dict(event)) for a, event in zip(journal.audiences, journal.events, strict=True)]


class Companion:
    """Seats go by number. `None` for a seat is an onlooker, who sees what both sides know."""

    def __init__(self, saved: SavedCompanion) -> None:
        self.saved = saved

    @classmethod
    def start(
        cls, setup: Setup, seats: Sequence[Seat], own_dice: bool = False, key: str | None = None
    ) -> "Companion":
        """`key`, in hexadecimal, fixes the app's dice."""
        scenario = setup.scenario
        if scenario.game not in GAMES:
            raise InputError("", f"{scenario.game} has no companion")
        if {seat.side for seat in seats} != {0, 1} or len(seats) > MOST_SEATS:
            raise InputError("seats", f"each side needs a seat, and there are at most {MOST_SEATS}")
        if all(seat.captain for seat in seats):
            raise InputError("seats", "one must be a player's")
        saved = SavedCompanion(
            game=scenario.game,
            name=scenario.name,
            sides=scenario.sides,
            setup=setup.document,
            seats=list(seats),
            own_dice=own_dice,
            key=key or secrets.token_hex(32),
        )
        companion, journal = cls(saved), Journal()
        companion.setup = setup
        game = GAMES[saved.game](scenario, seats, None, companion._dice().stream("start"), journal)
        saved.state, saved.events = game.save(), _heard(journal)
        return companion

    @classmethod
    def load(cls, data: object, source: str = "companion") -> "Companion":
        try:
            return cls(SavedCompanion.model_validate(data))
        except ValidationError as error:
            raise InputError(source, *problems(error)) from None

    def save(self) -> dict[str, Any]:
        return self.saved.model_dump(mode="json")

    @cached_property
    def setup(self) -> Setup:
        return cached_setup(self.saved.game, json.dumps(self.saved.setup), "companion")

    def game(self) -> CompanionGame:
        """The game as it stands. It has no dice, so it is only for reading."""
        return self._open(ScriptedDice(), Journal())

    def _open(self, dice: Dice, journal: Journal) -> CompanionGame:
        saved = self.saved
        return GAMES[saved.game](self.setup.scenario, saved.seats, saved.state, dice, journal)

    def _dice(self) -> Dice:
        return KeyedDice(bytes.fromhex(self.saved.key)).stream(str(self.saved.attempts))

    def audience(self, seat: int | None) -> int:
        return EVERYONE if seat is None else side_only(self.saved.seats[seat].side)

    def events(self, seat: int | None) -> list[Event]:
        """The game's own, and `Noted`. An undo shortens the list."""
        waiting, audience = self.saved.waiting, self.audience(seat)
        heard = self.saved.events + (waiting.events if waiting else [])
        return [event for seen, event in heard if seen & audience == audience]

    def _steps(self, seat: int | None) -> list[SavedStep]:
        """A step's id is its place here, so ids tell nothing of the other side's secret steps."""
        audience = self.audience(seat)
        return [step for step in self.saved.steps if step.audience & audience == audience]

    def view(self, seat: int | None) -> CompanionView:
        saved, game = self.saved, self.game()
        side = None if seat is None else saved.seats[seat].side
        return {
            "game": saved.game,
            "name": saved.name,
            "sides": saved.sides,
            "seat": seat,
            "seats": [
                {
                    "side": each.side,
                    "name": each.name,
                    "captain": each.captain,
                    "units": each.units if each.side == side else [],
                }
                for each in saved.seats
            ],
            "when": game.when(),
            "over": game.over(),
            "own_dice": saved.own_dice,
            "dice": saved.waiting.wanted if saved.waiting else None,
            "steps": [
                {"id": number, "seat": step.seat, "when": step.when, "text": step.text}
                for number, step in enumerate(self._steps(seat))
                if not step.undone
            ],
            "play": game.view(seat),
        }

    def answer(self, seat: int, question: Mapping[str, Any]) -> Mapping[str, Any]:
        return self.game().answer(seat, question)

    def act(self, seat: int, action: Mapping[str, Any]) -> None:
        """Apply it whole, or raise `Refusal` or `InputError` with nothing changed."""
        saved, waiting = self.saved, self.saved.waiting
        if action.get("do") not in COMMON_ACTIONS:
            if waiting is not None:
                raise _refusal(f"dice are wanted first: {waiting.wanted['purpose']}")
            if len(saved.steps) >= MOST_STEPS:
                raise _refusal(f"a game can have at most {MOST_STEPS} steps")
            self._attempt(seat, dict(action), [], saved.own_dice)
            return
        match read(_COMMON, action):
            case ChooseDice(on=on):
                if on != saved.own_dice:
                    words = "has the players roll" if on else "has the app roll"
                    self._note(seat, f"{saved.seats[seat].name} {words} the dice.", EVERYONE, True)
                saved.own_dice = on
            case Undo(step=number):
                self._undo(seat, number)
            case _ if waiting is None:
                raise _refusal("no dice are wanted")
            case EnterDice() as entered:
                faces = iter(own_dice.checked(entered, waiting.wanted))
                thrown = {purpose: list(islice(faces, count)) for purpose, count in waiting.parts}
                self._attempt(
                    waiting.seat, waiting.action, waiting.faces, True, waiting.ahead | thrown
                )
            case RollTheRest():
                self._attempt(waiting.seat, waiting.action, waiting.faces, False, waiting.ahead)
            case Cancel():
                self._cancel(seat)

    def _attempt(
        self,
        seat: int,
        action: dict[str, Any],
        faces: list[int],
        ask: bool,
        entered: Mapping[str, list[int]] | None = None,
    ) -> None:
        """If `ask`, the app's dice only show what is to be rolled next, and nothing is kept."""
        saved, ahead, rolled = self.saved, dict(entered or {}), list[int]()
        while True:
            journal, given = Journal(), len(faces)
            dice = TableDice(faces, self._dice(), journal)
            game = self._open(dice, journal)
            when = game.when()
            done = game.act(seat, action)
            if len(dice.faces) == given or not (ask or ahead):
                break
            handfuls = own_dice.next_handfuls(game, dice, journal, given)
            if handfuls[0].purpose in ahead:
                faces = faces + ahead.pop(handfuls[0].purpose)
            elif not ask:
                faces = dice.faces[: given + handfuls[0].count]
                rolled += faces[given:]
            else:
                saved.waiting = Waiting(
                    seat=seat,
                    action=action,
                    faces=faces,
                    wanted=own_dice.wanted(handfuls, seat, dice.sides[given], given),
                    parts=[(each.purpose, each.count) for each in handfuls],
                    ahead=ahead,
                    events=_heard(journal)[: dice.events[given]],
                )
                return
        state = game.save()
        step = SavedStep(
            seat=seat,
            action=action,
            text=f"{saved.seats[seat].name} {done.text}",
            audience=done.audience,
            when=when,
            events=len(saved.events),
            rolled=rolled + dice.faces[given:],
            before=changes(state, saved.state),
        )
        saved.steps.append(step)
        if done.noted:
            self._note(seat, f"{step.text}.", done.audience, False)
        saved.events += _heard(journal)
        saved.state, saved.waiting, saved.attempts = state, None, saved.attempts + 1

    def note_freed(self, seat: int) -> None:
        """Whoever takes the seat next sees its side's secrets, so everybody is told."""
        name = self.saved.seats[seat].name
        text = f"{name}'s seat is freed by the host, for another device to take."
        self._note(seat, text, EVERYONE, True)

    def _note(self, seat: int, text: str, audience: int, undo: bool) -> None:
        side = self.saved.seats[seat].side
        note: Noted = {"kind": "note", "side": side, "text": text, "undo": undo}
        self.saved.events.append((audience, dict(note)))

    def _cancel(self, seat: int) -> None:
        saved = self.saved
        waiting = saved.waiting
        if waiting is not None and (waiting.faces or waiting.events):
            after = f", after {_faces(waiting.faces)}" if waiting.faces else ""
            text = f"{saved.seats[seat].name} cancels a roll{after}."
            self._note(seat, text, EVERYONE, True)
        saved.waiting, saved.attempts = None, saved.attempts + 1

    def _undo(self, seat: int, number: int) -> None:
        saved, seen = self.saved, self._steps(seat)
        if not 0 <= number < len(seen) or seen[number].undone:
            raise _refusal("that step is already undone, or was never taken")
        first = seen[number]
        place = next(n for n, step in enumerate(saved.steps) if step is first)
        steps = [step for step in saved.steps[place:] if not step.undone]
        self._cancel(seat)
        for step in reversed(steps):
            for keys, value in step.before:
                saved.state = changed(saved.state, keys, value)
            step.undone, step.before = True, []
        kept = [heard for heard in saved.events[first.events :] if heard[1].get("undo")]
        saved.events[first.events :] = kept
        for step in steps:
            # What the other side has done in secret in the same phase stands, if it still can.
            if not step.audience & self.audience(seat) and step.when == first.when:
                with suppress(Refusal):
                    self._attempt(step.seat, step.action, step.rolled, False)
                    continue
            rolled = f" The app had rolled {_faces(step.rolled)}." if step.rolled else ""
            text = f"{saved.seats[seat].name} undoes: {step.text}.{rolled}"
            self._note(seat, text, step.audience, True)


def _faces(faces: list[int]) -> str:
    return " ".join(map(str, faces))
