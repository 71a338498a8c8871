"""A limit on the processor time of a question, for a server that has games to run as well."""

import math
import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_deadline = ContextVar("deadline", default=math.inf)


class TooSlowError(Exception):
    pass


@contextmanager
def patience(seconds: float) -> Iterator[None]:
    token = _deadline.set(time.thread_time() + seconds)
    try:
        yield
    finally:
        _deadline.reset(token)


def check_patience() -> None:
    if _deadline.get() < math.inf and time.thread_time() > _deadline.get():
        raise TooSlowError
