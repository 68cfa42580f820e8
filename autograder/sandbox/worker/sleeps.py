"""Counts the time that student code asks to sleep, however late a busy machine wakes it."""

import functools
import selectors
import threading
import time
from collections.abc import Callable
from typing import Any

from ..protocol.progress import EXCUSED, SLEPT

_SLICE = 0.1
_SHORT_WAIT = 5  # the grader sees a longer one from outside
_sleep, _now = time.sleep, time.monotonic


def report_to(progress: Callable[[], memoryview]) -> None:
    """Count the main thread's sleeps. Other threads' sleeps hold nothing up."""
    main = threading.get_ident()

    @functools.wraps(_sleep)
    def sleep(seconds: Any, /) -> None:
        plain = isinstance(seconds, int | float) and seconds > 0
        if not plain or threading.get_ident() != main:
            return _sleep(seconds)
        page = progress()
        began, counted, before = _now(), 0.0, page[EXCUSED]
        page[EXCUSED] = 1
        try:
            while counted < seconds:
                _sleep(min(seconds - counted, _SLICE))
                passed = min(_now() - began, seconds)
                page[SLEPT] += round((passed - counted) * 1e6)
                counted = passed
        finally:
            page[EXCUSED] = before

    def counting(wait: Callable[..., Any]) -> Callable[..., Any]:
        @functools.wraps(wait)
        def timed(self: object, timeout: Any = None) -> Any:
            short = isinstance(timeout, int | float) and 0 < timeout <= _SHORT_WAIT
            if not short or threading.get_ident() != main:
                return wait(self, timeout)
            page = progress()
            before, page[EXCUSED] = page[EXCUSED], 1
            try:
                woken = wait(self, timeout)
            finally:
                page[EXCUSED] = before
            if not woken:
                page[SLEPT] += round(timeout * 1e6)
            return woken

        return timed

    setattr(time, "sleep", sleep)
    # Events, queues and futures wait in the first of these, and asyncio in the second.
    setattr(threading.Condition, "wait", counting(threading.Condition.wait))
    setattr(selectors.DefaultSelector, "select", counting(selectors.DefaultSelector.select))
