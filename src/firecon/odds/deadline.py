"""A limit on the processor time of a question, since house rules can make one endless."""

import math
import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

# When time is up, and how many seconds were given.
_deadline = ContextVar("deadline", default=(math.inf, math.inf))


class TooSlowError(Exception):
    """Its text names the limit that was passed."""


@contextmanager
def deadline(seconds: float) -> Iterator[None]:
    """Limit the processor time of a block. If limits are nested, the earlier one holds."""
    token = _deadline.set(min(_deadline.get(), (time.thread_time() + seconds, seconds)))
    try:
        yield
    finally:
        _deadline.reset(token)


def check_deadline() -> None:
    """Every loop whose length the rules decide calls this, at most a few milliseconds apart."""
    end, seconds = _deadline.get()
    if end < math.inf and time.thread_time() > end:
        raise TooSlowError(f"take over the limit of {seconds:g} seconds")
