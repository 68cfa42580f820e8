"""Collects a file of tests with pytest, and runs them one at a time, as often as asked."""

import importlib
import os
import random
import unittest
from collections.abc import Callable
from pathlib import Path
from typing import Any

import pytest
from _pytest.config import _prepareconfig
from _pytest.runner import runtestprotocol

_UNUSED_PLUGINS = (
    "cacheprovider doctest faulthandler junitxml legacypath pastebin setuponly "
    "setupplan stepwise terminalprogress threadexception unraisableexception"
).split()
_started: dict[bool, pytest.Session] = {}


class Tests:
    """The tests of one file. `error` is what kept the file from loading, if anything did."""

    def __init__(self) -> None:
        self.failure: BaseException | None = None
        self.items: list[Any] = []
        self.error: BaseException | None = None

    @property
    def names(self) -> list[str]:
        """The tests' names, with their classes."""
        return [item.nodeid.partition("::")[2].replace("::", ".") for item in self.items]

    def reload(self) -> None:
        """Run the file from its top again."""
        importlib.reload(self.items[0].module)

    def run(self, index: int) -> BaseException | None:
        """Run a test with its own set-up. Return the first thing that it raised."""
        self.failure = None
        random.seed(0)
        item = self.items[index]
        item._initrequest()  # pytest drops these after a run
        item.__dict__.pop("_excinfo", None)
        item._instance = item._getinstance()
        item._obj = None
        runtestprotocol(item, log=False)
        return self.failure

    def pytest_exception_interact(self, call: pytest.CallInfo[Any]) -> None:
        if call.excinfo and not self.failure:
            self.failure = call.excinfo.value.__cause__ or call.excinfo.value

    def pytest_runtest_makereport(self, item: pytest.Item, call: Any) -> pytest.TestReport:
        """Note a failure, and spare pytest the slow work of rendering it."""
        if call.excinfo and not self.failure:
            self.failure = call.excinfo.value
        outcome: Any = "failed" if call.excinfo else "passed"
        return pytest.TestReport(item.nodeid, ("", 0, ""), {}, outcome, None, call.when)


def start_pytest(show_values: bool = False) -> None:
    """Start pytest for the next `open_tests`. A process that forks can do this just once."""
    config = _prepareconfig([
        "-c", os.devnull, "--noconftest", "--capture=no", "--disable-plugin-autoload",
        f"--log-file={os.devnull}", *(f"-pno:{name}" for name in _UNUSED_PLUGINS),
        *(["--tb=no"] if show_values else ["--assert=plain", "-pno:terminal"]), os.devnull,
    ])
    config._do_configure()
    session = pytest.Session.from_config(config)
    config.hook.pytest_sessionstart(session=session)
    _started[show_values] = session


def open_tests(
    file: Path, scratch: Path, use: Callable[[Tests], object], show_values: bool = False
) -> None:
    """Collect the tests and pass them to `use`. No settings or plugins of the student's count.

    With `show_values`, a failed `assert` says what it compared.
    """
    setattr(unittest, "main", lambda *args, **keywords: None)  # often called without a guard
    if show_values not in _started:
        start_pytest(show_values)
    session, tests = _started.pop(show_values), Tests()
    config: Any = session.config
    # pytest would take brackets in a folder's name for a test's parameter.
    config.args = [file.name]
    object.__setattr__(config.invocation_params, "dir", file.absolute().parent)
    config.pluginmanager._confcutdir = file.absolute().parent
    config._tmp_path_factory._given_basetemp = scratch.absolute()
    config.pluginmanager.register(tests)
    try:
        config.hook.pytest_collection(session=session)
        tests.items, tests.error = list(session.items), tests.failure
    except (SystemExit, KeyboardInterrupt) as error:  # pytest lets these end the whole run
        tests.error = error
    try:
        use(tests)
    finally:
        config._ensure_unconfigure()
