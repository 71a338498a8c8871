"""Hunt for crashes, dead ends and broken invariants in random play.

Usage: random_play.py [BATTLES [SCENARIO ...]]. It fights that many with random Full Thrust fleets,
terrain, goals and arrivals, and a tenth as many of each scenario: by default, the built-in ones.
A failure names its seed and captains. The tests run a few of the same.
"""

import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor

from support.random_play import RANDOM_FLEETS, random_battle

from firecon.files.scenarios import built_in_scenarios

# Their number shares no factor with the cycles that `random_setup` makes of the seed.
PAIRS = [("random", "random")] * 3 + [
    ("captain", "random"),
    ("random", "cadet"),
    ("cadet", "captain"),
    ("captain", "captain"),
]


def main():
    most = int(sys.argv[1]) if len(sys.argv) > 1 else 10_000
    runs = {RANDOM_FLEETS: most} | dict.fromkeys(sys.argv[2:] or built_in_scenarios(), most // 10)
    with ProcessPoolExecutor() as pool:
        for name, battles in runs.items():
            events, systems = Counter(), Counter()
            pairs = PAIRS if name == RANDOM_FLEETS else PAIRS[:1]
            captains = [pairs[seed % len(pairs)] for seed in range(battles)]
            for kinds, used in pool.map(
                random_battle, [name] * battles, range(battles), captains, chunksize=10
            ):
                events += kinds
                systems += used
            print(f"{name}: {battles:,} battles with no fault; {dict(events)}", flush=True)
            if systems:
                print(f"  systems used: {dict(systems.most_common())}")


if __name__ == "__main__":
    main()
