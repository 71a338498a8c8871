"""Cloaks and bogeys: the rules, and that what is hidden changes nothing that others receive."""

import math
import random
from contextlib import suppress
from copy import deepcopy

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.hidden_ships import ambush, armoury, continuum, convoy, deployment, raid
from support.random_play import checked_battle, saved_at_every_decision
from support.tabletop import BEAM, BLUE, FC, RED, Battle, disc, off, quick, ship, system
from support.thrust_play import playable_names
from support.twins import answer, contents

from firecon.battles.choices import CHOICES
from firecon.battles.choices.teams import TEAM_RULES
from firecon.captains.roster import make_captain
from firecon.core.dice import SeededDice
from firecon.core.journal import EVERYONE, Journal, side_only
from firecon.core.refusal import Refusal
from firecon.draw.games import game_drawing
from firecon.draw.report import step_data
from firecon.files.errors import InputError
from firecon.files.line_up import forces_of, line_up
from firecon.files.scenarios import scenario_from
from firecon.thrust.companion import play
from firecon.thrust.design.rules import REFLEX_FIELD
from firecon.thrust.from_view import game_from_view
from firecon.thrust.model.ship import DESTROYED, FLED
from firecon.thrust.phases.plot import PlotPhase
from firecon.thrust.secrets.cloaks import revealing_order
from firecon.thrust.space.moves import common_moves

CLOAK = system("cloak")
WEST = {"deploy": {"zone": [[0, 0], [100, 200]]}}
EAST = {"deploy": {"zone": [[100, 0], [200, 200]]}}


def raider(*systems, **keys):
    return ship(CLOAK, BEAM, FC, *systems, **{"thrust": 4, "velocity": 4} | keys)


def seen(battle, tag, side):
    view = battle.game.view(side)
    return next(each for each in view.ships if each.tag == tag)


def kinds(battle, audience):
    return [event["kind"] for event in battle.journal.seen_by(audience)]


def test_a_cloaked_ship_moves_unseen_and_fires_after_its_last_move():
    battle = Battle(raider(), ship(BEAM, FC, at=(104, 110), course=9)).plot("B1 cloak 2")
    assert battle.waiting == ("plot", BLUE, RED), "nobody had a shot"
    assert seen(battle, "B1", BLUE).y == 104
    assert (seen(battle, "B1", RED).y, battle.game.view(RED).enemies()) == (100, [])
    assert "cloak_time" not in kinds(battle, side_only(RED))
    battle.refuses("B1 cloak 2", "FT-CLK-1")
    battle.plot("B1 +2")
    assert battle.waiting == ("fire", BLUE)
    assert (seen(battle, "B1", RED).y, seen(battle, "B1", RED).velocity) == (110, 6)


def test_a_cloaked_ship_cannot_jump_or_be_rammed():
    battle = Battle(raider(ftl=True), ship(at=off(50), thrust=2), ramming=True)
    battle.refuses("B1 cloak 2; B1 jump", "FT-CLK-1")
    battle.plot("B1 cloak 3").refuses("B1 jump", "FT-CLK-1")
    assert battle.refuses("R1 ram B1", "FT-END-3", unit="B1").reason == "it is cloaked"


def test_terrain_hurts_in_secret_and_the_parties_repair_unasked():
    meteors = [disc("meteors", (100, 103), 2)]
    battle = Battle(raider(velocity=6, hull=20), ship(at=off(60, 90)), terrain=meteors)
    # A row of five goes. The beam fails its check, and three parties mend it on a 4.
    battle.plot("B1 cloak 3", rolls=[5, 1, 6, 1, 1, 4])
    assert (seen(battle, "B1", BLUE).hull_lost, seen(battle, "B1", RED).hull_lost) == (5, 0)
    assert [event["system"] for event in battle.events("repair")] == [1]
    assert battle.game.score() == [0, 0]
    assert kinds(battle, side_only(RED))[-3:] == ["cloak", "move", "turn"]


def test_a_ship_that_loses_its_cloak_appears_at_once():
    meteors = [disc("meteors", (100, 103), 2)]
    battle = Battle(raider(velocity=6, hull=20), ship(at=off(60, 90)), terrain=meteors)
    battle.plot("B1 cloak 3", rolls=[5, 6, 1, 1, 1])
    assert (seen(battle, "B1", RED).y, seen(battle, "B1", RED).hull_lost) == (106, 5)
    battle.finish_turn().refuses("B1 cloak 2", "FT-CLK-1")


