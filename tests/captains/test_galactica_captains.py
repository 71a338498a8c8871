"""What the Galactica `captain` is meant to do, seen in the events of whole battles."""

import functools

import pytest
from support.scenarios import open_table

import firecon
from firecon.battles.battle import Battle
from firecon.core.journal import REFEREE
from firecon.files.scenarios import find_scenario, scenario_from

MISSIONS = {"search-for-starbuck"}  # the built-in scenario itself; the rest are the tests' copies


@functools.cache
def story(name, seed):
    return firecon.fight(name if name in MISSIONS else open_table(name), seed).seen_by(REFEREE)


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


def test_every_flight_is_launched():
    events = story("line-of-battle", 0)
    aboard = {n for n, unit in enumerate(events[0]["units"]) if unit["place"] == "aboard"}
    assert {event["unit"] for event in events if event["kind"] == "launch"} == aboard


@pytest.mark.parametrize("seed", range(3))
def test_no_warship_that_can_steer_strays_off_the_map(seed):
    battle = Battle(find_scenario(open_table("line-of-battle")), seed)
    battle.finish()
    gone = [e["unit"] for e in battle.journal.events if e.get("fate") == "disengaged"]
    assert not any(battle.game.state.units[unit].can_turn() for unit in gone)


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


def test_a_searcher_tries_each_place_once_and_takes_the_captive_home():
    won = 0
    for seed in range(8):
        events = story("search-for-starbuck", seed)
        hidden = next(event["hex"] for event in events if event["kind"] == "captive_hidden")
        searches = [event for event in events if event["kind"] == "search"]
        assert len({event["hex"] for event in searches}) == len(searches) > 0
        if events[-1]["winner"] == 0:
            won += 1
            assert searches[-1]["hex"] == hidden
    assert won > 0


def test_the_captor_does_not_always_choose_one_place():
    hidden = happenings("search-for-starbuck", "captive_hidden", battles=8)
    assert len({event["hex"] for event in hidden}) > 2


def test_an_empty_flight_lands_rearms_and_fires_again():
    events = firecon.fight("convoy", 1).seen_by(REFEREE)
    acts = {}
    for event in events:
        if event["kind"] in ("fire", "land", "refit", "launch"):
            acts.setdefault(event["unit"], []).append(event["kind"])
    assert any("fire fire land refit launch fire" in " ".join(done) for done in acts.values())


def test_two_sides_that_are_all_phased_find_each_other():
    def side(name, design, at):
        return {"name": name, "units": [{"design": design, "qse": True, "at": at}]}

    sides = [side("Colonial", "scarlet", "0505"), side("Cylon", "dark_raider", "3825")]
    setup = scenario_from({"game": "galactica", "turns": 3, "sides": sides}, "phased")
    assert sum(firecon.fight(setup, 1).result["score"].values()) > 0
