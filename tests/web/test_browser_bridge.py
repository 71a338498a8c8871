"""The application as the static site runs it: with no threads, processes or sockets."""

import asyncio
import inspect
import json
import multiprocessing.process
import re
import shutil
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import anyio.to_thread
import pytest
from fastapi.routing import iter_route_contexts
from support.bridge import BASE, Visitor
from support.scenarios import open_keys

import firecon
from firecon.web.api.routers import ROUTERS, router_of, routers_for
from firecon.web.browser import bridge, pool, studies, study_slices

SKIRMISH = open_keys("graser-trial") | {"turns": 2}
SCOUTS = {"name": "Scouts", "ships": [{"design": "NAC/Harrison", "count": 2}]}
TWO = {"kind": "fleets", "fleets": ["NAC/Harrison", "ESU/Lenov"], "battles": 12, "seed": 1}


@pytest.fixture
def alone(tmp_path, monkeypatch):
    """Runs an async function of a `Visitor`. A study's every job is one batch."""

    def forbidden(*_):
        raise AssertionError("Pyodide has no threads or processes")

    async def visit(journey):
        monkeypatch.setattr(threading.Thread, "start", forbidden)
        monkeypatch.setattr(multiprocessing.process.BaseProcess, "start", forbidden)
        visitor = await Visitor(tmp_path / "home").open()
        try:
            await journey(visitor)
        finally:
            visitor.site.close()

    monkeypatch.setattr(anyio.to_thread, "run_sync", anyio.to_thread.run_sync)  # to restore it
    monkeypatch.setattr(bridge, "_PAUSE", 0)
    monkeypatch.setattr(studies, "_SLICE", 0)
    monkeypatch.setattr(study_slices, "_FIGHTING_TO_RESUMING", 0)
    with ThreadPoolExecutor(1) as thread:  # Playwright may have this thread's event loop
        thread.submit(int).result()
        yield lambda journey: thread.submit(asyncio.run, visit(journey)).result()


def in_the_browser(journey):
    def test(alone, **values):
        alone(lambda visitor: journey(visitor, **values))

    _, *others = inspect.signature(journey).parameters.values()
    first = inspect.Parameter("alone", inspect.Parameter.POSITIONAL_OR_KEYWORD)
    test.__signature__, test.journey = inspect.Signature([first, *others]), journey
    return test


async def ended(visitor):
    listed = await visitor.until(
        "/api/studies", lambda it: it[0]["state"] not in ("waiting", "running")
    )
    return listed[0]


def test_every_route_is_loaded_by_its_own_path():
    for name in ROUTERS:
        for route in iter_route_contexts(router_of(name).routes):
            assert name in routers_for(re.sub(r"\{\w+\}", "1", route.path_format))


@pytest.mark.parametrize("scenario", ["graser-trial", "patrol"])
@in_the_browser
async def test_a_game_is_played_through_a_reload_and_verifies(visitor, scenario):
    game = await visitor.new_game(open_keys(scenario) | {"turns": 2})
    await visitor.give_order(game)
    await visitor.reload()
    while await visitor.give_order(game):
        pass
    assert visitor.jobs == 0  # so the first battle needs no second worker
    assert (await visitor.call("GET", f"{game}/pack")).startswith(b"%PDF")
    assert b"<html" in await visitor.call("GET", f"{game}/report")
    copy = await visitor.call("POST", "/api/records", await visitor.call("GET", f"{game}/record"))
    assert (await visitor.call("GET", f"/api/games/{copy['id']}"))["summary"]["fault"] is None
    await visitor.call("DELETE", game)
    assert [each["id"] for each in await visitor.call("GET", "/api/games")] == [copy["id"]]


@pytest.mark.slow
@in_the_browser
async def test_the_admiral_and_a_review_use_the_second_worker(visitor):
    game = await visitor.new_game(SKIRMISH | {"turns": 1}, "admiral")
    while await visitor.give_order(game):
        pass
    thought = visitor.jobs
    await visitor.call("POST", f"{game}/review")
    review = await visitor.until(f"{game}/review", lambda it: it["stage"] != "running")
    assert review["stage"] == "done" and 0 < thought < visitor.jobs


@in_the_browser
async def test_an_order_is_counted_and_in_the_one_file_before_its_mark(visitor):
    game = await visitor.new_game(SKIRMISH, captain=None)
    marks = asyncio.Queue()

    async def send(status, headers, chunk, more):
        marks.put_nowait(visitor.site.changes())

    url = f"{BASE}{game}/changes?side=0"
    stream = asyncio.create_task(visitor.site.request("GET", url, "{}", b"", send))
    before = await marks.get()
    await visitor.call("GET", f"{game}?side=0")
    assert visitor.site.changes() == before
    await visitor.give_order(game)
    copy = Visitor(shutil.copytree(visitor.home, f"{visitor.home}-copy"))
    kept = await visitor.call("GET", f"{game}?side=0")
    assert await marks.get() > before
    stream.cancel()
    await asyncio.wait([stream])
    await copy.open()
    assert (await copy.call("GET", f"{game}?side=0"))["seat"] == kept["seat"]
    copy.site.close()


@in_the_browser
async def test_pages_and_redirects_keep_to_the_base(visitor):
    about = await visitor.call("GET", "/api/about")
    assert about["serverless"] and about["host"]
    assert b"<html" in await visitor.call("GET", "/game/x")
    assert "frame-ancestors 'self'" in visitor.headers["content-security-policy"]
    assert b"<html" in await visitor.call("GET", "/manual/playing")
    assert b"export" in await visitor.call("GET", "/static/web/assets/ui/api.js")
    await visitor.call("GET", "/lessons/", status=307)
    assert visitor.headers["location"] == f"{BASE}/lessons"
    assert "error" in await visitor.call("GET", "/api/nothing", status=404)