def test_a_burst_hurts_a_cloaked_ship_but_does_not_home_on_it():
    launcher = ship(system("amt", arcs=["FP", "F", "FS"]), FC, at=off(16), course=6)
    battle = Battle(raider(), launcher).plot("B1 cloak 3")
    battle.order("R1 launch 1 at 100,104.5", 2, 3, 4)
    assert (seen(battle, "B1", BLUE).hull_lost, seen(battle, "B1", RED).hull_lost) == (9, 0)
    assert not {"home", "blast", "damage"} & set(kinds(battle, side_only(RED)))


def test_a_burst_from_a_ship_with_more_systems_hurts_a_cloaked_ship():
    launcher = ship(*[FC] * 12, system("amt", arcs=["FP", "F", "FS"]), at=off(16), course=6)
    battle = Battle(raider(), launcher).plot("B1 cloak 3")
    battle.order("R1 launch 13 at 100,104.5", 2, 3, 4)
    assert seen(battle, "B1", BLUE).hull_lost == 9


def test_a_nova_hurts_a_cloaked_ship_in_secret():
    gunner = ship(system("nova_cannon"), FC, at=off(16), course=6)
    battle = Battle(raider(), gunner).plot("B1 cloak 3", "R1 nova").order("R1 fire", *[1] * 6)
    assert (seen(battle, "B1", BLUE).hull_lost, seen(battle, "B1", RED).hull_lost) == (6, 0)


def test_a_cloaked_ship_that_leaves_the_table_has_left():
    battle = Battle(raider(at=(100, 198)), ship()).plot("B1 cloak 3")
    assert (seen(battle, "B1", RED).fate, battle.game.outcome().winner) == (FLED, RED)


def test_the_end_shows_a_cloaked_ship():
    battle = Battle(raider(), ship(at=off(60)), turns=1).plot("B1 cloak 2")
    assert (seen(battle, "B1", RED).y, battle.game.score()) == (104, [0, 0])


def test_a_cloaking_device_stays_in_view_for_whole_turns():
    battle = continuum(system("cloaking_device")).plot("B1 cloak 2")
    for _ in range(2):
        assert battle.waiting == ("fire", RED)
        assert battle.game.view(RED).enemies()
        battle.finish_turn().plot()
    assert battle.waiting == ("fire", BLUE)


def test_fire_at_a_cloaking_device_doubles_the_range_and_takes_2_off():
    battle = continuum(system("cloaking_device")).plot("B1 cloak 1")
    # At 10 mu a beam 2 has two dice, and at 20 one. Only a 6 scores, as a 4 would.
    battle.order("R1 fire 1 at B1", 6, 5)
    assert battle["B1"].hull_lost == 1


def test_too_much_speed_voids_a_cloaking_device():
    battle = continuum(system("cloaking_device"), velocity=24).plot("B1 cloak 2; B1 +1")
    assert [event["cause"] for event in battle.events("appear")] == ["speed"]
    assert not battle["B1"].busy


@pytest.mark.parametrize(("lost", "vanishes"), [([], True), (["cloaking_field"], False)])
def test_a_cloaking_field_with_one_box_is_a_device(lost, vanishes):
    battle = continuum(system("cloaking_field"), systems_lost=lost).plot("B1 cloak 2")
    assert [event["vanishes"] for event in battle.events("cloak")] == [vanishes]


def test_continuum_counts_a_ship_that_ends_cloaked_as_destroyed():
    battle = continuum(CLOAK, turns=1).plot("B1 cloak 2")
    assert battle.game.score() == [0, int(battle["B1"].sheet.points)]


def deployed(*systems, **keys):
    design, _ = ship(*systems, **{"hull": 4, "thrust": 2} | keys)
    return design, {"velocity": 0}


def bogeys(blue, red, *xs, **keys):
    """B1 is at x = 100, and the red ships so many mu east of it."""
    battle = Battle(blue, red, blue_keys=WEST, red_keys=EAST | keys, bogeys=True)
    places = "; ".join(f"R{n} at {100 + x},100" for n, x in enumerate(xs, 1))
    return battle.order("B1 at 100,100").order(places)


def identified(battle):
    return [battle.game.state.ships[event["ship"]].tag for event in battle.events("appear")]


def test_ft_sen_1_bogeys_show_a_size_and_are_identified_within_36_mu():
    red = [deployed(), deployed(hull=9), deployed(hull=10), deployed(civilian=True)]
    battle = bogeys(deployed(), red, 50, 36, 36.5, 60)
    sizes = [bogey.size for bogey in battle.game.view(BLUE).known.bogeys if bogey.side == RED]
    assert sizes == ["cruiser", "capital", "escort", "merchant"]
    assert identified(battle.plot()) == ["B1", "R2"]


