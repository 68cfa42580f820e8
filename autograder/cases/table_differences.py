"""Says how one table differs from another, as a person would who had both on paper."""

import datetime
import itertools
import numbers
from collections import Counter
from collections.abc import Callable
from typing import Any

from ..feedback.text import clip, listing, show
from .columns import Column
from .tables import Table, as_table, counted, described, is_table, kind_of

Alike = Callable[[Any, Any], bool]
_PLAIN = ("array", "Index")  # these have no labels, so a list of the same values will do
_UNREADABLE = (ValueError, LookupError, OverflowError, TypeError)  # a worker may send anything
_SIMPLE = {str, int, float, datetime.datetime}
_MOST_COUNTED, _MOST_ROUNDED = 1000, 20_000


def same_table(got: Any, expected: Any, alike: Alike) -> bool:
    """Say whether `got` counts as the table `expected`. `alike` compares two cells.

    The types of columns, and the names of a Series or an index, are free.
    """
    wanted = as_table(expected)
    table = _comparable(got, wanted)
    if table is None or table.shape != wanted.shape:
        return False
    rows, width = wanted.shape[0], len(wanted.columns)
    try:
        return not any(
            ours != theirs and _differing(ours.cells(), theirs.cells(), alike, 1)
            for ours, theirs in zip(table.columns, wanted.columns)
        ) and (table.index == wanted.index or not _differing(
            table.index.cells(rows), wanted.index.cells(rows), alike, 1)
        ) and table.headings.cells(width) == wanted.headings.cells(width)
    except _UNREADABLE:
        return False


def table_difference(got: Any, expected: Any, alike: Alike) -> str:
    """Return the first thing that differs, or "" where `same_table` holds."""
    wanted = as_table(expected)
    if same_table(got, wanted, alike):
        return ""
    if (table := _comparable(got, wanted)) is None:
        kind = described(as_table(got)) if is_table(got) else _kind(got)
        return f"It is {kind}; expected {described(wanted)}."
    try:
        return (_arrays if wanted.kind in _PLAIN else _labelled)(table, wanted, alike)
    except _UNREADABLE:
        return f"It is {described(table)}, with values that cannot be read."


def _comparable(got: Any, wanted: Table) -> Table | None:
    if wanted.kind in _PLAIN and isinstance(got, list | tuple):
        return _from_list(got)
    kinds = _PLAIN if wanted.kind in _PLAIN else (wanted.kind,)
    return as_table(got) if kind_of(got) in kinds else None


def _from_list(items: Any) -> Table:
    shape, cells = [len(items)], list(items)
    while cells and all(isinstance(one, list | tuple) and len(one) == len(cells[0])
                        for one in cells):
        shape.append(len(cells[0]))
        cells = [cell for one in cells for cell in one]
    return Table("array", tuple(shape), [Column("cells", cells, len(cells))])


def _arrays(got: Table, wanted: Table, alike: Alike) -> str:
    if got.shape != wanted.shape:
        return f"It is {described(got)}; expected {described(wanted)}."
    ours, theirs = got.columns[0].cells(), wanted.columns[0].cells()
    wrong = _differing(ours, theirs, alike)
    if len(got.shape) == 1 and sorted(_row_keys(got)) == sorted(_row_keys(wanted)):
        return "It has the right values, in another order. " + _begins(ours, theirs)
    place, rest = list[int](), wrong[0]
    for size in reversed(got.shape):
        rest, at = divmod(rest, size)
        place.insert(0, at)
    return f"At {place} it has {_contrast(ours[wrong[0]], theirs[wrong[0]])}.{_more(len(wrong))}"


def _labelled(got: Table, wanted: Table, alike: Alike) -> str:
    headings = wanted.headings.cells(len(wanted.columns))
    if got.kind == "DataFrame" and (problem := _headings(got, wanted, headings)):
        return problem
    rows = wanted.shape[0]
    if got.shape[0] != rows:
        return _row_count(got, wanted)
    labels, wanted_labels = got.index.cells(rows), wanted.index.cells(rows)
    # One column at a time, since a large table takes much more memory as Python's values.
    wrong = [_differing(ours.cells(), theirs.cells(), alike) if ours != theirs else []
             for ours, theirs in zip(got.columns, wanted.columns)]
    mislabelled = _differing(labels, wanted_labels, alike)
    if not any(wrong):
        return ("The values are right, but the labels of the rows (the index) are not. "
                + _first_label(labels, wanted_labels, mislabelled[0]))
    row, column = min((found[0], at) for at, found in enumerate(wrong) if found)
    is_named = _names_rows(wanted_labels)
    if sorted(_row_keys(got, is_named)) == sorted(_row_keys(wanted, is_named)):
        return (f"It has the right rows, in another order. Row {row} is {_row(got, row)}; "
                f"expected {_row(wanted, row)}. Rows are counted from 0.")
    if mislabelled and mislabelled[0] <= row and is_named:
        return "The rows are not the expected ones. " + _first_label(
            labels, wanted_labels, mislabelled[0])
    cells = got.columns[column].cells()[row], wanted.columns[column].cells()[row]
    place = f"In row {_cell(wanted_labels[row])}{_landmark(wanted, row, column, headings)}"
    subject = f"column {_cell(headings[column])}" if got.kind == "DataFrame" else "it"
    return f"{place}, {subject} has {_contrast(*cells)}.{_more(sum(map(len, wrong)))}"


