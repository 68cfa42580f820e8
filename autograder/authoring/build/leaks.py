"""Refuses a handout that would give away the solution, a known bug or a check."""

import ast
import re
from collections.abc import Iterator
from itertools import chain

from ...handout.required_files import is_same_code
from ...model.assignment import UPLOADS, Assignment, as_graded
from ...model.errors import AssignmentError
from ...source.file import source_of
from ...source.notebook import SUFFIX, read_document
from ...source.program import Assignment as Binding
from ...source.program import Import, main_program
from ...source.scopes import Definition, Function
from .checker_settings import called_names, trees_of
from .copies import find_copy
from .disguises import INSIDE, is_compiled, readable_forms, strings_in

_RUN = 3  # this many lines of code in a row are no coincidence
_TELLING = 45  # characters that such a run must have
_MOST_CODE = 1_000_000  # bytes. A larger file is data, and is searched only for runs.
_MARKED_SOLUTION = re.compile(r"(?m)^.*# *(BEGIN SOLUTION|BEGIN HIDDEN TESTS|SOLUTION *$)")
_EXAMPLE = re.compile(rb"(?m)^[ \t]*(?:>>>|\.\.\.) .*")
Run = tuple[str, ...]


def refuse_leaks(assignment: Assignment, handout: dict[str, bytes]) -> None:
    """Raise if the handout, or a data file that student code can read, holds something secret."""
    given = {name: data for name, data in handout.items()
             if not name.startswith("checker/") and name != "check.py"}
    data = {name: assignment.supplied[name] for name in assignment.data_files
            if name not in assignment.settings.files.data and name not in given}
    public = {inner: text for name, content in {**data, **given}.items()
              for inner, text in readable_forms(name, content)}
    for name, secret, lines in chain(_leaks(assignment, public), _in_notebooks(assignment)):
        name = source_of(name, public.get(name, b"")).title
        where, step = (
            (f"The data file {name}", "Name the data files one by one in assignment.toml.")
            if name.partition(INSIDE)[0] in data
            else (f"The handout's {name}", "Remove that from starter/."))
        raise AssignmentError("\n    ".join([f"{where} would give away {secret}:", *lines[:_RUN]])
                              + f"\n{step}")


def _leaks(assignment: Assignment, public: dict[str, bytes]) -> Iterator[tuple[str, str, Run]]:
    secrets = list(_secrets(assignment, public))
    starts = {run[0] for _, secret_runs in secrets for run in secret_runs}
    runs = {name: _runs(_lines(data), starts) for name, data in public.items()}
    for secret, secret_runs in secrets:
        yield from ((name, secret, min(secret_runs & found))
                    for name, found in runs.items() if secret_runs & found)
    # An answer may be too short for a run, or have other names, so it is also sought whole.
    called, provided = called_names(assignment), assignment.settings.files.provided
    others = {name: data for name, data in public.items()
              if name not in provided and len(data) < _MOST_CODE}
    for name, data in public.items():
        if b'"grader_fault"' in data and b'"max_score"' in data:
            yield name, "the checks", ("It holds the results of a grading.",)
        for file in assignment.solution if is_compiled(data) and name not in provided else ():
            if all(word.encode() in data for word in called.get(file, [file.rpartition("/")[2]])):
                yield name, f"solution/{file}", ("Compiled code can be imported, and read back.",)
    for path, tree in trees_of(_right_answers(assignment)).items():
        file = next((name for name in assignment.solution if path.endswith(f"/{name}")), path)
        outline = {file: public.get(file, b"")}
        answers: list[ast.Module | Definition] = [tree, *(
            node for node in tree.body
            if isinstance(node, Definition) and node.name in called.get(file, ())
        )]
        for answer in answers:
            if not find_copy(answer, outline, in_comments=False):  # or it is meant as given
                if holder := find_copy(answer, others):
                    yield holder, path, tuple(ast.unparse(answer).splitlines())


