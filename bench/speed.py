"""Time `firecon simulate` on one core against the yardstick, in one run.

Exits with 1 if a target is missed. Run it with the Python that has Firecon installed.
"""

import json
import resource
import statistics
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).parent
ROUNDS = 3
LEAST_RATIO = 1.0
MOST_MEGABYTES = 150
LEAST_ARMAGEDDONS = 20  # a second
LEAST_HULL_LOST = 1 / 3


def run(*arguments: object) -> str:
    command = [sys.executable, *map(str, arguments)]
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


def study(scenario: object, battles: int) -> dict:
    options = ["-n", battles, "--seed", 1, "--jobs", 1, "--json"]
    return json.loads(run("-m", "firecon", "simulate", scenario, *options))


def peak_megabytes() -> float:
    peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
    return peak / (1e6 if sys.platform == "darwin" else 1e3)


def compare(scenario: object, battles: int) -> tuple[float, dict]:
    """The median ratio over rounds in which the two take turns."""
    ratios = []
    for _ in range(ROUNDS):
        yardstick = float(run(HERE / "yardstick.py"))
        result = study(scenario, battles)
        speed = result["ship_turns"] / result["seconds"]
        ratios.append(speed / yardstick)
    print(
        f"{Path(str(scenario)).name}: {statistics.median(ratios):.2f} times the yardstick "
        f"({min(ratios):.2f} to {max(ratios):.2f}); last round {speed:,.0f} ship-turns a second "
        f"against {yardstick:,.0f}, {battles / result['seconds']:.0f} battles a second; "
        f"{result['hull_lost']:.0%} of hull lost; checksum {result['checksum']}"
    )
    return statistics.median(ratios), result


def main() -> int:
    print(run("-m", "firecon", "--version").strip())
    ratio, line = compare(HERE / "line.toml", 2000)
    compare("siege-of-sol", 1000)
    armageddon = compare("armageddon", 100)[1]
    short = peak_megabytes()
    study(HERE / "line.toml", 20_000)
    print(f"peak memory: {short:.0f} MB, and {peak_megabytes():.0f} MB with ten times the battles")
    met = ratio >= LEAST_RATIO and line["hull_lost"] >= LEAST_HULL_LOST
    met &= armageddon["battles"] / armageddon["seconds"] >= LEAST_ARMAGEDDONS
    return 0 if met and peak_megabytes() < MOST_MEGABYTES else 1


if __name__ == "__main__":
    sys.exit(main())
