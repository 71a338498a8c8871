"""A battle takes the edition of its ships, by whichever door they come."""

import pytest

import firecon
from firecon import InputError
from firecon.battles.replay import verify
from firecon.files.house_rules import house_rules_from
from firecon.files.scenarios import find_scenario, rebuild_scenario, scenario_from
from firecon.files.thrust.catalogue import every_ship, is_ours
from firecon.files.thrust.rules import standard_rules
from firecon.lab import gauntlet
from firecon.lab.optimise.question import Question
from firecon.lab.optimise.search import optimise
from firecon.lab.twins import find_item
from firecon.lab.worth import _plans
from firecon.thrust.design.construction import price


def duel(blue="Mastiff", red="Whippet", rules=(), **keys):
    sides = [{"name": n, "units": [{"design": d}]} for n, d in (("A", blue), ("B", red))]
    files = [house_rules_from(each, "house.toml") for each in rules]
    return scenario_from({"sides": sides, **keys}, "duel", None, files)


def test_con_gen_2_the_ships_bring_their_edition_and_its_options():
    setup = duel()
    for each in (setup, rebuild_scenario("full-thrust", setup.document, "stored")):
        options = each.scenario.table.options
        assert each.basis.edition == each.scenario.rules.edition == "continuum"
        assert options.core_systems and not options.aft_fire and not options.ramming
    assert duel(options={"aft_fire": True}).scenario.table.options.aft_fire


def test_house_rules_apply_to_their_own_edition():
    dear = {"systems": {"beam": {"cost": 4}}}
    usual = duel().scenario.ships[1].sheet.points
    ignored = duel(rules=[dear])
    assert (ignored.scenario.ships[1].sheet.points, ignored.basis.house_rules) == (usual, ())
    assert "do not apply: they are for the Fleet Book edition" in ignored.basis.notes[0]
    for setup in (
        duel(rules=[dear | {"edition": "continuum"}]),
        duel(rules=[dear], edition="continuum"),
    ):
        assert setup.scenario.ships[1].sheet.points == usual + 4  # the Whippet's mass of beams


def test_the_editions_cannot_meet_and_the_refusal_says_how_to_convert():
    with pytest.raises(InputError, match=r"Huron is of the Fleet Book.*--edition continuum"):
        duel(red="Huron")
    with pytest.raises(InputError, match=r"Mastiff is of the Continuum.*--edition fleet-book"):
        find_scenario(["Huron", "Mastiff"])


def test_a_converted_fleet_fights_and_its_record_replays(run, tmp_path):
    path = tmp_path / "huron.toml"
    assert (
        "Converted to Continuum"
        in run("convert", "Huron", "--edition", "continuum", "-o", path).out
    )
    record = firecon.fight(find_scenario([path, "Terrier"]), 1)
    assert record.setup["scenario"]["edition"] == "continuum"
    assert verify(record) is None


def test_our_own_designs_are_legal_and_fill_their_hulls():
    own = [ship.build() for ship in every_ship() if is_ours(ship.source)]
    bills = [price(design, standard_rules()) for design in own]
    assert len(own) == 8
    assert [(b.problems, b.mass_used) for b in bills] == [([], design.mass) for design in own]


def test_con_end_3_the_starter_battle():
    scenario = find_scenario("continuum-starter").scenario
    assert (scenario.table.turns, len(scenario.ships)) == (6, 10)
    cruiser = scenario.ships[0]
    beams = sorted(s.size for s in cruiser.sheet.systems if s.kind == "beam")
    assert (cruiser.thrust(), cruiser.hull_left(), cruiser.armour) == (4, 26, [5])
    assert (cruiser.screen(), cruiser.fit.fire_controls, beams) == (1, 2, [1, 2, 2, 2, 3, 3])


def test_the_gauntlet_converts_its_fleets():
    found = gauntlet.run_gauntlet(
        gauntlet.GauntletQuestion(gauntlet.find_fleet("Wolfhound"), 1, 24)
    )
    assert found.provenance.edition == "continuum"
    assert len(found.matches) >= 5 and "converted" in found.notes[-1]


@pytest.mark.parametrize("item", ["gatling", "holofield", "Borzoi"])
def test_worth_builds_its_twins_and_their_enemies_for_continuum(item):
    assert {plan.fitted.basis.edition for plan in _plans(find_item(item))} == {"continuum"}


@pytest.mark.slow
def test_a_search_against_a_continuum_fleet_finds_one():
    best = optimise(Question(1, gauntlet.find_fleet("Mastiff"), battles=60, factions=["Firecon"]))
    assert best.winner.fleet["edition"] == "continuum"
