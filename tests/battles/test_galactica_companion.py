"""Galactica's companion: the referee's results, its secrets, and random play."""

import json
import random
from contextlib import suppress

import pytest
from support.cases import slow_if
from support.scenarios import is_large, open_table

from firecon.battles.companion.companion import Companion
from firecon.battles.companion.protocol import Seat
from firecon.core.dice import SeededDice
from firecon.core.journal import Journal
from firecon.core.refusal import Refusal
from firecon.core.table_dice import TableDice
from firecon.draw.companion_log import CompanionLog
from firecon.files.scenarios import find_scenario
from firecon.files.survivors import Aftermath
from firecon.galactica import death_squads, gunnery
from firecon.galactica.board import pair
from firecon.galactica.companion import play
from firecon.galactica.hexes import step_q, step_r
from firecon.galactica.meetings import meeting
from firecon.galactica.orders import Instruction
from firecon.galactica.targets import why_no_shot

SEATS = [Seat(side=0, name="North", units=[]), Seat(side=1, name="South", units=[])]


def begin(name):
    setup = find_scenario(open_table(name))
    return Companion.start(setup, SEATS, key="ab")


def act(game, seat, do, **fields):
    game.act(seat, {"do": do, **fields})


def seen(game, seat=0):
    return game.view(seat)["play"]


def find(game, side, design, place="on map"):
    units, shown = game.game().play.state.units, seen(game, side)["units"]
    alike = (u.index for u in units if u.side == side and design in u.design.name)
    return [index for index in alike if shown[index]["place"] == place]


def tag(game, index):
    return game.game().play.state.units[index].tag


def all_done(game):
    for seat in seen(game)["awaited"]:
        if seat in seen(game)["awaited"]:
            act(game, seat, "done")


def squads_run(first=4):
    game = begin("death-squad-run")
    one, other, *rest = (tag(game, index) for index in find(game, 1, "Raider"))
    spare = seen(game, 1)["set_up"]["squads"] - 4
    text = f"{one} squads {first}; {other} squads {4 - first}; {rest[0]} squads {spare}"
    act(game, 1, "deploy", text=text)
    all_done(game)
    all_done(game)
    return game


def ambush(place="3015 facing F"):
    game = begin("armageddon")
    unit = seen(game, 1)["set_up"]["ambushes"][0]["units"][0]
    act(game, 1, "deploy", text=f"{tag(game, unit)} start at {place} fighters 5")
    all_done(game)
    all_done(game)
    return game, unit


def received(game):
    log = CompanionLog("galactica", game.audience(0), game.saved.setup).steps(game.events(0))
    return json.dumps([game.view(0), game.view(None), game.events(0), log])


def referee_state(game, seed):
    journal = Journal()
    dice = TableDice([], SeededDice(seed), journal)
    state = play.resume(game.setup.scenario, game.saved.state["play"], dice, journal).state
    given = {unit.index: [Instruction(unit.index, "wait")] for unit in state.units}
    return state, given, dice.faces, journal.events


def enter(game, faces):
    while wanted := game.view(0)["dice"]:
        act(game, 0, "dice", faces=[faces.pop(0) for _ in range(wanted["count"])])
    assert not faces


def results(events):
    return [e for e in events if e["kind"] in ("fire", "dive", "volley", "flight_hit")]


@pytest.mark.parametrize(("way", "distance"), [(0, 2), (2, 5), (5, 9)])
def test_an_exchange_with_the_referees_dice_has_its_results(way, distance):
    game = begin("line-of-battle")
    (star,), (base,) = find(game, 0, "Battlestar"), find(game, 1, "Basestar")
    holder = seen(game, 1)["set_up"]["holders"][0]["unit"]
    act(game, 1, "deploy", text=f"{tag(game, holder)} squads {seen(game, 1)['set_up']['squads']}")
    all_done(game)
    all_done(game)
    act(game, 0, "boxes", unit=base, part="armour", left=0)
    state, given, faces, events = referee_state(game, way)
    one, other = state.edit(star), state.edit(base)
    other.q, other.r = one.q + distance * step_q(way), one.r + distance * step_r(way)
    sides = [(way - one.facing) % 6, (way + 3 - other.facing) % 6]
    for seat, (unit, target) in enumerate([(one, other), (other, one)]):
        secrets, every = state.secrets[unit.index], range(len(unit.ready))
        guns = [n for n in every if not why_no_shot(state.board, unit, n, target, secrets, 0)]
        given[unit.index] = [Instruction(unit.index, "fire", target.index, guns)]
        shot = {"range": distance, "arc": 2 * sides[seat], "shield": sides[1 - seat]}
        act(game, seat, "fire", unit=unit.index, target=target.index, **shot)
    gunnery.fire(state, given)
    act(game, 0, "own_dice", on=True)
    act(game, 0, "next")
    enter(game, faces)
    assert len(results(events)) >= 4
    assert results(game.events(0)) == results(events)


