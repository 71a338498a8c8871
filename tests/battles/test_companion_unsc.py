"""The UNSC page's rules in the companion, with the players' own dice. Sums are worked by hand."""

import pytest

from firecon.battles.companion.companion import Companion
from firecon.battles.companion.protocol import Seat
from firecon.core.refusal import Refusal
from firecon.files.scenarios import scenario_from

ARMED = [
    {"kind": "graser", "class": 2, "arcs": ["F"]},
    {"kind": "amt"},
    {"kind": "fire_control"},
]
PDS = {"kind": "pds"}
SCATTERGUN = {"kind": "scattergun"}
SHROUD = {"kind": "vapour_shroud"}


class Table:
    """B1 has a graser and an AMT. R1 is the `target`."""

    def __init__(self, movement="cinematic", **target):
        frame = {"mass": 200, "hull": 90, "rows": 3, "thrust": 2}
        designs = {"Blue": frame | {"systems": ARMED}, "Red": frame | target}
        sides = [{"name": name, "units": [{"design": name}]} for name in designs]
        keys = {"designs": designs, "sides": sides, "movement": movement}
        keys["options"] = {"core_systems": False}
        seats = [Seat(side=side, name=f"{side}", units=[]) for side in (0, 1)]
        self.companion = Companion.start(scenario_from(keys, "UNSC"), seats, key="00")

    def act(self, do, seat=0, **keys):
        self.companion.act(seat, {"do": do, **keys})

    def play(self):
        return self.companion.view(0)["play"]

    def go_on_to(self, phase):
        while self.play()["phase"] != phase:
            self.act("done", self.play()["awaited"][0])

    def await_dice(self):
        self.act("own_dice", on=True)
        while not self.companion.view(0)["dice"]:
            self.act("done", self.play()["awaited"][0])

    def burst(self, **ranges):
        self.go_on_to("launch")
        self.act("launch", ship="B1", system=1)
        self.go_on_to("attacks")
        near = [{"unit": unit, "range": distance} for unit, distance in ranges.items()]
        self.act("burst", marker="M1", near=near)

    def order(self, text):
        self.go_on_to("orders")
        self.act("order", 1, ship="R1", text=text)

    def roll(self, *handfuls):
        for faces in handfuls:
            self.act("dice", faces=faces)
        assert not self.companion.view(0)["dice"]
        target = self.play()["ships"][1]
        return target["armour"], target["hull_lost"]


def screen(level):
    return {"kind": "screen", "class": level}


@pytest.mark.parametrize(
    ("distance", "target", "handfuls", "left"),
    [
        (18, {}, [[3, 1]], ([], 0)),
        (18.5, {}, [[4], [6]], ([], 6)),  # one die in the second band; damage is not re-rolled
        (36, {"armour": [9]}, [[5], [5]], ([6], 2)),  # half, rounded up, is on the armour
        (36, {"systems": [screen(1)]}, [[4]], ([], 0)),
        (36, {}, [[6], [1], [2, 3]], ([], 5)),
        (36, {"systems": [screen(2)]}, [[6], [4], [2, 3]], ([], 5)),  # a re-roll is unscreened
    ],
)
def test_a_graser(distance, target, handfuls, left):
    table = Table(**target)
    table.go_on_to("fire")
    table.act("own_dice", on=True)
    table.act("fire", ship="B1", target="R1", range=distance, arc="F")
    assert table.roll(*handfuls) == left


