"""Prices from twin fleets: the twins, the search and its statistics, and one real planted price."""

import json
import math
import random
from dataclasses import replace
from functools import cache
from types import SimpleNamespace

import pytest

import firecon
from firecon.core.luck import MIRRORED
from firecon.draw.studies.pictures import picture
from firecon.draw.studies.worth import worth_charts, worth_summary
from firecon.files.forms import fill
from firecon.files.house_rules import house_rules_from
from firecon.files.thrust.rules import load_rules
from firecon.files.thrust.ships import DesignForm
from firecon.lab.balance import Unfinished
from firecon.lab.batches import Job, prepare
from firecon.lab.checkpoints import Checkpoint
from firecon.lab.even_size import Contest, Margins, Search
from firecon.lab.intervals import Estimate, Z
from firecon.lab.twins import find_item
from firecon.lab.workers import Workers
from firecon.lab.worth import WorthQuestion, find_worth, pooled
from firecon.thrust.design.construction import price
from firecon.web.study_results import battles_saved

GOLD = {"systems": {"gold": {"like": "beam", "cost": 1.5}}}
RULES = [house_rules_from(GOLD, "rules")]
QUESTION = WorthQuestion("Gold", 1, 2400, cross_check="None")


def made_up(job, strength, ours, theirs):
    """Battles whose margin is zero, on average, when `strength` is 1."""
    rows = []
    for number in job.numbers:
        noise = random.Random(job.seed * 10**6 + number).gauss(0, 0.2)
        margin = math.tanh(1.5 * math.log(strength) + noise)
        scores = theirs * (1 + margin) / 2, ours * (1 - margin) / 2
        rows.append(SimpleNamespace(first_score=scores[0], second_score=scores[1]))
    return SimpleNamespace(rows=rows, luck=[[0] * len(MIRRORED)] * len(rows))


@cache
def points(job):
    ours, *theirs = (ship.sheet.points for ship in prepare(job).ships)
    return ours, sum(theirs) + sum(group.points for group in prepare(job).groups)


def gold_is_worth(by_mass):
    """Workers for whom a mass of gold is truly worth this, by the mass of its ship."""
    amounts = {twins.fitted["mass"]: twins.amount for twins in find_item("gold", RULES).twins}

    def fight(job):
        document = json.loads(job.document)
        line, twin = (
            document["scenario"]["sides"][0]["units"][0],
            document["scenario"]["designs"]["Twin"],
        )
        count, line["count"] = line["count"], 1
        ours, theirs = points(replace(job, document=json.dumps(document), numbers=range(1)))
        gold = amounts[twin["mass"]] * (twin["systems"][0]["kind"] == "gold")
        true = ours + gold * (by_mass[twin["mass"]] - 1.5)
        return made_up(job, count * true / theirs, count * ours, theirs)

    return Workers(fight=fight)


def test_a_made_up_worth_is_recovered_with_where_it_is_more_and_less():
    answer = find_worth(QUESTION, RULES, gold_is_worth({40: 4, 70: 6, 110: 8}))
    assert answer.fair.value == pytest.approx(6, abs=0.3)
    assert 0.9 < answer.fair.high - answer.fair.value < 1.5  # 1.08 for the spread, without dice
    assert (answer.battles, len(answer.valuations)) == (2400, 1)
    verdict, when = worth_summary(answer).sections[0].sentences
    assert "listed at 1.5, which is too cheap" in verdict
    assert when.startswith("It is worth more on battleships (") and "less on destroyers" in when
    assert b"cruisers, NAC, small table" in picture(worth_charts(answer))


@pytest.mark.slow
def test_an_interrupted_worth_resumes_to_the_same_answer(tmp_path):
    workers, seen = gold_is_worth({40: 3, 70: 3, 110: 3}), []

    def stop(done):
        if done > 900:
            raise KeyboardInterrupt

    with pytest.raises(Unfinished) as stopped:
        find_worth(QUESTION, RULES, workers, stop, tmp_path)
    assert battles_saved(next(tmp_path.iterdir())) == stopped.value.battles
    resumed = find_worth(QUESTION, RULES, workers, seen.append, tmp_path)
    assert resumed == find_worth(QUESTION, RULES, workers)
    assert (seen[0] > 900, seen[-1], list(tmp_path.iterdir())) == (True, 2400, [])


