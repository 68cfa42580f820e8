"""Gives each call a fresh copy of its input, and notices when a call changes it."""

import contextlib
import marshal
import reprlib
from itertools import chain
from typing import Any

_MOST_KEPT_BYTES = 8000


class Bundle:
    """Some inputs, as marshal data."""

    def __init__(self, packed: bytes) -> None:
        self._packed, self._uses = packed, 0
        self._flat: list[list[int]] = []  # short lists of ints are copied quicker than unpacked

    def fresh(self) -> list[Any]:
        """Return inputs that no call has had."""
        self._uses += 1
        if self._uses == 2 and len(self._packed) <= _MOST_KEPT_BYTES:
            inputs = marshal.loads(self._packed)
            if set(map(type, inputs)) == {list} and set(map(type, chain(*inputs))) <= {int}:
                self._flat = inputs
        return list(map(list.copy, self._flat)) or marshal.loads(self._packed)

    def first_change(self, after: list[Any], start: int) -> tuple[int, str] | None:
        """Return the first input that is not as it was, counted from `start`, and what it is."""
        with contextlib.suppress(ValueError):  # something that marshal refuses was put in
            if after == self._flat if self._flat else marshal.dumps(after, 2) == self._packed:
                return None
        pairs = enumerate(zip(marshal.loads(self._packed), after), start)
        return next(((at, reprlib.repr(now)) for at, (before, now) in pairs if before != now), None)
