"""The review of a finished game, with little effort."""

import gzip
import json
from pathlib import Path

import pytest
from support.hidden_ships import convoy, raid
from support.scenarios import open_keys, open_table

import firecon
from firecon.battles.battle import Battle
from firecon.captains.thrust.search.opponent_model import expect
from firecon.captains.thrust.search.styles import CHARGING, STYLES
from firecon.core.dice import SeededDice
from firecon.draw.review import review_words
from firecon.files.scenarios import scenario_from

LITTLE = 0.01
RELEASE = Path(__file__).parents[1] / "data/release-0.1.0"
GUNBOAT = {"mass": 60, "hull": 20, "thrust": 4}
GUNBOAT["systems"] = [{"kind": "beam", "class": 2, "arcs": "all"}, {"kind": "fire_control"}]


def beams_only(blue=(30, 30), turns=3, blue_keys=None):
    """Blue heads north at 6 on a table of 60 by 60, and Red is halted to its east."""
    places = [{"at": list(blue), "course": 12, "velocity": 6}]
    places.append({"at": [blue[0] + 8, blue[1]], "course": 9, "velocity": 0})
    sides = [
        {"name": name, "units": [{"design": "Gunboat", **place}]}
        for name, place in zip(("Blue", "Red"), places, strict=True)
    ]
    sides[0] |= blue_keys or {}
    keys = {"table": [60, 60], "turns": turns, "designs": {"Gunboat": GUNBOAT}, "sides": sides}
    return scenario_from(keys, "test")


class Plotting:
    """Gives the same plot on every turn, and leaves the rest to the captain."""

    def __init__(self, text):
        self.text = text

    def decide(self, view):
        return self.text if view.decision == "plot" else None


def beam_luck(record):
    """From the events: an unscreened beam die has a mean of 0.8 (FT-BEAM-2)."""
    luck = [0, 0]
    for _, event in record.events:
        if event["kind"] == "shot":
            luck[event["ship"]] += event["damage"] - 0.8 * len(event["dice"][0])
    assert all(luck)
    return pytest.approx(dict(zip(record.sides, luck, strict=True)))


def test_luck_runs_on_through_a_retry():
    record = Battle(beams_only(), 1).finish()
    retried = Battle.resumed(record).fork(2, seed=5).finish()
    first, second = (firecon.review(each, "Blue", effort=LITTLE) for each in (record, retried))
    assert (first.luck, second.luck) == (beam_luck(record), beam_luck(retried))
    assert first.luck != second.luck
    assert first.turns[1] == second.turns[1]
    assert any(first.turns[1].luck.values())


def test_flying_off_the_table_is_clearly_worse_whatever_the_enemy_plotted():
    def judged(enemy):
        plots = (Plotting("B1 +4"), Plotting(enemy))
        record = firecon.fight(beams_only((30, 52), turns=1), 1, plots)
        return firecon.review(record, " blue", effort=LITTLE)

    review = judged("pass")
    (plot,) = review.plots
    assert (plot.side, plot.turn, plot.played, plot.clear) == ("Blue", 1, "B1 +4", True)
    own, enemy = plot.map.ships
    assert own.played.track[-1] == (30, 62)
    assert "likely to lose B1 from the table" in plot.reason
    assert own.admiral.track[-1][1] <= 60
    assert (enemy.played, enemy.drift) == (None, (38, 52))
    assert review_words(review).plots[0].orders.rows[0][1] == "+4"
    assert judged("R1 P2+2").plots == review.plots


def test_the_graph_follows_the_goals_and_no_plot_is_blamed_for_nothing():
    """The ships cannot meet in the one turn, so Blue wins by default from any plot."""
    setup = beams_only(turns=1, blue_keys={"wins_by_default": True})
    keys = setup.document["scenario"]
    keys["sides"][1]["units"][0]["at"] = [5, 5]
    keys["sides"][1]["goals"] = [{"what": "destroyed", "of": "Gunboat"}]
    review = firecon.review(firecon.fight(scenario_from(keys, "test"), 1), "Blue", effort=LITTLE)
    (turn,) = review.turns
    assert (turn.wins, turn.share.value) == ({"Blue": turn.playouts, "Red": 0}, 1)
    assert review_words(review).verdicts == {
        "Blue": "Blue: no plot was clearly worse than the admiral's."
    }


@pytest.mark.parametrize("name", ["patrol", "fighter-duel", "quick-battle"])
def test_galactica_has_a_graph_and_luck_and_a_seed_repeats_them(name):
    record = firecon.fight(open_table(name), 1)
    review = firecon.review(record, effort=LITTLE)
    assert review == firecon.review(record, effort=LITTLE)
    assert (list(review.luck), review.plots, review.judged) == (list(record.sides), [], {})
    assert review.turns and any(review.luck.values())
    for turn in review.turns:
        assert sum(turn.wins.values()) + turn.draws == turn.playouts


