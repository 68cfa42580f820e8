"""Arguments and answers on the trusted side: as they cross, as they are shown, and their size."""

import json
import math
from collections import Counter, OrderedDict
from collections.abc import Mapping
from typing import Any

from ...cases import codec
from ...cases.values import Record
from ...feedback.text import clip, show
from ...model.errors import GraderFault

Arguments = tuple[Any, ...]
_LITERALS = (type(None), bool, int, float, complex, str, bytes, list, tuple, dict, set, frozenset)
_WIDTH = 300


class NamedTuple(tuple[Any, ...]):
    """A named tuple that came from a worker."""

    _text = ""

    def __repr__(self) -> str:
        return self._text


def packed(arguments: object) -> str:
    """Return an input as the codec's JSON, or tell the instructor why it cannot be one."""
    if not isinstance(arguments, tuple):
        raise GraderFault(
            f"Each input must be a tuple of arguments, but one is {show(arguments)}. For one "
            f"argument, write ({show(arguments)},), or st.tuples(...) round a strategy."
        )

    def refuse(value: object) -> None:
        raise GraderFault(
            f"An input holds a value of type {type(value).__name__}. Inputs must be plain values, "
            "such as numbers, strings, lists and dictionaries. For others, write your own check."
        )

    try:
        text = json.dumps(data := codec.encode(tuple(arguments), refuse))
        return json.dumps(_in_order(data)) if 'set"' in text else text
    except codec.TooBig:
        raise GraderFault("An input is larger than 1 MB, or nested more than 50 deep.") from None


def _in_order(data: Any) -> Any:
    """Sort sets, whose order differs from run to run."""
    if isinstance(data, list):
        return [_in_order(part) for part in data]
    if not isinstance(data, dict):
        return data
    [(tag, body)] = data.items()
    return {tag: sorted(_in_order(body), key=repr) if tag.endswith("set") else _in_order(body)}


def unpacked(text: str) -> Any:
    """Return the value that some JSON of the codec's stands for."""
    return codec.decode(json.loads(text), _resolve)


def _resolve(tag: str, body: Any) -> object:
    if tag == "named":
        name, names, items = body
        value = NamedTuple(codec.decode(items, _resolve))
        fields = dict(zip(map(str, names), value))
        vars(value).update(fields, _text=repr(Record(str(name), fields, True, "")))
        return value
    name, fields, comparable, words = body
    return Record(str(name), dict(codec.decode(fields, _resolve)), bool(comparable), str(words))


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
    return clip(written(value), _WIDTH)


def parts(value: Any) -> list[Any]:
    """Return a value and all that it holds."""
    found = [value]
    for part in found:
        if isinstance(part, (list, tuple, set, frozenset)):
            found += part
        elif isinstance(part, dict):
            found += [*part, *part.values()]
    return found


def is_empty(value: object) -> bool:
    """Say whether a value is a string or a collection with nothing in it."""
    return isinstance(value, str | list | tuple | dict | set) and not value


def is_literal(value: object) -> bool:
    """Say whether `written(value)` gives the value back with nothing imported."""
    return all(type(part) in _LITERALS for part in parts(value))


def size(arguments: Arguments) -> tuple[float, ...]:
    """Return what orders inputs from the smallest: how much they hold, then how large that is."""
    count, magnitude = 0, 0.0
    for part in parts(arguments):
        count += 1 + (len(part) if isinstance(part, str | bytes) else 0)
        if isinstance(part, int | float):
            magnitude += min(1e300, abs(part)) + (part < 0) / 4
        elif isinstance(part, str):
            magnitude += sum(not "a" <= letter <= "z" for letter in part)
    return count, magnitude
