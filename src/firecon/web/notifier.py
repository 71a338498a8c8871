"""Waking the pages that watch a game, from whichever thread changed it."""

import asyncio
from weakref import WeakValueDictionary


class Notifier:
    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._next: WeakValueDictionary[str, asyncio.Event] = WeakValueDictionary()

    def next_change(self, id: str) -> asyncio.Event:
        return self._next.setdefault(id, asyncio.Event())

    def notify(self, id: str) -> None:
        self._loop.call_soon_threadsafe(lambda: self._next.pop(id, asyncio.Event()).set())
