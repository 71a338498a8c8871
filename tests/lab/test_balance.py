"""The three questions of balance, and the statistics behind them."""

import math
from dataclasses import replace

import numpy as np
import pytest
from support.cases import first_few
from support.scenarios import open_table

import firecon
from firecon.draw.studies.headlines import of_balance
from firecon.files.errors import InputError
from firecon.files.house_rules import house_rules_from
from firecon.files.scenarios import scenario_from
from firecon.lab.balance import Question, Unfinished, answer, reader
from firecon.lab.batches import fight_batch, prepare
from firecon.lab.handicaps import Handicap
from firecon.lab.intervals import Estimate, Sample, paired_rate, rate
from firecon.lab.logistic_fit import Trial, crossing
from firecon.lab.trials import Trials
from firecon.lab.workers import Workers

CADETS = ("cadet", "cadet")


def planted(cost=9, **keys):
    """Two fleets that fight alike. One pays `cost` a mass for beams that the other has for 3."""

    def design(kind):
        guns = {"kind": kind, "class": 2, "arcs": "FP F FS", "count": 3}
        return {"mass": 16, "thrust": 2, "hull": 5, "systems": [guns, {"kind": "fire_control"}]}

    scenario = {
        "turns": 3,
        "table": [48, 30],
        "designs": {"Gilded": design("gold"), "Plain": design("beam")},
        "sides": [{"name": n, "units": [{"design": n, "count": 4}]} for n in ("Gilded", "Plain")],
        **keys,
    }
    gold = {"like": "beam", "name": "Gold beam", "cost": cost}
    rules = house_rules_from({"systems": {"gold": gold}}, "rules")
    return lambda more: scenario_from(scenario, "planted", None, [rules, *more])


@pytest.mark.slow
def test_a_planted_mispricing_is_recovered():
    found = answer(planted(), Question(1, 1200, CADETS, worth="gold"))[0].finding
    assert (found.listed, found.amounts) == (9, [24, 0])
    assert found.fair.low < 3 < found.fair.high < 4.5
    assert found.fair.low > 1.5


def test_a_handicap_is_judged_by_the_score_so_dearer_ships_need_more():
    found = answer(planted(), Question(1, 200, CADETS))[0].finding
    assert found.even.low > 1 and found.share.value < 0.5
    assert found.extra_points.value == pytest.approx(found.points[0] * (found.even.value - 1))


def synthetic(rng, sizes, battles, scatter, even=0.13, slope=6):
    """Trials in which each size of fleet misses the true curve by its own amount."""
    misses = {size: rng.normal(0, scatter) for size in dict.fromkeys(sizes)}
    chances = [
        1 / (1 + math.exp(-slope * (math.log(size) - even) - misses[size])) for size in sizes
    ]
    return [
        Trial(size, battles, rng.binomial(battles, chance) / battles)
        for size, chance in zip(sizes, chances, strict=True)
    ]


@pytest.mark.parametrize(("battles", "scatter"), first_few(1, [(10, 0), (200, 0), (200, 0.3)]))
def test_the_interval_covers_the_true_crossing(battles, scatter):
    rng = np.random.default_rng(1)
    sizes = [0.5, 0.67, 0.8, 1.5, 2, 1.09, 1.33, *[1, 1.17, 1.25] * 5]
    found = [crossing(synthetic(rng, sizes, battles, scatter))[0] for _ in range(200)]
    assert 0.9 <= np.mean([each.low < 0.13 < each.high for each in found]) <= 0.995
    assert np.mean([each.value for each in found]) == pytest.approx(0.13, abs=0.01)


@pytest.mark.parametrize("shares", [(0.5, 0.5, 0.5), (1, 1, 1), (0.9, 0.5, 0.1)])
def test_a_curve_that_does_not_rise_has_no_crossing(shares):
    assert crossing([Trial(x, 100, y) for x, y in zip((0.5, 1, 2), shares, strict=True)]) is None


def test_fleets_that_never_meet_have_no_handicap():
    with pytest.raises(firecon.InputError, match="found no handicap"):
        answer(planted(turns=1, table=[200, 200]), Question(1, 200, CADETS))


def test_pairs_that_always_agree_count_as_one_battle():
    assert paired_rate(Sample(50, 50, 100)) == pytest.approx(rate(50, 100))  # 0, 1, 0, 1...
    assert paired_rate(Sample(50, 37.5, 100)) == pytest.approx(rate(100, 200))  # 0, 0.5, 0.5, 1...


def test_each_seed_is_fought_from_both_seats_and_captains_stay_with_their_fleets():
    jobs = []
    workers = Workers(fight=lambda job: jobs.append(job) or fight_batch(job))
    (shares,) = Trials(("captain", "random"), 5, workers).compare([planted(3)([])], 10).shares
    seats = {job.captains: job.document for job in jobs}
    assert '"sides": [{"name": "Gilded"' in seats["captain", "random"]
    assert '"sides": [{"name": "Plain"' in seats["random", "captain"]
    for captains in seats:
        numbers = [n for job in jobs if job.captains == captains for n in job.numbers]
        assert numbers == list(range(10))
    assert shares.sample().total > 5


def test_a_sweep_shares_its_seeds_so_a_value_that_does_nothing_changes_nothing():
    question = Question(1, 40, CADETS, sweep="systems.graser.cost=3,5")
    first, second = answer(planted(), question)[0].finding.points
    assert (second.share, second.change.value) == (first.share, 0)
    assert second.change.low < 0 < second.change.high


