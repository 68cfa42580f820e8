"""The ready-made checks of the tests that a student wrote."""

import textwrap
from functools import partial

from ..feedback.text import listing
from ..model.errors import Failure, GraderFault, NotRun
from ..runner.student import Student
from ..runner.workbench import Workbench
from . import lines
from .examination import Report, examine

_MOST_SHOWN = 5


def begin_own_tests(bench: Workbench) -> None:
    """Start running the student's tests beside the checks."""
    if has_tests(bench):
        bench.load_error(bench.settings.files.required[0])
        bench.begin("own tests", partial(examine, bench))


def check_own_coverage(student: Student) -> None:
    """Pass if the student's own tests run every statement of the first required file."""
    report = _usable_own_tests(student)
    _list_tests(student, "These tests did not finish on your code:", report.unfinished)
    if report.lines is None:
        raise Failure("Your tests could not be measured.\nHint: fix the tests named below.")
    lines.judge(
        student, Workbench(student).settings.files.required[0], report.lines,
        "are not run by your tests", "add a test whose call leads to the first of these lines.",
    )


def check_bugs_caught(student: Student) -> None:
    """Pass if the student's own tests fail on each of the bugs in bugs.toml."""
    report = _usable_own_tests(student)
    bench = Workbench(student)
    file = bench.settings.files.required[0]
    bugs = [bug.name for bug in bench.assignment.bugs if bug.file == file]
    missed = [name for name in bugs if name not in report.caught]
    _list_tests(student, "These tests were set aside, so they catch nothing:", report.set_aside)
    headline = f"Your tests catch {len(bugs) - len(missed)} of {len(bugs)} known bugs."
    if missed:
        raise Failure(
            "\n".join([
                f"{headline} They would still pass on code with these:",
                *(f"- {name}" for name in missed),
                "Hint: take one from the list, think of a call that it gets wrong, and add a "
                "test that asserts the right answer.",
            ]),
            credit=1 - len(missed) / len(bugs), topic="Own tests miss known bugs",
        )
    student.note(headline)


def has_tests(bench: Workbench) -> bool:
    files = bench.settings.files
    return files.tests in bench.files and files.required[0] in bench.files


def examined(bench: Workbench) -> Report:
    return bench.result("own tests", partial(examine, bench))


def _usable_own_tests(student: Student) -> Report:
    files = Workbench(student).settings.files
    if files.tests is None:
        raise GraderFault("Name the students' test file as `tests` in [files].")
    student.source(files.required[0])
    if not student.has(files.tests):
        raise NotRun(f"Upload {files.tests} beside {files.required[0]} to get this feedback.")
    student.source(files.tests)
    report = examined(Workbench(student))
    if report.problem:
        raise report.problem
    return report


def _list_tests(student: Student, heading: str, reasons: dict[str, str]) -> None:
    if reasons:
        shown = [f"- {name}: {textwrap.indent(why, '  ').lstrip()}"
                 for name, why in list(reasons.items())[:_MOST_SHOWN]]
        others = list(reasons)[_MOST_SHOWN:]
        student.note("\n".join([heading, *shown, *([f"- {listing(others)}"] if others else [])]))
