"""The student's own tests, and the lines that they leave unrun."""

from collections.abc import Sequence
from pathlib import Path

from ..style.source import Source, first_few
from .child import run_child
from .section import Section, list_failures

TITLE = "Your tests"


def check_tests(folder: Path, tests: str, code: Sequence[str], seconds: float) -> list[Section]:
    run = run_child("pytest_runner", folder, [tests], seconds)
    summary = f"{run.passed} of {run.total} tests pass."
    if run.failures:
        text = list_failures(summary if run.total else "No test could run.", run.failures)
        return [Section("FAIL", TITLE, text, f'fix the first problem under "{TITLE}".')]
    if not run.passed:
        return [Section(
            "FAIL", TITLE,
            f"No test in {tests} ran.\nHint: a test is a function or method whose name begins "
            "with test_, and that is not skipped. Its class must extend unittest.TestCase.",
            f"write a test in {tests}.",
        )]
    if run.passed < run.total:
        summary += " The others are skipped or marked as expected to fail."
    return [Section("PASS", TITLE, summary), _coverage(folder, code, run.coverage)]


def _coverage(folder: Path, code: Sequence[str], unrun: dict[str, list[int]]) -> Section:
    lines = []
    for name in code:
        source = Source.read(folder / name)
        if name in unrun:
            lines += [source.quote(number) for number in unrun[name]]
        else:
            lines.append(f"  all of {name}")
    if not lines:
        return Section("PASS", "Coverage", "Your tests run every statement.")
    return Section(
        "NOTE", "Coverage",
        "\n".join(["Your tests never run these lines:", *first_few(lines),
                   "Hint: add a test that leads to each line. If no test can, delete the line."]),
        'It is worth first adding tests for the lines under "Coverage".',
    )
