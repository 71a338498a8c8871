"""How `captain` plays a scenario: goals, terrain, a halted enemy, deployment and withdrawal."""

import math
from collections import Counter

import pytest
from support.tabletop import FC, disc, system

from firecon.battles.battle import Battle
from firecon.captains.thrust.captain import ThrustCaptain
from firecon.captains.thrust.missions import importance, way_round
from firecon.captains.thrust.piloting.flank import best_flank
from firecon.captains.thrust.piloting.fleet import plot_fleet
from firecon.captains.thrust.piloting.outlook import forecasts
from firecon.captains.thrust.search.even_dice import EvenDice
from firecon.captains.thrust.weights import STEADY
from firecon.core.dice import SeededDice
from firecon.files.scenarios import scenario_from
from firecon.thrust.model.ship import DESTROYED, FIGHTING, FLED, SAFE
from firecon.thrust.space.moves import Arrival

BOTH = pytest.mark.parametrize("movement", ["cinematic", "vector"])


def design(*systems, thrust=4, hull=20, **keys):
    return {"mass": 120, "hull": hull, "thrust": thrust, "systems": list(systems), **keys}


DESIGNS = {
    "Gunboat": design(system("beam", 2, "all", 4), FC, ftl=True),
    "Hauler": design(thrust=2),
    "Buoy": design(thrust=0, hull=60),
    "Fort": design(system("beam", 3, "all", 3), FC, thrust=0),
}


def unit(kind, x, y, course=3, velocity=0, **keys):
    return {"design": kind, "at": [x, y], "course": course, "velocity": velocity, **keys}


FAR_OFF = {"units": [unit("Buoy", 5, 78)]}


def setup(blue, red=FAR_OFF, **keys):
    sides = [{"name": "Blue", **blue}, {"name": "Red", **red}]
    keys = {"table": [120, 80], "turns": 10, "designs": DESIGNS, "sides": sides} | keys
    return scenario_from(keys, "test")


def opening(*sides, **keys):
    return setup(*sides, **keys).scenario.start(SeededDice(1)).view(0)


def fought(game, captains=("captain", "captain"), seed=1):
    battle = Battle(game, seed, captains)
    battle.finish()
    return battle.game


def convoy(*units, count=1):
    goal = {"what": "safe", "of": "Hauler", "count": count}
    return {"safe_edge": "east", "goals": [goal], "units": list(units)}


@BOTH
@pytest.mark.parametrize("course", [12, 3, 6])
def test_a_freighter_runs_for_its_safe_edge(movement, course):
    end = fought(setup(convoy(unit("Hauler", 40, 40, course, 4)), movement=movement))
    assert end.view(0).ships[0].fate == SAFE


def test_it_runs_when_only_the_enemys_goal_names_its_ships():
    blue = {"safe_edge": "east", "wins_by_default": True, "units": [unit("Hauler", 60, 40)]}
    red = FAR_OFF | {"goals": [{"what": "not_safe", "of": "Hauler"}]}
    assert fought(setup(blue, red)).view(0).ships[0].fate == SAFE


@BOTH
@pytest.mark.parametrize("y", [36, 40, 45])
def test_a_runner_goes_round_a_planet(movement, y):
    planet = disc("planet", (60, 40), 10)
    game = setup(convoy(unit("Hauler", 10, y, 3, 8)), terrain=[planet], movement=movement)
    assert fought(game).view(0).ships[0].fate == SAFE


def test_the_way_round_is_a_tangent_with_room_to_spare():
    view = opening({"units": [unit("Hauler", 20, 41)]}, terrain=[disc("planet", (60, 40), 8)])
    x, y = way_round(view.table, view.ships[0], 100, 41, 0)
    # The planet's distance from the line, by the cross product.
    assert ((y - 41) * 40 + (x - 20)) / 80 == pytest.approx(8 + 2)
    assert math.hypot(x - 20, y - 41) == pytest.approx(80)


def test_it_steers_for_where_a_drifting_asteroid_will_not_be():
    rock = disc("asteroid", (44, 50), 3, course=6, velocity=10)  # it crosses y = 40 this turn
    view = opening(convoy(unit("Hauler", 30, 40, 3, 14)), terrain=[rock])
    end = Arrival(view.ships[0], plot_fleet(view).moves[0])
    assert math.hypot(end.x - 44, end.y - 40) >= 3


@BOTH
@pytest.mark.parametrize("what", ["reached", "held"])
def test_it_reaches_a_region_and_holds_one(movement, what):
    goal = {"what": what, "at": [80, 20], "radius": 6} | ({"turns": 3} if what == "held" else {})
    blue = {"goals": [goal], "units": [unit("Gunboat", 30, 50, 3, 8)]}
    red = FAR_OFF | {"wins_by_default": True}
    assert fought(setup(blue, red, movement=movement)).outcome().met == [True]


def test_an_escort_stays_with_its_ward_rather_than_chase_a_bystander():
    blue = convoy(unit("Hauler", 20, 20, 3, 6), unit("Gunboat", 20, 26, 3, 6))
    hauler, escort, _ = fought(setup(blue, turns=6)).view(0).ships
    assert hauler.range_to(escort) < 20


def test_a_hunter_shoots_the_ship_that_its_goal_names():
    blue = {"goals": [{"what": "destroyed", "of": "Prize"}], "units": [unit("Fort", 50, 40)]}
    red = {"units": [unit("Buoy", 55, 40), unit("Buoy", 50, 55, name="Prize")]}
    _, nearer, prize = fought(setup(blue, red, turns=1)).view(0).ships
    assert (nearer.hull_lost, prize.hull_lost > 0) == (0, True)


