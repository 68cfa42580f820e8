"""Sees which lists are the same list.

A finding is a pair: how, and with what. That is an argument's position or keyword, a variable
that holds an object, or "" for the step's value.
"""

from collections import deque
from collections.abc import Mapping
from typing import Any

from .snapshot import is_own_object

TWICE = "twice"  # it holds one list in two places
IS = "is"  # the value is that, or a part of it
HOLDS = "holds"  # a part of the value is
KEEPS = "keeps"  # an object has kept that argument, or a part of it
_CHANGEABLE = (list, dict, set, deque, bytearray)
_COLLECTIONS = (*_CHANGEABLE, tuple)
_PLAIN = frozenset({int, float, str, bool, bytes, type(None)})
_MOST_PARTS = 20_000


def aliases(
    value: object, arguments: Mapping[str, object], objects: Mapping[str, object]
) -> tuple[tuple[str, str], ...]:
    """Return what is shared after a step."""
    places = {name: _changeable_parts(one) for name, one in
              {"": value, **arguments, **objects}.items() if type(one) not in _PLAIN}
    found = [(TWICE, name) for name, (_, twice) in places.items() if twice]
    in_value = places.pop("", (set(), False))[0]
    for name, (held, _) in places.items():
        if in_value & held and not (name in objects and objects[name] is value):
            found.append((HOLDS, name))
        if id(value) in held:
            found.append((IS, name))
        if name in arguments and any(held & places[one][0] for one in objects):
            found.append((KEEPS, name))
    return tuple(found)


def _changeable_parts(value: Any) -> tuple[set[int], bool]:
    """Return the ids of all that can change in a value, and whether two rows of it are one."""
    seen: set[int] = set()
    rows: list[int] = []
    pending = [(value, True)]
    for at, (part, public) in enumerate(pending):
        if id(part) in seen or at > _MOST_PARTS:
            continue
        if isinstance(part, _COLLECTIONS):
            for one in part.values() if isinstance(part, dict) else part:
                if type(one) not in _PLAIN:
                    pending.append((one, public))
                    rows += [id(one)] * (public and isinstance(one, _CHANGEABLE))
        elif is_own_object(part):
            pending += [(one, public and not str(name).startswith("_"))
                        for name, one in getattr(part, "__dict__", {}).items()
                        if type(one) not in _PLAIN]
        else:
            continue
        if not isinstance(part, tuple):
            seen.add(id(part))
    return seen, len(set(rows)) < len(rows)
