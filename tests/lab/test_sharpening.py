"""Luck as a control variate: its terms average zero, and its intervals stay honest."""

import itertools
import math
from dataclasses import replace
from pathlib import Path
from statistics import NormalDist

import numpy as np
import pytest
from support.tabletop import BLUE_WINS, PDS, RED_WINS, Battle, battery, off, ship

import firecon
from firecon.core.luck import MIRRORED, Luck, LuckTerms
from firecon.core.mechanics import D6
from firecon.draw.studies.summaries import balance_summary, study_summary
from firecon.lab.balance import Question, Unfinished, answer, reader
from firecon.lab.batches import Batch, Row
from firecon.lab.handicaps import _without_luck
from firecon.lab.intervals import AS_COUNTED, paired_change, rate
from firecon.lab.logistic_fit import Trial, crossing
from firecon.lab.sharpening import Sums
from firecon.lab.simulation import simulate
from firecon.lab.workers import Workers
from firecon.web.study_results import battles_saved

SPARRING = Path(__file__).parents[1] / "data/format-1/sparring.toml"
CADETS = ("cadet", "cadet")


def test_over_every_fall_of_the_dice_each_term_sums_to_zero():
    """Whoever is behind rolls next, so that what is rolled depends on the luck so far."""

    def play(first, second, initiative, failed, third, side):
        terms = LuckTerms()
        damage, kills = [Luck(terms, 0), Luck(terms, 1)], [Luck(), Luck()]
        damage[side].add_die(first, D6)
        damage[1 - side].add_die(2 * second, [2 * face for face in D6])
        behind = int(first > 2 * second) ^ side
        terms.add_initiative(initiative ^ side)
        terms.add_systems(behind, failed - 0.5)
        kills[behind].add_die(third, D6)
        damage[behind].add_die(third * first, [face * first for face in D6])
        return terms.values(kills)

    falls = list(itertools.product(D6, D6, (0, 1), (0, 1), D6))
    found, swapped = (np.array([play(*fall, side) for fall in falls]) for side in (0, 1))
    assert found.any(axis=0).all() and found.sum(axis=0) == pytest.approx(0, abs=1e-9)
    assert swapped * MIRRORED == pytest.approx(found)


def terms_of(battle):
    tally = battle.game.tally()
    return np.array(tally.terms.values(tally.kills))


def wounded(points, *rolls, **options):
    return Battle(battery(), ship(PDS, hull=12), **options).plot().wound(points, *rolls)


@pytest.mark.parametrize(
    ("before", "roll", "sign"),
    [
        (lambda: Battle(battery(), ship(hull=12)).plot().wound(3), lambda d: wounded(3, d), 1),
        (lambda: Battle(battery(), ship(hull=12)).plot().wound(7), lambda d: wounded(7, d), 1),
        (lambda: wounded(3, 6), lambda d: wounded(3, 6).order("R1 repair 1 with 2", d), -1),
        (
            lambda: wounded(7, 1, 1, 1, 6, core_systems=True),
            lambda d: wounded(7, 1, 1, 1, 6, core_systems=True).finish_turn(d),
            1,
        ),
    ],
    ids=["threshold", "deeper threshold", "repair", "power core"],
)
def test_the_referees_rolls_for_systems_are_even_over_the_six_faces(before, roll, sign):
    added = np.array([terms_of(roll(die)) for die in D6]) - terms_of(before())
    assert added.sum(axis=0) == pytest.approx(0, abs=1e-9)
    assert sign * added[5].sum() > 0  # for Blue


def test_a_ram_is_even_though_both_blows_hang_on_one_roll():
    """It needs a 6, and then with 4 more thrust it wins 33 contests in 36 (FT-END-3)."""

    def ram(*rolls):
        blue = [ship(hull=10, thrust=4), ship(at=(10, 10))]
        return sum(
            terms_of(
                Battle(blue, ship(at=off(2)), ramming=True).plot("B1 ram R1", "pass", won, rolls)
            )
            for won in (BLUE_WINS, RED_WINS)
        )

    struck = np.mean([ram(6, 1, 1, ours, theirs) for ours in D6 for theirs in (1, 6)], axis=0)
    assert struck.any() and 33 * struck + (216 - 33) * ram(1) == pytest.approx(0, abs=1e-6)


def duels(rng, battles, chance):
    """Rows of a result and its terms. Most are skewed; one is rare, one idle, and one a copy."""
    luck = rng.exponential(size=(battles, len(MIRRORED))) - 1
    luck[:, 0] = rng.normal(size=battles)
    luck[:, 1], luck[:, 2] = 0, 2 * luck[:, 3]
    luck[:, 4] = (rng.random(battles) < 0.004) - 0.004
    edge = NormalDist().inv_cdf(chance)
    return np.column_stack([0.9 * luck[:, 0] + rng.normal(0, 0.19**0.5, battles) > -edge, luck])