@BOTH
def test_a_hunter_runs_down_a_runner(movement):
    red = convoy(unit("Hauler", 40, 40, 3, 4))
    blue = {"goals": [{"what": "not_safe"}], "units": [unit("Gunboat", 5, 30, 3, 10)] * 3}
    assert fought(setup(blue, red, movement=movement)).view(0).ships[3].fate == DESTROYED


def test_a_ship_matters_less_the_more_there_are_that_could_do_its_job():
    def of_one_among(count):
        goal = {"what": "reached", "at": [80, 20], "radius": 6}
        view = opening({"goals": [goal], "units": [unit("Hauler", 9, 9)] * count})
        return importance(view.table, view.ships[0]), importance(view.table, view.ships[-1])

    assert of_one_among(1)[0] > of_one_among(6)[0] > of_one_among(6)[1] == 1


def test_an_unarmed_ship_ends_its_move_behind_an_asteroid():
    blue = {"units": [unit("Hauler", 60, 36, 12, 3)]}
    view = opening(blue, {"units": [unit("Fort", 40, 40)]}, terrain=[disc("asteroid", (54, 41), 1)])
    end = Arrival(view.ships[0], plot_fleet(view).moves[0])
    assert view.table.is_clear(40, 40, 60, 39)
    assert not view.table.is_clear(40, 40, end.x, end.y)


def test_a_halted_line_is_attacked_from_within_range_of_one_end_only():
    red = {"units": [unit("Gunboat", x, 60, 6) for x in (52, 56, 60, 64, 68)]}
    view = opening({"units": [unit("Gunboat", 60, 20, 12, 6)] * 5}, red)
    outlook = forecasts(view, view.friends(), view.enemies(), STEADY)
    x, y = best_flank(view.table, view.friends(), outlook, STEADY)
    bands = sorted(math.ceil(math.hypot(x - ship.x, y - ship.y) / 12) for ship in view.enemies())
    assert bands[0] <= 2  # a class 2 beam reaches 24 mu
    assert bands[0] < bands[1]


@pytest.mark.parametrize("seed", range(6))
def test_it_deploys_in_its_zone_clear_of_rocks_and_heading_for_its_goal(seed):
    blue = convoy({"design": "Hauler", "count": 3}, {"design": "Gunboat"})
    blue |= {"edge": "west", "deploy": {"zone": [[0, 0], [12, 80]], "velocity": [4, 9]}}
    rocks = [disc("asteroid", (10, y), 3) for y in (15, 40, 65)]
    game = setup(blue, terrain=rocks).scenario.start(SeededDice(1))
    game.submit(0, ThrustCaptain(SeededDice(seed)).decide(game.view(0)))
    assert {ship.course for ship in game.view(0).friends()} == {3}


def test_the_dice_vary_where_it_deploys():
    view = opening(*[{"units": [{"design": "Gunboat"}]}] * 2, engagement="standard")
    lanes = {ThrustCaptain(SeededDice(seed)).deploy(view).stations[0].y for seed in range(8)}
    assert len(lanes) > 2


@pytest.mark.parametrize(
    ("half", "friend_at", "fate"), [(True, 5, FLED), (False, 5, FIGHTING), (True, 37, FIGHTING)]
)
def test_a_cripple_jumps_if_that_saves_half_its_points_and_risks_no_friend(half, friend_at, fate):
    blue = {"units": [unit("Gunboat", 50, 40), unit("Buoy", 50, friend_at)]}
    red = {"units": [unit("Fort", 80, 40)]}
    scenario = setup(blue, red, options={"retreat_at_half": half}).scenario
    saved = scenario.start(SeededDice(1)).save()
    saved["ships"][0]["hull_lost"] = 18
    game, captain = scenario.resume(saved), ThrustCaptain(SeededDice(1))
    while game.view(0).turn < 3:  # nobody fires
        side = game.next_side()
        if (side, game.view(side).decision) == (0, "plot"):
            game.submit(side, captain.decide(game.view(side)))
        else:
            game.submit_text(side, "pass")
    assert game.view(0).ships[0].fate == fate


@pytest.mark.parametrize(("forts", "jumps"), [(1, False), (9, True)])
def test_a_scratched_ship_breaks_off_only_when_the_fight_is_lost(forts, jumps):
    red = {"units": [unit("Fort", 110, 40)] * forts}
    game = setup({"units": [unit("Gunboat", 50, 40)]}, red, options={"retreat_at_half": True})
    saved = game.scenario.start(SeededDice(1)).save()
    saved["ships"][0]["hull_lost"] = 2
    plot = ThrustCaptain(SeededDice(1)).plot(game.scenario.resume(saved).view(0))
    assert any(extras.jump for extras in plot.extras.values()) == jumps


def test_even_dice_show_each_face_once_in_six_rolls_in_any_order():
    dice = EvenDice(SeededDice(1))
    runs = [tuple(dice.roll() for _ in range(6)) for _ in range(600)]
    assert {tuple(sorted(run)) for run in runs} == {(1, 2, 3, 4, 5, 6)}
    assert min(Counter(run[0] for run in runs).values()) > 70


@pytest.mark.parametrize("captain", ["captain", "cadet"])
def test_a_base_that_an_asteroid_has_drifted_over_launches_nothing(captain):
    silo = design(system("salvo_rack", count=2), FC, thrust=0)
    blue = {"units": [unit("Silo", 50, 40, base=True, radius=1)]}
    rock = disc("asteroid", (50, 45), 3, course=6, velocity=4)
    red = {"units": [unit("Buoy", 65, 40, 9, 0, arrives=2)]}
    game = setup(blue, red, terrain=[rock], designs=DESIGNS | {"Silo": silo}, turns=2)
    assert fought(game, (captain, "captain")).view(0).ships[1].hull_lost == 0
