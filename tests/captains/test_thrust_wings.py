"""How `captain` uses fighters, ordnance and shrouds, in set pieces and whole battles."""

import tomllib
from collections import Counter
from pathlib import Path

import pytest
from support.scenarios import open_table
from support.tabletop import BEAM, FC, PDS, off, ship, system

import firecon
from firecon.battles.battle import Battle
from firecon.captains.thrust.repairs import system_worth
from firecon.core.journal import REFEREE
from firecon.files.scenarios import scenario_from

SEEDS = range(6)


def unit(*systems, at=(100, 100), course=12, velocity=0, load=None, **design):
    design, place = ship(*systems, at=at, course=course, velocity=velocity, **design)
    return design, place | (load or {})


def carrier(*fighters, extra=(), **keys):
    hangars = system("hangar", count=len(fighters))
    return unit(hangars, FC, *extra, load={"fighters": list(fighters)}, **keys)


def foe(*systems, distance=20, degrees=0, **keys):
    return unit(*systems, FC, at=off(distance, degrees), course=6, **keys)


def story(blue, red, turns=1, seed=1, enemy="cadet", **keys):
    """The events of a battle in which `captain` has the first fleet, each with its turn."""
    designs, sides = {}, []
    for name, fleet in (("Blue", blue), ("Red", red)):
        units = []
        for design, place in fleet:
            key = f"Ship {len(designs)}"
            designs[key] = design
            units.append({"design": key, **place})
        sides.append({"name": name, "units": units})
    keys = {"table": [200, 200], "turns": turns, "designs": designs, "sides": sides} | keys
    battle = Battle(scenario_from(keys, "test"), seed, ("captain", enemy))
    events, turn = [], 0
    for event in battle.finish().seen_by(REFEREE):
        turn = event["turn"] if event["kind"] == "turn" else turn
        events.append({**event, "turn": turn})
    return events


def only(events, kind, **keys):
    return [e for e in events if e["kind"] == kind and all(e[k] == v for k, v in keys.items())]


def test_a_carrier_coasts_to_launch_all_its_groups():
    events = story([carrier("standard", "attack", thrust=4, velocity=4)], [foe(distance=60)], 3)
    assert len(only(events, "take_off", turn=1)) == 2
    move = only(events, "move", ship=0)[0]
    assert (move["course"], move["velocity"]) == (12, 4)


def test_a_carrier_does_not_coast_off_the_table_to_launch():
    blue = [carrier("standard", thrust=6, velocity=8, at=(100, 193))]
    events = story(blue, [foe()], 5)
    assert only(events, "fate", fate="fled") == []
    assert only(events, "take_off")[0]["turn"] > 1


def test_groups_strike_together_at_the_ship_with_less_point_defence():
    red = [foe(system("pds", count=9), degrees=-30), foe(PDS, degrees=30)]
    runs = only(story([carrier("standard", "standard", "attack")], red, 4), "run_in", turn=1)
    assert [run["target"] for run in runs] == [2, 2, 2]


def test_a_lone_group_keeps_away_from_massed_point_defence():
    events = story([carrier("standard")], [foe(system("pds", count=12))], 6)
    assert [run for run in only(events, "run_in") if run["turn"] < 5] == []  # until the last turns


def test_fighters_lead_a_moving_ship_and_save_their_endurance():
    red = [unit(at=(86, 118), course=3, velocity=14)]
    assert only(story([carrier("standard")], red), "strafe")[0]["endurance"] == 5


def test_fighters_dash_to_reach_a_distant_ship():
    assert only(story([carrier("standard")], [foe(distance=37)]), "strafe")[0]["endurance"] == 4


def test_interceptors_go_for_enemy_bombers():
    red = [carrier("torpedo", at=off(40), course=6)]
    assert only(story([carrier("interceptor")], red, 2), "dogfight", group=0)


def test_interceptors_screen_their_ship_and_shoot_at_salvoes():
    events = story([carrier("interceptor")], [foe(system("salvo_rack"))])
    assert only(events, "fly", ward_ship=0)
    assert only(events, "interception", group=0)


def test_a_screen_is_engaged_so_that_the_bombers_get_through():
    blue = [carrier("interceptor", "attack", "attack")]
    red = [carrier("interceptor", at=off(56), course=6)]
    for seed in SEEDS:
        events = story(blue, red, 5, seed, "captain")
        assert only(events, "dogfight", group=0)
        assert only(events, "run_in", target=1)


def test_torpedo_fighters_rearm_only_if_there_is_time_to_strike_again():
    assert only(story([carrier("torpedo")], [foe()], 8), "recovery", turn=2)
    assert only(story([carrier("torpedo")], [foe()], 3), "recovery") == []


@pytest.mark.parametrize(("mass", "braves"), [(100, False), (800, True)])
def test_a_screen_leaves_a_blast_unless_its_ship_is_worth_dying_for(mass, braves):
    red = [foe(system("plasma_bolt_launcher", 4))]
    events = story([carrier("interceptor", mass=mass, hull=80)], red, 2)
    assert only(events, "burst")
    assert bool(only(events, "interception")) == braves
    assert braves or only(events, "fighters_lost") == []


