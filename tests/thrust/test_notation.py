import functools
import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.tabletop import BEAM, FC, PDS, Battle, carrier, off, quick, scenario, ship, system

from firecon.core.dice import SeededDice
from firecon.core.refusal import MalformedOrder, Refusal
from firecon.thrust import editions
from firecon.thrust.order_text import format_order, parse_order
from firecon.thrust.orders import (
    MOVE,
    Assignment,
    Dash,
    Defend,
    Fire,
    Fly,
    Heading,
    Hop,
    Launch,
    Placement,
    Shot,
    Steer,
)

DECISIONS = editions.DECISIONS["fleet-book"]
DOCS = Path(__file__).resolve().parents[2] / "docs"


@functools.cache
def units():
    """Blue moves cinematically and Red by vector. Systems 1 to 3 are hangars, 4 a missile."""
    each = carrier(*["standard"] * 3, systems=[system("heavy_missile")], velocity=8)
    view = Battle([each] * 3, [each] * 3, movement=("cinematic", "vector")).game.view(0)
    return view.ships, view.groups


def rewritten(decision, text):
    return format_order(*units(), parse_order(*units(), 1, decision, text))


def examples():
    """The instructions in the manual's tables, each under the heading of its decision."""
    found = []
    for section in (DOCS / "reference/orders.md").read_text(encoding="utf-8").split("\n## "):
        decision = section.split("\n")[0].strip("`")
        texts = re.findall(r"^\| `((?:[BRM]\d|fleet).*?)` \|", section, re.MULTILINE)
        found += [(decision, text) for text in texts]
    return found


def test_the_manuals_examples_parse_and_round_trip():
    assert {decision for decision, _ in examples()} == set(DECISIONS)
    for decision, text in examples():
        written = rewritten(decision, text)
        assert rewritten(decision, written) == written != "pass"


