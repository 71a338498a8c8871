"""Whole Full Thrust battles are told, with every die."""

import re
from collections import Counter

import pytest
from support.scenarios import open_table
from support.thrust_play import random_setup

import firecon
from firecon.battles.battle import Battle
from firecon.core.journal import REFEREE
from firecon.draw.log import battle_log
from firecon.files.scenarios import find_scenario


def faces(value):
    """The dice anywhere in an event."""
    if isinstance(value, list):
        return [face for item in value for face in faces(item)]
    if not isinstance(value, dict):
        return [value] if value else []  # 0 stands for no roll
    if value.get("tied") == 1:  # nothing was rolled
        return []
    keys = ("die", "dice", "damage_die", "damage_dice", "risk_dice", "contest", "rolls", "scatter")
    return faces([value.get(key, []) for key in keys])


def assert_every_die_is_told_once(record):
    text = "\n".join(line.text for line in battle_log(record, REFEREE))
    shown = [int(face) for dice in re.findall(r"\[([\d ]+)\]", text) for face in dice.split()]
    assert Counter(shown) == Counter(faces(record.seen_by(REFEREE)))
    assert "[]" not in text
    assert "None" not in text


@pytest.mark.parametrize("captain", ["random", "cadet"])
@pytest.mark.parametrize("seed", range(4))
def test_every_die_is_in_the_log_once(captain, seed):
    record = Battle(find_scenario(open_table("siege-of-sol")), seed, (captain, captain)).finish()
    assert_every_die_is_told_once(record)


@pytest.mark.parametrize("seed", range(150))
def test_a_random_battle_is_told_with_every_die(seed):
    assert_every_die_is_told_once(firecon.fight(random_setup(seed), seed, ("cadet", "random")))
