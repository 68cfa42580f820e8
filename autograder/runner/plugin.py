"""The pytest plugin that runs the checks of one submission and collects typed outcomes."""

import io
import sys
from collections.abc import Generator
from typing import Any

import pytest

from ..feedback.finding import Finding
from ..feedback.text import clip
from ..model.errors import AssignmentError
from ..model.outcome import Check, Outcome
from .guard import Guard
from .modules import Absent, RemoteModule, is_stand_in
from .rubric import as_unittest_would, declared, layers, read_rubric
from .session import Session
from .student import Student
from .verdicts import Verdicts, apply_decorators

_PRINTED = 2000
_COLLECTION = object()


class Printed(io.StringIO):
    """Keeps the start of what a check prints."""

    def write(self, text: str) -> int:
        if self.tell() <= _PRINTED:
            super().write(text[:_PRINTED + 1])
        return len(text)


class Plugin:
    """After the run, `session.outcomes` holds the outcomes, unless collection had an `error`."""

    def __init__(self, session: Session, guard: Guard, run_checks: bool) -> None:
        self._session, self._guard, self._run_checks = session, guard, run_checks
        self.student = Student(session)
        self._errors: list[tuple[BaseException, bool]] = []
        self._subtest = ""
        self._class_fixtures: set[object] = set()
        self.verdicts = Verdicts(session)
        self.checks: list[Check] = []
        self.error: BaseException | None = None
        self.collection_used_student = False

    @pytest.fixture(name="student", scope="session")
    def _student_fixture(self) -> Student:
        return self.student

    @pytest.fixture(name="set_score")
    def _set_score(self) -> None:
        """Let a check declare the parameter that `partial_credit` fills."""

    @pytest.fixture(name="set_leaderboard_value")
    def _set_leaderboard_value(self) -> None:
        """Let a check declare the parameter that `leaderboard` fills."""

    @pytest.hookimpl(wrapper=True)
    def pytest_collection(self) -> Generator[None, Any, Any]:
        session = self._session
        try:
            with session.bridge.lasting(_COLLECTION):
                return (yield)
        finally:
            session.modules.collecting = False
            self.collection_used_student = session.bridge.recorded(_COLLECTION)
            self._keep_files()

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
        return [] if is_stand_in(obj) else None

    def pytest_internalerror(self, excinfo: pytest.ExceptionInfo[BaseException]) -> None:
        self.error = excinfo.value

    def pytest_keyboard_interrupt(self, excinfo: pytest.ExceptionInfo[BaseException]) -> None:
        self.error = self.error or excinfo.value

    def pytest_runtestloop(self, session: pytest.Session) -> bool:
        if self.error is None:
            settings = self._session.submission.settings
            items = as_unittest_would(session.items, settings)
            self.checks = read_rubric(items, settings)
            for check, item, following in zip(self.checks, items, [*items[1:], None]):
                if self._run_checks:
                    self._session.outcomes[check.id] = self._run(check, item, following)
        return True

    @pytest.hookimpl(wrapper=True)
    def pytest_fixture_setup(self, fixturedef: Any) -> Generator[None, Any, Any]:
        if fixturedef.scope == "function":
            return (yield)
        try:
            with self._session.bridge.lasting(fixturedef):
                return (yield)
        finally:
            self._keep_files()
            if fixturedef.scope == "class" and self._session.bridge.recorded(fixturedef):
                self._class_fixtures.add(fixturedef)

    def pytest_fixture_post_finalizer(self, fixturedef: Any) -> None:
        self._session.bridge.forget(fixturedef)
        self._class_fixtures.discard(fixturedef)

    def pytest_runtest_makereport(self, item: pytest.Item, call: Any) -> pytest.TestReport:
        """Keep the exception, and spare pytest the slow work of rendering it."""
        if call.excinfo:
            self._errors.append((call.excinfo.value, call.when == "setup"))
        outcome: Any = "failed" if call.excinfo else "passed"
        return pytest.TestReport(item.nodeid, ("", 0, ""), {}, outcome, None, call.when)

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        if isinstance(report, pytest.SubtestReport) and report.failed and len(self._errors) == 1:
            self._subtest = report.head_line.strip()

    def _keep_files(self) -> None:
        """Let the files that shared set-up wrote be there for each check."""
        session = self._session
        session.starting_files = {**session.room.contents(), **session.submission.staged()}

    def _reset(self) -> None:
        session = self._session
        worker = session.bridge.worker
        # Objects made in setUpClass are meant to be shared by that class's checks.
        sharing = self._class_fixtures or session.submission.settings.suite.share_state
        if not sharing or worker and worker.stopped:
            session.restart()
            session.room.fill(session.starting_files)
        session.bridge.proxies.last_call = ""
        session.modules.last_missing = self._guard.refusal = None
        self._errors, self._subtest = [], ""

    def _run(self, check: Check, item: Any, following: Any) -> Outcome:
        session = self._session
        self._reset()
        session.begin(check)
        for function in layers(item):
            vars(function).pop("__score__", None)
            vars(function).pop("__leaderboard_value__", None)
        imported = set(session.modules.files) & set(sys.modules)
        sys.stdin, sys.argv = session.patches.stdin, session.patches.argv[:]
        sys.stdout = sys.stderr = printed = Printed()
        item.ihook.pytest_runtest_protocol(item=item, nextitem=following)
        self._guard.end_children()
        # What a check swallowed, or only looked at, still counts.
        worker = session.bridge.worker
        for error in (_absent_name(item), worker and worker.stopped, self._guard.refusal):
            if error and not (error is getattr(worker, "stopped", None) and self._errors):
                self._errors.insert(0, (error, False))
        if self._errors:
            outcome = self.verdicts.of_error(check, *self._errors[0])
        else:
            outcome = Outcome(check, "passed", score=check.weight)
        shared = session.submission.settings.suite.share_state and worker and not worker.stopped
        for name in set(session.modules.files) - imported:
            if isinstance(sys.modules.get(name), RemoteModule) and not shared:
                del sys.modules[name]
        return self._finished(item, apply_decorators(item, outcome), printed.getvalue())

    def _finished(self, item: Any, outcome: Outcome, printed: str) -> Outcome:
        hidden = declared(item, "__hide_errors__")
        if hidden and outcome.status == "failed":
            outcome.findings = [Finding(str(hidden), topic=outcome.topic)]
        elif not hidden and outcome.status != "fault":
            case = f"In the case {clip(self._subtest, 200)}:" if self._subtest else ""
            shown = printed[:_PRINTED].rstrip() + (" [...]" if len(printed) > _PRINTED else "")
            if shown and outcome.message:
                shown = f"Printed during this check:\n{shown}"
            outcome.findings = [
                *([Finding(case, is_note=True)] if case else []), *outcome.findings,
                *self._session.notes, *([Finding(shown, is_note=True)] if shown else []),
            ]
            outcome.picture = self._session.picture
        return outcome


def _absent_name(item: Any) -> BaseException | None:
    """Return the failure for a name that the check mentions and the student did not define."""
    *_, function = layers(item)
    code = getattr(function, "__code__", None)
    for name in code.co_names if code else ():
        if type(value := function.__globals__.get(name)) is Absent:
            return value.failure
    return None
