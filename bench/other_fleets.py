"""`captain` against `cadet` and each trick, in mirror battles of Continuum and Sa'Vasku fleets.

Exits with 1 if it scores under 65% against any. A draw counts half.
FIRECON_TEST_SHIPS may name more Continuum ships: see tests/support/continuum_play.py.
"""

import argparse
import itertools
import multiprocessing
import random
import sys
from statistics import fmean

import fleets
from support import continuum_play
from tricks import TRICKS

from firecon.captains.match import play, start_without_events
from firecon.files.scenarios import scenario_from

OPPONENTS = ["cadet", *TRICKS]
FLEETS = ["Continuum", "Sa'Vasku"]


def continuum_battle(rng, movement, standard):
    designs = {f"Design {n}": continuum_play.warship(rng) for n in range(rng.randint(2, 5))}
    units = [{"design": key} for key in designs]
    sides = [{"name": name, "units": units} for name in ("Blue", "Red")]
    keys = {"edition": "continuum", "movement": movement, "designs": designs, "sides": sides}
    keys |= {"engagement": "standard"} if standard else {}
    return scenario_from(keys, "random fleets").scenario


def score(job):
    """The captain's. Each fleet is fought twice, with the sides swapped."""
    kind, opponent, movement, seed = job
    standard = seed // 2 % 2 == 1
    if kind != "Continuum":
        return fleets.mirror_score((("captain", opponent), kind, movement, standard, seed))
    battle = continuum_battle(random.Random(f"mirror Continuum {seed // 2}"), movement, standard)
    seated = ["captain", opponent][:: -1 if seed % 2 else 1]
    winner = play(*start_without_events(battle, seated, seed), None).winner
    return 0.5 if winner < 0 else float(winner == seed % 2)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--battles", type=int, default=1000, help="in each cell")
    parser.add_argument("--seed", type=int, default=100_000, help="of the first")
    parser.add_argument("--fleets", nargs="+", choices=FLEETS, default=FLEETS)
    parser.add_argument("--jobs", type=int)
    options = parser.parse_args()
    seeds = range(options.seed, options.seed + options.battles)
    met = True
    print("| Fleets | Movement |", " | ".join(f"`{name}`" for name in OPPONENTS), "|")
    with multiprocessing.Pool(options.jobs) as pool:
        for kind, movement in itertools.product(options.fleets, ("cinematic", "vector")):
            cells = [kind, movement]
            for opponent in OPPONENTS:
                scores = pool.map(score, [(kind, opponent, movement, seed) for seed in seeds], 10)
                cells.append(fleets.in_words(scores))
                met &= fmean(scores) >= 0.65
            print("|", " | ".join(cells), "|", flush=True)
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