def test_the_command_judges_the_side_that_a_person_played(run, tmp_path):
    record = Battle(beams_only(turns=2), 1).finish()
    record.seats[1].captain = "person"
    firecon.save_record(record, path := tmp_path / "game.json")
    found = run("review", path, "--effort", LITTLE, "--json").json
    assert found == firecon.review(path, effort=LITTLE).model_dump(mode="json")
    assert (found["luck"], found["judged"]) == (beam_luck(record), {"Red": [1, 2]})
    assert [turn["turn"] for turn in found["turns"]] == [1, 2]
    text = run("review", path, "--effort", LITTLE).out
    assert f"Rolled {found['damage']['Blue']['rolled']} damage" in text
    assert "than the admiral's" in text


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        (open_keys("graser-trial"), "there was no plot to judge"),
        (open_keys("death-squad-run"), "resigned before turn 1"),
    ],
)
def test_a_game_resigned_before_any_order(run, tmp_path, keys, words):
    battle = Battle(scenario_from(keys, "test"), 1)
    battle.resign(battle.progress.seats[0])
    firecon.save_record(battle.record(), path := tmp_path / "game.json")
    assert words in run("review", path, "--effort", LITTLE).out


def test_what_cannot_be_reviewed(run, tmp_path):
    def refusal(record, *options):
        firecon.save_record(record, path := tmp_path / "game.json")
        result = run("review", path, *options)
        assert (result.status, result.out) == (2, "")
        return result.err

    battle = Battle(beams_only(), 1)
    assert "its battle is not over" in refusal(battle.record())
    record = battle.finish()
    assert '"Green" is not in this battle' in refusal(record, "--side", "Green")
    for effort in ("0", "nan", "1e9"):
        assert "effort is from 0.01 to 100" in refusal(record, "--effort", effort)
    record.orders[0] = (0, "B1 +99")
    assert "does not replay: order 1" in refusal(record)


@pytest.mark.parametrize("name", ["full-thrust", "galactica", "galactica-quick"])
def test_an_old_record_is_reviewed_if_it_still_replays(run, tmp_path, name):
    text = gzip.decompress((RELEASE / f"{name}.json.gz").read_bytes())
    (path := tmp_path / "old.json").write_bytes(text)
    result = run("review", path, "--effort", LITTLE, "--json")
    if run("replay", path, "--verify", "--quiet").status == 0:
        assert list(result.json["luck"]) == json.loads(text)["sides"]
    else:
        assert result.status == 2
        assert "Firecon 0.1.0 made it" in result.err


@pytest.mark.parametrize("edition", ["fleet-book", "continuum"])
def test_a_hidden_enemy_is_guessed_at_and_its_true_moves_play_no_part(edition):
    def judged(*red):
        keys = raid(edition) | {"terrain": [], "turns": 3}
        keys["sides"][0]["units"][0] |= {"at": [14, 50], "course": 9, "velocity": 5}
        keys["sides"][1]["units"].pop()
        battle = Battle(scenario_from(keys, "test"), 1)
        for plots in zip(("pass", "B1 +4"), red, strict=True):
            for seat, text in zip(battle.progress.seats, plots, strict=True):
                battle.submit(seat, text)
        plots = firecon.review(battle.finish(), "Blue", effort=LITTLE).plots
        return next(plot for plot in plots if plot.turn == 2)

    plot = judged("R1 cloak 2", "pass")
    assert [ship.tag for ship in plot.map.ships] == ["B1", "B2", "R1?"]
    assert "hidden enemies" in plot.reason
    assert plot == judged("R1 cloak 2; R1 +2", "R1 P1")


@pytest.mark.parametrize(("y", "turn"), [(5, "P"), (95, "S")])
def test_the_enemy_is_expected_to_steer_for_the_reviewed_sides_bogeys(y, turn):
    keys = convoy("fleet-book")
    keys["sides"][0]["units"] = [{"design": "Guard"}]
    keys["sides"][1] = {"name": "Red", "units": [{"design": "Guard", "at": [45, 50], "course": 9}]}
    game = scenario_from(keys, "test").scenario.start(SeededDice(1))
    game.submit_text(0, f"B1 at 2,{y}")
    assert game.view(1).enemies() == []
    charge = expect(game.view(0), {}, SeededDice(1))[STYLES.index(CHARGING)].plot
    assert charge.moves[1].text().startswith(turn)
