"""Waking the pages that watch a game, from whichever thread changed it."""

import asyncio
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager


class Notifier:
    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._listeners: defaultdict[str, set[asyncio.Event]] = defaultdict(set)

    def notify(self, id: str) -> None:
        self._loop.call_soon_threadsafe(self._wake, id)

    def _wake(self, id: str) -> None:
        for listener in self._listeners.get(id, ()):
            listener.set()

    @contextmanager
    def listening(self, id: str) -> Iterator[asyncio.Event]:
        changed = asyncio.Event()
        self._listeners[id].add(changed)
        try:
            yield changed
        finally:
            self._listeners[id].discard(changed)
            if not self._listeners[id]:
                del self._listeners[id]
