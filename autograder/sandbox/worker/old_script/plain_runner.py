"""The run_tests.py of a suite that has only test files, for unittest or pytest."""

import json
import os
import re
import shutil
import sys
from typing import Any

import pytest


class Rows:
    """Makes a row of each test. One with no weight is worth a point."""

    def __init__(self, students_modules: list[str]) -> None:
        self._students_modules = students_modules
        self.results: dict[str, list[dict[str, Any]]] = {"tests": [], "leaderboard": []}
        self._failures: list[str] = []
        self._skipped = False

    @pytest.hookimpl(tryfirst=True)
    def pytest_pycollect_makeitem(self, obj: object) -> list[Any] | None:
        """Leave out the student's own tests, which `from module import *` brings along."""
        is_theirs = callable(obj) and getattr(obj, "__module__", None) in self._students_modules
        return [] if is_theirs else None

    def pytest_runtest_makereport(self, call: pytest.CallInfo[None]) -> None:
        if call.excinfo and call.excinfo.typename not in ("Skipped", "SkipTest", "XFailed"):
            error = call.excinfo.value
            self._failures.append(f"Test Failed: {str(error) or type(error).__name__}")

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        self._skipped |= report.skipped
        if report.failed and not self._failures:
            self._failures.append("Test Failed.")

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_protocol(self, item: pytest.Item) -> Any:
        self._failures, self._skipped = [], False
        function = getattr(item, "function", None)
        getattr(function, "__dict__", {}).pop("__score__", None)  # left by an earlier case
        outcome = yield
        if not self._skipped:
            self._add(item, function)
        return outcome

    def _add(self, item: pytest.Item, function: object) -> None:
        def declared(name: str, otherwise: object = None) -> Any:
            return getattr(function, f"__{name}__", otherwise)

        if declared("leaderboard_column"):
            self.results["leaderboard"].append({
                "name": declared("leaderboard_column"), "value": declared("leaderboard_value"),
                "order": declared("leaderboard_sort_order"),
            })
            return
        weight = declared("weight", 1)
        score = declared("score", 0 if self._failures else weight)
        summary = (declared("doc") or "").strip().partition("\n")[0]
        said = self._failures[:5] and [declared("hide_errors") or "\n".join(self._failures[:5])]
        row = {
            "name": summary if summary and "[" not in item.name else item.name,
            "score": score, "max_score": weight, "output": "".join(said),
            "status": "failed" if self._failures or score < weight else "passed",
            **{key: declared(key) for key in ("number", "tags", "visibility") if declared(key)},
        }
        self.results["tests"].append(row)


def _settings(source: str) -> str:
    """Return the file with the suite's own settings for pytest, or an empty one."""
    for name in ("pytest.ini", "pyproject.toml", "tox.ini", "setup.cfg"):
        if os.path.isfile(path := f"{source}/{name}"):
            with open(path, "rb") as file:
                if re.search(rb"(?m)^\[(tool[.:])?pytest", file.read()):
                    return path
    return os.devnull


def main(root: str, uploaded: list[str], tests: list[str], plugins: bool) -> None:
    """Put the upload beside the suite, whose own files win, and run the tests."""
    source, submission = f"{root}/source", f"{root}/submission"
    settings = _settings(source)  # before an upload can bring its own
    for name in uploaded:  # the instructor's copy must never be what is graded
        if os.path.exists(f"{source}/{name}"):
            os.remove(f"{source}/{name}")
    for parent, _, names in os.walk(submission):
        folder = source + parent[len(submission):]
        os.makedirs(folder, exist_ok=True)
        for name in names:
            if not os.path.exists(f"{folder}/{name}") and name != "conftest.py":
                shutil.copy(f"{parent}/{name}", folder)
    os.chdir(source)
    sys.path[0] = source
    rows = Rows([name[:-3].replace("/", ".") for name in uploaded if name not in tests])
    pytest.main([*tests, "-q", "--tb=short", "--continue-on-collection-errors", "-c", settings,
                 "-oaddopts=",  # such as -x, which would leave tests out
                 "--rootdir", source, "--confcutdir", source, "-pno:cacheprovider",
                 *([] if plugins else ["--disable-plugin-autoload", "-pwatcher"])],
                plugins=[rows])
    with open(f"{root}/results/results.json", "w") as file:
        json.dump(rows.results, file, default=str)
