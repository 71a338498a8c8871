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
    table.act("own_dice", on=True)
    while not table.companion.view(0)["dice"]:
        table.act("done", table.play()["awaited"][0])
    assert table.roll(*handfuls) == left


@pytest.mark.parametrize(("movement", "reach"), [("cinematic", 6), ("vector", 3)])
def test_players_are_told_how_far_an_amt_homes(movement, reach):
    table = Table(movement)
    table.go_on_to("launch")
    table.act("launch", ship="B1", system=1)
    table.go_on_to("attacks")
    assert f"up to {reach} mu toward the nearest" in table.play()["markers"][0]["instruction"]
