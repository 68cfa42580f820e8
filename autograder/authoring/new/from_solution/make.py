"""Puts the assignment together, tries it on its solution, and says what is left to do."""

import ast
import json
import sys
import textwrap
from collections.abc import Callable, Iterator
from pathlib import Path

from ....feedback.text import listing
from ....grader import Grader
from ....model.assignment import Assignment, load_assignment
from ....model.errors import AssignmentError
from ....model.outcome import Outcome
from ....model.settings import Limits
from ....model.upload import Upload
from ....source.scopes import Definition, Function
from ...shell import quoted
from ...verify.unreached import unseen
from ..folder import write_files
from ..from_notebook.starter_notebook import starter_notebook
from .checks_file import Checks
from .outline import Solution, is_recursive_helper
from .project import Project
from .starter import Starter
from .task_text import readme

_PYTHON = max((3, 13), min(sys.version_info[:2], (3, 14)))  # students' own is often this new
_NOTEBOOK_SECONDS = (10, 30, 90)
_SETTINGS = """\
title = {title}
functions = {functions}

[files]
{files}

[limits]
{limits}

[setup]
python = "{python}"
{setup}
[points]
# check id = points, in place of the check's @weight

[visibility]
# check id = "after_due_date"

# To require or forbid a way of writing the code, add a check that calls
# api.check_constructs(student, "*"), and for example:
# [constructs."*"]
# forbid = ["sorted", ".sort", "import"]
"""


def from_solution(paths: list[Path], to_provide: list[Path], folder: Path) -> None:
    """Fill the empty `folder` with an assignment in which students write the files at `paths`."""
    project, title = Project(paths, to_provide), folder.resolve().name
    checks, starters = Checks(project), {one: Starter(one) for one in project.solutions}
    for one in project.solutions:
        if not checks.subjects or not (one.definitions or one.has_program or one.lesson
                                       or one.variables):
            raise AssignmentError(
                f"{project.paths[one.file]} has nothing to grade: no function or class whose name "
                "begins with a letter, no program that prints, and no comment such as "
                "`# Store the sum in total`."
                + " If students get it, name it after --provide." * bool(paths[1:]))
    # A starter that extends a class of another file does not run without that file.
    lacking = [*project.helpers] * any(
        one.imported & project.helpers.keys() for one in starters.values())
    write_files(folder, {
        "checks.py": checks.text.encode(),
        **{f"solution/{one.file}": one.source.data if one.has_new_docstrings
           else project.paths[one.file].read_bytes() for one in starters},
        **{f"solution/{name}": data for name, data in project.helpers.items()},
        **{part + name: data for name, data in project.data.items() for part in ("", "starter/")},
        **{f"starter/{name}": data for name, data in project.provided.items()},
        **{f"starter/{one.file}": starter_notebook(one.lesson, starter.outline)
           if one.lesson else starter.text.encode() for one, starter in starters.items()},
        "starter/README.md": readme(title, project, project.files + lacking, [
            f"{name} = {value!r}" for one in starters.values() for name, value in one.values.items()
        ]).encode(),
    })

    def allow(seconds: float) -> None:
        text = _settings(title, project, seconds) + "".join(
            f"\n[constructs.{_toml(name)}]\n" + "".join(
                f"{key} = {_toml(some)}\n" for key, some in rule.items())
            for name, rule in checks.constructs.items())
        write_files(folder, {"assignment.toml": text.encode()})

    allow(_NOTEBOOK_SECONDS[0] if project.has_notebook else Limits().seconds)
    warnings, in_common = list[str](), list[str]()
    if absent := [name for name, installed in project.packages.items() if not installed]:
        left = ["Install what the solution imports, and check these names under [setup] in "
                f"assignment.toml: pip install {quoted(*absent)}"]
    else:
        if project.has_notebook:
            allow(_notebook_seconds(folder, allow))
        warnings, in_common, left = _try_on_solution(folder)
    print(f"Made {folder}, with a check for {listing(checks.subjects, 30)}.")
    print(f"Students upload {listing(project.files + lacking, 30)}." + "".join(
        f" They could not use the name {path.name}."
        for file, path in project.paths.items() if file != path.name))
    print("Work that is partly right earns part of a check's points.")
    _print_list("Read from your docstrings, and written into checks.py:", checks.readings)
    _print_list("Students may count on these. If one is not meant, say in the docstring what else "
                "may come:", in_common)
    _print_list("Not graded:",
                [*checks.left_free, *(said for one in starters for said in _not_graded(one))])
    _print_list("Good to know:", [
        *warnings, *(said for pair in starters.items() for said in _notes(*pair)),
        *_of_other_files(project)])
    _print_list("Left to fill in:", left)
    print("\nStudents get starter/. Describe the task in starter/README.md, then run:")
    print(f"  autograder build --assignment {quoted(folder.as_posix())}")


