"""Finds out what a student's own tests run, and which known bugs they would catch."""

from dataclasses import dataclass, field, replace
from typing import Any

from ...cases.student_tests import unrunnable
from ...engine.proxies.bridge import Bridge, Raw
from ...engine.workbench import Workbench
from ...feedback.finding import Finding
from ...feedback.problems import Raised, Stopped
from ...feedback.text import clip
from ...feedback.topics import Topic
from ...model.errors import Failure
from ...sandbox.protocol import tool_actions
from ...sandbox.protocol.messages import shaped
from .lines import Measured, read_measured
from .reference_answers import ReferenceAnswers
from .subjects import measured_files

_TESTS_DO_NOT_LOAD = Topic("tests_do_not_load", "Own tests do not load")
_TEST_EXPECTS_WRONG = Topic("test_expects_wrong", "A test expects a wrong answer")
_SHARE_OF_TIME = 2.5  # all runs of the tests together, in multiples of a check's limit
_ATTEMPTS = 4
_MOST_TESTS = 1000


@dataclass
class Report:
    """`problem` is set if the tests could not be run at all. Findings are by test."""

    problem: Finding | None = None
    lines: Measured | None = None
    set_aside: dict[str, Finding] = field(default_factory=dict)
    unfinished: dict[str, Finding] = field(default_factory=dict)  # on the student's own code
    caught: set[str] = field(default_factory=set)


def assess(bench: Workbench) -> Report:
    """Run the uploaded tests in the sandbox."""
    with bench.solution_worker(seconds=bench.settings.limits.total_seconds) as solution:
        return _Assessment(bench, ReferenceAnswers(bench, solution)).run()


class _Assessment:
    """A test that stops its worker is left out, and the rest go on in a new one."""

    def __init__(self, bench: Workbench, answers: ReferenceAnswers) -> None:
        self._bench, self._answers = bench, answers
        self._limits, self._tests = bench.settings.limits, str(bench.settings.files.tests)
        self._files = tuple(measured_files(bench))
        self._report = Report()
        self._done: set[int] = set()
        self._not_on_real: set[int] = set()
        self._names: list[str] = []
        self._current: int | None = None
        self._asking_ahead = False

    def run(self) -> Report:
        report = self._report
        seconds = _SHARE_OF_TIME * self._limits.seconds
        for _ in range(_ATTEMPTS):
            with self._bench.testing_worker(seconds) as bridge:
                try:
                    self._current = None
                    self._attempt(bridge)
                    return report
                except (Stopped, Exception) as error:
                    self._note_stop(error, bridge)
                seconds -= bridge.disconnect()
            if report.problem or seconds < self._limits.seconds / 2:
                break
        if not report.problem and (left := len(self._names) - len(self._done)):
            report.set_aside[f"{left} more"] = Finding(
                f"{left} more did not run, because earlier tests had to be stopped."
            )
        return report

    def _note_stop(self, error: BaseException, bridge: Bridge) -> None:
        report, index = self._report, self._current
        subject = f"Loading {self._tests}" if index is None else self._names[index]
        if isinstance(error, Failure):  # from the solution's answers
            finding = Finding(f"{subject}: {error.findings[0].message}")
        else:
            finding = self._bench.failure(subject, error, bridge).findings[0]
        if self._asking_ahead:  # the test that makes those calls will meet this again
            self._asking_ahead = False
        elif index is None:
            report.problem = replace(finding, topic=_TESTS_DO_NOT_LOAD)
        elif report.lines is None:
            self._not_on_real.add(index)
            report.unfinished[subject] = finding
        else:
            self._done.add(index)
            report.set_aside[subject] = finding

    def _attempt(self, bridge: Bridge) -> None:
        report = self._report
        watchdog = bridge.connect().watchdog
        watchdog.call_seconds = self._limits.seconds
        suite = bridge.request(tool_actions.OPEN_SUITE, self._tests, self._files,
                               self._answers.functions, self._answers)
        watchdog.call_seconds = self._limits.call_seconds or watchdog.call_seconds
        names, error = shaped(suite.contents(), tuple[list[str], Raised | None])
        self._names = [clip(name, 80) for name in names[:_MOST_TESTS]]
        if error or not names:
            report.problem = (self._why(f"Loading {self._tests}", error) if error
                              else unrunnable.no_tests(self._tests))
            return
        if report.lines is None:
            self._measure(suite)
        run, calls = suite.run, suite.calls
        for index in range(len(self._names)):
            if index not in self._done:
                self._current = index
                self._try_bugs(run, calls, index)
                self._done.add(index)

    def _measure(self, suite: Any) -> None:
        # When every test hangs on the student's code, attempts are kept for the solution's answers.
        if len(self._not_on_real) < _ATTEMPTS // 2:
            run_real = suite.run_real
            for index in range(len(self._names)):
                if index not in self._not_on_real:
                    self._current = index
                    run_real(index)
        self._current = None
        self._report.lines = read_measured(suite.lines(), self._files)
        self._asking_ahead = True
        suite.ask_ahead()
        self._asking_ahead = False

    def _try_bugs(self, run: Any, calls: Any, index: int) -> None:
        """Try one test on correct answers, then on each bug that changes an answer it asks for."""
        report, name = self._report, self._names[index]
        if error := shaped(run(index, ()), Raised | None):
            report.set_aside[name] = self._why(name, error)
            return
        bugs = [bug for bug in self._bench.assignment.bugs if bug.name not in report.caught]
        changed = self._answers.wrong_answers(bugs, shaped(calls(), list[int])) if bugs else {}
        caught = {bug for bug, wrong in changed.items() if wrong and run(index, Raw(wrong))}
        # A test that counts its runs would have failed with no bug there.
        if caught and (run(index, ()) or run(index, ())):
            report.set_aside[name] = Finding(
                f"{name} does not give the same result each time that it runs."
            )
        else:
            report.caught |= caught

    def _why(self, name: str, error: Raised) -> Finding:
        places = self._bench.explainer.places(error)
        first, _, rest = error.message.partition("\n")
        if unrunnable.is_skip(error.kind):
            return Finding(f"{name} is marked to be skipped.")
        if error.kind == "FixtureLookupError":
            return unrunnable.unfilled_parameter(name, clip(first, 60))
        if error.kind == "Unanswered":
            return Finding(f"{name} calls {clip(first, 200)}, and {clip(rest, 100)}.",
                           places=places, hint="test only the inputs that the assignment allows.")
        if error.kind not in ("AssertionError", "Failed"):
            return self._bench.failure(name, error).findings[0]
        said = f" ({clip(first, 150)})" if first else ""
        return Finding(f"{name} fails on correct code{said}, so check what it expects.",
                       places=places, topic=_TEST_EXPECTS_WRONG)
