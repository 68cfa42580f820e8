"""The child process that runs the student's own tests under pytest-cov."""

import json
import os
from pathlib import Path
from typing import Any

import pytest

from ..feedback.finding import Finding
from ..feedback.text import one_line
from .journal import Journal

# One file serves as the settings of both pytest and coverage, so that no other is looked for.
# A pattern that never matches replaces the default one, "pragma: no cover".
_SETTINGS = """\
[pytest]
[run]
omit = checker/*
[report]
exclude_lines = (?!)
ignore_errors = true
"""


class _Reporter:
    """A pytest plugin that writes to the journal."""

    def __init__(self, journal: Journal, tests: str) -> None:
        self._journal = journal
        self._tests = tests
        self._reports: list[pytest.TestReport] = []

    def pytest_collectstart(self) -> None:
        self._journal.start(f"Loading {self._tests}")

    def pytest_collection_finish(self, session: pytest.Session) -> None:
        self._journal.stop_clock()
        self._journal.write("total", len(session.items))
        if not session.testsfailed:
            functions = [getattr(item, "function", None) for item in session.items]
            self._journal.write("collected", [
                *(getattr(function, "__qualname__", "") for function in functions),
                *(_short_name(item.nodeid).partition("[")[0] for item in session.items),
            ])

    def pytest_runtest_logstart(self, nodeid: str) -> None:
        self._reports = []
        self._journal.start(one_line(_short_name(nodeid)))

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        self._reports.append(report)

    def pytest_runtest_logfinish(self) -> None:
        self._journal.stop_clock()
        if all(report.passed for report in self._reports):
            self._journal.write("passed")

    def pytest_exception_interact(self, call: pytest.CallInfo[Any]) -> None:
        if call.excinfo is None:
            return
        error = call.excinfo.value
        if isinstance(error, pytest.FixtureLookupError):
            self._journal.fail(Finding(
                happened=f"has a parameter, {error.argname}, that nothing fills in",
                hint="a test takes no parameters, except self when it is in a class.",
            ))
        elif isinstance(error, pytest.Collector.CollectError) and error.__cause__:
            self._journal.fail_with(error.__cause__)
        else:
            self._journal.fail_with(error)

    def pytest_internalerror(self, excinfo: pytest.ExceptionInfo[BaseException]) -> None:
        self._journal.fail_with(excinfo.value)  # As when the file exits while it is loading.


def _short_name(nodeid: str) -> str:
    return nodeid.partition("::")[2].replace("::", ".")


def main(scratch: str) -> None:
    journal = Journal(scratch)
    journal.run(lambda: _run_tests(journal.job.documents[0], journal))


def _run_tests(tests: str, journal: Journal) -> None:
    settings = journal.scratch / "settings.ini"
    settings.write_text(_SETTINGS, encoding="ascii")
    report = journal.scratch / "coverage.json"
    os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
    os.environ["COVERAGE_FILE"] = str(journal.scratch / "coverage.data")
    pytest.main(
        [tests, "-c", str(settings), "--rootdir=.", "--confcutdir=.", "--noconftest",
         "--capture=no", "--tb=no", f"--basetemp={journal.scratch / 'tmp'}",
         "-p", "no:cacheprovider", "-p", "pytest_cov.plugin", "--cov=.",
         f"--cov-config={settings}", f"--cov-report=json:{report}"],
        plugins=[_Reporter(journal, tests)],
    )
    if report.exists():
        files = json.loads(report.read_bytes())["files"]
        journal.write("coverage", {
            Path(name).as_posix(): file["missing_lines"] for name, file in files.items()
        })
