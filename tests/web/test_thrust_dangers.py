"""What the Full Thrust page is told of terrain and edges, against figures from the rules."""

import pytest
from support.tabletop import BLUE, FC, Battle, disc, off, ship, system

from firecon.battles.choices import thrust as forms


def straight_on(velocity, at=(100, 100), **keys):
    """What is said of that move by a ship of thrust 4, among its dots and once it is chosen."""
    battle = Battle(ship(at=at, velocity=velocity, thrust=4), ship(at=(20, 20)), **keys)
    view = battle.game.view(BLUE)
    (ghost,) = forms.choices(view)["ghosts"]
    said = {key: ghost[key] for key in ("danger", "safe") if key in ghost}
    assert forms.details(view, None, {"B1"})["B1"]["risks"].get("-", {}) == said
    return said


@pytest.mark.parametrize(
    ("kind", "velocity", "danger"),
    [
        ("asteroid", 5, None),  # FT-AST-2: it dodges on a die of velocity less thrust
        ("asteroid", 7, "33% risk of crashing into It: it dodges on 3+"),
        ("asteroid", 11, "Crashes into It"),
        ("planet", 5, "Crashes into It"),
        ("dust_cloud", 12, None),  # FT-TER-1: above 12, a beam's die
        ("dust_cloud", 13, "Flies through It: 0.8 damage on average"),
        ("meteors", 5, None),  # FT-TER-3: a die for each full 6
        ("meteors", 12, "Flies through It: 7.0 damage on average"),
    ],
)
def test_a_move_through_terrain_is_warned_of_with_its_odds(kind, velocity, danger):
    said = straight_on(velocity, terrain=[disc(kind, off(3), 1, name="It")])
    assert said.get("danger") == danger


def test_a_drifting_asteroid_is_met_where_it_will_be():
    rock = disc("asteroid", (95, 111), 1, name="It", course=3, velocity=5)
    assert straight_on(11, terrain=[rock]) == {"danger": "Crashes into It"}
    assert straight_on(11, terrain=[rock | {"at": [100, 111]}]) == {}


@pytest.mark.parametrize(("radius", "doomed"), [(1, False), (9, True)])
def test_a_move_that_leaves_no_way_round_a_planet_is_warned_of(radius, doomed):
    """It ends at 112, and then goes at least 10 mu, turning at most one point."""
    planet = disc("planet", (100, 123), radius, name="Mars")
    battle = Battle(ship(velocity=12, thrust=2), ship(at=(20, 20)), terrain=[planet])
    (ghost,) = forms.choices(battle.game.view(BLUE))["ghosts"]
    assert ghost.get("danger") == ("Next turn it cannot steer clear of Mars" if doomed else None)


def test_only_the_safe_edge_is_left_without_a_warning():
    assert straight_on(8, (100, 195), blue_keys={"safe_edge": "north"}) == {"safe": True}
    said = straight_on(8, (100, 195), blue_keys={"safe_edge": "east"})
    assert said.keys() == {"danger"} and said["danger"].startswith("Leaves the table")


def test_a_side_with_nothing_to_plot_is_told_when_a_ship_comes():
    battle = Battle(ship(load={"arrives": 3}), ship(at=(20, 20)))
    choices = forms.choices(battle.game.view(BLUE))
    assert choices["units"] == [] and "arrives on turn 3" in choices["prompt"]


def about_to_fire(terrain, *others):
    blue = ship(system("beam", 1), FC)
    return Battle(blue, [ship(at=off(10)), *others], terrain=[terrain]).plot().game


def test_odds_through_dust_allow_for_the_lock_and_the_screen():
    """FT-TER-1. Against screen 1 a die scores 1 on a 5, and on a 6 scores 2 and rolls again."""
    game = about_to_fire(disc("dust_cloud", off(5), 2))
    view, mean = game.view(BLUE), (1 + 2 + 0.8) / 6 / 2
    unit = forms.details(view, None, {"B1"})["B1"]
    assert unit["slots"][0]["options"][0]["mean"] == pytest.approx(mean)
    assert unit["targets"][0]["note"].endswith("through dust (50% to lock on, screen 1)")
    odds = forms.odds_of(view, game.check_text(BLUE, "B1 fire 1 at R1"))["odds"]["R1"]
    assert odds["hull_mean"] == pytest.approx(mean)


def test_a_hidden_enemy_is_not_offered_and_says_what_hides_it():
    game = about_to_fire(disc("asteroid", off(5), 2, name="Ceres"), ship(at=off(10, 60)))
    unit = forms.details(game.view(BLUE), None, {"B1"})["B1"]
    assert [target["tag"] for target in unit["targets"]] == ["R2"]
    assert [(each["tag"], each["note"]) for each in unit["blocked"]] == [("R1", "behind Ceres")]
