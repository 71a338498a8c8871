"""`admiral` against `captain`, in mirror battles of fleets that it was not tuned on.

Exits with 1 if it scores under 70%, a draw counting half.
"""

import sys

import fleets

import firecon
from firecon.lab.intervals import rate

FLEETS = [
    ("siege-of-sol", 0),
    ("siege-of-sol", 1),
    ("border-clash", 0),
    ("phalon-raid", 1),
    ("vector-duel", 0),
]
EACH_SIDE = 20


def main():
    total = 0
    for name, which in FLEETS:
        mirror = fleets.mirror(name, which)
        fleet = mirror.scenario.sides[which]
        points = seconds = turns = 0
        for side, captains in enumerate([("admiral", "captain"), ("captain", "admiral")]):
            study = firecon.simulate(mirror, EACH_SIDE, seed=1, captains=captains, jobs=2)
            points += list(study.wins.values())[side] + study.draws / 2
            seconds += 2 * study.seconds
            turns += study.mean_turns * EACH_SIDE
        share = points / (2 * EACH_SIDE)
        print(
            f"{name} {fleet}: {share:.0%}, {seconds / turns:.2f} s a turn",
            flush=True,
        )
        total += points
    score, low, high = rate(total, 2 * EACH_SIDE * len(FLEETS))
    print(f"admiral scores {score:.1%} ({low:.1%} to {high:.1%}); the target is 70%")
    return 0 if score >= 0.7 else 1


if __name__ == "__main__":
    sys.exit(main())
