"""Battles of all three games under random goals keep every invariant, and save whole."""

import random

import pytest
from support.random_play import checked_battle, saved_at_every_decision

import firecon
from firecon.battles.replay import verify
from firecon.core.goals import DEEDS, HARMS, IN_AN_AREA, TIMED
from firecon.files.scenarios import scenario_from

FLEETS = {
    "galactica": ["gunstar", "azure", "dark_raider"],
    "galactica-duel": ["viper", "dark_raider"],
    "galactica-quick": ["civilian", "viper", "dark_raider"],
}


def random_setup(game, seed):
    rng = random.Random(seed)
    quick = game == "galactica-quick"

    def place():
        return rng.randint(1, 9) * 100 + rng.randint(1, 9)

    def goal():
        what = rng.choice([what for what in HARMS + DEEDS if not (quick and "safe" in what)])
        keys = {"what": what, "of": rng.choice(FLEETS[game]), "points": rng.choice([0, 9, 20])}
        if what in IN_AN_AREA:
            keys |= {"at": place(), "radius": rng.randint(0, 4)}
        return keys | ({"turns": rng.randint(1, 2)} if what in TIMED else {})

    sides = [
        {"name": name, "goals": [goal(), goal()], "briefing": name}
        | {"units": [{"design": design, "at": place()} for design in FLEETS[game]]}
        | ({} if quick else {"safe_edge": edge})
        for name, edge in (("Colonial", "west"), ("Cylon", "north"))
    ]
    rng.choice(sides)["wins_by_default"] = rng.random() < 0.5
    return scenario_from({"game": game, "map": [9, 9], "turns": 2, "sides": sides}, "random")


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("game", FLEETS)
def test_a_battle_with_random_goals(game, seed):
    setup, captains = random_setup(game, seed), ("captain", "random")
    record = checked_battle(setup, seed, captains).record()
    assert saved_at_every_decision(setup, seed, captains).record() == record
    assert verify(record) is None
    assert record.result["reason"].lower() in firecon.log(record).lower()
    won = {g["side"] for g in record.result["goals"] if g["met"] and not g["points"]}
    if won:
        assert record.result["winner"] == (won.pop() if len(won) == 1 else None)
