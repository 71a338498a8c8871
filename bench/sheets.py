"""Times whole commands, start-up included: a 20-ship PDF, and `check` of one ship.

It prints the median of five runs of each, and fails if one is over its limit.
"""

import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from firecon.files.thrust.catalogue import catalogue

RUNS = 5


def seconds(arguments: list[str]) -> float:
    start = time.perf_counter()
    subprocess.run([sys.executable, "-m", "firecon", *arguments], check=True, capture_output=True)
    return time.perf_counter() - start


def main() -> int:
    ships = sorted(catalogue(), key=lambda ship: ship.mass)
    fleet = [ships[(len(ships) - 1) * n // 19].build().full_name() for n in range(20)]
    slow = False
    with tempfile.TemporaryDirectory() as folder:
        for name, limit, arguments in [
            ("20-ship PDF", 2.0, ["sheet", *fleet, "-o", str(Path(folder) / "fleet.pdf")]),
            ("check of one ship", 0.5, ["check", "NAC/Furious"]),
        ]:
            median = statistics.median(seconds(arguments) for _ in range(RUNS))
            print(f"{name}: {median:.2f} s (limit {limit} s)")
            slow |= median > limit
    return int(slow)


if __name__ == "__main__":
    sys.exit(main())
