"""Cases for a function that takes a table: the solution's own calls, and those tables varied.

A table has too many rules of its own to be made from nothing.
"""

import ast
import contextlib
import copy
import importlib
import inspect
import io
import itertools
import sys
from collections.abc import Callable, Iterator
from typing import Any

from ...cases.alike import alike
from ...cases.case import Case
from ...cases.tables import kind_of
from ...source.imports import imported_packages
from ...source.scopes import Definition
from ..conventions.docstring_examples import example_lines
from ..task.target import Program, is_main_guard, name_of

Call = tuple[tuple[Any, ...], dict[str, Any]]
_MOST_CALLS, _MOST_CELLS = 6, 20_000
_SIZES = (3, 4, 5, 6, 8, 12, 20, 50, 200)
# Where rows tie, right code may put either first.
_CHOOSES = {"sort_values", "value_counts", "idxmax", "idxmin", "nlargest", "nsmallest", "mode",
            "argmax", "argmin", "argsort", "rank", "sorted"}
_COUNTS = {"value_counts", "size", "count", "nunique"}


def table_cases(program: Program) -> list[Case]:
    """Return the cases, or none if the solution never passes a table to the target."""
    task = program.task
    named = imported_packages(program.sources[task.module].nodes)
    if task.kind != "function" or "." in task.name or named.isdisjoint({"pandas", "numpy"}):
        return []
    used = set(map(name_of, program.nodes))
    # Small groups often have the same size, and nothing in the answer need show that.
    hides_ties = "mode" in used or used & _COUNTS and used & {*_CHOOSES - _COUNTS, "head", "index"}
    variations = 3 if hides_ties else None
    cases = []
    with contextlib.redirect_stdout(io.StringIO()):
        names = vars(importlib.import_module(task.module))
        del sys.modules[task.module]
        function = names.get(task.name)
        for call in _calls(program, names)[:_MOST_CALLS]:
            call = _with(_not_too_large, call)
            for at, vary in enumerate(itertools.islice(_variations(), variations)):
                with contextlib.suppress(Exception):  # the solution refuses it, or it cannot cross
                    varied = _with(vary, call)
                    if at < 2 or not (used & _CHOOSES and _may_tie(function, varied)):
                        cases.append(Case.of_call(task.module, task.name, *varied))
    return list(dict.fromkeys(cases))


def _calls(program: Program, names: dict[str, Any]) -> list[Call]:
    """Run again the lines that call the target, and note each call that has a table in it."""
    name, calls = program.task.name, list[Call]()
    if not callable(function := names.get(name)):
        return []

    def note(*args: Any, **keywords: Any) -> Any:
        if any(map(kind_of, [*args, *keywords.values()])):
            calls.append(copy.deepcopy((args, keywords)))
        return function(*args, **keywords)

    callers = {name} | {one for one, node in program.definitions.items()
                        if name in program.names[node]}
    lines = [ast.unparse(one) for top in program.trees[program.task.module].body
             if not isinstance(top, Definition) and not callers.isdisjoint(program.names[top])
             for one in (getattr(top, "body") if is_main_guard(top) else [top])]
    tables = [value for word, value in names.items() if kind_of(value) and word[0] != "_"]
    names[name] = note
    for line in [*(line for example in example_lines(program) for line in example), *lines]:
        with contextlib.suppress(Exception, SystemExit):
            exec(line, names)
    names[name] = function
    if not calls and len(inspect.signature(function).parameters) == 1 and _wants_table(program):
        calls += [((table,), {}) for table in tables if kind_of(table) == "DataFrame"]
        return calls[:1]
    return calls


def _wants_table(program: Program) -> bool:
    """Say whether a function that nothing calls is plainly meant for the solution's DataFrame."""
    pandas = sys.modules.get("pandas")
    own = set(dir(pandas.DataFrame)) - {*dir(list), *dir(dict), *dir(str)} if pandas else set()
    return any(name_of(node) == "DataFrame" or isinstance(node, ast.Attribute) and node.attr in own
               for node in ast.walk(program.target or ast.Pass()))


def _variations() -> Iterator[Callable[[Any], Any]]:
    """Yield changes to each table of a call. The first two tie only where the table itself does."""
    yield copy.deepcopy
    yield _doubled
    yield lambda table: _rows(table, slice(None, None, -1))
    for size in _SIZES:
        yield lambda table: _rows(table, slice(size))
        yield lambda table: _rows(table, slice(len(table) // 3, None, 1 + len(table) // 2 // size),
                                  size)


def _with(vary: Callable[[Any], Any], call: Call) -> Call:
    def varied(value: Any) -> Any:
        return vary(value) if kind_of(value) else copy.deepcopy(value)

    return tuple(map(varied, call[0])), {word: varied(value) for word, value in call[1].items()}


def _not_too_large(table: Any) -> Any:
    return _rows(table, slice(None, None, 1 + table.size // _MOST_CELLS))


def _rows(table: Any, some: slice, most: int | None = None) -> Any:
    """Return a copy of some rows. An index that only counted the rows still does."""
    if not hasattr(table, "iloc"):
        return table[some][:most].copy()
    rows = table.iloc[some].iloc[:most].copy()
    counts = table.index.equals(sys.modules["pandas"].RangeIndex(len(table)))
    return rows.reset_index(drop=True) if counts else rows


def _doubled(table: Any) -> Any:
    """Double the measurements. Whole numbers may be years or codes, so they stay."""
    if kind_of(table) != "DataFrame":
        return table * 2 if table.dtype.kind == "f" else table
    return table.apply(lambda column: column * 2 if column.dtype.kind == "f" else column)


def _may_tie(function: Any, call: Call) -> bool:
    """Say whether the answer has two equal numbers in a column, or turns on the order of rows."""
    backwards = _with(lambda table: table.iloc[::-1].copy() if hasattr(table, "iloc") else
                      table[::-1].copy(), call)
    answer, other = (function(*args, **keywords)
                     for args, keywords in (copy.deepcopy(call), backwards))
    if not alike(other, answer):
        return True
    columns = [column for _, column in answer.items()] if kind_of(answer) == "DataFrame" else [
        answer] * (kind_of(answer) == "Series")
    return any(one.dtype.kind in "iuf" and not one.is_unique for one in columns)
