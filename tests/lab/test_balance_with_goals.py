"""Questions of balance about scenarios with goals, bases, zones and arrivals."""

import re
from types import SimpleNamespace

import pytest

import firecon
from firecon.core.luck import MIRRORED
from firecon.draw.studies.summaries import balance_summary
from firecon.files.scenarios import scenario_from
from firecon.lab.balance import Answer
from firecon.lab.handicaps import handicap, worth
from firecon.lab.seats import swap_sides
from firecon.lab.sharpening import Sums
from firecon.lab.trials import Trials, edited, scenario_keys

GUNS = [{"kind": "beam", "class": 1}, {"kind": "fire_control"}]
DESIGNS = {
    "Boat": {"mass": 16, "thrust": 2, "hull": 5, "ftl": True, "systems": GUNS},
    "Fort": {"mass": 16, "thrust": 0, "hull": 5, "systems": GUNS},
}
BOATS = [{"design": "Boat", "names": ["Ada", "Bea", "Cleo"]}]
FORT = {"design": "Fort", "base": True, "radius": 2, "at": [30, 40]}
BEACON = {"what": "reached", "at": [30, 24], "radius": 5, "points": 50}


def setup(blue=(), red=(), **keys):
    sides = [
        {"name": "Blue", "units": BOATS, **dict(blue)},
        {"name": "Red", "units": BOATS, **dict(red)},
    ]
    return scenario_from({"designs": DESIGNS, "sides": sides, **keys}, "test")


class FairTrials:
    """In place of battles: the fleets' chances go with the fourth power of their points."""

    seed = 1

    def __init__(self):
        self.fought = []

    def compare(self, variants, pairs, skip, stakes):
        (variant,) = variants
        self.fought.append(variant.scenario)
        ships = variant.scenario.ships
        blue, red = (sum(s.sheet.points for s in ships if s.side == n) ** 4 for n in (0, 1))
        rows = [[blue / (blue + red)] + [0] * len(MIRRORED)] * pairs
        return SimpleNamespace(shares=[Sums().plus(rows)])


def test_copies_leave_goals_bases_and_named_ships_as_they_are():
    late = {"design": "Boat", "arrives": 2, "by": "ftl", "at": [70, 40]}
    cornered = {"design": "Boat", "name": "Dot", "at": [71, 44], "course": 12}
    start = setup(
        {"deploy": {}, "goals": [{"what": "destroyed", "of": ["Bea", "R5"]}]},
        {"units": [*BOATS, FORT, {"design": "Boat", "name": "Eve"}, late, cornered]},
        terrain=[{"kind": "asteroid", "at": [66, 44], "radius": 2}],
    )
    trials = FairTrials()
    found = handicap(start, 200, trials)
    assert found.even.value == pytest.approx(found.points[1] / found.points[0], rel=0.02)
    assert found.fixed == ["R2", "R4", "R5"]
    assert max(sum(s.name == "Dot" for s in each.ships) for each in trials.fought) > 1
    for scenario in trials.fought:
        named = [scenario.ships[n] for n in scenario.table.goals[0].units]
        assert [(ship.tag, ship.name) for ship in named] == [("R2", "Bea"), ("R5", "Eve")]
        assert sum(ship.base for ship in scenario.ships) == 1
        assert scenario.table.zones[0].ships == [s.index for s in scenario.ships if s.side == 0]
        places = [(ship.x, ship.y) for ship in scenario.ships if ship.name == "Dot"]
        assert len(set(places)) == len(places)


def test_the_summary_says_which_side_to_reinforce_if_some_ships_are_fixed():
    found = handicap(setup({"units": [*BOATS, FORT, *BOATS]}), 200, FairTrials())
    summary = balance_summary([Answer("Trial", 1, ["cadet", "cadet"], 200, found)])
    told = re.search(r"give Red (\d+) more points", " ".join(summary.sections[0].sentences))
    assert int(told[1]) == pytest.approx(found.points[0] - found.points[1], rel=0.05)


