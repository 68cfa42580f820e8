"""The checks as an instructor calls them. docs/writing-checks.md explains each argument."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from ...cases.compare import Same
from ...cases.task import ALL, Kind, Rules, Task
from ...engine.student import Student
from ...engine.workbench import Workbench
from ...feedback.names import suggestion
from ...feedback.text import show
from ...model.errors import GraderFault
from ...sandbox.protocol.folders import module_name
from ...source.notebook import python_name
from .given import Errors, Subjects, rules_from, words_in
from .grading import grade
from .keeping import Request


def check_function(
    student: Student, name: str, inputs: Any = None, *, same: Same | None = None, public: int = 0,
    partial: bool = False, raises: Errors = (), changes: bool = False, copies: bool = False,
    attributes: Iterable[str] | None = None, exact: bool = False, any_order: bool | str = False,
    may_change: bool = False, messages: Iterable[str] = (), questions: Iterable[str] = (),
    printed: bool = True, prompts: bool = True, helpers: Iterable[str] = (),
    any_words: Iterable[str] = (), add: Iterable[Any] = (), strike: Iterable[str] = (),
) -> None:
    """Pass if the function `name`, such as "stats.median", does what the solution's does."""
    task = task_for(student, "function", name)
    rules = rules_from(task, raises, bool(changes), bool(copies), attributes, exact,
                       bool(any_order), bool(may_change), messages,
                       {name.rpartition(".")[2]: questions} if questions else {})
    rules = replace(rules, has_same=same is not None, any_inner_order=any_order == "nested",
                    printed=bool(printed), prompts=bool(prompts),
                    helpers=words_in(helpers, "helpers"),
                    any_words=words_in(any_words, "any_words"))
    grade(student, Request(replace(task, rules=rules), inputs, same, public, partial, add, strike))


def check_class(
    student: Student, name: str | list[str], inputs: Iterable[str] | None = None, *,
    public: int = 0, partial: bool = False, raises: Errors | Mapping[str, Errors] = (),
    changes: Subjects = (), copies: Subjects = (), attributes: Iterable[str] | None = None,
    exact: bool = False, any_order: Subjects = (), may_change: Subjects = (),
    messages: Iterable[str] = (), questions: Mapping[str, Iterable[str]] | None = None,
    prompts: bool = True, helpers: Iterable[str] = (), add: Iterable[str] = (),
    strike: Iterable[str] = (), any_words: Iterable[str] = (),
) -> None:
    """Pass if the class `name`, such as "bank.Account", does what the solution's does.

    A list names functions that share a global variable. They are used as an object's methods are.
    """
    is_group = isinstance(name, list | tuple) and bool(name)
    task, *others = (task_for(student, "class", one) for one in (name if is_group else [name]))
    if any(one.file != task.file for one in others):
        raise GraderFault("check_class: the functions in a list must be in one file.")
    task = replace(task, functions=tuple(one.name for one in (task, *others)) * is_group)
    rules = rules_from(task, raises, changes, copies, attributes, exact, any_order, may_change,
                       messages, questions or {})
    rules = replace(rules, prompts=bool(prompts), helpers=words_in(helpers, "helpers"),
                    any_words=words_in(any_words, "any_words"))
    grade(student, Request(replace(task, rules=rules), inputs, None, public, partial, add, strike))


def check_script(
    student: Student, file: str, inputs: Iterable[Any] | None = None, *, public: int = 0,
    partial: bool = False, exact: bool = False, printed: bool = True, exit_status: bool = False,
    stderr: bool = False, prompts: bool = True, any_order: bool = False,
    any_words: Iterable[str] = (), add: Iterable[Any] = (), strike: Iterable[str] = (),
) -> None:
    """Pass if `python file` prints, writes and draws what the solution does."""
    programs, file = Workbench(student).assignment.solution, python_name(str(file))
    if file not in programs:
        raise GraderFault(f"check_script: the solution has no {file!r} among the files that "
                          f"students upload. {suggestion(file, programs)}")
    task = Task("script", file, module_name(file), rules=Rules(
        exact=bool(exact), printed=printed, exit_status=bool(exit_status), stderr=bool(stderr),
        prompts=bool(prompts), any_order=(ALL,) * bool(any_order),
        any_words=words_in(any_words, "any_words")))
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
