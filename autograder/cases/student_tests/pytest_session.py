"""Collects a file of tests with pytest, and runs them one at a time, as often as asked."""

import importlib
import os
import random
import unittest
from collections.abc import Callable
from pathlib import Path
from typing import Any

import pytest
import pytest_cov.plugin

_UNUSED_PLUGINS = (
    "cacheprovider doctest faulthandler junitxml legacypath pastebin setuponly "
    "setupplan stepwise terminalprogress threadexception unraisableexception warnings"
).split()


def with_pytest(top: str, use: Callable[["Tests"], object], show_values: bool = False) -> None:
    """Start pytest for tests below `top`, and call `use` where it would run them.

    No settings or plugins of the student's count. With `show_values`, a failed `assert` says what
    it compared.
    """
    tests = Tests(use)
    code = pytest.main([
        "-c", os.devnull, f"--rootdir={top}", "--noconftest", "--capture=no",
        "--disable-plugin-autoload", f"--log-file={os.devnull}",
        "--cov-report=", f"--cov-config={os.devnull}",
        *(f"-pno:{name}" for name in _UNUSED_PLUGINS),
        *(["--tb=no"] if show_values else ["--assert=plain", "-pno:terminal"]), os.devnull,
    ], plugins=[pytest_cov.plugin, tests])
    if tests.escaped:
        raise tests.escaped
    if not hasattr(tests, "session"):
        raise RuntimeError(f"pytest did not start: {code!r}")


class Tests:
    """The tests of one file. `error` is what kept the file from loading, if anything did."""

    def __init__(self, use: Callable[["Tests"], object]) -> None:
        self._use = use
        self._failure: BaseException | None = None
        self.escaped: BaseException | None = None  # from `use`
        self.items: list[Any] = []
        self.error: BaseException | None = None

    def collect(self, file: Path) -> None:
        """Import a file, and find its tests."""
        setattr(unittest, "main", lambda *args, **keywords: None)  # often called without a guard
        pytest.register_assert_rewrite(file.stem)
        self._failure, self.items = None, []
        try:
            module = pytest.Module.from_parent(self.session, path=file.absolute())
            self.items, self.error = list(self.session.genitems(module)), self._failure
        except (SystemExit, KeyboardInterrupt) as error:  # pytest lets these end the whole run
            self.error = error

    @property
    def names(self) -> list[str]:
        """The tests' names, with their classes."""
        return [item.nodeid.partition("::")[2].replace("::", ".") for item in self.items]

    def reload(self) -> None:
        """Run the file from its top again."""
        importlib.reload(self.items[0].module)

    def run(self, index: int) -> BaseException | None:
        """Run a test with its own set-up. Return the first thing that it raised."""
        self._failure, item = None, self.items[index]
        # What an earlier run left on `self` must not reach this one.
        if item.cls and issubclass(item.cls, unittest.TestCase):
            item = type(item).from_parent(item.parent, name=item.name)
        elif item.cls:
            getattr(item.instance, "__dict__", {}).clear()
        random.seed(0)
        item.ihook.pytest_runtest_protocol(item=item, nextitem=None)
        return self._failure

    @pytest.hookimpl(tryfirst=True)
    def pytest_collection(self) -> bool:
        return True  # `collect` does that

    def pytest_runtestloop(self, session: pytest.Session) -> bool:
        self.session = session
        try:
            self._use(self)
        except BaseException as error:  # pytest would only print it
            self.escaped = error
        return True

    def pytest_exception_interact(self, call: pytest.CallInfo[Any]) -> None:
        if call.excinfo and not self._failure:
            self._failure = call.excinfo.value.__cause__ or call.excinfo.value

    def pytest_runtest_makereport(self, item: pytest.Item, call: Any) -> pytest.TestReport:
        """Note a failure, and spare pytest the slow work of rendering it."""
        if call.excinfo and not self._failure:
            self._failure = call.excinfo.value
        outcome: Any = "failed" if call.excinfo else "passed"
        return pytest.TestReport(item.nodeid, ("", 0, ""), {}, outcome, None, call.when)