@pytest.mark.parametrize(
    ("distance", "target", "handfuls", "left"),
    [
        (1, {"armour": [4]}, [[6, 2, 1]], ([0], 5)),  # armour first
        (2, {"systems": [screen(1)]}, [[6, 5]], ([], 5)),
        (3, {"systems": [screen(2)]}, [[5]], ([], 0)),
        (2, {"systems": [PDS]}, [[5], [4, 4]], ([], 8)),
        (2, {"systems": [PDS]}, [[6], [4]], ([], 4)),  # the page's example
        (2.5, {"systems": [PDS]}, [[6]], ([], 0)),
    ],
)
def test_an_amt(distance, target, handfuls, left):
    table = Table(**target)
    table.go_on_to("launch")
    for wrong in ({"range": 18.5}, {"range": 6, "arc": "AS"}):
        with pytest.raises(Refusal):
            table.act("launch", ship="B1", system=1, **wrong)
    table.act("launch", ship="B1", system=1, range=18, arc="FS")
    table.go_on_to("attacks")
    table.act("burst", marker="M1", near=[{"unit": "R1", "range": distance}])
    table.await_dice()
    assert table.roll(*handfuls) == left


def test_a_shroud_screens_a_grasers_first_roll_but_not_its_re_roll():
    table = Table(systems=[SHROUD])
    table.order("-; shroud")
    table.go_on_to("fire")
    table.act("own_dice", on=True)
    table.act("fire", ship="B1", target="R1", range=18, arc="F")
    assert table.roll([4, 6], [4], [2, 3]) == ([], 5)  # one hit for the 6, and one for its re-roll


def test_a_shroud_stops_an_amts_fives_and_sixes():
    table = Table(systems=[SHROUD])
    table.order("-; shroud")
    table.burst(R1=1)
    table.await_dice()
    assert table.roll([6, 5, 4]) == ([], 4)


@pytest.mark.parametrize(("face", "dice"), [(2, 3), (3, 2), (4, 2), (5, 1)])
def test_a_scattergun_takes_1d3_less_1_from_an_amt(face, dice):
    table = Table(systems=[SCATTERGUN])
    table.burst(R1=1)
    table.go_on_to("defence")
    table.act("defend", 1, ship="R1", shots=[{"system": 0, "threat": "M1"}])
    table.await_dice()
    assert table.roll([face], [4] * dice) == ([], 4 * dice)


@pytest.mark.parametrize(
    ("distance", "attack", "fighters"),
    [
        (3, [], 0),
        (3.5, [], 6),
        (0, [[6, 6, 5, 5, 4, 4]], 0),  # only a 6 counts, and it takes three
        (0, [[6, 6, 6, 1, 1, 1]], 6),
    ],
)
def test_an_amt_destroys_the_fighters_that_do_not_stop_it(distance, attack, fighters):
    table = Table(systems=[{"kind": "hangar"}])
    table.order("-; launch R1a")
    table.burst(R1a=distance)
    if attack:
        with pytest.raises(Refusal):  # it must be in contact
            table.act("attack", 1, group="R1a", targets=["M1"], range=2)
        table.act("attack", 1, group="R1a", targets=["M1"])
        table.await_dice()
        table.roll(*attack)
    table.go_on_to("fire")
    assert table.play()["groups"][0]["fighters"] == fighters


@pytest.mark.parametrize("rows", [3, 4, 5, 6])
def test_each_hull_row_but_the_last_has_a_harder_threshold(rows):
    table = Table(hull=60, rows=rows, thrust=0, systems=[PDS])
    table.act("own_dice", on=True)
    for fails_on in [6, 5, 4, 3, 2][: rows - 1]:
        table.act("damage", ship="R1", points=60 // rows)
        wanted = table.companion.view(0)["dice"]
        assert f"failing on {fails_on}+" in wanted["purpose"]
        table.roll([fails_on - 1] * wanted["count"])
    assert set(table.play()["ships"][1]["status"]) == {"working"}
    table.act("damage", ship="R1", points=60 // rows)
    table.roll()
    assert table.play()["ships"][1]["fate"] == "destroyed"


@pytest.mark.parametrize(("movement", "reach"), [("cinematic", 6), ("vector", 3)])
def test_players_are_told_how_far_an_amt_homes(movement, reach):
    table = Table(movement)
    table.go_on_to("launch")
    table.act("launch", ship="B1", system=1)
    table.go_on_to("attacks")
    assert f"up to {reach} mu toward the nearest" in table.play()["markers"][0]["instruction"]
