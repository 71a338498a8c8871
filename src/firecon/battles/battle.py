"""A game with its history and its seats. The command line, scripts and the server all play one."""

import json
import time
from collections.abc import Sequence
from functools import cached_property

from pydantic_core import from_json, to_json

from firecon.battles.bot_files import BotFile, RunningBot
from firecon.battles.captains import DEFAULT_CAPTAINS, Choice, captain_name, require_two, title
from firecon.battles.choices import CHOICES
from firecon.battles.dice_proof import fresh_seed, proof_of, proven_dice, retry_dice, take_back_dice
from firecon.battles.history import History, Info, Move, Progress
from firecon.battles.replay import (
    result_of,
    start_of_decision,
    start_of_turn,
    with_dice,
    with_new_dice,
)
from firecon.battles.seats import Handover, Part, Seat, for_a_person, goes_in
from firecon.battles.teams import Team
from firecon.battles.user_captains import Bot, UserCaptain
from firecon.captains.captain import BuiltInCaptain, Captain
from firecon.captains.roster import DEFAULT_CAPTAIN, ROSTER, make_captain
from firecon.core.dice import Dice, SeededDice, load_dice
from firecon.core.game import PASS, SIDES, Game, Order
from firecon.core.refusal import Refusal
from firecon.core.version import VERSION
from firecon.files.records import MOST_TAKE_BACKS, Record, Retry, TakeBack
from firecon.files.scenarios import cached_setup
from firecon.files.setup import Setup

Captains = Sequence[Choice]  # by side

_MOST_MOVES = 200  # that can be taken back in a row


