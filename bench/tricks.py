"""`captain` against each trick in mirror battles of random fleets, under each movement system.

Exits with 1 if it scores under 65% against any. A draw counts half.
"""

import argparse
import itertools
import multiprocessing
import sys
from statistics import fmean

import fleets

TRICKS = ["sitter", "raider", "flanker", "kiter"]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--battles", type=int, default=200, help="for each faction, in each cell")
    parser.add_argument("--seed", type=int, default=100_000, help="of the first")
    options = parser.parse_args()
    seeds = range(options.seed, options.seed + options.battles)
    met = True
    print("| Set-up | Movement |", " | ".join(f"`{trick}`" for trick in TRICKS), "|")
    with multiprocessing.Pool() as pool:
        for standard, movement in itertools.product((False, True), ("cinematic", "vector")):
            cells = ["Standard engagement" if standard else "Default table", movement]
            for trick in TRICKS:
                terms = [("captain", trick)], fleets.FACTIONS, [movement], [standard], seeds
                scores = pool.map(fleets.mirror_score, itertools.product(*terms), 20)
                cells.append(fleets.in_words(scores))
                met &= fmean(scores) >= 0.65
            print("|", " | ".join(cells), "|", flush=True)
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