def test_ft_sen_2_a_scan_reveals_its_ship_and_a_bogey_for_each_fire_control():
    battle = bogeys(deployed(FC, FC), [deployed()] * 4, 54, 40, 54.5, 45).plot("B1 scan")
    assert identified(battle) == ["B1", "R2", "R4"]
    assert identified(battle.plot("B1 scan"))[3:] == ["R1"]


@pytest.mark.parametrize(
    ("sensors", "ecm", "rolls", "found"),
    [
        ("enhanced_sensors", [], [2], False),
        ("enhanced_sensors", [], [3], True),
        ("superior_sensors", [], [1], True),
        ("superior_sensors", [system("ecm")], [4, 4], False),
        ("superior_sensors", [system("area_ecm")], [4, 3], True),
    ],
)
def test_better_sensors_roll_for_further_bogeys(sensors, ecm, rolls, found):
    battle = bogeys(deployed(FC, system(sensors)), [deployed(), deployed(*ecm)], 40, 50)
    assert ("R2" in identified(battle.plot("B1 scan", rolls=rolls))) == found
    assert "sensors" not in kinds(battle, side_only(BLUE))


def test_ft_sen_3_a_weasel_looks_larger():
    battle = bogeys(deployed(system("capital_weasel")), deployed(system("cruiser_weasel")), 50)
    assert [bogey.size for bogey in battle.game.view(RED).known.bogeys] == ["capital", "cruiser"]


def test_a_dummy_sees_nothing_scores_nothing_and_is_removed():
    battle = bogeys(deployed(), deployed(), 90, 30, dummies=1).plot()
    assert identified(battle) == ["R2"]
    assert (battle["R2"].fate, battle["R2"].sheet.points) == (DESTROYED, 20)
    assert battle.game.score() == [0, 0]
    with pytest.raises(InputError, match="dummies: should be at most 1"):
        bogeys(deployed(), deployed(), dummies=2)


def test_bogeys_that_are_not_deployed_stand_where_only_their_side_was_shown():
    scenario = scenario_from(convoy("fleet-book"), "test").scenario
    red = [each.index for each in scenario.ships if each.side == RED]

    def places(ships):
        return [(ships[index].x, ships[index].y) for index in red]

    first_ships_places = set()
    for seed in range(20):
        game = scenario.start(SeededDice(seed))
        shown = places(game.view(RED).ships)
        assert places(game.view(BLUE).ships) == places(scenario.ships)
        game = scenario.resume(game.save())
        game.submit_text(BLUE, "pass")
        game.submit_text(RED, "R2 velocity 1" if seed % 2 else "pass")
        assert places(game.view(RED).ships) == shown
        first_ships_places.add(shown[0])
    assert first_ships_places == set(places(scenario.ships))


def test_a_bogey_must_reveal_itself_to_fire_from_afar():
    gunner = deployed(system("beam", 4, arcs=["F"]), FC, hull=10)
    battle = bogeys(gunner, deployed(), 40).plot(red="R1 reveal")
    assert battle.waiting == ("plot", BLUE, RED)
    battle.order("B1 reveal; B1 S3").order("pass", 6, 1, side=RED)
    assert battle.waiting == ("fire", BLUE)


def test_a_living_ship_has_its_power_in_the_turn_that_it_is_identified():
    living = next(name for name in playable_names() if name.startswith("Sa'Vasku"))
    sides = [{"name": name, "units": [{"design": living}]} for name in ("Blue", "Red")]
    keys = {"table": [40, 30], "options": {"bogeys": True}, "sides": sides}
    game = scenario_from(keys, "test").scenario.start(SeededDice(1))
    for side in (BLUE, RED) * 2:
        game.submit_text(side, "pass")
    assert game.decision == "fire"
    assert all(each.power > 0 for each in game.view(BLUE).ships)


PROBES = ["A ram B", "A fire 1 at B", "A targets B", "A P1", "A cloak 2", "A scan", "A 9+1:10"]


def changing(unit):
    """Its contents, without the large parts that the set-up fixes."""
    fixed = ("sheet", "fit", "start", "kind", "built", "warhead", "blast")
    names = [name for name in dir(unit) if name not in fixed and not name.startswith("_")]
    fields = {name: getattr(unit, name) for name in names}
    return {name: contents(value) for name, value in fields.items() if not callable(value)}


