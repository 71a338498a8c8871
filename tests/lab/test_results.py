"""What a result keeps: how it was made, and its battles. Two results compared."""

import json
from pathlib import Path
from statistics import median_high

import pytest
from pydantic_core import to_jsonable_python

import firecon
from firecon.lab import counted
from firecon.lab.batches import Row
from firecon.lab.telling import Shortlist

DATA = Path(__file__).parents[1] / "data/format-1"
SPARRING = DATA / "sparring.toml"
FLEETS = ("NAC/Huron", "Kra'Vak/Di'Tok")
SHORT_BEAMS = {"name": "Short beams", "systems": {"beam": {"fire": {"band": 1}}}}


@pytest.fixture(scope="module")
def study():
    return firecon.simulate(SPARRING, 40, 1, "cadet")


@pytest.fixture(scope="module")
def duel():
    return firecon.simulate(FLEETS, 10, 1, ("cadet", "captain"))


def test_two_fleets_give_one_answer_whichever_is_named_first(duel):
    other = firecon.simulate(FLEETS[::-1], 10, 1, ("captain", "cadet"))
    for figure in ("wins", "points_lost", "damage", "grades", "sharpened"):
        assert getattr(other, figure) == getattr(duel, figure)
    assert set(other.units) == set(duel.units)
    assert firecon.compare(duel, other).differences == []
    longer = [firecon.simulate(fleets, 30, 1, "cadet") for fleets in (FLEETS, FLEETS[::-1])]
    assert all(f.paired and f.change.value == 0 for f in firecon.compare(*longer).figures[2:])


def test_two_fleets_take_each_seat_with_their_own_captains(duel):
    records = [firecon.watch(duel, number) for number in range(1, 11)]
    assert sum(record.sides[0] == "Huron" for record in records) == 5
    assert all(record.seats[record.sides.index("Huron")].captain == "cadet" for record in records)
    for side, wins in duel.wins.items():
        assert wins == sum(record.result["winner"] == side for record in records)
        assert duel.mean_score[side] == sum(record.result["score"][side] for record in records) / 10
    assert "Beam 2" in duel.damage["Huron"] and "Beam 2" not in duel.damage["Di'Tok"]


def test_the_telling_battles_are_typical_and_closest(study):
    results = [firecon.watch(study, number).result for number in range(1, 41)]
    leads = [result["score"]["Blue"] - result["score"]["Red"] for result in results]
    told = {battle.kind: leads[battle.number - 1] for battle in study.telling}
    assert told["win"] == median_high(lead for lead in leads if lead > 0)
    assert -told["loss"] == median_high(-lead for lead in leads if lead < 0)
    assert abs(told["closest"]) == min(map(abs, leads))
    assert firecon.watch(study, " Loss ").result["winner"] == "Red"


def test_what_is_kept_does_not_grow_with_the_battles():
    kept = Shortlist().plus([Row(n % 2, 1, n, 1, 0, 0, 0) for n in range(5000)], 0)
    assert len(kept.model_dump_json()) < 6000


@pytest.mark.parametrize(("scenario", "captain"), [("quick-battle", "cadet"), (SPARRING, "random")])
def test_other_games_and_captains_are_watched_as_counted(scenario, captain):
    study = firecon.simulate(scenario, 2, 5, captain)
    for battle in study.telling:
        result = firecon.watch(study, battle.number).result
        assert (result["winner"], result["score"]) == (battle.winner, battle.score)


def test_a_sweeps_battles_are_numbered_through_its_values():
    answers = firecon.balance(SPARRING, 8, 1, "cadet", sweep="turns=1,3", cross_check="random")
    records = [firecon.watch(answers, number) for number in range(1, 17)]
    assert [record.setup["scenario"]["turns"] for record in records[:8]] == [1] * 4 + [3] * 4
    assert [record.seats[0].captain for record in records] == ["cadet"] * 8 + ["random"] * 8
    shares = [{"Blue": 1, None: 0.5, "Red": 0}[record.result["winner"]] for record in records[4:8]]
    assert answers[0].finding.points[1].share.value == sum(shares) / 4
    (other,) = firecon.balance(SPARRING, 8, 1, "cadet", sweep="turns=3,2")
    (figure,) = firecon.compare(answers, other).figures
    assert figure.name == "Wins of Blue at turns = 3" and figure.change.value == 0


