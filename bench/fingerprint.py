"""Print a digest of many whole battles, to compare two engines: equal lines, equal battles."""

import hashlib
from pathlib import Path

from support.thrust_play import random_setup

import firecon
from firecon.files.records import record_text
from firecon.files.scenarios import built_in_scenarios


def digest(setups, captains):
    records = (firecon.fight(setup, seed, captains) for seed, setup in enumerate(setups))
    return hashlib.sha256("".join(map(record_text, records)).encode()).hexdigest()


if __name__ == "__main__":
    for scenario in [Path(__file__).with_name("line.toml"), *built_in_scenarios()]:
        setups = [firecon.load_scenario(scenario)] * 4
        for captains in (("captain", "captain"), ("random", "captain")):
            print(Path(scenario).name, *captains, digest(setups, captains))
    setups = [random_setup(seed) for seed in range(100)]
    for captains in (("random", "random"), ("captain", "cadet")):
        print("random fleets", *captains, digest(setups, captains))