def _in_notebooks(assignment: Assignment) -> Iterator[tuple[str, str, Run]]:
    """Find what is left when a starter is made by deleting code from a copy of the solution."""
    starter, solution = assignment.part("starter"), assignment.part("solution")
    for name in (name for name in solution if name.endswith(SUFFIX) and name in starter):
        solved = dict(_code_cells(name, solution[name]))
        for code, shown in _code_cells(name, starter[name]):
            if marked := _MARKED_SOLUTION.search(code):
                yield name, f"solution/{name}", (marked[0].strip(),)
            if shown and code not in solved and shown in solved.values():
                yield name, f"an output of solution/{name}", (
                    shown[:200], "(To show what is expected, write it in a text cell.)")


def _code_cells(name: str, data: bytes) -> Iterator[tuple[str, str]]:
    """Yield each cell's code, with the output that was saved."""
    for cell in read_document(name, data)["cells"]:
        if cell.get("cell_type") == "code":
            shown = [one.get("text") or one.get("data") for one in cell.get("outputs", ())]
            yield "".join(cell.get("source", "")), "".join(strings_in(shown)).strip()


def _right_answers(assignment: Assignment) -> dict[str, bytes]:
    others = {f"also_right/{name}": data
              for name, data in as_graded(assignment.part("also_right")).items()}
    return {**{f"solution/{name}": data for name, data in assignment.solution.items()}, **others}


def _secrets(assignment: Assignment, handout: dict[str, bytes]) -> Iterator[tuple[str, set[Run]]]:
    given: set[Run] = set()
    solution = assignment.solution
    # An outline may share code with the solution, as long as it is not all of it.
    if not all(is_same_code(name, solution[name], handout.get(name, b"")) for name in solution):
        given = given.union(*(_runs(_outline(handout.get(name, b""), data))
                              for name, data in solution.items()))
    for data in solution.values():  # A demonstration may repeat a docstring's examples.
        given |= _runs(_lines(b"\n".join(_EXAMPLE.findall(data))))
    for name in assignment.settings.files.provided:
        # Unless it is the solution under another name.
        if not any(is_same_code(name, data, handout[name]) for data in solution.values()):
            given |= _runs(_lines(handout[name]))
    for name, data in _right_answers(assignment).items():
        yield name, _runs(_code(data, with_program=True)) - given
    for bug in assignment.bugs:
        yield f"the bug {bug.name!r}", _runs(_code(assignment.with_bug(bug)[bug.file])) - given
    for name, path in assignment.files.items():
        if not name.startswith(UPLOADS) and name not in assignment.data_files:
            if name.endswith(".py"):
                yield name, _runs(_code(path.read_bytes())) - given
            elif name in ("bugs.toml", "quiz.txt"):
                yield name, _runs(_lines(path.read_bytes()))


def _lines(data: bytes) -> list[str]:
    lines = (line.lstrip(" \t#>.").strip() for line in source_of("", data).lines)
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
        for node in ast.walk(tree):  # the task must give students the text of a menu, too
            if isinstance(node, Binding) and _is_fixed(node) or isinstance(
                node, ast.Constant | ast.JoinedStr
            ):
                inside.difference_update(range(node.lineno + 1, (node.end_lineno or 0) + 1))
    lines = source_of(".py", data).lines
    return _lines("\n".join(lines[number - 1] for number in sorted(inside)).encode())


def _outline(data: bytes, solution: bytes) -> list[str]:
    """Return a starter's lines of code, and those of its comments that the solution has too."""
    source, kept = source_of(".py", data), set(map(str.strip, source_of(".py", solution).lines))
    if not source.parses:
        return []
    prose = {line for node in source.nodes
             if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
             for line in range(node.lineno, (node.end_lineno or 0) + 1)}
    lines = (line.strip() for at, line in enumerate(source.lines, 1) if at not in prose)
    return _lines("\n".join(line for line in lines if line[:1] != "#" or line in kept).encode())


def _is_fixed(statement: ast.stmt) -> bool:
    """Say whether this is a docstring or a table, which an assignment's text may well dictate."""
    value = statement.value if isinstance(statement, Binding | ast.Expr) else None
    return value is not None and not any(isinstance(node, ast.Name) for node in ast.walk(value))


def _runs(lines: list[str], starts: set[str] | None = None) -> set[Run]:
    runs = (tuple(lines[at:at + _RUN]) for at in range(len(lines) - _RUN + 1)
            if starts is None or lines[at] in starts)
    return {run for run in runs if len("".join(run)) >= _TELLING}
