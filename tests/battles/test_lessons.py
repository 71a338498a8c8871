"""Each lesson is passed by the right orders and failed by the wrong ones, whatever the dice."""

import re

import pytest
from support.cases import first_few

from firecon.battles.battle import Battle
from firecon.battles.lessons import hint, verdict
from firecon.files.lessons import lessons


@pytest.fixture(params=first_few(1, [range(5), range(5, 25)]), ids=str)
def seeds(request):
    return request.param


# For each decision, the orders to give in turn. Then, and at any other decision, the player passes.
RIGHT = {
    "moving": {"plot": ["B1 P2+2", "B1 +4"]},
    "beams": {"plot": ["B1 S2+2"], "fire": ["B1 fire 1,2 at R1"] * 2},
    "thresholds": {"fire": ["B1 fire 1,2,3,4,5,6 at R2"]},
    "grasers": {"plot": ["B1 -4"], "fire": ["B1 fire 1,2 at R1"] * 2},
    "amts": {"launch": ["B1 launch 1 at 18,22"]},
    "fighters": {
        "plot": ["B1 launch B1a"],
        "fly": ["B1a fly to 25,17"],
        "declare": ["B1a attack R1"],
    },
    "death-squad": {"energy": ["Cy1 pursue Co1"], "dive": ["Cy1 dive 4 on Co1 bay 1"]},
    "pop-in": {
        "deploy": ["Co1 start phased"],
        "energy": ["pace qse"],
        "cloak": ["Co1 switch", "Co1 switch; pace watch"],
    },
}
# One change to the right orders, and words from the reason that it should be given.
WRONG = [
    ("moving", {"plot": ["B1 P2"]}, "outside the ring"),
    ("beams", {"plot": ["B1 S2-2", "B1 -4"]}, "beyond 12 mu"),
    ("thresholds", {"fire": ["B1 fire 1,2,3,4,5,6 at R1"]}, "R1 was nearer"),
    ("grasers", {"plot": [], "fire": ["B1 fire 1,2 at R1"]}, "within 24 mu"),
    ("grasers", {"fire": ["pass", "B1 fire 1,2 at R1"]}, "turn 1"),
    ("grasers", {"fire": ["B1 fire 1,2 at R1"]}, "turn 2"),
    ("amts", {"launch": ["B1 launch 1 at 18,8"]}, "not at it"),
    ("fighters", {"fly": [], "declare": []}, "made no attack"),
    ("death-squad", {"dive": []}, "waited for an order"),
    ("pop-in", {"cloak": ["Co1 switch", "pace watch"]}, "stayed"),
    ("pop-in", {"cloak": ["pace watch"]}, "never came out"),
]


def take(name, orders, seed):
    """The verdict, and the hint that was shown at each decision."""
    lesson = lessons()[name]
    battle = Battle(lesson.setup(), seed, ("cadet", "cadet"))
    seat, hints = battle.progress.seats[lesson.side], []
    seat.person = True
    left = {decision: iter(texts) for decision, texts in orders.items()}
    if name == "death-squad":  # the referee takes no pass here, and the page fills this in
        left["deploy"] = iter(["Cy1 squads 4"])
    while battle.in_play():
        assert verdict(lesson, battle) is None
        if not battle.step():
            decision = battle.game.decision
            hints.append(hint(lesson, battle, decision))
            battle.submit(seat, next(left.get(decision, iter([])), "pass"))
    return verdict(lesson, battle), hints


def test_there_are_orders_here_for_every_lesson():
    assert list(lessons()) == list(RIGHT)


@pytest.mark.parametrize("name", RIGHT)
def test_the_right_orders_pass_in_a_few_decisions_each_with_a_hint(name, seeds):
    for seed in seeds:
        judged, hints = take(name, RIGHT[name], seed)
        assert judged.passed, (seed, judged.text)
        assert all(hints) and len(hints) <= 7


@pytest.mark.parametrize("name", RIGHT)
def test_passing_fails(name, seeds):
    assert not any(take(name, {}, seed)[0].passed for seed in seeds)


@pytest.mark.parametrize(("name", "change", "reason"), WRONG)
def test_the_obvious_mistake_fails_and_is_named(name, change, reason, seeds):
    for seed in seeds:
        judged, _ = take(name, RIGHT[name] | change, seed)
        assert not judged.passed and reason in judged.text, (seed, judged.text)


def test_an_amt_that_bursts_on_its_target_reports_three_dice(seeds):
    """FT-AMT-2."""
    for seed in seeds:
        judged, _ = take("amts", RIGHT["amts"], seed)
        assert 3 <= int(re.search(r"for (\d+) damage", judged.text)[1]) <= 18


def test_a_standing_order_does_the_pop_in_as_the_lesson_says(seeds):
    orders = {"deploy": ["Co1 start phased"], "energy": ["Co1 pop in"]}
    assert all(take("pop-in", orders, seed)[0].passed for seed in seeds)


def test_the_hints_follow_a_pop_in():
    _, hints = take("pop-in", RIGHT["pop-in"], 1)
    steps = ["starts phased", "Stop for the QSE", "appear now", "Commit to fire", "phase now"]
    assert all(step in shown for step, shown in zip(steps, hints[:5], strict=True))