def test_an_impulse_waits_for_every_seat_unless_one_moves_on_openly():
    game = squads_run()
    stop = seen(game)["next_stop"]
    act(game, 0, "done")
    assert (seen(game)["impulse"], seen(game)["awaited"]) == (1, [1])
    act(game, 1, "done")
    assert (seen(game)["impulse"], seen(game)["awaited"]) == (stop, [0, 1])
    act(game, 0, "next")
    notes = [event["text"] for event in game.events(1) if event["kind"] == "note"]
    assert notes[-1].endswith("without South.")


def test_a_seat_whose_only_craft_is_phased_is_waited_for():
    game = Companion.start(find_scenario("search-for-starbuck"), SEATS, key="ab")
    act(game, 0, "deploy", text="Co1 start phased")
    act(game, 1, "deploy", text="hide at 2506")
    all_done(game)
    all_done(game)
    assert (seen(game, 1)["phase"], seen(game, 1)["awaited"]) == ("impulse", [0, 1])


def test_both_sides_are_asked_for_hexes_near_a_place_to_hold():
    game = Companion.start(find_scenario("fighter-duel"), SEATS, key="ab")
    while seen(game)["phase"] != "impulse":
        all_done(game)
    for side in (0, 1):
        (area,) = seen(game, side)["areas"]
        assert area["text"].endswith("the beacon (within 5 hexes of 2015)")
        assert area["units"] == find(game, side, "")


@pytest.mark.parametrize("shield", [1, 4])
def test_a_dive_with_the_referees_dice_has_its_results(shield):
    game = squads_run()
    (star,), flight = find(game, 0, "Battlestar"), find(game, 1, "Raider")[0]
    dive = {"unit": flight, "target": star, "squads": 2, "bay": 0, "shield": shield}
    with pytest.raises(Refusal, match="a dive starts as a flight's move does"):
        act(game, 1, "dive", **dive)
    act(game, 0, "next", to=seen(game)["units"][flight]["moves_on"][0])
    state, given, faces, events = referee_state(game, shield)
    ship, raiders = state.units[star], state.edit(flight)
    raiders.q, raiders.r = ship.q, ship.r
    way = (ship.facing + shield) % 6
    state.board.join([meeting(pair(ship, raiders), step_q(way), step_r(way))])
    given[flight] = [Instruction(flight, "dive", star, [2, 0])]
    death_squads.dive(state, given)
    act(game, 0, "own_dice", on=True)
    act(game, 1, "dive", **dive)
    enter(game, faces)
    assert "volley" in [event["kind"] for event in events]
    assert results(game.events(0)) == results(events)


def test_the_chart_stops_where_a_counter_moves_and_adds_up_skipped_moves():
    game = squads_run()
    (star,), flight = find(game, 0, "Battlestar"), find(game, 1, "Raider")[0]
    act(game, 0, "speed", unit=star, speed=4)
    for unit in seen(game)["units"]:
        if unit["place"] == "on map" and unit["index"] != star:
            act(game, 0, "speed", unit=unit["index"], speed=8)
    act(game, 1, "next")
    assert game.view(0)["when"] == "Turn 1: Impulse 4"
    assert {"unit": star, "hexes": 1} not in seen(game)["moves"]
    act(game, 1, "next", to=16)
    assert seen(game)["moves"][0] == {"unit": star, "hexes": 2}
    assert {"unit": flight, "hexes": 3} in seen(game)["moves"]
    assert "North changes" in json.dumps(game.events(1))


def test_the_enemy_cannot_tell_which_flight_holds_the_squads():
    def play_out(game):
        (star,), flight = find(game, 0, "Battlestar"), find(game, 1, "Raider")[0]
        act(game, 0, "own_dice", on=True)
        act(game, 0, "next", to=3)
        act(game, 0, "fire", unit=star, target=flight, range=2, guns=[4, 5])
        act(game, 0, "next")
        enter(game, [1, 1])  # Ph-1s do 7 each at range 2, which is halved
        assert seen(game)["units"][flight]["left"] == 24 - 7
        return game

    with_squads, without = play_out(squads_run(4)), play_out(squads_run(0))
    assert "hits_shared" in json.dumps(with_squads.events(1))
    assert received(with_squads) == received(without)


