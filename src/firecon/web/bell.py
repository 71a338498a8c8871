"""Waking the pages that watch a game, from whichever thread changed it."""

import asyncio
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager


class Bell:
    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._listeners: defaultdict[str, set[asyncio.Event]] = defaultdict(set)

    def ring(self, id: str) -> None:
        self._loop.call_soon_threadsafe(self._wake, id)

    def _wake(self, id: str) -> None:
        for listener in self._listeners.get(id, ()):
            listener.set()

    @contextmanager
    def listening(self, id: str) -> Iterator[asyncio.Event]:
        rung = asyncio.Event()
        self._listeners[id].add(rung)
        try:
            yield rung
        finally:
            self._listeners[id].discard(rung)
            if not self._listeners[id]:
                del self._listeners[id]
