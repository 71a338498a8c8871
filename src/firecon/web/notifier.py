"""Waking the pages that watch a game, from whichever thread changed it."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from weakref import WeakValueDictionary

_CHECK_EVERY = 0.5  # seconds


class Notifier:
    def __init__(self) -> None:
        self.listeners: list[Callable[[str], None]] = []  # hear of every game, in the event loop
        self.watchers: list[tuple[str, int | None]] = []  # the game and seat of each open stream
        self._loop = asyncio.get_running_loop()
        self._next: WeakValueDictionary[str, asyncio.Event] = WeakValueDictionary()
        self._checks: dict[Callable[[], bool], str] = {}  # each with its game
        self._timer: asyncio.TimerHandle | None = None  # one for all, since there may be hundreds

    def next_change(self, id: str) -> asyncio.Event:
        return self._next.setdefault(id, asyncio.Event())

    def notify(self, id: str) -> None:
        self._loop.call_soon_threadsafe(self._wake, id)

    def _wake(self, id: str) -> None:
        self._next.pop(id, asyncio.Event()).set()
        for listener in self.listeners:
            listener(id)

    @contextmanager
    def checking(self, id: str, has_changed: Callable[[], bool]) -> Iterator[None]:
        """For a change that nobody announces: it sets `next_change` once `has_changed`."""
        self._checks[has_changed] = id
        self._timer = self._timer or self._loop.call_later(_CHECK_EVERY, self._check)
        try:
            yield
        finally:
            del self._checks[has_changed]

    def _check(self) -> None:
        self._timer = self._loop.call_later(_CHECK_EVERY, self._check) if self._checks else None
        for has_changed, id in list(self._checks.items()):
            if has_changed():
                self._next.pop(id, asyncio.Event()).set()

    @contextmanager
    def watching(self, id: str, side: int | None) -> Iterator[None]:
        """A page holds a stream only while it is in sight."""
        self.watchers.append((id, side))
        try:
            yield
        finally:
            self.watchers.remove((id, side))
