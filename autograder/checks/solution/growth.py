"""The check that work grows no faster than the solution's. It counts, and never times."""

import functools
from collections.abc import Callable
from typing import Any

from ...cases.case import Case
from ...cases.compare import Comparison
from ...cases.observation import Observation
from ...cases.task import PASSED, Task
from ...engine.proxies.bridge import Bridge, Raw
from ...engine.student import Student
from ...engine.workbench import Workbench
from ...feedback.finding import Finding
from ...feedback.problems import Stopped
from ...feedback.text import clip
from ...feedback.topics import WRONG_ANSWERS, Topic
from ...model.errors import Failure, GraderFault
from ...sandbox.protocol.case_actions import COUNT_WORK
from ...source.file import source_of
from .entries import task_for
from .given import cases_from
from .keeping import key_for

_SIZES = [2**power for power in range(1, 11)]
_SOLUTION_WORK = 150_000  # a size that takes the solution more is not tried
_FIRST_WORK, _SPARE_WORK = 3_000_000, 50_000  # a table may be made, whatever the size
_SPAN = 3  # doublings of the size, over which growth is measured
# Over those, one more factor of log n gives at most 1.5, of its square root 2.8, and of n 8.
_FASTER = 2.2
_MERELY_SLOWER, _PLAINLY_SLOWER = 3, 30  # times the solution's work
_GROWS = Topic("grows_too_fast", "The work grows too fast")
Row = tuple[int, int, int]  # a size, the student's work, and the solution's


def check_growth(
    student: Student, name: str, inputs: Callable[[int], tuple[Any, ...]] | None = None
) -> None:
    """Pass if the function is right on large inputs, with work that grows as the solution's does.

    `inputs` gives the arguments for a size. With None, they are made from the annotations.
    """
    bench, task = Workbench(student), task_for(student, "function", name)
    if inputs is not None and not callable(inputs):
        raise GraderFault("The inputs of check_growth must be a function from a size to a tuple of "
                          "arguments, such as `lambda n: (list(range(n)),)`.")
    key, prepared = f"growth of {key_for(student, bench, task)}", bench.assignment.prepared
    kept = prepared.get(key, lambda: _solved(bench, task, inputs))
    prepared.remarks[key] = f"The work of {task} is counted up to size {kept[-1][0]:,}."
    student.source(task.file)
    bench.load_error(task.file)
    functools.reduce(getattr, task.name.split("."), student.module(task.module))
    with bench.student_worker(seconds=4 * bench.settings.limits.seconds) as bridge:
        _judge(bench, bridge, task, kept,
               not inputs and (task.file, task.name) in student.memory.get(PASSED, ()))


def _work(bridge: Bridge, case: Case, most: int) -> tuple[Observation, int]:
    seen, work = bridge.request(COUNT_WORK, Raw(case.to_data()), most)
    if work > most:
        bridge.disconnect()
    return seen, work


def _solved(bench: Workbench, task: Task, inputs: Callable[[int], Any] | None) -> list[Any]:
    """Return each size, with the solution's worst work, and its cases and runs by shape."""
    from .sized import sized_inputs

    source = source_of(task.file, bench.assignment.solution[task.file])
    shapes = dict(enumerate([inputs] if inputs else sized_inputs(task, source)))
    found: list[Any] = []
    with bench.solution_worker(seconds=10 * bench.settings.limits.seconds) as bridge:
        for size in _SIZES:
            runs, works = {}, []
            for shape, arguments in shapes.items():
                [case] = cases_from(task, [arguments(size)])
                seen, work = _work(bridge, case, _SOLUTION_WORK)
                if not seen.problem:
                    runs[shape] = [case.to_data(), seen.to_data()]
                    works.append(work)
            if max(works, default=0) > _SOLUTION_WORK:
                break
            found += [[size, max(works), runs]] if works else []
    if len(found) <= _SPAN:
        raise GraderFault(
            f"check_growth needs the solution's {task} to answer on at least {_SPAN + 1} of the "
            f"sizes 2, 4, 8 and so on, within {_SOLUTION_WORK:,} steps. Give it other `inputs`.")
    return found


