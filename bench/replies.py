"""How a state reply grows with the fleets: its size and processor time, for each decision.

Both fleets start at close quarters, and captains play. Each figure is the game's largest.
"""

import argparse
import gc

from support.replies import BATTLES, replies


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", default=list(BATTLES))
    parser.add_argument("--base", type=int, default=1, help="the size of the smaller fleets")
    parser.add_argument("--turns", type=int, default=2)
    options = parser.parse_args()
    gc.disable()  # one collection would outweigh most of these figures
    for name in options.games:
        small, large = (replies(name, n * options.base, options.turns) for n in (1, 10))
        print(f"{name}, with 1x and 10x the units")
        for part in (part for part in large if part in small):
            (size, seconds), (more, longer) = small[part], large[part]
            print(
                f"  {part:<8}{size:>9,} to{more:>10,} bytes {more / size:5.1f}x"
                f"{1000 * seconds:8.1f} to{1000 * longer:7.1f} ms {longer / seconds:5.1f}x"
            )


if __name__ == "__main__":
    main()
