"""Calls one function on many inputs in a single round trip."""

import contextlib
import json
import marshal
import numbers
import reprlib
from typing import Any

from ....cases import codec
from ...protocol import actions
from ...protocol.progress import INDEX
from ..server import Raw, Server, performs

_PAGE_BYTES = 400_000
# These are slow to repeat, or end in a halt that says less.
_COSTLY_ERRORS, _MOST_COSTLY = (RecursionError, EOFError), 50


@performs(actions.CALL_EACH)
def call_each(
    server: Server, function: Any, bundles: list[bytes], rest: tuple[Any, ...], start: int
) -> Raw:
    """Return what `function(input, *rest)` gave for each input, until a message is full."""
    page, changed = _Page(server), None
    try:
        for bundle in bundles:  # one at a time, so that each reuses the memory of the last
            inputs, done = marshal.loads(bundle), len(page.values)
            _call(function, inputs, rest, page, server.progress, start + done)
            changed = changed or _first_change(bundle, inputs, done)
            if page.is_full:
                break
    finally:
        server.progress[INDEX] = -1
    sent: Any = page.values
    if not page.size:  # all are ints, and as bytes small ones cross ten times faster
        with contextlib.suppress(ValueError):
            sent = {"bytes": bytes(page.values).hex()}
    return Raw({"values": sent, "errors": page.errors, "size": page.size,
                "gave_up_at": page.gave_up_at, "changed": changed})


def _first_change(bundle: bytes, after: list[Any], start: int) -> tuple[int, str] | None:
    """Return the first input that is not as it was, counted from `start`, and what it is."""
    with contextlib.suppress(ValueError):  # something that marshal refuses was put in
        if marshal.dumps(after, 2) == bundle:
            return None
    pairs = enumerate(zip(marshal.loads(bundle), after), start)
    return next(((at, reprlib.repr(now)) for at, (before, now) in pairs if before != now), None)


def _call(
    function: Any, inputs: list[Any], rest: tuple[Any, ...], page: "_Page", progress: memoryview,
    start: int,
) -> None:
    keep, low, high, slot = page.values.append, -codec.SMALL_INT, codec.SMALL_INT, INDEX
    alone, paired, second = not rest, len(rest) == 1, rest[0] if rest else None
    for progress[slot], item in enumerate(inputs, start):
        try:  # Python is quicker at a call with no star
            value = (function(item, second) if paired else function(item) if alone
                     else function(item, *rest))
        except BaseException as error:
            page.add_error(error)
        else:
            if type(value) is int and low < value < high:
                keep(value)
                continue
            page.add(value)
        if page.is_full:
            return


class _Page:
    """The results that go in one message. Small ints are left out of its size."""

    def __init__(self, server: Server) -> None:
        self._describe = server.describe
        self.values: list[Any] = []
        self.errors: list[dict[str, Any]] = []
        self.size = 0
        self._seen: dict[str, int] = {}
        self._costly: list[int] = []
        self.gave_up_at: int | None = None

    @property
    def is_full(self) -> bool:
        return self.size > _PAGE_BYTES or self.gave_up_at is not None

    def add(self, value: object) -> None:
        if value is None or type(value) is bool:
            self.values.append(value)
            self.size += 5
            return
        try:
            self.values.append(codec.encode(value, _opaque, unwrap=True))
            self.size += len(json.dumps(self.values[-1]))
        except codec.TooBig:
            self.values.append(_opaque(value))
            self.size += 4 * codec.VALUE_BYTES  # finding that out is slow, so allow few

    def add_error(self, error: BaseException) -> None:
        found = self._describe(error)
        key = json.dumps(found)
        if key not in self._seen:
            self._seen[key] = len(self.errors)
            self.errors.append(found)
            self.size += len(key)
        if isinstance(error, _COSTLY_ERRORS) or not isinstance(error, Exception | SystemExit):
            self._costly.append(len(self.values))
            if len(self._costly) == _MOST_COSTLY:
                self.gave_up_at = self._costly[0]
        self.values.append({"raised": self._seen[key]})
        self.size += 15


def _opaque(value: Any) -> Any:
    """Describe a value without running any of its code."""
    kind = type(value)
    if kind in (str, bytes):
        return {"opaque": f"a {kind.__name__} of {len(value):,} characters"}
    if kind in (list, tuple, dict, set):
        return {"opaque": f"a {kind.__name__} that is very large or contains itself"}
    if kind is int:
        return {"opaque": "a number with thousands of digits"}
    what = "a number" if issubclass(kind, numbers.Number) else "an object"
    return {"opaque": f"{what} of type {kind.__name__[:40]}"}