@pytest.mark.parametrize("movement", ["cinematic", "vector"])
def test_salvoes_lead_a_moving_ship(movement):
    red = [unit(at=(86, 118), course=3, velocity=14)]
    events = story([unit(system("salvo_rack"), FC)], red, movement=movement)
    assert only(events, "impact", target=1)


@pytest.mark.parametrize(("distance", "left"), [(20, [0, 1]), (34, [1, 0])])
def test_an_er_salvo_is_drawn_only_for_a_long_shot(distance, left):
    systems = system("salvo_launcher"), system("magazine", mass=5), FC
    events = story([unit(*systems, load={"er_salvoes": 1})], [foe(distance=distance)])
    assert only(events, "launch")[0]["salvoes"] == left
    assert only(events, "impact")


def test_a_bolt_is_placed_clear_of_a_friend_beside_its_target():
    blue = [unit(system("plasma_bolt_launcher", 3), FC), unit(at=off(16))]
    assert [blast["target"] for blast in only(story(blue, [foe()]), "blast")] == [2]


@pytest.mark.parametrize("warhead", ["standard", "emp", "needle"])
def test_a_heavy_missile_is_steered_onto_a_ship_off_the_bow(warhead):
    blue = [unit(system("heavy_missile"), FC, load={"missiles": warhead})]
    assert only(story(blue, [foe(distance=30, degrees=40)], 3), "impact", target=1)


def test_an_adfc_ship_covers_a_friend_against_fighters():
    blue = [unit(FC), unit(system("pds", count=3), system("adfc"), at=off(4, 180))]
    events = story(blue, [carrier("standard", at=off(20), course=6)])
    assert len(only(events, "defence", ship=1, covering=0)) == 3


def test_a_scattergun_covers_a_friend_without_an_adfc():
    blue = [unit(FC), unit(system("scattergun"), at=off(4, 180))]
    assert only(story(blue, [foe(system("salvo_rack"))]), "defence", ship=1, covering=0)


def test_a_magazine_is_worth_repairing_only_while_it_holds_salvoes():
    sides = [{"name": name, "units": [{"design": "Suffren"}]} for name in ("Blue", "Red")]
    full = Battle(scenario_from({"sides": sides}, "test"), 1).game.view(0).ships[0]
    empty = full.copy()
    empty.salvoes = [0, 0]
    named = {system.name: system for system in full.sheet.systems}
    for name in ("Magazine", "Salvo launcher"):
        pds = system_worth(full, named["PDS"])
        assert system_worth(empty, named[name]) < pds < system_worth(full, named[name])


@pytest.mark.parametrize(("distance", "defends"), [(10, False), (20, True)])
def test_a_close_range_pulser_defends_only_when_it_has_no_better_shot(distance, defends):
    blue = [unit(system("pulser", arcs=["FP", "F", "FS"]), FC, load={"pulsers": "c"})]
    events = story(blue, [foe(system("salvo_rack"), distance=distance)])
    assert bool(only(events, "defence")) == defends


@pytest.mark.parametrize(("guns", "raised"), [(1, True), (30, False)])
def test_a_shroud_goes_up_when_it_saves_more_than_the_guns_would_win(guns, raised):
    blue = [unit(BEAM | {"count": guns}, system("vapour_shroud"), FC)]
    events = story(blue, [foe(BEAM | {"count": 20}, distance=8)])
    assert bool(only(events, "shroud")) == raised


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "kinds"),
    [
        (
            "carrier-strike",
            ["take_off", "dogfight", "strafe", "interception", "impact", "recovery"],
        ),
        ("phalon-raid", ["blast", "defence", "shroud"]),
    ],
)
def test_every_kind_of_weapon_is_used_and_either_side_can_win(name, kinds):
    seen, winners = Counter(), Counter()
    for seed in range(16):
        events = firecon.fight(open_table(name), seed).seen_by(REFEREE)
        seen.update(event["kind"] for event in events)
        winners[events[-1]["winner"]] += 1
    assert [kind for kind in kinds if not seen[kind]] == []
    assert min(winners[0], winners[1]) >= 2


@pytest.mark.parametrize(
    ("name", "side", "battles", "least"),
    [
        ("carrier-strike", 0, 8, 6),
        ("carrier-strike", 1, 8, 6),
        ("phalon-raid", 0, 8, 6),
        # It wins about 70% with this fleet, so eight battles would tell nothing.
        pytest.param("phalon-raid", 1, 100, 60, marks=pytest.mark.slow),
    ],
)
def test_captain_beats_cadet_in_a_mirror_match_of_either_fleet(name, side, battles, least):
    keys = tomllib.loads(Path(open_table(name)).read_text(encoding="utf-8"))
    units = [{k: v for k, v in u.items() if k != "name"} for u in keys["sides"][side]["units"]]
    setup = scenario_from({"sides": [{"name": n, "units": units} for n in ("A", "B")]}, "test")
    ends = [
        Battle(setup, seed, ("captain", "cadet")).finish().seen_by(REFEREE)[-1]
        for seed in range(battles)
    ]
    assert [end["winner"] for end in ends].count(0) >= least
