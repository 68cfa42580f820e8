"""Many calls of one function in a single round trip, and a run of a whole script."""

import marshal
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from msgspec import Struct

from ..feedback.problems import Raised, Stopped
from ..protocol import actions, codec
from ..protocol.messages import shaped
from ..proxies.bridge import Bridge


class Inputs:
    """Plain values to call a function on. Each call gets a fresh copy of its value."""

    def __init__(self, values: Iterable[object]) -> None:
        self.values: list[Any] = list(values)
        self.packed = marshal.dumps(self.values, 2)  # version 2 shares nothing between values


@dataclass(frozen=True)
class Opaque:
    """A result that is not a plain value. It equals nothing that a check expects."""

    description: str

    def __repr__(self) -> str:
        return self.description


@dataclass(frozen=True)
class Calls:
    """What came of `Student.call_each`.

    `values` has a value, an `Opaque` or a `Raised` for each call. It is shorter than the
    inputs if the last call made going on pointless, and empty if the worker was `stopped`.
    `changed` is the first input that a call changed, by position, and what it became.
    """

    values: list[Any]
    stopped: Stopped | None = None
    changed: tuple[int, str] | None = None
    printed: str = ""


@dataclass(frozen=True)
class ScriptRun:
    """What a program wrote to standard output and standard error, and its exit code."""

    output: str
    errors: str
    exit_code: int


class _Batch(Struct):
    values: Any
    errors: list[Raised]
    changed: tuple[int, str] | None


def call_each(bridge: Bridge, function: Any, inputs: Inputs, rest: tuple[object, ...]) -> Calls:
    """Make the calls in the bridge's worker."""
    try:
        data = bridge.request(actions.CALL_EACH, function, inputs.packed, rest)
        return read_batch(data, len(inputs.values), bridge.printed)
    except Stopped as stop:
        if stop.cause == "slow" or not 0 <= stop.index < len(inputs.values):
            stop.index = -1
        return Calls([], stop)


def read_batch(data: object, count: int, printed: str) -> Calls:
    """Check and decode a worker's answer to `count` calls."""
    batch = shaped(data, _Batch)

    def resolve(tag: str, body: Any) -> object:
        return batch.errors[body] if tag == "raised" else Opaque(str(body)[:100])

    try:
        values = codec.decode(batch.values, resolve)
    except Exception:
        raise Stopped("garbled") from None
    values = list(values) if type(values) is bytes else values
    if type(values) is not list or not min(count, 1) <= len(values) <= count:
        raise Stopped("garbled")
    if batch.changed and not 0 <= batch.changed[0] < count:
        raise Stopped("garbled")
    return Calls(values, None, batch.changed, printed)