@pytest.mark.parametrize(
    ("battles", "chance", "most_width"),
    [(30, 0.5, 1), (120, 0.5, 0.85), (500, 0.5, 0.75), (200, 0.9, 1), (300, 0.99, 1)],
)
def test_intervals_cover_95_percent(battles, chance, most_width):
    rng = np.random.default_rng(1)
    studies = [Sums().plus(duels(rng, battles, chance)) for _ in range(500)]
    counted = np.array([rate(each.sample().total, battles) for each in studies])
    value, low, high = np.array(
        [rate(each.sample().total, battles, each.correction()) for each in studies]
    ).T
    assert 0.925 <= np.mean((low <= chance) & (chance <= high)) <= 0.98
    assert value.mean() == pytest.approx(chance, abs=0.01)
    assert np.mean(high - low) <= most_width * np.mean(counted[:, 2] - counted[:, 1])


@pytest.mark.parametrize(("battles", "chance"), [(1, 0.5), (99, 0.5), (900, 1e-9), (900, 0.995)])
def test_few_battles_or_a_lopsided_result_stay_as_counted(battles, chance):
    rows = duels(np.random.default_rng(1), battles, chance)
    assert Sums().plus(rows).correction() == AS_COUNTED


@pytest.mark.slow
def test_the_intervals_of_a_change_and_of_a_handicap_cover_95_percent():
    rng = np.random.default_rng(1)
    sizes = np.exp(np.linspace(-0.5, 0.7, 9))
    chances = [1 / (1 + math.exp(-6 * (math.log(size) - 0.13))) for size in sizes]
    changes, plain, evens = [], [], []
    for _ in range(200):
        change = Sums().plus(duels(rng, 150, 0.6) - duels(rng, 150, 0.5))
        changes.append(paired_change(change.sample(), change.correction()))
        sums = [Sums().plus(duels(rng, 60, chance)) for chance in chances]
        done = [Trial(x, 60, s.sample().total / 60) for x, s in zip(sizes, sums, strict=True)]
        even, slope = crossing(done)
        plain.append(even)
        evens.append(crossing(_without_luck(done, sums, math.exp(even.value), slope))[0])
    for found, truth in ((changes, 0.1), (evens, 0.13)):
        assert 0.91 <= np.mean([each.low < truth < each.high for each in found]) <= 0.99
    assert np.std([each.value for each in evens]) < 0.9 * np.std([each.value for each in plain])


def made_up(job):
    """In place of battles, which would take too long: duels that go by the battle's number."""
    seat = int('"sides": [{"name": "Red"' in job.document)
    found = np.vstack([duels(np.random.default_rng([n, seat]), 1, 0.5) for n in job.numbers])
    rows = [Row(1 - int(won), 1, 0, 0, 2, 0, 6) for won in found[:, 0]]
    return Batch(rows, found[:, 1:].tolist(), [0, 0], [{}, {}], [], {})


def stop_at(battles):
    def progress(done):
        if done >= battles:
            raise KeyboardInterrupt

    return progress


def test_a_study_stops_sooner_at_the_same_battle_however_it_is_split(tmp_path):
    def study(size, **options):
        setup, workers = firecon.load_scenario(SPARRING), Workers(size, fight=made_up)
        return replace(
            simulate(setup, 900, 1, CADETS, workers, precision=0.04, **options), seconds=1
        )

    whole = study(1)
    assert whole.battles <= 400 < whole.equivalent_battles  # a plain count stops at 600
    assert all(high - low <= 0.08 for _, low, high in whole.sharpened.values())
    assert sum(each.value for each in whole.sharpened.values()) == pytest.approx(1)
    study(50, progress=stop_at(137), checkpoints=tmp_path)
    assert study(4, checkpoints=tmp_path) == whole
    rates, _ = study_summary(whole).sections[0].sentences
    assert rates.startswith(f"Blue won {whole.sharpened['Blue'].value:.1%}")


def test_a_sweep_is_sharpened_alike_however_it_is_split(tmp_path):
    def ask(size, progress=None):
        question = Question(1, 800, CADETS, sweep="turns=2,3")
        workers = Workers(size, fight=made_up)
        return answer(reader(SPARRING, []), question, workers, progress, tmp_path)

    whole = ask(1)
    with pytest.raises(Unfinished):
        ask(2, stop_at(333))
    assert battles_saved(next(tmp_path.iterdir())) == 335
    assert ask(1) == whole
    (_, low, high), counted = (point := whole[0].finding.points[0]).sharpened_share, point.share
    assert high - low < 0.85 * (counted.high - counted.low)
    (sentence, _) = balance_summary(whole).sections[0].sentences
    assert sentence.endswith(f"({low:.1%} to {high:.1%}).") and sentence.count("(") == 1


def test_a_format_1_checkpoint_of_balance_opens_and_is_fought_afresh(tmp_path):
    def ask(*options):
        return answer(
            reader(SPARRING, []), Question(1, 8, CADETS, sweep="turns=2,3"), None, *options
        )

    with pytest.raises(Unfinished):
        ask(stop_at(1), tmp_path)
    saved = next(tmp_path.iterdir())
    saved.write_text('{"format":1,"results":{"0f3a5c0e6b1d4e7f8a9b2c3d":"2012"}}')
    assert battles_saved(saved) == 0
    assert ask(None, tmp_path) == ask()