def test_a_swept_option_reaches_the_referee():
    seen = set()

    def fight(job):
        seen.add(prepare(job).table.options.aft_fire)
        return fight_batch(job)

    answer(
        planted(), Question(1, 8, CADETS, sweep="options.aft_fire=true,false"), Workers(fight=fight)
    )
    assert seen == {True, False}


@pytest.mark.parametrize("sweep", ["systems.gold.fire.band=1,18", "sides.1.units.1.count=1,8"])
def test_a_sweep_finds_a_change_in_a_rule_or_a_fleet(sweep):
    points = answer(planted(), Question(1, 60, CADETS, sweep=sweep))[0].finding.points
    assert points[1].change.low > 0


def test_a_sweep_that_turns_bogeys_off_takes_the_dummies_away():
    dummies = set()

    def fight(job):
        scenario = prepare(job)
        dummies.add((scenario.table.options.bogeys, sum(s.is_dummy() for s in scenario.ships)))
        return fight_batch(job)

    question = Question(1, 8, CADETS, sweep="options.bogeys=true,false")
    answer(reader("ghost-in-the-lanes", []), question, Workers(fight=fight))
    assert dummies == {(True, 2), (False, 0)}


def test_a_swept_value_that_cannot_be_played_is_named():
    with pytest.raises(InputError, match=r"With sides\.1\.units\.1\.count = -1"):
        answer(planted(), Question(1, 8, CADETS, sweep="sides.1.units.1.count=1,-1"))


def test_a_headline_says_what_would_even_the_battle():
    (swept,) = answer(planted(), Question(1, 60, CADETS, sweep="sides.1.units.1.count=1,8"))
    half, whole = Estimate(0.5, 0.4, 0.6), Estimate(0.95, 0.9, 1)
    first, second = swept.finding.points
    points = [replace(first, sharpened_share=whole), replace(second, sharpened_share=half)]
    said = of_balance(replace(swept, finding=replace(swept.finding, points=points)))
    assert said.startswith("The most even was count = 8")
    found = Handicap(["Blue", "Red"], [800, 300], *[whole] * 3, 1, 1, [], [], whole, half, half)
    assert of_balance(replace(swept, finding=found)) == (
        "To even the battle, add about 300 points to Red."
    )


@pytest.mark.parametrize("key", ["sides[2].units[1].velocity", "Sides.nsl.units.Radetzky.velocity"])
def test_a_swept_place_may_be_written_as_messages_do_or_by_name(key):
    seen = set()

    def fight(job):
        seen.update(s.velocity for s in prepare(job).ships if s.sheet.design.name == "Radetzky")
        return fight_batch(job)

    question = Question(1, 8, CADETS, sweep=f"{key}=1,2")
    answer(reader(open_table("graser-trial"), []), question, Workers(fight=fight))
    assert {1, 2} <= seen


@pytest.mark.parametrize("scenario", ["quick-battle", "fighter-duel", "patrol"])
def test_galactica_is_swept_too(scenario):
    (found,) = firecon.balance(open_table(scenario), 8, 1, sweep="turns=1,2")
    assert [point.value for point in found.finding.points] == [1, 2]


def test_an_interrupted_question_keeps_whole_answers_and_resumes(tmp_path):
    question = Question(1, 24, CADETS, sweep="turns=2,3", cross_check="random")
    whole = answer(planted(), question)
    assert [each.captains for each in whole] == [["cadet"] * 2, ["random"] * 2]

    def interrupt(done):
        if done == 33:
            raise KeyboardInterrupt

    with pytest.raises(Unfinished) as stop:
        answer(planted(), question, None, interrupt, tmp_path)
    assert stop.value.answers == whole[:1]
    told = []
    assert answer(planted(), question, None, told.append, tmp_path) == whole
    assert (told[0], list(tmp_path.iterdir())) == (34, [])


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"worth": "grazer"}, 'did you mean "graser"'),
        ({"worth": "hul_3"}, 'did you mean "hull_3"'),
        ({"worth": "fire_control"}, "over twice as much"),
        ({"worth": ""}, "is no system"),
        ({"sweep": "options.aft_fir=true,false"}, 'did you mean "aft_fire"'),
        ({"sweep": "systems.graser.cots=3,4"}, 'did you mean "cost"'),
        ({"sweep": "systems.grasr.cost=3,4"}, '"graser"'),
        ({"sweep": "trns=3,4"}, 'did you mean "turns"'),
        ({"sweep": "sides.3.name=a,b"}, "use one of 1, 2"),
        ({"sweep": "design=a,b"}, "such as sides.1.units.1.design or"),
        ({"sweep": "turns=3"}, "2 to 20 values"),
        ({"sweep": "turns=3,many"}, "turns"),
        ({"sweep": "turns=3,4", "worth": "graser"}, "not both"),
        ({"cross_check": "cadett"}, 'did you mean "cadet"'),
        ({"cross_check": "captain"}, "another captain"),
        ({"battles": 50}, "at least 200"),
        ({"battles": -1, "sweep": "turns=3,4"}, "from 1 to"),
    ],
)
def test_a_bad_question_is_refused_before_any_battle(keys, message):
    with pytest.raises(firecon.InputError, match=message):
        answer(reader(open_table("graser-trial"), []), replace(Question(1), **keys), Workers.idle())
