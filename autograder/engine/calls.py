"""Many calls of one function in a single round trip, and a run of a whole script."""

import marshal
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from msgspec import Struct

from ..cases import codec
from ..feedback.problems import Raised, Stopped
from ..sandbox.protocol import actions
from ..sandbox.protocol.messages import shaped
from .proxies.bridge import Bridge

MOST_BYTES = 16_000_000  # of all the values together
_PAGE_INPUTS, _BUNDLE = 20_000, 200
_MOST_PRINTED = 1_000_000


class Inputs:
    """Plain values to call a function on. Each call gets a fresh copy of its value."""

    def __init__(self, values: Iterable[object]) -> None:
        self.values: list[Any] = list(values)
        self._first_page = self._bundles(0)  # refuses now what is not plain

    @cached_property
    def packed(self) -> bytes:
        """All the values, as marshal data."""
        return marshal.dumps(self.values, 2)

    def page(self, start: int) -> list[bytes]:
        """Return the values for one request, in small bundles of marshal data."""
        return self._bundles(start) if start else self._first_page

    def _bundles(self, start: int) -> list[bytes]:
        starts = range(start, min(start + _PAGE_INPUTS, len(self.values)), _BUNDLE)
        # Version 2 shares nothing between values.
        return [marshal.dumps(self.values[at:at + _BUNDLE], 2) for at in starts]


@dataclass(frozen=True)
class Opaque:
    """A result that is not a plain value. It equals nothing that a check expects."""

    description: str

    def __repr__(self) -> str:
        return self.description


@dataclass(frozen=True)
class Calls:
    """What came of `Student.call_each`.

    `values` has a value, an `Opaque` or a `Raised` for every input, or is empty if the calls
    were `stopped`. A check that goes through it then, and never read `stopped`, fails.
    `changed` is the first input that a call changed, by position, and what it became.
    """

    values: list[Any]
    stopped: Stopped | None = None
    changed: tuple[int, str] | None = None
    printed: str = ""

    def __getattribute__(self, name: str) -> Any:
        if name == "stopped" and isinstance(self.values, _NoValues):
            self.values.overlooked = None
        return super().__getattribute__(name)


@dataclass(frozen=True)
class ScriptRun:
    """What a program wrote to standard output and standard error, and its exit code."""

    output: str
    errors: str
    exit_code: int


class GaveUp(Stopped):
    """So many calls raised an `error` that is slow to repeat that the rest were not made."""

    def __init__(self, error: Raised, index: int) -> None:
        super().__init__("stuck", error.frames, index)
        self.error = error


class _NoValues(list[Any]):
    """The values of stopped calls. A check that overlooks the stop must not pass on none."""

    def __init__(self, stop: Stopped) -> None:
        self.overlooked: Stopped | None = stop

    def __iter__(self) -> Iterator[Any]:
        if self.overlooked:
            raise self.overlooked
        return super().__iter__()


def were_stopped(calls: Calls) -> bool:
    """Say whether the calls were stopped, which does not count as the check's reading of it."""
    return isinstance(calls.values, _NoValues)


class _Page(Struct):
    values: Any
    errors: list[Raised]
    changed: tuple[int, str] | None
    size: int = 0
    gave_up_at: int | None = None


def call_each(bridge: Bridge, function: Any, inputs: Inputs, rest: tuple[object, ...]) -> Calls:
    """Make the calls in the bridge's worker, as many at a time as one message can answer."""
    values: list[Any] = []
    changed, printed, size, count = None, "", 0, len(inputs.values)
    try:
        while (start := len(values)) < count:
            data = bridge.request(actions.CALL_EACH, function, codec.Raw(inputs.page(start)), rest,
                                  start)
            page = read_page(data, min(count - start, _PAGE_INPUTS))
            if page.gave_up_at is not None:
                raise GaveUp(page.values[page.gave_up_at], start + page.gave_up_at)
            values += page.values
            printed = (printed + bridge.printed)[:_MOST_PRINTED]
            if page.changed and not changed:
                changed = (start + page.changed[0], page.changed[1])
            size += max(page.size, bridge.received)
            if size > MOST_BYTES and len(values) < count:
                raise Stopped("size", index=len(values) - 1)
    except Stopped as stop:
        if stop.cause == "slow" or not 0 <= stop.index < count:
            stop.index = -1
        return Calls(_NoValues(stop), stop)
    return Calls(values, None, changed, printed)


def read_page(data: object, asked: int) -> _Page:
    """Check and decode a worker's answer to the first of `asked` calls."""
    page: _Page = shaped(data, _Page)

    def resolve(tag: str, body: Any) -> object:
        return page.errors[body] if tag == "raised" else Opaque(str(body)[:100])

    try:
        values = codec.decode(page.values, resolve)
    except Exception:
        raise Stopped("garbled") from None
    page.values = values = list(values) if type(values) is bytes else values
    if type(values) is not list or not 1 <= len(values) <= asked:
        raise Stopped("garbled")
    if page.changed and not 0 <= page.changed[0] < asked:
        raise Stopped("garbled")
    at = page.gave_up_at
    if at is not None and not (0 <= at < len(values) and type(values[at]) is Raised):
        raise Stopped("garbled")
    return page
