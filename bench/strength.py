"""How the captains score against each other, and whether Galactica's scenarios are good games.

Exits with 1 if a target is missed.
"""

import math
import sys
from pathlib import Path

from support import galactica_play, quick_play

import firecon
from firecon.captains.match import play
from firecon.captains.roster import make_captain
from firecon.core.dice import SeededDice
from firecon.files.scenarios import built_in_scenarios

LINE = Path(__file__).with_name("line.toml")
BATTLES = 2000
FEWER = 200  # where the result is lopsided

RUNNERS = {
    "galactica": [galactica_play.leaver, galactica_play.avoider],
    "galactica-duel": [galactica_play.leaver, galactica_play.avoider],
    "galactica-quick": [lambda dice: quick_play.Runner()],
}


def score(scenario, first, second, battles=BATTLES, jobs=2):
    """The first side's share of the points, a draw counting half, and the checksum."""
    study = firecon.simulate(scenario, battles, seed=1, captains=(first, second), jobs=jobs)
    share = (next(iter(study.wins.values())) + study.draws / 2) / battles
    print(
        f"{Path(scenario).name:20} {first:>8} v {second:8} first side scores {share:6.1%}, "
        f"{study.hull_lost:.0%} of hull lost, jobs {jobs}, checksum {study.checksum}",
        flush=True,
    )
    return share, study.checksum


def runner_wins(scenario, runner, side):
    wins = 0
    for seed in range(FEWER):
        dice = SeededDice(seed)
        captains = [make_captain(scenario.game, "captain", seat, dice) for seat in (0, 1)]
        captains[side] = runner(dice.stream("runner"))
        wins += play(scenario.start(dice), captains, None).winner == side
    return wins / FEWER


def good_game(name):
    """Even between captains; lost by random play; and fighting pays better than running."""
    even = score(name, "captain", "captain")[0]
    met = 0.3 <= even <= 0.7
    met &= score(name, "captain", "random", FEWER)[0] >= even + 0.15
    met &= score(name, "random", "captain", FEWER)[0] <= even - 0.15
    scenario = firecon.load_scenario(name).scenario
    for side, fighting in enumerate([even, 1 - even]):
        running = max(runner_wins(scenario, runner, side) for runner in RUNNERS[scenario.game])
        print(f"{name:20} {scenario.sides[side]} wins {running:.1%} by running away")
        met &= running < min(fighting, 0.5)
    return met


def main():
    met = score(LINE, "captain", "cadet")[0] >= 0.65
    met &= score(LINE, "cadet", "captain")[0] <= 0.35
    mirror = {score(LINE, "captain", "captain", jobs=jobs) for jobs in (1, 2, 3)}
    met &= len(mirror) == 1
    met &= abs(mirror.pop()[0] - 0.5) <= 1.96 * math.sqrt(0.25 / BATTLES)
    for name in sys.argv[1:] or built_in_scenarios():
        if firecon.load_scenario(name).scenario.game in RUNNERS:
            met &= good_game(name)
    print("All targets met." if met else "A target is missed.")
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
