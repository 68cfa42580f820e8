"""A DataFrame, a Series or an array as plain data, which needs no pandas to compare or show."""

import datetime
import importlib
import math
import sys
from dataclasses import dataclass
from typing import Any

from . import columns
from .columns import Column

MOST_CELLS = 30_000_000
_MOST_WRITTEN = 80  # cells, for a table that is shown as code
_KINDS = ("DataFrame", "Series", "Index", "array")


@dataclass(frozen=True)
class Labels:
    """An index: its levels, and their names. `start` is set where it only counts, from there."""

    names: list[Any]
    levels: list[Column]
    start: int | None = None

    def cells(self, length: int) -> list[Any]:
        if self.start is not None:
            return list(range(self.start, self.start + length))
        levels = [level.cells() for level in self.levels]
        return levels[0] if len(levels) == 1 else list(zip(*levels))


_COUNTED = Labels([None], [], 0)


@dataclass(frozen=True, repr=False)
class Table:
    """A Series's one heading is its name. An array and an Index have one column, of all cells."""

    kind: str
    shape: tuple[int, ...]
    columns: list[Column]
    index: Labels = _COUNTED
    headings: Labels = _COUNTED

    def __repr__(self) -> str:
        return written_table(self)

    def to_data(self) -> list[Any]:
        labels = [[one.names, [level.to_data() for level in one.levels], one.start]
                  for one in (self.index, self.headings)]
        return [self.kind, list(self.shape), [one.to_data() for one in self.columns], *labels]

    @classmethod
    def from_data(cls, data: Any) -> "Table":
        """Undo `to_data`. Raises ValueError or TypeError for anything else."""
        kind, shape, held, *labels = data
        index, headings = (Labels(list(names), [*map(Column.from_data, levels)], start)
                           for names, levels, start in labels)
        table = cls(kind, tuple(shape), [*map(Column.from_data, held)], index, headings)
        if (kind not in _KINDS or not shape or any(type(n) is not int or n < 0 for n in shape)
                or math.prod(filter(None, shape)) > MOST_CELLS):
            raise ValueError("not a table")
        rows, width = shape if kind == "DataFrame" else (math.prod(shape), 1)
        lengths = [(one, rows) for one in table.columns + index.levels]
        lengths += [(one, width) for one in headings.levels]
        if len(held) != width or any(one.length != length for one, length in lengths):
            raise ValueError("not a table")
        return table

    def rebuilt(self) -> Any:
        """Return the real thing. This imports pandas or NumPy."""
        flat = [columns.rebuild(column) for column in self.columns]
        if self.kind == "array":
            return flat[0].reshape(self.shape) if len(self.shape) > 1 else flat[0]
        pandas = importlib.import_module("pandas")
        if self.kind == "Index":
            return pandas.Index(flat[0], tupleize_cols=False)
        series = [pandas.Series(one, dtype=one.dtype) for one in flat]
        if self.kind == "Series":
            table = series[0].rename(self.headings.names[0])
        else:
            table = pandas.DataFrame(dict(enumerate(series)), index=range(self.shape[0]))
            table.columns = _index(self.headings, len(flat))
        table.index = _index(self.index, self.shape[0])
        return table


def kind_of(value: object) -> str:
    """Return which kind of table a value is, or "" for any other value. Nothing is imported."""
    if isinstance(value, Table):
        return value.kind
    numpy, pandas, kind = sys.modules.get("numpy"), sys.modules.get("pandas"), type(value)
    if kind is getattr(numpy, "ndarray", None):
        return "array" if getattr(value, "ndim") else ""
    if not pandas or not kind.__module__.startswith("pandas"):
        return ""
    if isinstance(value, pandas.api.extensions.ExtensionArray):
        return "array"
    return next((name for name in _KINDS[:3] if isinstance(value, getattr(pandas, name))), "")


def is_table(value: object) -> bool:
    """Say whether a value is a DataFrame, a Series, an Index or an array, real or as a Table."""
    return bool(kind_of(value))


