"""Time `firecon simulate` on one core against the yardstick, in one run.

Exits with 1 if a target is missed. Run it with the Python that has Firecon installed.
"""

import json
import os
import resource
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

HERE = Path(__file__).parent
ROUNDS = 3
LEAST_RATIO = 2.0
MOST_GROWTH = 3.0  # of a ship-turn's cost, from 6 ships a side to 60
MOST_MEGABYTES = 150
LEAST_ARMAGEDDONS = 20  # a second
LEAST_HULL_LOST = 1 / 3


def run(*arguments: object, interpreted: bool = False) -> str:
    command = [sys.executable, *map(str, arguments)]
    env = {**os.environ, "PYTHONPATH": str(HERE.parent / "src")} if interpreted else None
    return subprocess.run(command, check=True, capture_output=True, text=True, env=env).stdout


def study(scenario: object, battles: int, interpreted: bool = False) -> dict:
    options = ["-n", battles, "--seed", 1, "--jobs", 1, "--json"]
    return json.loads(run("-m", "firecon", "simulate", scenario, *options, interpreted=interpreted))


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
    slow = study(scenario, battles // 20, interpreted=True)
    print(
        f"{Path(str(scenario)).name}: {statistics.median(ratios):.2f} times the yardstick "
        f"({min(ratios):.2f} to {max(ratios):.2f}); last round {speed:,.0f} ship-turns a second "
        f"against {yardstick:,.0f}, {battles / result['seconds']:.0f} battles a second; "
        f"{result['hull_lost']:.0%} of hull lost; checksum {result['checksum']}; "
        f"interpreted, {slow['ship_turns'] / slow['seconds']:,.0f} ship-turns a second"
    )
    return statistics.median(ratios), result


def cost_with(ships: int, battles: int) -> float:
    """Microseconds a ship-turn in `line.toml`, with longer lines on a wider table."""
    more = 4 * (ships - 6)
    text = (HERE / "line.toml").read_text().replace("count = 6", f"count = {ships}")
    text = text.replace("[96, 96]", f"[{96 + more}, 96]").replace("[58, 72]", f"[{58 + more}, 72]")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "line.toml")
        path.write_text(text)
        result = study(path, battles)
    cost = 1e6 * result["seconds"] / result["ship_turns"]
    print(f"{ships} a side: {cost:.1f} µs a ship-turn, {result['hull_lost']:.0%} of hull lost")
    return cost


def main() -> int:
    print(run("-m", "firecon", "--version").strip())
    ratio, line = compare(HERE / "line.toml", 2000)
    compare("siege-of-sol", 1000)
    compare("carrier-strike", 200)
    armageddon = compare("armageddon", 100)[1]
    short = peak_megabytes()
    study(HERE / "line.toml", 20_000)
    long = peak_megabytes()
    print(f"peak memory: {short:.0f} MB, and {long:.0f} MB with ten times the battles")
    few, many, _ = cost_with(6, 2000), cost_with(60, 100), cost_with(300, 10)
    met = ratio >= LEAST_RATIO and line["hull_lost"] >= LEAST_HULL_LOST
    met &= many <= few * MOST_GROWTH
    met &= armageddon["battles"] / armageddon["seconds"] >= LEAST_ARMAGEDDONS
    return 0 if met and long < MOST_MEGABYTES else 1


if __name__ == "__main__":
    sys.exit(main())
