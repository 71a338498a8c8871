"""A campaign in progress: it sets up each battle, takes its result, and keeps the story."""

import json
from collections.abc import Callable
from functools import cached_property
from typing import Any

from pydantic import Field

from firecon.battles import campaign_story as story
from firecon.battles.battle import Battle, Captains
from firecon.battles.campaign_story import Chapter
from firecon.battles.captains import DEFAULT_CAPTAINS
from firecon.battles.dice_proof import fresh_seed
from firecon.core.dice import SeededDice
from firecon.files.campaigns.plan import (
    DRAWN,
    Link,
    Plan,
    PlannedBattle,
    RespiteReport,
    apply_respite,
)
from firecon.files.errors import InputError
from firecon.files.forms import FileForm, fill
from firecon.files.line_up import LineUp, forces_of, line_up
from firecon.files.records import Record, Result
from firecon.files.rosters import RosterUnit
from firecon.files.setup import Setup
from firecon.files.survivors import final_state


class CampaignState(FileForm):
    """The plan and `squads` hold each side's secrets. The rosters and the chapters hold none."""

    file_kind = "campaign state"
    plan: Plan
    seed: int  # of the dice for repairs
    battle: int | None = 0  # the next, by its number in the plan; None once it is over
    victor: str | None = None  # a side; None for a draw too
    rosters: list[list[RosterUnit]] = Field(default=[[], []])  # by side, the lost too
    squads: list[int] = Field(default=[0, 0])  # Death Squads in hand
    chapters: list[Chapter] = Field(default=[])


class Campaign:
    def __init__(self, plan: Plan, seed: int | None = None) -> None:
        self.state = CampaignState(plan=plan, seed=fresh_seed() if seed is None else seed)

    @classmethod
    def resumed(cls, saved: object, source: str = "campaign") -> "Campaign":
        """The campaign that `save` wrote."""
        campaign = cls.__new__(cls)
        campaign.state = fill(CampaignState, saved, source)
        return campaign

    def save(self) -> dict[str, Any]:
        return self.state.model_dump(mode="json")

    @property
    def plan(self) -> Plan:
        return self.state.plan

    def is_over(self) -> bool:
        return self.state.battle is None

    def _number(self) -> int:
        if self.state.battle is None:
            raise InputError("", "The campaign is over.")
        return self.state.battle

    def next_battle(self) -> PlannedBattle:
        """Its `name` and `story` are for everyone."""
        return self.plan.battles[self._number()]

    @cached_property
    def _line_up(self) -> LineUp:
        battle, state = self.next_battle(), self.state
        return line_up(
            self.plan.written(self._number()),
            state.rosters,
            state.squads,
            named_only=battle.named_only,
            fights_again=not battle.is_last(),
        )

    def next_setup(self) -> Setup:
        """The next battle's set-up, which stays the same until a result is taken."""
        setup = self._line_up.setup
        assert setup is not None  # `take_result` skips a battle that cannot be fought
        return setup

    def forces(self) -> list[list[RosterUnit]]:
        """By side: those in the next battle, if there is one, then the rest, the lost last."""
        if self.is_over():
            every = self.state.rosters
        else:
            every = [self._line_up.fielded[side] + self._line_up.absent[side] for side in range(2)]
        return [sorted(units, key=lambda unit: unit.lost) for units in every]

    def staying_behind(self, side: int) -> list[RosterUnit]:
        """Those of `forces` that live, and are not in the next battle."""
        return [] if self.is_over() else [u for u in self._line_up.absent[side] if not u.lost]

    def take(self, record: Record) -> None:
        """Take the result of `next_setup`'s battle. An `InputError` changes nothing."""
        expected = self.next_setup().document["scenario"]
        if json.loads(json.dumps(record.setup.get("scenario"))) != json.loads(json.dumps(expected)):
            raise InputError("", f"That is not the next battle of {self.plan.name}.")
        state = final_state(record, self.next_setup())
        assert record.result is not None
        self.take_result(record.result, state, record.resigned)

    def take_result(self, result: Result, state: Any, resigned: int | None = None) -> None:
        """Like `take`, for a battle with no record. `state` is the game's final `State`."""
        called, lined_up, forces = self.plan.called, self._line_up, forces_of(self.next_setup())
        names = self.next_setup().scenario.sides
        winner = DRAWN if result["winner"] is None else names.index(result["winner"])
        left = [forces.left(side, state) for side in range(2)]
        losses = [story.losses_of(called[n], forces.listed(n), left[n]) for n in range(2)]
        outcome = story.outcome_of(called, winner, result, resigned)
        squads = [forces.squads(side, state) + lined_up.squads[side] for side in range(2)]
        trial = Campaign.__new__(Campaign)  # so that a fault further on changes nothing
        trial.state = self.state.model_copy(update={"squads": squads})
        trial._close(
            winner, [left[n] + lined_up.absent[n] for n in range(2)], result, outcome, losses
        )
        while not trial.is_over() and trial._line_up.setup is None:
            trial._walk_over()
        vars(self).clear()
        vars(self).update(vars(trial))

    def _walk_over(self) -> None:
        sides, present = self.plan.sides, [bool(units) for units in self._line_up.fielded]
        winner = present.index(True) if any(present) else DRAWN
        name = None if winner == DRAWN else sides[winner]
        result: Result = {"winner": name, "turns": 0, "score": dict.fromkeys(sides, 0)}
        self._close(winner, self.forces(), result, story.walkover(self.plan.called, winner), [])

    def _close(
        self,
        winner: int,
        rosters: list[list[RosterUnit]],
        result: Result,
        outcome: str,
        losses: list[str],
    ) -> None:
        battle, state, sides = self.next_battle(), self.state, self.plan.sides
        link = next(link for link in battle.next if link.holds(winner, rosters[0] + rosters[1]))
        state.rosters = [battle.staying(units) for units in rosters]
        reports = self._apply_respites(link)
        between = [story.between_of(self.plan.called[report.side], report) for report in reports]
        chapter = Chapter(
            name=battle.name,
            story=battle.story,
            result=result,
            fought=bool(losses),
            outcome=outcome,
            losses=losses,
            aftermath=link.story,
            between=list(filter(None, between)),
            log=[line for report in reports for line in report.log],
        )
        state.chapters = [*state.chapters, chapter]
        state.battle = link.to
        state.victor = None if link.victor in (None, DRAWN) else sides[link.victor or 0]
        vars(self).pop("_line_up", None)

    def _apply_respites(self, link: Link) -> list[RespiteReport]:
        if link.to is None:
            return []
        state, reports = self.state, []
        forces = forces_of(self.plan.written(link.to))
        dice = SeededDice(state.seed).stream(f"after battle {len(state.chapters) + 1}")
        for respite in link.between:
            state.rosters[respite.side], report = apply_respite(
                state.rosters[respite.side], respite, forces, dice
            )
            reports.append(report)
        return reports

    def ending(self) -> str:
        """Empty until it is over."""
        if not self.is_over():
            return ""
        called = dict(zip(self.plan.sides, self.plan.called, strict=True))
        return story.ending(self.state.victor and called[self.state.victor])

    def play(
        self, captains: Captains = DEFAULT_CAPTAINS, keep: Callable[[Record], None] | None = None
    ) -> None:
        """Let captains fight all that is left, with dice that follow from the campaign's seed."""
        while not self.is_over():
            dice = SeededDice(self.state.seed).stream(f"battle {len(self.state.chapters) + 1}")
            record = Battle(self.next_setup(), dice.roll(1_000_000_000), captains).finish()
            if keep:
                keep(record)
            self.take(record)
