"""Telling a page that what it shows has changed."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Callable
from contextlib import suppress

from fastapi import Request
from fastapi.concurrency import run_in_threadpool
from fastapi.sse import ServerSentEvent

from firecon.web.errors import Denied


async def marks(
    request: Request, id: str, mark_now: Callable[[], str]
) -> AsyncIterator[ServerSentEvent]:
    """A viewer's mark, at once and whenever it changes. `id` is what the notifier is told."""
    server, last = request.app.state, ""
    store, name = server.games.store, request.url.hostname or ""

    def ending() -> bool:
        """The host may also have shut out the network by which this page came."""
        return bool(server.closing() or not server.policy.knows_name(name))

    with suppress(Denied, sqlite3.Error):
        while not ending():
            changed, trouble = server.notifier.next_change(id), store.trouble
            if (mark := await run_in_threadpool(mark_now)) != last:
                yield ServerSentEvent(raw_data=mark, retry=1000)
                last = mark
            while not (changed.is_set() or ending() or store.trouble != trouble):
                with suppress(TimeoutError):
                    async with asyncio.timeout(0.5):
                        await changed.wait()
