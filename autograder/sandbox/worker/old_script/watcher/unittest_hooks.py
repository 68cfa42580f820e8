"""Watches unittest's tests and fixtures, under any runner."""

from __future__ import annotations

import sys

from .reports import Journal, declared, forget_score
from .stops import Stop, raiser

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any


class Unittest:
    """Hooks in unittest itself, so they hold under any runner."""

    def __init__(self, journal: Journal, only_list: bool) -> None:
        self._journal, self._only_list = journal, only_list
        self._broken: dict[object, BaseException] = {}  # by class, or by module's name
        self._fixture_error: BaseException | None = None

    def hook_cases(self, module: Any) -> None:
        """Watch each test."""
        run, journal = module.TestCase.run, self._journal

        def watched(test: Any, result: Any = None) -> Any:
            if journal.in_test or type(test).__module__ == "unittest.loader":
                return run(test, result)
            method = getattr(test, test._testMethodName, None)
            stop = journal.begin("test", test.id(), names=[test.shortDescription() or str(test)],
                                 **declared(method))
            error = self._broken.get(type(test)) or self._broken.get(type(test).__module__)
            if stop and stop.is_skipped:
                error = stop.error
            if error or self._only_list:
                test.setUp = raiser(error)
            spy = None if result is None else _Spy(result, method, journal, stop)
            journal.set_in_test(True)
            if stop:
                stop.arm()
            try:
                run_result = run(test, result)
            finally:
                if stop:
                    stop.disarm()
                journal.set_in_test(False)
                if spy:
                    spy.leave()
            journal.end(passed=bool(spy and spy.passed), **declared(method))
            return run_result

        module.TestCase.run = watched

    def hook_suites(self, module: Any) -> None:
        """Watch the fixtures of classes and modules."""
        suite = module.TestSuite
        for hook, fixture in (("_handleClassSetUp", "setUpClass"),
                              ("_tearDownPreviousClass", "tearDownClass"),
                              ("_handleModuleFixture", "setUpModule")):
            setattr(suite, hook, self._watched_fixture(getattr(suite, hook), fixture))
        add = suite._addClassOrModuleLevelException

        def divert(one: Any, result: Any, error: BaseException, *more: Any) -> None:
            self._journal.error(error)
            # gradescope-utils' runner would crash here, and write nothing.
            if _drops_rows(result) and not isinstance(error, module.case.SkipTest):
                self._fixture_error = error
            else:
                add(one, result, error, *more)

        suite._addClassOrModuleLevelException = divert

    def _watched_fixture(self, handle: Callable[..., None], fixture: str) -> Callable[..., None]:
        def watched(suite: Any, test: Any, result: Any) -> None:
            previous = getattr(result, "_previousTestClass", None)
            if self._journal.in_test or previous is type(test):
                return handle(suite, test, result)
            case = previous if fixture == "tearDownClass" else type(test)
            owner = sys.modules.get(case.__module__) if fixture == "setUpModule" else case
            if owner is None or not hasattr(owner, fixture):
                return handle(suite, test, result)
            name = case.__module__ + ("" if owner is not case else f".{case.__qualname__}")
            stop = self._journal.begin("fixture", f"{name}.{fixture}")
            self._fixture_error = None
            if stop:
                if stop.is_skipped:
                    setattr(owner, fixture, raiser(stop.error))
                stop.arm()
            handle(suite, test, result)
            if stop:
                stop.disarm()
            self._journal.end()
            if self._fixture_error and fixture == "setUpClass":
                self._broken[case], case._classSetupFailed = self._fixture_error, False
            elif self._fixture_error and getattr(result, "_moduleSetUpFailed", False):
                self._broken[name], result._moduleSetUpFailed = self._fixture_error, False
            return None

        return watched


def _drops_rows(result: object) -> bool:
    """Say whether this is gradescope-utils' result, or a copy of it."""
    return hasattr(result, "getWeight")


class _Spy:
    """Sees what one test tells its result. One with a `stop` fails, even if it caught the error."""

    def __init__(self, result: Any, method: object, journal: Journal, stop: Stop | None) -> None:
        self.passed = False
        self._result, self._method, self._journal, self._stop = result, method, journal, stop
        self._subtest_error: Any = None
        self._has_row = False
        self._own = dict(vars(result))
        self._names = [name for name in
                       ("addSuccess", "addError", "addFailure", "addSubTest", "stopTest")
                       if hasattr(result, name)]
        for name in self._names:
            setattr(result, name, self._wrapped(name, getattr(result, name)))

    def leave(self) -> None:
        """Put the result's methods back."""
        for name in self._names:
            vars(self._result).pop(name, None)
            if name in self._own:
                setattr(self._result, name, self._own[name])

    def _wrapped(self, name: str, method: Callable[..., Any]) -> Callable[..., Any]:
        def call(test: Any, *more: Any) -> Any:
            if self._stop:
                forget_score(self._method)
                if name == "addSuccess":
                    failure = self._stop.error
                    return self._result.addFailure(test, (type(failure), failure, None))
            error = more[-1] if more and isinstance(more[-1], tuple) else None
            if error and isinstance(error[1], BaseException):
                self._journal.error(error[1], error[2])
            if name == "addSubTest":
                if method.__module__ == "unittest.result":
                    self._subtest_error = self._subtest_error or error
            elif name != "stopTest":
                self.passed, self._has_row = name == "addSuccess", True
            elif self._subtest_error and not self._has_row and _drops_rows(self._result):
                self._result.addFailure(test, self._subtest_error)
            return method(test, *more)

        return call