def received(keys, enemy, seed, turns, player="captain"):
    """What reaches Blue and a spectator at each decision, while `enemy` orders for Red.

    It stops at the decision that gives a secret of Red's away.
    """
    setup, journal, chance = scenario_from(keys, "test"), Journal(), random.Random(seed)
    game = setup.scenario.start(SeededDice(seed), journal)
    captain = make_captain("full-thrust", player, BLUE, SeededDice(seed))
    tags = [each.tag for each in setup.scenario.ships]
    audiences = (side_only(BLUE), EVERYONE)
    drawing = game_drawing("full-thrust", "test")
    narrators = [drawing.narrator(audience, setup.document) for audience in audiences]
    records, heard = [], [0, 0]
    while game.decision != "over" and game.state.turn <= turns:
        view = game.view(BLUE)
        record = [game.decision, game.owes(BLUE), game.owes(RED), game.has_hidden_units()]
        for n, narrator in enumerate(narrators):
            events = journal.seen_by(audiences[n])[heard[n] :]
            heard[n] += len(events)
            for event in events:
                narrator.hear(event)
                if event["kind"] in ("appear", "reflex_shown") and tags[event["ship"]][0] == "R":
                    return records, journal.events
            record += [events, deepcopy([step_data(step) for step in narrator.steps[-4:]])]
        record += [game.score(), game.state.dice.save(), view.enemy_ready, view.known.vanished]
        record += [contents(view.known.bogeys), view.known.unidentified, view.known.own.facts]
        record += [view.progress, [(each.fit.status, each.fit.modes) for each in view.ships]]
        units = [*view.ships, *view.groups, *view.markers, *view.mines, *view.discs]
        record.append([changing(each) for each in units])
        records.append(record)
        if game.owes(RED):
            record.append(seats_asked(game) if game.decision != "plot" else [])
            game.submit_text(RED, enemy(game))
            continue
        record.append(CHOICES["full-thrust"].choices(view))
        for probe in chance.sample(PROBES, 3):
            text = probe.replace("B", chance.choice(tags)).replace("A", chance.choice(tags), 1)
            record.append(answer(game, BLUE, text))
        if view.decision == "plot":
            record.append(game_from_view(view, SeededDice(seed)).save())
        game.submit(BLUE, captain.decide(view))
    return records, journal.events


def seats_asked(game):
    """The units whose seats a team of Red's is seen to wait for."""
    rules = TEAM_RULES["full-thrust"]
    return rules.awaited(rules.public(game, game.view(RED)), "")


def quiet_orders(game, tags, chance):
    """Whatever these ships may plot, and stay hidden."""
    view = game.view(RED)
    lines = []
    for own in (each for each in PlotPhase().actors(view) if each.tag in tags):
        for slot in PlotPhase().choices(view, own).slots:
            text = chance.choice(slot.options).text if slot.options else ""
            if text.split()[1:2] != ["cloak"] and text and chance.random() < 0.6:
                trial = game.copy()
                with suppress(Refusal):
                    plot = trial.parse(RED, "; ".join([*lines, text]))
                    trial.submit(RED, plot)
                    extras = plot.extras[own.index]
                    lines += [text] * (not extras.busy and not revealing_order(extras))
    return lines


def alike_while_secret(keys, enemies, seed, turns=3):
    """The decisions that were compared."""
    first, second = (received(keys, each, seed, turns, "random")[0] for each in enemies)
    for one, other in zip(first, second, strict=False):
        assert one == other
    return min(len(first), len(second))


EDITIONS = st.sampled_from(["fleet-book", "continuum"])


def cloaked_twins(seed, edition):
    def wandering(twin):
        chance = random.Random(f"{seed} {twin}")

        def order(game):
            view = game.view(RED)
            if game.decision != "plot":
                return "pass"
            own = next(each for each in view.ships if each.tag == "R1")
            moves = [move.text() for move in common_moves(view.table, own)] or ["-"]
            if view.turn == 1:  # in the open, where a Sa'Vasku is seen to pay for its move
                return f"R1 cloak {5 + twin}"
            move = [f"R1 {chance.choice(moves)}"] * (not own.sheet.powered and own.in_control())
            return "; ".join(move + quiet_orders(game, ["R1"], chance)) or "pass"

        return order

    return alike_while_secret(
        armoury(edition, seed, "cloak", gap=9), map(wandering, (0, 1)), seed, 4
    )


