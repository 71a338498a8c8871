"""Downloading and restoring the library, and naming its ships in odds, battles and studies."""

import json
from pathlib import Path

import pytest
from support.servers import Server, wait_for

SAMPLE = (Path(__file__).parents[1] / "data/format-1/library.json").read_text()
PICKET, GUARD, ION_BOAT = json.loads(SAMPLE)["entries"]


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """One of its own, so that the library shows in no other test's lobby."""
    with Server(tmp_path_factory.mktemp("library")) as running:
        yield running
    assert "Traceback" not in running.log.read_text()


@pytest.fixture
def host(visitor):
    """With the sample in a library that has nothing else."""
    player = visitor()
    for entry in player.call("GET", "/api/library"):
        player.call("DELETE", f"/api/library/{entry['id']}?revision={entry['revision']}")
    assert restore(player, SAMPLE)["added"] == ["Picket", "Home Guard", "Ion boat"]
    return player


def restore(player, text, expect=None):
    return player.call("POST", "/api/library/restore", expect, content=text)


def file_of(*entries):
    return json.dumps({"firecon": "library", "format": 1, "entries": entries})


def edit_picket(host, **changes):
    body = {"kind": "design", "revision": 3, "keys": PICKET["keys"] | changes}
    host.call("PUT", f"/api/library/{PICKET['id']}", json=body)


def test_a_restored_library_downloads_the_same_and_restores_once(host):
    stated = [each | {"keys": each["keys"] | {"edition": "fleet-book"}} for each in (PICKET, GUARD)]
    assert host.call("GET", "/api/library/export")["entries"] == [*stated, ION_BOAT]
    assert restore(host, SAMPLE) == {"added": [], "already": 3, "notes": [], "problems": []}
    listed = host.call("GET", "/api/library")
    assert [entry["readable"] for entry in listed] == [True, True, False]
    assert "Ion cannon" in listed[2]["problems"][0]


def test_a_restore_keeps_both_an_edited_entry_and_the_file_s(host):
    edit_picket(host, hull=12)
    assert restore(host, SAMPLE)["added"] == ["Picket (restored)"]
    assert restore(host, SAMPLE)["added"] == []
    hulls = {e["keys"]["name"]: e["keys"].get("hull") for e in host.call("GET", "/api/library")}
    assert hulls == {"Picket": 12, "Picket (restored)": 9, "Home Guard": None, "Ion boat": 9}


def test_a_bad_entry_does_not_block_the_rest(host):
    twin = {"kind": "design", "keys": PICKET["keys"] | {"name": "Twin"}}
    loop = {"kind": "fleet", "keys": {"name": "Loop", "ships": [{"design": "Library/Loop"}]}}
    bad = [7, {"kind": "planet", "keys": {"name": "X"}}, twin | {"keys": {"name": "\ud800"}}]
    text = file_of(*bad, twin, twin, loop)
    report = restore(host, text)
    assert (report["added"], len(report["problems"])) == (["Twin", "Twin", "Loop"], 3)
    assert restore(host, text)["already"] == 3


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("mass = 3", "not JSON"),
        (json.dumps(PICKET["keys"]), "not a downloaded library"),
        (SAMPLE.replace('"format": 1', '"format": 2', 1), "upgrade Firecon"),
    ],
)
def test_another_file_is_refused(host, text, cause):
    assert cause in restore(host, text, 422)["error"]


@pytest.mark.parametrize(
    ("name", "dice"),
    [
        (f"library:{PICKET['id']}", 2),
        ("library / picket", 2),
        ("Library/Home Guard/Sentry", 1),
        (PICKET["keys"], 2),
    ],
)
def test_a_ship_has_odds_saved_or_not(host, name, dice):
    odds = host.call("POST", "/api/odds", json={"ship": name, "range": 6})
    assert odds["mean"] == pytest.approx(0.8 * dice)  # a beam die, with its rerolls


BATTLE = {
    "name": "Raid",
    "turns": 2,
    "sides": [
        {"name": "A", "fleet": f"library:{GUARD['id']}"},
        {"name": "B", "units": [{"design": "Library/Picket"}]},
    ],
}


def test_a_guest_reaches_nothing_saved(host, visitor):
    guest = visitor(guest=True)
    seats = [{"kind": "here"}] * 2
    asked = {
        "scenarios/check": {"keys": BATTLE},
        "scenarios/pack": {"keys": BATTLE},
        "games": {"scenario": {"keys": BATTLE}, "seats": seats},
        "studies": {"scenario": {"keys": BATTLE}},
        "odds": {"ship": "Library/Picket"},
        "library/restore": json.loads(SAMPLE),
    }
    for path, body in asked.items():
        guest.call("POST", f"/api/{path}", 403, json=body)
    guest.call("GET", "/api/library/export", 403)
    forces = host.call("POST", "/api/scenarios/check", json={"keys": BATTLE})["forces"]
    assert [force["ships"] for force in forces] == [["Sentry", "Sentry"], ["Picket"]]


def test_a_study_keeps_its_designs_and_says_its_rules(host):
    club = {"name": "club.toml", "text": "options.ramming = true"}
    long, short = (
        host.call(
            "POST",
            "/api/studies",
            json={"scenario": {"keys": BATTLE, "rules": [club]}, "battles": n},
        )["id"]
        for n in (10**6, 2)
    )
    host.call("POST", f"/api/studies/{short}/cancel")
    edit_picket(host, name="Renamed")
    host.call("POST", f"/api/studies/{short}/resume")
    host.call("DELETE", f"/api/studies/{long}")
    wait_for(lambda: host.call("GET", "/api/studies")[0]["state"] == "done")
    result = host.call("GET", f"/api/studies/{short}")
    assert result["data"]["units"][-1]["name"].endswith("Picket")
    assert "Fleet Book edition. House rules: club.toml." in result["notes"]


def test_a_fleet_that_a_study_would_ignore_is_refused(host):
    fleet = {"name": "red.toml", "text": 'name = "Red"\nships = [{ design = "Furious" }]'}
    body = {"scenario": {"keys": BATTLE, "rules": [fleet]}}
    assert "red.toml: is attached" in host.call("POST", "/api/studies", 422, json=body)["error"]
