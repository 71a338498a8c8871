"""Two processes against one, on the same study. It needs two cores with nothing else to do."""

import argparse
import statistics
import sys
from pathlib import Path

import firecon
from firecon.lab.workers import usable_cores

LINE = Path(__file__).with_name("line.toml")
TARGET = 1.7


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=5, help="of one process, in each round")
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()
    if usable_cores() < 2:
        sys.exit("This needs two cores.")
    battles = max(40, int(options.seconds * 40 / firecon.simulate(LINE, 40, 1).seconds))
    ratios = []
    for _ in range(options.rounds):
        one, two = (firecon.simulate(LINE, battles, 1, jobs=jobs) for jobs in (1, 2))
        if one.checksum != two.checksum:
            sys.exit("The checksums differ.")
        ratios.append(one.seconds / two.seconds)
        print(
            f"{battles:,} battles: {one.seconds:.2f} s in one process, {two.seconds:.2f} s in two"
        )
    ratio = statistics.median(ratios)
    print(f"Two processes give {ratio:.2f} times one; the target is {TARGET}.")
    sys.exit(ratio < TARGET)


if __name__ == "__main__":
    main()