def _notebook_seconds(folder: Path, allow: Callable[[float], None]) -> float:
    """Return a time limit of which the solution's cells need no more than a quarter."""
    for seconds in _NOTEBOOK_SECONDS:
        allow(seconds / 4)
        if all(one.status == "passed" for one in _grade_solution(load_assignment(folder))):
            return seconds
    return _NOTEBOOK_SECONDS[1]


def _try_on_solution(folder: Path) -> tuple[list[str], list[str], list[str]]:
    """Grade the solution. Return warnings, what its cases share, and what the checks still need."""
    outcomes = _grade_solution(assignment := load_assignment(folder))
    left = [f"checks.py, test_{one.check.id}: "
            + (one.trace.rpartition("GraderFault: ")[2].strip() or one.message)
            for one in outcomes if one.status != "passed"]
    left += [need for needs in assignment.prepared.needs.values() for need in needs]
    remarks = assignment.prepared.remarks
    return ([remarks[key] for key in remarks if key.startswith("warning on ")],
            sum(assignment.prepared.in_common.values(), []), left)


def _grade_solution(assignment: Assignment) -> list[Outcome]:
    with Grader(assignment) as grader:
        return grader.checker.grade(Upload(assignment.solution)).outcomes


def _not_graded(solution: Solution) -> Iterator[str]:
    yield from solution.lesson.left_free if solution.lesson else ()
    if solution.too_late:
        yield (f"{listing(solution.too_late)}: the program asks for input first, so nothing can "
               "call that by itself. To grade it, move it to the top and run `new` again.")
    if recursive := [one.name for one in solution.source.nodes if isinstance(one, Function)
                     and one.name in solution.helper_methods and is_recursive_helper(one)]:
        yield (f"{listing(recursive)}: a recursive helper is not in the starter, and students need "
               "not have it. To grade it, name it in another docstring and run `new` again.")
    if bare := [name for name in solution.helpers + solution.helper_methods
                if name not in solution.too_late + recursive]:
        yield (f"No docstring describes {listing(bare)}, so students need not have "
               "that, and it is not in the starter. To grade it, give it one and run `new` again.")
    if given := [node.name for node in solution.given if isinstance(node, Definition)]:
        yield f"{listing(given, 30)}: your file marks that as given, so students get all its code."
    if solution.is_program and not solution.has_program:
        yield ("The main program, which seems only to try the rest out. To grade it, add a check "
               f'that calls api.check_script(student, "{solution.file}").')
    yield from () if solution.lesson else unseen(solution.source)


def _notes(solution: Solution, starter: Starter) -> Iterator[str]:
    if solution.has_new_docstrings:
        yield "The comment above each function is now its docstring, which students get to read."
    if "random" in solution.needs.imported:
        yield ("Where the solution uses chance, students may draw in any way that gives the same "
               "outcomes as often.")
    if solution.definitions and solution.has_program and not solution.loads_quietly:
        yield ("A function is graded only if it is defined before the program asks for input. "
               "The starter shows students where the program goes.")
    if starter.values:
        yield f"The README gives students the value of {listing([*starter.values])}."
    if solution.lesson:
        yield from solution.lesson.notes
    elif starter.left_out:
        yield (f"Not in the starter: {listing(starter.left_out)}. Copy in any that students need, "
               "or give their values in the README.")
    if bare := [node.name for node in solution.functions
                if not ast.get_docstring(node) and not solution.lesson]:
        yield f"No docstring tells students what these do: {listing(bare)}."


def _of_other_files(project: Project) -> Iterator[str]:
    if helpers := list(project.helpers):
        path = quoted(project.paths[project.files[0]].with_name(helpers[0]).as_posix())
        yield (f"The solution imports {listing(helpers)}, which students do not get. If they are "
               f"to write such a file, run `new` again with `--from {path}` added. If they are to "
               f"get it, add `--provide {path}`.")
    if given := [*project.provided, *project.data]:
        yield f"Students get {listing(given)}. In grading, your copy lies beside their code."


def _print_list(heading: str, items: list[str]) -> None:
    if items:
        print(f"\n{heading}")
    for item in dict.fromkeys(items):
        print("  - " + textwrap.indent(item, "    ").lstrip())


def _settings(title: str, project: Project, seconds: float) -> str:
    def lines(**lists: list[str]) -> str:
        return "".join(f"{key} = {_toml(names)}\n" for key, names in lists.items() if names)

    files = lines(required=project.files, optional=[*project.helpers],
                  provided=[*project.provided], data=[*project.data])
    functions = [node.name for one in project.solutions for node in one.functions]
    has_window = bool(project.imported & {"turtle", "tkinter"})
    limits = f"seconds = {seconds:g}   # for each check"
    if project.has_notebook:  # All its cells run in one check, and keep what they make.
        limits += f"\ntotal_seconds = {max(120, 3 * seconds):g}\nmemory_mb = 640"
    return _SETTINGS.format(
        title=_toml(title), functions=_toml(functions),
        files=files.rstrip(), limits=limits, python="{}.{}".format(*_PYTHON),
        setup=lines(pip=[*project.packages], apt=["python3-tk"] * has_window))


def _toml(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)
