"""Copies a value as it is now, with each object as its public attributes."""

import contextlib
import dataclasses
import enum
import io
import json
import os
import sys
import types
from functools import lru_cache
from typing import Any

from . import codec

TOO_LARGE = "that is very large or contains itself"
_BASES: tuple[Any, ...] = (list, tuple, dict, set, frozenset, str, int, float)
_TABLES = (list, tuple, dict)
_NAMES = {"generator": "a generator", "function": "a function", "type": "a class",
          "method": "a method", "builtin_function_or_method": "a built-in function or method"}
_CANVASES = ("matplotlib", "seaborn", "turtle", "tkinter")  # what they hold is seen as a picture
# Not the whole standard library: a student's file may be called queue.py or calendar.py.
_LIBRARIES = {*sys.builtin_module_names, *_CANVASES, "re", "io", "functools", "types", "typing",
              "random", "pathlib", "tempfile", "threading", "abc", "collections", "pandas", "numpy"}
_MOST_OBJECTS, _DEEPEST = 5000, 100
_dumps = json.JSONEncoder(ensure_ascii=False).encode


def snapshot(value: object, budget: int) -> str:
    """Return a value as packed text, or a description of it if it is larger than `budget`."""
    if value is None:
        return "null"
    return _dumps(_Copier(budget).copy(value))


def is_own_object(value: object) -> bool:
    """Say whether a value's class comes from no library."""
    return _is_own(type(value)) and not isinstance(value, type)


def public_attributes(value: object) -> dict[str, object]:
    """Return an object's public data: its own, its class's, and that of its properties."""
    found = {name: part for name, part in getattr(value, "__dict__", {}).items()
             if type(name) is str and not name.startswith("_")}
    kind: type = type(value)
    for name in _class_data(kind):
        if name not in found:
            with contextlib.suppress(Exception):
                found[name] = getattr(value, name)
    return {name: part for name, part in found.items() if not isinstance(part, types.MethodType)}


def _is_own(kind: type) -> bool:
    return str(kind.__module__).partition(".")[0] not in _LIBRARIES


@lru_cache(maxsize=16)  # a class keeps its module alive, and the files that this left open
def _class_data(kind: type) -> list[str]:
    return [name for base in kind.__mro__ if _is_own(base) for name, part in vars(base).items()
            if not name.startswith("_") and not callable(part)
            and not isinstance(part, classmethod | staticmethod)]


class _Copier:
    def __init__(self, budget: int) -> None:
        self._budget, self._objects = budget, 0
        self._inside: list[int] = []

    def copy(self, value: object) -> Any:
        """Copy each attribute by itself, so that a large one that nobody asks for does no harm."""
        kind = type(value)
        if value is None or type(value) is int and abs(value) < 1000 or (
            type(value) is str and len(value) < 100
        ):
            return value  # most are, and a deck of cards has a hundred after each step
        try:
            if kind.__bases__ == (object,) and kind.__dictoffset__ and _is_own(kind):
                self._count()
                return self._object(value)  # as each node of a tree is
            return self._encode(value)
        except (codec.TooBig, RecursionError, AttributeError):
            return _record(kind, {}, False, f"a value of type {kind.__name__[:40]} {TOO_LARGE}")

    def _encode(self, value: object) -> Any:
        return codec.encode(value, self._export, self._budget)

    def _export(self, item: Any) -> Any:
        self._count()
        kind = type(item)
        if str(kind.__module__).partition(".")[0] in _CANVASES:
            return None
        if isinstance(item, enum.Enum) and not isinstance(item, int | str):
            return _record(kind, {"name": item.name}, True, f"{kind.__name__}.{item.name}")
        if isinstance(item, tuple) and hasattr(kind, "_fields"):
            return {"named": [kind.__name__, list(kind._fields), self._encode(list(item))]}
        if isinstance(item, io.TextIOWrapper):
            return _record(kind, {"state": (words := _state_of(item))}, True, words)
        for base in _BASES:
            if isinstance(item, base):
                return self._encode(str.__str__(item) if base is str else base(item))
        if not is_own_object(item):
            words = _NAMES.get(kind.__name__, f"an object of type {kind.__name__[:40]}")
            return _record(kind, {}, False, words)
        return self._object(item)

    def _count(self) -> None:
        self._objects += 1
        if self._objects > _MOST_OBJECTS or len(self._inside) > _DEEPEST:
            raise codec.TooBig

    def _object(self, item: object) -> Any:
        kind: type = type(item)
        if id(item) in self._inside:  # a ring, as in a doubly linked list
            return _record(kind, {}, True, f"{kind.__name__}(...)")
        attributes = public_attributes(item)
        if dataclasses.is_dataclass(kind):
            for free in (one.name for one in dataclasses.fields(kind) if not one.compare):
                attributes.pop(free, None)
        if self._inside and _class_data(kind):  # or each card would bring its class's table
            own = getattr(item, "__dict__", ())
            attributes = {name: part for name, part in attributes.items() if name in own or not (
                isinstance(part, _TABLES) and part is getattr(kind, name, None))}
        self._inside.append(id(item))
        fields = {name: self.copy(part) for name, part in attributes.items()}
        self._inside.pop()
        return _record(kind, fields, True, "")


def _state_of(file: Any) -> str:
    state = "closed" if file.closed else "open for writing" if file.writable() else (
        "partly read" if file.seekable() and file.buffer.tell() else "open for reading")
    return f"the file {os.path.basename(str(file.name))} ({state})"


def _record(kind: type, fields: dict[str, Any], comparable: bool, words: str) -> Any:
    return {"record": [kind.__name__, fields, comparable, words]}