def test_a_bot_is_run_only_if_it_is_given_again_unchanged(run, tmp_path):
    bot, kept = tmp_path / "bot.py", tmp_path / "kept.json"
    bot.write_text("class Bot:\n    def decide(self, view):\n        return None\n")
    asked = ("-n", 2, "--jobs", 1, "--captains", f"{bot},cadet", "--result", kept, "--json")
    closest = run("simulate", SPARRING, *asked).json["telling"][-1]
    assert "give it again" in run("watch", kept, 1).err
    shown = run("watch", kept, closest["number"], "--captains", bot, "--json").json
    assert shown["score"] == closest["score"]
    assert run("replay", shown["record"], "--verify").status == 0
    bot.write_text(bot.read_text() + "# changed\n")
    assert run("watch", kept, 1, "--captains", bot).status == 2


def test_a_battle_that_cannot_be_opened_says_why(study, monkeypatch):
    data = to_jsonable_python(study)
    for result, number, told in [
        (data, 0, "battles 1 to 40"),
        (data, "41", "battles 1 to 40"),
        (data, "best", "not a battle's number"),
        (data | {"counted": {"packed": "AAAA"}}, 1, "damaged"),
        (data | {"counted": data["counted"] | {"format": 2}}, 1, "later Firecon"),
        ([7], 1, "not a result"),
    ]:
        with pytest.raises(firecon.InputError, match=told):
            firecon.watch(result, number)
    monkeypatch.setattr(counted, "engine_id", lambda: "9.0+other")
    with pytest.raises(firecon.InputError, match="whose battles may differ"):
        firecon.watch(study, 1)


def test_a_stored_result_of_format_1_is_read(study, monkeypatch):
    stored = json.loads((DATA / "study-result.json").read_text(encoding="utf-8"))
    monkeypatch.setattr(counted, "engine_id", lambda: stored["provenance"]["engine"])
    assert firecon.watch(stored, 1).sides == ("Blue", "Red")
    assert firecon.compare(stored, study).kind == "simulation"


def test_a_comparison_names_what_differs_and_how_much_it_matters(study, run, tmp_path):
    other = firecon.simulate(SPARRING, 40, 2, ("cadet", "captain"), rules=SHORT_BEAMS)
    compared = firecon.compare(study, other)
    differences = {each.what: (each.first, each.second) for each in compared.differences}
    assert differences["House rules"] == ("none", "Short beams")
    assert differences["Captains"] == ("cadet, cadet", "cadet, captain")
    assert differences["Rule: systems.beam.fire.band"] == ("12.0", "1.0")
    lost = next(figure for figure in compared.figures if figure.name == "Points lost by Blue")
    assert lost.clear and lost.change.high < 0
    for name, result in (("a.json", study), ("b.json", other)):
        (tmp_path / name).write_text(json.dumps(to_jsonable_python(result)))
    said = run("compare", tmp_path / "a.json", tmp_path / "b.json").out
    assert "Short beams" in said and "percentage points" in said
    assert "the same battles" in firecon.compare(study, study).notes[0]


def test_results_of_one_seed_are_compared_battle_by_battle(study):
    other = firecon.simulate(SPARRING, 40, 1, "cadet", rules={"prices": {"armour": 3}})
    wins = firecon.compare(study, other).figures[0]
    blue = [
        [firecon.watch(each, n).result["winner"] == "Blue" for n in range(1, 41)]
        for each in (study, other)
    ]
    assert wins.paired and wins.change.value == pytest.approx((sum(blue[1]) - sum(blue[0])) / 40)
    unpaired = firecon.compare(study, firecon.simulate(SPARRING, 40, 2, "cadet")).figures[0]
    assert not unpaired.paired
    assert wins.change.high - wins.change.low < (unpaired.change.high - unpaired.change.low) / 2


def test_results_that_cannot_be_compared_say_why(study, duel):
    data = to_jsonable_python(study)
    for other, told in [
        (duel, "no side in common"),
        (firecon.simulate("quick-battle", 1, 1, "cadet"), "the other of galactica-quick"),
        (firecon.balance(SPARRING, 4, 1, "cadet", sweep="turns=1,2"), "the other a sweep"),
        (data | {"provenance": None}, "does not say how it was made"),
        (data | {"sharpened": {"Blue": "high"}}, "missing or damaged"),
        ({"name": "A fleet"}, "not the result of a study"),
    ]:
        with pytest.raises(firecon.InputError, match=told):
            firecon.compare(study, other)
