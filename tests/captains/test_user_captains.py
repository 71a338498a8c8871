"""A user's captain can reach nothing that the referee holds."""

import gc
from types import FunctionType, ModuleType

import pytest
from support import thrust_play
from support.cases import first_few
from support.scenarios import RESCUE, open_table

import firecon
from firecon.battles.battle import Battle
from firecon.captains.roster import make_captain
from firecon.core.dice import Dice, SeededDice
from firecon.thrust.design.rules import Role
from firecon.thrust.orders import Fire, Plot
from firecon.thrust.space.cinematic import Move

NAMES = ["siege-of-sol", "death-squad-run", "convoy", "fighter-duel", "quick-battle"]
SCENARIOS = [*map(open_table, NAMES), RESCUE]


def changeable(root):
    """Every list, dict and object that can be reached, by id. It works on compiled objects too."""
    found = {}
    waiting = [root]
    while waiting:
        item = waiting.pop()
        fixed = isinstance(item, int | float | str | bytes | type | ModuleType | FunctionType)
        fixed |= isinstance(item, Role)  # constants of the rules, which any captain can import
        if not fixed and item is not None and id(item) not in found:
            found[id(item)] = item
            waiting += gc.get_referents(item)
    return {key: item for key, item in found.items() if not isinstance(item, tuple | frozenset)}


class Deputy:
    """Plays as `random` would, then hands the view and the order to `afterwards`."""

    def __init__(self, setup, afterwards):
        self.captain = make_captain(setup.scenario.game, "random", 0, SeededDice(1))
        self.afterwards = afterwards

    def decide(self, view):
        order = self.captain.decide(view)
        self.afterwards(view, order)
        return order


@pytest.mark.parametrize("name", first_few(7, [*SCENARIOS, 1, 2, 3]))
def test_it_shares_nothing_with_the_referee_and_plays_the_same_battle(name):
    setup = firecon.load_scenario(name) if name in SCENARIOS else thrust_play.random_setup(name)
    views = []
    deputy = Deputy(setup, lambda view, _: views.append(view))
    battle, plain = Battle(setup, 1, (deputy, "random")), Battle(setup, 1, ("random", "random"))
    for number in range(60):
        assert battle.step() == plain.step()
        if views and number % 10 == 1:
            seen, held = changeable(views[-1]), changeable([battle.game, setup.scenario])
            assert [seen[key] for key in seen.keys() & held.keys()] == []
            assert not any(isinstance(item, Dice) for item in seen.values())
    assert battle.game.save() == plain.game.save()


class Vandal:
    def decide(self, view):
        for ship in view.enemies():
            ship.x = -50.0
            ship.armour.clear()
            ship.fit.mounts.clear()
        return Sleeper().decide(view)


class Sleeper:
    def decide(self, view):
        return Plot({})


def test_changing_the_view_changes_nothing():
    saves = []
    for captain in (Vandal(), Sleeper()):
        battle = Battle(firecon.load_scenario(open_table("siege-of-sol")), 1, (captain, "cadet"))
        assert battle.step() and battle.step()
        saves.append(battle.game.save())
    assert saves[0] == saves[1]


class Stubborn:
    def __init__(self, order):
        self.order = order

    def decide(self, view):
        return self.order


def test_an_order_cannot_be_changed_once_it_is_given():
    captain = Stubborn(Plot({}))
    battle = Battle(firecon.load_scenario(open_table("siege-of-sol")), 1, (captain, "cadet"))
    battle.step()
    captain.order.moves[0] = Move(0, 99)
    assert battle.game.save()["decision"]["sealed"] == ["pass", None]


@pytest.mark.parametrize("order", [Plot({99: Move(0, 1)}), Plot({0: Move(0, 99)}), Fire(0, [])])
def test_an_illegal_order_is_refused(order):
    with pytest.raises(firecon.Refusal):
        firecon.fight(open_table("siege-of-sol"), 1, (Stubborn(order), "cadet"))
