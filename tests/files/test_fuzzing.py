"""Whatever is done to a file, reading it gives a result or an `InputError`, and nothing else."""

import contextlib
import json
import os
import random
import tomllib
from pathlib import Path

import pytest
from support.cases import first_few

from firecon import InputError
from firecon.battles.battle import Battle
from firecon.files.disk import DATA
from firecon.files.scenarios import scenario_from
from firecon.files.thrust.exporting import as_ftlibship, as_toml
from firecon.files.thrust.fleet_reading import find_fleets, fleets_from, fleets_in
from firecon.files.thrust.rules import standard_rules
from firecon.thrust.design.construction import price

ROUNDS = int(os.environ.get("FUZZ_ROUNDS", 120))
SAMPLES = Path(__file__).parents[1] / "data/format-1"
RULES = standard_rules()
ODD = [None, True, -1, 0, 1, 2, 7, 0.5, 10**30, float("nan"), "", " ", "F", "beam", "\0", "x" * 999]
ODD += [
    [],
    [[]],
    [1, 2],
    ["A"],
    {},
    {"kind": "pds"},
    {"name": "screen"},
    "../picket",
    "N4" + "A" * 30,
]


def places(data):
    for key in list(data) if isinstance(data, dict) else range(len(data)):
        yield data, key
        if isinstance(data[key], dict | list):
            yield from places(data[key])


def mutant(data, rng):
    data = json.loads(json.dumps(data))
    for _ in range(rng.randint(1, 3)):
        spots = list(places(data))
        holder, key = rng.choice(spots)
        other, borrowed = rng.choice(spots)
        if rng.random() < 0.2 and len(spots) > 1:
            del holder[key]
        else:
            holder[key] = json.loads(json.dumps(rng.choice([*ODD, *[other[borrowed]] * 8])))
        if not data:
            break
    return data


def use(fleets):
    """All that a command might go on to do."""
    for fleet in fleets:
        fleet.total(RULES)
        assert all(price(fleet_ship.design.build(), RULES).npv > 0 for fleet_ship in fleet.ships)
    as_toml(fleets)
    as_ftlibship(fleets, RULES)


def foreign(name):
    return json.loads(as_ftlibship(find_fleets(name, RULES), RULES)[0])


@pytest.mark.parametrize(
    "name", first_few(3, ["picket.toml", "squadron.toml", "Voth", "Sol", "Jeanne d'Arc"])
)
def test_ships_and_fleets(name):
    data = tomllib.loads((SAMPLES / name).read_text()) if "." in name else foreign(name)
    rng = random.Random(name)
    read = 0
    for _ in range(ROUNDS):
        with contextlib.suppress(InputError):
            use(fleets_in(mutant(data, rng), "fuzz", RULES, SAMPLES))
            read += 1
    assert 0 < read < ROUNDS


@pytest.mark.parametrize("name", ["carrier-strike", "convoy", "fighter-duel", "quick-battle"])
def test_scenarios(name):
    data = tomllib.loads((DATA / f"scenarios/{name}.toml").read_text())
    rng = random.Random(name)
    read = 0
    for _ in range(ROUNDS):
        with contextlib.suppress(InputError):
            assert scenario_from(mutant(data, rng), "fuzz").scenario.sides
            read += 1
    assert 0 < read < ROUNDS


@pytest.mark.parametrize("name", ["picket-line.toml", "galactica-rescue.toml"])
def test_a_scenario_with_goals_that_is_read_can_be_fought(name):
    data = tomllib.loads((SAMPLES / name).read_text(encoding="utf-8"))
    rng = random.Random(1)
    setups = []
    for _ in range(ROUNDS):
        with contextlib.suppress(InputError):
            setups.append(scenario_from(mutant(data, rng), "fuzz"))
    assert 0 < len(setups) < ROUNDS
    for seed, setup in enumerate(setups):
        assert Battle(setup, seed, ("random", "random")).finish().result


def test_damaged_text_and_share_codes():
    rng = random.Random(1)
    ship = json.dumps(foreign("Hunter"))
    texts = [
        ship,
        (SAMPLES.parent / "ftlibship/share-code.txt").read_text(),
        (SAMPLES / "picket.toml").read_text(),
    ]
    refused = 0
    for text in texts * ROUNDS:
        at = rng.randrange(len(text))
        damaged = (
            text[:at]
            + rng.choice(["", "A", "$", '"', "%", "\\ud800"])
            + text[at + rng.choice([0, 1, 9]) :]
        )
        try:
            use(fleets_from(damaged, "fuzz", RULES))
        except InputError:
            refused += 1
    assert refused > ROUNDS
