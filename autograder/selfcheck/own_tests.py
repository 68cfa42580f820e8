"""The student's own tests, and the lines that they leave unrun."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from ..feedback.finding import Finding
from ..style.source import Source, at_places
from .child import run_child
from .idle_tests import idle_tests
from .job import Job
from .section import Section, failed, first_failures, passed

TITLE = "Your tests"


def check_tests(folder: Path, job: Job, tests: Source, code: Sequence[Source]) -> Iterator[Section]:
    run = run_child("pytest_runner", folder, job)
    idle = idle_tests(tests, run.collected) if run.collected is not None else []
    summary = f"{run.passed} of {run.total} tests pass."
    if run.failures:
        yield first_failures(TITLE, summary if run.total else "No test could run.", run.failures)
    elif run.passed:
        others = " The others are skipped or marked as expected to fail."
        yield passed(TITLE, summary + (others if run.passed < run.total else ""))
    elif not idle:
        yield Section("FAIL", TITLE, [Finding(
            f"No test in {tests.name} ran.",
            hint="a test is a function or method whose name begins with test_, and that is not "
                 "skipped. Its class must extend unittest.TestCase.",
        )], f"write a test in {tests.name}.")
    if idle:
        yield failed("Tests that check nothing", idle)
    if run.passed and not run.failures and code:
        yield _coverage(code, run.coverage)


def _coverage(code: Sequence[Source], unrun: dict[str, list[int]]) -> Section:
    findings = [Finding(f"Your tests never run {source.name}.")
                for source in code if source.name not in unrun and source.tree.body]
    if places := [source.place(line) for source in code for line in unrun.get(source.name, ())]:
        findings.append(at_places(Finding(
            "Your tests never run these lines:",
            hint="add a test that leads to each line. If no test can, the line may not be needed.",
        ), places))
    if not findings:
        return passed("Coverage", "Your tests run every statement.")
    return Section("NOTE", "Coverage", findings,
                   'It is worth first adding tests for the lines under "Coverage".')
