"""`captain`'s quick search and its full one, in the same battles of random fleets with no goals.

Exits with 1 if the quick search scores clearly less against some opponent. A draw counts half.
"""

import argparse
import itertools
import math
import multiprocessing
import random
import sys
from statistics import fmean, stdev

import fleets

from firecon.captains.match import play
from firecon.captains.roster import make_captain
from firecon.captains.thrust.captain import ThrustCaptain
from firecon.captains.thrust.weights import Weights
from firecon.core.dice import SeededDice
from firecon.lab.intervals import Z

OPPONENTS = ["full", "sitter", "raider", "flanker", "kiter", "cadet"]
SEEDS_A_FLEET = 10


def player(name, game, side, dice):
    if name not in ("quick", "full"):
        return make_captain(game, name, side, dice)
    weights = Weights()
    weights.quick = name == "quick"
    return ThrustCaptain(dice.stream(f"captain {side}"), weights)


def score(battle, name, opponent, seed):
    dice, side = SeededDice(seed), seed % 2
    seated = [name, opponent][:: -1 if side else 1]
    captains = [player(each, battle.game, n, dice) for n, each in enumerate(seated)]
    winner = play(battle.start(dice), captains, None).winner
    return 0.5 if winner < 0 else float(winner == side)


def scores(job):
    """The full search's and the quick one's. Half of the set-ups are mirrors."""
    opponent, number = job
    rng = random.Random(f"quick search {number}")
    budget = rng.randint(550, 1300)
    first, second = (
        fleets.muster(rng, fleets.yard(rng.choice(fleets.FACTIONS), rng.random() < 0.1), budget)
        for _ in range(2)
    )
    battle = fleets.battle_of([first, rng.choice([first, second])], "cinematic", number % 2 == 1)
    seeds = range(number * SEEDS_A_FLEET, (number + 1) * SEEDS_A_FLEET)
    return [fmean(score(battle, n, opponent, seed) for seed in seeds) for n in ("full", "quick")]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--fleets", type=int, default=600, help="pairs, for each opponent")
    count = parser.parse_args().fleets
    met = True
    print("| Against | Full search | Quick search | Difference, in points |")
    with multiprocessing.Pool() as pool:
        for opponent in OPPONENTS:
            found = pool.map(scores, itertools.product([opponent], range(count)), 10)
            full, quick = map(fmean, zip(*found, strict=True))
            error = Z * stdev(b - a for a, b in found) / math.sqrt(count)
            gain = f"{(quick - full) * 100:+.1f} ± {error * 100:.1f}"
            print(f"| `{opponent}` | {full:.1%} | {quick:.1%} | {gain} |", flush=True)
            met &= quick - full >= -error
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
