"""Collects a file of tests with pytest, and runs them one at a time, as often as asked."""

import os
import random
import unittest
from collections.abc import Callable
from pathlib import Path
from typing import Any

import pytest
from _pytest.runner import runtestprotocol

_UNUSED_PLUGINS = (
    "cacheprovider doctest faulthandler junitxml legacypath pastebin setuponly "
    "setupplan stepwise terminalprogress threadexception unraisableexception"
).split()


class Tests:
    """The tests of one file. `error` is what kept the file from loading, if anything did."""

    def __init__(self, use: Callable[["Tests"], object]) -> None:
        self._use = use
        self._failure: BaseException | None = None
        self.items: list[Any] = []
        self.error: BaseException | None = None

    @property
    def names(self) -> list[str]:
        """The tests' names, with their classes."""
        return [item.nodeid.partition("::")[2].replace("::", ".") for item in self.items]

    def run(self, index: int) -> BaseException | None:
        """Run a test with its own set-up. Return the first thing that it raised."""
        self._failure = None
        random.seed(0)
        item = self.items[index]
        item._initrequest()  # pytest drops these after a run
        item.__dict__.pop("_excinfo", None)
        item._instance = item._getinstance()
        item._obj = None
        runtestprotocol(item, log=False)
        return self._failure

    def pytest_exception_interact(self, call: pytest.CallInfo[Any]) -> None:
        if call.excinfo and not self._failure:
            self._failure = call.excinfo.value.__cause__ or call.excinfo.value

    def pytest_runtest_makereport(self, item: pytest.Item, call: Any) -> pytest.TestReport:
        """Note a failure, and spare pytest the slow work of rendering it."""
        if call.excinfo and not self._failure:
            self._failure = call.excinfo.value
        outcome: Any = "failed" if call.excinfo else "passed"
        return pytest.TestReport(item.nodeid, ("", 0, ""), {}, outcome, None, call.when)

    @pytest.hookimpl(wrapper=True)
    def pytest_collection(self) -> Any:
        try:
            return (yield)
        except (SystemExit, KeyboardInterrupt) as error:  # pytest lets these end the whole run
            self._failure = error
            return True

    def pytest_runtestloop(self, session: pytest.Session) -> bool:
        self.items, self.error = list(session.items), self._failure
        self._use(self)
        return True


def open_tests(
    file: Path, scratch: Path, use: Callable[[Tests], object], show_values: bool = False
) -> None:
    """Collect the tests and pass them to `use`. No settings or plugins of the student's count.

    With `show_values`, a failed `assert` says what it compared.
    """
    setattr(unittest, "main", lambda *args, **keywords: None)  # often called without a guard
    folder = str(file.absolute().parent)
    pytest.main(
        [
            str(file.absolute()), "-c", os.devnull, "--rootdir", folder, "--confcutdir", folder,
            "--noconftest", "--capture=no", "--disable-plugin-autoload", "--basetemp", str(scratch),
            f"--log-file={os.devnull}", *(f"-pno:{name}" for name in _UNUSED_PLUGINS),
            *(["--tb=no"] if show_values else ["--assert=plain", "-pno:terminal"]),
        ],
        plugins=[Tests(use)],
    )
