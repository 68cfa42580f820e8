"""Copies a value out of the worker as it is now, with objects as their attributes."""

import dataclasses
import enum
import json
import types
from typing import Any

from ...cases import codec

_BASES: tuple[Any, ...] = (list, tuple, dict, set, frozenset, str, int, float)
_NO_DATA = (type, types.FunctionType, types.MethodType, types.ModuleType)
_NAMES = {"generator": "a generator", "function": "a function", "type": "a class",
          "method": "a method", "builtin_function_or_method": "a built-in function or method"}
_MOST_OBJECTS = 5000


def snapshot(value: object, budget: int) -> str:
    """Return the codec's JSON for a value, or for a description of it if it is too large."""
    objects = 0

    def encode(item: object) -> Any:
        return codec.encode(item, export, budget)

    def export(item: Any) -> Any:
        nonlocal objects
        if (objects := objects + 1) > _MOST_OBJECTS:
            raise codec.TooBig
        kind = type(item)
        if isinstance(item, enum.Enum) and not isinstance(item, int | str):
            return _record(kind, encode({"name": item.name}), True, f"{kind.__name__}.{item.name}")
        if isinstance(item, tuple) and hasattr(kind, "_fields"):
            return {"named": [kind.__name__, list(kind._fields), encode(list(item))]}
        for base in _BASES:
            if isinstance(item, base):
                return encode(str.__str__(item) if base is str else base(item))
        if dataclasses.is_dataclass(kind):
            names = [field.name for field in dataclasses.fields(kind) if field.compare]
            return _record(kind, encode({name: getattr(item, name) for name in names}), True, "")
        fields = {} if isinstance(item, _NO_DATA) else dict(getattr(item, "__dict__", {}))
        words = _NAMES.get(kind.__name__, f"an object of type {kind.__name__[:40]}")
        return _record(kind, encode(fields), False, words)

    try:
        text = json.dumps(encode(value), ensure_ascii=False)
        if len(text) <= budget:
            return text
    except (codec.TooBig, RecursionError, AttributeError):
        pass
    words = f"a value of type {type(value).__name__[:40]} that is very large or contains itself"
    return json.dumps(_record(type(value), encode({}), False, words))


def _record(kind: type, fields: Any, comparable: bool, words: str) -> Any:
    return {"record": [kind.__name__, fields, comparable, words]}