def test_the_even_size_never_contradicts_the_count_of_the_fleets_as_they_stand():
    class Uneven(FairTrials):
        """Blue wins 42% as the fleets stand, but at any other size it fights as a third more."""

        def compare(self, variants, pairs, skip, stakes):
            blue, red = (sum(s.side == n for s in variants[0].scenario.ships) for n in (0, 1))
            share = 0.42 if blue == red else 1 / (1 + (red / blue / 1.3) ** 4)
            return SimpleNamespace(shares=[Sums().plus([[share] + [0] * len(MIRRORED)] * pairs)])

    many = {"units": [{"design": "Boat", "count": 12}]}
    found = handicap(setup(many, many), 8000, Uneven())
    assert found.share.high < 0.5 and found.even.low < 0.85 and found.even.value > 1
    summary = balance_summary([Answer("Trial", 1, ["cadet", "cadet"], 8000, found)])
    assert summary.sections[0].sentences[0].startswith("To even the battle, give Blue")


def test_a_copy_may_meet_a_goal_that_is_open_to_any_ship():
    trials = FairTrials()
    handicap(setup({"goals": [BEACON]}), 200, trials)
    assert max(len(each.table.goals[0].units) for each in trials.fought) >= 6


@pytest.mark.parametrize(
    ("blue", "red"),
    [({}, {"units": [FORT]}), ({"goals": [{"what": "destroyed", "count": 2}]}, {})],
)
def test_a_fleet_with_nothing_to_copy_is_refused_before_any_battle(blue, red):
    trials = FairTrials()
    with pytest.raises(firecon.InputError, match="Red cannot be reinforced: each of its ships"):
        handicap(setup(blue, red), 200, trials)
    assert trials.fought == []


def test_a_price_is_found_without_the_points_of_goals():
    trials = FairTrials()
    forts = {"units": [{"design": "Fort", "count": 4}]}
    found = worth(setup({"goals": [BEACON], "safe_edge": "north"}, forts), "Boat", 200, trials)
    assert found.fair.value == pytest.approx(found.listed, rel=0.02)
    assert not any(each.table.goals or any(each.table.safe_edges) for each in trials.fought)


@pytest.mark.parametrize(
    ("red", "reason"),
    [
        ({"wins_by_default": True}, "won on points"),
        ({"goals": [{"what": "destroyed", "of": "Ada"}]}, "won on points"),
        ({"units": [*BOATS, FORT]}, "Fort is a base"),
    ],
)
def test_a_price_is_refused_where_losses_do_not_decide(red, reason):
    with pytest.raises(firecon.InputError, match=reason):
        worth(setup(red=red), "beam", 200, FairTrials())


def swapped(start):
    keys = scenario_keys(start)
    swap_sides(start, keys)
    return edited(start, keys).scenario


def places(scenario):
    return {(scenario.sides[s.side], s.name, s.x, s.y, s.course) for s in scenario.ships}


@pytest.mark.parametrize(
    ("blue", "stays"),
    [
        ({}, False),
        ({"safe_edge": "north"}, True),
        ({"goals": [BEACON]}, True),
        ({"deploy": {"zone": [[0, 0], [20, 9]]}}, True),
        ({"units": [*BOATS, FORT]}, True),
    ],
)
def test_fleets_change_ends_with_their_seats_only_on_a_bare_table(blue, stays):
    start = setup(blue)
    assert (places(swapped(start)) == places(start.scenario)) == stays


def test_a_goal_that_names_a_tag_keeps_its_ship_when_seats_change():
    goals = [{"what": "destroyed", "of": "B2"}]
    scenario = swapped(setup({"name": "Fleet 1", "goals": goals}, {"name": "Fleet 2"}))
    (ship,) = (scenario.ships[index] for index in scenario.table.goals[0].units)
    assert (scenario.sides[ship.side], ship.name) == ("Fleet 2", "Bea")


def test_a_study_counts_a_goal_from_both_seats():
    """Blue starts inside its area at the south edge, and wins there on turn 1."""
    start = setup({"goals": [{"what": "reached", "at": [36, 4], "radius": 16}]}, turns=1)
    (shares,) = Trials(["cadet", "cadet"], 1).compare([start], 2).shares
    assert shares.sample() == (2, 2, 2)
