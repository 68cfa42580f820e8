"""Runs a file or a notebook. Only the sandbox's worker and a student's own check.py call this."""

import __future__
import ast
from collections.abc import Callable, Collection
from pathlib import Path
from typing import Any

from . import jupyter
from .file import Source, source_of

# What each of a notebook's statements raised, by the path of the notebook, in its latest run.
cell_errors: dict[str, list[BaseException]] = {}
_MOST_ERRORS = 200


def run_main(path: str, namespace: dict[str, Any], skipped: Collection[int] = ()) -> None:
    """Run a file as a program. A notebook goes on after an error, but not after an exit."""
    _run(path, namespace, skipped, lambda error: isinstance(error, Exception))


def run_module(path: str, namespace: dict[str, Any], skipped: Collection[int] = ()) -> None:
    """Run a file for what it defines. A notebook goes on after anything.

    `skipped` are lines that hung or crashed an earlier run. A file ends before the first of
    them, and a notebook leaves out only their statements.
    """
    _run(path, namespace, skipped, lambda error: True)


def _run(
    path: str, namespace: dict[str, Any], skipped: Collection[int],
    goes_on: Callable[[BaseException], bool],
) -> None:
    source = source_of(Path(path).name, Path(path).read_bytes())
    if source.is_notebook:
        return _run_cells(source, path, namespace, skipped, goes_on)
    code: Any = source.data
    if skipped:
        code = ast.Module([one for one in source.tree.body if _end(one) < min(skipped)], [])
    exec(compile(code, path, "exec", dont_inherit=True), namespace)


def _run_cells(
    source: Source, path: str, namespace: dict[str, Any], skipped: Collection[int],
    goes_on: Callable[[BaseException], bool],
) -> None:
    errors = cell_errors[path] = []
    flags = 0
    jupyter.install()
    for statement in jupyter.statements(source):
        first = min(one.lineno for one in [statement, *getattr(statement, "decorator_list", [])])
        if any(first <= line <= _end(statement) for line in skipped):
            continue
        try:
            code = compile(ast.Module([statement], []), path, "exec", flags, dont_inherit=True)
            flags = code.co_flags & __future__.annotations.compiler_flag
            exec(code, namespace)
        except BaseException as error:
            if not goes_on(error):
                raise
            if len(errors) < _MOST_ERRORS:
                errors.append(error)


def _end(statement: ast.stmt) -> int:
    return statement.end_lineno or statement.lineno