def _judge(bench: Workbench, bridge: Bridge, task: Task, kept: list[Any], is_right: bool) -> None:
    """If an earlier check has shown that the code `is_right`, only its work is judged."""
    solved = [{shape: (Case.from_data(case), Observation.from_data(seen))
               for shape, (case, seen) in runs.items()} for _, _, runs in kept]
    comparison = Comparison.of(task.rules, (pair for some in solved for pair in some.values()))
    rows: list[Row] = []
    answers: set[str] = set()
    first_wrong = None
    for (size, wanted, _), cases in zip(kept, solved):
        most = _FIRST_WORK
        if rows:
            most = _SPARE_WORK + 10 * max(row[1] * wanted // max(1, row[2]) for row in rows)
        works, wrong = [], []
        for case, right in cases.values():
            try:
                seen, work = _work(bridge, case, most)
            except Stopped as stop:
                raise bench.failure(f"On an input of size {size:,}, {task}", stop) from None
            if work > most:
                raise _too_fast(task, [*rows, (size, most, wanted)], stopped=True)
            raised = seen.last.raised
            if raised and raised.kind == "RecursionError" and len(rows) > _SPAN:
                return _require_slow_growth(task, rows, _MERELY_SLOWER)  # as right recursion may
            answers.add(repr(seen.last))
            mismatch = comparison.mismatch(case, right, seen)
            if mismatch and mismatch.part not in ("changed", "shared"):
                wrong.append((size, case, raised))
                first_wrong = first_wrong or wrong[0]
            else:
                works.append(work)
        # A made shape may be one that the task rules out, such as an unsorted list.
        if not works and is_right:
            return _require_slow_growth(task, rows, _MERELY_SLOWER)
        if not works:
            raise _wrong(bench, task, *wrong[0])
        rows.append((size, max(works), wanted))
        _require_slow_growth(task, rows, _PLAINLY_SLOWER)
    if first_wrong and len(answers) == 1 and not is_right:
        raise _wrong(bench, task, *first_wrong)
    _require_slow_growth(task, rows, _MERELY_SLOWER)


def _require_slow_growth(task: Task, rows: list[Row], slower: int) -> None:
    # A few steps more keep the smallest counts from deciding anything.
    shares = [(yours + 3) / (wanted + 3) for _, yours, wanted in rows]
    if len(rows) > _SPAN and shares[-1] > max(slower, _FASTER * shares[-1 - _SPAN]) and (
        slower == _MERELY_SLOWER or rows[-1][1] > _SPARE_WORK
    ):
        raise _too_fast(task, rows, stopped=False)


def _too_fast(task: Task, rows: list[Row], stopped: bool) -> Failure:
    rows = rows[-1 - _SPAN:]
    lines = [f"    size {size:>5,}: {yours:>9,} steps, where about {wanted:,} are enough"
             for size, yours, wanted in rows]
    if stopped:
        lines[-1] = f"    size {rows[-1][0]:>5,}: stopped after {rows[-1][1]:,} steps"
    return Failure(Finding(
        f"The work of {task} grows too fast as its input grows.",
        details=(*lines, "A step is a call, a pass of a loop, or an item that `in`, a slice or a "
                         "method of a list goes through."),
        hint="look for an answer that is worked out again and again, a loop inside a loop, or a "
             "search through a list inside a loop.", topic=_GROWS))


def _wrong(bench: Workbench, task: Task, size: int, case: Case, raised: Any) -> Failure:
    ran = case.name if len(case.name) < 200 else f"On an input of size {size:,}, {task}"
    if raised:
        return bench.failure(ran, raised)
    return Failure(Finding(ran=clip(ran, 200), happened="gave a wrong answer",
                           details=("The work is judged only for right answers.",),
                           topic=WRONG_ANSWERS))
