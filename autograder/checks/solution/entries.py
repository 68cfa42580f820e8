"""The checks as an instructor calls them. docs/writing-checks.md explains each argument."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from ...cases.compare import Same
from ...cases.task import Kind, Rules, Task
from ...engine.student import Student
from ...engine.workbench import Workbench
from ...feedback.names import suggestion
from ...feedback.text import show
from ...model.errors import GraderFault
from ...sandbox.protocol.folders import module_name
from ...source.notebook import python_name
from .given import Errors, Subjects, rules_from
from .grading import grade
from .keeping import Request


def check_function(
    student: Student, name: str, inputs: Any = None, *, same: Same | None = None, public: int = 0,
    partial: bool = False, raises: Errors = (), changes: bool = False, copies: bool = False,
    attributes: Iterable[str] | None = None, exact: bool = False, any_order: bool = False,
    may_change: bool = False, add: Iterable[Any] = (), strike: Iterable[str] = (),
) -> None:
    """Pass if the function `name`, such as "stats.median", does what the solution's does."""
    task = task_for(student, "function", name)
    rules = rules_from(name, raises, bool(changes), bool(copies), attributes, exact,
                       bool(any_order), bool(may_change))
    rules = replace(rules, has_same=same is not None)
    grade(student, Request(replace(task, rules=rules), inputs, same, public, partial, add, strike))


def check_class(
    student: Student, name: str, inputs: Iterable[str] | None = None, *, public: int = 0,
    partial: bool = False, raises: Errors | Mapping[str, Errors] = (), changes: Subjects = (),
    copies: Subjects = (), attributes: Iterable[str] | None = None, exact: bool = False,
    any_order: Subjects = (), may_change: Subjects = (), add: Iterable[str] = (),
    strike: Iterable[str] = (),
) -> None:
    """Pass if the class `name`, such as "bank.Account", does what the solution's does."""
    task = task_for(student, "class", name)
    rules = rules_from(name, raises, changes, copies, attributes, exact, any_order, may_change)
    grade(student, Request(replace(task, rules=rules), inputs, None, public, partial, add, strike))


def check_script(
    student: Student, file: str, inputs: Iterable[Any] | None = None, *, public: int = 0,
    partial: bool = False, exact: bool = False, printed: bool = True, add: Iterable[Any] = (),
    strike: Iterable[str] = (),
) -> None:
    """Pass if `python file` prints, writes and draws what the solution does."""
    programs, file = Workbench(student).assignment.solution, python_name(str(file))
    if file not in programs:
        raise GraderFault(f"check_script: the solution has no {file!r} among the files that "
                          f"students upload. {suggestion(file, programs)}")
    task = Task("script", file, module_name(file), rules=Rules(exact=bool(exact), printed=printed))
    grade(student, Request(task, inputs, None, public, partial, add, strike))


def task_for(student: Student, kind: Kind, name: object) -> Task:
    """Return the task for a dotted name, or tell the instructor what is wrong with it."""
    solution = Workbench(student).assignment.solution
    files = {module_name(file): file for file in solution if file.endswith(".py")}
    if not isinstance(name, str) or "." not in name:
        raise GraderFault(f'The check needs a name in quotes, such as "stats.median" for the '
                          f"{kind} median in stats.py, and not {show(name)}.")
    module = max((one for one in files if name.startswith(f"{one}.")), key=len, default=None)
    if module is None:
        wanted = name.rpartition(".")[0]
        raise GraderFault(f"{name}: no module {wanted} is both in solution/ and under [files] in "
                          f"assignment.toml. {suggestion(wanted, files)}")
    return Task(kind, files[module], module, name[len(module) + 1:])
