"""Campaigns: their files, what goes from one battle to the next, and their story."""

import gzip
import json
import random
import tomllib
from pathlib import Path

import pytest

from firecon.battles.battle import Battle
from firecon.battles.campaign import Campaign
from firecon.core.dice import SeededDice
from firecon.files.campaigns.reading import built_in_campaigns, find_plan, plan_from
from firecon.files.errors import InputError
from firecon.thrust.model.ship import DESTROYED

SAMPLE = Path(__file__).parents[1] / "data/format-1/campaign.toml"


def keys():
    return tomllib.loads(SAMPLE.read_text())


def end(campaign, winner, *lost):
    """The next battle, with nothing done but the loss of the ships that have these tags."""
    state = campaign.next_setup().scenario.start(SeededDice(1)).state
    for ship in state.ships:
        if ship.tag in lost:
            state.edit(ship.index).fate = DESTROYED
    campaign.take_result({"winner": winner, "turns": 2, "score": {}}, state)
    return Campaign.resumed(json.loads(json.dumps(campaign.save())))


def test_survivors_come_by_name_repaired_refitted_and_reinforced():
    campaign = Campaign(find_plan(SAMPLE), 1)
    assert campaign.next_setup().scenario.table.fights_again == [True, True]
    campaign = end(campaign, "Blue", "R1")
    scenario = campaign.next_setup().scenario
    second, flag, *_ = scenario.ships
    assert [ship.name for ship in scenario.ships] == ["Second", "Flag", "Late", "Waldburg"]
    assert (second.sheet.design.name, second.x, second.y) == ("Lake Mk III", 9, 9)
    dice = SeededDice(1).stream("after battle 1")
    assert [flag.hull_lost, second.hull_lost] == [7 - dice.roll(), 7 - dice.roll()]
    assert len(flag.fit.racks) == 3 and scenario.table.fights_again == [False, False]
    (chapter,) = campaign.state.chapters
    assert chapter.losses == ["The Blues lost no ships.", "Red lost Waldburg."]
    assert "Second converted to the Lake Mk III. Late joined the Blues." in chapter.between[0]


def test_the_first_link_that_holds_is_taken():
    campaign = end(Campaign(find_plan(SAMPLE), 1), "Blue", "B1")
    assert (campaign.ending(), campaign.state.victor) == ("Red won the campaign.", "Red")
    assert campaign.state.chapters[0].aftermath == "The flag is down."
    with pytest.raises(InputError, match="is over"):
        campaign.next_setup()


def test_a_leaving_ship_that_is_lost_is_remembered_but_not_listed():
    written = keys()
    written["battles"][0]["leaving"] = "Second"
    campaign = end(Campaign(plan_from(written, "", SAMPLE.parent), 1), "Blue", "B2")
    assert [(u.name, u.lost) for u in campaign.forces()[0] if not u.listed] == [("Second", True)]


def test_a_goal_that_names_a_lost_ship_gives_way_to_points():
    campaign = end(Campaign(find_plan(SAMPLE), 1), None, "B2")
    assert campaign.next_setup().scenario.terms() == ["Winner: the higher score"]
    assert end(campaign, None).ending() == "The campaign was drawn."


def test_a_side_with_nothing_left_loses_without_a_fight():
    campaign = end(Campaign(find_plan(SAMPLE), 1), "Red", "R1", "R2")
    assert campaign.ending() == "The Blues won the campaign."
    assert [chapter.fought for chapter in campaign.state.chapters] == [True, False]


def test_only_the_finished_record_of_the_next_battle_is_taken():
    campaign = Campaign(find_plan(SAMPLE), 1)
    battle, before = Battle(campaign.next_setup(), 1), campaign.save()
    with pytest.raises(InputError, match="not over"):
        campaign.take(battle.record())
    assert campaign.save() == before
    campaign.take(battle.finish())
    with pytest.raises(InputError, match="not the next battle"):
        campaign.take(battle.record())


