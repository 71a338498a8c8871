"""The gauntlet: its fleets, its counts, and its intervals."""

from dataclasses import replace

import numpy as np
import pytest

import firecon
from firecon.files.house_rules import house_rules_from
from firecon.files.thrust.catalogue import catalogue
from firecon.files.thrust.rules import load_rules
from firecon.lab.differences import change, mean_of
from firecon.lab.gauntlet import GauntletQuestion, find_fleet, run_gauntlet
from firecon.lab.gauntlet_fleets import gauntlet_fleets
from firecon.lab.intervals import Estimate, rate
from firecon.lab.workers import Workers
from firecon.thrust.design.sheet import unplayable

RULES = load_rules()


@pytest.fixture(scope="module")
def question():
    return GauntletQuestion(find_fleet("NAC/Huron"), 3, 28, ("cadet", "cadet"), points=200)


@pytest.fixture(scope="module")
def result(question):
    return run_gauntlet(question)


@pytest.mark.parametrize("by_cpv", [False, True])
@pytest.mark.parametrize(
    ("points", "within"), [(300, 0.05), (750, 0.03), (1500, 0.01), (6000, 0.01)]
)
def test_every_playable_book_faction_comes_near_the_points(points, within, by_cpv):
    fleets = gauntlet_fleets(points, by_cpv, RULES)
    playable = {ship.faction for ship in catalogue(False) if not unplayable(ship.build(), RULES)}
    assert {ship.design.faction for f in fleets for ship in f.ships} == playable - {"Civilian"}
    for fleet in fleets:
        cost = sum(ship.points(RULES)[by_cpv] for ship in fleet.ships)
        assert cost == pytest.approx(points, rel=within)
        if "carrier" in fleet.name:
            assert "carrier" in fleet.ships[0].design.type.casefold()


def test_the_fleets_are_priced_by_the_house_rules():
    dear = load_rules([house_rules_from({"systems": {"beam": {"cost": 9}}}, "dear")])
    fleet = gauntlet_fleets(1500, False, dear)[0]
    assert fleet.total(dear) == pytest.approx(1500, rel=0.01) and fleet.total(RULES) < 1400


def test_its_figures_are_those_of_the_battles_that_it_opens(result):
    seats = set()
    for match in (result.matches[0], result.matches[-1]):
        numbers = range(match.first_battle, match.first_battle + match.battles)
        records = [firecon.watch(result, number) for number in numbers]
        winners = [record.result["winner"] for record in records]
        assert (match.wins, match.losses) == (winners.count("Huron"), winners.count(match.opponent))
        lost = [record.result["score"][match.opponent] for record in records]
        assert match.points_lost.value == pytest.approx(np.mean(lost))
        seats |= {record.sides.index("Huron") for record in records}
    assert seats == {0, 1}
    assert sum(match.battles for match in result.matches) == 28


def test_what_killed_it_is_the_enemys_weapons(result):
    """A Huron has only beams, and the Kra'Vak have none."""
    (aliens, *_) = (match for match in result.matches if "Kra'Vak" in match.opponent)
    assert aliens.damage_taken and not any("Beam" in weapon for weapon in aliens.damage_taken)
    assert not any("K-gun" in weapon for weapon in result.damage_dealt)
    assert [ship.name for ship in result.ship_losses] == ["Huron"]


def test_stopped_and_resumed_with_other_workers_it_ends_the_same(question, result, tmp_path):
    def stop(done):
        if done > 10:
            raise KeyboardInterrupt

    part = run_gauntlet(question, progress=stop, checkpoints=tmp_path)
    assert not part.complete and len(part.matches) == len(result.matches)
    for battle in part.telling:
        assert firecon.watch(part, battle.number).result["score"] == battle.score
    told = []
    whole = run_gauntlet(question, Workers(size=3), told.append, tmp_path)
    assert told[0] == 12 and replace(whole, seconds=0) == replace(result, seconds=0)
    assert not list(tmp_path.glob("*.json"))


def test_a_difference_is_newcombes():
    """His worked example of method 10 (Statistics in Medicine 17, 1998): 56 of 70 less 48 of 80."""
    assert change(rate(48, 80), rate(56, 70)) == pytest.approx((0.2, 0.0524, 0.3339), abs=1e-4)


def test_the_overall_interval_holds_the_mean_of_the_true_rates():
    true, dice = [0.02, 0.1, 0.35, 0.5, 0.5, 0.6, 0.8, 0.97], np.random.default_rng(1)
    found = [mean_of([rate(won, 200) for won in dice.binomial(200, true)]) for _ in range(1000)]
    assert 930 < sum(low <= np.mean(true) <= high for _, low, high in found) < 975
    assert mean_of([Estimate(0.5, 0.4, 0.6)] * 4) == pytest.approx((0.5, 0.45, 0.55))


def test_the_command_tells_it_and_keeps_the_result(run, tmp_path):
    asked = ("gauntlet", "huron", "-n", 22, "--cpv", "--seed", 1, "--captains", "cadet")
    said = run(*asked, "--jobs", 1, "--report", tmp_path / "page.html").out
    assert "Huron (142 CPV)" in said and "What killed it" in said
    assert "Ships destroyed" in (tmp_path / "page.html").read_text(encoding="utf-8")
    kept = said.split("Result: ")[1].splitlines()[0]
    assert run("watch", kept, "closest", "--json").json["finished"]


@pytest.mark.parametrize(
    ("arguments", "told"),
    [
        (["Harrison"], "100 to 20,000 points, not 21"),
        (["Huron", "--points", "nan"], "100 to 20,000 points"),
        (["Huron", "-n", 3], "two against each opponent"),
    ],
)
def test_bad_input_is_refused(run, arguments, told):
    refused = run("gauntlet", *arguments, "--jobs", 1)
    assert refused.status == 2 and told in refused.err
