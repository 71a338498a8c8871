"""Searches for fleets and refits, with a made-up referee whose favourite is known."""

import json
from collections import Counter
from dataclasses import replace
from random import Random

import pytest
from support.cases import first_few

from firecon.core.luck import MIRRORED
from firecon.files.house_rules import house_rules_from
from firecon.files.scenarios import scenario_from
from firecon.files.thrust.club_formats import ClubFormat
from firecon.files.thrust.fleet_reading import find_fleets, fleet_from
from firecon.files.thrust.format_checks import breaches
from firecon.files.thrust.rules import load_rules, standard_rules
from firecon.lab.balance import Unfinished
from firecon.lab.batches import Batch, Row
from firecon.lab.optimise.fleets import Fleets
from firecon.lab.optimise.limits import limits_of
from firecon.lab.optimise.opposition import fleet_of
from firecon.lab.optimise.question import Question
from firecon.lab.optimise.refits import Refits
from firecon.lab.optimise.search import optimise
from firecon.lab.workers import Workers

RULES = standard_rules()
BARGAIN = house_rules_from({"systems": {"bargain": {"like": "pulse_torpedo"}}}, "bargain")


def fleet(name):
    return find_fleets(name, RULES)[0]


ASKED = Question(1, fleet("NSL/Ehrenhold"), 400, 1500, ["unsc"])


def referee(chance, jobs=None):
    """`chance` is given the designs of the new fleet's ships. A seed has one throw for all."""

    def fight(job):
        keys = json.loads(job.document)["scenario"]
        seat = [side["name"] for side in keys["sides"]].index("Challenger")
        lines = keys["sides"][seat]["units"]
        ships = [keys["designs"][line["design"]] for line in lines for _ in range(line["count"])]
        wins = [Random(f"{job.seed} {n} {seat}").random() < chance(ships) for n in job.numbers]
        rows = [Row(seat if won else 1 - seat, 1, 0, 0, 1, 0, 1) for won in wins]
        if jobs is not None:
            jobs.append((seat, job.numbers))
        return Batch(rows, [[0.0] * len(MIRRORED) for _ in rows], [], [{}, {}], [], Counter())

    return Workers(fight=fight)


def likes_hunters(ships):
    return 0.1 + 0.2 * sum(ship["name"] == "Hunter" for ship in ships)


def test_it_finds_the_favourite_and_scores_it_on_fresh_seeds():
    jobs = []
    best = optimise(ASKED, referee(likes_hunters, jobs))
    assert [(line.design, line.count) for line in best.winner.ships] == [("UNSC/Hunter", 4)]
    assert best.score.low < 0.9 < best.score.high
    assert len(best.runners_up) == 3 and all(each.behind.value > 0 for each in best.runners_up)
    fought = [(seat, number) for seat, numbers in jobs for number in numbers]
    assert len(fought) == best.battles <= ASKED.battles
    assert Counter(n for seat, n in fought if seat) == Counter(n for seat, n in fought if not seat)
    scoring = 4 * best.scoring_battles
    assert set(fought[:-scoring]).isdisjoint(fought[-scoring:])
    assert len(set(fought[-scoring:])) == best.scoring_battles


@pytest.mark.parametrize("stop", first_few(1, [60, 160]))  # in a race, and while scoring
def test_an_interrupted_search_resumes_to_the_same_answer(tmp_path, stop):
    question, jobs = replace(ASKED, battles=200), []

    def interrupt(done):
        if done >= stop:
            raise KeyboardInterrupt

    with pytest.raises(Unfinished) as stopped:
        optimise(question, referee(likes_hunters), interrupt, tmp_path)
    resumed = optimise(question, replace(referee(likes_hunters, jobs), size=5), None, tmp_path)
    assert resumed == optimise(question, referee(likes_hunters))
    assert sum(len(numbers) for _, numbers in jobs) == resumed.battles - stopped.value.battles
    assert not list(tmp_path.iterdir())


