"""Keeps the two copies of a list, dict or set in step, so a change in place is seen."""

import sys
from collections import Counter, OrderedDict, defaultdict, deque
from collections.abc import Callable
from typing import Any

from ...cases import codec, tables

_REMEMBERED = 32
_SMALL = 2000
_TABLES = (("numpy", "ndarray"), ("pandas", "DataFrame"), ("pandas", "Series"))


class _Mutable:
    """The types that are kept in step. Arrays and tables are, once their library is loaded."""

    _kinds = (list, dict, set, deque, Counter, OrderedDict, defaultdict)

    def __contains__(self, kind: type) -> bool:
        return kind in self._kinds or any(
            kind is getattr(sys.modules.get(module), name, None) for module, name in _TABLES)


MUTABLE = _Mutable()


class Shared:
    """One side's table of the containers that crossed lately, as arguments or results."""

    def __init__(self, encode: Callable[[object], Any], decode: Callable[[Any], Any]) -> None:
        self._encode = encode
        self._decode = decode
        self._entries: dict[str, tuple[Any, Any]] = {}  # key: (container, as last sent)

    def send(self, container: object, new_key: str) -> Any:
        """Return the data that gives the other side its copy of `container`."""
        known = (key for key, (held, _) in self._entries.items() if held is container)
        key = next(known, new_key)
        data = self._encode(container)
        if type(data) is dict and "object" in data:  # what cannot be copied stays where it is
            return data
        self._entries[key] = (container, data)
        return {"shared": [key, data]}

    def receive(self, key: str, data: Any) -> Any:
        """Return this side's copy for `key`, brought up to date."""
        if key in self._entries and self._entries[key][1] == data:
            return self._entries[key][0]
        value = self._decode(data)
        if type(value) not in MUTABLE:
            raise ValueError("only containers are shared")
        held = self._entries[key][0] if key in self._entries else value
        if held is not value and hasattr(held, "shape"):
            tables.overwrite(held, value)
        elif held is not value:
            held.clear()
            (held.extend if type(held) in (list, deque) else held.update)(value)
        self._entries[key] = (held, self._encode(held))
        return held

    def apply(self, changes: dict[str, Any]) -> None:
        """Take over what the other side changed."""
        for key, data in changes.items():
            if key in self._entries:
                self.receive(key, data)

    def changes(self) -> dict[str, Any]:
        """Return what this side changed since it last looked."""
        changed = {}
        for key, (held, sent) in list(self._entries.items()):
            try:
                data = self._encode(held)
            except codec.TooBig:
                del self._entries[key]
                continue
            if data != sent:
                changed[key] = data
                self._entries[key] = (held, data)
        return changed

    def trim(self) -> None:
        """Forget old and large containers: each costs time on every message."""
        recent = list(self._entries.items())[-_REMEMBERED:]
        self._entries = {key: entry for key, entry in recent if len(repr(entry[1])) < _SMALL}
