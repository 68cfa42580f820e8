"""The ready-made check that compares a function with the solution's."""

import functools
import traceback
from collections import Counter
from pathlib import Path
from typing import Any

from ...engine.student import Student
from ...engine.workbench import Workbench
from ...feedback.finding import Finding
from ...feedback.names import suggestion
from ...feedback.text import show
from ...model.errors import Failure, GraderFault
from ...sandbox.protocol.folders import module_name
from .calling import Function
from .task import Case, Judge, Miss, Same, Task
from .trial import Run, Trial
from .values import parts

_DEEP = 900  # Python allows about 1,000 calls inside each other


def check_function(
    student: Student, name: str, inputs: Any = None, *, same: Same | None = None, public: int = 0
) -> None:
    """Pass if the function `name`, such as "stats.median", does what the solution's does.

    `inputs` are tuples of arguments, a Hypothesis strategy for them, or None to make them from
    the solution's annotations. `same(got, expected)` says whether an answer is right, and gets
    the arguments too if it takes a third. `public` calls go into the handout's check.py.
    """
    bench = Workbench(student)
    if same is not None and not callable(same):
        raise GraderFault("`same` must be a function of the student's answer and the solution's.")
    if type(public) is not int or public < 0:
        raise GraderFault(f"`public` must be a number of calls, such as 3, and not {show(public)}.")
    function, file = _find(bench, name)
    key = _key(student, bench, name)
    judge = bench.prepared(key, lambda: _prepare(bench, key, function, file, inputs, same, public))
    judge = Judge(judge.task, same)  # this submission's `same`, which may be a closure
    student.source(file)
    bench.load_error(file)
    trial = Trial(bench, judge)
    run = trial.run(judge.task.cases)
    if run.misses and _is_outdated(bench, judge, run.misses[0].case):
        arguments = [case.given.arguments for case in judge.task.cases]
        judge = Judge(Task(function, _ask(bench, function, file, arguments, same)["cases"]), same)
        trial = Trial(bench, judge)
        run = trial.run(judge.task.cases)
    complete = len(run.results) == len(judge.task.cases)
    if run.misses and not (inputs is None and complete and all(map(_is_too_deep, run.misses))):
        from .report import Report  # correct code never needs it

        raise Failure(*Report(bench, judge, trial, run).findings())
    if not complete:
        functools.reduce(getattr, function.name.split("."), student.module(function.module))
        raise Failure(Finding(f"{function} was no longer there after it had been called.",
                              hint="give no variable the name of your function."))
    _note_harmless(student, judge.task, run)


def _is_too_deep(miss: Miss) -> bool:
    """Say whether recursion met Python's limit on a large number, as right recursion may."""
    raised = miss.result.called.raised
    return bool(raised and raised.kind == "RecursionError") and any(
        type(part) in (int, float) and abs(part) >= _DEEP
        for part in parts(miss.case.given.arguments))


def _find(bench: Workbench, name: object) -> tuple[Function, str]:
    files = {module_name(file): file for file in bench.assignment.solution if file.endswith(".py")}
    if not isinstance(name, str) or "." not in name:
        raise GraderFault('check_function needs a name in quotes, such as "stats.median" for the '
                          f"function median in stats.py, and not {show(name)}.")
    module = max((one for one in files if name.startswith(f"{one}.")), key=len, default=None)
    if module is None:
        wanted = name.rpartition(".")[0]
        raise GraderFault(f"{name}: no module {wanted} is both in solution/ and under [files] in "
                          f"assignment.toml. {suggestion(wanted, files)}")
    return Function(module, name[len(module) + 1:]), files[module]


def _key(student: Student, bench: Workbench, name: str) -> str:
    """Name this use of check_function by where it stands, since a strategy has no stable name."""
    lines = [line for frame, line in traceback.walk_stack(None)
             if Path(frame.f_code.co_filename) in bench.assignment.check_files]
    place = f"function {name} in {bench.check.id} at {lines}"
    seen = student.memory.setdefault("uses of check_function", Counter())
    seen[place] += 1
    return f"{place}, use {seen[place]}"


def _ask(bench: Workbench, function: Function, file: str, inputs: Any, same: Same | None) -> Any:
    from .reference import prepare  # a built zip seldom needs it

    return prepare(bench, function, file, inputs, strict=same is None)


def _is_outdated(bench: Workbench, judge: Judge, case: Case) -> bool:
    """Say whether the solution itself would now fail, as on another Python or another day."""
    with bench.solution_worker() as bridge:
        result = judge.task.function.call(bridge, case.given)
    return not result.stopped and judge.miss(case, result) is not None


def _prepare(
    bench: Workbench, key: str, function: Function, file: str, inputs: Any, same: Same | None,
    public: int,
) -> Judge:
    prepared = bench.assignment.prepared
    kept = prepared.get(key, lambda: _ask(bench, function, file, inputs, same))
    judge = Judge(task := Task(function, kept["cases"]), same)
    if same:
        judge.require_fair()
    remarks = [kept["remark"]]
    if task.prints:
        remarks.append("The solution prints, so students must print the same.")
    if task.may_change:
        remarks.append("The solution changes an argument, so students " + (
            "must change it in the same way." if task.in_place else "may, but need not."))
    if public and bench.check.visibility != "visible":
        remarks.append("The check is not visible, so the handout gets none of its calls.")
    elif public:
        from .public import examples

        texts = examples(task, public, checked=same is None)
        prepared.examples[key] = "".join([f">>> import {function.module}\n", *texts])
        if len(texts) < public:
            remarks.append(f"Only {len(texts)} can be written as examples for the handout.")
        if same:
            remarks.append("check.py has no `same`, so it does not try these examples.")
    prepared.remarks[key] = " ".join(remarks)
    if kept["warning"]:
        prepared.remarks[f"warning on {key}"] = kept["warning"]
    return judge


def _note_harmless(student: Student, task: Task, run: Run) -> None:
    pairs = list(zip(task.cases, run.results))
    if not task.prints and any(result.printed.strip() for result in run.results):
        student.note(f"{task.function} prints. That costs nothing, but remove debugging prints "
                     "when you are done.")
    if not task.returns and any(result.value is not None for result in run.results):
        student.note(f"{task.function} returns a value. That costs nothing, but it need not.")
    if all(type(case.right.value) is bool for case in task.cases) and any(
        type(result.value) in (int, float) for _, result in pairs
    ):
        student.note(f"{task.function} returns numbers. They count, but return True or False.")
