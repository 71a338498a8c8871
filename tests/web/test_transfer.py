"""One file that carries everything between two Firecons."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path
from urllib.parse import unquote

import pytest
from support.browsers import expect, press
from support.companion_seats import Phone, code_for, set_up
from support.members import new_member, save
from support.servers import SKIRMISH, Server

from firecon.files.home import home
from firecon.web.games import digest
from firecon.web.transfer.forms import export_text

SAMPLE = Path(__file__).parents[1] / "data/format-1/export.json"
IN_THE_SAMPLE = ["2 games", "1 companion battle", "1 campaign", "1 ship or fleet", "1 study"]


@pytest.fixture(scope="module")
def elsewhere(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("elsewhere")) as running:
        yield running
    assert "Traceback" not in running.log.read_text()


def exported(player):
    """The file, and what it says was left out."""
    answer = player.http.post("/api/export", json={})
    assert answer.is_success, answer.text
    return answer.text, json.loads(unquote(answer.headers["firecon-notes"]))


def imported(player, text, expect=None):
    return player.call("POST", "/api/import", expect, content=text)


def only(text, **ids):
    """The same file with just the things whose ids hold these."""
    contents = json.loads(text)["contents"]
    return export_text({k: [e for e in contents[k] if id in e["id"]] for k, id in ids.items()})


def move(player):
    player.my_move()
    player.order(player.suggestion())
    return player.my_move()


def dump(folder):
    with closing(sqlite3.connect(folder / "firecon.sqlite")) as db:
        return list(db.iterdump())


@pytest.mark.slow
def test_a_game_goes_there_and_back_and_both_are_kept_if_they_part(visitor, elsewhere):
    here, there = visitor().create(SKIRMISH), visitor(elsewhere)
    there.game, there.side = here.game, 0

    def carry(source, target):
        return imported(target, only(exported(source)[0], games=here.game))

    before = move(here)
    assert carry(here, there)["added"] == ["1 game"]
    assert there.my_move()["seat"] == before["seat"]
    assert carry(here, there)["already"] == ["1 game"]
    further = move(there)
    assert carry(here, there)["already"] == ["1 game"]
    assert carry(there, here)["updated"] == ["1 game"]
    assert here.my_move()["seat"] == further["seat"]
    assert here.state()["steps"] == there.state()["steps"]

    here.at_seat("POST", "resignation")
    kept = move(there)
    report = carry(here, there)
    assert report["added"] == ["1 game"] and "both are kept" in report["notes"][0]
    assert carry(here, there)["already"] == ["1 game"]
    assert there.my_move()["seat"] == kept["seat"]
    (copy,) = [g for g in there.call("GET", "/api/games") if g["name"].endswith("(imported)")]
    assert copy["resigned"] == 0


@pytest.mark.slow
def test_a_campaign_and_a_companion_go_on_elsewhere_and_come_back(visitor, elsewhere):
    here, there = visitor(), visitor(elsewhere)
    body = {"name": "The Xeno War", "seats": [{"kind": "here"}, {"kind": "here"}]}
    id = here.call("POST", "/api/campaigns", json=body)["id"]
    campaign, companion = f"/api/campaigns/{id}", set_up(here)
    here.game = there.game = here.call("POST", f"{campaign}/battles/0")["id"]
    for here.side in (0, 1):
        here.ready()
    here.call("POST", f"{companion}/take", json={"seats": [0, 1, 2, 3]})
    here.call("POST", f"{companion}/begin")

    def carry(source, target):
        ids = {"games": id, "campaigns": id, "companions": companion.split("/")[-1]}
        return imported(target, only(exported(source)[0], **ids))

    three = ["1 game", "1 companion battle", "1 campaign"]
    assert carry(here, there)["added"] == three
    Phone(there, companion, 0).act("next")
    there.side = 0
    there.at_seat("POST", "resignation")
    story = there.call("GET", campaign)
    assert carry(there, here)["updated"] == three
    assert here.call("GET", campaign) == story
    assert Phone(here, companion, 0).view() == Phone(there, companion, 0).view()

    for player, player.side in ((here, 0), (there, 1)):  # each has its own second battle
        player.game = player.call("POST", f"{campaign}/battles/1")["id"]
    assert carry(there, here)["added"] == ["1 game", "1 campaign"]
    assert carry(there, here)["added"] == []
    assert here.call("POST", f"{campaign}/battles/1")["id"] == here.game


def test_it_holds_nothing_of_anyone_elses(visitor, server):
    host, member, other = visitor(), new_member(visitor, server), new_member(visitor, server)
    save(other, "Quillon")
    save(member, "Heron")
    others = other.create(SKIRMISH).game
    own = member.create(SKIRMISH).game
    unjoined = member.create(SKIRMISH, ("here", "link")).game  # its dice's key is a secret already
    shared = host.create(SKIRMISH, ("here", "link")).game
    member.join(host.invitation(1))
    companion = set_up(member)
    member.call("POST", f"{companion}/take", json={"seats": [0, 1]})
    other.call("POST", f"{companion}/join", json=code_for(member, companion, 2, 3))
    body = {"name": "The Xeno War", "seats": [{"kind": "here"}, {"kind": "link"}]}
    member.call("POST", "/api/campaigns", json=body)

    text, left_out = exported(member)
    contents = json.loads(text)["contents"]
    assert [game["id"] for game in contents["games"]] == [own]
    assert [entry["keys"]["name"] for entry in contents["library"]] == ["Heron"]
    assert contents["companions"] == contents["campaigns"] == []
    assert len(left_out) == 4 and all("someone else" in note for note in left_out)
    hosts, device = exported(host)[0], host.http.cookies["firecon_device"]
    for secret in (server.token, device, digest(device), '"member.', "Quillon", others, unjoined):
        assert secret not in text + hosts
    assert shared not in text + hosts and own not in hosts

    member.at_seat("POST", "resignation")
    text = exported(member)[0]
    (ended,) = [game for game in json.loads(text)["contents"]["games"] if game["id"] == shared]
    assert ended["yours"] == [1] and digest(device) not in text
    # A file that names another's game neither shows nor changes it.
    before = member.call("GET", f"/api/games/{own}")["summary"]
    assert imported(host, only(text, games=own))["added"] == ["1 game"]
    assert member.call("GET", f"/api/games/{own}")["summary"]["seats"] == before["seats"]


def test_the_sample_of_format_1_opens_and_comes_out_again(run, tmp_path, visitor):
    assert run("import", SAMPLE, "--json").json["added"] == IN_THE_SAMPLE
    assert run("export", tmp_path / "again.json", "--json").json["holds"] == IN_THE_SAMPLE
    before = dump(home())
    assert run("import", tmp_path / "again.json", "--json").json["already"] == IN_THE_SAMPLE
    assert dump(home()) == before
    with Server(home()) as server:
        host = visitor(server)
        for game in host.call("GET", "/api/games"):
            host.game, host.side = game["id"], 0
            host.call("POST", f"/api/games/{host.game}/reclaim")
            if game["result"]:
                record = tmp_path / "record.json"
                record.write_text(host.http.get(f"/api/games/{host.game}/record").text)
                assert run("replay", record, "--verify").status == 0
            else:
                ticket = host.my_move()["seat"]["ticket"]
                assert move(host)["seat"]["ticket"] > ticket


def _broken(part, change):
    contents = json.loads(SAMPLE.read_text())["contents"]
    change(contents[part][0])
    return export_text(contents)


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda text: text[:5000], "damaged or cut short"),
        (lambda text: text.replace("Heron", "Egret"), "damaged or edited"),
        (lambda text: text.replace('"format":1', '"format":2', 1), "upgrade Firecon"),
        (lambda _: "[" * 100_000, "not a Firecon export"),
        (lambda _: '{"firecon": "library"}', "is a library"),
        (lambda _: _broken("games", lambda game: game.update(state={})), "cannot be opened"),
        (lambda _: _broken("games", lambda game: game.update(id="lesson.a.b")), "games[1].id"),
        (lambda _: _broken("companions", lambda c: c["game"].update(state={})), "cannot be opened"),
    ],
)
def test_a_bad_file_is_refused_whole(run, tmp_path, spoil, words):
    (tmp_path / "bad.json").write_text(spoil(SAMPLE.read_text()))
    result = run("import", tmp_path / "bad.json")
    assert result.status == 2 and words in result.err
    assert "nothing to export" in run("export", tmp_path / "none.json").err


@pytest.mark.slow
def test_the_front_page_imports_and_exports(tmp_path, visitor, seated):
    with Server(tmp_path) as server:
        page = seated(visitor(server), "/").page
        page.click("#transfer")
        page.set_input_files("dialog input", SAMPLE)
        expect(page.locator("dialog")).to_contain_text("1 study and 1 passed lesson")
        expect(page.locator("#playing")).to_contain_text("Your move")
        press(page, "Close")
        page.click("#transfer")
        with page.expect_download() as download:
            page.click("dialog .primary")
        again, sample = (json.loads(Path(p).read_text()) for p in (download.value.path(), SAMPLE))
        assert again["contents"]["lessons"] == sample["contents"]["lessons"]
        page.goto("about:blank")
