"""Refuses a handout that would give away the solution, a known bug or a check."""

import ast
import contextlib
import json
from collections.abc import Iterator

from ...handout.required_files import is_same_code
from ...model.assignment import Assignment
from ...model.errors import AssignmentError
from ...source.program import Assignment as Binding
from ...source.program import Import, main_program
from ...source.scopes import Definition, Function
from .checker_settings import called_names, trees_of
from .copies import find_copy

_RUN = 3  # this many lines of code in a row are no coincidence
_TELLING = 45  # characters that such a run must have
Run = tuple[str, ...]


def refuse_leaks(assignment: Assignment, handout: dict[str, bytes]) -> None:
    """Raise if a file of the handout holds something secret, even in a comment."""
    public = {name: _text(name, data) for name, data in handout.items()
              if not name.startswith("checker/") and name != "check.py"}
    for name, secret, lines in _leaks(assignment, public):
        raise AssignmentError(f"The handout's {name} would give away {secret}:\n    "
                              + "\n    ".join(lines[:_RUN]) + "\nRemove that from starter/.")


def _leaks(assignment: Assignment, public: dict[str, bytes]) -> Iterator[tuple[str, str, Run]]:
    runs = {name: _runs(_lines(data)) for name, data in public.items()}
    for secret, secret_runs in _secrets(assignment, public):
        yield from ((name, secret, min(secret_runs & found))
                    for name, found in runs.items() if secret_runs & found)
    # An answer may be too short for a run, or have other names, so it is also sought whole.
    called, provided = called_names(assignment), assignment.settings.files.provided
    others = {name: data for name, data in public.items() if name not in provided}
    for file, tree in trees_of(assignment.solution).items():
        outline = {file: public.get(file, b"")}
        answers: list[ast.Module | Definition] = [tree, *(
            node for node in tree.body
            if isinstance(node, Definition) and node.name in called.get(file, ())
        )]
        for answer in answers:
            if not find_copy(answer, outline, in_comments=False):  # or it is meant as given
                if name := find_copy(answer, others):
                    yield name, f"solution/{file}", tuple(ast.unparse(answer).splitlines())


def _text(name: str, data: bytes) -> bytes:
    """Return a file's content, with a notebook's cells as lines."""
    with contextlib.suppress(ValueError, LookupError, TypeError):
        if name.endswith(".ipynb"):
            return "\n".join("".join(cell["source"]) for cell in json.loads(data)["cells"]).encode()
    return data


def _secrets(assignment: Assignment, handout: dict[str, bytes]) -> Iterator[tuple[str, set[Run]]]:
    given: set[Run] = set()
    solution = assignment.solution
    # An outline may share code with the solution, as long as it is not all of it.
    if not all(is_same_code(name, solution[name], handout.get(name, b"")) for name in solution):
        given = given.union(*(_runs(_code(handout.get(name, b""), True)) for name in solution))
    for name in assignment.settings.files.provided:
        # Unless it is the solution under another name.
        if not any(is_same_code(name, data, handout[name]) for data in solution.values()):
            given |= _runs(_lines(handout[name]))
    for name, data in solution.items():
        yield f"solution/{name}", _runs(_code(data, with_program=True)) - given
    for bug in assignment.bugs:
        yield f"the bug {bug.name!r}", _runs(_code(assignment.with_bug(bug)[bug.file])) - given
    for name, path in assignment.files.items():
        if not name.startswith(("starter/", "solution/")):
            if name.endswith(".py"):
                yield name, _runs(_code(path.read_bytes())) - given
            elif name in ("bugs.toml", "quiz.txt"):
                yield name, _runs(_lines(path.read_bytes()))


def _lines(data: bytes) -> list[str]:
    text = data.decode("utf-8-sig", "replace")
    lines = (line.lstrip(" \t#>.").strip() for line in text.splitlines())
    return [line for line in lines if line]


def _code(data: bytes, with_program: bool = False) -> list[str]:
    """Return the lines inside functions, without docstrings, and perhaps a script's own."""
    inside: set[int] = set()
    for tree in trees_of({".py": data}).values():
        for node in ast.walk(tree):
            if isinstance(node, Function):
                body = node.body[bool(ast.get_docstring(node)):]
                inside.update(range(body[0].lineno, (node.end_lineno or 0) + 1) if body else ())
                inside.add(node.lineno)
        for part in tree.body if with_program and main_program(tree) else ():
            if not isinstance(part, Definition | Import) and not _is_fixed(part):
                inside.update(range(part.lineno, (part.end_lineno or 0) + 1))
    lines = data.splitlines()
    return _lines(b"\n".join(lines[number - 1] for number in sorted(inside)))


def _is_fixed(statement: ast.stmt) -> bool:
    """Say whether this is a docstring or a table, which an assignment's text may well dictate."""
    value = statement.value if isinstance(statement, Binding | ast.Expr) else None
    return value is not None and not any(isinstance(node, ast.Name) for node in ast.walk(value))


def _runs(lines: list[str]) -> set[Run]:
    runs = (tuple(lines[start:start + _RUN]) for start in range(len(lines) - _RUN + 1))
    return {run for run in runs if len("".join(run)) >= _TELLING}
