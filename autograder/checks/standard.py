"""Ready-made checks that many assignments want: files, style, coverage, and students' tests."""

import ast
import math
import textwrap
from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import partial

from ..feedback.problems import Stopped
from ..feedback.text import listing
from ..model.errors import Failure, GraderFault, NotRun
from ..protocol import tool_actions
from ..protocol.folders import module_name
from ..runner.student import Student
from ..runner.submission import Submission
from ..style.verdict import Verdict, failure
from . import lines, own_tests

_STYLE_SECONDS = 10
_MOST_SHOWN = 5


def begin_early(student: Student) -> None:
    """Start, beside the checks, the slow stages that they are likely to ask for."""
    submission = student.submission
    files = submission.settings.files
    if _has_tests(submission):
        student.try_loading(module_name(files.required[0]))
        student.background.add("own tests", partial(own_tests.examine, submission))
    names = tuple(name for name in files.required + files.optional
                  if name in submission.files and name in submission.assignment.solution)
    if submission.settings.style and names:
        student.background.add(names, partial(_judge_style, submission, names), needed_late=True)


def check_files(student: Student) -> None:
    """Pass if the required files were found and load. Say which files were used."""
    upload = student.submission.upload
    if upload.used:
        student.note(f"Graded: {listing(list(upload.used.values()))}.")
    if upload.used and upload.ignored:
        student.note(f"Ignored: {listing(upload.ignored, 5)}.")
    for name in student.submission.settings.files.required:
        student.source(name)
        if name.endswith(".py"):
            student.try_loading(module_name(name))
        if error := student.modules.load_errors.get(name):
            student.note("What the file defined above that line is still graded.")
            raise Failure(replace(error, topic="The file stops loading"))


def check_style(student: Student, rule: str, files: Sequence[str] = ()) -> None:
    """Pass if `files`, by default the required ones, keep a rule from the `style` setting."""
    submission = student.submission
    if rule not in submission.settings.style:
        raise GraderFault(f"Add {rule!r} to `style` in assignment.toml, so that check.py has it.")
    names = tuple(files or submission.settings.files.required)
    for name in names:
        student.source(name)
    verdict = student.background.result(names, partial(_judge_style, submission, names))[rule]
    if not verdict.passed:
        raise Failure(*verdict.findings, credit=verdict.credit)
    for name in names if rule == "structure" else ():
        if error := student.modules.load_errors.get(name):
            raise Failure(replace(error, topic="The file stops loading"), credit=0.5)
    student.note(verdict.message)


def check_coverage(
    student: Student, stages: Sequence[Sequence[lines.Workload]], excused: Collection[int] = ()
) -> None:
    """Pass if every statement of the first required file runs, in `stages` or the own tests.

    Later stages are skipped once all has run. Lines in `excused` cost nothing if they do not.
    """
    submission = student.submission
    file = submission.settings.files.required[0]
    source = student.source(file)
    student.try_loading(module_name(file))

    def unaccounted(missing: list[int]) -> list[int]:
        if not missing:
            return []
        # The structure rule already charges for a main program.
        free = lines.main_program_lines(ast.parse(source), submission.settings.functions)
        stopped_at = student.modules.stopped_at.get(file, math.inf)
        tested = _own_tests(student).lines if _has_tests(submission) else None
        return [line for line in missing if line not in free and line < stopped_at
                and (tested is None or line in tested[1])]

    statements, missing = lines.trace(submission, file, stages, unaccounted)
    if set(missing) & set(excused):
        student.note("Some lines did not run, perhaps because of a mistake that another check "
                     "reports. They cost nothing here for now.")
    _judge_lines(
        student, file, (statements, sorted(set(missing) - set(excused))), "did not run",
        "no call can reach these lines. Is a condition above them never true, or a function never "
        "called? Delete what is not needed, or add a test of your own that runs it.",
    )


def check_own_coverage(student: Student) -> None:
    """Pass if the student's own tests run every statement of the first required file."""
    report = _usable_own_tests(student)
    _list_tests(student, "These tests did not finish on your code:", report.unfinished)
    if report.lines is None:
        raise Failure("Your tests could not be measured.\nHint: fix the tests named below.")
    _judge_lines(
        student, student.submission.settings.files.required[0], report.lines,
        "are not run by your tests", "add a test whose call leads to the first of these lines.",
    )


def check_bugs_caught(student: Student) -> None:
    """Pass if the student's own tests fail on each of the bugs in bugs.toml."""
    report = _usable_own_tests(student)
    submission = student.submission
    file = submission.settings.files.required[0]
    bugs = [bug.name for bug in submission.assignment.bugs if bug.file == file]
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


def _judge_style(submission: Submission, names: tuple[str, ...]) -> dict[str, Verdict]:
    settings = submission.settings
    files = {name: submission.files[name] for name in names}
    verdicts: dict[str, Verdict] = {}
    files[".flake8"] = submission.assignment.flake8_config
    with submission.separate_worker(files, _STYLE_SECONDS) as bridge:
        for rule in sorted(settings.style, key=lambda rule: rule == "flake8"):  # slowest last
            try:
                verdicts[rule] = bridge.request(tool_actions.STYLE, rule, names,
                                                tuple(settings.functions))
            except (Stopped, RecursionError):
                verdicts[rule] = failure(
                    ["Your code is too large or too deeply nested to be checked for style."],
                    "remove long tables, and split very long expressions.",
                    "Too large for the style checks",
                )
            except Exception as error:
                raise GraderFault(f"The {rule} rule failed: {bridge.origin(error)}") from error
    return verdicts


def _judge_lines(student: Student, file: str, found: own_tests.Lines, what: str, hint: str) -> None:
    statements, missing = found
    if missing:
        raise Failure(
            f"{len(missing)} of the {len(statements)} statements in {file} {what}.\n"
            f"{lines.by_function(student.source(file), missing)}\nHint: {hint}",
            credit=1 - len(missing) / max(len(statements), 1), topic=f"Statements that {what}",
        )


def _has_tests(submission: Submission) -> bool:
    files = submission.settings.files
    return files.tests in submission.files and files.required[0] in submission.files


def _own_tests(student: Student) -> own_tests.Report:
    return student.background.result("own tests", partial(own_tests.examine, student.submission))


def _usable_own_tests(student: Student) -> own_tests.Report:
    files = student.submission.settings.files
    if files.tests is None:
        raise GraderFault("Name the students' test file as `tests` in [files].")
    student.source(files.required[0])
    if not student.has(files.tests):
        raise NotRun(f"Upload {files.tests} beside {files.required[0]} to get this feedback.")
    student.source(files.tests)
    report = _own_tests(student)
    if report.problem:
        raise report.problem
    return report


def _list_tests(student: Student, heading: str, reasons: dict[str, str]) -> None:
    if reasons:
        shown = [f"- {name}: {textwrap.indent(why, '  ').lstrip()}"
                 for name, why in list(reasons.items())[:_MOST_SHOWN]]
        others = list(reasons)[_MOST_SHOWN:]
        student.note("\n".join([heading, *shown, *([f"- {listing(others)}"] if others else [])]))
