"""Whole battles are told with every die, and the dice's scores add up to what happened."""

import re
from collections import Counter

import pytest
from support.cases import first_few
from support.scenarios import open_table
from support.thrust_play import random_setup

import firecon
from firecon.battles.battle import Battle
from firecon.core.journal import REFEREE
from firecon.draw.log import battle_log, battle_steps
from firecon.draw.story import Throw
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
    return faces([value.get(key, []) for key in (*keys, "rounds")])


def assert_every_die_is_told_once(record):
    text = "\n".join(line.text for line in battle_log(record, REFEREE))
    shown = [int(face) for dice in re.findall(r"\[([\d ]+)\]", text) for face in dice.split()]
    assert Counter(shown) == Counter(faces(record.seen_by(REFEREE)))
    assert "[]" not in text
    assert "None" not in text


# By the kind of event, the key that its dice add up to.
RESULTS = {"defence": "levels", "interception": "levels", "dogfight": "kills", "shot": "hits"}
RESULTS |= dict.fromkeys(("blast", "impact", "strafe", "hazard", "struck"), "damage")


def scores(record):
    """Of each line that has any, the sum for each throw."""
    for line in (line for step in battle_steps(record, REFEREE) for line in step.lines):
        throws = [part for part in line.parts if isinstance(part, Throw)]
        if sums := [sum(t.scores) for t in throws if t.scores and isinstance(t.scores[0], int)]:
            assert line.why, line.text
            yield sums


def assert_the_scores_add_up(record):
    rolls = [e for e in record.seen_by(REFEREE) if e["kind"] in RESULTS and e["dice"]]
    for event, sums in zip(rolls, scores(record), strict=True):
        if event.get("damage_dice"):
            assert sums.pop() == event["damage"]
        assert sum(sums) == event[RESULTS[event["kind"]]]


@pytest.mark.parametrize("captain", ["random", "cadet"])
@pytest.mark.parametrize("seed", range(4))
def test_every_die_is_in_the_log_once(captain, seed):
    record = Battle(find_scenario(open_table("siege-of-sol")), seed, (captain, captain)).finish()
    assert_every_die_is_told_once(record)


@pytest.mark.parametrize("seed", first_few(15, range(150)))
def test_a_random_battle_is_told_with_every_die(seed):
    record = firecon.fight(random_setup(seed), seed, ("cadet", "random"))
    assert_every_die_is_told_once(record)
    if seed % 3 == 0:  # drawing the sheets takes a while
        assert_the_scores_add_up(record)


@pytest.mark.parametrize("scenario", ["death-squad-run", "fighter-duel", "convoy"])
def test_the_scores_of_galacticas_dice_add_up(scenario):
    record = firecon.fight(open_table(scenario), 2, ("captain", "random"))
    events = record.seen_by(REFEREE)
    dives = sum(event["damage"] for event in events if event["kind"] == "dive")
    shots = [roll["damage"] for e in events if e["kind"] == "fire" for roll in e["rolls"]]
    assert shots
    assert sum(map(sum, scores(record))) == dives + sum(shots)
