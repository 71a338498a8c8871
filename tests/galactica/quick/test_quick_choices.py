"""The quick game's list of choices and its referee agree, both ways, in random play."""

import random

import pytest
from support.quick_play import random_setup

from firecon.captains.roster import make_captain
from firecon.core.dice import SeededDice
from firecon.core.refusal import Refusal
from firecon.files.scenarios import built_in_scenarios, find_scenario
from firecon.galactica.quick.choices import choices
from firecon.galactica.quick.orders import ATTACK, MOVE, RAM, SWITCH, Instruction, Orders

GAME = "galactica-quick"
BUILT_IN = [name for name in built_in_scenarios() if find_scenario(name).scenario.game == GAME]


def every_instruction(view, unit):
    """Legal or not, and a hex beyond each edge."""
    columns, rows = range(view.setup.map.columns + 2), range(view.setup.map.rows + 2)
    moves = [(MOVE, column * 100 + row) for column in columns for row in rows]
    strikes = [(verb, other.index) for other in view.units for verb in (ATTACK, RAM)]
    return [Instruction(unit.index, *each) for each in [*moves, *strikes, (SWITCH, 0)]]


def accepted(game, side, instructions):
    try:
        game.check(side, Orders(instructions))
    except Refusal:
        return False
    return True


def compare_in_play(battle, seed, decisions):
    """At each step of a unit's order, the list is all that the referee would let be added."""
    game, chance, verbs = battle.start(SeededDice(seed)), random.Random(seed), set()
    captain = make_captain(GAME, "random", 0, SeededDice(seed))
    for _ in range(decisions):
        if (side := game.next_side()) < 0:
            break
        view = game.view(side)
        order = captain.decide(view)
        unit = chance.choice(view.friends())
        own = [line for line in order.instructions if line.unit == unit.index]
        for given in (own[:count] for count in range(len(own) + 1)):
            tries = every_instruction(view, unit)
            taken = {(t.verb, t.target) for t in tries if accepted(game, side, [*given, t])}
            assert {(c.verb, c.target) for c in choices(view, unit, given)} == taken
        verbs.update(line.verb for line in own)
        game.submit(side, order)
    return verbs


@pytest.mark.parametrize("name", BUILT_IN)
def test_the_list_is_what_the_referee_accepts_in_a_built_in_scenario(name):
    assert MOVE in compare_in_play(find_scenario(name).scenario, 1, 20)


def test_the_same_holds_in_random_set_ups_and_random_gives_every_verb():
    found = [compare_in_play(random_setup(seed).scenario, seed, 20) for seed in range(40)]
    assert set().union(*found) == {MOVE, SWITCH, ATTACK, RAM}