def test_a_plot_is_secret_until_the_craft_appears():
    (game, unit), (twin, _) = ambush(), ambush("3520 facing A")
    act(game, 1, "plot", unit=unit, moves=[0, 1])
    act(twin, 1, "speed", unit=unit, speed=3)
    for each in (game, twin):
        act(each, 0, "next")
        act(each, 0, "next", to=8)
    assert received(game) == received(twin)
    flown = seen(game, 1)["units"][unit]["flown"]
    act(game, 1, "switch", unit=unit)
    assert seen(game, 0)["units"][unit]["flown"] == flown
    # Up and left from an even column, and then down and left from an odd one (GAL-MAP-1).
    steps = [(step["manoeuvre"], step["hex"], step["facing"]) for step in flown[:2]]
    assert steps == [("ahead", 2915, 5), ("left", 2815, 4)]
    assert seen(game)["next_stop"] == 9


def random_action(game, rng, seat):
    view = seen(game, seat)
    unit, small = rng.randrange(len(view["units"])), rng.randrange(6)
    if view["phase"] == "energy":
        forms = [{"do": "energy", "unit": f["unit"], "speed": f["top"]} for f in view["energy"]]
        return rng.choice([*forms[:2], {"do": "done"}]), True
    listed = [{"do": "next", "to": min(33, view["impulse"] + rng.randint(1, 9))}]
    for choice in rng.sample(view["choices"], min(2, len(view["choices"]))):
        own = {"unit": choice["unit"]}
        for dive in choice["dives"]:
            listed.append(
                {"do": "dive", **own, "target": dive["target"], "bay": 0, "shield": small}
            )
        listed += [{"do": "land", **own, **landing} for landing in choice["landings"][:1]]
        if choice["launch"] is not None:
            listed.append({"do": "launch", **own, "facing": small, "speed": choice["launch"]})
        if choice["switch"]:
            listed.append({"do": "switch", **own, "hex": 2115, "facing": small})
        if (plot := choice["plot"]) and plot["next"]:
            moves = [step["move"] for step in [*plot["written"], rng.choice(plot["next"])]]
            listed.append({"do": "plot", **own, "moves": moves})
        for target in rng.sample(choice["targets"], min(2, len(choice["targets"]))):
            aim = {**own, "target": target, "range": small % 3, "arc": rng.randrange(12)}
            if game.answer(seat, aim)["guns"]:
                listed.append({"do": "fire", **aim, "shield": small})
    if rng.random() < 0.85:
        return rng.choice(listed), True
    part = rng.choice([*(part["part"] for part in view["units"][unit]["parts"]), "keel"])
    overrides = [
        {"do": "boxes", "part": part, "left": small},
        {"do": "fighters", "ordinary": [1] * small, "squads": []},
        {"do": "damage", "points": 1 + small},
        {"do": "speed", "speed": small},
        {"do": "leave", "edge": "east"},
    ]
    return {**rng.choice(overrides), "unit": unit}, False


@pytest.mark.parametrize(
    "name", slow_if(is_large, ["death-squad-run", "armageddon", "fighter-duel"])
)
def test_random_play_takes_every_listed_choice(name):
    rng = random.Random(name)
    openers = {"death-squad-run": squads_run, "armageddon": lambda: ambush()[0]}
    game = openers.get(name, lambda: begin(name))()
    while not game.view(None)["over"] and seen(game)["turn"] < 3:
        seat = rng.randrange(2)
        action, listed = random_action(game, rng, seat)
        with suppress(*([] if listed else [Refusal])):
            game.act(seat, action)
    if not game.view(None)["over"]:
        act(game, 0, "end")
    game = Companion.load(json.loads(json.dumps(game.save())))
    for seat in (0, 1, None):
        log = CompanionLog(game.saved.game, game.audience(seat), game.saved.setup)
        assert log.steps(game.events(seat))[-1]["title"] == "Result"
    act(game, 0, "undo", step=0)
    assert seen(game)["impulse"] == 0


@pytest.mark.parametrize("name", ["armageddon", "death-squad-run"])
def test_a_battle_that_ends_during_the_set_up_loses_no_ambusher_or_death_squad(name):
    game = begin(name)
    act(game, 0, "end")
    after = Aftermath(game.setup, game.game().play.state).next_setup().scenario
    before = game.setup.scenario
    assert len(after.units) == len(before.units)
    assert after.setup.squads == before.setup.squads
