"""What the Galactica `captain` is meant to do, seen in the events of whole battles."""

import functools

import pytest

import firecon
from firecon.core.journal import REFEREE


@functools.cache
def story(name, seed):
    return firecon.fight(name, seed).seen_by(REFEREE)


def happenings(name, kind, battles=3):
    return [e for seed in range(battles) for e in story(name, seed) if e["kind"] == kind]


@pytest.mark.parametrize("name", ["death-squad-run", "convoy", "line-of-battle"])
def test_death_squads_are_delivered(name):
    assert happenings(name, "dive", battles=4)


@pytest.mark.parametrize("name", ["armageddon", "fighter-duel"])
def test_a_phased_craft_pops_in_fires_and_phases_again(name):
    acts = {}
    for seed in range(2):
        for event in story(name, seed):
            if event["kind"] in ("switch", "fire"):
                act = {True: "on", False: "off"}.get(event.get("on"), "fire")
                acts.setdefault((seed, event["unit"]), []).append(act)
    assert any("off fire on" in " ".join(sequence) for sequence in acts.values())


def test_every_flight_is_launched_and_no_warship_strays_off_the_map():
    events = story("line-of-battle", 0)
    aboard = {n for n, unit in enumerate(events[0]["units"]) if unit["place"] == "aboard"}
    assert {event["unit"] for event in events if event["kind"] == "launch"} == aboard
    assert [e for e in happenings("line-of-battle", "fate") if e["fate"] == "disengaged"] == []


def test_the_convoy_makes_for_safety_with_its_escort_beside_it():
    events = story("convoy", 0)
    columns = {e["unit"]: e["hex"] // 100 for e in events if e["kind"] == "move" and e["hex"]}
    start = {n: unit["hex"] // 100 for n, unit in enumerate(events[0]["units"])}
    gunstar, forge = 0, 3
    assert columns[forge] > start[forge] + 5
    assert abs(columns[gunstar] - columns[forge]) <= 3


def test_ships_power_their_shields_and_guns():
    first = next(e for e in story("line-of-battle", 0) if e["kind"] == "energy")
    assert {"life support", "fire control", "shields", "movement"} <= set(first["uses"])
    assert sum(first["uses"].values()) <= first["output"] + first["battery"]