def test_a_refit_finds_a_weapon_of_the_house_rules_and_keeps_its_hull():
    def likes_bargains(ships):
        return 0.05 + 0.45 * sum(
            s.get("count") or 1 for s in ships[0]["systems"] if s["kind"] == "bargain"
        )

    lake = fleet("UNSC/Lake").ships[0]
    question = replace(ASKED, points=140, battles=600, refit=lake, rules=[BARGAIN])
    best = optimise(question, referee(likes_bargains))
    (ship,) = fleet_from(best.winner.fleet, "", load_rules([BARGAIN])).ships
    assert sum(each.count for each in ship.design.systems if each.kind == "bargain") == 2
    kept = {"mass", "hull", "rows", "thrust", "ftl", "faction"}
    assert ship.design.model_dump(include=kept) == lake.design.model_dump(include=kept)
    assert best.compared.score.low < 0.05 < best.compared.score.high < best.score.low


@pytest.mark.parametrize(
    ("asked", "huge"),
    first_few(
        2,
        [
            ({}, False),
            ({"against": fleet("ESU/Komarov")}, True),
            ({"cpv": True}, True),
            ({"largest_ship": 400}, True),
            ({"designs": fleet("UNSC/Sol").ships}, True),
        ],
    ),
)
def test_by_npv_no_ship_is_huge_unless_the_enemys_is_or_it_is_asked_for(asked, huge):
    def likes_mass(ships):
        return float(max(ship["mass"] for ship in ships) > 100)

    best = optimise(replace(ASKED, points=1300, battles=200, **asked), referee(likes_mass))
    assert any(line.mass > 100 for line in best.winner.ships) == huge


def drawn(space, count=25):
    rng = Random(1)
    openers = space.openers(rng)
    found = list(filter(None, (next(openers) for _ in range(count))))
    return found + list(filter(None, (space.child(a, rng.choice(found), rng) for a in found)))


STRICT = ClubFormat(
    name="Strict",
    limit=900,
    points="cpv",
    one_faction=True,
    capital_share=50,
    least_ships=3,
    most_ships=6,
    most_of_one_design=3,
    most_fighter_groups=2,
    banned_systems=["graser"],
)


@pytest.mark.parametrize("refit", [None, "UNSC/Lake Mk III", "FSE/Trieste", "Phalon/Dinth"])
def test_every_candidate_keeps_to_the_format(refit):
    question = Question(1, format=STRICT, largest_ship=120, refit=refit and fleet(refit).ships[0])
    space = (Refits if refit else Fleets)(question, limits_of(question, 800, True, 1, RULES), [])
    candidates = drawn(space, 12)
    assert len(candidates) > 8
    for ships in map(space.ships, candidates):
        assert not breaches(replace(ASKED.against, ships=ships), STRICT, RULES)
        assert sum(ship.points(RULES)[1] for ship in ships) <= 800
        assert max(ship.design.mass for ship in ships) <= 120


def test_fleets_are_full_and_try_other_fighters():
    question = Question(1, factions=["UNSC"])
    space = Fleets(question, limits_of(question, 1000, False, 1, RULES), [])
    fleets = list(map(space.ships, drawn(space, 60)))
    cheapest = fleet("UNSC/Hermes SC").total(RULES)
    assert all(0 <= 1000 - sum(s.points(RULES)[0] for s in ships) < cheapest for ships in fleets)
    assert any(ship.loadout.fighters for ships in fleets for ship in ships)


def test_damage_goes_with_a_compared_fleet_but_not_with_a_design_on_offer():
    ships = [{"design": "UNSC/Hunter", "hull_lost": 2}]
    hurt = fleet_from({"name": "Hurt", "ships": ships}, "", RULES)
    fought, fight = set(), referee(likes_hunters).fight

    def watch(job):
        sides = json.loads(job.document)["scenario"]["sides"]
        (lines,) = (side["units"] for side in sides if side["name"] == "Challenger")
        fought.update((line["count"], line.get("hull_lost", 0)) for line in lines)
        return fight(job)

    question = replace(ASKED, battles=200, designs=hurt.ships, designs_only=True, compare=hurt)
    best = optimise(question, Workers(fight=watch))
    assert {each for each in fought if each[1]} == {(1, 2)}
    assert "hull_lost" not in json.dumps(best.winner.fleet)


def test_a_scenarios_side_is_taken_undamaged():
    sides = [{"name": n, "units": [{"design": "UNSC/Lake", "hull_lost": 2}]} for n in "AB"]
    (ship,) = fleet_of(scenario_from({"name": "Hurt", "sides": sides}, "", None), 0).ships
    assert not ship.is_damaged()
