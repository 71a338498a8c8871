"""The server's application: the API, the pages and their files."""

import asyncio
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager

from fastapi import FastAPI

from firecon.files.rules_by_game import RulesByGame
from firecon.lab.workers import usable_cores
from firecon.web.api.routers import ROUTERS, router_of
from firecon.web.bare_app import bare_app
from firecon.web.campaigns import Campaigns
from firecon.web.captain_pool import process_pools
from firecon.web.companions import Companions
from firecon.web.games import Games
from firecon.web.manual import manual_router
from firecon.web.network import Network
from firecon.web.notifier import Notifier
from firecon.web.pages import PAGES as PAGES
from firecon.web.pages import mount_assets, pages_router, templates
from firecon.web.security import Policy
from firecon.web.store import Store
from firecon.web.study_queue import StudyQueue
from firecon.web.webhook import Webhook

_THREADS = 40  # as many as FastAPI has for the other requests


def create_app(
    store: Store,
    policy: Policy,
    rules: RulesByGame | None = None,
    closing: Callable[[], bool] = lambda: False,
    webhook: Webhook | None = None,
) -> FastAPI:
    """`closing` tells the streams that the server is stopping."""

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        app.state.notifier = notifier = Notifier()
        pools = process_pools(usable_cores())
        # asyncio's threads take fewer turns of the event loop than FastAPI's.
        asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(_THREADS))
        app.state.games = games = Games(store, pools, notifier.notify, closing, asyncio.to_thread)
        if webhook:
            webhook.watch(games, notifier)
        games.reopen()
        app.state.campaigns = campaigns = Campaigns(games)
        games.before_deleting = campaigns.take_last_result
        app.state.companions = Companions(store, notifier.notify)
        app.state.study_queue = study_queue = StudyQueue(store, max(1, usable_cores() - 1))
        app.state.network = network = Network(app, policy)
        yield
        network.close()
        await network.stopped()
        study_queue.close()
        games.close()

    app = bare_app(store, policy, rules or RulesByGame(), closing, lifespan)
    mount_assets(app)  # routes are tried in turn, and most requests are for these and `play`
    for name in ROUTERS:
        app.include_router(router_of(name))
    environment = templates()
    app.include_router(manual_router(environment))
    app.include_router(pages_router(environment))
    return app
