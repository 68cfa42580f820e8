"""The calls that a solution's own program makes of a function.

With no annotation, only they show that `read_rows` hands `show_rows` records of five items.
"""

import copy
import io
import sys
from collections.abc import Callable, Iterator
from types import FrameType
from typing import Any

from ..cases.case import Case
from ..cases.task import Task
from ..cases.values import Code, is_literal, parts, written
from ..source.scopes import Function
from .explorer import Explorer, Trial
from .forms import COLLECTIONS, FIELD, ITEM, KEY, NUMBERS, Form
from .solution_versions import Versions
from .subject import Subject
from .target import Program, name_of

_MOST_CALLS, _MOST_OF_A_RUN = 300, 6
_LONGEST = 3000  # characters of a call
_WHOLES = (*COLLECTIONS.values(), dict)


def program_calls(subject: Subject, folder: str, tell: Callable[[int], None]) -> list[Case]:
    """Return them, unless what the function's own code shows of its parameters is enough."""
    program, function = subject.program, subject.program.target
    if program.task.kind != "function" or not isinstance(function, Function):
        return []
    forms = [one.form for one in subject.flow.parameters(function) if one.required]
    script = Program(Task("script", program.task.file, program.task.module),
                     {one.name: one for one in program.sources.values()})
    if not any(map(_is_guessed, forms)) or function not in script.reached or not any(
        name_of(one) in ("input", "open", "argv") for one in script.nodes
    ):
        return []
    with Versions(script, folder, tell) as versions:
        explorer = Explorer(Subject(script, [], subject.data), versions)
        explorer.sample()
        if (calls := _calls(explorer, function)) and _all_fit(forms, calls):
            return []
        explorer.explore()
        return [] if _all_fit(forms, calls := _calls(explorer, function)) else calls


def has_structure(calls: list[Case]) -> bool:
    """Say whether they pass records or the like, which have too many rules to be varied."""
    return any(isinstance(inner, _WHOLES) for case in calls for one in case.arguments
               for inner in parts(one)[1:])


def _is_guessed(form: Form) -> bool:
    return not form.examples and not form.built and form.kind != "open file" and (
        "unknown" in form.marks or bool(form.parts) and any(
            "annotated" not in one.marks for one in form.walk()))


def _all_fit(forms: list[Form], calls: list[Case]) -> bool:
    return all(_fits(*pair) for case in calls for pair in zip(forms, case.arguments))


def _fits(form: Form, value: Any) -> bool:
    """Say whether the search would make such a value by itself."""
    kind = type(value).__name__
    if value is None or isinstance(value, Code):
        return True
    if "unknown" in form.marks or form.kind not in (NUMBERS if kind in NUMBERS else (kind,)):
        return "annotated" in form.marks or form.kind == "one of"
    if isinstance(value, dict):
        return all(_fits(form.parts.get(KEY, Form(kind="str")), key) and _fits(
            form.parts.get((FIELD, key)) or form.parts.get(ITEM, Form()), one)
            for key, one in value.items())
    if "row" in form.marks and len(value) != form.size:
        return False
    return kind not in COLLECTIONS or all(
        _fits(form.piece(at) or Form(), one) for at, one in enumerate(value))


def _calls(explorer: Explorer, function: Function) -> list[Case]:
    """An unusual run may pass what a student's program would keep from the function."""
    usual = min((one.oddities for one in explorer.trials), key=len, default=frozenset())
    runs = sorted((one for one in explorer.trials if one.oddities <= usual),  # as an empty line
                  key=lambda one: one.case.size)
    found = [*dict.fromkeys(case for run in runs for case in _made_in(run, explorer, function))]
    return found[::len(found) // _MOST_CALLS + 1]


def _made_in(run: Trial, explorer: Explorer, function: Function) -> Iterator[Case]:
    given: list[list[Any]] = []
    names = [one.arg for one in function.args.args]

    def note(frame: FrameType, event: str, _: object) -> None:
        if event == "call" and frame.f_code.co_name == function.name and frame.f_back and (
            frame.f_back.f_code is not frame.f_code and len(given) < _MOST_OF_A_RUN
        ):
            given.append([_as_argument(frame.f_locals.get(name)) for name in names])

    sys.setprofile(note)
    try:
        explorer.versions.run(explorer.versions.watched, run.case, 2 * run.ticks + 100)
    finally:
        sys.setprofile(None)
    for values in given:
        if all(one is not ... for one in values):
            call = Case.of_call(explorer.subject.program.task.module, function.name, values)
            yield Case(call.steps, call.imports, files=tuple(
                one for one in run.case.files if repr(one[0]) in call.text))


def _as_argument(value: Any) -> Any:
    """Return a copy that a case can show, or else `...`."""
    if isinstance(value, io.TextIOWrapper) and value.mode == "r" and not value.closed:
        return ... if value.buffer.tell() else Code(f"open({value.name!r})")
    is_short = sys.getsizeof(value) < _LONGEST and is_literal(value) and (
        len(written(value)) < _LONGEST)
    return copy.deepcopy(value) if is_short else ...
