"""The child process that runs the student's own tests, as the grader does."""

from pathlib import Path

import pytest

from ..cases.student_tests.measurement import Measurement
from ..cases.student_tests.pytest_session import Tests, with_pytest
from ..cases.student_tests.unrunnable import is_skip, unfilled_parameter
from ..feedback.text import one_line
from .journal import Journal


def main(scratch: str) -> None:
    journal = Journal(scratch)
    journal.run(lambda: with_pytest(".", lambda tests: _measure(tests, journal), show_values=True))


def _measure(tests: Tests, journal: Journal) -> None:
    [file], measured = journal.job.documents, journal.job.measured
    measurement = Measurement(tests.session.config, str(Path.cwd()), str(journal.scratch))
    measurement.start(measured)
    journal.start(f"Loading {file}")
    tests.collect(Path(file))
    _run(tests, journal)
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
