"""Values as they are kept between a run and its comparison, and as they are shown."""

import json
import math
from collections import Counter, OrderedDict
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from ..feedback.text import clip, show
from . import codec, tables

_LITERALS = (type(None), bool, int, float, complex, str, bytes, list, tuple, dict, set, frozenset)
_WIDTH = 300


class Record:
    """An object that is not a plain value: the name of its class, and its public attributes.

    Only a `comparable` one says by those attributes which value it is. A function does not.
    """

    def __init__(self, name: str, fields: dict[str, Any], comparable: bool, text: str) -> None:
        vars(self).update(fields)
        self._name, self._fields, self._comparable, self._text = name, fields, comparable, text

    def __repr__(self) -> str:
        fields = ", ".join(f"{name}={written(value)}" for name, value in self._fields.items())
        return self._text or f"{self._name}({fields})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Record) and self._comparable and (
            (self._name, self._fields) == (other._name, other._fields))

    def __hash__(self) -> int:
        return hash(self._name)


class NamedTuple(tuple[Any, ...]):
    """A named tuple that came from a run."""

    _text = ""

    def __repr__(self) -> str:
        return self._text


@dataclass(frozen=True)
class Code:
    """An argument that is Python text, such as a variable's name or a constructor's call."""

    text: str

    def __repr__(self) -> str:
        return self.text


def packed(value: object) -> str:
    """Return a plain value as the codec's JSON. Raise TypeError or TooBig for any other."""
    def refuse(part: object) -> None:
        raise TypeError(type(part).__name__)

    return json.dumps(codec.encode(value, refuse))


def unpacked(text: str, inert: bool = True) -> Any:
    """Return the value that packed text stands for. Student code may have written that text.

    If `inert`, a table stays a `Table`, so that nothing needs to import pandas.
    """
    try:
        return codec.decode(json.loads(text), _resolve, inert)
    except Exception:
        return Record("", {}, False, "a value that cannot be read")


def _resolve(tag: str, body: Any) -> object:
    if tag == "named":
        name, names, items = body
        value = NamedTuple(codec.decode(items, _resolve, True))
        fields = dict(zip(map(str, names), value))
        vars(value).update(fields, _text=repr(Record(str(name), fields, True, "")))
        return value
    name, fields, comparable, words = body
    return Record(str(name), {word: codec.decode(fields[word], _resolve, True) for word in fields
                              if not word.startswith("_")}, bool(comparable), str(words))


def written(value: Any) -> str:
    """Return a value as Python source, the same in every run."""
    kind = type(value)
    if kind is str or kind is int and value.bit_length() < 64:
        return repr(value)
    if kind is float and not math.isfinite(value):
        return f"float('{value}')"
    if kind is int and value.bit_length() > 14_000:  # Python refuses so many decimal digits
        return hex(value)
    if kind is list:
        return f"[{', '.join(map(written, value))}]"
    if kind is tuple:
        return f"({', '.join(map(written, value))}{',' * (len(value) == 1)})"
    if isinstance(value, Mapping):
        items = "{" + ", ".join(f"{written(k)}: {written(v)}" for k, v in value.items()) + "}"
        return f"{kind.__name__}({items})" if kind in (Counter, OrderedDict) else items
    if kind in (set, frozenset) and value:
        items = "{" + ", ".join(sorted(map(written, value), key=lambda it: (len(it), it))) + "}"
        return items if kind is set else f"frozenset({items})"
    try:
        return repr(value)
    except ValueError:
        return show(value)


def shown(value: object) -> str:
    """Return `written(value)`, cut to a length that can be read."""
    try:
        return clip(written(value), _WIDTH)
    except RecursionError:
        return "a value that is nested very deeply"


def parts(value: Any) -> list[Any]:
    """Return a value and all that it holds."""
    found = [value]
    for part in found:
        if isinstance(part, (list, tuple, set, frozenset)):
            found += part
        elif isinstance(part, dict):
            found += [*part, *part.values()]
        elif isinstance(part, Record):
            found += part._fields.values()
    return found


def with_real_tables(value: Any) -> Any:
    """Return a value with a DataFrame, a Series or an array in place of each `Table`."""
    if isinstance(value, tables.Table):
        return value.rebuilt()
    if type(value) in (list, tuple):
        return type(value)(map(with_real_tables, value))
    if type(value) is dict:
        return {key: with_real_tables(part) for key, part in value.items()}
    return value


def is_empty(value: object) -> bool:
    """Say whether a value is a string or a collection with nothing in it."""
    return isinstance(value, str | list | tuple | dict | set) and not value


def is_literal(value: object) -> bool:
    """Say whether `written(value)` gives the value back with nothing imported."""
    return all(type(part) in (*_LITERALS, Code) for part in parts(value))


def size(value: object) -> tuple[int, float]:
    """Return what orders values from the smallest: how much they hold, then how large that is."""
    count, magnitude = 0, 0.0
    for part in parts(value):
        part = part.text if isinstance(part, Code) else part
        count += 1 + (len(part) if isinstance(part, str | bytes) else 0)
        count += math.prod(tables.as_table(part).shape) if tables.is_table(part) else 0
        if isinstance(part, int | float) and part == part:
            magnitude += min(1e300, abs(part)) + (part < 0) / 4
        elif isinstance(part, str):
            magnitude += sum(not "a" <= letter <= "z" for letter in part)
    return count, magnitude
