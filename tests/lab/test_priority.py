"""The server's studies yield the processor to its games."""

import ctypes
import os
import sys
from functools import partial
from unittest.mock import Mock

import pytest

from firecon.lab.workers import local_pool, lower_priority


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no niceness")
def test_a_polite_worker_has_the_lowest_priority():
    with local_pool(1, low_priority=True) as workers:
        assert workers.call(partial(os.getpriority, os.PRIO_PROCESS), 0) >= 19


def test_on_windows_it_asks_for_the_idle_class(monkeypatch):
    windows = Mock(**{"kernel32.GetCurrentProcess.return_value": -1})
    with monkeypatch.context() as patch:
        patch.setattr(ctypes, "windll", windows, raising=False)
        patch.setattr(sys, "platform", "win32")
        lower_priority()
    handle, priority = windows.kernel32.SetPriorityClass.call_args.args
    assert (handle.value, priority) == (ctypes.c_void_p(-1).value, 0x40)  # IDLE_PRIORITY_CLASS