def test_a_saved_campaign_of_the_first_format_plays_on():
    saved = gzip.decompress(SAMPLE.with_name("campaign-state.json.gz").read_bytes())
    campaign = Campaign.resumed(json.loads(saved))
    assert campaign.next_setup().scenario.ships[0].hull_lost > 0
    campaign.play()
    assert [chapter.name for chapter in campaign.state.chapters] == ["Opening", "Closing"]


@pytest.mark.parametrize(
    ("battle", "change", "words"),
    [
        (1, {"next": [{"if_winner": "Blue", "victor": "Blue"}]}, "nowhere after a win for Red or"),
        (1, {"next": [{"if_lost": "Flag", "victor": "Red"}]}, "nowhere after a win for Blue"),
        (1, {"next": [{"to": "Opening"}]}, 'loop, from "Opening" to "Closing" to "Opening"'),
        (0, {"next": [{"to": "Closng"}]}, 'not a battle of this campaign; did you mean "Closing"'),
        (0, {"next": [{"victor": "Red"}]}, 'no link leads to "Closing"'),
        (0, {"next": [{"to": "Closing"}, {"victor": "Red"}]}, r"next\[2] is never taken"),
        (0, {"next": [{"story": "And then?"}]}, "takes either `to`"),
        (0, {"leaving": "Flg"}, 'not a unit by then; did you mean "Flag"'),
        (1, {"before": [{"side": "Green"}]}, '"Green" is not a side'),
        (1, {"before": [{"side": "Red", "refits": [{"of": "Flag", "to": "Nil"}]}]}, '"Nil" is not'),
        (1, {"scenario": "patrol"}, "is of the game galactica"),
        (1, {"scenario": "graser-trial"}, "should have the first battle's sides"),
        (1, {"scenario": str(SAMPLE)}, "not a built-in scenario or a file beside"),
        (1, {"name": "opening"}, "two are named"),
    ],
)
def test_a_campaign_that_could_not_be_played_out_is_refused(battle, change, words):
    data = keys()
    data["battles"][battle] |= change
    with pytest.raises(InputError, match=words):
        plan_from(data, "test")


@pytest.mark.slow
@pytest.mark.parametrize("name", built_in_campaigns())
def test_a_built_in_campaign_ends_whatever_is_lost(name):
    plan, seen = find_plan(name), set()
    for seed in range(8):
        campaign, rng = Campaign(plan, seed), random.Random(seed)
        share = rng.choice([0.3, 0.7, 1])
        while not campaign.is_over():
            state = campaign.next_setup().scenario.start(SeededDice(1)).state
            for unit in state.units if plan.game == "galactica" else state.ships:
                if rng.random() < share and plan.game == "galactica":
                    state.remove(state.edit(unit.index), 5, "GAL-DAC-1")  # destroyed
                elif rng.random() < share and plan.game != "galactica":
                    state.edit(unit.index).fate = DESTROYED
            campaign.take_result({"winner": rng.choice(plan.sides), "turns": 1, "score": {}}, state)
        seen |= {chapter.name for chapter in campaign.state.chapters}
        told = json.dumps(campaign.state.model_dump(include={"chapters", "rosters"}))
        sides = [side for battle in plan.battles for side in battle.setup["scenario"]["sides"]]
        assert "squads" not in told and not any(side["briefing"] in told for side in sides)
    assert seen == {battle.name for battle in plan.battles}


def test_the_command_tells_a_story_or_counts_wins(run, tmp_path):
    told = json.loads(run("campaign", str(SAMPLE), "--seed", "3", "--json").out)
    story = run("campaign", str(SAMPLE), "--seed", "3", "--records", str(tmp_path / "out")).out
    assert "1. Opening\n\nIt begins.\n" in story and (tmp_path / "out/battle-1.json").exists()
    study = json.loads(run("campaign", str(SAMPLE), "--seed", "3", "-n", "1", "--json").out)
    assert study["wins"][told["victor"]]["value"] == 1
    assert 'did you mean "xeno-war"' in run("campaign", "xeno").err