@in_the_browser
async def test_the_other_parts_answer(visitor):
    call = visitor.call
    lesson = await call("POST", f"/api/lessons/{(await call('GET', '/api/lessons'))[0]['name']}")
    assert await call("GET", f"/api/games/{lesson['id']}/lesson")

    await call("POST", "/api/library", {"kind": "fleet", "keys": SCOUTS})
    fleet = {"kind": "fleet", "keys": SCOUTS, "format": "toml"}
    text = await call("POST", "/api/shipyard/export", fleet)
    (found,) = await call("POST", "/api/shipyard/import", {"name": "a", "text": text.decode()})
    assert found["document"]["keys"]["name"] == "Scouts"
    assert await call("POST", "/api/odds", {"weapons": ["beam-3"], "range": 10})

    table = {"scenario": {"keys": SKIRMISH}, "seats": [{"side": 0}, {"side": 1}]}
    companion = f"/api/companions/{(await call('POST', '/api/companions', table))['id']}"
    await call("POST", f"{companion}/take", {"seats": [0, 1]})
    await call("POST", f"{companion}/begin")

    war = {"name": "The Xeno War", "seats": [{"kind": "here"}, {"kind": "captain"}]}
    campaign = f"/api/campaigns/{(await call('POST', '/api/campaigns', war))['id']}"
    battle = f"/api/games/{(await call('POST', f'{campaign}/battles/0', {}))['id']}"
    await call("POST", f"{battle}/seats/0/ready", {"value": "0" * 32})
    await call("POST", f"{battle}/seats/0/resignation")
    await visitor.reload()
    await call("DELETE", battle)

    assert len((await call("GET", campaign))["chapters"]) == 1
    assert await call("GET", f"{companion}?seat=0")
    assert [entry["keys"]["name"] for entry in await call("GET", "/api/library")] == ["Scouts"]


@in_the_browser
async def test_a_study_stops_at_a_reload_and_resumes_to_the_same_result(visitor):
    study = f"/api/studies/{(await visitor.call('POST', '/api/fleet-studies', TWO))['id']}"
    before, run_job, hung = visitor.site.changes(), visitor.run_job, asyncio.Event()

    async def three_jobs(job):
        if visitor.jobs > 3:
            hung.set()
            await asyncio.Future()
        return await run_job(job)

    visitor.run_job = three_jobs
    await hung.wait()
    assert visitor.site.changes() == before + 3
    visitor.run_job = run_job
    await visitor.reload()
    entry = await ended(visitor)
    assert (entry["state"], entry["fought"], entry["resumable"]) == ("stopped", 3, True)
    await visitor.call("POST", f"{study}/resume")
    assert (await ended(visitor))["state"] == "done"
    whole = firecon.simulate(TWO["fleets"], TWO["battles"], TWO["seed"])
    assert (await visitor.call("GET", study))["data"]["checksum"] == whole.checksum
    assert await visitor.call("POST", f"{study}/battles/1")


@in_the_browser
async def test_a_cancelled_study_ends_its_endless_job_and_shows_what_it_has(visitor, monkeypatch):
    monkeypatch.setattr(pool, "_PATIENCE", 0.01)
    run_job, hung = visitor.run_job, asyncio.Event()

    async def third_is_endless(job):
        if visitor.jobs == 3:
            hung.set()
            await asyncio.Future()
        return await run_job(job)

    visitor.run_job = third_is_endless
    study = f"/api/studies/{(await visitor.call('POST', '/api/fleet-studies', TWO))['id']}"
    await hung.wait()
    await visitor.call("POST", f"{study}/cancel")
    assert (await ended(visitor))["state"] == "stopped" and visitor.stops == 1
    assert (await visitor.call("GET", study))["data"]["battles"] == 2


@in_the_browser
async def test_a_worker_that_dies_fails_the_study_in_words(visitor):
    async def dead(job):
        raise OSError

    visitor.run_job = dead
    await visitor.call("POST", "/api/fleet-studies", TWO)
    entry = await ended(visitor)
    assert "The browser stopped this work" in entry["error"] and entry["resumable"]


FETCHING = """
import asyncio, json, sys
from support.bridge import Visitor
from firecon.web.browser import ON_DEMAND

NEVER = "httpx ifaddr rich segno typer uvicorn".split()
sys.modules.update(dict.fromkeys([*ON_DEMAND, *NEVER]))
fetched = []

async def install(name):
    fetched.append(name)
    del sys.modules[name]

async def visit():
    visitor = await Visitor(sys.argv[1]).open()
    refusal = await visitor.call("GET", "/api/odds/weapons", status=503)
    assert "Connect to the internet" in refusal["error"]
    visitor.install = install
    for path in ("about", "house-rules", "games", "my-games", "options", "scenarios"):
        offers = await visitor.call("GET", f"/api/{path}")
    keys = next(offer["keys"] for offer in offers if offer["name"] == "graser-trial")
    await visitor.give_order(await visitor.new_game(keys))
    first = sorted(fetched)
    await visitor.call("GET", "/api/odds/weapons")
    print(json.dumps([first, fetched[len(first):]]))

asyncio.run(visit())
"""


@pytest.mark.slow
def test_the_first_battle_fetches_little_and_odds_fetch_numpy(tmp_path):
    path = f"import sys; sys.path[:0] = {sys.path!r}"
    command = [sys.executable, "-c", path + FETCHING, str(tmp_path)]
    ran = subprocess.run(command, capture_output=True, text=True, check=False)
    assert ran.returncode == 0, ran.stderr
    assert json.loads(ran.stdout) == [["matplotlib", "pydyf", "uharfbuzz"], ["numpy"]]
