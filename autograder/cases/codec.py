"""Plain values as JSON, with their exact types. Both sides of the boundary use this."""

import datetime
import math
from collections import Counter, OrderedDict, defaultdict, deque
from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction
from pathlib import Path
from typing import Any

from . import arrays, columns, tables
from .object_kinds import PLAIN_BASES, plain_base

MESSAGE_BYTES = 2_000_000
VALUE_BYTES = 1_000_000
TABLE_BYTES = 40_000_000  # of the packed tables in one value, beside VALUE_BYTES
TABLE_MESSAGE_BYTES = 64_000_000
SMALL_INT = 2**63
_DEPTH = 50


def _range(*ends: int) -> range:
    if range(*ends)[VALUE_BYTES:]:  # a few bytes must not become a huge list in a check
        raise ValueError("too long")
    return range(*ends)


_COLLECTIONS: dict[str, Any] = {"tuple": tuple, "set": set, "frozenset": frozenset}
# tag: (type, to text, from text)
_SCALARS: dict[str, tuple[type, Callable[[Any], str], Callable[[str], object]]] = {
    "int": (int, hex, lambda text: int(text, 16)),  # Python refuses very long decimal numbers
    "float": (float, repr, float),
    "complex": (complex, repr, complex),
    "bytes": (bytes, bytes.hex, bytes.fromhex),
    "bytearray": (bytearray, bytearray.hex, bytearray.fromhex),
    "Decimal": (Decimal, str, Decimal),
    "Fraction": (
        Fraction,
        lambda value: f"{value.numerator}/{value.denominator}",
        lambda text: Fraction(int(text.partition("/")[0]), int(text.partition("/")[2])),
    ),
    "date": (datetime.date, str, datetime.date.fromisoformat),
    "datetime": (datetime.datetime, str, datetime.datetime.fromisoformat),
    "time": (datetime.time, str, datetime.time.fromisoformat),
    "Path": (type(Path()), str, Path),
    "NotImplemented": (type(NotImplemented), str, lambda text: NotImplemented),
}
# tag: (type, to a list of values, from those values)
_COMPOUNDS: dict[str, tuple[type, Callable[[Any], list[Any]], Callable[..., object]]] = {
    "deque": (deque, lambda value: [value.maxlen, *value], lambda most, *all: deque(all, most)),
    "Counter": (Counter, lambda value: [dict(value)], lambda pairs: Counter(dict.copy(pairs))),
    "OrderedDict": (OrderedDict, lambda value: list(value.items()), lambda *all: OrderedDict(all)),
    "defaultdict": (
        defaultdict, lambda value: [value.default_factory, dict(value)],
        lambda make, pairs: defaultdict(make if callable(make) else None, dict.copy(pairs)),
    ),
    "keys": (type({}.keys()), list, lambda *keys: dict.fromkeys(keys).keys()),
    "values": (type({}.values()), list, lambda *values: dict(enumerate(values)).values()),
    "items": (type({}.items()), list, lambda *pairs: dict(pairs).items()),
    "slice": (slice, lambda value: [value.start, value.stop, value.step], slice),
    "timedelta": (
        datetime.timedelta, lambda value: [value.days, value.seconds, value.microseconds],
        datetime.timedelta,
    ),
    "range": (range, lambda value: [value.start, value.stop, value.step], _range),
}
_TAGS = {kind: tag for tag, (kind, _, _) in [*_SCALARS.items(), *_COMPOUNDS.items()]}
_TAGS.update({kind: tag for tag, kind in _COLLECTIONS.items()})


class TooBig(Exception):
    """The value is too large, too deep or cyclic, so it cannot cross by copy."""


class Raw:
    """Data that the line carries as it is, for the other side to read by its shape."""

    def __init__(self, value: object) -> None:
        self.value = value


def fits(message: bytes) -> bool:
    """Say whether a message may be parsed. Only packed text, which stays small, may be long."""
    return len(message) < MESSAGE_BYTES or len(message) < TABLE_MESSAGE_BYTES and (
        sum(map(message.count, b",[{")) < MESSAGE_BYTES // 2)


def encode(
    value: object, export: Callable[[object], Any], budget: int = VALUE_BYTES, unwrap: bool = False
) -> Any:
    """Return JSON data for `value`. `export` gives the data for whatever is not plain.

    With `unwrap`, an IntEnum, a named tuple or the like crosses as the plain value inside it.
    """
    table_budget = TABLE_BYTES

    def visit(item: Any, depth: int) -> Any:
        nonlocal budget, table_budget
        kind = type(item)
        budget -= len(item) + 3 if kind is str else 4
        if budget < 0 or depth > _DEPTH:
            raise TooBig
        if item is None or kind is str or kind is bool:
            return item
        if kind is int and -SMALL_INT < item < SMALL_INT or kind is float and math.isfinite(item):
            return item
        if kind is list:
            return [visit(part, depth + 1) for part in item]
        if kind is dict:
            return {"dict": [[visit(k, depth + 1), visit(v, depth + 1)] for k, v in item.items()]}
        tag = _TAGS.get(kind)
        if tag in _COLLECTIONS:
            return {tag: [visit(part, depth + 1) for part in item]}
        if tag in _SCALARS:
            return {tag: visit(_SCALARS[tag][1](item), depth)}
        if tag in _COMPOUNDS and not (kind is range and item[VALUE_BYTES:]):
            return {tag: [visit(part, depth + 1) for part in _COMPOUNDS[tag][1](item)]}
        if kind is columns.Packed:
            if (table_budget := table_budget - len(item)) < 0:
                raise TooBig
            return str(item)
        if packed := arrays.pack(item):
            return {"numpy": visit(packed, depth)}
        if tables.is_table(item):
            if math.prod(filter(None, item.shape)) > tables.MOST_CELLS:
                raise TooBig
            return {"table": visit(tables.as_table(item).to_data(), depth)}
        if (cell := columns.plain_cell(item)) is not item:
            return visit(cell, depth)
        if unwrap and (base := plain_base(kind)):
            return visit(PLAIN_BASES[base](item), depth)
        return export(item)

    return visit(value, 0)


def decode(data: Any, resolve: Callable[[str, Any], object], inert: bool = False) -> Any:
    """Undo `encode`. `resolve` gets the tag and the body of whatever is not plain.

    With `inert`, a table stays a `Table`, which can be compared and shown with no pandas.
    """

    def visit(item: Any, depth: int) -> Any:
        if depth > _DEPTH + 5:
            raise ValueError("nested too deeply")
        if type(item) is list:
            if set(map(type, item)) <= {int, str}:  # a long list of numbers, at C speed
                return item[:]
            return [visit(part, depth + 1) for part in item]
        if type(item) is not dict:
            return item
        [(tag, body)] = item.items()
        if tag == "dict":
            return {visit(key, depth + 1): visit(value, depth + 1) for key, value in body}
        if tag in _COLLECTIONS:
            return _COLLECTIONS[tag](visit(part, depth + 1) for part in body)
        if tag in _SCALARS:
            return _SCALARS[tag][2](body)
        if tag in _COMPOUNDS:
            return _COMPOUNDS[tag][2](*(visit(part, depth + 1) for part in body))
        if tag == "table":
            table = tables.Table.from_data(visit(body, depth))
            return table if inert else table.rebuilt()
        return arrays.unpack(*body) if tag == "numpy" else resolve(tag, body)

    return visit(data, 0)
