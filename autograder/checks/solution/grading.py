"""Grades the student's code against a specification."""

import functools
from dataclasses import replace

from ...cases import pictures
from ...cases.case import Case
from ...cases.specification import Result, Specification
from ...cases.task import PASSED
from ...cases.values import parts
from ...engine.case_runner import observe
from ...engine.student import Student
from ...engine.workbench import Workbench
from ...feedback.answers import kind_of
from ...feedback.finding import Finding
from ...feedback.text import show
from ...model.errors import Failure, GraderFault
from .credit import credit_for
from .keeping import Request, specification_for
from .trial import Trial

_DEEP = 900  # Python allows about 1,000 calls inside each other
_MOST_KEPT = 20  # of the failed cases


def grade(student: Student, request: Request) -> None:
    """Pass, or raise the Failure that says where the student's code and the solution part."""
    if request.same is not None and not callable(request.same):
        raise GraderFault("`same` must be a function of the student's answer and the solution's.")
    if type(request.public) is not int or request.public < 0:
        raise GraderFault("`public` must be a number of cases, such as 3, and not "
                          f"{show(request.public)}.")
    bench, task = Workbench(student), request.task
    specification = specification_for(student, bench, request)
    student.source(task.file)
    if task.kind != "script":
        bench.load_error(task.file)
    results = _results(bench, specification, request)
    if _failed(results) and _is_outdated(bench, specification, _failed(results)[0]):
        from .solving import Solver

        anew = Solver(bench, task, request.same, set()).specification(
            [answer.case for answer in specification.answers])
        specification = replace(anew, given=specification.given)
        results = _results(bench, specification, request)
    if not _failed(results):
        if task.name:
            passed = student.memory.setdefault(PASSED, {})
            passed[task.file, task.name] = bench.check.visibility == "visible"
        return _note_harmless(student, specification, results)
    # If it is missing, that is the failure. Of several functions, the others may earn points.
    if task.name and not task.functions:
        functools.reduce(getattr, task.name.split("."), student.module(task.module))
    _fail(student, bench, specification, results, request)


def _results(bench: Workbench, specification: Specification, request: Request) -> list[Result]:
    trial = Trial(bench, specification)
    results = trial.run()
    if specification.task.kind in ("class", "script") and not results[-1].got.is_costly:
        results = trial.apart(results)
    if request.inputs is None:
        results = [replace(one, mismatch=None) if _is_too_deep(one) else one for one in results]
    return results


def _failed(results: list[Result]) -> list[Result]:
    return [result for result in results if result.mismatch]


def _is_too_deep(result: Result) -> bool:
    """Say whether recursion met Python's limit on a large number, as right recursion may."""
    mismatch = result.mismatch
    if not mismatch or mismatch.part != "raised" or mismatch.got.kind != "RecursionError":
        return False
    return any(type(part) in (int, float) and abs(part) >= _DEEP
               for part in parts(result.answer.case.arguments_at(mismatch.step)))


def _is_outdated(bench: Workbench, specification: Specification, result: Result) -> bool:
    """Say whether the solution itself would now fail, as on another Python."""
    if result.answer.odds:
        return False
    with bench.solution_worker() as bridge:
        [again] = observe(bridge, [result.answer.case])
    return not again.stop and specification.mismatch(result.answer, again) is not None


def _fail(
    student: Student, bench: Workbench, specification: Specification, results: list[Result],
    request: Request,
) -> None:
    trial, credit, scored = Trial(bench, specification), 0.0, results
    if request.partial:
        scored = trial.counted(results) if results[-1].got.is_costly else results
        credit = credit_for(specification, scored)
    failed: list[Case] = [result.answer.case for result in _failed(scored) or _failed(results)]
    # Less of an instructor's own typing may be typing that the task rules out.
    shrinks = request.task.kind == "class" or request.inputs is None
    raise Failure(*_explained(student, specification, results, shrinks), credit=credit,
                  cases={case.id: case.name for case in failed[:_MOST_KEPT]})


def _explained(
    student: Student, specification: Specification, results: list[Result], shrinks: bool
) -> list[Finding]:
    from ...cases.wording import finding_for  # right code needs none of these
    from ...diagnosis.failures import findings
    from .shortening import shortened

    bench, lead = Workbench(student), _failed(results)[0]
    if lead.answer.odds and lead.mismatch:  # no rerun can show it
        return [finding_for(specification, lead.answer, lead.got, lead.mismatch,
                            lambda ran, error: bench.failure(ran, error).findings[0], bench.files)]
    if specification.task.kind in ("class", "script"):
        lead = shortened(bench, specification, lead, shrinks)
        results = [lead, *(one for one in results if one.answer is not lead.answer)]
    if lead.mismatch and lead.mismatch.part == "picture":
        student.attach(pictures.difference(lead.mismatch.got, lead.mismatch.expected).png())
    return findings(student, specification, results)


def _note_harmless(student: Student, specification: Specification, results: list[Result]) -> None:
    task = specification.task
    habit = specification.comparison.habits.get(task.name.rpartition(".")[2])
    if task.kind != "function" or not habit:
        return
    effects = [result.got.last for result in results if len(result.answer.case.steps) == 1]
    if not habit.prints and any(effect.printed.strip() for effect in effects):
        student.note(f"{task} prints. That costs nothing, but remove debugging prints when you "
                     "are done.")
    if not habit.returns and any(effect.returned != "null" for effect in effects):
        student.note(f"{task} returns a value. That costs nothing, but it need not.")
    if habit.kinds == (kind_of(True),) and any(effect.returned[:1].isdigit() for effect in effects):
        student.note(f"{task} returns numbers. They count, but return True or False.")
