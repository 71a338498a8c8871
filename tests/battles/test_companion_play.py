"""Whole games in Full Thrust's companion: the referee's, played again, and random ones."""

import json
import random

import pytest
from pydantic import TypeAdapter
from support import continuum_play
from support.cases import first_few, slow_if
from support.companion_play import anything, log, offered
from support.companion_replay import odd_fleets, replay, sheets, swap_out
from support.thrust_missions import without_ambush
from support.thrust_play import random_keys

from firecon.battles.companion.companion import Companion
from firecon.battles.companion.protocol import Seat
from firecon.battles.companion.thrust.views import ThrustView
from firecon.core.refusal import Refusal
from firecon.files.scenarios import find_scenario, scenario_from

VIEW = TypeAdapter(ThrustView)
ROLLS = (
    "shot",
    "threshold",
    "defence",
    "blast",
    "impact",
    "dogfight",
    "strafe",
    "repair",
    "damage",
)


def fleets(first, second):
    sides = [
        {"name": name, "units": [{"design": design} for design in designs]}
        for name, designs in (("Blue", first), ("Red", second))
    ]
    return scenario_from({"turns": 6, "table": [60, 48], "sides": sides}, "fleets")


def without_bogeys(keys):
    """Nor reflex fields, nor cloaks: with models, a ship leaves the table only once it appears."""
    keys["options"]["bogeys"] = False
    swap_out(keys["designs"], "reflex_field", "cloak")
    return scenario_from(without_ambush(keys), "random")


def setup_of(name):
    if isinstance(name, tuple):
        return odd_fleets(*name)
    if name == "aliens":
        return fleets(["Kra'Vak/Ko'Vol", "Kra'Vak/Vo'Bok"], ["Phalon/Vlath", "Phalon/Tuuloth"])
    return without_bogeys(random_keys(name)) if isinstance(name, int) else find_scenario(name)


LONG = (0, "torpedo-run", "carrier-strike", "living-ships", "minefield", "continuum-starter")


@pytest.mark.parametrize(
    ("name", "captain", "seen"),
    slow_if(
        lambda case: case[0] in LONG,
        [
            ("torpedo-run", "captain", {"blast", "defence", "goal"}),
            ("carrier-strike", "captain", {"strafe", "dogfight", "impact"}),
            ("aliens", "captain", {"blast", "defence", "threshold"}),
            (0, "random", set()),
            (5, "random", set()),
            (10, "random", set()),
            (15, "captain", set()),
            ("living-ships", "captain", {"power_spent", "grown", "leech_fought", "regrowth"}),
            ("minefield", "captain", {"mine_swept", "struck"}),
            ("continuum-starter", "captain", {"fire_over", "threshold"}),
            ((5, "minelayer", "suicide_charge", "minesweeper"), "random", {"detonation", "disc"}),
            ((4, "gunboat_rack", "hangar", "hangar"), "random", {"caught", "dogfight", "emp"}),
            (
                (3, "transporter", "marines", "boarding_torpedo_launcher"),
                "random",
                {"repel", "strip"},
            ),
        ],
    ),
)
def test_a_refereed_battle_played_again_ends_with_the_same_sheets(name, captain, seen):
    seed = {"minefield": 3, "living-ships": 29}.get(name, 1)  # the captain sweeps, or sends a leech
    game, table = replay(setup_of(name), seed, captain)
    events = table.companion.events(None)
    assert sheets(table.companion.saved.state["play"]["battle"]) == sheets(game.save())
    assert table.faces == []
    assert seen <= {event["kind"] for event in events}
    rolled = [event for event in game.journal.events if event["kind"] in ROLLS]
    assert [e | {"distance": 0} for e in events if e["kind"] in ROLLS] == [
        e | {"distance": 0} for e in rolled
    ]
    assert table.view()["result"] == game.journal.events[-1]
    assert "The next die" not in [wanted["purpose"] for wanted in table.asked]


def two_player(setup):
    seats = [Seat(side=side, name=f"P{side}", units=[]) for side in range(2)]
    companion = Companion.start(setup, seats, key="0" * 64)
    companion.act(0, {"do": "next"})
    return companion


def play_on_to(companion, turn, phase):
    while (view := companion.view(0)["play"]) and (view["turn"], view["phase"]) != (turn, phase):
        companion.act(view["awaited"][0], {"do": "done"})


def with_systems(*kinds):
    systems = [{"kind": kind} for kind in ("fire_control", *kinds)]
    design = {"name": "Odd", "edition": "continuum", "mass": 80, "hull": 20, "thrust": 4}
    unit = {"design": "Odd", "at": [20, 20], "course": 12, "velocity": 6}
    sides = [{"name": name, "units": [unit]} for name in ("Blue", "Red")]
    keys = {"sides": sides, "designs": {"Odd": design | {"systems": systems}}}
    return scenario_from(keys | {"edition": "continuum", "turns": 5}, "odd")


