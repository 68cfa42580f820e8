"""Runs a file or a notebook. Only the sandbox's worker and a student's own check.py call this."""

import __future__
import ast
import functools
import marshal
import sys
import traceback
from collections.abc import Callable, Collection
from pathlib import Path
from types import CodeType
from typing import Any

from . import jupyter
from .file import Source, source_of
from .scopes import span
from .slicing import statements_for

# By path: a text to run in place of the file's own, as when a small edit is tried out.
edited: dict[str, bytes] = {}
# By a file's text: its code as marshal data, which spares each worker the compiling.
compiled: dict[bytes, bytes] = {}
# By a notebook's path: what its statements raised in its latest run.
cell_errors: dict[str, list[BaseException]] = {}
_MOST_ERRORS = 200
_wanted: dict[str, frozenset[str]] = {}  # by module
_partly_run: set[str] = set()


def want(module: str, names: Collection[str]) -> None:
    """Say which of a module's names will be used. A notebook then runs only what they need."""
    if not _wanted.get(module, frozenset()).issuperset(names):
        _wanted[module] = _wanted.get(module, frozenset()).union(names)
        if module in _partly_run:
            sys.modules.pop(module, None)


def run_main(path: str, namespace: dict[str, Any], skipped: Collection[int] = ()) -> None:
    """Run a file as a program. A notebook goes on after an error, but not after an exit."""
    source = _source(path)
    for cell, error in source.broken.items() if source.is_notebook else ():
        _complain(source, cell.lines.start + (getattr(error, "lineno", 0) or 1) - 1, error)

    def goes_on(error: BaseException) -> bool:
        if isinstance(error, Exception):
            lines = [line for frame, line in traceback.walk_tb(error.__traceback__)
                     if frame.f_code.co_filename == path]
            _complain(source, lines[-1], error)
        return isinstance(error, Exception)

    _run(path, namespace, skipped, goes_on)


def run_module(path: str, namespace: dict[str, Any], skipped: Collection[int] = ()) -> None:
    """Run a file for what it defines. A notebook goes on after an error or an exit.

    `skipped` are lines that hung or crashed an earlier run. A file ends before the first of
    them, and a notebook leaves out only their statements.
    """
    _run(path, namespace, skipped,
         lambda error: isinstance(error, Exception | SystemExit | KeyboardInterrupt))


def _source(path: str) -> Source:
    return source_of(Path(path).name, edited.get(path) or Path(path).read_bytes())


def _complain(source: Source, line: int, error: BaseException) -> None:
    """Show an error as Jupyter would, apart from the output. A failed run's feedback has it."""
    words = traceback.format_exception_only(error)[-1].strip()
    print(f"{source.where(line)}: {words}", file=sys.stderr)


def _run(
    path: str, namespace: dict[str, Any], skipped: Collection[int],
    goes_on: Callable[[BaseException], bool],
) -> None:
    source = _source(path)
    if not source.is_notebook:
        return exec(_file(path, source, min(skipped, default=0)), namespace)
    errors = cell_errors[path] = []
    jupyter.install()
    if wanted := _wanted.get(module := namespace.get("__name__", "")):
        _partly_run.add(module)
    for cell in _cells(path, source, frozenset(skipped), wanted):
        for code in cell:
            try:
                exec(code, namespace)
            except BaseException as error:
                if isinstance(error, MemoryError) or not goes_on(error):
                    raise
                if len(errors) < _MOST_ERRORS:
                    errors.append(error)
        jupyter.end_cell()


@functools.lru_cache(maxsize=8)
def _file(path: str, source: Source, stop: int) -> CodeType:
    if not stop and source.data in compiled:
        return _moved(marshal.loads(compiled[source.data]), path)
    if not stop:
        return compile(source.data, path, "exec", dont_inherit=True)
    above = [statement for statement in source.tree.body if span(statement).stop <= stop]
    return compile(ast.Module(above, []), path, "exec", dont_inherit=True)


def _moved(code: CodeType, path: str) -> CodeType:
    inner = (_moved(one, path) if isinstance(one, CodeType) else one for one in code.co_consts)
    return code.replace(co_filename=path, co_consts=tuple(inner))


@functools.lru_cache(maxsize=8)
def _cells(
    path: str, source: Source, skipped: frozenset[int], wanted: frozenset[str] | None
) -> list[list[CodeType]]:
    """Compile each statement by itself, so that one can fail and the next still run."""
    cells: dict[object, list[CodeType]] = {}
    flags = 0
    tree = jupyter.as_in_jupyter(source)
    for statement in statements_for(tree, wanted) if wanted else tree.body:
        if not any(line in span(statement) for line in skipped):
            code = compile(ast.Module([statement], []), path, "exec", flags, dont_inherit=True)
            flags = code.co_flags & __future__.annotations.compiler_flag
            cells.setdefault(source.cell_at(statement.lineno), []).append(code)
    return list(cells.values())
