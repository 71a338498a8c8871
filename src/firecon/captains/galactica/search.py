"""Choosing a doctrine by playing each forward on the referee."""

import math
from typing import Final

from firecon.captains.galactica.captain import GalacticaCaptain
from firecon.captains.galactica.doctrine import STANDARD, Doctrine
from firecon.captains.galactica.doctrine_variants import (
    Variant,
    enemy_doctrine,
    in_words,
    own_variants,
)
from firecon.captains.galactica.situation import toughness
from firecon.core.dice import Dice, SeededDice
from firecon.core.game import DRAW
from firecon.galactica.board import Board
from firecon.galactica.charts import IMPULSES
from firecon.galactica.designs import FLIGHT
from firecon.galactica.from_view import game_from_view
from firecon.galactica.scoring import award, stakes
from firecon.galactica.unit import ABOARD, UNSEEN, Unit, new_unit
from firecon.galactica.view import GalacticaView

_SEEDS: Final = 1 << 30
_FEWEST: Final = 24  # rehearsals; if the budget is too small for them, they stop short of the end
_MOST: Final = 1500  # more tell nothing new
_FINAL_SHARE: Final = 3  # one in so many is kept for the final
_EACH_VARIANT: Final = 12  # rehearsals in the heats, for each variant that enters them
_LEAD: Final = 0.5  # a lead of all the points in the game, against 1 for a win
_LEAST_GAIN: Final = 0.35  # wins that a change must gain, times the root of the rehearsals
_CLOSE: Final = 0.05  # finalists so near the best are drawn among


def _loss(board: Board, unit: Unit) -> float:
    """The points that a unit has lost. Ships count box by box, which is smoother than the score."""
    scored = float(award(board, unit, 0)[0])
    if unit.kind == FLIGHT:
        return scored
    built = toughness(new_unit(unit.index, unit.tag, unit.spec, 0))
    return max(scored, unit.spec.points * (1.0 - toughness(unit) / built))


def _lead(board: Board, side: int) -> float:
    lead = 0.0
    for unit in board.units:
        lead += _loss(board, unit) * (-1.0 if unit.side == side else 1.0)
    return lead


class Candidate:
    """A variant in a race, and how it has done."""

    def __init__(self, doctrine: Doctrine, variant: Variant) -> None:
        self.variant: Final = variant
        self.doctrine: Final = doctrine.but(variant)
        self.played = 0
        self.ended = 0
        self.won = 0
        self.lead = 0.0
        self.merit = 0.0

    def margin(self) -> str:
        return f"{round(self.lead / self.played):+} points"

    def play_forward(self, view: GalacticaView, theirs: Doctrine, seed: int, until: int) -> None:
        """Play one trial, in which `captain` orders each side by its doctrine."""
        dice = SeededDice(seed)
        game = game_from_view(view, dice)
        ours = GalacticaCaptain(dice.stream("ours"), self.doctrine)
        enemy = GalacticaCaptain(dice.stream("theirs"), theirs)
        while game.next_side() >= 0:
            side = game.next_side()
            seen = game.view(side)
            assert isinstance(seen, GalacticaView)
            if seen.board.now() >= until:
                break
            game.submit(side, (ours if side == view.side else enemy).decide(seen))
        last = game.view(view.side)
        assert isinstance(last, GalacticaView)
        lead = _lead(last.board, view.side)
        outcome = game.outcome()
        won = outcome is not None and outcome.winner == view.side
        open_ended = outcome is None or outcome.winner == DRAW
        self.played += 1
        self.ended += int(outcome is not None)
        self.won += int(won)
        self.lead += lead
        self.merit += _LEAD * lead / (stakes(view.board) + 1) + (0.5 if open_ended else float(won))


def _race(
    view: GalacticaView, entries: list[Candidate], rehearsals: int, until: int, dice: Dice
) -> list[Candidate]:
    """Play all entries against the same secrets, enemy and dice, and sort them best first."""
    for _ in range(max(1, rehearsals // len(entries))):
        seed = dice.roll(_SEEDS)
        theirs = enemy_doctrine(entries[0].played, dice)
        for entry in entries:
            entry.play_forward(view, theirs, seed, until)
    return [entries[n] for _, n in sorted([(-e.merit, n) for n, e in enumerate(entries)])]


def _reason(chosen: Candidate, held: Candidate) -> str:
    usual = "the usual plan" if held.doctrine == STANDARD else "the present plan"
    words = in_words(chosen.variant) or f"keep to {usual}"
    ended = chosen.ended == chosen.played and held.ended == held.played
    if ended:
        figure = f"won {chosen.won} of {chosen.played} rehearsals"
        against = f", against {held.won} for {usual}"
        if chosen.won <= held.won:
            against += f", with a margin of {chosen.margin()} against {held.margin()}"
    else:
        figure = f"had a margin of {chosen.margin()} in {chosen.played} short rehearsals"
        against = f", against {held.margin()} for {usual}"
    return f"{words[0].upper()}{words[1:]}: this {figure}{'' if chosen is held else against}."


def search(view: GalacticaView, held: Doctrine, dice: Dice, budget: int) -> tuple[Doctrine, str]:
    """Choose a doctrine, and say why. The budget is in unit-impulses.

    Variants run heats, by successive halving. The best two, alone and together, then meet the
    doctrine already held in a final with fresh dice, where luck in the heats is no help.
    """
    board = view.board
    units = len([unit for unit in board.units if unit.place <= ABOARD or unit.place == UNSEEN])
    start = max(0, board.now())
    left = board.setup.turns * IMPULSES + 1 - start
    ahead = max(1, min(left, budget // (max(1, units) * _FEWEST)))
    rehearsals = min(_MOST, budget // (max(1, units) * ahead))
    final = rehearsals // _FINAL_SHARE
    heats = rehearsals - final
    variants = own_variants(view, held, dice)[: max(4, heats // _EACH_VARIANT)]
    entries = [Candidate(held, variant) for variant in variants]
    rounds = (len(entries) - 1).bit_length() - 1
    while len(entries) > 2:
        ranked = _race(view, entries, heats // rounds, start + ahead, dice)
        entries = ranked[: (len(ranked) + 1) // 2]
    variants = [entry.variant for entry in entries]
    if len(variants) == 2 and variants[1] | variants[0] not in variants:
        variants.append(variants[1] | variants[0])
    holder = Candidate(held, {})
    finalists = [holder] + [Candidate(held, variant) for variant in variants]
    ranked = _race(view, finalists, final, start + ahead, dice)
    # Changes made for a sliver add up to a plan that suits only the enemy that was guessed at.
    bar = holder.merit + _LEAST_GAIN * math.sqrt(holder.ended)
    near = ranked[0].merit - _CLOSE * holder.played
    worthy = [entry for entry in ranked if entry.merit > bar and entry.merit >= near] or [holder]
    chosen = worthy[dice.roll(len(worthy)) - 1]
    return chosen.doctrine, _reason(chosen, holder)
