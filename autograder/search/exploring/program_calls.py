"""The calls that a solution's own program makes of a function.

With no annotation, only they show that `read_rows` hands `show_rows` records of five items.
"""

import copy
import io
import sys
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from types import FrameType
from typing import Any

from ...cases.case import Case
from ...cases.task import Task
from ...cases.values import Code, is_literal, parts, written
from ...source.file import module_name
from ...source.scopes import Function
from ..composing.subject import Subject
from ..forms import COLLECTIONS, FIELD, ITEM, KEY, NUMBERS, Form
from ..task.target import Program, name_of
from ..versions.solution_versions import Versions

_MOST_OF_A_RUN, _MOST_STATEMENTS = 6, 300_000
_LONGEST = 3000  # characters of an argument
_WHOLES = (*COLLECTIONS.values(), dict)


def calling_program(program: Program, files: Iterable[str]) -> Program | None:
    """Return the script among `files` that calls a function, if a parameter has no clear type."""
    task, function = program.task, program.target
    if task.kind != "function" or not isinstance(function, Function) or all(
        one.annotation and name_of(one.annotation).lower() not in ("list", "dict", "tuple")
        for one in function.args.args
    ):
        return None
    scripts = (Program(Task("script", file, module_name(file)), program.all_files)
               for file in dict.fromkeys([task.file, *files]) if file in program.all_files)
    return next((one for one in scripts if function in one.reached
                 and not {"input", "open", "argv"}.isdisjoint(map(name_of, one.nodes))), None)


def program_calls(
    program: Program, runs: list[Case], folder: str, tell: Callable[[int], None]
) -> list[Case]:
    """Return the calls of a function in some runs of its script."""
    if not runs or not (script := calling_program(program, runs[0].program[:1])):
        return []
    with Versions(script, folder, tell) as versions:
        return [*dict.fromkeys(
            one for run in runs for one in _made_in(run, versions, program.task))]


def are_foreseen(calls: list[Case], subject: Subject) -> bool:
    """Say whether the search would make values of these types by itself."""
    function = subject.program.target
    forms = [one.form for one in subject.flow.parameters(function)] if function else []
    return all(_fits(*pair) for one in calls for pair in zip(forms, one.arguments))


def has_structure(calls: list[Case]) -> bool:
    """Say whether they pass records or the like, which have too many rules to be varied."""
    return any(isinstance(inner, _WHOLES) for case in calls for one in case.arguments
               for inner in parts(one)[1:])


def _fits(form: Form, value: Any) -> bool:
    kind = type(value).__name__
    if value is None or isinstance(value, Code) or form.built or form.kind in ("one of", "union"):
        return True
    if "unknown" in form.marks or form.kind not in (NUMBERS if kind in NUMBERS else (kind,)):
        return "annotated" in form.marks
    if isinstance(value, dict):
        return all(_fits(form.parts.get(KEY, Form(kind="str")), key) and _fits(
            form.parts.get((FIELD, key)) or form.parts.get(ITEM, Form()), one)
            for key, one in value.items())
    if "row" in form.marks and len(value) != form.size and not form.examples:
        return False
    return kind not in COLLECTIONS or all(
        _fits(form.piece(at) or Form(), one) for at, one in enumerate(value))


def _made_in(run: Case, versions: Versions, task: Task) -> Iterator[Case]:
    given: list[list[Any]] = []

    def note(frame: FrameType, event: str, _: object) -> None:
        code = frame.f_code
        if event == "call" and code.co_name == task.name and len(given) < _MOST_OF_A_RUN and (
            frame.f_back and frame.f_back.f_code is not code
        ):
            given.append([_as_argument(frame.f_locals.get(name))
                          for name in code.co_varnames[:code.co_argcount]])

    sys.setprofile(note)
    try:
        versions.run(versions.watched, run, _MOST_STATEMENTS)
    finally:
        sys.setprofile(None)
    for values in given:
        if ... not in values:
            call = Case.of_call(task.module, task.name, values)
            yield replace(call, files=tuple(one for one in run.files if repr(one[0]) in call.text))


def _as_argument(value: Any) -> Any:
    """Return a copy that a case can show, or else `...`."""
    file: Any = value
    if isinstance(value, io.TextIOWrapper) and not value.closed and not value.writable():
        return ... if not file.seekable() or file.buffer.tell() else Code(f"open({file.name!r})")
    try:
        is_short = sys.getsizeof(value) < 4 * _LONGEST and len(written(value)) < _LONGEST
    except RecursionError:  # it holds itself
        return ...
    return copy.deepcopy(value) if is_short and is_literal(value) else ...