def _headings(got: Table, wanted: Table, theirs: list[Any]) -> str:
    ours = got.headings.cells(len(got.columns))
    if ours == theirs:
        return ""
    missing, extra = _lacking(ours, theirs), _lacking(theirs, ours)
    sentences = []
    if missing:
        sentences.append(f"It lacks the column{'s' * (len(missing) > 1)} {_names(missing)}.")
        if moved := [name for name in missing if name is not None and name in got.index.names]:
            sentences.append(f"{_names(moved)} is its index. reset_index() makes that a column.")
    if extra:
        sentences.append(f"It should not have the column{'s' * (len(extra) > 1)} {_names(extra)}.")
        if moved := [name for name in extra if name is not None and name in wanted.index.names]:
            sentences.append(f"{_names(moved)} should be its index.")
    return " ".join(sentences) or (
        f"It has the right columns, in another order: {_names(ours)}; expected {_names(theirs)}.")


def _row_count(got: Table, wanted: Table) -> str:
    said = f"It has {counted(got.shape[0], 'row')}; expected {wanted.shape[0]:,}."
    if got.shape[0] > 10 * wanted.shape[0] + 100_000:
        return said
    ours, theirs = _row_keys(got), _row_keys(wanted)
    for rows, others, table, words in ((theirs, ours, wanted, "missing"),
                                       (ours, theirs, got, "too many")):
        spare = Counter(rows) - Counter(others)
        if spare.total() == len(rows) - len(others) and spare:  # the others are all right
            at = next(at for at, row in enumerate(rows) if row in spare)
            return f"{said} The first row that is {words} is {_row(table, at)}."
    return said


def _differing(
    ours: list[Any], theirs: list[Any], alike: Alike, most: int = _MOST_COUNTED
) -> list[int]:
    found = (at for at, (one, other) in enumerate(zip(ours, theirs))
             if not (type(one) is type(other) in _SIMPLE and one == other)
             and one is not other
             and (one is None or other is None or not alike(_dated(one), _dated(other))))
    return list(itertools.islice(found, most))


def _dated(cell: object) -> object:
    """A day is the same as its midnight, which is how pandas holds it."""
    is_day = type(cell) is datetime.date
    return datetime.datetime.fromisoformat(str(cell)) if is_day else cell


def _row_keys(table: Table, with_labels: bool = False) -> list[int]:
    """Return for each row a number that like rows share. It only chooses the words."""
    rows = table.shape[0]
    keys = [hash(repr(one)) for one in table.index.cells(rows)] if with_labels else [0] * rows
    for column in table.columns:
        is_rough = column.form == "cells" or rows <= _MOST_ROUNDED
        cells = map(_rough, column.cells()) if is_rough else column.cells()
        keys = list(map(hash, zip(keys, cells)))
    return keys


def _rough(cell: object) -> object:
    if isinstance(cell, float | int) and abs(cell) < 2**53:
        return f"{cell:.9g}" if cell % 1 else str(int(cell))
    return cell if isinstance(cell, str) else repr(cell)


def _lacking(held: list[Any], wanted: list[Any]) -> list[Any]:
    spare = Counter(map(repr, wanted)) - Counter(map(repr, held))
    return [name for name in wanted if repr(name) in spare]


def _names_rows(labels: list[Any]) -> bool:
    return not all(type(label) is int for label in labels)


def _landmark(table: Table, row: int, column: int, headings: list[Any]) -> str:
    """Return the first text in a row, by which a reader can find it."""
    for at, other in enumerate(table.columns[:5]):
        if at != column and other.form in ("text", "codes", "cells"):
            return f" (where {_cell(headings[at])} is {_cell(other.cells()[row])})"
    return ""


def _row(table: Table, at: int) -> str:
    cells = [_cell(column.cells()[at]) for column in table.columns[:6]]
    label = table.index.cells(table.shape[0])[at]
    named = "" if type(label) is int else f"{_cell(label)}: "
    return f"({named}{', '.join(cells)}{', ...' * (len(table.columns) > 6)})"


def _first_label(ours: list[Any], theirs: list[Any], at: int) -> str:
    return f"Row {at}, counted from 0, has the label {_contrast(ours[at], theirs[at])}."


def _begins(ours: list[Any], theirs: list[Any]) -> str:
    return f"It has {_names(ours)}; expected {_names(theirs)}."


def _contrast(got: object, wanted: object) -> str:
    if None not in (got, wanted) and _kind(got) != _kind(wanted):
        return f"{_cell(got)}, which is {_kind(got)}; expected {_cell(wanted)}, {_kind(wanted)}"
    return f"{_cell(got)}; expected {_cell(wanted)}"


def _kind(value: object) -> str:
    if isinstance(value, numbers.Number):
        return "a number"
    if isinstance(value, datetime.date):
        return "a date"
    if isinstance(value, list | tuple | dict | set):
        return f"a {type(value).__name__}"
    return "text" if isinstance(value, str) else clip(show(value), 60)


def _cell(cell: object) -> str:
    if isinstance(cell, datetime.date | datetime.timedelta):
        return str(cell).removesuffix(" 00:00:00")
    return "a missing value (NaN)" if cell is None else clip(show(cell), 60)


def _names(cells: list[Any]) -> str:
    return listing([_cell(cell) for cell in cells[:11]] + [""] * (len(cells) - 11))


def _more(count: int) -> str:
    if count >= _MOST_COUNTED:
        return " Many more values differ."
    return f" In all, {count:,} values differ." if count > 1 else ""
