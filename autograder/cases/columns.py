"""One column of a table as plain data, and back. Only `pack` and `rebuild` need pandas."""

import array
import binascii
import datetime
import importlib
import math
import re
import sys
import zlib
from dataclasses import dataclass
from typing import Any

_MOST_TEXT = 100_000_000  # bytes of one column, unpacked
_SPARE = 100_000  # categories that no row has
_NUMBERS = {"b1": "b", "i1": "b", "i2": "h", "i4": "i", "i8": "q", "u1": "B", "u2": "H", "u4": "I",
            "u8": "Q", "f4": "f", "f8": "d"}
_TIME = re.compile(r"([Mm])8\[(D|s|ms|us|ns)\]")
_MICROSECONDS = {"D": 86_400 * 10**6, "s": 10**6, "ms": 1000, "us": 1, "ns": 0.001}
_NOT_A_TIME = -2**63
_PLAIN_DTYPE = re.compile(r"U?Int\d+|Float\d+|boolean|str|string|period\[[\w-]+\]")


class Packed(str):
    """Compressed text. The codec counts it against the limit for tables, not that for values."""


@dataclass(frozen=True)
class Column:
    """`form` says what `data` is: a NumPy type of packed numbers, "text", "cells" or "codes".

    Codes point into `distinct`, and -1 is a missing value. `dtype` adds what pandas knows: a
    time zone, "category", "ordered", or the name of one of its own types.
    """

    form: str
    data: Any
    length: int
    dtype: str = ""
    distinct: "Column | None" = None

    def to_data(self) -> list[Any]:
        data = Packed(self.data) if isinstance(self.data, str) else self.data
        return [self.form, data, self.length, self.dtype, self.distinct and self.distinct.to_data()]

    @classmethod
    def from_data(cls, data: Any) -> "Column":
        form, held, length, dtype, distinct = data
        if not (type(form) is type(dtype) is str and type(length) is int and length >= 0
                and type(held) is (list if form == "cells" else str)):
            raise ValueError("not a column")
        inner = cls.from_data(distinct) if distinct else None
        if inner and (inner.length > length + _SPARE or inner.distinct and inner.distinct.distinct):
            raise ValueError("not a column")
        return cls(form, held, length, dtype, inner)

    def cells(self) -> list[Any]:
        """Return the values as Python's own, with None for each missing one."""
        found: list[Any]
        if self.form == "cells":
            found = [None if type(one) is float and math.isnan(one) else one for one in self.data]
        elif self.form == "text":
            found = self.bytes().decode(errors="replace").split("\0", self.length)[:-1]
        elif self.form == "codes" and self.distinct:
            distinct = [*self.distinct.cells(), None]
            found = [distinct[code] for code in array.array("i", self.bytes(4))]
        elif time := _TIME.fullmatch(self.form):
            counts = array.array("q", self.bytes(8))
            moments = {count: self._time(count, time[1], time[2]) for count in set(counts)}
            found = list(map(moments.__getitem__, counts))
        else:
            numbers = array.array(_NUMBERS[self.form], self.bytes(8))
            found = [bool(one) if self.form == "b1" else one if one == one else None
                     for one in numbers]
        if len(found) != self.length:
            raise ValueError("not a column")
        return found

    def bytes(self, width: int = 0) -> bytes:
        """Unpack the data. A few bytes from a worker must not become more than a table's worth."""
        most = width * self.length + 1 if width else min(_MOST_TEXT, 10**6 + 200 * len(self.data))
        try:
            return zlib.decompressobj().decompress(binascii.a2b_base64(self.data), most)
        except zlib.error:
            raise ValueError("not a column") from None

    def _time(self, count: int, kind: str, unit: str) -> object:
        if count == _NOT_A_TIME:
            return None
        since = datetime.timedelta(
            microseconds=count // 1000 if unit == "ns" else count * _MICROSECONDS[unit])
        zone = datetime.timezone.utc if self.dtype else None
        return since if kind == "m" else datetime.datetime(1970, 1, 1, tzinfo=zone) + since


def pack(values: Any) -> Column:
    """Return the column for a flat NumPy array, or for a pandas Series, Index or array."""
    numpy, pandas = sys.modules["numpy"], sys.modules.get("pandas")
    dtype, length = values.dtype, len(values)
    if zone := getattr(dtype, "tz", None):
        moments = pack(sys.modules["pandas"].DatetimeIndex(values).tz_convert(None))
        return Column(moments.form, moments.data, length, str(zone))
    if isinstance(dtype, numpy.dtype) and (dtype.str[1:] in _NUMBERS or _TIME.match(dtype.str[1:])):
        native = numpy.ascontiguousarray(values, dtype.newbyteorder("="))
        return Column(dtype.str[1:], _compressed(native.tobytes()), length)
    if pandas and isinstance(dtype, pandas.CategoricalDtype):
        coded, kind = pandas.Categorical(values), "ordered" if dtype.ordered else "category"
        return _coded(coded.codes, pack(coded.categories), kind)
    if pandas and _PLAIN_DTYPE.fullmatch(str(dtype)):
        codes, distinct = pandas.factorize(values)
        plain = getattr(dtype, "numpy_dtype", None) if "str" not in str(dtype) else None
        return _coded(codes, pack(distinct.to_numpy(plain)) if plain else
                      _listed([str(one) for one in distinct]), str(dtype))
    if pandas and length > 100 and pandas.api.types.infer_dtype(values) == "string":
        codes, distinct = pandas.factorize(numpy.asarray(values, object))
        return _coded(codes, _listed(list(map(str, distinct))), "")
    return _listed([plain_cell(one) for one in values.tolist()])


def plain_cell(value: Any) -> Any:
    """Return one of pandas's single values as Python's own. Any other is left as it is."""
    pandas = sys.modules.get("pandas")
    if not pandas or not type(value).__module__.startswith("pandas"):
        return value
    if value is pandas.NA or value is pandas.NaT:
        return math.nan
    if isinstance(value, pandas.Timestamp):
        return value.to_pydatetime(warn=False)
    if isinstance(value, pandas.Timedelta):
        return value.to_pytimedelta()
    return str(value) if isinstance(value, pandas.Period | pandas.Interval) else value


def rebuild(column: Column) -> Any:
    """Undo `pack`, as a NumPy array or one of pandas's."""
    numpy = importlib.import_module("numpy")
    if column.form in ("cells", "text"):
        flat = numpy.empty(column.length, object)
        for at, cell in enumerate(column.data if column.form == "cells" else column.cells()):
            flat[at] = cell
        return flat
    if column.form == "codes" and column.distinct:
        pandas = importlib.import_module("pandas")
        coded = pandas.Categorical.from_codes(
            numpy.frombuffer(column.bytes(4), "i4"), rebuild(column.distinct),
            column.dtype == "ordered")
        if _PLAIN_DTYPE.fullmatch(column.dtype):
            return pandas.array(coded.astype(object), column.dtype)
        return coded if column.dtype else numpy.asarray(coded, object)
    if column.form not in _NUMBERS and not _TIME.fullmatch(column.form):
        raise ValueError("not a column")
    flat = numpy.frombuffer(column.bytes(8), column.form).copy()
    if not column.dtype:
        return flat
    moments = importlib.import_module("pandas").DatetimeIndex(flat, tz="UTC")
    # A zone's name is looked up as a file, so only what looks like one is believed.
    is_name = re.fullmatch(r"[A-Z]\w*(/[\w+-]+){0,2}|UTC[+-]\d\d:\d\d", column.dtype)
    return (moments.tz_convert(column.dtype) if is_name else moments).array


def _listed(cells: list[Any]) -> Column:
    if cells and all(type(one) is str and "\0" not in one for one in cells):
        text = "\0".join([*cells, ""]).encode(errors="replace")
        return Column("text", _compressed(text), len(cells))
    return Column("cells", cells, len(cells))


def _coded(codes: Any, distinct: Column, dtype: str) -> Column:
    return Column("codes", _compressed(codes.astype("i4").tobytes()), len(codes), dtype, distinct)


def _compressed(data: bytes) -> str:
    return binascii.b2a_base64(zlib.compress(data, 1), newline=False).decode()
