"""Stops the clock at a case's moment, so that code which reads the date does the same every day."""

import contextlib
import gc
import time
from collections.abc import Callable, Iterator
from datetime import date, datetime, timezone
from typing import Any

_MOST_READS = 1000  # then the clock moves on, since the code is waiting for that


class Clock:
    """`reads` counts how often it was read since it was set."""

    def __init__(self) -> None:
        self.reads, self._seconds = 0, 0.0

    @contextlib.contextmanager
    def showing(self, moment: str) -> Iterator[None]:
        """Let `datetime` and `time` tell this local time."""
        self.reads, self._seconds = 0, datetime.fromisoformat(moment).timestamp()
        read, local, written = self._read, time.localtime, time.strftime

        def or_now(function: Callable[[Any], Any], now: Callable[[], Any] = read) -> Any:
            return lambda given=None, /: function(now() if given is None else given)

        with contextlib.ExitStack() as stack:
            _replace(stack, date, today=classmethod(lambda kind: kind.fromtimestamp(read())))
            _replace(stack, datetime,
                     now=classmethod(lambda kind, tz=None: kind.fromtimestamp(read(), tz)),
                     utcnow=classmethod(lambda kind: kind.now(timezone.utc).replace(tzinfo=None)))
            _replace(stack, time, time=read, time_ns=lambda: int(read()) * 10**9,
                     localtime=or_now(local), gmtime=or_now(time.gmtime), ctime=or_now(time.ctime),
                     asctime=or_now(time.asctime, lambda: local(read())),
                     strftime=lambda form, given=None, /: written(form, given or local(read())))
            yield

    def _read(self) -> float:
        self.reads += 1
        return self._seconds + max(0, self.reads - _MOST_READS)


def in_words(moment: str) -> str:
    """Return a moment with its day of the week."""
    return f"{datetime.fromisoformat(moment):%A} {moment}"


def _replace(stack: contextlib.ExitStack, owner: Any, **others: Any) -> None:
    """A built-in class refuses setattr. A subclass would fail `type(day) is date`, and pandas."""
    import ctypes  # some students' Python lacks it, and most tasks never come here

    [names] = gc.get_referents(vars(owner)) if isinstance(owner, type) else [vars(owner)]

    def update(values: dict[str, Any]) -> None:
        names.update(values)
        if isinstance(owner, type):
            ctypes.pythonapi.PyType_Modified(ctypes.py_object(owner))

    stack.callback(update, {name: names[name] for name in others})
    update(others)
