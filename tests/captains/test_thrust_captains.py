"""What the Full Thrust captains are meant to do, seen in whole battles and set pieces."""

from collections import Counter
from pathlib import Path

import pytest
from support.scenarios import open_table

import firecon
from firecon.battles.battle import Battle
from firecon.core.journal import REFEREE
from firecon.files.scenarios import scenario_from
from firecon.thrust.orders import Fire

LINE = Path(__file__).parents[2] / "bench/line.toml"


def set_piece(blue, red, captains=("captain", "cadet"), seed=1, **keys):
    def units(fleet):
        return [
            {"design": design, "at": at, "course": course, "velocity": velocity}
            for design, at, course, velocity in fleet
        ]

    sides = [{"name": "Blue", "units": units(blue)}, {"name": "Red", "units": units(red)}]
    return Battle(scenario_from({"sides": sides, **keys}, "test"), seed, captains)


def events(battle, kind):
    return [event for event in battle.finish().seen_by(REFEREE) if event["kind"] == kind]


@pytest.mark.parametrize("captain", ["captain", "cadet"])
@pytest.mark.parametrize("course", [2, 3, 4])
def test_a_ship_running_for_the_edge_is_saved(captain, course):
    blue = [("Furious", [50, 24], course, 12)]
    red = [("Light Freighter", [71, 46], 9, 0)]
    fates = events(set_piece(blue, red, (captain, "cadet")), "fate")
    assert [fate for fate in fates if fate["fate"] == "fled"] == []


def test_cadet_fires_everything_at_the_nearest_enemy():
    red = [("Harrison", [36, 40], 6, 0), ("Bulk Carrier", [36, 30], 6, 0)]
    battle = set_piece([("Victoria", [36, 20], 12, 0)], red, ("cadet", "cadet"), turns=1)
    shots = [shot for shot in events(battle, "shot") if shot["ship"] == 0]
    assert {shot["target"] for shot in shots} == {2}
    assert len(shots) >= 8  # six beams and two torpedoes


def test_captain_finishes_the_cripple_and_spreads_what_would_be_overkill():
    red = [("Furious", [33, 28], 12, 0), ("Furious", [39, 28], 12, 0)]
    battle = set_piece([("Victoria", [36, 20], 12, 0)], red)
    saved = battle.game.save()
    saved["ships"][2].update(hull_lost=17, armour=[0])
    game = battle.setup.scenario.resume(saved)
    for side in (0, 1):
        game.submit_text(side, "pass")
    if game.owes(1):
        game.submit_text(1, "pass")
    order = battle.captains[0].decide(game.view(0))
    assert isinstance(order, Fire)
    assert {shot.target for shot in order.shots} == {1, 2}


def test_captain_leads_a_moving_target_with_its_torpedoes():
    # Thrust 1 at velocity 14 ends near (43, 30); a marker on its present place would fall short.
    battle = set_piece([("Storm", [36, 16], 12, 0)], [("Bulk Carrier", [29, 30], 3, 14)], turns=1)
    blasts = events(battle, "blast")
    assert [(blast["target"], len(blast["dice"])) for blast in blasts] == [(1, 3)] * 3


@pytest.mark.slow
def test_captain_keeps_clear_of_its_own_blasts_and_on_the_table():
    damage, fates = Counter(), Counter()
    for seed in range(15):
        story = firecon.fight(open_table("siege-of-sol"), seed).seen_by(REFEREE)
        ships = story[0]["ships"]
        for event in story:
            if event["kind"] == "blast":
                damage[ships[event["target"]]["side"]] += event["damage"]
            elif event["kind"] == "fate":
                fates[event["fate"]] += 1
    assert damage[0] * 10 < damage[1]
    assert fates["fled"] * 10 < fates["destroyed"]


def test_any_object_with_decide_can_captain():
    class Deputy:
        def __init__(self):
            self.cadet = Battle(firecon.load_scenario(LINE), 1, ("cadet", "cadet")).captains[0]

        def decide(self, view):
            return self.cadet.decide(view)

    mine = firecon.fight(LINE, 1, (Deputy(), "captain"))
    assert mine.events == firecon.fight(LINE, 1, ("cadet", "captain")).events
    assert mine.seats[0].captain == "Deputy"
