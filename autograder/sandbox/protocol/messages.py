"""What a worker may say. Nothing that it sends is believed to be well formed."""

import json
from typing import Any, Literal

import msgspec
from msgspec import Struct

from ...feedback.problems import Raised, Stopped


class ClassInfo(Struct):
    """A class that the worker mentions for the first time."""

    key: str
    bases: list[str]
    special: list[str]
    doc: str | None


class Reply(Struct):
    """One message from a worker."""

    kind: Literal["return", "raise", "callback", "halt"]
    value: Any = None
    error: Raised | None = None
    changes: dict[str, Any] = {}
    classes: list[ClassInfo] = []
    printed: tuple[str, str] = ("", "")
    size: int = 0  # of the line, as the grader measured it


def parse(line: bytes) -> Reply:
    """Read a message, or stop the worker that sent it."""
    try:
        reply = msgspec.convert(json.loads(line), Reply)
    except (ValueError, RecursionError):
        raise Stopped("garbled") from None
    reply.size = len(line)
    return reply


def shaped(data: object, shape: Any) -> Any:
    """Return a worker's data in the shape that it should have."""
    try:
        return msgspec.convert(data, shape)
    except ValueError:
        raise Stopped("garbled") from None
