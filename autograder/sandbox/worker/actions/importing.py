"""What the grader can ask of the student's modules."""

import ast
import importlib
import runpy
import sys
from pathlib import Path
from typing import Any

from ....cases import pictures
from ....source import running
from ....source.file import source_of
from ....source.syntax import explain_syntax
from ...protocol import actions
from ...protocol.picture_actions import PICTURES
from ..server import Raw, Server, performs

_NESTING = 400


@performs(actions.SYNTAX_ERROR)
def syntax_error(server: Server, file: str) -> Raw | None:
    """Explain why Python refuses `file`, if it does. Nothing is run."""
    source = Path(file).read_bytes()
    problem = explain_syntax(file, source)
    if problem:
        return Raw(problem)
    level: list[ast.AST] = [source_of(file, source).tree]
    for _ in range(_NESTING):
        level = [child for node in level for child in ast.iter_child_nodes(node)]
    if level:
        raise RecursionError
    return None


@performs(actions.LOAD)
def load(server: Server, name: str) -> Raw:
    """Import a module as far as it goes. Return the top-level errors, by file."""
    importlib.import_module(name)
    errors = server.loader.errors
    return Raw({file: server.describe(errors[file]) for file in errors})


@performs(actions.CELL_ERRORS)
def cell_errors(server: Server, name: str) -> Raw:
    """Return what the statements of a notebook raised when it was loaded."""
    errors = running.cell_errors.get(server.loader.get_filename(name), [])
    return Raw([server.loader.describe(error) for error in errors])


@performs(PICTURES)
def take_pictures(server: Server) -> Raw:
    """Return what the modules drew and plotted as they were loaded."""
    return Raw(pictures.take())


@performs(actions.IMPORT_AGAIN)
def import_again(server: Server, name: str, reloading: bool) -> None:
    """Run a module from its top, as an `import` or a reload inside a check expects."""
    server.loader.forgiving = False
    try:
        if reloading and name in sys.modules:
            importlib.reload(sys.modules[name])
        else:
            sys.modules.pop(name, None)
            importlib.import_module(name)
    finally:
        server.loader.forgiving = True


@performs(actions.RUN_FILE)
def run_file(server: Server, name: str, start: Any, run_name: str | None) -> dict[str, object]:
    """Run a module's file as runpy does, and return the names that it defined."""
    names = runpy.run_path(server.loader.get_filename(name), start, run_name)
    return {word: value for word, value in names.items() if word != "__builtins__"}


@performs(actions.DOCTESTS)
def doctests(server: Server, module: Any, /, *args: Any, **options: Any) -> tuple[int, ...]:
    """Run a module's doctests. Return how many failed, and how many there were."""
    import doctest

    return tuple(doctest.testmod(module, *args, **options))


@performs(actions.SOURCE)
def source(server: Server, target: Any) -> tuple[list[str], int]:
    """Return the lines of a module, a class or a function, and the number of the first."""
    import inspect

    return inspect.getsourcelines(target)