class Battle:
    """`setup`, `game` and `captains` are made on first use.

    So a finished battle opens, and gives its record, even if today's rules cannot rebuild it.
    """

    effort = 1.0  # how many times its usual budget a captain that searches may spend

    def __init__(
        self, setup: Setup, seed: int | None = None, captains: Captains = DEFAULT_CAPTAINS
    ) -> None:
        scenario, seed = setup.scenario, fresh_seed() if seed is None else seed
        info = Info(
            game=scenario.game, name=scenario.name, sides=scenario.sides, engine=VERSION, seed=seed
        )
        dice = SeededDice(seed)
        self._open(History(info, Progress(seats=[], dice=dice.save()), setup.document), "scenario")
        self.setup = setup
        self._seat(captains)
        self.game = scenario.start(dice, self.journal)

    @classmethod
    def resumed(cls, saved: History | Record, source: str = "record") -> "Battle":
        """Take up a battle where it was saved. `source` names it in errors."""
        battle = cls.__new__(cls)
        battle._open(saved if isinstance(saved, History) else History.of(saved), source)
        return battle

    def _open(self, history: History, source: str) -> None:
        self.history, self._source = history, source
        self.info, self.progress = history.info, history.progress
        self.orders, self.journal = history.orders, history.journal
        self._answers: list[tuple[int, str]] = []  # that captains have given, by seat

    def _seat(self, captains: Captains) -> None:
        require_two(captains)
        self.progress.seats = seats = list[Seat]()
        self.captains = []
        for side, given in enumerate(captains):
            if isinstance(given, str):
                seats.append(Seat(side=side, captain=captain_name(self.info.game, given)))
                self.captains.append(self._built_in(seats[-1]))
            else:
                name = given.path.name if isinstance(given, BotFile) else title(given)
                seats.append(Seat(side=side, captain=name[-120:]))  # all that a record takes
                self.captains.append(self._users_own(given, side))

    def _users_own(self, given: BotFile | Bot, side: int) -> UserCaptain:
        retries, game = self.progress.retries, self.info.game
        seed = retries[-1].seed if retries else self.info.seed
        assert seed is not None
        bot = RunningBot(given, seed, side) if isinstance(given, BotFile) else given
        stand_in = make_captain(game, DEFAULT_CAPTAIN, side, self._dice())
        return UserCaptain(bot, stand_in, game, self._setup_text, lambda: self.game)

    @cached_property
    def _setup_text(self) -> str:
        return json.dumps(self.history.setup)

    @cached_property
    def _state_text(self) -> str:
        return to_json(self.history.state).decode()

    @cached_property
    def setup(self) -> Setup:
        return cached_setup(self.info.game, self._setup_text, self._source)

    @cached_property
    def game(self) -> Game:
        state = self.history.state or from_json(self._state_text)
        return self.setup.scenario.resume(state, self.journal)

    @cached_property
    def captains(self) -> list[Captain]:
        """By seat."""
        return [self._built_in(seat) for seat in self.progress.seats]

    def _built_in(self, seat: Seat) -> BuiltInCaptain:
        name = captain_name(self.info.game, seat.captain)
        captain = make_captain(self.info.game, name, seat.side, self._dice(), self.effort)
        if seat.memory is not None:
            captain.recall(seat.memory)
        return captain

    def _dice(self) -> Dice:
        """The latest, before their first roll."""
        progress = self.progress
        assert progress.dice is not None
        dice = retry_dice(progress.retries[-1]) if progress.retries else load_dice(progress.dice)
        return take_back_dice(dice, len(progress.take_backs)) if progress.take_backs else dice

    def in_play(self) -> bool:
        return self.progress.dice is not None and self.progress.result is None

    def begin_if_ready(self, key: str) -> None:
        """The dice depend on every seat's value, so nothing is rolled until all are in."""
        progress = self.progress
        seats = progress.recorded_seats()
        values = [seat.value for seat in seats if seat.value is not None]
        if len(values) < len(seats) or progress.dice is not None:
            return
        proof = proof_of(key, values)
        if progress.first_dice is not None:
            self._begin_retry(Retry(turn=self.game.view(0).turn, proof=proof))
        else:
            progress.proof, progress.dice = proof, proven_dice(proof).save()
            self.game = self.setup.scenario.start(self._dice(), self.journal)
        self._join_parts()

    def team(self, side: int) -> Team | None:
        """None for a side with one seat."""
        if len(self.progress.seats) == SIDES or len(seats := self.progress.team(side)) == 1:
            return None
        return Team(seats, self.game, self.info.game)

    def asks(self, seat: Seat) -> bool:
        """Whether the seat owes an order, or a part of one."""
        if team := self.team(seat.side):
            return any(seat is each for each in team.asked())
        return self.game.owes(seat.side)

    def left_to_captain(self, seat: Seat) -> bool:
        """Whether it owes one that needs no person."""
        return self._handed_over(seat) or self._is_idle(seat)

    def _is_idle(self, seat: Seat) -> bool:
        if not self.asks(seat) or self.game.decision in seat.handover.always_ask:
            return False
        return CHOICES[self.info.game].is_idle(self.game.view(seat.side))

    def _handed_over(self, seat: Seat) -> bool:
        if team := self.team(seat.side):
            return team.left_to_captain(seat) and any(seat is each for each in team.asked())
        return seat.left_to_captain(self.game, CHOICES[self.info.game])

    def read(self, seat: Seat, text: str) -> list[Order]:
        """A seat's order, checked but not given. Several goes may be written at once."""
        game, team = self.game, self.team(seat.side)
        goes = goes_in(game, CHOICES[self.info.game], text)
        return [team.read(seat, go) if team else game.check_text(seat.side, go) for go in goes]

    def submit(self, seat: Seat, text: str, suggestion: str = "") -> None:
        """Units that are handed over follow `suggestion`. A `Refusal` changes nothing.

        A seat's part replaces its earlier one, until its team's order is whole.
        """
        game, listing = self.game, CHOICES[self.info.game]
        if team := self.team(seat.side):
            if not (self.in_play() and (self.asks(seat) or self.has_part_waiting(seat))):
                raise Refusal("", "this seat owes no order now", "")
            part = game.format(self.read(seat, text)[0])
            seat.first_go(game, listing, text)
            if not team.in_turns:
                part = team.with_lines(seat, part, seat.captains_lines(listing, part, suggestion))
            self._take_part(team, seat, Part(text=part, in_person=True))
            return
        text = seat.first_go(game, listing, text)
        if suggestion:
            text = seat.shared_order(game, listing, text, suggestion)
        self._give(seat.side, game.check_text(seat.side, text), [seat])
        self._join_parts()

    def _take_part(self, team: Team, seat: Seat, part: Part) -> None:
        seat.ticket += 1
        self.progress.drafts.pop(self.progress.number(seat), None)
        if team.in_turns:
            go, finished = team.split_go(part.text)
            if finished:
                handed = seat.handover.units if part.in_person else []
                seat.hold(self.game, [tag for tag in team.actors(seat) if tag not in handed])
            if go or not team.asked():
                order = self.game.check_text(seat.side, go or PASS)
                self._give(seat.side, order, [seat] if part.in_person else [])
        else:
            seat.part = part
        self._join_parts()

    def _join_parts(self) -> None:
        """Give the order of each team that waits for none of its seats."""
        while len(self.progress.seats) > SIDES and self.in_play():
            teams = filter(None, (self.team(s) for s in range(SIDES) if self.game.owes(s)))
            if (team := next((each for each in teams if not each.asked()), None)) is None:
                return
            writers = [seat for seat in team.seats if seat.part and seat.part.in_person]
            self._give(team.side, self.game.check_text(team.side, team.joined()), writers)

    def _give(self, side: int, order: Order, writers: Sequence[Seat] = ()) -> None:
        """`writers` are the seats whose players wrote it."""
        game, progress = self.game, self.progress
        if progress.resigned is not None:
            raise Refusal("", "the game is over", "")
        moves = [
            Move(
                side=side,
                seat=progress.number(seat),
                order=len(self.orders),
                turn=game.view(side).turn,
                decision=game.decision,
            )
            for seat in writers
        ]
        game.submit(side, order)
        self.orders.append((side, game.format(order)))
        progress.result = result_of(game, self.setup.scenario)
        progress.request = None
        if moves:
            progress.moves = [*progress.moves, *moves][-_MOST_MOVES:]
        for number, seat in enumerate(progress.seats):
            if seat.side == side:
                seat.ticket += 1
                progress.drafts.pop(number, None)
            if seat.part and game.sealed(side) is None:
                seat.pace, seat.part = seat.pace_wanted(), None

    def resign(self, seat: Seat) -> None:
        """A side resigns with the last of its people. Until then their captains stand in."""
        mates = self.progress.team(seat.side)
        if any(mate.person and not mate.resigned and mate is not seat for mate in mates):
            seat.resigned = True
            seat.handover = Handover(decisions=[*CHOICES[self.info.game].decisions])
            self._join_parts()
            return
        self.progress.result = result_of(self.game, self.setup.scenario, seat.side)
        self.progress.resigned, self.progress.request = seat.side, None

    def hand_over(self, seat: Seat, handover: Handover) -> None:
        """A player who has resigned from a team, or was absent, is then back in it."""
        back = not seat.attends()
        seat.handover, seat.resigned, seat.handed_by = handover, False, None
        if back:
            self._join_parts()

    def mark_absent(self, seat: Seat, by: int | None) -> None:
        """Seat `by` leaves a team-mate's seat to its captain. With None, its player has it back."""
        seat.handed_by = by
        self._join_parts()

    def has_part_waiting(self, seat: Seat) -> bool:
        """Whether its player has given a part, or has passed, and the team's order is not whole."""
        if not (seat.units and self.in_play() and self.game.owes(seat.side)):
            return False
        return seat.part.in_person if seat.part else bool(seat.passed_units(self.game))

    def withdraw(self, seat: Seat) -> None:
        """Open again a part that waits. The seat gets it back as a draft."""
        self._reopen(seat)
        if (team := self.team(seat.side)) and not team.parts_agree():
            for mate in team.seats:
                self._reopen(mate)
        self.progress.rewinds += 1
        self._return_to_player(seat, self.game.decision)

    def _reopen(self, seat: Seat) -> None:
        if seat.part and seat.part.in_person:
            self.progress.drafts[self.progress.number(seat)] = seat.part.text
        seat.ticket, seat.passed, seat.part = seat.ticket + 1, None, None

    def is_sealed(self, move: Move) -> bool:
        """Whether it still waits, unseen, for the other side's order."""
        last = move.order == len(self.orders) - 1
        return last and self.game.sealed(move.side) is not None

    def take_back(self, seat: Seat) -> None:
        """Open again the last decision that the seat's player made. A `Refusal` changes nothing."""
        progress = self.progress
        if (move := progress.last_move(progress.number(seat))) is None:
            raise Refusal("", "there is no move to take back", "")
        if self.is_sealed(move):  # nobody has learnt anything, so the dice and the log stand
            kept, asked_again = move.order, [seat]
            self.game.restore_decision(
                {"name": self.game.decision, "owing": [True, True], "sealed": [None, None]}
            )
        else:
            kept, asked_again = self._rewind(move), [*progress.seats]
        given = dict(self.orders[kept : kept + self.game.owes(0) + self.game.owes(1)])
        for each in (each for each in asked_again if each.side in given):
            text, team = given[each.side], self.team(each.side)
            own = "; ".join(team.own_lines(each, text)) if team else text
            progress.drafts[progress.number(each)] = own
        del self.orders[kept:]
        progress.moves = [each for each in progress.moves if each.order < kept]
        progress.request = None
        self.withdraw(seat)
        self._join_parts()

    def _return_to_player(self, seat: Seat, decision: str) -> None:
        """If the player has handed that decision over since, the captain would make it at once."""
        others = [name for name in seat.handover.decisions if name != decision]
        seat.handover, seat.resigned = seat.handover.model_copy(update={"decisions": others}), False
        seat.handed_by = None
        if self._handed_over(seat):
            seat.handover = seat.handover.model_copy(update={"units": []})

    def _rewind(self, move: Move) -> int:
        """Both sides answer again, since each has seen the other's order. Returns those kept."""
        progress, scenario = self.progress, self.setup.scenario
        if len(progress.take_backs) >= MOST_TAKE_BACKS:
            raise Refusal("", f"a game can have at most {MOST_TAKE_BACKS} take-backs", "")
        game, kept = start_of_decision(self.record(), scenario, move.order)
        assert game.journal is not None
        events = len(game.journal.events)
        del self.journal.events[events:], self.journal.audiences[events:]
        made = TakeBack(side=move.side, turn=move.turn, orders=kept, events=events)
        progress.take_backs, progress.drafts = [*progress.take_backs, made], {}
        self.game = with_dice(scenario.resume(game.save(), self.journal), scenario, self._dice())
        vars(self).pop("captains", None)
        for seat in progress.seats:  # a captain must not remember what has now not happened
            seat.ticket, seat.passed, seat.memory = seat.ticket + 1, None, None
            seat.part, seat.pace = None, team.pace() if (team := self.team(seat.side)) else ""
        return kept

    def captains_due(self) -> list[int]:
        """The numbers of the seats that owe an order which needs no person."""
        seats = self.progress.seats if self.in_play() else []
        return [n for n, seat in enumerate(seats) if self.left_to_captain(seat)]

    def step(self) -> bool:
        """Take one order from a captain; false if none is due."""
        if not (due := self.captains_due()):
            return False
        seat, game = self.progress.seats[due[0]], self.game
        team = self.team(seat.side)
        view = team.view(seat) if team else game.view(seat.side)
        idle = seat.person and not self._handed_over(seat)
        order = game.parse(seat.side, PASS) if idle else self.captains[due[0]].decide(view)
        if seat.person:
            text = for_a_person(game.format(order), CHOICES[self.info.game])
            order = game.parse(seat.side, seat.unless_passed(game, text))
        if team:
            text = team.captains_part(seat, game.format(order))
            self._take_part(team, seat, Part(text=text, in_person=False))
        else:
            self._give(seat.side, order)
            text = self.orders[-1][1]
            self._join_parts()
        self._answers.append((due[0], text))
        return True

    def finish(self) -> Record:
        while self.step():
            pass
        return self.record()

    def suggest(self, seat: Seat, adviser: str) -> tuple[str, str]:
        """What the captain of this name would order now, and why. It does not vary."""
        dice = self._dice().stream(f"suggestion {seat.ticket}")
        captain = make_captain(self.info.game, adviser, seat.side, dice, self.effort)
        team, listing = self.team(seat.side), CHOICES[self.info.game]
        if team and team.in_turns and not team.actors(seat):  # it has passed
            return PASS, ""
        view = team.view(seat) if team else self.game.view(seat.side)
        text = for_a_person(self.game.format(captain.decide(view)), listing)
        return team.captains_part(seat, text) if team else text, captain.reason

    def snapshot(self, effort: float, saved: bool = False) -> "Battle":
        """A copy with only what a captain needs. It pickles, for the captain to think apart.

        `saved` says that nothing has changed since the last `save`.
        """
        now = self.progress
        progress = Progress(
            seats=[seat.model_copy() for seat in now.seats],
            dice=now.dice,
            retries=now.retries,
            take_backs=now.take_backs,
            result=now.result,
            resigned=now.resigned,
        )
        state = None if saved else self.game.save()
        copy = Battle.resumed(History(self.info, progress, {}, state), self._source)
        copy.effort, copy._setup_text = effort, self._setup_text  # text pickles far quicker
        if saved:
            copy._state_text = self._state_text
        return copy

    def play_for(self, seconds: float) -> tuple[list[tuple[int, str]], Sequence[Seat]]:
        """Let a snapshot's captains give at least one order. The result is for `adopt`."""
        until = time.monotonic() + seconds
        while self.step() and time.monotonic() < until:
            pass
        self._save_memories()
        return self._answers, self.progress.seats

    def adopt(
        self, before: Sequence[Seat], answers: list[tuple[int, str]], after: Sequence[Seat]
    ) -> None:
        """They stand if their sides' seats are unchanged: an enemy's order spoils nothing."""
        seats = self.progress.seats
        sides = {seats[number].side for number, _ in answers}
        if any(now != then for now, then in zip(seats, before, strict=True) if now.side in sides):
            return
        for number, text in answers:
            if not self.asks(seat := seats[number]):
                return
            if team := self.team(seat.side):
                self._take_part(team, seat, Part(text=text, in_person=False))
            else:
                self._give(seat.side, self.game.check_text(seat.side, text))
                self._join_parts()
            seat.memory = after[number].memory

    def fork(
        self, turn: int, seed: int | None = None, captains: Captains | None = None
    ) -> "Battle":
        """A new battle: this one up to the start of a turn, then fresh dice and fresh captains."""
        fork = Battle.resumed(self.history_to(turn), self._source)
        fork._begin_retry(Retry(turn=turn, seed=fresh_seed() if seed is None else seed))
        named = [seat.captain for seat in self.history.record().seats[:SIDES]]
        own = [name if name in ROSTER[self.info.game] else DEFAULT_CAPTAIN for name in named]
        fork._seat(own if captains is None else captains)
        return fork

    def history_to(self, turn: int) -> History:
        """For a retry from the start of that turn. It has no seats yet, and no new dice."""
        record = self.record()
        game, given = start_of_turn(record, self.setup.scenario, turn, self._source)
        # A take-back's dice depend on its number, so none is dropped from before one that stands.
        last = max((n for n, t in enumerate(record.take_backs) if t.orders < given), default=-1)
        progress = Progress(
            seats=[],
            first_dice=record.dice,
            proof=record.proof,
            retries=[earlier for earlier in record.retries if earlier.turn < turn],
            take_backs=record.take_backs[: last + 1],
        )
        info = Info(**dict(record, engine=VERSION))
        assert game.journal is not None
        return History(
            info, progress, record.setup, game.save(), record.orders[:given], game.journal
        )

    def _begin_retry(self, retry: Retry) -> None:
        progress, scenario = self.progress, self.setup.scenario
        progress.dice, progress.first_dice = progress.first_dice, None
        progress.retries = [*progress.retries, retry]
        self.game = with_new_dice(self.game, scenario, retry)
        progress.result = result_of(self.game, scenario)

    def _save_memories(self) -> None:
        for seat, captain in zip(self.progress.seats, vars(self).get("captains", ()), strict=False):
            if isinstance(captain, BuiltInCaptain):
                seat.memory = captain.save()

    def save(self) -> Game | None:
        """Bring `history` up to date. Returns the game, unless it was never needed."""
        self._save_memories()
        game: Game | None = vars(self).get("game")
        if game is not None:
            self.history.state = game.save()
            vars(self).pop("_state_text", None)
        return game

    def take_state(self) -> str | None:
        """As JSON, as of the last `save`. If the game can give it again, `history` lets it go.

        Its many small objects would otherwise lengthen every pause of the garbage collector.
        """
        text = self._state_text
        if "game" in vars(self):
            self.history.state = None
        return None if text == "null" else text

    def record(self) -> Record:
        self.save()
        return self.history.record()
