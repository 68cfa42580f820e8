"""Finds what a check has patched, such as `input`, so that student code sees the same."""

import builtins
import io
import os
import random
import sys
import time
from dataclasses import dataclass
from typing import Any

_WATCHED = [
    (module, name)
    for module, names in (
        (builtins, ["input", "print", "open"]),
        (os.path, ["exists", "isfile"]),
        (sys, ["exit"]),
        (time, ["sleep", "time"]),
        (random, ["choice", "choices", "randint", "random", "randrange", "sample", "shuffle",
                  "uniform"]),
    )
    for name in names
]


@dataclass(frozen=True, eq=False)
class Exposed:
    """An object of the check's that student code may call back, on these methods only."""

    target: Any
    methods: tuple[str, ...]
    bare: bool = False  # the check passed the object itself, so it gets that back


def mock_attribute(mock: object, name: str) -> object:
    """Let student code see what a mock acts out, but not its records or its script."""
    own = hasattr(sys.modules["unittest.mock"].Mock, name) or name == "method_calls"
    if own or name.startswith("_"):
        raise AttributeError(name)
    return getattr(mock, name)


def is_mock(value: object) -> bool:
    """Say whether `value` comes from unittest.mock, without importing that."""
    # Another thread may be halfway through that import.
    return issubclass(type(value), getattr(sys.modules.get("unittest.mock"), "NonCallableMock", ()))


class Patches:
    """Compares this process with how it was when the checks began."""

    def __init__(self) -> None:
        self.stdin = io.StringIO()
        self.argv = [""]
        self._random = random.getstate()
        self._sent: list[int] | None = []
        self.settle()

    def settle(self) -> None:
        """Take the process as it is now for unpatched."""
        self._originals = [(module, name, getattr(module, name)) for module, name in _WATCHED]

    def forget(self, fresh: bool) -> None:
        """Start again for a new worker, which is `fresh` unless it replayed requests."""
        self._sent = [] if fresh else None

    def news(self) -> dict[str, Any] | None:
        """Return all the patches in force, or None if the worker has them."""
        found: dict[str, Any] = {
            f"{module.__name__}.{name}": getattr(module, name)
            for module, name, original in self._originals
            if getattr(module, name) is not original
        }
        if sys.stdin is not self.stdin:
            found["stdin"] = sys.stdin
        if sys.argv != self.argv:
            found["sys.argv"] = sys.argv
        if random.getstate() != self._random:  # the check called random.seed
            found["random state"] = self._random = random.getstate()
        self._held = found  # keeps the ids below from being reused
        if list(map(id, found.values())) == self._sent:
            return None
        self._sent = list(map(id, found.values()))
        return found