def bogey_twins(seed, edition):
    def standing(places):
        chance = random.Random(f"{seed} {places}")

        def order(game):
            if game.decision == "deploy":
                return deployment(places)
            tags = ["R1", "R2", "R3"] if game.decision == "plot" else []
            return "; ".join(quiet_orders(game, tags, chance)) or "pass"

        return order

    keys = armoury(edition, seed, gap=0, options={"bogeys": True})
    return alike_while_secret(keys, map(standing, ([0, 1, 2], [2, 0, 1])), seed)


def reflex_twins(seed, edition):
    def plotting(text):
        def order(game):
            own = game.view(RED).ships[3]
            able = own.in_control() and own.fit.has(REFLEX_FIELD)
            return text if able and game.decision == "plot" else "pass"

        return order

    keys = armoury(edition, seed, "reflex_field", gap=12 + seed % 4 * 8)
    return alike_while_secret(keys, map(plotting, ("R1 reflex", "pass")), seed)


@pytest.mark.parametrize("twins", [cloaked_twins, bogey_twins, reflex_twins])
@settings(quick, max_examples=3)
@given(st.integers(0, 10**6), EDITIONS)
def test_no_system_gives_a_secret_away(twins, seed, edition):
    assert twins(seed, edition) > 1


@settings(quick, max_examples=4)
@given(st.integers(0, 10**6), st.sampled_from(["fleet-book", "continuum"]))
def test_where_a_cloaked_ship_goes_changes_nothing_for_others(seed, edition):
    def wandering(twin):
        chance = random.Random(f"{seed} {twin}")

        def order(game):
            view = game.view(RED)
            if game.decision != "plot":
                return "pass"
            own = next(each for each in view.ships if each.tag == "R1")
            move = chance.choice([m for m in common_moves(view.table, own) if m.change <= 0])
            return f"R1 {move.text()}" + f"; R1 cloak {5 + twin}" * (view.turn == 1)

        return order

    keys = raid(edition)
    (first, events), (second, others) = (received(keys, wandering(n), seed, 4) for n in range(2))
    assert events != others
    assert first == second


@pytest.mark.parametrize("edition", ["fleet-book", "continuum"])
@pytest.mark.parametrize("arrives", [None, 2])
def test_where_a_ship_starts_cloaked_changes_nothing_for_others(edition, arrives):
    def starting(text):
        return lambda game: text if game.decision == "deploy" else "pass"

    keys = ambush(edition, arrives=arrives)
    orders = ["R1 at 56,46 course 9 velocity 6", "R1 at 100,80 course 6 velocity 1", "pass"]
    first, *others = (received(keys, starting(text), 1, 5)[0] for text in orders)
    assert len(first) > 6
    assert all(first == other for other in others)


@pytest.mark.parametrize("edition", ["fleet-book", "continuum"])
@pytest.mark.parametrize(("arrives", "appears"), [(None, 3), (2, 4)])
def test_ft_clk_2_a_ship_starts_cloaked_where_its_side_puts_it(edition, arrives, appears):
    journal, keys = Journal(), ambush(edition, arrives=arrives)
    game = scenario_from(keys, "test").scenario.start(SeededDice(1), journal)
    game.submit_text(RED, "R1 at 100,80 course 6 velocity 2")
    assert game.has_hidden_units()
    if arrives:
        with pytest.raises(Refusal, match="yet to arrive"):
            game.submit_text(RED, "R1 +1")
    while not (seen := [e for e in journal.seen_by(EVERYONE) if e["kind"] == "appear"]):
        turn = game.state.turn
        game.submit_text(BLUE if game.owes(BLUE) else RED, "pass")
    assert (turn, seen[0]["x"], seen[0]["y"]) == (appears, 100, 80 - 3 * 2)


def test_a_cloaked_ship_that_is_not_deployed_starts_where_only_its_side_was_shown():
    scenario, places = scenario_from(ambush("fleet-book"), "test").scenario, set()
    for seed in range(4):
        game = scenario.start(SeededDice(seed))
        shown = game.view(RED).ships[2]
        game.submit_text(RED, "pass")
        own = game.view(RED).ships[2]
        assert (own.x, own.y) == (shown.x, shown.y)
        places.add((own.x, own.y))
    assert len(places) == 4


@pytest.mark.parametrize(
    ("unit", "why"),
    [
        ({"at": [60, 50]}, "which the enemy could read"),
        ({"design": "Guard"}, "needs a design with a working `cloak`"),
        ({"systems_lost": "cloak"}, "needs a design with a working `cloak`"),
        ({"arrives": 7}, "lasts beyond the last turn"),
    ],
)
def test_a_unit_that_cannot_start_cloaked_is_refused(unit, why):
    with pytest.raises(InputError, match=why):
        scenario_from(ambush("fleet-book", **unit), "test")


