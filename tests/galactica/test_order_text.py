"""Orders as text, and the manual's examples of them."""

import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.cases import first_few
from support.hexboard import Battle, unit

from firecon.core.dice import SeededDice
from firecon.core.refusal import MalformedOrder, Refusal
from firecon.galactica.orders import DIRECT, STANDING

MANUAL = (Path(__file__).parents[2] / "docs/reference/galactica-orders.md").read_text()
EXAMPLES = re.findall(r"`((?:C[oy][0-9]+|pace|wake|hide) [^`]+)`", MANUAL)


def busy():
    colonials = [unit("carrier", aboard=[{"design": "hawk"}]), unit("ghost", fighters=2)]
    cylons = [unit("crow", speed=16), unit("ghost", ambush=0, fighters=2, speed=16)]
    return Battle(colonials, cylons, squads=1, deploy=None, dice=SeededDice(1))


def every_decision():
    battle = busy()
    games = {"deploy": battle.game.copy()}
    battle.order("Cy1 squads 1; Cy2 start at 2117 facing A fighters 2")
    while battle.now < 3:
        games[battle.game.decision] = battle.game.copy()
        battle.order()
    return list(games.values())


GAMES = every_decision()


@pytest.mark.parametrize("text", EXAMPLES)
def test_an_example_reads_back_as_written(text):
    assert GAMES[0].format(GAMES[0].parse(0, text)) == text


def test_the_manual_has_an_example_of_every_instruction():
    verbs = {line.verb for text in EXAMPLES for line in GAMES[0].parse(0, text).instructions}
    assert verbs == {*STANDING, *DIRECT}


@pytest.mark.parametrize(
    ("typed", "tidy"),
    [
        ("  co1:  FIRE 1, 2 at CY1 ;\r\n", "Co1 fire 1,2 at Cy1"),
        ("Co1 energy reinforce #2 by 1, speed 3", "Co1 energy speed 3 reinforce 2 by 1"),
        ("co3 go to 815\npace run wake in 4", "Co3 go to 0815; pace run; wake in 4"),
        ("", "pass"),
    ],
)
def test_text_as_people_type_it(typed, tidy):
    assert GAMES[0].format(GAMES[0].parse(0, typed)) == tidy


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Co9 wait", "no unit is tagged"),
        ("Co1 pursue", "it reads pursue"),
        ("Co1 energy warp 9", "no use of energy"),
        ("Co1 energy capacitor 0.25", "no use of energy"),
        ("Co1 fire 0 at Cy1", "no instruction"),
    ],
)
def test_malformed_text_is_explained(text, words):
    with pytest.raises(MalformedOrder, match=words):
        GAMES[0].parse(0, text)


TAGS = st.sampled_from(["Co1", "Co2", "Co3", "Cy1", "Cy2", "Cy3", "Cy4"])
NUMBERS = st.sampled_from(["0", "1", "2", "3", "7", "32", "99", "2115", "9999", "-1", "٣"])


@st.composite
def garbled(draw):
    """An example with other tags and numbers, and now and then some noise."""
    text = re.sub(r"C[oy]\d+", lambda _: draw(TAGS), draw(st.sampled_from(EXAMPLES)))
    text = re.sub(r"\b\d+", lambda found: draw(st.just(found[0]) | NUMBERS), text)
    return text + (draw(st.text(max_size=4)) if draw(st.integers(0, 9)) == 9 else "")


def assert_taken_or_refused_whole(text):
    for original in GAMES:
        before = original.save()
        for side in range(2):
            game = original.copy()
            try:
                order = game.parse(side, text)
                game.submit(side, order)
            except Refusal:
                assert game.save() == before
            else:
                written = original.format(order)
                assert original.format(original.parse(side, written)) == written
                if game.decision == original.decision != "deploy" and game.owes(1 - side):
                    game.submit_text(1 - side, "pass")


@pytest.mark.parametrize("examples", first_few(1, [40, 200]))
def test_any_text_is_taken_or_refused_whole(examples):
    texts = st.lists(garbled(), min_size=1, max_size=2).map("; ".join)

    @settings(derandomize=True, database=None, deadline=None, max_examples=examples)
    @given(texts)
    def check(text):
        assert_taken_or_refused_whole(text)

    check()
