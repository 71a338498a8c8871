"""Standing orders, and when a side is asked."""

import pytest
from support.hexboard import COLONIAL, CYLON, Battle, scenario, unit

from firecon.core.dice import SeededDice

FAR = unit("crow", 505)


def flown(order, *others, design="hawk", cylon=FAR, impulses=64):
    battle = Battle([unit(design, speed=12), *others], cylon).order(f"Co1 {order}")
    track = []
    while battle.now < impulses and battle.game.decision != "over":
        track.append(battle.order()["Co1"])
    return battle, track


@pytest.mark.parametrize("design", ["hawk", "carrier"])
def test_pursue_escort_and_go_to_get_there(design):
    for order, goal in [("pursue Cy1", "Cy1"), ("escort Co2", "Co2"), ("go to 3020", "Co2")]:
        cylon = unit("crow", 1210)
        battle, track = flown(order, unit("hawk", 3020), design=design, cylon=cylon)
        assert min(place.range_to(battle[goal]) for place in track) <= 1, order


def test_avoid_opens_the_range():
    battle, _ = flown("avoid Cy1", cylon=unit("crow", 2112), impulses=32)
    assert battle["Co1"].range_to(battle["Cy1"]) > 8


@pytest.mark.parametrize("edge", ["north", "east", "south", "west"])
def test_leave_by(edge):
    assert flown(f"leave by {edge}", impulses=96)[0].last("fate")["edge"] == edge


@pytest.mark.parametrize("design", ["hawk", "carrier"])
def test_hold_course_goes_straight_but_stays_on_the_map(design):
    assert flown("hold course", design=design, impulses=17)[0].hex("Co1") == 2109
    assert flown("hold course", design=design, impulses=96)[0].events("fate") == []


@pytest.mark.parametrize(
    ("order", "targets"),
    [
        ("fire within 3", [1]),
        ("fire within 3 fighters 1", []),
        ("fire within 3 at Cy2", [2]),
        ("fire within 2 at Cy2", [1]),
        ("fire within 2 at Cy2 only", []),
        ("fire within 3; Co1 wait", []),
    ],
)
def test_fire_within(order, targets):
    battle = Battle(unit("hawk"), unit("crow", [2113, 2112])).at(1, "fire")
    battle.order(f"Co1 {order}", *[6] * len(targets))
    assert [event["target"] for event in battle.events("fire")] == targets


def test_launch_when_ready_uses_each_bay_as_it_clears():
    ship = unit("carrier", aboard=[{"design": "hawk", "fighters": 4, "count": 4}])
    battle = Battle(ship, FAR).order("; ".join(f"Co{n} launch when ready" for n in (2, 3, 4)))
    assert [battle.at(12)[f"Co{n}"].bay_time for n in (2, 3, 4)] == [1, 1, 9]
    assert len(battle.events("launch")) == 3


def test_stay_phased():
    assert Battle(unit("ghost"), FAR).order("Co1 stay phased").at(2)["Co1"].hidden


@pytest.mark.parametrize(
    ("order", "rule"),
    [
        ("pursue Co2", "GAL-SEQ-1"),
        ("escort Cy1", "GAL-SEQ-1"),
        ("escort Co1", "GAL-SEQ-1"),
        ("return to Co2", "GAL-BAY-2"),
        ("go to 4301", "GAL-MAP-1"),
        ("dive on Cy1", "GAL-DSQ-1"),
        ("fire within 2 only", "GAL-SEQ-1"),
        ("move left", "GAL-SEQ-1"),
        ("speed 1; Co1 speed 2", "GAL-SEQ-1"),
        ("speed 1; Cy1 speed 2", "GAL-SEQ-1"),
        ("speed 1; wake in 33", "GAL-SEQ-1"),
        ("energy speed 1", "GAL-FTR-1"),
    ],
)
def test_orders_that_are_refused(order, rule):
    Battle(unit("hawk", count=2), FAR).refuses(f"Co1 {order}", rule)


def pauses(first_order):
    """Where the Colonials are asked while a flight passes over a halted enemy."""
    battle = scenario(unit("hawk", 2120, speed=8), unit("crow", 2114), keys={"turns": 1})
    game = battle.start(SeededDice(1))
    game.submit_text(CYLON, "Cy1 hold fire; pace run")
    game.submit_text(COLONIAL, f"Co1 hold fire; {first_order}")
    asked = []
    while game.decision != "over":
        assert not game.owes(CYLON)
        asked.append((game.state.board.impulse, game.decision))
        game.submit_text(COLONIAL, "pass")
    return asked


def test_pace():
    assert pauses("pace run") == []
    assert pauses("pace run; wake in 5") == [(5, "brief")]
    close = [(impulse, "fire") for impulse in range(20, 28)]
    assert pauses("pace watch") == [(12, "rebrief"), *close]
    stepping = pauses("pace step")
    assert [impulse for impulse, asked in stepping if asked == "move"] == list(range(4, 33, 4))
    assert [impulse for impulse, asked in stepping if asked == "fire"] == list(range(12, 28))