def as_table(value: Any) -> Table:
    """Return the record of a value for which `is_table` holds."""
    if isinstance(value, Table):
        return value
    kind, shape = kind_of(value), tuple(value.shape)
    if kind == "DataFrame":
        return Table(kind, shape, [columns.pack(column) for _, column in value.items()],
                     _labels(value.index), _labels(value.columns))
    if kind == "Series":
        return Table(kind, shape, [columns.pack(value)], _labels(value.index),
                     Labels([columns.plain_cell(value.name)], [], 0))
    return Table(kind, shape, [columns.pack(value.ravel() if len(shape) > 1 else value)])


def overwrite(held: Any, new: Any) -> None:
    """Make a real table hold what another does, so that all who refer to it see the change."""
    if kind_of(held) in ("array", ""):  # or an array of no dimensions
        held.shape = new.shape
        held[...] = new
    else:
        type(held).__init__(held, new)


def _labels(index: Any) -> Labels:
    names = [columns.plain_cell(name) for name in index.names]
    if type(index).__name__ == "RangeIndex" and index.step == 1:
        return Labels(names, [], int(index.start))
    return Labels(names, [columns.pack(index.get_level_values(at)) for at in range(len(names))])


def _index(labels: Labels, length: int) -> Any:
    pandas = importlib.import_module("pandas")
    if labels.start is not None:
        return pandas.RangeIndex(labels.start, labels.start + length, name=labels.names[0])
    levels = [columns.rebuild(level) for level in labels.levels]
    if len(levels) > 1:
        return pandas.MultiIndex.from_arrays(levels, names=labels.names)
    return pandas.Index(levels[0], name=labels.names[0], tupleize_cols=False)


def described(table: Table) -> str:
    """Return a table's kind and size, as in "a DataFrame of 3 rows and 2 columns"."""
    if table.kind == "DataFrame":
        rows, width = table.shape
        return f"a DataFrame of {counted(rows, 'row')} and {counted(width, 'column')}"
    if len(table.shape) > 1:
        return f"an array of shape {table.shape}"
    article = "a" if table.kind == "Series" else "an"
    return f"{article} {table.kind} of {counted(table.shape[0], 'value')}"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def written_table(value: Any) -> str:
    """Return code that makes a table, with pandas as pd and NumPy as np. A large one is named."""
    table = as_table(value)
    if math.prod(filter(None, table.shape)) > _MOST_WRITTEN:
        return f"<{described(table)}>"
    try:
        return _code(table)
    except (ValueError, LookupError, OverflowError, TypeError):  # a worker may send anything
        return f"<{described(table)}>"


def _code(table: Table) -> str:
    written = [_written_column(column) for column in table.columns]
    if table.kind == "array":
        return f"np.array({_nested(table.columns[0].cells(), table.shape)})"
    if table.kind == "DataFrame":
        headings = map(_written_cell, table.headings.cells(len(written)))
        written = ["{" + ", ".join(map("{}: {}".format, headings, written)) + "}"]
    if table.index.start != 0:
        levels = [_written_column(level) for level in table.index.levels]
        index = levels or [str(table.index.cells(table.shape[0]))]
        written.append(f"index={index[0]}" if len(index) == 1 else f"index=[{', '.join(index)}]")
    return f"pd.{table.kind}({', '.join(written)})"


def _written_column(column: Column) -> str:
    cells = f"[{', '.join(map(_written_cell, column.cells()))}]"
    return f"pd.Categorical({cells})" if column.dtype in ("category", "ordered") else cells


def _nested(cells: list[Any], shape: tuple[int, ...]) -> str:
    if len(shape) == 1:
        parts = ["np.nan" if cell is None else _written_cell(cell) for cell in cells]
    else:
        size = math.prod(shape[1:])
        parts = [_nested(cells[at * size:(at + 1) * size], shape[1:]) for at in range(shape[0])]
    return f"[{', '.join(parts)}]"


def _written_cell(cell: object) -> str:
    if isinstance(cell, datetime.datetime):
        return f"pd.Timestamp({str(cell).removesuffix(' 00:00:00')!r})"
    if isinstance(cell, datetime.timedelta):
        return f"pd.Timedelta(seconds={cell.total_seconds()})"
    return f"float('{cell}')" if cell in (math.inf, -math.inf) else repr(cell)
