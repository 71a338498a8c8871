"""Fleet files, on the command line and in scenarios."""

import shutil
from pathlib import Path

import pytest

import firecon
from firecon.battles.replay import verify
from firecon.core.journal import REFEREE
from firecon.files.thrust.rules import standard_rules
from firecon.thrust.design.advice import break_points, least_mass
from firecon.thrust.design.construction import price
from firecon.thrust.design.ship_design import Design, Fitting

SAMPLES = Path(__file__).parents[1] / "data/format-1"


@pytest.fixture
def fleet(tmp_path):
    for name in ("squadron.toml", "picket.toml"):
        shutil.copy(SAMPLES / name, tmp_path)
    return tmp_path / "squadron.toml"


def test_the_first_format_opens_with_names_and_load_outs(run, fleet):
    ships = run("check", fleet, "--json").json
    # The Asteroid is printed at 326; interceptors cost 18 and torpedo fighters 36.
    listed = [(ship["ship_name"], ship["npv_loaded"]) for ship in ships]
    assert listed == [("Vigil", 124), ("Ward", 124), ("Ceres", 380), ("Barge", 36)]
    assert "Squadron: 4 ships, 664 NPV, within its limit of 1000." in run("check", fleet).out


def test_a_fleet_over_its_limit_fails_the_check(run, fleet):
    fleet.write_text(fleet.read_text().replace("1000", "600"))
    result = run("check", fleet, "--json")
    assert (result.status, len(result.json)) == (1, 4)
    assert "over its limit of 600" in result.err


def test_every_bad_line_is_reported_and_a_fleet_cannot_hold_itself(run, fleet):
    fleet.write_text(fleet.read_text().replace("picket", "squadron").replace("torpedo", "torpdo"))
    error = run("check", fleet).err
    assert "ships[1]: " in error
    assert "is a fleet, and one ship is wanted here" in error
    assert 'did you mean "torpedo"' in error


@pytest.mark.parametrize("suffix", ["toml", "json"])
def test_a_converted_fleet_fights_in_a_scenario_whose_record_needs_no_file(run, fleet, suffix):
    converted = fleet.with_name(f"converted.{suffix}")
    assert run("convert", fleet, "-o", converted).status == 0
    scenario = fleet.with_name("battle.toml")
    scenario.write_text(
        f'turns = 2\n[[sides]]\nname = "Blue"\nfleet = "{converted.name}"\n'
        '[[sides]]\nname = "Red"\nunits = [{ design = "Lake" }]'
    )
    record = firecon.fight(scenario, seed=1)
    converted.unlink()
    start = record.seen_by(REFEREE)[0]
    assert [ship["name"] for ship in start["ships"]] == ["Vigil", "Ward", "Ceres", "Barge", "Lake"]
    assert [group["type"] for group in start["groups"]] == ["interceptor", "torpedo"]
    assert verify(record) is None


def test_convert_never_replaces_what_it_reads(run, fleet):
    for target in (fleet, fleet.with_name("picket.toml")):
        before = target.read_text()
        assert run("convert", fleet, "-o", target).status == 2
        assert target.read_text() == before


@pytest.mark.parametrize("thrust", [0, 3, 6, 9])
def test_the_least_mass_is_the_first_that_fits(thrust):
    rules = standard_rules()

    def ship(mass):
        return Design(
            "X", mass, thrust, 9, (Fitting("screen", size=1), Fitting("pds", 7)), ftl=True
        )

    fits = next(mass for mass in range(1, 200) if price(ship(mass), rules).mass_used <= mass)
    assert least_mass(ship(100), rules) == fits
    assert least_mass(Design("X", 10, 19, 2, ftl=True), rules) is None


def test_a_break_point_is_pointed_out():
    # Thrust 4 and FTL take 5 + 3 of 25 mass and 5 + 2 of 24, leaving 17 in both.
    advice = break_points(Design("X", 25, 4, 8, ftl=True), standard_rules())
    assert advice[0] == "One mass less, 24, carries the same load."


@pytest.mark.parametrize(("cost", "cpv"), [(24, 84), (30, 90)])
def test_ft_build_8_long_range_fighters_cost_42_more_in_cpv(run, tmp_path, cost, cpv):
    """Empty, it is 11²/100 = 1, hull 8 and hangar 9. The book's group costs 24."""
    ship, rules = tmp_path / "perch.toml", tmp_path / "rules.toml"
    ship.write_text(
        'name = "Perch"\nmass = 20\nhull = 4\nthrust = 0\nsystems = [{ kind = "hangar" }]\n'
        'loadout = { fighters = "long_range" }'
    )
    rules.write_text(f"[fighters.long_range]\ncost = {cost}")
    assert run("check", ship, "--rules", rules, "--json").json[0]["cpv_loaded"] == cpv
