"""Odds through a dust cloud (FT-TER-1)."""

from functools import partial

import numpy as np
import pytest
from support.tabletop import FC, off, screens, ship, system

import firecon
from firecon.core.dice import SeededDice
from firecon.files.scenarios import scenario_from

TURNS = 400
in_dust = partial(firecon.exact_odds, dust=True)


@pytest.mark.parametrize(
    ("screen", "misses", "mean"), [(0, 4 / 6, 3.8 / 6), (1, 4 / 6, 2.8 / 6), (2, 4 / 6, 2.8 / 6)]
)
def test_beams_share_one_roll_and_meet_a_level_more_of_screen(run, screen, misses, mean):
    """A 5 does 1, and a 6 does 2 (or 1 at screen 2) and earns an unscreened die, worth 0.8."""
    found = run("odds", "3xbeam-1", "--dust", "--screen", screen, "--curve", "--json").json
    assert found["damage"][0] == pytest.approx(1 / 2 + misses**3 / 2)
    means = found["mean"], found["curve"][0]["mean"], found["weapons"][0]["mean"]
    assert means == pytest.approx([3 * mean / 2] * 3)


@pytest.mark.parametrize(("weapon", "level"), [("standard_fighters", 1), ("amt", 0), ("salvo", 0)])
@pytest.mark.parametrize("screen", [0, 1])
def test_fighters_need_no_roll_and_ordnance_ignores_dust(weapon, level, screen):
    keys = {"target": "Phalon/Voth", "pds": 1}
    clear = firecon.exact_odds(weapon, screen=screen + level, **keys)
    assert in_dust(weapon, screen=screen, **keys).hull == pytest.approx(clear.hull)


def test_a_failed_roll_leaves_what_needs_none():
    locked = firecon.exact_odds("4xk_gun-3", "amt", target="NAC/Tacoma").prospect
    failed = firecon.exact_odds("amt", target="NAC/Tacoma").prospect
    odds = in_dust("4xk_gun-3", "amt", target="NAC/Tacoma", curve=True)
    assert odds.hull == pytest.approx((locked.hull + failed.hull) / 2)
    assert odds.curve[0].kill == pytest.approx(odds.kill) == (locked.kill + failed.kill) / 2
    assert odds.prospect.system_lost == pytest.approx((locked.system_lost + failed.system_lost) / 2)


def test_needles_must_lock_on_too():
    assert in_dust("2xneedle_beam").knockout == pytest.approx((1 - (5 / 6) ** 2) / 2)


def test_galactica_has_no_dust(run):
    assert run("odds", "phaser-1", "--dust").status == 2


def test_the_referee_agrees():
    guns = system("k_gun", 3, "F"), system("graser", 2, "F"), system("beam", 3, "F")
    ships = {"Blue": ship(*guns, FC), "Red": ship(*screens(1), at=off(10), armour=[2, 3])}
    keys = {
        "table": [200, 200],
        "terrain": [{"kind": "dust_cloud", "at": [100, 105], "radius": 2}],
        "designs": {name: design for name, (design, _) in ships.items()},
        "sides": [{"name": n, "units": [{"design": n, **at}]} for n, (_, at) in ships.items()],
    }
    scenario, dice, losses = scenario_from(keys, "test").scenario, SeededDice(3), []
    for _ in range(TURNS):
        game = scenario.start(dice)
        while game.view(0).turn == 1:
            fires = game.decision == "fire"
            game.submit_text(game.next_side(), "B1 fire 1,2,3 at R1" if fires else "pass")
        losses.append(game.view(0).ships[1].hull_lost)
    target = scenario.ships[1].sheet.design
    hull = in_dust("k_gun-3", "graser-2", "beam-3", range=10, target=target).hull
    gaps = np.bincount(losses, minlength=len(hull)) / TURNS - hull
    assert np.abs(np.cumsum(gaps)).max() < 1.7 / TURNS**0.5
