"""The student's own tests, and the lines that they leave unrun."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from ..cases.student_tests.unrunnable import no_tests
from ..feedback.finding import Finding
from ..source.file import Source, at_places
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
        skipped = Finding(f"Every test in {tests.name} is skipped.")
        yield Section("FAIL", TITLE, [skipped if run.total else no_tests(tests.name)],
                      f"write a test in {tests.name}.")
    if idle:
        yield failed("Tests that check nothing", idle)
    if run.passed and not run.failures and code:
        yield _coverage(code, run.coverage)


def _coverage(code: Sequence[Source], unrun: dict[str, list[int]]) -> Section:
    places = [source.place(line) for source in code for line in unrun.get(source.name, ())]
    if not places:
        return passed("Coverage", "Your tests run every statement.")
    finding = Finding(
        "Your tests never run these lines:",
        hint="add a test that leads to each line. If no test can, the line may not be needed.",
    )
    return Section("NOTE", "Coverage", [at_places(finding, places)],
                   'It is worth first adding tests for the lines under "Coverage".')
