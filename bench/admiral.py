"""`admiral` against `captain`, in mirror battles of random fleets of each faction.

Exits with 1 if it scores under 80% overall, or under 60% with a faction. A draw counts half.
"""

import argparse
import multiprocessing
import sys
from statistics import fmean

import fleets


def battle(faction, seed):
    """One fleet in four has vector movement, and half meet in the standard engagement."""
    fleet = seed // 2
    movement = "vector" if fleet // 2 % 4 == 3 else "cinematic"
    return ("admiral", "captain"), faction, movement, fleet % 2 == 1, seed


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--battles", type=int, default=48, help="for each faction")
    parser.add_argument("--seed", type=int, default=100_000, help="of the first")
    options = parser.parse_args()
    seeds = range(options.seed, options.seed + options.battles)
    overall = []
    met = True
    with multiprocessing.Pool() as pool:
        for faction in fleets.FACTIONS:
            scores = pool.map(fleets.mirror_score, [battle(faction, seed) for seed in seeds], 1)
            print(f"| {faction} | {fleets.in_words(scores)} |", flush=True)
            overall += scores
            met &= fmean(scores) >= 0.6
    print(f"| All | {fleets.in_words(overall)} |")
    return 0 if met and fmean(overall) >= 0.8 else 1


if __name__ == "__main__":
    sys.exit(main())