def test_an_item_that_never_evens_the_fight_gets_no_figure():
    with pytest.raises(firecon.InputError, match="in 12 of 12 cases, no fleet"):
        find_worth(QUESTION, RULES, gold_is_worth({40: 900, 70: 900, 110: 900}))


def even_sizes(strength, contests):
    def fight(job):
        count = json.loads(job.document)["scenario"]["sides"][0]["units"][0]["count"]
        return made_up(job, strength(count), count, 1)

    job = Job("", "", json.dumps({"scenario": {"sides": [{"units": [{}]}]}}), (), 1, range(1))
    search = Search(Workers(fight=fight), None, Margins(), Checkpoint())
    return search.even_sizes([Contest(job, 1, 1, 6)] * contests, 100)


@pytest.mark.parametrize("true", [2.6, 6.3, 17])
def test_the_interval_covers_the_even_size_from_a_poor_first_guess(true):
    sizes = even_sizes(lambda count: count / true, 50)
    assert sum(abs(size.log - math.log(true)) < Z * size.error for size in sizes) >= 44
    assert max(size.error for size in sizes) < 0.03


def test_there_is_no_even_size_if_more_ships_do_not_help():
    assert even_sizes(lambda count: 0.8, 5) == [None] * 5


def test_cases_that_agree_by_chance_are_no_surer_than_their_dice():
    assert pooled([Estimate(3, 1, 5)] * 4) == pytest.approx((3, 2, 4))


def test_twins_are_legal_and_as_heavy_as_each_other_for_whatever_can_be_priced():
    rules, priced = load_rules(RULES), []
    for key in [*rules.systems, "hull_3", "Hull 6", "ARMOR"]:
        try:
            item = find_item(key, RULES if key == "gold" else [])
        except firecon.InputError:
            continue
        priced.append(key)
        for twins in item.twins:
            forms = (fill(DesignForm, k, "", rules=rules) for k in (twins.fitted, twins.plain))
            for bill in (price(form.build(), rules) for form in forms):
                assert (bill.problems, bill.mass_used) == ([], twins.plain["mass"]), key
    wanted = {"gold", "graser", "amt", "salvo_launcher", "heavy_missile", "pds", "screen", "hangar"}
    assert wanted | {"hull_3", "Hull 6", "ARMOR"} <= set(priced)


def test_a_changed_beam_is_measured_by_the_books():
    item = find_item("beam", [house_rules_from({"systems": {"beam": {"cost": 1}}}, "rules")])
    assert (item.listed, item.measure) == (1, "the same mass of Fleet Book beams at 3")


def test_a_design_is_measured_by_other_ships_of_about_its_mass():
    item = find_item("nac/huron")
    assert item.listed == 167 and "NAC/Huron" not in [twins.name for twins in item.twins]
    assert all(30 <= twins.plain["mass"] <= 80 for twins in item.twins)


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        (["beam"], "what the other systems are measured by"),
        (["hull_4"], "what the other hulls"),
        (["cargo"], "does nothing"),
        (["cloak"], "depends on the mission. Give a scenario"),
        (["grazer"], 'did you mean "graser"'),
        (["graser", "-n", "100"], "from 2,400"),
        (["graser", "--cross-check", "captain"], "another captain"),
        (["graser", "--sweep", "turns=1,2"], "not both"),
    ],
)
def test_a_bad_question_is_refused_with_its_reason(run, words, reason):
    result = run("balance", "--jobs", "1", "--worth", *words)
    assert result.status != 0 and reason in " ".join(result.err.split())


@pytest.mark.slow
def test_a_planted_price_is_recovered_from_real_battles():
    answer = firecon.worth("gold", 2400, seed=1, rules=GOLD)
    assert [each.captains[0] for each in answer.valuations] == ["captain", "raider"]
    for fair in (each.fair for each in answer.valuations):
        assert 2.3 < fair.low < 3 < fair.high < 3.7
