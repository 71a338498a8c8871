"""The odds of hull lost, against whole turns played by the referee with seeded dice."""

import numpy as np
import pytest
from support.tabletop import FC, PDS, off, scenario, screens, ship, system

import firecon
from firecon.core.dice import SeededDice

TURNS = 250
GUNS = [
    system("k_gun", 3, "F"),
    system("graser", 2, "F"),
    system("beam", 3, "F"),
    system("pulse_torpedo", arcs="F"),
]
ORDNANCE = {"launch": "B1 launch 1 at 100,110", "defend": "R1 fire 1,2 at M1"}


@pytest.mark.parametrize(
    ("systems", "orders", "weapons", "distance"),
    [
        (GUNS, {"fire": "B1 fire 1,2,3,4 at R1"}, "k_gun-3 graser-2 beam-3 pulse_torpedo", 10),
        ([system("amt")], ORDNANCE, "amt", 0),
        ([system("salvo_rack")], ORDNANCE, "salvo", 0),
        ([system("plasma_bolt_launcher", 4)], ORDNANCE, "plasma_bolt-4", 0),
    ],
)
def test_hull_lost(systems, orders, weapons, distance):
    setup = scenario(ship(*systems, FC), ship(PDS, PDS, *screens(1), at=off(10), armour=[2, 3]))
    dice, losses = SeededDice(3), []
    for _ in range(TURNS):
        game = setup.start(dice)
        while game.view(0).turn == 1:
            side = game.next_side()
            text = orders.get(game.decision, "")
            game.submit_text(side, text if text.startswith("BR"[side]) else "pass")
        losses.append(game.view(0).ships[1].hull_lost)
    target = game.view(0).ships[1].sheet.design
    hull = firecon.exact_odds(*weapons.split(), range=distance, pds=2, target=target).hull
    gaps = np.bincount(losses, minlength=len(hull)) / TURNS - hull
    assert np.abs(np.cumsum(gaps)).max() < 1.7 / TURNS**0.5
