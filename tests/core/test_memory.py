"""Nothing is left behind by refusals or battles. Only the compiled engine could fail these."""

import gc
import importlib
import pkgutil
import sys
from contextlib import suppress

import pytest
from support.scenarios import open_table

import firecon
from firecon.battles.battle import Battle
from firecon.captains.match import play, start_without_events
from firecon.core.dice import ScriptError
from firecon.core.mechanics import Roll
from firecon.core.refusal import MalformedOrder, Refusal


def engine_classes():
    for package in ("core", "thrust", "galactica", "captains"):
        root = importlib.import_module(f"firecon.{package}")
        for found in pkgutil.walk_packages(root.__path__, f"{root.__name__}."):
            if not found.name.endswith(("events", ".saved")):
                for item in vars(importlib.import_module(found.name)).values():
                    if isinstance(item, type) and item.__module__ == found.name:
                        yield item


def test_only_the_classes_tested_here_extend_a_built_in_type():
    """Compiled as native classes, they would leak their attributes."""
    extending = {
        kind
        for kind in engine_classes()
        if any(base.__module__ == "builtins" for base in kind.__mro__[:-1])
    }
    assert extending == {Refusal, MalformedOrder, ScriptError}


@pytest.mark.parametrize("kind", [Refusal, MalformedOrder, ScriptError])
def test_an_exception_lets_go_of_what_it_holds(kind):
    reason = f"too far for {kind}"
    before = sys.getrefcount(reason)
    error = kind("B1", reason, "FT-PT-1")
    error.detail = reason
    del error
    assert sys.getrefcount(reason) == before


def test_an_acyclic_object_is_freed_from_deep_inside_others():
    """With Python's trashcan, this corrupts memory, which PYTHONMALLOC=debug shows."""
    held = [1]
    before = sys.getrefcount(held)
    nest = None
    for _ in range(200):
        nest = [Roll(), nest]
        nest[0].damage_dice = held
    del nest
    assert sys.getrefcount(held) == before


def test_a_battle_that_fails_leaves_the_collector_as_it_was():
    class Broken:
        def decide(self, view):
            raise KeyError(view.decision)

    game, _ = start_without_events(firecon.load_scenario("graser-trial").scenario, [], 1)
    before = gc.get_threshold()
    with pytest.raises(KeyError):
        play(game, [Broken(), Broken()], None)
    assert gc.get_threshold() == before


def refusals_in_a_battle(setup):
    """Each order is tried again for both sides, and garbled."""
    battle = Battle(setup, 1, ("random", "random"))
    refused = 0
    while battle.step():
        side, text = battle.orders[-1]
        for trial in ((1 - side, text), (side, text), (battle.game.next_side(), f"{text} ?")):
            refused += 1
            with suppress(Refusal):
                battle.game.check_text(*trial)
                refused -= 1
    return refused


def blocks():
    gc.collect()
    sys._clear_type_cache()  # it keeps the names of attributes that were looked up
    return sys.getallocatedblocks()


@pytest.mark.slow
@pytest.mark.parametrize(
    "name",
    [
        open_table("graser-trial"),
        open_table("death-squad-run"),
        open_table("fighter-duel"),
        open_table("quick-battle"),
    ],
)
def test_a_battle_with_refused_orders_leaves_nothing_behind(name):
    setup = firecon.load_scenario(name)
    refusals_in_a_battle(setup)  # to fill the caches
    before = blocks()
    refused = refusals_in_a_battle(setup)
    assert blocks() - before < refused / 2  # a leaking refusal keeps two blocks or more
    assert refused > 40
