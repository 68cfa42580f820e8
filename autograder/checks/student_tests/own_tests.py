"""The ready-made checks of the tests that a student wrote."""

from functools import partial

from ...engine.student import Student
from ...engine.workbench import Workbench
from ...feedback.finding import Finding
from ...feedback.text import listing
from ...feedback.topics import Topic
from ...model.errors import Failure, GraderFault, NotRun
from . import lines
from .assessment import Report, assess
from .free_lines import type_checker_lines
from .subjects import measured_files, answered_functions

_TESTS_DO_NOT_FINISH = Topic("tests_do_not_finish", "Own tests do not finish")
_TESTS_MISS_BUGS = Topic("tests_miss_bugs", "Own tests miss known bugs")
_UNTESTED = Topic("statements_untested", "Statements that are not run by your tests")
_MOST_SHOWN = 5


def begin_own_tests(bench: Workbench) -> None:
    """Start running the student's tests beside the checks."""
    if _can_assess(bench):
        bench.begin("own tests", partial(assess, bench))


def tested_lines(bench: Workbench) -> lines.Measured:
    """Return what the student's tests run, if there are any that can be run."""
    return (_assessed(bench).lines if _can_assess(bench) else None) or {}


def check_own_coverage(student: Student) -> None:
    """Pass if the student's own tests run every statement of the code under test."""
    bench = Workbench(student)
    report = _usable_report(student, bench)
    _list_tests(student, "These tests did not finish on your code:", report.unfinished)
    if report.lines is None:
        raise Failure(Finding("Your tests could not be measured.", topic=_TESTS_DO_NOT_FINISH,
                              hint="fix the tests named below."))
    free = {file: type_checker_lines(bench.parsed(file)) for file in lines.unrun(report.lines)}
    lines.judge(bench, lines.without(report.lines, free), "are not run by your tests", _UNTESTED,
                "add a test whose call leads to the first of these lines.")


def check_bugs_caught(student: Student) -> None:
    """Pass if the student's own tests fail on each of the bugs in bugs.toml."""
    bench = Workbench(student)
    report = _usable_report(student, bench)
    homes = {file for file, _ in answered_functions(bench)}
    bugs = [bug.name for bug in bench.assignment.bugs if bug.file in homes]
    missed = [name for name in bugs if name not in report.caught]
    _list_tests(student, "These tests were set aside, so they catch nothing:", report.set_aside)
    headline = f"Your tests catch {len(bugs) - len(missed)} of {len(bugs)} known bugs."
    if missed:
        raise Failure(Finding(
            f"{headline} They would still pass on code with these:",
            details=tuple(f"- {name}" for name in missed), topic=_TESTS_MISS_BUGS,
            hint="take one from the list, think of a call that it gets wrong, and add a test that "
                 "asserts the right answer.",
        ), credit=1 - len(missed) / len(bugs))
    student.note(headline)


def _can_assess(bench: Workbench) -> bool:
    files = bench.settings.files
    if files.tests not in bench.files:
        return False
    try:
        needed = measured_files(bench)
    except GraderFault:  # a check that needs them will say so
        return False
    if not all(file in bench.files or file in files.provided for file in needed):
        return False
    for file in needed:
        bench.load_error(file)
    return True


def _assessed(bench: Workbench) -> Report:
    return bench.result("own tests", partial(assess, bench))


def _usable_report(student: Student, bench: Workbench) -> Report:
    files = bench.settings.files
    if files.tests is None:
        raise GraderFault("Name the students' test file as `tests` in [files].")
    needed = measured_files(bench)
    for file in needed:
        bench.source(file)
    theirs = [file for file in needed if file not in files.provided]
    if theirs and files.tests not in files.required and not student.has(files.tests):
        raise NotRun(f"Upload {files.tests} beside {listing(theirs)} to get this feedback.")
    bench.source(files.tests)
    for file in needed:
        bench.load_error(file)
    report = _assessed(bench)
    if report.problem:
        raise Failure(report.problem)
    return report


def _list_tests(student: Student, heading: str, reasons: dict[str, Finding]) -> None:
    if reasons:
        student.note(heading)
    for finding in list(reasons.values())[:_MOST_SHOWN]:
        student.note(finding)
    if others := list(reasons)[_MOST_SHOWN:]:
        student.note(f"So too: {listing(others)}.")
