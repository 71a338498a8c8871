"""A finished game's review, on the server and on its page."""

from concurrent.futures import Future

import pytest
from support.browsers import expect, press
from support.servers import wait_for

import firecon
from firecon.files.records import record_from
from firecon.web.errors import Denied
from firecon.web.reviews import Reviews
from firecon.web.store import Store
from firecon.web.stored_game import StoredGame

GUNBOAT = {"mass": 60, "hull": 20, "thrust": 4}
GUNBOAT["systems"] = [{"kind": "beam", "class": 1, "count": 4}, {"kind": "fire_control"}]
# Blue is 8 mu from the north edge, and heading for it at 6.
BRINK = {"name": "Brink", "table": [60, 60], "turns": 1, "designs": {"Gunboat": GUNBOAT}}
BRINK["sides"] = [
    {"name": name, "units": [{"design": "Gunboat", "at": [x, 52], "course": 12, "velocity": v}]}
    for name, x, v in (("Blue", 30, 6), ("Red<b>!</b>", 38, 0))
]


def blunder(player):
    player.create(BRINK).my_move()
    player.order("B1 +4")
    player.play_to_the_end()
    return player


def test_it_waits_for_the_end_and_is_the_commands(visitor):
    player, guest = visitor().create(BRINK), visitor(guest=True)
    for method in ("GET", "POST", "DELETE"):
        guest.call(method, f"/api/games/{player.game}/review", 403)
    guest.call("POST", "/api/games/unknown/review", 404)

    path = f"/api/games/{blunder(player).game}/review"
    assert guest.call("GET", path)["stage"] == "none"
    assert guest.call("POST", path)["stage"] == "running"
    wait_for(lambda: guest.call("GET", path)["stage"] != "running")
    player.call("GET", f"/api/games/{player.game}/record")
    expected = firecon.review(record_from(player.heard[-1], "record")).model_dump(mode="json")
    assert list(expected["judged"]) == ["Blue"]
    for method in ("GET", "DELETE", "POST"):
        state = player.call(method, path)
        assert (state["stage"], state["review"]) == ("done", expected)
    player.call("DELETE", f"/api/games/{player.game}")
    guest.call("GET", path, 404)


def test_its_steps_give_way_can_be_cancelled_and_are_done_once(server, visitor):
    """The test is the worker here, on the server's own store."""
    id, jobs = blunder(visitor()).game, []
    store = Store(server.home / "firecon.sqlite")
    stored = StoredGame.load(store, id)
    reviews = Reviews(store, lambda job: jobs.append(job) or Future())

    def work():
        job = jobs.pop()
        assert job.wanted() and not job.urgent and not jobs
        job.answer.set_result(job.work())

    reviews.start(stored, "first")
    reviews.start(stored, "second")
    work()
    stage, progress, found, _ = reviews.state(id)
    assert (stage, found.turns) == ("running", [])
    assert 0 < progress < 1
    with pytest.raises(Denied):
        reviews.cancel(id, "second", entitled=False)
    reviews.cancel(id, "first", entitled=False)
    assert not jobs.pop().wanted()
    assert reviews.state(id)[0] == "none"

    reviews.start(stored, "second")
    while jobs:
        work()
    restarted = Reviews(store, jobs.append)
    restarted.start(stored, "third")
    assert (jobs, restarted.state(id)[0]) == ([], "done")
    store.close()


def test_a_game_that_does_not_replay_says_why(visitor):
    player = blunder(visitor())
    record = player.call("GET", f"/api/games/{player.game}/record")
    record["orders"][0][1] = "B1 +99"
    path = f"/api/games/{player.call('POST', '/api/records', json=record)['id']}/review"
    player.call("POST", path)
    wait_for(lambda: player.call("GET", path)["stage"] == "failed")
    assert "This game cannot be reviewed, since it does not" in player.call("GET", path)["error"]


def test_a_review_on_a_phone_leads_to_a_retry(visitor, seated):
    player = blunder(visitor())
    tab = seated(player, size=(390, 844), has_touch=True)
    page = tab.page
    page.get_by_role("link", name="Review").tap()
    expect(page.locator("#verdicts h3")).to_contain_text("Blue: 1 plot was clearly worse")
    expect(page.locator("#lucks h3").last).to_contain_text("Red<b>!</b>")
    expect(page.get_by_role("img", name="The chances for Blue")).to_be_visible()
    page.get_by_text("As a table").tap()
    expect(page.locator("#turns tbody tr")).to_have_count(1)
    plot = page.get_by_role("article", name="Blue, turn 1")
    expect(plot.get_by_role("cell", name="+4", exact=True)).to_be_visible()
    expect(plot.locator(".map .played, .map .admiral, .map .enemy")).to_have_count(3)
    assert page.evaluate("document.documentElement.scrollWidth") == 390

    advice = plot.get_by_role("cell").last.inner_text()
    press(page, "Retry from here")
    page.wait_for_url(lambda url: player.game not in url)
    assert tab.my_move() == "plot"
    expect(page.locator("#reason")).to_contain_text("the admiral's plot")
    expect(page.locator("[data-tag='B1'] .ft-move")).to_have_value(advice)
    player.game = page.url.rpartition("/")[2]
    summary = player.state()["summary"]
    assert (summary["turn"], [seat["yours"] for seat in summary["seats"]]) == (1, [True, False])