@pytest.mark.parametrize(("lost", "cloaked_until"), [([], 3), (["cloak"], 0)])
def test_a_survivor_starts_cloaked_again_only_if_its_cloak_works(lost, cloaked_until):
    written = scenario_from(ambush("fleet-book"), "test")
    earlier = scenario_from(ambush("fleet-book", cloaked=0, systems_lost=lost), "test")
    setup = line_up(written, [forces_of(earlier).listed(side) for side in (BLUE, RED)]).setup
    assert setup.scenario.ships[2].start.cloaked_until == cloaked_until


def test_the_companion_refuses_a_ship_that_starts_cloaked():
    scenario = scenario_from(ambush("fleet-book"), "test").scenario
    with pytest.raises(Refusal, match="cannot start a ship `cloaked`"):
        play.start(scenario, SeededDice(1), Journal())


@settings(quick, max_examples=4)
@given(st.permutations(range(4)), st.integers(0, 99), st.sampled_from(["fleet-book", "continuum"]))
def test_which_bogey_is_which_changes_nothing_for_others(places, seed, edition):
    def standing(places):
        def order(game):
            if game.decision == "deploy":
                return deployment(places)
            moves = ["P1", "+1", "-", "S1-1"]
            lines = [f"R{n} {moves[place]}" for n, place in enumerate(places, 1)]
            return "; ".join(lines) if game.decision == "plot" else "pass"

        return order

    keys = convoy(edition)
    first, second = (received(keys, standing(each), seed, 3)[0] for each in (range(4), places))
    assert first == second


@pytest.mark.parametrize("edition", ["fleet-book", "continuum"])
@pytest.mark.parametrize("captains", [("random", "random"), ("cadet", "captain")])
def test_battles_with_secrets_play_out_and_save_at_every_decision(edition, captains):
    for seed in range(2):
        keys = raid(edition) | {"options": {"bogeys": seed > 0, "ramming": True}}
        for side in keys["sides"] if seed else []:
            side["dummies"] = 1
            side["units"] = [unit | {"at": None} for unit in side["units"]]
        keys["sides"][1]["units"] += [
            {"design": "Raider", "cloaked": 2, "arrives": turn} for turn in (None, 3)
        ]
        setup = scenario_from(keys, "test")
        battle = checked_battle(setup, seed, captains)
        assert saved_at_every_decision(setup, seed, captains).record() == battle.record()
        assert not battle.game.has_hidden_units()


@pytest.mark.parametrize(("order", "decision"), [("B1 reveal", "fire"), ("B1 scan", "plot")])
def test_sensors_that_scan_cannot_help_fire_astern(order, decision):
    """CON-SEN-2. R2 is the bogey to scan for."""
    hull = {"edition": "continuum", "mass": 60, "hull": 12, "thrust": 2}
    designs = {"Picket": hull | {"systems": [BEAM, FC, system("superior_sensors")]}, "Hulk": hull}
    red = [{"design": "Hulk", "at": [90, 95], "velocity": 0}, {"design": "Hulk"}]
    sides = [
        {"name": "Blue", "units": [{"design": "Picket", "course": 12, "velocity": 0}]} | WEST,
        {"name": "Red", "units": red} | EAST,
    ]
    keys = {"edition": "continuum", "table": [200, 200], "options": {"bogeys": True}}
    game = scenario_from(keys | {"designs": designs, "sides": sides}, "test").scenario.start(
        SeededDice(1)
    )
    for side, text in enumerate(["B1 at 90,100", "R2 at 190,10", f"{order}; B1 +1", "pass"]):
        game.submit_text(side % 2, text)
    assert game.decision == decision


@pytest.mark.parametrize("seed", range(8))
def test_a_cloaked_ship_that_nobody_places_heads_for_the_middle_of_the_table(seed):
    view = scenario_from(ambush("fleet-book"), "test").scenario.start(SeededDice(seed)).view(RED)
    hidden = next(each for each in view.ships if each.tag == "R1")
    dx, dy = view.table.width / 2 - hidden.x, view.table.height / 2 - hidden.y
    ahead = hidden.drift_x * dx + hidden.drift_y * dy
    assert ahead >= math.hypot(dx, dy) * math.cos(math.radians(15.01))
