"""Studies."""

import pytest
from support.scenarios import open_table

import firecon
from firecon.core.journal import REFEREE
from firecon.lab.batches import battle_seed
from firecon.lab.intervals import wilson


def test_a_study_fights_the_battles_that_its_seeds_show():
    """So events off and events on give equal outcomes."""
    study = firecon.simulate(open_table("siege-of-sol"), 5, seed=7)
    results = [
        firecon.fight(open_table("siege-of-sol"), battle_seed(7, n)).result for n in range(5)
    ]
    for side, wins in study.wins.items():
        assert wins == sum(result["winner"] == side for result in results)
        assert study.mean_score[side] == sum(result["score"][side] for result in results) / 5
    assert study.mean_turns == sum(result["turns"] for result in results) / 5


def test_ship_turns_count_the_ships_on_the_table_as_each_turn_starts():
    moves = firecon.fight(open_table("siege-of-sol"), battle_seed(2, 0)).seen_by(REFEREE)
    study = firecon.simulate(open_table("siege-of-sol"), 1, seed=2)
    assert study.ship_turns == sum(event["kind"] == "move" for event in moves)


def test_the_checksum_follows_the_seed_and_not_the_jobs():
    def checksum(seed, jobs):
        return firecon.simulate(
            open_table("siege-of-sol"), 45, seed, ("random", "cadet"), jobs
        ).checksum

    assert checksum(1, 1) == checksum(1, 2) != checksum(2, 1)


@pytest.mark.parametrize(
    ("successes", "trials", "interval"),
    [(81, 263, (0.2553, 0.3662)), (15, 148, (0.0624, 0.1605)), (0, 20, (0.0, 0.1611))],
)
def test_wilson_intervals_match_newcombe_1998(successes, trials, interval):
    assert wilson(successes, trials) == pytest.approx(interval, abs=5e-5)
