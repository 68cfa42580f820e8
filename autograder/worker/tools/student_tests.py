"""Runs the student's own tests, on their functions or on stand-ins that the grader answers."""

import contextlib
import copy
import importlib
import inspect
import itertools
import marshal
import os
import random
import sys
import unittest
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NoReturn

import pytest
import pytest_cov.plugin
from _pytest.runner import runtestprotocol

from ...protocol import tool_actions
from ...protocol.folders import module_name
from ..server import STEP, Encoded, Server, performs

_MOST_FORESEEN, _KEY_LENGTH, _CALLS_A_MESSAGE = 110_000, 100, 1000
_UNUSED_PLUGINS = (
    "cacheprovider doctest faulthandler junitxml legacypath pastebin setuponly "
    "setupplan stepwise terminal terminalprogress threadexception unraisableexception"
).split()
for _name in ("assertion", "debugging", "logging", "unittest", "subtests", "tmpdir"):
    importlib.import_module(f"_pytest.{_name}")


def _pytest(test_file: Path, module: str, *plugins: object) -> None:
    folder = str(test_file.parent)
    pytest.main(
        [
            str(test_file), "-c", os.devnull, "--rootdir", folder, "--confcutdir", folder,
            "--noconftest", "--assert=plain", "--capture=no",
            "--disable-plugin-autoload", "--basetemp", os.path.join(folder, ".tmp"),
            f"--log-file={os.devnull}", f"--cov={module}", "--cov-report=",
            f"--cov-config={os.devnull}", *(f"-pno:{name}" for name in _UNUSED_PLUGINS),
        ],
        plugins=[pytest_cov.plugin, *plugins],
    )


def rehearse(sample: Path) -> None:
    """Run pytest on a harmless file, and leave no trace of it."""
    path, start = sys.path[:], os.getcwd()
    os.chdir(sample.parent)
    _pytest(sample, sample.stem)
    os.chdir(start)
    sys.path[:] = path
    del sys.modules[sample.stem]


def measured_lines(coverage: Any, file: str) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """Return the statements of `file` and those not run, whatever its pragmas say."""
    coverage.clear_exclude()
    _, statements, _, missing, _ = coverage.analysis2(os.path.abspath(file))
    return tuple(statements), tuple(missing)


@performs(tool_actions.OPEN_SUITE)
def open_suite(server: Server, tests: str, file: str, names: Sequence[str], ask: Any) -> NoReturn:
    """Collect the tests, reply with the suite, and go on serving from inside pytest."""
    setattr(unittest, "main", lambda *args, **keywords: None)  # often called without a guard
    suite = Suite(server, tests, file, names, ask)
    _pytest(Path(tests).absolute(), suite.module, suite)
    raise RuntimeError(f"pytest stopped early: {server.screens[1].take()[-1500:]}")


class Suite:
    """A pytest plugin that runs one test at a time, as often as the grader asks."""

    def __init__(
        self, server: Server, tests: str, file: str, names: Sequence[str], ask: Any
    ) -> None:
        self._server, self._tests, self._file = server, tests, file
        self.module = module_name(file)
        self._names, self._ask = names, ask
        self._real = False
        self._answers: dict[str, Any] = {}
        self._foreseen: dict[str, bytes] = {}
        self._wrong: dict[str, Any] = {}
        self._calls: set[str] = set()
        self._failure: BaseException | None = None

    def contents(self) -> Encoded:
        """Return the names of the tests, and the error that kept them from loading."""
        return Encoded({"raw": [[item.name for item in self._items], self._error()]})

    def run_real(self, index: int) -> None:
        """Run a test on the student's own functions."""
        self._real = True
        self.run(index, ())
        self._real = False

    def lines(self) -> object:
        """Stop measuring coverage, and return what was measured."""
        self._measuring.pause()
        return measured_lines(self._measuring.cov, self._file)

    def ask_ahead(self) -> None:
        """Fetch the answers to the calls seen so far in bulk, for tests that try every input."""
        while self._foreseen:
            keys = list(itertools.islice(self._foreseen, _CALLS_A_MESSAGE))
            calls = tuple((key, *marshal.loads(self._foreseen.pop(key))) for key in keys)
            self._answers.update(zip(keys, self._ask(calls)))

    def run(self, index: int, wrong: tuple[tuple[str, Any], ...]) -> Encoded:
        """Run a test on the stand-ins, with some answers made wrong. Return its error."""
        self._wrong, self._calls, self._failure = dict(wrong), set(), None
        random.seed(0)
        item = self._items[index]
        if self._calls_on_import:
            importlib.reload(item.module)
        item._initrequest()  # pytest drops these after a run
        item.__dict__.pop("_excinfo", None)
        item._instance = item._getinstance()
        item._obj = None
        runtestprotocol(item, log=False)
        return Encoded({"raw": self._error()})

    def calls(self) -> Encoded:
        """Return the numbers, in order of asking, of the calls that the last run made."""
        return Encoded({"raw": [at for at, key in enumerate(self._answers) if key in self._calls]})

    def _error(self) -> dict[str, Any] | None:
        error = self._server.loader.errors.pop(self._tests, self._failure)
        return None if error is None else self._server.describe(error)

    def _switch(self, name: str, real: Any) -> Callable[..., Any]:
        progress = self._server.progress

        def switch(*args: Any, **keywords: Any) -> Any:
            if keywords and real:  # the student chose these names, so the grader gets positions
                args = inspect.signature(real).bind(*args, **keywords).args
            key = f"{name}{args!r}"
            if key not in self._calls:  # a loop that repeats one call is making no progress
                self._calls.add(key)
                progress[STEP] += 1
            if self._real:
                room = len(key) < _KEY_LENGTH and len(self._foreseen) < _MOST_FORESEEN
                if room and key not in self._answers:
                    with contextlib.suppress(ValueError):  # not plain values
                        self._foreseen[key] = marshal.dumps((name, args))
                return real(*args)
            if key not in self._answers:
                # As a tuple, the arguments cross by copy and stay untouched.
                [self._answers[key]] = self._ask(((key, name, args),))
            raised, value = self._wrong.get(key) or self._answers[key]
            if raised:
                raise value()
            return value if type(value) is int else copy.deepcopy(value)

        switch.__name__, switch.__doc__ = name, getattr(real, "__doc__", None)
        return switch

    @pytest.hookimpl(tryfirst=True)
    def pytest_collection(self, session: pytest.Session) -> None:
        self._measuring: Any = getattr(session.config.pluginmanager.get_plugin("_cov"),
                                       "cov_controller")
        module = importlib.import_module(self.module)
        for name in self._names:
            setattr(module, name, self._switch(name, getattr(module, name, None)))

    def pytest_exception_interact(self, call: pytest.CallInfo[Any]) -> None:
        if call.excinfo and not self._failure:
            self._failure = call.excinfo.value.__cause__ or call.excinfo.value

    def pytest_runtest_makereport(self, item: pytest.Item, call: Any) -> pytest.TestReport:
        """Note a failure, and spare pytest the slow work of rendering it."""
        if call.excinfo and not self._failure:
            self._failure = call.excinfo.value
        outcome: Any = "failed" if call.excinfo else "passed"
        return pytest.TestReport(item.nodeid, ("", 0, ""), {}, outcome, None, call.when)

    def pytest_runtestloop(self, session: pytest.Session) -> None:
        self._items: list[Any] = list(session.items)
        self._calls_on_import = bool(self._calls)
        self._server.answer(self)
        self._server.serve()
