"""Hunt for crashes, dead ends and broken invariants with `random` captains.

Usage: random_play.py [BATTLES]. It fights that many with random Full Thrust fleets, and a tenth as
many of each built-in scenario. A failure names its seed. The tests run a few of the same.
"""

import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor

from support.random_play import RANDOM_FLEETS, random_battle

from firecon.files.scenarios import built_in_scenarios


def main():
    most = int(sys.argv[1]) if len(sys.argv) > 1 else 10_000
    runs = {RANDOM_FLEETS: most} | dict.fromkeys(built_in_scenarios(), most // 10)
    with ProcessPoolExecutor() as pool:
        for name, battles in runs.items():
            events, systems = Counter(), Counter()
            for kinds, used in pool.map(
                random_battle, [name] * battles, range(battles), chunksize=10
            ):
                events += kinds
                systems += used
            print(f"{name}: {battles:,} battles with no fault; {dict(events)}", flush=True)
            if systems:
                print(f"  systems used: {dict(systems.most_common())}")


if __name__ == "__main__":
    main()
