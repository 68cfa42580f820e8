"""Calls one function on many inputs in a single round trip."""

import contextlib
import json
import marshal
import numbers
import reprlib
from typing import Any

from ...protocol import actions, codec
from ..server import INDEX, Encoded, Server, performs

_VALUE_BYTES = 5000
_DISTINCT_MESSAGES = 50
# Going on after one of these would only repeat it, slowly.
_FATAL = (RecursionError, EOFError)


@performs(actions.CALL_EACH)
def call_each(server: Server, function: Any, packed: bytes, rest: tuple[Any, ...]) -> Encoded:
    """Return what `function(input, *rest)` gave for each input, until it cannot go on."""
    inputs, progress = marshal.loads(packed), server.progress
    values: list[Any] = []
    errors: list[dict[str, Any]] = []
    seen: dict[object, int] = {}
    size, low, high = 0, -codec.SMALL_INT, codec.SMALL_INT
    try:
        for index, item in enumerate(inputs):
            progress[INDEX] = index
            try:
                value = function(item, *rest)
            except BaseException as error:
                found = server.describe(error)
                message = found["message"] if len(errors) < _DISTINCT_MESSAGES else ""
                key = (found["kind"], message, str(found["frames"][-1:]))
                if key not in seen:
                    seen[key] = len(errors)
                    errors.append(found)
                values.append({"raised": seen[key]})
                if isinstance(error, _FATAL) or not isinstance(error, Exception):
                    break
                continue
            if type(value) is int and low < value < high:
                values.append(value)
                continue
            try:
                values.append(codec.encode(value, _opaque, _VALUE_BYTES))
            except codec.TooBig:
                values.append(_opaque(value))
                break
            size += len(json.dumps(values[-1]))
            if size > codec.VALUE_BYTES:
                break
    finally:
        progress[INDEX] = -1
    changed = _first_change(packed, inputs)
    sent: Any = values
    if not size and not errors:  # all are ints, and as bytes small ones cross ten times faster
        with contextlib.suppress(ValueError, TypeError):
            sent = {"bytes": bytes(values).hex()}
    return Encoded({"raw": {"values": sent, "errors": errors, "changed": changed}})


def _first_change(packed: bytes, after: list[Any]) -> tuple[int, str] | None:
    with contextlib.suppress(ValueError):  # something that marshal refuses was put in
        if marshal.dumps(after, 2) == packed:
            return None
    pairs = enumerate(zip(marshal.loads(packed), after))
    return next(((at, reprlib.repr(now)) for at, (before, now) in pairs if before != now), None)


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
