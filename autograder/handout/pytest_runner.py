"""The child process that runs the student's own tests, as the grader does."""

from pathlib import Path

import pytest

from ..feedback.text import one_line
from ..own_tests.harness import Tests, open_tests
from ..own_tests.measure import Measurement
from ..own_tests.wording import is_skip, unfilled_parameter
from .journal import Journal


def main(scratch: str) -> None:
    journal = Journal(scratch)
    journal.run(lambda: _measure(journal))


def _measure(journal: Journal) -> None:
    [file] = journal.job.documents
    measurement = Measurement(journal.job.measured) if journal.job.measured else None
    journal.start(f"Loading {file}")
    open_tests(Path(file), journal.scratch / "tmp", lambda tests: _run(tests, journal),
               show_values=True)
    if measurement:
        measurement.stop()
        journal.write("coverage", {name: lines[1] for name, lines in measurement.lines().items()})


def _run(tests: Tests, journal: Journal) -> None:
    if tests.error:
        journal.fail_with(tests.error)
    else:
        journal.write("total", len(tests.names))
        journal.write("collected", [
            *(name.partition("[")[0] for name in tests.names),
            # An inherited test is collected under another class's name than its own.
            *(getattr(getattr(item, "function", None), "__qualname__", "") for item in tests.items),
        ])
        for index, name in enumerate(map(one_line, tests.names)):
            journal.start(name)
            error = tests.run(index)
            if error is None:
                journal.write("passed")
            elif isinstance(error, pytest.FixtureLookupError):
                journal.fail(unfilled_parameter(name, str(error.argname)))
            elif not is_skip(type(error).__name__):
                journal.fail_with(error)
    journal.stop_clock()
