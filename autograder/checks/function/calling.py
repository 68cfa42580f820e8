"""Calls a function in a worker, one input at a time, and writes those calls out."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from ...engine.proxies.bridge import Bridge
from ...feedback.problems import Stopped
from ...sandbox.protocol.function_actions import CALL_FUNCTION, Called, Watch
from .values import Arguments, is_literal, parts, unpacked, written

_LONGEST_CALL = 1200  # characters of arguments that a student is shown
_LONGEST_SOURCE = 10_000  # compiling much more takes memory that is the student's
_IMPORTS = {
    "Decimal": "from decimal import Decimal", "Fraction": "from fractions import Fraction",
    "PosixPath": "from pathlib import PosixPath", "ndarray": "from numpy import array",
    **{name: f"from collections import {name}" for name in ("deque", "Counter", "OrderedDict")},
    **dict.fromkeys(("date", "time", "datetime", "timedelta"), "import datetime"),
}


class Input:
    """The arguments of one call."""

    def __init__(self, packed: str) -> None:
        self.packed = packed
        self.arguments: Arguments = unpacked(packed)
        self.source = ", ".join(map(written, self.arguments))

    @property
    def can_be_shown(self) -> bool:
        """Whether it is short enough to be written out in full."""
        return len(self.source) <= _LONGEST_CALL

    @property
    def imports(self) -> list[str]:
        """What `source` needs before it can be pasted."""
        kinds = {type(part).__name__ for part in parts(self.arguments)}
        return sorted({_IMPORTS[kind] for kind in kinds & _IMPORTS.keys()})

    @cached_property
    def for_worker(self) -> str | bytes:
        """Source if it can be, so that the call is exactly the one shown, even to `is`."""
        as_source = len(self.source) <= _LONGEST_SOURCE and is_literal(self.arguments)
        return self.source if as_source else self.packed.encode()


class Result:
    """What came of a call. If the worker was `stopped`, the rest says nothing."""

    def __init__(self, called: Called, stopped: Stopped | None = None) -> None:
        self.called, self.stopped = called, stopped
        self.problem = stopped or called.raised
        self.printed = called.printed
        self.value: Any = unpacked(called.value)
        self.changed: dict[int, Any] = {at: unpacked(text) for at, text in called.changed}


@dataclass(frozen=True)
class Function:
    """A function by name, and how its answers are fetched."""

    module: str
    name: str
    listing: bool = True  # an iterator stands for its items
    budget: int = 200_000  # the most characters of an answer, or of what a call prints

    def __str__(self) -> str:
        return f"{self.module}.{self.name}"

    def call(
        self, bridge: Bridge, given: Input, watch: Watch = "nothing", lines: int = 0
    ) -> Result:
        """Make one call. With a `watch`, it is left unfinished after so many `lines`."""
        watchdog = bridge.connect().watchdog
        began = watchdog.charged
        try:
            called = bridge.request(CALL_FUNCTION, self.module, self.name, given.for_worker,
                                    self.listing, self.budget, watch, lines)
        except Stopped as stop:
            if stop.cause == "stuck" and watchdog.charged - began < 0.9 * stop.seconds:
                stop = Stopped("slow", seconds=stop.seconds)  # earlier calls took its time
            return Result(Called(), stop)
        try:
            texts = [called.value, called.printed, *(text for _, text in called.changed)]
            if max(map(len, texts)) > self.budget or not all(
                0 <= at < len(given.arguments) for at, _ in called.changed
            ):
                raise ValueError("no honest worker sends this")
            return Result(called)
        except Exception:
            return Result(Called(), Stopped("garbled"))

    def written(self, given: Input, listed: bool = False) -> str:
        """Return the call, ready to paste, or words for it if it is too long."""
        if not given.can_be_shown:
            return f"On an input that is too long to show, {self}"
        return f"list({self}({given.source}))" if listed else f"{self}({given.source})"