def test_a_vanished_ships_moves_are_secret_until_it_is_back():
    games = [two_player(with_systems("cloak")) for _ in range(2)]
    for companion, first in zip(games, ("2; S2+1", "3; P1"), strict=True):
        companion.act(0, {"do": "order", "ship": "B1", "text": f"cloak {first}"})
        play_on_to(companion, 1, "move")
    assert shown_to(games[0], 1) == shown_to(games[1], 1)
    for companion, second in zip(games, ("-3", "S1"), strict=True):
        play_on_to(companion, 2, "orders")
        assert companion.view(0)["play"]["choices"]["orders"][0]["moves"]
        companion.act(0, {"do": "order", "ship": "B1", "text": second})
    assert shown_to(games[0], 1) == shown_to(games[1], 1)
    play_on_to(games[0], 2, "move")
    assert games[0].view(1)["play"]["ships"][0]["order"]["steps"] == [
        "Put it back at its marker",
        "Turn 1: Turn 1 point to starboard, to course 1. Move 3 mu. "  # CON-MOVE-1
        "Turn 1 point to starboard, to course 2. Move 4 mu",
        "Turn 2: Move 4 mu",
    ]


def test_an_order_to_detonate_is_secret_until_ships_have_fired():
    games = [two_player(with_systems("suicide_charge")) for _ in range(2)]
    for companion, text in zip(games, ("detonate", "-"), strict=True):
        companion.act(0, {"do": "order", "ship": "B1", "text": text})
        play_on_to(companion, 1, "move")
    assert shown_to(games[0], 1) == shown_to(games[1], 1)
    play_on_to(games[0], 1, "blasts")


def test_a_repair_pool_is_kept_from_the_other_side():
    setup = fleets(["NAC/Furious"], ["Sa'Vasku/Thy'Sa'Teth"])
    shot = {"ask": "shot", "ship": "R1", "target": "B1", "range": 5, "arc": "F"}
    seen = []
    for repair in (0, 3):
        companion = two_player(setup)
        companion.act(1, {"do": "order", "ship": "R1", "text": f"power repair {repair}"})
        play_on_to(companion, 1, "fire")
        seen.append([(shown_to(companion, n), companion.answer(n, shot)) for n in range(2)])
    assert seen[0][0] == seen[1][0]
    assert seen[0][1][1]["mean"] > seen[1][1][1]["mean"]


def test_bogeys_are_refused_by_name():
    with pytest.raises(Refusal, match="bogeys"):
        two_player(find_scenario("ghost-in-the-lanes"))


def seats_for(rng, setup):
    seats = []
    for side in range(2):
        tags = [ship.tag for ship in setup.scenario.ships if ship.side == side]
        for number in range(rng.randint(1, 2)):
            captain = len(seats) > 0 and rng.random() < 0.3
            seats.append(
                Seat(side=side, name=f"P{side}{number}", units=tags[number::2], captain=captain)
            )
    return seats


def shown_to(companion, side):
    """All that a side's players and an onlooker are sent."""
    seats = [n for n, seat in enumerate(companion.saved.seats) if seat.side == side]
    return [(companion.view(n), companion.events(n)) for n in [*seats, None]]


def random_play(seed, steps):
    rng = random.Random(seed)
    setup = without_bogeys((continuum_play.random_keys if seed % 2 else random_keys)(seed))
    seats = seats_for(rng, setup)
    companion = Companion.start(setup, seats, key=f"{seed:064x}")
    people = [n for n, seat in enumerate(seats) if not seat.captain]
    for _ in range(steps):
        seat = rng.choice(people)
        before, wanted = companion.save(), companion.view(seat)["dice"]
        action, listed = None, rng.random() < 0.7
        if not listed:
            action = anything(rng, companion, seat)
        elif wanted:
            faces = [rng.randint(1, wanted["sides"]) for _ in range(wanted["count"])]
            action = {"do": "dice", "faces": faces}
        elif companion.game().over():
            break
        elif rng.random() < 0.7:
            action = offered(rng, companion, seat)
        action = action or {"do": "done"}
        enemy = 1 - seats[seat].side
        hidden = (
            shown_to(companion, enemy) if action["do"] in ("order", "defend", "choose") else None
        )
        try:
            companion.act(seat, action)
        except Refusal:
            assert not listed, action
            assert companion.save() == before
            continue
        if hidden and any(seats[n].side == enemy for n in people):
            assert shown_to(companion, enemy) == hidden
        VIEW.validate_python(companion.view(seat)["play"], strict=True)
    return Companion.load(json.loads(json.dumps(companion.save()))), people


@pytest.mark.parametrize("seed", first_few(1, range(6)))
def test_random_play_finds_no_crash_dead_end_or_leak(seed):
    companion, people = random_play(seed, 100)
    seat = people[0]
    if companion.saved.waiting:
        companion.act(seat, {"do": "roll"})
    companion.act(seat, {"do": "own_dice", "on": False})
    for _ in range(900):
        if awaited := companion.view(seat)["play"]["awaited"]:
            companion.act(awaited[0], {"do": "done"})
        elif not companion.game().over():
            companion.act(seat, {"do": "next"})
        else:
            break
    assert "Result" in log(companion, seat)
    start = Companion.start(companion.setup, companion.saved.seats)
    for each in people:
        while steps := companion.view(each)["steps"]:
            companion.act(each, {"do": "undo", "step": steps[0]["id"]})
    assert (
        companion.saved.state["play"]["battle"]["ships"]
        == start.saved.state["play"]["battle"]["ships"]
    )
    assert companion.view(seat)["play"] == start.view(seat)["play"]
