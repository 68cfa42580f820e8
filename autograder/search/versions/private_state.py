"""All that the solution's variables hold. Only the search looks at it, and no grade does."""

import inspect
import itertools
import traceback
from collections import deque
from collections.abc import Iterator
from datetime import date
from typing import Any

from ...cases.snapshot import is_own_object
from .probes import NAME

_MOST_PARTS = 2000


def running_code() -> Iterator[dict[str, Any]]:
    """Yield the variables of each call of the solution's that has not ended."""
    for frame, _ in traceback.walk_stack(inspect.currentframe()):
        if NAME in frame.f_globals:
            yield dict(frame.f_locals)


def variables(scopes: list[dict[str, Any]]) -> dict[str, int]:
    """Return the fingerprint of each variable. In place of an object come its attributes."""
    found: dict[str, int] = {}
    for name, value in (item for scope in scopes for item in scope.items()):
        if name[:2] != "__" and not callable(value):
            inside = vars(value) if is_own_object(value) and hasattr(value, "__dict__") else {}
            found |= {key: fingerprint(one) for key, one in (inside or {name: value}).items()}
    return found


def fingerprint(*values: object) -> int:
    """Return a number that differs if any attribute does, or the order of a dict's keys."""
    parts, pending, met = list[object](), list[Any](values), set[int]()
    for one in itertools.islice(pending, _MOST_PARTS):
        if type(one) in (int, str, bool, type(None)):
            parts.append(one)
        elif isinstance(one, set | frozenset):  # objects come in another order on each run
            parts += [len(one), frozenset(item for item in one if type(item) in (int, str))]
        elif isinstance(one, float | date):
            parts.append(str(one))
        elif id(one) not in met:
            met.add(id(one))
            inside = getattr(one, "__dict__", ()) if is_own_object(one) else one
            pending += [*inside, *inside.values()] if isinstance(inside, dict) else (
                inside if isinstance(inside, list | tuple | deque) else ())
            parts.append(len(pending))
    return hash(tuple(parts))
