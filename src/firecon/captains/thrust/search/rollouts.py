"""Choosing among plans by playing each forward on the referee."""

from typing import Final

from firecon.captains.thrust.missions import importance, is_won_on_points, missions_of
from firecon.captains.thrust.search.even_dice import EvenDice
from firecon.captains.thrust.search.plans import Plan
from firecon.core.dice import Dice, SeededDice
from firecon.core.game import DRAW, Game
from firecon.thrust.from_view import game_from_view
from firecon.thrust.model.ship import SAFE, Ship
from firecon.thrust.model.table import Table
from firecon.thrust.scoring import percent_lost
from firecon.thrust.view import ThrustView

TURNS_AHEAD: Final = 3
_SEEDS: Final = 1 << 30
_WIN: Final = 0.2  # of both fleets' points
_HURRY: Final = 0.1  # of a mission's worth, for each turn that it still needs
_ON_THE_WAY: Final = 0.7


def _kept(table: Table, ship: Ship) -> float:
    """The share of a ship that its side still has."""
    if ship.on_table() or ship.returns_on > 0 or ship.is_hidden():
        return 0.2 + 0.8 * ship.boxes_left() / (ship.sheet.hull + sum(ship.sheet.design.armour))
    return 1.0 - percent_lost(table, ship) / 100


def _toward_goals(view: ThrustView, side: int) -> float:
    """A side's points for its goals, with a share for missions that are under way."""
    points = 0.0
    for number, goal in enumerate(view.table.goals):
        if goal.side == side:
            points += goal.points * min(1.0, view.progress[number] / goal.needed)
    for mission in missions_of(view, side).values():
        points += (
            max(0.0, mission.worth - mission.cost(max(0.0, mission.turns_now() - 1.0), _HURRY))
            * _ON_THE_WAY
        )
    for ship in view.ships:
        if ship.side == side and ship.fate == SAFE:
            points += ship.sheet.points * (importance(view.table, ship) - 1.0)
    return points


def _lead(game: Game, side: int) -> float:
    """A side's lead in points. Hull counts box by box, which is smoother than the score."""
    view = game.view(side)
    assert isinstance(view, ThrustView)
    table = view.table
    lead = _toward_goals(view, side) - _toward_goals(view, 1 - side) if table.goals else 0.0
    stakes = 0.0
    for ship in view.ships:
        points = ship.sheet.points * importance(table, ship)
        stakes += points
        lead += points * _kept(table, ship) * (1.0 if ship.side == side else -1.0)
    for group in view.groups:
        lead += (
            group.points * group.losses / group.kind.size * (-1.0 if group.side == side else 1.0)
        )
    outcome = game.outcome()
    if outcome is not None and outcome.winner != DRAW:
        win = stakes * (_WIN if is_won_on_points(view) else 1.0)
        lead += win if outcome.winner == side else -win
    return lead


def play_forward(view: ThrustView, ours: Plan, theirs: Plan, seed: int) -> float:
    dice = SeededDice(seed)
    game = game_from_view(view, EvenDice(dice))
    game.submit(view.side, ours.plot)
    game.submit(1 - view.side, theirs.plot)
    friend = ours.style.make_captain(view, dice)
    foe = theirs.style.make_captain(view, dice)
    while game.next_side() >= 0:
        side = game.next_side()
        seen = game.view(side)
        if seen.turn >= view.turn + TURNS_AHEAD:
            break
        game.submit(side, (friend if side == view.side else foe).decide(seen))
    return _lead(game, view.side)


def search(
    view: ThrustView, plans: list[Plan], guesses: list[Plan], dice: Dice, budget: int
) -> tuple[Plan, float]:
    """The best plan, and its mean gain in points over the first, in the same trials.

    Successive halving: each round gets a like share of the budget, which is in ship-turns.
    The first plan is never dropped. Close ones are parted by the dice, so the same position does
    not always get the same plot.
    """
    cost = TURNS_AHEAD * (len(view.friends()) + len(view.enemies()) + len(view.groups))
    rounds = (len(plans) - 2).bit_length() + 1
    totals = [0.0] * len(plans)
    running = list(range(1, len(plans)))
    tried = 0
    for _ in range(rounds):
        for _ in range(max(1, budget // (cost * rounds * (len(running) + 1)))):
            seed = dice.roll(_SEEDS)
            guess = guesses[tried % len(guesses)]
            for index in [0, *running]:
                totals[index] += play_forward(view, plans[index], guess, seed)
            tried += 1
        ranked = sorted([(-totals[index], index) for index in running])
        running = [index for _, index in ranked[: (len(running) + 1) // 2]]
    best = running[0] if totals[running[0]] > totals[0] else 0
    return plans[best], (totals[best] - totals[0]) / tried
