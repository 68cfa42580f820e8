"""The pytest plugin that runs the checks of one submission and collects typed outcomes."""

import contextlib
import inspect
import io
import sys
import tempfile
import unittest
from collections.abc import Callable, Generator, Iterator
from pathlib import Path
from typing import Any

import pytest

from ..feedback.finding import Finding
from ..feedback.text import clip
from ..model.errors import AssignmentError, GraderFault
from ..model.outcome import Check, Outcome
from .assertions import Compared
from .guard import Guard
from .modules import Absent, RemoteModule, is_proxy
from .rubric import as_unittest_would, declared, layers, read_rubric
from .session import Session
from .student import Student
from .verdicts import Verdicts, apply_decorators

_PRINTED = 2000
_COLLECTION = object()
Until = Callable[[list[Outcome]], bool]  # given the outcomes so far: whether to run no more


class Printed(io.StringIO):
    """Keeps the start of what a check prints."""

    def write(self, text: str) -> int:
        if self.tell() <= _PRINTED:
            super().write(text[:_PRINTED + 1])
        return len(text)


class Plugin:
    """After the run, `session.log` holds the outcomes, unless collection had an `error`."""

    def __init__(self, session: Session, guard: Guard, until: Until) -> None:
        self._workspace, self._log = session.workspace, session.log
        self._guard, self._until = guard, until
        self.student = Student(session)
        self._failed: Outcome | None = None  # from the first error of the check that is running
        self._compared: Compared | None = None
        self._subtest = ""
        self._class_fixtures: set[object] = set()
        self.verdicts = Verdicts(session.workspace, session.log)
        self.checks: list[Check] = []
        self.error: BaseException | None = None
        self.collection_used_student = False
        self.uses_student = False  # as a suite that was written for this grader does
        self.leaves_visibility = False  # to a runner's default, for some check

    @pytest.fixture(name="student", scope="session")
    def _student_fixture(self) -> Student:
        return self.student

    @pytest.fixture(name="tmp_path")
    def _tmp_path(self) -> Path:
        """Give a folder that student code can reach too."""
        return Path(tempfile.mkdtemp(dir=self._workspace.scratch.path))

    @pytest.fixture(name="set_score")
    def _set_score(self) -> None:
        """Let a check declare the parameter that `partial_credit` fills."""

    @pytest.fixture(name="set_leaderboard_value")
    def _set_leaderboard_value(self) -> None:
        """Let a check declare the parameter that `leaderboard` fills."""

    def pytest_configure(self, config: pytest.Config) -> None:
        """Set the options of the debugger's plugin, which is left out as slow to import."""
        config.option.usepdb = config.option.trace = False

    @pytest.hookimpl(wrapper=True)
    def pytest_collection(self) -> Generator[None, Any, Any]:
        workspace = self._workspace
        try:
            with workspace.bridge.lasting(_COLLECTION):
                return (yield)
        finally:
            workspace.modules.collecting = False
            self.collection_used_student = workspace.bridge.recorded(_COLLECTION)
            self._workspace.keep_files()

    @pytest.hookimpl(wrapper=True)
    def pytest_make_collect_report(self) -> Generator[None, Any, Any]:
        report = yield
        if not report.passed and self.error is None:
            call = getattr(report, "call", None)
            self.error = call.excinfo.value if call else AssignmentError(str(report.longrepr))
        return report

    @pytest.hookimpl(tryfirst=True)
    def pytest_pycollect_makeitem(self, obj: object) -> list[Any] | None:
        """Never take a `test_...` that came with `from module import *` for a check."""
        return [] if is_proxy(obj) else None

    def pytest_internalerror(self, excinfo: pytest.ExceptionInfo[BaseException]) -> None:
        self.error = excinfo.value

    def pytest_keyboard_interrupt(self, excinfo: pytest.ExceptionInfo[BaseException]) -> None:
        self.error = self.error or excinfo.value

    def pytest_runtestloop(self, session: pytest.Session) -> bool:
        if self.error is None:
            settings = self._workspace.submission.settings
            items = as_unittest_would(session.items, settings)
            self.checks = read_rubric(items, settings)
            self.uses_student = any("student" in getattr(item, "fixturenames") for item in items)
            self.leaves_visibility = any(
                check.visibility == "visible" and not declared(item, "__visibility__")
                and check.id not in settings.visibility for check, item in zip(self.checks, items)
            )
            outcomes = self._log.outcomes
            for check, item, following in zip(self.checks, items, [*items[1:], None]):
                if self._until(list(outcomes.values())):
                    break
                outcomes[check.id] = self._run(check, item, following)
        return True

    @pytest.hookimpl(wrapper=True)
    def pytest_fixture_setup(self, fixturedef: Any) -> Generator[None, Any, Any]:
        if fixturedef.scope == "function":
            return (yield)
        try:
            with self._workspace.bridge.lasting(fixturedef):
                return (yield)
        finally:
            self._workspace.keep_files()
            if fixturedef.scope == "class" and self._workspace.bridge.recorded(fixturedef):
                self._class_fixtures.add(fixturedef)

    def pytest_fixture_post_finalizer(self, fixturedef: Any) -> None:
        self._workspace.bridge.forget(fixturedef)
        self._class_fixtures.discard(fixturedef)

    def pytest_runtest_makereport(self, item: pytest.Item, call: Any) -> pytest.TestReport:
        """Judge an error, and spare pytest the slow work of rendering it."""
        if call.excinfo:
            self._judge(call.excinfo.value, in_setup=call.when == "setup")
        outcome: Any = "failed" if call.excinfo else "passed"
        return pytest.TestReport(item.nodeid, ("", 0, ""), {}, outcome, None, call.when)

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        if isinstance(report, pytest.SubtestReport) and report.failed and not self._subtest:
            self._subtest = report.head_line.strip()

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtest_call(self, item: Any) -> None:
        """See a subTest fail at once: Python 3.10 tells of it only after the later cases."""
        if isinstance(case := item.instance, unittest.TestCase):
            original = case.subTest

            @contextlib.contextmanager
            def sub_test(*args: Any, **keywords: Any) -> Iterator[None]:
                with original(*args, **keywords):
                    try:
                        yield
                    except Exception as error:
                        if not isinstance(error, unittest.SkipTest):
                            self._judge(error)
                        raise

            setattr(case, "subTest", sub_test)

    def pytest_assertrepr_compare(self, op: str, left: object, right: object) -> None:
        self._compared = op, left, right

    @pytest.hookimpl(tryfirst=True)
    def pytest_pyfunc_call(self, pyfuncitem: Any) -> bool | None:
        """Run a check that is written with `async def`."""
        if not any(map(inspect.iscoroutinefunction, layers(pyfuncitem))):
            return None
        import asyncio  # slow, and seldom needed

        names = inspect.signature(pyfuncitem.obj).parameters.keys() & pyfuncitem.funcargs.keys()
        started = pyfuncitem.obj(**{name: pyfuncitem.funcargs[name] for name in names})
        if inspect.iscoroutine(started):
            asyncio.run(started)
        return True

    def _judge(self, error: BaseException, in_setup: bool = False) -> None:
        """Judge a check's first error while the call that led to it is still the latest."""
        if not self._failed and (check := self._log.check):
            self._failed = self.verdicts.of_error(check, error, in_setup, self._compared)

    def _reset(self) -> None:
        workspace = self._workspace
        worker = workspace.bridge.worker
        # Objects made in setUpClass are meant to be shared by that class's checks.
        sharing = self._class_fixtures or workspace.submission.settings.suite.share_state
        if not sharing or worker and worker.stopped:
            workspace.restart()
            workspace.scratch.fill(workspace.starting_files)
        workspace.bridge.proxies.last_call = ""
        workspace.modules.last_missing = self._guard.refusal = None
        self._failed, self._compared, self._subtest = None, None, ""

    def _run(self, check: Check, item: Any, following: Any) -> Outcome:
        workspace = self._workspace
        self._reset()
        self._log.begin(check)
        workspace.patches.unseen.clear()
        for function in layers(item):
            vars(function).pop("__score__", None)
            vars(function).pop("__leaderboard_value__", None)
        imported = set(workspace.modules.files) & set(sys.modules)
        sys.stdin, sys.argv = workspace.patches.stdin, workspace.patches.argv[:]
        sys.stdout = sys.stderr = printed = Printed()
        item.ihook.pytest_runtest_protocol(item=item, nextitem=following)
        outcome = self.verdicts.with_unseen_patches(self._verdict(check, item))
        worker = workspace.bridge.worker
        shared = workspace.submission.settings.suite.share_state and worker and not worker.stopped
        for name in set(workspace.modules.files) - imported:
            if isinstance(sys.modules.get(name), RemoteModule) and not shared:
                del sys.modules[name]
        return self._finished(item, apply_decorators(item, outcome), printed.getvalue())

    def _verdict(self, check: Check, item: Any) -> Outcome:
        """What a check swallowed, or only looked at, still counts."""
        killed, worker = self._guard.end_children(), self._workspace.bridge.worker
        stopped: BaseException | None = worker.stopped if worker else None
        if self._failed and not isinstance(stopped, GraderFault):
            stopped = killed
        if error := self._guard.refusal or stopped or _absent_name(item):
            return self.verdicts.of_error(check, error)
        return self._failed or Outcome(check, "passed", score=check.weight)

    def _finished(self, item: Any, outcome: Outcome, printed: str) -> Outcome:
        hidden = declared(item, "__hide_errors__")
        if hidden and outcome.status == "failed":
            outcome.findings = [Finding(str(hidden))]
        elif not hidden and outcome.status != "fault":
            case = f"In the case {clip(self._subtest, 200)}:" if self._subtest else ""
            shown = printed[:_PRINTED].rstrip() + (" [...]" if len(printed) > _PRINTED else "")
            if shown and outcome.message:
                shown = f"Printed during this check:\n{shown}"
            outcome.findings = [
                *([Finding(case, is_note=True)] if case else []), *outcome.findings,
                *self._log.notes, *([Finding(shown, is_note=True)] if shown else []),
            ]
            outcome.picture = self._log.picture
        told = self._workspace.submission.notebooks.told(outcome.findings)
        outcome.findings = outcome.findings if hidden else told
        return outcome


def _absent_name(item: Any) -> BaseException | None:
    """Return the failure for a name that the check mentions and the student did not define."""
    *_, function = layers(item)
    code = getattr(function, "__code__", None)
    for name in code.co_names if code else ():
        if type(value := function.__globals__.get(name)) is Absent:
            return value.failure
    return None
