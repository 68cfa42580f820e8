"""All that the solution's objects hold. Only the search looks at it, and no grade does."""

import itertools
from collections import deque
from datetime import date
from typing import Any

from ...cases.snapshot import is_own_object

_MOST_PARTS = 2000


def fingerprint(objects: dict[str, Any]) -> int:
    """Return a number that differs if any attribute does, or the order of a dict's keys."""
    parts, pending, met = list[object](), [*objects.values()], set[int]()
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
