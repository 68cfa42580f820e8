"""Finds out what a student's own tests run, and which known bugs they would catch."""

from dataclasses import dataclass, field
from typing import Any

from ..feedback.finding import Finding
from ..feedback.problems import Raised, Stopped
from ..feedback.render import render
from ..feedback.text import clip
from ..model.errors import Failure
from ..protocol import tool_actions
from ..protocol.messages import shaped
from ..proxies.bridge import Bridge
from ..runner.workbench import Workbench
from .stand_in import StandIn

_SHARE_OF_TIME = 2.5  # all runs of the tests together, in multiples of a check's limit
_ATTEMPTS = 4
_MOST_TESTS = 1000
Lines = tuple[list[int], list[int]]  # the statements, and those that did not run


@dataclass
class Report:
    """`problem` is set if the tests could not be run at all."""

    problem: Failure | None = None
    lines: Lines | None = None
    set_aside: dict[str, str] = field(default_factory=dict)
    unfinished: dict[str, str] = field(default_factory=dict)  # on the student's own code
    caught: set[str] = field(default_factory=set)


def examine(bench: Workbench) -> Report:
    """Run the uploaded tests in the sandbox."""
    return _Examination(bench).run()


class _Examination:
    """A test that stops its worker is left out, and the rest go on in a new one."""

    def __init__(self, bench: Workbench) -> None:
        self._bench = bench
        self._settings = bench.settings
        self._file, self._tests = self._settings.files.required[0], str(self._settings.files.tests)
        self._report = Report()
        self._done: set[int] = set()
        self._not_on_real: set[int] = set()
        self._names: list[str] = []
        self._current: int | None = None

    def run(self) -> Report:
        report, bench = self._report, self._bench
        seconds = _SHARE_OF_TIME * self._settings.limits.seconds
        for _ in range(_ATTEMPTS):
            with bench.tool_worker(seconds) as bridge:
                try:
                    self._current = None
                    self._attempt(bridge)
                    return report
                except (Stopped, Exception) as error:
                    self._note_stop(error, bridge)
                seconds -= bridge.disconnect()
            if report.problem or seconds < self._settings.limits.seconds / 2:
                break
        if not report.problem and (left := len(self._names) - len(self._done)):
            report.set_aside[f"{left} more"] = "Not run, because earlier tests had to be stopped."
        return report

    def _note_stop(self, error: BaseException, bridge: Bridge) -> None:
        cause = error if isinstance(error, Stopped) else bridge.origin(error)
        if cause is None and not isinstance(error, Failure):
            raise error
        subject = f"Loading {self._tests}" if self._current is None else "It"
        failure = Failure(self._bench.explainer.explain(subject, cause)) if cause else error
        if self._current is None:
            self._report.problem = Failure(str(failure), topic="Own tests do not load")
        elif self._report.lines is None:
            self._not_on_real.add(self._current)
            self._report.unfinished[self._names[self._current]] = str(failure)
        else:
            self._done.add(self._current)
            self._report.set_aside[self._names[self._current]] = str(failure)

    def _attempt(self, bridge: Bridge) -> None:
        report, bench = self._report, self._bench
        stand_in = StandIn(bench.assignment, self._file)
        watchdog = bridge.connect().watchdog
        watchdog.call_seconds = self._settings.limits.seconds
        suite = bridge.request(tool_actions.OPEN_SUITE, self._tests, self._file,
                               tuple(self._settings.functions), stand_in)
        watchdog.call_seconds = self._settings.limits.call_seconds or watchdog.call_seconds
        names, error = shaped(suite.contents(), tuple[list[str], Raised | None])
        if error:
            report.problem = Failure(bench.explainer.explain(f"Loading {self._tests}", error))
            return
        self._names = names = [clip(name, 80) for name in names[:_MOST_TESTS]]
        if not names:
            report.problem = Failure(
                f"{self._tests} has no tests.\nHint: a test is a function, or a method of a "
                "unittest.TestCase class, whose name begins with test_.", topic="No tests found",
            )
            return
        if report.lines is None:
            self._measure(suite)
        run = suite.run
        for index in range(len(names)):
            if index not in self._done:
                self._current = index
                self._hunt(run, suite, stand_in, index)
                self._done.add(index)

    def _measure(self, suite: Any) -> None:
        # When every test hangs on the student's code, attempts are kept for the stand-in.
        if len(self._not_on_real) < _ATTEMPTS // 2:
            run_real = suite.run_real
            for index in range(len(self._names)):
                if index not in self._not_on_real:
                    self._current = index
                    run_real(index)
        self._current = None
        self._report.lines = shaped(suite.lines(), Lines)
        suite.ask_ahead()

    def _hunt(self, run: Any, suite: Any, stand_in: StandIn, index: int) -> None:
        """Try one test on correct answers, then on each bug that changes an answer it asks for."""
        report, name = self._report, self._names[index]
        if error := shaped(run(index, ()), Raised | None):
            report.set_aside[name] = self._why(error)
            return
        calls = shaped(suite.calls(), list[int])
        caught = set()
        for bug in self._bench.assignment.bugs:
            if bug.file == self._file and bug.name not in report.caught:
                wrong = stand_in.wrong_answers(bug, calls)
                if wrong and run(index, wrong):
                    caught.add(bug.name)
        # A test that counts its runs would have failed with no bug there.
        if caught and (run(index, ()) or run(index, ())):
            report.set_aside[name] = "It does not give the same result each time that it runs."
        else:
            report.caught |= caught

    def _why(self, error: Raised) -> str:
        if error.kind in ("Skipped", "SkipTest", "XFailed"):
            return "It is marked to be skipped."
        explainer = self._bench.explainer
        if error.kind not in ("AssertionError", "Failed"):
            return render([explainer.explain("It", error)])
        said = clip(error.message.partition("\n")[0], 150)
        return (
            f"It fails on correct code{f' ({said})' if said else ''}, so check what it expects.\n"
            + render([Finding(places=explainer.places(error))])
        )
