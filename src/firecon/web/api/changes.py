"""Telling a page that what it shows has changed."""

import sqlite3
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import suppress

from fastapi import Request
from fastapi.sse import ServerSentEvent

from firecon.web.errors import Denied


async def marks(
    request: Request, id: str, mark_now: Callable[[], Awaitable[str]]
) -> AsyncIterator[ServerSentEvent]:
    """A viewer's mark, at once and whenever it changes. `id` is what the notifier is told."""
    server, last = request.app.state, ""
    store, name = server.games.store, request.url.hostname or ""

    def ending() -> bool:
        """The host may also have shut out the network by which this page came."""
        return bool(server.closing() or not server.policy.knows_name(name))

    def has_changed() -> bool:
        return ending() or store.trouble != trouble

    trouble = store.trouble
    with suppress(Denied, sqlite3.Error), server.notifier.checking(id, has_changed):
        while not ending():
            changed, trouble = server.notifier.next_change(id), store.trouble
            if (mark := await mark_now()) != last:
                yield ServerSentEvent(raw_data=mark, retry=1000)
                last = mark
            await changed.wait()
