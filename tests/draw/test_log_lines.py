"""The words for each Full Thrust event."""

from typing import get_args, get_type_hints

import pytest
from support.log_cases import craft, gunfire, movement, ordnance, results, savasku, secrets
from support.log_cases.events import (
    ATTACK,
    LAUNCH,
    event,
)

from firecon.core.journal import REFEREE
from firecon.draw.log import battle_log
from firecon.thrust.model.events import ThrustEvent

SUBJECTS = [movement, gunfire, ordnance, craft, savasku, secrets, results]
TOLD = [case for subject in SUBJECTS for case in subject.TOLD]


@pytest.mark.parametrize(("told", "expected"), TOLD, ids=[told["kind"] for told, _ in TOLD])
def test_an_event_is_told_with_its_rule(duel, mission, told, expected):
    earlier = [LAUNCH, ATTACK]
    before = battle_log(duel(*earlier, carriers=True, mission=mission), REFEREE)
    lines = battle_log(duel(*earlier, told, carriers=True, mission=mission), REFEREE)[len(before) :]
    assert [line.text for line in lines] == expected
    assert "FT-TEST" in [line.rule for line in lines]


def test_every_kind_of_event_has_a_case():
    kinds = {k for shape in get_args(ThrustEvent) for k in get_args(get_type_hints(shape)["kind"])}
    assert {told["kind"] for told, _ in TOLD} | {"start", "aboard", "fire_over"} == kinds


@pytest.mark.parametrize(
    ("fate", "cause", "percent", "why"),
    [
        ("fled", "edge", 100, "left the table"),
        ("destroyed", "captured", 100, "captured"),
        ("destroyed", "hull", 100, "destroyed"),
        ("hulk", "dumped", 50, "a hulk"),
        ("safe", "edge", 50, "crippled"),
    ],
)
def test_a_score_says_what_became_of_the_ship(duel, fate, cause, percent, why):
    end = results.END | {"awards": [{"ship": 1, "percent": percent, "points": 1}]}
    lines = battle_log(duel(event("fate", ship=1, fate=fate, cause=cause), end), REFEREE)
    assert lines[-3].text.startswith(f"R1 Brand, {why}: {percent}% of 150")
