import functools
import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from tabletop import BEAM, FC, PDS, Battle, off, quick, scenario, ship, system

from firecon.core.dice import SeededDice
from firecon.core.refusal import MalformedOrder, Refusal
from firecon.thrust.notation import format_order, parse_order
from firecon.thrust.orders import Assignment, Defend, Fire, Launch, Placement, Shot

DOCS = Path(__file__).resolve().parents[2] / "docs"
DECISIONS = ["plot", "launch", "defend", "fire", "repair", "scram"]


@functools.cache
def ships():
    return Battle([ship(velocity=8)] * 3, [ship()] * 3).game.view(0).ships


def rewritten(decision, text):
    return format_order(ships(), parse_order(ships(), decision, text))


def examples():
    """The `text` blocks of the manual, each under the heading of its decision."""
    found = []
    for section in (DOCS / "orders.md").read_text(encoding="utf-8").split("\n## "):
        decision = section.split("\n")[0].strip("`")
        found += [(decision, text) for text in re.findall(r"```text\n(.*?)```", section, re.S)]
    return found


def test_the_manuals_examples_parse_and_round_trip():
    assert {decision for decision, _ in examples()} == set(DECISIONS)
    for decision, text in examples():
        written = rewritten(decision, text)
        assert rewritten(decision, written) == written != "pass"


@pytest.mark.parametrize(
    ("decision", "text", "written"),
    [
        ("plot", "b1: +4 p2\r\n\n B3", "B1 P2+4; B3 -"),
        ("launch", "B1 LAUNCH 3, 4 at 30 24.5", "B1 launch 3,4 at 30.0,24.5"),
        ("launch", "B2 hold", "B2 hold"),
        ("defend", "B1 fire 4 at m1;B1 fire 5 at M1", "B1 fire 4,5 at M1"),
        ("fire", "B1  fire 2 , 1 at r3", "B1 fire 2,1 at R3"),
        ("fire", "B1 fire 1 at R1 system 4", "B1 fire 1 at R1 system 4"),
        ("repair", "B1 repair 4 with 2", "B1 repair 4 with 2"),
        ("scram", "B2 abandon ship; B1 dump core", "B1 dump core; B2 abandon ship"),
    ],
)
def test_case_and_spacing_are_free(decision, text, written):
    assert rewritten(decision, text) == written


@pytest.mark.parametrize("decision", DECISIONS)
def test_passing_and_nonsense(decision):
    assert rewritten(decision, "") == rewritten(decision, " Pass ") == "pass"
    for text in ("X1 hold", "B1 make it so", "B1 launch 1 at nan,inf"):
        with pytest.raises(MalformedOrder):
            rewritten(decision, text)


def read_back(decision, order):
    return parse_order(ships(), decision, format_order(ships(), order))


index = st.integers(0, 5)
maybe = st.integers(-1, 5)
real = st.floats(-10000, 10000)


@quick
@given(st.lists(st.tuples(index, index, maybe), max_size=6))
def test_fire_round_trips(shots):
    order = read_back("fire", Fire(1, [Shot(*shot) for shot in shots]))
    assert (order.ship, [(s.weapon, s.target, s.system) for s in order.shots]) == (1, shots)


@quick
@given(st.lists(st.tuples(index, real, real), max_size=4))
def test_launches_round_trip_exactly(spots):
    order = read_back("launch", Launch(1, [Placement(*spot) for spot in spots]))
    assert (order.ship, [(p.rack, p.x, p.y) for p in order.placements]) == (1, spots)


@quick
@given(st.lists(st.tuples(index, index, index, maybe), max_size=6))
def test_defence_round_trips(rows):
    order = read_back("defend", Defend([Assignment(*row) for row in rows]))
    assert [(a.ship, a.weapon, a.marker, a.covering) for a in order.assignments] == rows


@functools.cache
def positions():
    """A game waiting on each decision."""
    arms = system("amt"), PDS, system("scattergun"), system("needle_beam", arcs="F"), BEAM, FC
    blue = [ship(*arms, hull=30, rows=6, thrust=2)] * 2
    red = [ship(*arms, hull=30, rows=6, thrust=2, at=off(2), course=6)] * 2
    setup = scenario(blue, red, core_systems=True, adfc_covers_amt=True)
    found = {}
    for seed in range(50):
        game = setup.start(SeededDice(seed))
        while game.decision != "over" and game.view(0).turn == 1:
            found.setdefault(game.decision, game.copy())
            side = game.next_side()
            launching = game.decision == "launch" and 0 in game.view(side).ready
            game.submit_text(side, "B1 launch 1 at 100,101" if launching else "pass")
        if len(found) == len(DECISIONS):
            return found
    raise AssertionError(f"only reached {list(found)}")


FORMS = {
    "plot": ["{tag} P{n}+{m}", "{tag} {n}-{m}:{n}", "{tag} S{n}", "{tag}"],
    "launch": ["{tag} launch {n} at 10{m},10{n}", "{tag} launch {n},{m} at -1 1e-9", "{tag} hold"],
    "defend": ["{tag} fire {n} at M{m}", "{tag} fire {n} at M{m} covering {other}"],
    "fire": ["{tag} fire {n},{m} at {other}", "{tag} fire {n} at {other} system {m}", "{tag} hold"],
    "repair": ["{tag} repair {n} with {m}"],
    "scram": ["{tag} dump core", "{tag} abandon ship"],
}
tags = st.sampled_from(["B1", "R1", "B2", "R2", "B3", "M1"])
numbers = st.integers(0, 4) | st.integers(0, 11)


@pytest.mark.parametrize("decision", DECISIONS)
def test_any_text_is_taken_or_refused_with_nothing_changed(decision):
    forms = st.sampled_from(FORMS[decision])
    line = st.builds(str.format, forms, tag=tags, other=tags, n=numbers, m=numbers)
    noise = st.text("BR12 ,;:+-.\n\x00\N{ARABIC-INDIC DIGIT THREE}\N{SUPERSCRIPT TWO}", max_size=6)

    @quick
    @given(st.lists(line, max_size=3), st.just("") | noise)
    def check(lines, tail):
        for side in (0, 1):
            game = positions()[decision].copy()
            before = game.save()
            try:
                game.submit_text(side, "; ".join(lines) + tail)
            except Refusal:
                assert game.save() == before

    check()