@pytest.mark.parametrize(
    ("decision", "text", "written"),
    [
        ("deploy", "b1 AT 6 20, course 3; b1 velocity 9", "B1 at 6.0,20.0 course 3 velocity 9"),
        ("plot", "b1: +4 p2\r\n\n B3", "B1 P2+4; B3 -"),
        ("launch", "B1 LAUNCH 3, 4 at 30 24.5", "B1 launch 3,4 at 30.0,24.5"),
        ("launch", "B2 hold", "B2 hold"),
        (
            "plot",
            "b1 ROLL, p1 s1 +1; r1 tp3,md5@2 pr1 roll",
            "B1 P1 S1+1 roll; R1 TP3 MD5@2 PR1 roll",
        ),
        ("plot", "b1 launch fighters; b1 SHROUD", "B1 shroud; B1 launch B1a,B1b,B1c"),
        ("plot", "b1 ram r2; b2 jump", "B1 ram R2; B2 jump"),
        ("fly", "b1A Fly to 3 4", "B1a fly to 3.0,4.0"),
        ("fly", "b1a screen b2", "B1a screen B2"),
        ("fly", "b1a screen b2b", "B1a screen B2b"),
        ("fly", "b1a land on b2 with b2c", "B1a land on B2 with B2c"),
        ("fly", "b1a HOLD", "B1a hold"),
        ("steer", "m1 p 2 fly 9; m2 fly 0", "M1 P2 fly 9.0; M2 fly 0.0"),
        ("declare", "m1 attack r1 system 2; b1a attack m3", "B1a attack M3; M1 attack R1 system 2"),
        ("declare", "b1a attack r1a , r1b; b1b attack r2", "B1a attack R1a,R1b; B1b attack R2"),
        ("defend", "b1 fire 4 at r1a covering b2", "B1 fire 4 at R1a covering B2"),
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
    return parse_order(*units(), 1, decision, format_order(*units(), order))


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


@quick
@given(index, real, real, st.integers(-2, 2))
def test_flights_round_trip_exactly(unit, x, y, turn):
    fly = read_back("fly", Fly(unit, MOVE, x, y))
    [hop] = read_back("dash", Dash([Hop(unit, x, y)])).hops
    assert (fly.group, fly.x, fly.y) == (hop.group, hop.x, hop.y) == (unit, x, y)
    [heading] = read_back("steer", Steer([Heading(unit, turn, x)])).headings
    assert (heading.marker, heading.turn, heading.distance) == (unit, turn, x)


SCRIPT = {
    "plot": ["B1 launch fighters", "R1 launch fighters"],
    "launch": ["B1 launch 1 at 100,101; B1 launch 2", "pass"],
    "steer": ["M2 fly 1", "pass"],
    "declare": ["B1a attack R1; M2 attack R1", "R1a attack B1"],
}


@functools.cache
def melee():
    arms = [system("amt"), system("heavy_missile"), PDS, system("scattergun"), BEAM, FC]
    arms += [system("needle_beam", arcs="F"), system("hangar", count=2), system("vapour_shroud")]
    design, place = ship(*arms, hull=30, rows=6, thrust=2, ftl=True)
    blue = [(design, place), (design, {"velocity": 0})]
    zone = {"deploy": {"zone": [[97, 97], [103, 103]]}}
    red = [ship(*arms, hull=30, rows=6, thrust=2, at=off(2), course=6)] * 2
    options = {"core_systems": True, "adfc_covers_amt": True, "ramming": True}
    return scenario(blue, red, movement=("cinematic", "vector"), blue_keys=zone, **options)


@functools.cache
def readied():
    return scenario(ship(system("nova_cannon"), FC), ship(at=off(9)))


@functools.cache
def alongside():
    return scenario(ship(), ship(at=off(2)), boarding=True)


@functools.cache
def positions():
    """A game waiting on each decision."""
    game = readied().start(SeededDice(0))
    game.submit_text(0, "B1 nova")
    game.submit_text(1, "pass")
    found = {"big_guns": game}
    found["board"] = alongside().start(SeededDice(0))
    for side in (0, 1):
        found["board"].submit_text(side, "pass")
    for seed in range(50):
        game = melee().start(SeededDice(seed))
        while game.decision != "over" and game.view(0).turn <= 1:
            found.setdefault(game.decision, game.copy())
            side = game.next_side()
            spent = game.decision == "launch" and 0 not in game.view(side).ready
            game.submit_text(
                side, "pass" if spent else SCRIPT.get(game.decision, ["pass"] * 2)[side]
            )
        if len(found) == len(DECISIONS):
            return found
    raise AssertionError(f"only reached {list(found)}")


@pytest.mark.parametrize("decision", DECISIONS)
def test_a_game_resumes_from_every_decision(decision):
    setup = {"big_guns": readied, "board": alongside}.get(decision, melee)()
    games = [positions()[decision].copy(), setup.resume(positions()[decision].save())]
    for game in games:
        while game.decision != "over" and game.view(0).turn < 3:
            game.submit_text(game.next_side(), "pass")
    assert games[0].save() == games[1].save()


FORMS = {
    "big_guns": ["{tag} fire", "{tag} fire {n}"],
    "deploy": ["{tag} at 10{n},10{m}", "{tag} course {n} velocity {m}", "{tag} velocity -{n}"],
    "plot": [
        "{tag} P{n}+{m}",
        "{tag} {n}-{m}:{n}",
        "{tag} S{n}",
        "{tag}",
        "{tag} P{n} S{m} roll",
        "{tag} TP{n} MD{m}",
        "{tag} MD{n}@{m} PS{n}",
        "{tag} shroud",
        "{tag} jump",
        "{tag} ram {other}",
        "{tag} launch {other}",
        "{tag} launch fighters",
    ],
    "fly": [
        "{tag} fly to 10{n},1{m}0",
        "{tag} screen {other}",
        "{tag} land on {other}",
        "{tag} land on B1 with {other}",
        "{tag} hold",
    ],
    "steer": ["M{n} P{m} fly {n}", "{tag} fly 1{m}", "{tag} fly -{n}"],
    "dash": ["{tag} fly to 10{n},1{m}0"],
    "declare": [
        "{tag} attack {other}",
        "{tag} attack {other},R1a",
        "{tag} attack {other} system {n}",
    ],
    "launch": [
        "{tag} launch {n} at 10{m},10{n}",
        "{tag} launch {n},{m} at -1 1e-9",
        "{tag} hold",
        "{tag} launch {n}",
    ],
    "defend": [
        "{tag} fire {n} at M{m}",
        "{tag} fire {n} at M{m} covering {other}",
        "{tag} fire {n} at {other}",
    ],
    "fire": ["{tag} fire {n},{m} at {other}", "{tag} fire {n} at {other} system {m}", "{tag} hold"],
    "board": ["{tag} board {other}", "{tag} board {other} with {n}"],
    "repair": ["{tag} repair {n} with {m}"],
    "scram": ["{tag} dump core", "{tag} abandon ship"],
}
tags = st.sampled_from(["B1", "R1", "B2", "R2", "B3", "M1", "M2", "B1a", "R1a", "B1b", "B2a"])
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
