"""Reads a function's parameters, and their annotations as plain data."""

import collections.abc
import inspect
import types
import typing
from typing import Any

from ..protocol.function_actions import Parameter

_SCALARS = {int: "int", float: "float", str: "str", bool: "bool", type(None): "None"}
_COLLECTIONS = {
    list: "list", tuple: "tuple", set: "set", frozenset: "frozenset", dict: "dict",
    collections.abc.Sequence: "list", collections.abc.MutableSequence: "list",
    collections.abc.Iterable: "list", collections.abc.Collection: "list",
    collections.abc.Set: "set", collections.abc.MutableSet: "set",
    collections.abc.Mapping: "dict", collections.abc.MutableMapping: "dict",
}


def parameters(function: Any) -> list[Parameter]:
    """Describe each parameter but `*args` and `**keywords`."""
    names = getattr(inspect.unwrap(function), "__globals__", {})
    found = []
    for one in inspect.signature(function).parameters.values():
        if one.kind in (one.VAR_POSITIONAL, one.VAR_KEYWORD):
            continue
        shape, text = None, ""
        if one.annotation is not one.empty:
            text = inspect.formatannotation(one.annotation)
            holder: Any = types.SimpleNamespace(__annotations__={"it": one.annotation})
            try:
                shape = _shape(typing.get_type_hints(holder, names)["it"])
            except Exception:  # the grader names the annotation, if it needs it
                pass
        found.append(Parameter(one.name, shape, text, one.default is one.empty,
                               one.kind is not one.KEYWORD_ONLY))
    return found


def _shape(hint: Any) -> list[Any]:
    origin, parts = typing.get_origin(hint) or hint, typing.get_args(hint)
    if hint is Any or hint is object or isinstance(hint, typing.TypeVar):
        return ["int"]
    if alias := getattr(hint, "__supertype__", None) or getattr(hint, "__value__", None):
        return _shape(alias)  # NewType, or a `type` statement
    if origin is typing.Literal and all(type(part) in _SCALARS for part in parts):
        return ["one of", *parts]
    if origin in (typing.Union, types.UnionType):
        return ["union", *map(_shape, parts)]
    if origin in _SCALARS:
        return [_SCALARS[origin]]
    if origin is tuple and parts and parts[-1] is not ...:
        return ["row", *map(_shape, parts)]
    if _COLLECTIONS[origin] == "dict":
        return ["dict", *map(_shape, parts or (str, int))]
    return [_COLLECTIONS[origin], _shape(parts[0] if parts else int)]
