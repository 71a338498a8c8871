"""Sharing the workers. A job here lasts until the test lets it end, so nothing is timed."""

import asyncio
import gc
import os
import time
import weakref
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from functools import partial

import pytest
from support.loops import in_a_loop
from support.scenarios import open_table
from support.servers import wait_for

import firecon
from firecon.web.captain_pool import CaptainPool, process_pools
from firecon.web.games import Games
from firecon.web.jobs import Dropped, Job
from firecon.web.models import Seat
from firecon.web.store import Store

FOREVER = partial(time.sleep, 3600)


@pytest.fixture
def pool():
    with closing(CaptainPool(2, low_priority=False)) as pool:
        yield pool


def job(game, work=FOREVER, wanted=lambda: True, urgent=True):
    return Job(game, work, wanted, urgent)


def test_one_game_cannot_take_every_worker(pool):
    greedy = [pool.submit(job("greedy")) for _ in range(50)]
    assert pool.submit(job("other", partial(abs, -3))).result(60) == 3
    pool.close()
    assert all(isinstance(answer.exception(), Dropped) for answer in greedy)


def test_games_that_nobody_waits_for_leave_a_worker_free(pool):
    for game in "abc":
        pool.submit(job(game, urgent=False))
    assert pool.submit(job("person", partial(abs, -3))).result(60) == 3


def test_work_is_stopped_when_it_is_no_longer_wanted(pool):
    first = pool.submit(job("game", os.getpid)).result(60)
    wishes = iter([True, False])
    assert isinstance(pool.submit(job("game", wanted=wishes.__next__)).exception(60), Dropped)
    assert pool.submit(job("game", os.getpid)).result(60) != first


def test_a_killed_worker_is_replaced(pool):
    first = pool.submit(job("game", os.getpid)).result(60)
    os.kill(first, 15)
    assert pool.submit(job("game", partial(time.sleep, 0.1))).result(60) is None


@pytest.fixture
def games(tmp_path, monkeypatch):
    """Its pools run nothing. They leave their jobs in `games.jobs`."""
    jobs = []
    monkeypatch.setattr(CaptainPool, "submit", lambda _, job: jobs.append(job) or job.answer)
    with (
        closing(Store(tmp_path / "firecon.sqlite")) as store,
        closing(Games(store, process_pools(2), lambda _: None, lambda: False)) as games,
    ):
        games.jobs = jobs
        yield games


def begin(games, *kinds, scenario=None):
    seats = [Seat(kind=kind, captain="captain") for kind in kinds]
    id = games.create(
        firecon.load_scenario(scenario or open_table("graser-trial")), seats, "device"
    )
    with games.changing(id) as stored:
        for seat in stored.progress.seats:
            seat.value = seat.value or "0" * 32
        stored.battle.begin_if_ready(stored.info.key)
    return id


def test_repeated_requests_share_one_search_which_ends_when_all_have_gone(games):
    id = begin(games, "here", "here")

    async def ask():
        asking = [asyncio.create_task(games.suggest(id, 0, "device", "admiral")) for _ in range(8)]
        with games.reading(id) as stored:
            asked = stored.suggestions
        await asyncio.to_thread(wait_for, lambda: asked and len(asked[0, "admiral"][2]) == 8)
        (search,) = games.jobs
        search.answer.set_running_or_notify_cancel()
        for task in asking:
            assert search.wanted()
            task.cancel()
            await asyncio.wait([task])
        assert not search.wanted()
        search.answer.set_result(("pass", "why not"))
        assert await games.suggest(id, 0, "device", "admiral") == ("pass", "why not")
        assert len(games.jobs) == 1

    in_a_loop(ask())


def test_a_captains_order_stands_though_the_player_ordered_meanwhile(games):
    id = begin(games, "here", "captain")
    (thinking,) = games.jobs
    in_a_loop(games.order(id, 0, "device", 0, "pass"))
    thinking.answer.set_result(thinking.work())
    with games.reading(id) as stored:
        assert [side for side, _ in stored.battle.orders] == [0, 1]


def test_captains_alone_show_their_orders_as_they_go(games, monkeypatch):
    monkeypatch.setattr("firecon.web.captain_jobs._SLICE", 0)
    id = begin(games, "captain", "captain")
    for orders in (1, 2, 3):
        assert not games.jobs[-1].urgent
        games.jobs[-1].answer.set_result(games.jobs[-1].work())
        with games.reading(id) as stored:
            assert len(stored.battle.orders) == orders


def test_a_deleted_game_stops_its_captains_and_leaves_memory(games):
    id = begin(games, "captain", "captain", scenario=open_table("patrol"))
    with games.reading(id) as stored:
        game = weakref.ref(stored)
    del stored
    games.delete(id)
    assert not games.jobs.pop().wanted()
    gc.collect()
    assert game() is None


def test_one_member_cannot_take_every_worker(pool):
    for game in "abc":
        pool.submit(Job(game, FOREVER, lambda: True, share="greedy"))
    assert pool.submit(job("the host's", partial(abs, -3))).result(60) == 3


def test_members_are_served_in_rotation(pool):
    pool.submit(job("holds one worker"))
    started = []

    def asked(share, game):
        return Job(game, int, lambda: started.append(share) or False, share=share)

    with pool._changed:  # so that none starts before all are waiting
        answers = [pool.submit(asked(share, str(n))) for n, share in enumerate("aaabbb")]
    assert all(isinstance(answer.exception(60), Dropped) for answer in answers)
    assert "".join(started) in ("ababab", "bababa")


def test_a_jobs_error_says_where_it_arose_and_spares_the_worker(pool):
    first = pool.submit(job("game", os.getpid)).result(60)
    error = pool.submit(job("game", partial(os.path.getsize, ""))).exception(60)
    assert "in getsize" in error.__notes__[0]
    assert pool.submit(job("game", os.getpid)).result(60) == first


def test_a_brief_read_neither_holds_up_the_event_loop_nor_sees_a_stale_game(games):
    id = begin(games, "here", "here")

    def name():
        return games.read_briefly(id, lambda stored: stored.info.name)

    async def ask():
        with ThreadPoolExecutor(1) as other, ExitStack() as held:
            lock = await games.read(id, lambda stored: stored.lock)
            other.submit(lock.acquire).result()
            held.callback(other.submit, lock.release)
            asking = asyncio.create_task(name())
            await asyncio.sleep(0)
            assert not asking.done()
        assert await asking != "Renamed"
        with games.store.transaction() as db:
            db.execute(
                "UPDATE games SET charter = json_set(charter, '$.name', 'Renamed'), revision = 99"
            )
        assert await name() == "Renamed"

    in_a_loop(ask())
